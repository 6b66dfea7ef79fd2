"""Pathfinder as the shared fight sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.arguments import Several, flag, fold, option
from bot.combat.board import Move, Posture, Scale
from bot.combat.context import RuleContext
from bot.combat.fight import Effect, Slot
from bot.combat.game import Game
from bot.combat.lasting import Lasting, count, points, state
from bot.combat.parts import DamageArgs, EffectRules, HealthRules, MapRules, SheetRules, TurnRules
from bot.combat.report import Fact
from bot.combat.rules import ChannelRules
from bot.rulesets.pathfinder import sheet, sheet_fields, sheet_lines
from bot.rulesets.pathfinder.body import conditions, confusion, defences, dying, health
from bot.rulesets.pathfinder.body.bonuses import BONUS_TYPES
from bot.rulesets.pathfinder.body.health import Condition, condition
from bot.rulesets.pathfinder.critical import split_damage
from bot.rulesets.pathfinder.damage_types import ENERGY, POINTS, QUALITY, Quality
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.positions import SCALE, SOFT_COVER, SPACES
from bot.rulesets.pathfinder.printed.reader import PathfinderBlocks
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter, Stats
from bot.rulesets.pathfinder.turn import budget, initiative, opportunities
from bot.rulesets.pathfinder.turn.controls import PathfinderControls
from bot.rulesets.pathfinder.turn.scene import PathfinderScene
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Value


class PathfinderDamageArgs(DamageArgs):
    hazard = flag("sturz fall falle trap")
    reduction = option("sr dr", POINTS)
    energy = option("energie energy", ENERGY, help="spell_energy")
    qualities = option("material", Several(QUALITY, most=len(Quality)), ())
    nonlethal = flag("nichttödlich nonlethal")


class PathfinderSheet(SheetRules[Stats]):
    stats = Stats
    fields = sheet_fields.FIELDS
    blocks = PathfinderBlocks()

    def review(self, ctx: RuleContext, stats: Stats) -> None:
        sheet_fields.check_texts(stats)
        stats.stable &= health.can_be_stable(ctx.rules, stats)

    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        return sheet_lines.describe(stats)

    def facts(self, rules: ChannelRules, stats: Stats) -> Mapping[str, Fact]:
        return {"state": condition(rules, stats).value}

    def lasting(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        yield points("hp", stats, "hit_points")
        yield count("temporary", stats, "temporary")
        yield count("nonlethal", stats, "nonlethal")
        yield state("stable", stats, "stable")

    def after_merge(self, rules: ChannelRules, stats: Stats) -> None:
        stats.stable &= health.can_be_stable(rules, stats)


class PathfinderHealth(HealthRules[Stats]):
    healing_raises = ("stable",)
    healing_lowers = ("nonlethal",)
    arguments = PathfinderDamageArgs

    def plain_damage(self, text: str) -> str:
        return split_damage(text)[0]

    status = staticmethod(health.status)

    def hit(
        self,
        ctx: RuleContext,
        fight: PathfinderFight,
        victim: PathfinderFighter,
        amount: int,
        args: PathfinderDamageArgs,
    ) -> None:
        damage = defences.Damage(
            amounts={args.energy: amount},
            qualities=args.qualities,
            is_attack=not (args.ongoing or args.hazard),
            is_nonlethal=args.nonlethal,
            reduction=args.reduction,
        )
        defences.suffer(ctx, victim, damage)
        opportunities.close_lapsed(ctx.rules, fight)
        grapple.end_lapsed(ctx, fight)

    def heal(
        self,
        ctx: RuleContext,
        fight: PathfinderFight,
        patient: PathfinderFighter,
        amount: int,
        args: PathfinderDamageArgs,
    ) -> None:
        if args.hazard or args.reduction is not None or args.energy or args.qualities:
            raise Refusal(say("health.only_for_damage"))
        if args.nonlethal:
            patient.stats.nonlethal = max(0, patient.stats.nonlethal - amount)
        health.heal(ctx, patient, 0 if args.nonlethal else amount)


class PathfinderTurns(TurnRules[Stats]):
    delay_lasts = True

    def roll_initiative(
        self, ctx: RuleContext, fight: PathfinderFight, fighter: PathfinderFighter
    ) -> None:
        initiative.roll(ctx, fighter)

    def enter(self, ctx: RuleContext, fight: PathfinderFight, fighter: PathfinderFighter) -> None:
        initiative.settle_ties(ctx, fight)

    def initiative(self, rules: ChannelRules, fighter: PathfinderFighter) -> int:
        return initiative.standing(fighter)[0]

    def rank(self, rules: ChannelRules, fighter: PathfinderFighter) -> tuple[Any, ...]:
        return initiative.standing(fighter), fighter.tiebreak

    def begin_round(self, ctx: RuleContext, fight: PathfinderFight) -> None:
        initiative.settle_ties(ctx, fight)

    def begin_turn(self, ctx: RuleContext, fight: PathfinderFight, slot: Slot) -> None:
        if (fighter := fight.fighter(slot.fighter)) is None:
            return
        fight.scene.opportunities.pop(fighter.id, None)
        now = condition(ctx.rules, fighter.stats)
        if now is Condition.DYING:
            dying.roll_at_turn(ctx, fighter)
        elif now in (Condition.DISABLED, Condition.STABLE):
            ctx.report.add(say(f"turn.{now}", who=fighter))
        if not health.is_down(ctx.rules, fighter):
            _begin_with_conditions(ctx, fighter)

    def end_turn(self, ctx: RuleContext, fight: PathfinderFight, slot: Slot) -> None:
        opportunities.close_all(ctx, fight)
        grapple.end_lapsed(ctx, fight, fight.fighter(slot.fighter))


def _begin_with_conditions(ctx: RuleContext, fighter: PathfinderFighter) -> None:
    present = conditions.of(ctx.rules, fighter)
    if why := conditions.hindrance(ctx.rules, fighter):
        key = "turn.only_moves" if why.actions else "turn.no_actions"
        ctx.report.result(say(key, who=fighter, condition=why.label))
    elif conditions.CONFUSED in conditions.counting(ctx.rules, fighter):
        fighter.spent[budget.LOSES_TURN] = int(not confusion.roll_at_turn(ctx, fighter))
    elif conditions.STAGGERED in present:
        ctx.report.add(say("turn.staggered", who=fighter))
    if conditions.FRIGHTENED in present or conditions.PANICKED in present:
        ctx.report.add(say("turn.flees", who=fighter))


class PathfinderEffects(EffectRules):
    bonus_types = BONUS_TYPES

    def identity(self, name: str) -> str:
        standard = conditions.named(name)
        return standard.key if standard else fold(name)

    def meaning(self, effect: Effect) -> Value:
        if (standard := conditions.named(effect.name)) is None:
            return ""
        return say("own_replaced") if effect.modifiers else standard.meaning


class PathfinderMap(MapRules[Stats]):
    def scale(self, rules: ChannelRules) -> Scale:
        return SCALE

    def reach(self, rules: ChannelRules, stats: Stats) -> int:
        return stats.reach

    def size(self, stats: Stats) -> int:
        return SPACES.get(stats.size, 1)

    def posture(
        self, rules: ChannelRules, fight: PathfinderFight, fighter: PathfinderFighter
    ) -> Posture:
        is_prone = conditions.has(rules, fighter, conditions.PRONE)
        return Posture.PRONE if is_prone else Posture.STANDING

    def allowance(
        self, rules: ChannelRules, fight: PathfinderFight, fighter: PathfinderFighter
    ) -> int:
        return budget.budget_of(rules, fighter).rest_of_move

    def moved(
        self, ctx: RuleContext, fight: PathfinderFight, mover: PathfinderFighter, move: Move
    ) -> None:
        health.require_conscious(ctx, mover)
        if mover is fight.active:
            budget.spend_squares(ctx, mover, move.cost)
            opportunities.provoke_by_moving(ctx, fight, mover, move)


GAME = Game(
    id="pf",
    title=say("title"),
    sheet=PathfinderSheet(),
    health=PathfinderHealth(),
    turns=PathfinderTurns(),
    scene=PathfinderScene(),
    controls=PathfinderControls(),
    map=PathfinderMap(),
    effects=PathfinderEffects(),
    demo=[
        "/fight add Goblin hp:6 ac:14 con:8 speed:30 cmd:12 attack:+2 damage:1d4",
        "/fight add Kobold hp:5 ac:13 con:8 speed:30 cmd:10 attack:+3 damage:1d4 ranged",
        "/fight join Mara hp:32 ac:18 con:14 speed:30 cmb:+8 weapon.Rapier:+9/+4,1d6+3,18-20",
        "/map new square 9x6",
        "/map place Mara b3",
        "/map place Goblin f3",
        "/map place Kobold h5",
    ],
    demo_settings={SOFT_COVER.key: "on"},
    effect_keys=sheet.EFFECT_KEYS,
)
