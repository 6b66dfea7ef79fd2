"""Keeping fighters and their sheets in step, so that what happens to either counts for both."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from bot.arguments import fold
from bot.combat import effects, lasting
from bot.combat.fight import AnyFighter, Effect, SheetSnapshot
from bot.combat.game import AnyGame
from bot.combat.lasting import Lasting
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import SHEET, Sheet
from bot.framework.documents import owned_key


class SheetSync:
    def __init__(self, channel: ChannelState) -> None:
        self._channel = channel

    def own_sheet(self, game: AnyGame, fighter: AnyFighter) -> Sheet[Any] | None:
        """The sheet that the fighter is a copy of; if that was deleted, a new one of its name."""
        return self._find(game, fighter, fighter.sheet)

    def linked_sheet(self, game: AnyGame, fighter: AnyFighter) -> Sheet[Any] | None:
        """The second sheet that the fighter draws on, such as a 'Mech's pilot's."""
        return self._find(game, fighter, game.sheet.linked_sheet(fighter.stats))

    def sheets_of(self, game: AnyGame, fighter: AnyFighter) -> list[Sheet[Any]]:
        found = (self.own_sheet(game, fighter), self.linked_sheet(game, fighter))
        return [sheet for sheet in found if sheet]

    def remember(self, game: AnyGame, fighter: AnyFighter) -> None:
        """Take a snapshot of the fighter's sheets, from which the next merge counts changes."""
        rules = self._channel.rules()
        ids = (fighter.sheet, game.sheet.linked_sheet(fighter.stats))
        earlier, snapshots = fighter.snapshots, {}
        for sheet_id in filter(None, ids):
            if sheet := self._find(game, fighter, sheet_id):
                values = lasting.snapshot(game.sheet.lasting(rules, sheet.stats))
                snapshots[sheet_id] = SheetSnapshot(sheet.name, values, deepcopy(sheet.effects))
            elif sheet_id in earlier:  # It may yet be imported again.
                snapshots[sheet_id] = earlier[sheet_id]
        fighter.snapshots = snapshots

    def catch_up(self, game: AnyGame, fighter: AnyFighter) -> bool:
        """Give the fighter what has happened to its sheets meanwhile, and say if anything has."""
        return self._merge(game, fighter, onto_sheet=False)

    def write_back(self, game: AnyGame, fighter: AnyFighter) -> None:
        """Catch up, and give the sheets what the fight has done."""
        self._merge(game, fighter, onto_sheet=True)

    def release(self, game: AnyGame, fighter: AnyFighter) -> None:
        """Write back for the last time, as the fighter leaves.

        Effects that count rounds end now, except those that never reached this fight.
        """
        own, brought = self.own_sheet(game, fighter), _effects_brought(fighter)
        self.write_back(game, fighter)
        if own:
            game.sheet.after_fight(fighter.stats, own.stats)
            own.effects = [each for each in own.effects if not (each.ends and each in brought)]

    @contextmanager
    def changing_both(self, game: AnyGame, fighters: Iterable[AnyFighter]) -> Iterator[None]:
        """Wrap a change that is made to both fighters and their sheets, so that it counts once."""
        fighters = list(fighters)
        for fighter in fighters:
            self.catch_up(game, fighter)
        yield
        for fighter in fighters:
            self.remember(game, fighter)

    def _merge(self, game: AnyGame, fighter: AnyFighter, *, onto_sheet: bool) -> bool:
        if not fighter.owner:
            return False
        rules, sheet_rules = self._channel.rules(), game.sheet

        def merge_with(sheet_id: str | None, ours: Iterable[Lasting]) -> bool:
            if sheet_id is None or (sheet := self._find(game, fighter, sheet_id)) is None:
                return False
            # A fight from before snapshots has none. The sheet then counts as unchanged.
            base = fighter.snapshots[sheet_id].values if sheet_id in fighter.snapshots else {}
            theirs = sheet_rules.lasting(rules, sheet.stats)
            has_changed = lasting.merge(ours, theirs, base, onto_sheet=onto_sheet)
            if onto_sheet:
                sheet_rules.after_merge(rules, sheet.stats)
            return has_changed

        has_news = merge_with(fighter.sheet, sheet_rules.lasting(rules, fighter.stats))
        linked_id = sheet_rules.linked_sheet(fighter.stats)
        has_news |= merge_with(linked_id, sheet_rules.lasting_of_linked(rules, fighter.stats))
        if has_news:
            sheet_rules.after_merge(rules, fighter.stats)
        if own := self.own_sheet(game, fighter):
            has_news |= self._merge_effects(fighter, own, onto_sheet=onto_sheet)
        self.remember(game, fighter)
        return has_news

    def _merge_effects(self, fighter: AnyFighter, sheet: Sheet[Any], *, onto_sheet: bool) -> bool:
        """The fighter gains and loses what the sheet has. A fight's own effects stay in it."""
        before, fight = _effects_brought(fighter), self._channel.fight
        given = [each for each in sheet.effects if each not in before]
        ended = [each for each in before if each not in sheet.effects]
        changed = {fold(each.name) for each in (*given, *ended)}
        fighter.effects = [
            *(each for each in fighter.effects if fold(each.name) not in changed),
            *(effects.brought_into(fight, each) if fight else each for each in given),
        ]
        if onto_sheet:
            still_on = {fold(each.name) for each in fighter.effects}
            sheet.effects = [each for each in sheet.effects if fold(each.name) in still_on]
        return bool(changed)

    def _find(self, game: AnyGame, fighter: AnyFighter, sheet_id: str | None) -> Sheet[Any] | None:
        if not (fighter.owner and sheet_id):
            return None
        documents, snapshot = self._channel.documents, fighter.snapshots.get(sheet_id)
        name = snapshot.name if snapshot else fighter.name
        namesake = documents.get(SHEET, owned_key(fighter.owner, name))
        if namesake is None or namesake.id != sheet_id:  # Renamed, or deleted.
            owned = documents.owned(SHEET, fighter.owner).values()
            successor = namesake if snapshot else None
            namesake = next((each for each in owned if each.id == sheet_id), successor)
        return namesake if namesake and namesake.game == game.id else None


def _effects_brought(fighter: AnyFighter) -> list[Effect]:
    snapshot = fighter.snapshots.get(fighter.sheet or "")
    return snapshot.effects if snapshot else []
