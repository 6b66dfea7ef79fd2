"""Everything that is stored: a sheet, what a fight adds to it, the scene and open questions."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from bot.combat.fight import Fight, Fighter
from bot.combat.state import State, Track

Small = Annotated[int, Meta(ge=-999, le=999)]
Count = Annotated[int, Meta(ge=0, le=999)]
Label = Annotated[str, Meta(max_length=120)]
Figure = Annotated[str, Meta(min_length=1, max_length=200)]
Reach = Annotated[str, Meta(pattern="^H?N?S?P?$")]
Bands = Annotated[tuple[Small, ...], Meta(max_length=5)]
Attribute = Literal["MU", "KL", "IN", "CH", "FF", "GE", "KO", "KK"]
Size = Literal["tiny", "very_small", "small", "medium", "large", "very_large"]
Water = Literal["knee", "hip", "shoulder", "submerged"]
StrikeKind = Literal["melee", "shot", "thrown", "spell"]
ActionKind = Literal["at", "pa"]

ACTIONS_A_ROUND = 2
MOST_ITEMS = 40
MOST_ENTRIES = 600
MOST_STRENGTHS = 6
#: Of a liturgy.
HIGHEST_GRADE = 6


class Zone(StrEnum):
    HEAD = "head"
    CHEST = "chest"
    BACK = "back"
    BELLY = "belly"
    SHIELD_ARM = "shield_arm"
    WEAPON_ARM = "weapon_arm"
    LEFT_LEG = "left_leg"
    RIGHT_LEG = "right_leg"
    #: For wounds that have no zone.
    BODY = "body"


class Posture(StrEnum):
    PRONE = "prone"
    KNEELING = "kneeling"
    STANDING = "standing"
    FLYING = "flying"


class Quality(StrEnum):
    NONE = "none"
    FEINT = "feint"
    GOOD = "good"
    LUCKY = "lucky"
    CRITICAL = "critical"


class Manoeuvre(StrEnum):
    PLAIN = "plain"
    THRUST = "thrust"
    DEATHBLOW = "deathblow"
    KNOCKDOWN = "knockdown"
    TRIP = "trip"
    SWEEP = "sweep"
    LUNGE = "lunge"
    CHARGE = "charge"
    HAMMER = "hammer"
    FLURRY = "flurry"
    BASH = "bash"
    DISARM = "disarm"
    STUN = "stun"
    PUNCH = "punch"
    SWING = "swing"
    KICK = "kick"
    GRIP = "grip"
    PIN = "pin"
    TAKEDOWN = "takedown"
    CHOKE = "choke"
    THROW = "throw"
    CLINCH = "clinch"
    HEADLOCK = "headlock"
    CLOSER = "closer"
    FARTHER = "farther"
    PASSING = "passing"


# The sheet


class Item(State):
    """An item has the name "" while it is known only by typed values."""

    name: Label
    bf: Small | None = None
    unbreakable: bool = False
    broken: bool = False
    #: A finished AT, PA or FK value as it was typed; it beats the derived one.
    at: Small | None = None
    pa: Small | None = None
    #: The attributes that a player has set, which neither a table nor an import overwrites.
    typed: Annotated[list[Label], Meta(max_length=MOST_ITEMS)] = []


class Weapon(Item):
    talent: Label = ""
    tp: Label | None = None
    stuns: bool = False
    #: TP/KK, as threshold and step.
    strength: tuple[Count, Annotated[int, Meta(ge=1, le=99)]] | None = None
    wm: tuple[Small, Small] = (0, 0)
    parries: bool = True
    ini: Small = 0
    reach: Reach = ""
    specialised: bool = False
    #: What a Waffenmeister takes off a manoeuvre's Erschwernis, by its Sonderfertigkeit.
    eased: Annotated[dict[Label, Count], Meta(max_length=MOST_ITEMS)] = {}


class Missile(Item):
    talent: Label = ""
    tp: Label | None = None
    stuns: bool = False
    ranges: Bands = ()
    tp_by_range: Bands = ()
    specialised: bool = False
    #: None while nobody counts.
    ammunition: Count | None = None
    loading: Count = 0


class Shield(Item):
    wm: tuple[Small, Small] = (0, 0)
    ini: Small = 0
    is_parrying_weapon: bool = False


class Armour(State):
    name: Label
    rs: dict[Zone, Count] = {}
    #: Its share of the BE, which is rounded only in the sum.
    be: Annotated[float, Meta(ge=0, le=99)] = 0.0
    #: Named by Rüstungsgewöhnung I.
    familiar: bool = False


class Loadout(State):
    """What is held and worn. Items are meant by name."""

    weapon: Label | None = None
    second: Label | None = None
    shield: Label | None = None
    shield_on_back: bool = False
    missile: Label | None = None
    armour: Annotated[list[Armour], Meta(max_length=MOST_ITEMS)] = []


class Talent(State):
    value: Small
    attributes: Annotated[list[Attribute], Meta(max_length=3)] = []
    #: The eBE is `BE × factor − offset`.
    be_factor: Count = 0
    be_offset: Count = 0


class Care(State):
    """What Heilkunde Wunden has earned its patient for the next night."""

    treatments: Count = 0
    life: Count = 0
    #: On the KO check to heal a wound.
    ease: Count = 0


class Spell(State):
    """What a spell or liturgy does. Its figures are formulas, see `magic/formulas.py`."""

    #: In actions.
    duration: Figure | None = None
    #: In AsP. A liturgy has `karma` or a `grade` instead.
    cost: Figure | None = None
    karma: Figure | None = None
    grade: Annotated[int, Meta(ge=0, le=HIGHEST_GRADE)] | None = None
    resisted: bool = False
    hardness: Figure | None = None
    #: TP, or with `direct` SP.
    dice: Figure | None = None
    direct: Figure | None = None
    healing: Figure | None = None
    elemental: bool = False
    woundless: bool = False
    #: The effect on its targets, which lasts for `rounds`.
    changes: Figure | None = None
    rounds: Figure | None = None
    #: Those that the menu offers.
    strengths: Annotated[
        list[Annotated[int, Meta(ge=1, le=99)]], Meta(max_length=MOST_STRENGTHS)
    ] = []


# What a fight adds


class Spent(State):
    """What a fighter has declared and used in this round."""

    attacks: Count = 0
    defences: Count = 0
    #: Actions that were neither.
    others: Count = 0
    #: Those of them that took one action and had nothing to do with fighting.
    short_actions: Count = field(default=0, name="chores")
    free: Count = 0
    extra: Count = 0
    shots: Count = 0
    #: Parts of a Klingenwand that are paid for and not yet rolled.
    wall: Count = 0
    converted: Literal["attack", "defence"] | None = None
    #: Cells covered with the action Bewegen; None without that action.
    moved: Count | None = None
    fumbled: bool = False
    #: Lets the others of a shared phase go first.
    yields: bool = False
    #: Who has had a Passierschlag from this fighter.
    struck: list[int] = []
    #: Whose dodge or Nachschritt has just granted this fighter no Passierschlag.
    denied: list[int] = []


class Cast(State):
    """One use of a spell or liturgy, with all that was chosen at its start."""

    #: Empty for raw numbers.
    name: Label
    spell: Spell
    #: The spell or talent that is rolled, or three attributes.
    check: Label
    skill: Small
    attributes: list[Attribute] = []
    harder: Small = 0
    specialised: bool = False
    ebe: Count | None = None
    strength: Count = 0
    targets: list[int] = []
    #: How many it is cast on, also where they are only names.
    count: Annotated[int, Meta(ge=1, le=999)] = 1
    mr: Count | None = None
    near: bool = False
    is_liturgy: bool = False
    is_described: bool = False
    #: Its ZfP*, if it was rolled at its start because its time depends on them.
    points: Count | None = None


class Task(State):
    """An action that goes on into later rounds."""

    name: Label
    actions_left: Count
    #: With one, the task stays after its last action, until the spell is rolled.
    cast: Cast | None = None
    loads: bool = False
    #: Its actions count for the next shot.
    aims: bool = False
    #: It is the time that a shot already rolled has still to take.
    is_owed: bool = False


class Lunge(State):
    target: int
    attacks: Count = 0
    hits: Count = 0


class Edge(State):
    """What a Meisterparade or Binden has earned against `opponent`."""

    opponent: int | None
    amount: Small
    attack_only: bool = False


class FreshWounds(State):
    """The latest wounds, which willpower may still overcome."""

    zone: Zone
    count: Count


class Transient(State):
    """What lasts for one fight, and never goes back to the sheet."""

    spent: Spent = field(default_factory=Spent)
    posture: Posture = Posture.STANDING
    ini_die: Small = 0
    #: The temporary changes, which Orientieren takes away.
    ini_shift: Small = 0
    ini_lost_to_wounds: Small = 0
    #: It entered with no INI-Basis, so one that is typed later is not added on top.
    ini_without_base: bool = False
    surprised: bool = False
    hasted: bool = False
    #: On the next action, from a failed manoeuvre.
    penalty: Count = 0
    #: On the next parry, from an enemy's Binden.
    bound: Count = 0
    edge: Edge | None = None
    needs_position: bool = False
    dropped: Annotated[list[Label], Meta(max_length=MOST_ITEMS)] = []
    unloaded: Annotated[list[Label], Meta(max_length=MOST_ITEMS)] = []
    task: Task | None = None
    #: Actions spent aiming, with no other action since.
    aimed: Count = 0
    lunge: Lunge | None = None
    #: Whom it last attacked in melee.
    engaged: int | None = None
    #: Who has hold of it by a manoeuvre of Ringen.
    held_by: int | None = None
    shoots: bool = False
    #: It has drawn or used a weapon, so `shoots` tells which kind is in its hands.
    has_drawn: bool = False
    #: Umwandeln, declared ahead for the next round.
    will_convert: ActionKind | None = None
    fainted: bool = False
    revived: bool = False
    bandaged: bool = False
    #: Rounds left: until it wakes, until it dies, and of fighting on by willpower.
    waking: Count | None = None
    dying: Count | None = None
    holding_on: Count = 0
    #: Rounds that it still lies senseless after a Betäubungsschlag.
    stunned: Count = 0
    fresh_wounds: FreshWounds | None = None
    #: They are still there, but bring no penalty in this fight.
    ignored_wounds: dict[Zone, Count] = {}


class Stats(State):
    attributes: dict[Attribute, Count] = {}
    life: Track = field(default_factory=Track)
    endurance: Track = field(default_factory=Track)
    astral: Track = field(default_factory=Track)
    karma: Track = field(default_factory=Track)
    wounds: dict[Zone, Count] = {}
    care: Care = field(default_factory=Care)
    #: The Leiteigenschaft, for Meisterliche Regeneration.
    guiding: Attribute = "KL"
    mr: Small | None = None
    at_base: Small | None = None
    pa_base: Small | None = None
    fk_base: Small | None = None
    ini_modifier: Small = 0
    # Typed values that beat the derived ones.
    ini_base: Small | None = None
    ini_dice: Annotated[int, Meta(ge=1, le=9)] | None = None
    dodge: Small | None = None
    speed: Count | None = None
    wound_threshold: Count | None = None
    be: Count | None = None
    rs: Count | None = None
    zone_rs: dict[Zone, Count] = {}
    #: Beneath any armour, in every zone.
    natural_rs: Count = 0
    #: Schlechte Eigenschaften, such as Goldgier.
    flaws: Annotated[dict[Label, Count], Meta(max_length=MOST_ITEMS)] = {}
    size: Size | None = None
    tracks_endurance: bool = False
    #: Sonderfertigkeiten, Vorteile and Nachteile.
    abilities: Annotated[list[Label], Meta(max_length=MOST_ENTRIES)] = []
    #: Until they are listed in full, a fighter is taken to know every manoeuvre.
    abilities_listed: bool = False
    talents: Annotated[dict[Label, Talent], Meta(max_length=MOST_ENTRIES)] = {}
    spells: Annotated[dict[Label, Talent], Meta(max_length=MOST_ENTRIES)] = {}
    #: The spells and liturgies that the player has described.
    spellbook: Annotated[dict[Label, Spell], Meta(max_length=MOST_ENTRIES)] = {}
    #: AT and PA of each melee talent.
    combat: Annotated[dict[Label, tuple[Small, Small]], Meta(max_length=MOST_ITEMS)] = {}
    weapons: Annotated[list[Weapon], Meta(max_length=MOST_ITEMS)] = []
    missiles: Annotated[list[Missile], Meta(max_length=MOST_ITEMS)] = []
    shields: Annotated[list[Shield], Meta(max_length=MOST_ITEMS)] = []
    held: Loadout = field(default_factory=Loadout)
    sets: Annotated[list[Loadout], Meta(max_length=MOST_ITEMS)] = []
    #: The abilities and gear that the last import brought; all others are the player's.
    imported: Annotated[list[Label], Meta(max_length=2 * MOST_ENTRIES)] = []
    transient: Transient = field(default_factory=Transient, name="bout")


# The scene


class Lighting(State):
    """The strongest of each kind."""

    ambient: Count = 0
    shadow: Count = 0
    light: Count = 0
    obstruction: Count = 0


class Pair(State):
    fighters: tuple[int, int]
    #: 0 to 3 for H, N, S and P, which is also the distance in hexes.
    distance: Count


class Scene(State):
    lighting: Lighting = field(default_factory=Lighting)
    cramped: bool = False
    water: Water | None = None
    tracks_endurance: bool = False
    self_defence: bool = False
    pairs: list[Pair] = []
    #: The sides that have used Taktik.
    briefed: list[str] = []


# Questions


class Damage(State):
    """All that is known of an attack's damage before its dice fall."""

    dice: str | None = None
    quality: Quality = Quality.NONE
    #: By the catalogue key of their source.
    bonuses: dict[str, int] = {}
    weapon_factor: int = 1
    factor: int = 1
    is_halved: bool = False
    stuns: bool = False
    ignores_armour: bool = False
    threshold_shift: int = 0
    extra_wounds: int = 0
    zone: Zone | None = None


