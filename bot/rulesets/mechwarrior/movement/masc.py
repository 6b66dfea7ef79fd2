"""MASC, which lets a 'Mech run at twice its walking MP, at a risk that grows with each use."""

from bot.combat.checks import about
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage import criticals, mechs
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.movement.points import FAST
from bot.rulesets.mechwarrior.sheets import anatomy, gear
from bot.rulesets.mechwarrior.state import CombatState, Mode, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

#: The figures `masc_1` to `masc_5` are what 2d6 must reach.
STEPS = 5


def needed_by(rules: ChannelRules, now: CombatState) -> int:
    return figure(rules, f"masc_{min(STEPS, now.masc_strain + 1)}")


def engage(battle: Battle, actor: MechFighter, mode: Mode) -> None:
    """Roll once a round. A failure costs each leg a critical hit, and brings no speed."""
    unit, now = actor.stats.unit, actor.stats.now
    if mode not in FAST:
        raise Refusal(say("masc.only_running"))
    if unit.kind is not UnitKind.MECH or not gear.has_working(unit, gear.Gear.MASC):
        raise Refusal(about(actor, say("masc.none")))
    if now.round.masc_works is not None and battle.fight_with(actor):
        return
    needed = needed_by(battle.rules, now)
    throw = battle.dice_of(actor).throw(2, 6, "masc")
    now.round.masc_works = works = throw.total >= needed
    line = say("masc.rolled", dice=throw, total=throw.total, needed=needed)
    battle.report.add(line, audience=actor.stats_visible_to)
    battle.report.public_fact(masc=works)
    if not works:
        for leg in (at for at in anatomy.legs_of(unit) if not anatomy.is_lost(unit, at)):
            for explosion in criticals.strike_slots(battle, actor, leg, 1):
                mechs.explode(battle, actor, explosion)


def end_round(now: CombatState) -> None:
    was_used = now.round.masc_works is not None
    now.masc_strain = min(STEPS, now.masc_strain + 1) if was_used else max(0, now.masc_strain - 1)
