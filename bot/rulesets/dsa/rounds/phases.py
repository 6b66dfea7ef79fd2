"""The order of a round: declarations, turns, and later phases for further attacks."""

from collections.abc import Iterator

from bot.combat import decisions
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.fight import Slot
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import attributes
from bot.rulesets.dsa.rounds import budget, initiative, tasks
from bot.rulesets.dsa.rules import DECLARATIONS, INCAPACITY, SHARED_PHASE
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Spent
from bot.rulesets.dsa.wording import say
from bot.wording import Restricted, Value, commas

SECOND, EXTRA = "second", "extra"
DELAYS = {"": 0, EXTRA: 4, SECOND: 8}


def phase_of(rules: ChannelRules, fighter: DsaFighter, part: str) -> int:
    return initiative.current(rules, fighter) - DELAYS[part]


def _parts(rules: ChannelRules, fight: DsaFight, fighter: DsaFighter) -> Iterator[str]:
    yield ""
    is_due = {
        EXTRA: budget.has_extra(fighter.stats, with_shield=False),
        SECOND: fighter.stats.transient.spent.converted == "attack"
        and budget.has_action(rules, fighter, "at"),
    }
    for part, due in is_due.items():
        is_possible = due and phase_of(rules, fighter, part) >= 0 and health.is_fit(fighter)
        if is_possible or fight.turn == Slot(fighter.id, part):
            yield part


def slots(rules: ChannelRules, fight: DsaFight) -> list[Slot]:
    def rank(fighter: DsaFighter, part: str) -> tuple[int, bool, int, list[int]]:
        ini, yields = initiative.current(rules, fighter), fighter.stats.transient.spent.yields
        return ini - DELAYS[part], not (part and yields), ini, fighter.tiebreak

    turns = [
        (fighter, part) for fighter in fight.fighters for part in _parts(rules, fight, fighter)
    ]
    turns.sort(key=lambda turn: rank(*turn), reverse=True)
    return [Slot(fighter.id, part) for fighter, part in turns]


def is_in_extra_phase(fight: DsaFight | None, fighter: DsaFighter) -> bool:
    return fight is not None and fight.turn == Slot(fighter.id, EXTRA)


def has_attack(rules: ChannelRules, fight: DsaFight, actor: DsaFighter) -> bool:
    """Whether the attack of the present phase is still to be made."""
    part, transient = fight.turn.part if fight.turn else "", actor.stats.transient
    if not health.is_fit(actor) or transient.task:
        return False
    if part == EXTRA:
        return budget.has_extra(actor.stats, with_shield=False)
    return budget.has_action(rules, actor, "at") and bool(part or not transient.spent.attacks)


def shares_phase(rules: ChannelRules, fight: DsaFight, actor: DsaFighter, part: str) -> bool:
    """Whether someone slower is still to act in the phase of this further attack."""
    phase = phase_of(rules, actor, part)
    waiting = (f for f in fight.fighters if Slot(f.id) not in fight.done and not f.hidden)
    is_shared = any(initiative.current(rules, each) == phase for each in waiting)
    return bool(part) and is_shared and not actor.stats.transient.spent.yields


def begin_round(ctx: RuleContext, fight: DsaFight) -> None:
    initiative.break_ties(ctx, fight)
    able = [fighter for fighter in fight.fighters if health.is_fit(fighter)]
    able.sort(key=lambda fighter: (initiative.current(ctx.rules, fighter), fighter.tiebreak))
    steps: dict[str, list[DsaFighter]] = {"guard": [], "now": [], "phase": [], "any_time": []}
    for fighter in able:
        stats = fighter.stats
        if budget.has_extra(stats, with_shield=True) or has(stats, Ability.BLADE_WALL):
            steps["guard"].append(fighter)
        alert = "phase" if has(stats, Ability.ALERT) else "now"
        steps["any_time" if has(stats, Ability.INSTINCT) else alert].append(fighter)
    ctx.report.detail(say("declare.heading"), DECLARATIONS)
    for step, fighters in steps.items():
        if line := _declaring(step, fighters):
            ctx.report.detail(line)


def is_too_late_to_declare(fight: DsaFight, actor: DsaFighter) -> bool:
    if has(actor.stats, Ability.INSTINCT):
        return False
    return Slot(actor.id) in fight.done if has(actor.stats, Ability.ALERT) else bool(fight.done)


def _declaring(step: str, fighters: list[DsaFighter]) -> Value | None:
    """Who declares in one step. Only `now` names the GM's fighters: the rest tell of their SF."""
    seen = [
        (each, each.visible_to if step == "now" else each.stats_visible_to) for each in fighters
    ]
    if not seen:
        return None
    line = say(f"declare.{step}", who=commas(Restricted(each, audience) for each, audience in seen))
    is_public = any(audience.users is None for _, audience in seen)
    return line if is_public else Restricted(line, seen[0][1])


def end_round(ctx: RuleContext, fight: DsaFight) -> None:
    for fighter in fight.fighters:
        transient = fighter.stats.transient
        declared, transient.will_convert = transient.will_convert, None
        transient.spent = Spent(converted=budget.CONVERTED_INTO[declared] if declared else None)
        with ctx.report.acting(fighter):
            health.pass_round(ctx, fight, fighter)
    for fighter in fight.fighters:
        lunge = fighter.stats.transient.lunge
        target = fight.fighter(lunge.target) if lunge else None
        if target and health.is_fit(target) and health.is_fit(fighter):
            fighter.stats.transient.spent.converted = "attack"
            target.stats.transient.spent.converted = "defence"
        else:
            fighter.stats.transient.lunge = None


def begin_turn(ctx: RuleContext, fight: DsaFight, actor: DsaFighter, part: str) -> None:
    """Its lines name the fighter, since a turn with nothing to decide gets no headline."""
    rules, transient = ctx.rules, actor.stats.transient
    if not health.is_fit(actor):
        ctx.report.cite(INCAPACITY)
        return
    if shares_phase(rules, fight, actor, part):
        ctx.report.detail(say("phase.shared"), SHARED_PHASE)
    if part:
        return
    if transient.surprised and attributes.demand(ctx, actor, "IN", say("stake.surprise")):
        transient.surprised = False
        ctx.report.add(about(actor, say("phase.recovers", ini=initiative.current(rules, actor))))
    if transient.task:
        tasks.work_on(ctx, actor)
    if decisions.is_automated(fight, actor):
        return
    cited = budget.low_rules(rules, actor)
    if (cited and actor.player) or transient.penalty or transient.spent != Spent():
        left = about(actor, budget.summary(rules, actor))
        ctx.report.add(left, *cited, audience=actor.stats_visible_to)
    if transient.needs_position:
        ctx.report.add(about(actor, say("budget.position_due")))
