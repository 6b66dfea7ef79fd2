"""What the games that are files store. It is plain maps, so it decodes without the game's file."""

from fractions import Fraction
from typing import Annotated, TypeAlias

from msgspec import Meta

from bot.combat.fight import Fight, Fighter, Question
from bot.combat.state import Amount, State
from bot.formulas import DiceValue, Pool, Result, as_whole

LARGEST = 1_000_000
MOST_KEYS = 400
MOST_ENTRIES = 150

Key = Annotated[str, Meta(min_length=1, max_length=120)]
Words = Annotated[str, Meta(min_length=1, max_length=2000)]
#: A number, a switch, dice as text, or choices.
Plain: TypeAlias = bool | Amount | Annotated[float, Meta(ge=-LARGEST, le=LARGEST)] | Words
PlainValues = Annotated[dict[Key, Plain], Meta(max_length=MOST_KEYS)]
Counts = Annotated[dict[Key, Amount], Meta(max_length=MOST_KEYS)]
Entries = Annotated[dict[Key, PlainValues], Meta(max_length=MOST_ENTRIES)]


class FileStats(State):
    #: Only what was typed. A track's typed maximum is `<track>.max`.
    values: PlainValues = {}
    #: How far each track is below its maximum, so that it follows a maximum that changes.
    lost: Counts = {}
    counters: Counts = {}
    #: The level of each condition that it was given for good; one that runs out is an effect.
    conditions: Counts = {}
    #: By list and by the entry's name, the fields that were typed.
    lists: Annotated[dict[Key, Entries], Meta(max_length=MOST_KEYS)] = {}
    #: By list, the entry that is used when none is named.
    ready: Annotated[dict[Key, Key], Meta(max_length=MOST_KEYS)] = {}
    #: Its fighter is not on the heroes' side. Values are also read and typed without the fighter.
    is_opponent: bool = False


class FileScene(State):
    #: The cards that have been dealt since the last shuffle, and the round of the last of them.
    dealt: list[int] = []
    dealt_in: int = 0
    #: By group, the card that its members share in that round.
    shared_cards: dict[int, int] = {}
    #: The first tick of the next round.
    round_ends: int = 0


class FileQuestion(State):
    """A choice of defences against an attack, or of checks that may be made."""

    choices: list[str]
    #: The attacker, or whoever has caused the offer.
    other: int | None = None
    #: The attack's key; empty for an offer.
    attack: str = ""
    entry: str | None = None
    #: What the attack has rolled so far, or the inputs of the offered checks.
    results: dict[str, Plain] = {}
    #: For each result, the ids of the fighters whose numbers went into it.
    owners: dict[str, list[int]] = {}
    #: The sheet values that were typed with the attack.
    typed: dict[str, Plain] = {}
    #: One of the offered checks has to be made.
    is_owed: bool = False


FileFighter = Fighter[FileStats]
FileFight = Fight[FileStats, FileScene, FileQuestion]
OpenQuestion = Question[FileQuestion]


def bounded(number: int) -> int:
    return max(-LARGEST, min(LARGEST, number))


def stored(result: Result) -> Plain:
    if isinstance(result, (bool, str)):
        return result
    if isinstance(result, DiceValue):
        return str(result)
    if isinstance(result, Pool) or result.denominator == 1 or not -LARGEST <= result <= LARGEST:
        return bounded(as_whole(result))
    return float(result)


def restored(plain: Plain) -> Result:
    if isinstance(plain, float):
        return Fraction(plain).limit_denominator(LARGEST)
    return (DiceValue.parse(plain) or plain) if isinstance(plain, str) else plain
