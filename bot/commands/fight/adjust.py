"""The GM's last word: set any value, and say who plays whom."""

from collections.abc import Iterator, Sequence

from bot.arguments import (
    NAME,
    WORD,
    Arguments,
    Word,
    flag,
    fold,
    leftovers,
    option,
    positional,
    required,
)
from bot.calls import Access, Call
from bot.calls.room import mentioned
from bot.commands.book import book, say
from bot.commands.fight.naming import fighter_names, is_fighter, take_name, take_names
from bot.commands.fight.roster import INITIATIVE, make_name_free, set_values, side_named
from bot.commands.fight.status import tell_fighter
from bot.table import fields, turns
from bot.table.fight import AnyFight, AnyFighter
from bot.table.game import AnyGame
from bot.wording import Mention, Refusal, commas


class Setting(Arguments):
    who_and_values = leftovers("wer+werte who+values")
    initiative = option("ini", INITIATIVE)
    side = option("seite side", NAME)
    new_name = option("name", NAME)
    hidden = flag("verborgen hidden versteckt")
    visible = flag("sichtbar visible aufdecken reveal")


class Control(Arguments):
    fighter = required("wer who", WORD)
    stand_in = positional("spieler player", WORD)


@book.command("fight set", Setting, private=True, fixable=False)
def set_anything(call: Call, args: Setting) -> None:
    game, fight = call.any_fight(even_paused=True)
    if not vars(args).keys() - {"comment"}:
        raise Refusal(say("fight.set_what"))
    subjects, values = take_names(call, fight, ()), args.who_and_values
    if values and values[0].key is None and not _is_value(call, game, fight, values[0]):
        named, left = take_name(call, fight, values)
        subjects, values = subjects + named, tuple(left)
    if not subjects and not call.is_gm and (own := call.own_fighter(fight)):
        subjects = [own]
    if not subjects:
        return _set_scene(call, game, fight, values)
    if not values and not vars(args).keys() - {"comment", "who_and_values", "targets"}:
        raise Refusal(say("fight.set_what"))
    appearing = [each for each in subjects if each.hidden and args.visible]
    for fighter in subjects:
        call.require_control(fighter)
        _set_fighter(call, game, fight, fighter, args)
        set_values(call, game, fighter.stats, values)
    if appearing and not values:
        call.report.private = call.names_the_hidden = False
        return call.report.lead(say("fight.appears", who=commas(appearing), count=len(appearing)))
    # What a player changes, the table sees.
    call.report.private = not all(each.owner and not each.hidden for each in subjects)
    for fighter in subjects:
        call.report.section()
        call.report.lead(say("fight.changed", who=fighter))
        tell_fighter(call, game, fighter, with_sheet=call.report.private)
    if not call.report.private:
        call.report.add(commas(word.typed for word in values))
    return None


def _is_value(call: Call, game: AnyGame, fight: AnyFight, word: Word) -> bool:
    keys = fields.keys_of([*game.fields, *game.scene_fields])
    return fold(word.text) in map(fold, keys) and not is_fighter(call, fight, word)


def _set_fighter(
    call: Call, game: AnyGame, fight: AnyFight, fighter: AnyFighter, args: Setting
) -> None:
    if args.typed("hidden") or args.typed("visible"):
        call.require(Access.GM)
        fighter.hidden = args.hidden if args.typed("hidden") else not args.visible
    if args.initiative is not None:
        turns.set_initiative(game, call.rules, fighter, args.initiative)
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


@book.command("fight control", Control, fixable=False)
def control(call: Call, args: Control) -> None:
    _, fight = call.any_fight(even_paused=True)
    fighter = call.fighter(fight, args.fighter)
    call.require_control(fighter)
    if args.stand_in and fighter.owner != call.speaker.id:
        call.require(Access.GM)
    stand_in = mentioned(args.stand_in, call.speaker) if args.stand_in else None
    fighter.stand_in = None if stand_in == fighter.owner else stand_in
    player = Mention(fighter.player) if fighter.player else say("the_gm")
    call.report.private = fighter.hidden
    call.report.lead(say("fight.controlled", who=fighter, player=player))


control.suggests(fighter_names)
