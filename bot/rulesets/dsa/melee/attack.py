"""Preparing a melee attack, and all that follows from its roll up to the defence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rulesets.dsa.body import health, wounds
from bot.rulesets.dsa.book import say
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.melee import (
    circumstances,
    crowd,
    deciding,
    distance,
    exchange,
    fumbles,
    landing,
    manoeuvres,
    openings,
    verdict,
)
from bot.rulesets.dsa.melee.deciding import AttackCheck, AttackResult
from bot.rulesets.dsa.melee.defence import limit_announcement
from bot.rulesets.dsa.melee.manoeuvres import TRAITS, Attacking, Passing, Striking
from bot.rulesets.dsa.melee.verdict import Plan
from bot.rulesets.dsa.rolls import Sum, divide, harder
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rounds.phases import EXTRA
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, knows
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Combatant, Lunge, Manoeuvre, Opening, Strike, Weapon
from bot.table.fight import Slot
from bot.table.play import Play
from bot.table.report import Modifier
from bot.wording import Refusal


def is_extra(at: Situation, args: Attacking) -> bool:
    in_phase = at.own_fight is not None and at.own_fight.turn == Slot(at.actor.id, EXTRA)
    return args.extra if args.typed("extra") else in_phase


def _kind(at: Situation, args: Attacking) -> Manoeuvre:
    """An Ausfall goes on by itself."""
    lunge = at.bout.lunge
    goes_on = lunge and at.opponent and lunge.target == at.opponent.id
    return args.manoeuvre or (Manoeuvre.LUNGE if goes_on else Manoeuvre.PLAIN)


def _weapon(play: Play, at: Situation, args: Attacking, kind: Manoeuvre) -> Weapon:
    if kind is not Manoeuvre.BASH:
        return circumstances.weapon_of(play, at, args, second=is_extra(at, args))
    shield = gear.true_shield(at.stats)
    if shield is None and args.value is None:
        raise Refusal(say("defence.no_shield"))
    return values.shield_as_weapon(at.stats, shield)


def prepare(play: Play, at: Situation, args: Attacking, foes: int = 1, part: int = 0) -> Plan:
    """`foes` are struck at once; a Klingensturm is prepared once for each `part`."""
    kind = _kind(at, args)
    weapon = _weapon(play, at, args, kind)
    manoeuvres.check_allowed(play, at, args, kind, weapon)
    stored = values.weapon_value(at.rules, at.stats, weapon, "at")
    value = circumstances.require_value(at, args.value, stored, "at")
    announcement = manoeuvres.announcement(at, args, kind, foes)
    announced = -sum(step.amount for step in announcement)
    limit_announcement(play, at, weapon, value, announced)
    apart = circumstances.distance_of(at, args)
    steps = [*announcement, *manoeuvres.surcharges(at, args, kind)]
    if kind is Manoeuvre.FLURRY:
        share = args.share
        if share and part:
            share = (value + 2 * foes - share) // (foes - 1)
        steps.insert(0, circumstances.split_step(value, foes, share, Ability.FLURRY))
    steps += budget.action_steps(at, "at", converted=args.convert, paid=not is_extra(at, args))
    strike = Strike(
        at.actor.id or None,
        manoeuvres.shaped_damage(at, args, kind, weapon),
        manoeuvre=kind,
        weapon=weapon.name,
        feint=manoeuvres.effect_of(at.stats, args.feint, Ability.FEINT),
        announced=announced,
        push=args.power if kind is Manoeuvre.KNOCKDOWN else 0,
        heavy=TRAITS[kind].heavy and (kind is not Manoeuvre.PLAIN or args.power > 0),
        distance=apart,
        steps=_distance_change(play, args, kind, apart),
    )
    is_telling = kind in manoeuvres.PIERCING and args.their_rs is None
    return _plan(play, at, args, weapon, value, steps, strike, tells_of_target=is_telling)


def prepare_passing(play: Play, at: Situation, args: Passing, chance: Opening | None) -> Plan:
    weapon = circumstances.weapon_of(play, at, args, second=args.extra)
    if args.convert or args.share:
        raise Refusal(say("manoeuvre.no_combination", name=say("manoeuvre.passing")))
    stored = values.weapon_value(at.rules, at.stats, weapon, "at")
    value = circumstances.require_value(at, args.value, stored, "at")
    steps = manoeuvres.passing_steps(at, args, weapon, moving=bool(chance and chance.moving))
    is_telling = any(step.amount for step in steps[2:])
    steps += budget.action_steps(at, "at", converted=False, paid=False)
    apart = circumstances.distance_of(at, args)
    if chance and chance.moving and args.distance is None:
        apart = chance.distance  # The target has moved on since.
    damage = manoeuvres.plain_damage(at, args, weapon)
    strike = Strike(
        at.actor.id or None, damage, manoeuvre=Manoeuvre.PASSING, weapon=weapon.name, distance=apart
    )
    return _plan(play, at, args, weapon, value, steps, strike, tells_of_target=is_telling)


def _distance_change(play: Play, args: Attacking, kind: Manoeuvre, apart: int | None) -> int:
    if kind not in landing.DISTANCE_CHANGES:
        return 0
    steps = (args.steps or 1) * (-1 if kind is Manoeuvre.CLOSER else 1)
    if (distance.NEAR if apart is None else apart) + steps < 0:
        play.forbid(say("distance.already_nearest"))
    return steps


def _plan(
    play: Play,
    at: Situation,
    args: Striking,
    weapon: Weapon,
    value: int,
    own_steps: Sequence[Modifier],
    strike: Strike,
    *,
    tells_of_target: bool,
) -> Plan:
    rules, kind, apart = at.rules, strike.manoeuvre, strike.distance
    budget.require_fit(play, at.actor)
    off_hand = kind is Manoeuvre.BASH or circumstances.is_off_hand(at, weapon)
    arm = circumstances.require_arm(play, at, off_hand=off_hand)
    around = circumstances.crowd_of(at, args, apart)
    crowding, is_change = around.step(rules), kind in landing.DISTANCE_CHANGES
    strike.crowd = -crowding.amount
    steps = (
        *wounds.condition_steps(rules, at.actor, "at", arm),
        crowding,
        distance.reach_step(play, "" if is_change else weapon.reach, apart, "at"),
        *own_steps,
        *circumstances.weapon_steps(at, args, weapon, "at"),
        *_target_steps(at, args),
        *circumstances.surrounding_steps(at, args, "at"),
    )
    seen = at.actor.audience
    seen &= at.opponent.audience if tells_of_target and at.opponent else seen
    check = AttackCheck(
        Sum("AT", value, steps, seen),
        strike.crowd if rules.on(deciding.STRAY) and not is_change else 0,
        around.size,
        strike.feint,
        has_good=rules.on(deciding.GOOD),
        has_free_feint=rules.on(deciding.FREE_FEINT),
    )
    notes = [*circumstances.idle_options(at, args, weapon, apart), *filter(None, [around.note])]
    is_open = args.unaware or args.helpless or kind in (Manoeuvre.PASSING, Manoeuvre.FARTHER)
    plain = manoeuvres.plain_damage(at, args, weapon)
    return Plan(check, strike, plain, weapon, around, notes, is_undefended=is_open)


def _outnumbers(at: Situation, args: Striking) -> bool:
    if args.typed("outnumbering") or at.opponent is None:
        return args.outnumbering
    return any(each is not at.actor for each in distance.besiegers(at.fight, at.opponent))


def _target_steps(at: Situation, args: Striking) -> Iterator[Modifier]:
    if args.helpless or (at.opponent and health.is_out(at.opponent)):
        yield fixed(at.rules, "helpless")
    elif args.unaware:
        yield fixed(at.rules, "unaware")
    if _outnumbers(at, args) and not at.rules.on(circumstances.NO_BONUS_FOR_NUMBERS):
        yield harder(-1, say("why.outnumbering"))


def strike_at(
    play: Play,
    at: Situation,
    args: Attacking,
    others: Sequence[Combatant] = (),
    *,
    auto: bool = False,
) -> None:
    """One attack action, from the words to the defender's buttons."""
    if _kind(at, args) is not Manoeuvre.FLURRY:
        plan = prepare(play, at, args, 1 + len(others))
        result = _roll(play, at, args, plan)
        _pay(play, at, args, plan, result)
        _follow(play, at, plan, result, others, auto=auto)
        return
    each_foe = [at, *(replace(at, opponent=other) for other in others)] if others else [at, at]
    plans = [prepare(play, each, args, len(each_foe), part) for part, each in enumerate(each_foe)]
    for part, (each, plan) in enumerate(zip(each_foe, plans, strict=True)):
        if part:
            play.report.section()
        result = _roll(play, each, args, plan)
        if not part:
            _pay(play, at, args, plan, result)
        _follow(play, each, plan, result, (), auto=auto)
        if result.outcome == "fumble":
            return


