"""The GM's last word: set any value, and say who plays whom."""

from collections.abc import Iterator, Sequence

from bot.arguments import NAME, WORD, Arguments, Word, flag, fold, leftovers, option, words
from bot.combat import fields, turns
from bot.combat.actors import shared_audience
from bot.combat.fight import AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.commands.book import book, say
from bot.commands.fight.names import (
    HIDDEN,
    fighter_names,
    is_fighter,
    side_named,
    subjects_of,
    take_name,
)
from bot.commands.fight.roster import INITIATIVE, make_name_free, set_values, values_of_the_fight
from bot.commands.fight.status import report_fighter
from bot.framework import Access, CommandContext
from bot.framework.channel import mentioned
from bot.framework.usage import value_names
from bot.wording import EVERYONE, Mention, Refusal, Value, commas


class Setting(Arguments):
    who_and_values = leftovers("wer+werte who+values")
    initiative = option("ini", WORD, help="new_initiative")
    side = option("seite side", NAME)
    new_name = option("name", NAME)
    hidden = flag(HIDDEN)
    visible = flag("sichtbar visible aufdecken reveal")

    @property
    def changes_the_fighter(self) -> bool:
        return any(map(self.typed, ("initiative", "side", "new_name", "hidden", "visible")))


class Control(Arguments):
    fighter_and_stand_in = words("wer+spieler who+player")


@book.command("fight set", Setting, private=True, fixable=False, always_public=True)
def set_anything(ctx: CommandContext, args: Setting) -> None:
    game, fight = ctx.any_fight(even_paused=True)
    named, values = _names_and_values(ctx, game, fight, args.who_and_values)
    if not values and not args.changes_the_fighter:
        raise Refusal(say("fight.set_what"))
    if not (subjects := subjects_of(ctx, fight, named)):
        if args.changes_the_fighter:
            raise Refusal(say("fight.who"))
        _set_scene(ctx, game, fight, values)
        return
    appearing = [each for each in subjects if each.hidden and args.visible]
    for fighter in subjects:
        _set_fighter(ctx, game, fight, fighter, args)
        set_values(ctx, game, fighter.stats, values)
    if appearing and not values:
        ctx.report.private = ctx.names_the_hidden = False
        ctx.report.lead(say("fight.appears", who=commas(appearing), count=len(appearing)))
        return
    _report_changes(ctx, game, subjects, values)


def _names_and_values(
    ctx: CommandContext, game: AnyGame, fight: AnyFight, words: Sequence[Word]
) -> tuple[list[AnyFighter], Sequence[Word]]:
    """Names come first. A word that could be either is a name only if none has been given."""
    named: list[AnyFighter] = []
    while words and words[0].key is None:
        is_value = fields.is_value([*game.fields, *game.scene_fields], words[0])
        is_name = is_fighter(ctx, fight, words[0])
        if (is_value or not is_name) if named else (is_value and not is_name):
            break
        fighters, words = take_name(ctx, fight, words)
        named += fighters
    return named, words


def _report_changes(
    ctx: CommandContext, game: AnyGame, subjects: Sequence[AnyFighter], values: Sequence[Word]
) -> None:
    """What a player changes, or the GM changes about a player, the table sees."""
    report = ctx.report
    is_set_up = ctx.is_gm and not all(each.owner for each in subjects)
    report.private = is_set_up or any(each.hidden for each in subjects)
    for fighter in subjects:
        report.section()
        report.lead(say("fight.changed", who=fighter))
        report_fighter(ctx, game, fighter, with_sheet=report.private)
    if not report.private:
        audience = shared_audience(subjects)
        ctx.names_the_hidden |= audience != EVERYONE
        report.add(commas(word.typed for word in values), audience=audience)


def _set_fighter(
    ctx: CommandContext, game: AnyGame, fight: AnyFight, fighter: AnyFighter, args: Setting
) -> None:
    if args.typed("hidden") or args.typed("visible"):
        ctx.require(Access.GM)
        fighter.hidden = args.hidden if args.typed("hidden") else not args.visible
    if args.initiative is not None:
        value = fields.read(INITIATIVE, args.initiative, game.initiative(ctx.rules, fighter))
        turns.set_initiative(game, ctx.rules, fighter, value)
    if args.side:
        fighter.side = side_named(fight, args.side)
    if args.new_name:
        if fold(args.new_name) != fold(fighter.name):
            make_name_free(ctx, fight, args.new_name)
        fighter.name = args.new_name


def _set_scene(ctx: CommandContext, game: AnyGame, fight: AnyFight, values: Sequence[Word]) -> None:
    ctx.require(Access.GM)
    of_fighters = {fold(key) for key in fields.keys_of(game.fields)}
    if not (values and game.scene_fields) or fold(values[0].key or "") in of_fighters:
        raise Refusal(say("fight.who"))
    fields.assign(game.scene_fields, fight.scene, values)
    ctx.report.lead(say("fight.scene_changed"))
    for line in game.describe_scene(ctx.rules, fight.scene):
        ctx.report.add(line)
    ctx.report.fact(**fields.facts_of(game.scene_fields, fight.scene))


@set_anything.suggests
def _fighters_and_keys(ctx: CommandContext) -> Iterator[str]:
    game, _ = ctx.any_fight(even_paused=True)
    if not ctx.typed_so_far:
        yield from fighter_names(ctx)
    yield from fields.keys_of([*game.fields, *game.scene_fields])


@set_anything.explains
def _values_of_fighters_and_scene(ctx: CommandContext) -> Iterator[Value]:
    yield from values_of_the_fight(ctx)
    if scene_fields := ctx.any_fight(even_paused=True)[0].scene_fields:
        yield say("help.scene_values", names=value_names(scene_fields))


@book.command("fight control", Control, fixable=False, always_public=True)
def control(ctx: CommandContext, args: Control) -> None:
    _, fight = ctx.any_fight(even_paused=True)
    if not args.fighter_and_stand_in:
        raise Refusal(say("fight.who"))
    fighters, person = take_name(ctx, fight, args.fighter_and_stand_in)
    if len(fighters) != 1 or len(person) > 1:
        raise Refusal(say("fight.control_one"))
    ctx.require_control(fighter := fighters[0])
    if person and fighter.owner != ctx.speaker.id:
        ctx.require(Access.GM)
    stand_in = mentioned(person[0], ctx.speaker) if person else None
    fighter.stand_in = None if stand_in == fighter.owner else stand_in
    player = Mention(fighter.player) if fighter.player else say("the_gm")
    ctx.report.private = fighter.hidden
    ctx.report.lead(say("fight.controlled", who=fighter, player=player))


control.suggests(fighter_names)
