"""A table without Discord: who speaks where, files in and files out."""

import re
import tempfile
import uuid
from pathlib import Path

from msgspec.structs import replace

from bot.arguments import Word, fold
from bot.engine import Channel, Engine, File, Message, Request, Response, Speaker, Upload
from bot.engine.messages import LARGEST_UPLOAD
from bot.framework.speaker import user_id
from bot.frontends.terminal.buttons import ListedButton, listed, press_of
from bot.frontends.terminal.wording import say
from bot.wording import Language, Value
from bot.wording.render import TextRenderer
from grammar.command import QuoteError, parse_line

FIRST_USER = "gm"
_PRESS = re.compile(r"/?press(?!\S)", re.IGNORECASE)
_MENTION = re.compile(r"^@kampfrunde\s+/?", re.IGNORECASE)
_DIRECTION = re.compile(r"@(user|channel|server)\s+(\S.*)", re.IGNORECASE)


class Terminal:
    def __init__(self, engine: Engine, language: Language) -> None:
        self.engine = engine
        self.language: Language = language
        self.speaking = {"user": FIRST_USER, "channel": "main", "server": "table"}
        #: The buttons of the last reply that had any.
        self.numbered: list[ListedButton] = []
        self._folder: Path | None = None
        self._files_written = 0

    def request(self, line: str, upload: Upload | None = None) -> Request:
        name = self.speaking["user"]
        user = user_id(name)
        speaker = Speaker(user, name, manages_server=user == FIRST_USER, known_by_name=True)
        channel = Channel(self.speaking["server"], self.speaking["channel"])
        return Request(uuid.uuid4().hex, channel, speaker, self.language, line, upload=upload)

    async def play(self, line: str) -> Response | None:
        """None for a line that is no command: an empty one, a remark, or `@user NAME`."""
        response = await self._answer(line)
        if response and (buttons := listed(response)):
            self.numbered = buttons
        return response

    async def _answer(self, line: str) -> Response | None:
        line = line.strip().removeprefix("\N{BYTE ORDER MARK}")
        if direction := _DIRECTION.fullmatch(line):
            self.speaking[direction[1].lower()] = direction[2]
            return None
        line = _MENTION.sub("/", line)
        if not line or line.startswith("#"):
            return None
        if line.isdecimal() or _PRESS.match(line):
            return await self._press(_PRESS.sub("", line, count=1).strip())
        if (word := _file_option(line)) is None:
            return await self.engine.handle(self.request(line))
        try:
            upload = _read(Path(word.text).expanduser())
        except (OSError, ValueError, RuntimeError) as error:
            cause = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
            return self._refusal(say(f"file.{cause}", path=word.text))
        return await self.engine.handle(self.request(line[: word.start] + line[word.end :], upload))

    async def _press(self, key: str) -> Response | None:
        """A key, or the number that a button was printed with."""
        if key.isdecimal():
            if not (len(key) < 5 and 1 <= int(key) <= len(self.numbered)):
                return self._refusal(say("press.no_number", count=len(self.numbered)))
            key = self.numbered[int(key) - 1].key
        if (press := press_of(key)) is None:
            return self._refusal(say("press.no_key"))
        return await self.engine.handle(replace(self.request(""), press=press))

    def _refusal(self, why: Value) -> Response:
        text = TextRenderer(self.language).markdown(why)
        return Response(False, self.language, Message(text, text))

    def write(self, file: File) -> Path:
        """Into a new folder beside the database, so that nothing is ever overwritten."""
        if self._folder is None:
            parent = self.engine.store.path.resolve().parent / "kampfrunde-files"
            parent.mkdir(exist_ok=True)
            self._folder = Path(tempfile.mkdtemp(prefix="", dir=parent))
        self._files_written += 1
        path = self._folder / f"{self._files_written}-{file.name}"
        path.write_bytes(file.data)
        return path


def _file_option(line: str) -> Word | None:
    try:
        words = parse_line(line).words
    except QuoteError:
        return None  # The engine says so.
    return next((word for word in words if fold(word.key or "") in ("file", "datei")), None)


def _read(path: Path) -> Upload:
    with path.open("rb") as file:
        return Upload(path.name, file.read(LARGEST_UPLOAD + 1))
