"""The options of a shot, which weapons they fit, and what the situation adds to it."""

from collections.abc import Callable, Iterator, Sequence

from bot.arguments import SWITCH, Number, flag, option, words
from bot.arguments.kinds import localised
from bot.combat.board import Cell
from bot.combat.modifiers import Modifier, first_given
from bot.combat.rules import ChannelRules, Setting
from bot.framework import CommandContext
from bot.rulesets.mechwarrior.attacks import ranges
from bot.rulesets.mechwarrior.attacks.aiming import Attacking, board_of
from bot.rulesets.mechwarrior.attacks.overload import overload_of
from bot.rulesets.mechwarrior.battle import Combatant, require
from bot.rulesets.mechwarrior.checks import SKILL, TARGET_NUMBER
from bot.rulesets.mechwarrior.figures import figure, from_total_warfare, modifier
from bot.rulesets.mechwarrior.harm.heat import effects_at
from bot.rulesets.mechwarrior.rules import (
    AIR_TO_GROUND,
    GROUND_TO_AIR,
    INHIBITOR,
    SHIELDING,
    SUSTAINED_FIRE,
    TWO_TARGETS,
)
from bot.rulesets.mechwarrior.state import Kind, Mode, Mount, Part
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.weapons import Family, Weapon
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

WEAPON_MODIFIERS = Setting(say, "mech.waffenmod mech.weapon-modifiers", SWITCH, False)

SUSTAINED = (Family.AC, Family.LIGHT_AC, Family.ULTRA)
RAPID = (Family.ULTRA, Family.ROTARY)
GUIDED = (Family.LRM, Family.SRM)
SPLITTING = (*SUSTAINED, Family.ROTARY, Family.LBX, Family.MG, Family.FLAMER, Family.PULSE)
#: Hex 0909, where a fighter counts as being while it is not on the map.
MIDDLE_OF_THE_MAP = Cell(8, 8)
BLINDING_SENSOR_HITS = 2


class Fire(Attacking):
    weapons = words("waffen weapons")
    overload = flag("überladen overload überladung")
    hexes = option("distanz range entfernung felder hexes", Number(0, 999))
    metres = option("meter metres meters", Number(0, 99_999))
    clan = flag("clan")
    origin = option("aus from", anatomy.LOCATION)
    rearward = flag("heckwaffe rearward")
    sustained = option("dauerfeuer sustained", Number(0, 20))
    rate = option("schüsse shots", Number(1, 6))
    cluster = flag("cluster")
    artemis = flag("artemis")
    split = flag("teilen split")
    second_tn = option("mw2 tn2", TARGET_NUMBER)
    bypass = flag("umgehen bypass")
    bypassed = option("umgangen bypassed", Number(0, 99))
    left = option("munition ammo", Number(1, 999))
    uninhibited = flag("ohne-inhibitor uninhibited")
    luck_tn = option("glück-mw luck-tn glück luck", TARGET_NUMBER)
    luck_bonus = option("glück-bonus luck-bonus", SKILL)
    shielding = flag("abschirmend shielding")
    striking = flag("striking")
    strafing = flag("strafing")
    altitude = option("höhe altitude", Number(0, 99))
    anti_air = flag("flak anti-air")
    returning = flag("gegenfeuer return-fire")

    @property
    def from_the_air(self) -> bool:
        return self.striking or self.strafing


def has_inhibitor(weapon: Weapon) -> bool:
    return weapon.family is Family.PPC and weapon.minimum > 0


_FITS: dict[str, Callable[[Weapon], bool]] = {
    "sustained": lambda weapon: weapon.family in SUSTAINED,
    "rate": lambda weapon: weapon.family in RAPID,
    "cluster": lambda weapon: weapon.family is Family.LBX,
    "artemis": lambda weapon: weapon.family in GUIDED,
    "uninhibited": has_inhibitor,
}


def require_fitting(
    rules: ChannelRules, args: Fire, weapons: Sequence[Weapon], *, split: bool
) -> None:
    """In a salvo an option holds for the weapons that it fits, but it must fit one."""
    for attribute, fits in _FITS.items():
        if getattr(args, attribute) and not any(map(fits, weapons)):
            name = localised(getattr(Fire, attribute).names)
            raise Refusal(say("fire.option_misfit", option=name, weapon=weapons[0]))
    if args.overload and not any(weapon.overload_dice for weapon in weapons):
        overload_of(rules, weapons[0])
    if (args.bypassed is not None or args.left) and not args.bypass:
        raise Refusal(say("fire.needs_bypass"))
    if args.striking and args.strafing:
        raise Refusal(say("fire.one_air_attack"))
    for is_used, rule in (
        (args.sustained, SUSTAINED_FIRE),
        (args.uninhibited, INHIBITOR),
        (args.shielding, SHIELDING),
        (split, TWO_TARGETS),
    ):
        if is_used:
            require(rules, rule)
    if split and (whole := next((w for w in weapons if w.family not in SPLITTING), None)):
        raise Refusal(say("fire.cannot_split", weapon=whole, rule=TWO_TARGETS))


