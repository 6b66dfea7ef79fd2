"""`/mech blast` and `/mech destruct`: explosions that somebody sets off."""

from bot.arguments import WORD, Arguments, Number, flag, option
from bot.calls import Access, Call, Forecast
from bot.rulesets.mechwarrior import checks, rounds
from bot.rulesets.mechwarrior.acting import actor_of, as_typed, battle_for, nobody, require_able
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Combatant, about, require
from bot.rulesets.mechwarrior.book import book, say
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import blasts
from bot.rulesets.mechwarrior.state import Side
from bot.table.board import Cell
from bot.wording import Refusal

RATING = Number(1, 1000)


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
