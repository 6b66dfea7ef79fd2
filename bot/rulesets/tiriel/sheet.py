"""How a sheet reads."""

from bot.combat.rules import ChannelRules
from bot.dice import notation
from bot.rulesets.tiriel import pace
from bot.rulesets.tiriel.state import Stats, Weapon
from bot.rulesets.tiriel.wording import say
from bot.wording import Value, dots


def describe(rules: ChannelRules, stats: Stats) -> list[Value]:
    lines = [_weapon(name, weapon) for name, weapon in stats.weapons.items()]
    if stats.attack is not None or stats.damage:
        lines.insert(0, _weapon(say("sheet.usual"), stats))
    defence = _or_dash(stats.defence)
    lines.append(say("sheet.body", defence=defence, armour=stats.armour, value=stats.dexterity))
    if stats.speed is not None:
        limits = {str(each): most for each, most in pace.limits(rules, stats.speed).items()}
        speed = say("sheet.speed", speed=stats.speed, penalty=pace.HASTE_PENALTY, **limits)
        lines.append(dots((speed, say("sheet.moved", moved=stats.moved) if stats.moved else "")))
    return lines


def _weapon(name: Value, weapon: Weapon | Stats) -> Value:
    attack, damage = _or_dash(weapon.attack), _or_dash(weapon.damage and notation(weapon.damage))
    return say("sheet.weapon", name=name, attack=attack, damage=damage, range=weapon.range)


def _or_dash(value: Value | None) -> Value:
    return "–" if value is None else value
