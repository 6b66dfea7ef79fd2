"""`/dsa nsc`: the GM's fighters take their turns, until a player has something to decide."""

from dataclasses import replace

from bot.combat import turns
from bot.combat.checks import about
from bot.combat.turn_message import announce_turn
from bot.framework import CommandContext, Role, command
from bot.rulesets.dsa.arguments import AttackArgs, NpcArgs, ShotArgs
from bot.rulesets.dsa.attack.apply import apply_attacks
from bot.rulesets.dsa.attack.prepare import Attack, prepare_attacks
from bot.rulesets.dsa.choices import has_attack, likely_target, shoots
from bot.rulesets.dsa.commands.context import awaited_question
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.ranged.apply import apply_shot
from bot.rulesets.dsa.ranged.prepare import Shot, prepare_shot
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFight, DsaFighter
from bot.rulesets.dsa.wording import say
from bot.wording import GM_ONLY, Refusal

#: More would not fit one message.
MOST_ATTACKS = 6


@command("dsa nsc", NpcArgs, role=Role.FIGHT_GM)
def play_opponents(ctx: CommandContext, args: NpcArgs) -> None:
    fight = ctx.fight.require(GAME)
    if args.self_defence is not None:
        fight.scene.self_defence = args.self_defence
        ctx.report.lead(say("npc.defend" if args.self_defence else "npc.are_asked"))
        return
    if question := awaited_question(fight, GM_ONLY):
        raise Refusal(GAME.scene.describe_question(fight, question))
    if fight.active is None or fight.active.player:
        raise Refusal(say("npc.not_their_turn"))
    round_begun, attacks = fight.round, 0
    while (actor := fight.active) and not actor.player and fight.round == round_begun:
        if has_attack(ctx.rules, fight, actor):
            if attacks == MOST_ATTACKS or not _attack(ctx, fight, actor):
                break
            attacks += 1
            if awaited_question(fight, GM_ONLY):
                return
            ctx.report.section()
        turns.advance(ctx, GAME, fight)
    announce_turn(ctx, GAME, fight)


def _attack(ctx: CommandContext, fight: DsaFight, actor: DsaFighter) -> bool:
    """Make the usual attack. False where the GM has to step in, as for anyone hidden."""
    if actor.hidden or (target := likely_target(fight, actor)) is None:
        return False
    situation, unforced = Situation(ctx.rules, fight, actor, target), replace(ctx, forced=False)
    try:
        if shoots(actor):
            prepared: Shot | list[Attack] = prepare_shot(unforced, situation, ShotArgs())
        else:
            prepared = prepare_attacks(unforced, situation, AttackArgs())
    except Refusal as refusal:
        ctx.report.add(about(actor, refusal.reason), audience=GM_ONLY)
        ctx.report.add(say("npc.needs_gm"))
        return False
    actor.last_target = target.id
    with ctx.report.acting(actor, target):
        if isinstance(prepared, Shot):
            apply_shot(ctx, prepared, ShotArgs(), auto=True)
        else:
            apply_attacks(ctx, prepared, AttackArgs(), auto=True)
    return True
