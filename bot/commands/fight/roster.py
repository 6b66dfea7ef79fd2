"""Who is in the fight: adding, joining and removing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from bot.arguments import (
    NAME,
    WORD,
    Arguments,
    Kind,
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
from bot.combat import effects, fields, templates, turns
from bot.combat.assignments import assign
from bot.combat.buttons import Button, FormField, action, fix_action
from bot.combat.checks import about
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter, Fighter
from bot.combat.game import AnyGame
from bot.combat.health import health_of, status_of
from bot.combat.importers import Imported
from bot.combat.initiative import InitiativeRoller
from bot.combat.turn_message import announce_turn
from bot.commands.fight.copies import template_and_stats
from bot.commands.fight.names import (
    HIDDEN,
    TOGETHER,
    claim_name,
    fighter_names,
    free_names,
    side_named,
    take_names,
    whole_name,
)
from bot.commands.fight.sheets import release
from bot.commands.fight.typed_dice import (
    INITIATIVE,
    give_initiative_dice,
    has_dice,
    with_tracks_rolled,
)
from bot.commands.limits import MOST_FIGHTERS
from bot.commands.stat_blocks import bestiary
from bot.commands.stat_blocks.pasted import Pasting, opponents_in, paste_button, values_of
from bot.commands.stat_blocks.pasted_line import with_block_apart
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.document_kinds import SHEET, Sheet
from bot.framework.shared_command_context import SharedCommandContext
from bot.framework.usage import value_names
from bot.wording import GM_ONLY, Refusal, Value, commas, dots
from grammar.command import QUOTES, quote


class Entering(Arguments):
    name = positional("name", NAME)
    values = leftovers("werte values")
    sheet = option("char sheet bogen", WORD)
    initiative = option("ini", INITIATIVE)
    side = option("seite side", NAME)


class Adding(Entering, Pasting):
    count = option("anzahl count", Number(1, MOST_FIGHTERS))
    copy = option("kopie copy", WORD)
    together = flag(TOGETHER)
    hidden = flag(HIDDEN)


class Naming(Arguments):
    fighters = words("wer who")


def set_values(
    ctx: SharedCommandContext,
    game: AnyGame,
    stats: Any,
    values: Sequence[Word],
    more_keys: Sequence[str] = (),
) -> None:
    """`more_keys` are suggested for a slip, beside the game's values and the command's options."""
    own_options = [*signature_of(type(ctx.args)).by_name, *more_keys]
    assign(game.sheet.fields, stats, values, own_options)
    game.sheet.review(ctx, stats)


def admit(
    ctx: SharedCommandContext,
    game: AnyGame,
    fight: AnyFight,
    fighter: AnyFighter,
    ini: int | str | None,
    roller: InitiativeRoller | None = None,
) -> None:
    """`ini` is a number or dice; with None the game rolls. A group needs one `roller` for all."""
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refusal(say("limit.fighters", most=MOST_FIGHTERS))
    fighter.numbers_shown |= fight.numbers_shown
    fight.fighters.append(fighter)
    if fighter.owner is None and fighter.stats != game.sheet.stats():
        templates.keep(fight, fighter)
    with ctx.report.acting(fighter):
        if isinstance(ini, str):
            give_initiative_dice(ctx, game, fighter, ini)
        if isinstance(ini, int):
            turns.set_initiative(game, ctx.rules, fighter, ini)
        else:
            (roller or InitiativeRoller(ctx, game, fight)).roll(fighter)
        game.turns.enter(ctx, fight, fighter)
        turns.admit(game, ctx.rules, fight, fighter)
        ini = game.turns.initiative(ctx.rules, fighter)
        health = health_of(fighter, status_of(game, ctx.rules, fighter))
        if game.turns.has_turn_order or ini:
            ctx.report.add(dots((say("fight.entered", who=fighter, ini=ini), health)))
        else:
            ctx.report.add(about(fighter, health))
        ctx.report.public_fact(name=fighter.name, ini=ini)


def _sheet_keys(ctx: SharedCommandContext, text: str) -> dict[str, Kind[Any]]:
    return fields.kinds_of(ctx.fight.require_any(even_paused=True)[0].sheet.fields)


def _with_block_apart(ctx: SharedCommandContext, text: str) -> str:
    fight = ctx.fight.stored
    return with_block_apart(ctx.games.of(fight), Adding, text) if fight else text


@command(
    "fight add",
    Adding,
    role=Role.FIGHT_GM,
    private=True,
    always_public=True,
    keys=_sheet_keys,
    rewrite=_with_block_apart,
)
def add(ctx: SharedCommandContext, args: Adding) -> None:
    game, fight = ctx.fight.require_any(even_paused=True)
    if not any(text.strip() for text in ctx.texts):
        with ctx.report.only_for(GM_ONLY):
            bestiary.show(ctx, game, Adding)
            ctx.report.offer(*_paste_buttons(game))
        return
    name, values = _name_and_values(game, args)
    if args.copy:
        _add_copies(ctx, args, args.copy, name, values)
        return
    if pasted := opponents_in(ctx, game, args, name):
        _add_pasted(ctx, args, pasted, values)
        ctx.report.offer(bestiary.save_button(game, args, name))
        return
    sheet = _named_sheet(ctx, game, args.sheet, name)
    if (name := name or (sheet.name if sheet else None)) is None:
        raise Refusal(say("fight.name_missing"))
    template = None if sheet or values else templates.of_kind(fight, templates.kind_of(name))
    stats = _stats_from(ctx, game, sheet)
    count = _add_alike(ctx, args, name, stats, values)
    ctx.report.lead(say("fight.added", count=count), "success")
    if sheet:
        ctx.report.add(say("fight.from_sheet", name=sheet.name))
    elif template and templates.stats_from(game, fight, template) != stats:
        ctx.report.warn(say("fight.not_copied", name=template.kind), audience=GM_ONLY)
        label = say("fight.as_copy", name=template.kind)
        sent = fix_action(Adding, copy=template.kind)
        ctx.report.offer(Button(label, sent, audience=GM_ONLY, speaker_only=True))
    elif not any(fields.track_named(game.sheet.fields, word.key or "") for word in values):
        bestiary.point_out_similar(ctx, game, name, Adding)


def _add_copies(
    ctx: SharedCommandContext, args: Adding, model: Word, name: str | None, values: Sequence[Word]
) -> None:
    if args.sheet or args.block:
        raise Refusal(say("fight.copy_or_sheet"), model)
    template, stats = template_and_stats(ctx, model)
    args.side = args.side or template.side
    args.hidden = args.hidden if args.typed("hidden") else template.hidden
    count = _add_alike(ctx, args, name or template.kind, stats, values)
    ctx.report.lead(say("fight.added", count=count), "success")
    ctx.report.add(say("fight.copied", name=template.kind), audience=GM_ONLY)


def _paste_buttons(game: AnyGame) -> list[Button]:
    more = (
        FormField(Adding.name, say("block.name"), say("block.name_hint")),
        FormField(Adding.count, say("block.count"), "1"),
        FormField(Adding.hidden, say("block.hidden"), say("block.hidden_hint")),
    )
    return [paste_button(game, action(Adding), *more)] if game.sheet.blocks else []


def _add_pasted(
    ctx: SharedCommandContext, args: Adding, pasted: Sequence[Imported[Any]], values: Sequence[Word]
) -> None:
    if args.sheet:
        raise Refusal(say("block.or_sheet"), args.sheet)
    game, report, count = ctx.fight.require_any(even_paused=True)[0], ctx.report, 0
    for opponent in pasted:
        count += _add_alike(ctx, args, opponent.name, opponent.stats, values)
        for line in values_of(ctx, game, opponent.stats):
            report.add(line, audience=GM_ONLY)
        for note in opponent.notes:
            report.warn(note, audience=GM_ONLY)
    report.lead(say("fight.added", count=count), "success")


def _add_alike(
    ctx: SharedCommandContext, args: Adding, name: str, stats: Any, values: Sequence[Word]
) -> int:
    """Adds as many of one kind as were asked for, and gives their number."""
    game, fight = ctx.fight.require_any(even_paused=True)
    is_rolled = any(has_dice(game, word) for word in values)
    if not is_rolled:
        set_values(ctx, game, stats, values)
    names = free_names(fight, name, args.count or 1, hidden=args.hidden, goes_on=bool(args.copy))
    side = side_named(fight, args.side or OPPONENTS)
    if args.together and len(names) == 1:
        raise Refusal(say("fight.together_needs_count"))
    group, roller = fight.new_id() if args.together else None, InitiativeRoller(ctx, game, fight)
    for each in names:
        claim_name(ctx, fight, each, names)
        fighter = Fighter(fight.new_id(), each, deepcopy(stats), side, hidden=args.hidden)
        fighter.group, fighter.numbers_shown = group, fight.numbers_shown
        if is_rolled:
            rolled = with_tracks_rolled(ctx, game, fighter, values, unhurt=True)
            set_values(ctx, game, fighter.stats, rolled)
        admit(ctx, game, fight, fighter, args.initiative, roller)
    return len(names)


@command("fight join", Entering, always_public=True, keys=_sheet_keys)
def join(ctx: SharedCommandContext, args: Entering) -> None:
    game, fight = ctx.fight.require_any()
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
    claim_name(ctx, fight, name)
    stats = _stats_from(ctx, game, sheet)
    side = side_named(fight, args.side or HEROES)
    fighter = Fighter(fight.new_id(), name, stats, side, owner=user, sheet=sheet_id)
    rolled = with_tracks_rolled(ctx, game, fighter, values, unhurt=sheet is None)
    set_values(ctx, game, stats, rolled)
    ctx.sheet_sync.remember(game, fighter)
    fighter.effects = [effects.brought_into(fight, each) for each in sheet.effects] if sheet else []
    ctx.report.lead(say("fight.joined", who=fighter), "success")
    admit(ctx, game, fight, fighter, args.initiative)
    if not sheet and not values:
        ctx.report.add(say("fight.blank"))


def _name_and_values(game: AnyGame, args: Entering) -> tuple[str | None, Sequence[Word]]:
    return whole_name(game, args.name, args.values) if args.name else (None, args.values)


def _named_sheet(
    ctx: SharedCommandContext, game: AnyGame, word: Word | None, name: str | None
) -> Sheet[Any] | None:
    """The one that `char:` names, or that has the very name of the new fighter."""
    if word:
        return ctx.sheets.named(word, game)
    return ctx.sheets.named_exactly(name, game) if name else None


def _sheet_beginning(ctx: SharedCommandContext, game: AnyGame, name: str) -> Sheet[Any] | None:
    """The only one whose name starts with these whole words, as an imported one's is long."""
    start = f"{name.casefold()} "
    fitting = [each for each in ctx.sheets.all(game) if each.name.casefold().startswith(start)]
    return fitting[0] if len(fitting) == 1 else None


