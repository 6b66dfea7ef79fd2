"""Pathfinder as the shared fight sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.arguments import flag, option
from bot.combat.board import Move, Scale
from bot.combat.buttons import MOST_CHOICES, Action, Button, string_action
from bot.combat.context import RuleContext
from bot.combat.fight import Fighter, Slot
from bot.combat.game import Game
from bot.combat.lasting import Lasting, count, points, state
from bot.combat.parts import (
    NO_SCENE,
    DamageArgs,
    HealthRules,
    MapRules,
    SheetRules,
    Status,
    TurnControls,
    TurnRules,
)
from bot.combat.report import Fact
from bot.combat.rules import ChannelRules
from bot.rulesets.pathfinder import dying, health, initiative, sheet
from bot.rulesets.pathfinder.health import Condition, condition
from bot.rulesets.pathfinder.positions import SCALE
from bot.rulesets.pathfinder.sheet import POINTS, Character, Encounter, Stats
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Value, dots


class Damage(DamageArgs):
    hazard = flag("sturz fall falle trap")
    reduction = option("sr dr", POINTS)


class PathfinderSheet(SheetRules[Stats]):
    stats = Stats
    fields = sheet.FIELDS

    def review(self, ctx: RuleContext, stats: Stats) -> None:
        sheet.check_texts(stats)
        stats.stable &= condition(ctx.rules, stats).is_down

    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        return sheet.describe(stats)

    def facts(self, rules: ChannelRules, stats: Stats) -> Mapping[str, Fact]:
        return {"state": condition(rules, stats).value}

    def lasting(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        yield points("hp", stats, "hit_points")
        yield count("temporary", stats, "temporary")
        yield state("stable", stats, "stable")

    def after_merge(self, rules: ChannelRules, stats: Stats) -> None:
        stats.stable &= condition(rules, stats).is_down


class PathfinderHealth(HealthRules[Stats]):
    arguments = Damage

    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        return health.status(rules, stats)

    def hit(
        self, ctx: RuleContext, fight: Encounter, victim: Character, amount: int, blow: Damage
    ) -> None:
        is_attack = not (blow.ongoing or blow.hazard)
        health.harm(ctx, victim, amount, is_attack=is_attack, reduction=blow.reduction)

    def heal(
        self, ctx: RuleContext, fight: Encounter, patient: Character, amount: int, blow: Damage
    ) -> None:
        if blow.hazard or blow.reduction is not None:
            raise Refusal(say("health.only_for_damage"))
        health.heal(ctx, patient, amount)


class PathfinderTurns(TurnRules[Stats]):
    delay_lasts = True

    def roll_initiative(self, ctx: RuleContext, fight: Encounter, fighter: Character) -> None:
        initiative.roll(ctx, fighter)

    def enter(self, ctx: RuleContext, fight: Encounter, fighter: Character) -> None:
        initiative.settle_ties(ctx, fight)

    def rank(self, rules: ChannelRules, fighter: Character) -> tuple[Any, ...]:
        return initiative.standing(fighter), fighter.tiebreak

    def begin_round(self, ctx: RuleContext, fight: Encounter) -> None:
        initiative.settle_ties(ctx, fight)

    def begin_turn(self, ctx: RuleContext, fight: Encounter, slot: Slot) -> None:
        if (fighter := fight.fighter(slot.fighter)) is None:
            return
        now = condition(ctx.rules, fighter.stats)
        if now is Condition.DYING:
            dying.struggle(ctx, fighter)
        elif now is not Condition.READY:
            ctx.report.add(say(f"turn.{now}", who=fighter))


class PathfinderControls(TurnControls[Stats]):
    def attack(self, actor: Character, target: Character) -> Action | None:
        if not sheet.usual_weapon(actor.stats).bonuses:
            return None
        return string_action("pf attack", als=actor, ziel=target)

    def buttons(
        self, ctx: RuleContext, fight: Encounter, slot: Slot, enemies: list[Fighter[Stats]]
    ) -> Sequence[Button]:
        fighter = fight.fighter(slot.fighter)
        if fighter is None or health.is_down(ctx.rules, fighter):
            return ()
        buttons = [
            Button(say("turn.stabilise", who=ally), first_aid, this_turn=True)
            for ally in fight.allies_of(fighter)
            if not ally.hidden and condition(ctx.rules, ally.stats) is Condition.DYING
            if (first_aid := string_action("pf stabilise", als=fighter, ziel=ally))
        ][:2]
        is_disabled = condition(ctx.rules, fighter.stats) is Condition.DISABLED
        if is_disabled:
            strain = string_action("pf strain", als=fighter)
            buttons.append(Button(say("turn.strain"), strain, this_turn=True))
        enemies.sort(key=lambda enemy: enemy.id != fighter.last_target)
        if choices := tuple(_other_attacks(fighter, enemies, may_be_full=not is_disabled)):
            buttons.append(Button(say("turn.more"), choices=choices[:MOST_CHOICES], this_turn=True))
        return buttons


class PathfinderMap(MapRules[Stats]):
    def scale(self, rules: ChannelRules) -> Scale:
        return SCALE

    def reach(self, rules: ChannelRules, stats: Stats) -> int:
        return stats.reach

    def moved(self, ctx: RuleContext, fight: Encounter, move: Move) -> None:
        health.require_conscious(ctx, fight.fighter(move.fighter_id))


def _other_attacks(
    actor: Character, enemies: Sequence[Character], *, may_be_full: bool
) -> Iterator[tuple[Value, Action]]:
    """All but the usual attack, which the turn message has buttons for."""
    for enemy in enemies:
        for position, weapon in enumerate(actor.stats.weapons):
            named = {"waffe": weapon.name} if position else {}
            if position and weapon.name and weapon.bonuses:
                yield (
                    dots((enemy, weapon.title)),
                    string_action("pf attack", als=actor, ziel=enemy, **named),
                )
            if may_be_full and len(weapon.bonuses) > 1:
                label = dots((enemy, say("turn.full", weapon=weapon.title)))
                yield label, string_action("pf full", als=actor, ziel=enemy, **named)


GAME = Game(
    id="pf",
    title=say("title"),
    sheet=PathfinderSheet(),
    health=PathfinderHealth(),
    turns=PathfinderTurns(),
    scene=NO_SCENE,
    controls=PathfinderControls(),
    map=PathfinderMap(),
    effect_keys=sheet.EFFECT_KEYS,
)
