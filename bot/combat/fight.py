"""A channel's fight as it is stored. A game supplies the types of stats, scene and questions."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct, field

from bot.combat.board import Board, Cell
from bot.combat.rules import Settings
from bot.combat.state import Amount, State
from bot.combat.wording import say
from bot.wording import EVERYONE, GM_ONLY, Audience, Refusal, Restricted, Value

#: A game's own types: a fighter's stats (S), the scene (C) and a question's detail (Q).
S = TypeVar("S")
C = TypeVar("C")
Q = TypeVar("Q")
#: One kind of a question's detail.
D = TypeVar("D")

HEROES, OPPONENTS = "heroes", "opponents"
#: The id of a character who acts straight from a sheet, outside any fight. Fighters have higher
#: ones; a game may use lower ones to tell several stand-ins for raw numbers apart.
NOT_FIGHTING = 0
#: The key of an effect's bare modifier (`+2`), which is meant for every roll.
ALL_ROLLS = "all"
INITIATIVE = "ini"
MOST_EFFECTS = 30
#: Two for each fighter of the largest fight.
MOST_QUESTIONS = 500


class Slot(Struct, frozen=True, forbid_unknown_fields=True):
    """A turn within a round: a fighter's, or with `fighter` None a phase for everyone."""

    fighter: int | None
    part: str = ""


class Deadline(Struct, frozen=True, forbid_unknown_fields=True):
    """The start of `slot` in `round`; with no slot, the start of that round."""

    round: int
    slot: Slot | None = None


class Effect(State):
    name: str
    ends: Deadline | None = None
    modifiers: dict[str, Amount] = {}
    #: Dice of damage on each of the bearer's turns.
    damage: str | None = None
    #: The type of its modifiers, in a game where those of one type do not add up.
    bonus_type: str | None = None


class SheetSnapshot(State):
    """A sheet's lasting values when it was last merged with its fighter. See `lasting`."""

    name: str
    values: dict[str, Any]
    effects: list[Effect] = []


class Fate(StrEnum):
    """Why a fighter is out of the fight, whatever its values say."""

    DEAD = "dead"
    FLED = "fled"
    SURRENDERED = "surrendered"


class InitiativeDice(State):
    """Dice that were typed for a fighter's initiative, and that replace the game's."""

    dice: str
    #: The part of the present initiative that the next roll replaces.
    result: Amount


class TiePlace(State):
    """A place among equals that was set by hand. It counts at this initiative only."""

    initiative: Amount
    place: int


class Fighter(State, Generic[S]):
    id: int
    name: str
    stats: S
    side: str = OPPONENTS
    #: As rolled or typed. Turn order adds what wounds and effects do to it.
    base_initiative: Amount = field(default=0, name="initiative")
    #: Decides between equal initiatives, highest first.
    tiebreak: list[int] = []
    #: The player it belongs to; None for the GM's fighters.
    owner: str | None = None
    #: Who plays it meanwhile.
    stand_in: str | None = None
    #: The id of its owner's sheet, which gets its lasting values back.
    sheet: str | None = None
    #: By the id of each sheet that it was made from.
    snapshots: dict[str, SheetSnapshot] = {}
    hidden: bool = False
    #: It is `hidden` only because no hero sees it on the map, and appears when one does.
    hidden_by_fog: bool = False
    numbers_shown: bool = False
    effects: list[Effect] = []
    last_target: int | None = None
    #: Whom it waits for, having delayed its turn.
    behind: int | None = None
    #: Whether it plays itself. With None, the GM's fighters follow `Fight.automated`.
    automated: bool | None = None
    #: What it has used in the present turn, such as its attack, for games that keep no more.
    spent: dict[str, Amount] = {}
    #: Its last target again, if the table did not see it being chosen.
    secret_target: int | None = None
    fate: Fate | None = None
    initiative_dice: InitiativeDice | None = None
    #: Fighters with the same number share one initiative roll.
    group: int | None = None
    tie_place: TiePlace | None = None

    @property
    def player(self) -> str | None:
        return self.stand_in or self.owner

    @property
    def visible_to(self) -> Audience:
        """Who may know that it is there."""
        return Audience.of(self.owner, self.stand_in) if self.hidden else EVERYONE

    @property
    def stats_visible_to(self) -> Audience:
        """Who may see its numbers."""
        if self.owner or self.numbers_shown:
            return self.visible_to
        return Audience.of(self.stand_in) if self.stand_in else GM_ONLY

    def is_played_by(self, user: str) -> bool:
        return user in (self.owner, self.stand_in)

    def spend(self, key: str, amount: int = 1) -> None:
        self.spent[key] = self.spent.get(key, 0) + amount

    def worded(self) -> Value:
        return Restricted(self.name, self.visible_to, say("someone")) if self.hidden else self.name

    def restrict(self, value: Value, otherwise: Value = "?") -> Value:
        """Wrap one of its numbers for a public line: who may not see it reads `otherwise`."""
        return Restricted(value, self.stats_visible_to, otherwise)

    def give(self, effect: Effect, identity: Callable[[str], object]) -> None:
        """Add an effect, in place of any whose name has the same `identity`."""
        others = [each for each in self.effects if identity(each.name) != identity(effect.name)]
        if len(others) >= MOST_EFFECTS:
            raise Refusal(say("too_many_effects", who=self, most=MOST_EFFECTS))
        self.effects = [*others, effect]

    def modifiers(self, *keys: str) -> Iterator[tuple[str, int]]:
        """The name and amount of each effect that changes one of `keys`."""
        for effect in self.effects:
            if amount := sum(effect.modifiers.get(key, 0) for key in keys):
                yield effect.name, amount

    def effect_on(self, *keys: str) -> int:
        """What all its effects together add to `keys`."""
        return sum(amount for _, amount in self.modifiers(*keys)) if self.effects else 0


