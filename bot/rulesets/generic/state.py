"""What a sheet and a fighter of the plain tracker store."""

from typing import Annotated

from msgspec import Meta, field

from bot.combat.fight import Fight, Fighter
from bot.combat.parts import Nothing
from bot.combat.state import Amount, State, Track

MOST_COUNTERS = 20


class Stats(State):
    hit_points: Track = field(default_factory=Track)
    initiative_bonus: Amount = 0
    counters: Annotated[dict[str, Amount], Meta(max_length=MOST_COUNTERS)] = {}
    #: The usual attack: dice that must reach the target's `defence`, and the dice of its damage.
    attack: str | None = None
    damage: str | None = None
    defence: Amount | None = None
    #: In cells, on a map. Without a speed, it walks as far as it needs to.
    speed: Amount | None = None
    reach: Amount = 1


GenericFight = Fight[Stats, Nothing, Nothing]
GenericFighter = Fighter[Stats]
