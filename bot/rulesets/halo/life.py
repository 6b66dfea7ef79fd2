"""Shield, armor and health; dying, death and healing."""

from enum import StrEnum

from bot.combat.context import RuleContext
from bot.combat.health import health_of
from bot.combat.modifiers import Modifier, effects_on, total
from bot.combat.parts import Status
from bot.combat.rules import ChannelRules
from bot.rulesets.halo import round_roll, sheet
from bot.rulesets.halo.figures import weapon_label
from bot.rulesets.halo.names import Skill
from bot.rulesets.halo.rules import DYING, PROTECTION
from bot.rulesets.halo.sheet import ARMOR_ROLL, Character, Stats
from bot.rulesets.halo.wording import say
from bot.wording import EVERYONE, Value

REVIVAL_ROUNDS = 5


class Condition(StrEnum):
    READY = "ready"
    DYING = "dying"
    DEAD = "dead"

    @property
    def label(self) -> Value:
        return say(f"condition.{self}")


def condition(rules: ChannelRules, stats: Stats) -> Condition:
    points = sheet.health(rules, stats)
    if stats.dead:
        return Condition.DEAD
    return Condition.DYING if points.now < 1 and points.full else Condition.READY


def status(rules: ChannelRules, stats: Stats) -> Status:
    now, activity = condition(rules, stats), stats.activity
    tracks = [
        (say("health"), sheet.health(rules, stats)),
        (say("shield"), sheet.shield(rules, stats)),
    ]
    if now is not Condition.READY:
        left = [say(f"status.{now}", rounds=stats.rounds_left)] if stats.rounds_left else []
        return Status(tracks, [now.label], left, is_down=True, is_out=now is Condition.DEAD)
    seen = [say("status.task", skill=t.skill.label, rounds=t.rounds_left) for t in activity.tasks]
    if activity.in_cover and not activity.has_shot:
        seen.append(say("status.in_cover"))
    numbers = [
        say("status.ammo", weapon=weapon_label(rules, name), rounds=rounds)
        for name, rounds in stats.ammo.items()
    ]
    numbers += [say("status.lock", skill=s.label, rounds=n) for s, n in activity.locks.items()]
    return Status(tracks, seen, numbers)


def require_able(ctx: RuleContext, actor: Character | None) -> None:
    if actor and (now := condition(ctx.rules, actor.stats)) is not Condition.READY:
        reason = say("life.cannot_act", who=actor, condition=now.label)
        ctx.forbid(reason, DYING, audience=actor.visible_to)


def absorb(ctx: RuleContext, victim: Character, amount: int, *, armored: bool | None = None) -> int:
    """What gets past shield and armor. The shield is used up; health is left to `wound`."""
    rules, stats, audience = ctx.rules, victim.stats, victim.stats_visible_to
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
        steps_told = ctx.report.steps(steps, audience=EVERYONE)
        line = say("life.absorbed", who=victim, amount=amount, steps=steps_told, damage=damage)
        ctx.report.working(line, PROTECTION, audience=audience)
    return damage


def wound(ctx: RuleContext, victim: Character, damage: int) -> None:
    if damage:
        victim.stats.health.now = sheet.health(ctx.rules, victim.stats).now - damage
    face_death(ctx, victim)
    report_health(ctx, victim)


def owes_survival_roll(rules: ChannelRules, stats: Stats) -> bool:
    return condition(rules, stats) is Condition.DYING and stats.rounds_left is None


def face_death(ctx: RuleContext, victim: Character) -> None:
    if owes_survival_roll(ctx.rules, victim.stats):
        check = round_roll.prepare(ctx.rules, Skill.SURVIVAL, victim)
        dice = ctx.dice_of(victim)
        result = round_roll.decide(check, dice, f"survival {victim.id}")
        fall(ctx, victim, result.value)
        round_roll.tell(ctx.report, check, result, victim.stats_visible_to)


def fall(ctx: RuleContext, victim: Character, rounds_to_live: int | None) -> None:
    victim.stats.activity.tasks.clear()
    victim.stats.rounds_left = rounds_to_live
    if rounds_to_live:
        line = say("life.falls", who=victim, rounds=rounds_to_live)
        ctx.report.add(line, DYING, audience=victim.stats_visible_to)
        ctx.report.cite(DYING)
    else:
        die(ctx, victim)


def die(ctx: RuleContext, victim: Character) -> None:
    victim.stats.dead, victim.stats.rounds_left = True, REVIVAL_ROUNDS
    ctx.report.add(say("life.dies", who=victim), DYING)


def heal(ctx: RuleContext, patient: Character, amount: int) -> None:
    stats, points = patient.stats, sheet.health(ctx.rules, patient.stats)
    was_down = condition(ctx.rules, stats) is not Condition.READY
    if points.restore(amount):
        stats.health.now = points.now
    if was_down and points.now >= 1:
        stats.dead, stats.rounds_left = False, None
        ctx.report.add(say("life.recovers", who=patient), DYING)
    report_health(ctx, patient)


def recharge(rules: ChannelRules, stats: Stats, amount: int) -> int:
    shield = sheet.shield(rules, stats)
    if gained := shield.restore(amount):
        stats.shield.now = shield.now
    return gained


def report_health(ctx: RuleContext, fighter: Character) -> None:
    rules, stats, report = ctx.rules, fighter.stats, ctx.report
    whole = status(rules, stats)
    brief = Status(whole.tracks, whole.conditions if whole.is_down else ())
    report.add(say("named", name=fighter, value=health_of(fighter, brief)))
    if not sheet.health(rules, stats).full:
        report.warn(say("life.not_given", who=fighter), audience=fighter.stats_visible_to)
    note_health(ctx, fighter)


def note_health(ctx: RuleContext, fighter: Character) -> None:
    rules, stats, report = ctx.rules, fighter.stats, ctx.report
    report.fact(
        fighter.stats_visible_to, hp=sheet.health(rules, stats).now, rounds_left=stats.rounds_left
    )
    report.fact(fighter.stats_visible_to, shield=sheet.shield(rules, stats).now)
    report.public_fact(state=condition(rules, stats).value)
