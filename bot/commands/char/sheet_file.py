"""Reading a sheet file that someone has edited: forgive what is clear, and name what is not."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect

from bot.arguments import SWITCH, Word, fold
from bot.arguments.kinds import DASHES, LONGEST_NAME
from bot.arguments.names import listing, nearest
from bot.combat import fields
from bot.combat.game import AnyGame
from bot.combat.importers import Upload
from bot.combat.state import Track
from bot.commands.wording import say
from bot.framework.document_kinds import SHEET, Sheet
from bot.framework.known_games import KnownGames
from bot.store.documents import Stored
from bot.wording import Refusal, Value

VERSION_KEY = "kampfrunde"
LARGEST_SHEET_FILE = 512 * 1024
#: For a text that declares no limit of its own. Dice may be this long.
LONGEST_STRING = 500
MOST_NOTES = 5

_PLAIN_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f", "    ", "\u200b\ufeff\x1a")
_VERSION_LINE = re.compile(rf"^\s*{VERSION_KEY}\s*=", re.IGNORECASE | re.MULTILINE)
_TRUTH = re.compile(r"^([^\"'#\n]*= *)(true|false)(?= *(?:#.*)?$)", re.IGNORECASE | re.MULTILINE)
_CURLY_QUOTED = re.compile(r"^([^\"'#\n]*= *)[„“”]([^\"„“”\n]*)[“”]", re.MULTILINE)
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?:[.,][0-9]{1,2}|\.[0-9]{4,15})?")
#: Where a value may be of several types, a 1 stays a number and does not become a switch.
_WRITTEN_AS = {bool: inspect.BoolType, int: inspect.IntType, float: inspect.FloatType}


@dataclass(frozen=True, slots=True)
class SheetFile:
    sheet: Sheet[Any]
    #: What was taken as it stands, but deserves a look.
    notes: Sequence[Value]


def is_sheet_file(upload: Upload) -> bool:
    return upload.name.lower().endswith(".toml") or bool(_VERSION_LINE.search(upload.text[:2000]))


def read_sheet_file(games: KnownGames, upload: Upload) -> SheetFile:
    if len(upload.data) > LARGEST_SHEET_FILE:
        raise Refusal(say("char.file_too_large", kilobytes=LARGEST_SHEET_FILE // 1024))
    try:
        table = {key.lower(): value for key, value in _parsed(upload.unfenced_text).items()}
        reader = _Reader(list(_names_in(table)))
        if VERSION_KEY not in table:
            is_game = "format" in table and "id" in table
            key = "game.is_game_file" if is_game else "char.unknown_file"
            raise Refusal(say(key, name=upload.name))
        version = _number(table.pop(VERSION_KEY), inspect.IntType(ge=1), VERSION_KEY)
        if version > SHEET.version:
            raise Refusal(say("char.newer_file"))
        game = _game_of(table, games)
        table["game"] = game.id
        if version == SHEET.version:  # An older one has another shape until it is upgraded.
            table = reader.value(table, inspect.type_info(SHEET.shape(game)), "")
        sheet = SHEET.decode(Stored(int(version), msgspec.json.encode(table)), games)
    except RecursionError:
        raise _fault(say("file.too_deep")) from None
    except (ValueError, msgspec.MsgspecError) as error:
        raise _fault(say("file.unfit", cause=str(error)[:200])) from None
    fields.validate(game.sheet.fields, sheet.stats, game.sheet.stats())
    return SheetFile(sheet, reader.notes[:MOST_NOTES])


def _game_of(table: Mapping[str, Any], games: KnownGames) -> AnyGame:
    """For a game that is a file, a stand-in: only the server knows which of those it has."""
    typed, stats = str(table.get("game", "")).strip().lower()[:LONGEST_NAME], table.get("stats")
    if typed and typed not in games and (game := games.for_decoding(typed)):
        names = {field.encode_name for field in msgspec.structs.fields(game.sheet.stats)}
        is_alike = isinstance(stats, dict) and len(stats.keys() & names) > len(stats.keys() - names)
        if typed in games.shipped_sources or is_alike:
            return game
    return games[_one_of(table.get("game", ""), games, "game")]


def _parsed(text: str) -> dict[str, Any]:
    text = text.translate(_PLAIN_SPACES).replace("\r\n", "\n").replace("\r", "\n")
    text = _TRUTH.sub(lambda line: line[1] + line[2].lower(), text)
    text = _CURLY_QUOTED.sub(r'\1"\2"', text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines, place = text.rstrip().split("\n"), re.search(r"at line ([0-9]+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        is_twice = re.search("overwrite|twice|Duplicate", str(error))
        key = "file.twice" if is_twice else "file.syntax"
        raise _fault(say(key, number=number, line=lines[number - 1].strip()[:60])) from None


def _names_in(value: object) -> Iterator[str]:
    """Every `name` in the file but the sheet's own."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    for part in parts:
        if isinstance(part, dict) and isinstance(name := part.get("name"), str):
            yield name.strip()
        yield from _names_in(part)


