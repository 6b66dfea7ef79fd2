"""Who is in the fight: adding, joining and removing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from typing import Any

from bot.arguments import (
    NAME,
    WORD,
    Arguments,
    Number,
    Word,
    flag,
    leftovers,
    option,
    positional,
    words,
)
from bot.arguments.binding import signature_of
from bot.arguments.kinds import LONGEST_NAME
from bot.combat import fields, turns
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter, Fighter
from bot.combat.game import AnyGame
from bot.combat.health import health_of
from bot.combat.turn_message import announce_turn
from bot.commands.book import book, say
from bot.commands.fight.names import (
    HIDDEN,
    bearer_of,
    fighter_names,
    numbered,
    side_named,
    take_names,
    whole_name,
)
from bot.commands.limits import MOST_FIGHTERS
from bot.framework import Access, CommandContext
from bot.framework.document_kinds import SHEET, Sheet
from bot.framework.documents import owned_key
from bot.framework.usage import value_names
from bot.wording import Refusal, Value, commas, dots
from grammar.command import QUOTES, quote


class Initiative(Number):
    """The result. `ini:+3` would silently make a bonus the whole of it."""

    def read(self, word: Word) -> int:
        if word.text.startswith("+"):
            raise Refusal(say("fight.ini_is_result"), word)
        return super().read(word)


INITIATIVE = Initiative(-999, 999)


class Entering(Arguments):
    name = positional("name", NAME)
    values = leftovers("werte values")
    sheet = option("char sheet bogen", WORD)
    initiative = option("ini", INITIATIVE)
    side = option("seite side", NAME)


class Adding(Entering):
    count = option("anzahl count", Number(1, MOST_FIGHTERS))
    hidden = flag(HIDDEN)


class Naming(Arguments):
    fighters = words("wer who")


def set_values(ctx: CommandContext, game: AnyGame, stats: Any, values: Sequence[Word]) -> None:
    own_options = list(signature_of(type(ctx.args)).by_name)
    fields.assign(game.fields, stats, values, own_options)
    game.review(ctx, stats)


def admit(
    ctx: CommandContext, game: AnyGame, fight: AnyFight, fighter: AnyFighter, ini: int | None
) -> None:
    """With no `ini` the game rolls it."""
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refusal(say("limit.fighters", most=MOST_FIGHTERS))
    fighter.numbers_shown |= fight.numbers_shown
    fight.fighters.append(fighter)
    with ctx.report.only_for(fighter.visible_to):
        if ini is None:
            game.roll_initiative(ctx, fight, fighter)
        else:
            turns.set_initiative(game, ctx.rules, fighter, ini)
        game.enter(ctx, fight, fighter)
        turns.admit(game, ctx.rules, fight, fighter)
        ini = game.initiative(ctx.rules, fighter)
        health = health_of(fighter, game.status(ctx.rules, fighter.stats))
        ctx.report.add(dots((say("fight.entered", who=fighter, ini=ini), health)))
        ctx.report.fact(name=fighter.name, ini=ini)


@book.command("fight add", Adding, access=Access.GM, private=True, always_public=True)
def add(ctx: CommandContext, args: Adding) -> None:
    game, fight = ctx.any_fight(even_paused=True)
    name, values = _name_and_values(game, args)
    sheet = _named_sheet(ctx, game, args.sheet, name)
    if (name := name or (sheet.name if sheet else None)) is None:
        raise Refusal(say("fight.name_missing"))
    stats = _stats_from(ctx, game, sheet)
    set_values(ctx, game, stats, values)
    is_numbered = (args.count or 1) > 1 or bearer_of(fight, name)
    names = list(islice(numbered(fight, name), args.count or 1)) if is_numbered else [name]
    side = side_named(fight, args.side or OPPONENTS)
    for each in names:
        fighter = Fighter(fight.new_id(), each, deepcopy(stats), side, hidden=args.hidden)
        admit(ctx, game, fight, fighter, args.initiative)
    ctx.report.lead(say("fight.added", count=len(names)), "success")
    if sheet:
        ctx.report.add(say("fight.from_sheet", name=sheet.name))


@book.command("fight join", Entering, always_public=True)
def join(ctx: CommandContext, args: Entering) -> None:
    game, fight = ctx.any_fight()
    user = ctx.speaker.id
    name, values = _name_and_values(game, args)
    sheet = _named_sheet(ctx, game, args.sheet, name)
    if sheet is None and not (name and values):
        sheet = _sheet_beginning(ctx, game, name) if name else _usual_sheet(ctx, game)
    sheet_id = sheet.id if sheet else None
    for present in fight.fighters:
        if present.owner == user and (present.sheet == sheet_id if sheet else not name):
            raise Refusal(say("fight.already_in", who=present))
    name = name or (sheet.name if sheet else _as_name(ctx.speaker.name))
    make_name_free(ctx, fight, name)
    stats = _stats_from(ctx, game, sheet)
    set_values(ctx, game, stats, values)
    side = side_named(fight, args.side or HEROES)
    fighter = Fighter(fight.new_id(), name, stats, side, owner=user, sheet=sheet_id)
    ctx.report.lead(say("fight.joined", who=fighter), "success")
    admit(ctx, game, fight, fighter, args.initiative)
    if not sheet and not values:
        ctx.report.add(say("fight.blank"))


def make_name_free(ctx: CommandContext, fight: AnyFight, name: str) -> None:
    """A hidden namesake steps aside, since a refusal would give it away."""
    if namesake := bearer_of(fight, name):
        if namesake.visible_to.includes(ctx.viewer):
            raise Refusal(say("fight.name_taken", name=name))
        namesake.name = next(numbered(fight, name))


def _name_and_values(game: AnyGame, args: Entering) -> tuple[str | None, Sequence[Word]]:
    return whole_name(game, args.name, args.values) if args.name else (None, args.values)


def _named_sheet(
    ctx: CommandContext, game: AnyGame, word: Word | None, name: str | None
) -> Sheet[Any] | None:
    """The one that `char:` names, or that has the very name of the new fighter."""
    if word:
        return ctx.sheet(word, game)
    sheet = ctx.documents.get(SHEET, owned_key(ctx.speaker.id, name)) if name else None
    return sheet if sheet and sheet.game == game.id else None


def _sheet_beginning(ctx: CommandContext, game: AnyGame, name: str) -> Sheet[Any] | None:
    """The only one whose name starts with these whole words, as an imported one's is long."""
    start = f"{name.casefold()} "
    fitting = [each for each in ctx.sheets(game) if each.name.casefold().startswith(start)]
    return fitting[0] if len(fitting) == 1 else None


