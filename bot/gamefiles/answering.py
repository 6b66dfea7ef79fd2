"""A `/do` that answers an open question: a defence, or a check that a step has offered."""

from collections.abc import Container
from contextlib import suppress

from bot.arguments import Word, fold
from bot.framework import CommandContext
from bot.gamefiles import attacks
from bot.gamefiles.action_words import actions_meant
from bot.gamefiles.arguments import NONE, Doing
from bot.gamefiles.definition import ActionDefinition, Definition
from bot.gamefiles.game import FileGame
from bot.gamefiles.performing import forbid_unmet, perform
from bot.gamefiles.preparing import (
    PreparedAction,
    attempt_of,
    defence_named,
    stand_in,
)
from bot.gamefiles.rolling import possible_defences
from bot.gamefiles.state import FileFight, FileQuestion, OpenQuestion, restored
from bot.gamefiles.steps import StepRunner
from bot.gamefiles.targeting import actor_values
from bot.gamefiles.typed import read_words
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Refusal


def _named_first(
    game: Definition, args: Doing, offered: Container[str] = ()
) -> tuple[ActionDefinition | None, tuple[Word, ...]]:
    """The action that the words begin with, and the other words. Of several, an offered one."""
    with suppress(Refusal, IndexError):
        actions, rest = actions_meant(game, Values(game.sheet, stand_in()), args.words)
        if len(rest) < len(args.words):
            return next((e for e in actions if e.name.key in offered), actions[0]), tuple(rest)
    return None, args.words


def take_question(
    ctx: CommandContext, game: FileGame, fight: FileFight, args: Doing
) -> OpenQuestion | None:
    """Close and give the question that the words answer, if they answer one."""
    if not (fight.questions or args.defence):
        return None
    named, actions = _named_first(game.definition, args)[0], game.definition.actions
    if named is None and args.defence and not (args.targets or _names_entry(ctx, game, args)):
        if question := ctx.fighters.take_question(game, lambda detail: bool(detail.attack)):
            return question
        raise Refusal(say("nothing_to_defend"))
    if named is None or named.role == "attack":
        return None
    key = named.name.key

    def is_answered(asked: FileQuestion) -> bool:
        if asked.attack:
            return key in actions[asked.attack].defences
        chosen = _named_first(game.definition, args, asked.choices)[0] or named
        return chosen.name.key in asked.choices

    return ctx.fighters.take_question(game, is_answered)


def _names_entry(ctx: CommandContext, game: FileGame, args: Doing) -> bool:
    """Whether the words begin with a weapon, and so mean an attack."""
    with suppress(Refusal, IndexError):
        actions, _ = actions_meant(game.definition, actor_values(ctx, game), args.words)
        return actions[0].role == "attack" and args.words[0].key is None
    return False


def answer(
    ctx: CommandContext, game: Definition, fight: FileFight, question: OpenQuestion, args: Doing
) -> None:
    if question.detail.attack:
        _defend(ctx, game, fight, question, args)
    else:
        _take_offer(ctx, game, fight, question, args)


def _defend(
    ctx: CommandContext, game: Definition, fight: FileFight, question: OpenQuestion, args: Doing
) -> None:
    attack, rolled = attacks.resumed(game, fight, question, Values(game.sheet, stand_in()))
    chosen, words = _named_first(game, args)
    if chosen is None and args.defence:
        chosen = defence_named(game, attack.action, args.defence)
        if chosen is None and fold(args.defence.text) not in NONE:
            possible = possible_defences(attack, rolled, attacks.defences_of(game, attack.action))
            chosen = next(iter(possible), None)
    defence = None
    if chosen:
        typed = read_words(chosen, attack.other, words)
        defence = attempt_of(typed, attack.other, attack.own, args, attack.distance)
        forbid_unmet(ctx, chosen, defence.scope(rolled).unmet_needs(chosen))
    runner = StepRunner(ctx, game, fight)
    with ctx.report.acting(attack.own.fighter, attack.other.fighter):
        attacks.settle(runner, attack, rolled, defence)
    runner.finish()


def _take_offer(
    ctx: CommandContext, game: Definition, fight: FileFight, question: OpenQuestion, args: Doing
) -> None:
    chosen, words = _named_first(game, args, question.detail.choices)
    asked, cause = fight.fighter(question.fighter), fight.fighter(question.detail.other)
    assert chosen and asked, "the question was taken because it offers this check"
    own = Values(game.sheet, asked)
    other = Values(
        game.sheet, cause if cause and chosen.target != "nobody" else stand_in(is_target=True)
    )
    typed = read_words(chosen, own, words)
    typed.inputs = {
        key: restored(each) for key, each in question.detail.results.items()
    } | typed.inputs
    attempt = attempt_of(typed, own, other, args)
    scope = attempt.scope()
    perform(ctx, fight, PreparedAction(game, attempt, scope, scope.unmet_needs(chosen)))
