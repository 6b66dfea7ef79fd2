"""Turns the `JoinedReport` of a request into its log entry and its response."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct, structs

from bot.combat.buttons import Button, action, repeat
from bot.combat.report import Content
from bot.commands.help.topics import Help
from bot.commands.history import Details
from bot.engine import buttons
from bot.engine.before import Before
from bot.engine.buttons import Pressed
from bot.engine.joined_report import JoinedReport
from bot.engine.layout import Layout, lay_out
from bot.engine.messages import Message, Request, Response
from bot.engine.rendering import ReportRenderer
from bot.engine.wording import say
from bot.store.log import Body, Entry, StoredButton
from bot.wording import EVERYONE, PUBLIC, Audience, Viewer
from bot.wording.render import TextRenderer

MOST_RULES_ON_A_BUTTON = 8


class Answer(Struct, frozen=True):
    """A response that is stored, and the files that are still to be made for it."""

    response: Response
    own_files: list[tuple[str, Content]] = []
    public_files: list[tuple[str, Content]] = []
    #: What the command deleted is to leave the disk as well.
    scrubs: bool = False


@dataclass
class Reply:
    """Words a joined report once, for both the log `entry` and the `answer` to the frontend."""

    request: Request
    pressed: Pressed
    before: Before
    joined: JoinedReport
    changed: bool = False
    fight_changed: bool = False

    def __post_init__(self) -> None:
        ctx, speaker = self.joined.ctx, self.request.speaker
        self._report, self._fight = ctx.report, ctx.fight.stored
        # A new language already words this reply, but a purge takes the server's choice along.
        is_purged = ctx.followup.leaves_no_trace
        language = ctx.language if is_purged else ctx.channel.language(self.request.language)
        self._renderer = ReportRenderer(ctx.report, language)
        is_gm = self.before.rights.is_gm or ctx.channel.rights_of(speaker).is_gm
        self._viewer = Viewer(speaker.id, is_gm)
        self._views = self._renderer.views(self._viewer)
        self._is_secret = ctx.report.secrecy != EVERYONE
        self._is_private = ctx.report.private or self._is_secret
        self._new_round = self.before.is_new_round(self._fight)
        self._gathering = ctx.followup.gathering
        self._layout = Layout()
        if self._views.public:
            self._layout = lay_out(
                self.joined, self._renderer, self.pressed, speaker.id, new_round=self._new_round
            )
        self._buttons = buttons.widest_first(self._store_buttons())

    def entry(self, command: str) -> Entry:
        request, joined, fight, layout = self.request, self.joined, self._fight, self._layout
        is_unseen = self._is_private or not self._views.public
        is_amendable = layout.kept is not None and any(button.in_prompt for button in self._buttons)
        body = Body(
            request.speaker.name,
            self.pressed.typed,
            command,
            self._views,
            faces=[draw.face for draw in joined.draws],
            is_secret=self._is_secret,
            secret_faces=[
                position
                for position, draw in enumerate(joined.draws)
                if is_unseen or draw.seen_by != EVERYONE
            ],
            gm=fight.gm if fight else self.before.gm,
            is_event=self.fight_changed or not self._report.private,
            buttons=self._buttons,
            message=(layout.kept or "") if is_amendable or self._gathering else "",
            is_amendable=is_amendable,
            is_split=layout.prompt is not None,
            replay=joined.replay,
            flow=joined.record,
            asked=self._gathering.asked if self._gathering else None,
            by_gm=self.before.rights.is_gm and self.fight_changed,
        )
        return Entry(
            request.id,
            request.channel.id,
            request.speaker.id,
            joined.ctx.invocation.now,
            True,
            body,
            fight=self._logged_fight_id(),
            root=layout.root,
            pressed=self._gathering.once if self._gathering else self.pressed.once,
        )

    def answer(self, entry_id: int | None) -> Answer:
        """The answer for the frontend. With no log entry for tokens to name, it has no buttons."""
        if entry_id is None:
            entry_id, self._buttons = 0, []
        renderer, viewer, report, layout = self._renderer, self._viewer, self._report, self._layout
        own, followup, fight = renderer.text(viewer), self.joined.ctx.followup, self._fight
        public = Message(
            self._views.public, layout.message, buttons.shown(entry_id, self._buttons, PUBLIC)
        )
        # Discord shows what was typed above a public answer, but nothing of a press.
        would_betray = report.hides_input and not self.request.press
        has_tracker = fight and self.fight_changed and not fight.paused
        response = Response(
            ok=True,
            language=renderer.language,
            own=Message(own, own, buttons.shown(entry_id, self._buttons, viewer)),
            public=public if public.text else None,
            private=self._is_private or would_betray or not public.text,
            tone="neutral"
            if self._gathering
            else renderer.tone(viewer if self._is_private or not public.text else PUBLIC),
            dice=[
                (draw.face.sides, draw.face.value)
                for draw in self.joined.draws
                if renderer.sees(viewer, draw.seen_by)
            ],
            rules=renderer.rules(viewer),
            facts=renderer.facts(viewer),
            pings=self._pings(),
            amends=layout.root is not None and self.request.press is not None,
            replaces_pressed=report.replaces_pressed and self.pressed.is_private,
            prompt=layout.prompt,
            spent=buttons.spent(self.pressed, fight),
            fight_changed=self.fight_changed,
            new_round=self._new_round,
            tracker_buttons=list(buttons.tracker_buttons(fight, TextRenderer(renderer.language)))
            if fight and has_tracker
            else (),
            erased_notes=followup.erased_notes,
        )
        public_files = [] if self._is_private else renderer.files(PUBLIC)
        return Answer(response, renderer.files(viewer), public_files, followup.leaves_no_trace)

    def _pings(self) -> list[str]:
        """The users to notify. Whoever has just pressed is looking already."""
        pings = [] if self._is_private else self._report.pings
        pings = list(dict.fromkeys((*pings, *self._report.owners_told)))
        return [user for user in pings if not self.request.press or user != self._viewer.user]

    def _logged_fight_id(self) -> str | None:
        """The entry's fight: also one that it has ended, but none for a roll during a pause."""
        if self._fight is None:
            return self.before.fight_id
        is_aside = self._fight.paused and not self.fight_changed
        return None if is_aside else self._fight.id

    def _store_buttons(self) -> list[StoredButton]:
        report, waiting = self._report, self.joined.waiting
        others: list[Button] = []
        for button in (each for each in (*report.buttons, *self._usual_buttons()) if each.entries):
            if not any(_do_the_same(button, each) for each in (*waiting, *others)):
                others.append(button)
        offered = [
            structs.replace(
                each,
                audience=each.audience & report.secrecy,
                style="plain" if waiting and each.style == "main" else each.style,
            )
            for each in others
        ]
        if self._is_secret and not report.private:
            offered.append(Button(say("button.reveal"), action(Details), repeatable=True))
        language, speaker = self._renderer.language, self.request.speaker.id
        return [
            buttons.store(each, self.joined.ctx, language, speaker) for each in (*waiting, *offered)
        ]

    def _usual_buttons(self) -> Iterator[Button]:
        views, replay = self._views, self.joined.replay
        origins = {draw.face.origin for draw in self.joined.draws}
        if origins == {"rolled"} and not self.changed and replay and not replay.is_fix:
            again = repeat(self.pressed.typed)
            readers = Audience.of(self._viewer.user) if self._report.hides_input else EVERYONE
            yield Button(
                say("button.again"), again, repeatable=True, speaker_only=True, audience=readers
            )
        reader = self._viewer if self._is_private or not views.public else PUBLIC
        if cited := self._renderer.rules(reader):
            look_up = action(Help, topic=" ".join(cited[:MOST_RULES_ON_A_BUTTON]))
            yield Button(say("button.rules", count=len(cited)), look_up, repeatable=True)
        # In a fight it is always there, or it would tell players when the GM has more to read.
        has_more = views.gm or views.users or self._layout.message != views.public
        if not self._is_private and views.public and (has_more or self._logged_fight_id()):
            yield Button(say("button.details"), action(Details), repeatable=True)


def _do_the_same(one: Button, other: Button) -> bool:
    def sent(button: Button) -> list[tuple[object, str]]:
        return [(action.arguments, action.text) for _, action in button.entries]

    return (one.question, one.form) == (other.question, other.form) and sent(one) == sent(other)
