"""A shot's consequences: time, ammunition, loading, Patzer, and a thrown weapon's Bruchtest."""

from copy import copy
from typing import Literal

from bot.combat.context import RuleContext
from bot.combat.rules import Table
from bot.rulesets.dsa.arguments import ShotArgs
from bot.rulesets.dsa.attack.apply import deliver
from bot.rulesets.dsa.attack.report import report_roll
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.defence.ask import Asking
from bot.rulesets.dsa.melee import breakage, distance, fumbles, hits, openings
from bot.rulesets.dsa.ranged.prepare import Shot
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import RANGED_ANNOUNCEMENT, RANGED_FUMBLES, THROWN_WEAPONS_BREAK
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Missile, Strike, Task
from bot.rulesets.dsa.wording import say

ACTIONS_AFTER_MISFIRE = 2


class MissileFumble(fumbles.FumbleRow, frozen=True):
    effect: Literal["destroyed", "damaged", "misfire", "comrade"]
    ini: gear.Points = 0


MISSILE_FUMBLES = Table(
    say, "dsa.missile-fumbles", MissileFumble, "missile_fumbles.csv", fumbles.check_reaches_twelve
)


def apply_shot(ctx: RuleContext, shot: Shot, args: ShotArgs, asking: Asking) -> None:
    attack, missile, report = shot.attack, shot.missile, ctx.report
    situation = attack.situation
    actor = situation.actor
    result = shot.check.decide(ctx.dice_of(actor))
    report_roll(ctx, attack, result)
    bonus = attack.strike.damage.bonuses["announced"]
    report.fact(actor.stats_visible_to, bonus=bonus)
    if args.announced:
        cited = ctx.rules.in_force(RANGED_ANNOUNCEMENT)
        report.add(say("shot.bonus", bonus=bonus), *cited, audience=actor.stats_visible_to)
    if result.d20.face == 20 and ctx.rules.on(RANGED_FUMBLES):
        report.cite(RANGED_FUMBLES)
    _pay(ctx, situation, args, shot)
    with report.only_for(actor.visible_to):
        if result.outcome == "fumble":
            _fumble(ctx, situation, shot)
        is_tested = attack.strike.kind == "thrown" and ctx.rules.on(THROWN_WEAPONS_BREAK)
        if is_tested and not missile.broken:
            _test_thrown(ctx, situation, missile)
    deliver(ctx, attack, result, (), asking)
    # Without a threat, every shot would remind of one.
    if situation.own_fight and distance.threats(situation.own_fight, actor):
        openings.provoke_by_length(ctx, situation, shot.actions + shot.loading)


def _pay(ctx: RuleContext, situation: Situation, args: ShotArgs, shot: Shot) -> None:
    actor = situation.actor
    transient, missile = situation.transient, shot.missile
    if args.aiming or args.announced or (shot.actions > 1 and budget.is_running(situation)):
        ctx.report.working(say("shot.takes", actions=shot.actions), audience=actor.visible_to)
    budget.spend_on(ctx, situation, "at")
    transient.penalty, transient.shoots, transient.engaged = 0, True, None
    transient.has_drawn = True
    if budget.is_running(situation):
        _pay_time(ctx, situation, shot)
        transient.spent.shots = min(99, transient.spent.shots + 1)
    if missile.ammunition:
        missile.ammunition -= 1
        ctx.report.add(say("shot.left", count=missile.ammunition), audience=actor.stats_visible_to)
        ctx.report.fact(actor.stats_visible_to, ammunition=missile.ammunition)
    if missile.loading and situation.own_fight:
        transient.unloaded = list(dict.fromkeys((*transient.unloaded, missile.name)))


def _pay_time(ctx: RuleContext, situation: Situation, shot: Shot) -> None:
    """All but the attack action. What does not fit into this round is taken from the next."""
    actor, transient = situation.actor, situation.transient
    if shot.loading:
        budget.warn(ctx, actor, say("shot.loading_skipped", actions=shot.loading))
    due = shot.actions - 1 - shot.prepaid + shot.loading
    budget.spend(ctx, situation, paid := min(due, budget.actions_left(ctx.rules, actor)))
    if owed := due - paid:
        if transient.task is None or transient.task.aims:
            transient.task = Task("Zielen", 0, is_owed=True)
        transient.task.actions_left = min(999, transient.task.actions_left + owed)
        ctx.report.add(say("shot.owed", actions=owed), audience=actor.visible_to)
        ctx.report.fact(actor.visible_to, owed=owed)


def _fumble(ctx: RuleContext, situation: Situation, shot: Shot) -> None:
    actor, transient = situation.actor, situation.transient
    row, total = fumbles.draw(ctx, actor, ctx.rules.rows(MISSILE_FUMBLES))
    is_thrown, missile = shot.attack.strike.kind == "thrown", shot.missile
    effect = "destroyed" if is_thrown and row.effect == "damaged" else row.effect
    fumbles.report_result(ctx, actor, effect, total, row.ini)
    if effect in ("destroyed", "damaged"):
        missile.broken = bool(situation.own_fight) and not (
            is_thrown and missile.ammunition is not None
        )
        transient.spent.fumbled = True
        ctx.report.add(say("fumble.round_lost"))
    elif effect == "misfire":
        transient.unloaded = list(dict.fromkeys((*transient.unloaded, missile.name)))
        loading = max(
            ACTIONS_AFTER_MISFIRE, values.loading_time(ctx.rules, situation.stats, missile)
        )
        owed = transient.task.actions_left if transient.task and transient.task.is_owed else 0
        transient.task = Task(missile.name, min(999, loading + owed), loads=True)
    elif fight := situation.own_fight:
        victim = _nearest_comrade(ctx, fight, situation)
        ctx.report.result(say("fumble.victim", who=victim))
        hits.apply_hit(ctx, fight, victim, Strike(actor.id, shot.attack.plain_damage, "shot"))


def _nearest_comrade(ctx: RuleContext, fight: DsaFight, situation: Situation) -> DsaFighter:
    """To the target, and of several by lot. With none, it is the shooter."""
    actor, aim = situation.actor, situation.opponent or situation.actor
    comrades = [each for each in fight.allies_of(actor) if not (each.hidden or health.is_out(each))]
    apart = [distance.cells_between(fight, aim, each) or 99 for each in comrades]
    nearest = [each for each, cells in zip(comrades, apart, strict=True) if cells == min(apart)]
    if len(nearest) > 1:
        return nearest[ctx.dice.die(len(nearest), "comrade") - 1]
    return nearest[0] if nearest else actor


def _test_thrown(ctx: RuleContext, situation: Situation, missile: Missile) -> None:
    """A thrown weapon's Bruchtest. Of a counted supply, the others do not wear."""
    tested = missile if situation.own_fight and missile.ammunition is None else copy(missile)
    name = missile.name.removesuffix(" (Wurf)")
    if tested.bf is None and (row := gear.standard(ctx.rules.rows(gear.WEAPONS), name)):
        tested.bf = row.bf
    ctx.report.add(say("shot.thrown_test"), THROWN_WEAPONS_BREAK)
    breakage.run(ctx, 1, [(situation.actor, tested)])
