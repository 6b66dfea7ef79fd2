"""`/mech infantry`: a platoon fires."""

from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.arguments import LARGEST_PLATOON, InfantryArgs
from bot.rulesets.mechwarrior.attacks import targeting
from bot.rulesets.mechwarrior.attacks.prepared import PreparedAttack, resolve
from bot.rulesets.mechwarrior.battle import require_able
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for, battle_in
from bot.rulesets.mechwarrior.figures import modifier
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.questions import AttackType, Strike
from bot.rulesets.mechwarrior.rules import INFANTRY_FIRE
from bot.rulesets.mechwarrior.sheets.fields import SMALL_ARMS
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

INFANTRY_GROUP = 2


def prepare(ctx: CommandContext, args: InfantryArgs) -> PreparedAttack:
    require_able(ctx, actor := actor_of(ctx))
    unit, target = actor.stats.unit, ctx.fighters.target(GAME, or_last=True)
    troopers = args.troopers or unit.troopers.now
    if not 0 < troopers <= LARGEST_PLATOON:
        raise Refusal(say("infantry.how_many", most=LARGEST_PLATOON))
    arms = args.arms or unit.small_arms
    strike = Strike(AttackType.INFANTRY, 1, arms.value, cluster=troopers, group=INFANTRY_GROUP)
    is_light = args.light_target or targeting.is_infantry(args, target)
    is_easy = not is_light and (target is None or targeting.is_heavy(ctx.rules, target.stats.unit))
    changes = [modifier(ctx.rules, "infantry_fire", INFANTRY_FIRE, is_easy)]
    to_hit = targeting.prepare_to_hit(
        battle_in(ctx), args, actor, target, strike, "gunnery", changes
    )
    return PreparedAttack(ctx.rules, actor, [to_hit])


@command(
    "mech infantry", InfantryArgs, prepare=prepare, reserved_words=lambda ctx: SMALL_ARMS.choices
)
def infantry(ctx: CommandContext, args: InfantryArgs) -> None:
    attack = prepare(ctx, args)
    with battle_for(ctx, attack.actor) as battle:
        resolve(battle, attack, rolls_locations=bool(args.targets))
    targeting.remember(attack.actor, attack.to_hits[0].target, args.tn)
