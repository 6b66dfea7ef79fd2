"""From what was typed, the sheets and the map to attacks that are ready to be rolled."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from operator import and_
from typing import Any

from bot.arguments import fold
from bot.arguments.params import Param
from bot.combat.checks import Check, versus
from bot.combat.modifiers import Modifier, Sum
from bot.combat.rules import Rule
from bot.combat.secrecy import who_sees_stats
from bot.dice.odds import distribution
from bot.framework import CommandContext
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import AttackArgs
from bot.rulesets.pathfinder.attack import situation
from bot.rulesets.pathfinder.attack.decide import (
    HITS,
    NEW_DIE,
    AttackNumbers,
    Outcome,
    Result,
    decide,
    decide_full,
)
from bot.rulesets.pathfinder.attack.power import NO_TRADE, Trade, trade_of
from bot.rulesets.pathfinder.attack.situation import Situation, find_situation, is_charge
from bot.rulesets.pathfinder.attack.weapon_choice import NO_ALLY, names_allies, weapons_for
from bot.rulesets.pathfinder.body import armor, bonuses, conditions, health
from bot.rulesets.pathfinder.body.armor import Threat
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.positions import Position
from bot.rulesets.pathfinder.rules import IMPROVED_PRECISE_SHOT, PRECISE_SHOT, SHOT_INTO_MELEE
from bot.rulesets.pathfinder.sheet import ARMOR_CLASS, PathfinderFighter, Stats
from bot.rulesets.pathfinder.turn import opportunities
from bot.rulesets.pathfinder.weapons import MOST_ATTACKS, Weapon
from bot.rulesets.pathfinder.wording import say
from bot.wording import EVERYONE, Audience, Refusal, Value, dots

INTO_MELEE_PENALTY = -4
#: By how many sizes the target is larger than those who fight it, from which the penalty is less.
LESSER_PENALTIES = {3: 0, 2: -2}


@dataclass(frozen=True)
class Defender:
    fighter: PathfinderFighter | None
    #: None if nobody has named it.
    armor_class: Sum | None

    @property
    def difficulty(self) -> int | None:
        return self.armor_class.total if self.armor_class else None

    @property
    def audience(self) -> Audience:
        """Who may know its armor class."""
        return self.armor_class.audience if self.armor_class else who_sees_stats(self.fighter)


@dataclass(frozen=True)
class SingleAttack:
    """One attack roll against one target."""

    actor: PathfinderFighter | None
    weapon: Weapon
    numbers: AttackNumbers
    target: Defender
    #: In melee with the target, whether or not a miss endangers them.
    allies: Sequence[Defender] = ()
    #: The feat that changed a shot into melee.
    feat: Rule | None = None
    situation: Situation = field(default_factory=Situation)
    trade: Trade = NO_TRADE

    @property
    def check(self) -> Check[Result]:
        possible = [*HITS, *([Outcome.ALLY] if self.numbers.strays else []), Outcome.MISS]
        audience = who_sees_stats(self.actor)
        for defender in (self.target, *self.allies):
            audience &= defender.audience
        return Check(
            dots((self.weapon.title, versus(self.actor, [self.target.fighter]))),
            partial(decide, self.numbers),
            {outcome.value: outcome.label for outcome in possible},
            audience,
            odds_refusal="" if self.target.armor_class else say("attack.odds_need_ac"),
        )


@dataclass(frozen=True)
class PreparedAttack:
    actor: PathfinderFighter | None
    #: The same attacks once for each target, so that nothing is refused after a die has fallen.
    by_target: Sequence[Sequence[SingleAttack]]

    @property
    def attacks(self) -> Sequence[SingleAttack]:
        """As long as the first target stands."""
        return self.by_target[0]

    @property
    def check(self) -> Check[Any]:
        """Of several attacks, whether any hits. Play rolls each one's own, with damage between."""
        checks = [attack.check for attack in self.attacks]
        if len(checks) == 1:
            return checks[0]
        numbers = [attack.numbers for attack in self.attacks]
        others = [Outcome.ALLY] if any(each.strays for each in numbers) else []
        outcomes = {each.value: each.label for each in (*others, Outcome.MISS)}
        return Check(
            checks[0].title,
            partial(decide_full, numbers),
            {Outcome.HIT.value: say("outcome.any_hit"), **outcomes},
            reduce(and_, (check.audience or EVERYONE for check in checks)),
            advice=partial(_chance_of_each, checks),
            odds_refusal=checks[0].odds_refusal,
        )


