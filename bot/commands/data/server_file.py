"""Checking a server's export through and through, before anything is asked or touched."""

import lzma
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bot.arguments import Word, fold
from bot.combat.fight import AnyFight, Fight
from bot.combat.importers import Upload
from bot.combat.rules import OwnTable, Settings
from bot.commands.limits import MOST_FIGHTERS, MOST_GAMES
from bot.commands.tables.random_rows import check_stored
from bot.commands.wording import say
from bot.framework.document_kinds import GAME_FILE, KINDS, Encounter, GameFile, Revision
from bot.framework.file_format import revision_of
from bot.framework.known_games import KnownGames
from bot.framework.registry import Registry
from bot.store import archive
from bot.store.archive import Document, End, Header, Logged
from bot.store.documents import Stored
from bot.store.log import Body
from bot.wording import Refusal, Value

MOST_DOCUMENTS = 50_000
LONGEST_KEY = 400
#: The last second of the year 9999, beyond which no date can be shown.
_END_OF_TIME = 253_402_300_799
_BODY = msgspec.json.Decoder(Body)


class _Versioned(msgspec.Struct):
    kampfrunde: int


@dataclass
class ServerFile:
    header: Header
    data: bytes
    documents: Counter[str] = field(default_factory=Counter)
    entries: int = 0
    #: What only the registry can judge, which a worker is not given.
    settings: set[tuple[str, str]] = field(default_factory=set)
    tables: list[OwnTable] = field(default_factory=list)
    #: Pairs of a revision and a game's id: those that it holds, and those that documents name.
    revisions: set[tuple[str, str]] = field(default_factory=set)
    revisions_named: set[tuple[str, str]] = field(default_factory=set)


def check_file(games: KnownGames, upload: Upload) -> ServerFile:
    data = upload.data
    if not data.startswith(archive.XZ_MAGIC):  # Unpacked, and perhaps saved by an editor.
        data = b"\n".join(line for line in upload.text.encode().splitlines() if line.strip())
    try:
        lines = archive.unpack(data)
        file = ServerFile(_header(next(lines, b""), upload.name), data)
        _check_lines(file, lines, games)
        _require(file.revisions_named <= file.revisions, say("game.bad_in_export"))
    except archive.TooLargeError:
        megabytes = archive.LARGEST_UNPACKED // 2**20
        raise Refusal(say("data.unpacks_too_large", megabytes=megabytes)) from None
    except EOFError:
        raise Refusal(say("data.cut_short")) from None
    except lzma.LZMAError:
        raise Refusal(say("data.bad_packing")) from None
    return file


def _header(line: bytes, name: str) -> Header:
    try:
        version = msgspec.json.decode(line, type=_Versioned).kampfrunde
    except (ValueError, RecursionError, msgspec.MsgspecError):
        raise Refusal(say("data.no_export", name=name)) from None
    if version > archive.ARCHIVE_VERSION:
        raise Refusal(say("data.newer"))
    with _refusing_at(1):
        header = msgspec.json.decode(line, type=Header)
        _require(version >= 1 and 0 <= header.at <= _END_OF_TIME, say("data.impossible"))
    return header


def _check_lines(file: ServerFile, lines: Iterator[bytes], games: KnownGames) -> None:
    keys: set[tuple[str, str]] = set()
    for number, text in enumerate(lines, 2):
        with _refusing_at(number):
            line = archive.LINE.decode(text)
            if isinstance(line, End):
                _require(next(lines, None) is None, say("data.after_end"))
                return
            if isinstance(line, Logged):
                _check_entry(line)
                file.entries += 1
            else:
                _require(not file.entries and (line.kind, line.key) not in keys, say("data.order"))
                keys.add((line.kind, line.key))
        if isinstance(line, Document):
            _check_document(file, line, number, games)
        if len(keys) > MOST_DOCUMENTS or file.entries > archive.MOST_ENTRIES:
            most = {"documents": MOST_DOCUMENTS, "entries": archive.MOST_ENTRIES}
            raise Refusal(say("data.too_many", **most))
    raise EOFError


