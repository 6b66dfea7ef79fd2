"""The actions of a round. Overspending only draws a warning: the table has the last word."""

from collections.abc import Iterator

from bot.combat.context import RuleContext
from bot.combat.fight import Slot
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.rounds import initiative
from bot.rulesets.dsa.rules import (
    ANY_WEAPON_CONVERTS,
    FREE_EXTRA,
    INCAPACITY,
    LOW_INITIATIVE,
    TIMING,
)
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combatant, Role, Stats
from bot.rulesets.dsa.wording import say
from bot.wording import Value, dots


def allowance(rules: ChannelRules, fighter: Combatant) -> tuple[int, int]:
    """Actions and free actions a round."""
    ini, free = initiative.current(rules, fighter), 2 + initiative.speed_bonus(rules, fighter)
    if rules.on(LOW_INITIATIVE):
        return (1 if ini <= 0 else 2), free - (ini <= 9)
    return (1 if ini < 0 else 2), free


def actions_left(rules: ChannelRules, fighter: Combatant) -> int:
    spent = fighter.stats.bout.spent
    used = spent.attacks + spent.defences + spent.others
    return 0 if spent.fumbled else max(0, allowance(rules, fighter)[0] - used)


def free_left(rules: ChannelRules, fighter: Combatant) -> int:
    spent = fighter.stats.bout.spent
    return 0 if spent.fumbled else max(0, allowance(rules, fighter)[1] - spent.free)


def has_action(rules: ChannelRules, fighter: Combatant, role: Role) -> bool:
    spent = fighter.stats.bout.spent
    used, gained = (spent.attacks, "attack") if role == "at" else (spent.defences, "defence")
    if spent.converted is None:
        most = 1
    elif spent.converted == gained:
        most = 2
    else:
        most = 0
    return used < most and actions_left(rules, fighter) > 0


def has_extra(stats: Stats, *, with_shield: bool) -> bool:
    """The further action of a second weapon, a Parierwaffe or a shield."""
    if stats.bout.spent.extra or stats.bout.spent.fumbled:
        return False
    if not with_shield:
        return gear.second_weapon(stats) is not None and knows(stats, Ability.TWO_WEAPONS_2)
    shield = gear.held_shield(stats)
    if shield is None:
        return False
    return has(stats, Ability.PARRYING_2 if shield.is_parrying_weapon else Ability.SHIELD_2)


def summary(rules: ChannelRules, fighter: Combatant) -> Value:
    left = actions_left(rules, fighter), free_left(rules, fighter)
    bout = fighter.stats.bout
    penalty = say("budget.penalty", amount=bout.penalty) if bout.penalty else ""
    return dots((say("budget.left", actions=left[0], free=left[1]), penalty))


def low_rules(rules: ChannelRules, fighter: Combatant) -> list[Rule]:
    is_low = rules.on(LOW_INITIATIVE) and initiative.current(rules, fighter) <= 9
    return [LOW_INITIATIVE] if is_low else []


def _cutting_rules(at: Situation) -> list[Rule]:
    return low_rules(at.rules, at.actor) if allowance(at.rules, at.actor)[0] < 2 else []


def warn(ctx: RuleContext, fighter: Combatant, line: Value, *rules: Rule) -> None:
    ctx.report.warn(about(fighter, line), *rules, audience=fighter.visible_to)


def require_fit(ctx: RuleContext, fighter: Combatant) -> None:
    if (state := health.vigour(fighter.stats)) is not health.Vigour.FIT:
        cited = [INCAPACITY] if state is health.Vigour.INCAPACITATED else []
        ctx.forbid(say("budget.unfit", who=fighter, state=say(f"vigour.{state}")), *cited)


def is_running(at: Situation) -> bool:
    return bool(at.own_fight and at.own_fight.round)


def spend_on(ctx: RuleContext, at: Situation, role: Role) -> None:
    """An attack or a defence action."""
    if not is_running(at):
        return
    actor, spent = at.actor, at.bout.spent
    if not has_action(at.rules, actor, role):
        if spent.fumbled:
            key = "fumbled"
        elif actions_left(at.rules, actor):
            key = role
        else:
            key = "none"
        warn(ctx, actor, say(f"budget.overspent.{key}"), *_cutting_rules(at))
    elif role == "at" and at.fight and at.fight.active is not actor:
        warn(ctx, actor, say("budget.out_of_turn"))
    if at.bout.needs_position:
        warn(ctx, actor, say("budget.position_due"))
        at.bout.needs_position = False
    if at.bout.task:
        warn(ctx, actor, say("budget.busy", task=at.bout.task.name))
    spent.attacks = min(99, spent.attacks + (role == "at"))
    spent.defences = min(99, spent.defences + (role == "pa"))


