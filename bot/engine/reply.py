"""A finished call becomes a log entry and a response."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.combat.buttons import Action, Button
from bot.combat.report import Content
from bot.engine import buttons
from bot.engine.buttons import Pressed, say
from bot.engine.messages import Message, Request, Response
from bot.engine.rendering import ReportRenderer
from bot.framework import CommandContext
from bot.framework.channel import ChannelState, Speaker
from bot.framework.document_kinds import FIGHT
from bot.store.documents import Stored
from bot.store.log import Body, Entry, StoredButton
from bot.wording import EVERYONE, PUBLIC, Audience, Viewer
from bot.wording.render import TextRenderer

MOST_RULES_ON_A_BUTTON = 8


@dataclass(frozen=True, slots=True)
class Before:
    """How things stood when the command began; it may end the fight or hand it on."""

    was_gm: bool = False
    fight: Stored | None = None
    fight_id: str | None = None
    gm: str | None = None
    round: int = 0

    @classmethod
    def of(cls, state: ChannelState, speaker: Speaker) -> "Before":
        if (fight := state.fight) is None:
            return cls(state.is_gm(speaker))
        stored = state.documents.loaded(FIGHT, state.id)
        return cls(state.is_gm(speaker), stored, fight.id, fight.gm, fight.round)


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
    ctx: CommandContext
    changed: bool
    fight_changed: bool

    def __post_init__(self) -> None:
        speaker, report = self.request.speaker, self.ctx.report
        self._fight = self.ctx.channel.fight
        self._renderer = ReportRenderer.of(self.ctx)
        self._viewer = Viewer(speaker.id, self.before.was_gm or self.ctx.channel.is_gm(speaker))
        self._views = self._renderer.views(self._viewer)
        self._is_secret = self._renderer.secrecy != EVERYONE
        self._is_private = report.private or self._is_secret
        self._amended = self._message_to_amend()
        earlier = self._amended.body.message if self._amended else ""
        self._posted = "" if report.private else self._renderer.brief(PUBLIC, earlier)
        self._buttons = self._store_buttons()

    def entry(self, command: str) -> Entry:
        request, ctx, fight, amended = self.request, self.ctx, self._fight, self._amended
        if ctx.replay:
            ctx.replay.spare, ctx.replay.question = ctx.recorded_dice.unused_kept, ctx.question_id
        drawn, is_unseen = ctx.recorded_dice.drawn, self._is_private or not self._views.public
        body = Body(
            request.speaker.name,
            self.pressed.typed,
            command,
            self._views,
            faces=[face for face, _ in drawn],
            is_secret=self._is_secret,
            secret_faces=[i for i, (_, by) in enumerate(drawn) if is_unseen or by != EVERYONE],
            gm=fight.gm if fight else self.before.gm,
            is_event=self.fight_changed or not ctx.report.private,
            buttons=self._buttons,
            message=self._posted if any(each.question for each in self._buttons) else "",
            replay=ctx.replay,
        )
        return Entry(
            request.id,
            request.channel.id,
            request.speaker.id,
            ctx.now,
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
            tone=report.tone if renderer.sees(viewer) else "neutral",
            dice=[
                (f.sides, f.value)
                for f, by in self.ctx.recorded_dice.drawn
                if renderer.sees(viewer, by)
            ],
            rules=renderer.rules(viewer),
            facts=renderer.facts(viewer),
            pings=[] if self._is_private else report.pings,
            amends=self._amended is not None,
            spent=buttons.spent(self.pressed, self._fight),
            fight_changed=self.fight_changed,
            new_round=bool(self._fight and self._fight.round > self.before.round),
            erased_notes=self.ctx.erased_notes,
        )
        public_files = [] if self._is_private else renderer.files(PUBLIC)
        return Answer(response, renderer.files(viewer), public_files, self.ctx.leaves_no_trace)

    def _logged_fight_id(self) -> str | None:
        """The command that ends a fight belongs to it; what is rolled during a pause does not."""
        if self._fight is None:
            return self.before.fight_id
        is_aside = self._fight.paused and not self.fight_changed
        return None if is_aside else self._fight.id

    @property
    def _would_betray_the_hidden(self) -> bool:
        return self.ctx.names_the_hidden and self._amended is None

    def _message_to_amend(self) -> Entry | None:
        """The latest state of the public message whose question a button has just answered."""
        entry = self.pressed.entry
        if self._is_private or self.pressed.question is None or not (entry and entry.body.message):
            return None
        return self.ctx.channel.log.exchange(entry)[-1]

    def _store_buttons(self) -> list[StoredButton]:
        offered = [*self.ctx.report.buttons, *self._usual_buttons()]
        stored = [self._store(each, self._renderer.secrecy) for each in offered if each.is_usable]
        if self._is_secret and not self.ctx.report.private:
            reveal = Button(say("button.reveal"), Action("details"), repeatable=True)
            stored.append(self._store(reveal, EVERYONE))
        if (amended := self._amended) is None:
            return stored
        still_open = [
            button
            for button in amended.body.buttons
            if button.question is not None
            and buttons.is_live(button, button.choices[0], amended, self._fight)
            and button not in stored
        ]
        return still_open + stored

    def _store(self, button: Button, secrecy: Audience) -> StoredButton:
        reader = TextRenderer(self._renderer.language)
        return buttons.store_button(button, secrecy, reader, self.request.speaker, self._fight)

    def _usual_buttons(self) -> Iterator[Button]:
        ctx, views = self.ctx, self._views
        origins = {face.origin for face, _ in ctx.recorded_dice.drawn}
        if origins == {"rolled"} and not self.changed and ctx.replay and not ctx.replay.is_fix:
            again = Action(self.pressed.typed)
            yield Button(say("button.again"), again, repeatable=True, speaker_only=True)
        if cited := self._renderer.rules(self._viewer if self._is_private else PUBLIC):
            look_up = Action(" ".join(["help", *cited[:MOST_RULES_ON_A_BUTTON]]))
            yield Button(say("button.rules", count=len(cited)), look_up, repeatable=True)
        if not self._is_private and (views.gm or views.users or self._posted != views.public):
            yield Button(say("button.details"), Action("details"), repeatable=True)
