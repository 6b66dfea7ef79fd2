"""The Constitution check that the dying make on each of their turns."""

from collections.abc import Sequence

from bot.rulesets.pathfinder import d20, health
from bot.rulesets.pathfinder.book import say
from bot.rulesets.pathfinder.sheet import CHECKS, Character
from bot.table.actors import circumstances
from bot.table.play import Play
from bot.table.report import Modifier
from bot.table.rules import ChannelRules

DIFFICULTY = 10


def prepare(
    rules: ChannelRules,
    patient: Character | None,
    hit_points: int,
    constitution: int | None = None,
    typed: Sequence[int] = (),
) -> d20.Test:
    stored = patient.stats.constitution if patient else None
    constitution = constitution or stored or rules.get(health.USUAL_CONSTITUTION)
    modifiers = [
        Modifier((constitution - 10) // 2, say("sheet.constitution", value=constitution)),
        Modifier(hit_points, say("hp")),
        *circumstances(patient, typed, CHECKS),
    ]
    return d20.Test(modifiers, DIFFICULTY, twenty_succeeds=True)


def apply(play: Play, patient: Character, roll: d20.Roll) -> None:
    if roll.succeeded:
        patient.stats.stable = True
    else:
        patient.stats.hit_points.now -= 1
    health.tell_health(play, patient)


def struggle(play: Play, patient: Character) -> None:
    test = prepare(play.rules, patient, patient.stats.hit_points.now)
    roll = d20.decide(test, play.dice.seen_by(patient.audience), f"dying {patient.id}")
    play.report.add(say(f"dying.{roll.outcome}", who=patient))
    d20.tell(play, test, roll, patient.audience)
    apply(play, patient, roll)
