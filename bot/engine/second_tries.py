"""Trying a refused line again, a mending at a time (`bot/framework/mending/`)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from sqlite_utils import Database

from bot.arguments import fold
from bot.engine.wording import say
from bot.framework.mending import sure_mendings
from bot.framework.mending.omissions import omissions
from bot.framework.mending.stuck_line import StuckLine
from bot.framework.restated import question_about
from bot.framework.running import restated_modifier
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Ambiguity, Joined, Reading, Refusal

MOST_TRIES = 20

_Mendings = Callable[[StuckLine], Iterator[str]]


@contextmanager
def savepoint(db: Database, *, is_trial: bool = False) -> Iterator[None]:
    """What is written within is taken back after a trial or a refusal."""
    db.conn.execute("SAVEPOINT try")
    try:
        yield
    except Refusal:
        db.conn.execute("ROLLBACK TO try")
        db.conn.execute("RELEASE try")
        raise
    if is_trial:
        db.conn.execute("ROLLBACK TO try")
    db.conn.execute("RELEASE try")


@dataclass
class SecondTries:
    db: Database
    #: Runs a line. One that is refused must leave nothing behind.
    attempt: Callable[[str], SharedCommandContext | StuckLine]
    #: The refusal that the sure mendings have got as far as.
    stuck: StuckLine
    _refused: dict[str, StuckLine] = field(default_factory=dict)
    #: The last line that was run.
    _accepted: str = ""

    def run(self) -> SharedCommandContext:
        """The result of the mended line, or a refusal with what could still be meant."""
        result = self._search(sure_mendings)
        if not isinstance(result, StuckLine):
            self._ask_if_restated(result)
            return result
        self.stuck, refusal = result, result.refusal
        lines = {line.partition(" #")[0]: line for line in self._without_unknown_words()}
        if lines and result.is_harmless_talk:
            shown = self.attempt(next(iter(lines.values())))
            if not isinstance(shown, StuckLine):
                return shown
        offered = {fold(each.put_into(result.typed, refusal.place)) for each in refusal.readings}
        more = [
            Reading(label, line, "line")
            for label, line in lines.items()
            if fold(label) not in offered
        ]
        if not more:
            raise refusal
        reason = Joined((refusal.reason, say("without", line=more[0].label)))
        raise Refusal(reason, refusal.place, [*refusal.readings, *more])

    def _ask_if_restated(self, ran: SharedCommandContext) -> None:
        """`forgot flanking, +2` must not count twice. The question takes the roll back."""
        replay = ran.followup.replay
        restated = replay and restated_modifier(ran, ran.registry.commands[replay.command])
        if restated and (question := question_about(restated, self._accepted)):
            raise question

    def _without_unknown_words(self) -> Iterator[str]:
        """The lines that are then accepted, or lead to a question. They are only tried."""
        for keeps_numbers in (False, True):
            with savepoint(self.db, is_trial=True):
                end = self._search(partial(omissions, keeps_numbers=keeps_numbers), sure_mendings)
            if isinstance(end, StuckLine) and (end is self.stuck or not end.only_needs_a_choice):
                continue
            yield (line := end.typed if isinstance(end, StuckLine) else self._accepted)
            if not any(map(str.isdigit, line.partition(" #")[2])):
                return

    def _search(self, *kinds: _Mendings) -> SharedCommandContext | StuckLine:
        """The first line that is accepted; else on from the first that gets further."""
        stuck, visited = self.stuck, {self.stuck.whole}
        while not isinstance(stuck.refusal, Ambiguity):
            further = None
            for line in (line for kind in kinds for line in kind(stuck) if line not in visited):
                if line not in self._refused and len(self._refused) >= MOST_TRIES:
                    break
                result = self._refused.get(line) or self.attempt(line)
                if not isinstance(result, StuckLine):
                    self._accepted = line
                    return result
                self._refused[line] = result
                if further is None and result.is_further_than(stuck):
                    further = line
                    if result.marked in ([], stuck.marked):
                        break  # The rules refuse it, or it has settled words elsewhere.
            if further is None:
                break
            stuck = self._refused[further]
            visited |= {further, stuck.whole}
        return stuck
