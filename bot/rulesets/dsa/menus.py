"""The private menus of a turn: all that a fighter can do beside the main button's choice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.combat.buttons import MOST_CHOICES, Entry, action
from bot.combat.parts import FightView, Option
from bot.rulesets.dsa.arguments import (
    MOST_IN_A_SWEEP,
    AttackArgs,
    ConvertArgs,
    DropProneArgs,
    OrientArgs,
    PickUpArgs,
    PositionArgs,
    RiseArgs,
    RunArgs,
    ShotArgs,
    StepArgs,
    TaskArgs,
    WeaponArgs,
)
from bot.rulesets.dsa.attack import manoeuvres
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.kinds import class_name
from bot.rulesets.dsa.magic import controls as magic
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.rounds import budget, phases, tasks
from bot.rulesets.dsa.rules import ANY_WEAPON_CONVERTS, FREE_STEP
from bot.rulesets.dsa.sheet import arms, gear
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFighter, Manoeuvre, Posture
from bot.rulesets.dsa.tactics import Tactics, loading_action
from bot.rulesets.dsa.wording import say
from bot.wording import Joined

#: Beyond these, a menu would be too long for Discord.
MOST_DRAWS = 10
#: In actions. Aiming for longer gains nothing.
LONGEST_AIM = 8
USUAL_HOLD = 4
#: Without an Ansage these would do nothing.
_HOLDS = (Manoeuvre.GRIP, Manoeuvre.PIN, Manoeuvre.CLINCH)
_HIT = ("hit",)


def options(view: FightView, fighter: DsaFighter, target: DsaFighter | None) -> Iterator[Option]:
    """Attacks are listed in full. The core leaves out those that would be refused."""
    if not health.is_fit(fighter):
        return
    situation = Situation(view.rules, view.fight, fighter, target)
    spells = magic.options(view, fighter, target)
    yield from spells
    if target and Tactics(view, fighter, target).is_in_sight:
        blows = [Option(*each, say("menu.melee"), _HIT) for each in _blows(situation, target)]
        shots = [Option(*each, say("menu.ranged"), _HIT) for each in _shots(situation, target)]
        attacks = shots + blows if arms.shoots(view.rules, fighter.stats) else blows + shots
        # There is room for three menus, so a caster's shots and blows share one.
        shared = [replace(each, menu=say("menu.attacks")) for each in attacks[:MOST_CHOICES]]
        yield from shared if spells and shots else attacks
    others = (
        *_due_actions(fighter),
        *_moves(situation),
        *_conversions(situation),
        *list(_draws(situation))[:MOST_DRAWS],
    )
    yield from (Option(*each, say("menu.other")) for each in others)


def _blows(situation: Situation, target: DsaFighter) -> Iterator[Entry]:
    actor, stats = situation.actor, situation.stats
    blow = partial(action, AttackArgs, actor=actor, targets=target)
    yield say("manoeuvre.plain"), blow()
    second = gear.second_weapon(stats)
    if second and not phases.is_in_extra_phase(situation.fight, actor):
        yield say("menu.second", name=second.name), blow(weapon=second.name)
    yield from ((f"{Ability.POWER_BLOW} +{n}", blow(power=n)) for n in (2, 4, 6))
    yield from ((f"{Ability.FEINT} +{n}", blow(feint=n)) for n in (2, 4, 6))
    others = [each for each in distance.besiegers(situation.fight, actor) if each is not target]
    several = {Manoeuvre.SWEEP: others[: MOST_IN_A_SWEEP - 1], Manoeuvre.FLURRY: others[:1]}
    for kind, traits in manoeuvres.TRAITS.items():
        is_known = traits.ability is None or knows(stats, traits.ability)
        if kind in manoeuvres.BARE_HANDED and traits.ability:  # Else they would crowd every menu.
            is_known = has(stats, traits.ability)
        if is_known and kind not in (Manoeuvre.PLAIN, Manoeuvre.PASSING):
            further = several.get(kind, [])
            label = Joined((manoeuvres.name_of(kind), *further), " + ")
            power = USUAL_HOLD if kind in _HOLDS else None
            label = Joined((label, f"+{power}" if power else ""))
            yield label, blow(manoeuvre=kind, power=power, targets=[target, *further])


def _shots(situation: Situation, target: DsaFighter) -> Iterator[Entry]:
    if gear.held_missile(situation.stats) and not tasks.needs_loading(situation.actor):
        shot = partial(action, ShotArgs, actor=situation.actor, targets=target)
        yield say("menu.shot"), shot()
        yield say("menu.snap"), shot(snap=True)
        yield from ((say("menu.called", n=n), shot(announced=n)) for n in (3, 6))


def _due_actions(actor: DsaFighter) -> Iterator[Entry]:
    stats, transient = actor.stats, actor.stats.transient
    if transient.posture in (Posture.PRONE, Posture.KNEELING):
        yield say("menu.aufstehen"), action(RiseArgs, actor=actor)
        if "GE" in stats.attributes:
            yield say("menu.rise_slowly"), action(RiseArgs, actor=actor, slowly=True)
    if transient.dropped:
        yield say("menu.aufheben"), action(PickUpArgs, actor=actor)
    if transient.needs_position or transient.penalty or transient.bound:
        yield say("menu.position"), action(PositionArgs, actor=actor)
    if (missile := gear.held_missile(stats)) and tasks.needs_loading(actor) and not transient.task:
        yield say("menu.laden"), loading_action(actor, missile)
    elif missile and not transient.task and transient.aimed < LONGEST_AIM:
        yield say("menu.aim"), action(TaskArgs, actor=actor, task="zielen", duration=2)
    if "IN" in stats.attributes or has(stats, Ability.ALERT):
        yield say("menu.orientieren"), action(OrientArgs, actor=actor)


def _moves(situation: Situation) -> Iterator[Entry]:
    """On a map, the buttons of the turn do the walking."""
    fight, actor, target = situation.fight, situation.actor, situation.opponent
    assert fight, "only a fight has turns"
    can_step = situation.rules.on(FREE_STEP) and budget.free_left(situation.rules, actor)
    apart = distance.between_or_near(fight, actor, target)
    for key, by in (("menu.closer", -1), ("menu.farther", 1)):
        may_step = can_step and 0 <= apart + by <= distance.PIKE
        if target and may_step and distance.has_room(fight, actor, target, apart + by):
            step = action(StepArgs, direction=by, actor=actor, targets=target)
            yield say(key, dk=class_name(apart + by)), step
    if not fight.cell_of(actor) and distance.threats(fight, actor):
        yield say("menu.disengage"), action(RunArgs, actor=actor)
    if situation.transient.posture is not Posture.PRONE:
        yield say("menu.hinwerfen"), action(DropProneArgs, actor=actor)


def _conversions(situation: Situation) -> Iterator[Entry]:
    """Umwandeln: for this round while it may still be declared, else for the next."""
    rules, fight, actor = situation.rules, situation.fight, situation.actor
    if fight and (rules.on(ANY_WEAPON_CONVERTS) or budget.weapon_converts(rules, actor.stats)):
        is_late = phases.is_too_late_to_declare(fight, actor)
        for role in ("at", "pa"):
            next_round = say("declare.next_round", what=say(f"menu.two_{role}"))
            declare = action(ConvertArgs, role=role, actor=actor, next_round=is_late or None)
            yield next_round if is_late else say(f"declare.two_{role}"), declare


def _draws(situation: Situation) -> Iterator[Entry]:
    stats, held = situation.stats, situation.stats.held
    draw = partial(action, WeaponArgs, actor=situation.actor)
    shoots = arms.shoots(situation.rules, stats)
    for name in (each.name for each in stats.missiles if gear.is_at_hand(stats, each)):
        if name and not (shoots and held.missile == name):
            yield say("menu.draw_missile", name=name), draw(to_throw=True, item=name)
    for name in (each.name for each in stats.weapons if gear.is_at_hand(stats, each)):
        if name and (shoots or name not in (held.weapon, held.second)):
            yield say("menu.draw", name=name), draw(item=name)
        is_spare = name and name != held.weapon and held.second is None
        if is_spare and has(stats, Ability.TWO_WEAPONS_1):
            yield say("menu.draw_second", name=name), draw(off_hand=True, item=name)
