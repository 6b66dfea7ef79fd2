"""What is stored for one channel, as one transaction sees it."""

import weakref
from functools import partial

from msgspec import Struct, structs
from sqlite_utils import Database

from bot.arguments import fold
from bot.combat.fight import AnyFight, Fight
from bot.combat.healing import only_heals
from bot.combat.rules import ChannelRules
from bot.framework import work_limit
from bot.framework.document_kinds import FIGHT, SETTINGS, SHEET, TABLE
from bot.framework.documents import OpenDocuments
from bot.framework.known_games import KnownGames
from bot.framework.rights import Rights
from bot.framework.server_games import ServerGames
from bot.framework.settings import GM_ROLE, LANGUAGE
from bot.framework.speaker import Speaker
from bot.store.documents import Documents
from bot.store.log import Log
from bot.store.steps import Change, Steps
from bot.wording import Language


class Channel(Struct, frozen=True):
    server: str
    id: str


class ChannelState:
    def __init__(
        self, db: Database, games: KnownGames, channel: Channel, *, only_reads: bool = False
    ) -> None:
        work_limit.renew()
        self.db = db
        self.id, self.server = channel.id, channel.server
        # Weak, or each request would leave its whole fight to the garbage collector.
        refresh = partial(ChannelState._refresh, weakref.proxy(self))
        stored = Documents(db, channel.server)
        self.documents = OpenDocuments(stored, games, refresh, only_reads=only_reads)
        self.games = ServerGames(games, self.documents, channel.id)
        self.log = Log(db, channel.server)
        self.steps = Steps(db, channel.server, channel.id)

    @property
    def fight(self) -> AnyFight | None:
        """The channel's fight, paused or not."""
        return self.documents.get(FIGHT, self.id)

    def rules(self) -> ChannelRules:
        """The rules that hold here now."""
        return self._rules_in(self.fight)

    def server_rules(self) -> ChannelRules:
        """What the server's GMs have set for this channel, without what a fight's GM has."""
        return self._rules_in(None)

    def language(self, preferred: Language) -> Language:
        return self.rules().peek(LANGUAGE) or preferred

    def rights_of(self, speaker: Speaker) -> Rights:
        return Rights.of(speaker, self.server_rules().peek(GM_ROLE), self.fight)

    def only_heals(self, change: Change) -> bool:
        """Whether it is a change to a sheet that heals and does nothing else."""
        if change.kind != SHEET.name or not (change.before and change.after):
            return False
        before, after = (self.documents.decode(SHEET, e) for e in (change.before, change.after))
        if structs.replace(after, stats=before.stats) != before:
            return False
        return only_heals(self.games.of(before), self.rules(), before.stats, after.stats)

    def _rules_in(self, fight: AnyFight | None) -> ChannelRules:
        """The rules by the settings of the channel, then the server, and only then `fight`."""
        get = self.documents.get
        layers = (get(SETTINGS, self.id), get(SETTINGS, ""), fight.settings if fight else None)
        return ChannelRules([*filter(None, layers)], lambda name: get(TABLE, fold(name)))

    def _refresh(self, document: object) -> None:
        """Set a loaded map's scale from the settings, which may have changed meanwhile."""
        if isinstance(document, Fight) and document.board:
            document.board.scale = self.games.of(document).map.scale(self._rules_in(document))
