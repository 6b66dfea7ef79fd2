"""`/game download`, `/game upload` and `/game remove`: a server's own games."""

from collections.abc import Iterator

from bot.arguments import Arguments, fold, words
from bot.arguments.names import join_words
from bot.combat.buttons import Button, action
from bot.combat.game import AnyGame
from bot.combat.importers import Upload
from bot.combat.report import Attachment
from bot.commands.game.choosing import Choosing, first_buttons
from bot.commands.game.contents import contents_lines
from bot.commands.game.ids import require_usable_id
from bot.commands.game.misfits import first_of, misfits_of
from bot.commands.game.names import id_named
from bot.commands.limits import MOST_GAMES
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.document_kinds import ENCOUNTER, FIGHT, GAME_FILE, SHEET, GameFile
from bot.framework.file_format import Definition, revision_of
from bot.framework.known_games import KnownGames
from bot.framework.missing_game import why_missing
from bot.framework.shared_command_context import SharedCommandContext
from bot.store import revisions
from bot.wording import Mention, Refusal, Value, commas
from bot.wording.render import TextRenderer

MOST_SHEETS_LISTED = 8
MOST_MISFITS_A_ROW = 3


class Naming(Arguments):
    game = words("spiel game")


@command("game download", Naming, private=True, reads_only=True)
def download(ctx: SharedCommandContext, args: Naming) -> None:
    game_id = _file_named(ctx, args, ctx.games.file_ids())
    if own := ctx.games.uploaded(game_id):
        ctx.rights.require(Role.SERVER_GM)  # Its tables and opponents may be secrets.
    source = ctx.games.source(own.revision) if own else ctx.games.known.shipped_sources[game_id]
    if source is None:
        raise Refusal(why_missing(game_id))
    stem = "".join(filter(str.isascii, fold(game_id))) or "game"
    ctx.report.attach(Attachment(f"{stem}.toml", source.encode()))
    ctx.report.lead(say("game.downloaded", game=game_id))
    ctx.report.add(say("game.how_to_edit"))
    ctx.report.fact(game=game_id)


download.suggests(lambda ctx: [] if ctx.text else ctx.games.file_ids())


def _file_named(ctx: SharedCommandContext, args: Naming, choices: list[str]) -> str:
    if not args.game:
        raise Refusal(say("game.which", games=commas(choices)))
    word = join_words(args.game)
    if (game_id := id_named(ctx, word)) in ctx.games.known:
        reason = say("game.no_file", title=ctx.games.known[game_id].title, games=commas(choices))
        raise Refusal(reason, word)
    return game_id


def parse_file(games: KnownGames, upload: Upload) -> Definition:
    assert games.files
    return games.files.read(upload.data)


@command(
    "game upload",
    Arguments,
    role=Role.SERVER_GM,
    private=True,
    fixable=False,
    parse_file=parse_file,
    needs_file=True,
)
def upload(ctx: SharedCommandContext, args: Arguments) -> None:
    definition, games, report = ctx.invocation.upload, ctx.games, ctx.report
    if not isinstance(definition, Definition):
        raise Refusal(say("game.file_missing"))
    game_id, earlier = definition.id, games.uploaded(definition.id)
    _require_room(ctx, game_id)
    revisions.drop_unused(ctx.channel.db, ctx.channel.server)
    games.store(revision := revision_of(definition.source), definition.source)
    german, english = (TextRenderer(each).plain(definition.name) for each in ("de", "en"))
    ctx.documents.put(GAME_FILE, game_id, GameFile(german, english, revision))
    if (game := games.get(game_id)) is None:
        raise Refusal(say("game.does_not_load"))
    outcome = "added" if not earlier else "unchanged" if earlier.revision == revision else "updated"
    report.lead(say(f"game.{outcome}", title=game.title, game=game_id), "success")
    if not earlier and game_id in games.known.shipped_sources:
        report.add(say("game.replaces_shipped", game=game_id))
    for line in contents_lines(ctx, game):
        report.add(line)
    report.fact(game=game_id, outcome=outcome)
    _report_who_keeps_old_rules(ctx, game_id, revision)
    _report_misfits(ctx, game)
    if games.chosen_id() != game_id:
        report.offer(Button(say("game.use_button"), action(Choosing, game=game_id)))
    report.offer(*first_buttons(ctx, game))


