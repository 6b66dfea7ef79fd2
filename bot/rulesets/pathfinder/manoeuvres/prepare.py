"""A manoeuvre that is ready to be rolled, and its roll."""

from dataclasses import dataclass
from functools import partial

from bot.arguments import fold
from bot.combat.checks import Check, versus
from bot.combat.modifiers import Modifier, Sum, first_given, total
from bot.combat.secrecy import who_sees_stats
from bot.dice import Dice
from bot.framework import CommandContext
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import ManoeuvreArgs
from bot.rulesets.pathfinder.attack.situation import flanking
from bot.rulesets.pathfinder.body import armor, bonuses, conditions, health
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.manoeuvres.kinds import (
    IMPROVED_BONUS,
    Manoeuvre,
    cmb_of,
    cmd_of,
    is_improved,
)
from bot.rulesets.pathfinder.positions import read_map
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.turn import opportunities
from bot.rulesets.pathfinder.turn.actions import waiting_attempt
from bot.rulesets.pathfinder.turn.state import Chance
from bot.rulesets.pathfinder.wording import say
from bot.wording import Audience, Refusal, dots

HOLD_BONUS = 5
AGAINST_STUNNED = 4
ESCAPE_SKILL = ("entfesselungskunst", "escapeartist")


@dataclass(frozen=True)
class Result:
    roll: d20.Roll
    #: By how much it has beaten the CMD, or below 0 missed it.
    margin: int = 0
    #: The d100 against the miss chance.
    concealment: int | None = None
    is_lost: bool = False

    @property
    def succeeded(self) -> bool | None:
        return False if self.is_lost else self.roll.succeeded

    @property
    def outcome(self) -> str:
        return "failure" if self.is_lost else self.roll.outcome


@dataclass(frozen=True)
class PreparedManoeuvre:
    kind: Manoeuvre
    actor: PathfinderFighter | None
    target: PathfinderFighter | None
    test: d20.Test
    #: None if nobody has named it.
    defence: Sum | None
    miss_chance: int
    #: Against the helpless it counts as a natural 20.
    is_certain: bool
    #: The open chance that it takes as an attack of opportunity.
    chance: Chance | None

    @property
    def audience(self) -> Audience:
        """Who may know the CMD."""
        return self.defence.audience if self.defence else who_sees_stats(self.target)

    @property
    def check(self) -> Check[Result]:
        return Check(
            dots((self.kind.label, versus(self.actor, [self.target]))),
            partial(decide, self.test, self.miss_chance, self.is_certain),
            {"success": say("outcome.success"), "failure": say("outcome.failure")},
            who_sees_stats(self.actor) & self.audience,
            odds_refusal="" if self.defence else say("manoeuvre.odds_need_cmd"),
        )


def decide(test: d20.Test, miss_chance: int, is_certain: bool, dice: Dice) -> Result:
    if is_certain:
        roll = d20.Roll(20, 20 + total(test.modifiers), True, is_natural=True)
    else:
        roll = d20.decide(test, dice, "manoeuvre")
    margin = 0 if test.difficulty is None else roll.total - test.difficulty
    if roll.succeeded is False or not miss_chance:
        return Result(roll, margin)
    concealment = dice.die(100, "concealment")
    return Result(roll, max(margin, 0), concealment, concealment <= miss_chance)


