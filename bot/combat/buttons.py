"""The next steps that a reply offers. A button only sends a command that could be typed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct, structs

from bot.arguments import Arguments
from bot.arguments.params import Param
from bot.arguments.signature import NAMED
from bot.arguments.spelling import spell
from bot.combat.fight import AnyFighter, Fighter
from bot.wording import EVERYONE, Audience, Value

Style = Literal["main", "plain", "danger"]

MOST_CHOICES = 25
MOST_FORM_FIELDS = 5


class Action(Struct, frozen=True):
    """What a button sends."""

    #: Stands for the command that takes them. With None, `text` is a whole line that was typed.
    arguments: type[Arguments] | None
    text: str
    #: The fighters that it names: it goes stale if one leaves or is renamed.
    fighters: tuple[AnyFighter, ...] = ()
    #: Sent as `/fix`, to correct the reply that it stands under.
    is_fix: bool = False
    #: Who does it, which tells whom the button is meant for.
    actor: AnyFighter | None = None


#: A button or a menu's entry: its label, and what it sends.
Entry = tuple[Value, Action]


def action(arguments: type[Arguments], /, **values: Any) -> Action:
    """The command that takes `arguments`, with these attributes: `action(Parry, actor=hero)`.

    A value is what the command would get, but a fighter stands for its name, one value for a list
    of one, and None for leaving it out.
    """
    named = tuple(_fighters_in(values.values()))
    return Action(arguments, spell(arguments, values), named, actor=values.get("actor"))


def fix_action(arguments: type[Arguments], /, **values: Any) -> Action:
    """`/fix` with these attributes, for the command of the reply that offers it."""
    return structs.replace(action(arguments, **values), is_fix=True)


def repeat(line: str) -> Action:
    """A line that a user has typed, to be sent again."""
    return Action(None, line)


def _fighters_in(values: Iterable[object]) -> Iterator[AnyFighter]:
    for value in values:
        if isinstance(value, Fighter):
            if value.id:
                yield value
        elif isinstance(value, list | tuple):
            yield from _fighters_in(value)
        elif isinstance(value, Mapping):
            yield from _fighters_in(value.values())


@dataclass(frozen=True, slots=True)
class FormField:
    """A text to fill in. One that is left empty counts as not typed."""

    #: A parameter such as `Feint.amount`, or the key of a value such as `"le"`. A parameter that
    #: gathers words gets the text as if it were typed, so it may hold any further options.
    fills: Param[Any] | str
    label: Value
    #: Shown while the field is empty.
    hint: Value = ""
    #: What it holds at first.
    value: Value = ""
    is_required: bool = False
    #: Has room for several lines.
    is_long: bool = False

    @property
    def key(self) -> str:
        """What stands before the colon; empty for free text."""
        if isinstance(self.fills, str):
            return self.fills
        return self.fills.names[0] if self.fills.role in NAMED else ""


@dataclass(frozen=True, slots=True)
class Form:
    """What a button asks before it sends its command."""

    title: Value
    fields: Sequence[FormField]

    def __post_init__(self) -> None:
        if not 1 <= len(self.fields) <= MOST_FORM_FIELDS:
            raise TypeError(f"a form has 1 to {MOST_FORM_FIELDS} fields")


class Button(Struct, frozen=True):
    """A button, or with `choices` a menu. It works once, unless it is `repeatable`."""

    label: Value
    action: Action | None = None
    choices: tuple[Entry, ...] = ()
    style: Style = "plain"
    #: Answers this open question, and its result is edited into the same message.
    question: int | None = None
    #: Goes stale with the turn.
    this_turn: bool = False
    repeatable: bool = False
    #: Who is shown it. Whether they may do what it sends is up to that command.
    audience: Audience = EVERYONE
    #: Only the one who caused this reply may press it.
    speaker_only: bool = False
    #: Whom it is meant for, where neither its question nor its actor says so.
    user: str | None = None
    #: The one step that the fight is waiting for. `turn_buttons` alone sets this.
    is_main: bool = False
    #: A press opens this, and its answers are added to `action`. A menu has none.
    form: Form | None = None

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Label and action of each choice. A plain button has one."""
        return ((self.label, self.action),) if self.action else self.choices