def nobody(stats: S) -> Fighter[S]:
    """A fighter without name or secrets, to hold numbers that were typed with a roll."""
    return Fighter(NOT_FIGHTING, "", stats, HEROES, numbers_shown=True)


class Question(State, Generic[Q]):
    """A decision that is still open, such as a parry. `fighter` answers it; with None, the GM."""

    id: int
    fighter: int | None
    detail: Q


class Template(State):
    """What some of the GM's fighters were like when they entered. See `templates`."""

    kind: str
    side: str
    #: Their key in `Fight.template_stats`.
    stats: int
    hidden: bool = False
    fighters: list[int] = []


class Fight(State, Generic[S, C, Q]):
    id: str
    game: str
    gm: str
    scene: C
    fighters: list[Fighter[S]] = []
    questions: list[Question[Q]] = []
    board: Board | None = None
    #: 0 during set-up.
    round: int = 0
    turn: Slot | None = None
    #: Counts every turn, so that a button knows when it is stale.
    turn_number: int = 0
    #: This round's finished slots. The next turn is the first other one, even after a re-sort.
    done: list[Slot] = []
    #: The slots whose start has been played in this round, so that a delay does not repeat it.
    begun: list[Slot] = []
    #: The ids of those who are done with the present turn, though they could still act.
    passed: list[int] = []
    #: Whether the GM's fighters play themselves.
    automated: bool = False
    paused: bool = False
    numbers_shown: bool = False
    last_id: int = 0
    #: What its GM has set without being one of the server's. It ends with the fight.
    settings: Settings = field(default_factory=Settings)
    #: For a game that is a file, the text that it began with.
    revision: str = ""
    templates: list[Template] = []
    #: Equal ones are kept once, and as JSON, since every command loads and saves them.
    template_stats: dict[int, str] = {}

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def fighter(self, fighter_id: int | None) -> Fighter[S] | None:
        if fighter_id is None:
            return None
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        return None

    @property
    def active(self) -> Fighter[S] | None:
        return self.fighter(self.turn.fighter) if self.turn else None

    def cell_of(self, fighter: Fighter[S]) -> Cell | None:
        """None unless it is on a map."""
        return self.board.cell_of(fighter.id) if self.board else None

    def board_with(self, *fighters: Fighter[S]) -> Board | None:
        """The map, if all of them are on it."""
        board = self.board
        return board if board and all(each.id in board.tokens for each in fighters) else None

    def cells_between(self, one: Fighter[S], other: Fighter[S]) -> int | None:
        """None unless both are on a map."""
        return self.board.distance_between(one.id, other.id) if self.board else None

    def group_of(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        """All who share its initiative roll, itself among them; the hidden last."""
        if fighter.group is None:
            return [fighter]
        members = (each for each in self.fighters if each.group == fighter.group)
        return sorted(members, key=lambda each: each.hidden)

    def enemies_of(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        """The other sides; where all stand on one side, everybody else."""
        enemies = [other for other in self.fighters if other.side != fighter.side]
        return enemies or [other for other in self.fighters if other is not fighter]

    def allies_of(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        not_allied = {fighter.id, *(enemy.id for enemy in self.enemies_of(fighter))}
        return [other for other in self.fighters if other.id not in not_allied]

    def ask(self, fighter: Fighter[S] | None, detail: Q) -> Question[Q]:
        if len(self.questions) >= MOST_QUESTIONS:
            raise Refusal(say("too_many_questions", most=MOST_QUESTIONS))
        question = Question(self.new_id(), fighter.id if fighter else None, detail)
        self.questions.append(question)
        return question

    def asked_of(self, fighter: Fighter[S], kind: type[D]) -> list[D]:
        """The details of the fighter's open questions of that kind."""
        own = (each.detail for each in self.questions if each.fighter == fighter.id)
        return [detail for detail in own if isinstance(detail, kind)]

    def drop_questions(self, fighter: Fighter[S], *kinds: type) -> None:
        """Close the fighter's questions of these kinds without an answer."""
        self.questions = [
            each
            for each in self.questions
            if each.fighter != fighter.id or not isinstance(each.detail, kinds)
        ]

    def in_rounds(self, rounds: int) -> Deadline:
        """The deadline at the present turn, so many rounds from now."""
        return Deadline(max(self.round, 1) + rounds, self.turn)


AnyFight: TypeAlias = Fight[Any, Any, Any]
AnyFighter: TypeAlias = Fighter[Any]
