"""`/fix`: the last command again, with changed options and the same dice."""

from bot.arguments import Arguments, fold, leftovers
from bot.arguments.binding import split
from bot.commands.book import book, say
from bot.commands.history import LOOK_BACK, headline_of, rewrite
from bot.dice import Face
from bot.framework import CommandContext
from bot.framework.channel import Speaker
from bot.framework.command import Command
from bot.store.log import Entry, Replay
from bot.wording import EVERYONE, Audience, Refusal, Restricted


class Fix(Arguments):
    changes = leftovers("änderung change")


@book.command("fix", Fix, fixable=False)
def fix(ctx: CommandContext, args: Fix) -> None:
    if not split(ctx.text).words and not args.comment:
        raise Refusal(say("fix.what"))
    entry, replay = _last_command(ctx)
    fixer, before = ctx.speaker, headline_of(entry, ctx)
    ctx.by_gm = ctx.channel.viewer_of(entry, fixer).is_gm
    _take_back(ctx, entry)
    if replay.user != fixer.id:
        ctx.speaker = Speaker(replay.user, replay.user_name, manages_server=replay.was_gm)
    command, change = ctx.registry.commands[replay.command], ctx.text
    ctx.question_id = replay.question
    _run_again(ctx, command, [*replay.texts, change], [*entry.body.faces, *replay.spare])
    # The GM may be correcting a number that players must not learn.
    shown = Restricted(change, Audience.of(fixer.id), "…") if ctx.by_gm else change
    note = say("fix.done", name=fixer.name, change=shown, before=before)
    ctx.report.add(note)
    fresh = [
        f
        for f, by in ctx.recorded_dice.drawn
        if f.origin == "rolled" and not f.kept and by == EVERYONE
    ]
    if fresh:
        ctx.report.add(say("fix.new_dice", count=len(fresh)))


def _last_command(ctx: CommandContext) -> tuple[Entry, Replay]:
    state, user = ctx.channel, ctx.speaker.id
    for entry in [ctx.pressed] if ctx.pressed else state.log.latest(state.id, LOOK_BACK):
        replay = entry.body.replay
        if replay is None or entry.undone:
            continue
        if state.viewer_of(entry, ctx.speaker).is_gm or entry.user == user:
            return entry, replay
        if replay.user == user:
            raise Refusal(say("fix.overruled"))
    raise Refusal(say("fix.not_yours" if ctx.pressed else "fix.nothing"))


def _take_back(ctx: CommandContext, entry: Entry) -> None:
    state = ctx.channel
    step = state.steps.to_undo()
    if step and step.entry > entry.id:
        raise Refusal(say("fix.too_late", command=entry.body.command))
    if step and step.entry == entry.id:
        rewrite(ctx, [change.reversed() for change in step.changes])
        state.steps.drop(step)
    state.log.set_undone(entry.id, True)


def _run_again(
    ctx: CommandContext, command: Command[Arguments], texts: list[str], kept: list[Face]
) -> None:
    earlier, args = ctx.bind(command, texts[:-1]), ctx.bind(command, texts)
    if (earlier.secret, earlier.blind) != (args.secret, args.blind) and not ctx.by_gm:
        raise Refusal(say("fix.secrecy_stays"))
    typed_anew = any(fold(w.key or "") in Arguments.faces.names for w in split(texts[-1]).words)
    if typed_anew:
        kept = [face for face in kept if face.origin == "rolled"]
    else:
        Arguments.faces.forget(args)
    ctx.run(command, args, texts, kept)
