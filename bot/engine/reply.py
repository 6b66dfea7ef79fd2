"""A finished command becomes a log entry and a response."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from msgspec import structs

from bot.combat.buttons import Button, action, repeat
from bot.combat.report import Content
from bot.commands.help import Help
from bot.commands.history import Details
from bot.engine import buttons
from bot.engine.buttons import Pressed
from bot.engine.messages import Message, Request, Response
from bot.engine.rendering import ReportRenderer
from bot.engine.wording import say
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import FIGHT
from bot.framework.rights import Rights
from bot.framework.server_context import ServerContext
from bot.store.documents import Stored
from bot.store.log import Body, Entry, StoredButton
from bot.wording import EVERYONE, PUBLIC, Audience, Viewer

MOST_RULES_ON_A_BUTTON = 8


@dataclass(frozen=True, slots=True)
class Before:
    """How things stood when the command began; it may end the fight or hand it on."""

    rights: Rights
    fight: Stored | None = None
    fight_id: str | None = None
    gm: str | None = None
    round: int = 0

    @classmethod
    def of(cls, state: ChannelState, rights: Rights) -> "Before":
        if (fight := state.fight) is None:
            return cls(rights)
        stored = state.documents.loaded(FIGHT, state.id)
        return cls(rights, stored, fight.id, fight.gm, fight.round)


@dataclass(frozen=True, slots=True)
class Answer:
    """A response that is stored, and the files that are still to be made for it."""

    response: Response
    own_files: list[tuple[str, Content]] = field(default_factory=list)
    public_files: list[tuple[str, Content]] = field(default_factory=list)
    #: What the command deleted is to leave the disk as well.
    scrubs: bool = False


@dataclass
class Reply:
    request: Request
    pressed: Pressed
    before: Before
    ctx: ServerContext
    changed: bool
    fight_changed: bool

    def __post_init__(self) -> None:
        speaker, report = self.request.speaker, self.ctx.report
        self._fight = self.ctx.fight.stored
        channel = self.ctx.channel
        # A new language already words this reply, but a purge takes the server's choice along.
        is_purged = self.ctx.followup.leaves_no_trace
        language = self.ctx.language if is_purged else channel.language(self.request.language)
        self._renderer = ReportRenderer(report, language)
        is_gm = self.before.rights.is_gm or channel.rights_of(speaker).is_gm
        self._viewer = Viewer(speaker.id, is_gm)
        self._views = self._renderer.views(self._viewer)
        self._is_secret = report.secrecy != EVERYONE
        self._is_private = report.private or self._is_secret
        self._amended = self._message_to_amend()
        earlier = self._amended.body.message if self._amended else ""
        self._posted = "" if report.private else self._renderer.brief(PUBLIC, earlier)
        self._buttons = buttons.widest_first(self._store_buttons())

    def entry(self, command: str) -> Entry:
        request, ctx, fight, amended = self.request, self.ctx, self._fight, self._amended
        if replay := ctx.followup.replay:
            replay.spare, replay.question = ctx.dice.unused_kept, ctx.fighters.question_id
        drawn, is_unseen = ctx.dice.drawn, self._is_private or not self._views.public
        body = Body(
            request.speaker.name,
            self.pressed.typed,
            command,
            self._views,
            faces=[draw.face for draw in drawn],
            is_secret=self._is_secret,
            secret_faces=[i for i, d in enumerate(drawn) if is_unseen or d.seen_by != EVERYONE],
            gm=fight.gm if fight else self.before.gm,
            is_event=self.fight_changed or not ctx.report.private,
            buttons=self._buttons,
            message=self._posted if any(each.question for each in self._buttons) else "",
            replay=replay,
        )
        return Entry(
            request.id,
            request.channel.id,
            request.speaker.id,
            ctx.invocation.now,
            True,
            body,
            fight=self._logged_fight_id(),
            root=(amended.root or amended.id) if amended else None,
            pressed=self.pressed.once,
        )

    def answer(self, entry_id: int | None) -> Answer:
        """Without a log entry there is nothing that a button could name."""
        if entry_id is None:
            entry_id, self._buttons = 0, []
        renderer, viewer, report = self._renderer, self._viewer, self.ctx.report
        own = renderer.text(viewer)
        public = Message(
            self._views.public, self._posted, buttons.shown(entry_id, self._buttons, PUBLIC)
        )
        response = Response(
            ok=True,
            language=renderer.language,
            own=Message(own, own, buttons.shown(entry_id, self._buttons, viewer)),
            public=public if public.text else None,
            private=self._is_private or self._would_betray_the_hidden or not public.text,
            tone=renderer.tone(viewer if self._is_private or not public.text else PUBLIC),
            dice=[
                (draw.face.sides, draw.face.value)
                for draw in self.ctx.dice.drawn
                if renderer.sees(viewer, draw.seen_by)
            ],
            rules=renderer.rules(viewer),
            facts=renderer.facts(viewer),
            pings=[] if self._is_private else report.pings,
            amends=self._amended is not None,
            spent=buttons.spent(self.pressed, self._fight),
            fight_changed=self.fight_changed,
            new_round=bool(self._fight and self._fight.round > self.before.round),
            erased_notes=self.ctx.followup.erased_notes,
        )
        public_files = [] if self._is_private else renderer.files(PUBLIC)
        return Answer(
            response, renderer.files(viewer), public_files, self.ctx.followup.leaves_no_trace
        )

    def _logged_fight_id(self) -> str | None:
        """The command that ends a fight belongs to it; what is rolled during a pause does not."""
        if self._fight is None:
            return self.before.fight_id
        is_aside = self._fight.paused and not self.fight_changed
        return None if is_aside else self._fight.id

    @property
    def _would_betray_the_hidden(self) -> bool:
        return self.ctx.report.hides_input and self._amended is None

    def _message_to_amend(self) -> Entry | None:
        """The latest state of the public message whose question a button has just answered."""
        entry = self.pressed.entry
        if self._is_private or self.pressed.question is None or not (entry and entry.body.message):
            return None
        return self.ctx.channel.log.exchange(entry)[-1]

    def _store_buttons(self) -> list[StoredButton]:
        report = self.ctx.report
        offered = [
            replace(each, audience=each.audience & report.secrecy)
            for each in (*report.buttons, *self._usual_buttons())
            if each.entries
        ]
        if self._is_secret and not report.private:
            offered.append(Button(say("button.reveal"), action(Details), repeatable=True))
        language, speaker = self._renderer.language, self.request.speaker.id
        stored = [buttons.store(each, self.ctx, language, speaker) for each in offered]
        if (amended := self._amended) is None:
            return stored
        still_open = [
            button
            for button in sorted(amended.body.buttons, key=lambda each: each.position)
            if button.question is not None
            and buttons.is_live(button, button.choices[0], amended, self._fight)
            and structs.replace(button, position=0) not in stored
        ]
        return still_open + stored

    def _usual_buttons(self) -> Iterator[Button]:
        views, replay = self._views, self.ctx.followup.replay
        origins = {draw.face.origin for draw in self.ctx.dice.drawn}
        if origins == {"rolled"} and not self.changed and replay and not replay.is_fix:
            again = repeat(self.pressed.typed)
            is_secret = self.ctx.report.hides_input
            readers = Audience.of(self.request.speaker.id) if is_secret else EVERYONE
            yield Button(
                say("button.again"), again, repeatable=True, speaker_only=True, audience=readers
            )
        reader = self._viewer if self._is_private or not views.public else PUBLIC
        if cited := self._renderer.rules(reader):
            look_up = action(Help, topic=" ".join(cited[:MOST_RULES_ON_A_BUTTON]))
            yield Button(say("button.rules", count=len(cited)), look_up, repeatable=True)
        # In a fight it is always there, or it would tell players when the GM has more to read.
        has_more = views.gm or views.users or self._posted != views.public
        if not self._is_private and views.public and (has_more or self._logged_fight_id()):
            yield Button(say("button.details"), action(Details), repeatable=True)
