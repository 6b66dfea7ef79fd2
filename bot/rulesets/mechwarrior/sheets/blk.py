"""Reading the text of a MegaMek `.blk` file, which holds any unit that is no 'Mech."""

import re
from dataclasses import dataclass

from bot.arguments import fold
from bot.rulesets.mechwarrior.sheets import mtf
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

_TAG = re.compile(r"<(/?)([^<>]{1,60})>")
_NUMBER = re.compile(r"[0-9]{1,6}([.,][0-9]{1,20})?")


@dataclass(frozen=True)
class Blocks:
    #: The lines of each block, by its folded name.
    lines: dict[str, list[str]]

    def text(self, block: str) -> str:
        return next(iter(self.lines.get(fold(block), ())), "")

    def numbers(self, block: str, least: int = 0, most: int = mtf.LARGEST_NUMBER) -> list[float]:
        """Refuses a block that is missing, or that holds anything else."""
        if not (lines := self.lines.get(fold(block))):
            raise Refusal(say("blk.missing", block=block))
        for line in lines:
            if not _NUMBER.fullmatch(line) or not least <= float(line.replace(",", ".")) <= most:
                raise Refusal(
                    say("blk.bad_number", block=block, text=line[:30], least=least, most=most)
                )
        return [float(line.replace(",", ".")) for line in lines]

    def number(self, block: str, least: int = 0, most: int = mtf.LARGEST_NUMBER) -> int:
        return int(self.numbers(block, least, most)[0])

    def optional_number(self, block: str, most: int = mtf.LARGEST_NUMBER) -> int:
        return self.number(block, most=most) if self.text(block) else 0


def looks_like_one(text: str) -> bool:
    return bool(re.search(r"(?i)<(unittype|blockversion)>", text))


def parse(text: str) -> Blocks:
    """The first block of a name wins. Descriptions hold HTML, so only its own tag ends a block."""
    blocks: dict[str, list[str]] = {}
    opened, lines = "", list[str]()
    for line in mtf.lines_of(text):
        tag = _TAG.fullmatch(line)
        if not opened and tag and not tag[1]:
            opened, lines = tag[2], []
        elif opened and tag and tag[1] and fold(tag[2]) == fold(opened):
            blocks.setdefault(fold(opened), lines)
            opened = ""
        elif opened:
            lines.append(line)
        elif line.startswith("<") and not line.endswith(">"):
            raise Refusal(say("blk.unclosed", block=line[1:30]))
    if opened:
        raise Refusal(say("blk.unclosed", block=opened))
    return Blocks(blocks)
