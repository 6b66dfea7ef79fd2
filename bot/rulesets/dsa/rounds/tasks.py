"""What takes several actions, over rounds if need be: loading, aiming, casting."""

from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.state import DsaFighter, Task
from bot.rulesets.dsa.wording import say
from bot.wording import Value


def begin_task(ctx: RuleContext, actor: DsaFighter, task: Task) -> None:
    """It ends the running one, but the time that a shot still owes comes first."""
    earlier = actor.stats.transient.task
    if earlier and earlier.is_owed and not task.aims:
        task.actions_left = min(999, task.actions_left + earlier.actions_left)
    elif earlier:
        budget.warn(ctx, actor, say("budget.busy", task=earlier.name))
    actor.stats.transient.task = task
    work_on(ctx, actor)


def work_on(ctx: RuleContext, actor: DsaFighter) -> None:
    """Put the actions that are left of this round into the running task."""
    transient = actor.stats.transient
    if (task := transient.task) is None:
        return
    done = min(task.actions_left, budget.actions_left(ctx.rules, actor))
    transient.spent.others += done
    task.actions_left -= done
    transient.aimed = min(999, transient.aimed + done) if task.aims else 0
    name: Value = say("task.loading") if task.loads else task.name
    if task.aims or task.is_owed:
        name = say("task.aiming" if task.aims else "task.owed")
    if task.actions_left:
        ctx.report.add(about(actor, say("task.goes_on", task=name, left=task.actions_left)))
    elif task.cast is None:
        transient.task = None
        if task.loads:
            transient.unloaded = [each for each in transient.unloaded if each != task.name]
        ctx.report.add(about(actor, say("task.done", task=name)))
    ctx.report.public_fact(left=task.actions_left)


def needs_loading(actor: DsaFighter) -> bool:
    missile = gear.held_missile(actor.stats)
    return missile is not None and missile.name in actor.stats.transient.unloaded
