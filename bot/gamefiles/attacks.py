"""An attack: its roll, the defence that the defender picks, and what follows from both."""

from collections.abc import Sequence

from bot.combat.checks import about
from bot.combat.fight import NOT_FIGHTING
from bot.gamefiles.definition import ActionDefinition, Definition, Outcome
from bot.gamefiles.rolling import (
    Attempt,
    defence_against,
    is_defended,
    possible_defences,
    still_hits,
)
from bot.gamefiles.scope import NOBODY, Scope, summed
from bot.gamefiles.state import FileFight, FileQuestion, OpenQuestion, restored, stored
from bot.gamefiles.steps import StepRunner, named, parties_of, title_of
from bot.gamefiles.turn_costs import spend
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.gamefiles.workings import highlights
from bot.wording import Joined, Value, dots

HIT_OR_MISS = {"hit": say("hit"), "miss": say("miss")}


def defences_of(game: Definition, attack: ActionDefinition) -> list[ActionDefinition]:
    return [game.actions[key] for key in attack.defences]


def _roll(runner: StepRunner, attempt: Attempt, scope: Scope) -> Outcome | None:
    outcome = runner.roll(attempt, scope)
    runner.offer_buttons(attempt, scope)
    runner.ctx.report.public_fact(outcome=scope.outcome)
    runner.run(attempt.action.first_steps, scope)
    return outcome


def attack(runner: StepRunner, attempt: Attempt, scope: Scope, typed: Attempt | None) -> None:
    """Roll an attack, and settle it unless the defender has a choice. `typed` is their choice."""
    action, target = attempt.action, attempt.other.fighter
    outcome = _roll(runner, attempt, scope)
    told = dots((title_of(attempt), outcome or ""))
    defences = defences_of(runner.game, action) if is_defended(action, scope) else []
    is_present = runner.fight is not None and target.id > NOT_FIGHTING
    if not (defences and (typed or is_present)):
        _land(runner, attempt, scope, hits=bool(scope("success")))
        _lead(runner, attempt, told, outcome, highlights(action, scope))
        return
    _lead(runner, attempt, told, outcome, highlights(action, scope))
    _defend(runner, attempt, scope, typed, defences)


def attack_several(
    runner: StepRunner, attempt: Attempt, scope: Scope, aims: Sequence[Attempt]
) -> None:
    """Roll once. Each target then defends by itself; `aims` is the attack as each meets it."""
    report, action, actor = runner.ctx.report, attempt.action, attempt.own.fighter
    with report.acting(actor):
        outcome = _roll(runner, attempt, scope)
        told = (title_of(attempt), outcome or "", *highlights(action, scope))
        report.lead(about(named(actor), dots(told)), outcome.tone if outcome else None)
    defences = defences_of(runner.game, action) if is_defended(action, scope) else []
    for aim in aims:
        with report.acting(actor, aim.other.fighter):
            runner.next_target()
            _defend(runner, aim, scope.against(aim.other), None, defences)


def _defend(
    runner: StepRunner,
    attempt: Attempt,
    scope: Scope,
    typed: Attempt | None,
    defences: Sequence[ActionDefinition],
) -> None:
    report, target = runner.ctx.report, attempt.other.fighter
    scope.results = {name: summed(result) for name, result in scope.results.items()}
    possible = possible_defences(attempt, scope, defences)
    if typed is None and possible and not all(each.is_automatic for each in possible):
        assert runner.fight
        runner.fight.ask(target, _question(attempt, scope, possible))
        return
    report.section()
    automatic = defence_against(attempt, possible[0]) if possible else None
    settle(runner, attempt, scope, typed or automatic)


def _lead(
    runner: StepRunner, attempt: Attempt, told: Value, outcome: Outcome | None, more: list[Value]
) -> None:
    headline = parties_of(attempt, dots((told, *more)))
    runner.ctx.report.lead(headline, outcome.tone if outcome else None)


def _question(attempt: Attempt, scope: Scope, possible: Sequence[ActionDefinition]) -> FileQuestion:
    typed = {**attempt.own.typed, **{f"target.{k}": v for k, v in attempt.other.typed.items()}}
    attacker = attempt.own.fighter.id
    return FileQuestion(
        choices=[each.name.key for each in possible],
        other=attacker if attacker > NOT_FIGHTING else None,
        attack=attempt.action.name.key,
        entry=attempt.entry,
        results={name: stored(result) for name, result in scope.results.items()},
        owners={name: sorted(owners) for name, owners in scope.owners.items()},
        typed={name: stored(result) for name, result in typed.items()},
    )


def resumed(
    game: Definition, fight: FileFight, question: OpenQuestion, stand_in: Values
) -> tuple[Attempt, Scope]:
    """The attack that a question waits on. `stand_in` is for an attacker outside the fight."""
    detail, action = question.detail, game.actions[question.detail.attack]
    typed = {name: restored(plain) for name, plain in detail.typed.items()}
    of_target = {k.removeprefix("target."): v for k, v in typed.items() if k.startswith("target.")}
    attacker, defender = fight.fighter(detail.other), fight.fighter(question.fighter)
    assert defender, "a question is dropped when its fighter leaves"
    own = Values(game.sheet, attacker or stand_in.fighter, typed).using(action.uses, detail.entry)
    scope = Scope(
        own, Values(game.sheet, defender, of_target), absent=action.absent, shown=action.shown
    )
    for name, plain in detail.results.items():
        scope.define(name, restored(plain), frozenset(detail.owners[name]))
    distance = scope("distance") if scope.results.get("measured") else None
    return Attempt(action, own, scope.other, distance=distance), scope


def settle(runner: StepRunner, attempt: Attempt, scope: Scope, defence: Attempt | None) -> None:
    """Roll the defence, if there is one, and play the steps of both sides."""
    report, hits, before = runner.ctx.report, bool(scope("success")), dict(scope.results)
    told: list[Value] = [say("undefended") if attempt.action.defences else ""]
    if defence:
        own = defence.scope(scope)
        outcome = runner.roll(defence, own)
        runner.offer_buttons(defence, own)
        spend(runner.ctx, runner.game, runner.fight, defence.own, own.whole(defence.action.cost))
        hits = still_hits(defence.action, own)
        own.define("hit", hits, NOBODY)
        runner.run(defence.action.steps, own)
        scope.take_over("defence", own)
        told = [title_of(defence), outcome or ""]
        told += highlights(defence.action, own)
        report.public_fact(defence=defence.action.name.key, defence_outcome=own.outcome)
    _land(runner, attempt, scope, hits=hits)
    unchanged = {name: each for name, each in before.items() if scope.results[name] is each}
    landed: list[Value] = [say("is_hit" if hits else "is_missed")]
    landed += highlights(attempt.action, scope, unchanged)
    headline = Joined((dots(told), dots(landed)), " → ")
    report.lead(about(named(attempt.other.fighter), headline), "failure" if hits else "success")


def _land(runner: StepRunner, attempt: Attempt, scope: Scope, *, hits: bool) -> None:
    scope.define("hit", hits, NOBODY)
    runner.ctx.report.public_fact(hit=hits)
    runner.run(attempt.action.steps, scope)
