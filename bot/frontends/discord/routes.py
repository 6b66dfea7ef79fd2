"""The ways back to whoever asked. Each falls back on another, but never on a wider audience."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from msgspec.structs import replace

from bot.frontends.discord import limits
from bot.frontends.discord.buttons import view_without
from bot.frontends.discord.cards import Card
from bot.frontends.discord.origin import Place
from bot.frontends.discord.wording import say

log = logging.getLogger(__name__)

T = TypeVar("T")
Attempt = Callable[[], Awaitable[object]]


@dataclass
class _Edits:
    """Of one message, shared by the presses on it that are under way."""

    #: Two answers must reach the message in the order in which they were stored.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    count: int = 0


_edits: WeakValueDictionary[int, _Edits] = WeakValueDictionary()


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

    async def hold(self) -> bool:
        """The answer is taking a while. False if the request can no longer be answered."""
        return True

    async def held_after(self, seconds: float, work: Awaitable[T]) -> T:
        """The result of `work`. If that takes longer than `seconds`, `hold` runs meanwhile."""
        holding: list[asyncio.Task[bool]] = []
        timer = asyncio.get_running_loop().call_later(
            seconds, lambda: holding.append(asyncio.create_task(self.hold()))
        )
        try:
            return await work
        finally:
            timer.cancel()
            for task in holding:
                await task

    async def retire(self, tokens: Collection[str]) -> None:  # noqa: B027
        """Take spent controls off the pressed message, and clear a menu's pick."""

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
    #: Whether Discord shows the speaker that the bot is thinking.
    _is_thinking: bool = False

    def __post_init__(self) -> None:
        pressed = self.interaction.message
        self._edits = _edits.setdefault(pressed.id, _Edits()) if pressed else _Edits()
        self._edits_seen = self._edits.count

    @property
    def largest_file(self) -> int:
        return self.interaction.filesize_limit

    @property
    def follow_up(self) -> discord.Webhook:
        return self.interaction.followup

    async def hold(self) -> bool:
        if self.interaction.response.is_done():
            return True
        # In public, Discord would show what was typed before anyone knows whether it is secret.
        # Deferring a press shows nothing.
        defer = partial(self.interaction.response.defer, ephemeral=True)
        is_held = await first_that_works("defer", defer)
        self._is_thinking = is_held and self.interaction.message is None
        return is_held

    async def retire(self, tokens: Collection[str]) -> None:
        if (pressed := self.interaction.message) is None:
            return
        # Until its message is updated, picking the same entry again sends nothing. Another
        # answer may have done that meanwhile, and its controls must not give way to older ones.
        is_pick = bool(self.interaction.data and self.interaction.data.get("values"))
        if tokens or (is_pick and self._edits.count == self._edits_seen):
            edit = partial(self._update, view=view_without(pressed, tokens))
            await first_that_works("update buttons", edit)

    async def replace_privately(self, card: Card) -> None:
        edit = partial(self._edit, card) if self._pressed_privately else None
        if not await first_that_works("edit a private answer", edit):
            await self.retire(())
            await self.tell(card)

    async def tell(self, card: Card) -> None:
        reply = partial(self._reply, card, private=True)
        await first_that_works("answer privately", reply, self._directly(card))

    async def post(self, card: Card) -> None:
        signed = self._signed(card)
        if self._pressed_privately:  # To everyone else, an answer would hang from nothing.
            await self.hold()
            await self.announce(signed)
            return
        is_own_reply = self.interaction.message is None and not self._is_thinking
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
            await self.retire(())
            await self.post(card)
        elif others := [user for user in card.pings if user != str(self.user.id)]:
            # An edit notifies nobody.
            call = Card.saying(say("your_move"), card.language)
            await self.announce(replace(call, tone="neutral", pings=others))

    @property
    def _pressed_privately(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    async def _edit(self, card: Card) -> None:
        await self._update(**card.editing(self.interaction.message))

    async def _update(self, **parts: Any) -> None:
        """Change the pressed message."""
        self._edits.count += 1
        async with self._edits.lock:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(**parts)
            else:
                await self.interaction.response.edit_message(**parts)

    async def _reply(self, card: Card, *, private: bool) -> None:
        interaction = self.interaction
        if not interaction.response.is_done():
            await interaction.response.send_message(**card.sending(), ephemeral=private)
        elif not self._is_thinking:
            await interaction.followup.send(**card.sending(), ephemeral=private)
        elif private and not card.pings:
            await interaction.edit_original_response(**card.editing())
            self._is_thinking = False
        else:
            # Until the placeholder is filled, a follow-up would take its place and its audience.
            await interaction.edit_original_response(content="…")
            self._is_thinking = False
            try:
                await interaction.followup.send(**card.sending(), ephemeral=private)
            finally:
                await first_that_works("remove a placeholder", interaction.delete_original_response)
