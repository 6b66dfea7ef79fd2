"""`/dsa nsc`: the GM's fighters take their turns, until a player has something to decide."""

from bot.arguments import SWITCH, Arguments, option
from bot.combat import turns
from bot.combat.context import RuleContext
from bot.combat.report import Report
from bot.combat.turn_message import announce_turn
from bot.framework import CommandContext, Role, command
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.commands.context import awaits_answer
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import attack, striking
from bot.rulesets.dsa.melee.manoeuvres import Attacking
from bot.rulesets.dsa.ranged import aiming, shooting
from bot.rulesets.dsa.rounds import budget, menus, phases
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combat, Combatant
from bot.rulesets.dsa.wording import say
from bot.wording import GM_ONLY, Refusal

#: More would not fit one message.
MOST_ATTACKS = 6


class Directing(Arguments):
    self_defence = option("abwehr defence", SWITCH)


@command("dsa nsc", Directing, role=Role.FIGHT_GM)
def play_opponents(ctx: CommandContext, args: Directing) -> None:
    fight = ctx.fight.require(GAME)
    if args.self_defence is not None:
        fight.scene.self_defence = args.self_defence
        ctx.report.lead(say("npc.defend" if args.self_defence else "npc.are_asked"))
        return
    if awaits_answer(fight):
        raise Refusal(GAME.scene.describe_question(fight, fight.questions[0]))
    if fight.active is None or fight.active.player:
        raise Refusal(say("npc.not_their_turn"))
    round_begun, attacks = fight.round, 0
    while (actor := fight.active) and not actor.player and fight.round == round_begun:
        if _has_attack(ctx, fight, actor):
            if attacks == MOST_ATTACKS or not _attack(ctx, fight, actor):
                break
            attacks += 1
            if awaits_answer(fight):
                return
            ctx.report.section()
        turns.advance(ctx, GAME, fight)
    announce_turn(ctx, GAME, fight)


def _has_attack(ctx: CommandContext, fight: Combat, actor: Combatant) -> bool:
    part, bout = fight.turn.part if fight.turn else "", actor.stats.bout
    if not health.is_fit(actor) or bout.task:
        return False
    if part == phases.EXTRA:
        return budget.has_extra(actor.stats, with_shield=False)
    return budget.has_action(ctx.rules, actor, "at") and bool(part or not bout.spent.attacks)


def _attack(ctx: CommandContext, fight: Combat, actor: Combatant) -> bool:
    """False, with the reason, where the GM has to step in. The hidden never act by themselves."""
    if actor.hidden or (target := menus.likely_target(fight, actor)) is None:
        return False
    at, shoots = Situation(ctx.rules, fight, actor, target), menus.shoots(actor)
    trial = RuleContext(dice=ctx.dice, rules=ctx.rules, report=Report())
    try:
        if shoots:
            aiming.prepare(trial, at, aiming.Shooting())
        else:
            attack.prepare(trial, at, Attacking())
    except Refusal as refusal:
        ctx.report.add(about(actor, refusal.reason), audience=GM_ONLY)
        ctx.report.add(say("npc.needs_gm"))
        return False
    actor.last_target = target.id
    if shoots:
        shooting.shoot(ctx, at, aiming.Shooting(), auto=True)
    else:
        striking.strike_at(ctx, at, Attacking(), auto=True)
    return True
