"""Where faces come from. Rules ask a `Dice`; play hands them a `Cup`, odds an enumerator."""

import os
from abc import ABC, abstractmethod
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

from msgspec import Struct

from bot.wording import EVERYONE, Audience, Catalogue, Joined, Refusal, Value

say = Catalogue("bot.dice")

Randomness = Callable[[int], bytes]


def fair_faces(count: int, sides: int, randomness: Randomness = os.urandom) -> list[int]:
    """Faces from 1 to `sides`. Draws past the last whole multiple are discarded: no bias."""
    faces: list[int] = []
    while (missing := count - len(faces)) > 0:
        wanted = missing + missing // 8 + 1
        if sides <= 128:
            faces += randomness(wanted).translate(*_byte_faces(sides))
        else:
            limit = 2**32 // sides * sides
            draws = array("I", randomness(4 * wanted))
            faces += [draw % sides + 1 for draw in draws if draw < limit]
    del faces[count:]
    return faces


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face that each byte stands for, and the bytes to discard."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 // sides * sides, 256))


@dataclass(frozen=True, slots=True)
class Throw:
    """A sum of dice. Decide by `total` alone: `faces` is for show, and empty in odds."""

    total: int
    faces: tuple[int, ...] = ()

    def worded(self) -> Value:
        return Joined(self.faces, "+")


class Dice(ABC):
    """Every draw names its purpose, so that `/fix` can give it the same face again."""

    @abstractmethod
    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        """Single faces, numbered from `lowest` (-1 on a Fate die)."""

    def die(self, sides: int, purpose: str) -> int:
        return self.roll(1, sides, purpose)[0]

    def throw(self, count: int, sides: int, purpose: str, *, explode: bool = False) -> Throw:
        """A sum. With `explode`, top faces are rolled on once the whole pool has fallen."""
        faces = wave = self.roll(count, sides, purpose)
        while explode and sides > 1 and (again := wave.count(sides)):
            wave = self.roll(again, sides, f"{purpose}+")
            faces = faces + wave
        return Throw(sum(faces), tuple(faces))

    def seen_by(self, audience: Audience) -> Self:
        """The same dice, for draws that only `audience` may see."""
        return self

    def untyped(self) -> Self:
        """The same dice, for draws that leave the typed faces alone."""
        return self


class RandomDice(Dice):
    """Dice that keep no record."""

    def __init__(self, randomness: Randomness = os.urandom) -> None:
        self._randomness = randomness

    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        faces = fair_faces(count, sides, self._randomness)
        return faces if lowest == 1 else [face + lowest - 1 for face in faces]


RANDOM_DICE = RandomDice()


class Face(Struct, frozen=True, array_like=True):
    sides: int
    value: int
    purpose: str
    origin: Literal["rolled", "typed"]
    #: Taken over from the command that `/fix` replays, and so already counted once.
    kept: bool = False


class RecordingDice(Dice):
    """The dice of one command: kept faces by purpose, then typed ones in order, then chance."""

    def __init__(
        self,
        typed: Iterable[int] = (),
        kept: Iterable[Face] = (),
        randomness: Randomness = os.urandom,
    ) -> None:
        self.drawn: list[tuple[Face, Audience]] = []
        self.unused_typed = deque(typed)
        self._kept: defaultdict[tuple[str, int], deque[Face]] = defaultdict(deque)
        for face in kept:
            self._kept[face.purpose, face.sides].append(face)
        self._randomness = randomness
        self._audience = EVERYONE

    @property
    def unused_kept(self) -> list[Face]:
        return [face for faces in self._kept.values() for face in faces]

    def seen_by(self, audience: Audience) -> Self:
        view = copy(self)  # Shallow on purpose: both draw from the same queues.
        view._audience = audience
        return view

    def untyped(self) -> Self:
        view = copy(self)
        view.unused_typed = deque()
        return view

    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        faces: list[Face] = []
        kept = self._kept[purpose, sides]
        while len(faces) < count and kept:
            earlier = kept.popleft()
            faces.append(Face(sides, earlier.value, purpose, earlier.origin, kept=True))
        while len(faces) < count and self.unused_typed:
            faces.append(Face(sides, self._next_typed(sides, lowest), purpose, "typed"))
        for value in fair_faces(count - len(faces), sides, self._randomness):
            faces.append(Face(sides, value + lowest - 1, purpose, "rolled"))
        self.drawn += [(face, self._audience) for face in faces]
        return [face.value for face in faces]

    def _next_typed(self, sides: int, lowest: int) -> int:
        value = self.unused_typed.popleft()
        highest = lowest + sides - 1
        if not lowest <= value <= highest:
            raise Refusal(say("impossible_face", face=value, sides=sides, low=lowest, high=highest))
        return value
