"""`/fix`: the last command again, with changed options and the same dice."""

from bot.arguments import Arguments, fold, leftovers
from bot.arguments.binding import split
from bot.calls import Call
from bot.calls.command import Command
from bot.calls.room import Speaker
from bot.commands.book import book, say
from bot.commands.history import LOOK_BACK, headline_of, rewrite
from bot.dice import Face
from bot.store.log import Entry, Replay
from bot.wording import EVERYONE, Audience, Refusal, Veiled


class Fix(Arguments):
    changes = leftovers("änderung change")


@book.command("fix", Fix, fixable=False)
def fix(call: Call, args: Fix) -> None:
    if not split(call.text).words and not args.comment:
        raise Refusal(say("fix.what"))
    entry, replay = _last_command(call)
    fixer, before = call.speaker, headline_of(entry, call)
    call.by_gm = call.room.viewer_of(entry, fixer).is_gm
    _take_back(call, entry)
    if replay.user != fixer.id:
        call.speaker = Speaker(replay.user, replay.user_name, manages_server=replay.was_gm)
    command, change = call.library.commands[replay.command], call.text
    call.question_id = replay.question
    _run_again(call, command, [*replay.texts, change], [*entry.body.faces, *replay.spare])
    # The GM may be correcting a number that players must not learn.
    shown = Veiled(change, Audience.of(fixer.id), "…") if call.by_gm else change
    note = say("fix.done", name=fixer.name, change=shown, before=before)
    call.report.add(note)
    fresh = [
        f for f, by in call.cup.drawn if f.origin == "rolled" and not f.kept and by == EVERYONE
    ]
    if fresh:
        call.report.add(say("fix.new_dice", count=len(fresh)))


def _last_command(call: Call) -> tuple[Entry, Replay]:
    room, user = call.room, call.speaker.id
    for entry in [call.pressed] if call.pressed else room.log.latest(room.channel.id, LOOK_BACK):
        replay = entry.body.replay
        if replay is None or entry.undone:
            continue
        if room.viewer_of(entry, call.speaker).is_gm or entry.user == user:
            return entry, replay
        if replay.user == user:
            raise Refusal(say("fix.overruled"))
    raise Refusal(say("fix.not_yours" if call.pressed else "fix.nothing"))


def _take_back(call: Call, entry: Entry) -> None:
    room = call.room
    step = room.steps.to_undo()
    if step and step.entry > entry.id:
        raise Refusal(say("fix.too_late", command=entry.body.command))
    if step and step.entry == entry.id:
        rewrite(call, [change.reversed() for change in step.changes])
        room.steps.drop(step)
    room.log.set_undone(entry.id, True)


def _run_again(call: Call, command: Command[Arguments], texts: list[str], kept: list[Face]) -> None:
    earlier, args = call.bind(command, texts[:-1]), call.bind(command, texts)
    if (earlier.secret, earlier.blind) != (args.secret, args.blind) and not call.by_gm:
        raise Refusal(say("fix.secrecy_stays"))
    typed_anew = any(fold(w.key or "") in Arguments.faces.names for w in split(texts[-1]).words)
    if typed_anew:
        kept = [face for face in kept if face.origin == "rolled"]
    else:
        Arguments.faces.forget(args)
    call.run(command, args, texts, kept)
