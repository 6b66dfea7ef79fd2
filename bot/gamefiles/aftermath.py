"""Telling what a command's steps have done to the fighters: only what has changed."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.combat.checks import about
from bot.combat.health import health_word, in_words, is_gone
from bot.combat.parts import Status
from bot.combat.report import Report
from bot.gamefiles.definition import SheetDefinition
from bot.gamefiles.state import FileFighter
from bot.gamefiles.status import held, status_of, tracks_of, with_level
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import EVERYONE, Value, dots


@dataclass
class _Before:
    fighter: FileFighter
    status: Status
    #: The level of each condition that anyone can see.
    seen: dict[str, int]
    is_struck: bool = False


@dataclass
class Aftermath:
    sheet: SheetDefinition
    _before: dict[int, _Before] = field(default_factory=dict)

    def watch(self, fighter: FileFighter, *, is_struck: bool = False) -> None:
        """Call it before a fighter is changed. Damage and healing are told even if they are 0."""
        if not fighter.name:
            return  # A stand-in, of which nothing is told.
        if fighter.id not in self._before:
            status = status_of(self.sheet, fighter)
            self._before[fighter.id] = _Before(fighter, status, self._seen(fighter))
        self._before[fighter.id].is_struck |= is_struck

    def _seen(self, fighter: FileFighter) -> dict[str, int]:
        return {
            condition.name.key: level
            for condition, level in held(Values(self.sheet, fighter))
            if condition.is_plain_to_see and not condition.name.is_helper
        }

    def tell(self, report: Report) -> None:
        for before in self._before.values():
            with report.acting(before.fighter):
                self._tell(report, before)

    def _tell(self, report: Report, before: _Before) -> None:
        fighter, after = before.fighter, status_of(self.sheet, before.fighter)
        numbers = [*_tracks(before, after)]
        numbers += [each for each in after.numbers if each not in before.status.numbers]
        conditions = list(self._conditions(before, after))
        if not (numbers or conditions or before.is_struck):
            return
        is_seen = before.is_struck or in_words(after) != in_words(before.status)
        says_nothing = is_gone(fighter) or (conditions and in_words(after) == "unhurt")
        word = health_word(after) if is_seen and not says_nothing else ""
        line = dots((fighter.restrict(dots(numbers), word), *conditions))
        readers = EVERYONE if is_seen or conditions else fighter.stats_visible_to
        report.result(about(fighter, line), audience=readers)
        tracks = tracks_of(Values(self.sheet, fighter))
        report.fact(tracks={key: track.shown for key, track in tracks.items()})

    def _conditions(self, before: _Before, after: Status) -> Iterator[Value]:
        """Those that have come, and those that have gone. Of one who is out, only why."""
        conditions, seen = self.sheet.conditions, self._seen(before.fighter)
        for key, level in seen.items():
            is_new = level != before.seen.get(key)
            fells = conditions[key].makes in ("down", "out")
            if (conditions[key].makes == "out" or not after.is_out) and (
                is_new or (fells and before.is_struck)
            ):
                yield with_level(conditions[key], level)
        for key in before.seen:
            if key not in seen and not after.is_down:
                yield say("no_longer", condition=conditions[key].name)


def _tracks(before: _Before, after: Status) -> Iterator[Value]:
    """Each one that has changed. A blow that has done nothing shows the health bar."""
    changes = [
        (name, now, now.shown - was.shown)
        for name, now in after.tracks
        for earlier, was in before.status.tracks
        if earlier is name
    ]
    changed = [each for each in changes if each[2]] or (changes[:1] if before.is_struck else [])
    for name, track, amount in changed:
        change = say("signed", amount=amount) if amount else say("unchanged")
        yield say("track_change", track=name, now=track.shown, full=track.full, change=change)
