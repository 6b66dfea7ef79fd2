"""The round: what may be done within it, and what its end brings."""

from bot.arguments import Number
from bot.combat.context import RuleContext
from bot.combat.rules import Setting
from bot.combat.turn_message import end_turn_button
from bot.rulesets.halo import life, sheet, treatment
from bot.rulesets.halo.life import Condition, condition
from bot.rulesets.halo.names import Skill
from bot.rulesets.halo.rules import DURATION, LOCK, MOVEMENT, PROTECTION
from bot.rulesets.halo.sheet import Activity, Character, Encounter, Task
from bot.rulesets.halo.wording import say

RECHARGE = Setting(
    say, "halo.schildladung halo.shield-recharge", Number(0, 99), 0, rule=PROTECTION, assumed=True
)

METRES_A_ROUND = 5.0
METRES_AN_ACTION = 2.5


def metres_left(activity: Activity) -> float:
    if activity.has_shot:
        return 0
    action = METRES_AN_ACTION if activity.has_acted or activity.tasks else 0
    return max(0, round(METRES_A_ROUND - action - activity.metres_moved, 2))


def move(ctx: RuleContext, fight: Encounter, mover: Character, metres: float) -> None:
    """Nothing is counted before the first round."""
    life.require_able(ctx, mover)
    activity = mover.stats.activity
    activity.in_cover = False
    if not fight.round:
        return
    if activity.has_shot:
        ctx.forbid(say("clock.moved_after_shot", who=mover), MOVEMENT)
    elif metres > (left := metres_left(activity)):
        ctx.forbid(say("clock.too_far", who=mover, metres=metres, left=left), MOVEMENT)
    activity.metres_moved += metres
    left = metres_left(activity)
    may_act = left >= METRES_AN_ACTION and not (activity.has_acted or activity.tasks)
    ctx.report.add(say("clock.left_or_action" if may_act else "clock.left", left=left), MOVEMENT)
    ctx.report.public_fact(metres=metres, metres_left=left)


def spend_action(ctx: RuleContext, fight: Encounter, actor: Character) -> None:
    """Bookkeeping, so it only warns."""
    activity, report = actor.stats.activity, ctx.report
    if activity.tasks:
        report.warn(say("clock.busy", who=actor, skill=activity.tasks[0].skill.label), DURATION)
    elif activity.has_acted:
        report.warn(say("clock.has_acted", who=actor), DURATION)
    if activity.metres_moved > METRES_A_ROUND - METRES_AN_ACTION:
        report.warn(say("clock.ran", who=actor, metres=activity.metres_moved), MOVEMENT)
    if fight.active is actor:
        report.offer(end_turn_button())
    elif fight.turn:
        report.warn(say("clock.out_of_turn", who=actor))
    activity.has_acted = fight.round > 0


def require_ready(ctx: RuleContext, actor: Character, skill: Skill) -> None:
    activity = actor.stats.activity
    if rounds := activity.locks.get(skill):
        reason = say("clock.locked", skill=skill.label, rounds=rounds)
        ctx.forbid(reason, LOCK, audience=actor.visible_to)
        del activity.locks[skill]
    for task in [task for task in activity.tasks if task.skill is skill]:
        reason = say("clock.running", skill=skill.label, rounds=task.rounds_left)
        ctx.forbid(reason, DURATION, audience=actor.visible_to)
        activity.tasks.remove(task)


def end_round(ctx: RuleContext, fight: Encounter) -> None:
    """Skills end first, so that help which arrives in a patient's last round is in time."""
    for fighter in fight.fighters:
        with ctx.report.only_for(fighter.visible_to):
            _advance_skills(ctx, fight, fighter)
    for fighter in fight.fighters:
        with ctx.report.only_for(fighter.visible_to):
            _advance_death(ctx, fighter)
            _recharge(ctx, fighter)
        activity = fighter.stats.activity
        activity.metres_moved, activity.has_acted, activity.has_shot = 0, False, False


def _advance_skills(ctx: RuleContext, fight: Encounter, fighter: Character) -> None:
    activity = fighter.stats.activity
    if condition(ctx.rules, fighter.stats) is not Condition.READY:
        activity.tasks.clear()
    for task in list(activity.tasks):
        task.rounds_left -= 1
        if task.rounds_left <= 0:
            activity.tasks.remove(task)
            ctx.report.add(say("clock.done", who=fighter, skill=task.skill.label), DURATION)
            conclude(ctx, task, fight.fighter(task.patient))
    for skill in (skill for skill, rounds in activity.locks.items() if rounds == 1):
        line = say("clock.unlocked", who=fighter, skill=skill.label)
        ctx.report.add(line, LOCK, audience=fighter.stats_visible_to)
    activity.locks = {skill: rounds - 1 for skill, rounds in activity.locks.items() if rounds > 1}


def conclude(ctx: RuleContext, task: Task, patient: Character | None) -> None:
    if patient is None:
        return
    with ctx.report.only_for(patient.visible_to):
        if task.skill is Skill.MEDICINE:
            treatment.revive(ctx, patient, is_forced=task.is_forced)
        else:
            treatment.bandage(ctx, patient, task.healing)


def _advance_death(ctx: RuleContext, fighter: Character) -> None:
    stats, now = fighter.stats, condition(ctx.rules, fighter.stats)
    if now is Condition.READY or stats.rounds_left is None:
        return
    if stats.rounds_left > 1:
        stats.rounds_left -= 1
    elif now is Condition.DYING:
        life.die(ctx, fighter)
    elif treatment.obstacle_to_revival(ctx.rules, stats):
        stats.rounds_left = 0  # There was no hope to lose, so it is not worth a line.
    else:
        treatment.lose_for_good(ctx, fighter)


def _recharge(ctx: RuleContext, fighter: Character) -> None:
    rules, stats = ctx.rules, fighter.stats
    shield = sheet.shield(rules, stats)
    if shield.now >= shield.full or condition(rules, stats) is not Condition.READY:
        return
    # The note on an assumed value is public, and would tell of a secret shield.
    amount = rules.get(RECHARGE) if fighter.stats_visible_to.users is None else rules.peek(RECHARGE)
    if gained := life.recharge(rules, stats, amount):
        line = say("clock.recharged", who=fighter, points=gained)
        ctx.report.add(line, audience=fighter.stats_visible_to)
