"""From what was typed, the sheets and the map to a shot that is ready to be rolled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from string import digits
from typing import Any

from bot.arguments import Word
from bot.arguments.binding import signature_of
from bot.arguments.names import find, join_words, listing
from bot.arguments.params import Param, ParamRole
from bot.combat.board import Cell
from bot.combat.checks import Check
from bot.combat.fight import NOT_FIGHTING
from bot.combat.modifiers import (
    Modifier,
    effects_on,
    total,
    typed_and_effect_modifiers,
    typed_modifier,
)
from bot.combat.movement import board_of
from bot.combat.secrecy import who_sees_stats
from bot.dice.odds import distribution
from bot.framework import CommandContext
from bot.rulesets.halo import grenades, health, hit_roll, positions, targets
from bot.rulesets.halo.arguments import ShootArgs
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.grenades import BLAST_RADIUS, Landing
from bot.rulesets.halo.hit_roll import HitRollNumbers
from bot.rulesets.halo.names import KIND, FighterKind
from bot.rulesets.halo.positions import Sight, cell_of, sight
from bot.rulesets.halo.rules import GRENADES, ROLL_TO_HIT
from bot.rulesets.halo.sheet import DAMAGE_ROLL, HIT_ROLL, HaloFighter
from bot.rulesets.halo.table_rows import WEAPONS, Weapon, weapon_named
from bot.rulesets.halo.wording import say
from bot.wording import Reading, Refusal, Value, dots
from grammar.command import parse_line


@dataclass(frozen=True)
class ShotTarget:
    """One whom the shot would strike; with no fighter, the target that nobody has named."""

    fighter: HaloFighter | None
    distance: float | None
    has_cover: bool = False
    #: It would have cover, had it not shot this round.
    is_exposed: bool = False


@dataclass(frozen=True)
class PreparedShot:
    actor: HaloFighter | None
    numbers: HitRollNumbers
    #: What the shooter adds to every damage roll.
    bonuses: Sequence[Modifier]
    #: Those that the command names.
    named: Sequence[HaloFighter]
    #: All whom a hit would strike, and never empty.
    targets: Sequence[ShotTarget]
    #: The cell that a blast on the map is aimed at.
    centre: Cell | None
    #: Where that grenade has come down, once it is thrown.
    landing: Landing | None = None

    @property
    def check(self) -> Check[hit_roll.Result]:
        bonus = total(self.damage_modifiers(self.targets[0]))
        return Check(
            dots((self.numbers.weapon, self.actor or "")),
            partial(hit_roll.decide, self.numbers),
            {"hit": say("outcome.hit"), "miss": say("outcome.miss")},
            who_sees_stats(self.actor),
            advice=partial(_damage_range, self.numbers, bonus),
        )

    @property
    def victims(self) -> list[HaloFighter]:
        return [target.fighter for target in self.targets if target.fighter]

    def damage_modifiers(self, target: ShotTarget) -> list[Modifier]:
        """All but the column of the hit roll."""
        weapon = self.numbers.weapon
        return [
            *self.bonuses,
            *hit_roll.situation(weapon, target.distance, has_cover=target.has_cover),
        ]


def prepare(ctx: CommandContext, args: ShootArgs) -> PreparedShot:
    actor = ctx.fighters.actor(GAME)
    health.require_able(ctx, actor)
    weapon, kind = _weapon(ctx, args, actor), _kind(ctx, args, actor)
    others = typed_and_effect_modifiers(actor, args.on_hit_roll, HIT_ROLL)
    numbers = hit_roll.prepare(ctx.rules, weapon, kind, others)
    if actor and (stock := actor.stats.ammo.get(weapon.name, numbers.ammo)) < numbers.ammo:
        reason = say("shot.no_ammo", weapon=weapon, needed=numbers.ammo, left=stock)
        ctx.forbid(reason, ROLL_TO_HIT, audience=actor.stats_visible_to)
    bonuses = [typed_modifier(args.on_damage_roll), *effects_on(actor, DAMAGE_ROLL)]
    named = targets.named(ctx, args)
    struck, centre = _shot_targets(ctx, args, actor, weapon, named)
    if weapon.is_grenade:
        _require_in_range(ctx, struck)
    return PreparedShot(actor, numbers, bonuses, named, struck, centre)


def _require_in_range(ctx: CommandContext, struck: Sequence[ShotTarget]) -> None:
    """Of several who are named, the nearest counts: the blast reaches the others."""
    metres = min(target.distance or 0 for target in struck)
    if metres > (most := grenades.longest_throw(ctx.rules)):
        ctx.forbid(say("shot.too_far_to_throw", metres=metres, most=most), GRENADES)


def scattered(
    ctx: CommandContext, args: ShootArgs, shot: PreparedShot, result: hit_roll.Result
) -> PreparedShot:
    """The shot with those who stand where its grenade comes down on the map."""
    if shot.centre is None or not result.hits:
        return shot
    fight, first = ctx.fight.require(GAME), shot.targets[0]
    aim = ShotTarget(None, first.distance) if args.cell else first
    scatter = shot.numbers.weapon.scatter(result.hit_roll)
    start = cell_of(fight, shot.actor)
    landing = grenades.landing(ctx.rules, board_of(fight), start, shot.centre, scatter)
    return replace(shot, targets=_blast(ctx, args, landing, aim), landing=landing)


def _damage_range(numbers: HitRollNumbers, bonus: int) -> list[Value]:
    chances = distribution(partial(hit_roll.damage_of, numbers, bonus)).p
    if not (hits := {amount: p for amount, p in chances.items() if amount is not None}):
        return []
    mean = round(fmean(hits, list(hits.values())), 1)
    return [say("shot.mean_damage", lowest=min(hits), highest=max(hits), mean=mean)]


def _weapon(ctx: CommandContext, args: ShootArgs, actor: HaloFighter | None) -> Weapon:
    if not args.weapon:
        if actor is None or not actor.stats.weapons:
            names = listing([weapon.name for weapon in ctx.rules.rows(WEAPONS)])
            raise Refusal(say("shot.weapon_missing", names=names))
        return weapon_named(ctx.rules, Word(actor.stats.weapons[0]))
    others = [*KIND.choices, *signature_of(ShootArgs).names(ParamRole.FLAG)]
    try:
        return weapon_named(ctx.rules, join_words(args.weapon), others)
    except Refusal:
        known = [(each, each) for each in weapon_words(ctx)]
        # Name the one word that is wrong, if there is one.
        for word in (word for word in args.weapon if not find(word.text, known)):
            if Cell.parse(word.text) and len(args.weapon) > 1:
                raise Refusal(say("shot.bare_cell", cell=word.text), word) from None
            weapon_named(ctx.rules, word, others)
        raise


def weapon_words(ctx: CommandContext) -> list[str]:
    """Every weapon's names, and the words that they consist of."""
    names = [name for weapon in ctx.rules.rows(WEAPONS) for name in weapon.names]
    return [*names, *(word for name in names for word in name.replace("-", " ").split())]


