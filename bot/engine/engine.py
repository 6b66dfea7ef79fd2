"""What a frontend talks to."""

import logging
import os
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from sqlite_utils import Database

from bot.combat.importers import Upload
from bot.dice.source import Randomness
from bot.engine.attachments import Attacher
from bot.engine.buttons import tracker_buttons
from bot.engine.faults import log_fault
from bot.engine.forms import FormWanted
from bot.engine.job import Job, invocation_of
from bot.engine.joined_report import JoinedReport
from bot.engine.loader import load_registry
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
from bot.engine.suggestions import complete
from bot.engine.wording import say
from bot.engine.workers import Workers, WorkerTimeout
from bot.framework.channel import Channel, ChannelState
from bot.framework.commands import AnyCommand
from bot.framework.registry import Registry
from bot.framework.shared_command_context import new_context
from bot.framework.work_limit import TooMuchWork
from bot.store.database import Store
from bot.store.errors import StorageError
from bot.store.log import Log, channels_last_fought_in
from bot.store.notes import Notes
from bot.views.board_sketch import Sketch
from bot.views.board_view import FILE_NAME, picture_of, sketch_of
from bot.views.tracker import tracker_text
from bot.wording import PUBLIC, Language, Refusal
from bot.wording.render import TextRenderer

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
        self.registry: Registry = load_registry()
        self._workers = workers or Workers()
        self._queues = Queues(store, self._workers)
        self._clock = clock
        self._randomness = randomness

    async def handle(self, request: Request) -> Response | None:
        """The answer, once it is stored. None for a request that has run before."""
        job = Job(self.registry, request, self._clock(), self._randomness)
        try:
            async with self._queues.turn_to_command(request):
                return await self._respond(job, request)
        except Flooded:
            return job.failure(say("flooded"))

    async def _respond(self, job: Job, request: Request) -> Response | None:
        try:
            answer = await self._answer(job, request)
        except StorageError as error:
            return await self._storage_failed(request, error)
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
                joined = await self._queues.read(request.channel, job.read)
                return await self._answer_reading(job, request, joined)
            done = await self._once(request, job.run_and_store)
            if isinstance(done, JoinedReport):
                return await self._answer_reading(job, request, done)
            return done
        except FormWanted as wanted:
            return job.open_form(wanted)
        except Refusal as refusal:
            return await self._once(request, partial(job.refuse, refusal=refusal))
        except (WorkerTimeout, TooMuchWork) as error:
            reason = say("runaway") if isinstance(error, WorkerTimeout) else say("too_much_work")
            return await self._once(request, partial(job.refuse, refusal=Refusal(reason)))

    async def _answer_reading(
        self, job: Job, request: Request, joined: JoinedReport
    ) -> Answer | None:
        ctx = joined.ctx
        if ctx.followup.finish:
            finish = partial(ctx.followup.finish, ctx.report)
            report = await self._queues.run_slow_job(request.channel, finish)
            joined.ctx = replace(ctx, report=report)
        try:
            return await self._once(request, partial(job.store_reading, joined=joined))
        except StorageError as error:  # An export is never more welcome than on a full disk.
            log.error("%s", error)
            return job.answer_unlogged(joined)

    def _command_of(self, request: Request) -> AnyCommand | None:
        """None if only the stored fight can tell."""
        if len(request.line) > LONGEST_LINE:
            raise Refusal(say("too_long", most=LONGEST_LINE))
        names = self.registry.names
        line = request.line
        if request.upload is None and (names.depends_on_game(line) or names.may_mean_another(line)):
            return None
        command, _ = self.registry.resolve(line)
        if request.upload is None:
            if command.needs_file:
                raise Refusal(say("file_missing"))
        elif command.parse_file is None:
            raise Refusal(say("file_unwanted"))
        elif len(request.upload.data) > LARGEST_UPLOAD:
            raise Refusal(say("file_too_large", megabytes=LARGEST_UPLOAD // 2**20))
        return command

    async def _once(self, request: Request, work: Callable[[Database], T]) -> T | None:
        return await self._queues.write(request.channel, partial(_unless_repeated, request, work))

    async def _storage_failed(self, request: Request, error: StorageError) -> Response:
        log.error("%s", error)
        language = await self.language(request.channel, request.language)
        cause = say(f"trouble.{error.fault.name.lower()}")
        text = TextRenderer(language).markdown(say("trouble.frame", cause=cause))
        return Response(False, language, Message(text, text))

    async def _crashed(self, job: Job) -> Response:
        reference = log_fault(job.line)
        response = job.failure(say("crashed", reference=reference), is_error=True)
        try:
            await self.store.write(partial(job.log_failure, response=response))
        except Exception:
            log.exception("Fault %s could not be stored either", reference)
        return response

    async def suggest(self, request: Request) -> list[str]:
        """`request.line` with its last word completed, in each way that fits."""

        def look(db: Database) -> list[str]:
            state = ChannelState(db, self.registry.games, request.channel)
            invocation = invocation_of(request, state, self._clock(), self._randomness)
            return complete(new_context(state, self.registry, invocation), request.line)

        try:
            async with self._queues.turn_to_ask(request):
                return await self._queues.read(request.channel, look)
        except (Flooded, StorageError, TooMuchWork):
            return []

    async def tracker(self, channel: Channel, language: Language) -> Tracker | None:
        """The players' view of the channel's fight, if any. Its map is the message's one file."""

        def look(db: Database) -> tuple[Tracker, Sketch | None] | None:
            state = ChannelState(db, self.registry.games, channel, only_reads=True)
            if (fight := state.fight) is None:
                return None
            reader = TextRenderer(state.language(language))
            game = state.games.of(fight)
            try:
                text = tracker_text(game, state.rules(), fight, reader.language)
                sketch = sketch_of(game, state.rules(), fight, PUBLIC)
            except TooMuchWork:
                text, sketch = reader.markdown(say("too_much_work")), None
            buttons = [] if fight.paused else list(tracker_buttons(fight, reader))
            tracker = Tracker(fight.id, Message(text, text, buttons), fight.paused)
            return tracker, sketch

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
                lambda db: ChannelState(db, self.registry.games, channel).language(preferred)
            )
        except StorageError:
            return preferred

    async def note(self, server: str, key: str) -> str | None:
        return await self.store.read(lambda db: Notes(db, server).get(key))

    async def set_note(self, server: str, key: str, value: str | None) -> None:
        await self.store.write(lambda db: Notes(db, server).set(key, value))

    def close(self) -> None:
        self._workers.close()
        self.store.close()


def _unless_repeated(request: Request, work: Callable[[Database], T], db: Database) -> T | None:
    return None if Log(db, request.channel.server).has_run(request.id) else work(db)


def _parse(command_name: str, upload: Upload) -> object:
    """Parse an attachment. This runs in a worker process, which loads its own registry."""
    registry = load_registry()
    parse_file = registry.commands[command_name].parse_file
    return parse_file(registry.games, upload) if parse_file else None
