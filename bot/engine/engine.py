"""What a frontend talks to."""

import logging
import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from sqlite_utils import Database

from bot.calls import Call
from bot.calls.command import Command
from bot.calls.library import Library
from bot.calls.room import Channel, Room
from bot.dice.source import Randomness
from bot.engine.attaching import Attacher
from bot.engine.controls import say, tracker_controls
from bot.engine.faults import log_fault
from bot.engine.job import Job, new_call
from bot.engine.messages import (
    LARGEST_UPLOAD,
    LONGEST_LINE,
    Message,
    Request,
    Response,
    Tracker,
)
from bot.engine.queues import Flooded, Queues
from bot.engine.reply import Answer
from bot.engine.shelf import load_library
from bot.engine.suggestions import complete
from bot.engine.workers import Runaway, Workers
from bot.store.database import Store
from bot.store.log import Log, channels_last_fought_in
from bot.store.notes import Notes
from bot.store.trouble import Unusable
from bot.table.game import Upload
from bot.views.board_sketch import Sketch
from bot.views.board_view import FILE_NAME, picture_of, sketch_of
from bot.views.tracker import tracker_text
from bot.wording import PUBLIC, Language, Refusal
from bot.wording.render import Reader

T = TypeVar("T")
log = logging.getLogger(__name__)


