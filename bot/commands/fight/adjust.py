"""The GM's last word: set any value, and say who plays whom."""

from collections.abc import Iterator, Sequence

from bot.arguments import NAME, WORD, Arguments, Word, flag, fold, leftovers, option, words
from bot.calls import Access, Call
from bot.calls.reference import value_names
from bot.calls.room import mentioned
from bot.commands.book import book, say
from bot.commands.fight.naming import (
    HIDDEN,
    fighter_names,
    is_fighter,
    side_named,
    subjects_of,
    take_name,
)
from bot.commands.fight.roster import INITIATIVE, make_name_free, set_values, values_of_the_fight
from bot.commands.fight.status import tell_fighter
from bot.table import fields, turns
from bot.table.actors import shared_audience
from bot.table.fight import AnyFight, AnyFighter
from bot.table.game import AnyGame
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


@book.command("fight set", Setting, private=True, fixable=False, in_the_open=True)
def set_anything(call: Call, args: Setting) -> None:
    game, fight = call.any_fight(even_paused=True)
    named, values = _names_and_values(call, game, fight, args.who_and_values)
    if not values and not args.changes_the_fighter:
        raise Refusal(say("fight.set_what"))
    if not (subjects := subjects_of(call, fight, named)):
        if args.changes_the_fighter:
            raise Refusal(say("fight.who"))
        _set_scene(call, game, fight, values)
        return
    appearing = [each for each in subjects if each.hidden and args.visible]
    for fighter in subjects:
        _set_fighter(call, game, fight, fighter, args)
        set_values(call, game, fighter.stats, values)
    if appearing and not values:
        call.report.private = call.names_the_hidden = False
        call.report.lead(say("fight.appears", who=commas(appearing), count=len(appearing)))
        return
    _tell_changes(call, game, subjects, values)


def _names_and_values(
    call: Call, game: AnyGame, fight: AnyFight, words: Sequence[Word]
) -> tuple[list[AnyFighter], Sequence[Word]]:
    """Names come first. A word that could be either is a name only if none has been given."""
    named: list[AnyFighter] = []
    while words and words[0].key is None:
        is_value = fields.is_value([*game.fields, *game.scene_fields], words[0])
        is_name = is_fighter(call, fight, words[0])
        if (is_value or not is_name) if named else (is_value and not is_name):
            break
        fighters, words = take_name(call, fight, words)
        named += fighters
    return named, words


def _tell_changes(
    call: Call, game: AnyGame, subjects: Sequence[AnyFighter], values: Sequence[Word]
) -> None:
    """What a player changes, or the GM changes about a player, the table sees."""
    report = call.report
    is_set_up = call.is_gm and not all(each.owner for each in subjects)
    report.private = is_set_up or any(each.hidden for each in subjects)
    for fighter in subjects:
        report.section()
        report.lead(say("fight.changed", who=fighter))
        tell_fighter(call, game, fighter, with_sheet=report.private)
    if not report.private:
        audience = shared_audience(subjects)
        call.names_the_hidden |= audience != EVERYONE
        report.add(commas(word.typed for word in values), audience=audience)


def _set_fighter(
    call: Call, game: AnyGame, fight: AnyFight, fighter: AnyFighter, args: Setting
) -> None:
    if args.typed("hidden") or args.typed("visible"):
        call.require(Access.GM)
        fighter.hidden = args.hidden if args.typed("hidden") else not args.visible
    if args.initiative is not None:
        value = fields.read(INITIATIVE, args.initiative, game.initiative(call.rules, fighter))
        turns.set_initiative(game, call.rules, fighter, value)
    if args.side:
        fighter.side = side_named(fight, args.side)
    if args.new_name:
        if fold(args.new_name) != fold(fighter.name):
            make_name_free(call, fight, args.new_name)
        fighter.name = args.new_name


def _set_scene(call: Call, game: AnyGame, fight: AnyFight, values: Sequence[Word]) -> None:
    call.require(Access.GM)
    of_fighters = {fold(key) for key in fields.keys_of(game.fields)}
    if not (values and game.scene_fields) or fold(values[0].key or "") in of_fighters:
        raise Refusal(say("fight.who"))
    fields.assign(game.scene_fields, fight.scene, values)
    call.report.lead(say("fight.scene_changed"))
    for line in game.describe_scene(call.rules, fight.scene):
        call.report.add(line)
    call.report.fact(**fields.facts_of(game.scene_fields, fight.scene))


@set_anything.suggests
def _fighters_and_keys(call: Call) -> Iterator[str]:
    game, _ = call.any_fight(even_paused=True)
    if not call.typed_so_far:
        yield from fighter_names(call)
    yield from fields.keys_of([*game.fields, *game.scene_fields])


@set_anything.explains
def _values_of_fighters_and_scene(call: Call) -> Iterator[Value]:
    yield from values_of_the_fight(call)
    if scene_fields := call.any_fight(even_paused=True)[0].scene_fields:
        yield say("help.scene_values", names=value_names(scene_fields))


@book.command("fight control", Control, fixable=False, in_the_open=True)
def control(call: Call, args: Control) -> None:
    _, fight = call.any_fight(even_paused=True)
    if not args.fighter_and_stand_in:
        raise Refusal(say("fight.who"))
    fighters, person = take_name(call, fight, args.fighter_and_stand_in)
    if len(fighters) != 1 or len(person) > 1:
        raise Refusal(say("fight.control_one"))
    call.require_control(fighter := fighters[0])
    if person and fighter.owner != call.speaker.id:
        call.require(Access.GM)
    stand_in = mentioned(person[0], call.speaker) if person else None
    fighter.stand_in = None if stand_in == fighter.owner else stand_in
    player = Mention(fighter.player) if fighter.player else say("the_gm")
    call.report.private = fighter.hidden
    call.report.lead(say("fight.controlled", who=fighter, player=player))


control.suggests(fighter_names)
