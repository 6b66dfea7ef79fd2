"""Preparing a shot or a throw."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs

from bot.combat.buttons import fix_action
from bot.combat.checks import Check
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, Sum, total
from bot.combat.typed_numbers import as_modifier, report_replaced
from bot.rulesets.dsa import light
from bot.rulesets.dsa.arguments import BANDS, ShotArgs
from bot.rulesets.dsa.attack.decide import AttackResult, AttackTerms
from bot.rulesets.dsa.attack.prepare import Attack, attack_check
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.kinds import zone_name
from bot.rulesets.dsa.melee import crowd
from bot.rulesets.dsa.melee.circumstances import arm_obstacles, require_value
from bot.rulesets.dsa.obstacles import refuse_any
from bot.rulesets.dsa.rolls import divide, harder, typed_modifiers
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import GOOD_HIT, RANGED_ANNOUNCEMENT, RANGED_FUMBLES, STRAY_HITS
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation, open_board
from bot.rulesets.dsa.state import Damage, Missile, Strike, StrikeKind, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

MOST_FROM_AIMING = 4


@dataclass(frozen=True)
class Shot:
    attack: Attack
    missile: Missile
    #: All that it takes, and those of them that were spent aiming beforehand.
    actions: int
    prepaid: int = 0
    #: The loading that was skipped, and is paid with the shot.
    loading: int = 0

    @property
    def check(self) -> Check[AttackResult]:
        return self.attack.check


def _must_load(situation: Situation, missile: Missile) -> bool:
    """Whether skipping the loading is refused. A table's time is only added to the shot's."""
    task = situation.transient.task
    return "loading" in missile.typed or not missile.loading or bool(task and task.loads)


def _missile(ctx: RuleContext, situation: Situation, args: ShotArgs) -> Missile:
    stats = situation.stats
    missile = gear.carried(stats.missiles, stats.held.missile) or Missile("")
    if args.weapon:
        rows = ctx.rules.rows(gear.MISSILES)
        missile = gear.own_or_standard(args.weapon, stats, stats.missiles, rows)
    if missile.broken:
        ctx.forbid(say("weapon.gone", weapon=missile.name or say("weapon.nameless")))
    if missile.ammunition == 0:
        ctx.forbid(say("shot.no_ammunition"))
    if missile.name in situation.transient.unloaded and _must_load(situation, missile):
        ctx.forbid(say("shot.unloaded"))
    return missile


def _skill(situation: Situation, args: ShotArgs, missile: Missile) -> int:
    """1 for a Scharfschütze, 2 for a Meisterschütze."""
    if args.master or has(situation.stats, Ability.MASTER_SHOT, missile.talent):
        return 2
    return int(args.sharpshooter or has(situation.stats, Ability.SHARPSHOOTER, missile.talent))


def _band(ctx: RuleContext, situation: Situation, args: ShotArgs, missile: Missile) -> int | None:
    if isinstance(args.range, str):
        return BANDS.index(args.range)
    paces: float | None = args.range
    if paces is None and missile.ranges:
        paces = situation.paces
    if paces is None:
        return None
    if not missile.ranges:
        raise Refusal(say("shot.no_ranges"))
    fitting = [band for band, most in enumerate(missile.ranges) if most and paces <= most]
    if not fitting:
        ctx.forbid(say("shot.out_of_range", paces=paces, most=max(missile.ranges)))
    return fitting[0] if fitting else len(BANDS) - 1


def _least_paces(situation: Situation, args: ShotArgs, missile: Missile) -> float | None:
    """How far the target is at least. A band begins where the one before it ends."""
    if not isinstance(args.range, str):
        return situation.paces if args.range is None else args.range
    nearer = missile.ranges[: BANDS.index(args.range)]
    return max(nearer) + 1 if nearer else None


def _notes(
    situation: Situation, args: ShotArgs, band: int | None, paces: float | None
) -> Iterator[Value]:
    """What the shot was worked out without."""
    has_size = args.size or (situation.opponent and situation.opponent.stats.size)
    if band is None:
        yield say("shot.without.range") if has_size else say("shot.without.both")
    elif not has_size:
        yield say("shot.without.size")
    if args.darkness is None and light.is_beyond_light(situation, paces):
        yield say("shot.beyond_light", radius=situation.scene.lighting.light)


def _cover(ctx: RuleContext, situation: Situation, args: ShotArgs) -> str | None:
    board = open_board(situation.fight, situation.actor, situation.opponent)
    if args.cover is not None or board is None or situation.opponent is None:
        return args.cover
    if (ends := board.ends_between(situation.actor.id, situation.opponent.id)) is None:
        return None
    start, end = ends
    if (line := board.line(start, end)).walls:
        ctx.forbid(say("shot.wall", cell=line.walls[0]))
    return "half" if line.cover or board.terrain_at(end) == "cover" else None


def _circumstances(
    ctx: RuleContext, situation: Situation, args: ShotArgs, kind: StrikeKind, *, in_melee: bool
) -> Iterator[Modifier]:
    named = {
        "size": args.size or (situation.opponent and situation.opponent.stats.size),
        "motion": None if in_melee else args.motion,
        "cover": _cover(ctx, situation, args),
        "wind": args.wind,
        "weather": args.weather,
    }
    yield from (fixed(ctx.rules, f"{name}.{value}") for name, value in named.items() if value)
    if args.steep:
        yield fixed(ctx.rules, f"steep.{args.steep}", kind)
    if args.second_shot if args.typed("second_shot") else situation.transient.spent.shots:
        yield fixed(ctx.rules, "second", kind)
    if args.range_sense or has(situation.stats, Ability.RANGE_SENSE):
        yield harder(-2, Ability.RANGE_SENSE.value)


def _care(situation: Situation, args: ShotArgs, skill: int, so_far: int) -> Iterator[Modifier]:
    """What the archer chooses. Aiming never pays for an Ansage."""
    if args.snap:
        yield harder(2 - skill, say("why.snap"))
    if args.zone:
        whole = situation.rules.row(wounds.ZONES, args.zone).aimed_shot
        amount = (whole, divide(2 * whole, 3), divide(whole, 2))[skill]
        so_far += amount
        yield harder(amount, say("why.aimed", zone=zone_name(args.zone)))
    gain = min(MOST_FROM_AIMING, _aiming(situation, args, skill) // (1 if skill else 2))
    yield Modifier(min(gain, max(0, so_far)) if args.announced else gain, say("why.aiming"))
    yield harder(args.announced, say("why.announced"))


def _announced_tp(
    ctx: RuleContext, situation: Situation, args: ShotArgs, missile: Missile, value: int
) -> int:
    skill = _skill(situation, args, missile)
    if args.snap and (args.aiming or args.announced):
        raise Refusal(say("shot.snap_is_hasty"))
    learnt = values.talent_value(situation.stats, missile.talent)
    most = value if learnt is None or skill == 2 else learnt
    if args.announced > max(0, most):
        ctx.forbid(
            say("manoeuvre.too_much", total=args.announced, most=situation.actor.restrict(most))
        )
    if ctx.rules.on(RANGED_ANNOUNCEMENT):
        return args.announced // (2 if skill else 3)
    if args.announced and args.zone:
        ctx.forbid(say("manoeuvre.no_combination", name=say("why.announced")))
    return args.announced if skill else divide(args.announced, 2)


def _announcing(args: ShotArgs, skill: int) -> int:
    """The actions that the Ansage takes."""
    plain = divide(args.announced, 2)
    return (plain, max(1, plain - 2), 1)[skill] if args.announced else 0


def _aiming(situation: Situation, args: ShotArgs, skill: int) -> int:
    """The typed actions, or else those spent beforehand that the Ansage does not need."""
    if args.aiming or args.snap:
        return args.aiming
    return max(0, situation.transient.aimed - _announcing(args, skill))


def _plain_damage(
    situation: Situation, args: ShotArgs, missile: Missile, band: int | None
) -> Damage:
    by_range = 0 if band is None or band >= len(missile.tp_by_range) else missile.tp_by_range[band]
    bonuses = {"by_range": by_range, "effects": situation.actor.effect_on("tp")}
    shift = -2 * gear.style_of(situation.rules, missile.talent).piercing
    return Damage(
        args.dice or missile.tp, bonuses=bonuses, stuns=missile.stuns, threshold_shift=shift
    )


def _report_replaced(
    ctx: RuleContext,
    situation: Situation,
    args: ShotArgs,
    missile: Missile,
    typed: int,
    stored: int,
) -> None:
    others = [as_modifier(args, typed, value=stored)]
    if args.range is None and typed <= max(missile.ranges or (), default=-1):
        as_paces = fix_action(ShotArgs, value=stored, range=typed)
        others.insert(0, (say("shot.meant_paces", paces=typed), as_paces))
    report_replaced(ctx.report, situation.actor, typed, stored, *others)


def prepare_shot(ctx: RuleContext, situation: Situation, args: ShotArgs) -> Shot:
    rules, missile = ctx.rules, _missile(ctx, situation, args)
    budget.require_fit(ctx, situation.actor)
    refuse_any(ctx, arm_obstacles(situation, Zone.WEAPON_ARM))
    stored = (
        values.missile_value(rules, situation.stats, missile) if missile != Missile("") else None
    )
    value = require_value(situation, args.value, stored, "fk")
    if stored is not None and value != stored:
        _report_replaced(ctx, situation, args, missile, value, stored)
    if args.brawl is not None and not crowd.is_bare(args.crowd):
        raise Refusal(say("shot.dk_needs_crowd"))
    style, skill = gear.style_of(rules, missile.talent), _skill(situation, args, missile)
    kind: StrikeKind = "thrown" if args.thrown else style.missile or "shot"
    band = _band(ctx, situation, args, missile)
    around = crowd.crowd_of(situation, args.crowd, args.brawl, missile=True)
    crowding, paces = around.modifier(rules, missile=True), _least_paces(situation, args, missile)
    steps = [
        *wounds.condition_modifiers(rules, situation.actor, "fk", Zone.WEAPON_ARM),
        *([] if band is None else [fixed(rules, f"range.{BANDS[band]}")]),
        crowding,
        *_circumstances(ctx, situation, args, kind, in_melee=bool(crowding.amount)),
        light.darkness_modifier(situation, args, "fk", paces),
        harder(situation.transient.penalty, say("why.failed_manoeuvre")),
        *typed_modifiers(args.harder),
    ]
    steps += list(_care(situation, args, skill, -total(steps)))
    against = Sum(value, tuple(steps), situation.actor.stats_visible_to, "FK")
    terms = AttackTerms(
        against,
        -crowding.amount if rules.on(STRAY_HITS) else 0,
        around.size,
        has_good=rules.on(GOOD_HIT),
        avert=None if rules.on(RANGED_FUMBLES) else value,
        is_hopeless=against.total < 0,
    )
    plain = _plain_damage(situation, args, missile, band)
    bonuses = {**plain.bonuses, "announced": _announced_tp(ctx, situation, args, missile, value)}
    damage = structs.replace(plain, bonuses=bonuses, zone=args.zone)
    strike = Strike(situation.actor.id or None, damage, kind, weapon=missile.name, near=band == 0)
    notes: list[Value] = [*around.notes, *_notes(situation, args, band, paces)]
    if args.motion and crowding.amount:
        notes.append(say("note.crowd_replaces_motion"))
    check = attack_check(ctx.report, situation, terms)
    attack = Attack(
        situation, check, terms, strike, plain, missile, around, notes, is_undefended=args.unaware
    )
    care = _aiming(situation, args, skill) + _announcing(args, skill)
    loading = 0
    if missile.name in situation.transient.unloaded and not _must_load(situation, missile):
        loading = values.loading_time(rules, situation.stats, missile)
    # The shot itself, the usual look at the target, and the time for all further care.
    actions = 1 + (not args.snap) + care
    return Shot(attack, missile, actions, min(care, situation.transient.aimed), loading)
