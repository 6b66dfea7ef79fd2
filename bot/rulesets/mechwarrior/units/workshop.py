"""Between fights: seating a pilot, repairing and reloading."""

from copy import deepcopy

from bot.arguments import Arguments, Number, flag, option, positional, words
from bot.arguments.names import join_words
from bot.combat.fight import NOT_FIGHTING
from bot.combat.health import health_of
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.acting import known_actor
from bot.rulesets.mechwarrior.attacks import ammunition, loadout
from bot.rulesets.mechwarrior.battle import Combatant, about
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.state import Kind, Person, Situation
from bot.rulesets.mechwarrior.units import anatomy, summary
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal, commas
from grammar.command import quote


def known_unit(ctx: CommandContext) -> Combatant:
    actor = known_actor(ctx)
    if actor.stats.unit.kind in (Kind.PERSON, None):
        raise Refusal(about(actor, say("unit.is_none")))
    ctx.report.private = not actor.owner
    return actor


class Seating(Arguments):
    pilot = words("pilot", help="pilot_sheet")


@command("mech seat", Seating, fixable=False)
def seat(ctx: CommandContext, args: Seating) -> None:
    actor = known_unit(ctx)
    stats = actor.stats
    if actor.owner not in (None, ctx.speaker.id):
        raise Refusal(say("seat.only_owner"))
    if actor.id != NOT_FIGHTING:  # The pilot who leaves takes their wounds along.
        ctx.sheet_sync.write_back(GAME, actor)
    if not args.pilot:
        if stats.pilot is None:
            raise Refusal(say("seat.whom"))
        stats.person, stats.pilot, stats.pilot_sheet = Person(), None, None
        return ctx.report.lead(about(actor, say("seat.empty")))
    sheet = ctx.sheets.named(join_words(args.pilot), GAME)
    if sheet.stats.unit.kind not in (Kind.PERSON, None):
        raise Refusal(say("seat.not_a_person", name=sheet.name))
    stats.person, stats.pilot, stats.pilot_sheet = (
        deepcopy(sheet.stats.person),
        sheet.name,
        sheet.id,
    )
    stats.now.ejected = False
    ctx.sheet_sync.remember(GAME, actor)
    ctx.report.public_fact(pilot=sheet.name)
    return ctx.report.lead(say("seat.taken", pilot=sheet.name, unit=actor), "success")


@seat.suggests
def _people(ctx: CommandContext) -> list[str]:
    sheets = ctx.sheets.all(GAME)
    return [quote(each.name) for each in sheets if each.stats.unit.kind in (Kind.PERSON, None)]


class Repair(Arguments):
    location = positional("zone location", anatomy.LOCATION, help="only_location")
    everything = flag("alles all alle", help="whole_unit")


@command("mech repair", Repair, fixable=False)
def repair(ctx: CommandContext, args: Repair) -> None:
    actor, location = known_unit(ctx), None if args.everything else args.location
    unit = actor.stats.unit
    if location:
        anatomy.require_location(unit, location)
        if location in anatomy.ARMS and anatomy.is_lost(unit, anatomy.INWARD[location]):
            raise Refusal(say("repair.torso_first"))
    else:
        unit.systems_hit, unit.motive_hits, actor.stats.now = {}, {}, Situation()
    within = [location] if location else None
    restored = sum(track.restore(track.full) for track in anatomy.tracks_of(unit, within))
    broken = [slot for slot in anatomy.slots_of(unit, within) if slot.hit]
    for slot in broken:
        slot.hit = False
    for mount in (each for each in unit.mounts if location in (None, each.location)):
        mount.jammed, mount.bypasses = False, 0
    where = anatomy.place(unit, location) if location else ""
    ctx.report.lead(about(actor, commas((say("repair.done"), where))), "success")
    ctx.report.add(say("repair.amount", points=restored, slots=len(broken)))
    ctx.report.add(health_of(actor, summary.status(actor.stats)))
    ctx.report.public_fact(points=restored, slots=len(broken))


class Reload(Arguments):
    weapons = words("waffe weapon", help="only_weapon")
    location = option("zone location", anatomy.LOCATION, help="only_location")
    shots = option("schuss shots", Number(0, 9999), help="shots_loaded")


@command("mech reload", Reload, fixable=False)
def reload(ctx: CommandContext, args: Reload) -> None:
    actor, rules = known_unit(ctx), ctx.rules
    unit, left = actor.stats.unit, args.shots
    bins = unit.bins
    if args.weapons and not loadout.means_everything(unit, args.weapons):
        weapons = dict.fromkeys(loadout.named_weapons(rules, unit, args.weapons))
        bins = [each for weapon in weapons for each in ammunition.bins_for(rules, unit, weapon)]
    elif left is not None:
        raise Refusal(say("weapon.which"))
    bins = [b for b in bins if args.location in (None, b.location) and anatomy.works(unit, b)]
    if not bins:
        raise Refusal(say("repair.no_bins"))
    if left is not None and left > (room := sum(each.shots.full for each in bins)):
        raise Refusal(say("repair.too_many_shots", most=room))
    for each in bins:
        each.shots.now = each.shots.full if left is None else min(left, each.shots.full)
        left = None if left is None else left - each.shots.now
    ctx.report.lead(about(actor, say("repair.reloaded")), "success")
    loaded = summary.ammunition(unit).items()
    ctx.report.add(
        commas(Joined((summary.ammunition_name(rules, *k), t.now), ": ") for k, t in loaded)
    )


reload.suggests(loadout.suggestions)
