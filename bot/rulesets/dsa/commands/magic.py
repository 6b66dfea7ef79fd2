"""`/dsa zauber`: the check, its AsP, and its damage or healing."""

from dataclasses import replace
from typing import Any

from bot.arguments import Choice, Number, flag, option
from bot.combat.checks import Check
from bot.combat.rules import Setting
from bot.combat.secrecy import who_sees_stats
from bot.dice import roll
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds, light
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import talents
from bot.rulesets.dsa.checks.talents import TalentCheck
from bot.rulesets.dsa.commands.checks import Trying, check_forecast, headline, talent_check
from bot.rulesets.dsa.commands.context import played, situation, suggesting
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import exchange, landing, openings
from bot.rulesets.dsa.melee.damage import roll_tp
from bot.rulesets.dsa.rolls import divide, harder
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import SPELL_SHIELD
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Combatant, Damage, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

#: In halves of the cost.
FAILURE_COSTS = Setting(
    say,
    "dsa.misslungener-zauber dsa.failed-spell",
    Choice({"halb half": 1, "voll full": 2, "nichts nothing": 0}),
    1,
    assumed=True,
)


class Casting(Trying):
    cost = option("asp cost kosten", Number(0, 999), 0)
    duration = option("dauer actions", Number(1, 999), 1)
    resisted = flag("gegen-mr resisted")
    mr = option("mr", kinds.VALUE)
    dice = option("tp", kinds.DAMAGE)
    direct = option("sp", kinds.DAMAGE)
    healing = option("heilung healing", kinds.DAMAGE)
    elemental = flag("elementar elemental")
    near = flag("nah near")


def _prepare(
    ctx: CommandContext, args: Casting
) -> tuple[Situation, list[Combatant], Value, TalentCheck]:
    at, targets = situation(ctx), ctx.fighters.targets(GAME)
    budget.require_fit(ctx, at.actor)
    if sum(each is not None for each in (args.dice, args.direct, args.healing)) > 1:
        raise Refusal(say("spell.one_effect"))
    if (args.elemental or args.near) and not (args.dice or args.direct):
        raise Refusal(say("spell.elemental_needs_damage"))
    if at.stats.astral.full and args.cost > at.stats.astral.now:
        ctx.forbid(
            say("spell.no_asp", left=at.stats.astral.now), audience=at.actor.stats_visible_to
        )
    mr, seen = args.mr, at.actor.stats_visible_to
    if mr is None and args.resisted:
        if not (known := [each.stats.mr for each in targets if each.stats.mr is not None]):
            raise Refusal(say("spell.no_mr"))
        mr, seen = max(known), seen & who_sees_stats(*targets)
    name, check = talent_check(at, args, harder(mr or 0, "MR"), is_spell=True)
    return at, targets, name, replace(check, pool=replace(check.pool, audience=seen))


def _spell_words(ctx: CommandContext) -> list[str]:
    caster = ctx.fighters.actor(GAME)
    spells = [word for name in caster.stats.spells for word in name.split()] if caster else []
    return [*spells, *kinds.ATTRIBUTE.choices, *light.EYES.choices]


@command("dsa zauber", Casting, reserved_words=_spell_words)
def cast_spell(ctx: CommandContext, args: Casting) -> None:
    at, targets, name, check = _prepare(ctx, args)
    with played(ctx, replace(at, opponent=targets[0]) if targets else at):
        result = talents.decide(check, ctx.dice_of(at.actor))
        passed = result.outcome == "success"
        ctx.report.lead(
            headline(at, name, talents.verdict(check, result)), "success" if passed else "failure"
        )
        talents.tell(ctx.report, at.actor, check, result)
        # A long spell is rolled at its end, so only its last actions fall into this round.
        budget.spend(ctx, at, min(args.duration, max(1, budget.actions_left(at.rules, at.actor))))
        if args.cost:
            halves = 2 if passed else ctx.rules.get(FAILURE_COSTS)
            _pay(ctx, at.actor, divide(args.cost * halves, 2))
        if passed and args.healing:
            _heal(ctx, targets, args.healing)
        elif passed and (dice := args.dice or args.direct):
            damage = Damage(dice, ignores_armour=args.direct is not None)
            strike = Strike(at.actor.id or None, damage, "spell", near=args.near)
            _harm(ctx, at, targets, strike, args)
        openings.provoke_by_length(ctx, at, args.duration)


def _pay(ctx: CommandContext, caster: Combatant, cost: int) -> None:
    astral = caster.stats.astral
    astral.now = max(0, astral.now - cost)
    line = say("spell.paid" if astral.full else "spell.costs", cost=cost, left=astral.now)
    ctx.report.add(line, audience=caster.stats_visible_to)
    ctx.report.fact(caster.stats_visible_to, cost=cost, asp=astral.now)


def _heal(ctx: CommandContext, patients: list[Combatant], dice: str) -> None:
    rolled = roll(dice, ctx.dice, purpose="healing", half_up=True)
    ctx.report.add(say("spell.heals", dice=rolled.workings))
    for patient in patients:
        before = health.vigour(patient.stats)
        patient.stats.life.restore(rolled.total)
        patient.stats.bout.bandaged = True
        with ctx.report.only_for(patient.visible_to):
            health.settle(ctx, patient, before)


def _harm(
    ctx: CommandContext, at: Situation, targets: list[Combatant], strike: Strike, args: Casting
) -> None:
    if at.fight is None or not targets:
        ctx.report.add(roll_tp(ctx, at.actor, strike.damage)[1])
        return
    for target in targets:
        with ctx.report.only_for(target.visible_to):
            can_parry = args.elemental and gear.true_shield(target.stats)
            if can_parry and ctx.rules.on(SPELL_SHIELD):
                ctx.report.cite(SPELL_SHIELD)
                exchange.confront(ctx, at.fight, target, strike)
            else:
                landing.land(ctx, at.fight, target, strike)


@cast_spell.odds
def _spell_odds(ctx: CommandContext, args: Casting) -> Check[Any]:
    at, _, name, check = _prepare(ctx, args)
    return check_forecast(ctx, at, name, check)


cast_spell.suggests(suggesting(lambda own: own.stats.spells))