def _usual_sheet(ctx: CommandContext, game: AnyGame) -> Sheet[Any] | None:
    if (active := ctx.active_sheet()) and active.game == game.id:
        return active
    sheets = ctx.sheets(game)
    if len(sheets) > 1:
        raise Refusal(say("fight.which_sheet", names=commas(each.name for each in sheets[:12])))
    return sheets[0] if sheets else None


def _as_name(display_name: str) -> str:
    unquoted = "".join(letter for letter in display_name if letter not in QUOTES)
    with suppress(Refusal):
        return NAME.read(Word(unquoted[:LONGEST_NAME]))
    raise Refusal(say("fight.name_missing"))


@add.suggests
@join.suggests
def _values_and_sheets(ctx: CommandContext) -> Iterator[str]:
    game, _ = ctx.any_fight(even_paused=True)
    names = [quote(sheet.name) for sheet in ctx.sheets(game)]
    yield from fields.keys_of(game.fields) if ctx.typed_so_far else names
    yield from (f"char:{name}" for name in names)


@add.explains
@join.explains
def values_of_the_fight(ctx: CommandContext) -> Iterator[Value]:
    game, _ = ctx.any_fight(even_paused=True)
    yield say("help.game_values", game=game.title, names=value_names(game.fields))


@book.command("fight remove", Naming, fixable=False, always_public=True)
def remove(ctx: CommandContext, args: Naming) -> None:
    game, fight = ctx.any_fight(even_paused=True)
    if not (leavers := take_names(ctx, fight, args.fighters)):
        raise Refusal(say("fight.who"))
    refuse_dice_for_others(ctx)
    had_turn = fight.turn
    for fighter in leavers:
        ctx.require_control(fighter)
        if fighter.owner != ctx.speaker.id:  # A stand-in plays it, but does not own it.
            ctx.require(Access.GM)
        write_back(ctx, game, fighter)
        turns.remove(ctx, game, fight, fighter)
        ctx.report.add(say("fight.removed", who=fighter), audience=fighter.visible_to)
    if had_turn and fight.turn is None and fight.fighters:
        ctx.report.section()
        turns.begin_next(ctx, game, fight)
        announce_turn(ctx, game, fight)


remove.suggests(fighter_names)


def refuse_dice_for_others(ctx: CommandContext) -> None:
    """What is rolled when the turn passes on befalls whoever comes next."""
    if ctx.args.faces and not ctx.by_gm:
        raise Refusal(say("fight.not_your_dice"))


def write_back(ctx: CommandContext, game: AnyGame, fighter: AnyFighter) -> bool:
    sheets = _sheets_by_id(ctx, game, fighter.owner, fighter.sheet, game.companion(fighter.stats))
    for sheet in sheets:
        # The character may have risen a level in another channel since it joined.
        with fields.keeping_maxima(game.fields, sheet.stats):
            game.write_back(fighter.stats, sheet.stats)
    return bool(sheets)


def _stats_from(ctx: CommandContext, game: AnyGame, sheet: Sheet[Any] | None) -> Any:
    stats = deepcopy(sheet.stats) if sheet else game.stats()
    for companion in _sheets_by_id(ctx, game, ctx.speaker.id, game.companion(stats)):
        game.take_along(stats, deepcopy(companion.stats))
    return stats


def _sheets_by_id(
    ctx: CommandContext, game: AnyGame, owner: str | None, *ids: str | None
) -> list[Sheet[Any]]:
    owned = ctx.documents.owned(SHEET, owner) if owner and any(ids) else {}
    return [each for each in owned.values() if each.id in ids and each.game == game.id]
