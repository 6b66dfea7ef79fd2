"""Who may answer with a Passierschlag or a Nachschritt, offered as buttons."""

from collections.abc import Iterable

from bot.combat.buttons import Button, string_action
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rules import FOLLOW_STEP, NO_BONUS_FOR_NUMBERS, PROVOCATION
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Combat, Combatant, Opening
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Value, commas

#: Two buttons each must fit one message.
MOST_OFFERED = 6


def has_struck(rules: ChannelRules, striker: Combatant, target: Combatant) -> bool:
    return rules.on(PROVOCATION) and target.id in striker.stats.bout.spent.struck


def is_too_beset(rules: ChannelRules, fight: Combat | None, striker: Combatant) -> bool:
    return not rules.on(NO_BONUS_FOR_NUMBERS) and len(distance.besiegers(fight, striker)) > 1


def offer(
    ctx: RuleContext,
    fight: Combat,
    target: Combatant,
    chances: Iterable[tuple[Combatant, Opening]],
    why: Value,
    *rules: Rule,
) -> bool:
    """Whether anyone can make use of it."""
    offered: list[Combatant] = []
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
    ctx: RuleContext, fight: Combat, enemy: Combatant, target: Combatant, chance: Opening
) -> None:
    question = fight.ask(enemy, chance)

    def offer_button(label: Value, line: str) -> None:
        ctx.report.offer(
            Button(label, string_action(line, als=enemy, ziel=target), question=question.id)
        )

    if chance.may_strike:
        offer_button(say("button.passierschlag", who=enemy), "dsa passierschlag")
    if chance.may_follow:
        offer_button(say("button.nachschritt", who=enemy), "dsa schritt nach")


def provoke(ctx: RuleContext, at: Situation, why: Value, *rules: Rule) -> None:
    """All who threaten the actor may strike. If that is not known, the table is reminded."""
    fight = at.own_fight
    if fight is None or not fight.round:
        return
    threats = distance.threats(fight, at.actor)
    chances = ((enemy, Opening(at.actor.id)) for enemy in threats)
    offer(ctx, fight, at.actor, chances, why, *rules)
    if not threats and not (fight.board and fight.board.cell_of(at.actor.id)):
        ctx.report.working(say("opening.reminder", why=why), *rules, audience=EVERYONE)


def provoke_by_length(ctx: RuleContext, at: Situation, actions: int) -> None:
    if actions > 1:
        cited = [PROVOCATION] if at.rules.on(PROVOCATION) else []
        provoke(ctx, at, say("opening.long_action"), *cited)


def close_all(fight: Combat) -> None:
    """A chance that is not taken within the turn has passed."""
    fight.questions = [each for each in fight.questions if not isinstance(each.detail, Opening)]
