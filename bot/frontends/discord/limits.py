"""What Discord accepts, and cutting text down to it."""

from collections.abc import Iterable

import aiohttp
import discord

DESCRIPTION = 100
VERBS = 25
CHOICES = 25
CHOICE_LENGTH = 100
CONTENT = 2000
LAYOUT_TEXT = 4000
ROWS = 5
BUTTONS_IN_A_ROW = 5
BUTTON_LABEL = 80
#: A layout has forty components. Its text and five full rows of buttons leave nine.
FILES = 9
#: Boosted servers take more, and an interaction says so.
USUAL_UPLOAD = 10 * 2**20
ALL_UPLOADS = 24 * 2**20

#: What is left of a request to Discord after discord.py's own retries.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def first_lines(text: str, most: int) -> str:
    """The whole lines that fit. Only a first line that is too long is broken."""
    if length(text) <= most:
        return text
    fitting = clip(text, most)
    return fitting.rpartition("\n")[0] or fitting


def choices(typed: str, completions: Iterable[str]) -> list[str]:
    """Suggestions for a text option.

    A choice replaces the whole field, so none may be cut short, and what was typed comes first
    in case Enter takes the top one.
    """
    offered = dict.fromkeys(text.strip() for text in (typed, *completions))
    return [text for text in offered if 0 < length(text) <= CHOICE_LENGTH][:CHOICES]
