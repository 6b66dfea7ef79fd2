"""The pages of a sheet, each with a menu of what can be rolled from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.combat.buttons import MOST_CHOICES, Action, Entry
from bot.combat.wording import say
from bot.wording import Joined, Value, dots

ENTRIES_A_LINE = 3


@dataclass(frozen=True, slots=True)
class Page:
    #: What `seite:` takes: the German name, the English one, then any others.
    names: str
    title: Value
    lines: Sequence[Value] = ()
    rolls: Sequence[Entry] = ()


def overview_page(lines: Sequence[Value], rolls: Sequence[Entry] = ()) -> Page:
    """The first page, which also gets the sheet's health and effects."""
    return Page("werte values", say("page.values"), lines, rolls)


def listing_pages(
    names: str, title: Value, entries: Sequence[tuple[Value, Value, Action | None]]
) -> Iterator[Page]:
    """Pages of things with their values, as many on each as a menu holds."""
    for start in range(0, len(entries), MOST_CHOICES):
        part = entries[start : start + MOST_CHOICES]
        labels = [Joined((name, value)) for name, value, _ in part]
        rows = range(0, len(part), ENTRIES_A_LINE)
        first, last, span = part[0][0], part[-1][0], str(start // MOST_CHOICES + 1)
        if isinstance(first, str) and isinstance(last, str):
            span = f"{first[:3]}–{last[:3]}"
        yield Page(
            names,
            Joined((title, span if len(entries) > MOST_CHOICES else "")),
            [dots(labels[row : row + ENTRIES_A_LINE]) for row in rows],
            [(label, sent) for label, (*_, sent) in zip(labels, part, strict=True) if sent],
        )
