"""From what was typed, the sheets and the map to a shot that is ready to be rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import digits

from bot.arguments import WORD, Decimal, Number, Word, flag, modifiers, option, positional, words
from bot.arguments.binding import signature_of
from bot.arguments.names import find, join_words, listing
from bot.arguments.params import ParamRole
from bot.combat.board import Cell
from bot.combat.modifiers import Modifier, circumstances, effects_on, typed_modifier
from bot.combat.movement import board_of
from bot.combat.rules import Setting
from bot.framework import CommandContext
from bot.rulesets.halo import hit_roll, life, positions, victims
from bot.rulesets.halo.figures import WEAPONS, Weapon, weapon_named
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.names import KIND, Kind
from bot.rulesets.halo.positions import Sight, cell_of, sight
from bot.rulesets.halo.rules import GRENADES, HIT
from bot.rulesets.halo.sheet import DAMAGE_ROLL, HIT_ROLL, Character
from bot.rulesets.halo.wording import say
from bot.wording import Refusal

RADIUS = Decimal(0, 999, "m")
BLAST_RADIUS = Setting(
    say, "halo.radius halo.blast-radius", RADIUS, 3.0, rule=GRENADES, assumed=True
)


class Shot(victims.Aiming):
    kind = positional("art kind", KIND)
    weapon = words("waffe weapon")
    on_hit_roll = modifiers()
    on_damage_roll = option("sw damagebonus", Number(-99, 99), 0)
    cover = flag("deckung cover")
    cell = option("feld cell", WORD)
    radius = option("radius", RADIUS)
    tight = flag("eng tight")


@dataclass(frozen=True)
class Mark:
    """One whom the shot would strike; with no fighter, the target that nobody has named."""

    fighter: Character | None
    distance: float | None
    has_cover: bool = False
    #: It would have cover, had it not shot this round.
    is_exposed: bool = False


@dataclass(frozen=True)
class Plan:
    check: hit_roll.RollNumbers
    #: What the shooter adds to every damage roll.
    bonuses: Sequence[Modifier]
    marks: Sequence[Mark]
    #: The middle of a blast that was read from the map.
    centre: Cell | None = None


def plan(ctx: CommandContext, args: Shot, actor: Character | None) -> Plan:
    life.require_able(ctx, actor)
    weapon, kind = _weapon(ctx, args, actor), _kind(ctx, args, actor)
    others = circumstances(actor, args.on_hit_roll, HIT_ROLL)
    check = hit_roll.prepare(ctx.rules, weapon, kind, others)
    if actor and (stock := actor.stats.ammo.get(weapon.name, check.ammo)) < check.ammo:
        reason = say("shot.no_ammo", weapon=weapon, needed=check.ammo, left=stock)
        ctx.forbid(reason, HIT, audience=actor.stats_visible_to)
    bonuses = [
        typed_modifier(args.on_damage_roll),
        *effects_on(actor, DAMAGE_ROLL),
    ]
    return Plan(check, bonuses, *_marks(ctx, args, actor, weapon))


def _weapon(ctx: CommandContext, args: Shot, actor: Character | None) -> Weapon:
    if not args.weapon:
        if actor is None or not actor.stats.weapons:
            names = listing([weapon.name for weapon in ctx.rules.rows(WEAPONS)])
            raise Refusal(say("shot.weapon_missing", names=names))
        return weapon_named(ctx.rules, Word(actor.stats.weapons[0]))
    others = [*KIND.choices, *signature_of(Shot).names(ParamRole.FLAG)]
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


def _kind(ctx: CommandContext, args: Shot, actor: Character | None) -> Kind:
    own = actor.stats.kind if actor else None
    if (kind := args.kind or own) is None:
        raise Refusal(say("shot.kind_missing", kinds=KIND.expected()))
    # A soldier's `/halo shoot Elite` means the enemy of that name, not the shooter's kind.
    if own not in (None, kind) and not (args.targets or args.against):
        stems = (name.rstrip(digits) for name in ctx.fighters.names())
        if any(stem in KIND and KIND.read(Word(stem)) is kind for stem in stems):
            raise Refusal(say("shot.kind_or_target", kind=kind.label))
    return kind


def _marks(
    ctx: CommandContext, args: Shot, actor: Character | None, weapon: Weapon
) -> tuple[list[Mark], Cell | None]:
    fight, named = ctx.fight.running(GAME), victims.named(ctx, args)
    if len(named) > 1 and not weapon.hits_all:
        raise Refusal(say("shot.one_target", weapon=weapon))
    if args.cell:
        centre = _aimed_cell(ctx, args.cell, actor, weapon, has_targets=bool(named))
        view = sight(fight, cell_of(fight, actor), centre)
        if view and view.is_blocked:
            ctx.forbid(say("shot.wall", target=centre))
        distance = _distance(ctx, args, view)
        caught = _blast(ctx, args, centre, distance, None)
        # Catching only the hidden must read like catching nobody.
        return ([] if any_seen(caught) else [Mark(None, distance)]) + caught, centre
    # A grenade is never thrown at a guess: friends may have come close since.
    if not named and not weapon.is_grenade and (last := ctx.fighters.target(GAME, or_last=True)):
        named = [last]
    marks = [_aimed_mark(ctx, args, actor, each) for each in named]
    if weapon.has_blast and len(named) == 1 and (middle := cell_of(fight, named[0])):
        return marks + _blast(ctx, args, middle, marks[0].distance, named[0]), middle
    return marks or [Mark(None, args.distance, args.cover)], None


def _aimed_cell(
    ctx: CommandContext, word: Word, actor: Character | None, weapon: Weapon, *, has_targets: bool
) -> Cell:
    board = board_of(ctx.fight.require(GAME))
    if not weapon.has_blast or has_targets:
        raise Refusal(say("shot.cell_misused"), word)
    if not (ctx.rights.is_gm or (actor and actor.id > 0)):
        raise Refusal(say("shot.join_first"))
    if (cell := Cell.parse(word.text)) is None or cell not in board:
        raise Refusal(say("shot.no_such_cell", cell=word.text), word)
    return cell


def _aimed_mark(
    ctx: CommandContext, args: Shot, actor: Character | None, target: Character
) -> Mark:
    fight = ctx.fight.running(GAME)
    view = sight(fight, cell_of(fight, actor), cell_of(fight, target))
    if view and view.is_blocked and args.distance is None:
        ctx.forbid(say("shot.wall", target=target))
    distance = _distance(ctx, args, view)
    if args.typed("cover"):
        return Mark(target, distance, args.cover)
    return _mark(target, distance, view)


def _distance(ctx: CommandContext, args: Shot, view: Sight | None) -> float | None:
    return view.metres(ctx.rules) if view and args.distance is None else args.distance


def _mark(target: Character, distance: float | None, view: Sight | None) -> Mark:
    activity = target.stats.activity
    is_sheltered = activity.in_cover or bool(view and view.has_cover)
    is_exposed = is_sheltered and activity.has_shot
    return Mark(target, distance, is_sheltered and not is_exposed, is_exposed)


def _blast(
    ctx: CommandContext,
    args: Shot,
    centre: Cell,
    distance: float | None,
    aimed_at: Character | None,
) -> list[Mark]:
    """Friend or foe, and the thrower too. Their cover is judged from the middle."""
    fight = ctx.fight.require(GAME)
    radius = ctx.rules.get(BLAST_RADIUS) if args.radius is None else args.radius
    nearby = map(fight.fighter, positions.within(ctx.rules, board_of(fight), centre, radius))
    caught = [each for each in nearby if each and each is not aimed_at]
    caught.sort(key=lambda each: each.hidden)
    if aimed_at is None and args.typed("cover"):
        return [Mark(each, distance, args.cover) for each in caught]
    return [_mark(each, distance, sight(fight, centre, cell_of(fight, each))) for each in caught]


def any_seen(marks: Sequence[Mark]) -> bool:
    return any(mark.fighter and not mark.fighter.hidden for mark in marks)


def idle_options(args: Shot, shot: Plan) -> list[Sequence[str]]:
    """The names of typed options that have no bearing on this shot."""
    idle: list[Sequence[str]] = []
    if args.tight and not shot.check.weapon.is_grenade:
        idle.append(Shot.tight.names)
    if args.radius is not None and shot.centre is None:
        idle.append(Shot.radius.names)
    if args.shield is not None and not (args.targets or args.against):
        idle.append(Shot.shield.names)
    if args.typed("armored") and not any_seen(shot.marks):
        idle.append(Shot.armored.names)
    return idle