def prepare(ctx: CommandContext, args: AttackArgs) -> PreparedAttack:
    actor = ctx.fighters.actor(GAME)
    health.require_conscious(ctx, actor)
    weapons = weapons_for(ctx, args, actor)
    targets: Sequence[PathfinderFighter | None] = ctx.fighters.targets(GAME)
    targets = targets or [_usual_target(ctx, args, actor)]
    by_target = [_attacks_on(ctx, args, actor, target, weapons) for target in targets]
    if len(targets) > len(by_target[0]):
        raise Refusal(say("attack.too_many_targets"), args.targets[-1])
    return PreparedAttack(actor, by_target)


def _usual_target(
    ctx: CommandContext, args: AttackArgs, actor: PathfinderFighter | None
) -> PathfinderFighter | None:
    """Whoever has provoked an attack of opportunity, or else the last one."""
    fight = ctx.fight.running(GAME)
    chance = opportunities.chance_of(fight, actor, None) if args.opportunity else None
    if fight and chance:
        return fight.fighter(chance.detail.target)
    return ctx.fighters.target(GAME, or_last=args.armor_class is None)


def _chance_of_each(checks: Sequence[Check[Result]]) -> list[Value]:
    odds = (distribution(check.outcome).p for check in checks)
    return [
        say("attack.chance", number=number, p=sum(p.get(hit, 0.0) for hit in HITS))
        for number, p in enumerate(odds, 1)
    ]


def _attacks_on(
    ctx: CommandContext,
    args: AttackArgs,
    actor: PathfinderFighter | None,
    target: PathfinderFighter | None,
    weapons: Sequence[Weapon],
) -> list[SingleAttack]:
    is_melee = not all(weapon.ranged for weapon in weapons)
    found = find_situation(ctx, args, actor, target, is_melee=is_melee)
    position = found.position
    is_rising = found.chance is not None and found.chance.detail.cause == "stand"
    attacks: list[SingleAttack] = []
    for weapon in weapons:
        threat = Threat(attacker=actor, is_ranged=weapon.ranged, is_touch=weapon.touch)
        allies = _allies(ctx, args, threat, position, (actor, target)) if weapon.ranged else []
        threat = replace(threat, is_flat_footed=args.flat_footed, is_still_prone=is_rising)
        sees_all = weapon.ranged and _is_improved(args, actor)
        cover = situation.cover(ctx.rules, args, weapon, position, is_ignored=sees_all)
        defender = _target(ctx, args, target, threat, cover)
        is_automatic = weapon.automatic and not weapon.bonuses
        trade = trade_of(args, actor, weapon)
        known: Sequence[int | None] = [0] if is_automatic else weapon.bonuses
        for bonus in known or [None]:
            first, typed = d20.bonus_and_rest(bonus, args.situation, weapon.title)
            steps = [first, *bonuses.on_attack(ctx.rules, actor, typed, is_ranged=weapon.ranged)]
            steps += [*situation.on_attack(ctx, args, actor, weapon, position), *trade.attack]
            numbers = AttackNumbers(
                len(attacks) + 1,
                d20.Test(steps, defender.difficulty, twenty_succeeds=True, one_fails=True),
                weapon.threat,
                confirm=weapon.confirm,
                miss_chance=_miss_chance(ctx, args, actor, target, sees_all=sees_all),
                is_automatic=is_automatic,
            )
            attack = SingleAttack(
                actor, weapon, numbers, defender, allies, situation=found, trade=trade
            )
            attacks.append(_into_melee(ctx, args, attack) if allies else attack)
    if len(attacks) > MOST_ATTACKS:
        raise Refusal(say("attack.too_many", most=MOST_ATTACKS))
    return attacks


def _miss_chance(
    ctx: CommandContext,
    args: AttackArgs,
    actor: PathfinderFighter | None,
    target: PathfinderFighter | None,
    *,
    sees_all: bool,
) -> int:
    """Improved Precise Shot ignores all but total concealment."""
    if args.miss_chance is not None:
        return args.miss_chance
    chance = armor.miss_chance(ctx.rules, actor, target)
    return 0 if sees_all and chance < conditions.INVISIBLE.is_missed else chance


def _target(
    ctx: CommandContext,
    args: AttackArgs,
    target: PathfinderFighter | None,
    threat: Threat,
    cover: Sequence[Modifier],
) -> Defender:
    """The target with its armor class. A typed one is final, but for typed cover."""
    if args.armor_class is not None:
        return Defender(target, Sum(args.armor_class, tuple(cover if args.cover else ())))
    return _stored_defender(ctx, target, threat, cover) if target else Defender(None, None)


def _stored_defender(
    ctx: CommandContext, fighter: PathfinderFighter, threat: Threat, cover: Sequence[Modifier] = ()
) -> Defender:
    if (base := armor.stored_armor_class(fighter.stats, threat)) is None:
        return Defender(fighter, None)
    steps = armor.on_armor_class(ctx.rules, ctx.fight.running(GAME), fighter, threat)
    return Defender(fighter, Sum(base, (*steps, *cover), fighter.stats_visible_to))


