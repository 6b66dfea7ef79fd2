"""Prepared encounters: the GM's fighters, the scene and the map, kept under a name."""

from collections.abc import Iterator
from copy import deepcopy

from bot.arguments import NAME, Arguments, flag, pick, words
from bot.arguments.names import join_words
from bot.combat.buttons import MOST_CHOICES, Button, action
from bot.commands.book import book, say
from bot.commands.fight.lifecycle import open_fight
from bot.commands.fight.names import bearer_of, numbered
from bot.commands.fight.roster import admit
from bot.commands.limits import MOST_ENCOUNTERS, check_limit
from bot.framework import Access, CommandContext
from bot.framework.document_kinds import ENCOUNTER, Encounter
from bot.framework.documents import owned_key
from bot.wording import Refusal
from grammar.command import quote


class Saving(Arguments):
    encounter = words("name")


class Loading(Arguments):
    encounter = words("name")
    reroll = flag("neu reroll")
    delete = flag("löschen delete", help="delete_encounter")


@book.command("fight save", Saving, access=Access.GM, private=True, fixable=False)
def save(ctx: CommandContext, args: Saving) -> None:
    game, running = ctx.any_fight(even_paused=True)
    if not args.encounter:
        raise Refusal(say("encounter.name_missing"))
    name = NAME.read(join_words(args.encounter))
    key = owned_key(ctx.speaker.id, name)
    check_limit(ctx, ENCOUNTER, key, MOST_ENCOUNTERS)
    fight = deepcopy(running)
    for fighter in fight.fighters:  # Ids will differ when it is loaded, so nothing may keep one.
        game.leave(fight, fighter)
        fighter.stand_in = fighter.last_target = fighter.behind = None
        fighter.effects = [effect for effect in fighter.effects if effect.ends is None]
    kept = [fighter for fighter in fight.fighters if fighter.owner is None]
    board = fight.board and fight.board.renumbered({fighter.id: fighter.id for fighter in kept})
    replaces = ctx.documents.get(ENCOUNTER, key) is not None
    ctx.documents.put(ENCOUNTER, key, Encounter(game.id, name, kept, fight.scene, board))
    ctx.report.lead(say("encounter.saved", name=name, count=len(kept)), "success")
    ctx.report.add(say("encounter.replaced") if replaces else "")


@book.command("fight load", Loading, private=True, fixable=False, always_public=True)
def load(ctx: CommandContext, args: Loading) -> None:
    owned = ctx.documents.owned(ENCOUNTER, ctx.speaker.id)
    if not args.encounter:
        _list_encounters(ctx)
        return
    keys = ((each.name, key) for key, each in owned.items())
    key = pick(join_words(args.encounter), keys, say("what.encounter"))
    encounter = deepcopy(owned[key])
    if args.delete:
        ctx.documents.put(ENCOUNTER, key, None)
        ctx.report.lead(say("deleted", name=encounter.name))
        return
    game = ctx.registry.games[encounter.game]
    fight = ctx.need_fight(game) if ctx.channel.fight else open_fight(ctx, game)
    ctx.require(Access.GM)
    new_ids = {fighter.id: fight.new_id() for fighter in encounter.fighters}
    for fighter in encounter.fighters:
        fighter.id = new_ids[fighter.id]
        if bearer_of(fight, fighter.name):
            fighter.name = next(numbered(fight, fighter.name))
        saved = game.initiative(ctx.rules, fighter)
        admit(ctx, game, fight, fighter, None if args.reroll else saved)
    if fight.round:
        ctx.report.add(say("encounter.reinforcements"))
    else:
        fight.scene = encounter.scene
        fight.board = encounter.board.renumbered(new_ids) if encounter.board else fight.board
    ctx.report.lead(say("encounter.loaded", name=encounter.name), "success")


def _list_encounters(ctx: CommandContext) -> None:
    encounters = list(ctx.documents.owned(ENCOUNTER, ctx.speaker.id).values())
    if not encounters:
        raise Refusal(say("encounter.none"))
    ctx.report.lead(say("encounter.yours"))
    for each in encounters:
        game = ctx.registry.games[each.game].title
        ctx.report.add(say("encounter.row", name=each.name, game=game, count=len(each.fighters)))
    choices = tuple((each.name, action("fight load", f'"{each.name}"')) for each in encounters)
    ctx.report.offer(Button(say("encounter.choose"), choices=choices[:MOST_CHOICES]))


@load.suggests
def _encounter_names(ctx: CommandContext) -> Iterator[str]:
    return (quote(each.name) for each in ctx.documents.owned(ENCOUNTER, ctx.speaker.id).values())
