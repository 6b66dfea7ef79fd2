"""`ctx.sheets`: finding the speaker's sheets, and which of them is active."""

from collections.abc import Collection
from typing import Any

from bot.arguments import Word, pick
from bot.combat.game import AnyGame
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import ACTIVE_SHEET, SHEET, ActiveSheet, Sheet
from bot.framework.documents import OpenDocuments, owned_key
from bot.framework.rights import Rights, Role
from bot.framework.used_words import UsedWords
from bot.framework.wording import say
from bot.wording import Refusal


def active_sheet(documents: OpenDocuments, user: str, channel: str) -> Sheet[Any] | None:
    """The sheet that the user has chosen in the channel, or else their only one."""
    if chosen := documents.get(ACTIVE_SHEET, f"{user}/{channel}"):
        if not chosen.sheet:
            return None
        if sheet := documents.get(SHEET, chosen.sheet):
            return sheet
    keys = documents.stored.keys(SHEET.name, f"{user}/")
    return documents.get(SHEET, keys[0]) if len(keys) == 1 else None


class Sheets:
    """The speaker's own sheets. Other people's are for the server's GMs."""

    def __init__(
        self,
        channel: ChannelState,
        rights: Rights,
        used: UsedWords,
        only: Collection[str] | None = None,
    ) -> None:
        """`only` holds the ids that may be used, where that is not all of them."""
        self._channel, self._rights, self._used, self._only = channel, rights, used, only
        self._documents = channel.documents

    def active(self, user: str | None = None) -> Sheet[Any] | None:
        sheet = active_sheet(self._documents, self._owner(user), self._channel.id)
        if sheet and not self.is_usable(sheet, None):  # Going on without it would change the roll.
            raise Refusal(say("not_your_sheet"))
        return sheet

    def activate(self, sheet: Sheet[Any] | None) -> None:
        """Make it the speaker's active sheet in this channel, or with None put that away."""
        active = ActiveSheet(owned_key(self._rights.user, sheet.name) if sheet else "")
        self._documents.put(ACTIVE_SHEET, f"{self._rights.user}/{self._channel.id}", active)

    def all(self, game: AnyGame | None = None, user: str | None = None) -> list[Sheet[Any]]:
        owned = self._documents.owned(SHEET, self._owner(user)).values()
        return [sheet for sheet in owned if self.is_usable(sheet, game)]

    def named(self, word: Word, game: AnyGame | None = None) -> Sheet[Any]:
        self._used.add(word)
        return pick(word, ((each.name, each) for each in self.all(game)), say("what.sheet"))

    def named_exactly(self, name: str, game: AnyGame) -> Sheet[Any] | None:
        sheet = self._documents.get(SHEET, owned_key(self._rights.user, name))
        return sheet if sheet and self.is_usable(sheet, game) else None

    def is_usable(self, sheet: Sheet[Any], game: AnyGame | None) -> bool:
        is_allowed = self._only is None or sheet.id in self._only
        return is_allowed and (game is None or sheet.game == game.id)

    def _owner(self, user: str | None) -> str:
        if user not in (None, self._rights.user):
            self._rights.require(Role.SERVER_GM)
        return user or self._rights.user
