"""Compressing undo steps and large documents: every command in a fight writes both anew."""

import sqlite3
from contextlib import suppress

from isal import isal_zlib

#: What fits one page of the database stays plain JSON.
LARGEST_PLAIN = 4000
#: zlib's first byte, with which no JSON begins.
_MARK = b"\x78"


def compress(data: bytes) -> bytes:
    """In zlib's format, in a quarter of zlib's time."""
    return isal_zlib.compress(data, 1)


def decompress(data: bytes) -> bytes:
    return isal_zlib.decompress(data)


def packed(body: bytes) -> bytes:
    return body if len(body) <= LARGEST_PLAIN else compress(body)


def unpacked(body: bytes) -> bytes:
    """A damaged body comes back as it is, and then fails like any other that is no JSON."""
    if body[:1] == _MARK:
        with suppress(isal_zlib.error):  # type: ignore[arg-type]
            return decompress(body)
    return body


def teach(connection: sqlite3.Connection) -> None:
    """Let SQL read a document as `unpacked(body)`."""
    connection.create_function("unpacked", 1, unpacked, deterministic=True)
