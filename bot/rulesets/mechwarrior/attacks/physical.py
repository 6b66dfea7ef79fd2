"""Preparing a 'Mech's punch, kick, push, charge or death from above, or its hatchet or sword."""

from math import ceil

from bot.arguments.kinds import localised
from bot.combat.checks import about
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.arguments import MeleeArgs
from bot.rulesets.mechwarrior.attacks import arcs, targeting
from bot.rulesets.mechwarrior.attacks.hit_quality import CLUBS
from bot.rulesets.mechwarrior.attacks.prepared import PreparedAttack
from bot.rulesets.mechwarrior.battle import Battle, MechFighter, require, require_able
from bot.rulesets.mechwarrior.computed import object_to
from bot.rulesets.mechwarrior.damage.volleys import GROUP
from bot.rulesets.mechwarrior.figures import figure, from_total_warfare
from bot.rulesets.mechwarrior.questions import AttackType, Strike
from bot.rulesets.mechwarrior.rules import (
    BUSY_LIMBS,
    LONG_JUMP,
    MELEE_DAMAGE,
    MELEE_SKILL,
    MELEE_TO_HIT,
)
from bot.rulesets.mechwarrior.sheets import anatomy, gear
from bot.rulesets.mechwarrior.sheets.skills import skill
from bot.rulesets.mechwarrior.state import Location, Part, Posture, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

_ONLY_FOR = {
    "limbs": (AttackType.PUNCH, AttackType.KICK, *CLUBS),
    "triple_strength": (AttackType.PUNCH, AttackType.KICK, *CLUBS),
    "hexes": (AttackType.CHARGE,),
    "target_tons": (AttackType.CHARGE,),
    "spare": (AttackType.CHARGE, AttackType.DFA),
}


def prepare(
    battle: Battle, args: MeleeArgs, actor: MechFighter, target: MechFighter | None
) -> PreparedAttack:
    rules, person = battle.rules, actor.stats.person
    _require_possible(battle, args, actor, target)
    limbs = _limbs(battle, args, actor)
    skills = ["mech-martial-arts"] if args.special else ["piloting", "mech-martial-arts"]
    known = [key for key in skills if key in person.skills] or skills
    best = max(known, key=lambda key: skill(person, key))
    cited = [MELEE_SKILL] if args.special or best != "piloting" else []
    rule = rules.if_on(MELEE_TO_HIT)
    if args.manner in CLUBS:
        changes = _club_modifiers(rules, actor.stats.unit, args.manner, limbs[0])
    else:
        amount = figure(rules, args.manner if rule else f"tw_{args.manner}")
        changes = [Modifier(amount, say(f"manner.{args.manner}"), rule)]
    to_hits = [
        targeting.prepare_to_hit(battle, args, actor, target, strike, best, changes)
        for strike in _strikes(args, actor, target, limbs)
    ]
    return PreparedAttack(
        rules, actor, to_hits, limbs=limbs, cited=cited + rules.in_force(MELEE_TO_HIT)
    )


def _require_possible(
    battle: Battle, args: MeleeArgs, actor: MechFighter, target: MechFighter | None
) -> None:
    for attribute, manners in _ONLY_FOR.items():
        if args.typed(attribute) and args.manner not in manners:
            name = localised(getattr(MeleeArgs, attribute).names)
            raise Refusal(
                say("fire.option_misfit", option=name, weapon=say(f"manner.{args.manner}"))
            )
    if args.spare:
        require(battle.rules, MELEE_DAMAGE)
    require_able(battle, actor)
    is_ramming = actor.stats.unit.kind is UnitKind.VEHICLE and args.manner is AttackType.CHARGE
    if not (actor.stats.unit.is_mech or is_ramming):
        battle.forbid(about(actor, say("only_mechs")))
    if actor.stats.now.posture is Posture.PRONE:
        battle.forbid(about(actor, say("move.prone")))
    if actor.stats.now.posture is Posture.AIRBORNE:
        battle.forbid(about(actor, say("melee.airborne")), LONG_JUMP)
    if (hexes := battle.hexes_between(actor, target) or 0) > 1:
        battle.forbid(say("melee.too_far", hexes=hexes))
    elif target and args.manner is not AttackType.DFA:
        _require_within_reach(battle, args.manner, actor, target)


def _require_within_reach(
    battle: Battle, manner: AttackType, actor: MechFighter, target: MechFighter
) -> None:
    """No more than a level apart, and ahead of it. An arm reaches to the side too."""
    board = battle.board
    if not (board and (ends := board.ends_between(actor.id, target.id))):
        return
    if abs(board.patch_at(ends[0]).floor - board.patch_at(ends[1]).floor) > 1:
        object_to(battle, say("melee.other_level"))
    widest = arcs.HEXSIDE * (2 if manner in (AttackType.PUNCH, *CLUBS) else 1)
    if abs(arcs.bearing(board, actor, target) or 0) > widest:
        object_to(battle, say("melee.not_ahead"))


