"""What a game tells the shared fight. Shared code reaches a game only through this."""

import codecs
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from bot.arguments import Arguments, Word, flag, modifiers, words
from bot.combat.board import Move, Scale
from bot.combat.buttons import Action, Button
from bot.combat.context import RuleContext
from bot.combat.fields import Fields
from bot.combat.fight import INITIATIVE, C, Fight, Fighter, Q, Question, S, Slot, say
from bot.combat.report import Fact
from bot.combat.rules import ChannelRules
from bot.combat.state import State, Track
from bot.wording import Text, Value

Parsed = TypeVar("Parsed")


class Nothing(State):
    """The scene or the questions of a game that has none."""


@dataclass(frozen=True, slots=True)
class Status:
    #: The first track is the health bar.
    tracks: Sequence[tuple[Value, Track]]
    #: What anyone can see, such as "bewusstlos".
    conditions: Sequence[Value] = ()
    #: Further numbers for the tracker, such as wounds or heat.
    numbers: Sequence[Value] = ()
    #: No longer a target worth offering, and offered no attack.
    is_down: bool = False
    #: Gets no more turns.
    is_out: bool = False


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


@dataclass(frozen=True, slots=True)
class Imported(Generic[S]):
    name: str
    stats: S
    #: What was not understood, or deserves a look.
    notes: Sequence[Value] = ()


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


def _new_amount_or_all(earlier: tuple[Word, ...], new: tuple[Word, ...]) -> tuple[Word, ...]:
    if not all(_is_figure(word) for word in new[:1] + new[-1:]):
        return new
    return (*(earlier[1:] if _is_figure(earlier[0]) else earlier[:-1]), *new)


def _is_figure(word: Word) -> bool:
    return word.text[:1].isdigit()


class DamageArgs(Arguments):
    """What `/fight hit` and `/fight heal` take. A game adds its own options in a subclass."""

    names_and_amount = words("wer+wieviel who+amount", merge=_new_amount_or_all)
    amount_modifiers = modifiers()
    ongoing = flag("andauernd ongoing")


