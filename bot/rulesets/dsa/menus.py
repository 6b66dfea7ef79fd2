"""The buttons and menus of a turn."""

from collections.abc import Iterator
from functools import partial

from bot.combat.buttons import Action, Button, action
from bot.rulesets.dsa.arguments import (
    AttackArgs,
    DropProneArgs,
    NpcArgs,
    OrientArgs,
    PickUpArgs,
    PositionArgs,
    RiseArgs,
    RunArgs,
    ShotArgs,
    WeaponArgs,
)
from bot.rulesets.dsa.attack import manoeuvres
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.choices import likely_target, shoots
from bot.rulesets.dsa.rounds import phases
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Manoeuvre, Posture
from bot.rulesets.dsa.wording import say
from bot.wording import Value

#: These take several targets, which only typing can name.
_NOT_IN_THE_MENU = (Manoeuvre.PLAIN, Manoeuvre.PASSING, Manoeuvre.FLURRY, Manoeuvre.SWEEP)


Entry = tuple[Value, Action]


def turn_buttons(fight: DsaFight, actor: DsaFighter) -> Iterator[Button]:
    if not actor.player:
        yield npc_button()
    if not health.is_fit(actor):
        return
    yield from (Button(label, due, this_turn=True) for label, due in _due_actions(actor))
    if target := likely_target(fight, actor):
        attacks = tuple(_attacks(actor, target))
        yield Button(say("button.manoeuvres_on", who=target), choices=attacks, this_turn=True)
    others = tuple(_other_actions(actor))
    yield Button(say("button.actions"), choices=others, this_turn=True, repeatable=True)


def npc_button() -> Button:
    return Button(say("button.npcs"), action(NpcArgs), this_turn=True)


def _due_actions(actor: DsaFighter) -> Iterator[Entry]:
    transient = actor.stats.transient
    if transient.posture in (Posture.PRONE, Posture.KNEELING):
        yield say("menu.aufstehen"), action(RiseArgs, actor=actor)
    if transient.dropped:
        yield say("menu.aufheben"), action(PickUpArgs, actor=actor)
    if transient.needs_position or transient.penalty or transient.bound:
        yield say("menu.position"), action(PositionArgs, actor=actor)
    if phases.needs_loading(actor) and transient.task is None:
        yield say("menu.laden"), action(WeaponArgs, loads=True, actor=actor)


def _attacks(actor: DsaFighter, target: DsaFighter) -> list[Entry]:
    """Shots and blows. Those with the weapon that is in use come first."""
    shot = partial(action, ShotArgs, actor=actor, targets=target)
    blow = partial(action, AttackArgs, actor=actor, targets=target)
    shots: list[Entry] = [(say("menu.shot"), shot()), (say("menu.snap"), shot(snap=True))]
    shots += [(say("menu.called", n=n), shot(announced=n)) for n in (3, 6)]
    blows: list[Entry] = [(f"{Ability.POWER_BLOW} +{n}", blow(power=n)) for n in (2, 4, 6)]
    blows += [(f"{Ability.FEINT} +{n}", blow(feint=n)) for n in (2, 4, 6)]
    blows += [(manoeuvres.name_of(kind), blow(manoeuvre=kind)) for kind in _manoeuvres(actor)]
    if shoots(actor):
        return [*shots, (say("menu.blow"), blow()), *blows]
    return [*blows, *shots] if gear.held_missile(actor.stats) else blows


def _manoeuvres(actor: DsaFighter) -> Iterator[Manoeuvre]:
    for kind, traits in manoeuvres.TRAITS.items():
        # The menu is public, and must not tell what the GM's fighters have learnt.
        is_known = not (traits.ability and actor.owner) or knows(actor.stats, traits.ability)
        lacks_shield = kind is Manoeuvre.BASH and not gear.true_shield(actor.stats)
        if is_known and not lacks_shield and kind not in _NOT_IN_THE_MENU:
            yield kind


def _other_actions(actor: DsaFighter) -> Iterator[Entry]:
    yield say("menu.orientieren"), action(OrientArgs, actor=actor)
    yield say("menu.position"), action(PositionArgs, actor=actor)
    yield say("menu.bewegen"), action(RunArgs, actor=actor)
    yield say("menu.hinwerfen"), action(DropProneArgs, actor=actor)
    yield from phases.conversions(actor)
    if actor.owner:  # The menu is public, and must not list what the GM's fighters carry.
        yield from _draws(actor)


def _draws(actor: DsaFighter) -> Iterator[Entry]:
    stats, held, draw = actor.stats, actor.stats.held, partial(action, WeaponArgs, actor=actor)
    for name in (each.name for each in stats.weapons if each.name and not each.broken):
        if name not in (held.weapon, held.second):
            yield say("menu.draw", name=name), draw(item=name)
            if held.second is None and has(stats, Ability.TWO_WEAPONS_1):
                yield say("menu.draw_second", name=name), draw(off_hand=True, item=name)
    for name in (each.name for each in stats.missiles if each.name and not each.broken):
        if not (shoots(actor) and held.missile == name):
            yield say("menu.draw_missile", name=name), draw(to_throw=True, item=name)
