"""`/do`: the one command of all games that are files."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from msgspec import structs

from bot.arguments import SWITCH, Kind, Word, fold
from bot.arguments.binding import split
from bot.arguments.names import MOST_OFFERED
from bot.combat.decisions import ranked_targets, view_of
from bot.combat.fight import NOT_FIGHTING
from bot.framework import CommandContext, command
from bot.gamefiles import attacks, patients
from bot.gamefiles.action_words import actions_meant, first_words, table_named
from bot.gamefiles.arguments import NONE, Doing
from bot.gamefiles.definition import ActionDefinition, Definition
from bot.gamefiles.distances import distance_between
from bot.gamefiles.game import FileGame
from bot.gamefiles.help import overview
from bot.gamefiles.performing import forbid_unmet, perform
from bot.gamefiles.preparing import (
    PreparedAction,
    attempt_of,
    defence_named,
    prepare_action,
    stand_in,
)
from bot.gamefiles.rolling import Attempt, possible_defences
from bot.gamefiles.scope import Scope
from bot.gamefiles.state import FileFight, FileFighter, FileQuestion, OpenQuestion, restored
from bot.gamefiles.steps import StepRunner
from bot.gamefiles.typed import read_words
from bot.gamefiles.values import Values, entry_label
from bot.gamefiles.wording import say
from bot.wording import Reading, Refusal, Value
from grammar.command import quote

#: Such as `Klettern -1` and `check 13/12/14 7`. The one word in it is the action, and no input.
_NAME_AND_FIGURES = re.compile(r"[^\W\d_]+( [+-]?[0-9]+(/[0-9]+)*)*")


def _game(ctx: CommandContext) -> FileGame:
    game = ctx.game_in_play()
    if not isinstance(game, FileGame):
        raise Refusal(say("no_game") if game is None else say("game_in_python", game=game.title))
    return game


def _actor_values(ctx: CommandContext, game: FileGame) -> Values:
    return Values(game.definition.sheet, ctx.fighters.actor(game) or stand_in())


def prepare(ctx: CommandContext, args: Doing) -> PreparedAction:
    return _prepare_in(_game(ctx), ctx, args)


def _prepare_in(game: FileGame, ctx: CommandContext, args: Doing) -> PreparedAction:
    if not args.words:
        raise Refusal(say("which_action"))
    own, fight = _actor_values(ctx, game), ctx.fight.running(game)
    actions, _ = meant = actions_meant(game.definition, own, args.words)

    def against(target: FileFighter) -> PreparedAction:
        distance = distance_between(game.definition, fight, own.fighter, target)
        return prepare_action(game.definition, own.fighter, target, args, distance, meant)

    may_hit_several = any(each.has_several_targets for each in actions)
    if may_hit_several and len(targets := ctx.fighters.targets(game)) > 1:
        each = [against(target) for target in targets]
        if each[0].attempt.action.has_several_targets and not args.defence:
            return structs.replace(each[0], aims=[prepared.attempt for prepared in each])
    prepared = against(target := _target(ctx, game, actions, own.fighter))
    if fight and not target.name and own.fighter.id > NOT_FIGHTING:
        _ask_for_target(ctx, game, fight, prepared.attempt)
    return prepared


def _ask_for_target(
    ctx: CommandContext, game: FileGame, fight: FileFight, attempt: Attempt
) -> None:
    """Among enemies, an attack is not rolled against the numbers of a blank sheet."""
    untyped = (e.default for key, e in attempt.action.inputs.items() if key not in attempt.inputs)
    reads_target = any(n.startswith("target.") for each in untyped if each for n in each.names)
    if attempt.action.role != "attack" or not reads_target or attempt.other.typed:
        return
    if enemies := ranked_targets(game, view_of(game, ctx.rules, fight), attempt.own.fighter):
        text, mark, comment = ctx.text.partition(" #")
        lines = [(e.name, f"/do {text} target:{quote(e.name)}{mark}{comment}") for e in enemies]
        readings = [Reading(name, line, "line") for name, line in lines[:MOST_OFFERED]]
        raise Refusal(say("at_whom"), None, readings)


def _target(
    ctx: CommandContext, game: FileGame, actions: Sequence[ActionDefinition], actor: FileFighter
) -> FileFighter:
    """An attack goes to the last target if none is named, and help to oneself."""
    aim = actions[0].target if actions else "nobody"
    if aim == "nobody" and ctx.args.targets and ctx.fight.running(game):
        reason = say("takes_no_target", action=actions[0].name)
        word, readings = ctx.args.targets[0], _attacks_instead(ctx, game.definition, actor)
        for_them = Reading(say("roll_for", name=word.text), f"as:{quote(word.text)}")
        raise Refusal(reason, word, [*readings, for_them])
    target = ctx.fighters.target(game, or_last=aim == "enemy")
    if aim == "ally":
        ctx.fighters.aimed = None  # The next attack is not for the patient.
    return target or (actor if aim == "ally" and actor.name else stand_in(is_target=True))


def _attacks_instead(ctx: CommandContext, game: Definition, actor: FileFighter) -> list[Reading]:
    """`/do Fighting Orc` names a skill, and may mean an attack with any of the actor's weapons."""
    first, _, rest = ctx.text.partition(" ")
    lists = (each for each in game.sheet.lists.values() if each.is_common)
    if not any(skill.name.matches(first) for each in lists for skill in each.known.values()):
        return []
    armed = (each.uses for each in game.actions.values() if each.role == "attack" and each.uses)
    readings = []
    for key in dict.fromkeys(armed):
        for entry in actor.stats.lists.get(key, {}):
            label = entry_label(game.sheet.lists[key], entry)
            readings.append(Reading(label, f"/do {quote(entry)} {rest}", "line"))
    return readings[:MOST_OFFERED]


