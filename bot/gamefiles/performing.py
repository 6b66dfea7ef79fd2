"""Playing a prepared action: its needs and cost, the roll, and all that follows."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bot.combat.context import RuleContext
from bot.combat.typed_numbers import report_replaced
from bot.gamefiles import attacks
from bot.gamefiles.definition import ActionDefinition, Need
from bot.gamefiles.distances import is_in_reach
from bot.gamefiles.preparing import PreparedAction
from bot.gamefiles.rolling import Attempt
from bot.gamefiles.scope import Scope
from bot.gamefiles.state import FileFight
from bot.gamefiles.steps import StepRunner
from bot.gamefiles.turn_costs import spend
from bot.gamefiles.wording import say
from bot.gamefiles.workings import is_nothing, labelled
from bot.wording import Joined, commas


def forbid_unmet(ctx: RuleContext, action: ActionDefinition, unmet: Sequence[Need]) -> None:
    for need in unmet:
        ctx.forbid(need.otherwise or say("unmet", action=action.name))


def perform(ctx: RuleContext, fight: FileFight | None, prepared: PreparedAction) -> None:
    attempt, scope, action = prepared.attempt, prepared.scope, prepared.attempt.action
    forbid_unmet(ctx, action, prepared.unmet)
    for aim in prepared.aims or [attempt]:
        if not is_in_reach(prepared.game, fight, aim):
            ctx.forbid(say("out_of_reach", who=aim.other.fighter))
    runner, cost = StepRunner(ctx, prepared.game, fight), scope.whole(action.cost)
    targets = [] if prepared.aims else [attempt.other.fighter]
    with ctx.report.acting(attempt.own.fighter, *targets):
        spend(ctx, prepared.game, fight, attempt.own, cost)
        _tell_assumed(ctx, attempt, scope)
        _tell_replaced(ctx, attempt, scope)
        if attempt.modifier and not action.reads_modifier:
            ctx.report.warn(say("modifier_unread", action=action.name))
        if prepared.aims:
            attacks.attack_several(runner, attempt, scope, prepared.aims)
        elif action.role == "attack":
            if prepared.is_undefended:
                attempt = structs.replace(attempt, action=replace(action, defences=()))
            attacks.attack(runner, attempt, scope, prepared.defence)
        else:
            headline, outcome = runner.check(attempt, scope)
            ctx.report.lead(headline, outcome.tone if outcome else None)
            ctx.report.public_fact(outcome=scope.outcome)
            runner.offer_buttons(attempt, scope)
        ctx.report.public_fact(action=action.name.key)
    runner.finish()


def _tell_replaced(ctx: RuleContext, attempt: Attempt, scope: Scope) -> None:
    """Where a typed number beats that of the sheet's own skill or weapon."""
    fighter, uses = attempt.own.fighter, attempt.action.uses or ""
    if attempt.entry not in fighter.stats.lists.get(uses, {}):
        return
    for key, typed in attempt.inputs.items():
        default = attempt.action.inputs[key].default
        names = default.names if default and type(typed) is int else ()
        if default and names and all(name.startswith(f"{uses}.") for name in names):
            stored = default.result(scope)
            if isinstance(stored, int) and isinstance(typed, int) and stored != typed:
                report_replaced(ctx.report, fighter, typed, stored)


def _tell_assumed(ctx: RuleContext, attempt: Attempt, scope: Scope) -> None:
    """Name the inputs that were neither typed nor on anyone's sheet."""
    assumed = []
    for variable in attempt.action.told_inputs:
        key, default = variable.name.key, variable.default
        result = scope.results[key]
        if key in attempt.inputs or is_nothing(result) or isinstance(result, (str, bool)):
            continue
        if default and any(
            not values.fighter.name and name in values.sheet.labels and name not in values.typed
            for values, name in map(scope.sheet_of, default.names)
        ):
            assumed.append(labelled(variable.name, result))
    if assumed:
        readers = scope.readers_of(attempt.action.inputs) & scope.audience(scope.actor)
        ctx.report.add(Joined((say("assumed"), commas(assumed))), audience=readers)