def _kind(ctx: CommandContext, args: ShootArgs, actor: HaloFighter | None) -> FighterKind:
    own = actor.stats.kind if actor else None
    if (kind := args.kind or own) is None:
        raise Refusal(say("shot.kind_missing", kinds=KIND.expected()))
    # A soldier's `/halo shoot Elite` means the enemy of that name, not the shooter's kind.
    if own not in (None, kind) and not (args.targets or args.against):
        stems = (name.rstrip(digits) for name in ctx.fighters.names())
        if any(stem in KIND and KIND.read(Word(stem)) is kind for stem in stems):
            words = parse_line(ctx.text).words
            word = next((w for w in words if not w.key and w.text in KIND), None)
            readings = []
            if word:
                readings.append(
                    Reading(say("shot.as_target", name=word.text), f"ziel:{word.typed}")
                )
            raise Refusal(say("shot.kind_or_target", kind=kind.label), word, readings)
    return kind


def _shot_targets(
    ctx: CommandContext,
    args: ShootArgs,
    actor: HaloFighter | None,
    weapon: Weapon,
    named: Sequence[HaloFighter],
) -> tuple[list[ShotTarget], Cell | None]:
    """Whom a hit would strike, and the middle of the blast if the map shows one."""
    fight = ctx.fight.running(GAME)
    if len(named) > 1 and not weapon.hits_all:
        raise Refusal(say("shot.one_target", weapon=weapon))
    if args.cell:
        centre = _aimed_cell(ctx, args.cell, actor, weapon, has_targets=bool(named))
        view = sight(fight, actor, centre)
        if view and view.is_blocked:
            ctx.forbid(say("shot.wall", target=centre))
        aim = ShotTarget(None, _distance(ctx, args, view))
        return _blast(ctx, args, Landing(centre), aim), centre
    # A grenade is never thrown at a guess: friends may have come close since.
    if not named and not weapon.is_grenade and (last := ctx.fighters.target(GAME, or_last=True)):
        named = [last]
    aimed = [_aimed_target(ctx, args, actor, each) for each in named]
    if weapon.has_blast and len(named) == 1 and (middle := cell_of(fight, named[0])):
        return _blast(ctx, args, Landing(middle), aimed[0]), middle
    return aimed or [ShotTarget(None, args.distance, args.cover)], None


