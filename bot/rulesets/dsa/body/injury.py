"""From TP to SP, wounds and their first effects."""

from bot.arguments import SWITCH
from bot.combat.context import RuleContext
from bot.combat.rules import Setting
from bot.rulesets.dsa.body import concentration, health, wounds
from bot.rulesets.dsa.kinds import zone_name
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.rules import NO_CRITICAL_WOUND, WOUNDS_SLOW
from bot.rulesets.dsa.sheet import values
from bot.rulesets.dsa.state import (
    Damage,
    DsaFight,
    DsaFighter,
    FreshWounds,
    Quality,
    Stats,
    Willpower,
    Zone,
)
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Audience, Joined, Restricted, Value, dots

IGNORING = Setting(say, "dsa.wunden-ignorieren dsa.ignore-wounds", SWITCH, True)


_THIRD_WOUND = {
    **dict.fromkeys(wounds.ARMS, say("injury.third.arm")),
    **dict.fromkeys(wounds.LEGS, say("injury.third.leg")),
}


def armour_of(victim: DsaFighter, zone: Zone) -> int:
    return max(0, values.rs(victim.stats, zone) + victim.effect_on("rs"))


def locate(ctx: RuleContext, damage: Damage, seen: Audience = EVERYONE) -> tuple[Zone, Value]:
    if not ctx.rules.get(wounds.USES_ZONES) or damage.zone is Zone.BODY:
        return Zone.BODY, ""
    if damage.zone:
        return damage.zone, zone_name(damage.zone)
    face = ctx.dice.seen_by(seen).die(20, "zone")
    zone = wounds.zone_at(ctx.rules, face)
    return zone, say("injury.zone", zone=zone_name(zone), face=face)


def suffer(
    ctx: RuleContext, fight: DsaFight | None, victim: DsaFighter, tp: int, damage: Damage
) -> int:
    """Gives the SP."""
    stats, report, before = victim.stats, ctx.report, health.vigour(victim.stats)
    was_casting = concentration.cast_of(victim) is not None
    zone, where = locate(ctx, damage, victim.visible_to)
    rs = 0 if damage.ignores_armour else armour_of(victim, zone)
    sp = max(0, tp - rs)
    lost = _life_lost(sp, damage)
    key = "injury.unarmoured" if damage.ignores_armour else "injury.armour"
    stunned = say("injury.stunned", au=sp, le=lost) if damage.stuns else ""
    numbers = dots((say(key, tp=tp, rs=rs, sp=sp), stunned))
    if zone is not Zone.BODY or not damage.ignores_armour:
        report.add(dots((where, Restricted(numbers, victim.stats_visible_to))))
    report.public_fact(zone=zone.value)
    report.fact(victim.stats_visible_to, sp=sp)
    if stats.life.full:
        stats.life.now = max(-99_999, stats.life.now - lost)
    if damage.stuns:
        stats.endurance.now = max(0, stats.endurance.now - sp)
    count = wounds_from(stats, sp, damage)
    if damage.quality is Quality.CRITICAL and ctx.rules.on(NO_CRITICAL_WOUND):
        report.cite(NO_CRITICAL_WOUND)
    elif damage.quality is Quality.CRITICAL and lost:
        count += 1
    if count:
        wound(ctx, fight, victim, zone, count)
    health.settle(ctx, fight, victim, before)
    if fight and was_casting:
        concentration.disturb(ctx, fight, victim, sp)
    return sp


def _life_lost(sp: int, damage: Damage) -> int:
    return divide(sp, 2) if damage.stuns else sp


def wounds_from(stats: Stats, sp: int, damage: Damage) -> int:
    if (lost := _life_lost(sp, damage)) <= 0:
        return 0
    shift = damage.threshold_shift + (2 if damage.stuns else 0)
    return sum(lost > each + shift for each in values.wound_thresholds(stats)) + damage.extra_wounds


def wound(
    ctx: RuleContext, fight: DsaFight | None, victim: DsaFighter, zone: Zone, count: int
) -> None:
    stats, row = victim.stats, ctx.rules.row(wounds.ZONES, zone)
    # Chest and back are one torso.
    zone = Zone.CHEST if zone is Zone.BACK else zone
    held = stats.wounds.get(zone, 0)
    count = min(count, (30 if zone is Zone.BODY else wounds.MOST_WOUNDS) - held)
    if count <= 0:
        return
    stats.wounds[zone] = held + count
    ignored, dice = stats.transient.ignored_wounds, ctx.dice.seen_by(victim.visible_to)
    if zone in ignored:  # Some of them may have healed since.
        ignored[zone] = min(ignored[zone], held)
    is_third = zone is not Zone.BODY and wounds.is_ruined(stats, zone)
    effects = _lasting_effects(row, count)
    if zone in wounds.ARMS:
        effects = [say("injury.with_that_arm", effects=Joined(tuple(effects), ", "))]
    if sp_dice := row.sp_dice * count + (2 if is_third and zone is Zone.HEAD else 0):
        extra = dice.throw(sp_dice, 6, "wound damage")
        stats.life.now -= extra.total if stats.life.full else 0
        effects.append(say("injury.extra_sp", sp=extra.total, dice=sp_dice, faces=extra))
    if ini_dice := row.ini_dice * count:
        daze = dice.throw(ini_dice, 6, "wound initiative")
        lost = stats.transient.ini_lost_to_wounds + daze.total
        stats.transient.ini_lost_to_wounds = min(999, lost)
        effects.append(say("injury.dazed", ini=daze.total, dice=ini_dice, faces=daze))
    if is_third:
        effects.append(_THIRD_WOUND.get(zone, say("injury.third.vital")))
        stats.transient.bandaged = False
    line = say("injury.wounds", count=count, effects=Joined(tuple(effects), ", "))
    ctx.report.result(line, *([WOUNDS_SLOW] if row.ini_base or row.ini_dice else []))
    if fight and not is_third:
        stats.transient.fresh_wounds = FreshWounds(zone, count)
        if health.is_fit(victim) and ctx.rules.get(IGNORING):
            health.offer_willpower(fight, victim, Willpower(against_wound=True))
    if health.counts_endurance(ctx.rules, fight, stats):
        health.tire(ctx, fight, victim, dice.throw(count, 6, "wound endurance").total)


def _lasting_effects(row: wounds.ZoneRow, count: int) -> list[Value]:
    attributes = "/".join(row.attributes.upper().split())
    losses = {"AT/PA": row.at_pa, attributes: row.attribute_loss, "INI": row.ini_base, "GS": row.gs}
    return [Joined((name, -loss * count)) for name, loss in losses.items() if name and loss]
