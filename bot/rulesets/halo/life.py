"""Shield, armor and health; dying, death and healing."""

from enum import StrEnum

from bot.rulesets.halo import round_roll, sheet
from bot.rulesets.halo.book import book, say
from bot.rulesets.halo.figures import weapon_label
from bot.rulesets.halo.names import Skill
from bot.rulesets.halo.sheet import ARMOR_ROLL, Character, Stats
from bot.table.actors import effects_on
from bot.table.game import Status
from bot.table.health import health_of
from bot.table.play import Play
from bot.table.report import Modifier, total
from bot.table.rules import ChannelRules
from bot.wording import Value

PROTECTION = book.rule("HALO-09")
DYING = book.rule("HALO-13")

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


def require_able(play: Play, actor: Character | None) -> None:
    if actor and (now := condition(play.rules, actor.stats)) is not Condition.READY:
        reason = say("life.cannot_act", who=actor, condition=now.label)
        play.forbid(reason, DYING, audience=actor.presence)


def absorb(play: Play, victim: Character, amount: int, *, armored: bool | None = None) -> int:
    """What gets past shield and armor. The shield is used up; health is left to `wound`."""
    rules, stats, audience = play.rules, victim.stats, victim.audience
    shield = sheet.shield(rules, stats)
    absorbed = max(0, min(amount, shield.now))
    if absorbed:
        stats.shield.now = shield.now - absorbed
    steps = [Modifier(-absorbed, say("shield"))]
    if amount > absorbed and (sheet.is_armored(rules, stats) if armored is None else armored):
        sides = sheet.armor_die(rules, stats)
        die = play.dice_of(victim).die(sides, f"armor {victim.id}")
        steps.append(Modifier(-die, say("modifier.armor", sides=sides)))
        steps += [Modifier(-each.amount, each.reason) for each in effects_on(victim, ARMOR_ROLL)]
    damage = min(max(0, amount + total(steps)), amount - absorbed)
    if any(step.amount for step in steps):
        steps_told = play.report.steps(steps)
        line = say("life.absorbed", who=victim, amount=amount, steps=steps_told, damage=damage)
        play.report.working(line, PROTECTION, audience=audience)
    return damage


def wound(play: Play, victim: Character, damage: int) -> None:
    if damage:
        victim.stats.health.now = sheet.health(play.rules, victim.stats).now - damage
    face_death(play, victim)
    tell_health(play, victim)


def owes_survival_roll(rules: ChannelRules, stats: Stats) -> bool:
    return condition(rules, stats) is Condition.DYING and stats.rounds_left is None


def face_death(play: Play, victim: Character) -> None:
    if owes_survival_roll(play.rules, victim.stats):
        check = round_roll.prepare(play.rules, Skill.SURVIVAL, victim)
        dice = play.dice_of(victim)
        result = round_roll.decide(check, dice, f"survival {victim.id}")
        fall(play, victim, result.value)
        round_roll.tell(play.report, check, result, victim.audience)


def fall(play: Play, victim: Character, rounds_to_live: int | None) -> None:
    victim.stats.activity.tasks.clear()
    victim.stats.rounds_left = rounds_to_live
    if rounds_to_live:
        line = say("life.falls", who=victim, rounds=rounds_to_live)
        play.report.add(line, DYING, audience=victim.audience)
        play.report.cite(DYING)
    else:
        die(play, victim)


def die(play: Play, victim: Character) -> None:
    victim.stats.dead, victim.stats.rounds_left = True, REVIVAL_ROUNDS
    play.report.add(say("life.dies", who=victim), DYING)


def heal(play: Play, patient: Character, amount: int) -> None:
    stats, points = patient.stats, sheet.health(play.rules, patient.stats)
    was_down = condition(play.rules, stats) is not Condition.READY
    if points.restore(amount):
        stats.health.now = points.now
    if was_down and points.now >= 1:
        stats.dead, stats.rounds_left = False, None
        play.report.add(say("life.recovers", who=patient), DYING)
    tell_health(play, patient)


def recharge(rules: ChannelRules, stats: Stats, amount: int) -> int:
    shield = sheet.shield(rules, stats)
    if gained := shield.restore(amount):
        stats.shield.now = shield.now
    return gained


def tell_health(play: Play, fighter: Character) -> None:
    rules, stats, report = play.rules, fighter.stats, play.report
    whole = status(rules, stats)
    brief = Status(whole.tracks, whole.conditions if whole.is_down else ())
    report.add(say("named", name=fighter, value=health_of(fighter, brief)))
    if not sheet.health(rules, stats).full:
        report.warn(say("life.not_given", who=fighter), audience=fighter.audience)
    note_health(play, fighter)


def note_health(play: Play, fighter: Character) -> None:
    rules, stats, report = play.rules, fighter.stats, play.report
    report.fact(fighter.audience, hp=sheet.health(rules, stats).now, rounds_left=stats.rounds_left)
    report.fact(fighter.audience, shield=sheet.shield(rules, stats).now)
    report.fact(state=condition(rules, stats).value)