class Strike(State, tag="strike"):
    """An attack that has hit, and waits for the defence."""

    attacker: int | None
    damage: Damage
    kind: StrikeKind = "melee"
    manoeuvre: Manoeuvre = Manoeuvre.PLAIN
    weapon: str | None = None
    feint: int = 0
    halved: bool = False
    #: The whole Ansage, and the part of it that hardens a knock-down.
    announced: int = 0
    push: int = 0
    #: The Erschwernis from all causes together.
    hardness: int = 0
    #: It was meant for someone else in the crowd.
    strayed: bool = False
    #: Of the Wuchtschlag family.
    heavy: bool = False
    distance: int | None = None
    steps: int = 0
    crowd: int = 0
    #: A missile from very near, or a spell from less than its longest range.
    near: bool = False


class Stray(State, tag="stray"):
    """A hit on someone in a crowd that was typed as a number: who is it?"""

    strike: Strike


class Unrolled(State, tag="unrolled"):
    """A hit with a weapon whose TP nobody has given."""

    strike: Strike
    victim: int


class Opening(State, tag="opening"):
    """A chance for a Passierschlag or a Nachschritt."""

    target: int
    may_strike: bool = True
    may_follow: bool = False
    moving: bool = False
    #: Before the step, if there was one.
    distance: int | None = None


class Willpower(State, tag="willpower"):
    """A chance to ignore a fresh wound, or else to fight on at the last few LE."""

    against_wound: bool = False


class SpellReady(State, tag="spell"):
    """A spell whose actions are spent, and whose check is due."""


class Disturbance(State, tag="disturbance"):
    """A hit on a caster, who needs Selbstbeherrschung to go on."""

    sp: int
    #: The sheet has all that the check needs. If not, the table rolls it.
    can_roll: bool


Pending: TypeAlias = Strike | Stray | Unrolled | Opening | Willpower | SpellReady | Disturbance
DsaFighter: TypeAlias = Fighter[Stats]
DsaFight: TypeAlias = Fight[Stats, Scene, Pending]
