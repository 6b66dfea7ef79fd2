"""Good files of every kind that the bot reads, and ways to spoil them."""

import lzma
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.playtest import SHARED
from tests.store.scenes import SCENES, stage

NUMBERS = [b"0", b"-1", b"1", b"7", b"999", b"1000001", b"9" * 30, b"1e999", b"2.5", b"nan", b""]
WORDS = [b"", b"null", b"true", b"x" * 5000, b"\xff\xfe", b"\x00", b'"', b"[" * 3000, b"&x;", b"=1"]


@dataclass
class Sample:
    command: str
    name: str
    data: bytes
    server: str
    #: Played if the file is accepted, since its harm may show only in use.
    afterwards: tuple[str, ...]


def samples(play, games):
    found = []
    for game in games:
        where, last = {"server": f"files-{game.id}"}, SCENES[game.id].last
        stage(play, game.id, **where)
        (sheet,) = play("/char export Vorlage", **where).files
        use = ("/fight add Neu char:Vorlage", "/fight hit Neu 9", "/fight remove Neu")
        found.append(Sample("/char import Vorlage", sheet.name, sheet.data, where["server"], use))
        (export,) = play("/gm export", **where).files
        then = ("/gm import confirm", "/fight status", *last, "/fight next", "/map show")
        then += ("/fight hit Alrik 9", "/char list", "/fight log", "/stats", "/fight end")
        found.append(Sample("/gm import", "export", lzma.decompress(export.data), "copy", then))
    for name in play.engine.registry.tables:
        (csv,) = play(f"/gm table {name}", server="tables").files
        found.append(Sample(f"/gm table {name}", csv.name, csv.data, "tables", ()))
    loot = "W6;Fund\n1-3;Nichts\n4;Gold\n5+;Ein Ölkrug\n".encode()
    found += [Sample("/gm table neu Beute", "b.csv", loot, "tables", ("/gm table roll Beute",))] * 3
    for name, data in foreign_files():
        use = ("/char show Neu", "/char export Neu", "/char delete Neu")
        found.append(Sample("/char import Neu", name, data, "foreign", use))
    return found


@cache
def foreign_files():
    """Small ones of our own, and real ones where they are at hand."""
    folders = (Path(__file__).with_name("samples"), SHARED / "samples")
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    return [(each.name, each.read_bytes()) for each in paths if each.suffix in (".mtf", ".xml")]


def edit_figures(csv, rng):
    """As a careless GM would: other numbers, and rows gone."""
    for _ in range(rng.choice((1, 3, 10))):
        csv = _swap(rb"-?\d+", [b"0", b"-1", b"1", b"99", b"1000000"])(csv, rng)
    heading, *rows = csv.splitlines(keepends=True)
    share = rng.choice((1, 1, 0.9, 0.2))
    return b"".join([heading, *(row for row in rows if rng.random() < share)])


def spoil(data, rng):
    for _ in range(rng.choice((1, 1, 2, 5))):
        data = rng.choice(_WAYS)(data, rng) if data else data
    return data


def _swap(pattern, choices):
    def swap(data, rng):
        # An export is mostly log; its documents come first, and are the more delicate.
        part = data.partition(b'{"type":"entry"')[0] if rng.random() < 0.8 else data
        found = list(re.finditer(pattern, part))
        if not found:
            return data
        one, other = rng.choice(found), rng.choice(found)
        return data[: one.start()] + rng.choice([*choices, other[0]]) + data[one.end() :]

    return swap


def _lines(data, rng):
    lines = data.splitlines(keepends=True)
    at = rng.randrange(len(lines))
    lines[at : at + rng.choice((1, 1, 5))] = [lines[at][:2000] * rng.choice((0, 2, 300))]
    return b"".join(lines)


def _bytes(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + rng.randbytes(rng.randrange(4)) + rng.choice((data[at + 1 :], b""))


_WAYS = [*[_swap(rb"-?\d+", NUMBERS)] * 4, *[_swap(rb"[A-Za-z_]+", WORDS)] * 2, _lines, _bytes]
