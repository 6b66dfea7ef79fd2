"""What every attack by a unit shares: its target, the side struck, and the roll to hit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from bot.arguments import Number
from bot.combat.checks import Decided
from bot.combat.modifiers import Modifier, Sum, first_given, total
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import AttackArgs
from bot.rulesets.mechwarrior.attacks.hit_quality import HitRule
from bot.rulesets.mechwarrior.attacks.target_number import last_move, shared_parts
from bot.rulesets.mechwarrior.battle import Battle, MechFighter, require
from bot.rulesets.mechwarrior.checks import Roll, SkillTest, skill_test
from bot.rulesets.mechwarrior.computed import BASE_TN, as_if_computed, is_computed
from bot.rulesets.mechwarrior.damage import aircraft
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.questions import AttackType, RolledAttack, Strike
from bot.rulesets.mechwarrior.rules import (
    AIMED_SHOT,
    GLANCING_BLOW,
    INFANTRY_COVER,
    INFANTRY_TARGET,
    LOOSE_FORMATION,
    SHIELDING,
)
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Cover, Location, Side, Stats, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value, commas, dots

LEG_AIM = Setting(say, "mech.bein mech.aim-leg", Number(0, 30), 9, rule=AIMED_SHOT, assumed=True)
LOOSE_MODIFIER = Setting(say, "mech.locker mech.loose", Number(0, 10), 2, rule=LOOSE_FORMATION)


@dataclass(frozen=True, slots=True)
class ToHit:
    """One roll to hit one target."""

    test: SkillTest
    hit_rule: HitRule
    strike: Strike
    target: MechFighter | None = None
    shield: MechFighter | None = None
    #: Where a target number that was not typed came from.
    tn_source: Value = ""
    #: A second target gets what missed the first.
    takes_rest: bool = False
    #: How the target number adds up, where it is computed.
    tn_sum: Sum | None = None
    #: The target number as it would be computed, whatever was typed, stored or left open.
    computed_tn: int | None = None
    #: What the GM needs to know to supply a target number.
    situation: Value = ""

    def decide(self, dice: Dice) -> Decided[str, Roll]:
        roll = checks.decide(self.test, dice, "attack")
        return Decided(self.hit_rule.outcome(roll.margin, roll.fumbled), roll)

    def attempt(self, roll: Roll) -> RolledAttack:
        return RolledAttack(
            self.strike,
            roll.total,
            self.test.modifier,
            roll.fumbled,
            self.target.id if self.target else None,
            self.hit_rule.shielding,
            self.shield.id if self.shield else None,
            takes_rest=self.takes_rest,
            computed_tn=self.computed_tn,
        )


def is_heavy(rules: ChannelRules, unit: Unit) -> bool:
    """A 'Mech or a heavy vehicle."""
    is_large_vehicle = unit.kind is UnitKind.VEHICLE and unit.tons >= figure(rules, "heavy_tons")
    return unit.is_mech or is_large_vehicle


