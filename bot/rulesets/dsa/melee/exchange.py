"""A hit meets its defender: which defences are open, and asking for one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from bot.arguments.binding import bind
from bot.combat.buttons import Button, Style, string_action
from bot.combat.context import RuleContext
from bot.combat.fight import Slot
from bot.combat.report import Report
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.melee import defence, defending, landing
from bot.rulesets.dsa.melee.defence import Defence, Dodging, Parrying
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combat, Combatant, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Refusal, Value

#: The defence manoeuvres, with their option and the Ansagen that the menu offers.
_TRICKS = {
    Ability.MASTER_PARRY: ("meisterparade", (2, 4, 6)),
    Ability.BIND: ("binden", (2, 4)),
    Ability.BLADE_WALL: ("klingenwand", ()),
}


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


def ways(ctx: RuleContext, at: Situation, strike: Strike) -> list[Way]:
    """What the defender has the values, the actions and the room for."""
    return list(_possible(ctx, at, strike, _affordable(at)))


def _unaffordable(ctx: RuleContext, at: Situation, strike: Strike, options: list[Way]) -> list[Way]:
    """A defence that no action is left for only draws a warning, so it is still offered."""
    lines = {}
    if all(way.name == "dodge" for way in options):
        lines = {"parry": "pa", "shield": "pa schild"}
    if not budget.free_left(at.rules, at.actor):
        lines["dodge"] = "aw"
    return list(_possible(ctx, at, strike, lines.items()))


def _possible(
    ctx: RuleContext, at: Situation, strike: Strike, lines: Iterable[tuple[str, str]]
) -> Iterator[Way]:
    trial = RuleContext(dice=ctx.dice, rules=ctx.rules, report=Report())
    for name, line in lines:
        command, _, text = line.partition(" ")
        if command == "pa" and name != "shield" and strike.kind != "melee":
            continue
        with suppress(Refusal):
            args = bind(Parrying, [text]) if command == "pa" else bind(Dodging, [text])
            own = copy(strike)  # Preparing a defence writes into it.
            own.damage = copy(strike.damage)
            yield Way(name, line, args, defence.prepare(trial, at, args, own))


def best(options: list[Way]) -> Way | None:
    """The free dodge costs initiative and ground, so it is the last resort."""
    hopeful = [way for way in options if way.name != "dodge" or way.effective > 1]
    return max(hopeful, key=lambda way: (way.name != "dodge", way.effective), default=None)


def confront(
    ctx: RuleContext, fight: Combat, victim: Combatant, strike: Strike, *, by_itself: bool = False
) -> None:
    """Ask the victim for a defence, unless it has none or chooses its own."""
    at = Situation(ctx.rules, fight, victim, fight.fighter(strike.attacker))
    if not health.is_fit(victim):
        landing.land(ctx, fight, victim, strike)
        return
    options = ways(ctx, at, strike)
    if victim.player or not (by_itself or fight.scene.self_defence):
        _ask(ctx, fight, at, strike, options)
    elif way := best(options):
        ctx.report.section()
        result = defending.defend(ctx, at, way.args, way.plan, is_pending=True)
        ctx.report.public_fact(defence=result.outcome)
    else:
        ctx.report.add(about(victim, say("defence.none_left")))
        landing.land(ctx, fight, victim, strike)


def _ask(
    ctx: RuleContext, fight: Combat, at: Situation, strike: Strike, options: list[Way]
) -> None:
    victim, question = at.actor, fight.ask(at.actor, strike)
    is_one_of_several = any(offer.question for offer in ctx.report.buttons)
    overdue = _unaffordable(ctx, at, strike, options)

    def offer(text: Value, line: str, style: Style = "plain") -> None:
        label = about(victim, text) if is_one_of_several else text
        ctx.report.offer(
            Button(label, string_action(line, als=victim), style=style, question=question.id)
        )

    with ctx.report.only_for(victim.visible_to):
        for way in options:
            offer(_label(victim, way), way.line, "main" if way is best(options) else "plain")
        for way in overdue:
            offer(say("button.overdue", way=_label(victim, way)), way.line)
        offer(say("button.take"), "dsa hinnehmen", "danger")
        if not is_one_of_several and any(way.name == "parry" for way in options):
            choices = tuple(
                (name, string_action(line, als=victim)) for name, line in _tricks(victim)
            )
            menu = Button(say("button.manoeuvres"), choices=choices, question=question.id)
            ctx.report.offer(menu)
        ctx.report.add(_question(at, strike, options, overdue))
    if victim.player and not victim.hidden:
        ctx.report.ping(victim.player)


def _label(victim: Combatant, way: Way) -> Value:
    value = victim.restrict(say("button.value", value=way.effective), "")
    return Joined((say(f"button.{way.name}"), value))


def _question(at: Situation, strike: Strike, options: list[Way], overdue: list[Way]) -> Value:
    if not options and not overdue:
        return say("defence.asked_to_type", who=at.actor)
    lacks_dodge = strike.kind == "melee" and values.dodge(at.rules, at.stats) is None
    return Joined(
        (
            say("defence.asked", who=at.actor),
            say("defence.overdue") if overdue else "",
            say("defence.type_dodge") if lacks_dodge else "",
        )
    )


def _tricks(defender: Combatant) -> Iterator[tuple[Value, str]]:
    """The menu is public, so one of the GM's fighters shows all of it or none."""
    stats = defender.stats
    is_trained = any(has(stats, each) for each in _TRICKS)
    for ability, (name, amounts) in _TRICKS.items():
        if knows(stats, ability) if defender.owner else is_trained:
            yield from ((f"{ability} +{n}", f"pa {name}:{n}") for n in amounts)
            if not amounts:
                yield ability.value, f"pa {name}"