def _own_words(ctx: CommandContext) -> Iterable[str]:
    with suppress(Refusal):
        return _game(ctx).own_words
    return ()


def _keys(ctx: CommandContext, text: str) -> Mapping[str, Kind[Any]]:
    """The inputs of the action that `text` begins with, so that they need no colon."""
    if _NAME_AND_FIGURES.fullmatch(text):
        return {}
    with suppress(Refusal, IndexError):
        game, words = _game(ctx).definition, split(text).words
        action = actions_meant(game, Values(game.sheet, stand_in()), words)[0][0]
        return {
            fold(name): variable.kind
            for variable in action.inputs.values()
            for name in variable.name.spellings
            if variable.kind is not SWITCH and fold(name) != fold(words[0].text)
        }
    return {}


@command("do", Doing, prepare=prepare, bare_targets_except=_own_words, keys=_keys)
def do(ctx: CommandContext, args: Doing) -> None:
    game = _game(ctx)
    definition, fight = game.definition, ctx.fight.running(game)
    if table := table_named(definition, args.words):
        values, runner = _actor_values(ctx, game), StepRunner(ctx, definition, fight)
        ctx.report.lead(runner.draw(table, Scope(values, values), sum(args.action_modifiers)))
    elif fight and (question := _take_question(ctx, game, args)):
        (_defend if question.detail.attack else _take_offer)(ctx, definition, fight, question, args)
    elif fight is None and (patient := patients.named_in(ctx, game, args)):
        patients.treat(ctx, game, args, patient)
    else:
        prepared = _prepare_in(game, ctx, args)
        if (args.defence or prepared.defence) and prepared.attempt.other.fighter.name:
            ctx.rights.require_control(prepared.attempt.other.fighter)
        perform(ctx, fight, prepared)


# Answers


def _named_first(
    game: Definition, args: Doing, offered: Container[str] = ()
) -> tuple[ActionDefinition | None, tuple[Word, ...]]:
    """The action that the words begin with, and the other words. Of several, an offered one."""
    with suppress(Refusal, IndexError):
        actions, rest = actions_meant(game, Values(game.sheet, stand_in()), args.words)
        if len(rest) < len(args.words):
            return next((e for e in actions if e.name.key in offered), actions[0]), tuple(rest)
    return None, args.words


def _take_question(ctx: CommandContext, game: FileGame, args: Doing) -> OpenQuestion | None:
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
        actions, _ = actions_meant(game.definition, _actor_values(ctx, game), args.words)
        return actions[0].role == "attack" and args.words[0].key is None
    return False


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


# Help and suggestions


@do.suggests
def _actions_then_inputs(ctx: CommandContext) -> Iterator[str]:
    game, language = _game(ctx), ctx.language
    values, words = _actor_values(ctx, game), split(ctx.text).words
    if not words:
        yield from map(quote, first_words(game.definition, values, language))
        return
    for action in actions_meant(game.definition, values, words)[0][:1]:
        alone = replace(game.definition, actions={action.name.key: action}, tables={})
        yield from map(quote, list(first_words(alone, values, language))[1:])
        yield from map(quote, ctx.fighters.names()) if action.target != "nobody" else ()
        for variable in action.inputs.values():
            name = variable.name.typed_in(language)
            yield name if variable.kind is SWITCH else f"{name}:"
            yield from (f"{name}:{choice}" for choice in variable.kind.choices)


@do.explains
def _actions_of_the_game(ctx: CommandContext) -> Iterator[Value]:
    yield from overview(_game(ctx).definition)
