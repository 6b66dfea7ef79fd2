"""The commands around the attack: targets, movement, the first strike, the GM's verdict."""

from bot.arguments import SWITCH, Arguments, Choice, positional, required, words
from bot.arguments.names import join_words
from bot.calls import Access, Call
from bot.rulesets.tiriel import harm, pace, rounds
from bot.rulesets.tiriel.book import book, say
from bot.rulesets.tiriel.game import GAME
from bot.rulesets.tiriel.pace import PHASES, Pace
from bot.rulesets.tiriel.rounds import DEXTERITY_DICE, FIRST_STRIKE
from bot.rulesets.tiriel.state import SQUARES, VALUE, TirielFight, TirielFighter
from bot.table import movement
from bot.table.board import Board
from bot.wording import Refusal, Value, commas
from grammar.command import quote

MOST_ENTRANTS = 20
PACE = Choice({"ruhig calm": Pace.CALM, "eilig hasty": Pace.HASTY, "voll full": Pace.FULL})


class Aiming(Arguments):
    enemy = words("wen whom")


class Moving(Arguments):
    squares = positional("felder squares", SQUARES)
    pace = positional("gangart pace", PACE)


class Contest(Arguments):
    values = words("werte values")


class Verdict(Arguments):
    verdict = required("schaden damage", SWITCH)


@book.command("tiriel target", Aiming)
def aim(call: Call, args: Aiming) -> None:
    fight = call.need_fight(GAME)
    actor = call.need_fighter(GAME)
    target = call.fighter(fight, join_words(args.enemy)) if args.enemy else call.target(GAME)
    if target is None or target is actor:
        raise Refusal(say("target.whom"))
    actor.last_target = target.id
    call.report.private = actor.hidden or target.hidden
    call.report.lead(say("target.chosen", who=actor, target=target))
    call.report.cite(PHASES)
    call.report.fact(target=target.name)
    if fight.board and (cells := fight.board.distance_between(actor.id, target.id)):
        call.report.add(movement.length(GAME, call.rules, cells))


@aim.suggests
def _fighters(call: Call) -> list[str]:
    return [quote(name) for name in call.fighter_names()]


@book.command("tiriel move", Moving, bare_targets_beside=lambda call: PACE.choices)
def move(call: Call, args: Moving) -> None:
    fight = call.need_fight(GAME)
    if fight.board is None or args.squares is not None:
        _declare(call, fight, call.need_fighter(GAME), args)
        return
    if call.is_gm and not args.actor:
        movers = [each for each in fight.fighters if not each.player and not each.stats.is_out]
    else:
        movers = [call.need_fighter(GAME)]
    if target := call.target(GAME):
        movers = [each for each in movers if each is not target]
        for each in movers:
            each.last_target = target.id
    gait = args.pace or Pace.HASTY
    stayed = [_advance(call, fight, fight.board, each, gait) for each in movers]
    if None not in stayed:
        raise Refusal(stayed[0] if len(stayed) == 1 and stayed[0] else say("move.nobody"))
    call.report.private = all(
        each.hidden for each, why in zip(movers, stayed, strict=True) if why is None
    )


def _declare(call: Call, fight: TirielFight, mover: TirielFighter, args: Moving) -> None:
    """A move that no map has measured."""
    if (squares := args.squares) is None:
        if args.pace is None:
            raise Refusal(say("move.how_far"))
        if (squares := _squares_left(call, mover, args.pace)) is None:
            raise Refusal(say("move.needs_speed", who=mover))
    call.report.private = mover.hidden
    call.report.lead(say("move.declared", who=mover, squares=squares))
    pace.count_move(call, fight, mover, squares)
    if fight.board and (cell := fight.board.cell_of(mover.id)):
        call.report.add(say("move.token_stays", cell=cell))


def _squares_left(call: Call, mover: TirielFighter, gait: Pace) -> int | None:
    stats = mover.stats
    if stats.speed is None:
        return None
    return max(0, pace.limits(call.rules, stats.speed)[gait] - stats.moved)


def _advance(
    call: Call, fight: TirielFight, board: Board, mover: TirielFighter, gait: Pace
) -> Value | None:
    """Walk toward the target as far as the pace allows, or give the reason for staying."""
    target, most = rounds.intended(fight, mover), _squares_left(call, mover, gait)
    if target is None or not {mover.id, target.id} <= board.tokens.keys():
        return say("move.no_target", who=mover)
    if most is None:
        return say("move.needs_speed", who=mover)
    way = movement.approach(call, GAME, fight, mover, target, most)
    if way is None or not way.steps:
        return say("move.stays", who=mover, target=target)
    call.report.section()
    facing = board.direction(way.cells[-1], board.tokens[target.id].cell)
    movement.travel(call, GAME, fight, mover, way, facing)
    return None


@book.command("tiriel dexterity", Contest)
def dexterity(call: Call, args: Contest) -> None:
    values = [VALUE.read(word) for word in args.values]
    if not 2 <= len(values) <= MOST_ENTRANTS:
        raise Refusal(say("first.values", most=MOST_ENTRANTS))
    entrants = [(str(number), value) for number, value in enumerate(values, 1)]
    ranked = rounds.rank_by_rolling(call.dice, call.rules.get(DEXTERITY_DICE), entrants)
    call.report.lead(say("first.winner", number=ranked[0][0] + 1))
    results = (
        rounds.result(say("first.entrant", number=index + 1, value=values[index]), totals)
        for index, totals in ranked
    )
    call.report.add(commas(results), FIRST_STRIKE)
    call.report.fact(order=[index + 1 for index, _ in ranked])


@book.command("tiriel critical", Verdict, access=Access.GM, fixable=False)
def critical(call: Call, args: Verdict) -> None:
    fight, named = call.need_fight(GAME), call.target(GAME)
    question = call.take_question(GAME, lambda hit: named is None or hit.victim == named.id)
    if (victim := fight.fighter(question.detail.victim) if question else named) is None:
        raise Refusal(say("critical.none_open"))
    harm.settle_critical(call, victim, is_damage=args.verdict)
