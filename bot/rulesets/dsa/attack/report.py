"""The lines and buttons of a rolled blow or shot."""

from collections.abc import Mapping

from bot.combat.buttons import Button, action
from bot.combat.context import RuleContext
from bot.combat.report import Report, Tone
from bot.rulesets.dsa.arguments import TpArgs
from bot.rulesets.dsa.attack.decide import AttackResult
from bot.rulesets.dsa.attack.prepare import Attack
from bot.rulesets.dsa.melee import hits
from bot.rulesets.dsa.rolls import report_d20
from bot.rulesets.dsa.rules import CRITICAL_HIT, FREE_FEINT, GOOD_HIT, LUCKY_HIT, STRAY_HITS
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.state import Manoeuvre, Quality, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Restricted, Value, dots

TONES: Mapping[str, Tone] = {
    "hit": "success",
    "stray": "mixed",
    "miss": "failure",
    "fumble": "fumble",
}
_QUALITY_RULES = {
    Quality.CRITICAL: CRITICAL_HIT,
    Quality.LUCKY: LUCKY_HIT,
    Quality.GOOD: GOOD_HIT,
    Quality.FEINT: FREE_FEINT,
}


def report_roll(ctx: RuleContext, attack: Attack, result: AttackResult) -> None:
    report, situation, value = ctx.report, attack.situation, attack.terms.against
    tone = "critical" if result.quality is Quality.CRITICAL else TONES[result.outcome]
    weapon = Restricted(gear.short_name(attack.item), situation.actor.visible_to)
    report.lead(situation.headed(dots((_headline(attack, result), weapon))), tone)
    report_d20(report, result.d20, value, situation.actor.stats_visible_to)
    if result.outcome == "stray":
        report.add(say("attack.only_crowd"), STRAY_HITS)
    elif result.outcome == "hit":
        _report_quality(ctx, attack, result)
    for note in attack.notes:
        report.add(note)
    report.public_fact(
        outcome=result.outcome,
        quality=result.quality.value,
        halved=result.halves,
        feint=result.feint,
    )
    report.fact(value.audience, effective=value.total)


def _headline(attack: Attack, result: AttackResult) -> Value:
    if result.outcome == "stray":
        if attack.crowd.members:
            return say("attack.stray_named", who=attack.crowd.members[result.victim - 1])
        return say("attack.stray", number=result.victim, size=attack.crowd.size)
    key: str = (
        result.quality if result.quality in (Quality.CRITICAL, Quality.LUCKY) else result.outcome
    )
    if (kind := attack.strike.manoeuvre) is Manoeuvre.PLAIN:
        return say(f"attack.{key}")
    if kind in hits.DISTANCE_CHANGES and key in ("hit", "miss"):
        key = "succeeds" if key == "hit" else "fails"
    return say("attack.with", outcome=say(f"attack.{key}"), manoeuvre=say(f"manoeuvre.{kind}"))


def _report_quality(ctx: RuleContext, attack: Attack, result: AttackResult) -> None:
    rule = _QUALITY_RULES.get(result.quality)
    cited = ctx.rules.in_force(rule) if rule else []
    parts: list[Value] = []
    if not attack.is_undefended:
        key = "quality.free_feint" if result.quality is Quality.FEINT else "quality.feint"
        if result.feint:
            parts.append(say(key, feint=result.feint))
        if result.halves:
            parts.append(say("quality.halved"))
    if result.quality is Quality.CRITICAL or (result.quality is Quality.LUCKY and cited):
        parts.append(say(f"quality.{result.quality}"))
    if parts:
        ctx.report.add(Joined(tuple(parts), ", "), *cited)


def offer_damage(report: Report, strike: Strike) -> None:
    """A button for `/tp`, for a hit that has no target to ask."""
    damage = strike.damage
    if damage.dice is None or strike.manoeuvre in (*hits.DISTANCE_CHANGES, Manoeuvre.TRIP):
        return
    roll_damage = action(
        TpArgs,
        critical=damage.quality is Quality.CRITICAL,
        lucky=damage.quality is Quality.LUCKY,
        stuns=damage.stuns,
        unarmoured=damage.ignores_armour,
        zone=damage.zone,
        double=damage.weapon_factor > 1,
        hammer=damage.factor > 1,
        more_tp=[amount for amount in damage.bonuses.values() if amount],
        dice=damage.dice,
    )
    report.offer(Button(say("button.damage"), roll_damage, style="main", speaker_only=True))
