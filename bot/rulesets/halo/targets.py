"""Whom a shot or a blow is aimed at: fighters, or bare kinds named with `gegen:`."""

from collections.abc import Iterable, Sequence

from bot.combat.context import RuleContext
from bot.combat.fight import Fighter
from bot.framework import CommandContext
from bot.rulesets.halo import health, sheet
from bot.rulesets.halo.arguments import AimArgs
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.sheet import HaloFighter, Pool, Stats
from bot.rulesets.halo.wording import say
from bot.wording import Refusal


def named(ctx: CommandContext, args: AimArgs) -> list[HaloFighter]:
    fighters = ctx.fighters.targets(GAME)
    if fighters and args.against:
        raise Refusal(say("victims.named_twice"))
    if args.shield is not None:
        for fighter in fighters:
            ctx.rights.require_control(fighter)  # What is left of it stays with the fighter.
    return fighters or _examples(ctx, args)


def apply_typed_shield(ctx: RuleContext, args: AimArgs, targets: Iterable[HaloFighter]) -> None:
    if args.shield is None:
        return
    for stats in (target.stats for target in targets):
        stats.shield = Pool(args.shield, max(sheet.shield(ctx.rules, stats).full, args.shield))


def _examples(ctx: CommandContext, args: AimArgs) -> list[HaloFighter]:
    """Unhurt examples of their kind. Negative ids keep them apart from all fighters."""
    kinds = args.against or ()
    return [
        Fighter(
            -number,
            ctx.plain(kind.label) + (f" {number}" if kinds.count(kind) > 1 else ""),
            Stats(kind),
            numbers_shown=True,
        )
        for number, kind in enumerate(kinds, 1)
    ]


def typed_armor(args: AimArgs) -> bool | None:
    return args.armored if args.typed("armored") else None


def wound_all(ctx: RuleContext, wounds: Sequence[tuple[HaloFighter, int]]) -> None:
    """Take each one's damage off their health. The facts are those of the first."""
    report = ctx.report
    for victim, damage in wounds:
        with report.acting(victim):
            if victim.id < 0:
                victim.stats.rounds_left = 0  # An example makes no survival roll.
            health.wound(ctx, victim, damage)
    for victim, damage in wounds[:1]:
        with report.acting(victim):
            health.report_health_facts(ctx, victim)
            report.fact(damage=damage)
    report.public_fact(victims=[victim.name for victim, _ in wounds if not victim.hidden])
