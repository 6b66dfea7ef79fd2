"""`/mech infantry`: a platoon fires."""

from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.arguments import InfantryArgs
from bot.rulesets.mechwarrior.attacks import infantry_fire, targeting
from bot.rulesets.mechwarrior.attacks.prepared import PreparedAttack, resolve
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for, battle_in
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.sheets.fields import SMALL_ARMS


def prepare(ctx: CommandContext, args: InfantryArgs) -> PreparedAttack:
    actor, target = actor_of(ctx), ctx.fighters.target(GAME, or_last=True)
    return infantry_fire.prepare(battle_in(ctx), args, actor, target)


@command(
    "mech infantry", InfantryArgs, prepare=prepare, reserved_words=lambda ctx: SMALL_ARMS.choices
)
def infantry(ctx: CommandContext, args: InfantryArgs) -> None:
    attack = prepare(ctx, args)
    with battle_for(ctx, attack.actor) as battle:
        resolve(battle, attack, rolls_locations=bool(args.targets))
    targeting.mark_attack(attack.actor, attack.to_hits[0].target, args.tn)
