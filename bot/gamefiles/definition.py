"""A game as its file declares it. `reading` builds this, and nothing changes it afterwards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from bot.arguments import SWITCH, Choice, Kind, fold
from bot.combat.grid import Scale
from bot.combat.report import Tone
from bot.dice import Dice, WrongFace
from bot.formulas import Formula, Pool, Result
from bot.framework import work_limit
from bot.gamefiles.wording import say
from bot.wording import Language, Refusal, Value

_WORK_OF_A_FORMULA = 3

Order = Literal["highest", "lowest", "passes", "ticks", "cards", "sides", "choice", "none"]


@dataclass(frozen=True)
class Name:
    #: As formulas, stored sheets and the JSON lines have it.
    key: str
    label: Value
    #: What can be typed: the German word, the English one, then any others.
    spellings: tuple[str, ...]

    def worded(self) -> Value:
        return self.label

    def matches(self, text: str) -> bool:
        return fold(text) in self.folded

    @cached_property
    def folded(self) -> frozenset[str]:
        return frozenset(map(fold, self.spellings))

    @cached_property
    def is_helper(self) -> bool:
        """A key that begins with an underscore is the author's own, and is not shown."""
        return self.key.startswith("_")

    @property
    def typed(self) -> list[str]:
        """The spellings as they stand before a colon."""
        return list(map(_as_typed, self.spellings))

    def spelt_in(self, language: Language) -> str:
        return self.spellings[1 if language == "en" and self.spellings[1:] else 0]

    def typed_in(self, language: Language) -> str:
        return _as_typed(self.spelt_in(language))


def _as_typed(spelling: str) -> str:
    return "".join(filter(str.isalnum, spelling.lower()))


