"""Play commands through the real engine and a real database, as the terminal table does."""

import asyncio
import random
import uuid
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from pickle import dumps, loads
from tempfile import TemporaryDirectory

import pytest
from msgspec.structs import replace

from bot.engine import Engine, Press, Response, Upload
from bot.engine.workers import Workers
from bot.frontends.terminal.terminal import Terminal
from bot.store.database import Store
from bot.wording.markup import plain

SHARED = Path(__file__).resolve().parents[2] / "shared"
TINY_BOARD = ("tiny.board", b'size 1 1\nhex 0101 0 "" ""')
needs_samples = pytest.mark.skipif(not SHARED.is_dir(), reason="the sample files are not here")


def tiny_game(game="moor", bonus=1, value="mut"):
    """A game's file, as an attachment."""
    text = f"""format = 1
id = "{game}"
name = "Moorlauf"
values = {{ {value} = 3 }}
tracks = {{ leben = 10 }}

[checks.wagnis]
roll = {{ summe = "1W6 + {bonus} + modifier" }}
show = ["summe"]
outcomes = [{{ if = "summe >= 4", is = "success" }}, {{ is = "failure" }}]
"""
    return f"{game}.toml", text.encode()


class InlinePool(Executor):
    """Saves starting processes, but pickles both ways as the real pool would."""

    def submit(self, job):
        future = Future()
        try:
            future.set_result(loads(dumps(loads(dumps(job))())))
        except Exception as error:
            future.set_exception(loads(dumps(error)))
        return future


@cache
def _empty_database():
    """Copying it is far quicker than running the migrations for each test."""
    with TemporaryDirectory() as folder:
        Store(path := Path(folder) / "empty.db").close()
        return path.read_bytes()


def open_engine(path, seed=1):
    if not Path(path).exists():
        Path(path).write_bytes(_empty_database())
    store = Store(path)
    # Waiting for the disk has tests of its own.
    store._writing.execute("PRAGMA synchronous = OFF")
    return Engine(store, Workers(InlinePool), randomness=random.Random(seed).randbytes)


@dataclass
class Said:
    """A response. `said["outcome"]` is a fact."""

    response: Response

    def __getitem__(self, fact):
        return self.response.facts[fact]

    def __getattr__(self, name):
        return getattr(self.response, name)

    @property
    def text(self):
        return plain(self.response.own.text)

    @property
    def public(self):
        return plain(self.response.public.text) if self.response.public else ""

    @property
    def files(self):
        return self.response.own.files

    @property
    def buttons(self):
        return [control.label for control in self.response.own.buttons]

    def button(self, label, choice=""):
        """The first control whose label holds `label`; in a menu, the entry holding `choice`."""
        buttons = [each for each in self.response.own.buttons if label in each.label]
        assert buttons, f"no {label!r} among {self.buttons}"
        labels = [text for text, _ in buttons[0].choices]
        return Press(buttons[0].token, next(i for i, text in enumerate(labels) if choice in text))


class Playtest:
    """`play("/at 14", by="pia")`. The first user, `gm`, has Manage Server."""

    def __init__(self, path, language="de", seed=1):
        self.path, self.language, self.seed = path, language, seed
        self.engine = open_engine(path, seed)
        self._loop = asyncio.new_event_loop()

    def request(self, line="", by="gm", channel="main", server="table", file=None):
        terminal = Terminal(self.engine, self.language)
        terminal.speaking = {"user": by, "channel": channel, "server": server}
        if isinstance(file, Path):
            file = (file.name, file.read_bytes())
        return terminal.request(line, Upload(*file) if file else None)

    def run(self, work):
        return self._loop.run_until_complete(work)

    def send(self, command, **where):
        """A line or a button, accepted or not. `file` is a path, or a name with bytes."""
        if isinstance(command, Press):
            request = replace(self.request(**where), press=command, id=uuid.uuid4().hex)
        else:
            request = self.request(command, **where)
        said = Said(self.run(self.engine.handle(request)))
        assert not said.is_error, f"{command} crashed; see the captured log"
        return said

    def __call__(self, *commands, **where):
        """Each must be accepted; gives the last answer."""
        for command in commands:
            said = self.send(command, **where)
            assert said.ok, f"{command} was refused: {said.text}"
        return said

    def refused(self, command, **where):
        """The text of the refusal."""
        before = self.documents()
        said = self.send(command, **where)
        assert not said.ok, f"{command} was accepted: {said.text}"
        assert said.private and self.documents() == before
        return said.text

    def suggest(self, line, **where):
        return self.run(self.engine.suggest(self.request(line, **where)))

    def tracker(self, **where):
        return self.run(self.engine.tracker(self.request(**where).channel, self.language))

    def query(self, sql, *values):
        return self.run(self.engine.store.read(lambda db: db.execute(sql, values).fetchall()))

    def documents(self):
        columns = "server, kind, key, version, unpacked(body)"
        return self.query(f"SELECT {columns} FROM documents ORDER BY server, kind, key")

    def restart(self):
        self.engine.close()
        self.engine = open_engine(self.path, self.seed + 1)

    def close(self):
        self.engine.close()
        self._loop.close()
