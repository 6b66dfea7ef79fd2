"""Reading other programs' character files."""

import codecs
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.combat.fight import S
from bot.combat.journal import Journal
from bot.combat.rules import ChannelRules
from bot.wording import Value

Parsed = TypeVar("Parsed")

_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes

    @property
    def text(self) -> str:
        """Decoded as the editors and spreadsheets of any system save text."""
        if self.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return self.data.decode("utf-16", errors="replace")
        try:
            return self.data.decode("utf-8-sig")
        except UnicodeDecodeError:
            return self.data.decode("cp1252", errors="replace")

    @property
    def unfenced_text(self) -> str:
        """Without the backticks around text that was copied out of a chat."""
        return _CODE_FENCE.sub("", self.text)


@dataclass(frozen=True, slots=True)
class Imported(Generic[S]):
    name: str
    stats: S
    #: What was not understood, or deserves a look.
    notes: Sequence[Value] = ()
    journal: Journal = field(default_factory=Journal)


class Importer(ABC, Generic[S, Parsed]):
    """Reads another program's character files."""

    @abstractmethod
    def recognises(self, upload: Upload) -> bool: ...

    @abstractmethod
    def parse(self, upload: Upload) -> Parsed:
        """Runs in a worker process, outside any transaction."""

    @abstractmethod
    def build(self, rules: ChannelRules, parsed: Parsed) -> Imported[S]: ...

    def update(self, earlier: S, imported: S) -> S:
        """A second import under the same name: keep here what the player has set."""
        return imported
