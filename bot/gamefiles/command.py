"""`/do`: the one command of all games that are files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.arguments import SWITCH, Kind, fold
from bot.arguments.binding import split
from bot.framework import CommandContext, command
from bot.gamefiles import patients
from bot.gamefiles.action_words import actions_meant, carried_words, first_words, table_named
from bot.gamefiles.answering import answer, take_question
from bot.gamefiles.arguments import Doing
from bot.gamefiles.game import FileGame
from bot.gamefiles.help import overview
from bot.gamefiles.performing import perform
from bot.gamefiles.preparing import (
    PreparedAction,
    stand_in,
)
from bot.gamefiles.scope import Scope
from bot.gamefiles.steps import StepRunner
from bot.gamefiles.targeting import actor_values, prepare_aimed
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Refusal, Value
from grammar.command import quote

#: Such as `Klettern -1` and `check 13/12/14 7`. The one word in it is the action, and no input.
_NAME_AND_FIGURES = re.compile(r"[^\W\d_]+( [+-]?[0-9]+(/[0-9]+)*)*")


def _game(ctx: CommandContext) -> FileGame:
    game = ctx.game_in_play()
    is_of_sheet = game and not (isinstance(game, FileGame) or ctx.fight.running(game))
    if is_of_sheet and not ctx.args.actor and isinstance(chosen := ctx.games.chosen(), FileGame):
        return chosen  # That sheet has commands of its own, so `/do` can only mean the channel's.
    if not isinstance(game, FileGame):
        raise Refusal(say("no_game") if game is None else say("game_in_python", game=game.title))
    return game


def prepare(ctx: CommandContext, args: Doing) -> PreparedAction:
    return prepare_aimed(ctx, _game(ctx), args)


def _own_words(ctx: CommandContext) -> Iterable[str]:
    with suppress(Refusal):
        return _game(ctx).own_words
    return ()


def _keys(ctx: CommandContext, text: str) -> Mapping[str, Kind[Any]]:
    """The inputs of the action that `text` begins with, so that they need no colon."""
    if _NAME_AND_FIGURES.fullmatch(text):
        return {}
    with suppress(Refusal, IndexError):
        game, words = _game(ctx), split(text).words
        if _is_own_entry(ctx, game, words[0].text):
            return {}
        blank = Values(game.definition.sheet, stand_in())
        action = actions_meant(game.definition, blank, words)[0][0]
        return {
            fold(name): variable.kind
            for variable in action.inputs.values()
            for name in variable.name.spellings
            if variable.kind is not SWITCH and fold(name) != fold(words[0].text)
        }
    return {}


def _is_own_entry(ctx: CommandContext, game: FileGame, text: str) -> bool:
    """Whether only the speaker's sheets know the word, so that searching the game is in vain."""
    word, definition = fold(text), game.definition
    if word in definition.actions_by_word or word in definition.sheet.subject_words:
        return False
    sheets = [each.stats for each in ctx.fighters.controlled(game)]
    if not sheets and (active := ctx.sheets.active()) and active.game == game.id:
        sheets = [active.stats]
    return any(word in carried_words(stats) for stats in sheets)


@command("do", Doing, prepare=prepare, bare_targets_except=_own_words, keys=_keys)
def do(ctx: CommandContext, args: Doing) -> None:
    game = _game(ctx)
    definition, fight = game.definition, ctx.fight.running(game)
    if table := table_named(definition, args.words):
        values, runner = actor_values(ctx, game), StepRunner(ctx, definition, fight)
        ctx.report.lead(runner.draw(table, Scope(values, values), sum(args.action_modifiers)))
    elif fight and (question := take_question(ctx, game, fight, args)):
        answer(ctx, definition, fight, question, args)
    elif fight is None and (patient := patients.named_in(ctx, game, args)):
        patients.treat(ctx, game, args, patient)
    else:
        prepared = prepare_aimed(ctx, game, args)
        if (args.defence or prepared.defence) and prepared.attempt.other.fighter.name:
            ctx.rights.require_control(prepared.attempt.other.fighter)
        perform(ctx, fight, prepared)


# Help and suggestions


@do.suggests
def _actions_then_inputs(ctx: CommandContext) -> Iterator[str]:
    game, language = _game(ctx), ctx.language
    values, words = actor_values(ctx, game), split(ctx.text).words
    if not words:
        yield from map(quote, first_words(game.definition, values, language))
        return
    for action in actions_meant(game.definition, values, words)[0][:1]:
        alone = replace(game.definition, actions={action.name.key: action}, tables={})
        yield from map(quote, list(first_words(alone, values, language))[1:])
        if action.target != "nobody":
            yield from map(quote, ctx.fighters.names())
        for variable in action.told_inputs:
            name = variable.name.typed_in(language)
            yield name if variable.kind is SWITCH else f"{name}:"
            yield from (f"{name}:{choice}" for choice in variable.kind.choices)


@do.explains
def _actions_of_the_game(ctx: CommandContext) -> Iterator[Value]:
    yield from overview(_game(ctx).definition)
