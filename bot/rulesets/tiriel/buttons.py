"""The buttons of each phase. They stand under a public message, so the hidden have none."""

from collections.abc import Sequence

from bot.combat.buttons import MOST_CHOICES, Action, Button, action
from bot.combat.checks import versus
from bot.combat.rules import ChannelRules
from bot.rulesets.tiriel import targets
from bot.rulesets.tiriel.arguments import AttackArgs, MoveArgs, TargetArgs
from bot.rulesets.tiriel.pace import HASTE_PENALTY, Pace
from bot.rulesets.tiriel.state import MELEE, MOVE_PHASE, TARGET_PHASE, TirielFight, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import Value

MOST_ATTACK_BUTTONS = 10


def for_phase(rules: ChannelRules, fight: TirielFight, phase: str) -> list[Button]:
    if phase == TARGET_PHASE:
        return _target_menus(fight)
    if phase == MOVE_PHASE:
        return _walking_buttons() if fight.board else _pace_menus(fight)
    return _attack_buttons(rules, fight)


def _target_menus(fight: TirielFight) -> list[Button]:
    pairs = [(each, foe) for each in _shown(fight) for foe in targets.open_targets(fight, each)]
    players_foes = {foe.id: foe for each, foe in pairs if each.player}
    for_players = [(foe, action(TargetArgs, targets=foe)) for foe in players_foes.values()]
    for_gm = [
        (versus(each, [foe]), action(TargetArgs, actor=each, targets=foe))
        for each, foe in pairs
        if not each.player
    ]
    return [_menu(say("button.my_target"), for_players), _menu(say("button.gm_targets"), for_gm)]


def _walking_buttons() -> list[Button]:
    labels = {
        Pace.CALM: say("button.advance"),
        Pace.HASTY: say("button.hurry", penalty=HASTE_PENALTY),
        Pace.FULL: say("button.run"),
    }
    return [
        Button(label, action(MoveArgs, pace=pace), this_turn=True, repeatable=True)
        for pace, label in labels.items()
    ]


def _pace_menus(fight: TirielFight) -> list[Button]:
    """Without a map, only a pace that hampers the attack is worth noting."""
    movers = [each for each in _shown(fight) if each.stats.speed is not None]
    labels = {
        Pace.HASTY: say("button.who_hasty", penalty=HASTE_PENALTY),
        Pace.FULL: say("button.who_full"),
    }
    return [
        _menu(label, [(each, action(MoveArgs, pace=pace, actor=each)) for each in movers])
        for pace, label in labels.items()
    ]


def _attack_buttons(rules: ChannelRules, fight: TirielFight) -> list[Button]:
    attacks = [
        (versus(attacker, [target]), _attack(fight, attacker, target))
        for attacker, target in targets.ready_attacks(rules, fight)
        if not attacker.hidden and not attacker.stats.has_attacked
    ]
    first, more = attacks[:MOST_ATTACK_BUTTONS], attacks[MOST_ATTACK_BUTTONS:]
    buttons = [Button(label, attack, style="main", this_turn=True) for label, attack in first]
    return [*buttons, _menu(say("button.more_attacks"), more)]


def _attack(fight: TirielFight, attacker: TirielFighter, target: TirielFighter) -> Action:
    """With the usual weapon if it reaches, else with the first that does."""
    stats = attacker.stats
    distance = (fight.board and fight.board.distance_between(attacker.id, target.id)) or MELEE
    reaching = [name for name, weapon in stats.weapons.items() if weapon.range >= distance]
    needs_other = reaching and (stats.attack is None or stats.range < distance)
    weapon = reaching[0] if needs_other else None
    return action(AttackArgs, actor=attacker, targets=target, weapon=weapon)


def _shown(fight: TirielFight) -> list[TirielFighter]:
    return [each for each in targets.standing(fight) if not each.hidden]


def _menu(label: Value, choices: Sequence[tuple[Value, Action]]) -> Button:
    return Button(label, choices=tuple(choices[:MOST_CHOICES]), this_turn=True, repeatable=True)
