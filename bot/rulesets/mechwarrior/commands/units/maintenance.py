"""`/mech seat`, `/mech repair` and `/mech reload`."""

from copy import deepcopy

from bot.arguments import Arguments, Number, flag, option, positional, words
from bot.arguments.names import join_words
from bot.combat.checks import about
from bot.combat.fight import NOT_FIGHTING, Fighter
from bot.combat.health import health_of
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.attacks import ammunition, loadout
from bot.rulesets.mechwarrior.battle import MechFighter
from bot.rulesets.mechwarrior.commands.actors import known_actor
from bot.rulesets.mechwarrior.commands.units import weapon_words
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.sheets import anatomy, summary
from bot.rulesets.mechwarrior.state import CombatState, Person
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal, commas
from grammar.command import quote


def known_unit(ctx: CommandContext, meant: MechFighter | None = None) -> MechFighter:
    actor = meant or known_actor(ctx)
    if actor.stats.unit.is_person:
        raise Refusal(about(actor, say("unit.is_none")))
    ctx.report.private = not actor.owner
    return actor


def _active_unit(ctx: CommandContext, args: Arguments) -> MechFighter | None:
    """The unit that a player in a fight has made active, which may not be the one on its turn."""
    fight = ctx.fight.running(GAME)
    own = ctx.fighters.own(fight) if fight and not args.actor else None
    sheet = ctx.sheets.active() if own and own.owner == ctx.speaker.id else None
    if not (fight and sheet and sheet.game == GAME.id) or sheet.stats.unit.is_person:
        return None
    fighting = (each for each in fight.fighters if each.sheet == sheet.id and each.owner)
    return next(fighting, Fighter(NOT_FIGHTING, sheet.name, sheet.stats, owner=ctx.speaker.id))


class SeatArgs(Arguments):
    pilot = words("pilot", help="pilot_sheet")


@command("mech seat", SeatArgs, fixable=False)
def seat(ctx: CommandContext, args: SeatArgs) -> None:
    """In a fight it reseats the unit's sheet too, since a fight takes only damage home."""
    actor = known_unit(ctx, _active_unit(ctx, args))
    if actor.owner not in (None, ctx.speaker.id):  # A unit can link only to its owner's sheets.
        raise Refusal(say("seat.only_owner"))
    pilot = ctx.sheets.named(join_words(args.pilot), GAME) if args.pilot else None
    if pilot is None and actor.stats.pilot is None:
        raise Refusal(say("seat.whom"))
    if pilot and not pilot.stats.unit.is_person:
        raise Refusal(say("seat.not_a_person", name=pilot.name))
    if actor.id != NOT_FIGHTING:  # The pilot who leaves takes their wounds along.
        ctx.sheet_sync.write_back(GAME, actor)
    own = ctx.sheet_sync.own_sheet(GAME, actor)
    for stats in (actor.stats, own.stats) if own else (actor.stats,):
        stats.person = deepcopy(pilot.stats.person) if pilot else Person()
        stats.pilot, stats.pilot_sheet = (pilot.name, pilot.id) if pilot else (None, None)
    ctx.sheet_sync.remember(GAME, actor)
    if pilot:
        actor.stats.now.ejected = False
        ctx.report.public_fact(pilot=pilot.name)
        ctx.report.lead(say("seat.taken", pilot=pilot.name, unit=actor), "success")
    else:
        ctx.report.lead(about(actor, say("seat.empty")))


@seat.suggests
def _people(ctx: CommandContext) -> list[str]:
    sheets = ctx.sheets.all(GAME)
    return [quote(each.name) for each in sheets if each.stats.unit.is_person]


class RepairArgs(Arguments):
    location = positional("zone location", anatomy.LOCATION, help="only_location")
    everything = flag("alles all alle", help="whole_unit")


@command("mech repair", RepairArgs, fixable=False)
def repair(ctx: CommandContext, args: RepairArgs) -> None:
    actor, location = known_unit(ctx), None if args.everything else args.location
    unit = actor.stats.unit
    if location:
        anatomy.require_location(unit, location)
        if location in anatomy.ARMS and anatomy.is_lost(unit, anatomy.INWARD[location]):
            raise Refusal(say("repair.torso_first"))
    else:
        unit.systems_hit, unit.motive_hits, actor.stats.now = {}, {}, CombatState()
        unit.vehicle_hits, unit.turret_stuck = {}, False
    within = [location] if location else None
    restored = sum(track.restore(track.full) for track in anatomy.tracks_of(unit, within))
    broken = [slot for slot in anatomy.slots_of(unit, within) if slot.hit]
    for slot in broken:
        slot.hit = False
    for section in (each for at, each in unit.sections.items() if location in (None, at)):
        section.stabiliser_hit = False
    for mount in (each for each in unit.mounts if location in (None, each.location)):
        mount.jammed, mount.bypasses = False, 0
    where = anatomy.place(unit, location) if location else ""
    ctx.report.lead(about(actor, commas((say("repair.done"), where))), "success")
    ctx.report.add(say("repair.amount", points=restored, slots=len(broken)))
    ctx.report.add(health_of(actor, summary.status(actor.stats)))
    ctx.report.public_fact(points=restored, slots=len(broken))


class ReloadArgs(Arguments):
    weapons = words("waffe weapon", help="only_weapon")
    location = option("zone location", anatomy.LOCATION, help="only_location")
    shots = option("schuss shots", Number(0, 9999), help="shots_loaded")


@command("mech reload", ReloadArgs, fixable=False)
def reload(ctx: CommandContext, args: ReloadArgs) -> None:
    actor, rules = known_unit(ctx), ctx.rules
    unit, left = actor.stats.unit, args.shots
    bins = unit.bins
    spent = [m for m in unit.mounts if m.spent and args.location in (None, m.location)]
    if args.weapons and not loadout.means_everything(unit, args.weapons):
        weapons = dict.fromkeys(loadout.named_weapons(rules, unit, args.weapons))
        loads = [load for weapon in weapons for load in ammunition.loads_of(rules, weapon)]
        bins = [each for load in loads for each in ammunition.bins_for(rules, unit, load)]
        spent = [mount for mount in spent if any(mount.weapon == each.id for each in weapons)]
    elif left is not None:
        raise Refusal(say("weapon.which"))
    bins = [b for b in bins if args.location in (None, b.location) and anatomy.works(unit, b)]
    for mount in spent:
        mount.spent = False
    if not bins and not spent:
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


reload.suggests(weapon_words.suggestions)
