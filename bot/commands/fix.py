"""`/fix`: the last command again, with changed options and the same dice."""

from msgspec.structs import replace

from bot.arguments import Arguments, fold, leftovers
from bot.arguments.binding import split
from bot.commands.dice_words import fixed_dice
from bot.commands.history import LOOK_BACK, headline_of, rewrite
from bot.commands.roll import Roll
from bot.commands.wording import say
from bot.framework import command
from bot.framework.flow import Flow
from bot.framework.running import bind_arguments, run_command
from bot.framework.shared_command_context import Invocation, SharedCommandContext, new_context
from bot.framework.speaker import Speaker
from bot.store.log import Entry, Replay
from bot.wording import EVERYONE, Audience, Refusal, Restricted


class Fix(Arguments):
    changes = leftovers("änderung change")


@command("fix", Fix, fixable=False)
def fix(ctx: SharedCommandContext, args: Fix) -> SharedCommandContext:
    if not split(ctx.text).words and not args.comment:
        raise Refusal(say("fix.what"))
    entry, replay = _last_command(ctx)
    invocation, before = _as_its_author(ctx, entry, replay), headline_of(entry, ctx)
    _take_back(ctx, entry, keeps_own_dice=True)
    lead_up = Flow(new_context(ctx.channel, ctx.registry, invocation))
    lead_up.run_again(replay.lead_up)
    rerun = _run_again(ctx, invocation, replay)
    rerun.followup.earlier = lead_up.parts[1:]
    rerun.followup.keeps_dice = entry.body.flow is not None

    fixer, report = ctx.speaker, rerun.report
    if pressed := ctx.invocation.pressed:
        told = say("fix.chosen", name=fixer.name, label=_label_of(pressed, ctx.text), before=before)
    else:
        told = say("fix.done", name=fixer.name, change=ctx.text, before=before)
    # The GM may be correcting a number that players must not learn.
    untold = say("fix.done_by_gm", name=fixer.name, before=before)
    report.add(Restricted(told, Audience.of(fixer.id), untold) if ctx.rights.is_gm else told)
    # Unannounced, one fix after another would find a target's armour class.
    report.secrecy_notice = say("fix.in_secret", name=fixer.name)
    faces = (draw.face for draw in rerun.dice.drawn if draw.seen_by == EVERYONE)
    if fresh := sum(face.origin == "rolled" and not face.kept for face in faces):
        report.add(say("fix.new_dice", count=fresh))
    return rerun


def _label_of(pressed: Entry, change: str) -> str:
    """The words on the button that sent `change`. With a form's answers, the change itself."""
    choices = (choice for button in pressed.body.buttons for choice in button.choices)
    return next((each.label for each in choices if each.line.partition(" ")[2] == change), change)


def _last_command(ctx: SharedCommandContext) -> tuple[Entry, Replay]:
    """The one to correct. Presses since then that only ended a turn are taken back."""
    pressed = ctx.invocation.pressed
    for entry in [pressed] if pressed else ctx.channel.log.latest(ctx.channel.id, LOOK_BACK):
        replay, flow = entry.body.replay, entry.body.flow
        if entry.undone:
            continue
        if flow and flow.only_moves_on and ctx.rights.may_take_back(entry):
            _take_back(ctx, entry, keeps_own_dice=False)  # It is what followed.
            continue
        if replay is None:
            continue
        if ctx.rights.may_fix(entry, replay):
            return entry, replay
        if replay.user == ctx.speaker.id:
            raise Refusal(say("fix.overruled"))
    raise Refusal(say("fix.not_yours" if pressed else "fix.nothing"))


def _as_its_author(ctx: SharedCommandContext, entry: Entry, replay: Replay) -> Invocation:
    """With the author's dice and fighters. A fight's GM gets only the sheets in that fight."""
    is_own, fight = replay.user == ctx.speaker.id, ctx.fight.stored
    in_fight = [each.sheet for each in fight.fighters if each.sheet] if fight else []
    return replace(
        ctx.invocation,
        speaker=ctx.speaker if is_own else Speaker(replay.user, replay.user_name),
        rights=ctx.rights.for_replay(replay),
        question_id=replay.question,
        kept=[*entry.body.own_faces, *replay.spare],
        only_sheets=None if ctx.rights.may_use_all_of(replay.user) else in_fight,
    )


def _take_back(ctx: SharedCommandContext, entry: Entry, *, keeps_own_dice: bool) -> None:
    channel = ctx.channel
    step = channel.steps.to_undo()
    if step and step.entry > entry.id:
        raise Refusal(say("fix.too_late", command=entry.body.command))
    if step and step.entry == entry.id:
        rewrite(ctx, entry, [change.reversed() for change in step.changes])
        channel.steps.drop(step)
    channel.log.set_undone(entry.id, True)
    ctx.invocation.memory.keep_faces(entry, but_own=keeps_own_dice)


def _run_again(
    ctx: SharedCommandContext, invocation: Invocation, replay: Replay
) -> SharedCommandContext:
    fixed = ctx.registry.commands[replay.command]
    unbound = _with_usable_macros(new_context(ctx.channel, ctx.registry, invocation), replay)
    earlier = bind_arguments(unbound, fixed, replay.texts)
    change = fixed_dice(earlier.expression, ctx.text) if isinstance(earlier, Roll) else ctx.text
    args = bind_arguments(unbound, fixed, texts := [*replay.texts, change])
    changes_secrecy = (earlier.secret, earlier.blind) != (args.secret, args.blind)
    if changes_secrecy and not ctx.rights.may_change_secrecy:
        raise Refusal(say("fix.secrecy_stays"))
    if any(fold(word.key or word.text) in Arguments.faces.names for word in split(ctx.text).words):
        rolled = [face for face in invocation.kept if face.origin == "rolled"]
        invocation = replace(invocation, kept=rolled)
    else:
        Arguments.faces.forget(args)
    rerun = new_context(ctx.channel, ctx.registry, invocation, texts, args)
    return run_command(_with_usable_macros(rerun, replay), fixed)


def _with_usable_macros(rerun: SharedCommandContext, replay: Replay) -> SharedCommandContext:
    """Of the author's macros, a fight's GM gets only those that the command named."""
    if rerun.rights.sender.may_use_all_of(replay.user):
        return rerun
    typed = fold(replay.texts[0])
    return replace(rerun, macro=lambda name: rerun.macro(name) if fold(name) in typed else None)