def _check_entry(entry: Logged) -> None:
    body = _BODY.decode(entry.body)
    names = (entry.channel, entry.user, entry.fight or "")
    fits = 0 <= entry.at <= _END_OF_TIME and max(map(len, names)) <= LONGEST_KEY
    # A button in a forged entry could send any command in the name of whoever presses it.
    is_inert = not body.buttons and body.replay is None and body.flow is None
    are_dice = all(abs(face.value) <= 1_000_000 >= face.sides > 0 for face in body.faces)
    _require(fits and is_inert and are_dice, say("data.impossible"))


def _check_document(file: ServerFile, line: Document, number: int, games: KnownGames) -> None:
    if line.kind in KINDS and line.version > KINDS[line.kind].version:
        raise Refusal(say("data.newer"))
    with _refusing_at(number):
        _require(line.kind in KINDS, say("data.unknown_kind", kind=line.kind[:40]))
        _require(len(line.key) <= LONGEST_KEY, say("data.impossible"))
        document = KINDS[line.kind].decode(Stored(line.version, bytes(line.body)), games)
        if isinstance(document, Fight | Encounter):
            _require(_is_coherent(document), say("data.incoherent"))
        if isinstance(document, Fight | Settings):
            settings = document.settings if isinstance(document, Fight) else document
            file.settings.update(settings.values.items())
        elif isinstance(document, OwnTable):
            _require(line.key == fold(document.name), say("data.impossible"))
            file.tables.append(document)
        _check_game_file(file, line.key, document, games)
    file.documents[line.kind] += 1


def _check_game_file(file: ServerFile, key: str, document: object, games: KnownGames) -> None:
    if isinstance(document, Fight | Encounter) and document.revision:
        file.revisions_named.add((document.revision, document.game))
    elif isinstance(document, GameFile):
        file.revisions_named.add((document.revision, key))
        _require(file.documents[GAME_FILE.name] < MOST_GAMES, say("game.too_many", most=MOST_GAMES))
    elif isinstance(document, Revision) and games.files:
        _require(key == revision_of(document.source), say("data.impossible"))
        game_id = games.files.load(document.source).id
        _require(game_id not in games, say("game.id_built_in", game=game_id))
        file.revisions.add((key, game_id))


def _is_coherent(fight: AnyFight | Encounter[Any, Any]) -> bool:
    ids = {fighter.id for fighter in fight.fighters}
    if not len(ids) == len(fight.fighters) <= MOST_FIGHTERS:
        return False
    return isinstance(fight, Encounter) or max(ids, default=0) <= fight.last_id


def check_rules(file: ServerFile, registry: Registry) -> None:
    """Refuse a file with a bad setting or table.

    Every command reads these, so a single bad one would leave the server unable to mend it.
    """
    for key, typed in file.settings:
        if setting := registry.settings.get(key):
            with _refusing_at(key):
                setting.kind.read(Word(typed))
    declared = {fold(name): table for name, table in registry.tables.items()}
    for own in file.tables:
        if table := declared.get(fold(own.name)):
            with _refusing_at(own.name):
                table.require_usable([table.convert(cells) for cells in own.rows])
                _require(own.dice is None, say("data.impossible"))
        elif own.dice is not None:
            with _refusing_at(own.name):
                check_stored(own)


def _require(condition: bool, cause: Value) -> None:
    if not condition:
        raise Refusal(cause)


@contextmanager
def _refusing_at(place: int | str) -> Iterator[None]:
    """Turn an error into a refusal that names `place`: a line's number, a setting or a table."""
    try:
        yield
    except (Refusal, ValueError, RecursionError, msgspec.MsgspecError) as error:
        cause = error.reason if isinstance(error, Refusal) else str(error)[:200]
        key = "data.bad_line" if isinstance(place, int) else "data.bad_rule"
        raise Refusal(say(key, place=place, cause=cause)) from None
