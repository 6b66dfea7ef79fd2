"""A Discord server with the real client in it: SimCord, with its gaps filled.

SimCord knows one locale, no user installs, no deadline for an answer that never comes, and
takes any suggestions and uploads. All that is added or checked here. So is what Discord's apps do:
they trim the text to complete, drop text among several optional options, send no second pick of
a menu's entry, and may show no embeds. A public deferral shows what was typed, so none may occur.
"""

import asyncio
import re
import time
import uuid
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from unittest.mock import patch

import discord
import simcord
import simcord.interactions
from discord.app_commands import CommandNotFound

from bot.engine import MARKS, Channel, Request, Speaker
from bot.frontends.discord.cards import BEFORE_PINGS
from bot.frontends.discord.client import Bot, Pace
from bot.frontends.discord.shards import Shards
from bot.wording.markup import plain
from tests.playtest import open_engine

#: Against a hang. Discord's three seconds are the benchmarks' business: tests share the machine.
WALL_CLOCK_BUDGET_S = 10
AT_ONCE = Pace(tracker_delay=0, tracker_wait=WALL_CLOCK_BUDGET_S)
_MARK = re.compile(rf"(?:\A|^(?=\S+ \*\*))({'|'.join(MARKS.values())}) ", re.MULTILINE)
_CARD = re.compile(
    rf"(?P<text>.*?)({BEFORE_PINGS}(?P<pings>[<@0-9> ]+))?(\n-# (?P<signed>[^\n]*))?",
    re.DOTALL,
)


@dataclass
class Post:
    """A message of the bot's, as it stood when it was looked at."""

    message: discord.Message

    def __getattr__(self, name):
        return getattr(self.message, name)

    @property
    def _parts(self):
        """Embeds are left unread, as by a player who has link previews off."""
        shown = (each.content for each in self.message.components if hasattr(each, "content"))
        return _CARD.fullmatch(self.message.content or "\n".join(shown))

    @property
    def markdown(self):
        """Without the marks of its outcomes, its pings and its signature."""
        return _MARK.sub("", self._parts["text"])

    @property
    def content(self):
        """Its pings."""
        return self._parts["pings"] or ""

    @property
    def tone(self):
        marked = _MARK.search(self._parts["text"])
        return {mark: tone for tone, mark in MARKS.items()}[marked[1]] if marked else "neutral"

    @property
    def signed(self):
        return self._parts["signed"]

    @property
    def text(self):
        return plain(self.markdown)

    @property
    def is_private(self):
        return self.message.flags.ephemeral

    @property
    def buttons(self):
        items = (item for row in self.message.components for item in getattr(row, "children", ()))
        return {getattr(item, "label", None) or item.placeholder: item for item in items}

    @property
    def is_tracker(self):
        can_join = any(item.custom_id.startswith("kr:join:") for item in self.buttons.values())
        return can_join or self.text.split("\n")[0].endswith((" · pausiert", " · paused"))


@dataclass
class Outcome:
    """What one action added to the channel, as the one who acted sees it."""

    result: simcord.InteractionResult | None
    posts: list

    @property
    def private(self):
        (post,) = (post for post in self.posts if post.is_private)
        return post

    @property
    def public(self):
        (post,) = (post for post in self.posts if not post.is_private)
        return post

    @property
    def audiences(self):
        return ["private" if post.is_private else "public" for post in self.posts]


