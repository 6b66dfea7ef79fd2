"""What follows once all hits are in: blasts, falls, due piloting checks and wrecks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.rulesets.mechwarrior.battle import Battle, MechFight, MechFighter
from bot.rulesets.mechwarrior.damage import blasts
from bot.rulesets.mechwarrior.movement import displacement, piloting
from bot.rulesets.mechwarrior.questions import DueHazard, DuePiloting, PilotingCause
from bot.rulesets.mechwarrior.rules import PILOTING_EVENTS
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Posture
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value, commas

CERTAIN_FALLS = (PilotingCause.SECOND_GYRO, PilotingCause.LEG, PilotingCause.MISSED_DFA)


@contextmanager
def with_consequences(
    ctx: RuleContext, fight: MechFight | None, *others: MechFighter
) -> Iterator[Battle]:
    """A battle whose consequences are resolved as the block ends. All damage is dealt within one.

    `others` take part without being in the fight.
    """
    battle = Battle.of(ctx, fight)
    everyone = {id(each): each for each in (*(fight.fighters if fight else ()), *others)}.values()
    intact = [each for each in everyone if not anatomy.is_wrecked(each.stats.unit)]
    yield battle
    while battle.blasts or battle.piloting_causes:
        if battle.blasts:
            source, damage = battle.blasts.pop(0)
            with battle.report.acting(source):
                blasts.ammunition_blast(battle, source, damage)
        else:
            unsteady = battle.piloting_causes[0][0]
            causes = [cause for fighter, cause in battle.piloting_causes if fighter is unsteady]
            waiting = [entry for entry in battle.piloting_causes if entry[0] is not unsteady]
            battle.piloting_causes[:] = waiting
            with battle.report.acting(unsteady):
                _call_for_piloting(battle, unsteady, causes)
    for wreck in (each for each in intact if anatomy.is_wrecked(each.stats.unit)):
        with battle.report.acting(wreck):
            battle.report.result(about(wreck, say("damage.wrecked")))
            battle.report.public_fact(destroyed=True)
        _drop_due_check(battle, wreck)
        displacement.cut_short(battle, wreck, None)
        _withdraw_offers(battle, wreck)


def _withdraw_offers(battle: Battle, wreck: MechFighter) -> None:
    """Such as a roll for motive damage that an earlier hit of the same salvo has offered."""
    buttons = battle.report.buttons
    buttons[:] = [each for each in buttons if not (each.action and each.action.actor is wreck)]


def causes_in_words(causes: Sequence[PilotingCause]) -> Value:
    return commas(say(f"jolt.{cause}") for cause in causes)


def hazard_in_words(due: DueHazard) -> Value:
    return say(f"hazard.{due.hazard}", cell=due.cell)


def _drop_due_check(battle: Battle, fighter: MechFighter) -> list[PilotingCause]:
    if (fight := battle.fight_with(fighter)) is None:
        return []
    causes = [cause for due in fight.asked_of(fighter, DuePiloting) for cause in due.causes]
    fight.drop_questions(fighter, DuePiloting)
    return causes


def _call_for_piloting(
    battle: Battle, fighter: MechFighter, causes: Sequence[PilotingCause]
) -> None:
    """Call for one piloting check for all `causes`, or make the 'Mech fall if none can save it."""
    unit, now = fighter.stats.unit, fighter.stats.now
    can_fall = unit.is_mech and now.posture is not Posture.PRONE
    if not can_fall or anatomy.is_wrecked(unit):
        return
    causes = list(dict.fromkeys([*_drop_due_check(battle, fighter), *causes]))
    is_helpless = fighter.stats.person.unconscious
    if certain := [cause for cause in causes if cause in CERTAIN_FALLS or is_helpless]:
        battle.report.result(
            about(fighter, say("fall.certain", causes=causes_in_words(certain))), PILOTING_EVENTS
        )
        piloting.fall_unchecked(battle, fighter, now.levels_climbed)
        return
    battle.report.add(
        about(fighter, say("fall.check_due", causes=causes_in_words(causes))), PILOTING_EVENTS
    )
    if fight := battle.fight_with(fighter):
        fight.ask(fighter, DuePiloting(causes, now.round.damage_taken))
