"""What follows once the blows have landed: blasts, falls, due piloting checks and wrecks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.combat.buttons import Button, string_action
from bot.combat.context import RuleContext
from bot.rulesets.mechwarrior.battle import Battle, Combatant, MechFight
from bot.rulesets.mechwarrior.harm import blasts
from bot.rulesets.mechwarrior.movement import footing
from bot.rulesets.mechwarrior.questions import DuePiloting, Jolt
from bot.rulesets.mechwarrior.rules import EVENT_MODIFIERS
from bot.rulesets.mechwarrior.state import Kind, Posture
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value, commas

CERTAIN_FALLS = (Jolt.SECOND_GYRO, Jolt.LEG, Jolt.MISSED_DFA)


@contextmanager
def battle_of(ctx: RuleContext, fight: MechFight | None, *others: Combatant) -> Iterator[Battle]:
    """Whatever can cause damage runs within this. `others` take part without being in the fight."""
    battle = Battle.of(ctx, fight)
    everyone = {id(each): each for each in (*(fight.fighters if fight else ()), *others)}.values()
    intact = [each for each in everyone if not anatomy.is_wrecked(each.stats.unit)]
    yield battle
    while battle.blasts or battle.jolts:
        if battle.blasts:
            blasts.ammunition_blast(battle, *battle.blasts.pop(0))
        else:
            shaken = battle.jolts[0][0]
            causes = [cause for fighter, cause in battle.jolts if fighter is shaken]
            battle.jolts[:] = [jolt for jolt in battle.jolts if jolt[0] is not shaken]
            with battle.around(shaken):
                _shake(battle, shaken, causes)
    for wreck in (each for each in intact if anatomy.is_wrecked(each.stats.unit)):
        battle.tell(wreck, say("damage.wrecked"))
        battle.report.fact(wreck.visible_to, destroyed=True)
        _drop_due_check(battle, wreck)


def in_words(causes: Sequence[Jolt]) -> Value:
    return commas(say(f"jolt.{cause}") for cause in causes)


def _drop_due_check(battle: Battle, fighter: Combatant) -> list[Jolt]:
    fight = battle.fight_with(fighter)
    for question in fight.questions if fight else ():
        if fight and question.fighter == fighter.id and isinstance(question.detail, DuePiloting):
            fight.questions.remove(question)
            return question.detail.causes
    return []


def _shake(battle: Battle, fighter: Combatant, causes: Sequence[Jolt]) -> None:
    """All that is due in one go makes one check."""
    unit, now = fighter.stats.unit, fighter.stats.now
    can_fall = unit.kind in (Kind.MECH, None) and now.posture is not Posture.PRONE
    if not can_fall or anatomy.is_wrecked(unit):
        return
    causes = list(dict.fromkeys([*_drop_due_check(battle, fighter), *causes]))
    if certain := [cause for cause in causes if cause in CERTAIN_FALLS]:
        battle.tell(fighter, say("fall.certain", causes=in_words(certain)), EVENT_MODIFIERS)
        base = footing.base_check(battle.rules, fighter)
        risk = footing.fall_risk(battle.rules, base, unit.tons, now.levels_climbed)
        footing.fall(battle, fighter, base, risk)
        return
    battle.tell(fighter, say("fall.check_due", causes=in_words(causes)), EVENT_MODIFIERS)
    if fight := battle.fight_with(fighter):
        question = fight.ask(fighter, DuePiloting(causes, now.round.damage_taken))
        roll = string_action("mech pilot", als=fighter)
        label = say("fall.button", who=fighter)
        battle.report.offer(Button(label, roll, style="main", question=question.id))
