"""What a fight must remember even when its steps are taken back."""

from dataclasses import dataclass, field

import msgspec

from bot.combat.fight import AnyFight
from bot.dice.source import OwedFace
from bot.store.log import Entry
from bot.store.notes import Notes

#: More than a whole round of the largest fight rolls.
MOST_OWED = 5000


class _Note(msgspec.Struct, forbid_unknown_fields=True):
    fight: str = ""
    owed: list[OwedFace] = []
    told: list[str] = []
    pinged: dict[int, int] = {}


@dataclass
class FightMemory:
    """What a fight remembers through an undo. It is stored as a note, outside the documents."""

    _notes: Notes
    _key: str
    _loaded: _Note
    #: The faces of presses that were taken back. Whoever rolled them gets them again.
    owed: list[OwedFace] = field(default_factory=list)
    #: The keys of the assumed settings that the channel has been told of.
    told: list[str] = field(default_factory=list)
    #: By fighter, the number of the last phase that its player was pinged for.
    pinged: dict[int, int] = field(default_factory=dict)

    @classmethod
    def load(cls, notes: Notes, channel: str, fight: AnyFight | None) -> "FightMemory":
        key = f"fight-memory:{channel}"
        stored = notes.get(key)
        note = msgspec.json.decode(stored, type=_Note) if stored else _Note()
        # With no fight it is kept, since the command may take back the end of its own.
        if fight and fight.id != note.fight:
            return cls(notes, key, note)
        return cls(notes, key, note, list(note.owed), list(note.told), dict(note.pinged))

    def save(self, fight: AnyFight | None) -> None:
        if fight is None:
            return
        note = _Note(fight.id, self.owed[:MOST_OWED], self.told, self.pinged)
        if note != msgspec.structs.replace(self._loaded, fight=fight.id):
            self._notes.set(self._key, msgspec.json.encode(note).decode())

    def keep_faces(self, entry: Entry, *, but_own: bool = False) -> None:
        """Keep the faces of an undone entry, so that the same rolls get them again.

        `but_own` leaves out those of the speaker's own command, which `/fix` keeps itself.
        """
        self.owed[:0] = _owed_by(entry, but_own=but_own)

    def drop_faces(self, entry: Entry) -> None:
        """Drop the faces that `keep_faces` has kept, once the entry is redone."""
        for owed in _owed_by(entry, but_own=False):
            if owed in self.owed:
                self.owed.remove(owed)


def _owed_by(entry: Entry, *, but_own: bool) -> list[OwedFace]:
    if (flow := entry.body.flow) is None:
        return []
    return [
        OwedFace(roller, face.purpose, face.sides, face.value)
        for position, (roller, face) in enumerate(zip(flow.rollers, entry.body.faces, strict=True))
        if face.origin == "rolled" and not (but_own and position in flow.own)
    ]
