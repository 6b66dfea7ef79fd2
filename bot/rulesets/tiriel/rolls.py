"""The sum that is added to an attack or defence roll, and how such a roll reads."""

from collections.abc import Sequence

from bot.combat.context import RuleContext
from bot.combat.fight import ALL_ROLLS
from bot.combat.modifiers import Modifier, Sum, first_given
from bot.combat.report import Report
from bot.combat.secrecy import who_sees_stats
from bot.rulesets.tiriel.exchange import TIE_DEFENDS, Defence, Outcome
from bot.rulesets.tiriel.rules import CRITICAL_HIT, SITUATION_BONUS
from bot.rulesets.tiriel.state import TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import EVERYONE, Audience, Joined, Restricted, Value


def bonuses(typed: Sequence[int], fighter: TirielFighter | None, key: str) -> tuple[Modifier, ...]:
    """Signed numbers, then the fighter's effects."""
    effects = fighter.modifiers(key, ALL_ROLLS) if fighter else ()
    return (
        *(Modifier(amount, say("reason.situation"), SITUATION_BONUS) for amount in typed),
        *(Modifier(amount, name, SITUATION_BONUS) for name, amount in effects),
    )


def readers_of(fighter: TirielFighter | None, typed: object) -> Audience:
    """Who may see one of a fighter's values. A typed one is in the chat for all to read."""
    return who_sees_stats(fighter if typed is None else None)


def own_sum(
    fighter: TirielFighter | None,
    key: str,
    typed: int | None,
    stored: int | None,
    signed: Sequence[int],
) -> Sum | None:
    """The roller's value with its bonuses. With no other value, a bare `+8` is the value."""
    if typed is None and stored is None and signed:
        typed, *signed = signed
    if (value := first_given(typed, stored)) is None:
        return None
    return Sum(value, bonuses(signed, fighter, key), readers_of(fighter, typed))


def roll_text(report: Report, value: Sum, die: int) -> Value:
    """The line "W20 12 + 8 = 20". Whoever may not see the value still reads die and modifiers."""
    steps = report.modifiers(value.modifiers, EVERYONE)
    terms = Joined((say("sum.terms", die=die, value=value.base), steps))
    exact = say("sum.exact", terms=terms, total=die + value.total)
    return Restricted(exact, value.audience, Joined((say("sum.vague", die=die), steps)))


def report_defence(
    ctx: RuleContext, value: Sum, defence: Defence, against: int, is_critical: bool
) -> None:
    report = ctx.report
    report.working(
        say("roll.defence", sum=roll_text(report, value, defence.die)), audience=EVERYONE
    )
    report.fact(value.audience, defence=defence.total)
    if is_critical:
        parried = defence.outcome is Outcome.HEAVY
        report.add(say("critical.parried" if parried else "critical.unparried"), CRITICAL_HIT)
    elif defence.total == against and not defence.fumbled and value.audience == EVERYONE:
        ctx.rules.get(TIE_DEFENDS)  # It decided this hit, so the reply owns up to it.
