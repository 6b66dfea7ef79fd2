"""Who is speaking where, and what they may see and do there."""

import re
from dataclasses import dataclass

from sqlite_utils import Database

from bot.arguments import NAME, Word, fold
from bot.combat.fight import AnyFight, Fight
from bot.combat.rules import ChannelRules
from bot.framework.document_kinds import FIGHT, SETTINGS, TABLE
from bot.framework.documents import OpenDocuments
from bot.framework.registry import Registry, say
from bot.framework.settings import GM_ROLE, LANGUAGE
from bot.store.documents import Documents
from bot.store.log import Entry, Log
from bot.store.steps import Steps
from bot.wording import Language, Refusal, Viewer


@dataclass(frozen=True, slots=True)
class Speaker:
    id: str
    name: str
    manages_server: bool = False
    roles: frozenset[str] = frozenset()
    #: At the terminal table a name is all the id there is; in Discord one mentions people.
    known_by_name: bool = False


@dataclass(frozen=True, slots=True)
class Channel:
    server: str
    id: str


class ChannelState:
    """One channel's stored world, as one transaction sees it."""

    def __init__(self, db: Database, registry: Registry, channel: Channel) -> None:
        self.db = db
        self.id, self.server = channel.id, channel.server
        self._games = registry.games
        self.documents = OpenDocuments(Documents(db, channel.server), registry.games, self._refresh)
        self.log = Log(db, channel.server)
        self.steps = Steps(db, channel.server, channel.id)
        self.rules = self.read_rules()

    def read_rules(self) -> ChannelRules:
        layers = (self.documents.get(SETTINGS, key) for key in (self.id, ""))
        return ChannelRules(
            [layer for layer in layers if layer], lambda name: self.documents.get(TABLE, fold(name))
        )

    def _refresh(self, document: object) -> None:
        """A map's scale follows the settings, which may have changed since it was stored."""
        if isinstance(document, Fight) and document.board:
            # Rules of its own, so that no reply names an assumption that only this has read.
            document.board.scale = self._games[document.game].scale(self.read_rules())

    @property
    def fight(self) -> AnyFight | None:
        """Paused or not."""
        return self.documents.get(FIGHT, self.id)

    def language(self, preferred: Language) -> Language:
        return self.rules.peek(LANGUAGE) or preferred

    def is_server_gm(self, speaker: Speaker) -> bool:
        return speaker.manages_server or self.rules.peek(GM_ROLE) in speaker.roles

    def is_gm(self, speaker: Speaker) -> bool:
        return self.is_server_gm(speaker) or bool(self.fight and self.fight.gm == speaker.id)

    def viewer_of(self, entry: Entry, speaker: Speaker) -> Viewer:
        """Starting a fight makes one its GM, but not the GM of what came before."""
        fight = self.fight
        runs_its_fight = bool(fight and fight.id == entry.fight and fight.gm == speaker.id)
        is_gm = self.is_server_gm(speaker) or runs_its_fight or entry.body.gm == speaker.id
        return Viewer(speaker.id, is_gm)


def user_id(name: str) -> str:
    """Of someone known by name. Document keys start with it, up to a slash."""
    return fold(name).replace("/", "-")


def mentioned(word: Word, speaker: Speaker, *, role: bool = False) -> str:
    """The id of the user or role that `word` names."""
    if mention := re.fullmatch(r"<@&([0-9]{1,20})>" if role else r"<@!?([0-9]{1,20})>", word.text):
        return mention[1]
    if not speaker.known_by_name:
        raise Refusal(say("mention_role" if role else "mention_user"), word)
    return user_id(NAME.read(word))
