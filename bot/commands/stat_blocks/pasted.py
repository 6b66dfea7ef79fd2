"""Opponents from pasted stat blocks: reading them, and showing what was read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.arguments import NAME, WORD, Arguments, Word, find, not_found, option
from bot.arguments.kinds import LONGEST_NAME
from bot.combat.buttons import Action, Button, Form, FormField
from bot.combat.game import AnyGame
from bot.combat.health import in_numbers
from bot.combat.importers import Imported
from bot.commands.wording import say
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Ambiguity, Reading, Refusal, Value, commas, dots
from grammar.command import quote

#: A block's grades, each under its name. One without grades has a single, nameless one.
Grades = Sequence[tuple[str, Imported[Any]]]


class Pasting(Arguments):
    block = option("werteblock statblock", WORD)
    grade = option("grad grade", NAME)


def paste_button(game: AnyGame, sent: Action, *more: FormField) -> Button:
    """Opens a form for a stat block of `game`."""
    example = game.sheet.blocks.example if game.sheet.blocks else ""
    block = FormField(Pasting.block, say("block.field"), example, is_required=True, is_long=True)
    form = Form(say("block.title"), [block, *more])
    return Button(say("block.button"), sent, repeatable=True, form=form)


def game_of_block(games: Iterable[AnyGame], text: str) -> AnyGame | None:
    """The game that knows most of its labels: TP and INI are German Pathfinder as well as DSA."""
    counted = ((game.sheet.blocks.labels_in(text), game) for game in games if game.sheet.blocks)
    count, game = max(counted, key=lambda each: each[0], default=(0, None))
    return game if count else None


def opponents_in(
    ctx: SharedCommandContext, game: AnyGame, args: Pasting, name: str | None
) -> list[Imported[Any]]:
    """One for each block that was pasted; none if there is no `block:`."""
    if args.block is None:
        if args.grade:
            raise Refusal(say("block.no_grades"))
        return []
    if (reader := game.sheet.blocks) is None:
        raise Refusal(say("block.not_for_game", game=game.title, id=game.id))
    others = (each for each in ctx.registry.games.values() if each is not game)
    its_own = game_of_block([game, *others], args.block.text)
    if its_own and its_own is not game:
        raise Refusal(say("block.other_game", its=its_own.title, game=game.title))
    if not (blocks := reader.blocks_in(args.block.text)):
        raise Refusal(say("block.is_none", game=game.title, example=reader.example))
    if name and len(blocks) > 1:
        raise Refusal(say("block.one_name", count=len(blocks)))
    read = [reader.read(ctx.rules, block) for block in blocks]
    if args.grade and all(len(grades) == 1 for grades in read):
        raise Refusal(say("block.no_grades"))
    chosen = [_chosen(ctx, grades, args.grade) for grades in read]
    return [replace(each, name=name or _own_name(each.name)) for each in chosen]


def _own_name(name: str) -> str:
    if not name:
        raise Refusal(say("block.nameless"))
    count, _, kind = name.partition(" ")
    if count.isdecimal() and kind:
        raise Refusal(say("fight.count_first", name=kind, count=count))
    return NAME.read(Word(name.strip("'")[:LONGEST_NAME] if name[0] == name[-1] else name))


def _chosen(ctx: SharedCommandContext, grades: Grades, wanted: str | None) -> Imported[Any]:
    if len(grades) == 1:
        return grades[0][1]
    if wanted:
        return grade_named(grades, wanted)[1]
    text, key = ctx.texts[0], ctx.plain(say("block.grade_key"))
    readings = [Reading(name, f"{text} {key}:{quote(name)}") for name, _ in grades]
    question = say(
        "block.which_grade", name=grades[0][1].name, names=commas(name for name, _ in grades)
    )
    raise Ambiguity(question, Word(text, source=text, end=len(text)), readings)


def grade_named(grades: Grades, wanted: str) -> tuple[str, Imported[Any]]:
    """By its name or its number."""
    if wanted.isdecimal() and 1 <= int(wanted) <= len(grades):
        return grades[int(wanted) - 1]
    if len(found := find(wanted, grades)) != 1:
        names = [name for name, _ in grades]
        raise not_found(Word(wanted), names, say("block.what_grade"), all_of_them=commas(names))
    return found[0]


def values_of(ctx: SharedCommandContext, game: AnyGame, stats: Any) -> Iterator[Value]:
    status = game.health.status(ctx.rules, stats)
    yield dots((say("block.read"), in_numbers(status)))
    yield from game.sheet.describe(ctx.rules, stats)