class Chat:
    """`gm` has Manage Server; `pia`, `tom` and `stranger` have not."""

    def __init__(self, env, path, pace):
        self.env, self._path, self._pace = env, path, pace
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("tisch")
        managers = self.guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm = self.guild.add_member(env.create_user("Meisterin"), roles=[managers])
        self.pia, self.tom, self.stranger = (
            self.guild.add_member(env.create_user(name)) for name in ("Pia", "Tom", "Gast")
        )
        #: By how many seconds each interaction is late. After three it is dead.
        self.lateness = 0
        #: The entry that each user's app shows as picked, until the menu's message is updated.
        self._picked = {}
        self._updates = Counter()
        edit_message = env.backend.edit_message

        def counting(channel, message, *arguments, **keywords):
            self._updates[message] += 1
            return edit_message(channel, message, *arguments, **keywords)

        env.backend.edit_message = counting
        #: Laid over every interaction's payload.
        self.payload = {
            "locale": "de",
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": str(self.guild.id)},
        }

    @property
    def engine(self):
        return self.env.bot.engine

    @property
    def bot_role(self):
        """The role that Discord makes for the bot. SimCord does not tag it as that."""
        (role,) = (each for each in self.env.bot.get_guild(self.guild.id).roles if each.managed)
        role.tags = discord.RoleTags({"bot_id": self.env.bot.user.id})
        return role

    def install_for_user_only(self):
        self.payload["authorizing_integration_owners"] = {"1": str(self.gm.id)}

    def slow_down(self):
        """Each command takes long enough to be deferred, if the pace allows no time at all."""
        handle = self.engine.handle

        async def slowly(request):
            await asyncio.sleep(0.005)
            return await handle(request)

        self.engine.handle = slowly

    async def restart(self, pace=None):
        self.engine.close()
        await self.env.restart_bot(_bot(self._path, pace or self._pace, seed=2))

    async def __call__(self, *lines, by=None, channel=None, file=None):
        """Types each line as a slash command; gives the last outcome."""
        by, channel = by or self.gm, channel or self.channel
        for line in lines:
            name, options = self.as_sent(line, file)
            where = () if isinstance(by, simcord.UserHandle) else (channel,)
            outcome = await self._act(by.slash(*where, name, **options), by, channel)
        return outcome

    def as_sent(self, line, file=None):
        """The command's name, and the options that Discord's app makes of a typed line."""
        name, text = self._split(line)
        top, _, verb = name.partition(" ")
        command = next(c for c in self.requests("PUT", "/commands")[-1].json if c["name"] == top)
        if verb:
            command = next(each for each in command["options"] if each["name"] == verb)
        required = {each["name"] for each in command["options"] if each.get("required")}
        if not required and len(command["options"]) > 1:
            text = ""
        options = {key: value for key, value in {"text": text, "file": file}.items() if value}
        assert required <= set(options), f"Discord would not send {line}"
        return name, options

    async def quietly(self, *lines, by=None, channel=None):
        """Set-up straight through the engine: quick, and it posts nothing."""
        by = by or self.gm
        where = Channel(str(self.guild.id), str((channel or self.channel).id))
        speaker = Speaker(str(by.id), by.name, manages_server=by is self.gm)
        for line in lines:
            request = Request(uuid.uuid4().hex, where, speaker, "de", line)
            response = await self.engine.handle(request)
            assert response.ok, f"{line} was refused: {response.own.text}"

    async def press(self, post, label, choice=None, *, by=None, channel=None):
        """The first control whose label holds `label`; in a menu, the entry holding `choice`."""
        by = by or self.gm
        found = [item for text, item in post.buttons.items() if label in text]
        assert found, f"no {label!r} among {list(post.buttons)}"
        if isinstance(item := found[0], discord.SelectMenu):
            value = next(each.value for each in item.options if (choice or "") in each.label)
            menu, pick = (by.id, post.id, item.custom_id), (value, self._updates[post.id])
            assert self._picked.get(menu) != pick, "Discord sends no second pick of an entry"
            self._picked[menu] = pick
            action = by.select(post.message, [value], custom_id=item.custom_id)
        else:
            action = by.click(post.message, custom_id=item.custom_id)
        return await self._act(action, by, channel or self.channel)

    async def fill_in(self, opened, *answers, by=None):
        """Sends the form that the outcome `opened` has shown."""
        by, texts = by or self.gm, {str(position): text for position, text in enumerate(answers)}
        return await self._act(by.submit_modal(opened.result, texts), by, self.channel)

    async def write(self, text, *, by=None, channel=None, **more):
        by, channel = by or self.gm, channel or self.channel
        before = {post.id for post in self.posts(by, channel)}
        await by.send(channel, text.replace("@Bot", self.env.bot.user.mention), **more)
        return Outcome(None, self._since(before, by, channel))

    async def suggest(self, line, *, by=None):
        name, text = self._split(line)
        choices = await (by or self.gm).autocomplete(self.channel, name, "text", text.strip())
        assert len(choices) <= 25
        assert all(
            each["name"] == each["value"] and 0 < len(each["name"]) <= 100 for each in choices
        )
        return [each["value"] for each in choices]

    def posts(self, viewer=None, channel=None):
        history = (channel or self.channel).history(viewer=viewer or self.stranger)
        return [Post(each) for each in history if each.author.bot and not each.is_system()]

    def now(self, post, viewer=None):
        """The same message after any edits."""
        return next(each for each in self.posts(viewer) if each.id == post.id)

    def direct_messages(self, member):
        return self.posts(member.user, member.user.dm_channel)

    def tracker(self, channel=None):
        (tracker,) = (post for post in self.posts(channel=channel) if post.is_tracker)
        return tracker

    async def was_accepted(self):
        """Whether the last command was, by the engine's own log."""
        query = "SELECT ok FROM log ORDER BY id DESC LIMIT 1"
        return bool(await self.engine.store.read(lambda db: db.execute(query).fetchone()[0]))

    def requests(self, method, part=""):
        sent = self.env.http_requests
        return [each for each in sent if each.method == method and part in each.path]

    def _split(self, line):
        words = line.removeprefix("/").split(" ")
        length = 2 if words[0] in self.engine.registry.groups else 1
        return " ".join(words[:length]), " ".join(words[length:])

    async def _act(self, action, by, channel):
        before, started = {post.id for post in self.posts(by, channel)}, time.perf_counter()
        result = await action
        assert result.acknowledged and time.perf_counter() - started < WALL_CLOCK_BUDGET_S
        posts = self._since(before, by, channel)
        assert not any(post.flags.loading for post in posts), "left thinking for ever"
        assert all(post.text and not post.embeds for post in posts), "blank without link previews"
        deferrals = (r.json for r in self.requests("POST", "/callback") if r.json["type"] == 5)
        assert all(each.get("data", {}).get("flags") == 64 for each in deferrals), "in public"
        limit = self.payload["attachment_size_limit"]
        assert all(file.size <= limit for post in posts for file in post.attachments)
        return Outcome(result, posts)

    def _since(self, before, by, channel):
        return [p for p in self.posts(by, channel) if p.id not in before and not p.is_tracker]


