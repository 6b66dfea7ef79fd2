"""Heat at the end of a round: cooling, the pilot, and the heat scale if the GM has chosen one."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.arguments import Choice
from bot.combat.checks import Decided, about
from bot.combat.rules import ChannelRules, Setting, Table
from bot.dice import Dice, Throw
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.computed import or_assumed
from bot.rulesets.mechwarrior.damage import criticals, injuries, mechs
from bot.rulesets.mechwarrior.figures import Natural, Signed, band, figure, modifier
from bot.rulesets.mechwarrior.questions import PilotingCause
from bot.rulesets.mechwarrior.rules import PILOT_HEAT
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Part, Stats, UnitKind
from bot.rulesets.mechwarrior.weapons import Few
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined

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


def _scale(rules: ChannelRules) -> str:
    return or_assumed(rules, HEAT_SCALE, "ext50")


def effects_at(rules: ChannelRules, heat: int) -> HeatRow:
    scale = _scale(rules) if heat > 0 else rules.peek(HEAT_SCALE)
    reached = [row for row in rules.rows(HEAT) if row.scale == scale and row.least <= heat]
    return band(reached, heat) if reached else HeatRow("tw30", 0)


def tracks_heat(stats: Stats) -> bool:
    return stats.unit.kind in (UnitKind.MECH, UnitKind.AIRCRAFT, None)


def on_the_scale(heat: int) -> int:
    return max(0, min(HOTTEST, heat))


def add_heat(stats: Stats, heat: int) -> None:
    if tracks_heat(stats):
        stats.now.heat = on_the_scale(stats.now.heat + heat)


def change_by_cooling(rules: ChannelRules, stats: Stats) -> int:
    """What the end of a round adds to the heat: engine hits, less the sinks."""
    unit = stats.unit
    return figure(rules, "engine_heat") * anatomy.hits(unit, Part.ENGINE) - anatomy.cooling(unit)


def cooled(battle: Battle, fighter: MechFighter, before: int) -> int:
    """The heat that a round's cooling leaves of `before`. It reports the sum and stores nothing."""
    unit = fighter.stats.unit
    engine = modifier(battle.rules, "engine_heat", times=anatomy.hits(unit, Part.ENGINE))
    lost = anatomy.cooling(unit)
    after = on_the_scale(before + change_by_cooling(battle.rules, fighter.stats))
    if before or engine.amount:
        steps = Joined((before, battle.report.modifiers([engine])))
        line = say("heat.cooled", before=steps, cooling=lost, heat=after)
        battle.report.add(about(fighter, line), audience=fighter.stats_visible_to)
    return after


def apply_effects(
    battle: Battle,
    fighter: MechFighter,
    *,
    life_support: bool | None = None,
    tn: int | None = None,
) -> str:
    """What the heat that is left does to 'Mech and pilot. Gives the outcome of `decide_stun`."""
    now = fighter.stats.now
    effects = effects_at(battle.rules, now.heat)
    was_down, now.shut_down = now.shut_down, now.shut_down and not _scale(battle.rules)
    if effects.shutdown and not _avoids(battle, fighter, "shutdown", effects.shutdown):
        now.shut_down = True
    if now.shut_down != was_down:
        battle.report.result(
            about(fighter, say("heat.shuts_down" if now.shut_down else "heat.starts_up"))
        )
        if now.shut_down:
            battle.piloting_causes.append((fighter, PilotingCause.SHUTDOWN))
    if effects.ammunition:
        _risk_ammunition(battle, fighter, effects.ammunition)
    dice = pilot_dice(battle.rules, fighter.stats, now.heat, life_support)
    return _stun_pilot(battle, fighter, dice, tn) if dice else "none"


def _avoids(battle: Battle, fighter: MechFighter, what: str, needed: int) -> bool:
    if needed >= UNAVOIDABLE:
        return False
    throw = battle.dice_of(fighter).throw(2, 6, f"heat {what}")
    line = say(f"heat.avoid_{what}", dice=throw, total=throw.total, needed=needed)
    battle.report.working(about(fighter, line))
    return throw.total >= needed


def _risk_ammunition(battle: Battle, fighter: MechFighter, needed: int) -> None:
    """The bin with the most damage in one shot goes up."""
    loaded = [
        (damage, each.shots.now, each)
        for each in fighter.stats.unit.bins
        if each.shots.now and (damage := criticals.round_damage(battle.rules, each))
    ]
    if loaded and not _avoids(battle, fighter, "ammunition", needed):
        worst = max(loaded, key=lambda entry: entry[:2])[2]
        if explosion := criticals.cook_off(battle.rules, worst):
            mechs.explode(battle, fighter, explosion)


def pilot_dice(rules: ChannelRules, stats: Stats, heat: int, life_support: bool | None) -> int:
    reached = [row for row in rules.rows(PILOT_HEAT_DICE) if row.least <= heat]
    if not reached or stats.now.ejected or stats.person.is_dead:
        return 0
    if life_support is None:
        life_support = not anatomy.hits(stats.unit, Part.LIFE_SUPPORT)
    extra = 0 if life_support else figure(rules, "life_support_dice")
    return max(0, band(reached, heat).dice + extra)


def decide_stun(count: int, rows: Sequence[injuries.WoundRow], dice: Dice) -> Decided[str, Throw]:
    """How hard so many dice of heat strike the pilot: like which wound, or "none"."""
    throw = injuries.throw_injury(dice, count)
    return Decided(band(rows, throw.total).wound.value if count else "none", throw)


def _stun_pilot(battle: Battle, fighter: MechFighter, dice: int, tn: int | None) -> str:
    blow = decide_stun(dice, battle.rules.rows(injuries.WOUNDS), battle.dice_of(fighter))
    injuries.cite_sixes(battle, fighter, throw := blow.rolled, dice)
    cause = say("injury.heat", heat=fighter.stats.now.heat)
    line = say("injury.rolled", cause=cause, count=dice, dice=throw, sum=throw.total)
    battle.report.add(about(fighter, line), PILOT_HEAT, audience=fighter.stats_visible_to)
    battle.report.fact(pilot_damage=throw.total)
    injuries.stun(battle, fighter, throw.total, [modifier(battle.rules, "easy_knockout")], tn=tn)
    return blow.outcome