def prepare(ctx: CommandContext, args: ManoeuvreArgs) -> PreparedManoeuvre:
    actor, kind, fight = ctx.fighters.actor(GAME), args.manoeuvre, ctx.fight.running(GAME)
    health.require_conscious(ctx, actor)
    target = _target(ctx, args, actor)
    is_holding = target is not None and target is grapple.held_by(fight, actor)
    is_entwined = is_holding or kind is Manoeuvre.ESCAPE
    position = read_map(ctx.rules, fight, actor, target)
    chance = None
    if fight and actor and target:
        if kind.replaces_an_attack and (chance := opportunities.chance_of(fight, actor, target)):
            position = opportunities.position_at(ctx.rules, fight, actor, target, chance)
            if kind is Manoeuvre.TRIP and chance.detail.cause == "stand":
                ctx.forbid(say("opportunity.still_prone", who=target))
        if not (is_entwined or position.is_exposed):
            ctx.forbid(say("care.out_of_reach", who=target))
        if kind.is_limited_by_size and target.stats.size.steps > actor.stats.size.steps + 1:
            ctx.forbid(say("manoeuvre.too_large", who=target))
        if kind is Manoeuvre.PIN and not is_holding:
            ctx.forbid(say("manoeuvre.not_holding", who=actor, target=target))
    steps = _own_steps(ctx, args, actor)
    if is_holding and kind in (Manoeuvre.GRAPPLE, Manoeuvre.PIN):
        steps.append(Modifier(HOLD_BONUS, say("modifier.holding")))
    if not is_entwined:
        steps += flanking(args.flanking if args.typed("flanking") else None, position)
    if conditions.STUNNED in conditions.counting(ctx.rules, target):
        steps.append(Modifier(AGAINST_STUNNED, say("modifier.target_stunned")))
    defence = _defence(ctx, args, actor, target)
    test = d20.Test(steps, defence.total if defence else None, twenty_succeeds=True, one_fails=True)
    miss_chance = 0 if is_entwined else armor.miss_chance(ctx.rules, actor, target)
    is_certain = conditions.HELPLESS in conditions.counting(ctx.rules, target)
    return PreparedManoeuvre(kind, actor, target, test, defence, miss_chance, is_certain, chance)


def _target(
    ctx: CommandContext, args: ManoeuvreArgs, actor: PathfinderFighter | None
) -> PathfinderFighter | None:
    """In a grapple it needs no name."""
    fight, kind = ctx.fight.running(GAME), args.manoeuvre
    if kind.is_grappling and not args.targets:
        find_other = grapple.holder_of if kind is Manoeuvre.ESCAPE else grapple.held_by
        if other := find_other(fight, actor):
            return other
    target = ctx.fighters.target(GAME, or_last=args.defence is None)
    if target and target is actor:
        raise Refusal(say("manoeuvre.itself"))
    return target


def _own_steps(
    ctx: CommandContext, args: ManoeuvreArgs, actor: PathfinderFighter | None
) -> list[Modifier]:
    kind, stored = args.manoeuvre, cmb_of(actor.stats) if actor else None
    if actor and kind is Manoeuvre.ESCAPE and args.bonus is None:
        for name, bonus in actor.stats.skills.items():
            if fold(name) in ESCAPE_SKILL and (stored is None or bonus > stored):
                return [
                    Modifier(bonus, name),
                    *bonuses.on_check(ctx.rules, actor, args.situation, name),
                ]
    first, typed = d20.bonus_and_rest(first_given(args.bonus, stored), args.situation, say("cmb"))
    steps = [first, *bonuses.on_attack(ctx.rules, actor, typed, is_grapple=kind.is_grappling)]
    if actor and args.bonus is None and stored is not None and is_improved(actor.stats, kind):
        steps.append(Modifier(IMPROVED_BONUS, say("modifier.feat")))
    if attempt := waiting_attempt(ctx, actor, "manoeuvre"):
        steps.append(Modifier(-attempt.damage_taken, say("modifier.damage_taken")))
    return steps


def _defence(
    ctx: CommandContext,
    args: ManoeuvreArgs,
    actor: PathfinderFighter | None,
    target: PathfinderFighter | None,
) -> Sum | None:
    """A typed one is final."""
    if args.defence is not None:
        return Sum(args.defence)
    if target is None or (base := cmd_of(target.stats)) is None:
        return None
    steps = armor.on_cmd(ctx.rules, ctx.fight.running(GAME), target, armor.Threat(attacker=actor))
    if is_improved(target.stats, args.manoeuvre):
        steps.append(Modifier(IMPROVED_BONUS, say("modifier.feat")))
    return Sum(base, tuple(steps), target.stats_visible_to)
