"""What exploding ammunition and reactors do to the hexes around, and blowing up one's own."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.combat.board import Cell
from bot.combat.checks import about
from bot.combat.rules import ChannelRules, Table
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.checks import PreparedTest, Roll, SkillTest
from bot.rulesets.mechwarrior.damage.volleys import GROUP, Volley, deal, in_groups
from bot.rulesets.mechwarrior.figures import Natural, Positive, figure
from bot.rulesets.mechwarrior.rules import AMMUNITION_BLAST, REACTOR_BLAST, SELF_DESTRUCT
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.sheets.completion import destroy
from bot.rulesets.mechwarrior.sheets.skills import skill
from bot.rulesets.mechwarrior.state import Side, Unit, Wound
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value, commas


class BlastRow(Struct, frozen=True):
    hexes: Annotated[int, Meta(ge=0, le=30)]
    ammunition_percent: Natural | None = None
    reactor_divisor: Positive | None = None


BLASTS = Table(say, "mech.blasts", BlastRow, "blasts.csv")
#: Damage by distance in hexes; None destroys outright.
Rings = dict[int, int | None]


def ammunition_rings(rules: ChannelRules, damage: int) -> Rings:
    shares = sorted((row.hexes, row.ammunition_percent or 0) for row in rules.rows(BLASTS))
    return {hexes: damage * percent // 100 for hexes, percent in shares if percent}


def reactor_rings(rules: ChannelRules, rating: int) -> Rings:
    divisors = sorted((row.hexes, row.reactor_divisor or 0) for row in rules.rows(BLASTS))
    return {0: None, **{hexes: rating // divisor for hexes, divisor in divisors if divisor}}


def rating_of(unit: Unit) -> int:
    return unit.engine or unit.walk * unit.tons


def rings_in_words(rings: Rings) -> Value:
    return commas(
        say("blast.ring", hexes=hexes, damage=say("blast.total") if damage is None else damage)
        for hexes, damage in rings.items()
    )


def hit_all_in_reach(
    battle: Battle, centre: Cell | None, rings: Rings, source: MechFighter | None
) -> None:
    """Hit everyone whom the map has within reach, but for the unit that blew up."""
    if (board := battle.board) is None or centre is None:
        return
    for fighter_id, hexes in board.fighters_within(centre, max(rings, default=0)).items():
        victim, token = battle.fighter(fighter_id), board.tokens[fighter_id]
        if victim and victim is not source and not anatomy.is_wrecked(victim.stats.unit):
            arc = board.arc(token.cell, token.facing, centre) if token.facing and hexes else None
            hit_by_blast(battle, victim, rings, hexes, Side(arc.value) if arc else Side.FRONT)


def hit_by_blast(battle: Battle, victim: MechFighter, rings: Rings, hexes: int, side: Side) -> None:
    damage = rings.get(hexes, 0)
    with battle.report.acting(victim):
        if damage is None:
            annihilate(battle, victim)
        else:
            battle.report.result(about(victim, say("blast.caught", hexes=hexes, damage=damage)))
            deal(battle, victim, Volley(in_groups(damage, GROUP), side))


def annihilate(battle: Battle, victim: MechFighter) -> None:
    unit = victim.stats.unit
    for location in unit.sections:
        destroy(unit, location)
    unit.integrity.now = unit.troopers.now = 0
    if not victim.stats.now.ejected:
        victim.stats.person.wounds[Wound.FATAL] = 1
    battle.report.result(about(victim, say("blast.annihilated")), REACTOR_BLAST)


def ammunition_blast(battle: Battle, source: MechFighter, damage: int) -> None:
    if battle.rules.on(AMMUNITION_BLAST):
        rings = ammunition_rings(battle.rules, damage)
        line = about(source, say("blast.around", rings=rings_in_words(rings)))
        battle.report.add(line, AMMUNITION_BLAST, audience=source.stats_visible_to)
        hit_all_in_reach(battle, battle.cell_of(source), rings, source)


def _reactor_blast(battle: Battle, source: MechFighter, rating: int) -> None:
    rings = reactor_rings(battle.rules, rating)
    annihilate(battle, source)
    if rating:
        battle.report.add(
            about(source, say("blast.around", rings=rings_in_words(rings))),
            REACTOR_BLAST,
            audience=source.stats_visible_to,
        )
    hit_all_in_reach(battle, battle.cell_of(source), rings, source)


def prepare_self_destruct(rules: ChannelRules, fighter: MechFighter) -> PreparedTest:
    bonus = skill(fighter.stats.person, "computer")
    changes = checks.own_modifiers(rules, fighter, "check")
    tn = figure(rules, "destruct_tn")
    test = SkillTest(bonus, tn, tuple(changes), audience=fighter.stats_visible_to)
    return PreparedTest(fighter, SELF_DESTRUCT.help("title"), test, "computer")


def self_destruct(battle: Battle, prepared: PreparedTest, rating: int, *, ejects: bool) -> Roll:
    fighter, report, roll = prepared.actor, battle.report, prepared.check.decide(battle.dice)
    report.working(checks.workings(report, prepared.test, roll))
    fighter.stats.now.will_eject = None
    if ejects:
        fighter.stats.now.ejected = True
        report.add(about(fighter, say("destruct.ejects")))
    result = say("destruct.fails") if roll.failed else say("destruct.works")
    report.add(about(fighter, result), SELF_DESTRUCT)
    report.public_fact(exploded=not roll.failed)
    if not roll.failed:
        _reactor_blast(battle, fighter, rating)
    return roll
