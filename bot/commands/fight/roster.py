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
from bot.calls import Access, Call
from bot.calls.desk import owned_key
from bot.calls.kinds import SHEET, Sheet
from bot.calls.reference import value_names
from bot.commands.book import book, say
from bot.commands.fight.naming import (
    HIDDEN,
    bearer_of,
    fighter_names,
    numbered,
    side_named,
    take_names,
    whole_name,
)
from bot.commands.limits import MOST_FIGHTERS
from bot.table import fields, turns
from bot.table.fight import HEROES, OPPONENTS, AnyFight, AnyFighter, Fighter
from bot.table.game import AnyGame
from bot.table.health import health_of
from bot.table.turn_message import announce_turn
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


def set_values(call: Call, game: AnyGame, stats: Any, values: Sequence[Word]) -> None:
    own_options = list(signature_of(type(call.args)).by_name)
    fields.assign(game.fields, stats, values, own_options)
    game.review(call, stats)


def admit(call: Call, game: AnyGame, fight: AnyFight, fighter: AnyFighter, ini: int | None) -> None:
    """With no `ini` the game rolls it."""
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refusal(say("limit.fighters", most=MOST_FIGHTERS))
    fighter.numbers_shown |= fight.numbers_shown
    fight.fighters.append(fighter)
    with call.report.only_for(fighter.presence):
        if ini is None:
            game.roll_initiative(call, fight, fighter)
        else:
            turns.set_initiative(game, call.rules, fighter, ini)
        game.enter(call, fight, fighter)
        turns.admit(game, call.rules, fight, fighter)
        ini = game.initiative(call.rules, fighter)
        health = health_of(fighter, game.status(call.rules, fighter.stats))
        call.report.add(dots((say("fight.entered", who=fighter, ini=ini), health)))
        call.report.fact(name=fighter.name, ini=ini)


@book.command("fight add", Adding, access=Access.GM, private=True, in_the_open=True)
def add(call: Call, args: Adding) -> None:
    game, fight = call.any_fight(even_paused=True)
    name, values = _name_and_values(game, args)
    sheet = _named_sheet(call, game, args.sheet, name)
    if (name := name or (sheet.name if sheet else None)) is None:
        raise Refusal(say("fight.name_missing"))
    stats = _stats_from(call, game, sheet)
    set_values(call, game, stats, values)
    is_numbered = (args.count or 1) > 1 or bearer_of(fight, name)
    names = list(islice(numbered(fight, name), args.count or 1)) if is_numbered else [name]
    side = side_named(fight, args.side or OPPONENTS)
    for each in names:
        fighter = Fighter(fight.new_id(), each, deepcopy(stats), side, hidden=args.hidden)
        admit(call, game, fight, fighter, args.initiative)
    call.report.lead(say("fight.added", count=len(names)), "success")
    if sheet:
        call.report.add(say("fight.from_sheet", name=sheet.name))


@book.command("fight join", Entering, in_the_open=True)
def join(call: Call, args: Entering) -> None:
    game, fight = call.any_fight()
    user = call.speaker.id
    name, values = _name_and_values(game, args)
    sheet = _named_sheet(call, game, args.sheet, name)
    if sheet is None and not (name and values):
        sheet = _sheet_beginning(call, game, name) if name else _usual_sheet(call, game)
    sheet_id = sheet.id if sheet else None
    for present in fight.fighters:
        if present.owner == user and (present.sheet == sheet_id if sheet else not name):
            raise Refusal(say("fight.already_in", who=present))
    name = name or (sheet.name if sheet else _as_name(call.speaker.name))
    make_name_free(call, fight, name)
    stats = _stats_from(call, game, sheet)
    set_values(call, game, stats, values)
    side = side_named(fight, args.side or HEROES)
    fighter = Fighter(fight.new_id(), name, stats, side, owner=user, sheet=sheet_id)
    call.report.lead(say("fight.joined", who=fighter), "success")
    admit(call, game, fight, fighter, args.initiative)
    if not sheet and not values:
        call.report.add(say("fight.blank"))


