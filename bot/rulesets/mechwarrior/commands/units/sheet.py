"""`/mech sheet`: the unit as a picture."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from bot.arguments import Arguments, words
from bot.arguments.names import join_words
from bot.combat.checks import about
from bot.combat.fight import NOT_FIGHTING, Fighter
from bot.combat.health import health_of
from bot.combat.report import Attachment
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.battle import MechFighter
from bot.rulesets.mechwarrior.commands.actors import known_actor, with_pilot
from bot.rulesets.mechwarrior.damage.heat import tracks_heat
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.sheets import anatomy, picture, summary
from bot.rulesets.mechwarrior.sheets.picture import Box, Entry, Sketch
from bot.rulesets.mechwarrior.state import Location as At
from bot.rulesets.mechwarrior.state import Stats, Unit, UnitKind
from bot.rulesets.mechwarrior.weapons import MISSILES, weapon_by_id, weapon_name
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Refusal, Value, dots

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
    At.TURRET: (0.6, 0),
    At.ROTOR: (3.4, 0),
}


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
    if fighter.stats.unit.kind in (UnitKind.PERSON, None):
        raise Refusal(about(fighter, say("unit.is_none")))
    report.private = fighter.stats_visible_to != EVERYONE
    report.lead(fighter)
    report.add(health_of(fighter, summary.status(fighter.stats)))
    report.public_fact(name=fighter.name, **GAME.sheet.facts(ctx.rules, fighter.stats))
    report.attach(Attachment("sheet.png", partial(picture.draw, _sketch(ctx, fighter))))


sheet.suggests(lambda ctx: ctx.fighters.names())


def _sketch(ctx: CommandContext, fighter: MechFighter) -> Sketch:
    stats, unit = fighter.stats, fighter.stats.unit
    boxes = tuple(_boxes(ctx, unit))
    kinds = [k for k in picture.COLOURS if any(k in dict(box.bars) for box in boxes)]
    heat = ctx.plain(say("sheet.heat", heat=stats.now.heat))
    lists = (
        (name, tuple(Entry(ctx.plain(a), ctx.plain(b), is_out) for a, b, is_out in entries))
        for name, entries in _lists(ctx, stats).items()
    )
    return Sketch(
        fighter.name,
        ctx.plain(summary.heading(unit)),
        boxes,
        tuple((kind, ctx.plain(say(f"track.{kind}"))) for kind in kinds if unit.sections),
        (heat, stats.now.heat) if tracks_heat(stats) else None,
        tuple((ctx.plain(say(f"track.{name}")), entries) for name, entries in lists if entries),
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
            yield Box(ctx.plain(say(f"track.{name}")), 2, 1, (("structure", track),))


def _lists(ctx: CommandContext, stats: Stats) -> dict[str, list[tuple[Value, Value, bool]]]:
    rules, unit, status = ctx.rules, stats.unit, summary.status(stats)
    guns = Counter(
        (m.weapon, summary.mount_place(unit, m), summary.weapon_state(rules, unit, m), works)
        for m in unit.mounts
        for works in [anatomy.works(unit, m)]
    )
    weapons: list[tuple[Value, Value, bool]] = []
    for (weapon_id, where, state, works), count in guns.items():
        name, figures = summary.times(weapon_name(rules, weapon_id), count), state
        if (weapon := weapon_by_id(rules, weapon_id)) and not ctx.plain(state):
            is_salvo = weapon.family in MISSILES
            damage = Joined((weapon.cluster if is_salvo else "", weapon.damage), "×")
            figures = say("sheet.figures", damage=damage, heat=weapon.heat)
        weapons.append((dots((name, where)), figures, not works))
    pilot = [stats.pilot] if stats.pilot else []
    return {
        "weapons": weapons,
        "ammunition": [
            (summary.ammunition_name(rules, *kind), f"{shots.now}/{shots.full}", not shots.now)
            for kind, shots in summary.ammunition(unit).items()
        ],
        "damaged": [(part, "", False) for part in summary.damaged_parts(rules, unit)],
        "state": [(v, "", False) for v in (*pilot, *status.conditions, *summary.ailments(stats))],
    }
