"""Damage to a 'Mech: armour, then structure, then on to the next location inward."""

from dataclasses import dataclass, replace

from bot.combat.checks import about
from bot.combat.rules import Rule
from bot.combat.state import Track
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage import containment, criticals, injuries
from bot.rulesets.mechwarrior.damage.criticals import Explosion
from bot.rulesets.mechwarrior.figures import figure, per_step
from bot.rulesets.mechwarrior.questions import PilotingCause
from bot.rulesets.mechwarrior.sheets import anatomy, gear
from bot.rulesets.mechwarrior.sheets.completion import destroy
from bot.rulesets.mechwarrior.state import MOST_COUNTED, Location, Part, Section, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Value, commas


@dataclass(frozen=True, slots=True)
class Hit:
    damage: int
    location: Location
    from_behind: bool = False
    #: A 2 on the location table: a critical roll even if the armour holds.
    through_armor: bool = False
    glancing: bool = False
    #: An explosion, which never meets armour.
    internal: bool = False
    aimed_at: Part | None = None
    #: The location dice, for show.
    dice: Value = ""
    #: One of many, so that its line may move behind the details button.
    is_minor: bool = False
    no_criticals: bool = False


@dataclass(frozen=True, slots=True)
class Absorbed:
    location: Location
    armor: int
    structure: int


def absorb(unit: Unit, location: Location, damage: int, hit: Hit) -> Absorbed:
    """What one location takes of the damage that reaches it."""
    armor = 0 if hit.internal else armor_facing(unit, location, hit).lose(damage)
    return Absorbed(location, armor, unit.sections[location].structure.lose(damage - armor))


def armor_facing(unit: Unit, location: Location, hit: Hit) -> Track:
    section = unit.sections[location]
    return section.rear if hit.from_behind and location in anatomy.TORSOS else section.armor


def strike(battle: Battle, victim: MechFighter, hit: Hit) -> None:
    unit, left = victim.stats.unit, hit.damage
    location: Location | None = hit.location
    through_armor, dice = hit.through_armor, hit.dice
    while left > 0 and location:
        if not anatomy.is_lost(unit, location):
            had_cockpit = not anatomy.hits(unit, Part.COCKPIT)
            taken = absorb(unit, location, left, hit)
            _report_absorbed(battle, victim, hit, taken, left, dice)
            _count_damage(battle, victim, taken.armor + taken.structure)
            _after_damage(battle, victim, hit, taken, rolls=bool(taken.structure) + through_armor)
            if had_cockpit and anatomy.hits(unit, Part.COCKPIT):
                injuries.injure_in_cockpit(battle, victim, left - taken.armor)
            elif location is Location.HEAD is anatomy.cockpit_location(unit):
                injuries.head_hit(battle, victim)
            left, through_armor, dice = left - taken.armor - taken.structure, False, ""
        if left and hit.internal and anatomy.has_case(unit, location):
            battle.report.add(about(victim, say("damage.vented")))
            return
        location = anatomy.INWARD.get(location)


def _report_absorbed(
    battle: Battle, victim: MechFighter, hit: Hit, taken: Absorbed, damage: int, dice: Value
) -> None:
    unit = victim.stats.unit
    armor = None if hit.internal else armor_facing(unit, taken.location, hit)
    left = points_left(armor, unit.sections[taken.location], taken)
    is_rear = hit.from_behind and taken.location in anatomy.TORSOS
    where = Joined((anatomy.place(unit, taken.location), say("damage.rear") if is_rear else ""))
    # What moves on shows how much the location before could take.
    amount = damage if damage == hit.damage and not hit.internal else victim.restrict(damage, "…")
    report_hit(battle, hit_line(victim, amount, where, dice, left), is_minor=hit.is_minor)


def report_hit(battle: Battle, line: Value, *, is_minor: bool) -> None:
    """Anyone can watch where a hit lands, even if its line may move behind a button."""
    if is_minor:
        battle.report.working(line, audience=EVERYONE)
    else:
        battle.report.add(line)


def points(name: str, track: Track) -> Value:
    return say("damage.points", name=say(f"track.{name}"), now=track.now, full=track.full)


