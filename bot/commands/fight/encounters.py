"""Prepared encounters: the GM's fighters, the scene and the map, kept under a name."""

from collections.abc import Iterator
from copy import deepcopy

from bot.arguments import NAME, Arguments, flag, pick, words
from bot.arguments.names import join_words
from bot.calls import Access, Call
from bot.calls.desk import owned_key
from bot.calls.kinds import ENCOUNTER, Encounter
from bot.commands.book import book, say
from bot.commands.fight.course import open_fight
from bot.commands.fight.naming import bearer_of, numbered
from bot.commands.fight.roster import admit
from bot.commands.limits import MOST_ENCOUNTERS, check_room
from bot.table.offers import MOST_CHOICES, Offer, action
from bot.wording import Refusal
from grammar.command import quote


class Saving(Arguments):
    encounter = words("name")


class Loading(Arguments):
    encounter = words("name")
    reroll = flag("neu reroll")
    delete = flag("löschen delete", help="delete_encounter")


@book.command("fight save", Saving, access=Access.GM, private=True, fixable=False)
def save(call: Call, args: Saving) -> None:
    game, running = call.any_fight(even_paused=True)
    if not args.encounter:
        raise Refusal(say("encounter.name_missing"))
    name = NAME.read(join_words(args.encounter))
    key = owned_key(call.speaker.id, name)
    check_room(call, ENCOUNTER, key, MOST_ENCOUNTERS)
    fight = deepcopy(running)
    for fighter in fight.fighters:  # Ids will differ when it is loaded, so nothing may keep one.
        game.leave(fight, fighter)
        fighter.stand_in = fighter.last_target = fighter.behind = None
        fighter.effects = [effect for effect in fighter.effects if effect.ends is None]
    kept = [fighter for fighter in fight.fighters if fighter.owner is None]
    board = fight.board and fight.board.renumbered({fighter.id: fighter.id for fighter in kept})
    replaces = call.desk.get(ENCOUNTER, key) is not None
    call.desk.put(ENCOUNTER, key, Encounter(game.id, name, kept, fight.scene, board))
    call.report.lead(say("encounter.saved", name=name, count=len(kept)), "success")
    call.report.add(say("encounter.replaced") if replaces else "")


@book.command("fight load", Loading, private=True, fixable=False, in_the_open=True)
def load(call: Call, args: Loading) -> None:
    owned = call.desk.owned(ENCOUNTER, call.speaker.id)
    if not args.encounter:
        _list_encounters(call)
        return
    keys = ((each.name, key) for key, each in owned.items())
    key = pick(join_words(args.encounter), keys, say("what.encounter"))
    encounter = deepcopy(owned[key])
    if args.delete:
        call.desk.put(ENCOUNTER, key, None)
        call.report.lead(say("deleted", name=encounter.name))
        return
    game = call.library.games[encounter.game]
    fight = call.need_fight(game) if call.room.fight else open_fight(call, game)
    call.require(Access.GM)
    new_ids = {fighter.id: fight.new_id() for fighter in encounter.fighters}
    for fighter in encounter.fighters:
        fighter.id = new_ids[fighter.id]
        if bearer_of(fight, fighter.name):
            fighter.name = next(numbered(fight, fighter.name))
        saved = game.initiative(call.rules, fighter)
        admit(call, game, fight, fighter, None if args.reroll else saved)
    if fight.round:
        call.report.add(say("encounter.reinforcements"))
    else:
        fight.scene = encounter.scene
        fight.board = encounter.board.renumbered(new_ids) if encounter.board else fight.board
    call.report.lead(say("encounter.loaded", name=encounter.name), "success")


def _list_encounters(call: Call) -> None:
    encounters = list(call.desk.owned(ENCOUNTER, call.speaker.id).values())
    if not encounters:
        raise Refusal(say("encounter.none"))
    call.report.lead(say("encounter.yours"))
    for each in encounters:
        game = call.library.games[each.game].title
        call.report.add(say("encounter.row", name=each.name, game=game, count=len(each.fighters)))
    choices = tuple((each.name, action("fight load", f'"{each.name}"')) for each in encounters)
    call.report.offer(Offer(say("encounter.choose"), choices=choices[:MOST_CHOICES]))


@load.suggests
def _encounter_names(call: Call) -> Iterator[str]:
    return (quote(each.name) for each in call.desk.owned(ENCOUNTER, call.speaker.id).values())
