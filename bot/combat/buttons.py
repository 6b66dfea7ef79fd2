"""The next steps that a reply offers. A button only sends a command that could be typed."""

from dataclasses import dataclass
from typing import Literal

from bot.combat.fight import AnyFighter, Fighter
from bot.wording import EVERYONE, Audience, Value
from grammar.command import quote

Style = Literal["main", "plain", "danger"]
MOST_CHOICES = 25


@dataclass(frozen=True, slots=True)
class Action:
    line: str
    #: The fighters that the line names: it goes stale if one leaves or is renamed.
    fighters: tuple[tuple[int, str], ...] = ()


def action(*words: str | AnyFighter, **options: str | int | AnyFighter) -> Action:
    """`action("pa", "schild", als=hero)`. Plain `words` go in as they are, unquoted."""
    typed = [quote(word.name) if isinstance(word, Fighter) else word for word in words]
    for key, value in options.items():
        text = value.name if isinstance(value, Fighter) else value
        typed.append(f"{key}:{quote(text) if isinstance(text, str) else text}")
    named = [value for value in (*words, *options.values()) if isinstance(value, Fighter)]
    return Action(" ".join(typed), tuple((each.id, each.name) for each in named if each.id))


@dataclass(frozen=True, slots=True)
class Button:
    """A button, or with `choices` a menu. It works once, unless it is `repeatable`."""

    label: Value
    action: Action | None = None
    choices: tuple[tuple[Value, Action], ...] = ()
    style: Style = "plain"
    #: Answers this open question, and its result is edited into the same message.
    question: int | None = None
    this_turn: bool = False
    repeatable: bool = False
    #: Whose reply shows it. Who may press it is up to the command that it sends.
    audience: Audience = EVERYONE
    #: Only the one who caused this reply may press it.
    speaker_only: bool = False

    @property
    def is_usable(self) -> bool:
        return bool(self.action or self.choices)
