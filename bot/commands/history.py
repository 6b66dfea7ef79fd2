"""`/undo`, `/redo` and `/details`."""

from collections.abc import Sequence

from bot.arguments import Arguments
from bot.commands.book import book, say
from bot.framework import Access, CommandContext
from bot.framework.document_kinds import FIGHT, KINDS, SETTINGS, TABLE
from bot.store.log import Entry
from bot.store.steps import Change, Step
from bot.views.tracker import fight_heading
from bot.wording import Audience, Markdown, Refusal, Restricted, Value, markup

#: How many of a channel's commands `/fix` and `/details` look back over.
LOOK_BACK = 200


@book.command("undo", Arguments, fixable=False)
def undo(ctx: CommandContext, args: Arguments) -> None:
    if (step := ctx.channel.steps.to_undo()) is None:
        raise Refusal(say("undo.nothing"))
    _turn_over(ctx, step, [change.reversed() for change in step.changes], undone=True)


@book.command("redo", Arguments, fixable=False)
def redo(ctx: CommandContext, args: Arguments) -> None:
    if (step := ctx.channel.steps.to_redo()) is None:
        raise Refusal(say("redo.nothing"))
    _turn_over(ctx, step, step.changes, undone=False)


def _turn_over(ctx: CommandContext, step: Step, changes: Sequence[Change], *, undone: bool) -> None:
    state = ctx.channel
    entry = state.log.get(state.id, step.entry)
    assert entry, "a step is stored together with its entry"
    _require_right(ctx, entry, step, undone=undone)
    rewrite(ctx, changes)
    state.steps.set_undone(step, undone)
    state.log.set_undone(entry.id, undone)
    ctx.args = Arguments()  # Public even with `geheim`, so that nobody rolls again unseen.
    key = "undo.done" if undone else "redo.done"
    ctx.report.lead(say(key, command=entry.body.command, name=entry.body.user_name), "mixed")
    ctx.report.add(headline_of(entry, ctx))
    if (fight := state.fight) and fight.round and any(c.kind == FIGHT.name for c in changes):
        game = ctx.registry.games[fight.game]
        ctx.report.add(say("undo.now", state=fight_heading(game, fight)))


def _require_right(ctx: CommandContext, entry: Entry, step: Step, *, undone: bool) -> None:
    if any(
        change.kind in (SETTINGS.name, TABLE.name) and change.key != entry.channel
        for change in step.changes
    ):
        ctx.require(Access.SERVER_GM)
    if ctx.channel.viewer_of(entry, ctx.speaker).is_gm:
        return
    if entry.user != ctx.speaker.id:
        raise Refusal(say("undo.not_yours", name=entry.body.user_name))
    recent = ctx.channel.log.latest(entry.channel, LOOK_BACK)
    last_undo = next((each for each in recent if each.body.command == "undo"), None)
    if not undone and last_undo and last_undo.user != ctx.speaker.id:
        raise Refusal(say("redo.overruled"))


def rewrite(ctx: CommandContext, changes: Sequence[Change]) -> None:
    """Refused if that would also revert what has happened elsewhere since."""
    if (conflict := ctx.documents.conflict(changes)) is not None:
        stored = conflict.before or conflict.after
        document = ctx.documents.decode(KINDS[conflict.kind], stored) if stored else None
        what = say(f"undo.document.{conflict.kind}", name=getattr(document, "name", ""))
        raise Refusal(say("undo.changed_elsewhere", what=what))
    ctx.documents.rewrite(changes)


def headline_of(entry: Entry, ctx: CommandContext) -> Value:
    """The first line of an earlier reply, for each reader as they had it."""
    views, viewer = entry.body.views, ctx.channel.viewer_of(entry, ctx.speaker)
    own, public = (Markdown(markup.headline(text)) for text in (views.of(viewer), views.public))
    return public if own == public else Restricted(own, Audience.of(ctx.speaker.id), public)


@book.command("details", Arguments, private=True, reads_only=True)
def details(ctx: CommandContext, args: Arguments) -> None:
    state = ctx.channel
    posted = (each for each in state.log.latest(state.id, LOOK_BACK) if each.body.views.public)
    if (entry := ctx.pressed or next(posted, None)) is None:
        raise Refusal(say("details.nothing"))
    for each in state.log.exchange(entry):
        views = each.body.views
        text = views.of(state.viewer_of(each, ctx.speaker))
        if each.body.is_secret and text == views.public:
            raise Refusal(say("details.not_for_you"))
        ctx.report.section()
        ctx.report.add(Markdown(text))
