"""Shield, armor and health; dying, death and healing.

Call what reports on a fighter within `report.acting(fighter)`.
"""

from enum import StrEnum

from bot.arguments import Choice
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.health import health_of
from bot.combat.modifiers import Modifier, effects_on, total
from bot.combat.parts import Status
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.halo import round_roll, sheet
from bot.rulesets.halo.names import Skill
from bot.rulesets.halo.rules import DYING, SHIELD_AND_ARMOR
from bot.rulesets.halo.sheet import ARMOR_ROLL, HaloFighter, Stats
from bot.rulesets.halo.table_rows import weapon_label
from bot.rulesets.halo.wording import say
from bot.wording import Value

REVIVAL_ROUNDS = 5
COUNTS_ROUND_OF_FALL = Setting(
    say,
    "halo.sterben-ab halo.dying-from",
    Choice({"sofort now": True, "nächste next": False}),
    True,
    rule=DYING,
)


class Condition(StrEnum):
    READY = "ready"
    DYING = "dying"
    DEAD = "dead"

    @property
    def label(self) -> Value:
        return say(f"condition.{self}")


def condition(rules: ChannelRules, stats: Stats) -> Condition:
    if stats.dead:
        return Condition.DEAD
    return Condition.DYING if sheet.health(rules, stats).is_empty else Condition.READY


def status(rules: ChannelRules, stats: Stats) -> Status:
    now, activity = condition(rules, stats), stats.activity
    tracks = [
        (say("health"), sheet.health(rules, stats)),
        (say("shield"), sheet.shield(rules, stats)),
    ]
    if now is not Condition.READY:
        key = "status.dying" if now is Condition.DYING else "status.dead"
        left = [say(key, rounds=stats.rounds_left)] if stats.rounds_left else []
        return Status(tracks, [now.label], left, is_down=True, is_out=now is Condition.DEAD)
    seen = [say("status.task", skill=t.skill.label, rounds=t.rounds_left) for t in activity.tasks]
    if activity.in_cover and not activity.has_shot:
        seen.append(say("status.in_cover"))
    numbers = [
        say("status.ammo", weapon=weapon_label(rules, name), rounds=rounds)
        for name, rounds in stats.ammo.items()
    ]
    numbers += [say("named", name=kit.label, value=left) for kit, left in stats.kits.items()]
    numbers += [say("status.lock", skill=s.label, rounds=n) for s, n in activity.locks.items()]
    return Status(tracks, seen, numbers)


def require_able(ctx: RuleContext, actor: HaloFighter | None) -> None:
    if actor and (now := condition(ctx.rules, actor.stats)) is not Condition.READY:
        ctx.forbid(say("life.cannot_act", who=actor, condition=now.label), DYING)


def absorb(
    ctx: RuleContext, victim: HaloFighter, amount: int, *, armored: bool | None = None
) -> int:
    """What gets past shield and armor. The shield is used up; health is left to `wound`."""
    rules, stats = ctx.rules, victim.stats
    shield = sheet.shield(rules, stats)
    absorbed = max(0, min(amount, shield.now))
    if absorbed:
        stats.shield.now = shield.now - absorbed
    steps = [Modifier(-absorbed, say("shield"))]
    if amount > absorbed and (sheet.is_armored(rules, stats) if armored is None else armored):
        sides = sheet.armor_die(rules, stats)
        die = ctx.dice_of(victim).die(sides, f"armor {victim.id}")
        steps.append(Modifier(-die, say("modifier.armor", sides=sides)))
        steps += [Modifier(-each.amount, each.reason) for each in effects_on(victim, ARMOR_ROLL)]
    damage = min(max(0, amount + total(steps)), amount - absorbed)
    if any(step.amount for step in steps):
        steps_text = ctx.report.modifiers(steps)
        line = say("life.absorbed", who=victim, amount=amount, steps=steps_text, damage=damage)
        ctx.report.working(line, SHIELD_AND_ARMOR)
    return damage


def wound(ctx: RuleContext, victim: HaloFighter, damage: int) -> None:
    if damage:
        victim.stats.health.now = sheet.health(ctx.rules, victim.stats).now - damage
    roll_survival_if_owed(ctx, victim)
    report_health(ctx, victim, has_changed=damage > 0)


def owes_survival_roll(rules: ChannelRules, stats: Stats) -> bool:
    return condition(rules, stats) is Condition.DYING and stats.rounds_left is None


def roll_survival_if_owed(ctx: RuleContext, victim: HaloFighter) -> None:
    if owes_survival_roll(ctx.rules, victim.stats):
        numbers = round_roll.prepare(ctx.rules, Skill.SURVIVAL, victim)
        result = round_roll.decide(numbers, ctx.dice_of(victim), f"survival {victim.id}")
        start_dying(ctx, victim, result.value)
        round_roll.report_roll(ctx.report, numbers, result, victim.stats_visible_to)


def start_dying(ctx: RuleContext, victim: HaloFighter, rounds_to_live: int | None) -> None:
    victim.stats.activity.tasks.clear()
    victim.stats.rounds_left = rounds_to_live
    victim.stats.activity.has_just_fallen = not ctx.rules.get(COUNTS_ROUND_OF_FALL)
    if rounds_to_live:
        key = "life.falls_from_next" if victim.stats.activity.has_just_fallen else "life.falls"
        line = say(key, who=victim, rounds=rounds_to_live)
        ctx.report.result(line, DYING, audience=victim.stats_visible_to)
        ctx.report.cite(DYING)
    else:
        die(ctx, victim)


def die(ctx: RuleContext, victim: HaloFighter) -> None:
    victim.stats.dead, victim.stats.rounds_left = True, REVIVAL_ROUNDS
    ctx.report.result(say("life.dies", who=victim), DYING)


def heal(ctx: RuleContext, patient: HaloFighter, amount: int) -> None:
    stats, points = patient.stats, sheet.health(ctx.rules, patient.stats)
    was_down = condition(ctx.rules, stats) is not Condition.READY
    if points.restore(amount):
        stats.health.now = points.now
    if was_down and points.now >= 1:
        stats.dead, stats.rounds_left = False, None
        ctx.report.result(say("life.recovers", who=patient), DYING)
    report_health(ctx, patient)


def recharge(rules: ChannelRules, stats: Stats, amount: int) -> int:
    shield = sheet.shield(rules, stats)
    if gained := shield.restore(amount):
        stats.shield.now = shield.now
    return gained


def report_health(ctx: RuleContext, fighter: HaloFighter, *, has_changed: bool = True) -> None:
    """The health line, without what the fighter is busy with."""
    whole = status(ctx.rules, fighter.stats)
    brief = Status(whole.tracks, whole.conditions if whole.is_down else ())
    tell = ctx.report.result if has_changed else ctx.report.add
    tell(about(fighter, health_of(fighter, brief)))
    if not sheet.health(ctx.rules, fighter.stats).full:
        ctx.report.warn(say("life.not_given", who=fighter), audience=fighter.stats_visible_to)
    report_health_facts(ctx, fighter)


def report_health_facts(ctx: RuleContext, fighter: HaloFighter) -> None:
    rules, stats, report = ctx.rules, fighter.stats, ctx.report
    report.fact(
        hp=sheet.health(rules, stats).now,
        shield=sheet.shield(rules, stats).now,
        rounds_left=stats.rounds_left,
    )
    report.public_fact(state=condition(rules, stats).value)
