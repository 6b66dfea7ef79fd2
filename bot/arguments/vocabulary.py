"""What the binding knows of the table beyond a command's declaration."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from bot.arguments.everyday import SYNONYMS
from bot.arguments.kinds import Kind
from bot.arguments.names import exact_form, finds_any, fold
from bot.arguments.signature import Signature


@lru_cache(maxsize=32)
def _exact_forms(words: frozenset[str]) -> frozenset[str]:
    """A game that is a file reserves hundreds of words, the same for each of its commands."""
    return frozenset(map(exact_form, words))


@dataclass
class Vocabulary:
    """The functions are called only for a word that needs them."""

    fighters: Sequence[str] = ()
    sheets: Callable[[], Iterable[str]] = tuple
    #: The command's own bare words.
    own_words: Callable[[], Iterable[str]] = tuple
    #: Those that stand for `waffe:` when they are typed bare.
    weapons: Callable[[], Iterable[str]] = tuple
    #: The keys that the command's leftovers may have, by their folded names. One of several
    #: words keeps its spaces.
    keys: Mapping[str, Kind[Any]] = field(default_factory=dict)
    plus_is_harder: bool = False

    @cached_property
    def exact_fighters(self) -> set[str]:
        return set(map(exact_form, self.fighters))

    @cached_property
    def reserved(self) -> frozenset[str]:
        return frozenset(self.own_words())

    @cached_property
    def exact_reserved(self) -> frozenset[str]:
        return _exact_forms(self.reserved)

    @cached_property
    def exact_weapons(self) -> set[str]:
        return set(map(exact_form, self.weapons()))

    def finds_fighter(self, text: str) -> bool:
        return finds_any(text.split(",")[0], self.fighters)

    def finds_sheet(self, text: str) -> bool:
        return finds_any(text, self.sheets())

    def is_key(self, signature: Signature, text: str) -> bool:
        """Whether it names an option or a value of the sheet, itself or as a synonym."""
        name = fold(text.partition(".")[0])
        names = (name, *SYNONYMS.get(name, ()))
        return any(each in signature.by_name or each in self.keys for each in names)

    def may_begin_name(self, text: str) -> bool:
        """Beside a sheet's values, `le` is a key, while `Pilot` may begin a new fighter's name."""
        return bool(self.keys) and len(text) > 3 and not text.islower()