def prepare_to_hit(
    battle: Battle,
    args: AttackArgs,
    actor: MechFighter,
    target: MechFighter | None,
    strike: Strike,
    skill_key: str,
    modifiers: Iterable[Modifier],
    weapon_parts: Callable[[ChannelRules], Iterable[Modifier]] = lambda rules: (),
    typed_tn: int | None = None,
    *,
    hexes: int | None = None,
    band: str = "",
) -> ToHit:
    """`weapon_parts` count only where the target number is computed.

    Where there is none, the GM is told `hexes` and the range `band` to supply it by.
    """
    rules, side = battle.rules, _side_struck(battle, args, actor, target)
    changes = [*modifiers, *_aimed(rules, args, target, side)]
    at_infantry = is_infantry(args, target)
    cover = args.cover or (target.stats.now.cover if target else Cover.NONE)
    if at_infantry:
        battle.report.cite(INFANTRY_TARGET)
        by_unit = strike.manner is not AttackType.INFANTRY
        changes += _against_infantry(rules, args, actor, target, cover, by_unit=by_unit)
    shield, shielding = _shield_of(battle, args, actor, target)
    tn, source = _target_number(rules, args, actor, target)
    if typed_tn is not None:
        tn, source = typed_tn, "typed"
    is_counted = tn is None and is_computed(rules)
    formula = battle if is_counted else structs.replace(battle, rules=as_if_computed(rules))
    is_air_attack = from_the_air(args, actor, target)
    parts = [*shared_parts(formula, actor, target, strike.manner, from_the_air=is_air_attack)]
    base, own = formula.rules.get(BASE_TN), list(weapon_parts(formula.rules))
    computed_tn = base + total(parts)
    if is_counted:
        tn, changes = computed_tn, [*own, *changes]
    elif at_infantry:
        computed_tn = figure(rules, "infantry_attribute")
    else:
        computed_tn += total(own)
    test = skill_test(battle, args, actor, skill_key, tn, [*changes, *shielding], "attack")
    test = replace(test, tn=tn)
    if source in ("stored", "average") and target:
        test = replace(test, tn_audience=target.stats_visible_to)
    strike = structs.replace(
        strike,
        side=side,
        aim=args.location,
        aim_part=args.part,
        at_infantry=at_infantry,
        in_the_open=cover is Cover.OPEN,
    )
    hit_rule = HitRule(rules.on(GLANCING_BLOW), total(shielding))
    is_reported = source not in ("", "typed")
    note = say(f"attack.tn_{source}", tn=tn or 0, target=target or "") if is_reported else ""
    return ToHit(
        test,
        hit_rule,
        strike,
        target,
        shield,
        note,
        tn_sum=Sum(base, tuple(parts), test.who_sees_numbers) if is_counted else None,
        computed_tn=computed_tn,
        situation=_situation(battle, target, hexes, band) if tn is None else "",
    )


def from_the_air(args: AttackArgs, actor: MechFighter, target: MechFighter | None) -> bool:
    """A fighter that fires at the ground is striking, unless it strafes."""
    is_on_the_ground = target and target.stats.unit.kind not in (UnitKind.AIRCRAFT, None)
    is_fighter = actor.stats.unit.kind is UnitKind.AIRCRAFT and not args.typed("striking")
    return args.from_the_air or bool(is_fighter and is_on_the_ground)


def _situation(battle: Battle, target: MechFighter | None, hexes: int | None, band: str) -> Value:
    """Distance, range band and the target's movement."""
    far = commas((say("move.hexes", hexes=hexes), say(f"modifier.{band}_range"))) if hexes else ""
    if target is None:
        return far
    move = last_move(battle, target)
    spent = say("move.points", points=target.restrict(move.points)) if move.points else ""
    return dots((far, commas((say(f"target_move.{move.mode}"), spent))))


def is_infantry(args: AttackArgs, target: MechFighter | None) -> bool:
    typed = args.infantry or args.loose or args.cover is not None or args.reflexes is not None
    kind = target.stats.unit.kind if target else None
    if typed and kind not in (UnitKind.INFANTRY, None):
        raise Refusal(say("attack.not_infantry", who=target or ""))
    return typed or kind is UnitKind.INFANTRY


def _target_number(
    rules: ChannelRules, args: AttackArgs, actor: MechFighter, target: MechFighter | None
) -> tuple[int | None, str]:
    """The target number and where it comes from. For infantry it is their own attribute."""
    stats, at_infantry = target.stats if target else Stats(), is_infantry(args, target)
    attributes = stats.person.attributes if at_infantry else {}
    stored = first_given(stats.unit.target_number, attributes.get("rfl"), attributes.get("int"))
    sources = {
        "typed": first_given(args.tn, args.reflexes),
        "remembered": actor.stats.now.round.target_numbers.get(target.id) if target else None,
        "stored": stored,
        "average": figure(rules, "infantry_attribute") if at_infantry else None,
    }
    return next(((tn, name) for name, tn in sources.items() if tn is not None), (None, ""))


def _side_struck(
    battle: Battle, args: AttackArgs, actor: MechFighter, target: MechFighter | None
) -> Side:
    if args.side is Side.ABOVE and target and target.stats.unit.kind is not UnitKind.AIRCRAFT:
        raise Refusal(say("attack.above_only_aircraft"))
    board = battle.board
    arc = board.arc_of(target.id, actor.id) if board and target else None
    return args.side or (Side(arc.value) if arc else Side.FRONT)


