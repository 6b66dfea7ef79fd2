"""`/mech bomb` and `/mech threshold`: bombing, and critical hits on a fighter with raw numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.arguments import Arguments, Number, flag, option, required
from bot.combat.checks import Check
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import CheckArgs
from bot.rulesets.mechwarrior.attacks import targeting
from bot.rulesets.mechwarrior.attacks.hit_quality import HitRule
from bot.rulesets.mechwarrior.attacks.prepared import PreparedAttack, resolve
from bot.rulesets.mechwarrior.battle import Battle, require_able, unnamed
from bot.rulesets.mechwarrior.checks import skill_test
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for
from bot.rulesets.mechwarrior.damage import aircraft
from bot.rulesets.mechwarrior.damage.volleys import GROUP
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.questions import AttackType, Strike
from bot.rulesets.mechwarrior.rules import AIR_THRESHOLDS, BOMBING, GLANCING_BLOW
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Side, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal


class BombArgs(CheckArgs):
    altitude = option("höhe altitude", Number(0, 99), help="own_altitude")
    damage = option("schaden damage", Number(1, 999), 0, help="bomb_damage")


def prepare_bomb(ctx: CommandContext, args: BombArgs) -> PreparedAttack:
    require_able(ctx, actor := actor_of(ctx))
    rules, target = ctx.rules, ctx.fighters.target(GAME)
    if args.altitude is None and not actor.stats.now.altitude:
        raise Refusal(say("air.needs_altitude"))
    levels = actor.stats.now.altitude if args.altitude is None else args.altitude
    changes = [modifier(rules, "altitude", BOMBING, levels)]
    test = skill_test(ctx, args, actor, "gunnery", figure(rules, "bomb_tn"), changes, "attack")
    at_infantry = target is not None and target.stats.unit.kind is UnitKind.INFANTRY
    strike = Strike(AttackType.BOMB, args.damage, group=GROUP, at_infantry=at_infantry)
    to_hit = targeting.ToHit(test, HitRule(rules.on(GLANCING_BLOW)), strike, target)
    return PreparedAttack(rules, actor, [to_hit], cited=[BOMBING])


@command("mech bomb", BombArgs, prepare=prepare_bomb)
def bomb(ctx: CommandContext, args: BombArgs) -> None:
    attack = prepare_bomb(ctx, args)
    with battle_for(ctx, attack.actor) as battle:
        resolve(battle, attack, rolls_locations=bool(args.targets))
    targeting.mark_attack(attack.actor, attack.to_hits[0].target, None)


class ThresholdArgs(Arguments):
    damage = required("schaden damage", Number(0, 999), help="weapon_damage")
    armor = option("panzerung armor armour", Number(0, 999), help="starting_armor")
    margin = option("spanne margin", Number(0, 99), 0)
    integrity = flag("si")
    capital = flag("schlachtschiff capital")
    side = option("seite side", anatomy.SIDE, Side.FRONT)
    location = option("zone location", anatomy.LOCATION, help="hit_location")


@dataclass(frozen=True, slots=True)
class PreparedThreshold:
    #: Each calls for a critical roll.
    causes: Sequence[str]
    needed: int

    @property
    def check(self) -> Check[str]:
        return Check(AIR_THRESHOLDS.help("title"), self._decide, checks.labels("critical", "none"))

    def _decide(self, dice: Dice) -> str:
        confirmed = (aircraft.confirm(dice, self.needed)[1] for _ in self.causes)
        return "critical" if any(confirmed) else "none"


def prepare_threshold(ctx: CommandContext, args: ThresholdArgs) -> PreparedThreshold:
    if args.armor is None:
        raise Refusal(say("air.needs_armor"))
    if args.location:
        anatomy.require_location(Unit(UnitKind.AIRCRAFT), args.location)
        aircraft.require_reachable(ctx.rules, args.side, args.location)
    over = ["threshold"] * (args.damage > aircraft.threshold(args.armor))
    special = aircraft.special_causes(ctx.rules, args.margin, capital=args.capital)
    causes = [*over, *["integrity"] * args.integrity, *special]
    return PreparedThreshold(causes, figure(ctx.rules, "air_crit_tn"))


@command("mech threshold", ThresholdArgs, prepare=prepare_threshold)
def threshold(ctx: CommandContext, args: ThresholdArgs) -> None:
    causes, battle, victim = prepare_threshold(ctx, args).causes, Battle.of(ctx, None), unnamed()
    limit = aircraft.threshold(args.armor or 0)
    ctx.report.add(say("air.threshold", limit=limit, count=len(causes)), AIR_THRESHOLDS)
    hits = sum(
        aircraft.check_critical(battle, victim, cause, None, args.side, args.location)
        for cause in causes
    )
    ctx.report.lead(say("critical.count", hits=hits), "critical" if hits else "neutral")
    ctx.report.public_fact(outcome="critical" if hits else "none", threshold=limit)
    ctx.report.public_fact(rolls=len(causes), criticals=hits)
