"""The client: Discord's events become requests, and responses find their way back."""

import asyncio
import logging
import re
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands
from msgspec.structs import replace

from bot.engine import Engine, Press, Request, Response, Upload
from bot.engine.messages import LARGEST_UPLOAD
from bot.engine.suggestions import ends_in_whole_word
from bot.frontends.discord import forms, limits, origin, slash
from bot.frontends.discord.ages import Ages
from bot.frontends.discord.buttons import Pressable
from bot.frontends.discord.cards import Card
from bot.frontends.discord.delivery import deliver
from bot.frontends.discord.routes import InteractionRoute, MessageRoute, Route, first_that_works
from bot.frontends.discord.shards import Shards
from bot.frontends.discord.trackers import Trackers, TrackerUpdate
from bot.frontends.discord.wording import say
from bot.store.retention import note_removal
from bot.wording import Language, Value

log = logging.getLogger(__name__)

_MENTION = re.compile(r"\s*<@[!&]?([0-9]+)>\s*")
_CATCH_UP_S = 60
#: While more requests than this are under way, trackers wait.
_CROWD = 50


@dataclass(frozen=True, slots=True)
class Pace:
    """In seconds."""

    #: Discord waits three for the first sign of an answer.
    defer_after: float = 1.8
    tracker_delay: float = 1.0
    #: How long an answer waits for a new round's tracker to be posted above it.
    tracker_wait: float = 0.9
    #: Deferring hundreds of requests takes time itself, so each one ahead brings it forward.
    per_request_ahead: float = 0.002
    #: A request of this age may have died already, and its sender may have typed it again.
    doubtful_after: float = 1.5