def _aimed_cell(
    ctx: CommandContext, word: Word, actor: HaloFighter | None, weapon: Weapon, *, has_targets: bool
) -> Cell:
    board = board_of(ctx.fight.require(GAME))
    if not weapon.has_blast or has_targets:
        raise Refusal(say("shot.cell_misused"), word)
    if not (ctx.rights.is_gm or (actor and actor.id != NOT_FIGHTING)):
        raise Refusal(say("shot.join_first"))
    if (cell := Cell.parse(word.text)) is None or cell not in board:
        raise Refusal(say("shot.no_such_cell", cell=word.text), word)
    return cell


def _aimed_target(
    ctx: CommandContext, args: ShootArgs, actor: HaloFighter | None, target: HaloFighter
) -> ShotTarget:
    fight = ctx.fight.running(GAME)
    view = sight(fight, actor, target)
    if view and view.is_blocked and args.distance is None:
        ctx.forbid(say("shot.wall", target=target))
    distance = _distance(ctx, args, view)
    if args.typed("cover"):
        return ShotTarget(target, distance, args.cover)
    return _target_with_cover(target, distance, view)


def _distance(ctx: CommandContext, args: ShootArgs, view: Sight | None) -> float | None:
    return view.metres(ctx.rules) if view and args.distance is None else args.distance


def _target_with_cover(
    target: HaloFighter, distance: float | None, view: Sight | None
) -> ShotTarget:
    is_sheltered = positions.is_sheltered(target, view)
    is_exposed = is_sheltered and target.stats.activity.has_shot
    return ShotTarget(target, distance, is_sheltered and not is_exposed, is_exposed)


def _blast(
    ctx: CommandContext, args: ShootArgs, place: Landing, aim: ShotTarget
) -> list[ShotTarget]:
    """All in the blast, the thrower too: the one aimed at first, and the hidden last.

    For all but the one aimed at, cover counts from the middle.
    """
    fight = ctx.fight.require(GAME)
    radius = ctx.rules.get(BLAST_RADIUS) if args.radius is None else args.radius
    ctx.rules.get(positions.METRES_PER_SQUARE)  # The reply owns up to the assumption.
    ids = grenades.caught(ctx.rules, board_of(fight), place, radius)
    others = [each for each in map(fight.fighter, ids) if each and each is not aim.fighter]
    others.sort(key=lambda each: each.hidden)
    if aim.fighter is None and args.typed("cover"):
        struck = [ShotTarget(each, aim.distance, args.cover) for each in others]
    else:
        views = ((each, sight(fight, place.cell, each)) for each in others)
        struck = [_target_with_cover(each, aim.distance, view) for each, view in views]
    if aim.fighter and aim.fighter.id in ids:
        return [aim, *struck]
    # Catching only the hidden must read like catching nobody.
    return struck if any_seen(struck) else [ShotTarget(None, aim.distance), *struck]


def any_seen(struck: Sequence[ShotTarget]) -> bool:
    return any(target.fighter and not target.fighter.hidden for target in struck)


def idle_options(args: ShootArgs, shot: PreparedShot) -> dict[Param[Any], object]:
    """Of each option, whether it was typed but has no bearing on this shot."""
    return {
        ShootArgs.tight: args.tight and not shot.numbers.weapon.is_grenade,
        ShootArgs.radius: args.radius is not None and shot.centre is None,
        ShootArgs.shield: args.shield is not None and not (args.targets or args.against),
        ShootArgs.armored: args.typed("armored") and not any_seen(shot.targets),
    }
