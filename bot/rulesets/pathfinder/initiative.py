"""Initiative: equal totals are ranked by modifier, and equal modifiers by rolling again."""

from itertools import combinations

from bot.rulesets.pathfinder.book import say
from bot.rulesets.pathfinder.sheet import Character, Encounter
from bot.table.fight import INITIATIVE
from bot.table.play import Play
from bot.wording import commas


def modifier(fighter: Character) -> int:
    return fighter.stats.initiative_bonus + sum(n for _, n in fighter.modifiers(INITIATIVE))


def standing(fighter: Character) -> tuple[int, int]:
    """What decides the order before any roll-off."""
    return fighter.initiative + sum(n for _, n in fighter.modifiers(INITIATIVE)), modifier(fighter)


def roll(play: Play, fighter: Character) -> None:
    bonus = fighter.stats.initiative_bonus
    die = play.dice.seen_by(fighter.audience).die(20, f"initiative {fighter.id}")
    fighter.initiative = die + bonus
    line = say("initiative.roll", who=fighter, die=die, bonus=bonus)
    play.report.working(line, audience=fighter.audience)


def settle_ties(play: Play, fight: Encounter) -> None:
    """Whoever has delayed has a place already."""
    rivals: dict[tuple[int, int], list[Character]] = {}
    for fighter in fight.fighters:
        if fighter.behind is None:
            rivals.setdefault(standing(fighter), []).append(fighter)
    for tied in rivals.values():
        for one, other in combinations(tied, 2):
            _roll_off(play, one, other)


def _roll_off(play: Play, one: Character, other: Character) -> None:
    """Earlier dice stand and are only added to, so a newcomer reorders nobody else."""
    if not _is_level(one, other):
        return
    # That they roll at all tells that their modifiers are equal.
    audience = one.audience & other.audience
    while _is_level(one, other):
        behind = min(one, other, key=lambda fighter: len(fighter.tiebreak))
        behind.tiebreak.append(play.dice.seen_by(audience).die(20, f"roll-off {behind.id}"))
    line = say(
        "initiative.roll_off",
        one=one,
        ones=commas(one.tiebreak),
        other=other,
        others=commas(other.tiebreak),
    )
    play.report.working(line, audience=audience)


def _is_level(one: Character, other: Character) -> bool:
    return all(a == b for a, b in zip(one.tiebreak, other.tiebreak, strict=False))
