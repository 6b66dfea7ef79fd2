"""Say how a spelling was read wherever other dice bots would read it differently."""

from collections.abc import Iterator, Sequence

from bot.dice.results import Outcome, PoolResult, Result
from bot.dice.wording import say
from bot.wording import Value, commas
from grammar.dice import Expression
from grammar.dice.tree import Condition, Count, Drop, Explode, Faces, Keep, Number, Pool, Reroll

_MOST_NOTES = 5


def notes_on(expression: Expression, outcomes: Sequence[Outcome]) -> tuple[Value, ...]:
    """The notes to show under a roll, each once."""
    notes: list[Value] = [say(f"note.{hint}") for hint in expression.hints]
    if len(expression.rolls) == 1:
        notes += _total_or_count(outcomes)
    for outcome in outcomes:
        notes += _on_pools(outcome.result)
    return tuple(dict.fromkeys(notes))[:_MOST_NOTES]


def _total_or_count(outcomes: Sequence[Outcome]) -> Iterator[Value]:
    """A note for `5d10>=7`, which compares the total but may have been meant to count dice."""
    roll = outcomes[0].roll
    pool, target = roll.value, roll.target
    if not (isinstance(pool, Pool) and isinstance(target, Number) and roll.relation):
        return
    pools = [outcome.result.pool for outcome in outcomes[:10] if outcome.result.pool]
    if pool.modifiers or len(pools[0].values) < 2 or not isinstance(target.value, int):
        return
    if target.value in pools[0].faces:
        condition = Condition(roll.relation, target.value)
        counts = [sum(v in condition.among(each.faces) for v in each.values) for each in pools]
        more = ["…"] if len(outcomes) > len(pools) else []
        yield say("note.total_or_count", counts=commas([*counts, *more]), form=f"cs{condition}")


def _on_pools(result: Result) -> Iterator[Value]:
    for part in result.parts:
        yield from _on_pools(part)
    if isinstance(result.node, Pool) and result.pool:
        yield from _on_modifiers(result.node, result.pool)


def _on_modifiers(pool: Pool, rolled: PoolResult) -> Iterator[Value]:
    picks = [i for i, each in enumerate(pool.modifiers) if isinstance(each, Keep | Drop)]
    for index, modifier in enumerate(pool.modifiers):
        if isinstance(modifier, Reroll) and (met := modifier.on.among(rolled.faces)):
            yield say("note.reroll_once" if modifier.once else "note.reroll", faces=_faces(met))
        elif isinstance(modifier, Explode):
            if modifier.on and (met := modifier.among(rolled.faces)):
                yield say("note.explode", faces=_faces(met))
            if picks and modifier.kind != "!!":
                yield say("note.explode_then_keep" if index < picks[-1] else "note.keep_first")
        elif isinstance(modifier, Count):
            met = modifier.on.among(rolled.faces)
            if met and modifier.on.relation in ("<", ">"):
                yield say("note.count", form=str(modifier), faces=_faces(met))


def _faces(faces: Faces) -> Value:
    if isinstance(faces, tuple):
        return commas(dict.fromkeys(faces))
    if len(faces) == 1:
        return faces[0]
    return say("faces.two" if len(faces) == 2 else "faces.many", low=faces[0], high=faces[-1])
