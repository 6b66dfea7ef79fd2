"""What a fight keeps until somebody answers: rolls that lack a target number, and due checks."""

from enum import StrEnum
from typing import TypeAlias

from bot.rulesets.mechwarrior.state import Location, Part, Side
from bot.table.state import State


class Manner(StrEnum):
    WEAPON = "weapon"
    PUNCH = "punch"
    KICK = "kick"
    PUSH = "push"
    CHARGE = "charge"
    DFA = "dfa"
    INFANTRY = "infantry"
    BOMB = "bomb"


class Strike(State):
    """What lands if an attack hits."""

    manner: Manner
    #: Of one missile or shell where `cluster` is set.
    damage: int
    weapon: str = ""
    #: The column of the cluster table, or 0.
    cluster: int = 0
    cluster_bonus: int = 0
    #: The damage that shares one location roll; 0 for all of it.
    group: int = 0
    side: Side = Side.FRONT
    aim: Location | None = None
    aim_part: Part | None = None
    #: What the attacker takes in a charge or a death from above.
    recoil: int = 0
    spares_self: bool = False
    at_infantry: bool = False
    in_the_open: bool = False


class Attempt(State):
    """An attack whose dice have fallen."""

    strike: Strike
    total: int
    modifier: int
    fumbled: bool = False
    target: int | None = None
    #: The part of `modifier` that a shielding unit adds, and that unit.
    shielding: int = 0
    shield: int | None = None
    cluster_dice: int | None = None
    #: A second target gets what missed the first.
    takes_rest: bool = False
    #: A Streak launcher, which pays for the shot only if it hits.
    locking: int | None = None


class Stake(StrEnum):
    """What a failed check costs."""

    KNOCKOUT = "knockout"
    WEAPON = "weapon"
    AMMUNITION = "ammunition"
    DISPERSION = "dispersion"
    FALL = "fall"
    LEGS = "legs"
    MOTIVE = "motive"
    HALT = "halt"
    INJURY = "injury"


class Risk(State):
    stake: Stake
    #: Levels of a fall, or the damage of a dispersion.
    amount: int = 0
    #: The weapon or the bin at stake.
    item: int | None = None
    #: The piloting skill, which decides between kneeling and falling.
    skill: int = 0
    in_water: bool = False


class OpenAttack(State, tag="attack"):
    attacker: int
    attempts: list[Attempt]


class OpenCheck(State, tag="check"):
    fighter: int
    risk: Risk
    total: int
    modifier: int


class DuePiloting(State, tag="piloting"):
    """Its modifiers come from the state of the 'Mech when it is rolled."""

    causes: list[str]


class Brawl(State, tag="brawl"):
    """A melee attack on foot, announced and not yet rolled."""

    attacker: int
    dice: str
    skill: int
    modifier: int
    tn: int | None = None
    special: str | None = None
    opens: bool = False
    knocks_out: bool = False
    roll_on: bool = True


Question: TypeAlias = OpenAttack | OpenCheck | DuePiloting | Brawl
