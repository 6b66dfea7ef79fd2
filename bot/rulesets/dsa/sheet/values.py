"""What follows from a sheet and its gear, before any wound or circumstance. None is unknown."""

import math
from collections.abc import Sequence

from bot.arguments import Choice
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.rules import IMPROVED_SHIELD, LOWER_BE_LIMIT, SHIELD_BURDEN
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has, level
from bot.rulesets.dsa.state import (
    ActionKind,
    Attribute,
    DsaFighter,
    Missile,
    Shield,
    Stats,
    Weapon,
    Zone,
)
from bot.rulesets.dsa.wording import say
from bot.wording import Value

BE_ROUNDS_UP = Setting(
    say,
    "dsa.be-runden dsa.be-rounding",
    Choice({"aufrunden up": True, "runden nearest": False}),
    True,
    rule=LOWER_BE_LIMIT,
)

REFLEX_BONUS = 4
#: Off the AT and PA of a related talent, and off the FK-Basis, for a talent that is not learnt.
RELATED_LOSS, UNLEARNT_FK_LOSS = (2, 3), 5
_UNARMED_STYLES = {
    "Raufen": (Ability.GLADIATOR_STYLE, Ability.HAMMER_FIST, Ability.HRURUZAT, Ability.MERCENARIO),
    "Ringen": (Ability.GLADIATOR_STYLE, Ability.BORNLAND_STYLE, Ability.UNAU_STYLE),
}


def formula(stats: Stats, names: Sequence[Attribute], by: int) -> int | None:
    known = [stats.attributes[name] for name in names if name in stats.attributes]
    return divide(sum(known), by) if len(known) == len(names) else None


def at_base(stats: Stats) -> int | None:
    return formula(stats, ("MU", "GE", "KK"), 5) if stats.at_base is None else stats.at_base


def pa_base(stats: Stats) -> int | None:
    return formula(stats, ("IN", "GE", "KK"), 5) if stats.pa_base is None else stats.pa_base


def fk_base(stats: Stats) -> int | None:
    return formula(stats, ("IN", "FF", "KK"), 5) if stats.fk_base is None else stats.fk_base


def reflex_bonus(stats: Stats) -> int:
    return (0, REFLEX_BONUS, REFLEX_BONUS + 2)[level(stats, Ability.REFLEXES, Ability.INSTINCT)]


def ini_base(stats: Stats) -> int | None:
    if stats.ini_base is not None:
        return stats.ini_base
    base = formula(stats, ("MU", "MU", "IN", "GE"), 5)
    return None if base is None else base + stats.ini_modifier + reflex_bonus(stats)


def armour_be(rules: ChannelRules, stats: Stats) -> int:
    if stats.be is not None:
        return stats.be
    if not (pieces := stats.held.armour):
        return 0
    weight = round(sum(piece.be for piece in pieces), 3)
    rounded = math.ceil(weight) if rules.get(BE_ROUNDS_UP) else math.floor(weight + 0.5)
    habit = level(stats, Ability.ARMOUR_1, Ability.ARMOUR_2, Ability.ARMOUR_3)
    # Rüstungsgewöhnung I holds for one kind of armour, II for all, and III counts double.
    relief = any(piece.familiar for piece in pieces) if habit == 1 else max(0, habit - 1)
    return max(0, rounded - relief)


def shield_be(rules: ChannelRules, stats: Stats) -> int:
    shield = gear.true_shield(stats, or_on_back=True)
    return max(0, -shield.wm[0]) if shield and rules.on(SHIELD_BURDEN) else 0


def be(rules: ChannelRules, stats: Stats) -> int:
    return armour_be(rules, stats) + shield_be(rules, stats)


def _highest_be(rules: ChannelRules) -> int:
    """For all that the base rules allow only up to BE 4."""
    return 3 if rules.on(LOWER_BE_LIMIT) else 4


def is_encumbered(rules: ChannelRules, stats: Stats) -> bool:
    return be(rules, stats) > _highest_be(rules)


def warn_if_encumbered(ctx: RuleContext, fighter: DsaFighter, what: Value) -> None:
    if is_encumbered(ctx.rules, fighter.stats):
        cited, most = ctx.rules.in_force(LOWER_BE_LIMIT), _highest_be(ctx.rules)
        line = say("warn.encumbered", what=what, most=most)
        ctx.report.warn(line, *cited, audience=fighter.stats_visible_to)


def rs(stats: Stats, zone: Zone) -> int:
    """With `Zone.BODY`, the overall RS."""
    if zone is Zone.BODY:
        return math.floor(gear.overall({z: rs(stats, z) for z in gear.ZONE_WEIGHTS}) + 0.5)
    worn = stats.natural_rs + sum(piece.rs.get(zone, 0) for piece in stats.held.armour)
    return stats.zone_rs.get(zone, worn if stats.rs is None else stats.rs)


def talent_value(stats: Stats, name: str) -> int | None:
    talent = gear.entry(stats.talents, name)
    return talent.value if talent else None


def strength_bonus(stats: Stats, weapon: Weapon) -> int:
    if weapon.strength is None or "KK" not in stats.attributes:
        return 0
    threshold, step = weapon.strength
    return int((stats.attributes["KK"] - threshold) / step)


