"""What is stored of a Pathfinder fighter."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta, field

from bot.arguments import Number, Word, fold
from bot.combat.fight import Fight, Fighter
from bot.combat.state import State, Track
from bot.rulesets.pathfinder.damage_types import ENERGY, POINTS, Energy, Overcome
from bot.rulesets.pathfinder.sizes import Size
from bot.rulesets.pathfinder.speed import FASTEST
from bot.rulesets.pathfinder.turn.state import Pending, Scene
from bot.rulesets.pathfinder.weapons import Bonus, Weapon
from bot.rulesets.pathfinder.wording import say

MOST_WEAPONS = 20
MOST_SKILLS = 60
MOST_TRAITS = 60

ARMOR_CLASS = Number(-20, 9999)
CONSTITUTION = Number(1, 99)
REACH = Number(1, 40)

Score = Annotated[int, Meta(ge=0, le=99)]
Points = Annotated[int, Meta(ge=0, le=POINTS.high)]
Traits = Annotated[list[str], Meta(max_length=MOST_TRAITS)]

#: Each is an attribute of `Stats`.
ABILITY_NAMES = {
    "st str": "strength",
    "ge dex": "dexterity",
    "ko con kon": "constitution",
    "intelligenz int": "intelligence",
    "weisheit wis": "wisdom",
    "ch cha": "charisma",
}
TRAIT_NAMES = {
    "immun immune": "immunities",
    "empfindlich vulnerable": "vulnerabilities",
    "talente feats": "feats",
    "eigenschaften qualities": "qualities",
}

#: What effects can modify.
ATTACK, DAMAGE, AC, SAVES, CHECKS = "attack", "damage", "ac", "saves", "checks"
#: Each is an attribute of `Stats` and a key of effects, too.
SAVE_NAMES = {
    "zähigkeit fortitude fort zäh": "fortitude",
    "reflex reflex ref": "reflex",
    "willen will wille wil": "will",
}
SAVE_LABELS = {
    "fortitude": say("save.fortitude"),
    "reflex": say("save.reflex"),
    "will": say("save.will"),
}
EFFECT_KEYS = {
    "angriff attack": ATTACK,
    "schadensbonus damagebonus": DAMAGE,
    "rk ac": AC,
    "rettungswürfe saves rw": SAVES,
    "proben checks": CHECKS,
    **SAVE_NAMES,
}


class Stats(State):
    """A value that is None was never given."""

    hit_points: Track = field(default_factory=Track)
    temporary: int = 0
    stable: bool = False
    constitution: Annotated[int, Meta(ge=CONSTITUTION.low, le=CONSTITUTION.high)] | None = None
    armor_class: int | None = None
    touch_ac: int | None = None
    flat_footed_ac: int | None = None
    damage_reduction: Points = 0
    initiative_bonus: int = 0
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    #: In squares.
    reach: int = 1
    #: In feet.
    speed: Annotated[int, Meta(ge=0, le=FASTEST)] | None = None
    precise_shot: bool = False
    improved_precise_shot: bool = False
    skills: Annotated[dict[str, Bonus], Meta(max_length=MOST_SKILLS)] = {}
    #: The first is the usual one.
    weapons: Annotated[list[Weapon], Meta(max_length=MOST_WEAPONS)] = []
    size: Size = Size.MEDIUM
    base_attack: int | None = None
    cmb: int | None = None
    cmd: int | None = None
    strength: Score | None = None
    dexterity: Score | None = None
    intelligence: Score | None = None
    wisdom: Score | None = None
    charisma: Score | None = None
    #: "Con —", as the undead and constructs have it.
    lacks_constitution: bool = False
    #: What overcomes the damage reduction.
    overcome_by: Overcome = []
    spell_resistance: int | None = None
    resistances: dict[Energy, Points] = {}
    #: The nonlethal damage that has been taken.
    nonlethal: Points = 0
    #: These four hold names as they were typed or printed, in either language.
    immunities: Traits = []
    vulnerabilities: Traits = []
    feats: Traits = []
    qualities: Traits = []

    def has(self, names: str) -> bool:
        """Whether a feat or special quality has one of these: `"kampfreflexe combat-reflexes"`."""
        return is_listed(names, [*self.feats, *self.qualities])

    def skill(self, names: str) -> int | None:
        """The bonus of the skill that has one of these names."""
        return next((n for name, n in self.skills.items() if is_listed(names, [name])), None)

    def is_immune(self, energy: Energy) -> bool:
        return energy in _energies(self.immunities)

    def is_vulnerable(self, energy: Energy) -> bool:
        return energy in _energies(self.vulnerabilities)


def is_listed(names: str, traits: Sequence[str]) -> bool:
    return not set(map(fold, names.split())).isdisjoint(map(fold, traits))


def _energies(traits: Sequence[str]) -> list[Energy]:
    return [ENERGY.read(Word(each)) for each in traits if each in ENERGY]


def ability_modifier(score: int | None) -> int:
    return 0 if score is None else score // 2 - 5


PathfinderFighter: TypeAlias = Fighter[Stats]
PathfinderFight: TypeAlias = Fight[Stats, Scene, Pending]
