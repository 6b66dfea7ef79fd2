"""The commands around the attack: targets, movement, the first strike, critical damage."""

from bot.arguments.names import join_words
from bot.combat import movement
from bot.combat.board import Board
from bot.combat.decisions import view_of
from bot.framework import CommandContext, Role, command
from bot.rulesets.tiriel import criticals, first_strike, pace, position, targets
from bot.rulesets.tiriel.arguments import PACE, CriticalArgs, DexterityArgs, MoveArgs, TargetArgs
from bot.rulesets.tiriel.first_strike import Contestant, result_text
from bot.rulesets.tiriel.game import GAME
from bot.rulesets.tiriel.pace import Pace
from bot.rulesets.tiriel.rules import DEAD_SQUARES, FIRST_STRIKE, PHASES
from bot.rulesets.tiriel.state import TARGET_SETTLED, VALUE, TirielFight, TirielFighter, is_fighting
from bot.rulesets.tiriel.wording import say
from bot.wording import Refusal, Value, commas
from grammar.command import quote

MOST_CONTESTANTS = 20


@command("tiriel target", TargetArgs)
def choose_target(ctx: CommandContext, args: TargetArgs) -> None:
    fight = ctx.fight.require(GAME)
    actor = ctx.fighters.require_actor(GAME)
    target = (
        ctx.fighters.named(fight, join_words(args.enemy))
        if args.enemy
        else ctx.fighters.target(GAME)
    )
    if target is None or target is actor:
        raise Refusal(say("target.whom"))
    actor.last_target = target.id
    actor.spent[TARGET_SETTLED] = 1
    with ctx.report.only_for(target.visible_to):  # A bare name makes nobody the reply's target.
        ctx.report.lead(say("target.chosen", who=actor, target=target))
        ctx.report.cite(PHASES)
        ctx.report.public_fact(target=target.name)
        if cells := fight.cells_between(actor, target):
            ctx.report.add(movement.length(GAME, ctx.rules, cells))
        if direction := position.face(fight.board, actor, target):
            line = say("target.faces", who=actor, direction=movement.heading(direction))
            ctx.report.add(line, DEAD_SQUARES)


choose_target.suggests(lambda ctx: map(quote, ctx.fighters.names()))


@command("tiriel move", MoveArgs, bare_targets_except=lambda ctx: PACE.choices)
def move(ctx: CommandContext, args: MoveArgs) -> None:
    fight = ctx.fight.require(GAME)
    if fight.board is None or args.squares is not None:
        _declare(ctx, fight, ctx.fighters.require_actor(GAME), args)
        return
    if ctx.rights.is_gm and not args.actor:
        movers = [each for each in fight.fighters if not each.player and is_fighting(each)]
    else:
        movers = [ctx.fighters.require_actor(GAME)]
    if target := ctx.fighters.target(GAME):
        movers = [each for each in movers if each is not target]
        for each in movers:
            each.last_target = target.id
    gait = args.pace or Pace.HASTY
    reasons_to_stay = [_advance(ctx, fight, fight.board, each, gait) for each in movers]
    if None not in reasons_to_stay:
        only_reason = reasons_to_stay[0] if len(movers) == 1 else None
        raise Refusal(only_reason or say("move.nobody"))


def _declare(ctx: CommandContext, fight: TirielFight, mover: TirielFighter, args: MoveArgs) -> None:
    """A move that no map has measured."""
    if (squares := args.squares) is None:
        if args.pace is None:
            raise Refusal(say("move.how_far"))
        if (squares := pace.squares_left(ctx.rules, mover.stats, args.pace)) is None:
            raise Refusal(say("move.needs_speed", who=mover))
    ctx.report.lead(say("move.declared", who=mover, squares=squares))
    pace.count_move(ctx, fight, mover, squares)
    if cell := fight.cell_of(mover):
        ctx.report.add(say("move.token_stays", cell=cell))


def _advance(
    ctx: CommandContext, fight: TirielFight, board: Board, mover: TirielFighter, gait: Pace
) -> Value | None:
    """Walk toward the target as far as the pace allows, or give the reason for staying."""
    gait = min(gait, pace.fastest_left(ctx.rules, mover.stats), key=list(Pace).index)
    target, most = targets.intended(fight, mover), pace.squares_left(ctx.rules, mover.stats, gait)
    if target is None or not fight.board_with(mover, target):
        return say("move.no_target", who=mover)
    if most is None:
        return say("move.needs_speed", who=mover)
    way = view_of(GAME, ctx.rules, fight).approach(mover, target, most, None)
    if way is None or not way.steps:
        return say("move.stays", who=mover, target=target)
    ctx.report.section()
    arrived = board.tokens[mover.id].at(way.cells[-1])
    facing = board.direction(*board.nearest_cells(arrived, board.tokens[target.id]))
    movement.travel(ctx, GAME, fight, mover, way, facing)
    return None


@command("tiriel dexterity", DexterityArgs)
def roll_dexterity(ctx: CommandContext, args: DexterityArgs) -> None:
    values = [VALUE.read(word) for word in args.values]
    if not 2 <= len(values) <= MOST_CONTESTANTS:
        raise Refusal(say("first.values", most=MOST_CONTESTANTS))
    contestants = [Contestant(number, value) for number, value in enumerate(values, 1)]
    ranked = first_strike.decide(ctx, contestants)
    ctx.report.lead(say("first.winner", number=ranked[0].number))
    results = (
        result_text(say("first.entrant", number=each.number, value=each.dexterity), each.totals)
        for each in ranked
    )
    ctx.report.add(commas(results), FIRST_STRIKE)
    ctx.report.public_fact(order=[each.number for each in ranked])


@command("tiriel critical", CriticalArgs, role=Role.FIGHT_GM, fixable=False)
def rule_on_critical(ctx: CommandContext, args: CriticalArgs) -> None:
    fight, named = ctx.fight.require(GAME), ctx.fighters.target(GAME)
    ctx.fighters.keep_last_target()
    question = ctx.fighters.take_question(GAME, lambda hit: named is None or hit.victim == named.id)
    if (victim := fight.fighter(question.detail.victim) if question else named) is None:
        raise Refusal(say("critical.none_open"))
    with ctx.report.acting(victim):
        criticals.settle_critical_damage(ctx, victim, disables=args.disables)
