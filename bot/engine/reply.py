"""A finished call becomes a log entry and a response."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.calls import Call
from bot.calls.kinds import FIGHT
from bot.calls.room import Room, Speaker
from bot.engine import controls
from bot.engine.controls import Pressed, say
from bot.engine.messages import Message, Request, Response
from bot.engine.telling import Telling
from bot.store.documents import Stored
from bot.store.log import Body, Control, Entry
from bot.table.offers import Action, Offer
from bot.table.report import Content
from bot.wording import EVERYONE, PUBLIC, Audience, Viewer
from bot.wording.render import Reader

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
    def of(cls, room: Room, speaker: Speaker) -> "Before":
        if (fight := room.fight) is None:
            return cls(room.is_gm(speaker))
        stored = room.desk.loaded(FIGHT, room.channel.id)
        return cls(room.is_gm(speaker), stored, fight.id, fight.gm, fight.round)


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
    call: Call
    changed: bool
    fight_changed: bool

    def __post_init__(self) -> None:
        speaker, report = self.request.speaker, self.call.report
        self._fight = self.call.room.fight
        self._telling = Telling.of(self.call)
        self._viewer = Viewer(speaker.id, self.before.was_gm or self.call.room.is_gm(speaker))
        self._views = self._telling.views(self._viewer)
        self._is_secret = self._telling.secrecy != EVERYONE
        self._is_private = report.private or self._is_secret
        self._amended = self._message_to_amend()
        earlier = self._amended.body.message if self._amended else ""
        self._posted = "" if report.private else self._telling.brief(PUBLIC, earlier)
        self._controls = self._store_controls()

    def entry(self, command: str) -> Entry:
        request, call, fight, amended = self.request, self.call, self._fight, self._amended
        if call.replay:
            call.replay.spare, call.replay.question = call.cup.unused_kept, call.question_id
        drawn, is_unseen = call.cup.drawn, self._is_private or not self._views.public
        body = Body(
            request.speaker.name,
            self.pressed.typed,
            command,
            self._views,
            faces=[face for face, _ in drawn],
            is_secret=self._is_secret,
            secret_faces=[i for i, (_, by) in enumerate(drawn) if is_unseen or by != EVERYONE],
            gm=fight.gm if fight else self.before.gm,
            is_event=self.fight_changed or not call.report.private,
            controls=self._controls,
            message=self._posted if any(each.question for each in self._controls) else "",
            replay=call.replay,
        )
        return Entry(
            request.id,
            request.channel.id,
            request.speaker.id,
            call.now,
            True,
            body,
            fight=self._logged_fight_id(),
            root=(amended.root or amended.id) if amended else None,
            pressed=self.pressed.once,
        )

    def answer(self, entry_id: int | None) -> Answer:
        """Without a log entry there is nothing that a button could name."""
        if entry_id is None:
            entry_id, self._controls = 0, []
        telling, viewer, report = self._telling, self._viewer, self.call.report
        own = telling.text(viewer)
        public = Message(
            self._views.public, self._posted, controls.shown(entry_id, self._controls, PUBLIC)
        )
        response = Response(
            ok=True,
            language=telling.language,
            own=Message(own, own, controls.shown(entry_id, self._controls, viewer)),
            public=public if public.text else None,
            private=self._is_private or self._would_betray_the_hidden or not public.text,
            tone=report.tone if telling.sees(viewer) else "neutral",
            dice=[(f.sides, f.value) for f, by in self.call.cup.drawn if telling.sees(viewer, by)],
            rules=telling.rules(viewer),
            facts=telling.facts(viewer),
            pings=[] if self._is_private else report.pings,
            amends=self._amended is not None,
            spent=controls.spent(self.pressed, self._fight),
            fight_changed=self.fight_changed,
            new_round=bool(self._fight and self._fight.round > self.before.round),
            erased_notes=self.call.erased_notes,
        )
        public_files = [] if self._is_private else telling.files(PUBLIC)
        return Answer(response, telling.files(viewer), public_files, self.call.leaves_no_trace)

    def _logged_fight_id(self) -> str | None:
        """The command that ends a fight belongs to it; what is rolled during a pause does not."""
        if self._fight is None:
            return self.before.fight_id
        is_aside = self._fight.paused and not self.fight_changed
        return None if is_aside else self._fight.id

    @property
    def _would_betray_the_hidden(self) -> bool:
        return self.call.names_the_hidden and self._amended is None

    def _message_to_amend(self) -> Entry | None:
        """The latest state of the public message whose question a button has just answered."""
        entry = self.pressed.entry
        if self._is_private or self.pressed.question is None or not (entry and entry.body.message):
            return None
        return self.call.room.log.exchange(entry)[-1]

    def _store_controls(self) -> list[Control]:
        offers = [*self.call.report.offers, *self._usual_offers()]
        stored = [self._store(each, self._telling.secrecy) for each in offers if each.is_usable]
        if self._is_secret and not self.call.report.private:
            reveal = Offer(say("button.reveal"), Action("details"), repeatable=True)
            stored.append(self._store(reveal, EVERYONE))
        if (amended := self._amended) is None:
            return stored
        still_open = [
            control
            for control in amended.body.controls
            if control.question is not None
            and controls.is_live(control, control.commands[0], amended, self._fight)
            and control not in stored
        ]
        return still_open + stored

    def _store(self, offer: Offer, secrecy: Audience) -> Control:
        reader = Reader(self._telling.language)
        return controls.store_offer(offer, secrecy, reader, self.request.speaker, self._fight)

    def _usual_offers(self) -> Iterator[Offer]:
        call, views = self.call, self._views
        origins = {face.origin for face, _ in call.cup.drawn}
        if origins == {"rolled"} and not self.changed and call.replay and not call.replay.is_fix:
            again = Action(self.pressed.typed)
            yield Offer(say("button.again"), again, repeatable=True, speaker_only=True)
        if cited := self._telling.rules(self._viewer if self._is_private else PUBLIC):
            look_up = Action(" ".join(["help", *cited[:MOST_RULES_ON_A_BUTTON]]))
            yield Offer(say("button.rules", count=len(cited)), look_up, repeatable=True)
        if not self._is_private and (views.gm or views.users or self._posted != views.public):
            yield Offer(say("button.details"), Action("details"), repeatable=True)
