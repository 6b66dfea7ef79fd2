"""What every attack by a unit shares: its target, the side struck, and the check to hit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from msgspec import structs

from bot.arguments import Choice, Number, flag, option
from bot.combat.board import Board
from bot.combat.modifiers import Modifier, first_given
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.framework import CommandContext
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import check_of
from bot.rulesets.mechwarrior.attacks.strikes import Judge
from bot.rulesets.mechwarrior.battle import Combatant, require
from bot.rulesets.mechwarrior.checks import Checking, Roll, SkillTest
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import aircraft
from bot.rulesets.mechwarrior.people.skills import ATTRIBUTE
from bot.rulesets.mechwarrior.questions import Attempt, Manner, Strike
from bot.rulesets.mechwarrior.rules import (
    AIMED_SHOT,
    GLANCING,
    INFANTRY_COVER,
    INFANTRY_TARGET,
    LOOSE_FORMATION,
    SHIELDING,
)
from bot.rulesets.mechwarrior.state import Cover, Kind, Location, Side, Stats, Unit
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.units.values import COVER
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

LEG_AIM = Setting(say, "mech.bein mech.aim-leg", Number(0, 30), 9, rule=AIMED_SHOT, assumed=True)
LOOSE_MODIFIER = Setting(say, "mech.locker mech.loose", Number(0, 10), 2, rule=LOOSE_FORMATION)

SHIELD = Choice(
    {"mech": "mech", "fahrzeug vehicle": "vehicle", "groß large": "large", "nein no": ""}
)


class Attacking(Checking):
    side = option("seite side", anatomy.SIDE)
    location = option("zone location trefferzone", anatomy.LOCATION)
    part = option("teil part", anatomy.PART)
    shielded = option("abgeschirmt shielded", SHIELD)
    infantry = flag("infanterie infantry")
    reflexes = option("rfl", ATTRIBUTE)
    loose = flag("locker loose")
    cover = option("deckung cover", COVER)

    @property
    def from_the_air(self) -> bool:
        """Such an attack ignores cover."""
        return False


@dataclass(frozen=True, slots=True)
class Aim:
    """One roll to hit one target."""

    check: SkillTest
    judge: Judge
    strike: Strike
    target: Combatant | None = None
    shield: Combatant | None = None
    #: Where a target number that was not typed came from.
    tn_source: Value = ""
    #: A second target gets what missed the first.
    takes_rest: bool = False

    def outcome(self, dice: Dice) -> str:
        roll = checks.decide(self.check, dice, "attack")
        return self.judge.outcome(roll.margin, roll.fumbled)

    def attempt(self, roll: Roll) -> Attempt:
        return Attempt(
            self.strike,
            roll.total,
            self.check.modifier,
            roll.fumbled,
            self.target.id if self.target else None,
            self.judge.shielding,
            self.shield.id if self.shield else None,
            takes_rest=self.takes_rest,
        )


def board_of(ctx: CommandContext) -> Board | None:
    fight = ctx.fight.running(GAME)
    return fight.board if fight else None


def is_heavy(rules: ChannelRules, unit: Unit) -> bool:
    """A 'Mech or a heavy vehicle. Whoever rolls without a sheet is taken for a 'Mech."""
    is_large_vehicle = unit.kind is Kind.VEHICLE and unit.tons >= figure(rules, "heavy_tons")
    return unit.kind in (Kind.MECH, None) or is_large_vehicle


def take_aim(
    ctx: CommandContext,
    args: Attacking,
    actor: Combatant,
    target: Combatant | None,
    strike: Strike,
    skill_key: str,
    modifiers: Iterable[Modifier],
) -> Aim:
    rules, side = ctx.rules, _side_struck(ctx, args, actor, target)
    changes = [*modifiers, *_aimed(rules, args, target, side)]
    at_infantry = is_infantry(args, target)
    cover = args.cover or (target.stats.now.cover if target else Cover.NONE)
    if at_infantry:
        ctx.report.cite(INFANTRY_TARGET)
        by_unit = strike.manner is not Manner.INFANTRY
        changes += _against_infantry(rules, args, actor, target, cover, by_unit=by_unit)
    shield, shielding = _shield_of(ctx, args, actor, target)
    tn, source = _target_number(rules, args, actor, target)
    check = check_of(ctx, args, actor, skill_key, tn, [*changes, *shielding], "attack")
    if source in ("stored", "average") and target:
        check = replace(check, tn_audience=target.stats_visible_to)
    strike = structs.replace(
        strike,
        side=side,
        aim=args.location,
        aim_part=args.part,
        at_infantry=at_infantry,
        in_the_open=cover is Cover.OPEN,
    )
    judge = Judge(rules.on(GLANCING), sum(each.amount for each in shielding))
    is_told = source not in ("", "typed")
    note = say(f"attack.tn_{source}", tn=tn or 0, target=target or "") if is_told else ""
    return Aim(check, judge, strike, target, shield, note)


def is_infantry(args: Attacking, target: Combatant | None) -> bool:
    typed = args.infantry or args.loose or args.cover is not None or args.reflexes is not None
    kind = target.stats.unit.kind if target else None
    if typed and kind not in (Kind.INFANTRY, None):
        raise Refusal(say("attack.not_infantry", who=target or ""))
    return typed or kind is Kind.INFANTRY


def _target_number(
    rules: ChannelRules, args: Attacking, actor: Combatant, target: Combatant | None
) -> tuple[int | None, str]:
    """And where it comes from. Infantry's own attribute is its target number."""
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
    ctx: CommandContext, args: Attacking, actor: Combatant, target: Combatant | None
) -> Side:
    if args.side is Side.ABOVE and target and target.stats.unit.kind is not Kind.AIRCRAFT:
        raise Refusal(say("attack.above_only_aircraft"))
    board = board_of(ctx)
    arc = board.arc_of(target.id, actor.id) if board and target else None
    return args.side or (Side(arc.value) if arc else Side.FRONT)