class Bot(discord.AutoShardedClient):
    def __init__(
        self,
        engine: Engine,
        language: Language = "de",
        shards: Shards | None = None,
        pace: Pace | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        """`language` is for plain messages, which do not tell their author's."""
        super().__init__(
            # Without the privileged intent, only messages to the bot arrive with their text.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_ratelimit_timeout=30,
            connector=connector,
        )
        if shards:
            self.shard_ids, self.shard_count = list(shards.ids), shards.count
        self.engine = engine
        self.tree = _Tree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self._language: Language = language
        self._pace = pace or Pace()
        self._ages = Ages()
        self._running: dict[str, asyncio.Task[Any]] = {}
        self._trackers = Trackers(
            engine, self._pace.tracker_delay, lambda: len(self._running) > _CROWD
        )
        self._is_draining = False

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Pressable)
        for command in slash.slash_commands(self.engine.registry, self):
            self.tree.add_command(command)
        await self.tree.set_translator(slash.German())
        if self.shard_ids is None or 0 in self.shard_ids:
            await slash.sync(self.tree)

    async def catch_up(self) -> None:
        """After a crash, which may have cost the last updates of some trackers."""
        await self.wait_until_ready()
        for channel in await self.engine.last_fought_in(_CATCH_UP_S):
            if place := origin.from_cache(self, channel):
                self._trackers.refresh(TrackerUpdate(place, self._language))

    async def drain(self) -> None:
        """Take nothing new, and wait for the answers and trackers that are under way."""
        self._is_draining = True
        while busy := [*self._running.values(), *self._trackers.working]:
            await asyncio.wait(busy)

    # What comes in

    async def run_slash(
        self, interaction: discord.Interaction, line: str, file: discord.Attachment | None
    ) -> None:
        request, place = origin.from_interaction(interaction, line)
        await self._serve(request, InteractionRoute(place, interaction.user, interaction), file)

    async def complete(self, interaction: discord.Interaction, line: str) -> list[str]:
        request, _ = origin.from_interaction(interaction, line)
        lines = await self.engine.suggest(request)
        if ends_in_whole_word(line, lines):  # Discord trims the space that may have followed it.
            lines += await self.engine.suggest(replace(request, line=f"{line} "))
        return lines

    async def on_press(self, interaction: discord.Interaction, press: Press) -> None:
        newest = getattr(interaction.channel, "last_message_id", None)
        is_last = not (newest and interaction.message and newest > interaction.message.id)
        request, place = origin.from_interaction(interaction, press=replace(press, is_last=is_last))
        await self._serve(request, InteractionRoute(place, interaction.user, interaction))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if press := forms.submitted(interaction):
            await self.on_press(interaction, press)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await note_removal(self.engine.store, str(guild.id), time.time())

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot:
            if message.type is discord.MessageType.pins_add and message.author == self.user:
                await first_that_works("remove a pin notice", message.delete)
        elif (line := self._addressed(message)) is not None:
            request, place = origin.from_message(self, message, line or "/help", self._language)
            route = MessageRoute(place, message.author, is_direct=message.guild is None)
            await self._serve(request, route, next(iter(message.attachments), None))
        elif not message.content and self._own_role(message) in message.role_mentions:
            # Discord may keep the text from a bot of which only the role is mentioned.
            _, place = origin.from_message(self, message, "", self._language)
            language = await self.engine.language(place.channel, self._language)
            route = MessageRoute(place, message.author, is_direct=False)
            await route.post(Card.saying(say("role_mentioned"), language))

    @staticmethod
    def _own_role(message: discord.Message) -> discord.Role | None:
        """It has the bot's name, so a pasted mention can become this."""
        return message.guild.self_role if message.guild else None

    def _addressed(self, message: discord.Message) -> str | None:
        """The command in `@Bot at 14`, or in a direct message that starts with a slash."""
        text, is_direct = message.content, isinstance(message.channel, discord.DMChannel)
        if not is_direct and (message.guild is None or message.guild.unavailable):
            return None  # Right after logging in, nothing is known yet of roles and permissions.
        own_ids = [each.id for each in (self.user, self._own_role(message)) if each]
        if (mention := _MENTION.match(text)) and int(mention[1]) in own_ids:
            return text[mention.end() :]
        return text if is_direct and text.startswith("/") else None

    # What happens to it

    async def _serve(
        self, request: Request, route: Route, file: discord.Attachment | None = None
    ) -> None:
        if request.id in self._running:  # A second delivery must not defer in the first's place.
            return
        if self._is_draining:
            await route.tell(Card.saying(say("stopping"), request.language))
            return
        self._running[request.id] = asyncio.current_task()  # type: ignore[assignment]
        try:
            age = self._ages.of(request.id)
            # A resumed connection replays what was missed. Only Discord knows what is still alive.
            if age >= self._pace.doubtful_after and not await route.hold():
                return
            self._ages.learn_from(request.id)
            ahead = len(self._running) - 1
            patience = self._pace.defer_after - age - ahead * self._pace.per_request_ahead
            if response := await route.held_after(patience, self._handle(request, file)):
                try:
                    await deliver(response, route, partial(self._move_tracker, response, route))
                finally:
                    await self._update_trackers(response, route)
        finally:
            del self._running[request.id]

    async def _update_trackers(self, response: Response, route: Route) -> None:
        if notes := response.erased_notes:
            await self._trackers.remove(route.place.channel.server, notes, self)
        if response.fight_changed and not response.new_round:
            self._trackers.refresh(_tracker_update(response, route))

    async def _move_tracker(self, response: Response, route: Route) -> None:
        """A new round's tracker goes above its buttons, but must not cost the answer its time."""
        if response.new_round:
            moving = self._trackers.refresh_now(_tracker_update(response, route))
            await asyncio.wait([moving], timeout=self._pace.tracker_wait)

    async def _handle(self, request: Request, file: discord.Attachment | None) -> Response | None:
        if file and file.size > LARGEST_UPLOAD:
            megabytes = LARGEST_UPLOAD // 2**20
            return await self._refusal(request, say("upload.too_large", megabytes=megabytes))
        if file:
            try:
                request = replace(request, upload=Upload(file.filename, await file.read()))
            except limits.FAILURES as error:
                log.warning("Could not download an attachment: %s", error)
                return await self._refusal(request, say("upload.failed"))
        return await self.engine.handle(request)

    async def _refusal(self, request: Request, why: Value) -> Response:
        language = await self.engine.language(request.channel, request.language)
        return Response(False, language, Card.saying(why, language).message)


def _tracker_update(response: Response, route: Route) -> TrackerUpdate:
    """Within a round the tracker stays where it is, or it would cover the turn's buttons."""
    may_move = response.new_round or not any(each.is_main for each in response.own.buttons)
    return TrackerUpdate(
        route.place, response.language, route.follow_up, response.new_round, may_move
    )


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(
        self, interaction: discord.Interaction[Bot], error: app_commands.AppCommandError
    ) -> None:
        """Mostly a command of an earlier version, which a Discord client still offers."""
        is_outdated = not isinstance(error, app_commands.CommandInvokeError)
        log.error("A command failed: %s", error, exc_info=None if is_outdated else error)
        if interaction.type is discord.InteractionType.application_command:
            request, place = origin.from_interaction(interaction)
            sorry = Card.saying(say("outdated" if is_outdated else "lost"), request.language)
            await InteractionRoute(place, interaction.user, interaction).tell(sorry)
