"""`/generic attack`: dice against a defence, then damage. All three are the group's own."""

from dataclasses import dataclass
from functools import partial

from bot.combat.checks import Check, Decided, versus
from bot.combat.modifiers import first_given, total, typed_and_effect_modifiers
from bot.combat.report import Report
from bot.combat.secrecy import who_sees_stats
from bot.combat.typed_numbers import report_replaced, warn_if_idle
from bot.dice import Dice, Rolled, notation, roll
from bot.framework import CommandContext, command
from bot.rulesets.generic.controls import ATTACKS, Attack
from bot.rulesets.generic.game import GAME
from bot.rulesets.generic.state import GenericFighter
from bot.rulesets.generic.wording import say
from bot.wording import Refusal, dots

OUTCOMES = {"hit": say("outcome.hit"), "miss": say("outcome.miss")}
LARGEST_DAMAGE = 100_000


@dataclass(frozen=True)
class PreparedAttack:
    check: Check[Decided[str, Rolled | None]]
    actor: GenericFighter | None
    target: GenericFighter | None
    defence: int | None
    damage: str


def decide(attack: str | None, defence: int | None, dice: Dice) -> Decided[str, Rolled | None]:
    """The attack hits if it reaches the defence. Where either is missing, it always does."""
    if attack is None or defence is None:
        return Decided("hit", None)
    rolled = roll(attack, dice, purpose="attack")
    return Decided("hit" if rolled.total >= defence else "miss", rolled)


def prepare(ctx: CommandContext, args: Attack) -> PreparedAttack:
    actor, target = ctx.fighters.actor(GAME), ctx.fighters.target(GAME, or_last=True)
    own = actor.stats if actor else GAME.sheet.stats()
    if (damage := args.damage or own.damage) is None:
        raise Refusal(say("no_damage"))
    attack = args.attack or own.attack
    bonus = total(typed_and_effect_modifiers(actor, args.attack_modifiers))
    if attack and bonus:
        attack = f"({attack}){bonus:+}"
    defence = first_given(args.defence, target.stats.defence if target else None)
    for typed, stored in ((args.attack, own.attack), (args.damage, own.damage)):
        if actor and typed and stored and typed != stored:
            report_replaced(ctx.report, actor, notation(typed), notation(stored))
    if target and defence is not None and target.stats.defence not in (None, defence):
        report_replaced(ctx.report, target, defence, target.stats.defence or 0)
    check = Check(versus(actor, [target]), partial(decide, attack, defence), OUTCOMES)
    return PreparedAttack(check, actor, target, defence, damage)


@command("generic attack", Attack, prepare=prepare, bare_targets_except=lambda ctx: ())
def attack(ctx: CommandContext, args: Attack) -> None:
    prepared, report = prepare(ctx, args), ctx.report
    actor, target, dice = prepared.actor, prepared.target, ctx.dice_of(prepared.actor)
    if actor:
        actor.spend(ATTACKS)
    with report.acting(actor, target):
        result, parties = prepared.check.decide(dice), versus(actor, [target])
        report.public_fact(outcome=result.outcome)
        if result.rolled:
            is_stored = target is not None and args.defence is None
            defence = prepared.defence or 0
            against = target.restrict(defence) if target and is_stored else defence
            line = say("against", dice=result.rolled.workings, defence=against)
            report.working(line, audience=who_sees_stats(actor))
        else:
            _warn_of_unrolled(report, args, actor)
        if result.outcome == "miss":
            report.lead(dots((parties, OUTCOMES["miss"])), "failure")
            return
        rolled = roll(prepared.damage, dice, purpose="damage")
        amount = min(max(0, rolled.total), LARGEST_DAMAGE)
        report.lead(dots((parties, say("damage", amount=amount))), "success")
        report.working(rolled.workings, audience=who_sees_stats(actor))
        report.public_fact(damage=amount)
    if target and (fight := ctx.fight.running(GAME)):
        with report.acting(target):
            GAME.health.hit(ctx, fight, target, amount, GAME.health.arguments())


def _warn_of_unrolled(report: Report, args: Attack, actor: GenericFighter | None) -> None:
    """An attack without a defence is not rolled, and nor is a defence without an attack."""
    with report.only_for(who_sees_stats(actor)):
        warn_if_idle(report, {Attack.attack: args.attack, Attack.defence: args.defence is not None})
