"""Piloting checks: the modifiers that damage brings, and what a failure costs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from bot.combat import grid
from bot.combat.modifiers import Modifier, first_given
from bot.combat.report import Tone
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks.strikes import in_groups, per_step
from bot.rulesets.mechwarrior.battle import Battle, Combatant
from bot.rulesets.mechwarrior.checks import SkillTest
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.harm import injuries, vehicles
from bot.rulesets.mechwarrior.harm.dealing import GROUP, Volley, deal
from bot.rulesets.mechwarrior.people.skills import skill
from bot.rulesets.mechwarrior.questions import Risk, Stake
from bot.rulesets.mechwarrior.rules import (
    CLIMBING,
    COCKPIT_INJURY,
    EVENT_MODIFIERS,
    KNEELING,
    STANDING_MODIFIERS,
)
from bot.rulesets.mechwarrior.state import Part, Posture, Side, Stats
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined

PILOTING_TN = Setting(say, "mech.pilot-mw mech.piloting-tn", checks.TN_IF_SET, None)

#: By the d6, which also turns the 'Mech so many hex sides clockwise, less one.
_FALLS_ON = (Side.FRONT, Side.RIGHT, Side.RIGHT, Side.REAR, Side.LEFT, Side.LEFT)
TONES: dict[str, Tone] = {
    "stands": "success",
    "kneels": "mixed",
    "falls": "failure",
    "failure": "failure",
    "open": "neutral",
}
_EVENTS = ("damage", "shutdown", "second_gyro")
_NOTHING_TYPED: Mapping[str, int] = MappingProxyType({})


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


def base_check(
    rules: ChannelRules, fighter: Combatant, typed: Mapping[str, int] = _NOTHING_TYPED
) -> SkillTest:
    """What every piloting check of this fighter starts from."""
    person = fighter.stats.person
    cited = {**dict.fromkeys(_EVENTS, EVENT_MODIFIERS), "climbing": CLIMBING}
    changes = [
        modifier(rules, name, cited.get(name, STANDING_MODIFIERS), times)
        for name, times in {**condition(rules, fighter.stats), **typed}.items()
    ]
    changes += [vehicles.driving_penalty(rules, fighter.stats.unit)]
    return SkillTest(
        skill(person, "piloting"),
        first_given(person.piloting_tn, rules.get(PILOTING_TN)),
        (*changes, *checks.personal(fighter, "piloting")),
        audience=fighter.stats_visible_to,
    )


def harder(check: SkillTest, *changes: Modifier) -> SkillTest:
    return replace(check, modifiers=(*check.modifiers, *changes))


def footing(margin: int | None, fumbled: bool, risk: Risk) -> str:
    failure = "falls" if risk.stake is Stake.FALL else "failure"
    if fumbled:
        return failure
    if margin is None:
        return "open"
    if margin >= 0:
        return "stands"
    return "kneels" if -2 * margin <= risk.skill else failure


def fall_risk(rules: ChannelRules, check: SkillTest, tons: int, levels: int = 0) -> Risk:
    skill_that_counts = check.bonus if rules.on(KNEELING) else 0
    return Risk(Stake.FALL, levels, tons=tons, skill=skill_that_counts)


def stumble(battle: Battle, fighter: Combatant, outcome: str, base: SkillTest, risk: Risk) -> None:
    if outcome == "falls":
        fall(battle, fighter, base, risk)
    elif outcome == "failure" and risk.drive:
        vehicles.suffer_motive(battle, fighter, vehicles.motive_roll(battle.rules, risk.drive))
    elif outcome == "stands" and risk.rises:
        fighter.stats.now.posture = Posture.STANDING
    elif outcome == "kneels":
        if risk.rises or fighter.stats.now.posture is not Posture.PRONE:
            fighter.stats.now.posture = Posture.KNEELING
        pose = "fall.hull_down" if fighter.stats.unit.quad else "fall.kneels"
        battle.tell(fighter, say(pose), KNEELING)


def fall(battle: Battle, fighter: Combatant, base: SkillTest, risk: Risk) -> None:
    """`base` leaves out what only the failed manoeuvre added."""
    now, levels = fighter.stats.now, risk.amount
    now.posture, now.levels_climbed, now.jumped, now.jump_left = Posture.PRONE, 0, 0, 0
    face = battle.dice.die(6, "fall facing")
    side = _FALLS_ON[face - 1]
    _turn_token(battle, fighter, face - 1)
    damage = -(-risk.tons // 10) * (levels + 1) // (2 if risk.in_water else 1)
    line = say("fall.lands", side=say(f"side.{side}"), face=face, levels=levels)
    cost = say("fall.damage", damage=damage) if risk.tons else say("fall.no_tons")
    battle.tell(fighter, Joined((line, cost), ", "))
    if risk.tons:
        battle.report.fact(fighter.visible_to, fall_damage=damage)
        deal(battle, fighter, Volley(in_groups(damage, GROUP), side))
    if not (fighter.stats.person.is_dead or now.ejected):
        check = harder(base, modifier(battle.rules, "level_fallen", STANDING_MODIFIERS, levels))
        roll = checks.risk(battle, fighter, check, Risk(Stake.INJURY), "mw")
        if roll.outcome != "open":
            margin = roll.margin or 0
            bruise(battle, fighter, min(margin, 0) if roll.fumbled else margin)


def bruise(battle: Battle, fighter: Combatant, margin: int) -> None:
    rules = battle.rules
    change = Modifier(min(-margin, figure(rules, "most_fall_injury")), say("modifier.piloting"))
    dice, rule = figure(rules, "fall_dice"), COCKPIT_INJURY
    injuries.injure(battle, fighter, dice, "fall", rule, steps=1, change=[change])


def _turn_token(battle: Battle, fighter: Combatant, hex_sides: int) -> None:
    fight = battle.fight_with(fighter)
    if fight and fight.board and (token := fight.board.tokens.get(fighter.id)) and token.facing:
        ways: Sequence[grid.Direction] = grid.directions(fight.board.shape)
        turned = ways.index(token.facing) + round(hex_sides * len(ways) / 6)
        token.facing = ways[turned % len(ways)]