def _fault(cause: Value) -> Refusal:
    return Refusal(say("char.bad_file", cause=cause))


def _misfit(value: object, path: str, expected: Value) -> Refusal:
    shown = "…" if isinstance(value, dict | list) else str(value)[:60]
    return _fault(say("file.misfit", path=path[:120], value=shown, expected=expected))


class _Reader:
    """Brings what TOML gave into the form of a stored type. `path` names the place in the file."""

    def __init__(self, names: Sequence[str]) -> None:
        """`names` are those of the file's things, such as weapons. Other values refer to them."""
        self._names = names
        self.notes: list[Value] = []

    def value(self, value: Any, kind: inspect.Type, path: str) -> Any:
        match kind:
            case inspect.Metadata():
                return self.value(value, kind.type, path)
            case inspect.UnionType():
                return self._either(value, kind, path)
            case inspect.StructType(array_like=False):
                return self._struct(value, kind, path)
            case inspect.DictType():
                return {
                    self.value(key, kind.key_type, path): self.value(
                        each, kind.value_type, f"{path}.{key}"
                    )
                    for key, each in _table(value, path).items()
                }
            case inspect.CollectionType():
                items = _items(value, kind.min_length or 0, kind.max_length, path)
                return self._list(items, [kind.item_type] * len(items), path)
            case inspect.TupleType(item_types=kinds):
                return self._list(_items(value, len(kinds), len(kinds), path), kinds, path)
            case inspect.StrType():
                return self._as_named(_text(value, kind, path), kind)
            case _:
                return _single(value, kind, path)

    def _as_named(self, text: str, kind: inspect.StrType) -> str:
        if kind.pattern or text in self._names:
            return text
        return next((name for name in self._names if name.lower() == text.lower()), text)

    def _list(self, items: list[Any], kinds: Sequence[inspect.Type], path: str) -> list[Any]:
        pairs = enumerate(zip(items, kinds, strict=True), 1)
        return [self.value(item, kind, f"{path}[{place}]") for place, (item, kind) in pairs]

    def _either(self, value: Any, union: inspect.UnionType, path: str) -> Any:
        kinds = [kind for kind in union.types if not isinstance(kind, inspect.NoneType)]
        tagged = {k.tag: k for k in kinds if isinstance(k, inspect.StructType) and k.tag_field}
        if tagged and isinstance(value, dict):
            key = str(next(iter(tagged.values())).tag_field)
            typed = next((each for name, each in value.items() if name.lower() == key), "")
            return self._struct(value, tagged[_one_of(typed, tagged, f"{path}.{key}")], path)
        # Text is tried last, since anything would pass as text, unless it was written as text.
        kinds.sort(key=lambda kind: isinstance(kind, inspect.StrType) != isinstance(value, str))
        kinds.sort(key=lambda kind: not isinstance(kind, _WRITTEN_AS.get(type(value), ())))
        for kind in kinds[:-1]:
            with suppress(Refusal):
                return self.value(value, kind, path)
        return self.value(value, kinds[-1], path)

    def _struct(self, value: Any, kind: inspect.StructType, path: str) -> dict[str, Any]:
        types = {field.encode_name: field.type for field in kind.fields}
        if kind.tag_field and kind.tag:
            types[kind.tag_field] = inspect.LiteralType((str(kind.tag),))
        read: dict[str, Any] = {}
        for typed, each in _table(value, path).items():
            name = next((n for n in (typed, *types) if n in types and fold(n) == fold(typed)), None)
            place = f"{path}.{typed}".removeprefix(".")[:120]
            if name is None:
                if guess := nearest(typed, types):
                    raise _fault(say("file.near_key", path=place, guess=guess))
                raise _fault(say("file.key", path=place, names=listing(list(types))))
            if name in read:
                raise _fault(say("file.key_twice", path=place))
            read[name] = self.value(each, types[name], place)
        for field in kind.fields:
            if field.required and field.encode_name not in read:
                place = f"{path}.{field.encode_name}".removeprefix(".")
                raise _fault(say("file.missing", path=place))
        if kind.cls is Track and (now := read.get("now", 0)) > (full := read.get("full", 0)):
            self.notes.append(say("file.above_full", path=path, now=now, full=full))
        return read


