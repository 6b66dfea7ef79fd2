"""A spell's figures: dice that may name its ZfP*, its strength and the like."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from bot.arguments import Choice, Kind, Number, Word
from bot.arguments.kinds import DASHES
from bot.combat.fight import INITIATIVE
from bot.dice import Dice, Rolled, roll
from bot.rulesets.dsa.kinds import DAMAGE, EFFECT_KEYS
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

LONGEST = 100
LARGEST = 999


class Term(Enum):
    POINTS = auto()
    SKILL = auto()
    STRENGTH = auto()
    TARGETS = auto()
    #: The damage or healing, for a spell that costs what it deals.
    DEALT = auto()


Known = Mapping[Term, int]

_SPELLINGS = {
    # The star of ZfP* is a multiplication only before a number, a bracket or another term.
    Term.POINTS: r"(?:zfp|lkp)(?:\*(?![0-9(]|zf|lk|st|zi|ta))?",
    Term.SKILL: "zfw|lkw",
    Term.STRENGTH: "stärke|staerke|strength",
    Term.TARGETS: "ziele|targets",
    Term.DEALT: "heilung|healing|tp|sp",
}
_TERM = re.compile("|".join(f"(?P<{term.name}>{each})" for term, each in _SPELLINGS.items()))


def terms_in(*formulas: str | None) -> set[Term]:
    found = (match for formula in formulas for match in _TERM.finditer(formula or ""))
    return {Term[str(match.lastgroup)] for match in found}


def is_only(formula: str | None, term: Term) -> bool:
    return bool(re.fullmatch(_SPELLINGS[term], formula or ""))


def filled_in(formula: str, known: Known) -> str:
    """The formula as plain dice."""

    def number(match: re.Match[str]) -> str:
        value = known[Term[str(match.lastgroup)]]
        before, after = formula[: match.start()][-1:], formula[match.end() :][:1]
        # Brackets keep `2zfp` from becoming a number of two digits.
        return f"({value})" if value < 0 or before.isalnum() or after.isdigit() else str(value)

    text = re.sub(r"(?<![a-z])\(([0-9]+)\)(?=[wd])", r"\1", _TERM.sub(number, formula))
    return DAMAGE.read(Word(text))


def rolled(formula: str, known: Known, dice: Dice, purpose: str) -> Rolled:
    return roll(filled_in(formula, known), dice, purpose=purpose, half_up=True)


def amount(formula: str, known: Known, dice: Dice, purpose: str, lowest: int = 0) -> int:
    return min(LARGEST, max(lowest, rolled(formula, known, dice, purpose).total))


class LowestFaces(Dice):
    was_used = False

    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        self.was_used = True
        return [lowest] * count


class _MiddleFaces(Dice):
    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        return [(lowest + sides + at % 2) // 2 for at in range(count)]


def usual(formula: str | None, known: Known) -> int:
    """What it comes to with middling dice."""
    try:
        return amount(formula or "0", known, _MiddleFaces(), "")
    except Refusal:  # Dice that are rolled again on such a face never end this way.
        return least(formula, known)


def least(formula: str | None, known: Known, lowest: int = 0) -> int:
    """What it comes to if every die shows its lowest face."""
    try:
        return amount(formula or "0", known, LowestFaces(), "", lowest)
    except Refusal:  # Dice that are rolled again on a 1 never end this way.
        return 0


def _tidy(typed: str) -> str:
    """No spaces, and one star for each way to write "times": `ZfP* x 3` is `zfp*3`."""
    text = "".join(typed.lower().translate(DASHES).split())
    return re.sub(r"(?<=[0-9)pwe])\*?[x×·*](?=[0-9(]|zf|lk|st|zi|ta)", "*", text)


@dataclass(frozen=True)
class Formula(Kind[str]):
    """It is kept as typed, so that it reads back the same."""

    #: The terms that are not known yet when it is needed.
    unknown: tuple[Term, ...] = (Term.DEALT,)
    #: What a plain number may be.
    plain: Number | None = None
    takes_dice: bool = True

    expects = say("formula.expected")

    def read(self, word: Word) -> str:
        text = _tidy(word.text)
        if self.plain and re.fullmatch("[+-]?[0-9]+", text):
            return str(self.plain.read(replace(word, text=text)))
        terms = terms_in(text)
        if not text or len(text) > LONGEST:
            raise self.misfit(word)
        if too_early := terms & set(self.unknown):
            key = "dealt" if Term.DEALT in too_early else "points"
            raise Refusal(say(f"formula.too_early.{key}"), word)
        if not terms and self.takes_dice:
            DAMAGE.read(word)
            return text if " " not in word.text.strip() else DAMAGE.read(word)
        dice = LowestFaces()
        try:  # An odd and an even value show a fraction of a die, or a division by zero.
            for value in (1, 2):
                rolled(text, dict.fromkeys(Term, value), dice, "")
        except Refusal as refusal:
            raise Refusal(say("formula.bad", formula=word.text, why=refusal.reason), word) from None
        if dice.was_used and not self.takes_dice:
            raise Refusal(say("formula.no_dice"), word)
        return text


FIGURE = Formula()
COST = Formula((), Number(0, LARGEST))
ROUNDS = Formula(plain=Number(1, LARGEST))
ACTIONS = Formula(plain=Number(1, LARGEST))
HARDNESS = Formula((Term.POINTS, Term.DEALT), Number(-99, 99), takes_dice=False)

_CHANGED = Choice({**EFFECT_KEYS, "ini": INITIATIVE})


@dataclass(frozen=True, slots=True)
class Change:
    """`at/pa-zfp*`: the sign belongs to the whole formula."""

    keys: tuple[str, ...]
    sign: int
    formula: str


def changes_in(word: Word) -> Iterator[Change]:
    # A comma within brackets belongs to `max(…)`.
    for part in re.split(r"[,;](?![^()]*\))", _tidy(word.text)):
        if not (match := re.fullmatch(r"([\w/]+):?([+-])(.+)", part)):
            raise EFFECT.misfit(word)
        if re.search("[+-]", re.sub(r"\(.*\)", "", match[3])):
            raise Refusal(say("formula.needs_brackets"), word)
        keys = tuple(_CHANGED.read(replace(word, text=key)) for key in match[1].split("/"))
        yield Change(keys, int(f"{match[2]}1"), FIGURE.read(replace(word, text=match[3])))


class EffectKind(Kind[str]):
    """Changes to values, such as `at/pa-2,rs+stärke`."""

    expects = say("formula.effect")

    def read(self, word: Word) -> str:
        if len(word.text) > 2 * LONGEST or not list(changes_in(word)):
            raise self.misfit(word)
        return _tidy(word.text)


EFFECT = EffectKind()
