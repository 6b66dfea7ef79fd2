"""`/mech sheet`: the unit as a picture."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from bot.arguments import Arguments, words
from bot.arguments.names import join_words
from bot.combat.checks import about
from bot.combat.fight import NOT_FIGHTING, Fighter
from bot.combat.health import health_of
from bot.combat.report import Attachment
from bot.combat.rules import ChannelRules
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.attacks.ammunition import bins_for, loads_of
from bot.rulesets.mechwarrior.attacks.ranges import RANGE_FACTOR
from bot.rulesets.mechwarrior.battle import MechFighter
from bot.rulesets.mechwarrior.commands.actors import known_actor, with_pilot
from bot.rulesets.mechwarrior.damage.heat import tracks_heat
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.sheets import anatomy, outdated, picture, summary
from bot.rulesets.mechwarrior.sheets.picture import Box, Entry, Listing, Sketch
from bot.rulesets.mechwarrior.state import Location as At
from bot.rulesets.mechwarrior.state import Part, Stats, Unit, UnitKind
from bot.rulesets.mechwarrior.weapons import Weapon, weapon_by_id, weapon_name
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Refusal, Value, commas, dots

#: Column and row, with the unit's left on the left.
_PLACES = {
    At.HEAD: (2, 0),
    At.LEFT_ARM: (0, 1),
    At.LEFT_TORSO: (1, 1),
    At.CENTRE_TORSO: (2, 1),
    At.RIGHT_TORSO: (3, 1),
    At.RIGHT_ARM: (4, 1),
    At.LEFT_LEG: (1.4, 2),
    At.RIGHT_LEG: (2.6, 2),
    **dict.fromkeys((At.NOSE, At.FRONT), (2, 0)),
    **dict.fromkeys((At.LEFT_WING, At.LEFT), (1, 1)),
    **dict.fromkeys((At.RIGHT_WING, At.RIGHT), (3, 1)),
    **dict.fromkeys((At.AFT, At.REAR), (2, 2)),
    At.TURRET: (2, 1),
    **dict.fromkeys((At.ROTOR, At.FRONT_TURRET), (3, 0)),
}
#: Left beside right.
_SLOT_ORDER = (
    *(At.HEAD, At.CENTRE_TORSO, At.LEFT_TORSO, At.RIGHT_TORSO),
    *(At.LEFT_ARM, At.RIGHT_ARM, At.LEFT_LEG, At.RIGHT_LEG),
)
_COLUMNS = ("damage", "heat", "minimum", "short", "medium", "long")


class SheetArgs(Arguments):
    name = words("wer who", help="whose_sheet")


def _subject(ctx: CommandContext, args: SheetArgs) -> MechFighter:
    if not (named := args.name or args.targets[:1]):
        return known_actor(ctx)
    if fight := ctx.fight.running(GAME):
        return ctx.fighters.named(fight, join_words(named))
    sheet = ctx.sheets.named(join_words(named), GAME)
    return with_pilot(ctx, Fighter(NOT_FIGHTING, sheet.name, sheet.stats, owner=ctx.speaker.id))


@command("mech sheet", SheetArgs, reads_only=True)
def sheet(ctx: CommandContext, args: SheetArgs) -> None:
    fighter, report = _subject(ctx, args), ctx.report
    if not fighter.stats_visible_to.includes(ctx.rights.viewer):
        raise Refusal(say("sheet.secret", who=fighter))
    if fighter.stats.unit.is_person:
        raise Refusal(about(fighter, say("unit.is_none")))
    report.private = fighter.stats_visible_to != EVERYONE
    report.lead(fighter)
    report.add(health_of(fighter, summary.status(fighter.stats)))
    for note in outdated.notes(ctx.rules, fighter.stats.unit):
        report.add(note)
    report.public_fact(name=fighter.name, **GAME.sheet.facts(ctx.rules, fighter.stats))
    report.attach(Attachment("sheet.png", partial(picture.draw, _sketch(ctx, fighter))))


sheet.suggests(lambda ctx: ctx.fighters.names())


def _sketch(ctx: CommandContext, fighter: MechFighter) -> Sketch:
    stats, unit = fighter.stats, fighter.stats.unit
    boxes = tuple(_boxes(ctx, unit))
    kinds = [k for k in picture.COLOURS if any(k in dict(box.bars) for box in boxes)]
    heat = ctx.plain(say("sheet.heat", heat=stats.now.heat))
    return Sketch(
        fighter.name,
        ctx.plain(summary.heading(unit)),
        boxes,
        tuple((kind, ctx.plain(say(f"track.{kind}"))) for kind in kinds if unit.sections),
        (heat, stats.now.heat) if tracks_heat(stats) else None,
        tuple(each for each in _lists(ctx, stats) if each.entries),
        ctx.plain(say("track.slots")),
        tuple(_slots(ctx, unit, at) for at in _SLOT_ORDER if at in unit.sections),
    )


def _boxes(ctx: CommandContext, unit: Unit) -> Iterator[Box]:
    for at, section in unit.sections.items():
        if at is At.BODY:
            continue
        tracks = {"armor": section.armor, "rear": section.rear, "structure": section.structure}
        bars = tuple((kind, t) for kind, t in tracks.items() if t.full or kind == "armor")
        name = ctx.plain(summary.short_place(unit, at))
        yield Box(name, *_PLACES[at], bars, section.is_destroyed)
    for name, track in (("integrity", unit.integrity), ("troopers", unit.troopers)):
        if track.full and unit.kind is not UnitKind.MECH:
            place = (3, 2) if At.TURRET in unit.sections else (2, 1)
            yield Box(ctx.plain(say(f"track.{name}")), *place, (("structure", track),))


def _entry(ctx: CommandContext, name: Value, note: Value = "", *, is_out: bool = False) -> Entry:
    return Entry(ctx.plain(name), ctx.plain(note), is_out)


def _lists(ctx: CommandContext, stats: Stats) -> Iterator[Listing]:
    def listing(name: str, entries: Iterable[Entry]) -> Listing:
        return Listing(_entry(ctx, say(f"track.{name}")), tuple(entries))

    rules, unit = ctx.rules, stats.unit
    columns = tuple(ctx.plain(say(f"sheet.column.{name}")) for name in _COLUMNS)
    heading = Entry(ctx.plain(say("sheet.weapons_in_hexes")), cells=columns)
    yield Listing(heading, tuple(_weapons(ctx, unit)))
    yield listing(
        "ammunition",
        (
            _entry(
                ctx, summary.ammunition_name(rules, *kind), f"{t.now}/{t.full}", is_out=not t.now
            )
            for kind, t in summary.ammunition(unit).items()
        ),
    )
    yield listing("troopers", (_entry(ctx, arms) for arms in summary.small_arms(unit)))
    yield listing("state", _pilot(ctx, stats))
    if unit.kind is not UnitKind.MECH:  # A 'Mech's slots show both.
        yield listing("gear", (_entry(ctx, name) for name in summary.gear_names(unit)))
        yield listing("damaged", (_entry(ctx, part) for part in summary.damaged_parts(rules, unit)))


def _weapons(ctx: CommandContext, unit: Unit) -> Iterator[Entry]:
    """A launcher has a row for each sort of ammunition that it carries."""
    rules = ctx.rules
    guns = Counter(
        (
            mount.weapon,
            summary.mount_place(unit, mount),
            summary.weapon_state(rules, unit, mount),
            anatomy.works(unit, mount),
        )
        for mount in unit.mounts
    )
    for (weapon_id, where, state, works), count in guns.items():
        name = dots((where, summary.times(weapon_name(rules, weapon_id), count)))
        if (weapon := weapon_by_id(rules, weapon_id)) is None or not works:
            yield _entry(ctx, name, state, is_out=not works)
            continue
        loads = [w for w in loads_of(rules, weapon) if w.launcher and bins_for(rules, unit, w)]
        for load in loads or [weapon]:
            name = dots((where, summary.times(load, count)))
            yield Entry(ctx.plain(name), cells=_figures(rules, load))
        if ctx.plain(state):
            yield _entry(ctx, Joined(("↳", state)))


def _figures(rules: ChannelRules, weapon: Weapon) -> tuple[str, ...]:
    by_range = (weapon.damage, weapon.medium_damage, weapon.long_damage)
    damage = "/".join(str(each) for each in by_range if each is not None)
    reach = (weapon.minimum, weapon.short, weapon.medium, weapon.long)
    hexes = (str(each * rules.get(RANGE_FACTOR) or "–") for each in reach)
    return f"{weapon.cluster}×{damage}" if weapon.fires_salvo else damage, str(weapon.heat), *hexes


def _pilot(ctx: CommandContext, stats: Stats) -> Iterator[Entry]:
    person = stats.person
    skills = [summary.skill_line(person, k) for k in ("gunnery", "piloting") if k in person.skills]
    if stats.pilot or skills:
        yield _entry(ctx, stats.pilot or say("track.pilot"), commas(skills))
    elif stats.unit.kind is not UnitKind.INFANTRY:
        yield _entry(ctx, say("sheet.no_pilot"))
    for each in (*summary.status(stats).conditions, *summary.ailments(stats)):
        yield _entry(ctx, each)


def _slots(ctx: CommandContext, unit: Unit, at: At) -> Listing:
    """Like slots share a line, and those that are hit have their own. Fillers take no hits."""
    counted = Counter(
        (ctx.plain(summary.slot_name(ctx.rules, unit, slot)), slot.hit)
        for slot in unit.sections[at].slots
        if slot.part is not Part.FILLER
    )
    entries = (
        _entry(ctx, summary.times(name, n), is_out=hit) for (name, hit), n in counted.items()
    )
    return Listing(_entry(ctx, summary.short_place(unit, at)), tuple(entries))