def _usual_sheet(ctx: SharedCommandContext, game: AnyGame) -> Sheet[Any] | None:
    if (active := ctx.sheets.active()) and active.game == game.id:
        return active
    sheets = ctx.sheets.all(game)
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
def _values_and_sheets(ctx: SharedCommandContext) -> Iterator[str]:
    game, _ = ctx.fight.require_any(even_paused=True)
    names = [quote(sheet.name) for sheet in ctx.sheets.all(game)]
    yield from fields.keys_of(game.sheet.fields) if ctx.text else names
    yield from (f"char:{name}" for name in names)


@add.explains
@join.explains
def values_of_the_fight(ctx: SharedCommandContext) -> Iterator[Value]:
    game, _ = ctx.fight.require_any(even_paused=True)
    yield say("help.game_values", game=game.title, names=value_names(game.sheet.fields))


@command("fight remove", Naming, writes_back=True, fixable=False, always_public=True)
def remove(ctx: SharedCommandContext, args: Naming) -> None:
    game, fight = ctx.fight.require_any(even_paused=True)
    if not (leavers := take_names(ctx, fight, args.fighters)):
        raise Refusal(say("fight.who"))
    refuse_dice_for_others(ctx)
    had_turn = fight.turn
    for fighter in leavers:
        ctx.rights.require_owner(fighter)
        release(ctx, game, fighter)
        turns.remove(ctx, game, fight, fighter)
        ctx.report.add(say("fight.removed", who=fighter))
    if had_turn and fight.turn is None and fight.fighters:
        ctx.report.section()
        turns.begin_next(ctx, game, fight)
        announce_turn(ctx, game, fight)


remove.suggests(fighter_names)


def refuse_dice_for_others(ctx: SharedCommandContext) -> None:
    """What is rolled when the turn passes on befalls whoever comes next."""
    if ctx.args.faces and not ctx.rights.may_type_others_dice:
        raise Refusal(say("fight.not_your_dice"))


def _stats_from(ctx: SharedCommandContext, game: AnyGame, sheet: Sheet[Any] | None) -> Any:
    stats = deepcopy(sheet.stats) if sheet else game.sheet.stats()
    if linked_id := game.sheet.linked_sheet(stats):
        owned = ctx.documents.owned(SHEET, ctx.speaker.id).values()
        for linked in (each for each in owned if (each.id, each.game) == (linked_id, game.id)):
            game.sheet.take_from_linked(stats, deepcopy(linked.stats))
    return stats