def strike_in_passing(play: Play, at: Situation, args: Passing, chance: Opening | None) -> None:
    plan = prepare_passing(play, at, args, chance)
    result = _roll(play, at, args, plan)
    budget.spend_free(play, at, reactive=True)
    if at.rules.on(openings.PROVOCATION):
        play.report.cite(openings.PROVOCATION)
    if at.opponent and budget.is_running(at):
        if openings.has_struck(at.rules, at.actor, at.opponent):
            budget.warn(play, at.actor, say("opening.once_a_round"), openings.PROVOCATION)
        at.bout.spent.struck = [*{*at.bout.spent.struck, at.opponent.id}]
    if openings.is_too_beset(at.rules, at.fight, at.actor):
        budget.warn(play, at.actor, say("opening.outnumbered"))
    _follow(play, at, plan, result, (), auto=False)


def _roll(play: Play, at: Situation, args: Striking, plan: Plan) -> AttackResult:
    result = verdict.roll(play, at, plan)
    budget.use_up_carried(at, "at")
    if _outnumbers(at, args) and at.rules.on(circumstances.NO_BONUS_FOR_NUMBERS):
        if args.outnumbering:
            play.report.add(say("note.no_bonus_for_numbers"))
        play.report.cite(circumstances.NO_BONUS_FOR_NUMBERS)
    if distance.cells_between(at.fight, at.actor, at.opponent) is not None:
        play.report.cite(distance.HEXES)
    elif at.fight and at.opponent and args.distance is not None and not crowd.is_bare(args.crowd):
        distance.store(at.fight, at.actor, at.opponent, args.distance)
    if (shield := gear.true_shield(at.stats)) and shield.wm[0] > 0:
        play.report.cite(*filter(at.rules.on, [values.IMPROVED_SHIELD]), audience=at.actor.audience)
    return result


