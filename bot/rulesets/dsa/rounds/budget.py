"""The actions of a round. Overspending only draws a warning: the table has the last word."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.fight import Slot
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.obstacles import Obstacle, refuse_any
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.rounds import initiative
from bot.rulesets.dsa.rules import (
    ANY_WEAPON_CONVERTS,
    FREE_ACTION_TIMING,
    FREE_EXTRA_ACTION,
    INCAPACITY,
    LOW_INITIATIVE,
)
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import ActionKind, DsaFight, DsaFighter, Spent, Stats
from bot.rulesets.dsa.wording import say
from bot.wording import Value, dots

CONVERTED_INTO: dict[ActionKind, Literal["attack", "defence"]] = {"at": "attack", "pa": "defence"}


class Actions(NamedTuple):
    actions: int
    free: int


def allowance(rules: ChannelRules, fighter: DsaFighter) -> Actions:
    """What a round gives."""
    ini = initiative.current(rules, fighter)
    free = 2 + initiative.speed_bonus(fighter, ini)
    if rules.on(LOW_INITIATIVE):
        return Actions(1 if ini <= 0 else 2, free - (ini <= 9))
    return Actions(1 if ini < 0 else 2, free)


def left_of(rules: ChannelRules, fighter: DsaFighter) -> Actions:
    spent = fighter.stats.transient.spent
    if spent.fumbled:
        return Actions(0, 0)
    given, used = allowance(rules, fighter), spent.attacks + spent.defences + spent.others
    return Actions(max(0, given.actions - used), max(0, given.free - spent.free))


def actions_left(rules: ChannelRules, fighter: DsaFighter) -> int:
    return left_of(rules, fighter).actions


def free_left(rules: ChannelRules, fighter: DsaFighter) -> int:
    return left_of(rules, fighter).free


def _used(spent: Spent, role: ActionKind) -> int:
    return spent.attacks if role == "at" else spent.defences


def is_role_open(spent: Spent, role: ActionKind) -> bool:
    """A round has one of each role, or after Umwandeln two of one and none of the other."""
    return _used(spent, role) < {None: 1, CONVERTED_INTO[role]: 2}.get(spent.converted, 0)


def has_action(rules: ChannelRules, fighter: DsaFighter, role: ActionKind) -> bool:
    return is_role_open(fighter.stats.transient.spent, role) and actions_left(rules, fighter) > 0


def has_extra(stats: Stats, *, with_shield: bool) -> bool:
    """The further action of a second weapon, a Parierwaffe or a shield."""
    if stats.transient.spent.extra or stats.transient.spent.fumbled:
        return False
    if not with_shield:
        return gear.second_weapon(stats) is not None and knows(stats, Ability.TWO_WEAPONS_2)
    shield = gear.held_shield(stats)
    if shield is None:
        return False
    return has(stats, Ability.PARRYING_2 if shield.is_parrying_weapon else Ability.SHIELD_2)


def summary(rules: ChannelRules, fighter: DsaFighter) -> Value:
    left, transient = left_of(rules, fighter), fighter.stats.transient
    penalty = say("budget.penalty", amount=transient.penalty) if transient.penalty else ""
    return dots((say("budget.left", actions=left.actions, free=left.free), penalty))


def low_rules(rules: ChannelRules, fighter: DsaFighter) -> list[Rule]:
    return rules.in_force(LOW_INITIATIVE) if initiative.current(rules, fighter) <= 9 else []


def _cutting_rules(situation: Situation) -> list[Rule]:
    rules, actor = situation.rules, situation.actor
    return low_rules(rules, actor) if allowance(rules, actor).actions < 2 else []


def warn(ctx: RuleContext, fighter: DsaFighter, line: Value, *rules: Rule) -> None:
    ctx.report.warn(about(fighter, line), *rules, audience=fighter.visible_to)


def fitness_obstacles(fighter: DsaFighter) -> Iterator[Obstacle]:
    if fighter.fate:
        yield Obstacle(say("budget.out_of_the_fight", who=fighter))
    elif (state := health.vigour(fighter.stats)) is not health.Vigour.FIT:
        cited = [INCAPACITY] if state is health.Vigour.INCAPACITATED else []
        yield Obstacle(say("budget.unfit", who=fighter, state=say(f"vigour.{state}")), cited)


def require_fit(ctx: RuleContext, fighter: DsaFighter) -> None:
    refuse_any(ctx, fitness_obstacles(fighter))


def is_running(situation: Situation) -> bool:
    return bool(situation.own_fight and situation.own_fight.round)


def spend_on(ctx: RuleContext, situation: Situation, role: ActionKind) -> None:
    """An attack or a defence action."""
    if not is_running(situation):
        return
    actor, spent = situation.actor, situation.transient.spent
    if not has_action(ctx.rules, actor, role):
        if spent.fumbled:
            key = "fumbled"
        elif actions_left(ctx.rules, actor):
            key = role
        else:
            key = "none"
        warn(ctx, actor, say(f"budget.overspent.{key}"), *_cutting_rules(situation))
    elif role == "at" and situation.fight and situation.fight.active is not actor:
        warn(ctx, actor, say("budget.out_of_turn"))
    if situation.transient.needs_position:
        warn(ctx, actor, say("budget.position_due"))
        situation.transient.needs_position = False
    if situation.transient.task:
        warn(ctx, actor, say("budget.busy", task=situation.transient.task.name))
    situation.transient.aimed = 0
    spent.attacks = min(99, spent.attacks + (role == "at"))
    spent.defences = min(99, spent.defences + (role == "pa"))


def spend_extra(ctx: RuleContext, situation: Situation, *, with_shield: bool) -> None:
    if not is_running(situation):
        return
    spent = situation.transient.spent
    if not has_extra(situation.stats, with_shield=with_shield):
        warn(ctx, situation.actor, say("budget.overspent.extra"))
    elif with_shield:
        values.warn_if_encumbered(ctx, situation.actor, say("budget.second_parry"))
    elif ctx.rules.on(FREE_EXTRA_ACTION):
        ctx.report.cite(FREE_EXTRA_ACTION)
    elif spent.others:
        warn(ctx, situation.actor, say("budget.extra_is_tied"))
    spent.extra = 1


def spend(ctx: RuleContext, situation: Situation, actions: int = 1) -> None:
    """Actions that are neither attack nor defence."""
    if is_running(situation):
        if actions > actions_left(ctx.rules, situation.actor):
            warn(ctx, situation.actor, say("budget.overspent.none"), *_cutting_rules(situation))
        situation.transient.aimed = 0
        situation.transient.spent.others = min(99, situation.transient.spent.others + actions)


def spend_free(ctx: RuleContext, situation: Situation, *, reactive: bool) -> None:
    if not is_running(situation) or situation.fight is None:
        return
    actor, fight = situation.actor, situation.fight
    if not free_left(ctx.rules, actor):
        warn(ctx, actor, say("budget.overspent.free"), *low_rules(ctx.rules, actor))
    if not reactive and Slot(actor.id) not in fight.begun:
        warn(ctx, actor, say("budget.too_early"), FREE_ACTION_TIMING)
    ctx.report.cite(FREE_ACTION_TIMING)
    situation.transient.aimed = 0
    situation.transient.spent.free = min(99, situation.transient.spent.free + 1)


def weapon_converts(rules: ChannelRules, stats: Stats) -> bool:
    """By the base rules."""
    weapon = gear.main_weapon(stats)
    return gear.style_of(rules, weapon.talent).converts and "P" not in weapon.reach


def require_convertible(ctx: RuleContext, stats: Stats) -> None:
    if weapon_converts(ctx.rules, stats):
        return
    if ctx.rules.on(ANY_WEAPON_CONVERTS):
        ctx.report.cite(ANY_WEAPON_CONVERTS)
    else:
        ctx.forbid(say("budget.cannot_convert", weapon=gear.main_weapon(stats).name))


def convert(ctx: RuleContext, situation: Situation, role: ActionKind) -> None:
    """Umwandeln: this round has two actions for `role`."""
    require_convertible(ctx, situation.stats)
    situation.transient.spent.converted = CONVERTED_INTO[role]


def _converts_freely(stats: Stats, role: ActionKind) -> bool:
    talent = gear.main_weapon(stats).talent
    if talent in ("Stäbe", "Kettenstäbe") and (values.talent_value(stats, talent) or 0) >= 10:
        return True
    if has(stats, Ability.TWO_WEAPONS_1) and gear.second_weapon(stats):
        return True
    if role == "at":
        return stats.transient.lunge is not None
    return gear.true_shield(stats) is not None or has(stats, Ability.DEFENSIVE)


def action_modifiers(
    situation: Situation, role: ActionKind, *, converted: bool, paid: bool
) -> Iterator[Modifier]:
    """What earlier actions do to this one. `paid` is False for one that costs no action."""
    spent = situation.transient.spent
    is_second = (
        paid and spent.converted == CONVERTED_INTO[role] and _used(spent, role) + spent.others > 0
    )
    if (converted or is_second) and not _converts_freely(situation.stats, role):
        yield fixed(situation.rules, "converted")
    if spent.moved is not None:
        yield fixed(situation.rules, "moved")
    yield harder(situation.transient.penalty, say("why.failed_manoeuvre"))
    edge = situation.transient.edge
    if edge and (role == "at" or not edge.attack_only):
        yield Modifier(edge.amount, say("why.bind" if edge.attack_only else "why.master_parry"))
    if role == "pa":
        yield harder(situation.transient.bound, say("why.bound"))


def use_up_carried(situation: Situation, role: ActionKind) -> None:
    """What `action_modifiers` has counted applies once."""
    transient = situation.transient
    transient.penalty = 0
    if transient.edge and (role == "at" or not transient.edge.attack_only):
        transient.edge = None
    if role == "pa":
        transient.bound = 0


def drop_edges_against(fight: DsaFight, fighter: DsaFighter) -> None:
    """Take away what others have earned against `fighter` by Meisterparade or Binden."""
    for transient in (each.stats.transient for each in fight.fighters):
        if transient.edge and transient.edge.opponent == fighter.id:
            transient.edge = None


def carry_failure(ctx: RuleContext, situation: Situation, announced: int) -> None:
    amount = (announced + 1) // 2 if has(situation.stats, Ability.BLADE_DANCER) else announced
    if amount:
        situation.transient.penalty = amount
        ctx.report.add(
            say("budget.failed_manoeuvre", amount=amount), audience=situation.actor.stats_visible_to
        )
