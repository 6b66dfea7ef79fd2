"""Could fair dice have fallen like this? `counts` says how often the 1 fell, the 2, and so on."""

import math
from collections.abc import Sequence

#: Beyond this the normal curve is right to three decimal places, and the exact sum grows slow.
MOST_FOR_EXACT = 400
#: The usual condition for trusting the chi-squared curve.
FEWEST_PER_FACE = 5


def total(counts: Sequence[int]) -> int:
    return sum(face * times for face, times in enumerate(counts, 1))


def p_of_mean(counts: Sequence[int]) -> float:
    """The chance that fair dice stray at least this far from their mean, up or down."""
    sides, rolls = len(counts), sum(counts)
    # Fair totals are symmetric, so a high one is as likely as its mirror image.
    low = min(total(counts), rolls * (sides + 1) - total(counts))
    if rolls <= MOST_FOR_EXACT:
        return min(1.0, 2 * _ways_up_to(low, rolls, sides) / int(sides**rolls))
    distance = max(0.0, rolls * (sides + 1) / 2 - low - 0.5)
    return math.erfc(distance / math.sqrt(rolls * (sides**2 - 1) / 6))


def _ways_up_to(most: int, rolls: int, sides: int) -> int:
    """In how many ways the dice total at most `most`, by inclusion and exclusion."""
    return sum(
        (-1 if over % 2 else 1) * math.comb(rolls, over) * math.comb(most - over * sides, rolls)
        for over in range((most - rolls) // sides + 1)
    )


def p_of_spread(counts: Sequence[int]) -> float | None:
    """Pearson's test that every face is as likely as any other. None for too few rolls."""
    expected = sum(counts) / len(counts)
    if expected < FEWEST_PER_FACE:
        return None
    statistic = sum((times - expected) ** 2 for times in counts) / expected
    return chi_squared_tail(statistic, len(counts) - 1)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The incomplete gamma function, which for whole degrees of freedom is a finite sum."""
    if statistic <= 0:
        return 1.0
    half, is_odd = statistic / 2, freedom % 2
    powers = (step + is_odd / 2 for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, is_odd * math.erfc(math.sqrt(half)) + math.fsum(terms))
