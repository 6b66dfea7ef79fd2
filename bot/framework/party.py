"""The party: the heroes who are active in a channel, and reaching their sheets with no fight."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from bot.arguments import Word, find, fold, pick
from bot.combat import lasting
from bot.combat.fight import HEROES, NOT_FIGHTING, AnyFight, AnyFighter, Fight, Fighter
from bot.combat.game import AnyGame
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import ACTIVE_SHEET, Sheet
from bot.framework.rights import Rights, Role
from bot.framework.sheets import Sheets, active_sheet
from bot.framework.used_words import UsedWords
from bot.framework.wording import say

#: A user's only hero belongs to the party while they have played in so many of its last commands.
RECENT_COMMANDS = 1000


@dataclass(frozen=True, slots=True)
class Hero:
    owner: str
    sheet: Sheet[Any]

    def as_fighter(self) -> AnyFighter:
        """It acts straight from its sheet, so changes to its stats go there."""
        sheet = self.sheet
        effects = list(sheet.effects)
        return Fighter(
            NOT_FIGHTING, sheet.name, sheet.stats, HEROES, owner=self.owner, effects=effects
        )


@dataclass(frozen=True)
class Party:
    """`ctx.party`. `Rights` says whom of it the speaker may reach."""

    _channel: ChannelState
    _sheets: Sheets
    _rights: Rights
    _used: UsedWords

    def members(self, game: AnyGame | None = None) -> list[Hero]:
        """For the server's GMs. Their own sheet is mostly an opponent, and counts only alone."""
        self._rights.require(Role.SERVER_GM)
        return self._others(game) or self.own(game)

    def own(self, game: AnyGame | None = None) -> list[Hero]:
        """The speaker's active hero, if there is one."""
        sheet = self._sheets.active()
        is_meant = sheet and self._sheets.is_usable(sheet, game)
        return [Hero(self._rights.user, sheet)] if sheet and is_meant else []

    def within_reach(self, game: AnyGame | None = None) -> list[Hero]:
        """All the speaker's own sheets, and the party's if they may use those."""
        own = [Hero(self._rights.user, sheet) for sheet in self._sheets.all(game)]
        return own + (self._others(game) if self._rights.may_use_party else [])

    def named(self, word: Word, game: AnyGame | None = None) -> Hero:
        """One within reach. Of namesakes, the speaker's own is meant."""
        self._used.add(word)
        named = [(each.sheet.name, each) for each in self.within_reach(game)]
        own = (each for _, each in named if each.owner == self._rights.user)
        exact = next((each for each in own if fold(each.sheet.name) == fold(word.text)), None)
        return exact or pick(word, named, say("what.sheet"))

    def knows(self, word: Word, game: AnyGame | None = None) -> bool:
        return bool(find(word.text, ((e.sheet.name, e) for e in self.within_reach(game))))

    def companions(self, game: AnyGame, names: Iterable[str]) -> list[Hero]:
        """Others' heroes whom the speaker may heal, among those called by these names.

        It takes a name's whole first word, so that nobody can try out what sheets others have.
        """
        if not self._rights.may_heal_companions(has_hero=bool(self.own(game))):
            return []
        called = {fold(first) for name in names for first in name.split()[:1]}
        return [each for each in self._others(game) if fold(each.sheet.name.split()[0]) in called]

    def patients(self, game: AnyGame, names: Sequence[Word]) -> list[Hero]:
        """The heroes of these names whom the speaker may heal. Other names stay mere labels."""
        reached = self.within_reach(game) + self.companions(game, (word.text for word in names))
        named = list({id(each.sheet): (each.sheet.name, each) for each in reached}.values())
        found = {}
        for word in (word for word in names if find(word.text, named)):
            self._used.add(word)
            hero = pick(word, named, say("what.sheet"))
            found[id(hero)] = hero
        return list(found.values())

    @contextmanager
    def as_fight(self, game: AnyGame, heroes: Sequence[Hero]) -> Iterator[AnyFight]:
        """Copies of the heroes in a fight that is never stored, for rules that need one.

        As after a real fight, only lasting values go back to the sheets; and so do the effects.
        """
        fight: AnyFight = Fight("", game.id, self._rights.user, game.scene.state())
        copies = [self._copy(fight, hero) for hero in heroes]
        fight.fighters = list(copies)
        yield fight
        rules = self._channel.rules()
        for hero, copy in zip(heroes, copies, strict=True):
            stats = hero.sheet.stats
            ours, theirs = (game.sheet.lasting(rules, each) for each in (copy.stats, stats))
            lasting.merge(ours, theirs, {}, onto_sheet=True)
            game.sheet.after_merge(rules, stats)
            hero.sheet.effects = copy.effects

    def _copy(self, fight: AnyFight, hero: Hero) -> AnyFighter:
        copy = deepcopy(hero.as_fighter())
        copy.id = fight.new_id()
        if not self._rights.may_use_all_of(hero.owner):  # A healer gets to read no numbers.
            copy.owner, copy.stand_in = None, hero.owner
        return copy

    def _others(self, game: AnyGame | None) -> list[Hero]:
        channel = self._channel
        seats = (key.partition("/") for key in channel.documents.stored.keys(ACTIVE_SHEET.name))
        users = {user for user, _, seat in seats if seat == channel.id}
        users |= set(channel.log.players(channel.id, RECENT_COMMANDS))
        return [
            Hero(user, sheet)
            for user in sorted(users - {self._rights.user})
            if (sheet := active_sheet(channel.documents, user, channel.id))
            and self._sheets.is_usable(sheet, game)
        ]
