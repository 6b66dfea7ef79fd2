"""Sheets as files: our own TOML, and what each game's importers read."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from bot.arguments import NAME, Arguments, Word, fold, positional
from bot.arguments.kinds import LONGEST_NAME
from bot.combat import fields
from bot.combat.game import AnyGame
from bot.combat.importers import Imported, Importer, Upload
from bot.combat.report import Attachment
from bot.commands.char.sheet_file import VERSION_KEY, SheetFile, is_sheet_file, read_sheet_file
from bot.commands.char.sheets import (
    Naming,
    fighters_of,
    keep,
    named_or_active,
    report_sheet,
    review_sheet,
    sheet_names,
)
from bot.commands.game.misfits import warn_of_misfits
from bot.commands.stat_blocks import bestiary
from bot.commands.stat_blocks.block_file import BlockFile, opponents_of, read_block_file
from bot.commands.wording import say
from bot.framework import command
from bot.framework.document_kinds import SHEET, Sheet
from bot.framework.documents import owned_key
from bot.framework.known_games import KnownGames
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, commas
from grammar.command import without_quotes


class Importing(Arguments):
    name = positional("name", NAME, help="import_name")


@dataclass(frozen=True)
class Foreign:
    """Another program's file, as its importer has parsed it."""

    game: str
    importer: int
    parsed: object


def parse_file(games: KnownGames, upload: Upload) -> Foreign | SheetFile | BlockFile:
    if is_sheet_file(upload):
        return read_sheet_file(games, upload)
    for game in games.values():
        for position, importer in enumerate(game.sheet.importers):
            if importer.recognises(upload):
                return Foreign(game.id, position, importer.parse(upload))
    if blocks := read_block_file(games.values(), upload):
        return blocks
    raise Refusal(say("char.unknown_file" if upload.data else "char.empty_file", name=upload.name))


@command(
    "char import", Importing, private=True, fixable=False, parse_file=parse_file, needs_file=True
)
def import_sheet(ctx: SharedCommandContext, args: Importing) -> None:
    parsed = ctx.invocation.upload
    if isinstance(parsed, BlockFile):
        _import_blocks(ctx, args, parsed)
        return
    assert isinstance(parsed, Foreign | SheetFile)
    game_id = parsed.game if isinstance(parsed, Foreign) else parsed.sheet.game
    if (game := ctx.games.get(game_id)) is None:
        raise Refusal(say("game.sheet_needs_game", game=game_id, games=commas(ctx.games.ids())))
    importer = game.sheet.importers[parsed.importer] if isinstance(parsed, Foreign) else None
    if isinstance(parsed, Foreign) and importer:
        imported = importer.build(ctx.rules, parsed.parsed)
    else:
        assert isinstance(parsed, SheetFile)
        if game.id not in ctx.games.known:  # The worker did not know this server's file.
            fields.validate(game.sheet.fields, parsed.sheet.stats, game.sheet.stats())
        imported = Imported(
            parsed.sheet.name, parsed.sheet.stats, parsed.notes, parsed.sheet.journal
        )
    _import_one(ctx, game, imported, args.name, importer)


def _import_blocks(ctx: SharedCommandContext, args: Importing, file: BlockFile) -> None:
    """A single opponent is imported like any character; several go into the bestiary."""
    game = ctx.registry.games[file.game]
    opponents, left_out = opponents_of(ctx, file)
    if len(opponents) == 1:
        _import_one(ctx, game, opponents[0], args.name)
    elif args.name:
        raise Refusal(say("block.one_name", count=len(opponents)))
    else:
        named = [replace(each, name=_usable_name(each.name)) for each in opponents]
        for each in named:
            game.sheet.review(ctx, each.stats)
            review_sheet(ctx, game, each.stats)
        bestiary.save(ctx, game, bestiary.with_own_names(named))
    for reason in left_out:
        ctx.report.warn(reason)


def _import_one(
    ctx: SharedCommandContext,
    game: AnyGame,
    imported: Imported[Any],
    name: str | None,
    importer: Importer[Any, Any] | None = None,
) -> None:
    name, stats, journal = name or _usable_name(imported.name), imported.stats, imported.journal
    if earlier := ctx.documents.get(SHEET, owned_key(ctx.speaker.id, name)):
        if earlier.game != game.id:
            raise Refusal(say("char.exists", name=name))
        stats = importer.update(earlier.stats, stats) if importer else stats
        journal = earlier.journal.updated_by(journal) if importer else journal
    if not ctx.rights.sender.is_server_gm:
        own_sheets = [each.stats for each in ctx.sheets.all() if each.game == game.id]
        game.sheet.review_file(stats, own_sheets)
    game.sheet.review(ctx, stats)
    review_sheet(ctx, game, stats)
    keep(ctx, sheet := Sheet(game.id, name, stats, journal=journal))
    ctx.report.lead(say("char.updated" if earlier else "char.imported", name=name), "success")
    report_sheet(ctx, sheet)
    for note in imported.notes:
        ctx.report.warn(note)
    if fighters_of(ctx, sheet):
        ctx.report.warn(say("char.fight_keeps_values"))


def _usable_name(name: str) -> str:
    name = without_quotes(name).strip()
    if not name:
        raise Refusal(say("char.nameless_file"))
    return NAME.read(Word(name[:LONGEST_NAME]))


@command("char export", Naming, private=True, reads_only=True)
def export_sheet(ctx: SharedCommandContext, args: Naming) -> None:
    sheet = named_or_active(ctx, args.character)
    table = {VERSION_KEY: SHEET.version, **_without_none(msgspec.to_builtins(sheet, str_keys=True))}
    del table["id"], table["effects"]
    content = f"# {ctx.plain(say('char.file_heading'))}\n".encode() + msgspec.toml.encode(table)
    stem = "".join(filter(str.isalnum, fold(sheet.name).encode("ascii", "ignore").decode()))
    ctx.report.attach(Attachment(f"{stem or 'sheet'}.toml", content))
    ctx.report.lead(say("char.exported", name=sheet.name))
    ctx.report.add(say("char.file_heading"))
    warn_of_misfits(ctx, ctx.games.of(sheet), sheet.stats)


def _without_none(value: Any) -> Any:
    """TOML has no null. Every optional value of a sheet defaults to None, so it can go."""
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return [_without_none(each) for each in value] if isinstance(value, list | tuple) else value


export_sheet.suggests(sheet_names)
