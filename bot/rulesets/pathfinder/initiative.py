"""Initiative: equal totals are ranked by modifier, and equal modifiers by rolling again."""

from itertools import combinations

from bot.combat.context import RuleContext
from bot.combat.fight import INITIATIVE
from bot.rulesets.pathfinder.sheet import Character, Encounter
from bot.rulesets.pathfinder.wording import say
from bot.wording import commas


def modifier(fighter: Character) -> int:
    return fighter.stats.initiative_bonus + sum(n for _, n in fighter.modifiers(INITIATIVE))


def standing(fighter: Character) -> tuple[int, int]:
    """What decides the order before any roll-off."""
    return fighter.base_initiative + sum(n for _, n in fighter.modifiers(INITIATIVE)), modifier(
        fighter
    )


def roll(ctx: RuleContext, fighter: Character) -> None:
    bonus = fighter.stats.initiative_bonus
    die = ctx.dice.seen_by(fighter.stats_visible_to).die(20, f"initiative {fighter.id}")
    fighter.base_initiative = die + bonus
    line = say("initiative.roll", who=fighter, die=die, bonus=bonus)
    ctx.report.working(line, audience=fighter.stats_visible_to)


def settle_ties(ctx: RuleContext, fight: Encounter) -> None:
    """Whoever has delayed has a place already."""
    rivals: dict[tuple[int, int], list[Character]] = {}
    for fighter in fight.fighters:
        if fighter.behind is None:
            rivals.setdefault(standing(fighter), []).append(fighter)
    for tied in rivals.values():
        for one, other in combinations(tied, 2):
            _roll_off(ctx, one, other)


def _roll_off(ctx: RuleContext, one: Character, other: Character) -> None:
    """Earlier dice stand and are only added to, so a newcomer reorders nobody else."""
    if not _is_level(one, other):
        return
    # That they roll at all tells that their modifiers are equal.
    audience = one.stats_visible_to & other.stats_visible_to
    while _is_level(one, other):
        behind = min(one, other, key=lambda fighter: len(fighter.tiebreak))
        behind.tiebreak.append(ctx.dice.seen_by(audience).die(20, f"roll-off {behind.id}"))
    line = say(
        "initiative.roll_off",
        one=one,
        ones=commas(one.tiebreak),
        other=other,
        others=commas(other.tiebreak),
    )
    ctx.report.working(line, audience=audience)


def _is_level(one: Character, other: Character) -> bool:
    return all(a == b for a, b in zip(one.tiebreak, other.tiebreak, strict=False))