def _bot(path, pace, seed=1):
    return Bot(open_engine(path, seed), shards=Shards((0,), 1), pace=pace)


@asynccontextmanager
async def open_chat(path, pace=AT_ONCE):
    base_payload = simcord.interactions.base_payload

    def with_our_fields(*arguments, **keywords):
        record, payload = base_payload(*arguments, **keywords)
        if chat.lateness:
            payload["id"] = str(record.id - (chat.lateness * 1000 << 22))
            env.backend.interactions[int(payload["id"])] = record
        if chat.lateness >= 3:
            record.initial_response_deadline = env.backend.now_iso()
        return record, payload | chat.payload

    with (
        patch.object(simcord.interactions, "base_payload", with_our_fields),
        # SimCord polls for the bot to fall idle; its 50 ms would be nearly all the time spent.
        patch.dict(simcord.Env._settle_internal.__kwdefaults__, idle=0.001),
    ):
        # Not `simcord.run`, which must be left in the task that entered it; fixtures are not.
        env = simcord.Env(_bot(path, pace), settle_timeout=20)
        await env.start()
        chat = Chat(env, path, pace)
        try:
            await env.settle()
            yield chat
        finally:
            await env.shutdown()
            chat.engine.close()
        assert [e for e in env.errors if not isinstance(e, CommandNotFound)] == []