def _limbs(battle: Battle, args: MeleeArgs, actor: MechFighter) -> list[Location]:
    unit, manner = actor.stats.unit, args.manner
    if manner in (AttackType.CHARGE, AttackType.DFA):
        return []
    if manner is AttackType.KICK and args.limbs and len(args.limbs) > 1:
        raise Refusal(say("melee.one_leg"))
    pair = anatomy.LEGS if manner is AttackType.KICK and not unit.quad else anatomy.ARMS
    root = Part.HIP if manner is AttackType.KICK else Part.SHOULDER
    this_round = battle.round_of(actor)
    fired = {mount.location for mount in unit.mounts if this_round and mount.fired_in == this_round}
    usable = [at for at in pair if unit.kind is None or anatomy.has_working(unit, at, root)]
    if manner in CLUBS:
        usable = _arms_with_club(battle, args, actor, usable)
    best = [at for at in usable if at not in fired] or usable or pair
    chosen = [pair[i] for i in args.limbs] if args.limbs else [best[0]]
    if manner is AttackType.PUSH:
        chosen = list(pair)
    for limb in chosen:
        where = anatomy.place(unit, limb)
        if limb not in usable:
            battle.forbid(say("melee.limb_useless", limb=where), audience=actor.stats_visible_to)
        if limb in fired:
            battle.forbid(
                say("melee.limb_fired", limb=where), BUSY_LIMBS, audience=actor.stats_visible_to
            )
    return chosen


def _strikes(
    args: MeleeArgs, actor: MechFighter, target: MechFighter | None, limbs: list[Location]
) -> list[Strike]:
    manner, unit = args.manner, actor.stats.unit
    if manner is AttackType.PUSH:
        return [Strike(manner, 0)]
    if not (tons := args.tons or unit.tons):
        raise Refusal(say("melee.needs_tons"))
    if limbs:
        return [Strike(manner, _limb_damage(args, unit, tons, limb)) for limb in limbs]
    damage, recoil = ceil(3 * tons / 10), ceil(tons / 5)
    if manner is AttackType.CHARGE:
        if args.hexes is None and not actor.stats.now.round.hexes:
            raise Refusal(say("melee.needs_hexes"))
        hexes = actor.stats.now.round.hexes if args.hexes is None else args.hexes
        damage = ceil(tons * min(hexes, 99) / 10)
        recoil = ceil((args.target_tons or (target.stats.unit.tons if target else 0)) / 10)
    return [Strike(manner, damage, group=GROUP, recoil=recoil, spares_self=args.spare)]


def _limb_damage(args: MeleeArgs, unit: Unit, tons: int, limb: Location) -> int:
    """The damage of a punch or kick, halved for each actuator that the limb lacks."""
    if args.manner in CLUBS:
        damage = tons // 5 if args.manner is AttackType.HATCHET else ceil(tons / 10) + 1
        return damage * (2 if args.triple_strength else 1)
    is_punch = args.manner is AttackType.PUNCH
    damage = (ceil(tons / 10) if is_punch else tons // 5) * (2 if args.triple_strength else 1)
    needed = (Part.UPPER_ARM, Part.LOWER_ARM) if is_punch else (Part.UPPER_LEG, Part.LOWER_LEG)
    lacking = sum(not anatomy.has_working(unit, limb, part) for part in needed)
    return damage >> (lacking if unit.kind is UnitKind.MECH else 0)


def _arms_with_club(
    battle: Battle, args: MeleeArgs, actor: MechFighter, usable: list[Location]
) -> list[Location]:
    """Those of the `usable` arms that hold such a weapon in a working hand."""
    unit, club = actor.stats.unit, gear.Gear(args.manner.value)
    if args.limbs and len(args.limbs) > 1:
        raise Refusal(say("melee.one_club"))
    if unit.kind is None:
        return usable
    armed = [at for at in usable if gear.has_working(unit, club, [at])]
    if not (armed := [at for at in armed if anatomy.has_working(unit, at, Part.HAND)]):
        reason = say("melee.no_club", club=say(f"gear.{club}"))
        battle.forbid(about(actor, reason), audience=actor.stats_visible_to)
    return armed or usable


def _club_modifiers(
    rules: ChannelRules, unit: Unit, manner: AttackType, arm: Location
) -> list[Modifier]:
    parts = (Part.UPPER_ARM, Part.LOWER_ARM) if unit.kind else ()
    lacking = sum(not anatomy.has_working(unit, arm, part) for part in parts)
    return [
        from_total_warfare(rules, "weapon", figure(rules, f"tw_{manner}")),
        from_total_warfare(rules, "arm_actuator", figure(rules, "club_actuator") * lacking),
    ]
