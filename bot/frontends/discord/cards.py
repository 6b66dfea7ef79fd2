"""An engine's message as a Discord message, within Discord's limits.

It is plain content and never an embed, which players with link previews off would not see. Text
that is too long for content goes into a layout of components, which holds twice as much.
"""

import io
import re
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui
from msgspec import Struct

from bot.combat.report import Tone
from bot.engine import MARKS, File, Message
from bot.frontends.discord import limits
from bot.frontends.discord.buttons import layout_of, view_of
from bot.frontends.discord.wording import say
from bot.wording import Language, Value
from bot.wording.markup import escape, plain
from bot.wording.render import TextRenderer

BEFORE_PINGS = "\N{EN SPACE}"
_MOST_PINGS = 20
#: How much of a text stays in view when all of it is attached.
_PREVIEW = 900
_LONGEST_NAME = 80


class Card(Struct, frozen=True):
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

    def sending(self) -> dict[str, Any]:
        """Keyword arguments for one attempt: sending uses the files up."""
        parts, files = self._build(as_layout=False)
        return {**parts, "files": files}

    def editing(self, old: discord.PartialMessage | None = None) -> dict[str, Any]:
        """The same, to replace `old`. A message that has become a layout cannot change back."""
        was_layout = isinstance(old, discord.Message) and old.flags.components_v2
        parts, files = self._build(as_layout=was_layout)
        # Release 0.1.0 sent embeds, and its trackers and buttons are still in use.
        return {"content": None, **parts, "embeds": [], "attachments": files}

    @property
    def _pinged(self) -> list[discord.Object]:
        users = [discord.Object(user) for user in dict.fromkeys(self.pings) if user.isdecimal()]
        return users[:_MOST_PINGS]

    def _build(self, *, as_layout: bool) -> tuple[dict[str, Any], list[discord.File]]:
        text, files = self._text_and_files()
        parts: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions(users=self._pinged)}
        if as_layout or limits.length(text) > limits.CONTENT:
            files = [_linkable(file) for file in files]
            shown = [ui.TextDisplay[Any](text), *map(_component_for, files)]
            parts["view"] = layout_of(shown, self.message.buttons)
        else:
            parts |= {"content": text, "view": view_of(self.message.buttons)}
        return parts, [discord.File(io.BytesIO(file.data), file.name) for file in files]

    def _text_and_files(self) -> tuple[str, list[File]]:
        """All that the message says, and the files that Discord will take."""
        reader, brief = TextRenderer(self.language), self.message.brief
        text, files = self._framed(brief, self.message.files)
        if limits.length(text) <= limits.LAYOUT_TEXT:
            return text, files
        whole = File(reader.plain(say("long.file")), plain(brief).encode())
        preview = f"{limits.first_lines(brief, _PREVIEW)}\n{reader.markdown(say('long.note'))}"
        return self._framed(preview, [whole, *self.message.files])

    def _framed(self, text: str, wanted: Sequence[File]) -> tuple[str, list[File]]:
        """`text` with its mark, pings and signature, and a note on a file that is left out."""
        text = text.strip() or "✓"
        mark = MARKS.get(self.tone, "")
        if mark not in text.partition("\n")[0] and f"\n{mark} **" not in text:
            text = f"{mark} {text}"
        files, left_out = _fitting(wanted, self.largest_file)
        if left_out:
            name = limits.clip(left_out[0].name, _LONGEST_NAME)
            why = "too_large" if self.largest_file else "may_not_attach"
            note = say(why, name=name, megabytes=self.largest_file // 2**20)
            text += f"\n{TextRenderer(self.language).markdown(note)}"
        if self._pinged:  # Next to the buttons, and at the cost of no line.
            text += BEFORE_PINGS + " ".join(f"<@{user.id}>" for user in self._pinged)
        if self.signed:
            text += f"\n-# {escape(limits.clip(self.signed, _LONGEST_NAME))}"
        return text, files


def _linkable(file: File) -> File:
    """A component finds its file only by a plain name."""
    return File(re.sub(r"[^A-Za-z0-9.-]+", "_", file.name), file.data)


def _component_for(file: File) -> ui.Item[Any]:
    link = f"attachment://{file.name}"
    if file.name.endswith(".png"):
        return ui.MediaGallery(discord.MediaGalleryItem(link))
    return ui.File(link)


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
