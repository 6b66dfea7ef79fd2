"""Who is speaking and where: what they may do and see, and what they own."""

from dataclasses import dataclass
from typing import Any

from bot.arguments import Word, pick
from bot.calls.command import Access
from bot.calls.desk import Desk, owned_key
from bot.calls.kinds import MACRO, SEAT, SHEET, Sheet
from bot.calls.library import Library, say
from bot.calls.room import Room, Speaker
from bot.dice import Dice
from bot.table.fight import AnyFighter
from bot.table.game import AnyGame
from bot.table.play import Play
from bot.wording import Language, Refusal, Value, Viewer
from bot.wording.render import Reader


@dataclass(kw_only=True)
class Caller(Play):
    """The part of a `Call` that is the same whatever was typed."""

    speaker: Speaker
    room: Room
    library: Library
    preferred_language: Language

    # Permissions and views

    @property
    def desk(self) -> Desk:
        return self.room.desk

    @property
    def is_gm(self) -> bool:
        return self.room.is_gm(self.speaker)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.speaker.id, self.is_gm)

    @property
    def language(self) -> Language:
        return self.room.language(self.preferred_language)

    def dice_of(self, fighter: AnyFighter) -> Dice:
        """A typed face that went to a hidden fighter would give it away."""
        dice = super().dice_of(fighter)
        return dice if fighter.presence.includes(self.viewer) else dice.untyped()

    def plain(self, value: Value) -> str:
        """Worded at once and as everyone may read it, for the labels of a picture."""
        return Reader(self.language).plain(value)

    def require(self, access: Access) -> None:
        if access is Access.GM and not self.is_gm:
            raise Refusal(say("only_gm"))
        if access is Access.SERVER_GM and not self.room.is_server_gm(self.speaker):
            raise Refusal(say("only_server_gm"))

    def controls(self, fighter: AnyFighter) -> bool:
        return self.is_gm or fighter.is_played_by(self.speaker.id)

    def require_control(self, fighter: AnyFighter) -> None:
        if not self.controls(fighter):
            raise Refusal(say("not_yours", who=fighter))

    # The speaker's own things

    @property
    def seat_key(self) -> str:
        return f"{self.speaker.id}/{self.room.channel.id}"

    def active_sheet(self) -> Sheet[Any] | None:
        seat = self.desk.get(SEAT, self.seat_key)
        return self.desk.get(SHEET, seat.sheet) if seat else None

    def sheets(self, game: AnyGame | None = None) -> list[Sheet[Any]]:
        owned = self.desk.owned(SHEET, self.speaker.id).values()
        return [sheet for sheet in owned if game is None or sheet.game == game.id]

    def sheet(self, word: Word, game: AnyGame | None = None) -> Sheet[Any]:
        return pick(word, ((s.name, s) for s in self.sheets(game)), say("what.sheet"))

    def macro(self, name: str) -> str | None:
        """For the dice parser."""
        macro = self.desk.get(MACRO, owned_key(self.speaker.id, name))
        return macro.dice if macro else None