def _aimed(
    rules: ChannelRules, args: AttackArgs, target: MechFighter | None, side: Side
) -> Iterator[Modifier]:
    if (location := args.location) is None:
        if args.part:
            raise Refusal(say("attack.part_needs_location"))
        return
    unit = target.stats.unit if target else Unit()
    anatomy.require_location(unit, location)
    if unit.kind is UnitKind.AIRCRAFT:
        aircraft.require_reachable(rules, side, location)
    if location is Location.HEAD:
        amount = figure(rules, "aim_head")
    elif location in anatomy.legs_of(unit):
        amount = rules.get(LEG_AIM)
    else:
        is_limb = location in (*anatomy.ARMS, Location.LEFT_WING, Location.RIGHT_WING)
        amount = figure(rules, "aim_arm" if is_limb else "aim_torso")
    rule = rules.if_on(AIMED_SHOT)
    amount -= 0 if rule else figure(rules, "aim_surcharge")
    yield Modifier(amount, say("modifier.aimed", location=anatomy.place(unit, location)), rule)
    if args.part:
        yield Modifier(figure(rules, "aim_part"), say(f"part.{args.part}"), rule)


def _against_infantry(
    rules: ChannelRules,
    args: AttackArgs,
    actor: MechFighter,
    target: MechFighter | None,
    cover: Cover,
    *,
    by_unit: bool,
) -> Iterator[Modifier]:
    if by_unit and is_heavy(rules, actor.stats.unit):
        yield modifier(rules, "infantry_target", INFANTRY_TARGET)
    is_squad = target and target.stats.unit.troopers.now <= figure(rules, "infantry_squad")
    if args.loose if args.typed("loose") else target and is_squad and target.stats.now.loose:
        yield Modifier(rules.get(LOOSE_MODIFIER), say("modifier.loose"), LOOSE_FORMATION)
    if cover in (Cover.TAKEN, Cover.TRENCH) and not from_the_air(args, actor, target):
        name = "infantry_cover" if cover is Cover.TAKEN else "infantry_trench"
        yield modifier(rules, name, INFANTRY_COVER)


def _shield_of(
    battle: Battle, args: AttackArgs, actor: MechFighter, target: MechFighter | None
) -> tuple[MechFighter | None, list[Modifier]]:
    if args.shielded:
        require(battle.rules, SHIELDING)
    size = args.shielded
    may_shield = battle.rules.on(SHIELDING) and size != ""
    shields = (
        each
        for each in (battle.fight.fighters if battle.fight and may_shield else ())
        if target and target.id in each.stats.now.round.shields and each is not actor
        if not (each.hidden or anatomy.is_wrecked(each.stats.unit))
        if _is_between(battle, actor, each, target)
    )
    shield = next(shields, None)
    if shield and size is None:
        unit = shield.stats.unit
        size = ("large" if unit.large else "vehicle") if unit.kind is UnitKind.VEHICLE else "mech"
    return shield, [modifier(battle.rules, f"shield_{size}", SHIELDING)] if size else []


def _is_between(
    battle: Battle, actor: MechFighter, shield: MechFighter, target: MechFighter
) -> bool:
    """Whether the shot passes the shield, as it does unless the map has that behind the target."""
    to_shield, to_target = battle.hexes_between(actor, shield), battle.hexes_between(actor, target)
    return to_shield is None or to_target is None or to_shield <= to_target


def mark_attack(actor: MechFighter, target: MechFighter | None, tn: int | None) -> None:
    """What any attack leaves behind. An aircraft's target fires back as if that were overhead."""
    actor.stats.now.round.has_attacked = bool(actor.id)
    is_aircraft = actor.stats.unit.kind is UnitKind.AIRCRAFT
    if target and is_aircraft and actor.id not in target.stats.now.strafed_by:
        target.stats.now.strafed_by.append(actor.id)
    remember(actor, target, tn)


def remember(actor: MechFighter, target: MechFighter | None, tn: int | None) -> None:
    """Keep a target number for the rest of the round."""
    if target and tn is not None:
        actor.stats.now.round.target_numbers[target.id] = tn
