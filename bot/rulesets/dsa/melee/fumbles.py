"""The Patzer tables, and their consequences."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from bot.combat.context import RuleContext
from bot.combat.rules import Table
from bot.rulesets.dsa.body import injury
from bot.rulesets.dsa.checks import attributes
from bot.rulesets.dsa.melee.damage import roll_tp
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.rounds import initiative
from bot.rulesets.dsa.rules import OTHER_CHANGES
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import footing
from bot.rulesets.dsa.sheet.gear import Points
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Combatant, Damage, Item, Posture, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

MeleeEffect = Literal["destroyed", "fall", "stumble", "dropped", "self", "self_double"]


class Mishap(Struct, frozen=True):
    up_to: Annotated[int, Meta(ge=2, le=12)]


class Fumble(Mishap, frozen=True):
    effect: MeleeEffect
    ini: Points = 0


Row = TypeVar("Row", bound=Mishap)


def check_reaches_twelve(rows: Sequence[Mishap]) -> None:
    if all(row.up_to < 12 for row in rows):
        raise Refusal(say("table_to_twelve"))


FUMBLES = Table(say, "dsa.fumbles", Fumble, "fumbles.csv", check_reaches_twelve)


def draw(ctx: RuleContext, fighter: Combatant, rows: Sequence[Row]) -> tuple[Row, int]:
    total = ctx.dice.seen_by(fighter.visible_to).throw(2, 6, "fumble").total
    return min((row for row in rows if total <= row.up_to), key=lambda row: row.up_to), total


def tell(ctx: RuleContext, fighter: Combatant, effect: str, total: int, ini: int) -> None:
    line = say("fumble.rolled", total=total, effect=say(f"fumble.{effect}"))
    initiative.shift(ctx, fighter, -ini, line, OTHER_CHANGES)
    ctx.report.public_fact(fumble=effect)


def _as_it_can_happen(effect: MeleeEffect, item: Item) -> MeleeEffect:
    if isinstance(item, Weapon) and item.talent and gear.is_unarmed(item):
        instead: dict[MeleeEffect, MeleeEffect] = {"destroyed": "self_double", "dropped": "fall"}
        return instead.get(effect, effect)
    is_sturdy = item.unbreakable or (item.bf is not None and item.bf < 0)
    return "dropped" if effect == "destroyed" and is_sturdy else effect


def suffer(ctx: RuleContext, at: Situation, used: Item) -> None:
    actor, stats = at.actor, at.stats
    item = gear.carried([*stats.weapons, *stats.shields], used.name) or used
    row, total = draw(ctx, actor, ctx.rules.rows(FUMBLES))
    effect = _as_it_can_happen(row.effect, item)
    if effect == "fall" and _keeps_footing(ctx, at):
        effect = "stumble"
    tell(ctx, actor, effect, total, row.ini)
    at.bout.spent.fumbled, at.bout.lunge = True, None
    ctx.report.add(say("fumble.round_lost"))
    if at.own_fight is None:  # A loose roll leaves the sheet as it is.
        return
    if effect == "destroyed":
        item.broken = True
    elif effect == "fall":
        at.bout.posture = Posture.PRONE
    elif effect == "dropped":
        at.bout.dropped = list(dict.fromkeys((*at.bout.dropped, item.name)))
        if row.effect == "destroyed" and item.bf is not None:
            item.bf += 2
    elif effect != "stumble":
        weapon = item if isinstance(item, Weapon) else gear.main_weapon(stats)
        _hit_self(ctx, at, weapon, factor=2 if effect == "self_double" else 1)


def _keeps_footing(ctx: RuleContext, at: Situation) -> bool:
    if not (skill := footing(at.stats)):
        return False
    steps = harder(values.be(at.rules, at.stats), "BE"), harder(2 - 2 * skill, say("why.balance"))
    return bool(attributes.demand(ctx, at.actor, "GE", say("stake.stumble"), *steps))


def _hit_self(ctx: RuleContext, at: Situation, weapon: Weapon, factor: int) -> None:
    if weapon.tp and at.stats.life.full:
        damage = Damage(weapon.tp, weapon_factor=factor, stuns=weapon.stuns)
        tp, line = roll_tp(ctx, at.actor, damage)
        ctx.report.add(line)
        injury.suffer(ctx, at.fight, at.actor, tp, damage)
