"""Which of its weapons a fighter can use, and which it would rather."""

from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.state import Missile, Stats, Weapon

#: A bow is preferred even to a melee weapon whose AT is so much higher than the FK.
BOW_PREFERENCE = 2


def _attack_value(rules: ChannelRules, stats: Stats, weapon: Weapon) -> int | None:
    return values.weapon_value(rules, stats, weapon, "at")


def can_strike(rules: ChannelRules, stats: Stats, weapon: Weapon) -> bool:
    return _attack_value(rules, stats, weapon) is not None


def best_weapon(rules: ChannelRules, stats: Stats) -> Weapon | None:
    """The one in hand, else the best that it carries, else bare hands. None without an AT."""
    held = gear.main_weapon(stats)
    if held in stats.weapons and can_strike(rules, stats, held):
        return held
    spare = [
        each
        for each in stats.weapons
        if each.name and gear.is_at_hand(stats, each) and can_strike(rules, stats, each)
    ]
    bare = held if can_strike(rules, stats, held) else None
    return max(spare, key=lambda each: _attack_value(rules, stats, each) or 0, default=bare)


def usable_missile(rules: ChannelRules, stats: Stats) -> Missile | None:
    """The one that is held, if it has ammunition and an FK."""
    missile = gear.held_missile(stats)
    if missile is None or missile.ammunition == 0:
        return None
    return None if values.missile_value(rules, stats, missile) is None else missile


def is_archer(rules: ChannelRules, stats: Stats) -> bool:
    """Whether shooting is its trade: it has no more than a knife, or shoots about as well."""
    missile, weapon = usable_missile(rules, stats), best_weapon(rules, stats)
    if missile is None or weapon is None:
        return missile is not None
    if gear.style_of(rules, missile.talent).missile == "thrown":
        return gear.is_unarmed(weapon)
    skill = (values.missile_value(rules, stats, missile) or 0) + BOW_PREFERENCE
    return weapon.reach == "H" or skill >= (_attack_value(rules, stats, weapon) or 0)


def shoots(rules: ChannelRules, stats: Stats) -> bool:
    """Whether the missile is the weapon in use. Until one is drawn or used, an archer's is."""
    transient = stats.transient
    return transient.shoots or (not transient.has_drawn and is_archer(rules, stats))
