"""A hit meets its defender: which defences are open, and asking for one."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from bot.arguments.binding import bind
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.book import say
from bot.rulesets.dsa.melee import (
    defence,
    defending,
    landing,
)
from bot.rulesets.dsa.melee.defence import Defence, Dodging, Parrying
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combat, Combatant, Strike
from bot.table.fight import Slot
from bot.table.offers import Offer, Style, action
from bot.table.play import Play
from bot.table.report import Report
from bot.wording import Joined, Refusal, Value


@dataclass(frozen=True)
class Way:
    """A defence that is open to a fighter, with the command that makes it."""

    name: str
    line: str
    args: Parrying | Dodging
    plan: Defence

    @property
    def effective(self) -> int:
        return self.plan.check.against.effective


def _affordable(at: Situation) -> Iterator[tuple[str, str]]:
    rules, actor, stats, spent = at.rules, at.actor, at.stats, at.bout.spent
    has_action = budget.has_action(rules, actor, "pa")
    if spent.wall and not spent.fumbled:
        yield "wall", "pa klingenwand"
    if has_action:
        yield "parry", "pa"
    elif budget.has_extra(stats, with_shield=False):
        yield "second", "pa zusatz"
    elif _may_still_convert(at):
        yield "convert", "pa umwandeln"
    if gear.held_shield(stats) and (has_action or budget.has_extra(stats, with_shield=True)):
        yield "shield", "pa schild"
    if has_action and knows(stats, Ability.DODGE_1):
        yield "targeted", "aw gezielt"
    if budget.free_left(rules, actor):
        yield "dodge", "aw"


def _may_still_convert(at: Situation) -> bool:
    is_early = at.fight is not None and Slot(at.actor.id) not in at.fight.begun
    is_quick = has(at.stats, Ability.INSTINCT) or (is_early and has(at.stats, Ability.ALERT))
    return is_quick and not at.bout.spent.converted and budget.has_action(at.rules, at.actor, "at")


def ways(play: Play, at: Situation, strike: Strike) -> list[Way]:
    """What the defender has the values, the actions and the room for."""
    trial, found = Play(dice=play.dice, rules=play.rules, report=Report()), []
    for name, line in _affordable(at):
        command, _, text = line.partition(" ")
        if command == "pa" and name != "shield" and strike.kind != "melee":
            continue
        with suppress(Refusal):
            args = bind(Parrying, [text]) if command == "pa" else bind(Dodging, [text])
            own = copy(strike)  # Preparing a defence writes into it.
            own.damage = copy(strike.damage)
            found.append(Way(name, line, args, defence.prepare(trial, at, args, own)))
    return found


def best(options: list[Way]) -> Way | None:
    """The free dodge costs initiative and ground, so it is the last resort."""
    hopeful = [way for way in options if way.name != "dodge" or way.effective > 1]
    return max(hopeful, key=lambda way: (way.name != "dodge", way.effective), default=None)


def confront(
    play: Play, fight: Combat, victim: Combatant, strike: Strike, *, by_itself: bool = False
) -> None:
    """Ask the victim for a defence, unless it has none or chooses its own."""
    at = Situation(play.rules, fight, victim, fight.fighter(strike.attacker))
    if not health.is_fit(victim):
        landing.land(play, fight, victim, strike)
        return
    options = ways(play, at, strike)
    if victim.player or not (by_itself or fight.scene.self_defence):
        _ask(play, fight, victim, strike, options)
    elif way := best(options):
        play.report.section()
        result = defending.defend(play, at, way.args, way.plan, is_pending=True)
        play.report.fact(defence=result.outcome)
    else:
        play.report.add(about(victim, say("defence.none_left")))
        landing.land(play, fight, victim, strike)


def _ask(play: Play, fight: Combat, victim: Combatant, strike: Strike, options: list[Way]) -> None:
    question, favourite = fight.ask(victim, strike), best(options)
    is_one_of_several = any(offer.question for offer in play.report.offers)

    def label(text: Value) -> Value:
        return about(victim, text) if is_one_of_several else text

    with play.report.only_for(victim.presence):
        for way in options:
            value = victim.veil(say("button.value", value=way.effective), "")
            text = label(Joined((say(f"button.{way.name}"), value)))
            answer = action(way.line, als=victim)
            style: Style = "main" if way is favourite else "plain"
            play.report.offer(Offer(text, answer, style=style, question=question.id))
        take = action("dsa hinnehmen", als=victim)
        play.report.offer(
            Offer(label(say("button.take")), take, style="danger", question=question.id)
        )
        if not is_one_of_several and any(way.name == "parry" for way in options):
            choices = tuple((name, action(line, als=victim)) for name, line in _tricks(victim))
            play.report.offer(
                Offer(say("button.manoeuvres"), choices=choices, question=question.id)
            )
        play.report.add(say("defence.asked" if options else "defence.asked_to_type", who=victim))
    if victim.player and not victim.hidden:
        play.report.pings.append(victim.player)


def _tricks(defender: Combatant) -> Iterator[tuple[Value, str]]:
    def may(ability: Ability) -> bool:  # The menu is public, and must not list the GM's secrets.
        return not defender.owner or knows(defender.stats, ability)

    if may(Ability.MASTER_PARRY):
        yield from ((f"Meisterparade +{n}", f"pa meisterparade:{n}") for n in (2, 4, 6))
    if may(Ability.BIND):
        yield from ((f"Binden +{n}", f"pa binden:{n}") for n in (2, 4))
    if may(Ability.BLADE_WALL):
        yield Ability.BLADE_WALL.value, "pa klingenwand"
