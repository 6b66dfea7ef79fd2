"""A shot's consequences: time, ammunition, loading, Patzer, and a thrown weapon's Bruchtest."""

from copy import copy
from typing import Literal

from bot.combat.buttons import Button, string_action
from bot.combat.context import RuleContext
from bot.combat.rules import Table
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.melee import breakage, distance, fumbles, landing, openings, verdict
from bot.rulesets.dsa.ranged import aiming
from bot.rulesets.dsa.ranged.aiming import Shooting, Shot
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import HARD_TO_AVERT, THROWN_BREAK, WEAKER_ANNOUNCEMENT
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Missile, Strike, Task
from bot.rulesets.dsa.wording import say

ACTIONS_AFTER_MISFIRE = 2


class Fumble(fumbles.Mishap, frozen=True):
    effect: Literal["destroyed", "damaged", "misfire", "comrade"]
    ini: gear.Points = 0


FUMBLES = Table(
    say, "dsa.missile-fumbles", Fumble, "missile_fumbles.csv", fumbles.check_reaches_twelve
)


def shoot(ctx: RuleContext, at: Situation, args: Shooting, *, auto: bool = False) -> None:
    shot, report = aiming.prepare(ctx, at, args), ctx.report
    plan, missile = shot.plan, shot.missile
    result = verdict.roll(ctx, at, plan)
    bonus = plan.strike.damage.bonuses["announced"]
    report.fact(at.actor.stats_visible_to, bonus=bonus)
    if args.announced:
        cited = filter(at.rules.on, [WEAKER_ANNOUNCEMENT])
        report.add(say("shot.bonus", bonus=bonus), *cited, audience=at.actor.stats_visible_to)
    if result.cast.face == 20 and at.rules.on(HARD_TO_AVERT):
        report.cite(HARD_TO_AVERT)
    _pay(ctx, at, args, shot)
    if result.outcome == "fumble":
        with report.only_for(at.actor.visible_to):
            _fumble(ctx, at, shot)
    if plan.strike.kind == "thrown" and at.rules.on(THROWN_BREAK) and not missile.broken:
        with report.only_for(at.actor.visible_to):
            _test_thrown(ctx, at, missile)
    verdict.deliver(ctx, at, plan, result, (), auto=auto)
    if at.own_fight and distance.threats(at.own_fight, at.actor):  # Else every shot would remind.
        openings.provoke_by_length(ctx, at, shot.actions)


def _pay(ctx: RuleContext, at: Situation, args: Shooting, shot: Shot) -> None:
    bout, missile = at.bout, shot.missile
    if args.aiming or args.announced or (shot.actions > 1 and budget.is_running(at)):
        ctx.report.working(say("shot.takes", actions=shot.actions), audience=at.actor.visible_to)
    budget.spend_on(ctx, at, "at")
    bout.penalty, bout.shoots, bout.engaged = 0, True, None
    if budget.is_running(at):
        # What does not fit into this round was spent in the rounds before.
        budget.spend(ctx, at, min(shot.actions - 1, budget.actions_left(at.rules, at.actor)))
        bout.spent.shots = min(99, bout.spent.shots + 1)
    if missile.ammunition:
        missile.ammunition -= 1
        ctx.report.add(
            say("shot.left", count=missile.ammunition), audience=at.actor.stats_visible_to
        )
        ctx.report.fact(at.actor.stats_visible_to, ammunition=missile.ammunition)
    if missile.loading and at.own_fight:
        bout.unloaded = list(dict.fromkeys((*bout.unloaded, missile.name)))
        ctx.report.offer(Button(say("button.load"), string_action("dsa waffe laden", als=at.actor)))


def _fumble(ctx: RuleContext, at: Situation, shot: Shot) -> None:
    row, total = fumbles.draw(ctx, at.actor, at.rules.rows(FUMBLES))
    is_thrown, missile = shot.plan.strike.kind == "thrown", shot.missile
    effect = "destroyed" if is_thrown and row.effect == "damaged" else row.effect
    fumbles.tell(ctx, at.actor, effect, total, row.ini)
    if effect in ("destroyed", "damaged"):
        missile.broken = bool(at.own_fight) and not (is_thrown and missile.ammunition is not None)
        at.bout.spent.fumbled = True
        ctx.report.add(say("fumble.round_lost"))
    elif effect == "misfire":
        at.bout.unloaded = list(dict.fromkeys((*at.bout.unloaded, missile.name)))
        at.bout.task = Task(missile.name, max(ACTIONS_AFTER_MISFIRE, missile.loading), loads=True)
    elif fight := at.own_fight:
        comrades = [f for f in fight.allies_of(at.actor) if not (f.hidden or health.is_out(f))]
        apart = [distance.cells_between(fight, at.opponent or at.actor, f) or 99 for f in comrades]
        nearest = [f for f, cells in zip(comrades, apart, strict=True) if cells == min(apart)]
        victim = nearest[0] if nearest else at.actor
        if len(nearest) > 1:
            victim = nearest[ctx.dice.die(len(nearest), "comrade") - 1]
        ctx.report.add(say("fumble.victim", who=victim))
        landing.land(ctx, fight, victim, Strike(at.actor.id, shot.plan.plain_damage, "shot"))


def _test_thrown(ctx: RuleContext, at: Situation, missile: Missile) -> None:
    """One of a counted supply is lost by the throw itself, so the others do not wear."""
    tested = missile if at.own_fight and missile.ammunition is None else copy(missile)
    if tested.bf is None and (row := gear.standard(at.rules.rows(gear.WEAPONS), missile.name)):
        tested.bf = row.bf
    ctx.report.add(say("shot.thrown_test"), THROWN_BREAK)
    breakage.run(ctx, 1, [(at.actor, tested)])
