"""Commands that set harm going by hand: heat, critical hits, blasts and motive damage."""

from functools import partial

from bot.arguments import WORD, Arguments, Number, flag, modifiers, option, positional
from bot.calls import Access, Call, Forecast
from bot.dice import Dice
from bot.rulesets.mechwarrior import checks, rounds
from bot.rulesets.mechwarrior.acting import actor_of, as_typed, battle_for, nobody, require_able
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Combatant, about, require
from bot.rulesets.mechwarrior.book import book, say
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import blasts, criticals, heat, mechs, vehicles
from bot.rulesets.mechwarrior.state import Kind, MotiveHit, Side
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.units.values import DRIVE, HEAT
from bot.table.board import Cell
from bot.wording import Refusal

RATING = Number(1, 1000)


def _victim(call: Call) -> Combatant:
    """Only its player or the GM may hurt a fighter by hand."""
    if target := call.target(GAME):
        call.require_control(target)
    return target or nobody()


class Heating(Arguments):
    change = modifiers(help="heat_change")
    level = positional("hitze heat", HEAT, help="heat_level")
    cool = flag("kühlen cool")
    no_life_support = flag("ohne-lebenserhaltung no-life-support")
    ko_tn = option("ko-mw ko-tn", checks.TARGET_NUMBER)


@book.command("mech heat", Heating)
def heating(call: Call, args: Heating) -> None:
    """A signed number only books heat; otherwise its effects are rolled, as at a round's end."""
    actor = actor_of(call)
    now = actor.stats.now
    if not actor.name and args.level is None:
        raise Refusal(say("heat.how_much"))
    if not heat.tracks_heat(actor.stats):
        raise Refusal(about(actor, say("heat.untracked")))
    with battle_for(call, actor) as battle, battle.around(actor):
        now.heat = now.heat if args.level is None else args.level
        heat.warm(actor.stats, sum(args.change))
        if args.cool:
            heat.cool(battle, actor)
        call.report.lead(about(actor, say("sheet.heat", heat=actor.veil(now.heat))))
        call.report.fact(actor.audience, heat=now.heat)
        effects = heat.effects_at(call.rules, now.heat)
        if effects.walk or effects.to_hit:
            line = say("heat.effects", walk=effects.walk, to_hit=effects.to_hit)
            call.report.add(line, audience=actor.audience)
        if args.cool or args.level is not None or args.no_life_support or args.ko_tn is not None:
            support = not args.no_life_support if args.typed("no_life_support") else None
            heat.endure(battle, actor, now.heat, life_support=support, tn=args.ko_tn)


class Critical(Arguments):
    internal = positional("intern internal", Number(0, 999), help="internal_damage")
    location = option("zone location", anatomy.LOCATION, help="hit_location")
    part = option("teil part", anatomy.PART, help="part_struck")
    glancing = flag("streifschuss glancing")
    change = modifiers(help="on_the_dice")


def _critical_roll(call: Call, args: Critical) -> criticals.CriticalRoll:
    roll = criticals.critical_roll(call.rules, args.internal or 0, glancing=args.glancing)
    changes = (*roll.modifiers, *checks.typed_modifiers(args.change))
    return criticals.CriticalRoll(changes, roll.rows)


def _name_of(row: criticals.CriticalRow) -> str:
    return "torn_off" if row.tears_off else "critical" if row.hits else "none"


@book.command("mech crit", Critical)
def critical(call: Call, args: Critical) -> None:
    victim = _victim(call)
    unit, is_mech = victim.stats.unit, victim.stats.unit.kind is Kind.MECH
    if is_mech != (args.location is not None) or (args.part and not is_mech):
        raise Refusal(say("critical.needs_both"))
    with battle_for(call, victim) as battle, battle.around(victim):
        row = criticals.roll_critical(battle, victim, _critical_roll(call, args))
        result = say("outcome.torn_off") if row.tears_off else say("critical.count", hits=row.hits)
        call.report.lead(about(victim, result), "critical" if row.hits else "neutral")
        call.report.fact(outcome=_name_of(row), criticals=row.hits)
        if args.location:
            anatomy.require_location(unit, args.location)
            mechs.suffer_criticals(battle, victim, args.location, row, args.part)


def _critical_outcome(roll: criticals.CriticalRoll, dice: Dice) -> str:
    return _name_of(roll.decide(dice)[1])


@critical.odds
def critical_odds(call: Call, args: Critical) -> Forecast:
    outcome = partial(_critical_outcome, _critical_roll(call, args))
    labels = checks.labels("torn_off", "critical", "none")
    return Forecast(criticals.CRITICAL_ROLL.help("title"), outcome, labels)


class Blast(Arguments):
    reactor = option("reaktor reactor", RATING)
    ammunition = option("munition ammo", Number(1, 9999), help="blast_damage")
    cell = option("feld hex", WORD)
    hexes = option("distanz range", Number(0, 99), help="blast_distance")


