"""DSA's `BlockReader`: what is a block, and how many grades it has."""

import re
from collections.abc import Iterator, Sequence, Set

from bot.combat.block_text import Scanned, tidy, without_remark
from bot.combat.rules import ChannelRules
from bot.combat.stat_blocks import BlockReader, Printed
from bot.rulesets.dsa.printed import notes
from bot.rulesets.dsa.printed.labels import (
    A_NAME,
    CAPTION,
    DAMAGES,
    FIFTH_EDITION,
    LABELS,
    WEAPON_ENDINGS,
)
from bot.rulesets.dsa.printed.layout import SECTIONS, Layout
from bot.rulesets.dsa.printed.values import Values
from bot.rulesets.dsa.state import Stats
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, commas


class DsaBlocks(BlockReader[Stats]):
    labels = LABELS
    once = "LeP"
    example = "Ork INI 9+1W6 AT 12 PA 10 TP 1W6+4 DK N LeP 30 RS 2"
    sections = SECTIONS

    def is_printed(self, text: str) -> bool:
        return super().is_printed(notes.as_printed(tidy(text)))

    def blocks_in(self, text: str) -> list[Scanned]:
        return super().blocks_in(notes.as_printed(tidy(text)))

    def cuts(self, text: str, whole: Scanned) -> Iterator[int]:
        """A weapon on a line of its own begins no block, if a name stands above it."""
        for cut in super().cuts(text, whole):
            above = text[:cut].rstrip().rpartition("\n")[2]
            is_weapon = text[cut:].partition("\n")[0].lower().endswith(WEAPON_ENDINGS)
            yield text.rindex(above, 0, cut) if is_weapon and re.fullmatch(A_NAME, above) else cut

    def is_enough(self, labels: Set[str]) -> bool:
        attacks = not labels.isdisjoint(("AT", "AT/PA", "FK"))
        if attacks and not labels.isdisjoint(DAMAGES):
            return True
        defends = "LeP" in labels and not labels.isdisjoint(("INI", "PA", "RS"))
        return (attacks or defends) and len(labels - {CAPTION}) + ("AT/PA" in labels) > 2

    def build(self, rules: ChannelRules, block: Scanned) -> Sequence[Printed[Stats]]:
        if marks := [each.printed for each in block.entries if each.label == FIFTH_EDITION]:
            raise Refusal(say("block.fifth_edition", marks=commas(marks[:4])))
        layout, number = Layout(rules, block), _grade_count(block)
        if number == 1:
            return [Values(rules, layout, 0, 1).printed(layout.name, "")]
        name, remark = without_remark(layout.name)
        grades = [each.strip() for each in re.split("[/,]", remark)]
        if len(grades) != number or not all(grades):
            name, grades = layout.name, [str(at + 1) for at in range(number)]
        return [
            Values(rules, layout, at, number).printed(name, grade)
            for at, grade in enumerate(grades)
        ]


def _grade_count(block: Scanned) -> int:
    """By the first AT or FK. Two values of anything else may be meant otherwise."""
    counts = [(each.label, each.value.count("/") + 1) for each in block.entries]
    by_skill = [n for label, n in counts if label in ("AT", "FK")][:1]
    by_life = [n for label, n in counts if label == "LeP" and n > 2]
    return max([1, *by_skill, *by_life])
