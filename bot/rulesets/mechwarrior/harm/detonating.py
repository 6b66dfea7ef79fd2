"""`/mech blast` and `/mech destruct`: explosions that somebody sets off."""

from typing import Any

from bot.arguments import WORD, Arguments, Number, flag, option
from bot.combat.board import Cell
from bot.combat.checks import Check
from bot.framework import CommandContext, Role, command
from bot.rulesets.mechwarrior import checks, rounds
from bot.rulesets.mechwarrior.acting import actor_of, as_typed, battle_for, nobody, require_able
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Combatant, about, require
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import blasts
from bot.rulesets.mechwarrior.rules import AMMUNITION_BLAST, REACTOR_BLAST, SELF_DESTRUCT
from bot.rulesets.mechwarrior.state import Side
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

RATING = Number(1, 1000)


class Blast(Arguments):
    reactor = option("reaktor reactor", RATING)
    ammunition = option("munition ammo", Number(1, 9999), help="blast_damage")
    cell = option("feld hex", WORD)
    hexes = option("distanz range", Number(0, 99), help="blast_distance")


def _centre(ctx: CommandContext, args: Blast) -> Cell | None:
    if args.cell is None:
        return None
    board, cell = ctx.fight.require(GAME).board, Cell.parse(args.cell.text)
    ctx.rights.require(Role.FIGHT_GM)
    if board is None or cell is None or cell not in board:
        raise Refusal(say("blast.no_such_hex", hex=args.cell.text), args.cell)
    return cell


@command("mech blast", Blast)
def blast(ctx: CommandContext, args: Blast) -> None:
    if bool(args.reactor) == bool(args.ammunition):
        raise Refusal(say("blast.which"))
    rule = REACTOR_BLAST if args.reactor else AMMUNITION_BLAST
    require(ctx.rules, rule)
    rings = blasts.ammunition_rings(ctx.rules, args.ammunition or 0)
    rings = blasts.reactor_rings(ctx.rules, args.reactor) if args.reactor else rings
    centre, targets = _centre(ctx, args), ctx.fighters.targets(GAME)
    if bool(targets) != (args.hexes is not None):
        raise Refusal(say("blast.needs_both"))
    ctx.report.lead(say("blast.reactor" if args.reactor else "blast.ammunition"), "failure")
    ctx.report.add(say("blast.around", rings=blasts.rings_in_words(rings)), rule)
    ctx.report.public_fact(damage=[damage for damage in rings.values() if damage is not None])
    with battle_for(ctx, nobody()) as battle:
        blasts.sweep(battle, centre, rings, None)
        for target in targets:
            ctx.rights.require_control(target)
            blasts.catch(battle, target, rings, args.hexes or 0, Side.FRONT)


class Destruct(checks.Checking):
    eject = flag("aussteigen eject")
    at_once = flag("sofort now")
    abort = flag("abbrechen abort")
    reactor = option("reaktor reactor", RATING)


def _destruct_check(ctx: CommandContext, args: Destruct, actor: Combatant) -> checks.SkillTest:
    return as_typed(ctx, args, actor, "computer", rounds.destruct_check(ctx.rules, actor))


@command("mech destruct", Destruct)
def destruct(ctx: CommandContext, args: Destruct) -> None:
    """In a fight it is armed, and goes off when the pilot's next turn begins."""
    require_able(ctx, actor := actor_of(ctx))
    now, report = actor.stats.now, ctx.report
    with battle_for(ctx, actor) as battle:
        if args.abort or (battle.fight_with(actor) and not args.at_once):
            if any(map(args.typed, (*vars(checks.Checking), "reactor"))):
                raise Refusal(say("destruct.rolls_later"))
            now.will_eject, report.private = None if args.abort else args.eject, not actor.owner
            report.lead(about(actor, say("destruct.aborted" if args.abort else "destruct.armed")))
            report.cite(SELF_DESTRUCT)
            return battle.spend(actor, 0 if args.abort else COMPLEX_ACTION)
        check = _destruct_check(ctx, args, actor)
        rating = args.reactor or blasts.rating_of(actor.stats.unit)
        roll = rounds.self_destruct(battle, actor, check, rating, ejects=args.eject)
        title, result = SELF_DESTRUCT.help("title"), checks.verdict(check, roll)
        report.lead(about(actor, say("check.result", what=title, result=result)), "failure")
        checks.report_facts(report, check, roll)
        return report.public_fact(outcome=roll.outcome)


@destruct.odds
def destruct_odds(ctx: CommandContext, args: Destruct) -> Check[Any]:
    title = SELF_DESTRUCT.help("title")
    return checks.forecast(title, _destruct_check(ctx, args, actor_of(ctx)))