def _allies(
    ctx: CommandContext,
    args: AttackArgs,
    threat: Threat,
    position: Position,
    parties: Sequence[PathfinderFighter | None],
) -> list[Defender]:
    if args.allies is None:
        return [_stored_defender(ctx, fighter, threat) for fighter in position.engaged]
    fight, allies = ctx.fight.running(GAME), []
    for word in (word for word in args.allies if fold(word.text) not in NO_ALLY):
        if fight is None or not any(map(str.isalpha, word.text)):
            allies.append(Defender(None, Sum(ARMOR_CLASS.read(word))))
        elif (fighter := ctx.fighters.named(fight, word)) in parties:
            raise Refusal(say("attack.no_bystander", who=fighter), word)
        else:
            allies.append(_stored_defender(ctx, fighter, threat))
    return allies


def _into_melee(ctx: CommandContext, args: AttackArgs, attack: SingleAttack) -> SingleAttack:
    """The shot with its penalty, and with the allies whom a miss endangers."""
    stats = attack.actor.stats if attack.actor else Stats()
    is_precise = args.precise if args.typed("precise") else stats.precise_shot
    is_improved = _is_improved(args, attack.actor)
    is_on, test = ctx.rules.on(SHOT_INTO_MELEE), attack.numbers.test
    penalty = Modifier(
        _melee_penalty(attack), say("modifier.melee"), ctx.rules.if_on(SHOT_INTO_MELEE)
    )
    hampered = replace(test, modifiers=[*test.modifiers, penalty])
    endangered = attack.allies if is_on and not is_improved else ()
    for ally in endangered:
        if ally.fighter and ally.armor_class is None:
            raise Refusal(say("attack.ally_ac_missing", who=ally.fighter))
    numbers = replace(
        attack.numbers,
        test=test if is_precise or is_improved else hampered,
        strays=[replace(hampered, difficulty=ally.difficulty) for ally in endangered],
        strays_roll_anew=ctx.rules.get(NEW_DIE),
    )
    feat = IMPROVED_PRECISE_SHOT if is_improved else PRECISE_SHOT if is_precise else None
    return replace(attack, numbers=numbers, feat=feat)


def _is_improved(args: AttackArgs, actor: PathfinderFighter | None) -> bool:
    stored = actor is not None and actor.stats.improved_precise_shot
    return args.improved if args.typed("improved") else stored


def _melee_penalty(attack: SingleAttack) -> int:
    sizes = [each.fighter.stats.size.steps if each.fighter else 0 for each in attack.allies]
    larger_by = attack.target.fighter.stats.size.steps - max(sizes) if attack.target.fighter else 0
    lesser = (penalty for steps, penalty in LESSER_PENALTIES.items() if larger_by >= steps)
    return next(lesser, INTO_MELEE_PENALTY)


def idle_options(args: AttackArgs, attacks: Sequence[SingleAttack]) -> dict[Param[Any], object]:
    """Of each option, whether it was typed but has no bearing on these attacks."""
    into_melee = any(attack.allies for attack in attacks)
    deals_damage = any(attack.weapon.damage for attack in attacks)
    reads_sheet = args.armor_class is None and any(attack.target.fighter for attack in attacks)
    is_on_map = any(attack.situation.position.distance for attack in attacks)
    return {
        AttackArgs.allies: names_allies(args) and not into_melee,
        AttackArgs.precise: args.precise and not into_melee,
        AttackArgs.improved: args.improved and not into_melee,
        AttackArgs.flanking: args.flanking and all(attack.weapon.ranged for attack in attacks),
        AttackArgs.power_attack: args.power_attack and all(a.weapon.ranged for a in attacks),
        AttackArgs.deadly_aim: args.deadly_aim and not any(a.weapon.ranged for a in attacks),
        AttackArgs.two_handed: args.two_handed and not args.power_attack,
        AttackArgs.off_hand: args.off_hand and not args.power_attack,
        AttackArgs.base_attack: args.base_attack and not (args.power_attack or args.deadly_aim),
        AttackArgs.extra: args.extra and not deals_damage,
        AttackArgs.reduction: args.reduction is not None and not deals_damage,
        AttackArgs.distance: args.distance and not any(a.weapon.range_increment for a in attacks),
        AttackArgs.increment: args.increment and not (args.distance or is_on_map),
        AttackArgs.charge: args.charge and not is_charge(args),
        AttackArgs.energy: args.energy and not deals_damage,
        AttackArgs.touch: args.touch and not reads_sheet,
        AttackArgs.flat_footed: args.flat_footed and not reads_sheet,
    }
