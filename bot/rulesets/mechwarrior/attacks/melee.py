"""`/mech melee`: punch, kick, push, charge and death from above."""

from math import ceil
from typing import Any

from bot.arguments import Choice, Number, flag, option, positional, required
from bot.arguments.kinds import localised
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, require_able
from bot.rulesets.mechwarrior.attacks import aiming
from bot.rulesets.mechwarrior.attacks.advice import forecast
from bot.rulesets.mechwarrior.attacks.aiming import Aim, Attacking
from bot.rulesets.mechwarrior.attacks.landing import Salvo
from bot.rulesets.mechwarrior.attacks.loadout import round_of
from bot.rulesets.mechwarrior.battle import SIMPLE_ACTION, Combatant, about, require
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm.dealing import GROUP
from bot.rulesets.mechwarrior.people.skills import skill
from bot.rulesets.mechwarrior.questions import Manner, Strike
from bot.rulesets.mechwarrior.rules import (
    BUSY_LIMBS,
    LONG_JUMP,
    MELEE_DAMAGE,
    MELEE_SKILL,
    MELEE_TO_HIT,
)
from bot.rulesets.mechwarrior.spelling import Forgiving
from bot.rulesets.mechwarrior.state import Kind, Location, Part, Posture, Unit
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.units.values import TONS
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

MANNER = Forgiving(
    {
        "schlag punch": Manner.PUNCH,
        "tritt kick": Manner.KICK,
        "stoßen push": Manner.PUSH,
        "rammen charge": Manner.CHARGE,
        "todessprung dfa": Manner.DFA,
    },
    also={
        "schlagen": Manner.PUNCH,
        "treten": Manner.KICK,
        "stoß": Manner.PUSH,
        "ram rammangriff": Manner.CHARGE,
        "death-from-above": Manner.DFA,
    },
)
#: As places in `ARMS` and `LEGS`.
LIMBS = Choice({"rechts right": (0,), "links left": (1,), "beiden both beide": (0, 1)})
_OWN_WORDS = (*MANNER.spellings, *LIMBS.choices)
_ONLY_FOR = {
    "limbs": (Manner.PUNCH, Manner.KICK),
    "triple_strength": (Manner.PUNCH, Manner.KICK),
    "hexes": (Manner.CHARGE,),
    "target_tons": (Manner.CHARGE,),
    "spare": (Manner.CHARGE, Manner.DFA),
}


class Melee(Attacking):
    manner = required("angriff attack", MANNER)
    tons = option("tonnen tons", TONS)
    limbs = positional("mit with", LIMBS)
    hexes = positional("felder hexes", Number(0, 99), help="hexes_moved")
    target_tons = option("zieltonnen target-tons", TONS)
    spare = flag("schonen spare")
    triple_strength = flag("tsm")
    special = flag("manöver special")


def _limbs(ctx: CommandContext, args: Melee, actor: Combatant) -> list[Location]:
    unit, manner = actor.stats.unit, args.manner
    if manner in (Manner.CHARGE, Manner.DFA):
        return []
    if manner is Manner.KICK and args.limbs and len(args.limbs) > 1:
        raise Refusal(say("melee.one_leg"))
    pair = anatomy.LEGS if manner is Manner.KICK and not unit.quad else anatomy.ARMS
    root = Part.HIP if manner is Manner.KICK else Part.SHOULDER
    this_round = round_of(ctx, actor)
    fired = {mount.location for mount in unit.mounts if this_round and mount.fired_in == this_round}
    usable = [at for at in pair if unit.kind is None or anatomy.has_working(unit, at, root)]
    best = [at for at in usable if at not in fired] or usable or pair
    chosen = [pair[i] for i in args.limbs] if args.limbs else [best[0]]
    for limb in (chosen := list(pair) if manner is Manner.PUSH else chosen):
        where = anatomy.place(unit, limb)
        if limb not in usable:
            ctx.forbid(say("melee.limb_useless", limb=where), audience=actor.stats_visible_to)
        if limb in fired:
            ctx.forbid(
                say("melee.limb_fired", limb=where), BUSY_LIMBS, audience=actor.stats_visible_to
            )
    return chosen


