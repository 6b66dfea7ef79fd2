"""`/mech melee`: punch, kick, push, charge and death from above."""

from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.arguments import ATTACK_TYPE, LIMBS, MeleeArgs
from bot.rulesets.mechwarrior.attacks import physical, targeting
from bot.rulesets.mechwarrior.attacks.prepared import PreparedAttack, resolve
from bot.rulesets.mechwarrior.battle import SIMPLE_ACTION
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for, battle_in
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.rules import BUSY_LIMBS

_OWN_WORDS = (*ATTACK_TYPE.spellings, *LIMBS.choices)


def prepare(ctx: CommandContext, args: MeleeArgs) -> PreparedAttack:
    actor, target = actor_of(ctx), ctx.fighters.target(GAME, or_last=True)
    attack = physical.prepare(battle_in(ctx), args, actor, target)
    ctx.report.cite(*attack.cited)  # For `/odds`.
    return attack


@command("mech melee", MeleeArgs, prepare=prepare, reserved_words=lambda ctx: _OWN_WORDS)
def melee(ctx: CommandContext, args: MeleeArgs) -> None:
    attack = prepare(ctx, args)
    actor = attack.actor
    with battle_for(ctx, actor) as battle:
        resolve(battle, attack, rolls_locations=bool(args.targets))
        battle.spend(actor, SIMPLE_ACTION)
    if len(attack.to_hits) > 1:
        ctx.report.cite(BUSY_LIMBS)
    if actor.id:
        actor.stats.now.round.has_struck = True
        used = actor.stats.now.round.limbs_used
        used += [limb for limb in attack.limbs if limb not in used]
    targeting.mark_attack(actor, attack.to_hits[0].target, args.tn)
