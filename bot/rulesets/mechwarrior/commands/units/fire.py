"""`/mech fire`: one weapon, several, or a named group."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.combat.buttons import Action, Button, action
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.arguments import FireArgs
from bot.rulesets.mechwarrior.attacks import loadout, targeting
from bot.rulesets.mechwarrior.attacks.firing import fire_salvo
from bot.rulesets.mechwarrior.attacks.prepared import PreparedAttack
from bot.rulesets.mechwarrior.attacks.shots import ShotPlanner
from bot.rulesets.mechwarrior.battle import MechFighter, require_able
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for, battle_in
from bot.rulesets.mechwarrior.commands.units import weapon_words
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.sheets.summary import times
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value


def _planner(ctx: CommandContext, args: FireArgs) -> ShotPlanner:
    actor = actor_of(ctx)
    require_able(ctx, actor)
    targets: Sequence[MechFighter | None] = ctx.fighters.targets(GAME)
    targets = targets or [ctx.fighters.target(GAME, or_last=True)]
    return ShotPlanner(battle_in(ctx), args, actor, targets)


def prepare(ctx: CommandContext, args: FireArgs) -> PreparedAttack:
    planner = _planner(ctx, args)
    shots = planner.prepare()
    return PreparedAttack(
        ctx.rules, planner.actor, [a for shot in shots for a in shot.to_hits], shots
    )


@command("mech fire", FireArgs, prepare=prepare, reserved_words=weapon_words.own_words)
def fire(ctx: CommandContext, args: FireArgs) -> None:
    if not args.weapons and actor_of(ctx).stats.unit.mounts:
        _offer_weapons(ctx, _planner(ctx, args))
        return
    attack = prepare(ctx, args)
    actor, first = attack.actor, attack.shots[0]
    with battle_for(ctx, actor) as battle:
        fire_salvo(battle, attack, rolls_locations=bool(args.targets))
    for to_hit, tn in zip(first.to_hits, (args.tn, args.second_tn), strict=False):
        targeting.remember(actor, to_hit.target, tn)
        targeting.mark_strafed(actor, to_hit.target)
    if first.distance:
        ctx.report.public_fact(distance=first.distance.hexes)
    ctx.report.public_fact(side=first.to_hits[0].strike.side.value)


fire.suggests(weapon_words.suggestions)


def _offer_weapons(ctx: CommandContext, planner: ShotPlanner) -> None:
    """With no weapon named, a menu of those that are ready; it keeps all else that was typed."""
    actor, ready = planner.actor, Counter(weapon for weapon, _ in planner.picker.ready())
    shooter = actor if actor.id and not ctx.args.actor else None

    def firing(*weapons: str) -> Action:
        chosen = action(FireArgs, weapons=weapons, actor=shooter)
        return replace(chosen, text=f"{chosen.text} {ctx.text}")

    choices: list[tuple[Value, Action]] = [(say("fire.everything"), firing(loadout.EVERYTHING[0]))]
    choices += [(name, firing(name)) for name in actor.stats.unit.groups]
    for weapon, count in ready.items():
        choices.append((weapon, firing(weapon.id)))
        if count > 1:
            choices.append((times(weapon, count), firing(f"{count}x", weapon.id)))
    ctx.report.private = not actor.owner
    ctx.report.lead(say("fire.choose" if ready else "fire.nothing_ready"))
    menu = Button(
        say("fire.menu"), choices=tuple(choices), repeatable=True, audience=actor.stats_visible_to
    )
    ctx.report.offer(*([replace(menu, this_turn=bool(actor.id))] if ready else []))
