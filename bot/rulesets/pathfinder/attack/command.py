"""`/pf attack`, `/pf full` and `/pf charge`. The modules beside it do the steps."""

from collections.abc import Iterator, Sequence

from bot.combat.secrecy import who_sees_stats
from bot.combat.typed_numbers import warn_if_idle
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder.arguments import AttackArgs, ChargeArgs, FullAttackArgs
from bot.rulesets.pathfinder.attack import consequences, power
from bot.rulesets.pathfinder.attack import damage as attack_damage
from bot.rulesets.pathfinder.attack import report as attack_report
from bot.rulesets.pathfinder.attack.decide import HITS, Outcome
from bot.rulesets.pathfinder.attack.prepare import (
    PreparedAttack,
    SingleAttack,
    idle_options,
    prepare,
)
from bot.rulesets.pathfinder.attack.report import RolledAttack
from bot.rulesets.pathfinder.attack.situation import is_charge, is_nonlethal
from bot.rulesets.pathfinder.attack.weapon_choice import weapon_words
from bot.rulesets.pathfinder.body import health
from bot.rulesets.pathfinder.body.health import Condition, condition
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.turn.actions import (
    finish_action,
    pay_for_strain,
    take_attempt,
    take_chance,
)
from bot.rulesets.pathfinder.wording import say
from bot.wording import Value, dots
from grammar.command import quote


@command("pf attack", AttackArgs, prepare=prepare, bare_targets_except=weapon_words)
def roll_attack(ctx: CommandContext, args: AttackArgs) -> None:
    _play(ctx, args)


@command("pf full", FullAttackArgs, prepare=prepare, bare_targets_except=weapon_words)
def roll_full_attack(ctx: CommandContext, args: FullAttackArgs) -> None:
    _play(ctx, args)


@command("pf charge", ChargeArgs, prepare=prepare, bare_targets_except=weapon_words)
def roll_charge(ctx: CommandContext, args: ChargeArgs) -> None:
    _play(ctx, args)


def _play(ctx: CommandContext, args: AttackArgs) -> None:
    prepared, fight = prepare(ctx, args), ctx.fight.running(GAME)
    actor, first = prepared.actor, prepared.attacks[0]
    before = condition(ctx.rules, actor.stats) if actor else Condition.READY
    if actor and len(prepared.attacks) > 1 and before is Condition.DISABLED:
        ctx.forbid(say("attack.staggered", who=actor))
    if is_charge(args) and consequences.run_charge(ctx, first):
        return
    has_waited = take_attempt(ctx, actor, "shot") or take_attempt(ctx, actor, "shots")
    provokes = not (args.safe or has_waited)
    if provokes and first.weapon.ranged and consequences.provoke_before_shot(ctx, prepared):
        return
    if fight and (chance := first.situation.chance):
        take_chance(ctx, fight, chance)
    is_opportunity = bool(args.opportunity or first.situation.chance)
    points = consequences.points_of(first.target.fighter) if first.target.fighter else 0
    rolled = list(_roll_all(ctx, args, prepared))
    _report(ctx, args, prepared, rolled, _manner(args, first, is_opportunity=is_opportunity))
    if fight and is_opportunity:
        consequences.after_opportunity(ctx, fight, first, points)
    if actor and (is_opportunity or is_charge(args)):
        pay_for_strain(ctx, actor, before)
    else:
        finish_action(ctx, actor, before, is_full_round=len(prepared.attacks) > 1)
    consequences.after_attack(ctx, args, rolled[-1].attack, provokes=provokes)
    if fight:
        grapple.end_lapsed(ctx, fight)


def _manner(args: AttackArgs, attack: SingleAttack, *, is_opportunity: bool) -> Value:
    return dots(
        (
            say("opportunity.name") if is_opportunity else "",
            say("attempt.charge") if is_charge(args) else "",
            say("damage.nonlethal") if is_nonlethal(args, attack.weapon) else "",
        )
    )


def _report(
    ctx: CommandContext,
    args: AttackArgs,
    prepared: PreparedAttack,
    rolled: Sequence[RolledAttack],
    manner: Value,
) -> None:
    report, first, planned = ctx.report, prepared.attacks[0], len(prepared.attacks)
    with report.acting(prepared.actor, first.target.fighter):
        if planned == 1:
            attack_report.report_single_headline(ctx, rolled[0], manner)
        else:
            attack_report.report_full_headline(ctx, rolled, planned)
        warn_if_idle(report, idle_options(args, prepared.attacks))
        if any(each.result.outcome is Outcome.OPEN for each in rolled):
            report.add(say("attack.ac_missing"))
        consequences.warn_of_range(ctx, args, first)
        power.offer_both_hands(ctx, args, first.weapon)
    consequences.warn_of_handicaps(ctx, prepared)


def _roll_all(
    ctx: CommandContext, args: AttackArgs, prepared: PreparedAttack
) -> Iterator[RolledAttack]:
    """Make each attack in turn. When a target falls, the remaining ones go to the next."""
    made = 0
    for attacks in prepared.by_target:
        target = attacks[0].target.fighter
        was_down = target is not None and health.is_down(ctx.rules, target)
        for attack in attacks[made:]:
            made += 1
            yield _roll_one(ctx, args, attack, is_one_of_several=len(attacks) > 1)
            now = condition(ctx.rules, target.stats) if target else Condition.READY
            if now is Condition.DEAD or (now.is_down and not was_down):
                break


def _roll_one(
    ctx: CommandContext, args: AttackArgs, attack: SingleAttack, *, is_one_of_several: bool
) -> RolledAttack:
    with ctx.report.acting(attack.actor, attack.target.fighter):
        result = attack.check.decide(ctx.dice_of(attack.actor))
        if is_one_of_several:
            outcome = attack_report.outcome_text(attack, result, None)
            ctx.report.add(say("attack.numbered", number=attack.numbers.number, outcome=outcome))
        attack_report.report_roll(ctx, attack, result)
        damage = attack_damage.roll_damage(ctx, args, attack, result)
        if damage is not None:
            attack_damage.deal_damage(ctx, attack, result, damage)
        if attack.weapon.rider and result.outcome in HITS:
            line = say("attack.rider", text=attack.weapon.rider)
            ctx.report.result(line, audience=who_sees_stats(attack.actor))
    return RolledAttack(attack, result, damage.total if damage else None)


@roll_attack.suggests
@roll_full_attack.suggests
@roll_charge.suggests
def _weapons_and_allies(ctx: CommandContext) -> Iterator[str]:
    if actor := ctx.fighters.actor(GAME):
        yield from (quote(weapon.name) for weapon in actor.stats.weapons if weapon.name)
    for key in AttackArgs.allies.names[:2]:
        yield from (f"{key}:{quote(name)}" for name in ctx.fighters.names())
