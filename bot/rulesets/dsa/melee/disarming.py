"""Entwaffnen, as an attack or as a parry."""

from collections.abc import Iterator

from bot.combat.context import RuleContext
from bot.rulesets.dsa.checks import attributes
from bot.rulesets.dsa.obstacles import Obstacle
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFighter, Item, Stats, Weapon
from bot.rulesets.dsa.wording import say

COST = 8
_LIGHT_BLADES = ("Dolche", "Fechtwaffen")
_TALENTS = (
    *_LIGHT_BLADES,
    *("Anderthalbhänder", "Infanteriewaffen", "Kettenstäbe", "Peitsche", "Säbel", "Schwerter"),
    *("Speere", "Stäbe", "Zweihandschwerter/-säbel"),
)
_EASED_ATTACKS = {"Kampfstab": 2, "Kettenstab": 4, "Zweililien": 4}
_CATCHING_WEAPONS = ("Bock", "Hakendolch", "Linkhand", "Drachenklaue")


def attack_cost(weapon: Weapon) -> int:
    return COST - _EASED_ATTACKS.get(weapon.name, 0)


def parry_cost(stats: Stats, item: Item) -> int:
    return COST - 2 * (item.name.startswith(_CATCHING_WEAPONS) and has(stats, Ability.PARRYING_1))


def grip_penalty(stats: Stats) -> int:
    """On the KK check of one whom this fighter disarms."""
    return 10 if has(stats, Ability.MASTER_DISARM) else 8


def obstacles(situation: Situation, talent: str) -> Iterator[Obstacle]:
    """`talent` is empty for a Parierwaffe, and for a weapon known only by its numbers."""
    name = Ability.DISARM.value
    if gear.true_shield(situation.stats):
        yield Obstacle(say("manoeuvre.no_shield", name=name))
    if talent and talent not in _TALENTS:
        yield Obstacle(say("manoeuvre.wrong_weapon", name=name, talent=talent))
    if (opponent := situation.opponent) is None:
        return
    theirs = gear.main_weapon(opponent.stats)
    is_long = gear.is_two_handed(situation.rules, theirs) and theirs.talent != "Anderthalbhänder"
    if gear.is_unarmed(theirs):
        yield Obstacle(say("disarm.no_weapon", who=opponent))
    elif talent in _LIGHT_BLADES and theirs.talent not in ("", "Säbel", *_LIGHT_BLADES):
        yield Obstacle(say("disarm.too_light", talent=talent))
    elif is_long and (talent == "Säbel" or not has(situation.stats, Ability.MASTER_DISARM)):
        yield Obstacle(say("disarm.two_handed"))


def wrench(ctx: RuleContext, victim: DsaFighter, penalty: int) -> None:
    """The victim keeps its weapon only by a KK check."""
    step = harder(penalty, Ability.DISARM.value)
    holds = attributes.demand(ctx, victim, "KK", say("stake.weapon"), step)
    if holds is not None:
        ctx.report.result(say("disarm.holds" if holds else "disarm.drops", who=victim))
    if holds is False:
        gear.set_disarmed(victim.stats, True)
    ctx.report.public_fact(disarmed=None if holds is None else not holds)
