"""What the bot says, as data: catalogue keys and values, worded later for each viewer."""

from bot.wording.audience import EVERYONE, GM_ONLY, PUBLIC, Audience, Viewer
from bot.wording.catalogue import LANGUAGES, Catalogue, Language
from bot.wording.refusal import Ambiguity, Place, Reading, Refusal
from bot.wording.text import Joined, Markdown, Mention, Restricted, Text, Value, commas, dots, lines

__all__ = [
    "EVERYONE",
    "GM_ONLY",
    "LANGUAGES",
    "PUBLIC",
    "Ambiguity",
    "Audience",
    "Catalogue",
    "Joined",
    "Language",
    "Markdown",
    "Mention",
    "Place",
    "Reading",
    "Refusal",
    "Restricted",
    "Text",
    "Value",
    "Viewer",
    "commas",
    "dots",
    "lines",
]