def _centre(call: Call, args: Blast) -> Cell | None:
    if args.cell is None:
        return None
    board, cell = call.need_fight(GAME).board, Cell.parse(args.cell.text)
    call.require(Access.GM)
    if board is None or cell is None or cell not in board:
        raise Refusal(say("blast.no_such_hex", hex=args.cell.text), args.cell)
    return cell


@book.command("mech blast", Blast)
def blast(call: Call, args: Blast) -> None:
    if bool(args.reactor) == bool(args.ammunition):
        raise Refusal(say("blast.which"))
    rule = blasts.REACTOR_BLAST if args.reactor else blasts.AMMUNITION_BLAST
    require(call.rules, rule)
    rings = blasts.ammunition_rings(call.rules, args.ammunition or 0)
    rings = blasts.reactor_rings(call.rules, args.reactor) if args.reactor else rings
    centre, targets = _centre(call, args), call.targets(GAME)
    if bool(targets) != (args.hexes is not None):
        raise Refusal(say("blast.needs_both"))
    call.report.lead(say("blast.reactor" if args.reactor else "blast.ammunition"), "failure")
    call.report.add(say("blast.around", rings=blasts.rings_in_words(rings)), rule)
    call.report.fact(damage=[damage for damage in rings.values() if damage is not None])
    with battle_for(call, nobody()) as battle:
        blasts.sweep(battle, centre, rings, None)
        for target in targets:
            call.require_control(target)
            blasts.catch(battle, target, rings, args.hexes or 0, Side.FRONT)


class Destruct(checks.Checking):
    eject = flag("aussteigen eject")
    at_once = flag("sofort now")
    abort = flag("abbrechen abort")
    reactor = option("reaktor reactor", RATING)


def _destruct_check(call: Call, args: Destruct, actor: Combatant) -> checks.Check:
    return as_typed(call, args, actor, "computer", rounds.destruct_check(call.rules, actor))


@book.command("mech destruct", Destruct)
def destruct(call: Call, args: Destruct) -> None:
    """In a fight it is armed, and goes off when the pilot's next turn begins."""
    require_able(call, actor := actor_of(call))
    now, report = actor.stats.now, call.report
    with battle_for(call, actor) as battle:
        if args.abort or (battle.fight_with(actor) and not args.at_once):
            if any(map(args.typed, (*vars(checks.Checking), "reactor"))):
                raise Refusal(say("destruct.rolls_later"))
            now.will_eject, report.private = None if args.abort else args.eject, not actor.owner
            report.lead(about(actor, say("destruct.aborted" if args.abort else "destruct.armed")))
            report.cite(rounds.SELF_DESTRUCT)
            return battle.spend(actor, 0 if args.abort else COMPLEX_ACTION)
        check = _destruct_check(call, args, actor)
        rating = args.reactor or blasts.rating_of(actor.stats.unit)
        roll = rounds.self_destruct(battle, actor, check, rating, ejects=args.eject)
        title, result = rounds.SELF_DESTRUCT.help("title"), checks.verdict(check, roll)
        report.lead(about(actor, say("check.result", what=title, result=result)), "failure")
        checks.tell_facts(report, check, roll)
        return report.fact(outcome=roll.outcome)


@destruct.odds
def destruct_odds(call: Call, args: Destruct) -> Forecast:
    title = rounds.SELF_DESTRUCT.help("title")
    return checks.forecast(title, _destruct_check(call, args, actor_of(call)))


class Motive(Arguments):
    drive = positional("antrieb drive", DRIVE)
    side = option("seite side", anatomy.SIDE, Side.FRONT)
    change = modifiers(help="on_the_dice")


def _motive(call: Call, args: Motive) -> tuple[Combatant, vehicles.MotiveRoll]:
    actor = actor_of(call)
    if actor.stats.unit.kind is not Kind.VEHICLE:
        if args.drive is None:
            raise Refusal(say("motive.which_drive"))
        actor = nobody()
    drive = args.drive or actor.stats.unit.drive
    return actor, vehicles.motive_roll(call.rules, drive, args.side, args.change)


@book.command("mech motive", Motive)
def motive(call: Call, args: Motive) -> None:
    vehicle, roll = _motive(call, args)
    with battle_for(call, vehicle) as battle, battle.around(vehicle):
        level = vehicles.suffer_motive(battle, vehicle, roll)
        call.report.lead(about(vehicle, say(f"motive.{level}")))
        call.report.fact(outcome=level.value)


@motive.odds
def motive_odds(call: Call, args: Motive) -> Forecast:
    labels = {level.value: say(f"motive.{level}") for level in MotiveHit}
    return Forecast(say("motive.button"), _motive(call, args)[1].outcome, labels)
