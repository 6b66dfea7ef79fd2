"""Whom a shot or a blow is aimed at: fighters, or bare kinds named with `gegen:`."""

from collections.abc import Sequence

from bot.arguments import Arguments, Decimal, Number, Several, flag, option
from bot.combat.context import RuleContext
from bot.combat.fight import Fighter
from bot.framework import CommandContext
from bot.rulesets.halo import life, sheet
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.names import KIND
from bot.rulesets.halo.sheet import Character, Pool, Stats
from bot.rulesets.halo.wording import say
from bot.wording import Refusal


class Aiming(Arguments):
    distance = option("distanz distance entfernung", Decimal(0, 9999, "m"))
    against = option("gegen against", Several(KIND, most=20))
    armored = flag(sheet.ARMOR_NAMES)
    shield = option("schild shield", Number(0, 999))


def named(ctx: CommandContext, args: Aiming) -> list[Character]:
    fighters = ctx.fighters.targets(GAME)
    if fighters and args.against:
        raise Refusal(say("victims.named_twice"))
    victims = fighters or _stand_ins(ctx, args)
    if (shield := args.shield) is not None:
        for fighter in fighters:
            ctx.rights.require_control(fighter)  # What is left of it stays with the fighter.
        for stats in (victim.stats for victim in victims):
            stats.shield = Pool(shield, max(sheet.shield(ctx.rules, stats).full, shield))
    return victims


def _stand_ins(ctx: CommandContext, args: Aiming) -> list[Character]:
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


def typed_armor(args: Aiming) -> bool | None:
    return args.armored if args.typed("armored") else None


def wound_all(ctx: RuleContext, wounds: Sequence[tuple[Character, int]]) -> None:
    """The facts are the first victim's, and `victims` has those of all whom everyone can see."""
    report = ctx.report
    for victim, damage in wounds:
        with report.only_for(victim.visible_to):
            if victim.id < 0:
                victim.stats.rounds_left = 0  # An example makes no survival roll.
            life.wound(ctx, victim, damage)
    for victim, damage in wounds[:1]:
        with report.only_for(victim.visible_to):
            life.note_health(ctx, victim)
            report.fact(victim.stats_visible_to, damage=damage)
    report.public_fact(victims=[victim.name for victim, _ in wounds if not victim.hidden])
