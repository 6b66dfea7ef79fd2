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
from bot.rulesets.dsa.rules import OTHER_INI_CHANGES
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import footing
from bot.rulesets.dsa.sheet.gear import Points
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, DsaFighter, Item, Posture, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

MeleeEffect = Literal["destroyed", "fall", "stumble", "dropped", "self", "self_double"]


class FumbleRow(Struct, frozen=True):
    up_to: Annotated[int, Meta(ge=2, le=12)]


class Fumble(FumbleRow, frozen=True):
    effect: MeleeEffect
    ini: Points = 0


Row = TypeVar("Row", bound=FumbleRow)


def check_reaches_twelve(rows: Sequence[FumbleRow]) -> None:
    if all(row.up_to < 12 for row in rows):
        raise Refusal(say("table_to_twelve"))


FUMBLES = Table(say, "dsa.fumbles", Fumble, "fumbles.csv", check_reaches_twelve)


def draw(ctx: RuleContext, fighter: DsaFighter, rows: Sequence[Row]) -> tuple[Row, int]:
    total = ctx.dice.seen_by(fighter.visible_to).throw(2, 6, "fumble").total
    return min((row for row in rows if total <= row.up_to), key=lambda row: row.up_to), total


def report_result(ctx: RuleContext, fighter: DsaFighter, effect: str, total: int, ini: int) -> None:
    line = say("fumble.rolled", total=total, effect=say(f"fumble.{effect}"))
    initiative.shift(ctx, fighter, -ini, line, OTHER_INI_CHANGES)
    ctx.report.public_fact(fumble=effect)


def _as_it_can_happen(effect: MeleeEffect, item: Item) -> MeleeEffect:
    if isinstance(item, Weapon) and item.talent and gear.is_unarmed(item):
        instead: dict[MeleeEffect, MeleeEffect] = {"destroyed": "self_double", "dropped": "fall"}
        return instead.get(effect, effect)
    is_sturdy = item.unbreakable or (item.bf is not None and item.bf < 0)
    return "dropped" if effect == "destroyed" and is_sturdy else effect


def suffer(ctx: RuleContext, situation: Situation, used: Item) -> None:
    actor, stats = situation.actor, situation.stats
    item = gear.carried([*stats.weapons, *stats.shields], used.name) or used
    row, total = draw(ctx, actor, ctx.rules.rows(FUMBLES))
    effect = _as_it_can_happen(row.effect, item)
    if effect == "fall" and _keeps_footing(ctx, situation):
        effect = "stumble"
    report_result(ctx, actor, effect, total, row.ini)
    situation.transient.spent.fumbled, situation.transient.lunge = True, None
    ctx.report.add(say("fumble.round_lost"))
    if situation.own_fight is None:  # A loose roll leaves the sheet as it is.
        return
    if effect == "destroyed":
        item.broken = True
    elif effect == "fall":
        situation.transient.posture = Posture.PRONE
    elif effect == "dropped":
        situation.transient.dropped = list(dict.fromkeys((*situation.transient.dropped, item.name)))
        if row.effect == "destroyed" and item.bf is not None:
            item.bf += 2
    elif effect != "stumble":
        weapon = item if isinstance(item, Weapon) else gear.main_weapon(stats)
        _hit_self(ctx, situation, weapon, factor=2 if effect == "self_double" else 1)


def _keeps_footing(ctx: RuleContext, situation: Situation) -> bool:
    stats = situation.stats
    if not (skill := footing(stats)):
        return False
    steps = (harder(values.be(ctx.rules, stats), "BE"), harder(2 - 2 * skill, say("why.balance")))
    return bool(attributes.demand(ctx, situation.actor, "GE", say("stake.stumble"), *steps))


def _hit_self(ctx: RuleContext, situation: Situation, weapon: Weapon, factor: int) -> None:
    if weapon.tp and situation.stats.life.full:
        damage = Damage(weapon.tp, weapon_factor=factor, stuns=weapon.stuns)
        tp, line = roll_tp(ctx, situation.actor, damage)
        ctx.report.result(line)
        injury.suffer(ctx, situation.fight, situation.actor, tp, damage)