class Engine:
    def __init__(
        self,
        store: Store,
        workers: Workers | None = None,
        clock: Callable[[], float] = time.time,
        randomness: Randomness = os.urandom,
    ) -> None:
        self.store = store
        self.library: Library = load_library()
        self._workers = workers or Workers()
        self._queues = Queues(store, self._workers)
        self._clock = clock
        self._randomness = randomness

    async def handle(self, request: Request) -> Response | None:
        """The answer, once it is stored. None for a request that has run before."""
        job = Job(self.library, request, self._clock(), self._randomness)
        try:
            async with self._queues.turn_to_command(request):
                return await self._respond(job, request)
        except Flooded:
            return job.failure(say("flooded"))

    async def _respond(self, job: Job, request: Request) -> Response | None:
        try:
            answer = await self._answer(job, request)
        except Unusable as error:
            return await self._troubled(request, error)
        except Exception:
            return await self._crashed(job)
        if answer is None:
            return None
        if answer.scrubs:
            await self.store.scrub()
        return await Attacher(self._queues, request.channel, answer.response.language).complete(
            answer
        )

    async def _answer(self, job: Job, request: Request) -> Answer | None:
        try:
            command = None if request.press else self._command_of(request)
            if command and command.parse_file and request.upload:
                parse = partial(_parse, command.name, request.upload)
                job.parsed = await self._queues.work(request.channel, parse)
            if command and command.reads_only:
                call = await self._queues.read(request.channel, job.run)
                return await self._answer_reading(job, request, call)
            done = await self._once(request, job.run_and_store)
            if isinstance(done, Call):
                return await self._answer_reading(job, request, done)
            return done
        except Refusal as refusal:
            return await self._once(request, partial(job.refuse, refusal=refusal))
        except Runaway:
            return await self._once(request, partial(job.refuse, refusal=Refusal(say("runaway"))))

    async def _answer_reading(self, job: Job, request: Request, call: Call) -> Answer | None:
        if call.finish:
            call.report = await self._queues.ponder(
                request.channel, partial(call.finish, call.report)
            )
        try:
            return await self._once(request, partial(job.store_reading, call=call))
        except Unusable as error:  # An export is never more welcome than on a full disk.
            log.error("%s", error)
            return job.answer_unlogged(call)

    def _command_of(self, request: Request) -> Command[Any]:
        if len(request.line) > LONGEST_LINE:
            raise Refusal(say("too_long", most=LONGEST_LINE))
        command, _ = self.library.resolve(request.line)
        if request.upload is None:
            if command.needs_file:
                raise Refusal(say("file_missing"))
        elif command.parse_file is None:
            raise Refusal(say("file_unwanted"))
        elif len(request.upload.data) > LARGEST_UPLOAD:
            raise Refusal(say("file_too_large", megabytes=LARGEST_UPLOAD // 2**20))
        return command

    async def _once(self, request: Request, work: Callable[[Database], T]) -> T | None:
        def unless_repeated(db: Database) -> T | None:
            return None if Log(db, request.channel.server).has_run(request.id) else work(db)

        return await self._queues.write(request.channel, unless_repeated)

    async def _troubled(self, request: Request, error: Unusable) -> Response:
        log.error("%s", error)
        language = await self.language(request.channel, request.language)
        cause = say(f"trouble.{error.trouble.name.lower()}")
        text = Reader(language).markdown(say("trouble.frame", cause=cause))
        return Response(False, language, Message(text, text))

    async def _crashed(self, job: Job) -> Response:
        reference = log_fault(job.line)
        response = job.failure(say("crashed", reference=reference), is_error=True)
        try:
            await self.store.write(partial(job.log_failure, response=response))
        except Exception:
            log.exception("Fault %s could not be stored either", reference)
        return response

    def expects_private(self, request: Request) -> bool:
        """A guess for deferring, which fixes who sees the answer before there is one."""
        try:
            command, text = self.library.resolve(request.line)
        except Refusal:
            return True
        return command.private or bool({"geheim", "secret", "blind"} & set(text.lower().split()))

    async def suggest(self, request: Request) -> list[str]:
        """`request.line` with its last word completed, in each way that fits."""

        def look(db: Database) -> list[str]:
            room = Room(db, self.library, request.channel)
            call = new_call(room, self.library, request, self._clock(), self._randomness)
            return complete(call, request.line)

        try:
            async with self._queues.turn_to_ask(request):
                return await self._queues.read(request.channel, look)
        except (Flooded, Unusable):
            return []

    async def tracker(self, channel: Channel, language: Language) -> Tracker | None:
        """With a map, the players' picture of it is the message's one file."""

        def look(db: Database) -> tuple[Tracker, Sketch | None] | None:
            room = Room(db, self.library, channel)
            if (fight := room.fight) is None:
                return None
            reader = Reader(room.language(language))
            game = self.library.games[fight.game]
            text = reader.markdown(tracker_text(game, room.rules, fight))
            buttons = [] if fight.paused else list(tracker_controls(fight, reader))
            tracker = Tracker(fight.id, Message(text, text, buttons), fight.paused)
            return tracker, sketch_of(game, room.rules, fight, PUBLIC)

        tracker, sketch = await self.store.read(look) or (None, None)
        if tracker is None or sketch is None:
            return tracker
        picture = [(FILE_NAME, picture_of(sketch))]
        message = await Attacher(self._queues, channel, language).attach(tracker.message, picture)
        return replace(tracker, message=message)

    async def last_fought_in(self, seconds: float) -> list[Channel]:
        """The channels with a fight's command in the last `seconds` of the log."""
        found = await self.store.read(partial(channels_last_fought_in, seconds=seconds))
        return [Channel(server, channel) for server, channel in found]

    async def language(self, channel: Channel, preferred: Language) -> Language:
        """The server's choice, if it has one and that can be read."""
        try:
            return await self.store.read(
                lambda db: Room(db, self.library, channel).language(preferred)
            )
        except Unusable:
            return preferred

    async def note(self, server: str, key: str) -> str | None:
        return await self.store.read(lambda db: Notes(db, server).get(key))

    async def set_note(self, server: str, key: str, value: str | None) -> None:
        await self.store.write(lambda db: Notes(db, server).set(key, value))

    def close(self) -> None:
        self._workers.close()
        self.store.close()


def _parse(command_name: str, upload: Upload) -> object:
    """Runs in a worker, which has a library of its own."""
    library = load_library()
    parse_file = library.commands[command_name].parse_file
    return parse_file(library.games, upload) if parse_file else None
