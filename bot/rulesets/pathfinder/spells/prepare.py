"""From what was typed, the table of spells and the map to a spell that is ready to be cast."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from bot.arguments import NAME, Word, fold
from bot.arguments.kinds import localised
from bot.arguments.names import finds_any, join_words
from bot.combat import grid
from bot.combat.board import Board, Cell, Token
from bot.combat.checks import Check
from bot.combat.health import is_gone
from bot.combat.modifiers import Modifier
from bot.combat.movement import DIRECTION, token_of
from bot.combat.secrecy import who_sees_stats
from bot.dice.odds import distribution
from bot.framework import CommandContext
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import CastArgs
from bot.rulesets.pathfinder.body import bonuses, conditions, health
from bot.rulesets.pathfinder.body.health import Condition, condition
from bot.rulesets.pathfinder.damage_types import ENERGY, Energy
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.sheet import SAVE_LABELS, PathfinderFight, PathfinderFighter
from bot.rulesets.pathfinder.spells import areas
from bot.rulesets.pathfinder.spells.areas import Area, Form
from bot.rulesets.pathfinder.spells.book import Spell, spell_named
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Value, dots

_ALL = ("alle", "all")


class Evasion(Enum):
    NONE = auto()
    #: No damage after a save.
    PLAIN = auto()
    #: And only half without one.
    IMPROVED = auto()


@dataclass(frozen=True)
class Victim:
    #: None for a save bonus that was typed as a raw number.
    fighter: PathfinderFighter | None
    name: Value
    #: None if it gets no save, since no DC was named.
    test: d20.Test | None
    lacks_bonus: bool = False
    evasion: Evasion = Evasion.NONE

    @property
    def is_hidden(self) -> bool:
        return self.fighter is not None and self.fighter.hidden

    def evades(self, *, saved: bool | None) -> bool:
        return self.evasion is Evasion.IMPROVED or (self.evasion is Evasion.PLAIN and bool(saved))


@dataclass(frozen=True)
class PreparedSpell:
    actor: PathfinderFighter | None
    title: Value
    damage: str | None
    energy: Energy | None
    level: int | None
    #: With the cell that it is aimed at, if the map has chosen the victims.
    area: tuple[Area, Cell] | None
    #: The hidden come last, so that typed dice and the order of the others tell nothing.
    victims: Sequence[Victim]

    @property
    def check(self) -> Check[d20.Roll]:
        """The first victim's save. The saves do not bear on each other, so the rest are advice."""
        seen = [each for each in self.victims if not each.is_hidden]
        tests = [(each.name, each.test) for each in seen if each.test]
        name, first = tests[0] if tests else ("", d20.Test([], None))
        return Check(
            dots((self.title, name)),
            partial(d20.decide, first),
            {"success": say("cast.saved"), "failure": say("cast.failed")},
            who_sees_stats(*(each.fighter for each in seen)),
            advice=partial(_chance_of_each, tests[1:]),
            odds_refusal="" if tests else say("cast.odds_need_save"),
        )


def _chance_of_each(tests: Sequence[tuple[Value, d20.Test]]) -> list[Value]:
    def chance(test: d20.Test) -> float:
        return distribution(lambda dice: d20.decide(test, dice).succeeded).p.get(True, 0.0)

    return [say("cast.chance", who=name, p=chance(test)) for name, test in tests]


def prepare(ctx: CommandContext, args: CastArgs) -> PreparedSpell:
    actor, fight = ctx.fighters.actor(GAME), ctx.fight.running(GAME)
    health.require_conscious(ctx, actor)
    words, aim, energy = _sort_words(ctx, args, fight)
    name = NAME.read(join_words(words)) if words else ""
    known = spell_named(ctx.rules, name)
    fighters, area = ctx.fighters.targets(GAME), _area(args, known)
    aimed, board = None, fight.board if fight else None
    if fight and board and area and (cell := _aim(ctx, fight, board, actor, aim, fighters)):
        fighters, aimed = _caught(ctx, fight, board, actor, area, cell), (area, cell)
    elif aim and fight and finds_any(aim.text, ctx.fighters.names()):
        fighters = fighters or [ctx.fighters.named(fight, aim)]  # With no area, it is the target.
    elif aim:
        raise Refusal(say("cast.aim_needs_area"), aim)
    victims = [_victim(ctx, args, each) for each in sorted(fighters, key=lambda each: each.hidden)]
    title: Value = name or (say("cast.breath") if args.breath else say("cast.spell"))
    return PreparedSpell(
        actor,
        localised([known.german, known.english]) if known else title,
        _damage(args, known),
        args.energy or energy or (known.energy if known else None),
        known.level if known and args.level is None else args.level,
        aimed,
        [*_raw_victims(args), *victims],
    )


