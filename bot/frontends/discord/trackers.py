"""Each fight's one pinned message, kept up to date off the path of the replies."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord
import msgspec
from msgspec import Struct

from bot.engine import Channel, Engine
from bot.frontends.discord import limits
from bot.frontends.discord.cards import Card
from bot.frontends.discord.origin import Place
from bot.frontends.discord.routes import first_that_works
from bot.wording import Language

log = logging.getLogger(__name__)

#: Discord throttles edits of messages that are older than an hour.
OLDEST_EDITED = timedelta(minutes=55)
#: All servers share one allowance of 50 requests a second.
MOST_AT_ONCE = 8
#: Answers go first in a crowd, but a tracker is put off no more often than this.
MOST_DELAYS = 15
_PREFIX = "tracker:"


class Note(msgspec.Struct, forbid_unknown_fields=True):
    """What is stored of a tracker, so that it is found again after a restart."""

    fight: str
    message: int
    language: Language


class TrackerUpdate(Struct, frozen=True):
    place: Place
    language: Language
    #: Of the latest interaction: the way in where the bot may not post.
    follow_up: discord.Webhook | None = None
    to_bottom: bool = False
    #: Whether it may be posted anew just because it has grown old.
    may_move: bool = True


@dataclass(slots=True)
class _Posted:
    fight: str
    message: discord.PartialMessage
    #: It keeps the language it began in, whoever speaks next.
    language: Language
    #: A hash of what it shows, if that is known.
    shows: int | None = None


class Trackers:
    def __init__(self, engine: Engine, delay: float, is_crowded: Callable[[], bool]) -> None:
        self._engine = engine
        self._delay, self._is_crowded = delay, is_crowded
        self._pending: dict[Channel, TrackerUpdate] = {}
        self._posted: dict[Channel, _Posted] = {}
        self._updating: WeakValueDictionary[Channel, asyncio.Lock] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)
        self.working: set[asyncio.Task[None]] = set()

    def refresh(self, update: TrackerUpdate) -> None:
        """Soon; all that comes for a channel until then becomes one update."""
        channel = update.place.channel
        if channel not in self._pending:
            self._start(self._work(channel))
        self._pending[channel] = update

    def refresh_now(self, update: TrackerUpdate) -> asyncio.Task[None]:
        """At once, for a tracker that is to be there before the next message."""
        return self._start(self._update_alone(update))

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.working.add(task)
        task.add_done_callback(self.working.discard)
        return task

    async def remove(self, server: str, notes: Mapping[str, str], client: discord.Client) -> None:
        """Those of notes that were erased. A fight that is there anew gets one at its next step."""
        for channel in [each for each in self._posted if each.server == server]:
            del self._posted[channel]
        for key, stored in notes.items():
            if key.startswith(_PREFIX):
                messages = client.get_partial_messageable(int(key.removeprefix(_PREFIX)))
                old = messages.get_partial_message(msgspec.json.decode(stored, type=Note).message)
                await first_that_works("remove a tracker", old.delete)

    async def _work(self, channel: Channel) -> None:
        for _ in range(MOST_DELAYS):
            await asyncio.sleep(self._delay)
            if not self._is_crowded():
                break
        await self._update_alone(self._pending.pop(channel))

    async def _update_alone(self, update: TrackerUpdate) -> None:
        """One at a time for each channel, in the order in which they were due."""
        channel = update.place.channel
        try:
            async with self._updating.setdefault(channel, asyncio.Lock()), self._slots:
                await self._update(update)
        except Exception:
            log.exception("The tracker of channel %s was not updated", channel.id)

    async def _update(self, update: TrackerUpdate) -> None:
        channel = update.place.channel
        old = self._posted.get(channel) or await self._recall(update.place)
        language = old.language if old else update.language
        tracker = await self._engine.tracker(channel, language)
        if tracker is None:
            if old:
                await self._remember(channel, None)
                await first_that_works("remove a tracker", old.message.delete)
            return
        card = Card(tracker.message, language)
        same = old if old and old.fight == tracker.fight else None
        moves = same is None or update.to_bottom or (update.may_move and _is_old(same.message))
        if same and not moves and await _edit(same, update.place, card):
            self._posted[channel] = same
        elif message := await _post(update, card):
            await self._remember(channel, _Posted(tracker.fight, message, language, _hash(card)))
            if old:
                await first_that_works("remove a tracker", old.message.delete)
            if update.place.may_pin and not isinstance(message, discord.WebhookMessage):
                await first_that_works("pin a tracker", message.pin)
        elif same and moves:
            await _edit(same, update.place, card)

    async def _recall(self, place: Place) -> _Posted | None:
        stored = await self._engine.note(place.channel.server, _key(place.channel))
        if stored is None:
            return None
        note = msgspec.json.decode(stored, type=Note)
        return _Posted(note.fight, place.messages.get_partial_message(note.message), note.language)

    async def _remember(self, channel: Channel, posted: _Posted | None) -> None:
        self._posted.pop(channel, None)
        stored = None
        if posted:
            self._posted[channel] = posted
        if posted and not isinstance(posted.message, discord.WebhookMessage):
            note = Note(posted.fight, posted.message.id, posted.language)
            stored = msgspec.json.encode(note).decode()
        await self._engine.set_note(channel.server, _key(channel), stored)


def _is_old(message: discord.PartialMessage) -> bool:
    return discord.utils.utcnow() - message.created_at > OLDEST_EDITED


async def _edit(posted: _Posted, place: Place, card: Card) -> bool:
    if posted.shows == _hash(card):  # Not even "edited" may tell of a hidden change.
        return True
    fitted = card if isinstance(posted.message, discord.WebhookMessage) else place.fitted(card)

    async def edit() -> None:
        posted.message = await posted.message.edit(**fitted.editing(posted.message))

    done = await first_that_works("edit a tracker", edit)
    posted.shows = _hash(card) if done else None
    return done


async def _post(update: TrackerUpdate, card: Card) -> discord.Message | None:
    if update.place.may_post:
        try:
            return await update.place.send(card)
        except limits.FAILURES as error:
            log.warning("Could not post a tracker: %s", error)
    if update.follow_up:
        try:
            # It can be edited for as long as its interaction lasts, a quarter of an hour.
            return await update.follow_up.send(**card.sending(), wait=True)
        except limits.FAILURES as error:
            log.warning("Could not send a tracker as a reply: %s", error)
    return None


def _key(channel: Channel) -> str:
    return f"{_PREFIX}{channel.id}"


def _hash(card: Card) -> int:
    message = card.message
    return hash((message.brief, *(each.token for each in message.buttons), *message.files))