def _require_room(ctx: SharedCommandContext, game_id: str) -> None:
    require_usable_id(ctx.registry, game_id)
    for other in ctx.games.file_ids():
        if other != game_id and fold(other) == fold(game_id):
            raise Refusal(say("game.id_too_alike", game=game_id, other=other))
    if len({*ctx.games.uploaded_ids(), game_id}) > MOST_GAMES:
        raise Refusal(say("game.too_many", most=MOST_GAMES))


@command("game remove", Naming, role=Role.SERVER_GM, private=True, fixable=False)
def remove(ctx: SharedCommandContext, args: Naming) -> None:
    games, report = ctx.games, ctx.report
    if not (uploaded := games.uploaded_ids()):
        raise Refusal(say("game.none_uploaded"))
    if (game_id := _file_named(ctx, args, uploaded)) not in uploaded:
        raise Refusal(say("game.not_uploaded", game=game_id, games=commas(uploaded)))
    revisions.drop_unused(ctx.channel.db, ctx.channel.server)
    ctx.documents.put(GAME_FILE, game_id, None)
    shipped = games.get(game_id)
    outcome = "restored" if shipped else "removed"
    report.lead(say(f"game.{outcome}", game=game_id))
    report.add(say("game.undo_removal"))
    report.fact(game=game_id, outcome=outcome)
    file = games.file_of(shipped) if shipped else None
    _report_who_keeps_old_rules(ctx, game_id, file.revision if file else "")
    if shipped:
        _report_misfits(ctx, shipped)
    elif sheets := ctx.documents.stored.keys_where(SHEET.name, game=game_id):
        report.warn(say("game.sheets_stay", count=len(sheets)))


remove.suggests(lambda ctx: [] if ctx.text else ctx.games.uploaded_ids())


def _report_who_keeps_old_rules(ctx: SharedCommandContext, game_id: str, revision: str) -> None:
    stored = ctx.documents.stored
    for kind in (FIGHT, ENCOUNTER):
        current = stored.keys_where(kind.name, game=game_id, revision=revision)
        if count := len(stored.keys_where(kind.name, game=game_id)) - len(current):
            ctx.report.warn(say(f"game.old_rules.{kind.name}", count=count))


def _report_misfits(ctx: SharedCommandContext, game: AnyGame) -> None:
    unfit = list(_unfit_sheets(ctx, game))
    ctx.report.fact(misfits=[name for name, _ in unfit])
    if unfit:
        ctx.report.warn(say("game.sheets_misfit", count=len(unfit)))
    for _, line in unfit[:MOST_SHEETS_LISTED]:
        ctx.report.add(say("bullet", line=line))
    if len(unfit) > MOST_SHEETS_LISTED:
        ctx.report.add(say("game.more_sheets", count=len(unfit) - MOST_SHEETS_LISTED))


def _unfit_sheets(ctx: SharedCommandContext, game: AnyGame) -> Iterator[tuple[str, Value]]:
    """They are not opened as documents, which would encode each of them twice."""
    documents = ctx.documents
    for key in documents.stored.keys_where(SHEET.name, game=game.id):
        stored = documents.stored.load(SHEET.name, key)
        sheet = documents.decode(SHEET, stored) if stored else None
        if sheet and (found := misfits_of(ctx, game, sheet.stats)):
            what, owner = first_of(found, MOST_MISFITS_A_ROW), Mention(key.partition("/")[0])
            yield sheet.name, say("game.misfit_row", name=sheet.name, owner=owner, what=what)
