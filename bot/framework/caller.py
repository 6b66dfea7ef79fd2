"""Who is speaking and where: what they may do and see, and what they own."""

from dataclasses import dataclass
from typing import Any

from bot.arguments import Word, pick
from bot.combat.context import RuleContext
from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.dice import Dice
from bot.framework.channel import ChannelState, Speaker
from bot.framework.command import Access
from bot.framework.document_kinds import ACTIVE_SHEET, MACRO, SHEET, Sheet
from bot.framework.documents import OpenDocuments, owned_key
from bot.framework.registry import Registry, say
from bot.wording import Language, Refusal, Value, Viewer
from bot.wording.render import TextRenderer


@dataclass(kw_only=True)
class Caller(RuleContext):
    """The part of a `Call` that is the same whatever was typed."""

    speaker: Speaker
    channel: ChannelState
    registry: Registry
    preferred_language: Language

    # Permissions and views

    @property
    def documents(self) -> OpenDocuments:
        return self.channel.documents

    @property
    def is_gm(self) -> bool:
        return self.channel.is_gm(self.speaker)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.speaker.id, self.is_gm)

    @property
    def language(self) -> Language:
        return self.channel.language(self.preferred_language)

    def dice_of(self, fighter: AnyFighter) -> Dice:
        """A typed face that went to a hidden fighter would give it away."""
        dice = super().dice_of(fighter)
        return dice if fighter.visible_to.includes(self.viewer) else dice.untyped()

    def plain(self, value: Value) -> str:
        """Worded at once and as everyone may read it, for the labels of a picture."""
        return TextRenderer(self.language).plain(value)

    def require(self, access: Access) -> None:
        if access is Access.GM and not self.is_gm:
            raise Refusal(say("only_gm"))
        if access is Access.SERVER_GM and not self.channel.is_server_gm(self.speaker):
            raise Refusal(say("only_server_gm"))

    def controls(self, fighter: AnyFighter) -> bool:
        return self.is_gm or fighter.is_played_by(self.speaker.id)

    def require_control(self, fighter: AnyFighter) -> None:
        if not self.controls(fighter):
            raise Refusal(say("not_yours", who=fighter))

    # The speaker's own things

    @property
    def seat_key(self) -> str:
        return f"{self.speaker.id}/{self.channel.id}"

    def active_sheet(self) -> Sheet[Any] | None:
        seat = self.documents.get(ACTIVE_SHEET, self.seat_key)
        return self.documents.get(SHEET, seat.sheet) if seat else None

    def sheets(self, game: AnyGame | None = None) -> list[Sheet[Any]]:
        owned = self.documents.owned(SHEET, self.speaker.id).values()
        return [sheet for sheet in owned if game is None or sheet.game == game.id]

    def sheet(self, word: Word, game: AnyGame | None = None) -> Sheet[Any]:
        return pick(word, ((s.name, s) for s in self.sheets(game)), say("what.sheet"))

    def macro(self, name: str) -> str | None:
        """For the dice parser."""
        macro = self.documents.get(MACRO, owned_key(self.speaker.id, name))
        return macro.dice if macro else None
