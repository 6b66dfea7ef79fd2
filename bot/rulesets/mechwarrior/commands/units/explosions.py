"""`/mech blast` and `/mech destruct`: explosions that somebody sets off."""

from dataclasses import replace

from bot.arguments import WORD, Arguments, Number, flag, option
from bot.combat.board import Cell
from bot.combat.checks import about
from bot.framework import CommandContext, Role, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import CheckArgs
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, require, require_able, unnamed
from bot.rulesets.mechwarrior.checks import PreparedTest, as_typed
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for
from bot.rulesets.mechwarrior.damage import blasts
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.rules import AMMUNITION_BLAST, REACTOR_BLAST, SELF_DESTRUCT
from bot.rulesets.mechwarrior.state import Side
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

RATING = Number(1, 1000)


class BlastArgs(Arguments):
    reactor = option("reaktor reactor", RATING)
    ammunition = option("munition ammo", Number(1, 9999), help="blast_damage")
    cell = option("feld hex", WORD)
    hexes = option("distanz range", Number(0, 99), help="blast_distance")


def _centre(ctx: CommandContext, args: BlastArgs) -> Cell | None:
    if args.cell is None:
        return None
    board, cell = ctx.fight.require(GAME).board, Cell.parse(args.cell.text)
    ctx.rights.require(Role.FIGHT_GM)
    if board is None or cell is None or cell not in board:
        raise Refusal(say("blast.no_such_hex", hex=args.cell.text), args.cell)
    return cell


@command("mech blast", BlastArgs)
def blast(ctx: CommandContext, args: BlastArgs) -> None:
    if bool(args.reactor) == bool(args.ammunition):
        raise Refusal(say("blast.which"))
    rule = REACTOR_BLAST if args.reactor else AMMUNITION_BLAST
    require(ctx.rules, rule)
    if args.reactor:
        rings = blasts.reactor_rings(ctx.rules, args.reactor)
    else:
        rings = blasts.ammunition_rings(ctx.rules, args.ammunition or 0)
    centre, targets = _centre(ctx, args), ctx.fighters.targets(GAME)
    if bool(targets) != (args.hexes is not None):
        raise Refusal(say("blast.needs_both"))
    with battle_for(ctx, unnamed()) as battle, ctx.report.acting(None, *targets):
        ctx.report.lead(say("blast.reactor" if args.reactor else "blast.ammunition"), "failure")
        ctx.report.add(say("blast.around", rings=blasts.rings_in_words(rings)), rule)
        ctx.report.public_fact(damage=[damage for damage in rings.values() if damage is not None])
        blasts.hit_all_in_reach(battle, centre, rings, None)
        for target in targets:
            ctx.rights.require_control(target)
            blasts.hit_by_blast(battle, target, rings, args.hexes or 0, Side.FRONT)


class DestructArgs(CheckArgs):
    eject = flag("aussteigen eject")
    at_once = flag("sofort now")
    abort = flag("abbrechen abort")
    reactor = option("reaktor reactor", RATING)


def prepare_destruct(ctx: CommandContext, args: DestructArgs) -> PreparedTest:
    stored = blasts.prepare_self_destruct(ctx.rules, actor_of(ctx))
    return replace(stored, test=as_typed(ctx, args, stored.actor, "computer", stored.test))


@command("mech destruct", DestructArgs, prepare=prepare_destruct)
def destruct(ctx: CommandContext, args: DestructArgs) -> None:
    """In a fight it is armed, and goes off when the pilot's next turn begins."""
    require_able(ctx, actor := actor_of(ctx))
    now, report = actor.stats.now, ctx.report
    with battle_for(ctx, actor) as battle:
        if args.abort or (battle.fight_with(actor) and not args.at_once):
            if any(map(args.typed, (*vars(CheckArgs), "reactor"))):
                raise Refusal(say("destruct.rolls_later"))
            now.will_eject = None if args.abort else args.eject
            report.private = not actor.owner
            report.lead(about(actor, say("destruct.aborted" if args.abort else "destruct.armed")))
            report.cite(SELF_DESTRUCT)
            battle.spend(actor, 0 if args.abort else COMPLEX_ACTION)
            return
        prepared = prepare_destruct(ctx, args)
        rating = args.reactor or blasts.rating_of(actor.stats.unit)
        roll = blasts.self_destruct(battle, prepared, rating, ejects=args.eject)
        checks.report_outcome(report, prepared, roll, "failure")
