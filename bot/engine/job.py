"""One request inside its transaction: run it, then store it or its refusal."""

from dataclasses import replace

from sqlite_utils import Database

from bot.dice.source import Randomness
from bot.engine import buttons
from bot.engine.buttons import Pressed
from bot.engine.messages import Message, Request, Response
from bot.engine.remarks import add_remarks
from bot.engine.rendering import explain
from bot.engine.reply import Answer, Before, Reply
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import FIGHT
from bot.framework.registry import Registry
from bot.framework.rights import Rights, Role
from bot.framework.server_context import (
    Invocation,
    ServerContext,
    bind_arguments,
    new_context,
    run_command,
    with_arguments,
)
from bot.store.log import Body, Entry, Log, Views
from bot.store.steps import Step
from bot.wording import PUBLIC, Language, Refusal, Value, Viewer
from bot.wording.render import TextRenderer

LONGEST_LOGGED_REFUSAL = 500


def invocation_of(
    request: Request, channel: ChannelState, now: float, randomness: Randomness
) -> Invocation:
    return Invocation(
        id=request.id,
        now=now,
        randomness=randomness,
        speaker=request.speaker,
        rights=channel.rights_of(request.speaker),
        language=channel.language(request.language),
    )


class Job:
    def __init__(self, registry: Registry, request: Request, now: float, rng: Randomness) -> None:
        self._registry, self._request, self._now, self._rng = registry, request, now, rng
        self._pressed = Pressed(request.line)
        self._command = ""
        self._before = Before(Rights(request.speaker.id, Role.PLAYER))
        self._language: Language = request.language
        self.parsed: object = None

    @property
    def line(self) -> str:
        return self._pressed.typed

    def run(self, db: Database) -> ServerContext:
        request, registry = self._request, self._registry
        channel = ChannelState(db, registry.games, request.channel)
        invocation = invocation_of(request, channel, self._now, self._rng)
        self._language, self._before = invocation.language, Before.of(channel, invocation.rights)
        if request.press:
            self._pressed = buttons.resolve(channel, invocation.rights, request.press)
        command, text = registry.resolve(self.line)
        self._command = command.name
        invocation = replace(
            invocation,
            upload=self.parsed,
            pressed=self._pressed.entry,
            question_id=self._pressed.question,
        )
        unbound = new_context(channel, registry, invocation)
        args = bind_arguments(unbound, command, [text])
        ctx = run_command(with_arguments(unbound, [text], args), command)
        add_remarks(ctx)
        return ctx

    def run_and_store(self, db: Database) -> Answer | ServerContext:
        """The answer; or the context, with nothing stored, if a worker is to finish its report."""
        ctx = self.run(db)
        if ctx.followup.finish:
            return ctx
        channel, command = ctx.channel, self._registry.commands[self._command]
        changes = channel.documents.changes()
        self._before.rights.require_may_change(changes, writes_back=command.writes_back)
        channel.documents.save(changes)
        fight_changed = self._before.fight != channel.documents.stored.load(FIGHT.name, channel.id)
        reply = self._reply(ctx, changed=bool(changes), fight_changed=fight_changed)
        if ctx.followup.leaves_no_trace:
            return reply.answer(None)
        entry_id = channel.log.append(reply.entry(self._command))
        if changes:
            channel.steps.push(Step(entry_id, changes))
        return reply.answer(entry_id)

    def store_reading(self, db: Database, ctx: ServerContext) -> Answer:
        """`ctx` ran on the reading connection; only its log entry is written."""
        reply = self._reply(ctx, changed=False, fight_changed=False)
        log = Log(db, self._request.channel.server)
        return reply.answer(log.append(reply.entry(self._command)))

    def answer_unlogged(self, ctx: ServerContext) -> Answer:
        return self._reply(ctx, changed=False, fight_changed=False).answer(None)

    def _reply(self, ctx: ServerContext, *, changed: bool, fight_changed: bool) -> Reply:
        return Reply(self._request, self._pressed, self._before, ctx, changed, fight_changed)

    def refuse(self, db: Database, refusal: Refusal) -> Answer:
        request = self._request
        channel = ChannelState(db, self._registry.games, request.channel)
        self._language = channel.language(request.language)
        typed = "" if request.press else self.line
        viewer = channel.rights_of(request.speaker).viewer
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
