"""What attacks, parries and dodges share: the weapon, the arm, and the ground."""

from collections.abc import Iterator

from msgspec import structs

from bot.arguments import SWITCH
from bot.combat.modifiers import Modifier, first_given
from bot.combat.rules import Setting
from bot.rulesets.dsa import light
from bot.rulesets.dsa.arguments import ArmedArgs, SurroundingsArgs
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.kinds import zone_name
from bot.rulesets.dsa.melee import crowd, distance
from bot.rulesets.dsa.obstacles import Obstacle
from bot.rulesets.dsa.rolls import divide, harder, typed_modifiers
from bot.rulesets.dsa.rules import CRAMPED_SWAP, NO_BONUS_FOR_NUMBERS
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has, level
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import ActionKind, Posture, Weapon, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

OUTNUMBERED_SUFFER = Setting(
    say, "dsa.unterzahl dsa.outnumbered", SWITCH, True, rule=NO_BONUS_FOR_NUMBERS
)

_SWAPPED = {"Stäbe": "Infanteriewaffen", "Infanteriewaffen": "Stäbe"}


def distance_of(situation: Situation, args: ArmedArgs) -> int | None:
    if args.distance is not None and not crowd.is_bare(args.crowd):
        return args.distance
    return distance.between(situation.fight, situation.actor, situation.opponent)


def crowd_of(situation: Situation, args: ArmedArgs, apart: int | None) -> crowd.Crowd:
    return crowd.crowd_of(
        situation, args.crowd, args.distance if crowd.is_bare(args.crowd) else apart
    )


def weapon_of(situation: Situation, args: ArmedArgs, *, second: bool) -> Weapon:
    """The named one, carried or standard; else the one in that hand."""
    stats = situation.stats
    weapon = (second and gear.second_weapon(stats)) or gear.main_weapon(stats)
    if args.weapon:
        weapon = gear.own_or_standard(
            args.weapon, stats, stats.weapons, situation.rules.rows(gear.WEAPONS)
        )
        weapon = gear.carried(stats.weapons, weapon.name) or weapon
    return structs.replace(weapon, reach=args.reach) if args.reach else weapon


def is_off_hand(situation: Situation, weapon: Weapon) -> bool:
    return weapon.name == situation.stats.held.second


def arm_of(situation: Situation, weapon: Weapon, *, with_shield: bool) -> Zone:
    return Zone.SHIELD_ARM if with_shield or is_off_hand(situation, weapon) else Zone.WEAPON_ARM


def weapon_obstacles(situation: Situation, args: ArmedArgs, weapon: Weapon) -> Iterator[Obstacle]:
    if args.weapon and (weapon.broken or weapon.name in situation.transient.dropped):
        yield Obstacle(say("weapon.gone", weapon=weapon.name))


def arm_obstacles(situation: Situation, arm: Zone) -> Iterator[Obstacle]:
    if wounds.is_ruined(situation.stats, arm):
        yield Obstacle(say("weapon.arm_ruined", arm=zone_name(arm)))


def announcement_obstacles(
    situation: Situation, weapon: Weapon, value: int, announced: int
) -> Iterator[Obstacle]:
    skill, restrict = values.talent_value(situation.stats, weapon.talent), situation.actor.restrict
    if announced > (most := max(0, value if skill is None else min(value, skill))):
        yield Obstacle(say("manoeuvre.too_much", total=restrict(announced), most=restrict(most)))


def require_value(situation: Situation, typed: int | None, stored: int | None, command: str) -> int:
    if (value := first_given(typed, stored)) is None:
        raise Refusal(why_no_value(situation, command))
    return value


def why_no_value(situation: Situation, command: str) -> Value:
    if situation.lacks_actor:
        return say("value.nobody", command=command)
    stats = situation.stats
    is_disarmed = stats.held.weapon is not None and gear.is_unarmed(gear.main_weapon(stats))
    if is_disarmed and command in ("at", "pa"):
        key = "value.disarmed"
    elif situation.own_fight and not situation.actor.sheet:
        key = "value.unknown_in_fight"
    else:
        key = "value.unknown"
    return say(key, command=command, name=command.upper())


def surrounding_modifiers(
    situation: Situation, args: SurroundingsArgs, role: ActionKind
) -> Iterator[Modifier]:
    yield light.darkness_modifier(situation, args, role)
    if (own := args.posture or situation.transient.posture) in (Posture.PRONE, Posture.KNEELING):
        yield fixed(situation.rules, f"own.{own}", role)
    theirs = args.their_posture or (
        situation.opponent and situation.opponent.stats.transient.posture
    )
    if theirs and theirs is not Posture.STANDING:
        yield fixed(situation.rules, f"opponent.{theirs}", role)
    if water := args.water if args.typed("water") else situation.scene.water:
        yield fixed(situation.rules, f"water.{water}", role)
    yield from typed_modifiers(args.harder)


def weapon_modifiers(
    situation: Situation, args: ArmedArgs, weapon: Weapon, role: ActionKind
) -> Iterator[Modifier]:
    if args.cramped if args.typed("cramped") else situation.scene.cramped:
        swapped = _SWAPPED.get(weapon.talent) if situation.rules.on(CRAMPED_SWAP) else None
        style = gear.style_of(situation.rules, swapped or weapon.talent)
        amount = style.cramped_at if role == "at" else style.cramped_pa
        yield harder(amount, say("why.cramped"), CRAMPED_SWAP if swapped else None)
    if args.wrong_hand or (is_off_hand(situation, weapon) and situation.stats.abilities_listed):
        skill = level(
            situation.stats, Ability.LEFT_HAND, Ability.TWO_WEAPONS_1, Ability.TWO_WEAPONS_2
        )
        yield harder(9 - 3 * skill, say("why.wrong_hand"))


def split_parts(situation: Situation) -> int:
    return 3 if has(situation.stats, Ability.BLADE_DANCER) else 2


def split_modifier(value: int, parts: int, share: int | None, name: Ability) -> Modifier:
    """Klingensturm and Klingenwand: an even part and 2, or the `share` that was chosen."""
    if share is not None and not 6 <= share <= value + 2 * parts - 6 * (parts - 1):
        raise Refusal(say("manoeuvre.bad_share", whole=value + 2 * parts))
    return Modifier((divide(value, parts) + 2 if share is None else share) - value, name.value)


def idle_options(
    situation: Situation, args: ArmedArgs, weapon: Weapon, apart: int | None
) -> Iterator[Value]:
    """Say why something that was typed has changed nothing, or might be missed."""
    if args.reach and apart is None:
        yield say("note.reach_without_distance")
    if args.distance is not None and not weapon.reach and not args.crowd and not situation.opponent:
        yield say("note.distance_without_reach")
    if (args.cramped or situation.scene.cramped) and not weapon.talent:
        yield say("note.cramped_without_talent")
    held = (None, situation.stats.held.weapon, situation.stats.held.second)
    is_elsewhere = args.weapon and weapon.name not in held and not gear.is_unarmed(weapon)
    if is_elsewhere and situation.own_fight:
        yield say("note.not_in_hand", weapon=weapon.name)
