"""`/char new`: a sheet from typed values or from a pasted stat block."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.arguments import (
    NAME,
    Kind,
    Word,
    fold,
)
from bot.arguments.binding import split
from bot.arguments.names import nearest
from bot.combat import fields
from bot.combat.buttons import FormField, action
from bot.combat.game import AnyGame
from bot.combat.importers import Imported
from bot.commands.char.new_skills import offering_new_skills
from bot.commands.char.sheets import (
    keep,
    report_sheet,
    require_free,
    review_sheet,
)
from bot.commands.fight.names import whole_name
from bot.commands.fight.roster import set_values
from bot.commands.game.names import game_ids, game_named, games_like, is_title, which_game
from bot.commands.stat_blocks import bestiary
from bot.commands.stat_blocks.bestiary import New
from bot.commands.stat_blocks.pasted import game_of_block, opponents_in, paste_button
from bot.commands.stat_blocks.pasted_line import with_block_apart
from bot.commands.wording import say
from bot.framework import command
from bot.framework.document_kinds import Sheet
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Reading, Refusal, commas


def _game_typed_in(ctx: SharedCommandContext, text: str) -> AnyGame | None:
    return next((game for word in text.split()[:2] for game in games_like(ctx, word)), None)


def _keys_of_named_game(ctx: SharedCommandContext, text: str) -> dict[str, Kind[Any]]:
    game = _game_typed_in(ctx, text) or ctx.games.chosen()
    return fields.kinds_of(game.sheet.fields) if game else {}


def _with_block_apart(ctx: SharedCommandContext, text: str) -> str:
    """A stat block tells its game, if that is not named before it."""
    first, *rest = text.split(maxsplit=1) or [""]
    key, _, value = first.partition(":")
    word = value if fold(key) in New.game.names else first
    named = games_like(ctx, word) if rest and word else []
    if named and (apart := with_block_apart(named[0], New, rest[0])) != rest[0]:
        return f"{first} {apart}"
    game = None if named else game_of_block(ctx.registry.games.values(), text)
    is_printed = game and game.sheet.blocks and game.sheet.blocks.is_printed(text)
    if game and is_printed and (apart := with_block_apart(game, New, text)) != text:
        return f"{game.id} {apart}"
    return _with_game_of_fight(ctx, text)


def _with_game_of_fight(ctx: SharedCommandContext, text: str) -> str:
    """In a running fight, a name needs no game before it."""
    fight, words = ctx.fight.stored, text.split()
    if fight and fight.paused and ctx.games.chosen_id():
        return text
    if not (fight and text[:1].isupper()) or ":" in words[0] or is_title(ctx, words[0]):
        return text
    is_typed = any(games_like(ctx, each.rpartition(":")[2]) for each in words[:2])
    is_slip = nearest(words[0], ctx.games.ids(), most_edits=1)
    return text if is_typed or is_slip else f"{fight.game} {text}"


@command(
    "char new",
    New,
    private=True,
    fixable=False,
    keys=_keys_of_named_game,
    rewrite=_with_block_apart,
)
def new(ctx: SharedCommandContext, args: New) -> None:
    game, name, values = _game_name_and_values(ctx, args)
    made = opponents_in(ctx, game, args, name)
    if not (made or name):
        _ask_for_name_or_block(ctx, game, args)
        return
    made = bestiary.with_own_names(made or [Imported(name or "", game.sheet.stats())])
    for each in made:
        require_free(ctx, each.name)
        with offering_new_skills(ctx, game.sheet.fields, values):
            set_values(ctx, game, each.stats, values)
        review_sheet(ctx, game, each.stats)
    if args.for_bestiary or len(made) > 1:
        bestiary.save(ctx, game, made)
        return
    keep(ctx, sheet := Sheet(game.id, made[0].name, made[0].stats))
    ctx.report.lead(say("char.created", name=sheet.name), "success")
    report_sheet(ctx, sheet)
    for note in made[0].notes:
        ctx.report.warn(note)


def _ask_for_name_or_block(ctx: SharedCommandContext, game: AnyGame, args: New) -> None:
    question = say("char.name_missing", game=game.id)
    if args.values or not game.sheet.blocks:
        raise Refusal(question)
    ctx.report.lead(say("block.or_paste"))
    ctx.report.add(question)
    name = FormField(New.name, say("block.name"), say("block.name_hint"))
    sent = action(New, game=game.id, for_bestiary=args.for_bestiary)
    ctx.report.offer(paste_button(game, sent, name))


def _game_name_and_values(
    ctx: SharedCommandContext, args: New
) -> tuple[AnyGame, str | None, Sequence[Word]]:
    """The game comes first, or follows a name of one word. The channel's may be left out."""
    word, name, values, ids = args.game, args.name, args.values, ctx.games.ids()
    if word and not games_like(ctx, word.text):
        if name and games_like(ctx, name):
            word, name = Word(name), NAME.read(word)
        elif ctx.games.chosen_id() and word.key is None and not is_title(ctx, word.text):
            name, values, word = NAME.read(word), (*_second_word(ctx, name), *values), None
        elif name is None:
            known = ctx.games.known.values()
            readings = [Reading(each.title, f"{each.id} {word.typed}") for each in known]
            raise Refusal(say("char.game_missing", games=commas(ids)), word, readings)
        elif word.key is None and not (is_title(ctx, word.text) or nearest(word.text, ids)):
            raise which_game(ctx, f"/char new {{}} {ctx.text}", _games_with_such_values(ctx))
    game = game_named(ctx, word)
    if name is None:
        return game, None, values
    return game, *whole_name(game, name, values)


def _games_with_such_values(ctx: SharedCommandContext) -> list[str]:
    """Those in Python that know the most of the typed words as values, and all that are files."""
    typed = {fold(word.key or word.text) for word in split(ctx.text).words}
    games = ctx.games.known.values()
    counts = {each.id: len(typed & set(fields.kinds_of(each.sheet.fields))) for each in games}
    most = max(counts.values())
    return [each for each in ctx.games.ids() if counts.get(each, most) == most]


def _second_word(ctx: SharedCommandContext, taken_for_name: str | None) -> list[Word]:
    """With the game left out, what was bound as the name is more of it, or a value."""
    typed = (word for word in split(ctx.text).words if word.text == taken_for_name)
    return [next(typed, Word(taken_for_name))] if taken_for_name else []


@new.suggests
def _games_then_keys(ctx: SharedCommandContext) -> Iterator[str]:
    yield from game_ids(ctx)
    if ctx.text.strip():
        game = _game_typed_in(ctx, ctx.text) or game_named(ctx, None)
        yield from fields.keys_of(game.sheet.fields)