def _blow(args: Melee, unit: Unit, tons: int, limb: Location) -> int:
    """Halved for each actuator that the limb lacks."""
    is_punch = args.manner is Manner.PUNCH
    damage = (ceil(tons / 10) if is_punch else tons // 5) * (2 if args.triple_strength else 1)
    needed = (Part.UPPER_ARM, Part.LOWER_ARM) if is_punch else (Part.UPPER_LEG, Part.LOWER_LEG)
    lacking = sum(not anatomy.has_working(unit, limb, part) for part in needed)
    return damage >> (lacking if unit.kind is Kind.MECH else 0)


def _strikes(
    args: Melee, actor: Combatant, target: Combatant | None, limbs: list[Location]
) -> list[Strike]:
    manner, unit = args.manner, actor.stats.unit
    if manner is Manner.PUSH:
        return [Strike(manner, 0)]
    if not (tons := args.tons or unit.tons):
        raise Refusal(say("melee.needs_tons"))
    if limbs:
        return [Strike(manner, _blow(args, unit, tons, limb)) for limb in limbs]
    damage, recoil = ceil(3 * tons / 10), ceil(tons / 5)
    if manner is Manner.CHARGE:
        if args.hexes is None and not actor.stats.now.round.hexes:
            raise Refusal(say("melee.needs_hexes"))
        hexes = actor.stats.now.round.hexes if args.hexes is None else args.hexes
        damage = ceil(tons * min(hexes, 99) / 10)
        recoil = ceil((args.target_tons or (target.stats.unit.tons if target else 0)) / 10)
    return [Strike(manner, damage, group=GROUP, recoil=recoil, spares_self=args.spare)]


def _require_possible(
    ctx: CommandContext, args: Melee, actor: Combatant, target: Combatant | None
) -> None:
    for attribute, manners in _ONLY_FOR.items():
        if args.typed(attribute) and args.manner not in manners:
            name = localised(getattr(Melee, attribute).names)
            raise Refusal(
                say("fire.option_misfit", option=name, weapon=say(f"manner.{args.manner}"))
            )
    if args.spare:
        require(ctx.rules, MELEE_DAMAGE)
    require_able(ctx, actor)
    kind, board = actor.stats.unit.kind, aiming.board_of(ctx)
    if kind not in (Kind.MECH, None) and (kind, args.manner) != (Kind.VEHICLE, Manner.CHARGE):
        ctx.forbid(about(actor, say("only_mechs")))
    if actor.stats.now.posture is Posture.PRONE:
        ctx.forbid(about(actor, say("move.prone")))
    if actor.stats.now.posture is Posture.AIRBORNE:
        ctx.forbid(about(actor, say("melee.airborne")), LONG_JUMP)
    if board and target and (hexes := board.distance_between(actor.id, target.id) or 0) > 1:
        ctx.forbid(say("melee.too_far", hexes=hexes))


def prepare(ctx: CommandContext, args: Melee, actor: Combatant) -> tuple[list[Aim], list[Location]]:
    rules, person, target = ctx.rules, actor.stats.person, ctx.fighters.target(GAME, or_last=True)
    _require_possible(ctx, args, actor, target)
    limbs = _limbs(ctx, args, actor)
    skills = ["mech-martial-arts"] if args.special else ["piloting", "mech-martial-arts"]
    known = [key for key in skills if key in person.skills] or skills
    best = max(known, key=lambda key: skill(person, key))
    if args.special or best != "piloting":
        ctx.report.cite(MELEE_SKILL)
    rule = MELEE_TO_HIT if rules.on(MELEE_TO_HIT) else None
    amount = figure(rules, args.manner if rule else f"tw_{args.manner}")
    changes = [Modifier(amount, say(f"manner.{args.manner}"), rule)]
    ctx.report.cite(*filter(None, [rule]))
    return [
        aiming.take_aim(ctx, args, actor, target, strike, best, changes)
        for strike in _strikes(args, actor, target, limbs)
    ], limbs


@command("mech melee", Melee, reserved_words=lambda ctx: _OWN_WORDS)
def melee(ctx: CommandContext, args: Melee) -> None:
    actor = actor_of(ctx)
    aims, limbs = prepare(ctx, args, actor)
    with battle_for(ctx, actor) as battle, battle.between(actor, [aims[0].target]):
        salvo = Salvo(battle, actor, len(aims), bool(args.targets))
        for aim in aims:
            salvo.strike(aim)
        salvo.conclude()
        battle.spend(actor, SIMPLE_ACTION)
    if len(aims) > 1:
        ctx.report.cite(BUSY_LIMBS)
    if actor.id:
        used = actor.stats.now.round.limbs_used
        used += [limb for limb in limbs if limb not in used]
    aiming.remember(actor, aims[0].target, args.tn)


@melee.odds
def melee_odds(ctx: CommandContext, args: Melee) -> Check[Any]:
    aims, _ = prepare(ctx, args, actor_of(ctx))
    return forecast(ctx.rules, aims)
