"""House rules, settings and tables: what is declared, and what holds in one channel."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from operator import attrgetter
from typing import Any, Generic, TypeVar

import msgspec

from bot.arguments import Kind, Word
from bot.combat.state import State
from bot.combat.wording import say
from bot.wording import Catalogue, Refusal, Text, Value, commas

T = TypeVar("T")
Row = TypeVar("Row", bound=msgspec.Struct)


@dataclass(frozen=True, slots=True)
class Rule:
    """A house rule. `switch` is the id under which a GM turns it off; rules may share one."""

    id: str
    say: Catalogue
    switch: str | None = None

    def help(self, part: str) -> Text:
        return self.say(f"rule.{self.id}.{part}")

    def worded(self) -> Value:
        return self.id


class RuleList:
    """A game's house rules, declared together in its `rules.py`."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._rules: list[Rule] = []

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    def add(self, rule_id: str, *, switch: bool | Rule = False) -> Rule:
        """Declare a rule.

        With `switch=True` a GM can turn it off, as is due if it changes a known base rule. With
        another rule as `switch`, the two are turned off together.
        """
        own_switch = rule_id if switch else None
        switch_id = switch.switch if isinstance(switch, Rule) else own_switch
        self._rules.append(Rule(rule_id, self._catalogue, switch_id))
        return self._rules[-1]


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """A disputed reading, or with `assumed` a value that no source gives."""

    say: Catalogue
    #: The German name, then the English one.
    spellings: str
    kind: Kind[T]
    default: T
    rule: Rule | None = None
    assumed: bool = False

    @cached_property
    def names(self) -> Sequence[str]:
        return self.spellings.split()

    @cached_property
    def key(self) -> str:
        """Its English name, under which it is stored."""
        return self.names[min(1, len(self.names) - 1)]

    def help(self, part: str) -> Text:
        return self.say(f"setting.{self.key}.{part}")

    def shown(self, value: T) -> Value:
        return say("not_set") if value is None else self.kind.shown(value)


@dataclass(frozen=True, eq=False)
class Table(Generic[Row]):
    """Figures that ship as `tables/<file>` beside the game and that a GM can replace.

    `check` refuses rows that are each well-formed but together unusable, such as a gap.
    """

    say: Catalogue
    name: str
    row: type[Row]
    file: str
    check: Callable[[Sequence[Row]], None] | None = None
    #: The first column that an earlier release's download lacks, as it does all those after it.
    first_new_column: str | None = None
    #: The columns that rules look a row up by. A GM's version must keep each shipped key.
    key: Sequence[str] = ()

    @cached_property
    def shipped_cells(self) -> list[dict[str, str]]:
        text = (files(self.say.package) / "tables" / self.file).read_text(encoding="utf-8")
        return list(csv.DictReader(io.StringIO(text)))

    @cached_property
    def shipped(self) -> tuple[Row, ...]:
        return tuple(map(self.convert, self.shipped_cells))

    def convert(self, cells: dict[str, str]) -> Row:
        """An empty cell leaves its column's default."""
        filled = {column: cell for column, cell in cells.items() if cell != ""}
        return msgspec.convert(filled, self.row, strict=False)

    def require_usable(self, rows: Sequence[Row]) -> None:
        """Refuse a GM's version that lacks a key or fails `check`."""

        def keys(of: Sequence[Row]) -> list[str]:
            return [" ".join(str(getattr(row, column)) for column in self.key) for row in of]

        present = set(keys(rows))
        missing = [key for key in dict.fromkeys(keys(self.shipped)) if key and key not in present]
        if missing:
            raise Refusal(say("rows_missing", rows=commas(missing[:12])))
        if self.check:
            self.check(rows)


class Settings(State):
    """What a server, a channel or a fight has changed. Values are kept as they were typed."""

    switches: dict[str, bool] = {}
    values: dict[str, str] = {}


class OwnTable(State):
    """A GM's version of a shipped table, or a random table of their own."""

    name: str
    rows: list[dict[str, str]]
    #: What is rolled on a random table.
    dice: str | None = None


@dataclass
class ChannelRules:
    """`ctx.rules`: the switches, settings and tables that hold in one channel."""

    #: The channel's settings, the server's, then the fight's. The first that has a value counts.
    layers: Sequence[Settings] = ()
    own_table: Callable[[str], OwnTable | None] = lambda name: None
    #: Is told of each assumed value that is read, so that the reply can mention it.
    on_assumed: Callable[[Setting[Any]], None] | None = None
    _tables: dict[str, tuple[Any, ...]] = field(default_factory=dict)

    def on(self, rule: Rule) -> bool:
        for layer in self.layers:
            if rule.switch in layer.switches:
                return layer.switches[rule.switch]
        return True

    def if_on(self, rule: Rule) -> Rule | None:
        """The rule for a modifier to cite, unless it is switched off."""
        return rule if self.on(rule) else None

    def in_force(self, *rules: Rule) -> list[Rule]:
        """Those that are not switched off, for a line to cite."""
        return [rule for rule in rules if self.on(rule)]

    def get(self, setting: Setting[T]) -> T:
        """A setting's value. The reply mentions an assumed one, so read it only if it matters."""
        if self.on_assumed and setting.assumed and not self.is_set(setting):
            self.on_assumed(setting)
        return self.peek(setting)

    def peek(self, setting: Setting[T]) -> T:
        """A setting's value, without the reply mentioning it."""
        for layer in self.layers:
            if setting.key in layer.values:
                return setting.kind.read(Word(layer.values[setting.key]))
        return setting.default

    def is_set(self, setting: Setting[Any]) -> bool:
        return any(setting.key in layer.values for layer in self.layers)

    def is_switched(self, rule: Rule) -> bool:
        return any(rule.switch in layer.switches for layer in self.layers)

    def rows(self, table: Table[Row]) -> tuple[Row, ...]:
        if table.name not in self._tables:
            own = self.own_table(table.name)
            self._tables[table.name] = tuple(map(table.convert, own.rows)) if own else table.shipped
        return self._tables[table.name]

    def row(self, table: Table[Row], *key: object) -> Row:
        """The row that has these values in the table's `key` columns."""
        key_of, wanted = attrgetter(*table.key), key if len(key) > 1 else key[0]
        return next(row for row in self.rows(table) if key_of(row) == wanted)

    def portable(self, *tables: Table[Any]) -> "ChannelRules":
        """A copy for a worker process, which has no database. It carries `tables` along."""
        return ChannelRules(self.layers, {t.name: self.own_table(t.name) for t in tables}.get)
