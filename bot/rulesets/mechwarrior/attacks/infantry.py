"""`/mech infantry`: a platoon fires."""

from typing import Any

from bot.arguments import Number, flag, positional
from bot.combat.checks import Check
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, require_able
from bot.rulesets.mechwarrior.attacks import aiming
from bot.rulesets.mechwarrior.attacks.advice import forecast
from bot.rulesets.mechwarrior.attacks.landing import Salvo
from bot.rulesets.mechwarrior.battle import Combatant
from bot.rulesets.mechwarrior.figures import modifier
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.questions import Manner, Strike
from bot.rulesets.mechwarrior.rules import INFANTRY_FIRE
from bot.rulesets.mechwarrior.units.values import SMALL_ARMS
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

LARGEST_PLATOON = 30
GROUP = 2


class InfantryFire(aiming.Attacking):
    troopers = positional("soldaten troopers", Number(1, LARGEST_PLATOON))
    arms = positional("bewaffnung arms", SMALL_ARMS)
    light_target = flag("leichtes-ziel light-target")


def prepare(ctx: CommandContext, args: InfantryFire, actor: Combatant) -> aiming.Aim:
    require_able(ctx, actor)
    unit, target = actor.stats.unit, ctx.fighters.target(GAME, or_last=True)
    troopers = args.troopers or unit.troopers.now
    if not 0 < troopers <= LARGEST_PLATOON:
        raise Refusal(say("infantry.how_many", most=LARGEST_PLATOON))
    arms = args.arms or unit.small_arms
    strike = Strike(Manner.INFANTRY, 1, arms.value, cluster=troopers, group=GROUP)
    is_light = args.light_target or aiming.is_infantry(args, target)
    is_easy = not is_light and (target is None or aiming.is_heavy(ctx.rules, target.stats.unit))
    changes = [modifier(ctx.rules, "infantry_fire", INFANTRY_FIRE, is_easy)]
    return aiming.take_aim(ctx, args, actor, target, strike, "gunnery", changes)


@command("mech infantry", InfantryFire, reserved_words=lambda ctx: SMALL_ARMS.choices)
def infantry(ctx: CommandContext, args: InfantryFire) -> None:
    actor = actor_of(ctx)
    aim = prepare(ctx, args, actor)
    with battle_for(ctx, actor) as battle, battle.between(actor, [aim.target]):
        salvo = Salvo(battle, actor, rolls_locations=bool(args.targets))
        salvo.strike(aim)
        salvo.conclude()
    aiming.remember(actor, aim.target, args.tn)


@infantry.odds
def infantry_odds(ctx: CommandContext, args: InfantryFire) -> Check[Any]:
    return forecast(ctx.rules, [prepare(ctx, args, actor_of(ctx))])
