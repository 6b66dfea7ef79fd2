"""Bare hands against a weapon, and the blows of Raufen."""

from collections.abc import Iterator

from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier
from bot.rulesets.dsa.body import injury
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.melee.damage import roll_tp
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, DsaFighter, Item, Manoeuvre, Strike, Weapon
from bot.rulesets.dsa.wording import say

#: Each blow of Raufen, with what a defender needs to parry it unhindered.
BLOWS = {
    Manoeuvre.PUNCH: Ability.WEAVING,
    Manoeuvre.SWING: Ability.WEAVING,
    Manoeuvre.KICK: Ability.FOOTWORK,
}
_HARMLESS = (Manoeuvre.CLOSER, Manoeuvre.FARTHER, Manoeuvre.TRIP, Manoeuvre.DISARM)


def _is_armed(item: Item | None) -> bool:
    """Of a weapon without a talent nothing is assumed: it may be a wolf's teeth."""
    return isinstance(item, Weapon) and bool(item.talent) and not gear.is_unarmed(item)


def _is_bare(item: Item | None) -> bool:
    return isinstance(item, Weapon) and gear.is_unarmed(item)


def _striking_weapon(situation: Situation, strike: Strike) -> Weapon | None:
    if strike.kind != "melee" or situation.opponent is None:
        return None
    if strike.weapon in gear.UNARMED_TALENTS:
        return gear.fists()
    return gear.carried(situation.opponent.stats.weapons, strike.weapon)


def attack_modifiers(situation: Situation, weapon: Weapon, strike: Strike) -> Iterator[Modifier]:
    opponent = situation.opponent
    if _is_bare(weapon) and opponent and _is_armed(gear.main_weapon(opponent.stats)):
        yield harder(1, say("why.unarmed"))
        is_too_far = strike.manoeuvre not in _HARMLESS and strike.distance == distance.NEAR
        if is_too_far and weapon.reach == "H" and has(situation.stats, Ability.MERCENARIO):
            yield Modifier(3, Ability.MERCENARIO.value)


def parry_modifiers(situation: Situation, item: Item, strike: Strike) -> Iterator[Modifier]:
    if _is_bare(item) and _is_armed(_striking_weapon(situation, strike)):
        yield harder(2, say("why.unarmed"))
    if (remedy := BLOWS.get(strike.manoeuvre)) and not has(situation.stats, remedy):
        yield harder(4, say("why.without", name=remedy.value))


def after_parry(ctx: RuleContext, situation: Situation, item: Item, strike: Strike) -> None:
    """Where a weapon has met a bare hand, the hand takes half of its damage."""
    defender, attacker = situation.actor, situation.opponent
    theirs = _striking_weapon(situation, strike)
    if attacker is None or strike.manoeuvre in _HARMLESS:
        return
    if _is_bare(item) and _is_armed(theirs) and strike.distance != distance.HAND:
        stuns = strike.damage.stuns or has(defender.stats, Ability.IRON_ARM)
        damage = Damage(strike.damage.dice, bonuses=strike.damage.bonuses, stuns=stuns)
        _hurt(ctx, situation, attacker, defender, damage)
    elif _is_bare(theirs) and _is_armed(item) and isinstance(item, Weapon):
        _hurt(ctx, situation, defender, attacker, Damage(item.tp, stuns=item.stuns))


def _hurt(
    ctx: RuleContext, situation: Situation, armed: DsaFighter, bare: DsaFighter, damage: Damage
) -> None:
    if damage.dice is None:
        return
    damage.is_halved = True
    with ctx.report.acting(armed, bare):
        tp, line = roll_tp(ctx, armed, damage)
        ctx.report.result(say("unarmed.hurt", who=bare, line=line))
        injury.suffer(ctx, situation.fight, bare, tp, damage)
