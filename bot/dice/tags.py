"""Subtotals by tag, for damage types."""

from fractions import Fraction

from bot.dice.results import Result
from grammar.dice.tree import Chain, Exact, FunctionCall, Negative, Pool, Tagged


def shares(result: Result) -> dict[str, Exact]:
    """How much of the value each tag accounts for. An inner tag beats an outer one."""
    node = result.node
    if isinstance(node, Pool):
        return {}
    found: dict[str, Exact] = {}
    for part, weight in _weighted(result):
        for tag, share in shares(part).items():
            found[tag] = found.get(tag, 0) + share * weight
    if isinstance(node, Tagged):
        found[node.tag] = found.get(node.tag, 0) + result.value - sum(found.values())
    return found


def _weighted(result: Result) -> list[tuple[Result, Exact]]:
    """The parts that make up the value, each with the factor by which it counts."""
    node, parts = result.node, result.parts
    if isinstance(node, Chain) and node.is_sum:
        signs = zip(parts, ("+", *node.operators), strict=True)
        return [(part, 1 if sign == "+" else -1) for part, sign in signs]
    if isinstance(node, FunctionCall) and len(parts) > 1:
        return [(next(part for part in parts if part.value == result.value), 1)]
    if isinstance(node, Chain | FunctionCall):
        # Doubling, halving or rounding a term does the same to its tags.
        tagged = next((part for part in parts if _has_tag(part)), parts[0])
        return [(tagged, Fraction(result.value, tagged.value) if tagged.value else 0)]
    weight = -1 if isinstance(node, Negative) else 1
    return [(part, weight) for index, part in enumerate(parts) if index not in result.dropped]


def _has_tag(result: Result) -> bool:
    return isinstance(result.node, Tagged) or any(map(_has_tag, result.parts))