def _sort_words(
    ctx: CommandContext, args: CastArgs, fight: PathfinderFight | None
) -> tuple[list[Word], Word | None, Energy | None]:
    """The spell's name, and a cell or an energy that stands bare behind it."""
    words, aim, energy = list(args.spell), args.aim, None
    while words and words[-1].is_bare and not spell_named(ctx.rules, join_words(words).text):
        last = words[-1]
        if aim is None and fight and (Cell.parse(last.text) or last.text in DIRECTION):
            aim = words.pop()
        elif energy is None and last.text in ENERGY:
            energy = ENERGY.read(words.pop())
        elif any(map(str.isdigit, last.text)):
            raise Refusal(say("cast.stray_word", word=last.text), last)
        else:
            break
    return words, aim, energy


def _area(args: CastArgs, known: Spell | None) -> Area | None:
    sizes = {Form.BURST: args.burst, Form.CONE: args.cone, Form.LINE: args.line}
    typed = [Area(form, feet) for form, feet in sizes.items() if feet]
    if len(typed) > 1:
        raise Refusal(say("cast.one_area"))
    return typed[0] if typed else Area(known.shape, known.feet) if known else None


def _damage(args: CastArgs, known: Spell | None) -> str | None:
    dice = args.damage
    if dice is None and known:
        if args.caster_level is None:
            raise Refusal(say("cast.damage_missing", die=known.die))
        dice = f"{min(args.caster_level, known.most_dice)}d{known.die}"
    if dice is None and args.more:
        raise Refusal(say("cast.stray_word", word=f"{args.more[0]:+}"))
    return dice and dice + "".join(f"{amount:+}" for amount in args.more)


def _aim(
    ctx: CommandContext,
    fight: PathfinderFight,
    board: Board,
    actor: PathfinderFighter | None,
    word: Word | None,
    targets: Sequence[PathfinderFighter],
) -> Cell | None:
    """What `auf:` names, or else a single target. Several targets are just those."""
    if word is None:
        return board.cell_of(targets[0].id) if len(targets) == 1 else None
    if (cell := Cell.parse(word.text)) and cell in board:
        return cell
    if actor and word.text in DIRECTION and DIRECTION.read(word) in grid.directions(board.shape):
        own = token_of(board, actor)
        cell = own.cell
        while cell in board.footprint(own):
            cell = grid.step(board.shape, cell, DIRECTION.read(word))
        return cell
    return token_of(board, ctx.fighters.named(fight, word)).cell


def _caught(
    ctx: CommandContext,
    fight: PathfinderFight,
    board: Board,
    actor: PathfinderFighter | None,
    area: Area,
    aim: Cell,
) -> list[PathfinderFighter]:
    if actor not in fight.fighters and not ctx.rights.is_gm:
        raise Refusal(say("cast.join_first"))
    caster = board.tokens.get(actor.id) if actor else None
    if area.form is not Form.BURST and (caster is None or aim in board.footprint(caster)):
        raise Refusal(say("cast.needs_direction"))
    if area.form is Form.BURST and caster and not board.in_sight(caster, Token(aim)):
        ctx.forbid(say("attack.wall", target=aim))
    cells = areas.cells_of(board, area, caster, aim)
    inside = (each for each in fight.fighters if not cells.isdisjoint(board.cells_of(each.id)))
    present = (each for each in inside if not is_gone(each))
    return [each for each in present if condition(ctx.rules, each.stats) is not Condition.DEAD]


def _save(args: CastArgs, steps: Sequence[Modifier]) -> d20.Test | None:
    if args.difficulty is None:
        return None
    return d20.Test(steps, args.difficulty, twenty_succeeds=True, one_fails=True)


def _raw_victims(args: CastArgs) -> list[Victim]:
    label, evaders = SAVE_LABELS[args.save or "reflex"], {fold(word.text) for word in args.evaders}
    return [
        Victim(
            None,
            say("cast.number", number=number),
            _save(args, [Modifier(bonus, label)]),
            evasion=Evasion.PLAIN if evaders & {str(number), *_ALL} else Evasion.NONE,
        )
        for number, bonus in enumerate(args.save_bonuses, 1)
    ]


def _victim(ctx: CommandContext, args: CastArgs, fighter: PathfinderFighter) -> Victim:
    save = args.save or "reflex"
    stored = getattr(fighter.stats, save)
    steps = [
        Modifier(stored or 0, SAVE_LABELS[save]),
        *bonuses.on_save(ctx.rules, fighter, (), save),
    ]
    is_able = save == "reflex" and not conditions.has(ctx.rules, fighter, conditions.HELPLESS)
    evasion = _evasion(ctx, args, fighter)
    return Victim(
        fighter, fighter, _save(args, steps), stored is None, evasion if is_able else Evasion.NONE
    )


def _evasion(ctx: CommandContext, args: CastArgs, fighter: PathfinderFighter) -> Evasion:
    if fighter.stats.has("verbessertes-entrinnen improved-evasion"):
        return Evasion.IMPROVED
    fight = ctx.fight.require(GAME)
    names = [word for word in args.evaders if not word.text.isdecimal()]
    is_named = any(fold(w.text) in _ALL or ctx.fighters.named(fight, w) is fighter for w in names)
    return Evasion.PLAIN if is_named or fighter.stats.has("entrinnen evasion") else Evasion.NONE
