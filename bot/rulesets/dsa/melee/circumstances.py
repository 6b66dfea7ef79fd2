"""What attacks, parries and dodges have in common: their options, and the ground they share."""

from collections.abc import Iterator

from msgspec import structs

from bot.arguments import (
    SWITCH,
    WORD,
    Number,
    find,
    flag,
    option,
    pick,
    positional,
)
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier
from bot.combat.rules import Setting
from bot.rulesets.dsa import kinds, light
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.melee import crowd, distance
from bot.rulesets.dsa.rolls import divide, harder, typed_modifiers
from bot.rulesets.dsa.rules import CRAMPED_SWAP, NO_BONUS_FOR_NUMBERS
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has, level
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Posture, Role, Weapon, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

OUTNUMBERED_SUFFER = Setting(
    say, "dsa.unterzahl dsa.outnumbered", SWITCH, True, rule=NO_BONUS_FOR_NUMBERS
)

_SWAPPED = {"Stäbe": "Infanteriewaffen", "Infanteriewaffen": "Stäbe"}


class Surroundings(light.Seeing, kinds.Valued):
    distance = option("dk distance", kinds.DISTANCE)
    posture = positional("haltung posture", kinds.POSTURE)
    their_posture = option("gegnerhaltung their-posture", kinds.POSTURE)
    water = option("wasser water", kinds.WATER)


class Armed(Surroundings):
    reach = option("wdk reach", kinds.REACH)
    crowd = option("konfusion crowd getümmel", crowd.CrowdKind())
    weapon = option("waffe weapon", WORD)
    cramped = flag("beengt cramped")
    convert = flag("umwandeln convert")
    extra = flag("zusatz extra")
    wrong_hand = flag("falsche-hand wrong-hand")
    share = option("anteil share", Number(6, 99))


def distance_of(at: Situation, args: Armed) -> int | None:
    if args.distance is not None and not crowd.is_bare(args.crowd):
        return args.distance
    return distance.between(at.fight, at.actor, at.opponent)


def crowd_of(at: Situation, args: Armed, apart: int | None) -> crowd.Crowd:
    return crowd.crowd_of(at, args.crowd, args.distance if crowd.is_bare(args.crowd) else apart)


def weapon_of(ctx: RuleContext, at: Situation, args: Armed, *, second: bool) -> Weapon:
    """The named one, carried or standard; else the one in that hand."""
    stats = at.stats
    weapon = (second and gear.second_weapon(stats)) or gear.main_weapon(stats)
    if args.weapon:
        own = [(each.name, each) for each in stats.weapons]
        if find(args.weapon.text, own):
            weapon = pick(args.weapon, own, say("what.gear"))
        else:
            rows = gear.by_name(at.rules.rows(gear.WEAPONS))
            row = pick(args.weapon, rows, say("what.gear"))
            weapon = gear.carried(stats.weapons, row.name) or row.item(stats)
        if weapon.broken or weapon.name in at.bout.dropped:
            ctx.forbid(say("weapon.gone", weapon=weapon.name))
    return structs.replace(weapon, reach=args.reach) if args.reach else weapon


def is_off_hand(at: Situation, weapon: Weapon) -> bool:
    return weapon.name == at.stats.held.second


def require_arm(ctx: RuleContext, at: Situation, *, off_hand: bool) -> Zone:
    arm = Zone.SHIELD_ARM if off_hand else Zone.WEAPON_ARM
    if wounds.is_ruined(at.stats, arm):
        ctx.forbid(say("weapon.arm_ruined", arm=wounds.zone_name(arm)))
    return arm


def require_value(at: Situation, typed: int | None, stored: int | None, command: str) -> int:
    if (value := stored if typed is None else typed) is not None:
        return value
    if at.lacks_actor:
        raise Refusal(say("value.nobody", command=command))
    is_disarmed = at.stats.held.weapon is not None and gear.is_unarmed(gear.main_weapon(at.stats))
    key = "unknown_in_fight" if at.own_fight and not at.actor.sheet else "unknown"
    key = "disarmed" if is_disarmed and command in ("at", "pa") else key
    raise Refusal(say(f"value.{key}", command=command, name=command.upper()))


def surrounding_steps(at: Situation, args: Surroundings, role: Role) -> Iterator[Modifier]:
    yield light.darkness_step(at, args, role)
    if (own := args.posture or at.bout.posture) in (Posture.PRONE, Posture.KNEELING):
        yield fixed(at.rules, f"own.{own}", role)
    theirs = args.their_posture or (at.opponent and at.opponent.stats.bout.posture)
    if theirs and theirs is not Posture.STANDING:
        yield fixed(at.rules, f"opponent.{theirs}", role)
    if water := args.water if args.typed("water") else at.scene.water:
        yield fixed(at.rules, f"water.{water}", role)
    yield from typed_modifiers(args.harder)


def weapon_steps(at: Situation, args: Armed, weapon: Weapon, role: Role) -> Iterator[Modifier]:
    if args.cramped if args.typed("cramped") else at.scene.cramped:
        swapped = _SWAPPED.get(weapon.talent) if at.rules.on(CRAMPED_SWAP) else None
        style = gear.style_of(at.rules, swapped or weapon.talent)
        amount = style.cramped_at if role == "at" else style.cramped_pa
        yield harder(amount, say("why.cramped"), CRAMPED_SWAP if swapped else None)
    if args.wrong_hand or (is_off_hand(at, weapon) and at.stats.abilities_listed):
        skill = level(at.stats, Ability.LEFT_HAND, Ability.TWO_WEAPONS_1, Ability.TWO_WEAPONS_2)
        yield harder(9 - 3 * skill, say("why.wrong_hand"))


def split_parts(at: Situation) -> int:
    return 3 if has(at.stats, Ability.BLADE_DANCER) else 2


def split_step(value: int, parts: int, share: int | None, name: Ability) -> Modifier:
    """Klingensturm and Klingenwand: an even part and 2, or the `share` that was chosen."""
    if share is not None and not 6 <= share <= value + 2 * parts - 6 * (parts - 1):
        raise Refusal(say("manoeuvre.bad_share", whole=value + 2 * parts))
    return Modifier((divide(value, parts) + 2 if share is None else share) - value, name.value)


def idle_options(at: Situation, args: Armed, weapon: Weapon, apart: int | None) -> Iterator[Value]:
    """Say why something that was typed has changed nothing, or might be missed."""
    if args.reach and apart is None:
        yield say("note.reach_without_distance")
    if args.distance is not None and not weapon.reach and not args.crowd and not at.opponent:
        yield say("note.distance_without_reach")
    if (args.cramped or at.scene.cramped) and not weapon.talent:
        yield say("note.cramped_without_talent")
    held = (None, at.stats.held.weapon, at.stats.held.second)
    if args.weapon and at.own_fight and weapon.name not in held and not gear.is_unarmed(weapon):
        yield say("note.not_in_hand", weapon=weapon.name)