def _table(value: Any, path: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _misfit(value, path, say("file.section", path=path[:120]))
    return value


def _items(value: Any, fewest: int, most: int | None, path: str) -> list[Any]:
    if not isinstance(value, list):
        raise _misfit(value, path, say("file.list"))
    if len(value) < fewest or (most is not None and len(value) > most):
        raise _misfit(value, path, say("file.list_of", low=fewest, high=most or "…"))
    return value


def _single(value: Any, kind: inspect.Type, path: str) -> Any:
    match kind:
        case inspect.IntType() | inspect.FloatType():
            return _number(value, kind, path)
        case inspect.EnumType():
            return _one_of(value, [member.value for member in kind.cls], path)
        case inspect.LiteralType():
            return _one_of(value, kind.values, path)
        case inspect.BoolType():
            word = {"true": "on", "false": "off"}.get(str(value).lower(), str(value))
            if word not in SWITCH:
                raise _misfit(value, path, say("file.truth"))
            return SWITCH.read(Word(word))
    return value


def _number(value: Any, kind: inspect.IntType | inspect.FloatType, path: str) -> float:
    is_whole, number = isinstance(kind, inspect.IntType), value
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.translate(DASHES).strip()):
        number = float(text.replace(",", "."))
    if is_whole and isinstance(number, float) and number.is_integer():
        number = int(number)
    if type(number) not in ((int,) if is_whole else (int, float)):
        raise _misfit(value, path, say("file.whole" if is_whole else "file.number"))
    if kind.ge is not None and number < kind.ge:
        raise _misfit(value, path, say("file.at_least", bound=kind.ge))
    if kind.le is not None and number > kind.le:
        raise _misfit(value, path, say("file.at_most", bound=kind.le))
    return number  # type: ignore[no-any-return]


def _text(value: Any, kind: inspect.StrType, path: str) -> str:
    longest = kind.max_length or LONGEST_STRING
    if type(value) not in (str, int) or len(text := str(value).strip()) > longest:
        raise _misfit(value, path, say("file.text", most=longest))
    for form in (text, text.upper(), text.lower()):
        if re.search(kind.pattern or "", form):
            return form
    raise _misfit(value, path, say("file.as_exported"))


def _one_of(value: Any, choices: Iterable[Any], path: str) -> Any:
    known = list(choices)
    for form in (str, lambda text: str(text).strip().casefold()):
        if matches := [choice for choice in known if form(choice) == form(value)]:
            return matches[0]
    raise _misfit(value, path, say("table.one_of", values=listing(list(map(str, known)))))
