"""A form as a modal. Its id is its button's, so one that is open outlives a restart."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import discord
from discord import ui

from bot.engine import Press, ShownForm
from bot.frontends.discord import limits
from bot.frontends.discord.routes import InteractionRoute, Route, first_that_works

_PREFIX = "kr-form:"
_LONGEST_LABEL = 45
_LONGEST_HINT = 100
_LONGEST_ANSWER = 4000


async def show(form: ShownForm, route: Route) -> bool:
    """False if it cannot be: a modal must be the first answer, so a deferred press has none."""
    if not isinstance(route, InteractionRoute) or route.interaction.response.is_done():
        return False
    send = partial(route.interaction.response.send_modal, _modal(form))
    return await first_that_works("open a form", send)


def _modal(form: ShownForm) -> ui.Modal:
    title = limits.clip(form.title, _LONGEST_LABEL)
    modal = ui.Modal(title=title, timeout=None, custom_id=_PREFIX + form.token)
    for position, field in enumerate(form.fields):
        entry = ui.TextInput[ui.Modal](
            custom_id=str(position),
            style=discord.TextStyle.long if field.is_long else discord.TextStyle.short,
            placeholder=limits.clip(field.hint, _LONGEST_HINT) or None,
            default=limits.clip(field.value, _LONGEST_ANSWER) or None,
            required=field.is_required,
        )
        modal.add_item(ui.Label(text=limits.clip(field.label, _LONGEST_LABEL), component=entry))
    modal.stop()  # Or discord.py would keep it in memory until it is sent.
    return modal


def submitted(interaction: discord.Interaction) -> Press | None:
    """The press with its answers, if the interaction is one of our forms coming back."""
    data: Mapping[str, Any] = interaction.data or {}
    is_form = interaction.type is discord.InteractionType.modal_submit
    if not is_form or not data["custom_id"].startswith(_PREFIX):
        return None
    answers = tuple(text for _, text in sorted(_entries(data["components"])))
    return Press(data["custom_id"].removeprefix(_PREFIX), answers=answers)


def _entries(labels: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in labels:
        yield label["component"]["custom_id"], label["component"].get("value") or ""
