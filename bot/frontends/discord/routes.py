"""The ways back to whoever asked. Each falls back on another, but never on a wider audience."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.frontends.discord import limits
from bot.frontends.discord.buttons import view_without
from bot.frontends.discord.cards import Card
from bot.frontends.discord.origin import Place
from bot.frontends.discord.wording import say

log = logging.getLogger(__name__)

Attempt = Callable[[], Awaitable[object]]

#: Two answers to one message must reach it in the order in which they were stored.
_editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def first_that_works(what: str, *attempts: Attempt | None) -> bool:
    for attempt in filter(None, attempts):
        try:
            await attempt()
        except limits.FAILURES as error:
            log.warning("Could not %s: %s", what, str(error) or type(error).__name__)
        else:
            return True
    return False


@dataclass
class Route(ABC):
    """What every request has: its channel, and direct messages."""

    place: Place
    user: discord.User | discord.Member

    @property
    def largest_file(self) -> int:
        return limits.USUAL_UPLOAD

    @property
    def follow_up(self) -> discord.Webhook | None:
        """A way into the channel that needs no permission."""
        return None

    async def hold(self, *, private: bool) -> None:  # noqa: B027
        """The answer is taking a while."""

    async def retire(self, tokens: Collection[str]) -> None:  # noqa: B027
        """Take spent controls off the pressed message."""

    async def acknowledge(self) -> None:  # noqa: B027
        """There is nothing to answer with."""

    async def replace_privately(self, card: Card) -> None:
        """For the speaker alone, in place of the private message that they pressed."""
        await self.tell(card)

    @abstractmethod
    async def tell(self, card: Card) -> None:
        """For the speaker alone."""

    @abstractmethod
    async def post(self, card: Card) -> None:
        """For the channel, as the answer to what was typed."""

    async def announce(self, card: Card) -> None:
        """For the channel, apart from what was typed."""
        await first_that_works("post in the channel", self._in_channel(card))

    async def amend(self, card: Card) -> None:
        """In place of the pressed message."""
        await self.post(card)

    def _in_channel(self, card: Card) -> Attempt | None:
        if not self.place.may_post:
            return None
        return lambda: self.place.send(card)

    def _directly(self, card: Card) -> Attempt:
        # Controls belong to the channel that the command came from.
        card = replace(card, message=replace(card.message, buttons=()), pings=())
        return lambda: self.user.send(**card.sending())

    def _signed(self, card: Card) -> Card:
        return replace(card, signed=self.user.display_name)


@dataclass
class MessageRoute(Route):
    """For `@Bot at 14`. A plain message has no private answer, so that goes by direct message."""

    is_direct: bool

    async def tell(self, card: Card) -> None:
        if self.is_direct:
            await self.announce(card)
        elif not await first_that_works("send a direct message", self._directly(card)):
            closed = Card.saying(say("no_direct_message"), card.language)
            await self.announce(self._signed(closed))

    async def post(self, card: Card) -> None:
        if not await first_that_works("post in the channel", self._in_channel(self._signed(card))):
            note = Card.saying(say("may_not_post"), card.language).message.brief
            message = replace(card.message, brief=f"{card.message.brief}\n\n{note}")
            await first_that_works("answer", self._directly(replace(card, message=message)))


@dataclass
class InteractionRoute(Route):
    """For slash commands and presses. These may answer even where the bot may not post."""

    interaction: discord.Interaction
    #: Set while Discord shows that the bot is thinking: whether it shows that privately.
    _thinking_privately: bool | None = None

    @property
    def largest_file(self) -> int:
        return self.interaction.filesize_limit

    @property
    def follow_up(self) -> discord.Webhook:
        return self.interaction.followup

    async def hold(self, *, private: bool) -> None:
        # Deferring a press shows nothing, and so leaves the audience open.
        defer = partial(self.interaction.response.defer, ephemeral=private)
        if await first_that_works("defer", defer) and self.interaction.message is None:
            self._thinking_privately = private

    async def retire(self, tokens: Collection[str]) -> None:
        if pressed := self.interaction.message:
            view, response = view_without(pressed, tokens), self.interaction.response
            edit = partial(response.edit_message, view=view)
            late_edit = partial(self.interaction.edit_original_response, view=view)
            await first_that_works("remove buttons", late_edit if response.is_done() else edit)

    async def acknowledge(self) -> None:
        if not self.interaction.response.is_done():
            await self.hold(private=False)

    async def replace_privately(self, card: Card) -> None:
        edit = partial(self._edit, card) if self._pressed_privately else None
        if not await first_that_works("edit a private answer", edit):
            await self.tell(card)

    async def tell(self, card: Card) -> None:
        reply = partial(self._reply, card, private=True)
        await first_that_works("answer privately", reply, self._directly(card))

    async def post(self, card: Card) -> None:
        signed = self._signed(card)
        if self._pressed_privately:  # To everyone else, an answer would hang from nothing.
            if not self.interaction.response.is_done():
                await self.hold(private=False)
            await self.announce(signed)
            return
        is_own_reply = self.interaction.message is None and not self._thinking_privately
        reply = partial(self._reply, card if is_own_reply else signed, private=False)
        await first_that_works("answer", reply, self._in_channel(signed))

    async def announce(self, card: Card) -> None:
        # A follow-up is shown as a reply to the private answer, so it comes second.
        # A first answer will not do at all: it shows what was typed.
        can_follow = self.interaction.response.is_done()
        follow_up = partial(self._reply, card, private=False) if can_follow else None
        await first_that_works("post in the channel", self._in_channel(card), follow_up)

    async def amend(self, card: Card) -> None:
        edit = None if self._pressed_privately else partial(self._edit, card)
        if not await first_that_works("edit an answer", edit):
            await self.post(card)
        elif others := [user for user in card.pings if user != str(self.user.id)]:
            # An edit notifies nobody.
            call = Card.saying(say("your_move"), card.language)
            await self.announce(replace(call, tone="neutral", pings=others))

    @property
    def _pressed_privately(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    async def _edit(self, card: Card) -> None:
        interaction = self.interaction
        assert interaction.message, "only a press amends"
        async with _editing.setdefault(interaction.message.id, asyncio.Lock()):
            if interaction.response.is_done():
                await interaction.edit_original_response(**card.editing(interaction.message))
            else:
                await interaction.response.edit_message(**card.editing(interaction.message))

    async def _reply(self, card: Card, *, private: bool) -> None:
        interaction = self.interaction
        if not interaction.response.is_done():
            await interaction.response.send_message(**card.sending(), ephemeral=private)
        elif self._thinking_privately is None:
            await interaction.followup.send(**card.sending(), ephemeral=private)
        elif self._thinking_privately == private and not card.pings:
            await interaction.edit_original_response(**card.editing())
            self._thinking_privately = None
        else:
            # Until the placeholder is filled, a follow-up would take its place and its audience.
            await interaction.edit_original_response(content="…")
            self._thinking_privately = None
            try:
                await interaction.followup.send(**card.sending(), ephemeral=private)
            finally:
                await first_that_works("remove a placeholder", interaction.delete_original_response)
