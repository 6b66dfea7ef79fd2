"""One request inside its transaction: run it, then store it or its refusal."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from sqlite_utils import Database

from bot.dice.source import Randomness
from bot.engine import buttons
from bot.engine.before import Before
from bot.engine.buttons import Pressed
from bot.engine.forms import FormWanted
from bot.engine.joined_report import JoinedReport, join_reports
from bot.engine.messages import Message, Request, Response
from bot.engine.remarks import tell_owners
from bot.engine.rendering import explain
from bot.engine.reply import Answer, Reply
from bot.engine.second_tries import SecondTries, savepoint
from bot.engine.wording import say
from bot.framework.channel import ChannelState
from bot.framework.command_names import LONGEST_SENTENCE
from bot.framework.fight_memory import FightMemory
from bot.framework.flow import Flow
from bot.framework.mending.stuck_line import StuckLine
from bot.framework.registry import Registry
from bot.framework.rights import Rights, Role
from bot.framework.running import find_command, meant_line, run_text
from bot.framework.settings import FLOW
from bot.framework.shared_command_context import Invocation, SharedCommandContext, new_context
from bot.store.log import Body, Entry, Log, StoredButton, Views
from bot.store.notes import Notes
from bot.store.steps import UndoStep
from bot.wording import PUBLIC, Language, Refusal, Value, Viewer
from bot.wording.render import TextRenderer

LONGEST_LOGGED_REFUSAL = 500
#: Of all the lines that a refusal's buttons send. Three grades of a whole stat block fit.
LONGEST_LOGGED_READINGS = 12_500


def invocation_of(
    request: Request, channel: ChannelState, now: float, randomness: Randomness
) -> Invocation:
    return Invocation(
        id=request.id,
        now=now,
        randomness=randomness,
        speaker=request.speaker,
        memory=FightMemory.load(Notes(channel.db, channel.server), channel.id, channel.fight),
        rights=channel.rights_of(request.speaker),
        language=channel.language(request.language),
    )


class Job:
    def __init__(self, registry: Registry, request: Request, now: float, rng: Randomness) -> None:
        self._registry, self._request, self._now, self._rng = registry, request, now, rng
        self._pressed = Pressed(request.line)
        self._command = ""
        #: The command that the line means, which a refusal's place lies in.
        self._meant = ""
        self._before = Before(Rights(request.speaker.id, Role.PLAYER))
        self._language: Language = request.language
        self.parsed: object = None

    @property
    def line(self) -> str:
        return self._pressed.typed

    def _run(self, db: Database) -> SharedCommandContext:
        """Run the line as it stands, or else as it may have been meant."""
        result = self._attempt(db)
        if not isinstance(result, StuckLine):
            return result
        tries, command = SecondTries(db, partial(self._attempt, db), result), self._command
        try:
            return tries.run()
        except Refusal:
            self._meant, self._command = tries.stuck.typed, command
            raise

    def _attempt(self, db: Database, mended: str = "") -> SharedCommandContext | StuckLine:
        unbound = self._context(db)
        self._meant = line = mended or self.line
        try:
            with savepoint(db):
                self._meant = line if unbound.is_press else meant_line(unbound, line)
                return self._run_meant(unbound)
        except Refusal as refusal:
            is_talk = len(line) <= LONGEST_SENTENCE and "\n" not in line
            if not mended and (unbound.is_press or self._request.upload or not is_talk):
                raise
            return StuckLine.of(unbound, self._meant, refusal)

    def _context(self, db: Database) -> SharedCommandContext:
        request, registry = self._request, self._registry
        channel = ChannelState(db, registry.games, request.channel)
        invocation = invocation_of(request, channel, self._now, self._rng)
        self._language, self._before = invocation.language, Before.of(channel, invocation.rights)
        if request.press:
            self._pressed = buttons.resolve(channel, invocation.rights, request.press)
            if not self._pressed.is_reading:
                entry, question = self._pressed.entry, self._pressed.question
                invocation = replace(invocation, is_press=True, pressed=entry, question_id=question)
        if self.parsed is not None:
            invocation = replace(invocation, upload=self.parsed)
        return new_context(channel, registry, invocation)

    def _run_meant(self, unbound: SharedCommandContext) -> SharedCommandContext:
        request, (command, text) = self._request, find_command(unbound, self._meant)
        if command.needs_file and self.parsed is None and not unbound.is_press:
            raise Refusal(say("file_missing"))
        self._command = command.name
        if request.press and self._pressed.form:
            unbound.rights.require(command.role)
            raise FormWanted(request.press.token, self._pressed.line, self._pressed.form)
        return run_text(unbound, command, text)

    def read(self, db: Database) -> JoinedReport:
        """Run a command that only reads."""
        return self._join_reading(self._run(db))

    def run_and_store(self, db: Database) -> Answer | JoinedReport:
        """Run the command and the flow, check the changes, save and log them, and give the answer.

        For a command that only reads, it stores nothing and gives the joined report, whose report a
        worker may have to finish.
        """
        ctx = self._run(db)
        channel, command = ctx.channel, self._registry.commands[self._command]
        if command.reads_only:  # Sent by a button, so it was not known to be.
            return self._join_reading(ctx)
        is_deciding_press = ctx.is_press and not (self._pressed.is_repeat or ctx.followup.gathering)
        flow = Flow(ctx)
        flow.run(ends_turns=is_deciding_press and channel.rules().get(FLOW))
        changes = channel.documents.changes()
        self._before.rights.require_may_change(
            changes, writes_back=command.writes_back, heals=channel.only_heals
        )
        channel.documents.save(changes)
        fight_changed = self._before.has_fight_changed(channel, changes)
        moves_on = ctx.flow.goes_on or (is_deciding_press and fight_changed)
        joined = join_reports(flow, self._before, moves_on=moves_on, fight_changed=fight_changed)
        if not command.writes_back:
            tell_owners(joined.ctx, changes)
        reply = self._reply(joined, changed=bool(changes), fight_changed=fight_changed)
        if ctx.followup.leaves_no_trace:
            return reply.answer(None)
        ctx.invocation.memory.save(channel.fight)
        entry_id = channel.log.append(reply.entry(self._command))
        if changes:
            channel.steps.push(UndoStep(entry_id, changes))
        return reply.answer(entry_id)

    def _join_reading(self, ctx: SharedCommandContext) -> JoinedReport:
        return join_reports(Flow(ctx), self._before, moves_on=False, fight_changed=False)

    def store_reading(self, db: Database, joined: JoinedReport) -> Answer:
        """Log a command that only reads, and give its answer."""
        reply = self._reply(joined)
        log = Log(db, self._request.channel.server)
        return reply.answer(log.append(reply.entry(self._command)))

    def answer_unlogged(self, joined: JoinedReport) -> Answer:
        return self._reply(joined).answer(None)

    def _reply(
        self, joined: JoinedReport, *, changed: bool = False, fight_changed: bool = False
    ) -> Reply:
        return Reply(self._request, self._pressed, self._before, joined, changed, fight_changed)

    def open_form(self, wanted: FormWanted) -> Answer:
        return Answer(wanted.response(self._language))

    def refuse(self, db: Database, refusal: Refusal) -> Answer:
        request = self._request
        channel = ChannelState(db, self._registry.games, request.channel)
        self._language = channel.language(request.language)
        typed = "" if request.press and request.press.answers is None else self._meant or self.line
        viewer = channel.rights_of(request.speaker).viewer
        response = self.failure(explain(refusal, typed, self._command), viewer)
        offered = [] if request.upload else self._readings(refusal, channel, viewer)
        fight = channel.fight.id if offered and channel.fight else None
        entry_id = self.log_failure(db, response, offered, fight)
        own = replace(response.own, buttons=buttons.shown(entry_id, offered, viewer))
        return Answer(replace(response, own=own))

    def _readings(
        self, refusal: Refusal, channel: ChannelState, viewer: Viewer
    ) -> list[StoredButton]:
        if not 0 < len(refusal.readings) * len(self.line) <= LONGEST_LOGGED_READINGS:
            return []
        reader = TextRenderer(self._language, viewer)
        return buttons.of_readings(
            refusal, self._meant or self.line, reader, self._request.speaker.id, channel.fight
        )

    def failure(self, why: Value, viewer: Viewer = PUBLIC, *, is_error: bool = False) -> Response:
        text = TextRenderer(self._language, viewer).markdown(why)
        return Response(False, self._language, Message(text, text), is_error=is_error)

    def log_failure(
        self,
        db: Database,
        response: Response,
        offered: Sequence[StoredButton] = (),
        fight: str | None = None,
    ) -> int:
        request = self._request
        views = Views("", None, {request.speaker.id: response.own.text})
        body = Body(
            request.speaker.name,
            self.line[:LONGEST_LOGGED_REFUSAL],
            self._command,
            views,
            buttons=list(offered),
        )
        entry = Entry(
            request.id, request.channel.id, request.speaker.id, self._now, False, body, fight=fight
        )
        return Log(db, request.channel.server).append(entry)
