"""Feeding lines to the table: one command, a pipe, or a prompt."""

import sys
from collections.abc import AsyncGenerator, Iterable

from msgspec.structs import replace
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from bot.frontends.terminal.output import as_json, as_text
from bot.frontends.terminal.terminal import Terminal
from bot.frontends.terminal.wording import say
from bot.wording.render import TextRenderer

_LEAVING = {"exit", "quit", "ende"}


async def play_line(terminal: Terminal, line: str, *, json: bool) -> bool:
    """Whether it was accepted."""
    response = await terminal.play(line)
    if response is None:
        return True
    try:
        files = [terminal.write(file) for file in response.own.files]
    except OSError as error:
        note = TextRenderer(response.language).markdown(say("file.unwritten", cause=str(error)))
        own = replace(response.own, text=f"{response.own.text}\n{note}")
        response, files = replace(response, own=own), []
    speaker = terminal.request("").speaker.id
    print(
        as_json(response, files) if json else as_text(response, files, speaker) + "\n", flush=True
    )
    return response.ok


async def play_piped(terminal: Terminal, *, json: bool) -> None:
    for raw in sys.stdin.buffer:
        try:
            line = raw.decode()
        except UnicodeDecodeError:
            line = raw.decode("cp1252", errors="replace")
        await play_line(terminal, line, json=json)


async def play_at_prompt(terminal: Terminal, *, json: bool) -> None:
    print(TextRenderer(terminal.language).plain(say("welcome")), end="\n\n", file=sys.stderr)
    history = FileHistory(terminal.engine.store.path.with_suffix(".history"))
    session: PromptSession[str] = PromptSession(history=history, completer=_Suggestions(terminal))
    while True:
        try:
            line = await session.prompt_async("{user}@{channel}> ".format(**terminal.speaking))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.strip(" /").lower() in _LEAVING:
            return
        for pasted in line.splitlines():
            await play_line(terminal, pasted, json=json)


class _Suggestions(Completer):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        return ()  # The prompt runs on the event loop, and asks the asynchronous way.

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        typed = document.text_before_cursor
        start = typed.rfind(" ") + 1
        for line in await self._terminal.engine.suggest(self._terminal.request(typed)):
            yield Completion(line, -len(typed), display=line[start:])
