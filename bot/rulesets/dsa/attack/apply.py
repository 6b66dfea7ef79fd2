"""A melee attack from its roll up to the defence: what it costs, and what follows."""

from collections.abc import Sequence

from msgspec import structs

from bot.combat.context import RuleContext
from bot.rulesets.dsa.arguments import AttackArgs, BlowArgs, PassingArgs
from bot.rulesets.dsa.attack import manoeuvres
from bot.rulesets.dsa.attack.decide import AttackResult
from bot.rulesets.dsa.attack.manoeuvres import TRAITS
from bot.rulesets.dsa.attack.prepare import Attack, is_extra, outnumbers
from bot.rulesets.dsa.attack.report import offer_damage, report_roll
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.defence.ask import Asking, demand_defence
from bot.rulesets.dsa.melee import crowd, distance, fumbles, hits, openings, wrestling
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import (
    DODGE_OPENS,
    HEX_DISTANCES,
    IMPROVED_SHIELD,
    NO_BONUS_FOR_NUMBERS,
    PASSING_TRIGGERS,
)
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, knows, warn_if_unlearnt
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, DsaFighter, Lunge, Manoeuvre, Opening, Stray, Strike
from bot.rulesets.dsa.wording import say


def apply_attacks(
    ctx: RuleContext,
    attacks: Sequence[Attack],
    args: AttackArgs,
    others: Sequence[DsaFighter],
    asking: Asking,
) -> None:
    """One attack action, up to the defence. One roll also strikes the `others`."""
    for part, attack in enumerate(attacks):
        situation = attack.situation
        if part:
            ctx.report.section()
        with ctx.report.acting(situation.actor, situation.opponent):
            result = _roll(ctx, attack, args)
            if not part:
                _pay(ctx, attack, args, result)
            _apply_outcome(ctx, attack, result, others if len(attacks) == 1 else (), asking)
        if result.outcome == "fumble":
            return


def apply_passing(ctx: RuleContext, attack: Attack, args: PassingArgs) -> None:
    situation = attack.situation
    actor, opponent = situation.actor, situation.opponent
    result = _roll(ctx, attack, args)
    budget.spend_free(ctx, situation, reactive=True)
    ctx.report.cite(*ctx.rules.in_force(PASSING_TRIGGERS))
    if opponent and budget.is_running(situation):
        if openings.has_struck(ctx.rules, actor, opponent):
            budget.warn(ctx, actor, say("opening.once_a_round"), PASSING_TRIGGERS)
        elif opponent.id in situation.transient.spent.denied:
            budget.warn(ctx, actor, say("opening.denied"), DODGE_OPENS)
        situation.transient.spent.struck = [*{*situation.transient.spent.struck, opponent.id}]
    if openings.is_too_beset(ctx.rules, situation.fight, actor):
        budget.warn(ctx, actor, say("opening.outnumbered"))
    _apply_outcome(ctx, attack, result, (), Asking.EVERYONE)


def _roll(ctx: RuleContext, attack: Attack, args: BlowArgs) -> AttackResult:
    situation = attack.situation
    fight, actor, opponent = situation.fight, situation.actor, situation.opponent
    result = attack.check.decide(ctx.dice_of(actor))
    report_roll(ctx, attack, result)
    budget.use_up_carried(situation, "at")
    if outnumbers(situation, args) and ctx.rules.on(NO_BONUS_FOR_NUMBERS):
        if args.outnumbering:
            ctx.report.add(say("note.no_bonus_for_numbers"))
        ctx.report.cite(NO_BONUS_FOR_NUMBERS)
    if distance.cells_between(fight, actor, opponent) is not None:
        ctx.report.cite(HEX_DISTANCES)
    elif fight and opponent and args.distance is not None and not crowd.is_bare(args.crowd):
        distance.store(fight, actor, opponent, args.distance)
    if (shield := gear.true_shield(situation.stats)) and shield.wm[0] > 0:
        ctx.report.cite(*ctx.rules.in_force(IMPROVED_SHIELD), audience=actor.stats_visible_to)
    return result


def _pay(ctx: RuleContext, attack: Attack, args: AttackArgs, result: AttackResult) -> None:
    situation, kind = attack.situation, attack.strike.manoeuvre
    traits = TRAITS[kind]
    if args.convert and situation.own_fight:
        budget.convert(ctx, situation, "at")
    if is_extra(situation, args):
        budget.spend_extra(ctx, situation, with_shield=False)
    else:
        budget.spend_on(ctx, situation, "at")
    if traits.costs_defence and budget.is_running(situation):
        ctx.report.add(say("manoeuvre.costs_defence"), audience=situation.actor.visible_to)
        budget.spend(ctx, situation)
    if kind is Manoeuvre.CLOSER:
        budget.spend_free(ctx, situation, reactive=False)
    _warn_of_requirements(ctx, situation, args, kind)
    if attack.strike.heavy and attack.strike.announced:
        health.tire(ctx, situation.fight, situation.actor)
    if not result.succeeded:
        budget.carry_failure(ctx, situation, attack.strike.announced)
    situation.transient.engaged = situation.opponent.id if situation.opponent else None
    situation.transient.shoots, situation.transient.has_drawn = False, True
    if kind is not Manoeuvre.LUNGE:
        situation.transient.lunge = None


