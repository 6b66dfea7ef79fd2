"""Tiriel, as the shared fight sees it."""

from collections.abc import Sequence

from bot.arguments import flag
from bot.combat.board import Move, Scale, Shape
from bot.combat.buttons import Button
from bot.combat.context import RuleContext
from bot.combat.fight import Question, Slot
from bot.combat.game import DamageArgs, Game, Status
from bot.combat.rules import ChannelRules
from bot.dice import notation
from bot.rulesets.tiriel import harm, pace, rounds
from bot.rulesets.tiriel.book import book, say
from bot.rulesets.tiriel.state import (
    ATTACK,
    DEFENCE,
    FIELDS,
    CriticalHit,
    Scene,
    Stats,
    TirielFight,
    TirielFighter,
)
from bot.wording import Value, dots


class TirielBlow(DamageArgs):
    only_lp = flag("lp")
    only_ap = flag("ap")
    direct = flag("direkt direct")

    @property
    def reaches_lp(self) -> bool:
        return self.only_lp or not self.only_ap

    @property
    def reaches_ap(self) -> bool:
        return self.only_ap or not self.only_lp


class Tiriel(Game[Stats, Scene, CriticalHit]):
    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        def given(value: int | None) -> Value:
            return "–" if value is None else value

        def weapon(name: Value, attack: int | None, dice: str | None, reach: int) -> Value:
            damage = notation(dice) if dice else given(None)
            return say("sheet.weapon", name=name, attack=given(attack), damage=damage, range=reach)

        lines = [weapon(name, w.attack, w.damage, w.range) for name, w in stats.weapons.items()]
        if stats.attack is not None or stats.damage:
            lines.insert(0, weapon(say("sheet.usual"), stats.attack, stats.damage, stats.range))
        body = say(
            "sheet.body", defence=given(stats.defence), armour=stats.armour, value=stats.dexterity
        )
        if stats.speed is None:
            return [*lines, body]
        limits = {str(each): most for each, most in pace.limits(rules, stats.speed).items()}
        speed = say("sheet.speed", speed=stats.speed, penalty=pace.HASTE_PENALTY, **limits)
        moved = say("sheet.moved", moved=stats.moved) if stats.moved else ""
        return [*lines, body, dots((speed, moved))]

    def write_back(self, fighter: Stats, sheet: Stats) -> None:
        sheet.lp, sheet.ap, sheet.disabled = fighter.lp, fighter.ap, fighter.disabled

    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        return harm.status_of(stats)

    def hit(
        self,
        ctx: RuleContext,
        fight: TirielFight,
        victim: TirielFighter,
        amount: int,
        blow: TirielBlow,
    ) -> None:
        armour = 0 if blow.direct or blow.ongoing else victim.stats.armour
        whole = harm.loss_from(ctx.rules, amount, armour, is_light=False)
        loss = harm.Loss(whole.lp * blow.reaches_lp, whole.ap * blow.reaches_ap)
        harm.suffer(ctx, victim, loss)
        line = say("damage.by_hand", lp=loss.lp, ap=loss.ap, armour=armour)
        ctx.report.add(line, audience=victim.stats_visible_to)
        harm.report_health(ctx, victim)

    def heal(
        self,
        ctx: RuleContext,
        fight: TirielFight,
        patient: TirielFighter,
        amount: int,
        blow: TirielBlow,
    ) -> None:
        patient.stats.lp.restore(amount * blow.reaches_lp)
        patient.stats.ap.restore(amount * blow.reaches_ap)
        harm.report_health(ctx, patient)

    def roll_initiative(self, ctx: RuleContext, fight: TirielFight, fighter: TirielFighter) -> None:
        """Nothing is rolled on entering: who strikes first is settled anew after each move."""
        fighter.base_initiative = 0

    def enter(self, ctx: RuleContext, fight: TirielFight, fighter: TirielFighter) -> None:
        """A typed `ini:` is the Geschicklichkeit, since Tiriel has no other initiative."""
        fighter.stats.dexterity += fighter.base_initiative
        fighter.base_initiative = 0

    def initiative(self, rules: ChannelRules, fighter: TirielFighter) -> int:
        return rounds.quickness(fighter)

    def leave(self, fight: TirielFight, fighter: TirielFighter) -> None:
        fight.scene.strike_order = [id_ for id_ in fight.scene.strike_order if id_ != fighter.id]
        fight.questions = [each for each in fight.questions if each.detail.victim != fighter.id]

    def slots(self, rules: ChannelRules, fight: TirielFight) -> list[Slot]:
        return [Slot(None, phase) for phase in rounds.ALL_PHASES]

    def slot_name(self, slot: Slot) -> Value:
        return say(f"phase.name.{slot.part}")

    def begin_round(self, ctx: RuleContext, fight: TirielFight) -> None:
        fight.scene.strike_order = []
        for fighter in fight.fighters:
            fighter.stats.moved, fighter.stats.has_attacked = 0, False

    def begin_turn(self, ctx: RuleContext, fight: TirielFight, slot: Slot) -> None:
        rounds.report_phase(ctx, fight, slot.part)

    def called(self, rules: ChannelRules, fight: TirielFight, slot: Slot) -> list[TirielFighter]:
        return rounds.acting_in(rules, fight, slot.part)

    def turn_buttons(self, ctx: RuleContext, fight: TirielFight, slot: Slot) -> Sequence[Button]:
        return rounds.phase_buttons(ctx.rules, fight, slot.part)

    def describe_question(self, fight: TirielFight, question: Question[CriticalHit]) -> Value:
        return say("critical.open", who=fight.fighter(question.detail.victim) or say("the_target"))

    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(Shape.SQUARE, metres_per_cell=1)

    def reach(self, rules: ChannelRules, stats: Stats) -> int:
        return (stats.default_weapon or stats).range

    def moved(self, ctx: RuleContext, fight: TirielFight, move: Move) -> None:
        if mover := fight.fighter(move.fighter_id):
            pace.count_move(ctx, fight, mover, move.cost)


GAME = book.game(
    Tiriel(
        id="tiriel",
        title=say("title"),
        stats=Stats,
        scene=Scene,
        question=CriticalHit,
        fields=FIELDS,
        effect_keys={"angriff attack": ATTACK, "abwehr defence defense": DEFENCE},
        blow=TirielBlow,
    )
)
