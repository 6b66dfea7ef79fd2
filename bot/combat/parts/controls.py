"""What a game offers on a turn, and what it deems sensible.

The same choices serve a player's main button and an automated fighter. They are only ever
commands, so both play by the same rules. None of these methods changes anything.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from bot.combat.buttons import Action, Button
from bot.combat.fight import AnyFight, AnyFighter, Fighter, Question, S, Slot
from bot.combat.paths import Path
from bot.combat.rules import ChannelRules
from bot.wording import Value

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class FightView:
    """A fight, and what can be asked of it when weighing a choice.

    It remembers its answers, so a view is dropped as soon as the fight changes.
    """

    rules: ChannelRules
    fight: AnyFight
    #: Whether a fighter is still on its feet and in the fight.
    stands: Callable[[AnyFighter], bool]
    #: `approach(mover, target, most, within)`: the way that `walking.approach_action` would take.
    approach: Callable[[AnyFighter, AnyFighter, int | None, int | None], Path | None]
    #: `retreat(mover, enemy, most)`: the way that `walking.retreat_action` would take.
    retreat: Callable[[AnyFighter, AnyFighter, int], Path]
    #: `ways(mover, most)`: the way to each free cell within a cost of `most`, cheapest first.
    ways: Callable[[AnyFighter, int], Iterator[Path]]
    _known: dict[tuple[Hashable, int], Any] = field(default_factory=dict, init=False)

    def once(self, work_out: Callable[[Self, AnyFighter], T], fighter: AnyFighter) -> T:
        """What a function says of a fighter, worked out once for all the targets it weighs."""
        if (key := (work_out, fighter.id)) not in self._known:
            self._known[key] = work_out(self, fighter)
        known: T = self._known[key]
        return known

    def cells_between(self, one: AnyFighter, other: AnyFighter) -> int | None:
        """None unless both are on a map."""
        return self.fight.cells_between(one, other)

    def way_toward(
        self, mover: AnyFighter, target: AnyFighter, most: int | None, within: int | None
    ) -> Path | None:
        """As `approach`, but None unless that gets the mover anywhere."""
        way = self.approach(mover, target, most, within) if most != 0 else None
        return way if way and way.steps else None

    def is_in_reach(
        self, fighter: AnyFighter, target: AnyFighter, cells: int, after: Path | None = None
    ) -> bool:
        """Whether the target is at most so far away with no wall between, now or `after` a way.

        Off a map, it is.
        """
        if (board := self.fight.board_with(fighter, target)) is None:
            return True
        own = board.tokens[fighter.id]
        return board.in_reach(
            own.at(after.cells[-1]) if after else own, board.tokens[target.id], cells
        )


class Step(Struct, frozen=True):
    """The sensible next thing to do against a target."""

    #: All that one press will do, such as "Säbel gegen Ork 2" for a walk and the attack after it.
    label: Value
    action: Action
    #: It only prepares, as walking or standing up does, so the same press takes the next step too.
    leads_on: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    """An entry of the private menu behind "Mehr"."""

    label: Value
    action: Action
    #: The label of the menu that it stands in. There is room for three.
    menu: Value
    #: The outcomes of its check that count as a hit, so that its chance can be shown.
    hits: Collection[str] = ()
    #: False for a check with too many outcomes to count while the menu is awaited.
    shows_chance: bool = True


def _attackers_by_target(view: FightView, _: AnyFighter) -> Counter[int | None]:
    return Counter(each.last_target for each in view.fight.fighters if not each.hidden)


class TurnControls(Generic[S]):
    def waiting_for(self, view: FightView, slot: Slot) -> list[Fighter[S]]:
        """Whose slot it is, in order. It ends when none of them `has_choice`.

        Those who are down or have passed need not be left out.
        """
        fighter = view.fight.fighter(slot.fighter)
        return [fighter] if fighter else []

    def has_choice(self, view: FightView, fighter: Fighter[S]) -> bool:
        """Whether it still has something to decide in the present slot."""
        return True

    def rank_target(
        self, view: FightView, fighter: Fighter[S], enemy: Fighter[S]
    ) -> tuple[Any, ...]:
        """Sort key for targets: the nearest, the last one, an attacker, the least attacked."""
        cells = view.cells_between(fighter, enemy)
        beset_by = view.once(_attackers_by_target, fighter)[enemy.id]
        is_last, is_attacker = enemy.id == fighter.last_target, enemy.last_target == fighter.id
        return cells is None, cells or 0, not is_last, not is_attacker, beset_by

    def next_step(self, view: FightView, fighter: Fighter[S], target: Fighter[S]) -> Step | None:
        """The sensible command against `target`, or None. It must be one that is not refused."""
        return None

    def buttons(
        self, view: FightView, fighter: Fighter[S], enemies: list[Fighter[S]]
    ) -> Iterable[Button]:
        """The few further buttons that belong in the channel, such as first aid for the dying.

        `enemies` are the standing ones of `fighter`, whose turn it is, the best target first.
        """
        return ()

    def options(
        self, view: FightView, fighter: Fighter[S], target: Fighter[S] | None
    ) -> Iterable[Option]:
        """All else that it can do. An entry with `hits` is left out if its `prepare` refuses."""
        return ()

    def answers(self, view: FightView, question: Question[Any]) -> Iterable[Button]:
        """The buttons for an open question. The sensible one has the style "main"."""
        return ()

    def may_decline(self, detail: Any) -> bool:
        """Whether a question only offers a chance, such as a reaction, that can be let go."""
        return False

    def is_formality(self, detail: Any) -> bool:
        """Whether a question leaves nothing to decide, so that a press answers it on the way."""
        return False

    def must_wait(self, fight: AnyFight, detail: Any) -> bool:
        """Whether the flow leaves a question alone for now, since others have to come first."""
        return False

    def opening_buttons(self, rules: ChannelRules) -> Sequence[Button]:
        """What the start of a fight offers its GM."""
        return ()
