"""One process's share of the servers. Free of discord.py, so that the command line can use it."""

import re
from argparse import ArgumentTypeError
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Shards:
    ids: tuple[int, ...]
    count: int

    @classmethod
    def parse(cls, text: str) -> "Shards":
        """`0,1/4` is the first two of four."""
        if not re.fullmatch(r"[0-9]{1,5}(,[0-9]{1,5})*/[0-9]{1,5}", text):
            raise ArgumentTypeError("write this process's shards and how many there are: 0,1/4")
        own, _, count = text.partition("/")
        shards = cls(tuple(sorted(set(map(int, own.split(","))))), int(count))
        if shards.ids[-1] >= shards.count:
            raise ArgumentTypeError(f"shards count from 0, so each must be below {shards.count}")
        return shards
