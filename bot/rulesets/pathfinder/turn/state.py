"""What a fight stores beside its fighters: who fights whom, and the open questions."""

from typing import Literal, TypeAlias

from msgspec import field

from bot.combat.board import Cell
from bot.combat.fight import Question
from bot.combat.state import Amount, State

Cause: TypeAlias = Literal["move", "shot", "stand", "spell", "manoeuvre", "action"]
AttemptKind: TypeAlias = Literal["charge", "manoeuvre", "cast", "shot", "shots"]


class Scene(State):
    """All keys are fighters' ids."""

    #: The attacks of opportunity that each has made since its last turn began.
    opportunities: dict[int, Amount] = {}
    #: Whom each holds in a grapple.
    holds: dict[int, int] = {}
    #: Whom each has last attacked, if that was in melee. It stands in for the map.
    melee: dict[int, int] = {}


class Opportunity(State, tag="opportunity"):
    """The chance of an attack of opportunity."""

    target: int
    cause: Cause
    #: Where a target on the move passed by, and falls if the attack drops it.
    cell: Cell | None = None


class Attempt(State, tag="attempt"):
    """An action that waits for the attacks of opportunity that it has provoked."""

    kind: AttemptKind = field(name="deed")
    #: The command's options, to be sent again.
    text: str
    targets: list[int] = []
    #: What those attacks have dealt.
    damage_taken: Amount = 0


Pending: TypeAlias = Opportunity | Attempt
Chance: TypeAlias = Question[Opportunity]
