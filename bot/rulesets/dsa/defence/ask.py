"""Asking the victim of a hit for a defence, or settling it where there is nothing to ask."""

from enum import Enum, auto

from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.report import Report
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.defence import options
from bot.rulesets.dsa.defence.apply import apply_defence
from bot.rulesets.dsa.defence.options import Defences
from bot.rulesets.dsa.defence.prepare import prepare_defence
from bot.rulesets.dsa.melee import hits
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Joined


class Asking(Enum):
    """Who is asked for a defence."""

    #: After a typed attack, which may be answered with typed values and dice.
    EVERYONE = auto()
    #: After a press.
    WHOEVER_HAS_A_CHOICE = auto()
    #: During `/dsa nsc`.
    PLAYERS = auto()


def demand_defence(
    ctx: RuleContext,
    fight: DsaFight,
    victim: DsaFighter,
    strike: Strike,
    asking: Asking = Asking.EVERYONE,
) -> None:
    """Ask the victim for a defence, unless it has none or chooses its own."""
    if not health.is_fit(victim):
        hits.apply_hit(ctx, fight, victim, strike)
        return
    situation = Situation(ctx.rules, fight, victim, fight.fighter(strike.attacker))
    defences = Defences(situation, strike)
    if _is_asked(situation, asking, defences):
        fight.ask(victim, strike)
        _report_question(ctx.report, situation, strike, defences)
    elif best := options.best_defence(defences.affordable()):
        ctx.report.section()
        result = apply_defence(ctx, prepare_defence(ctx, situation, best.defence.args, strike))
        ctx.report.public_fact(defence=result.outcome)
    else:
        none = say("defence.none_left" if strike.kind == "melee" else "defence.none_possible")
        ctx.report.result(about(victim, none))
        hits.apply_hit(ctx, fight, victim, strike)


def _is_asked(situation: Situation, asking: Asking, defences: Defences) -> bool:
    if not situation.actor.player and (asking is Asking.PLAYERS or situation.scene.self_defence):
        return False
    return asking is not Asking.WHOEVER_HAS_A_CHOICE or _has_choice(situation, defences)


def _has_choice(situation: Situation, defences: Defences) -> bool:
    """A lone parry is none. A free dodge has its price, and unknown values can be typed."""
    rules, stats = situation.rules, situation.stats
    if not (affordable := list(defences.affordable())):
        weapons = (gear.main_weapon(stats), *stats.weapons)
        parries = (values.weapon_value(rules, stats, each, "pa") for each in weapons)
        return all(each is None for each in (*parries, values.dodge(rules, stats)))
    only, *others = affordable
    return bool(others) or only.kind in ("dodge", "convert") or options.has_parry_manoeuvres(stats)


def _report_question(
    report: Report, situation: Situation, strike: Strike, defences: Defences
) -> None:
    victim, first_affordable = situation.actor, next(defences.affordable(), None)
    overdrawn = defences.overdrawn(first_affordable)
    if first_affordable or overdrawn:
        lacks_dodge = (
            strike.kind == "melee" and values.dodge(situation.rules, situation.stats) is None
        )
        warning = say("defence.overdue") if overdrawn else ""
        hint = say("defence.type_dodge") if lacks_dodge else ""
        report.add(Joined((say("defence.asked", who=victim), warning, hint)))
    else:
        report.add(say("defence.asked_to_type", who=victim))