@dataclass(frozen=True)
class Game(ABC, Generic[S, C, Q]):
    """Subclass it, and register one instance with `book.game(...)`."""

    id: str
    title: Text
    #: `stats()` and `scene()` give blank ones.
    stats: type[S]
    scene: type[C]
    #: A struct, or a union of tagged structs.
    question: Any
    fields: Fields[S]
    scene_fields: Fields[C] = ()
    #: What effects can modify: typed names ("angriff attack") to the key that rolls ask for.
    effect_keys: Mapping[str, str] = field(default_factory=dict)
    blow: type[DamageArgs] = DamageArgs
    importers: Sequence[Importer[S, Any]] = ()
    #: Whether a delayed turn keeps its new place in later rounds.
    delay_lasts: bool = False
    #: Whether dice expressions round halves up in its fights.
    rounds_half_up: bool = False

    # Sheets

    def review(self, ctx: RuleContext, stats: S) -> None:
        """After values were typed or imported: fill in what follows, warn, or forbid."""
        return

    def review_sheet(self, ctx: RuleContext, stats: S) -> None:
        """After `review`, for a character sheet but not for a fighter: the rules of creation."""
        return

    @abstractmethod
    def describe(self, rules: ChannelRules, stats: S) -> Sequence[Value]:
        """The sheet, as lines."""

    def facts(self, rules: ChannelRules, stats: S) -> Mapping[str, Fact]:
        """Derived values for the JSON lines, beside those of `fields`."""
        return {}

    @abstractmethod
    def write_back(self, fighter: S, sheet: S) -> None:
        """Copy what outlasts a fight."""

    def companion(self, stats: S) -> str | None:
        """The id of another of its owner's sheets that fights within this one, such as a pilot.

        That sheet is taken along into a fight, and `write_back` is called for it too.
        """
        return None

    def take_along(self, stats: S, companion: S) -> None:
        """Copy in the companion's present values."""
        return

    # Health

    @abstractmethod
    def status(self, rules: ChannelRules, stats: S) -> Status: ...

    @abstractmethod
    def hit(
        self, ctx: RuleContext, fight: Fight[S, C, Q], victim: Fighter[S], amount: int, blow: Any
    ) -> None:
        """Damage from `/fight hit` or an effect; `blow` is an instance of `self.blow`.

        It adds lines to the report, and leaves the headline to its caller.
        """

    @abstractmethod
    def heal(
        self, ctx: RuleContext, fight: Fight[S, C, Q], patient: Fighter[S], amount: int, blow: Any
    ) -> None: ...

    # Turn order

    @abstractmethod
    def roll_initiative(self, ctx: RuleContext, fight: Fight[S, C, Q], fighter: Fighter[S]) -> None:
        """Set `fighter.initiative` for one who enters without a typed value."""

    def enter(self, ctx: RuleContext, fight: Fight[S, C, Q], fighter: Fighter[S]) -> None:
        """After a fighter has entered and has its initiative."""
        return

    def leave(self, fight: Fight[S, C, Q], fighter: Fighter[S]) -> None:
        """Forget a fighter who is being removed."""
        return

    def initiative(self, rules: ChannelRules, fighter: Fighter[S]) -> int:
        """The present value: the stored one, with whatever wounds and effects do to it."""
        return fighter.base_initiative + sum(amount for _, amount in fighter.modifiers(INITIATIVE))

    def ranking(self, rules: ChannelRules, fight: Fight[S, C, Q]) -> list[Fighter[S]]:
        return sorted(
            fight.fighters, key=lambda f: (self.initiative(rules, f), f.tiebreak), reverse=True
        )

    def slots(self, rules: ChannelRules, fight: Fight[S, C, Q]) -> list[Slot]:
        """The turns of this round, in order."""
        return [Slot(fighter.id) for fighter in self.ranking(rules, fight)]

    def slot_name(self, slot: Slot) -> Value:
        """For slots with a `part`: a phase, or a second attack."""
        return slot.part

    def begin_round(self, ctx: RuleContext, fight: Fight[S, C, Q]) -> None:
        return

    def end_round(self, ctx: RuleContext, fight: Fight[S, C, Q]) -> None:
        return

    def begin_turn(self, ctx: RuleContext, fight: Fight[S, C, Q], slot: Slot) -> None:
        """Runs once, even if the turn is delayed."""
        return

    def end_turn(self, ctx: RuleContext, fight: Fight[S, C, Q], slot: Slot) -> None:
        return

    # Playing by thumb

    def called(self, rules: ChannelRules, fight: Fight[S, C, Q], slot: Slot) -> list[Fighter[S]]:
        """Whose players the turn message notifies."""
        return [fighter for fighter in fight.fighters if fighter.id == slot.fighter]

    def attack(self, actor: Fighter[S], target: Fighter[S]) -> Action | None:
        """The usual attack, for the buttons of the turn message."""
        return None

    def turn_buttons(self, ctx: RuleContext, fight: Fight[S, C, Q], slot: Slot) -> Sequence[Button]:
        """Further buttons and menus for the turn message."""
        return ()

    def describe_question(self, fight: Fight[S, C, Q], question: Question[Q]) -> Value:
        return say("open_question", who=fight.fighter(question.fighter) or say("the_gm"))

    def describe_scene(self, rules: ChannelRules, scene: C) -> Sequence[Value]:
        return ()

    # The map

    def scale(self, rules: ChannelRules) -> Scale:
        return Scale()

    def reach(self, rules: ChannelRules, stats: S) -> int:
        """In cells, for the picture."""
        return 1

    def moved(self, ctx: RuleContext, fight: Fight[S, C, Q], move: Move) -> None:
        """After a token has moved: forbid it, count it, or offer reactions."""
        return


AnyGame: TypeAlias = Game[Any, Any, Any]
