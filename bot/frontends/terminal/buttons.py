"""Buttons in the terminal: a flat list with a key each, which `/press` takes."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.engine import Press, Response, ShownButton

_OF_AN_ENTRY = "/"


@dataclass(frozen=True, slots=True)
class ListedButton:
    """A button, or one entry of a menu. These are the fields of the JSON lines."""

    key: str
    label: str
    menu: str | None
    user: str | None
    main: bool


def listed(response: Response) -> list[ListedButton]:
    """All that the speaker would see on the messages that the command posted or edited."""
    return [*of_the_reply(response), *(e for b in response.tracker_buttons for e in _entries(b))]


def of_the_reply(response: Response) -> list[ListedButton]:
    """The buttons, then the menus' entries."""
    shown = sorted(response.own.buttons, key=lambda button: button.is_menu)
    return [each for button in shown for each in _entries(button)]


def _entries(button: ShownButton) -> Iterator[ListedButton]:
    key = button.token.replace(":", ".")
    if not button.is_menu:
        yield ListedButton(key, button.label, None, button.user, button.is_main)
        return
    for position, (label, _) in enumerate(button.choices):
        yield ListedButton(
            f"{key}{_OF_AN_ENTRY}{position}", label, button.label, button.user, False
        )


def press_of(key: str) -> Press | None:
    """None for what is no key."""
    token, is_entry, position = key.partition(_OF_AN_ENTRY)
    if "." not in token or (is_entry and not (position.isdecimal() and len(position) < 4)):
        return None
    return Press(token.replace(".", ":"), int(position or 0))