def make_name_free(call: Call, fight: AnyFight, name: str) -> None:
    """A hidden namesake steps aside, since a refusal would give it away."""
    if namesake := bearer_of(fight, name):
        if namesake.presence.includes(call.viewer):
            raise Refusal(say("fight.name_taken", name=name))
        namesake.name = next(numbered(fight, name))


def _name_and_values(game: AnyGame, args: Entering) -> tuple[str | None, Sequence[Word]]:
    return whole_name(game, args.name, args.values) if args.name else (None, args.values)


def _named_sheet(
    call: Call, game: AnyGame, word: Word | None, name: str | None
) -> Sheet[Any] | None:
    """The one that `char:` names, or that has the very name of the new fighter."""
    if word:
        return call.sheet(word, game)
    sheet = call.desk.get(SHEET, owned_key(call.speaker.id, name)) if name else None
    return sheet if sheet and sheet.game == game.id else None


def _sheet_beginning(call: Call, game: AnyGame, name: str) -> Sheet[Any] | None:
    """The only one whose name starts with these whole words, as an imported one's is long."""
    start = f"{name.casefold()} "
    fitting = [each for each in call.sheets(game) if each.name.casefold().startswith(start)]
    return fitting[0] if len(fitting) == 1 else None


def _usual_sheet(call: Call, game: AnyGame) -> Sheet[Any] | None:
    if (active := call.active_sheet()) and active.game == game.id:
        return active
    sheets = call.sheets(game)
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
def _values_and_sheets(call: Call) -> Iterator[str]:
    game, _ = call.any_fight(even_paused=True)
    names = [quote(sheet.name) for sheet in call.sheets(game)]
    yield from fields.keys_of(game.fields) if call.typed_so_far else names
    yield from (f"char:{name}" for name in names)


@add.explains
@join.explains
def values_of_the_fight(call: Call) -> Iterator[Value]:
    game, _ = call.any_fight(even_paused=True)
    yield say("help.game_values", game=game.title, names=value_names(game.fields))


@book.command("fight remove", Naming, fixable=False, in_the_open=True)
def remove(call: Call, args: Naming) -> None:
    game, fight = call.any_fight(even_paused=True)
    if not (leavers := take_names(call, fight, args.fighters)):
        raise Refusal(say("fight.who"))
    refuse_dice_for_others(call)
    had_turn = fight.turn
    for fighter in leavers:
        call.require_control(fighter)
        if fighter.owner != call.speaker.id:  # A stand-in plays it, but does not own it.
            call.require(Access.GM)
        write_back(call, game, fighter)
        turns.remove(call, game, fight, fighter)
        call.report.add(say("fight.removed", who=fighter), audience=fighter.presence)
    if had_turn and fight.turn is None and fight.fighters:
        call.report.section()
        turns.begin_next(call, game, fight)
        announce_turn(call, game, fight)


remove.suggests(fighter_names)


def refuse_dice_for_others(call: Call) -> None:
    """What is rolled when the turn passes on befalls whoever comes next."""
    if call.args.faces and not call.by_gm:
        raise Refusal(say("fight.not_your_dice"))


def write_back(call: Call, game: AnyGame, fighter: AnyFighter) -> bool:
    sheets = _sheets_by_id(call, game, fighter.owner, fighter.sheet, game.companion(fighter.stats))
    for sheet in sheets:
        # The character may have risen a level in another channel since it joined.
        with fields.keeping_maxima(game.fields, sheet.stats):
            game.write_back(fighter.stats, sheet.stats)
    return bool(sheets)


def _stats_from(call: Call, game: AnyGame, sheet: Sheet[Any] | None) -> Any:
    stats = deepcopy(sheet.stats) if sheet else game.stats()
    for companion in _sheets_by_id(call, game, call.speaker.id, game.companion(stats)):
        game.take_along(stats, deepcopy(companion.stats))
    return stats


def _sheets_by_id(
    call: Call, game: AnyGame, owner: str | None, *ids: str | None
) -> list[Sheet[Any]]:
    owned = call.desk.owned(SHEET, owner) if owner and any(ids) else {}
    return [each for each in owned.values() if each.id in ids and each.game == game.id]
