"""`/privacy show` and `/privacy delete`: what is stored about the speaker, on every server."""

from collections import Counter

from bot.arguments import Arguments, flag
from bot.combat.buttons import Button, action
from bot.combat.report import Attachment
from bot.commands.data.server_data import ConfirmArguments, contents
from bot.commands.data.user_erasure import erase_user
from bot.commands.data.user_file import collect
from bot.commands.history import LOOK_BACK
from bot.commands.wording import say
from bot.framework import command
from bot.framework.shared_command_context import SharedCommandContext
from bot.store.servers import MINUTES_TO_CONFIRM
from bot.store.users import User
from bot.wording import Refusal

_DELETE = "privacy delete"


class Showing(Arguments):
    """What `/privacy show` takes."""


class Deleting(ConfirmArguments):
    here = flag("hier here", help="only_this_server")


@command("privacy show", Showing, private=True, reads_only=True)
def show(ctx: SharedCommandContext, args: Showing) -> None:
    report, user = ctx.report, User(ctx.channel.db, ctx.speaker.id)
    found = collect(user, ctx.registry.games)
    report.lead(say("privacy.stored", servers=found.servers))
    report.add(contents(found.documents, found.entries))
    report.add(say("privacy.in_fights", n=found.fights) if found.fights else "")
    report.add(say("privacy.in_file"))
    if found.left_out:
        report.warn(say("privacy.left_out", count=found.left_out))
    report.attach(Attachment("kampfrunde-privacy.json", found.file))
    report.offer(Button(say("privacy.button.ask"), action(Deleting), repeatable=True))
    counts = {"servers": found.servers, "entries": found.entries, "fights": found.fights}
    report.fact(documents=dict(found.documents), **counts)


@command(_DELETE, Deleting, private=True, fixable=False)
def delete(ctx: SharedCommandContext, args: Deleting) -> None:
    if not (args.confirm or args.cancel):
        _ask(ctx, here=args.here)
        return
    asked_here = _open_question(ctx)
    if args.cancel:
        ctx.report.lead(say("data.cancelled"))
        ctx.report.fact(outcome="cancelled")
    else:
        _delete(ctx, here=args.here or asked_here)


def _ask(ctx: SharedCommandContext, *, here: bool) -> None:
    report = ctx.report
    report.lead(say("privacy.ask_here" if here else "privacy.ask"), "mixed")
    for part in ("goes", "fights_go_on"):
        report.add(say(f"privacy.{part}"))
    report.add(say("data.how_to_confirm", command=_DELETE, minutes=MINUTES_TO_CONFIRM))
    deletions = [(say("privacy.button.here"), action(Deleting, confirm=True, here=True))]
    if not here:
        deletions.insert(0, (say("privacy.button.everywhere"), action(Deleting, confirm=True)))
    report.offer(
        *(Button(label, sent, style="danger", speaker_only=True) for label, sent in deletions),
        Button(say("data.button.cancel"), action(Deleting, cancel=True), speaker_only=True),
        Button(say("privacy.button.show"), action(Showing), repeatable=True),
    )
    report.fact(outcome="asked")


def _open_question(ctx: SharedCommandContext) -> bool:
    """Whether it was about this server alone. The log keeps it, so it displaces no GM's."""
    latest = ctx.channel.log.latest(ctx.channel.id, LOOK_BACK)
    own = (each for each in latest if (each.user, each.body.command) == (ctx.speaker.id, _DELETE))
    asked, pressed = next(own, None), ctx.invocation.pressed
    if (
        asked is None
        or not asked.body.buttons  # It was called off.
        or ctx.invocation.now - asked.at > 60 * MINUTES_TO_CONFIRM
        or (pressed and pressed.id != asked.id)
    ):
        raise Refusal(say("data.nothing_asked", command=_DELETE))
    everywhere = ctx.registry.line_of(action(Deleting, confirm=True))
    return all(button.choices[0].line != everywhere for button in asked.body.buttons)


def _delete(ctx: SharedCommandContext, *, here: bool) -> None:
    report, user = ctx.report, User(ctx.channel.db, ctx.speaker.id)
    fights: Counter[str] = Counter()
    notes: dict[str, str] = {}
    for server in dict.fromkeys([ctx.channel.server, *([] if here else user.servers())]):
        erased = erase_user(user, ctx.speaker.name, server, ctx.registry.games)
        fights.update(handed_over=erased.fights_handed_over, ended=erased.fights_ended)
        notes |= erased.notes
    ctx.documents.forget()
    ctx.followup.leaves_no_trace, ctx.followup.erased_notes = True, notes
    report.lead(say("privacy.deleted_here" if here else "privacy.deleted"), "success")
    for fate, count in (+fights).items():
        report.add(say(f"privacy.{fate}", n=count))
    report.add(say("data.what_stays"))
    report.add(say("privacy.next_command"))
    report.fact(outcome="deleted", handed_over=fights["handed_over"], ended=fights["ended"])
