"""Heat at the end of a round: cooling, the pilot, and the heat scale if the GM has chosen one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.arguments import Choice
from bot.combat.rules import ChannelRules, Setting, Table
from bot.rulesets.mechwarrior.battle import Battle, Combatant, about
from bot.rulesets.mechwarrior.figures import Natural, Signed, band, figure, modifier
from bot.rulesets.mechwarrior.harm import criticals, injuries, mechs
from bot.rulesets.mechwarrior.questions import Jolt
from bot.rulesets.mechwarrior.rules import PILOT_HEAT
from bot.rulesets.mechwarrior.state import Kind, Part, Stats, Wound
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.weapons import Family, Few, weapon_by_id
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined

HEAT_SCALE = Setting(
    say,
    "mech.hitzeskala mech.heat-scale",
    Choice({"keine none": "", "tw30": "tw30", "ext50": "ext50"}),
    "",
)
HOTTEST = 999
#: On 2d6, and so beyond reach.
UNAVOIDABLE = 13
Avoid = Annotated[int, Meta(ge=0, le=UNAVOIDABLE)]


class HeatRow(Struct, frozen=True):
    scale: Literal["tw30", "ext50"]
    least: Natural
    walk: Signed = 0
    to_hit: Signed = 0
    shutdown: Avoid = 0
    ammunition: Avoid = 0


class PilotHeatRow(Struct, frozen=True):
    least: Natural
    dice: Few


HEAT = Table(say, "mech.heat", HeatRow, "heat.csv")
PILOT_HEAT_DICE = Table(say, "mech.pilot-heat", PilotHeatRow, "pilot_heat.csv")


def effects_at(rules: ChannelRules, heat: int) -> HeatRow:
    scale = rules.get(HEAT_SCALE)
    reached = [row for row in rules.rows(HEAT) if row.scale == scale and row.least <= heat]
    return band(reached, heat) if reached else HeatRow("tw30", 0)


def tracks_heat(stats: Stats) -> bool:
    return stats.unit.kind in (Kind.MECH, Kind.AIRCRAFT, None)


def warm(stats: Stats, heat: int) -> None:
    if tracks_heat(stats):
        stats.now.heat = max(0, min(HOTTEST, stats.now.heat + heat))


def cool(battle: Battle, fighter: Combatant) -> None:
    stats, unit = fighter.stats, fighter.stats.unit
    engine = modifier(battle.rules, "engine_heat", times=anatomy.hits(unit, Part.ENGINE))
    before, lost = stats.now.heat, anatomy.cooling(unit)
    if before or engine.amount:
        warm(stats, engine.amount - lost)
        steps = Joined((before, battle.report.steps([engine], audience=EVERYONE)))
        line = say("heat.cooled", before=steps, cooling=lost, heat=stats.now.heat)
        battle.confide(fighter, line)


def endure(
    battle: Battle,
    fighter: Combatant,
    *,
    life_support: bool | None = None,
    tn: int | None = None,
) -> Wound | None:
    """What the heat that is left does to 'Mech and pilot. Gives the force of the blow, if any."""
    now = fighter.stats.now
    effects = effects_at(battle.rules, now.heat)
    was_down, now.shut_down = now.shut_down, now.shut_down and not battle.rules.get(HEAT_SCALE)
    if effects.shutdown and not _avoids(battle, fighter, "shutdown", effects.shutdown):
        now.shut_down = True
    if now.shut_down != was_down:
        battle.tell(fighter, say("heat.shuts_down" if now.shut_down else "heat.starts_up"))
        battle.jolts.extend([(fighter, Jolt.SHUTDOWN)] * now.shut_down)
    if effects.ammunition:
        _risk_ammunition(battle, fighter, effects.ammunition)
    dice = pilot_dice(battle.rules, fighter.stats, life_support)
    return _bake_pilot(battle, fighter, dice, tn) if dice else None


def _avoids(battle: Battle, fighter: Combatant, what: str, needed: int) -> bool:
    if needed >= UNAVOIDABLE:
        return False
    throw = battle.dice_of(fighter).throw(2, 6, f"heat {what}")
    line = say(f"heat.avoid_{what}", dice=throw, total=throw.total, needed=needed)
    battle.report.working(about(fighter, line), audience=fighter.stats_visible_to)
    return throw.total >= needed


def _risk_ammunition(battle: Battle, fighter: Combatant, needed: int) -> None:
    """The bin with the most damage in one shot goes up."""
    loaded = [
        (weapon.full_shot, each.shots.now, each)
        for each in fighter.stats.unit.bins
        if each.shots.now and (weapon := weapon_by_id(battle.rules, each.weapon))
        if weapon.family is not Family.GAUSS
    ]
    if loaded and not _avoids(battle, fighter, "ammunition", needed):
        worst = max(loaded, key=lambda entry: entry[:2])[2]
        if explosion := criticals.cook_off(battle.rules, worst):
            mechs.explode(battle, fighter, explosion)


def pilot_dice(rules: ChannelRules, stats: Stats, life_support: bool | None = None) -> int:
    reached = [row for row in rules.rows(PILOT_HEAT_DICE) if row.least <= stats.now.heat]
    if not reached or stats.now.ejected or stats.person.is_dead:
        return 0
    if life_support is None:
        life_support = not anatomy.hits(stats.unit, Part.LIFE_SUPPORT)
    extra = 0 if life_support else figure(rules, "life_support_dice")
    return max(0, band(reached, stats.now.heat).dice + extra)


def _bake_pilot(battle: Battle, fighter: Combatant, dice: int, tn: int | None) -> Wound:
    throw = injuries.throw_damage(battle, fighter, dice)
    cause = say("injury.heat", heat=fighter.stats.now.heat)
    line = say("injury.rolled", cause=cause, count=dice, dice=throw, sum=throw.total)
    battle.confide(fighter, line, PILOT_HEAT)
    battle.report.fact(fighter.stats_visible_to, pilot_damage=throw.total)
    injuries.stun(battle, fighter, throw.total, [modifier(battle.rules, "easy_knockout")], tn=tn)
    return injuries.wound_row(battle.rules, throw.total).wound
