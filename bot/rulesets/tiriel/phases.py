"""The three phases of a round: who acts in each, and how each begins."""

from itertools import groupby

from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules
from bot.rulesets.tiriel import first_strike, targets
from bot.rulesets.tiriel.rules import (
    PHASES,
)
from bot.rulesets.tiriel.state import (
    ATTACK_PHASE,
    MOVE_PHASE,
    TARGET_PHASE,
    TirielFight,
    TirielFighter,
)
from bot.rulesets.tiriel.wording import say
from bot.wording import EVERYONE, commas, dots

#: In the order of play.
PHASE_NAMES = {
    TARGET_PHASE: say("phase.name.targets"),
    MOVE_PHASE: say("phase.name.move"),
    ATTACK_PHASE: say("phase.name.attack"),
}


def acting_in(rules: ChannelRules, fight: TirielFight, phase: str) -> list[TirielFighter]:
    """Those who have something to do in this phase."""
    if phase == ATTACK_PHASE:
        return [attacker for attacker, _ in targets.ready_attacks(rules, fight)]
    return targets.standing(fight)


def begin(ctx: RuleContext, fight: TirielFight, phase: str) -> None:
    if phase == TARGET_PHASE:
        ctx.report.add(say("phase.hint.targets"), PHASES)
        _report_intentions(ctx, fight)
    elif phase == MOVE_PHASE:
        hint = say("phase.hint.move") if fight.board else say("phase.hint.move_without_map")
        ctx.report.add(hint, PHASES)
    else:
        ctx.report.add(say("phase.hint.attack"), PHASES)
        first_strike.roll_for_round(ctx, fight)


def _report_intentions(ctx: RuleContext, fight: TirielFight) -> None:
    """One line for all, so it leaves out the hidden."""
    shown = [pair for pair in targets.intentions(fight) if not pair[0].hidden]
    shown.sort(key=lambda pair: pair[1].id)
    aims = [
        say("attackers", who=commas(attacker for attacker, _ in pairs), target=target)
        for target, pairs in groupby(shown, key=lambda pair: pair[1])
    ]
    ctx.report.working(dots(aims), audience=EVERYONE)