@dataclass(frozen=True)
class Calculation:
    """A formula or a fixed value, with the line that it stands on."""

    formula: Formula | None = None
    fixed: Result = 0
    line: int = 0

    @cached_property
    def names(self) -> frozenset[str]:
        return self.formula.names if self.formula else frozenset()

    @cached_property
    def has_dice(self) -> bool:
        return self.formula is not None and self.formula.has_dice

    @property
    def is_zero(self) -> bool:
        return self.formula is None and self.fixed == 0

    def result(
        self,
        lookup: Callable[[str], Result],
        dice: Dice | None = None,
        purpose: str = "",
        rolled: list[Pool] | None = None,
    ) -> Result:
        if self.formula is None:
            return self.fixed
        work_limit.charge(len(self.formula.text) // 2 + _WORK_OF_A_FORMULA)
        try:
            return self.formula.evaluate(lookup, dice, purpose, rolled)
        except (FormulaFault, WrongFace):
            raise
        except Refusal as refusal:
            raise FormulaFault(say("in_line", line=self.line, cause=refusal.reason)) from refusal


class FormulaFault(Refusal):
    """A formula has failed in play. It names the innermost line only."""


ZERO, ONE = Calculation(), Calculation(fixed=1)


@dataclass(frozen=True, slots=True)
class Variable:
    """What can be typed: a value of the sheet, a field of a list, or an input of an action."""

    name: Name
    #: With None, it must be typed.
    default: Calculation | None
    kind: Kind[Any]


@dataclass(frozen=True, slots=True)
class TrackDefinition:
    name: Name
    most: Calculation
    lowest: Calculation | None
    lasts: bool
    #: Its name reads what has been taken, as with wounds, and not what is left.
    counts_up: bool = False
    #: It can be given more than its maximum, as with tokens of luck.
    may_exceed: bool = False


@dataclass(frozen=True, slots=True)
class CounterDefinition:
    name: Name
    most: Calculation | None
    resets: Literal["never", "fight", "round", "turn"]


@dataclass(frozen=True, slots=True)
class Condition:
    name: Name
    levels: int
    #: Gives its level by itself.
    when: Calculation | None
    #: What each level adds to these names.
    changes: Mapping[str, Calculation]
    makes: Literal["able", "idle", "down", "out"]
    ends: Literal["never", "fight", "round", "turn_start", "turn_end", "next_turn_end"]
    text: Value = ""

    @property
    def is_plain_to_see(self) -> bool:
        """One that follows from numbers is as secret as they are, unless it fells the fighter."""
        return self.when is None or (self.makes in ("down", "out") and self.levels == 1)


@dataclass(frozen=True, slots=True)
class KnownEntry:
    name: Name
    fields: Mapping[str, Calculation]


def _by_word(named: "Mapping[str, Variable | KnownEntry | TableDefinition]") -> dict[str, str]:
    """For each folded spelling, the first key that has it."""
    return {word: key for key in reversed([*named]) for word in named[key].name.folded}


@dataclass(frozen=True)
class ListDefinition:
    name: Name
    fields: Mapping[str, Variable]
    known: Mapping[str, KnownEntry]
    #: Everyone has all the known entries, as with skills.
    is_common: bool
    #: One entry is in hand, as with weapons, and counts where a roll names none.
    has_ready: bool

    @cached_property
    def key_by_word(self) -> Mapping[str, str]:
        return _by_word(self.known)


@dataclass(frozen=True)
class SheetDefinition:
    #: Plain values, then derived ones.
    values: Mapping[str, Variable]
    derived: frozenset[str]
    tracks: Mapping[str, TrackDefinition]
    counters: Mapping[str, CounterDefinition]
    conditions: Mapping[str, Condition]
    lists: Mapping[str, ListDefinition]
    #: For each name that conditions change, those conditions.
    changed_by: Mapping[str, Sequence[Condition]]
    #: The label of every name that a formula can read from a sheet.
    labels: Mapping[str, Value]
    #: The names that tell nothing secret.
    public: frozenset[str]
    #: The names that some formula reads of a target or an attacker.
    read_by_others: frozenset[str] = frozenset()
    #: What each name is worth on a sheet on which nothing has been entered.
    blank: Mapping[str, Result] = field(default_factory=dict)
    #: Stands for it in `remembering`, which must not keep a whole game alive.
    identity: object = field(default_factory=object)

    @cached_property
    def value_by_word(self) -> Mapping[str, str]:
        return _by_word(self.values)

    @cached_property
    def subject_words(self) -> frozenset[str]:
        """The folded names of all its values and known entries."""
        entries = (each.key_by_word for each in self.lists.values())
        return frozenset(self.value_by_word).union(*entries)

    @cached_property
    def changeable(self) -> frozenset[str]:
        """The names that conditions change, and those derived from them, as actions read them."""
        found = set(self.changed_by)
        reads = {key: each.default.names for key, each in self.values.items() if each.default}
        while more := {key for key in reads.keys() - found if reads[key] & found}:
            found |= more
        return frozenset(f"{of}{key}" for key in found for of in ("", "target.", "attacker."))

    def is_brief(self, key: str) -> bool:
        """Whether it is a counter or a condition that ends with a turn or a round."""
        if key in self.counters:
            return self.counters[key].resets not in ("never", "fight")
        return key in self.conditions and self.conditions[key].ends not in ("never", "fight")

    def is_switched_on(self, name: str) -> bool:
        """Whether conditions give it as a yes, like advantage, and not as an amount."""
        return any(each.changes[name].fixed is True for each in self.changed_by.get(name, ()))


@dataclass(frozen=True, slots=True)
class Roll:
    """A line of a `roll` table."""

    name: Name
    calculation: Calculation


@dataclass(frozen=True, slots=True)
class Outcome:
    name: Name
    condition: Calculation | None
    #: None for one that is not told, as when there was nothing to beat.
    tone: Tone | None

    @property
    def is_success(self) -> bool:
        return self.tone not in ("failure", "fumble")

    def worded(self) -> Value:
        return "" if self.name.is_helper else self.name


@dataclass(frozen=True, slots=True)
class Change:
    """An entry of a step's `change` or `set`."""

    is_of_target: bool
    key: str
    amount: Calculation
    adds: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """A consequence. Its parts happen in this order."""

    condition: Calculation | None = None
    rolls: Sequence[Roll] = ()
    #: Whom `hurts`, `heals`, `check` and `offers` are for.
    is_for_target: bool = False
    hurts: Calculation | None = None
    heals: Calculation | None = None
    changes: Sequence[Change] = ()
    #: How long the conditions that it gives last.
    rounds: Calculation | None = None
    table: str | None = None
    text: Value = ""
    check: str | None = None
    offers: Sequence[str] = ()
    #: The check that is made unless one of the `offers` is.
    otherwise: str | None = None
    #: The inputs of the damage, the healing or the checks.
    inputs: Mapping[str, Calculation] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Need:
    condition: Calculation
    otherwise: Value


@dataclass(frozen=True, kw_only=True)
class ActionDefinition:
    """A check, an attack, a defence, or what damage and healing do."""

    name: Name
    role: Literal["check", "attack", "defence", "health"]
    text: Value = ""
    inputs: Mapping[str, Variable] = field(default_factory=dict)
    #: The list whose entries it is rolled with, and the sheet values that it is rolled on.
    uses: str | None = None
    rolled_on: Sequence[str] = ()
    #: No action before it uses that list, so an entry's name alone means this one.
    is_usual: bool = False
    target: Literal["nobody", "enemy", "ally", "anyone"] = "nobody"
    reach: Calculation | None = None
    #: What `distance` reads as where nothing measures it: one cell.
    usual_distance: Fraction = Fraction(1)
    needs: Sequence[Need] = ()
    cost: Calculation = ZERO
    rolls: Sequence[Roll] = ()
    outcomes: Sequence[Outcome] = ()
    #: What stands in the headline, by key.
    shown: Mapping[str, Name] = field(default_factory=dict)
    #: An attack's steps that come before any defence, and only once for several targets.
    first_steps: Sequence[Step] = ()
    steps: Sequence[Step] = ()
    has_several_targets: bool = False
    #: The switches that are offered after the roll, each with when.
    buttons: Mapping[str, Calculation] = field(default_factory=dict)
    #: The main button takes the highest. For a check, 0 means that it never does.
    prefer: Calculation = ZERO
    defences: Sequence[str] = ()
    defended: Calculation | None = None
    hit: Calculation | None = None
    is_automatic: bool = False
    #: It is only made when a step calls for it.
    is_internal: bool = False
    #: Whether the menu of a turn offers this check.
    is_in_menu: bool = False
    #: Whether one of its formulas does, so that a typed `+2` counts.
    reads_modifier: bool = False
    #: What `attack.…` and `defence.…` read as where that side has no such name, or has not rolled.
    absent: Mapping[str, Result] = field(default_factory=dict)

    @cached_property
    def told_inputs(self) -> Sequence[Variable]:
        """All but the helpers."""
        return [each for each in self.inputs.values() if not each.name.is_helper]

    @cached_property
    def in_order(self) -> Sequence[Variable]:
        """The inputs that take bare numbers or dice."""
        inputs = self.inputs.values()
        return [e for e in inputs if e.kind is not SWITCH and not isinstance(e.kind, Choice)]

    @cached_property
    def read_by_rolls(self) -> frozenset[str]:
        return frozenset().union(*(roll.calculation.names for roll in self.rolls))

    @property
    def is_usable(self) -> bool:
        """Whether `/do` can begin it."""
        return not self.is_internal and self.role != "defence"

    @property
    def is_silent(self) -> bool:
        """It only holds steps that several actions share, and is not told itself."""
        return self.is_internal and not (self.outcomes or self.shown)


@dataclass(frozen=True, slots=True)
class TableDefinition:
    name: Name
    roll: Calculation
    #: Each row's lowest total and its text, in rising order.
    rows: Sequence[tuple[int, Value]]


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnsDefinition:
    order: Order = "choice"
    initiative: Calculation = ZERO
    adjust: Calculation = ZERO
    ties: Calculation = ZERO
    each_round: bool = False
    actions: Calculation = ONE
    #: What a pass takes from the initiative, or how many ticks make a round.
    length: int = 0
    cards: Calculation = ONE
    start: Sequence[Step] = ()
    end: Sequence[Step] = ()


@dataclass(frozen=True, slots=True)
class MapDefinition:
    scale: Scale = field(default_factory=Scale)
    #: How many of the game's units of length a cell has.
    cell: Fraction = Fraction(1)
    speed: Calculation | None = None
    move_cost: Calculation = ZERO
    #: The counter that each move adds its length to. The speed then lasts until that resets.
    counter: str | None = None


@dataclass(frozen=True)
class Definition:
    id: str
    name: Value
    about: Value
    #: The file's text, tidied.
    source: str
    sheet: SheetDefinition
    actions: Mapping[str, ActionDefinition]
    damage: ActionDefinition
    healing: ActionDefinition
    tables: Mapping[str, TableDefinition]
    turns: TurnsDefinition
    map: MapDefinition
    #: The hero and then the opponents: each name with its values as they would be typed.
    demo: Sequence[tuple[Name, str]]
    #: The lines of its examples, for help.
    examples: Sequence[str]

    @cached_property
    def actions_by_word(self) -> Mapping[str, Sequence[ActionDefinition]]:
        """For each folded spelling, the first action that has it, and any other usable one."""
        found: dict[str, list[ActionDefinition]] = {}
        for action in self.actions.values():
            for word in action.name.folded:
                if word not in found or action.is_usable:
                    found.setdefault(word, []).append(action)
        return found

    @cached_property
    def table_by_word(self) -> Mapping[str, TableDefinition]:
        return {word: self.tables[key] for word, key in _by_word(self.tables).items()}

    @cached_property
    def usable_actions(self) -> Sequence[ActionDefinition]:
        return [each for each in self.actions.values() if each.is_usable]

    @property
    def has_demo(self) -> bool:
        """With no attack, two blank sheets would face each other for ever."""
        return bool(self.demo) or any(each.role == "attack" for each in self.actions.values())
