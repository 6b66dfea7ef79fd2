"""First aid and revival: what they need, and what they do when their rounds are over."""

from bot.arguments import Choice, Number
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.halo import life, sheet
from bot.rulesets.halo.rules import FIRST_AID, REVIVAL
from bot.rulesets.halo.sheet import Character, Stats
from bot.rulesets.halo.wording import say
from bot.wording import Value

SMALL_KIT = Setting(
    say, "halo.kleines-set halo.small-kit", Number(0, 99), 1, rule=FIRST_AID, assumed=True
)
LARGE_KIT = Setting(
    say, "halo.großes-set halo.large-kit", Number(0, 99), 3, rule=FIRST_AID, assumed=True
)
REVIVED_HEALTH = Setting(
    say,
    "halo.nach-wiederbelebung halo.revived-health",
    Number(1, 99),
    1,
    rule=REVIVAL,
    assumed=True,
)
REVIVES_ZERO = Setting(
    say,
    "halo.wiederbelebung halo.revival",
    Choice({"mindestens at-least": True, "genau exactly": False}),
    True,
    rule=REVIVAL,
)

LOWEST_REVIVED = -1


def obstacle_to_revival(rules: ChannelRules, stats: Stats) -> str | None:
    """A catalogue key, or None if this dead character can be revived."""
    health = sheet.health(rules, stats).now
    if not stats.rounds_left:
        return "treatment.too_late"
    if health < LOWEST_REVIVED:
        return "treatment.too_badly_hurt"
    return None if health == LOWEST_REVIVED or rules.get(REVIVES_ZERO) else "treatment.not_exactly"


def revive(ctx: RuleContext, patient: Character, *, is_forced: bool = False) -> None:
    stats = patient.stats
    if not stats.dead:
        return
    if not is_forced and (obstacle := obstacle_to_revival(ctx.rules, stats)):
        ctx.report.add(say(obstacle, who=patient), REVIVAL)
        return
    stats.dead, stats.rounds_left = False, None
    stats.health.now = min(ctx.rules.get(REVIVED_HEALTH), sheet.health(ctx.rules, stats).full)
    ctx.report.add(say("treatment.revived", who=patient), REVIVAL)
    life.report_health(ctx, patient)


def lose_for_good(ctx: RuleContext, patient: Character) -> None:
    patient.stats.rounds_left = 0
    ctx.report.add(say("treatment.final", who=patient), REVIVAL)


def bandage(ctx: RuleContext, patient: Character, amount: int) -> None:
    line: Value = say("treatment.heals", who=patient, amount=amount)
    ctx.report.add(say("treatment.in_vain", who=patient) if patient.stats.dead else line, FIRST_AID)
    if not patient.stats.dead:
        life.heal(ctx, patient, amount)
