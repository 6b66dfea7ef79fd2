"""A 'Mech's hatchet or sword. It strikes like a punch, but lands anywhere on its target."""

from math import ceil

from bot.combat.checks import about
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.arguments import MeleeArgs
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.figures import figure, from_total_warfare
from bot.rulesets.mechwarrior.questions import AttackType
from bot.rulesets.mechwarrior.sheets import anatomy, gear
from bot.rulesets.mechwarrior.state import Location, Part, Unit
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal


def arms_for(
    battle: Battle, args: MeleeArgs, actor: MechFighter, usable: list[Location]
) -> list[Location]:
    """Those of the `usable` arms that hold such a weapon in a working hand."""
    unit, club = actor.stats.unit, gear.Gear(args.manner.value)
    if args.limbs and len(args.limbs) > 1:
        raise Refusal(say("melee.one_club"))
    if unit.kind is None:
        return usable
    armed = [at for at in usable if gear.has_working(unit, club, [at])]
    if not (armed := [at for at in armed if anatomy.has_working(unit, at, Part.HAND)]):
        reason = say("melee.no_club", club=say(f"gear.{club}"))
        battle.forbid(about(actor, reason), audience=actor.stats_visible_to)
    return armed or usable


def modifiers(rules: ChannelRules, unit: Unit, manner: AttackType, arm: Location) -> list[Modifier]:
    parts = (Part.UPPER_ARM, Part.LOWER_ARM) if unit.kind else ()
    lacking = sum(not anatomy.has_working(unit, arm, part) for part in parts)
    return [
        from_total_warfare(rules, "weapon", figure(rules, f"tw_{manner}")),
        from_total_warfare(rules, "arm_actuator", figure(rules, "club_actuator") * lacking),
    ]


def damage(manner: AttackType, tons: int) -> int:
    return tons // 5 if manner is AttackType.HATCHET else ceil(tons / 10) + 1
