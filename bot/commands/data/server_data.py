"""`/gm export`, `/gm import` and `/gm purge`: all of a server's data at once."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.arguments import Arguments, flag
from bot.combat.buttons import Button, action
from bot.combat.report import Attachment
from bot.commands.data.server_file import MOST_DOCUMENTS, ServerFile, check_file, check_rules
from bot.commands.data.server_import import fill_server
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.settings import GM_ROLE
from bot.framework.shared_command_context import SharedCommandContext
from bot.store import archive
from bot.store.servers import MINUTES_TO_CONFIRM, Proposal, Server, forget_proposals
from bot.wording import Markdown, Refusal, Value, dots

_COUNTED = ("fight", "sheet", "macro", "encounter", "table", "game")


class ConfirmArguments(Arguments):
    confirm = flag("bestätigen confirm")
    cancel = flag("abbrechen cancel")


class ExportArguments(Arguments):
    """What `/gm export` takes."""


class ImportArguments(ConfirmArguments):
    """What `/gm import` takes."""


class PurgeArguments(ConfirmArguments):
    """What `/gm purge` takes."""


class AnswerArguments(Arguments):
    """What `/gm confirm` takes."""


@command("gm export", ExportArguments, role=Role.SERVER_GM, private=True, reads_only=True)
def export(ctx: SharedCommandContext, args: ExportArguments) -> None:
    server, report = _server(ctx), ctx.report
    header = archive.Header(archive.ARCHIVE_VERSION, server.id, ctx.channel.id, ctx.invocation.now)
    documents = server.count_documents()
    try:
        if sum(documents.values()) > MOST_DOCUMENTS:
            raise archive.TooLargeError
        packed = archive.pack(server, header)
    except archive.TooLargeError:
        raise Refusal(say("data.export_too_large")) from None
    report.attach(Attachment(f"kampfrunde-{_day(ctx.invocation.now)}.jsonl.xz", packed.data))
    report.lead(say("data.exported"), "success")
    report.add(contents(documents, packed.entries))
    if left_out := server.count_entries() - packed.entries:
        report.warn(say("data.left_out", count=left_out))
    report.add(say("data.holds_secrets"))
    report.fact(documents=documents, entries=packed.entries, left_out=left_out)


@command(
    "gm import",
    ImportArguments,
    role=Role.SERVER_GM,
    private=True,
    fixable=False,
    parse_file=check_file,
)
def import_all(ctx: SharedCommandContext, args: ConfirmArguments) -> None:
    if isinstance(ctx.invocation.upload, ServerFile):
        if args.confirm or args.cancel:
            raise Refusal(say("data.file_first"))
        _propose_import(ctx, ctx.invocation.upload)
    elif not (args.confirm or args.cancel):
        raise Refusal(say("data.file_missing"))
    elif proposal := _answer(ctx, "gm import", cancel=args.cancel):
        _import(ctx, proposal)


def _import(ctx: SharedCommandContext, proposal: Proposal) -> None:
    role = ctx.rules.peek(GM_ROLE)
    _erase(ctx)
    fill_server(ctx, proposal.file, role)
    server = _server(ctx)
    documents, entries = server.count_documents(), server.count_entries()
    ctx.report.lead(say("data.imported"), "success")
    ctx.report.add(contents(documents, entries))
    ctx.report.add(say("data.afterwards"))
    ctx.report.fact(outcome="imported", documents=documents, entries=entries)


def _propose_import(ctx: SharedCommandContext, file: ServerFile) -> None:
    check_rules(file, ctx.registry)
    report = ctx.report
    report.lead(say("data.ask_import", day=Markdown(_day(file.header.at))), "mixed")
    report.add(say("data.comes", contents=contents(file.documents, file.entries)))
    if file.header.server != ctx.channel.server:
        report.add(say("data.other_server"))
    _propose(ctx, "gm import", say("data.button.import"), file.data)


@command("gm purge", PurgeArguments, private=True, fixable=False)
def purge(ctx: SharedCommandContext, args: ConfirmArguments) -> None:
    if not ctx.speaker.among_equals:
        ctx.rights.require(Role.SERVER_GM)
    if not (args.confirm or args.cancel):
        ctx.report.lead(say("data.ask_purge"), "mixed")
        _propose(ctx, "gm purge", say("data.button.purge"))
    elif _answer(ctx, "gm purge", cancel=args.cancel):
        _erase(ctx)
        ctx.followup.leaves_no_trace = True
        ctx.report.private = not ctx.speaker.among_equals  # The others are to know who it was.
        ctx.report.lead(say("data.purged"), "success")
        ctx.report.add(say("data.what_stays"))
        ctx.report.fact(outcome="purged")


@command("gm confirm", AnswerArguments, role=Role.SERVER_GM, private=True, fixable=False)
def confirm_import(ctx: SharedCommandContext, args: AnswerArguments) -> None:
    """Discord sends no `/gm import confirm`: without a file, it will not send that command."""
    if proposal := _answer(ctx, "gm import", cancel=False):
        _import(ctx, proposal)


def _propose(ctx: SharedCommandContext, name: str, label: Value, file: bytes = b"") -> None:
    server, report = _server(ctx), ctx.report
    forget_proposals(server.db, before=ctx.invocation.now - 60 * MINUTES_TO_CONFIRM)
    where = (ctx.invocation.id, ctx.channel.id, ctx.speaker.id, ctx.invocation.now)
    server.propose(Proposal(name, *where, file))
    present = contents(server.count_documents(), server.count_entries())
    report.add(say("data.goes", contents=present))
    if file:
        report.add(say("data.how_to_import", minutes=MINUTES_TO_CONFIRM))
    else:
        report.add(say("data.how_to_confirm", command=name, minutes=MINUTES_TO_CONFIRM))
    report.offer(
        Button(label, action(type(ctx.args), confirm=True), style="danger", speaker_only=True),
        Button(say("data.button.cancel"), action(type(ctx.args), cancel=True), speaker_only=True),
    )
    if ctx.rights.is_server_gm:
        report.offer(Button(say("data.button.export"), action(ExportArguments), repeatable=True))
    report.fact(outcome="asked")


def _answer(ctx: SharedCommandContext, name: str, *, cancel: bool) -> Proposal | None:
    """The proposal that is hereby confirmed; None if it is called off."""
    server = _server(ctx)
    proposal = server.proposal()
    if (
        proposal is None
        or proposal.command != name
        or ctx.invocation.now - proposal.at > 60 * MINUTES_TO_CONFIRM
        or (ctx.invocation.pressed and ctx.invocation.pressed.request != proposal.request)
    ):
        raise Refusal(say("data.nothing_asked", command=name))
    if (proposal.user, proposal.channel) != (ctx.speaker.id, ctx.channel.id):
        raise Refusal(say("data.not_yours"))
    server.withdraw()
    if cancel:
        ctx.report.lead(say("data.cancelled"))
        ctx.report.fact(outcome="cancelled")
        return None
    return proposal


def _erase(ctx: SharedCommandContext) -> None:
    server = _server(ctx)
    ctx.followup.erased_notes = server.notes()
    server.erase()
    ctx.documents.forget()


def _server(ctx: SharedCommandContext) -> Server:
    return Server(ctx.channel.db, ctx.channel.server)


def contents(documents: Mapping[str, int], entries: int) -> Value:
    counts = [say(f"data.count.{kind}", n=n) for kind in _COUNTED if (n := documents.get(kind))]
    settings = say("data.count.settings") if documents.get("settings") else ""
    return dots([*counts, settings, say("data.count.entry", n=entries)])


def _day(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()
