"""Preparing a parry or a dodge, against a pending attack or a described one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.arguments import Choice, Number, flag, option, positional
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier
from bot.combat.rules import Setting
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.figures import figure, fixed
from bot.rulesets.dsa.melee import circumstances, crowd, distance, movement
from bot.rulesets.dsa.melee.circumstances import Armed, Surroundings, require_value
from bot.rulesets.dsa.melee.deciding import DefenceCheck, under_pressure
from bot.rulesets.dsa.melee.landing import DISTANCE_CHANGES
from bot.rulesets.dsa.rolls import ROUNDS_DOWN, Sum, harder
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import (
    CROWD,
    DODGE_JUMP,
    NO_BONUS_FOR_NUMBERS,
    SHIELD_AT_DISTANCE,
    SPELL_SHIELD,
)
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, Item, Manoeuvre, Shield, Strike, StrikeKind, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

SPELL_TESTS = Setting(say, "dsa.zauber-bf dsa.spell-tests", ROUNDS_DOWN, False, rule=SPELL_SHIELD)

MOST_FOES_TO_DODGE = 3
_AGAINST: Choice[StrikeKind] = Choice(
    {
        "nahkampf melee": "melee",
        "wurf thrown": "thrown",
        "schuss shot": "shot",
        "zauber spell": "spell",
    }
)


class Defending(Surroundings):
    their_feint = option("finte feint", kinds.ANNOUNCEMENT)
    halved = flag("halb halved")
    foes = option("gegner foes", Number(1, 20))
    against = option("gegen against", _AGAINST)
    near = flag("nah near")


class Dodging(Defending):
    style = positional("art style", Choice({"frei free": False, "gezielt targeted": True}))

    @property
    def targeted(self) -> bool:
        return bool(self.style)


class Parrying(Defending, Armed):
    shield = flag("schild shield parierwaffe")
    master_parry = option("meisterparade master-parry", kinds.ANNOUNCEMENT, 0)
    bind = option("binden bind", kinds.ANNOUNCEMENT)
    wall = flag("klingenwand blade-wall")
    hold_ground = flag("standhalten hold-ground")
    against_change = flag("dk-wechsel distance-change")
    spell_tp = option("tp", Number(0, 999))


@dataclass(frozen=True)
class Defence:
    check: DefenceCheck
    strike: Strike
    #: The same before the attack's Finte and quality, for advice on other attacks.
    unpressed: Sum
    #: What parries; None for a dodge.
    item: Item | None = None
    distance: int | None = None
    announced: int = 0
    #: Paid with the further action of a second weapon or a shield.
    is_extra: bool = False
    notes: list[Value] = field(default_factory=list)


def _as_described(pending: Strike | None, args: Defending) -> Strike:
    """What is typed beats what is stored."""
    strike = pending or Strike(None, Damage())
    strike.feint = strike.feint if args.their_feint is None else args.their_feint
    strike.halved = args.halved if args.typed("halved") else strike.halved
    strike.near = args.near if args.typed("near") else strike.near
    strike.kind = args.against or strike.kind
    if args.near and strike.kind == "melee":
        raise Refusal(say("defence.near_needs_missile"))
    return strike


def _foes(at: Situation, args: Defending, strike: Strike) -> int:
    if args.foes:
        return args.foes
    besiegers = distance.besiegers(at.fight, at.actor)
    is_new = strike.kind == "melee" and at.opponent is not None and at.opponent not in besiegers
    return len(besiegers) + is_new


def _further_foes(at: Situation, count: int) -> int:
    is_spared = at.rules.on(NO_BONUS_FOR_NUMBERS) and not at.rules.get(
        circumstances.OUTNUMBERED_SUFFER
    )
    return 0 if is_spared else max(0, count - 1)


def _outnumbered(at: Situation, amount: int, foes: int) -> Modifier:
    rule = NO_BONUS_FOR_NUMBERS
    return harder(amount, say("why.outnumbered", foes=foes), rule if at.rules.on(rule) else None)


def _missile_steps(at: Situation, strike: Strike) -> Iterator[Modifier]:
    if strike.kind != "melee":
        rule = SPELL_SHIELD if strike.kind == "spell" else None
        yield fixed(at.rules, f"against.{strike.kind}", rule=rule)
        if strike.near:
            yield fixed(at.rules, "against.near")


def _lunges_at_actor(at: Situation) -> bool:
    lunge = at.opponent.stats.bout.lunge if at.opponent else None
    return lunge is not None and lunge.target == at.actor.id


def prepare(
    ctx: RuleContext, at: Situation, args: Parrying | Dodging, strike: Strike | None
) -> Defence:
    if isinstance(args, Dodging):
        return _prepare_dodge(ctx, at, args, strike)
    return _prepare_parry(ctx, at, args, strike)


def _prepare_dodge(
    ctx: RuleContext, at: Situation, args: Dodging, pending: Strike | None
) -> Defence:
    rules, strike = at.rules, _as_described(pending, args)
    budget.require_fit(ctx, at.actor)
    value = require_value(at, args.value, values.dodge(rules, at.stats), "aw")
    foes, apart = _foes(at, args, strike), args.distance
    if strike.kind == "spell":
        ctx.forbid(say("defence.spell_needs_shield"))
    elif strike.kind != "melee" and foes:
        ctx.forbid(say("dodge.missile_in_melee"))
    elif _further_foes(at, foes) >= MOST_FOES_TO_DODGE:
        ctx.forbid(say("dodge.too_many"))
    if not args.targeted and movement.jump_cells(at) == []:
        ctx.forbid(say("dodge.no_room"), DODGE_JUMP)
    if apart is None and pending and strike.kind == "melee":
        apart = distance.NEAR if strike.distance is None else strike.distance
    steps = [
        *wounds.condition_steps(rules, at.actor, "dodge", None),
        *_missile_steps(at, strike),
        _outnumbered(at, 2 * _further_foes(at, foes), foes),
        harder(2 * (args.targeted and _lunges_at_actor(at)), Ability.LUNGE.value),
        *budget.action_steps(at, "pa", converted=False, paid=args.targeted),
        *circumstances.surrounding_steps(at, args, "pa"),
    ]
    if apart is not None and apart <= distance.PIKE:
        name = f"dodge.{'targeted' if args.targeted else 'free'}.{kinds.CLASSES[apart]}"
        steps.insert(0, harder(figure(rules, name), say("why.class", dk=kinds.CLASSES[apart])))
    plain = Sum(say("dodge.label"), value, tuple(steps), at.actor.stats_visible_to)
    against = under_pressure(rules, plain, strike.feint, strike.halved)
    return Defence(DefenceCheck(against, is_dodge=True), strike, plain, distance=apart)


def _prepare_parry(
    ctx: RuleContext, at: Situation, args: Parrying, pending: Strike | None
) -> Defence:
    rules, stats, strike = at.rules, at.stats, _as_described(pending, args)
    budget.require_fit(ctx, at.actor)
    weapon = circumstances.weapon_of(ctx, at, args, second=args.extra and not args.shield)
    shield = _shield(ctx, at, args, strike)
    stored = values.weapon_value(rules, stats, weapon, "pa")
    if shield:
        stored = values.shield_parry(rules, stats, shield)
    value = require_value(at, args.value, stored, "pa")
    off_hand = shield is not None or circumstances.is_off_hand(at, weapon)
    arm = circumstances.require_arm(ctx, at, off_hand=off_hand)
    apart = circumstances.distance_of(at, args)
    if pending and strike.distance is not None and args.distance is None:
        apart = strike.distance
    around = circumstances.crowd_of(at, args, apart if strike.kind == "melee" else None)
    is_extra = args.extra or (
        shield is not None
        and not budget.has_action(rules, at.actor, "pa")
        and budget.has_extra(stats, with_shield=True)
    )
    announcements = list(_announcements(at, args))
    announced = -sum(step.amount for step in announcements)
    limit_announcement(ctx, at, weapon, value, announced)
    foes, is_paid = _foes(at, args, strike), not (is_extra or (args.wall and at.bout.spent.wall))
    steps = [
        *_wall_steps(at, args, value, announced),
        *wounds.condition_steps(rules, at.actor, "pa", arm),
        Modifier(initiative.speed_bonus(rules, at.actor), say("why.high_ini")),
        _crowd_step(at, args, around, strike),
        *_equipment_steps(ctx, at, args, strike, shield or weapon, weapon, apart),
        _outnumbered(at, min(2, _further_foes(at, foes)), foes),
        harder(8 * (strike.manoeuvre is Manoeuvre.TRIP), Ability.TRIP.value),
        harder(4 * args.hold_ground, say("why.hold_ground")),
        *announcements,
        *budget.action_steps(at, "pa", converted=args.convert, paid=is_paid),
        *circumstances.surrounding_steps(at, args, "pa"),
    ]
    plain = Sum(
        say("defence.shield_label") if shield else "PA",
        value,
        tuple(steps),
        at.actor.stats_visible_to,
    )
    check = DefenceCheck(under_pressure(rules, plain, strike.feint, strike.halved))
    notes = [*circumstances.idle_options(at, args, weapon, apart), *filter(None, [around.note])]
    return Defence(check, strike, plain, shield or weapon, apart, announced, is_extra, notes)


def _shield(ctx: RuleContext, at: Situation, args: Parrying, strike: Strike) -> Shield | None:
    if args.spell_tp is not None and strike.kind != "spell":
        raise Refusal(say("defence.tp_needs_spell"))
    if args.hold_ground and at.own_fight and not _lunges_at_actor(at):
        raise Refusal(say("lunge.none"))
    if strike.kind == "spell" and not at.rules.on(SPELL_SHIELD):
        ctx.forbid(say("defence.no_spell_parry"))
    if not args.shield and strike.kind == "melee":
        return None
    shield = gear.held_shield(at.stats)
    if shield is None and args.value is None:
        raise Refusal(say("defence.no_shield"))
    if shield and shield.is_parrying_weapon and strike.kind != "melee":
        ctx.forbid(say("defence.no_shield"))
    return shield or Shield("")


def _crowd_step(at: Situation, args: Parrying, around: crowd.Crowd, strike: Strike) -> Modifier:
    if args.crowd or at.rules.get(crowd.HINDERS_OUTSIDER):
        return around.step(at.rules)
    return harder(strike.crowd, say("why.crowd_plain"), CROWD)


def _equipment_steps(
    ctx: RuleContext,
    at: Situation,
    args: Parrying,
    strike: Strike,
    item: Item,
    weapon: Weapon,
    apart: int | None,
) -> Iterator[Modifier]:
    yield from _missile_steps(at, strike)
    if strike.kind != "melee":
        return
    if not isinstance(item, Shield) or item.is_parrying_weapon:
        yield distance.reach_step(ctx, weapon.reach, apart, "pa")
        yield from circumstances.weapon_steps(at, args, weapon, "pa")
        return
    is_change = args.against_change or strike.manoeuvre in DISTANCE_CHANGES
    if is_change and at.rules.on(SHIELD_AT_DISTANCE):
        step = distance.reach_step(ctx, weapon.reach, apart, "pa")
        yield Modifier(step.amount, step.reason, SHIELD_AT_DISTANCE)
    theirs = gear.carried(at.opponent.stats.weapons, strike.weapon) if at.opponent else None
    if theirs and gear.style_of(at.rules, theirs.talent).flexible:
        yield harder(max(0, item.wm[1]), say("why.flexible"))


def _announcements(at: Situation, args: Parrying) -> Iterator[Modifier]:
    if args.master_parry and args.bind is not None:
        raise Refusal(say("manoeuvre.no_combination", name=Ability.BIND.value))
    yield harder(args.master_parry, Ability.MASTER_PARRY.value)
    if args.bind is not None:
        yield harder(figure(at.rules, "manoeuvre.bind") + args.bind, Ability.BIND.value)


def _wall_steps(at: Situation, args: Parrying, value: int, announced: int) -> Iterator[Modifier]:
    if args.wall and announced:
        raise Refusal(say("manoeuvre.no_combination", name=Ability.BLADE_WALL.value))
    if args.wall:
        yield circumstances.split_step(
            value, circumstances.split_parts(at), args.share, Ability.BLADE_WALL
        )
    elif args.share is not None:
        raise Refusal(say("manoeuvre.share_needs_split"))


def limit_announcement(
    ctx: RuleContext, at: Situation, weapon: Weapon, value: int, total: int
) -> None:
    skill = values.talent_value(at.stats, weapon.talent)
    if total > (most := max(0, value if skill is None else min(value, skill))):
        ctx.forbid(
            say("manoeuvre.too_much", total=at.actor.restrict(total), most=at.actor.restrict(most))
        )