def _talent_share(rules: ChannelRules, stats: Stats, talent: str, column: int) -> int | None:
    """The AT (0) or PA (1) of a melee talent: as learnt, else the base or a related one's."""
    if learnt := gear.entry(stats.combat, talent):
        return learnt[column] + any(has(stats, each) for each in _UNARMED_STYLES.get(talent, ()))
    base = pa_base(stats) if column else at_base(stats)
    names = gear.style_of(rules, talent).related.split("|") if stats.combat else ()
    related = filter(None, (gear.entry(stats.combat, name) for name in names if name))
    derived = [each[column] - RELATED_LOSS[column] for each in related]
    return max(derived if base is None else (base, *derived), default=None)


def weapon_value(rules: ChannelRules, stats: Stats, weapon: Weapon, role: ActionKind) -> int | None:
    is_attack = role == "at"
    if (typed := weapon.at if is_attack else weapon.pa) is not None:
        return typed
    column = 0 if is_attack else 1
    value = _talent_share(rules, stats, weapon.talent, column)
    if value is None or not (is_attack or weapon.parries):
        return None
    # A held shield weighs on the AT through its WM, and so not through its BE as well.
    burden = be(rules, stats) if stats.held.shield_on_back else armour_be(rules, stats)
    hindrance = max(0, burden - gear.style_of(rules, weapon.talent).be_offset)
    value += weapon.wm[column] + weapon.specialised + min(0, strength_bonus(stats, weapon))
    if not is_attack:
        return value - divide(hindrance, 2)
    if shield := gear.true_shield(stats):
        value += min(0, shield.wm[0]) if rules.on(IMPROVED_SHIELD) else shield.wm[0]
    return value - hindrance // 2


def shield_parry(rules: ChannelRules, stats: Stats, shield: Shield) -> int | None:
    if shield.pa is not None:
        return shield.pa
    with_weapon = weapon_value(rules, stats, gear.main_weapon(stats), "pa")
    if shield.is_parrying_weapon:
        skill = level(stats, Ability.PARRYING_1, Ability.PARRYING_2)
        return None if with_weapon is None else with_weapon + shield.wm[1] + (-4, -1, 2)[skill]
    if (base := pa_base(stats)) is None:
        return None
    skill = level(
        stats, Ability.LEFT_HAND, Ability.SHIELD_1, Ability.SHIELD_2, Ability.SHIELD_MASTER
    )
    practice = sum((with_weapon or 0) >= threshold for threshold in (15, 18, 21))
    return base + shield.wm[1] + (0, 1, 3, 5, 7)[skill] + practice


def shield_as_weapon(stats: Stats, shield: Shield | None) -> Weapon:
    shield = shield or Shield("")
    brawling = gear.entry(stats.combat, "Raufen")
    value = brawling[0] if brawling else at_base(stats)
    at = None if value is None else value + shield.wm[0]
    return Weapon(shield.name, at=at, tp="1d6+1", stuns=True, strength=(13, 3))


def missile_value(rules: ChannelRules, stats: Stats, missile: Missile) -> int | None:
    if missile.at is not None:
        return missile.at
    if (base := fk_base(stats)) is None:
        return None
    hindrance = max(0, be(rules, stats) - gear.style_of(rules, missile.talent).be_offset)
    if (skill := talent_value(stats, missile.talent)) is None:
        # Only an imported sheet lists every talent, so that a missing one is not learnt.
        skill = -UNLEARNT_FK_LOSS if stats.imported and missile.talent else 0
    return base + skill + 2 * missile.specialised - hindrance


def loading_time(rules: ChannelRules, stats: Stats, missile: Missile) -> int:
    """In actions, with Schnellladen. A typed time is the finished one."""
    is_quick = has(stats, Ability.QUICK_LOAD, missile.talent) and not is_encumbered(rules, stats)
    if not (is_quick and missile.loading) or "loading" in missile.typed:
        return missile.loading
    quicker = {"Bogen": missile.loading - 1, "Armbrust": divide(3 * missile.loading, 4)}
    return max(1, quicker.get(missile.talent, missile.loading))


def dodge(rules: ChannelRules, stats: Stats) -> int | None:
    if stats.dodge is not None:
        return stats.dodge
    if (base := pa_base(stats)) is None:
        return None
    skill = level(stats, Ability.DODGE_1, Ability.DODGE_2, Ability.DODGE_3)
    acrobatics = max(0, (talent_value(stats, "Akrobatik") or 0) - 9) // 3
    build = has(stats, Ability.NIMBLE) + has(stats, Ability.DWARFISH) - has(stats, Ability.SLUGGISH)
    return base + 3 * skill + acrobatics + build - be(rules, stats)


def speed(rules: ChannelRules, stats: Stats) -> int:
    if stats.speed is not None:
        return stats.speed
    agility = stats.attributes.get("GE", 11)
    build = has(stats, Ability.NIMBLE) - 2 * has(stats, Ability.DWARFISH)
    build -= has(stats, Ability.SHORT) + has(stats, Ability.SLUGGISH)
    build -= has(stats, Ability.LAME) + 3 * has(stats, Ability.ONE_LEGGED)
    burden = be(rules, stats) // (2 if has(stats, Ability.DWARFISH) else 1)
    return max(1, 8 + (agility >= 16) - (agility <= 10) + build - burden)


def wound_thresholds(stats: Stats) -> list[int]:
    """The SP that must be exceeded for one, two and three wounds."""
    constitution, first = stats.attributes.get("KO"), stats.wound_threshold
    if constitution is None:
        return [] if first is None else [first, 2 * first, 3 * first]
    plain = [divide(constitution * halves, 2) for halves in (1, 2, 3)]
    shift = 2 * (has(stats, Ability.IRON) - has(stats, Ability.BRITTLE))
    return [each + (shift if first is None else first - plain[0]) for each in plain]