def _altitude(args: Fire, actor: Combatant, target: Combatant | None) -> int | None:
    """Of a fighter that is fired at from the ground."""
    is_flying = target and target.stats.unit.kind is Kind.AIRCRAFT and target.stats.now.altitude
    if args.altitude is None and target and is_flying:
        return None if actor.stats.unit.kind is Kind.AIRCRAFT else target.stats.now.altitude
    return first_given(args.altitude, 0 if args.returning or args.anti_air else None)


def distance_to(
    ctx: CommandContext, args: Fire, actor: Combatant, target: Combatant | None
) -> ranges.Distance | None:
    rules, altitude = ctx.rules, _altitude(args, actor, target)
    distance = ranges.distance_of(rules, args.hexes, args.metres)
    distance = distance or ranges.distance_of(rules, _on_map(ctx, actor, target, altitude), None)
    if altitude is None:
        return distance
    was_strafed = target is not None and target.id in actor.stats.now.strafed_by
    returning = args.returning if args.typed("returning") else was_strafed
    ground = 0 if returning or distance is None else distance.hexes
    above = altitude * figure(rules, "hexes_per_altitude")
    line = say("fire.into_the_air", ground=ground, above=above, hexes=ground + above)
    ctx.report.add(line, GROUND_TO_AIR)
    hexes = ground + above
    return ranges.Distance(hexes, hexes * rules.get(ranges.HEX_METRES), ignores_minimum=returning)


def _on_map(
    ctx: CommandContext, actor: Combatant, target: Combatant | None, altitude: int | None
) -> int | None:
    board = board_of(ctx)
    if board is None or target is None or (start := board.cell_of(actor.id)) is None:
        return None
    end = board.cell_of(target.id)
    if altitude is not None:
        return board.distance(start, end or MIDDLE_OF_THE_MAP)
    if end and actor.stats.unit.kind is not Kind.AIRCRAFT and board.line(start, end).walls:
        ctx.forbid(say("fire.no_line_of_sight"))
    return board.distance(start, end) if end else None


def dispersion(rules: ChannelRules, distance: ranges.Distance | None) -> Modifier:
    if distance is None:
        raise Refusal(say("fire.needs_distance", rule=INHIBITOR))
    steps = distance.metres // max(1, figure(rules, "inhibitor_metres"))
    amount = max(figure(rules, "inhibitor_least"), figure(rules, "inhibitor_luck") - steps)
    return Modifier(amount, say("modifier.metres", metres=distance.metres), INHIBITOR)


def of_weapon(rules: ChannelRules, weapon: Weapon, *, clusters: bool) -> list[Modifier]:
    amount = weapon.to_hit + figure(rules, "cluster_round") * clusters
    return [from_total_warfare(rules, "weapon", amount)] if rules.get(WEAPON_MODIFIERS) else []


def of_shooter(
    ctx: CommandContext, args: Fire, actor: Combatant, mount: Mount | None, target: Combatant | None
) -> Iterator[Modifier]:
    rules, unit, now = ctx.rules, actor.stats.unit, actor.stats.now
    sensors = anatomy.hits(unit, Part.SENSORS)
    if sensors >= BLINDING_SENSOR_HITS:
        ctx.forbid(say("fire.blind"), audience=actor.stats_visible_to)
    yield from_total_warfare(rules, "sensors", figure(rules, "sensors") * bool(sensors))
    yield from_total_warfare(rules, "heat", effects_at(rules, now.heat).to_hit)
    arm = [mount.location] if mount else []
    if anatomy.hits(unit, Part.SHOULDER, within=arm):
        yield from_total_warfare(rules, "shoulder", figure(rules, "shoulder"))
    else:
        lost = anatomy.hits(unit, Part.UPPER_ARM, Part.LOWER_ARM, within=arm)
        yield from_total_warfare(rules, "arm_actuator", figure(rules, "arm_actuator") * lost)
    if args.shielding if args.typed("shielding") else now.round.mode is Mode.SHIELD:
        yield modifier(rules, "shielding", SHIELDING)
    if args.from_the_air:
        yield modifier(rules, "striking" if args.striking else "strafing", AIR_TO_GROUND)
    has_radar = args.anti_air if args.typed("anti_air") else unit.anti_air
    if has_radar and _altitude(args, actor, target) is not None:
        yield modifier(rules, "anti_air", GROUND_TO_AIR)
