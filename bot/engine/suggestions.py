"""Complete the word being typed. Nothing is rolled or written here."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bot.arguments import Arguments, fold
from bot.arguments.params import Param, Role, params_of
from bot.calls import Call
from bot.calls.command import Command
from bot.wording import Refusal
from grammar.command import quote

MOST_SUGGESTIONS = 25

# The last word may hold a quote that is still open.
_LAST_WORD = re.compile(r'(?:[^"]|"[^"]*")*?(?<!\S)([^\s"]*(?:"[^"]*"?)?)', re.DOTALL)


def complete(call: Call, line: str) -> list[str]:
    match = _LAST_WORD.fullmatch(line) if len(line) <= 200 and " #" not in line else None
    if match is None:
        return []
    head, started = line[: match.start(1)], match[1]
    wanted, typed = _comparable(started), {_comparable(word) for word in head.split()}
    fitting = (
        word
        for word in _candidates(call, head, started)
        if _comparable(word).startswith(wanted) and _comparable(word) not in typed
    )
    return [head + word for word in dict.fromkeys(fitting)][:MOST_SUGGESTIONS]


def _comparable(word: str) -> str:
    return ":".join(fold(part.strip('"/')) for part in word.split(":"))


def _candidates(call: Call, head: str, started: str) -> Iterator[str]:
    library, before = call.library, head.lower().lstrip(" /").split()
    if not before:
        yield from (f"/{name}" for name in library.top_names)
    elif len(before) == 1 and before[0] in library.groups:
        yield from library.groups[before[0]]
    else:
        with suppress(Refusal):
            yield from _words_of(call, *library.resolve(head), started)


def _words_of(call: Call, command: Command[Any], text: str, started: str) -> Iterator[str]:
    if command.inner and (inner := command.inner(call, text)):
        command, text = inner
    call.require(command.access)
    declared = command.arguments_in(call) if command.arguments_in else command.arguments
    call.args, call.typed_so_far = declared(), text
    with suppress(Refusal):  # So that `als:` decides whose weapons are offered.
        call.args = call.bind(command, [text])
    key, colon, _ = started.partition(":")
    if command.suggestions:
        with suppress(Refusal):
            words = command.suggestions(call)
            # Values of an option wait until its name is typed.
            yield from (word for word in words if colon or not word.partition(":")[2])
    for param in params_of(declared):
        if colon and fold(key) in map(fold, param.names):
            yield from (f"{key}:{quote(value)}" for value in _values(call, param))
        elif not colon and not call.args.typed(param.attribute):
            yield from _starts(call, param, any_language=bool(started))


def _values(call: Call, param: Param[Any]) -> list[str]:
    if param in (Arguments.targets, Arguments.actor):
        return call.fighter_names() or [sheet.name for sheet in call.sheets()]
    return list(param.kind.choices)


def _starts(call: Call, param: Param[Any], *, any_language: bool) -> Iterator[str]:
    if param.role is Role.POSITIONAL:
        yield from map(quote, param.kind.choices)
    elif param.role in (Role.OPTION, Role.FLAG) and (call.is_gm or param is not Arguments.force):
        own = param.names[min(len(param.names) - 1, call.language == "en")]
        for name in (own, *param.names) if any_language else (own,):
            yield name if param.role is Role.FLAG else f"{name}:"