def _aimed(
    rules: ChannelRules, args: Attacking, target: Combatant | None, side: Side
) -> Iterator[Modifier]:
    if (location := args.location) is None:
        if args.part:
            raise Refusal(say("attack.part_needs_location"))
        return
    unit = target.stats.unit if target else Unit()
    anatomy.require_location(unit, location)
    if unit.kind is Kind.AIRCRAFT:
        aircraft.require_reachable(rules, side, location)
    if location is Location.HEAD:
        amount = figure(rules, "aim_head")
    elif location in anatomy.legs_of(unit):
        amount = rules.get(LEG_AIM)
    else:
        is_limb = location in (*anatomy.ARMS, Location.LEFT_WING, Location.RIGHT_WING)
        amount = figure(rules, "aim_arm" if is_limb else "aim_torso")
    rule = AIMED_SHOT if rules.on(AIMED_SHOT) else None
    amount -= 0 if rule else figure(rules, "aim_surcharge")
    yield Modifier(amount, say("modifier.aimed", location=anatomy.place(unit, location)), rule)
    if args.part:
        yield Modifier(figure(rules, "aim_part"), say(f"part.{args.part}"), rule)


def _against_infantry(
    rules: ChannelRules,
    args: Attacking,
    actor: Combatant,
    target: Combatant | None,
    cover: Cover,
    *,
    by_unit: bool,
) -> Iterator[Modifier]:
    if by_unit and is_heavy(rules, actor.stats.unit):
        yield modifier(rules, "infantry_target", INFANTRY_TARGET)
    is_squad = target and target.stats.unit.troopers.now <= figure(rules, "infantry_squad")
    if args.loose if args.typed("loose") else target and is_squad and target.stats.now.loose:
        yield Modifier(rules.get(LOOSE_MODIFIER), say("modifier.loose"), LOOSE_FORMATION)
    if cover in (Cover.TAKEN, Cover.TRENCH) and not args.from_the_air:
        name = "infantry_cover" if cover is Cover.TAKEN else "infantry_trench"
        yield modifier(rules, name, INFANTRY_COVER)


def _shield_of(
    ctx: CommandContext, args: Attacking, actor: Combatant, target: Combatant | None
) -> tuple[Combatant | None, list[Modifier]]:
    if args.shielded:
        require(ctx.rules, SHIELDING)
    fight, size = ctx.fight.running(GAME), args.shielded
    shields = (
        each
        for each in (fight.fighters if fight and ctx.rules.on(SHIELDING) and size != "" else ())
        if target and target.id in each.stats.now.round.shields and each is not actor
        if not (each.hidden or anatomy.is_wrecked(each.stats.unit))
        if _is_between(ctx, actor, each, target)
    )
    shield = next(shields, None)
    if shield and size is None:
        unit = shield.stats.unit
        size = ("large" if unit.large else "vehicle") if unit.kind is Kind.VEHICLE else "mech"
    return shield, [modifier(ctx.rules, f"shield_{size}", SHIELDING)] if size else []


def _is_between(
    ctx: CommandContext, actor: Combatant, shield: Combatant, target: Combatant
) -> bool:
    """On the map a shot passes the shield unless that stands behind the target."""
    board = board_of(ctx)
    to_shield = board.distance_between(actor.id, shield.id) if board else None
    to_target = board.distance_between(actor.id, target.id) if board else None
    return to_shield is None or to_target is None or to_shield <= to_target


def mark_strafed(actor: Combatant, target: Combatant | None) -> None:
    """Whom a fighter has just attacked can fire back as if it were overhead."""
    is_aircraft = actor.stats.unit.kind is Kind.AIRCRAFT
    if target and is_aircraft and actor.id not in target.stats.now.strafed_by:
        target.stats.now.strafed_by.append(actor.id)


def remember(actor: Combatant, target: Combatant | None, tn: int | None) -> None:
    """A target number holds for the rest of the round."""
    if target and tn is not None:
        actor.stats.now.round.target_numbers[target.id] = tn