def points_left(armor: Track | None, section: Section, taken: Absorbed) -> Value:
    """The armour that was struck, and the structure if that has suffered."""
    structure = points("structure", section.structure) if taken.structure else ""
    return commas((points("armor", armor) if armor else "", structure))


def hit_line(victim: MechFighter, damage: Value, where: Value, dice: Value, left: Value) -> Value:
    line = say("damage.hit", damage=damage, location=where)
    rolled = say("damage.dice", dice=dice) if dice else ""
    return Joined((Joined((line, rolled)), victim.restrict(left, "")), ": ")


def _count_damage(battle: Battle, victim: MechFighter, damage: int) -> None:
    if battle.fight_with(victim):
        this_round = victim.stats.now.round
        before = per_step(battle.rules, "damage_per_step", this_round.damage_taken)
        this_round.damage_taken = min(MOST_COUNTED, this_round.damage_taken + damage)
        if per_step(battle.rules, "damage_per_step", this_round.damage_taken) > before:
            battle.piloting_causes.append((victim, PilotingCause.DAMAGE))


def _after_damage(
    battle: Battle, victim: MechFighter, hit: Hit, taken: Absorbed, rolls: int
) -> None:
    unit, location = victim.stats.unit, taken.location
    if anatomy.is_lost(unit, location):
        lose_location(battle, victim, location, "destroyed")
        return
    roll = criticals.critical_roll(battle.rules, taken.structure, glancing=hit.glancing)
    aimed = hit.aimed_at if location is hit.location else None
    for _ in range(0 if hit.no_criticals else rolls):
        if not anatomy.is_lost(unit, location):
            row = criticals.roll_critical(battle, victim, roll)
            suffer_criticals(battle, victim, location, row, aimed)


def suffer_criticals(
    battle: Battle,
    victim: MechFighter,
    location: Location,
    row: criticals.CriticalRow,
    aimed: Part | None = None,
) -> None:
    if row.tears_off and location not in anatomy.TORSOS:
        lose_location(battle, victim, location, "torn_off")
    elif row.hits:
        for explosion in criticals.strike_slots(battle, victim, location, row.hits, aimed):
            explode(battle, victim, explosion)


def lose_location(battle: Battle, victim: MechFighter, location: Location, how: str) -> None:
    unit = victim.stats.unit
    standing = [at for at in unit.sections if at is location or not anatomy.is_lost(unit, at)]
    destroy(unit, location)
    lost = [at for at in standing if anatomy.is_lost(unit, at)]
    battle.report.result(
        about(victim, say(f"damage.{how}", where=commas(anatomy.place(unit, at) for at in lost)))
    )
    if set(lost) & set(anatomy.legs_of(unit)):
        battle.piloting_causes.append((victim, PilotingCause.LEG))


def explode(
    battle: Battle, victim: MechFighter, explosion: Explosion, *rules: Rule, is_placed: bool = True
) -> None:
    """Hurt unit and pilot. Without a record sheet, the player books the unit's damage."""
    unit, location = victim.stats.unit, explosion.location
    damage = victim.restrict(explosion.damage)
    battle.report.result(
        about(victim, say("damage.explodes", what=explosion.what, damage=damage)), *rules
    )
    battle.report.fact(explosion=explosion.damage)
    if unit.kind is UnitKind.MECH and is_placed:
        hit = Hit(explosion.damage, location, internal=True)
        if gear.slots_with(unit, gear.Gear.CASE_II, [location]):
            is_safe = containment.vent_case_ii(battle, victim, location, explosion.damage)
            hit = replace(hit, damage=1, no_criticals=is_safe)
        strike(battle, victim, hit)
    else:
        containment.explode_inside(battle, victim, location, explosion.damage)
    injuries.injure(battle, victim, figure(battle.rules, "explosion_dice"), "explosion", *rules)
    is_contained = any(
        anatomy.has_case(unit, at) for at in (location, anatomy.INWARD.get(location, location))
    )
    if explosion.is_ammunition and not is_contained:
        battle.blasts.append((victim, explosion.damage))
