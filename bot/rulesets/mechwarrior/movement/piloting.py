"""Piloting checks: the modifiers that damage brings, and what a failure costs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from bot.combat import grid
from bot.combat.checks import Check, Decided, about
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.checks import Roll, SkillTest
from bot.rulesets.mechwarrior.computed import check_tn
from bot.rulesets.mechwarrior.damage import injuries, vehicles
from bot.rulesets.mechwarrior.damage.volleys import GROUP, Volley, deal, in_groups
from bot.rulesets.mechwarrior.figures import figure, modifier, per_step
from bot.rulesets.mechwarrior.kinds import TN_IF_SET
from bot.rulesets.mechwarrior.movement import displacement
from bot.rulesets.mechwarrior.questions import Risk, Stake
from bot.rulesets.mechwarrior.rules import (
    CLIMBING,
    COCKPIT_INJURY,
    JUMPING_DOWN,
    KNEELING,
    PILOTING_EVENTS,
    PILOTING_MODIFIERS,
)
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.sheets.skills import skill
from bot.rulesets.mechwarrior.state import Part, Posture, Side, Stats, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value

PILOTING_TN = Setting(say, "mech.pilot-mw mech.piloting-tn", TN_IF_SET, None)

#: By the d6, which also turns the 'Mech so many hex sides clockwise, less one.
_FALLS_ON = (Side.FRONT, Side.RIGHT, Side.RIGHT, Side.REAR, Side.LEFT, Side.LEFT)
_EVENTS = ("damage", "shutdown", "second_gyro")


def condition(rules: ChannelRules, stats: Stats) -> dict[str, int]:
    """How often each modifier of the record sheet counts. No damage counts twice."""
    unit, now = stats.unit, stats.now
    gyro, legs = anatomy.hits(unit, Part.GYRO), anatomy.legs_lost(unit)
    return {
        "quad": unit.quad and not legs,
        "leg_actuator": anatomy.leg_actuators_lost(unit),
        "gyro": gyro == 1,
        "second_gyro": gyro > 1,
        "leg": legs,
        "damage": per_step(rules, "damage_per_step", now.round.damage_taken),
        "shutdown": now.shut_down,
        "climbing": now.posture is Posture.CLIMBING,
    }


def base_test(
    rules: ChannelRules,
    fighter: MechFighter,
    typed: Mapping[str, int] | None = None,
    tn: int | None = None,
) -> SkillTest:
    """What every piloting check of this fighter starts from."""
    person = fighter.stats.person
    cited = {**dict.fromkeys(_EVENTS, PILOTING_EVENTS), "climbing": CLIMBING}
    changes = [
        modifier(rules, name, cited.get(name, PILOTING_MODIFIERS), times)
        for name, times in {**condition(rules, fighter.stats), **(typed or {})}.items()
    ]
    return SkillTest(
        skill(person, "piloting"),
        check_tn(rules, PILOTING_TN, tn, person.piloting_tn),
        (
            *changes,
            vehicles.driving_penalty(rules, fighter.stats.unit),
            *checks.own_modifiers(rules, fighter, "piloting"),
        ),
        audience=fighter.stats_visible_to,
    )


def can_stand(unit: Unit) -> bool:
    has_gyro = anatomy.hits(unit, Part.GYRO) < anatomy.GYRO_HITS_TO_DESTROY
    return has_gyro and anatomy.legs_lost(unit) < len(anatomy.legs_of(unit))


def outcome_at(margin: int | None, fumbled: bool, risk: Risk) -> str:
    failure = "falls" if risk.stake is Stake.FALL else "failure"
    if fumbled:
        return failure
    if margin is None:
        return "open"
    if margin >= 0:
        return "stands"
    return "kneels" if -2 * margin <= risk.skill else failure


@dataclass(frozen=True, slots=True)
class PreparedPiloting:
    actor: MechFighter
    title: Value
    #: Without the situation, as the check for the pilot's injuries needs it.
    base: SkillTest
    test: SkillTest
    risk: Risk
    #: A lost leg or gyro, or an unconscious pilot, leaves nothing to roll for.
    is_hopeless: bool = False
    #: What called for it, if it was due.
    cause: Value = ""

    @property
    def check(self) -> Check[Decided[str, Roll | None]]:
        failures = ("kneels", "falls") if self.risk.stake is Stake.FALL else ("failure",)
        decide = partial(_decide, None if self.is_hopeless else self.test, self.risk)
        return checks.check_of(self.title, decide, checks.labels("stands", *failures), self.test)


def _decide(test: SkillTest | None, risk: Risk, dice: Dice) -> Decided[str, Roll | None]:
    if test is None:
        return Decided(outcome_at(None, True, risk), None)
    roll = checks.decide(test, dice, "piloting")
    return Decided(outcome_at(roll.margin, roll.fumbled, risk), roll)


def fall_risk(rules: ChannelRules, test: SkillTest, tons: int, levels: int = 0) -> Risk:
    skill_that_counts = test.bonus if rules.on(KNEELING) else 0
    return Risk(Stake.FALL, levels, tons=tons, skill=skill_that_counts)


def fall_unchecked(battle: Battle, fighter: MechFighter, levels: int) -> None:
    """A fall that no check can prevent."""
    base = base_test(battle.rules, fighter)
    fall(battle, fighter, base, fall_risk(battle.rules, base, fighter.stats.unit.tons, levels))


def apply_outcome(
    battle: Battle, fighter: MechFighter, outcome: str, base: SkillTest, risk: Risk
) -> None:
    if risk.cell and outcome not in ("stands", "open"):
        displacement.cut_short(battle, fighter, risk.cell)
    if outcome == "falls":
        fall(battle, fighter, base, risk)
    elif outcome == "failure" and risk.skid:
        displacement.slide(battle, fighter, risk.skid)
    elif outcome == "failure" and risk.stake is Stake.BUILDING:
        battle.report.result(about(fighter, say("hazard.wall_hurts", damage=risk.amount)))
        battle.report.public_fact(damage=risk.amount)
        deal(battle, fighter, Volley(in_groups(risk.amount, GROUP)))
    elif outcome == "failure" and risk.stake is Stake.LEGS:
        hurt_legs(battle, fighter, risk.amount)
    elif outcome == "failure" and risk.drive:
        vehicles.suffer_motive(battle, fighter, vehicles.motive_roll(battle.rules, risk.drive))
    elif outcome == "stands" and risk.rises:
        fighter.stats.now.posture = Posture.STANDING
    elif outcome == "kneels":
        if risk.rises or fighter.stats.now.posture is not Posture.PRONE:
            fighter.stats.now.posture = Posture.KNEELING
        pose = "fall.hull_down" if fighter.stats.unit.quad else "fall.kneels"
        battle.report.add(about(fighter, say(pose)), KNEELING)


def hurt_legs(battle: Battle, fighter: MechFighter, damage: int) -> None:
    """Each of them, after a jump down."""
    unit = fighter.stats.unit
    battle.report.result(say("terrain.legs_hurt", damage=damage), JUMPING_DOWN)
    for leg in anatomy.legs_of(unit) if unit.kind is UnitKind.MECH else ():
        deal(battle, fighter, Volley([damage], aim=leg))


def fall(battle: Battle, fighter: MechFighter, base: SkillTest, risk: Risk) -> None:
    """Fall, and check for the pilot's injury from `base`, which lacks the manoeuvre's modifiers."""
    now, levels = fighter.stats.now, risk.amount
    now.posture, now.levels_climbed, now.jumped, now.jump_left = Posture.PRONE, 0, 0, 0
    face = battle.dice.die(6, "fall facing")
    side = _FALLS_ON[face - 1]
    _turn_token(battle, fighter, face - 1)
    damage = ceil(risk.tons / 10) * (levels + 1) // (2 if risk.in_water else 1)
    if risk.skid:  # Each hex does half the damage of a fall.
        damage += displacement.slide(battle, fighter, risk.skid) * ceil(risk.tons / 20)
    displacement.cut_short(battle, fighter, None)
    line = say("fall.lands", side=say(f"side.{side}"), face=face, levels=levels)
    cost = say("fall.damage", damage=damage) if risk.tons else say("fall.no_tons")
    battle.report.result(about(fighter, Joined((line, cost), ", ")))
    if risk.tons:
        battle.report.public_fact(fall_damage=damage)
        deal(battle, fighter, Volley(in_groups(damage, GROUP), side))
    if not (fighter.stats.person.is_dead or now.ejected):
        test = base.harder(modifier(battle.rules, "level_fallen", PILOTING_MODIFIERS, levels))
        if fighter.stats.person.unconscious:  # The check fails, by as much as can count.
            injure_in_fall(battle, fighter, -figure(battle.rules, "most_fall_injury"))
            return
        roll = checks.roll_risk(battle, fighter, test, Risk(Stake.INJURY), "tn")
        if roll.outcome != "open":
            margin = roll.margin or 0
            injure_in_fall(battle, fighter, min(margin, 0) if roll.fumbled else margin)


def injure_in_fall(battle: Battle, fighter: MechFighter, margin: int) -> None:
    rules = battle.rules
    change = Modifier(min(-margin, figure(rules, "most_fall_injury")), say("modifier.piloting"))
    dice, rule = figure(rules, "fall_dice"), COCKPIT_INJURY
    injuries.injure(battle, fighter, dice, "fall", rule, steps=1, change=[change])


def _turn_token(battle: Battle, fighter: MechFighter, hex_sides: int) -> None:
    if (board := battle.board) and (token := board.tokens.get(fighter.id)) and token.facing:
        ways: Sequence[grid.Direction] = grid.directions(board.shape)
        turned = ways.index(token.facing) + round(hex_sides * len(ways) / 6)
        token.facing = ways[turned % len(ways)]
