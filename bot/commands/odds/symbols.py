"""The odds of dice that bear symbols: how likely each is to come up. Runs in a worker."""

from bot.combat.report import Report
from bot.commands.odds.outcomes import percent, report_sampling_error
from bot.commands.wording import say
from bot.dice import Expression, notation, roll
from bot.dice.odds import distribution
from grammar.dice.tree import Pool, Roll

MOST_ROWS = 12


def report_symbols(report: Report, asked: Roll, seconds: float) -> None:
    pools = asked.symbol_pools
    symbols = list(dict.fromkeys(symbol for pool in pools for symbol in pool.symbols))
    absent, means = dict.fromkeys(symbols, 1.0), dict.fromkeys(symbols, 0.0)
    errors = []
    for pool in pools:
        chances, error = _chances(pool, seconds / len(pools))
        errors.append(error)
        for symbol, (missing, mean) in chances.items():
            absent[symbol] *= missing**asked.times
            means[symbol] += mean * asked.times
    report.lead(say("odds.of_roll", dice=notation(str(asked)), result=say("odds.at_least_once")))
    for symbol in sorted(symbols, key=absent.__getitem__)[:MOST_ROWS]:
        chance = percent(1 - absent[symbol])
        report.add(say("odds.symbol", symbol=symbol, chance=chance, mean=means[symbol]))
    if len(symbols) > MOST_ROWS:
        report.add(say("odds.more_symbols", count=len(symbols) - MOST_ROWS))
    report.fact(p={symbol: 1 - p for symbol, p in absent.items()}, means=means)
    report_sampling_error(report, max(filter(None, errors), default=None))


def _chances(pool: Pool, seconds: float) -> tuple[dict[str, tuple[float, float]], float | None]:
    """For each symbol the chance that it is missing and its mean count; and the sampling error."""
    if isinstance(pool.count, int) and not pool.modifiers:
        shares = {each: pool.symbols.count(each) / len(pool.symbols) for each in pool.symbols}
        return {each: ((1 - p) ** pool.count, p * pool.count) for each, p in shares.items()}, None
    alone = Expression((Roll(pool),))
    found = distribution(lambda dice: tuple(sorted(roll(alone, dice).symbols.elements())), seconds)
    return {
        each: (
            sum(p for shown, p in found.p.items() if each not in shown),
            sum(p * shown.count(each) for shown, p in found.p.items()),
        )
        for each in set(pool.symbols)
    }, found.error
