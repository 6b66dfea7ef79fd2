"""Who strikes first: those who can attack each other roll Geschicklichkeit."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.arguments import DICE
from bot.combat import ties
from bot.combat.context import RuleContext
from bot.combat.fight import INITIATIVE, TiePlace
from bot.combat.rules import Setting
from bot.dice import roll
from bot.rulesets.tiriel import targets
from bot.rulesets.tiriel.rules import FIRST_STRIKE
from bot.rulesets.tiriel.state import TirielFight, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import Joined, Value, commas

DEXTERITY_DICE = Setting(
    say,
    "tiriel.geschickwürfel tiriel.dexterity-dice",
    DICE,
    "1d20",
    rule=FIRST_STRIKE,
    assumed=True,
)


@dataclass
class Contestant:
    #: Tells its dice from the others' under `/fix`.
    number: int
    dexterity: int
    #: The first roll, then those that broke a tie.
    totals: list[int] = field(default_factory=list)
    #: Where the GM has put it among those of its dexterity.
    place: TiePlace | None = None


def dexterity_of(fighter: TirielFighter) -> int:
    """What the fighter adds to the roll. The tracker shows it as the initiative."""
    # The base is 0, except in a fight of release 0.1.0, where `/fight set ini:` changed it.
    return fighter.stats.dexterity + fighter.base_initiative + fighter.effect_on(INITIATIVE)


def decide(ctx: RuleContext, contestants: Sequence[Contestant]) -> list[Contestant]:
    """All roll, and those who tie roll again unless the GM has ordered them. Quickest first."""
    expression = ctx.rules.get(DEXTERITY_DICE)

    def roll_for(one: Contestant) -> int:
        return roll(expression, ctx.dice, purpose=f"dexterity {one.number}").total + one.dexterity

    for each in contestants:
        each.totals.append(roll_for(each))
    unordered = [each for each in contestants if not _is_ordered_by_hand(each, contestants)]
    ties.roll_off(unordered, lambda each: each.totals, roll_for)
    by_hand = sorted(contestants, key=lambda each: each.place.place if each.place else 0)
    return sorted(by_hand, key=lambda each: each.totals, reverse=True)


def _is_ordered_by_hand(one: Contestant, contestants: Sequence[Contestant]) -> bool:
    level = (each for each in contestants if each.totals == one.totals)
    return all(
        each.place and each.place.initiative == each.dexterity == one.dexterity for each in level
    )


def roll_for_round(ctx: RuleContext, fight: TirielFight) -> None:
    """Set the order of this round's attacks. The hidden do not roll: that would give them away."""
    ready = [pair for pair in targets.ready_attacks(ctx.rules, fight) if not pair[0].hidden]
    attackers = {attacker.id for attacker, _ in ready}
    opposed = {each.id for pair in ready if pair[1].id in attackers for each in pair}
    rollers = {each.id: each for each in fight.fighters if each.id in opposed}
    if not rollers:
        return
    contestants = [
        Contestant(each.id, dexterity_of(each), place=each.tie_place) for each in rollers.values()
    ]
    ranked = decide(ctx, contestants)
    fight.scene.strike_order = [each.number for each in ranked]
    results = (result_text(rollers[each.number], each.totals) for each in ranked)
    ctx.report.add(say("first.order", order=commas(results)), FIRST_STRIKE)
    ctx.report.public_fact(order=[rollers[each.number].name for each in ranked])


def result_text(who: Value, totals: Sequence[int]) -> Value:
    again = say("first.again", totals=commas(totals[1:])) if totals[1:] else ""
    return Joined((say("first.result", who=who, total=totals[0]), again))


def quicker_and_waiting(fight: TirielFight, attacker: TirielFighter) -> list[TirielFighter]:
    """Those who won the first strike against this attacker and have not struck yet."""
    order = fight.scene.strike_order
    ahead = order[: order.index(attacker.id)] if attacker.id in order else []
    return [
        each
        for each, target in targets.intentions(fight)
        if each.id in ahead and target is attacker and not (each.stats.has_attacked or each.hidden)
    ]


def free_to_strike(fight: TirielFight, ready: list[TirielFighter]) -> list[TirielFighter]:
    """Those of `ready` who need not wait for a quicker opponent, the quickest first.

    Pairs who have nothing to do with each other can so strike at the same time.
    """
    order = fight.scene.strike_order
    place = {each.id: order.index(each.id) if each.id in order else len(order) for each in ready}
    due = {each.id for each in ready if not each.hidden and each.id not in fight.passed}
    pairs = [(each.id, target.id) for each, target in targets.intentions(fight)]
    slower = {
        max(one, other, key=place.__getitem__)
        for one, other in pairs
        if {one, other} <= due and place[one] != place[other]
    }
    return sorted((each for each in ready if each.id not in slower), key=lambda f: place[f.id])
