"""`/undo`, `/redo` and `/details`."""

from collections.abc import Sequence

from bot.arguments import Arguments
from bot.calls import Access, Call
from bot.calls.kinds import FIGHT, KINDS, SETTINGS, TABLE
from bot.commands.book import book, say
from bot.store.log import Entry
from bot.store.steps import Change, Step
from bot.views.tracker import fight_heading
from bot.wording import Audience, Markdown, Refusal, Value, Veiled, markup

#: How many of a channel's commands `/fix` and `/details` look back over.
LOOK_BACK = 200


@book.command("undo", Arguments, fixable=False)
def undo(call: Call, args: Arguments) -> None:
    if (step := call.room.steps.to_undo()) is None:
        raise Refusal(say("undo.nothing"))
    _turn_over(call, step, [change.reversed() for change in step.changes], undone=True)


@book.command("redo", Arguments, fixable=False)
def redo(call: Call, args: Arguments) -> None:
    if (step := call.room.steps.to_redo()) is None:
        raise Refusal(say("redo.nothing"))
    _turn_over(call, step, step.changes, undone=False)


def _turn_over(call: Call, step: Step, changes: Sequence[Change], *, undone: bool) -> None:
    room = call.room
    entry = room.log.get(room.channel.id, step.entry)
    assert entry, "a step is stored together with its entry"
    _require_right(call, entry, step, undone=undone)
    rewrite(call, changes)
    room.steps.set_undone(step, undone)
    room.log.set_undone(entry.id, undone)
    call.args = Arguments()  # Public even with `geheim`, so that nobody rolls again unseen.
    key = "undo.done" if undone else "redo.done"
    call.report.lead(say(key, command=entry.body.command, name=entry.body.user_name), "mixed")
    call.report.add(headline_of(entry, call))
    if (fight := room.fight) and fight.round and any(c.kind == FIGHT.name for c in changes):
        game = call.library.games[fight.game]
        call.report.add(say("undo.now", state=fight_heading(game, fight)))


def _require_right(call: Call, entry: Entry, step: Step, *, undone: bool) -> None:
    if any(
        change.kind in (SETTINGS.name, TABLE.name) and change.key != entry.channel
        for change in step.changes
    ):
        call.require(Access.SERVER_GM)
    if call.room.viewer_of(entry, call.speaker).is_gm:
        return
    if entry.user != call.speaker.id:
        raise Refusal(say("undo.not_yours", name=entry.body.user_name))
    recent = call.room.log.latest(entry.channel, LOOK_BACK)
    last_undo = next((each for each in recent if each.body.command == "undo"), None)
    if not undone and last_undo and last_undo.user != call.speaker.id:
        raise Refusal(say("redo.overruled"))


def rewrite(call: Call, changes: Sequence[Change]) -> None:
    """Refused if that would also revert what has happened elsewhere since."""
    if (conflict := call.desk.conflict(changes)) is not None:
        stored = conflict.before or conflict.after
        document = call.desk.decode(KINDS[conflict.kind], stored) if stored else None
        what = say(f"undo.document.{conflict.kind}", name=getattr(document, "name", ""))
        raise Refusal(say("undo.changed_elsewhere", what=what))
    call.desk.rewrite(changes)


def headline_of(entry: Entry, call: Call) -> Value:
    """The first line of an earlier reply, for each reader as they had it."""
    views, viewer = entry.body.views, call.room.viewer_of(entry, call.speaker)
    own, public = (Markdown(markup.headline(text)) for text in (views.of(viewer), views.public))
    return public if own == public else Veiled(own, Audience.of(call.speaker.id), public)


@book.command("details", Arguments, private=True, reads_only=True)
def details(call: Call, args: Arguments) -> None:
    room = call.room
    posted = (
        each for each in room.log.latest(room.channel.id, LOOK_BACK) if each.body.views.public
    )
    if (entry := call.pressed or next(posted, None)) is None:
        raise Refusal(say("details.nothing"))
    for each in room.log.exchange(entry):
        views = each.body.views
        text = views.of(room.viewer_of(each, call.speaker))
        if each.body.is_secret and text == views.public:
            raise Refusal(say("details.not_for_you"))
        call.report.section()
        call.report.add(Markdown(text))
