"""The GM's last word: set any value, and say who plays whom."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.arguments import NAME, WORD, Arguments, Kind, Word, flag, fold, leftovers, option, words
from bot.combat import fields, fog
from bot.combat.assignments import assign, is_signed_without_colon
from bot.combat.fight import AnyFight, AnyFighter, Fate
from bot.combat.game import AnyGame
from bot.combat.secrecy import who_sees_stats
from bot.commands.fight import fates, order
from bot.commands.fight.losses import offer_losses, possible_losses
from bot.commands.fight.names import (
    HIDDEN,
    TOGETHER,
    claim_name,
    fighter_names,
    is_fighter,
    side_named,
    subjects_of,
    take_name,
)
from bot.commands.fight.roster import set_values, values_of_the_fight
from bot.commands.fight.status import report_fighter
from bot.commands.fight.typed_dice import with_tracks_rolled
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.shared_command_context import SharedCommandContext
from bot.framework.speaker import mentioned
from bot.framework.usage import value_names
from bot.wording import EVERYONE, Audience, Mention, Refusal, Value, commas


class Adjusting(Arguments):
    who_and_values = leftovers("wer+werte who+values")
    initiative = option("ini", WORD, help="new_initiative")
    before = option("vor before", WORD)
    after = option("nach after", WORD, help="after_tied")
    together = flag(TOGETHER)
    side = option("seite side", NAME)
    new_name = option("name", NAME)
    hidden = flag(HIDDEN)
    visible = flag("sichtbar visible aufdecken reveal")

    @property
    def changes_the_fighter(self) -> bool:
        order = ("initiative", "before", "after", "together")
        return any(map(self.typed, (*order, "side", "new_name", "hidden", "visible")))


class Control(Arguments):
    fighter_and_stand_in = words("wer+spieler who+player")


def _keys(ctx: SharedCommandContext, text: str) -> dict[str, Kind[Any]]:
    return fields.kinds_of(_all_fields(ctx.fight.require_any(even_paused=True)[0]))


@command("fight set", Adjusting, private=True, fixable=False, always_public=True, keys=_keys)
def set_anything(ctx: SharedCommandContext, args: Adjusting) -> None:
    game, fight = ctx.fight.require_any(even_paused=True)
    named, values = _names_and_values(ctx, game, fight, args.who_and_values)
    if not values and not args.changes_the_fighter:
        raise Refusal(say("fight.set_what"))
    marks, values = fates.split_marks(game, values)
    if not (subjects := subjects_of(ctx, fight, named)):
        if args.changes_the_fighter or marks:
            raise Refusal(say("fight.who"))
        _set_scene(ctx, game, fight, values)
        return
    were_hidden = [each for each in subjects if each.hidden]
    for fighter in subjects:
        _set_fighter(ctx, game, fight, fighter, args)
    appearing = [each for each in were_hidden if not each.hidden]
    if marks:
        fates.mark(ctx, game, fight, subjects, marks)
    losses = [possible_losses(game, each.stats, values) for each in subjects]
    _set_numbers(ctx, game, fight, subjects, values, args)
    if is_dead := not marks and fates.says_dead(values):
        fates.announce(ctx, subjects, Fate.DEAD)
    if marks or is_dead:
        _report_beside_fate(ctx, game, subjects, values, args)
    elif appearing and not values:
        ctx.report.private = ctx.report.hides_input = False
        ctx.report.lead(say("fight.appears", who=commas(appearing), count=len(appearing)))
    else:
        _report_changes(ctx, game, subjects, values)
    for fighter, its_losses in zip(subjects, losses, strict=True):
        start = f'/fight set "{fighter.name}"'
        offer_losses(ctx.report, its_losses, start, fighter.stats_visible_to & fighter.visible_to)


def _set_numbers(
    ctx: SharedCommandContext,
    game: AnyGame,
    fight: AnyFight,
    subjects: Sequence[AnyFighter],
    values: Sequence[Word],
    args: Adjusting,
) -> None:
    """The move comes last, so that `ini:12 before:Wolf` can make the tie that it needs."""
    if args.initiative and is_signed_without_colon(args.initiative):
        raise fields.set_or_change(args.initiative)
    together = args.together if args.typed("together") else None
    order.change_initiative(ctx, game, fight, subjects, args.initiative, together=together)
    for fighter in subjects:
        rolled = with_tracks_rolled(ctx, game, fighter, values)
        experience = game.sheet.experience(fighter.stats)
        set_values(ctx, game, fighter.stats, rolled, fields.keys_of(fates.FIELDS))
        if game.sheet.experience(fighter.stats) != experience:
            ctx.rights.require_may_advance(fighter)
    if args.before and args.after:
        raise Refusal(say("fight.before_or_after"))
    if other := args.before or args.after:
        order.move_among_ties(ctx, game, fight, subjects, other, after=args.after is not None)


def _all_fields(game: AnyGame) -> fields.Fields[Any]:
    return [*game.sheet.fields, *game.scene.fields, *fates.FIELDS]


def _names_and_values(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, words: Sequence[Word]
) -> tuple[list[AnyFighter], Sequence[Word]]:
    """Names come first. A word that could be either is a name only if none has been given."""
    named: list[AnyFighter] = []
    while words and words[0].key is None:
        is_value = fields.is_value(_all_fields(game), words[0])
        is_name = is_fighter(ctx, fight, words[0])
        if (is_value or not is_name) if named else (is_value and not is_name):
            break
        fighters, words = take_name(ctx, fight, words)
        named += fighters
    return named, words


def _is_private(ctx: SharedCommandContext, subjects: Sequence[AnyFighter]) -> bool:
    """What a player changes, or the GM changes about a player, the table sees."""
    is_set_up = ctx.rights.is_gm and not all(each.owner for each in subjects)
    return is_set_up or any(each.hidden for each in subjects)


def _report_beside_fate(
    ctx: SharedCommandContext,
    game: AnyGame,
    subjects: Sequence[AnyFighter],
    values: Sequence[Word],
    args: Adjusting,
) -> None:
    """A fate is told to the channel. Whatever changes with it stays as private as ever."""
    if values or args.changes_the_fighter:
        is_private = _is_private(ctx, subjects)
        with ctx.report.only_for(Audience.of(ctx.speaker.id) if is_private else EVERYONE):
            _report_changes(ctx, game, subjects, values)
        ctx.report.hides_input |= is_private
    ctx.report.private = all(each.hidden for each in subjects)


def _report_changes(
    ctx: SharedCommandContext, game: AnyGame, subjects: Sequence[AnyFighter], values: Sequence[Word]
) -> None:
    report = ctx.report
    report.private = _is_private(ctx, subjects)
    for fighter in subjects:
        report.section()
        report.lead(say("fight.changed", who=fighter))
        report_fighter(ctx, game, fighter, with_sheet=report.private)
    if not report.private:
        audience = who_sees_stats(*subjects)
        ctx.report.hides_input |= audience != EVERYONE
        report.add(commas(word.typed for word in values), audience=audience)


def _set_fighter(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, fighter: AnyFighter, args: Adjusting
) -> None:
    if args.typed("hidden") or args.typed("visible"):
        ctx.rights.require(Role.FIGHT_GM)
        hidden = args.hidden if args.typed("hidden") else not args.visible
        fog.set_hidden(game, ctx.rules, fight, fighter, hidden)
    if args.side:
        fighter.side = side_named(fight, args.side)
    if args.new_name:
        if fold(args.new_name) != fold(fighter.name):
            claim_name(ctx, fight, args.new_name)
        fighter.name = args.new_name


def _set_scene(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, values: Sequence[Word]
) -> None:
    ctx.rights.require(Role.FIGHT_GM)
    of_fighters = {fold(key) for key in fields.keys_of(game.sheet.fields)}
    if not (values and game.scene.fields) or fold(values[0].key or "") in of_fighters:
        raise Refusal(say("fight.who"))
    assign(game.scene.fields, fight.scene, values)
    ctx.report.lead(say("fight.scene_changed"))
    for line in game.scene.describe(ctx.rules, fight.scene):
        ctx.report.add(line)
    ctx.report.fact(**fields.facts_of(game.scene.fields, fight.scene))


@set_anything.suggests
def _fighters_and_keys(ctx: SharedCommandContext) -> Iterator[str]:
    game, _ = ctx.fight.require_any(even_paused=True)
    if not ctx.text:
        yield from fighter_names(ctx)
    yield from fields.keys_of(_all_fields(game))
    for key in (*Adjusting.before.names, *Adjusting.after.names):
        yield from (f"{key}:{name}" for name in fighter_names(ctx))


@set_anything.explains
def _values_of_fighters_and_scene(ctx: SharedCommandContext) -> Iterator[Value]:
    yield from values_of_the_fight(ctx)
    if scene_fields := ctx.fight.require_any(even_paused=True)[0].scene.fields:
        yield say("help.scene_values", names=value_names(scene_fields))


@command("fight control", Control, fixable=False, always_public=True)
def control(ctx: SharedCommandContext, args: Control) -> None:
    _, fight = ctx.fight.require_any(even_paused=True)
    if not args.fighter_and_stand_in:
        raise Refusal(say("fight.who"))
    fighters, person = take_name(ctx, fight, args.fighter_and_stand_in)
    if len(fighters) != 1 or len(person) > 1:
        raise Refusal(say("fight.control_one"))
    fighter = fighters[0]
    (ctx.rights.require_owner if person else ctx.rights.require_control)(fighter)
    stand_in = mentioned(person[0], ctx.speaker) if person else None
    fighter.stand_in = None if stand_in == fighter.owner else stand_in
    player = Mention(fighter.player) if fighter.player else say("the_gm")
    ctx.report.private = fighter.hidden
    ctx.report.lead(say("fight.controlled", who=fighter, player=player))


control.suggests(fighter_names)
