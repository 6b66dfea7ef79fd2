"""Tiriel, as the shared fight sees it."""

from collections.abc import Iterable, Iterator

from bot.arguments import flag
from bot.combat.board import Direction, Move, Scale, Shape
from bot.combat.context import RuleContext
from bot.combat.fight import Question, Slot
from bot.combat.game import Game
from bot.combat.health import report_health
from bot.combat.lasting import Lasting, points, state
from bot.combat.parts import DamageArgs, HealthRules, MapRules, SceneRules, SheetRules, TurnRules
from bot.combat.rules import ChannelRules
from bot.rulesets.tiriel import first_strike, health, pace, phases, position, sheet, targets
from bot.rulesets.tiriel.controls import TirielControls
from bot.rulesets.tiriel.fields import FIELDS
from bot.rulesets.tiriel.pace import Pace
from bot.rulesets.tiriel.state import (
    ATTACK,
    DEFENCE,
    CriticalHit,
    Scene,
    Stats,
    TirielFight,
    TirielFighter,
)
from bot.rulesets.tiriel.wording import say
from bot.wording import Value


class TirielDamageArgs(DamageArgs):
    only_lp = flag("lp")
    only_ap = flag("ap")
    direct = flag("direkt direct")

    @property
    def reaches_lp(self) -> bool:
        return self.only_lp or not self.only_ap

    @property
    def reaches_ap(self) -> bool:
        return self.only_ap or not self.only_lp


class TirielSheet(SheetRules[Stats]):
    stats = Stats
    fields = FIELDS

    describe = staticmethod(sheet.describe)

    def lasting(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        yield points("lp", stats, "lp", lowest=0)
        yield points("ap", stats, "ap", lowest=0)
        yield state("disabled", stats, "disabled")


class TirielHealth(HealthRules[Stats]):
    healing_lowers = ("disabled",)
    arguments = TirielDamageArgs

    status = staticmethod(health.status)

    def hit(
        self,
        ctx: RuleContext,
        fight: TirielFight,
        victim: TirielFighter,
        amount: int,
        args: TirielDamageArgs,
    ) -> None:
        armour = 0 if args.direct or args.ongoing else victim.stats.armour
        whole = health.loss_from(ctx.rules, amount, armour, is_light=False)
        loss = health.Loss(whole.lp * args.reaches_lp, whole.ap * args.reaches_ap)
        health.apply_loss(ctx, victim, loss)
        line = say("damage.by_hand", lp=loss.lp, ap=loss.ap, armour=armour)
        ctx.report.add(line, audience=victim.stats_visible_to)
        report_health(ctx.report, victim, health.status(ctx.rules, victim.stats))

    def heal(
        self,
        ctx: RuleContext,
        fight: TirielFight,
        patient: TirielFighter,
        amount: int,
        args: TirielDamageArgs,
    ) -> None:
        patient.stats.lp.restore(amount * args.reaches_lp)
        patient.stats.ap.restore(amount * args.reaches_ap)
        report_health(ctx.report, patient, health.status(ctx.rules, patient.stats))


class TirielTurns(TurnRules[Stats]):
    has_turn_order = False

    def roll_initiative(self, ctx: RuleContext, fight: TirielFight, fighter: TirielFighter) -> None:
        """Nothing is rolled on entering: who strikes first is settled anew after each move."""
        fighter.base_initiative = 0

    def initiative(self, rules: ChannelRules, fighter: TirielFighter) -> int:
        return first_strike.dexterity_of(fighter)

    def shift_initiative(self, fighter: TirielFighter, amount: int) -> None:
        """`ini:` sets the Geschicklichkeit, since Tiriel has no other initiative."""
        fighter.stats.dexterity += amount

    def slots(self, rules: ChannelRules, fight: TirielFight) -> list[Slot]:
        return [Slot(None, phase) for phase in phases.PHASE_NAMES]

    def slot_name(self, slot: Slot) -> Value:
        return phases.PHASE_NAMES[slot.part]

    def begin_round(self, ctx: RuleContext, fight: TirielFight) -> None:
        fight.scene.strike_order = []
        for fighter in fight.fighters:
            fighter.stats.moved, fighter.stats.has_attacked = 0, False

    def begin_turn(self, ctx: RuleContext, fight: TirielFight, slot: Slot) -> None:
        phases.begin(ctx, fight, slot.part)


class TirielScene(SceneRules[Scene, CriticalHit]):
    state = Scene
    question = CriticalHit

    def forget(self, fight: TirielFight, fighter: TirielFighter) -> None:
        fight.scene.strike_order = [id_ for id_ in fight.scene.strike_order if id_ != fighter.id]

    def fighters_in(self, detail: CriticalHit) -> Iterable[int | None]:
        return [detail.victim]

    def describe_question(self, fight: TirielFight, question: Question[CriticalHit]) -> Value:
        return say("critical.open", who=fight.fighter(question.detail.victim) or say("the_target"))


class TirielMap(MapRules[Stats]):
    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(Shape.SQUARE, metres_per_cell=1)

    def reach(self, rules: ChannelRules, stats: Stats) -> int:
        return (stats.default_weapon or stats).range

    def allowance(
        self, rules: ChannelRules, fight: TirielFight, fighter: TirielFighter
    ) -> int | None:
        stats = fighter.stats
        return 0 if stats.has_attacked else pace.squares_left(rules, stats, Pace.FULL)

    def facing_after_move(
        self, rules: ChannelRules, fight: TirielFight, fighter: TirielFighter
    ) -> Direction | None:
        """At its target, if it can attack that from here. Who runs off shows their back."""
        target = targets.chosen(fight, fighter)
        if target is None or not position.in_reach(rules, fight, fighter, target):
            return None
        return position.toward(fight.board, fighter, target)

    def moved(self, ctx: RuleContext, fight: TirielFight, mover: TirielFighter, move: Move) -> None:
        pace.count_move(ctx, fight, mover, move.cost)


GAME = Game(
    id="tiriel",
    title=say("title"),
    sheet=TirielSheet(),
    health=TirielHealth(),
    turns=TirielTurns(),
    scene=TirielScene(),
    controls=TirielControls(),
    map=TirielMap(),
    demo=[
        "/fight add Goblin count:2 lp:7 ap:10 attack:7 damage:1d6 defence:8 speed:12 dexterity:8",
        "/fight join Ayla lp:20 ap:30 attack:13 damage:1d6+3 defence:13 armour:2 speed:24"
        " dexterity:12",
        "/map new square 10x6",
        "/map place Ayla b3",
        "/map place Goblin i3",
    ],
    effect_keys={"angriff attack": ATTACK, "abwehr defence defense": DEFENCE},
)
