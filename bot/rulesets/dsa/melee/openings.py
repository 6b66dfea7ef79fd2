"""Who may answer with a Passierschlag or a Nachschritt, offered as buttons."""

from collections.abc import Iterable

from bot.combat.buttons import Button, action
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.dsa.arguments import FOLLOW, PassingArgs, StepArgs
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import FOLLOW_STEP, NO_BONUS_FOR_NUMBERS, PASSING_TRIGGERS
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Opening
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Value, commas

#: Two buttons each must fit one message.
MOST_OFFERED = 6


def has_struck(rules: ChannelRules, striker: DsaFighter, target: DsaFighter) -> bool:
    return rules.on(PASSING_TRIGGERS) and target.id in striker.stats.transient.spent.struck


def is_too_beset(rules: ChannelRules, fight: DsaFight | None, striker: DsaFighter) -> bool:
    return not rules.on(NO_BONUS_FOR_NUMBERS) and len(distance.besiegers(fight, striker)) > 1


def offer(
    ctx: RuleContext,
    fight: DsaFight,
    target: DsaFighter,
    chances: Iterable[tuple[DsaFighter, Opening]],
    why: Value,
    *rules: Rule,
) -> bool:
    """Offer each chance that its enemy can use, and say whether there was one."""
    offered: list[DsaFighter] = []
    for enemy, chance in chances:
        chance.may_strike &= not has_struck(ctx.rules, enemy, target)
        chance.may_strike &= not is_too_beset(ctx.rules, fight, enemy)
        chance.may_follow &= ctx.rules.on(FOLLOW_STEP)
        can_react = budget.free_left(ctx.rules, enemy) and not target.hidden
        if can_react and (chance.may_strike or chance.may_follow) and len(offered) < MOST_OFFERED:
            _ask(ctx, fight, enemy, target, chance)
            offered.append(enemy)
    if offered:
        ctx.report.add(
            say("opening.offered", why=why, who=commas(offered), count=len(offered)), *rules
        )
        ctx.report.public_fact(reactions=[each.name for each in offered])
    return bool(offered)


def _ask(
    ctx: RuleContext, fight: DsaFight, enemy: DsaFighter, target: DsaFighter, chance: Opening
) -> None:
    question = fight.ask(enemy, chance).id
    if chance.may_strike:
        strike = action(PassingArgs, actor=enemy, targets=target)
        ctx.report.offer(Button(say("button.passierschlag", who=enemy), strike, question=question))
    if chance.may_follow:
        follow = action(StepArgs, direction=FOLLOW, actor=enemy, targets=target)
        ctx.report.offer(Button(say("button.nachschritt", who=enemy), follow, question=question))


def provoke(ctx: RuleContext, situation: Situation, why: Value, *rules: Rule) -> None:
    """Offer a Passierschlag to all who threaten the actor; if that is not known, remind."""
    fight = situation.own_fight
    if fight is None or not fight.round:
        return
    threats = distance.threats(fight, situation.actor)
    chances = ((enemy, Opening(situation.actor.id)) for enemy in threats)
    offer(ctx, fight, situation.actor, chances, why, *rules)
    if not threats and not (fight.board and fight.board.cell_of(situation.actor.id)):
        ctx.report.working(say("opening.reminder", why=why), *rules, audience=EVERYONE)


def provoke_by_length(ctx: RuleContext, situation: Situation, actions: int) -> None:
    if actions > 1:
        cited = [PASSING_TRIGGERS] if ctx.rules.on(PASSING_TRIGGERS) else []
        provoke(ctx, situation, say("opening.long_action"), *cited)


def close_all(fight: DsaFight) -> None:
    """Drop the chances that were not taken within the turn."""
    fight.questions = [each for each in fight.questions if not isinstance(each.detail, Opening)]
