"""How a fighter is doing: in numbers for those who may see them, in words for the rest."""

from bot.combat.checks import about
from bot.combat.fight import AnyFighter
from bot.combat.parts import Status
from bot.combat.report import Report
from bot.combat.wording import say
from bot.wording import Joined, Value, dots


def in_words(status: Status) -> str:
    """A catalogue key below `health`; five steps tell too little to work out a number."""
    health = status.tracks[0][1] if status.tracks else None
    if health is None or health.now >= health.full:
        return "unhurt"
    if health.now <= 0:
        return "down"
    if health.share > 2 / 3:
        return "scratched"
    return "hurt" if health.share > 1 / 3 else "battered"


def in_numbers(status: Status) -> Value:
    tracks = [
        say("track", name=name, now=points.now, full=points.full)
        for name, points in status.tracks
        if points.full or points.now
    ]
    return dots([*tracks, *status.numbers])


def health_word(status: Status) -> Value:
    """Of someone who is down, the conditions say more."""
    word = in_words(status)
    return "" if word == "down" and status.conditions else say(f"health.{word}")


def health_of(fighter: AnyFighter, status: Status) -> Value:
    health = fighter.restrict(in_numbers(status), health_word(status))
    return Joined((health, *status.conditions), " · ")


def report_health(report: Report, fighter: AnyFighter, status: Status) -> None:
    """The line "Ork: LE 12/30", which players read as "Ork: angeschlagen"."""
    report.result(about(fighter, health_of(fighter, status)))
