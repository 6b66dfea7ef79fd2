"""`/pf action`: standing up, withdrawing, total defence, and whatever else takes a turn's time."""

from bot.combat import movement
from bot.combat.decisions import view_of
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder.arguments import ACT, Act, ActionArgs
from bot.rulesets.pathfinder.body import conditions
from bot.rulesets.pathfinder.body.conditions import BLINDED, DISARMED, PRONE, RUNNING, TOTAL_DEFENCE
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter
from bot.rulesets.pathfinder.turn import actions, budget, charging, opportunities
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal

#: Times its speed.
RUN, RUN_WITH_FEAT = 4, 5


@command("pf action", ActionArgs, bare_targets_except=lambda ctx: ACT.choices)
def take_action(ctx: CommandContext, args: ActionArgs) -> None:
    fight, actor = ctx.fight.require(GAME), ctx.fighters.require_actor(GAME)
    act, before = args.act, actions.begin_action(ctx, actor)
    ctx.report.lead(say(f"act.done.{act}", who=actor))
    match act:
        case Act.STAND | Act.PICK_UP | Act.MOVE:
            _move_action(ctx, args, fight, actor)
        case Act.DROP:
            actions.give(ctx, actor, PRONE)
        case Act.RELEASE:
            if grapple.held_by(fight, actor) is None:
                raise Refusal(say("act.holds_nobody", who=actor))
            grapple.release(fight, actor)
        case Act.WITHDRAW | Act.RUN:
            _leave(ctx, args, fight, actor)
        case _:
            actions.finish_action(ctx, actor, before, is_full_round=act is Act.FULL_ROUND)
            if act is Act.DEFENCE:
                actions.give_for_a_round(ctx, actor, TOTAL_DEFENCE)
    if args.provokes and act not in (Act.STAND, Act.PICK_UP):
        opportunities.provoke(ctx, fight, actor, "action")


def _move_action(
    ctx: CommandContext, args: ActionArgs, fight: PathfinderFight, actor: PathfinderFighter
) -> None:
    act = args.act
    if act is Act.STAND and not conditions.end(actor, PRONE):
        ctx.report.warn(say("act.not_prone", who=actor))
    if act is Act.PICK_UP:
        conditions.end(actor, DISARMED)
    if actions.is_on_turn(ctx, actor):
        budget.spend_move_action(ctx, actor)
    if act is not Act.MOVE and (args.provokes or not args.typed("provokes")):
        opportunities.provoke(ctx, fight, actor, "stand" if act is Act.STAND else "action")


def _leave(
    ctx: CommandContext, args: ActionArgs, fight: PathfinderFight, actor: PathfinderFighter
) -> None:
    """With a target on the map, it moves away at once; else `/map move` follows."""
    enemy, own = ctx.fighters.target(GAME), budget.budget_of(ctx.rules, actor)
    if args.act is Act.RUN:
        has_feat, why = actor.stats.has("rennen run"), charging.obstacle(ctx.rules, actor)
        squares = own.speed * (RUN_WITH_FEAT if has_feat else RUN)
        if not has_feat:
            actions.give_for_a_round(ctx, actor, RUNNING)
    else:
        present = conditions.of(ctx.rules, actor)
        barring = (each for each in present if each is BLINDED or each.pace in ("none", "crawl"))
        squares, why = own.whole_turn_squares, next(barring, None)
        actor.spent[budget.WITHDRAWS] = int(why is None)
    if why:
        actions.warn_of(ctx, actor, why)
    if actions.is_on_turn(ctx, actor):
        if args.act is Act.RUN and own.actions < conditions.ACTIONS_A_TURN:
            ctx.report.warn(say("budget.no_time", who=actor), audience=actor.stats_visible_to)
        budget.spend_whole_turn(ctx, actor, squares)
    ctx.report.add(say("act.may_move", squares=squares), audience=actor.stats_visible_to)
    opportunities.disengage(fight, actor)
    if enemy and fight.cells_between(actor, enemy) is not None:
        way = view_of(GAME, ctx.rules, fight).retreat(actor, enemy, max(0, squares - own.squares))
        if way.steps:
            ctx.report.section()
            movement.travel(ctx, GAME, fight, actor, way)
