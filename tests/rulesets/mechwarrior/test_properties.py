"""Whatever strikes a 'Mech, no damage is lost or made, and no track goes negative."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.arguments import Word
from bot.combat.assignments import assign
from bot.combat.context import RuleContext
from bot.combat.fight import Fighter
from bot.combat.report import Report
from bot.combat.rules import ChannelRules
from bot.dice.source import Dice, RandomDice
from bot.rulesets.mechwarrior.battle import Battle
from bot.rulesets.mechwarrior.consequences import with_consequences
from bot.rulesets.mechwarrior.damage.mechs import Hit, strike
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Location, Stats, UnitKind
from tests.rulesets.mechwarrior.hangar import FRAME, GUNS

SEEDED = settings(derandomize=True, max_examples=100, deadline=None)
LOCATIONS = st.sampled_from(anatomy.LOCATIONS[UnitKind.MECH])


class Ones(Dice):
    """Never a critical hit."""

    def roll(self, count, sides, purpose, lowest=1):
        return [1] * count


def mech(play_script):
    stats = Stats()
    pairs = (pair.split(":") for pair in f"{FRAME} {GUNS}".split())
    assign(GAME.sheet.fields, stats, [Word(value, key) for key, value in pairs])
    GAME.sheet.review(play_script, stats)
    return Fighter(1, "X", stats)


def points_on_the_way(unit, location, from_behind):
    """All that stands between a hit and the end of the centre torso."""
    points = 0
    while location:
        section = unit.sections[location]
        is_rear = from_behind and location in anatomy.TORSOS
        points += (section.rear if is_rear else section.armor).now + section.structure.now
        location = anatomy.INWARD.get(location)
    return points


@SEEDED
@given(st.lists(st.tuples(st.integers(1, 40), LOCATIONS, st.booleans()), min_size=1, max_size=12))
def test_damage_is_conserved_through_transfer(hits):
    battle = Battle.of(RuleContext(dice=Ones(), rules=ChannelRules(), report=Report()), None)
    victim = mech(battle)
    unit = victim.stats.unit
    for damage, location, behind in hits:
        before = points_on_the_way(unit, location, behind)
        strike(battle, victim, Hit(damage, location, behind))
        assert before - points_on_the_way(unit, location, behind) == min(damage, before)


@SEEDED
@given(st.lists(st.tuples(st.integers(1, 25), LOCATIONS), max_size=25), st.integers(0, 999))
def test_no_track_leaves_its_bounds(hits, seed):
    play_script = RuleContext(
        dice=RandomDice(random.Random(seed).randbytes), rules=ChannelRules(), report=Report()
    )
    victim = mech(play_script)
    unit = victim.stats.unit
    for damage, location in hits:
        with with_consequences(play_script, None, victim) as battle:
            is_centre = location is Location.CENTRE_TORSO
            strike(battle, victim, Hit(damage, location, through_armor=is_centre))
    tracks = [*anatomy.tracks_of(unit), *(each.shots for each in unit.bins)]
    assert all(0 <= track.now <= track.full for track in tracks)
