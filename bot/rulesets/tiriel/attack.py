"""`/tiriel attack`: the attack, the defence and the damage in one go."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.arguments import Word
from bot.arguments.binding import signature_of
from bot.arguments.names import find, not_found, pick
from bot.arguments.params import ParamRole
from bot.combat.board import Board
from bot.combat.checks import Check, versus
from bot.combat.modifiers import Modifier, Sum, first_given
from bot.combat.report import Tone
from bot.combat.secrecy import restricted, who_sees
from bot.combat.typed_numbers import check_bonus
from bot.framework import CommandContext, command
from bot.rulesets.tiriel import criticals, exchange, first_strike, hits, pace, position, rolls
from bot.rulesets.tiriel.arguments import AttackArgs
from bot.rulesets.tiriel.exchange import (
    OUTCOME_LABELS,
    TO_HIT,
    AttackNumbers,
    DefenceNumbers,
    Exchange,
    Outcome,
)
from bot.rulesets.tiriel.game import GAME
from bot.rulesets.tiriel.hits import Damage
from bot.rulesets.tiriel.pace import HASTE_PENALTY, Pace
from bot.rulesets.tiriel.position import FREE_TURNING, REAR_BONUS
from bot.rulesets.tiriel.rules import (
    CALM_MOVE,
    CRITICAL_HIT,
    DEAD_SQUARES,
    FIRST_STRIKE,
    FULL_MOVE,
    FUMBLE,
    HASTY_MOVE,
    PHASES,
    REACH,
)
from bot.rulesets.tiriel.state import (
    ATTACK,
    ATTACK_PHASE,
    DEFENCE,
    VALUE,
    Stats,
    TirielFight,
    TirielFighter,
    Weapon,
    is_fighting,
    is_helpless,
)
from bot.rulesets.tiriel.wording import say
from bot.wording import EVERYONE, Joined, Refusal, Restricted, commas
from grammar.command import quote

TONES: dict[Outcome, Tone] = {
    Outcome.CRITICAL: "critical",
    Outcome.HEAVY: "success",
    Outcome.HIT: "success",
    Outcome.LIGHT: "mixed",
    Outcome.MISS: "failure",
    Outcome.FUMBLE: "fumble",
}


@dataclass(frozen=True, slots=True)
class Attack:
    """Who attacks whom, and with what. With raw numbers there may be nobody on either side."""

    fight: TirielFight | None
    actor: TirielFighter | None
    target: TirielFighter | None
    #: The actor's, or blank ones.
    stats: Stats
    #: The usual weapon's values are part of the stats.
    weapon: Weapon | Stats

    @property
    def board(self) -> Board | None:
        return self.fight.board if self.fight else None

    @property
    def weapon_name(self) -> str | None:
        """The usual weapon has none."""
        return next((name for name, w in self.stats.weapons.items() if w is self.weapon), None)


@dataclass(frozen=True, slots=True)
class PreparedAttack:
    check: Check[Exchange]
    attack: Attack
    attack_sum: Sum
    defence_sum: Sum | None
    damage: Damage


def prepare(ctx: CommandContext, args: AttackArgs) -> PreparedAttack:
    attack, rules = _read_attack(ctx, args), ctx.rules
    actor, target = attack.actor, attack.target
    if actor and not is_fighting(actor):
        ctx.forbid(say("is_out", who=actor))
    _require_reach(ctx, args, attack)
    attack_sum, defence_sum = _attack_sum(ctx, args, attack), _defence_sum(args, target)
    numbers = AttackNumbers(
        bonus=attack_sum.total,
        to_hit=rules.get(TO_HIT),
        criticals=rules.on(CRITICAL_HIT),
        fumbles=rules.on(FUMBLE),
        defence=DefenceNumbers.of(rules, defence_sum.total) if defence_sum else None,
        helpless=bool(target and is_helpless(target)),
    )
    check = Check(
        Joined((say("attack.title"), versus(actor, [target]))),
        partial(exchange.decide, numbers),
        OUTCOME_LABELS,
        attack_sum.audience & (defence_sum or attack_sum).audience,
    )
    damage = Damage(
        args.damage or attack.weapon.damage,
        first_given(args.armour, target.stats.armour if target else None) or 0,
        rolls.readers_of(actor, args.damage),
    )
    return PreparedAttack(check, attack, attack_sum, defence_sum, damage)


def _read_attack(ctx: CommandContext, args: AttackArgs) -> Attack:
    fight, actor = ctx.fight.running(GAME), ctx.fighters.actor(GAME)
    target = ctx.fighters.target(GAME, or_last=args.defence is None)
    if target and target is actor:
        raise Refusal(say("attack.self"))
    stats = actor.stats if actor else Stats()
    weapon = _weapon(stats, args.weapon) if args.weapon else stats.default_weapon
    return Attack(fight if actor or target else None, actor, target, stats, weapon or stats)


def _weapon(stats: Stats, word: Word) -> Weapon:
    """The weapon named. Any stray word ends up here, so the refusal also knows the flags."""
    if find(word.text, stats.weapons.items()):
        return pick(word, stats.weapons.items(), say("what.weapon"))
    if word.is_bare and not word.text[0].isalpha():
        VALUE.read(word)
    raise not_found(
        word, [*stats.weapons, *signature_of(AttackArgs).names(ParamRole.FLAG)], say("what.weapon")
    )


def _attack_sum(ctx: CommandContext, args: AttackArgs, attack: Attack) -> Sum:
    stored = attack.weapon.attack
    check_bonus(ctx.report, attack.actor, args, "attack", stored)
    if (own := rolls.own_sum(attack.actor, ATTACK, args.attack, stored, args.bonuses)) is None:
        raise Refusal(say("attack.no_value"))
    steps = (*_haste(ctx, args, attack), *_from_behind(ctx, args, attack), *own.modifiers)
    return replace(own, modifiers=steps)


def _defence_sum(args: AttackArgs, target: TirielFighter | None) -> Sum | None:
    if target and is_helpless(target) and args.defence is None:
        return None
    value = first_given(args.defence, target.stats.defence if target else None)
    if value is None and target:
        raise Refusal(say("attack.no_defence", who=target))
    steps = rolls.bonuses([args.defence_bonus], target, DEFENCE)
    return None if value is None else Sum(value, steps, rolls.readers_of(target, args.defence))


def _haste(ctx: CommandContext, args: AttackArgs, attack: Attack) -> Iterator[Modifier]:
    moved = first_given(args.moved, attack.stats.moved if attack.fight else None)
    speed = first_given(args.speed, attack.stats.speed)
    if args.moved and speed is None:
        raise Refusal(say("attack.no_speed"))
    if not moved or speed is None:
        return
    gait = pace.pace_of(ctx.rules, speed, moved)
    if gait is Pace.FULL and ctx.rules.on(FULL_MOVE):
        most = pace.limits(ctx.rules, speed)[Pace.HASTY]
        ctx.forbid(
            say("attack.has_run", moved=moved, most=restricted(attack.actor, most)), FULL_MOVE
        )
    if gait is Pace.CALM:
        ctx.report.cite(CALM_MOVE)
    elif ctx.rules.on(HASTY_MOVE):
        yield Modifier(HASTE_PENALTY, say("reason.moved", moved=moved), HASTY_MOVE)


def _from_behind(ctx: CommandContext, args: AttackArgs, attack: Attack) -> Iterator[Modifier]:
    rules, actor, target = ctx.rules, attack.actor, attack.target
    board, is_behind = attack.board, args.behind
    if actor and target:
        if not args.typed("behind"):
            is_behind = position.in_dead_square(rules, board, of=target, other=actor)
        if position.in_dead_square(rules, board, of=actor, other=target):
            if not rules.get(FREE_TURNING):
                ctx.forbid(say("attack.must_turn", who=target), DEAD_SQUARES)
            ctx.report.working(say("attack.turns", who=actor), DEAD_SQUARES, audience=EVERYONE)
    if is_behind and rules.on(DEAD_SQUARES):
        yield Modifier(rules.get(REAR_BONUS), say("reason.behind"), DEAD_SQUARES)


def _require_reach(ctx: CommandContext, args: AttackArgs, attack: Attack) -> None:
    if not ctx.rules.on(REACH):
        return
    distance, reach = args.distance, args.range or attack.weapon.range
    board, actor, target = attack.board, attack.actor, attack.target
    ends = board.ends_between(actor.id, target.id) if board and actor and target else None
    if distance is None and board and ends:
        distance, line = board.distance(*ends), board.line(*ends)
        if line.walls:
            ctx.forbid(say("attack.wall", cells=commas(line.walls)), REACH)
        if line.cover:
            ctx.report.add(say("attack.cover", cells=commas(line.cover)))
    if distance is None:
        return
    if distance > reach:
        too_far = say("attack.too_far", distance=distance, reach=restricted(actor, reach))
        ctx.forbid(too_far, REACH)
    ctx.report.public_fact(distance=distance)


def _spend_attack(ctx: CommandContext, fight: TirielFight, actor: TirielFighter) -> None:
    """Note this round's attack. A typed one out of order only draws a warning."""
    if actor.stats.has_attacked and ctx.is_press:
        raise Refusal(say("attack.again", who=actor))
    if fight.turn is None:
        return
    if fight.turn.part != ATTACK_PHASE:
        ctx.report.warn(say("attack.wrong_phase"), PHASES)
    if actor.stats.has_attacked:
        ctx.report.warn(say("attack.again", who=actor))
    elif quicker := first_strike.quicker_and_waiting(fight, actor):
        ctx.report.warn(say("attack.too_early", who=commas(quicker)), FIRST_STRIKE)
    actor.stats.has_attacked = True