def _warn_of_requirements(
    ctx: RuleContext, situation: Situation, args: AttackArgs, kind: Manoeuvre
) -> None:
    actor, opponent = situation.actor, situation.opponent
    if ability := TRAITS[kind].ability:
        warn_if_unlearnt(ctx, actor, ability)
    is_halved = kind not in (*manoeuvres.WITH_FULL_ANNOUNCEMENT, Manoeuvre.KNOCKDOWN)
    feint = 0 if kind in manoeuvres.BARE_HANDED else args.feint
    power = args.power if is_halved else 0
    for amount, basic in ((power, Ability.POWER_BLOW), (feint, Ability.FEINT)):
        if amount and not knows(situation.stats, basic):
            ctx.report.add(
                say("note.half_effect", name=basic.value), audience=actor.stats_visible_to
            )
    if feint:
        values.warn_if_encumbered(ctx, actor, Ability.FEINT.value)
    if kind in (Manoeuvre.LUNGE, Manoeuvre.FLURRY):
        values.warn_if_encumbered(ctx, actor, manoeuvres.name_of(kind))
    if kind is Manoeuvre.THROW and opponent and opponent.stats.transient.held_by != actor.id:
        budget.warn(ctx, actor, say("wrestling.not_held"))
    if kind is Manoeuvre.LUNGE and opponent and not situation.transient.lunge:
        lead = initiative.current(ctx.rules, actor) - initiative.current(ctx.rules, opponent)
        if lead <= 0:
            budget.warn(ctx, actor, say("lunge.needs_lead"))


def _apply_outcome(
    ctx: RuleContext,
    attack: Attack,
    result: AttackResult,
    others: Sequence[DsaFighter],
    asking: Asking,
) -> None:
    situation = attack.situation
    actor, transient = situation.actor, situation.transient
    fight, target, kind = situation.own_fight, situation.opponent, attack.strike.manoeuvre
    if fight and target and kind is Manoeuvre.LUNGE:
        _continue_lunge(ctx, situation, target)
    lunge = transient.lunge
    if result.outcome == "fumble":
        with ctx.report.only_for(actor.visible_to):
            fumbles.suffer(ctx, situation, attack.item)
    deliver(ctx, attack, result, others, asking)
    if target and not result.succeeded and wrestling.headlock_step(actor, target):
        wrestling.release(ctx, target)
    if fight and target and not result.succeeded and TRAITS[kind].risky:
        chance = [(target, Opening(actor.id))] if health.is_fit(target) else []
        openings.offer(ctx, fight, actor, chance, say("opening.failed_manoeuvre"))
    if fight and lunge and kind is Manoeuvre.LUNGE:
        stamina = situation.stats.attributes.get("KO")
        if not result.succeeded or (stamina and lunge.attacks >= divide(stamina, 2)):
            if result.outcome == "fumble":  # The Patzer has dropped it, at no cost so far.
                transient.lunge = lunge
            hits.end_lunge(ctx, fight, actor)


def _continue_lunge(ctx: RuleContext, situation: Situation, target: DsaFighter) -> None:
    if situation.transient.lunge is None or situation.transient.lunge.target != target.id:
        situation.transient.lunge = Lunge(target.id)
        ctx.report.add(say("lunge.begins", who=situation.actor, target=target))
    situation.transient.lunge.attacks = min(999, situation.transient.lunge.attacks + 1)
    situation.transient.spent.converted = "attack"
    target.stats.transient.spent.converted = "defence"


def deliver(
    ctx: RuleContext,
    attack: Attack,
    result: AttackResult,
    others: Sequence[DsaFighter],
    asking: Asking,
) -> None:
    """Hand a hit to each whom it finds."""
    if not result.succeeded:
        return
    situation = attack.situation
    strike, fight = _as_rolled(attack, result), situation.fight
    if fight is None or situation.opponent is None:
        offer_damage(ctx.report, strike)
        return
    victims = [situation.opponent, *others]
    if result.outcome == "stray":
        if not attack.crowd.members and result.victim > 1:
            fight.ask(situation.actor if situation.own_fight else None, Stray(strike))
            ctx.report.add(say("attack.who_is_it"))
            return
        victims = [(attack.crowd.members or victims)[result.victim - 1]]
        ctx.report.public_fact(victim=victims[0].name)
    for victim in victims:
        each = structs.replace(strike, damage=_copy_of(strike.damage))
        if victim is not situation.opponent and strike.kind == "melee":
            each.distance = distance.between(fight, situation.actor, victim)
        with ctx.report.acting(situation.actor, victim):
            is_meant = victim is situation.opponent
            if attack.is_undefended and (is_meant or attack.strike.manoeuvre is Manoeuvre.PASSING):
                hits.apply_hit(ctx, fight, victim, each)
            else:
                demand_defence(ctx, fight, victim, each, asking)


def _copy_of(damage: Damage) -> Damage:
    return structs.replace(damage, bonuses=dict(damage.bonuses))


def _as_rolled(attack: Attack, result: AttackResult) -> Strike:
    if result.outcome == "stray":
        meant = attack.strike
        return Strike(
            meant.attacker, attack.plain_damage, meant.kind, weapon=meant.weapon, strayed=True
        )
    damage = structs.replace(attack.strike.damage, quality=result.quality)
    return structs.replace(attack.strike, damage=damage, feint=result.feint, halved=result.halves)
