"""A response as a JSON line, or as text for a person."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from bot.engine import Response
from bot.frontends.terminal.wording import say
from bot.wording.markup import plain
from bot.wording.render import TextRenderer

#: Of a longer menu, one entry shows the pattern.
MOST_STEPS_OF_A_MENU = 3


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
    }
    if response.is_error:
        line["error"] = True
    return json.dumps(line, ensure_ascii=False)


def as_text(response: Response, files: Sequence[Path]) -> str:
    reader = TextRenderer(response.language)
    paths = [reader.plain(say("file.written", path=str(path))) for path in files]
    return "\n".join([plain(response.own.text), *paths, *_next_steps(response)])


def _next_steps(response: Response) -> Iterable[str]:
    """What buttons would send. The text is already the full view, and ↑ rolls again."""
    steps: dict[str, str] = {}
    for control in response.own.buttons:
        lines = [line for _, line in control.choices if line not in steps]
        if not lines or lines[0].startswith(("/", "details", "help ")):
            continue
        if len(lines) <= MOST_STEPS_OF_A_MENU:
            steps.update({line: f"  → /{line}" for line in lines})
        else:
            example = lines[len(lines) // 2]
            steps[example] = f"  → /{example}  ({control.label})"
    return steps.values()