def _weapon_names(ctx: CommandContext) -> list[str]:
    return [name for each in ctx.fighters.controlled(GAME) for name in each.stats.weapons]


@command("tiriel attack", AttackArgs, prepare=prepare, bare_targets_except=_weapon_names)
def roll_attack(ctx: CommandContext, args: AttackArgs) -> None:
    prepared = prepare(ctx, args)
    fight, actor, target = prepared.attack.fight, prepared.attack.actor, prepared.attack.target
    if fight and actor:
        _spend_attack(ctx, fight, actor)
        if target:
            position.face(fight.board, actor, target)
    with ctx.report.acting(actor, target):
        result = prepared.check.decide(ctx.dice)
        _report_attack(ctx, prepared, result)
        if result.outcome not in (Outcome.FUMBLE, Outcome.MISS):
            _apply_hit(ctx, prepared, result)
    if result.outcome is Outcome.FUMBLE:
        criticals.report_fumble(ctx, actor or say("the_attack"))


def _report_attack(ctx: CommandContext, prepared: PreparedAttack, result: Exchange) -> None:
    report, actor, outcome = ctx.report, prepared.attack.actor, result.outcome
    parties = versus(actor, [prepared.attack.target])
    if weapon := prepared.attack.weapon_name:
        named = Restricted(say("attack.weapon", weapon=weapon), who_sees(actor))
        parties = Joined((parties, named))
    report.lead(
        Joined((parties, OUTCOME_LABELS[outcome]), ": "), TONES[outcome], outcome=outcome.value
    )
    with report.only_for(who_sees(actor)):  # The modifiers tell where a hidden attacker stands.
        roll = rolls.roll_text(report, prepared.attack_sum, result.die)
        report.working(say("roll.attack", sum=roll), audience=EVERYONE)
        report.fact(prepared.attack_sum.audience, total=result.total)


def _apply_hit(ctx: CommandContext, prepared: PreparedAttack, result: Exchange) -> None:
    fight, target, defence = prepared.attack.fight, prepared.attack.target, result.defence
    if prepared.defence_sum and defence:
        rolls.report_defence(ctx, prepared.defence_sum, defence, result.total, result.is_critical)
    elif result.is_critical:
        ctx.report.add(say("critical.rolled"), CRITICAL_HIT)
    hits.deal_damage(ctx, prepared.damage, result.outcome, target)
    hits.apply_consequences(ctx, fight, target, result.outcome, defence)


@roll_attack.suggests
def _weapons(ctx: CommandContext) -> list[str]:
    actor = ctx.fighters.actor(GAME)
    names = actor.stats.weapons if actor else ()
    return [f"{key}:{quote(name)}" for key in AttackArgs.weapon.names for name in names]
