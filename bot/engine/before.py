"""What a request compares its outcome with."""

from collections.abc import Sequence

from msgspec import Struct

from bot.combat.fight import AnyFight
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import FIGHT
from bot.framework.rights import Rights
from bot.store.documents import Stored
from bot.store.steps import Change


class Before(Struct, frozen=True):
    """How things stood when the request began; it may end the fight or hand it on."""

    rights: Rights
    fight: Stored | None = None
    fight_id: str | None = None
    gm: str | None = None
    #: 0 unless the fight was under way.
    round: int = 0
    last_id: int = 0
    turn_number: int = 0

    @classmethod
    def of(cls, channel: ChannelState, rights: Rights) -> "Before":
        if (fight := channel.fight) is None:
            return cls(rights)
        stored, under_way = channel.documents.loaded(FIGHT, channel.id), not fight.paused
        counters = fight.round * under_way, fight.last_id, fight.turn_number
        return cls(rights, stored, fight.id, fight.gm, *counters)

    def has_fight_changed(self, channel: ChannelState, saved: Sequence[Change]) -> bool:
        """`/undo` and its like store a fight past the command's `saved` changes."""
        for change in saved:
            if (change.kind, change.key) == (FIGHT.name, channel.id):
                return change.after != self.fight
        return channel.documents.stored.load(FIGHT.name, channel.id) != self.fight

    def is_new_round(self, fight: AnyFight | None) -> bool:
        """Resuming counts, since the tracker has then long scrolled away."""
        return fight is not None and not fight.paused and fight.round > self.round
