"""What each attack manoeuvre costs, and what it adds to the strike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import structs

from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier
from bot.combat.rules import Setting
from bot.rulesets.dsa.arguments import AttackArgs, BlowArgs, PassingArgs, TpArgs
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.figures import figure
from bot.rulesets.dsa.kinds import zone_name
from bot.rulesets.dsa.melee import disarming, stunning, unarmed, wrestling
from bot.rulesets.dsa.obstacles import refuse_any
from bot.rulesets.dsa.rolls import ROUNDS_DOWN, divide, harder
from bot.rulesets.dsa.rounds import initiative
from bot.rulesets.dsa.rules import MOVING_TARGET
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, Manoeuvre, Stats, Weapon, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

SPEED_ROUNDING = Setting(
    say, "dsa.gs-runden dsa.speed-rounding", ROUNDS_DOWN, False, rule=MOVING_TARGET
)


@dataclass(frozen=True, slots=True)
class Traits:
    ability: Ability | None = None
    #: Of the Wuchtschlag family.
    heavy: bool = False
    costs_defence: bool = False
    #: Failure grants a Passierschlag.
    risky: bool = False
    takes_power: bool = True
    takes_feint: bool = True


TRAITS = {
    Manoeuvre.PLAIN: Traits(heavy=True),
    Manoeuvre.THRUST: Traits(Ability.THRUST, takes_power=False),
    Manoeuvre.DEATHBLOW: Traits(Ability.DEATHBLOW, costs_defence=True, risky=True),
    Manoeuvre.KNOCKDOWN: Traits(Ability.KNOCKDOWN, heavy=True),
    Manoeuvre.TRIP: Traits(Ability.TRIP, takes_power=False),
    Manoeuvre.SWEEP: Traits(Ability.SWEEP, heavy=True, costs_defence=True),
    Manoeuvre.LUNGE: Traits(Ability.LUNGE),
    Manoeuvre.CHARGE: Traits(Ability.CHARGE, heavy=True, costs_defence=True, risky=True),
    Manoeuvre.HAMMER: Traits(Ability.HAMMER, heavy=True, costs_defence=True, risky=True),
    Manoeuvre.FLURRY: Traits(Ability.FLURRY, takes_power=False, takes_feint=False),
    Manoeuvre.BASH: Traits(heavy=True),
    Manoeuvre.DISARM: Traits(Ability.DISARM, takes_power=False),
    Manoeuvre.STUN: Traits(Ability.STUN),
    Manoeuvre.PUNCH: Traits(Ability.PUNCH, takes_feint=False),
    Manoeuvre.SWING: Traits(Ability.SWING, takes_power=False),
    Manoeuvre.KICK: Traits(Ability.KICK, takes_feint=False),
    Manoeuvre.GRIP: Traits(Ability.GRIP, takes_feint=False),
    Manoeuvre.PIN: Traits(Ability.PIN, takes_feint=False),
    Manoeuvre.TAKEDOWN: Traits(Ability.TAKEDOWN),
    Manoeuvre.CHOKE: Traits(Ability.CHOKE, takes_power=False, takes_feint=False),
    Manoeuvre.THROW: Traits(Ability.THROW, takes_feint=False),
    Manoeuvre.CLINCH: Traits(Ability.CLINCH, takes_feint=False),
    Manoeuvre.HEADLOCK: Traits(Ability.HEADLOCK, takes_power=False, takes_feint=False),
    Manoeuvre.CLOSER: Traits(takes_power=False),
    Manoeuvre.FARTHER: Traits(takes_power=False, takes_feint=False),
    Manoeuvre.PASSING: Traits(takes_power=False, takes_feint=False),
}
BARE_HANDED = (*unarmed.BLOWS, *wrestling.MANOEUVRES)
PIERCING = (Manoeuvre.THRUST, Manoeuvre.DEATHBLOW)
#: Their Ansage has its whole effect without Wuchtschlag or Finte.
WITH_FULL_ANNOUNCEMENT = (Manoeuvre.CHARGE, Manoeuvre.HAMMER, *BARE_HANDED)
#: Their `wucht:` is an Ansage that adds no damage.
_PUSHING = (Manoeuvre.KNOCKDOWN, *wrestling.MANOEUVRES)
MOST_IN_A_LUNGE, SLOWEST_CHARGE = 4, 4


def name_of(manoeuvre: Manoeuvre) -> Value:
    return say(f"manoeuvre.{manoeuvre}")


def bare_hands(kind: Manoeuvre) -> Weapon:
    talent = "Ringen" if kind in wrestling.MANOEUVRES else "Raufen"
    return structs.replace(gear.fists(), name=talent, talent=talent)


def _has_big_shield(stats: Stats) -> bool:
    """Whether a shield is held that costs AT. All others count as small."""
    shield = gear.true_shield(stats)
    return shield is not None and shield.wm[0] < 0


def check_allowed(
    ctx: RuleContext, situation: Situation, args: AttackArgs, kind: Manoeuvre, weapon: Weapon
) -> None:
    opponent = situation.opponent
    traits, style = TRAITS[kind], gear.style_of(ctx.rules, weapon.talent)
    if (args.power and not traits.takes_power) or (args.feint and not traits.takes_feint):
        raise Refusal(say("manoeuvre.no_combination", name=name_of(kind)))
    belonging = {
        "schritte": (args.steps, (Manoeuvre.CLOSER, Manoeuvre.FARTHER)),
        "gegner": (args.swept, (Manoeuvre.SWEEP,)),
        "gs": (args.own_speed, (Manoeuvre.CHARGE,)),
        "rs": (args.their_rs, PIERCING),
        "anteil": (args.share, (Manoeuvre.FLURRY,)),
    }
    for name, (typed, fitting) in belonging.items():
        if typed is not None and kind not in fitting:
            raise Refusal(say("manoeuvre.stray_option", option=name, name=name_of(fitting[0])))
    if args.feint and not style.feints:
        ctx.forbid(say("manoeuvre.wrong_weapon", name=Ability.FEINT.value, talent=weapon.talent))
    if kind in PIERCING and not style.thrusts:
        ctx.forbid(say("manoeuvre.wrong_weapon", name=name_of(kind), talent=weapon.talent))
    if kind is Manoeuvre.DISARM:
        refuse_any(ctx, disarming.obstacles(situation, weapon.talent))
    fitting_talents = (bare_hands(kind).talent,) if kind in BARE_HANDED else stunning.TALENTS
    if kind in (Manoeuvre.STUN, *BARE_HANDED) and weapon.talent not in ("", *fitting_talents):
        ctx.forbid(say("manoeuvre.wrong_weapon", name=name_of(kind), talent=weapon.talent))
    if kind is Manoeuvre.LUNGE and max(args.power, args.feint) > MOST_IN_A_LUNGE:
        ctx.forbid(say("lunge.limit", most=MOST_IN_A_LUNGE))
    if kind is Manoeuvre.CHARGE and _speed(situation, args) < SLOWEST_CHARGE:
        ctx.forbid(say("manoeuvre.too_slow", least=SLOWEST_CHARGE))
    if kind is Manoeuvre.FLURRY and gear.true_shield(situation.stats):
        ctx.forbid(say("manoeuvre.no_shield", name=name_of(kind)))
    if kind is Manoeuvre.HAMMER and opponent and opponent.stats.size == "very_large":
        ctx.forbid(say("manoeuvre.too_large"))


def _speed(situation: Situation, args: AttackArgs) -> int:
    return args.own_speed or wounds.current_speed(situation.rules, situation.actor)


def announcement(
    situation: Situation, args: AttackArgs, kind: Manoeuvre, weapon: Weapon, foes: int
) -> list[Modifier]:
    """The parts of the Ansage, which a failure carries over to the next action."""
    fixed = 0
    if kind is Manoeuvre.DISARM:
        fixed = disarming.attack_cost(weapon)
    elif kind is Manoeuvre.STUN:
        fixed = stunning.cost(weapon)
    elif kind is Manoeuvre.THROW:
        fixed = wrestling.THROW_COST
    elif TRAITS[kind].ability and kind not in (Manoeuvre.FLURRY, *BARE_HANDED):
        fixed = figure(situation.rules, f"manoeuvre.{kind}")
    if kind is Manoeuvre.SWEEP:
        fixed *= args.swept or foes
    if kind is Manoeuvre.LUNGE and situation.transient.lunge:
        fixed = 0
    power = say("why.announced" if kind in _PUSHING else "why.power")
    return [
        harder(fixed, name_of(kind)),
        harder(args.power, power),
        harder(args.feint, say("why.feint")),
    ]


def mastery(weapon: Weapon, kind: Manoeuvre, announced: Sequence[Modifier]) -> Modifier:
    """A Waffenmeister eases each part of the Ansage, by at most its Erschwernis."""
    names = (TRAITS[kind].ability or "", Ability.POWER_BLOW, Ability.FEINT)
    parts = zip(names, announced, strict=True)
    eased = sum(min(weapon.eased.get(name, 0), -part.amount) for name, part in parts)
    return Modifier(eased, "Waffenmeister")


def surcharges(situation: Situation, args: AttackArgs, kind: Manoeuvre) -> Iterator[Modifier]:
    """What a manoeuvre costs beyond its Ansage."""
    if args.zone:
        aimed = say("why.aimed", zone=zone_name(args.zone))
        yield harder(situation.rules.row(wounds.ZONES, args.zone).aimed_blow, aimed)
    begins_lunge = kind is Manoeuvre.LUNGE and not situation.transient.lunge
    if (args.feint and _has_big_shield(situation.stats)) or (
        begins_lunge and gear.true_shield(situation.stats)
    ):
        yield harder(2, say("why.own_shield"))
    if kind in PIERCING:
        theirs = situation.opponent.stats if situation.opponent else Stats()
        rs = values.rs(theirs, args.zone or Zone.BODY) if args.their_rs is None else args.their_rs
        yield harder(divide(rs, 2), say("why.half_rs"))
        if shield := gear.true_shield(theirs):
            yield harder(shield.wm[1], say("why.their_shield"))
    if kind is Manoeuvre.HEADLOCK:
        yield Modifier(wrestling.headlock_step(situation.actor, situation.opponent), name_of(kind))
    tricks = (Ability.SHIELD_2, Ability.POMMEL, Ability.DIRTY_TRICKS)
    if kind is Manoeuvre.BASH and not any(has(situation.stats, each) for each in tricks):
        yield harder(figure(situation.rules, "manoeuvre.bash"), name_of(kind))
    if kind in (Manoeuvre.CLOSER, Manoeuvre.FARTHER):
        name = "two_steps" if args.steps == 2 else kind
        yield harder(figure(situation.rules, f"manoeuvre.{name}"), name_of(kind))


def passing_modifiers(
    situation: Situation, args: PassingArgs, weapon: Weapon, *, moving: bool
) -> list[Modifier]:
    """A Passierschlag's modifiers. The first two are the striker's; the rest tell of the target."""
    rules = situation.rules
    target = situation.opponent
    instinct = args.instinct or bool(target and has(target.stats, Ability.INSTINCT))
    alert = args.alert or instinct or bool(target and has(target.stats, Ability.ALERT))
    speed = args.their_speed
    if speed is None and (args.moving or moving):
        if target is None:
            raise Refusal(say("manoeuvre.needs_speed"))
        if initiative.current(rules, target) > initiative.current(rules, situation.actor):
            speed = wounds.current_speed(rules, target)
    haste = divide(speed or 0, 5, down=rules.get(SPEED_ROUNDING))
    return [
        harder(figure(rules, "manoeuvre.passing"), name_of(Manoeuvre.PASSING)),
        Modifier(weapon.ini, say("why.weapon_ini")),
        harder(4 * alert, Ability.ALERT.value),
        harder(2 * instinct, Ability.INSTINCT.value),
        harder(haste * rules.on(MOVING_TARGET), say("why.moving_target"), MOVING_TARGET),
    ]


def effect_of(stats: Stats, amount: int, ability: Ability) -> int:
    """What a Finte or Wuchtschlag achieves: half, without its Sonderfertigkeit."""
    return amount if knows(stats, ability) else divide(amount, 2)


def feint_of(stats: Stats, args: AttackArgs, kind: Manoeuvre) -> int:
    if kind is Manoeuvre.GRIP:
        return divide(args.power, 2)
    return args.feint if kind in BARE_HANDED else effect_of(stats, args.feint, Ability.FEINT)


def push_of(stats: Stats, args: AttackArgs, kind: Manoeuvre) -> int:
    """The Erschwernis of the check that a hit asks of its victim."""
    if kind is Manoeuvre.DISARM:
        return disarming.grip_penalty(stats) + feint_of(stats, args, kind)
    return args.power if kind in _PUSHING else 0


def plain_damage(situation: Situation, args: BlowArgs | TpArgs, weapon: Weapon) -> Damage:
    bonuses = {
        "strength": values.strength_bonus(situation.stats, weapon),
        "effects": situation.actor.effect_on("tp"),
    }
    return Damage(args.dice or weapon.tp, bonuses=bonuses, stuns=weapon.stuns and not args.dice)


def shaped_damage(
    situation: Situation, args: AttackArgs, kind: Manoeuvre, weapon: Weapon
) -> Damage:
    if kind is Manoeuvre.THROW:
        return Damage(
            wrestling.THROW_DICE, bonuses={"power": args.power}, stuns=True, zone=Zone.BODY
        )
    if kind in (Manoeuvre.DISARM, *wrestling.MANOEUVRES):
        return Damage()
    damage = plain_damage(situation, args, weapon)
    damage.zone = args.zone
    damage.stuns |= kind is Manoeuvre.STUN or kind in unarmed.BLOWS
    if kind in WITH_FULL_ANNOUNCEMENT:
        damage.bonuses["power"] = args.power
    elif kind is not Manoeuvre.KNOCKDOWN:
        damage.bonuses["power"] = effect_of(situation.stats, args.power, Ability.POWER_BLOW)
    if kind is Manoeuvre.CHARGE:
        damage.bonuses["charge"] = 4 + divide(_speed(situation, args), 2)
    if kind is Manoeuvre.HAMMER:
        damage.factor = 3
    if kind in PIERCING:
        damage.ignores_armour, damage.threshold_shift = True, -2
        damage.extra_wounds = damage.weapon_factor = 2 if kind is Manoeuvre.DEATHBLOW else 1
    return damage
