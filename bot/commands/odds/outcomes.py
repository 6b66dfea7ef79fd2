"""The odds of a game's command: a line for each outcome. Runs in a worker."""

import math
from collections.abc import Sequence
from typing import Any

from bot.combat.checks import Check
from bot.combat.report import Report
from bot.commands.wording import say
from bot.dice.odds import distribution
from bot.wording import Joined, Value

BAR_LENGTH = 10
MOST_ROWS = 20
SECONDS = 2.0
#: What would be printed as 0.0 % or 100.0 % without being either.
NEARLY_NEVER = 0.0005
#: Endless explosions leave this much of a certainty uncounted.
UNCOUNTED = 1e-9
#: An estimate lies within this many standard errors of the truth 19 times in 20.
MARGIN = 1.96


def report_outcomes(check: Check[Any], report: Report) -> None:
    report.lead(say("odds.headline", title=check.title))
    if check.by_target:
        _report_by_target(check.by_target, report)
        return
    found = distribution(check.outcome, SECONDS)
    chances = dict.fromkeys(check.outcomes, 0.0) | found.p
    if check.is_numeric:
        mean = math.fsum(int(outcome) * p for outcome, p in chances.items())
        report.add(say("odds.mean", mean=mean))
        report.public_fact(mean=mean)
    possible = [outcome for outcome, p in chances.items() if p]
    shown = set(sorted(possible, key=lambda outcome: -chances[outcome])[:MOST_ROWS])
    for outcome in filter(shown.__contains__, possible):
        report.add(row(check.outcomes.get(outcome, outcome), chances[outcome]))
    if rest := [chances[outcome] for outcome in possible if outcome not in shown]:
        report.add(row(say("odds.others", count=len(rest)), sum(rest)))
    for line in check.advice() if check.advice else ():
        report.add(line)
    report.public_fact(p=chances)
    report_sampling_error(report, found.error)


def _report_by_target(checks: Sequence[Check[Any]], report: Report) -> None:
    """A line for each target, with the chance of the first outcome."""
    found = [distribution(check.outcome, SECONDS / len(checks)) for check in checks]
    chances = [dict.fromkeys(c.outcomes, 0.0) | f.p for c, f in zip(checks, found, strict=True)]
    for check, p in zip(checks, chances, strict=True):
        outcome, label = next(iter(check.outcomes.items()))
        report.add(row(Joined((check.title, label), ": "), p[outcome]))
    report.public_fact(p=chances[0], p_by_target=chances)
    report_sampling_error(report, max(filter(None, (each.error for each in found)), default=None))


def row(label: Value, p: float) -> Value:
    filled = round(p * BAR_LENGTH)
    bar = "█" * filled + "░" * (BAR_LENGTH - filled)
    return say("odds.row", bar=bar, chance=percent(p), label=label)


def percent(p: float) -> Value:
    if 0 < p < NEARLY_NEVER:
        return say("odds.nearly_never")
    if UNCOUNTED < 1 - p < NEARLY_NEVER:
        return say("odds.nearly_always")
    return say("odds.percent", p=p)


def report_sampling_error(report: Report, error: float | None) -> None:
    report.public_fact(exact=error is None, error=error or 0.0)
    if error is not None:
        report.add(say("odds.sampled", points=max(MARGIN * error * 100, 0.01)))
