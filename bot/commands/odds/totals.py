"""The odds of a dice expression: its mean, what it reaches, and a histogram. Runs in a worker."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import accumulate

from bot.combat.report import Attachment, Report
from bot.commands.odds.outcomes import MARGIN, SECONDS, percent, report_sampling_error, row
from bot.commands.odds.symbols import report_symbols
from bot.commands.wording import say
from bot.dice import Expression
from bot.dice.odds import Distribution
from bot.dice.workings import notation
from bot.views.charts import Histogram, histogram
from bot.wording import Language, Refusal, Value, dots
from bot.wording.render import TextRenderer
from grammar.dice.tree import RELATIONS, Number, Roll

MOST_ROLLS = 4
MOST_STEPS_FOR_A_SUM = 2_000_000
#: The totals named in the text are the highest that are reached at least this often.
MILESTONES = (0.9, 0.5, 0.25, 0.05)

_Solver = Callable[[Roll], Distribution[int]]


def report_totals(
    expression: Expression, half_up: bool, language: Language, report: Report
) -> None:
    # Imported here, so that only workers pay for loading icepool.
    from bot.dice.expression_odds import expression_distribution

    rolls = expression.rolls
    if len(rolls) > MOST_ROLLS:
        raise Refusal(say("odds.too_many", most=MOST_ROLLS))
    seconds = SECONDS / sum(2 if roll.relation else 1 for roll in rolls)

    def solve(roll: Roll) -> Distribution[int]:
        single = replace(expression, rolls=(roll,))
        return expression_distribution(single, half_up=half_up, seconds=seconds)

    def report_one(roll: Roll) -> None:
        if roll.symbol_pools:
            report_symbols(report, roll, seconds)
        else:
            _report_roll(report, roll, solve, TextRenderer(language))

    report_one(rolls[0])
    of_the_first = {name: list(values) for name, values in report.facts.items()}
    for roll in rolls[1:]:
        report.section()
        report_one(roll)
    report.facts = of_the_first


def _report_roll(report: Report, roll: Roll, solve: _Solver, renderer: TextRenderer) -> None:
    totals = solve(Roll(roll.value))
    mean = math.fsum(total * p for total, p in totals.p.items())
    reached = _at_least(totals.p)
    average, error = _average(totals, mean), totals.error
    report.fact(mean=mean, at_least={str(total): p for total, p in reached.items()})
    if roll.relation:
        comparison = solve(roll)
        _report_comparison(report, roll, comparison.p.get(1, 0.0))
        report.add(average)
        error = max(filter(None, (error, comparison.error)), default=None)
    else:
        report.lead(say("odds.of_roll", dice=notation(str(roll)), result=average))
        report.add(say("odds.reaches", steps=_milestones(reached)))
        report.fact(p={str(total): p for total, p in totals.p.items()})
    if roll.times > 1:
        report.add(say("odds.each", times=roll.times))
    if roll.is_summed:
        _report_sum(report, totals, mean, roll.times)
    report_sampling_error(report, error)
    chart = Histogram(
        title=renderer.plain(notation(str(roll))),
        p=totals.p,
        mean=mean,
        mean_label=renderer.plain(say("odds.chart.mean", mean=mean)),
        reach_label=renderer.plain(say("odds.chart.reach")),
        decimal_point=renderer.plain(say("odds.chart.decimal_point")),
        missed=_missed(roll, totals.p),
    )
    name = f"odds-{len(report.attachments) + 1}.png" if report.attachments else "odds.png"
    report.attach(Attachment(name, partial(histogram, chart)))


def _report_sum(report: Report, totals: Distribution[int], mean: float, times: int) -> None:
    report.add(say("odds.sum", times=times, mean=mean * times))
    report.fact(sum_mean=mean * times)
    width = max(totals.p) - min(totals.p) + 1
    if times**2 * width * len(totals.p) > MOST_STEPS_FOR_A_SUM:
        return
    sums = {0: 1.0}
    for _ in range(times):
        earlier, sums = sums, defaultdict(float)
        for so_far, p in earlier.items():
            for total, q in totals.p.items():
                sums[so_far + total] += p * q
    report.add(say("odds.reaches", steps=_milestones(_at_least(sums))))


def _report_comparison(report: Report, roll: Roll, p: float) -> None:
    result = say("odds.succeeds", chance=percent(p))
    report.lead(say("odds.of_roll", dice=notation(str(roll)), result=result))
    if roll.times > 1:
        report.add(row(say("odds.once"), 1 - (1 - p) ** roll.times))
        report.add(row(say("odds.always", times=roll.times), p**roll.times))
    report.fact(p={"success": p, "failure": 1 - p})


def _average(totals: Distribution[int], mean: float) -> Value:
    if totals.error is None:
        return say("odds.mean", mean=mean)
    spread = math.sqrt(math.fsum((total - mean) ** 2 * p for total, p in totals.p.items()))
    # `error` is that of a coin toss, whose spread is one half.
    return say("odds.mean_about", mean=mean, margin=max(MARGIN * 2 * totals.error * spread, 0.01))


def _at_least(p: Mapping[int, float]) -> dict[int, float]:
    falling = sorted(p, reverse=True)
    sums = accumulate(p[total] for total in falling)
    return dict(sorted(zip(falling, (min(each, 1.0) for each in sums), strict=True)))


def _milestones(reached: Mapping[int, float]) -> Value:
    totals = (max(t for t, p in reached.items() if p >= often - 1e-9) for often in MILESTONES)
    steps = dict.fromkeys(totals)
    return dots(say("odds.reach", total=each, chance=percent(reached[each])) for each in steps)


def _missed(roll: Roll, totals: Mapping[int, float]) -> frozenset[int]:
    """The totals that fail a comparison with a plain number."""
    if roll.relation is None or not isinstance(roll.target, Number):
        return frozenset()
    holds = RELATIONS[roll.relation]
    return frozenset(total for total in totals if not holds(total, roll.target.value))
