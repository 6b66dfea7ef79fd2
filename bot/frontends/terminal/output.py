"""A response as a JSON line, or as text for a person."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import wrap

from bot.engine import Response
from bot.frontends.terminal.buttons import listed, of_the_reply
from bot.frontends.terminal.wording import say
from bot.wording.markup import plain
from bot.wording.render import TextRenderer

WIDTH = 100


def as_json(response: Response, files: Sequence[Path]) -> str:
    line = {
        "ok": response.ok,
        "text": plain(response.own.text),
        "public": plain(response.public.text) if response.public else "",
        "private": response.private,
        "dice": response.dice,
        "rules": response.rules,
        "files": [str(path) for path in files],
        "facts": response.facts,
        "buttons": [asdict(button) for button in listed(response)],
    }
    if response.is_error:
        line["error"] = True
    return json.dumps(line, ensure_ascii=False)


def as_text(response: Response, files: Sequence[Path], speaker: str) -> str:
    reader = TextRenderer(response.language)
    paths = [reader.plain(say("file.written", path=str(path))) for path in files]
    return "\n".join([plain(response.own.text), *paths, *_numbered(response, speaker)])


def _numbered(response: Response, speaker: str) -> Iterator[str]:
    """The main button on a line of its own, then the others, and a paragraph for each menu."""
    rows: dict[str | None, list[str]] = {None: []}
    for number, button in enumerate(of_the_reply(response), 1):
        whose = f" (@{button.user})" if button.user not in (None, speaker) else ""
        if button.main:
            yield f"▶ [{number}] {button.label}{whose}"
        else:
            rows.setdefault(button.menu, []).append(f"[{number}] {button.label}")
    for menu, entries in rows.items():
        # No-break spaces keep each entry on one line.
        row = "  ".join(
            each.replace(" ", "\N{NO-BREAK SPACE}") for each in (menu, *entries) if each
        )
        wrapped = wrap(
            row, WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )
        yield from (line.replace("\N{NO-BREAK SPACE}", " ") for line in wrapped)
