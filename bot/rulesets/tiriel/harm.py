"""What a hit costs, and what follows a critical hit or failure."""

from dataclasses import dataclass

from bot.arguments import Choice
from bot.combat.buttons import Button, string_action
from bot.combat.context import RuleContext
from bot.combat.health import health_of
from bot.combat.parts import Status
from bot.combat.random_tables import random_table
from bot.combat.rules import ChannelRules, Setting
from bot.combat.secrecy import who_sees_stats
from bot.rulesets.tiriel.rules import CRITICAL_DAMAGE, FUMBLE
from bot.rulesets.tiriel.state import CriticalHit, Stats, TirielFight, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import Value

CRITICAL_TABLE = ("tiriel-kritisch", "tiriel-critical")
FUMBLE_TABLE = ("tiriel-patzer", "tiriel-fumble")
#: A row of the critical table that begins with this is critical damage.
DISABLING = "!"

LIGHT_HIT_COSTS_AP = Setting(
    say,
    "tiriel.leichter-treffer tiriel.light-hit",
    Choice({"AP AP": True, "nichts nothing": False}),
    True,
    assumed=True,
)
ARMOUR_SAVES_AP = Setting(
    say,
    "tiriel.rüstung tiriel.armour",
    Choice({"LP LP": False, "beides both": True}),
    False,
    assumed=True,
)


@dataclass(frozen=True, slots=True)
class Loss:
    lp: int
    ap: int


def loss_from(rules: ChannelRules, damage: int, armour: int, *, is_light: bool) -> Loss:
    if is_light and not rules.get(LIGHT_HIT_COSTS_AP):
        return Loss(0, 0)
    through = max(0, damage - armour)
    # Read even with no armour, or the note on assumptions would tell players who wears some.
    ap = through if rules.get(ARMOUR_SAVES_AP) else damage
    return Loss(0 if is_light else through, ap)


def status_of(stats: Stats) -> Status:
    conditions = [say("condition.out")] if stats.is_out else []
    if not stats.is_out and stats.ap.now <= 0 < stats.ap.full:
        conditions.append(say("condition.spent"))
    tracks = [("LP", stats.lp), ("AP", stats.ap)]
    return Status(tracks, conditions, is_down=stats.is_out, is_out=stats.is_out)


def suffer(ctx: RuleContext, victim: TirielFighter | None, loss: Loss) -> None:
    ctx.report.fact(who_sees_stats(victim), lp=loss.lp, ap=loss.ap)
    if victim is None:
        return
    lp, ap = victim.stats.lp, victim.stats.ap
    lp.now = max(0, lp.now - loss.lp)
    ap.now = max(0, ap.now - loss.ap)


def report_health(ctx: RuleContext, fighter: TirielFighter) -> None:
    health = health_of(fighter, status_of(fighter.stats))
    ctx.report.add(say("health", who=fighter, health=health), audience=fighter.visible_to)


def follow_fumble(ctx: RuleContext, who: Value) -> None:
    table = random_table(ctx.rules, *FUMBLE_TABLE)
    effect = table.draw(ctx.dice) if table else say("fumble.up_to_gm")
    ctx.report.add(say("fumble.of", who=who, effect=effect), FUMBLE)


def follow_critical(
    ctx: RuleContext, fight: TirielFight | None, victim: TirielFighter | None
) -> None:
    """The GM's table decides if it marks any row as critical damage; otherwise the GM does."""
    report, table = ctx.report, random_table(ctx.rules, *CRITICAL_TABLE)
    if table:
        drawn = table.draw(ctx.dice)
        report.add(drawn, CRITICAL_DAMAGE)
        if any(span.result.startswith(DISABLING) for span in table.spans):
            settle_critical(ctx, victim, is_damage=drawn.result.startswith(DISABLING))
            return
    if victim and victim.stats.is_out:
        report.cite(CRITICAL_DAMAGE)
        return
    report.add(say("critical.up_to_gm"), CRITICAL_DAMAGE)
    if fight and victim in fight.fighters and victim:
        question = fight.ask(None, CriticalHit(victim.id)).id
        yes, no = string_action("tiriel critical yes"), string_action("tiriel critical no")
        report.offer(
            Button(say("critical.yes"), yes, style="danger", question=question),
            Button(say("critical.no"), no, question=question),
        )


def settle_critical(ctx: RuleContext, victim: TirielFighter | None, *, is_damage: bool) -> None:
    key = "critical.disabled" if is_damage else "critical.spared"
    ctx.report.add(say(key, who=victim or say("the_target")), CRITICAL_DAMAGE)
    ctx.report.public_fact(disabled=is_damage)
    if victim and is_damage:
        victim.stats.disabled = True