def _pay(play: Play, at: Situation, args: Attacking, plan: Plan, result: AttackResult) -> None:
    kind = plan.strike.manoeuvre
    traits = TRAITS[kind]
    if args.convert and at.own_fight:
        budget.convert(play, at, "at")
    if is_extra(at, args):
        budget.spend_extra(play, at, with_shield=False)
    else:
        budget.spend_on(play, at, "at")
    if traits.costs_defence and budget.is_running(at):
        play.report.add(say("manoeuvre.costs_defence"))
        budget.spend(play, at)
    if kind is Manoeuvre.CLOSER:
        budget.spend_free(play, at, reactive=False)
    _warn_of_requirements(play, at, args, kind)
    if plan.strike.heavy and plan.strike.announced:
        health.tire(play, at.fight, at.actor)
    if result.outcome != "hit":
        budget.carry_failure(play, at, plan.strike.announced)
    at.bout.engaged, at.bout.shoots = at.opponent.id if at.opponent else None, False
    if kind is not Manoeuvre.LUNGE:
        at.bout.lunge = None


def _warn_of_requirements(play: Play, at: Situation, args: Attacking, kind: Manoeuvre) -> None:
    if ability := TRAITS[kind].ability:
        exchange.warn_if_unlearnt(play, at, ability)
    is_halved = kind not in (Manoeuvre.CHARGE, Manoeuvre.HAMMER, Manoeuvre.KNOCKDOWN)
    for amount, basic in (
        (args.power * is_halved, Ability.POWER_BLOW),
        (args.feint, Ability.FEINT),
    ):
        if amount and not knows(at.stats, basic):
            play.report.add(say("note.half_effect", name=basic.value), audience=at.actor.audience)
    if args.feint:
        values.warn_if_encumbered(play, at.actor, Ability.FEINT.value)
    if kind in (Manoeuvre.LUNGE, Manoeuvre.FLURRY):
        values.warn_if_encumbered(play, at.actor, manoeuvres.name_of(kind))
    if kind is Manoeuvre.LUNGE and at.opponent and not at.bout.lunge:
        lead = initiative.current(at.rules, at.actor) - initiative.current(at.rules, at.opponent)
        if lead <= 0:
            budget.warn(play, at.actor, say("lunge.needs_lead"))


def _follow(
    play: Play,
    at: Situation,
    plan: Plan,
    result: AttackResult,
    others: Sequence[Combatant],
    *,
    auto: bool,
) -> None:
    fight, target, kind = at.own_fight, at.opponent, plan.strike.manoeuvre
    if fight and target and kind is Manoeuvre.LUNGE:
        _press_on(play, at, target)
    lunge = at.bout.lunge
    if result.outcome == "fumble":
        fumbles.suffer(play, at, plan.item)
    verdict.deliver(play, at, plan, result, others, auto=auto)
    if fight and target and result.outcome != "hit" and TRAITS[kind].risky:
        chance = [(target, Opening(at.actor.id))] if health.is_fit(target) else []
        openings.offer(play, fight, at.actor, chance, say("opening.failed_manoeuvre"))
    if fight and lunge and kind is Manoeuvre.LUNGE:
        stamina = at.stats.attributes.get("KO")
        if result.outcome != "hit" or (stamina and lunge.attacks >= divide(stamina, 2)):
            at.bout.lunge = lunge if result.outcome == "fumble" else at.bout.lunge
            landing.end_lunge(play, fight, at.actor)


def _press_on(play: Play, at: Situation, target: Combatant) -> None:
    if at.bout.lunge is None or at.bout.lunge.target != target.id:
        at.bout.lunge = Lunge(target.id)
        play.report.add(say("lunge.begins", who=at.actor, target=target))
    at.bout.lunge.attacks = min(999, at.bout.lunge.attacks + 1)
    at.bout.spent.converted, target.stats.bout.spent.converted = "attack", "defence"
