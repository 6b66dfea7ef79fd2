"""What a cast does once its check is rolled: damage or healing, an effect, and the cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec import structs

from bot.arguments import Choice, Word, fold
from bot.combat import effects
from bot.combat.context import RuleContext
from bot.combat.fight import Effect
from bot.combat.game import AnyGame
from bot.combat.rules import Setting
from bot.combat.secrecy import who_sees_stats
from bot.combat.state import Track
from bot.dice import Dice
from bot.rulesets.dsa.body import health, injury
from bot.rulesets.dsa.defence.ask import demand_defence
from bot.rulesets.dsa.magic import book, formulas
from bot.rulesets.dsa.magic.formulas import Known, Term
from bot.rulesets.dsa.melee import hits
from bot.rulesets.dsa.melee.damage import roll_tp
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.rules import SPELL_SHIELD
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.state import Cast, Damage, DsaFight, DsaFighter, Stats, Strike, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Restricted, commas, dots

#: In halves of the cost. Where a spell costs half, a liturgy costs a fifth.
FAILURE_COSTS = Setting(
    say,
    "dsa.misslungener-zauber dsa.failed-spell",
    Choice({"halb half": 1, "voll full": 2, "nichts nothing": 0}),
    1,
)
#: Puts every Wundschwelle out of reach.
_NO_WOUNDS = 999_999


def energy_of(stats: Stats, cast: Cast) -> tuple[Track, str]:
    return (stats.karma, "KaP") if cast.is_liturgy else (stats.astral, "AsP")


def known_before(cast: Cast) -> Known:
    """The terms before the check. Until it is passed, its points count as the least it can give."""
    return {
        Term.POINTS: 1,
        Term.SKILL: cast.skill,
        Term.STRENGTH: cast.strength,
        Term.TARGETS: cast.count,
    }


def least_cost(cast: Cast) -> int:
    known = known_before(cast)
    dealt = formulas.least(book.dealt_by(cast.spell), known) * cast.count
    return formulas.least(book.cost_of(cast.spell), {**known, Term.DEALT: dealt})


@dataclass(frozen=True)
class CastEffects:
    ctx: RuleContext
    caster: DsaFighter
    cast: Cast
    points: int = 1

    @property
    def _known(self) -> Known:
        return {**known_before(self.cast), Term.POINTS: self.points}

    @property
    def _dice(self) -> Dice:
        return self.ctx.dice_of(self.caster)

    @property
    def _costs_what_it_deals(self) -> bool:
        return Term.DEALT in formulas.terms_in(book.cost_of(self.cast.spell))

    def casting_time(self) -> int:
        return self._amount(self.cast.spell.duration or "1", "casting time", lowest=1)

    def _affordable(self, amount: int, already: int = 0, shares: int = 1) -> int:
        """A spell that costs just what it deals can deal no more than its caster has left."""
        energy, unit = energy_of(self.caster.stats, self.cast)
        is_bound = energy.full and formulas.is_only(book.cost_of(self.cast.spell), Term.DEALT)
        most = max(0, energy.now - already) // shares
        if not is_bound or amount <= most or self.ctx.forced:
            return amount
        line = say("spell.capped", unit=unit, most=most)
        self.ctx.report.result(line, audience=self.caster.stats_visible_to)
        return most

    def harm(self, fight: DsaFight | None, targets: Sequence[DsaFighter]) -> int:
        """Gives the TP of all targets together, if the cost depends on them."""
        spell, dealt = self.cast.spell, 0
        dice = formulas.filled_in(book.damage_of(spell) or "0", self._known)
        damage = Damage(dice, ignores_armour=spell.direct is not None)
        if spell.woundless:
            damage = structs.replace(damage, zone=Zone.BODY, threshold_shift=_NO_WOUNDS)
        if fight is None or not targets:
            for _ in range(self.cast.count if self._costs_what_it_deals else 1):
                dealt += self._roll_tp(damage, dealt)
            return dealt
        for target in targets:
            with self.ctx.report.acting(self.caster, target):
                tp = self._roll_tp(damage, dealt) if self._costs_what_it_deals else None
                self._strike(fight, target, damage, tp)
                dealt += tp or 0
        return dealt

    def _roll_tp(self, damage: Damage, already: int) -> int:
        tp, line = roll_tp(self.ctx, self.caster, damage)
        self.ctx.report.result(line)
        if (most := self._affordable(tp, already)) < tp:
            self.ctx.report.public_fact(tp=most)
        return most

    def _strike(self, fight: DsaFight, target: DsaFighter, damage: Damage, tp: int | None) -> None:
        """`tp` is given if the damage is rolled already."""
        ctx = self.ctx
        damage = damage if tp is None else structs.replace(damage, dice=str(tp))
        strike = Strike(self.caster.id or None, damage, "spell", near=self.cast.near)
        can_parry = self.cast.spell.elemental and gear.true_shield(target.stats)
        if can_parry and ctx.rules.on(SPELL_SHIELD):
            ctx.report.cite(SPELL_SHIELD)
            demand_defence(ctx, fight, target, strike)
        elif tp is None:
            hits.apply_hit(ctx, fight, target, strike)
        else:
            injury.suffer(ctx, fight, target, tp, damage)

    def heal(self, patients: Sequence[DsaFighter]) -> int:
        """Gives the LE of all patients together."""
        ctx, count, formula = self.ctx, self.cast.count, self.cast.spell.healing or "0"
        rolled = formulas.rolled(formula, self._known, ctx.dice, "healing")
        # A formula's workings would tell the caster's numbers.
        is_plain = not formulas.terms_in(formula)
        is_number = formulas.filled_in(formula, self._known).isdecimal()
        workings = rolled.total if is_number else rolled.workings
        shown = workings if is_plain else self.caster.restrict(workings)
        ctx.report.result(say("spell.heals", dice=shown))
        amount = self._affordable(max(0, rolled.total), shares=count)
        for patient in patients:
            before = health.vigour(patient.stats)
            patient.stats.life.restore(amount)
            patient.stats.transient.bandaged = True
            with ctx.report.acting(patient):
                health.settle(ctx, None, patient, before)
        return amount * count

    def enchant(self, game: AnyGame, fight: DsaFight, bearers: Sequence[DsaFighter]) -> None:
        """A second cast of the same spell takes the place of the first."""
        spell, effect = self.cast.spell, Effect(self.cast.name or self.cast.check)
        for change in formulas.changes_in(Word(spell.changes)) if spell.changes else ():
            amount = change.sign * self._amount(change.formula, "effect")
            effect.modifiers |= dict.fromkeys(change.keys, amount)
        rounds = self._amount(spell.rounds, "rounds", lowest=1) if spell.rounds else None
        effect.ends = fight.in_rounds(rounds) if rounds else None
        for bearer in bearers:
            bearer.give(structs.replace(effect, modifiers=dict(effect.modifiers)), fold)
        # The caster knows what the spell does, and so does a player whom it strikes.
        seen = self.caster.stats_visible_to | who_sees_stats(*(bearers or [self.caster]))
        lasts = say("spell.lasts", rounds=rounds) if rounds else say("spell.until_removed")
        what = dots((effect.name, effects.numbers(game, effect, seen), Restricted(lasts, seen)))
        key = "spell.lands" if bearers else "spell.lands_nowhere"
        self.ctx.report.result(say(key, who=commas(bearers), what=what))
        self.ctx.report.fact(seen, effect=effect.modifiers, rounds=rounds)

    def _amount(self, formula: str, purpose: str, lowest: int = 0) -> int:
        return formulas.amount(formula, self._known, self._dice, purpose, lowest)

    def pay_for_failure(self) -> None:
        """A cost that depends on the damage or healing is a share of what that would have been."""
        if book.cost_of(self.cast.spell) in (None, "0"):
            return
        halves, dealt = self.ctx.rules.get(FAILURE_COSTS), 0
        if halves and self._costs_what_it_deals:
            dealt = self._amount(book.dealt_by(self.cast.spell) or "0", "damage") * self.cast.count
        is_a_fifth = self.cast.is_liturgy and halves == 1
        self.pay(dealt, Fraction(1, 5) if is_a_fifth else Fraction(halves, 2))

    def pay(self, dealt: int, share: Fraction = Fraction(1)) -> None:
        if (formula := book.cost_of(self.cast.spell) or "0") == "0":
            return
        report, seen = self.ctx.report, self.caster.stats_visible_to
        known = {**self._known, Term.DEALT: dealt}
        rolled = formulas.rolled(formula, known, self._dice, "cost")
        due = max(0, rolled.total) * share
        cost = max(1, divide(due.numerator, due.denominator)) if due else 0
        energy, unit = energy_of(self.caster.stats, self.cast)
        missing = cost - energy.now if energy.full else 0
        energy.now = max(0, energy.now - cost)
        key = "spell.paid" if energy.full else "spell.costs"
        report.result(say(key, cost=cost, unit=unit, left=energy.now), audience=seen)
        if not formulas.filled_in(formula, known).isdecimal():
            report.working(say("spell.cost_workings", dice=rolled.workings), audience=seen)
        if missing > 0 and not self.ctx.forced:
            report.warn(say("spell.overdrawn", missing=missing, unit=unit), audience=seen)
        report.fact(seen, cost=cost, **{unit.lower(): energy.now})
