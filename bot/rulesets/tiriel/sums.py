"""The sums behind an attack and a defence, and how their results are told."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.combat.fight import ALL_ROLLS
from bot.combat.modifiers import Modifier, total
from bot.combat.report import Report
from bot.combat.secrecy import who_sees_stats
from bot.dice import roll
from bot.framework import CommandContext
from bot.rulesets.tiriel import harm
from bot.rulesets.tiriel.exchange import TIE_DEFENDS, Defence, Outcome
from bot.rulesets.tiriel.rules import BONUSES, CRITICAL_HIT
from bot.rulesets.tiriel.state import TirielFight, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import EVERYONE, Audience, Joined, Restricted, Value

LARGEST_DAMAGE = 100_000


@dataclass(frozen=True, slots=True)
class Sum:
    """What is added to a W20."""

    value: int
    modifiers: Sequence[Modifier]
    #: Who may see the value and the total.
    audience: Audience = EVERYONE

    @property
    def bonus(self) -> int:
        return self.value + total(self.modifiers)

    def shown(self, report: Report, die: int) -> Value:
        steps = report.steps(self.modifiers, audience=EVERYONE)
        terms = Joined((say("sum.terms", die=die, value=self.value), steps))
        exact = say("sum.exact", terms=terms, total=die + self.bonus)
        return Restricted(exact, self.audience, Joined((say("sum.vague", die=die), steps)))


def bonuses(typed: Sequence[int], fighter: TirielFighter | None, key: str) -> list[Modifier]:
    effects = fighter.modifiers(key, ALL_ROLLS) if fighter else ()
    return [
        *(Modifier(amount, say("reason.situation"), BONUSES) for amount in typed),
        *(Modifier(amount, name, BONUSES) for name, amount in effects),
    ]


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
    if (value := stored if typed is None else typed) is None:
        return None
    return Sum(value, bonuses(signed, fighter, key), readers_of(fighter, typed))


def report_defence(
    ctx: CommandContext, guard: Sum, defence: Defence, against: int, is_critical: bool
) -> None:
    report = ctx.report
    report.working(say("roll.defence", sum=guard.shown(report, defence.die)), audience=EVERYONE)
    report.fact(guard.audience, defence=defence.total)
    if is_critical:
        parried = defence.outcome is Outcome.HEAVY
        report.add(say("critical.parried" if parried else "critical.unparried"), CRITICAL_HIT)
    elif defence.total == against and not defence.fumbled and guard.audience == EVERYONE:
        ctx.rules.get(TIE_DEFENDS)  # It decided this hit, so the reply owns up to it.


@dataclass(frozen=True, slots=True)
class Damage:
    dice: str | None
    armour: int
    #: Who may see the dice, and who the armour.
    dealt_by: Audience = EVERYONE
    taken_by: Audience = EVERYONE


def deal(
    ctx: CommandContext, damage: Damage, outcome: Outcome, victim: TirielFighter | None
) -> None:
    report = ctx.report
    if damage.dice is None:
        report.add(say("damage.unknown"))
        return
    rolled = roll(damage.dice, ctx.dice.seen_by(damage.dealt_by), purpose="damage")
    amount = min(max(0, rolled.total), LARGEST_DAMAGE)
    if not damage.dice.isdigit():
        report.working(say("roll.damage", dice=rolled.workings), audience=damage.dealt_by)
    report.public_fact(damage=amount)
    if outcome is Outcome.HIT:
        report.add(say("damage.open", amount=amount))
        return
    is_light = outcome is Outcome.LIGHT
    loss = harm.loss_from(ctx.rules, amount, damage.armour, is_light=is_light)
    harm.suffer(ctx, victim, loss)
    armour = say("damage.armour", armour=damage.armour) if damage.armour and not is_light else ""
    costs = say("damage.light" if is_light else "damage.heavy", lp=loss.lp, ap=loss.ap)
    amount_dealt = say("damage.amount", amount=amount)
    report.add(Joined((amount_dealt, Restricted(Joined((costs, armour)), damage.taken_by)), ": "))


def follow_up(
    ctx: CommandContext,
    fight: TirielFight | None,
    victim: TirielFighter | None,
    outcome: Outcome,
    defence: Defence | None,
) -> None:
    if outcome is Outcome.CRITICAL:
        harm.follow_critical(ctx, fight, victim)
    if defence and defence.fumbled:
        harm.follow_fumble(ctx, victim or say("the_defence"))
        ctx.report.public_fact(defence_fumble=True)
    if victim:
        harm.report_health(ctx, victim)
