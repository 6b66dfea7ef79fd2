"""One request inside its transaction: run it, then store it or its refusal."""

from sqlite_utils import Database

from bot.combat.report import Report
from bot.dice import RecordingDice
from bot.dice.source import Randomness
from bot.engine import buttons
from bot.engine.buttons import Pressed
from bot.engine.messages import Message, Request, Response
from bot.engine.remarks import add_remarks
from bot.engine.rendering import explain
from bot.engine.reply import Answer, Before, Reply
from bot.framework import CommandContext
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import FIGHT
from bot.framework.registry import Registry
from bot.store.log import Body, Entry, Log, Views
from bot.store.steps import Step
from bot.wording import PUBLIC, Language, Refusal, Value, Viewer
from bot.wording.render import TextRenderer

LONGEST_LOGGED_REFUSAL = 500


def new_call(
    state: ChannelState, registry: Registry, request: Request, now: float, rng: Randomness
) -> CommandContext:
    return CommandContext(
        dice=RecordingDice(),
        rules=state.rules,
        report=Report(),
        request_id=request.id,
        speaker=request.speaker,
        channel=state,
        registry=registry,
        preferred_language=request.language,
        randomness=rng,
        now=now,
    )


class Job:
    def __init__(self, registry: Registry, request: Request, now: float, rng: Randomness) -> None:
        self._registry, self._request, self._now, self._rng = registry, request, now, rng
        self._pressed = Pressed(request.line)
        self._command = ""
        self._before = Before()
        self._language: Language = request.language
        self.parsed: object = None

    @property
    def line(self) -> str:
        return self._pressed.typed

    def run(self, db: Database) -> CommandContext:
        request = self._request
        state = ChannelState(db, self._registry, request.channel)
        self._language = state.language(request.language)
        self._before = Before.of(state, request.speaker)
        if request.press:
            self._pressed = buttons.resolve(state, request.speaker, request.press)
        command, text = self._registry.resolve(self.line)
        self._command = command.name
        ctx = new_call(state, self._registry, request, self._now, self._rng)
        ctx.parsed = self.parsed
        ctx.pressed, ctx.question_id = self._pressed.entry, self._pressed.question
        ctx.run(command, ctx.bind(command, [text]), [text])
        add_remarks(ctx)
        return ctx

    def run_and_store(self, db: Database) -> Answer | CommandContext:
        """The call itself, with nothing stored, if a worker has yet to finish its report."""
        ctx = self.run(db)
        if ctx.finish:
            return ctx
        state = ctx.channel
        changes = state.documents.save()
        state.rules = state.read_rules()  # So that a new language already words this reply.
        fight_changed = self._before.fight != state.documents.stored.load(FIGHT.name, state.id)
        reply = self._reply(ctx, changed=bool(changes), fight_changed=fight_changed)
        if ctx.leaves_no_trace:
            return reply.answer(None)
        entry_id = state.log.append(reply.entry(self._command))
        if changes:
            state.steps.push(Step(entry_id, changes))
        return reply.answer(entry_id)

    def store_reading(self, db: Database, ctx: CommandContext) -> Answer:
        """`call` ran on the reading connection; only its log entry is written."""
        reply = self._reply(ctx, changed=False, fight_changed=False)
        log = Log(db, self._request.channel.server)
        return reply.answer(log.append(reply.entry(self._command)))

    def answer_unlogged(self, ctx: CommandContext) -> Answer:
        return self._reply(ctx, changed=False, fight_changed=False).answer(None)

    def _reply(self, ctx: CommandContext, *, changed: bool, fight_changed: bool) -> Reply:
        return Reply(self._request, self._pressed, self._before, ctx, changed, fight_changed)

    def refuse(self, db: Database, refusal: Refusal) -> Answer:
        speaker, state = (
            self._request.speaker,
            ChannelState(db, self._registry, self._request.channel),
        )
        self._language = state.language(self._request.language)
        typed = "" if self._request.press else self.line
        viewer = Viewer(speaker.id, state.is_gm(speaker))
        response = self.failure(explain(refusal, typed, self._command), viewer)
        self.log_failure(db, response)
        return Answer(response)

    def failure(self, why: Value, viewer: Viewer = PUBLIC, *, is_error: bool = False) -> Response:
        text = TextRenderer(self._language, viewer).markdown(why)
        return Response(False, self._language, Message(text, text), is_error=is_error)

    def log_failure(self, db: Database, response: Response) -> None:
        request = self._request
        views = Views("", None, {request.speaker.id: response.own.text})
        body = Body(request.speaker.name, self.line[:LONGEST_LOGGED_REFUSAL], self._command, views)
        entry = Entry(request.id, request.channel.id, request.speaker.id, self._now, False, body)
        Log(db, request.channel.server).append(entry)
