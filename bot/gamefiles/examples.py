"""Playing a file's examples and trying its demo's values, before the file is accepted."""

from dataclasses import replace
from random import Random

from bot.arguments import NAME, Word
from bot.arguments.binding import bind, split
from bot.combat.assignments import assign
from bot.combat.context import RuleContext
from bot.combat.report import Report
from bot.combat.rules import ChannelRules
from bot.dice import RecordingDice
from bot.formulas import Formula, NoPool, NotRolled, as_truth, fold_name, shown
from bot.gamefiles.arguments import Doing
from bot.gamefiles.definition import Definition, FormulaFault
from bot.gamefiles.entries import Entry
from bot.gamefiles.fields import fields_of
from bot.gamefiles.performing import perform
from bot.gamefiles.preparing import prepare_action, stand_in
from bot.gamefiles.reading.game import MOST_EXAMPLES, SECTIONS, demo_fighters, example_fields
from bot.gamefiles.reading.tables import listed, required
from bot.gamefiles.rolling import Attempt, decide
from bot.gamefiles.scope import Scope, summed
from bot.gamefiles.state import FileFighter
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Refusal, commas


def try_out(game: Definition, root: Entry) -> None:
    sections = root.fields(*SECTIONS)
    for entry in demo_fighters(sections):
        with entry.blamed():
            NAME.read(Word(entry.key))
        _fighter(game, entry, stand_in())
    _roll_each_action(game)
    for entry in listed(sections.get("examples"), MOST_EXAMPLES):
        parts = example_fields(entry)
        actor = _fighter(game, parts.get("actor"), stand_in())
        target = _fighter(game, parts.get("target"), stand_in(is_target=True))
        scope = _play(game, parts["play"], actor, target)
        _compare(game, required(entry, parts, "expect"), scope)


def _roll_each_action(game: Definition) -> None:
    """Once, on blank sheets, to find `count` of a sum and the like before a player does."""
    own, other = (Values(game.sheet, stand_in(is_target=each)) for each in (False, True))
    dice = RecordingDice((), randomness=Random(0).randbytes)
    for action in game.actions.values():
        asked = {key: 1 for key, each in action.inputs.items() if each.default is None}
        try:
            decide(action, Attempt(action, own, other, asked).scope(), dice)
        except FormulaFault as fault:
            if isinstance(fault.__cause__, NoPool | NotRolled):  # No sheet would mend these.
                raise


def _fighter(game: Definition, entry: Entry | None, fighter: FileFighter) -> FileFighter:
    if entry:
        text = entry.text(500)
        with entry.blamed():
            assign(fields_of(game.sheet), fighter.stats, split(text).words)
    return fighter


def _play(game: Definition, entry: Entry, actor: FileFighter, target: FileFighter) -> Scope:
    """`damage 7` and `healing 7` can be played too. Every die must be given."""
    health = {"damage": game.damage, "healing": game.healing}
    line = entry.text().strip().removeprefix("/do ")
    with entry.blamed():
        args = bind(Doing, [line])
        if not args.words:
            raise Refusal(say("which_action"))
        dice = RecordingDice(args.faces, randomness=Random(0).randbytes)
        ctx = RuleContext(dice=dice, rules=ChannelRules(), report=Report())
        prepared = prepare_action(
            replace(game, actions={**game.actions, **health}), actor, target, args
        )
        perform(ctx, None, prepared)
        if len(dice.drawn) != len(args.faces):
            raise Refusal(say("file.example_dice", given=len(args.faces), needed=len(dice.drawn)))
    return prepared.scope


def _compare(game: Definition, entry: Entry, scope: Scope) -> None:
    """`expect` is an outcome, or a formula that must hold afterwards."""
    text = entry.text(500)
    outcomes = {each.name.key: each.name for a in game.actions.values() for each in a.outcomes}
    if expected := [key for key, name in outcomes.items() if name.matches(text)]:
        if scope("outcome") not in expected:
            raise entry.mistake(say("file.example_gives", results=shown(scope("outcome"))))
        return
    if text.replace(" ", "").isalpha() and not _names(text) <= _known(game, scope):
        raise entry.mistake(say("file.unknown_text", word=text), fold_name(text), outcomes)
    with entry.blamed():
        formula = Formula(text)
    if unknown := sorted(formula.names - _known(game, scope)):
        cause = say("file.unknown_name", word=unknown[0])
        raise entry.mistake(cause, unknown[0], sorted(_known(game, scope)))
    with entry.blamed():
        if not as_truth(formula.evaluate(scope)):
            results = (
                say("file.example_result", name=name, result=shown(summed(scope(name))))
                for name in sorted(formula.names)
            )
            raise Refusal(say("file.example_gives", results=commas(results)))


def _names(text: str) -> set[str]:
    return {fold_name(word) for word in text.split()} - {"not", "and", "or", "nicht", "und", "oder"}


def _known(game: Definition, scope: Scope) -> set[str]:
    steps = (step for each in game.actions.values() for step in (*each.first_steps, *each.steps))
    later = (roll.name.key for step in steps for roll in step.rolls)
    of_target = (f"target.{name}" for name in game.sheet.labels)
    return {*scope.results, *scope.absent, *later, *game.sheet.labels, *of_target}
