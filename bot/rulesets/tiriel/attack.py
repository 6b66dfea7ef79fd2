"""`/tiriel attack`: the attack, the defence and the damage in one go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.arguments import DICE, WORD, Arguments, Word, flag, modifiers, option, positional
from bot.arguments.binding import signature_of
from bot.arguments.names import find, not_found, pick
from bot.arguments.params import ParamRole
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier, first_given
from bot.combat.report import Tone
from bot.combat.secrecy import who_sees, who_sees_stats
from bot.framework import CommandContext, command
from bot.rulesets.tiriel import exchange, harm, pace, position, rounds, sums
from bot.rulesets.tiriel.exchange import TO_HIT, AttackNumbers, Guard, Outcome
from bot.rulesets.tiriel.game import GAME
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
    ARMOUR,
    ATTACK,
    DEFENCE,
    RANGE,
    SPEED,
    SQUARES,
    VALUE,
    Stats,
    TirielFight,
    TirielFighter,
    Weapon,
)
from bot.rulesets.tiriel.sums import Damage, Sum, readers_of
from bot.rulesets.tiriel.wording import say
from bot.wording import EVERYONE, Audience, Joined, Refusal, Value, commas
from grammar.command import quote

TONES: dict[Outcome, Tone] = {
    Outcome.CRITICAL: "critical",
    Outcome.HEAVY: "success",
    Outcome.HIT: "success",
    Outcome.LIGHT: "mixed",
    Outcome.MISS: "failure",
    Outcome.FUMBLE: "fumble",
}
LABELS = {outcome.value: say(f"outcome.{outcome}") for outcome in Outcome}


class Attack(Arguments):
    attack = positional("angriff attack", VALUE)
    bonuses = modifiers()
    weapon = positional("waffe weapon", WORD)
    defence = option("abwehr defence defense", VALUE)
    defence_bonus = option("abwehrbonus defencebonus defensebonus", VALUE, 0)
    damage = option("schaden damage", DICE)
    armour = option("rs armour armor rüstung", ARMOUR)
    speed = option("tempo speed geschwindigkeit", SPEED)
    moved = option("bewegt moved gelaufen", SQUARES)
    distance = option("entfernung distance distanz", SQUARES)
    range = option("reichweite range", RANGE)
    behind = flag("rücken behind hinten")


@dataclass(frozen=True, slots=True)
class Setup:
    """Who attacks whom. `stats` are blank for an attack with raw numbers."""

    fight: TirielFight | None
    actor: TirielFighter | None
    target: TirielFighter | None
    stats: Stats
    weapon: Weapon | None

    @property
    def onlookers(self) -> Audience:
        """Who may learn where the two stand."""
        return who_sees(self.actor) & who_sees(self.target)

    def restrict(self, number: int) -> Value:
        return self.actor.restrict(number) if self.actor else number


@dataclass(frozen=True, slots=True)
class Prepared:
    check: AttackNumbers
    attack: Sum
    guard: Sum | None
    damage: Damage


def _setup(ctx: CommandContext, args: Attack) -> Setup:
    fight, actor = ctx.fight.running(GAME), ctx.fighters.actor(GAME)
    target = ctx.fighters.target(GAME, or_last=args.defence is None)
    if target and target is actor:
        raise Refusal(say("attack.self"))
    stats = actor.stats if actor else Stats()
    weapon = _weapon(stats, args.weapon) if args.weapon else stats.default_weapon
    return Setup(fight if actor or target else None, actor, target, stats, weapon)


def _weapon(stats: Stats, word: Word) -> Weapon:
    """Any stray word ends up here, so the refusal also knows the flags and the attack value."""
    if find(word.text, stats.weapons.items()):
        return pick(word, stats.weapons.items(), say("what.weapon"))
    if word.is_bare and not word.text[0].isalpha():
        VALUE.read(word)
    raise not_found(
        word, [*stats.weapons, *signature_of(Attack).names(ParamRole.FLAG)], say("what.weapon")
    )


def prepare(ctx: CommandContext, args: Attack, setup: Setup) -> Prepared:
    rules, target = ctx.rules, setup.target
    if setup.actor and setup.stats.is_out:
        ctx.forbid(say("is_out", who=setup.actor))
    _check_reach(ctx, args, setup)
    attack, guard = _attack_sum(ctx, args, setup), _defence_sum(args, target)
    check = AttackNumbers(
        *(attack.bonus, rules.get(TO_HIT), rules.on(CRITICAL_HIT), rules.on(FUMBLE)),
        guard=Guard.of(rules, guard.bonus) if guard else None,
        helpless=bool(target and target.stats.is_out),
    )
    damage = Damage(
        args.damage or (setup.weapon or setup.stats).damage,
        first_given(args.armour, target.stats.armour if target else None) or 0,
        dealt_by=readers_of(setup.actor, args.damage),
        taken_by=who_sees_stats(target),
    )
    return Prepared(check, attack, guard, damage)


def _attack_sum(ctx: CommandContext, args: Attack, setup: Setup) -> Sum:
    stored = (setup.weapon or setup.stats).attack
    if (own := sums.own_sum(setup.actor, ATTACK, args.attack, stored, args.bonuses)) is None:
        raise Refusal(say("attack.no_value"))
    steps = [*_haste(ctx, args, setup), *_from_behind(ctx, args, setup), *own.modifiers]
    return replace(own, modifiers=steps)


def _defence_sum(args: Attack, target: TirielFighter | None) -> Sum | None:
    if target and target.stats.is_out and args.defence is None:
        return None
    value = first_given(args.defence, target.stats.defence if target else None)
    if value is None and target:
        raise Refusal(say("attack.no_defence", who=target))
    steps = sums.bonuses([args.defence_bonus], target, DEFENCE)
    return None if value is None else Sum(value, steps, readers_of(target, args.defence))


def _haste(ctx: CommandContext, args: Attack, setup: Setup) -> Iterator[Modifier]:
    moved = first_given(args.moved, setup.stats.moved if setup.fight else None)
    speed = first_given(args.speed, setup.stats.speed)
    if args.moved and speed is None:
        raise Refusal(say("attack.no_speed"))
    if not moved or speed is None:
        return
    gait = pace.pace_of(ctx.rules, speed, moved)
    if gait is Pace.FULL and ctx.rules.on(FULL_MOVE):
        most = pace.limits(ctx.rules, speed)[Pace.HASTY]
        ctx.forbid(say("attack.has_run", moved=moved, most=setup.restrict(most)), FULL_MOVE)
    if gait is Pace.CALM:
        ctx.report.cite(CALM_MOVE)
    elif ctx.rules.on(HASTY_MOVE):
        yield Modifier(HASTE_PENALTY, say("reason.moved", moved=moved), HASTY_MOVE)


def _from_behind(ctx: CommandContext, args: Attack, setup: Setup) -> Iterator[Modifier]:
    rules, actor, target = ctx.rules, setup.actor, setup.target
    board, is_behind = setup.fight.board if setup.fight else None, args.behind
    if actor and target:
        if not args.typed("behind"):
            is_behind = position.in_dead_square(rules, board, of=target, other=actor)
        if position.in_dead_square(rules, board, of=actor, other=target):
            if not rules.get(FREE_TURNING):
                ctx.forbid(say("attack.must_turn", who=target), DEAD_SQUARES)
            ctx.report.working(
                say("attack.turns", who=actor), DEAD_SQUARES, audience=setup.onlookers
            )
    if is_behind and rules.on(DEAD_SQUARES):
        yield Modifier(rules.get(REAR_BONUS), say("reason.behind"), DEAD_SQUARES)


def _check_reach(ctx: CommandContext, args: Attack, setup: Setup) -> None:
    if not ctx.rules.on(REACH):
        return
    distance, reach = args.distance, args.range or (setup.weapon or setup.stats).range
    board = setup.fight.board if setup.fight else None
    onlookers = setup.onlookers
    if distance is None and board and setup.actor and setup.target:
        start, end = board.cell_of(setup.actor.id), board.cell_of(setup.target.id)
        if start and end:
            distance, line = board.distance(start, end), board.line(start, end)
            if line.walls:
                ctx.forbid(say("attack.wall", cells=commas(line.walls)), REACH, audience=onlookers)
            if line.cover:
                ctx.report.add(say("attack.cover", cells=commas(line.cover)), audience=onlookers)
    if distance is None:
        return
    if distance > reach:
        too_far = say("attack.too_far", distance=distance, reach=setup.restrict(reach))
        ctx.forbid(too_far, REACH, audience=onlookers)
    ctx.report.fact(onlookers, distance=distance)


def _keep_the_books(ctx: CommandContext, fight: TirielFight, actor: TirielFighter) -> None:
    if actor.stats.has_attacked and ctx.is_press:
        raise Refusal(say("attack.again", who=actor))
    if fight.turn is None:
        return
    if fight.turn.part != rounds.ATTACK_PHASE:
        ctx.report.warn(say("attack.wrong_phase"), PHASES)
    if actor.stats.has_attacked:
        ctx.report.warn(say("attack.again", who=actor), audience=actor.visible_to)
    elif quicker := rounds.quicker_and_waiting(fight, actor):
        ctx.report.warn(say("attack.too_early", who=commas(quicker)), FIRST_STRIKE)
    actor.stats.has_attacked = True


def _weapon_names(ctx: CommandContext) -> list[str]:
    fight = ctx.fight.running(GAME)
    own = filter(ctx.rights.controls, fight.fighters) if fight else ()
    return [name for fighter in own for name in fighter.stats.weapons]


@command("tiriel attack", Attack, reserved_words=_weapon_names)
def attack(ctx: CommandContext, args: Attack) -> None:
    setup, report = _setup(ctx, args), ctx.report
    actor, target = setup.actor, setup.target
    prepared = prepare(ctx, args, setup)
    if setup.fight and actor:
        _keep_the_books(ctx, setup.fight, actor)
        if target and not target.hidden:
            position.face(setup.fight.board, actor, target)
    result = exchange.decide(prepared.check, ctx.dice)
    outcome = result.outcome
    report.lead(Joined((_parties(setup), LABELS[outcome]), ": "), TONES[outcome])
    report.working(
        say("roll.attack", sum=prepared.attack.shown(report, result.die)), audience=EVERYONE
    )
    report.public_fact(outcome=outcome.value)
    report.fact(prepared.attack.audience, total=result.total)
    if outcome is Outcome.FUMBLE:
        harm.follow_fumble(ctx, actor or say("the_attack"))
    if outcome in (Outcome.FUMBLE, Outcome.MISS):
        return
    if prepared.guard and result.defence:
        sums.report_defence(ctx, prepared.guard, result.defence, result.total, result.is_critical)
    elif result.is_critical:
        report.add(say("critical.rolled"), CRITICAL_HIT)
    sums.deal(ctx, prepared.damage, outcome, target)
    sums.follow_up(ctx, setup.fight, target, outcome, result.defence)


def _parties(setup: Setup) -> Value:
    if setup.actor and setup.target:
        return say("pair", who=setup.actor, target=setup.target)
    return setup.actor or (say("against", who=setup.target) if setup.target else "")


@attack.odds
def attack_odds(ctx: CommandContext, args: Attack) -> Check[Any]:
    setup = _setup(ctx, args)
    prepared = prepare(ctx, args, setup)
    audience = prepared.attack.audience & (prepared.guard or prepared.attack).audience
    title = Joined((say("attack.title"), _parties(setup)))
    return Check(title, partial(exchange.outcome_of, prepared.check), LABELS, audience)


@attack.suggests
def _weapons(ctx: CommandContext) -> list[str]:
    actor = ctx.fighters.actor(GAME)
    names = actor.stats.weapons if actor else ()
    return [f"{key}:{quote(name)}" for key in Attack.weapon.names for name in names]
