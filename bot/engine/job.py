"""One request inside its transaction: run it, then store it or its refusal."""

from sqlite_utils import Database

from bot.calls import Call
from bot.calls.kinds import FIGHT
from bot.calls.library import Library
from bot.calls.room import Room
from bot.dice import Cup
from bot.dice.source import Randomness
from bot.engine import controls
from bot.engine.controls import Pressed
from bot.engine.messages import Message, Request, Response
from bot.engine.remarks import add_remarks
from bot.engine.reply import Answer, Before, Reply
from bot.engine.telling import explain
from bot.store.log import Body, Entry, Log, Views
from bot.store.steps import Step
from bot.table.report import Report
from bot.wording import PUBLIC, Language, Refusal, Value, Viewer
from bot.wording.render import Reader

LONGEST_LOGGED_REFUSAL = 500


def new_call(room: Room, library: Library, request: Request, now: float, rng: Randomness) -> Call:
    return Call(
        dice=Cup(),
        rules=room.rules,
        report=Report(),
        request_id=request.id,
        speaker=request.speaker,
        room=room,
        library=library,
        preferred_language=request.language,
        randomness=rng,
        now=now,
    )


class Job:
    def __init__(self, library: Library, request: Request, now: float, rng: Randomness) -> None:
        self._library, self._request, self._now, self._rng = library, request, now, rng
        self._pressed = Pressed(request.line)
        self._command = ""
        self._before = Before()
        self._language: Language = request.language
        self.parsed: object = None

    @property
    def line(self) -> str:
        return self._pressed.typed

    def run(self, db: Database) -> Call:
        request = self._request
        room = Room(db, self._library, request.channel)
        self._language = room.language(request.language)
        self._before = Before.of(room, request.speaker)
        if request.press:
            self._pressed = controls.resolve(room, request.speaker, request.press)
        command, text = self._library.resolve(self.line)
        self._command = command.name
        call = new_call(room, self._library, request, self._now, self._rng)
        call.parsed = self.parsed
        call.pressed, call.question_id = self._pressed.entry, self._pressed.question
        call.run(command, call.bind(command, [text]), [text])
        add_remarks(call)
        return call

    def run_and_store(self, db: Database) -> Answer | Call:
        """The call itself, with nothing stored, if a worker has yet to finish its report."""
        call = self.run(db)
        if call.finish:
            return call
        room = call.room
        changes = room.desk.save()
        room.rules = room.read_rules()  # So that a new language already words this reply.
        fight_changed = self._before.fight != room.desk.documents.load(FIGHT.name, room.channel.id)
        reply = self._reply(call, changed=bool(changes), fight_changed=fight_changed)
        if call.leaves_no_trace:
            return reply.answer(None)
        entry_id = room.log.append(reply.entry(self._command))
        if changes:
            room.steps.push(Step(entry_id, changes))
        return reply.answer(entry_id)

    def store_reading(self, db: Database, call: Call) -> Answer:
        """`call` ran on the reading connection; only its log entry is written."""
        reply = self._reply(call, changed=False, fight_changed=False)
        log = Log(db, self._request.channel.server)
        return reply.answer(log.append(reply.entry(self._command)))

    def answer_unlogged(self, call: Call) -> Answer:
        return self._reply(call, changed=False, fight_changed=False).answer(None)

    def _reply(self, call: Call, *, changed: bool, fight_changed: bool) -> Reply:
        return Reply(self._request, self._pressed, self._before, call, changed, fight_changed)

    def refuse(self, db: Database, refusal: Refusal) -> Answer:
        speaker, room = self._request.speaker, Room(db, self._library, self._request.channel)
        self._language = room.language(self._request.language)
        typed = "" if self._request.press else self.line
        viewer = Viewer(speaker.id, room.is_gm(speaker))
        response = self.failure(explain(refusal, typed, self._command), viewer)
        self.log_failure(db, response)
        return Answer(response)

    def failure(self, why: Value, viewer: Viewer = PUBLIC, *, is_error: bool = False) -> Response:
        text = Reader(self._language, viewer).markdown(why)
        return Response(False, self._language, Message(text, text), is_error=is_error)

    def log_failure(self, db: Database, response: Response) -> None:
        request = self._request
        views = Views("", None, {request.speaker.id: response.own.text})
        body = Body(request.speaker.name, self.line[:LONGEST_LOGGED_REFUSAL], self._command, views)
        entry = Entry(request.id, request.channel.id, request.speaker.id, self._now, False, body)
        Log(db, request.channel.server).append(entry)
