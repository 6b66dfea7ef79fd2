"""An engine's message as a Discord message, within Discord's limits."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import discord

from bot.combat.report import Tone
from bot.engine import File, Message
from bot.frontends.discord import limits
from bot.frontends.discord.buttons import view_of
from bot.frontends.discord.wording import say
from bot.wording import Language, Value
from bot.wording.markup import plain
from bot.wording.render import TextRenderer

COLOURS: dict[Tone, int] = {
    "neutral": 0x5B7FA6,
    "success": 0x3BA55D,
    "critical": 0xF1C40F,
    "mixed": 0xE67E22,
    "failure": 0xD9534F,
    "fumble": 0x8E1B3A,
    "refused": 0x80848E,
}
#: Left free for the footer and for notes on files.
_RESERVE = 600
#: How much of a text stays in view when all of it is attached.
_PREVIEW = 1200
_LONGEST_NAME = 80


class _Parts(TypedDict):
    content: str
    embeds: list[discord.Embed]
    view: discord.ui.View
    allowed_mentions: discord.AllowedMentions


class Sending(_Parts):
    files: list[discord.File]


class Editing(_Parts):
    attachments: list[discord.File]


@dataclass(frozen=True, slots=True)
class Card:
    message: Message
    language: Language
    tone: Tone = "neutral"
    pings: Sequence[str] = ()
    #: Who caused it, where Discord does not show that itself.
    signed: str = ""
    #: In bytes; 0 where the bot may attach nothing.
    largest_file: int = limits.USUAL_UPLOAD

    @classmethod
    def saying(cls, sentence: Value, language: Language) -> "Card":
        text = TextRenderer(language).markdown(sentence)
        return cls(Message(text, text), language, "refused")

    def sending(self) -> Sending:
        """Keyword arguments for one attempt: sending uses the files up."""
        parts, files = self._build()
        return {**parts, "files": files}

    def editing(self) -> Editing:
        parts, files = self._build()
        return {**parts, "attachments": files}

    def _build(self) -> tuple[_Parts, list[discord.File]]:
        text, files = self._text_and_files()
        embeds = [discord.Embed(description=page, colour=COLOURS[self.tone]) for page in text]
        if picture := next((file for file in files if file.name.endswith(".png")), None):
            embeds[-1].set_image(url=f"attachment://{picture.name}")
        if self.signed:
            embeds[-1].set_footer(text=limits.clip(self.signed, _LONGEST_NAME))
        # A mention in an embed never notifies, so pings stand above it.
        pinged = [discord.Object(user) for user in dict.fromkeys(self.pings) if user.isdecimal()]
        parts = _Parts(
            content=" ".join(f"<@{user.id}>" for user in pinged),
            embeds=embeds,
            view=view_of(self.message.buttons),
            allowed_mentions=discord.AllowedMentions(users=pinged),
        )
        return parts, [discord.File(io.BytesIO(file.data), file.name) for file in files]

    def _text_and_files(self) -> tuple[list[str], list[File]]:
        """The text of each embed, and the files that Discord will take."""
        reader, text = TextRenderer(self.language), self.message.brief
        wanted = list(map(_linkable, self.message.files))
        if limits.length(text) > limits.ALL_EMBEDS_TEXT - _RESERVE:
            wanted.insert(0, File(reader.plain(say("long.file")), plain(text).encode()))
            text = f"{limits.first_lines(text, _PREVIEW)[0]}\n{reader.markdown(say('long.note'))}"
        files, left_out = _fitting(wanted, self.largest_file)
        if left_out:
            name = limits.clip(left_out[0].name, _LONGEST_NAME)
            why = "too_large" if self.largest_file else "may_not_attach"
            note = say(why, name=name, megabytes=self.largest_file // 2**20)
            text = f"{text}\n{reader.markdown(note)}"
        return _pages(text), files


def _pages(text: str) -> list[str]:
    pages = []
    while text:
        page, text = limits.first_lines(text, limits.EMBED_TEXT)
        pages.append(page)
    return [page for page in pages if page.strip()] or ["✓"]


def _linkable(file: File) -> File:
    """An embed finds its picture only by a plain name."""
    if not file.name.endswith(".png"):
        return file
    return File(re.sub(r"[^A-Za-z0-9.-]+", "_", file.name), file.data)


def _fitting(files: Sequence[File], largest: int) -> tuple[list[File], list[File]]:
    taken: list[File] = []
    left_out, room = [], max(largest, limits.ALL_UPLOADS)
    for file in files:
        if len(file.data) <= min(largest, room) and len(taken) < limits.FILES:
            taken.append(file)
            room -= len(file.data)
        else:
            left_out.append(file)
    return taken, left_out
