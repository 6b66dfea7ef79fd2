"""A unit's turn: it moves, then fires, then strikes if it stands next to its target."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from bot.combat.buttons import MOST_CHOICES, Action, Button, Entry, action
from bot.combat.fight import AnyFight
from bot.combat.parts import FightView, Option, Step, TurnControls
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior import answers, computed
from bot.rulesets.mechwarrior.arguments import FireArgs, InfantryArgs
from bot.rulesets.mechwarrior.attacks import infantry_fire
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.questions import DueHazard, DuePiloting
from bot.rulesets.mechwarrior.rules import PPC_OVERLOAD
from bot.rulesets.mechwarrior.state import Stats, UnitKind
from bot.rulesets.mechwarrior.tactics import blows, moves, salvos
from bot.rulesets.mechwarrior.tactics.mover import Mover
from bot.rulesets.mechwarrior.tactics.weighing import trial_battle
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Refusal, Value

HITS = ("hit", "glancing")


class MechControls(TurnControls[Stats]):
    def has_choice(self, view: FightView, fighter: MechFighter) -> bool:
        """After an attack, only what it can still do to the same target keeps the turn open."""
        if not _is_able(fighter):
            return False
        if not fighter.stats.now.round.has_attacked:
            return True
        target = view.fight.fighter(fighter.last_target)
        if target is None or target.hidden or not view.stands(target):
            return False
        return _attack(trial_battle(view.rules, view.fight), fighter, target) is not None

    def next_step(self, view: FightView, fighter: MechFighter, target: MechFighter) -> Step | None:
        if not _is_able(fighter):
            return None
        mover = view.once(_as_mover, fighter)
        return moves.sensible(mover, target) or _attack(mover.battle, fighter, target)

    def buttons(
        self, view: FightView, fighter: MechFighter, enemies: list[MechFighter]
    ) -> Sequence[Button]:
        """A menu to move and one to fire, unless they would tell the gear of the GM's units."""
        if fighter.stats_visible_to != EVERYONE:
            return ()
        menus: dict[Value, list[Entry]] = {}
        for option in _options(view.rules, view.fight, fighter, next(iter(enemies), None)):
            menus.setdefault(option.menu, []).append((option.label, option.action))
        return [Button(menu, choices=tuple(each[:MOST_CHOICES])) for menu, each in menus.items()]

    def options(
        self, view: FightView, fighter: MechFighter, target: MechFighter | None
    ) -> Iterator[Option]:
        return _options(view.rules, view.fight, fighter, target)

    answers = staticmethod(answers.answers)

    def is_formality(self, detail: Any) -> bool:
        return isinstance(detail, DuePiloting | DueHazard)

    def opening_buttons(self, rules: ChannelRules) -> Sequence[Button]:
        return () if computed.is_computed(rules) else [computed.SWITCH_ON]


def _as_mover(view: FightView, fighter: MechFighter) -> Mover:
    return Mover(trial_battle(view.rules, view.fight), fighter)


def _is_able(fighter: MechFighter) -> bool:
    return not (fighter.stats.now.shut_down or fighter.stats.person.unconscious)


def _attack(battle: Battle, fighter: MechFighter, target: MechFighter) -> Step | None:
    stats = fighter.stats
    if stats.unit.kind is UnitKind.INFANTRY:
        sent = _infantry_fire(battle, fighter, target)
        return Step(say("step.fire", who=target), sent) if sent else None
    guns = salvos.guns_against(battle, fighter, target)
    if salvo := salvos.sensible(battle.rules, stats, guns):
        return Step(say("step.fire", who=target), _firing(fighter, target, salvo))
    # Off the map nobody knows whether they stand side by side, so it takes a unit without guns.
    is_placed = battle.hexes_between(fighter, target) is not None
    may_strike = is_placed or not (guns or stats.now.round.has_attacked)
    if may_strike and (blow := blows.sensible(battle, fighter, target)):
        return Step(say("step.blow", what=say(f"manner.{blow.manner}"), who=target), blow.action)
    return None


def _infantry_fire(battle: Battle, fighter: MechFighter, target: MechFighter) -> Action | None:
    with suppress(Refusal):
        infantry_fire.prepare(battle, InfantryArgs(), fighter, target)
        if not fighter.stats.now.round.has_attacked:
            return action(InfantryArgs, actor=fighter, targets=target)
    return None


def _firing(
    fighter: MechFighter, target: MechFighter, salvo: Sequence[salvos.Gun], **more: bool
) -> Action:
    return action(FireArgs, weapons=salvos.names(salvo), actor=fighter, targets=target, **more)


def _options(
    rules: ChannelRules, fight: AnyFight, fighter: MechFighter, target: MechFighter | None
) -> Iterator[Option]:
    if not _is_able(fighter):
        return
    battle = trial_battle(rules, fight)
    for label, sent in moves.choices(battle, fighter, target):
        yield Option(label, sent, say("move.menu"))
    if target is None:
        return
    menu, stats = say("step.attack_menu", who=target.name), fighter.stats
    hits = HITS if computed.is_computed(rules) else ()
    if stats.unit.kind is UnitKind.INFANTRY and (shot := _infantry_fire(battle, fighter, target)):
        yield Option(say("step.fire", who=target), shot, menu, hits)
    guns = salvos.guns_against(battle, fighter, target)
    special = [
        Option(say(f"manner.{blow.manner}"), blow.action, menu, hits)
        for blow in blows.possible(battle, fighter, target)
    ]
    overloadable = {gun.weapon: gun for gun in guns if gun.weapon.overload_dice}
    for gun in overloadable.values() if rules.on(PPC_OVERLOAD) else ():
        label = say("salvo.overload", weapon=gun.weapon)
        special.append(Option(label, _firing(fighter, target, [gun], overload=True), menu, hits))
    for salvo in list(salvos.choices(rules, stats, guns))[: MOST_CHOICES - len(special)]:
        yield Option(salvos.in_words(rules, stats, salvo), _firing(fighter, target, salvo), menu)
    yield from special
