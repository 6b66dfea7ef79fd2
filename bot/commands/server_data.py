"""`/gm export`, `/gm import` and `/gm purge`: all of a server's data at once."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.arguments import Arguments, flag
from bot.calls import Access, Call
from bot.calls.settings import GM_ROLE
from bot.commands.book import book, say
from bot.commands.server_file import MOST_DOCUMENTS, ServerFile, check_file, check_rules
from bot.commands.server_import import fill_server
from bot.store import archive
from bot.store.servers import Proposal, Server, forget_proposals
from bot.table.offers import Offer, action
from bot.table.report import Attachment
from bot.wording import Markdown, Refusal, Value, dots

MINUTES_TO_CONFIRM = 10
_COUNTED = ("fight", "sheet", "macro", "encounter", "table")


class Confirming(Arguments):
    confirm = flag("bestätigen confirm")
    cancel = flag("abbrechen cancel")


@book.command("gm export", Arguments, access=Access.SERVER_GM, private=True, reads_only=True)
def export(call: Call, args: Arguments) -> None:
    server, report = _server(call), call.report
    header = archive.Header(archive.ARCHIVE_VERSION, server.id, call.room.channel.id, call.now)
    documents = server.count_documents()
    try:
        if sum(documents.values()) > MOST_DOCUMENTS:
            raise archive.TooLargeError
        packed = archive.pack(server, header)
    except archive.TooLargeError:
        raise Refusal(say("data.export_too_large")) from None
    report.attach(Attachment(f"kampfrunde-{_day(call.now)}.jsonl.xz", packed.data))
    report.lead(say("data.exported"), "success")
    report.add(_contents(documents, packed.entries))
    if left_out := server.count_entries() - packed.entries:
        report.warn(say("data.left_out", count=left_out))
    report.add(say("data.holds_secrets"))
    report.fact(documents=documents, entries=packed.entries, left_out=left_out)


@book.command(
    "gm import",
    Confirming,
    access=Access.SERVER_GM,
    private=True,
    fixable=False,
    parse_file=check_file,
)
def import_all(call: Call, args: Confirming) -> None:
    if isinstance(call.parsed, ServerFile):
        if args.confirm or args.cancel:
            raise Refusal(say("data.file_first"))
        _propose_import(call, call.parsed)
    elif not (args.confirm or args.cancel):
        raise Refusal(say("data.file_missing"))
    elif proposal := _answer(call, args, "gm import"):
        role = call.rules.peek(GM_ROLE)
        _erase(call)
        fill_server(call, proposal.file, role)
        server = _server(call)
        documents, entries = server.count_documents(), server.count_entries()
        call.report.lead(say("data.imported"), "success")
        call.report.add(_contents(documents, entries))
        call.report.add(say("data.afterwards"))
        call.report.fact(outcome="imported", documents=documents, entries=entries)


def _propose_import(call: Call, file: ServerFile) -> None:
    check_rules(file, call.library)
    report = call.report
    report.lead(say("data.ask_import", day=Markdown(_day(file.header.at))), "mixed")
    report.add(say("data.comes", contents=_contents(file.documents, file.entries)))
    if file.header.server != call.room.channel.server:
        report.add(say("data.other_server"))
    _propose(call, "gm import", say("data.button.import"), file.data)


@book.command("gm purge", Confirming, access=Access.SERVER_GM, private=True, fixable=False)
def purge(call: Call, args: Confirming) -> None:
    if not (args.confirm or args.cancel):
        call.report.lead(say("data.ask_purge"), "mixed")
        _propose(call, "gm purge", say("data.button.purge"))
    elif _answer(call, args, "gm purge"):
        call.preferred_language = call.language  # The server's choice goes with the rest.
        _erase(call)
        call.leaves_no_trace = True
        call.report.lead(say("data.purged"), "success")
        call.report.add(say("data.what_stays"))
        call.report.fact(outcome="purged")


def _propose(call: Call, command: str, label: Value, file: bytes = b"") -> None:
    server, report = _server(call), call.report
    forget_proposals(server.db, before=call.now - 60 * MINUTES_TO_CONFIRM)
    where = (call.request_id, call.room.channel.id, call.speaker.id, call.now)
    server.propose(Proposal(command, *where, file))
    present = _contents(server.count_documents(), server.count_entries())
    report.add(say("data.goes", contents=present))
    report.add(say("data.how_to_confirm", command=command, minutes=MINUTES_TO_CONFIRM))
    report.offer(
        Offer(label, action(command, "confirm"), style="danger", speaker_only=True),
        Offer(say("data.button.cancel"), action(command, "cancel"), speaker_only=True),
        Offer(say("data.button.export"), action("gm export"), repeatable=True),
    )
    report.fact(outcome="asked")


def _answer(call: Call, args: Confirming, command: str) -> Proposal | None:
    """The proposal that is hereby confirmed; None if it is called off."""
    server = _server(call)
    proposal = server.proposal()
    if (
        proposal is None
        or proposal.command != command
        or call.now - proposal.at > 60 * MINUTES_TO_CONFIRM
        or (call.pressed and call.pressed.request != proposal.request)
    ):
        raise Refusal(say("data.nothing_asked", command=command))
    if (proposal.user, proposal.channel) != (call.speaker.id, call.room.channel.id):
        raise Refusal(say("data.not_yours"))
    server.withdraw()
    if args.cancel:
        call.report.lead(say("data.cancelled"))
        call.report.fact(outcome="cancelled")
        return None
    return proposal


def _erase(call: Call) -> None:
    server = _server(call)
    call.erased_notes = server.notes()
    server.erase()
    call.desk.forget()


def _server(call: Call) -> Server:
    return Server(call.room.db, call.room.channel.server)


def _contents(documents: Mapping[str, int], entries: int) -> Value:
    counts = [say(f"data.count.{kind}", n=n) for kind in _COUNTED if (n := documents.get(kind))]
    settings = say("data.count.settings") if documents.get("settings") else ""
    return dots([*counts, settings, say("data.count.entry", n=entries)])


def _day(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()
