"""The sheets that a command may use: its speaker's, and those that fighters are copies of."""

from collections.abc import Collection
from typing import Any

from bot.arguments import Word, pick
from bot.combat.game import AnyGame
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import ACTIVE_SHEET, SHEET, ActiveSheet, Sheet
from bot.framework.documents import owned_key
from bot.framework.rights import Rights, Role
from bot.framework.used_words import UsedWords
from bot.framework.wording import say
from bot.wording import Refusal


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
        active = self._documents.get(ACTIVE_SHEET, self._active_key(user))
        sheet = self._documents.get(SHEET, active.sheet) if active else None
        if sheet and not self._is_usable(sheet, None):  # Going on without it would change the roll.
            raise Refusal(say("not_your_sheet"))
        return sheet

    def activate(self, sheet: Sheet[Any] | None) -> None:
        """Make it the speaker's active sheet in this channel, or with None put that away."""
        active = ActiveSheet(owned_key(self._rights.user, sheet.name)) if sheet else None
        self._documents.put(ACTIVE_SHEET, self._active_key(None), active)

    def all(self, game: AnyGame | None = None, user: str | None = None) -> list[Sheet[Any]]:
        owned = self._documents.owned(SHEET, self._owner(user)).values()
        return [sheet for sheet in owned if self._is_usable(sheet, game)]

    def named(self, word: Word, game: AnyGame | None = None) -> Sheet[Any]:
        self._used.add(word)
        return pick(word, ((each.name, each) for each in self.all(game)), say("what.sheet"))

    def named_exactly(self, name: str, game: AnyGame) -> Sheet[Any] | None:
        sheet = self._documents.get(SHEET, owned_key(self._rights.user, name))
        return sheet if sheet and self._is_usable(sheet, game) else None

    def active_in_channel(self, game: AnyGame) -> dict[str, Sheet[Any]]:
        """Everyone's active sheet here, by its owner."""
        self._rights.require(Role.SERVER_GM)
        keys = (key.partition("/") for key in self._documents.stored.keys(ACTIVE_SHEET.name))
        users = [user for user, _, channel in keys if channel == self._channel.id]
        return {u: sheet for u in users if (sheet := self.active(u)) and sheet.game == game.id}

    def _is_usable(self, sheet: Sheet[Any], game: AnyGame | None) -> bool:
        is_allowed = self._only is None or sheet.id in self._only
        return is_allowed and (game is None or sheet.game == game.id)

    def _owner(self, user: str | None) -> str:
        if user not in (None, self._rights.user):
            self._rights.require(Role.SERVER_GM)
        return user or self._rights.user

    def _active_key(self, user: str | None) -> str:
        return f"{self._owner(user)}/{self._channel.id}"