def spend_extra(ctx: RuleContext, at: Situation, *, with_shield: bool) -> None:
    if not is_running(at):
        return
    spent = at.bout.spent
    if not has_extra(at.stats, with_shield=with_shield):
        warn(ctx, at.actor, say("budget.overspent.extra"))
    elif with_shield:
        values.warn_if_encumbered(ctx, at.actor, say("budget.second_parry"))
    elif at.rules.on(FREE_EXTRA):
        ctx.report.cite(FREE_EXTRA)
    elif spent.others:
        warn(ctx, at.actor, say("budget.extra_is_tied"))
    spent.extra = 1


def spend(ctx: RuleContext, at: Situation, actions: int = 1) -> None:
    """Actions that are neither attack nor defence."""
    if is_running(at):
        if actions > actions_left(at.rules, at.actor):
            warn(ctx, at.actor, say("budget.overspent.none"), *_cutting_rules(at))
        at.bout.spent.others = min(99, at.bout.spent.others + actions)


def spend_free(ctx: RuleContext, at: Situation, *, reactive: bool) -> None:
    if not is_running(at) or at.fight is None:
        return
    actor, fight = at.actor, at.fight
    if not free_left(at.rules, actor):
        warn(ctx, actor, say("budget.overspent.free"), *low_rules(at.rules, actor))
    if not reactive and Slot(actor.id) not in fight.begun:
        warn(ctx, actor, say("budget.too_early"), TIMING)
    ctx.report.cite(TIMING)
    at.bout.spent.free = min(99, at.bout.spent.free + 1)


def convert(ctx: RuleContext, at: Situation, role: Role) -> None:
    """Umwandeln: this round has two actions for `role`."""
    weapon = gear.main_weapon(at.stats)
    if not gear.style_of(at.rules, weapon.talent).converts or "P" in weapon.reach:
        if at.rules.on(ANY_WEAPON_CONVERTS):
            ctx.report.cite(ANY_WEAPON_CONVERTS)
        else:
            ctx.forbid(say("budget.cannot_convert", weapon=weapon.name))
    at.bout.spent.converted = "attack" if role == "at" else "defence"


def _converts_freely(stats: Stats, role: Role) -> bool:
    talent = gear.main_weapon(stats).talent
    if talent in ("Stäbe", "Kettenstäbe") and (values.talent_value(stats, talent) or 0) >= 10:
        return True
    if has(stats, Ability.TWO_WEAPONS_1) and gear.second_weapon(stats):
        return True
    if role == "at":
        return stats.bout.lunge is not None
    return gear.true_shield(stats) is not None or has(stats, Ability.DEFENSIVE)


def action_steps(at: Situation, role: Role, *, converted: bool, paid: bool) -> Iterator[Modifier]:
    """What earlier actions do to this one. `paid` is False for one that costs no action."""
    spent = at.bout.spent
    used, gained = (spent.attacks, "attack") if role == "at" else (spent.defences, "defence")
    is_second = paid and spent.converted == gained and used + spent.others > 0
    if (converted or is_second) and not _converts_freely(at.stats, role):
        yield fixed(at.rules, "converted")
    if spent.moved is not None:
        yield fixed(at.rules, "moved")
    yield harder(at.bout.penalty, say("why.failed_manoeuvre"))
    edge = at.bout.edge
    if edge and (role == "at" or not edge.attack_only):
        yield Modifier(edge.amount, say("why.bind" if edge.attack_only else "why.master_parry"))
    if role == "pa":
        yield harder(at.bout.bound, say("why.bound"))


def use_up_carried(at: Situation, role: Role) -> None:
    """What `action_steps` has counted applies once."""
    bout = at.bout
    bout.penalty = 0
    if bout.edge and (role == "at" or not bout.edge.attack_only):
        bout.edge = None
    if role == "pa":
        bout.bound = 0


def carry_failure(ctx: RuleContext, at: Situation, announced: int) -> None:
    amount = (announced + 1) // 2 if has(at.stats, Ability.BLADE_DANCER) else announced
    if amount:
        at.bout.penalty = amount
        ctx.report.add(
            say("budget.failed_manoeuvre", amount=amount), audience=at.actor.stats_visible_to
        )
