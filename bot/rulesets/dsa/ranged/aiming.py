"""Preparing a shot or a throw."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs

from bot.arguments import (
    WORD,
    Choice,
    Kind,
    Number,
    Word,
    find,
    flag,
    option,
    pick,
    positional,
)
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, effects_on, total
from bot.rulesets.dsa import kinds, light
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.melee import crowd, deciding, distance
from bot.rulesets.dsa.melee.circumstances import require_arm, require_value
from bot.rulesets.dsa.melee.verdict import Plan
from bot.rulesets.dsa.rolls import Sum, divide, harder, typed_modifiers
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import GOOD, HARD_TO_AVERT, STRAY, WEAKER_ANNOUNCEMENT
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation, open_board
from bot.rulesets.dsa.state import Damage, Missile, Strike, StrikeKind
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

BANDS = ("very_near", "near", "medium", "far", "extreme")
MOST_FROM_AIMING = 4
_BAND_NAMES = ("sehr-nah very-near", "nah near", "mittel medium", "weit far", "extrem-weit extreme")
_BAND = Choice(dict(zip(_BAND_NAMES, BANDS, strict=True)))
_MOTION = Choice(
    {
        "fest fixed": "fixed",
        "still": "still",
        "normal": "normal",
        "schnell fast": "fast",
        "sehr-schnell very-fast": "very_fast",
    }
)
_COVER = Choice(
    {"halb half": "half", "dreiviertel three-quarters": "three_quarters", "keine none": ""}
)


class RangeKind(Kind[int | str]):
    """Schritt, or the name of a band. A bare number could mean too many other things."""

    choices = _BAND.choices

    def read(self, word: Word) -> int | str:
        if not word.text[:1].isdigit():
            return _BAND.read(word)
        if word.key is None:
            raise self.misfit(word)
        return Number(0, 9999).read(word)

    def expected(self) -> Value:
        return say("kind.range", bands=_BAND.expected())


class Shooting(light.Seeing, kinds.Valued):
    size = positional("größe size", kinds.SIZE)
    range = positional("entfernung range distanz", RangeKind())
    announced = option("ansage called", kinds.ANNOUNCEMENT, 0)
    zone = positional("zone", kinds.ZONE)
    aiming = option("zielen aim", Number(1, 20), 0)
    snap = flag("schnellschuss snap")
    motion = option("bewegung motion", _MOTION)
    cover = option("deckung cover", _COVER)
    wind = option("wind", Choice({"böig gusty": "gusty", "stark strong": "strong"}))
    weather = option("wetter weather", Choice({"dunst haze": "haze", "nebel fog": "fog"}))
    steep = option("steil steep", Choice({"hinab down": "down", "hinauf up": "up"}))
    crowd = option("konfusion crowd getümmel", crowd.CrowdKind())
    brawl = option("dk distance", kinds.DISTANCE)
    weapon = option("waffe weapon", WORD)
    dice = option("tp", kinds.DAMAGE)
    thrown = flag("geworfen thrown")
    second_shot = flag("zweiter second")
    unaware = flag("ahnungslos unaware")
    sharpshooter = flag("scharfschütze sharpshooter")
    master = flag("meisterschütze master-shot")
    range_sense = flag("entfernungssinn range-sense")


@dataclass(frozen=True)
class Shot:
    plan: Plan
    missile: Missile
    actions: int


def _missile(ctx: RuleContext, at: Situation, args: Shooting) -> Missile:
    missile = gear.carried(at.stats.missiles, at.stats.held.missile) or Missile("")
    if args.weapon:
        own = [(each.name, each) for each in at.stats.missiles]
        if find(args.weapon.text, own):
            missile = pick(args.weapon, own, say("what.gear"))
        else:
            rows = gear.by_name(at.rules.rows(gear.MISSILES))
            missile = pick(args.weapon, rows, say("what.gear")).item(at.stats)
    if missile.broken:
        ctx.forbid(say("weapon.gone", weapon=missile.name or say("weapon.nameless")))
    if missile.ammunition == 0:
        ctx.forbid(say("shot.no_ammunition"))
    if missile.name in at.bout.unloaded:
        ctx.forbid(say("shot.unloaded"))
    return missile


def _skill(at: Situation, args: Shooting, missile: Missile) -> int:
    """1 for a Scharfschütze, 2 for a Meisterschütze."""
    if args.master or has(at.stats, Ability.MASTER_SHOT, missile.talent):
        return 2
    return int(args.sharpshooter or has(at.stats, Ability.SHARPSHOOTER, missile.talent))


def _band(ctx: RuleContext, at: Situation, args: Shooting, missile: Missile) -> int | None:
    if isinstance(args.range, str):
        return BANDS.index(args.range)
    paces: float | None = args.range
    cells = distance.cells_between(at.fight, at.actor, at.opponent)
    if paces is None and cells is not None and at.fight and at.fight.board and missile.ranges:
        paces = cells * (at.fight.board.scale.metres_per_cell or 1)
    if paces is None:
        return None
    if not missile.ranges:
        raise Refusal(say("shot.no_ranges"))
    fitting = [band for band, most in enumerate(missile.ranges) if most and paces <= most]
    if not fitting:
        ctx.forbid(say("shot.out_of_range", paces=paces, most=max(missile.ranges)))
    return fitting[0] if fitting else len(BANDS) - 1


def _cover(ctx: RuleContext, at: Situation, args: Shooting) -> str | None:
    board = open_board(at.fight, at.actor, at.opponent)
    if args.cover is not None or board is None or at.opponent is None:
        return args.cover
    start, end = board.cell_of(at.actor.id), board.cell_of(at.opponent.id)
    if start is None or end is None:
        return None
    if (line := board.line(start, end)).walls:
        ctx.forbid(say("shot.wall", cell=line.walls[0]))
    return "half" if line.cover or board.terrain_at(end) == "cover" else None


def _circumstances(
    ctx: RuleContext, at: Situation, args: Shooting, kind: StrikeKind, *, in_melee: bool
) -> Iterator[Modifier]:
    named = {
        "size": args.size or (at.opponent and at.opponent.stats.size),
        "motion": None if in_melee else args.motion,
        "cover": _cover(ctx, at, args),
        "wind": args.wind,
        "weather": args.weather,
    }
    yield from (fixed(at.rules, f"{name}.{value}") for name, value in named.items() if value)
    if args.steep:
        yield fixed(at.rules, f"steep.{args.steep}", kind)
    if args.second_shot if args.typed("second_shot") else at.bout.spent.shots:
        yield fixed(at.rules, "second", kind)
    if args.range_sense or has(at.stats, Ability.RANGE_SENSE):
        yield harder(-2, Ability.RANGE_SENSE.value)
    yield light.darkness_step(at, args, "fk")


def _care(at: Situation, args: Shooting, skill: int, so_far: int) -> Iterator[Modifier]:
    """What the archer chooses. Aiming never pays for an Ansage."""
    if args.snap:
        yield harder(2 - skill, say("why.snap"))
    if args.zone:
        whole = wounds.zone_row(at.rules, args.zone).aimed_shot
        amount = (whole, divide(2 * whole, 3), divide(whole, 2))[skill]
        so_far += amount
        yield harder(amount, say("why.aimed", zone=wounds.zone_name(args.zone)))
    gain = min(MOST_FROM_AIMING, args.aiming // (1 if skill else 2))
    yield Modifier(min(gain, max(0, so_far)) if args.announced else gain, say("why.aiming"))
    yield harder(args.announced, say("why.announced"))


def _announced_tp(
    ctx: RuleContext, at: Situation, args: Shooting, missile: Missile, value: int
) -> int:
    skill = _skill(at, args, missile)
    if args.snap and (args.aiming or args.announced):
        raise Refusal(say("shot.snap_is_hasty"))
    learnt = values.talent_value(at.stats, missile.talent)
    most = value if learnt is None or skill == 2 else learnt
    if args.announced > max(0, most):
        ctx.forbid(say("manoeuvre.too_much", total=args.announced, most=at.actor.restrict(most)))
    if at.rules.on(WEAKER_ANNOUNCEMENT):
        return args.announced // (2 if skill else 3)
    if args.announced and args.zone:
        ctx.forbid(say("manoeuvre.no_combination", name=say("why.announced")))
    return args.announced if skill else divide(args.announced, 2)


def _actions(args: Shooting, skill: int) -> int:
    """The shot itself, the usual look at the target, and the time for all further care."""
    plain = divide(args.announced, 2)
    announcing = (plain, max(1, plain - 2), 1)[skill] if args.announced else 0
    return 1 + (not args.snap) + args.aiming + announcing


def _plain_damage(at: Situation, args: Shooting, missile: Missile, band: int | None) -> Damage:
    by_range = dict(enumerate(missile.tp_by_range)).get(band, 0) if band is not None else 0
    bonuses = {"by_range": by_range, "effects": total(effects_on(at.actor, "tp"))}
    shift = -2 * gear.style_of(at.rules, missile.talent).piercing
    return Damage(
        args.dice or missile.tp, bonuses=bonuses, stuns=missile.stuns, threshold_shift=shift
    )


def prepare(ctx: RuleContext, at: Situation, args: Shooting) -> Shot:
    rules, missile = at.rules, _missile(ctx, at, args)
    budget.require_fit(ctx, at.actor)
    arm = require_arm(ctx, at, off_hand=False)
    stored = values.missile_value(rules, at.stats, missile) if missile != Missile("") else None
    value = require_value(at, args.value, stored, "fk")
    if args.brawl is not None and not crowd.is_bare(args.crowd):
        raise Refusal(say("shot.dk_needs_crowd"))
    style, skill = gear.style_of(rules, missile.talent), _skill(at, args, missile)
    kind: StrikeKind = "thrown" if args.thrown else style.missile or "shot"
    band = _band(ctx, at, args, missile)
    around = crowd.crowd_of(at, args.crowd, args.brawl, missile=True)
    crowding = around.step(rules, missile=True)
    steps = [
        *wounds.condition_steps(rules, at.actor, "fk", arm),
        *([] if band is None else [fixed(rules, f"range.{BANDS[band]}")]),
        crowding,
        *_circumstances(ctx, at, args, kind, in_melee=bool(crowding.amount)),
        harder(at.bout.penalty, say("why.failed_manoeuvre")),
        *typed_modifiers(args.harder),
    ]
    steps += list(_care(at, args, skill, -total(steps)))
    against = Sum("FK", value, tuple(steps), at.actor.stats_visible_to)
    check = deciding.AttackCheck(
        against,
        -crowding.amount if rules.on(STRAY) else 0,
        around.size,
        has_good=rules.on(GOOD),
        avert=None if rules.on(HARD_TO_AVERT) else value,
        is_hopeless=against.effective < 0,
    )
    plain = _plain_damage(at, args, missile, band)
    bonuses = {**plain.bonuses, "announced": _announced_tp(ctx, at, args, missile, value)}
    damage = structs.replace(plain, bonuses=bonuses, zone=args.zone)
    strike = Strike(at.actor.id or None, damage, kind, weapon=missile.name, near=band == 0)
    notes: list[Value] = list(filter(None, [around.note]))
    if args.motion and crowding.amount:
        notes.append(say("note.crowd_replaces_motion"))
    plan = Plan(check, strike, plain, missile, around, notes, is_undefended=args.unaware)
    return Shot(plan, missile, _actions(args, skill))
