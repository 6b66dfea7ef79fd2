"""`/dsa zauber`: the check, its AsP, and its damage or healing."""

from dataclasses import replace

from bot.arguments import Choice, Number, flag, option
from bot.combat.rules import Setting
from bot.combat.secrecy import who_sees_stats
from bot.dice import roll
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.arguments import EYES, TalentArgs
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import talents
from bot.rulesets.dsa.commands.checks import (
    PreparedTalent,
    check_typed_skill,
    headline,
    prepare_talent,
    roll_talent,
    talent_terms,
)
from bot.rulesets.dsa.commands.context import playing, situation_of, suggesting
from bot.rulesets.dsa.defence.ask import demand_defence
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import hits, openings
from bot.rulesets.dsa.melee.damage import roll_tp
from bot.rulesets.dsa.rolls import divide, harder
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import SPELL_SHIELD
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, DsaFighter, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

#: In halves of the cost.
FAILURE_COSTS = Setting(
    say,
    "dsa.misslungener-zauber dsa.failed-spell",
    Choice({"halb half": 1, "voll full": 2, "nichts nothing": 0}),
    1,
    assumed=True,
)


class SpellArgs(TalentArgs):
    cost = option("asp cost kosten", Number(0, 999), 0)
    duration = option("dauer actions", Number(1, 999), 1)
    resisted = flag("gegen-mr resisted")
    mr = option("mr", kinds.VALUE)
    dice = option("tp", kinds.DAMAGE)
    direct = option("sp", kinds.DAMAGE)
    healing = option("heilung healing", kinds.DAMAGE)
    elemental = flag("elementar elemental")
    near = flag("nah near")


def _prepare(ctx: CommandContext, args: SpellArgs) -> PreparedTalent:
    situation, targets = situation_of(ctx), ctx.fighters.targets(GAME)
    actor, stats = situation.actor, situation.stats
    budget.require_fit(ctx, actor)
    if sum(each is not None for each in (args.dice, args.direct, args.healing)) > 1:
        raise Refusal(say("spell.one_effect"))
    if (args.elemental or args.near) and not (args.dice or args.direct):
        raise Refusal(say("spell.elemental_needs_damage"))
    if stats.astral.full and args.cost > stats.astral.now:
        ctx.forbid(say("spell.no_asp", left=stats.astral.now), audience=actor.stats_visible_to)
    mr, seen = args.mr, actor.stats_visible_to
    if mr is None and args.resisted:
        if not (known := [each.stats.mr for each in targets if each.stats.mr is not None]):
            raise Refusal(say("spell.no_mr"))
        mr, seen = max(known), seen & who_sees_stats(*targets)
    name, terms = talent_terms(situation, args, harder(mr or 0, "MR"), is_spell=True)
    return prepare_talent(
        ctx, situation, name, replace(terms, pool=replace(terms.pool, audience=seen))
    )


def _spell_words(ctx: CommandContext) -> list[str]:
    caster = ctx.fighters.actor(GAME)
    spells = [word for name in caster.stats.spells for word in name.split()] if caster else []
    return [*spells, *kinds.ATTRIBUTE.choices, *EYES.choices]


@command("dsa zauber", SpellArgs, prepare=_prepare, reserved_words=_spell_words)
def cast_spell(ctx: CommandContext, args: SpellArgs) -> None:
    spell, targets = _prepare(ctx, args), ctx.fighters.targets(GAME)
    situation = spell.situation
    with playing(ctx, situation, *targets):
        result = roll_talent(ctx, spell)
        passed = result.outcome == "success"
        ctx.report.lead(
            headline(situation, spell.name, talents.outcome_words(spell.terms, result)),
            "success" if passed else "failure",
        )
        check_typed_skill(ctx, situation, args, is_spell=True)
        # A long spell is rolled at its end, so only its last actions fall into this round.
        budget.spend(
            ctx,
            situation,
            min(args.duration, max(1, budget.actions_left(ctx.rules, situation.actor))),
        )
        if args.cost:
            halves = 2 if passed else ctx.rules.get(FAILURE_COSTS)
            _pay(ctx, situation.actor, divide(args.cost * halves, 2))
        if passed and args.healing:
            _heal(ctx, targets, args.healing)
        elif passed and (dice := args.dice or args.direct):
            damage = Damage(dice, ignores_armour=args.direct is not None)
            strike = Strike(situation.actor.id or None, damage, "spell", near=args.near)
            _harm(ctx, situation, targets, strike, args)
        openings.provoke_by_length(ctx, situation, args.duration)


def _pay(ctx: CommandContext, caster: DsaFighter, cost: int) -> None:
    astral = caster.stats.astral
    astral.now = max(0, astral.now - cost)
    line = say("spell.paid" if astral.full else "spell.costs", cost=cost, left=astral.now)
    ctx.report.add(line, audience=caster.stats_visible_to)
    ctx.report.fact(caster.stats_visible_to, cost=cost, asp=astral.now)


def _heal(ctx: CommandContext, patients: list[DsaFighter], dice: str) -> None:
    rolled = roll(dice, ctx.dice, purpose="healing", half_up=True)
    ctx.report.add(say("spell.heals", dice=rolled.workings))
    for patient in patients:
        before = health.vigour(patient.stats)
        patient.stats.life.restore(rolled.total)
        patient.stats.transient.bandaged = True
        with ctx.report.acting(patient):
            health.settle(ctx, None, patient, before)


def _harm(
    ctx: CommandContext,
    situation: Situation,
    targets: list[DsaFighter],
    strike: Strike,
    args: SpellArgs,
) -> None:
    if situation.fight is None or not targets:
        ctx.report.add(roll_tp(ctx, situation.actor, strike.damage)[1])
        return
    for target in targets:
        with ctx.report.acting(situation.actor, target):
            can_parry = args.elemental and gear.true_shield(target.stats)
            if can_parry and ctx.rules.on(SPELL_SHIELD):
                ctx.report.cite(SPELL_SHIELD)
                demand_defence(ctx, situation.fight, target, strike)
            else:
                hits.apply_hit(ctx, situation.fight, target, strike)


cast_spell.suggests(suggesting(lambda own: own.stats.spells))
