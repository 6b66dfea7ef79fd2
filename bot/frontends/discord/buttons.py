"""Buttons and menus as components. A press needs only their id, so it outlives a restart."""

import re
from collections.abc import Collection, Sequence
from typing import Any, Self

import discord
from discord import ui

from bot.engine import Press, ShownButton
from bot.frontends.discord import limits

_PREFIX = "kr:"
_STYLES = {"main": discord.ButtonStyle.primary, "danger": discord.ButtonStyle.danger}
#: A reply's last buttons are those it must not lose: the end of the turn, rules and details.
_LAST_BUTTONS_KEPT = 3


class Pressable(ui.DynamicItem[ui.Item[Any]], template=_PREFIX + ".+"):
    """Turns a press on any of our controls into the client's `on_press` event."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        choice = int(self.item.values[0]) if isinstance(self.item, ui.Select) else 0
        press = Press(self.custom_id.removeprefix(_PREFIX), choice)
        interaction.client.dispatch("press", interaction, press)


def view_of(shown: Sequence[ShownButton]) -> ui.View:
    """Menus take a row each; the buttons share the rows below them."""
    buttons = [each for each in shown if not each.is_menu]
    menus = [each for each in shown if each.is_menu][: limits.ROWS - bool(buttons)]
    room = (limits.ROWS - len(menus)) * limits.BUTTONS_IN_A_ROW
    if len(buttons) > room:
        del buttons[room - _LAST_BUTTONS_KEPT : -_LAST_BUTTONS_KEPT]
    view = ui.View(timeout=None)
    for item in (*map(_menu, menus), *map(_button, buttons)):
        view.add_item(item)
    return _unwatched(view)


def view_without(message: discord.Message, tokens: Collection[str]) -> ui.View:
    view = ui.View.from_message(message, timeout=None)
    for item in view.children:
        if getattr(item, "custom_id", "").removeprefix(_PREFIX) in tokens:
            view.remove_item(item)
    assert isinstance(view, ui.View), "our messages have no layout components"
    return _unwatched(view)


def _unwatched(view: ui.View) -> ui.View:
    """discord.py would keep a live view in memory for each message, and time it out."""
    view.stop()
    return view


def _button(button: ShownButton) -> ui.Item[Any]:
    return ui.Button(
        label=limits.clip(button.label, limits.BUTTON_LABEL),
        style=_STYLES.get(button.style, discord.ButtonStyle.secondary),
        custom_id=_PREFIX + button.token,
    )


def _menu(button: ShownButton) -> ui.Item[Any]:
    options = [
        discord.SelectOption(label=limits.clip(label, limits.CHOICE_LENGTH), value=str(position))
        for position, (label, _) in enumerate(button.choices[: limits.CHOICES])
    ]
    placeholder = limits.clip(button.label, limits.CHOICE_LENGTH)
    return ui.Select(custom_id=_PREFIX + button.token, placeholder=placeholder, options=options)
