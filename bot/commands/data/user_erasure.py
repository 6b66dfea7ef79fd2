"""Taking a user out of a server's data, so that the fights of others go on and can be undone."""

from dataclasses import dataclass, field

import msgspec

from bot.combat.fight import AnyFight
from bot.commands.data.user_log_erasure import erase_from_log
from bot.framework.document_kinds import FIGHT, KINDS, PERSONAL
from bot.framework.known_games import KnownGames
from bot.store.documents import Documents, Stored
from bot.store.log import Log
from bot.store.notes import Notes
from bot.store.servers import Server
from bot.store.steps import Change, rewrite_steps
from bot.store.users import User, own_server


@dataclass(slots=True)
class Erased:
    fights_handed_over: int = 0
    #: Those that they ran, and that nobody else had a part in.
    fights_ended: int = 0
    #: The notes of those fights' channels.
    notes: dict[str, str] = field(default_factory=dict)


def erase_user(user: User, name: str, server_id: str, games: KnownGames) -> Erased:
    server = Server(user.db, server_id)
    if server_id == own_server(user.id):
        erased = Erased(notes=server.notes())
        server.erase()
        return erased
    documents, fights = Documents(user.db, server_id), _Fights(user, server_id, games)
    for kind in PERSONAL:
        for key in documents.keys(kind.name, f"{user.id}/"):
            documents.save(kind.name, key, None)
    erased = Erased()
    for channel, stored in documents.all(FIGHT.name):
        was_gm = FIGHT.decode(stored, games).gm == user.id
        documents.save(FIGHT.name, channel, left := fights.without_user(stored))
        if left:
            erased.fights_handed_over += was_gm
        else:
            erased.fights_ended += 1
            erased.notes |= _erase_notes(server, channel)
    rewrite_steps(user.db, server_id, fights.change_without_user)
    user.erase_tallies_and_proposal(server_id)
    erase_from_log(Log(user.db, server_id), user.id, name, fights.going_on)
    return erased


def _erase_notes(server: Server, channel: str) -> dict[str, str]:
    notes = {key: value for key, value in server.notes().items() if key.endswith(f":{channel}")}
    for key in notes:
        Notes(server.db, server.id).set(key, None)
    return notes


class _Fights:
    """Changes a fight and all its earlier states alike, so that each undo step still fits."""

    def __init__(self, user: User, server: str, games: KnownGames) -> None:
        self._user, self._games, self._log = user, games, Log(user.db, server)
        self._successors: dict[str, str | None] = {}
        #: The ids of the fights that are still there, or that an undo can bring back.
        self.going_on: set[str] = set()

    def without_user(self, stored: Stored | None) -> Stored | None:
        """None for a fight that was theirs alone. The latest state of a fight must come first."""
        if stored is None:
            return None
        user = self._user.id
        if self._user.quoted_id not in stored.body:
            self.going_on.add(msgspec.json.decode(stored.body, type=_Identified).id)
            return stored
        fight = FIGHT.decode(stored, self._games)
        if fight.gm == user:
            if fight.id not in self._successors:
                self._successors[fight.id] = self._successor(fight)
            if (successor := self._successors[fight.id]) is None:
                return None
            fight.gm = successor
        for fighter in fight.fighters:
            if fighter.stand_in == user:
                fighter.stand_in = None
            if fighter.owner == user:
                fighter.owner, fighter.sheet, fighter.snapshots = None, None, {}
                # It is the GM's now, but stays the hero that the table knows.
                fighter.numbers_shown, fighter.automated = True, bool(fighter.automated)
        self.going_on.add(fight.id)
        return FIGHT.encode(fight)

    def change_without_user(self, change: Change) -> Change | None:
        if KINDS[change.kind] in PERSONAL and change.key.startswith(f"{self._user.id}/"):
            return None
        if change.kind != FIGHT.name:
            return change
        after, before = self.without_user(change.after), self.without_user(change.before)
        return Change(change.kind, change.key, before, after) if before or after else None

    def _successor(self, fight: AnyFight) -> str | None:
        """Someone who has acted as its GM and so knows its secrets, or else its first player."""
        replays = (entry.body.replay for entry in self._log.of_fight(fight.id))
        other_gms = [replay.user for replay in replays if replay and replay.was_gm]
        players = [user for each in fight.fighters for user in (each.owner, each.stand_in) if user]
        return next((each for each in (*other_gms, *players) if each != self._user.id), None)


class _Identified(msgspec.Struct):
    id: str
