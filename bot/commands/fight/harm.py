"""Damage, healing and effects by hand. They go through the game's rules all the same."""

from collections.abc import Iterator, Sequence

from bot.arguments import (
    DICE,
    NAME,
    Arguments,
    Number,
    Word,
    flag,
    fold,
    leftovers,
    modifiers,
    not_found,
    option,
    pick,
)
from bot.calls import Call
from bot.commands.book import book, say
from bot.commands.fight.naming import fighter_names, is_fighter, take_name, take_names
from bot.commands.limits import MOST_EFFECTS
from bot.dice import parse_value, roll
from bot.table import effects
from bot.table.fight import ALL_ROLLS, INITIATIVE, AnyFight, AnyFighter, Effect
from bot.table.game import AnyGame, Blow
from bot.wording import Joined, Refusal, Value, Veiled, commas, dots

LARGEST_AMOUNT = 100_000


class Affecting(Arguments):
    names_and_effect = leftovers("wer+effekt who+effect")
    rounds = option("runden rounds", Number(1, 10_000))
    damage = option("schaden damage", DICE, help="damage_per_round")
    all_rolls = modifiers()
    remove = flag("weg remove ende end")


def _blow_of_game(call: Call) -> type[Blow]:
    return call.any_fight()[0].blow


@book.command("fight hit", Blow, arguments_in=_blow_of_game)
def hit(call: Call, args: Blow) -> None:
    game, fight = call.any_fight()
    victims, amount = _whom_and_how_much(call, game, fight, args)
    call.report.lead(say("fight.hit", who=_names(victims), amount=amount), "failure")
    for victim in victims:
        with call.report.only_for(victim.presence):
            game.hit(call, fight, victim, amount, args)


@book.command("fight heal", Blow, arguments_in=_blow_of_game)
def heal(call: Call, args: Blow) -> None:
    game, fight = call.any_fight()
    patients, amount = _whom_and_how_much(call, game, fight, args)
    call.report.lead(say("fight.heal", who=_names(patients), amount=amount), "success")
    for patient in patients:
        with call.report.only_for(patient.presence):
            game.heal(call, fight, patient, amount, args)


hit.suggests(fighter_names)
heal.suggests(fighter_names)


def _whom_and_how_much(
    call: Call, game: AnyGame, fight: AnyFight, args: Blow
) -> tuple[list[AnyFighter], int]:
    words: Sequence[Word] = args.names_and_amount
    # The last word is the amount, unless that was typed as `+5`.
    reserved = 0 if args.amount_modifiers and not _ends_in_number(words) else 1
    named: list[AnyFighter] = []
    while len(words) > reserved and not _starts_amount(call, fight, words[0], named):
        fighters, left = take_name(call, fight, words[: len(words) - reserved])
        named, words = named + fighters, [*left, *words[len(words) - reserved :]]
    if len(words) == 1 and not words[0].text[0].isdigit() and is_fighter(call, fight, words[0]):
        words = words if _is_dice(call, words[0]) else ()
    text = " ".join([*(word.text for word in words), *(f"{n:+}" for n in args.amount_modifiers)])
    if not text:
        raise Refusal(say("fight.how_much"))
    subjects = _subjects(call, fight, named)
    rolled = roll(
        parse_value(text, call.macro), call.dice, purpose="amount", half_up=game.rounds_half_up
    )
    if call.cup.drawn:
        call.report.add(rolled.workings)
    elif rolled.total < 0:
        raise Refusal(say("fight.negative"))
    if rolled.total > LARGEST_AMOUNT:
        raise Refusal(say("fight.too_much", most=LARGEST_AMOUNT))
    call.report.fact(amount=max(0, rolled.total))
    return subjects, max(0, rolled.total)


def _ends_in_number(words: Sequence[Word]) -> bool:
    return bool(words) and words[-1].is_bare and words[-1].text[0].isdigit()


def _starts_amount(call: Call, fight: AnyFight, word: Word, named: list[AnyFighter]) -> bool:
    if named and word.is_bare and not word.text[0].isalpha():
        return True
    return not is_fighter(call, fight, word) and _is_dice(call, word)


def _is_dice(call: Call, word: Word) -> bool:
    try:
        parse_value(word.text, call.macro)
    except Refusal:
        return False
    return True


def _subjects(call: Call, fight: AnyFight, named: list[AnyFighter]) -> list[AnyFighter]:
    """A player who names nobody means their own fighter."""
    subjects = list({each.id: each for each in (*named, *take_names(call, fight, ()))}.values())
    if not subjects and not call.is_gm and (own := call.own_fighter(fight)):
        subjects = [own]
    if not subjects:
        raise Refusal(say("fight.who"))
    for subject in subjects:
        call.require_control(subject)
    call.report.private = all(subject.hidden for subject in subjects)
    return subjects


def _names(fighters: Sequence[AnyFighter]) -> Value:
    return commas(Veiled(fighter, fighter.presence) for fighter in fighters)


@book.command("fight effect", Affecting)
def affect(call: Call, args: Affecting) -> None:
    game, fight = call.any_fight()
    bare = [word for word in args.names_and_effect if word.key is None]
    if not bare:
        raise Refusal(say("fight.effect_missing"))
    bearers = _subjects(call, fight, take_names(call, fight, bare[:-1]))
    if args.remove:
        return _end_effect(call, bearers, bare[-1])
    name, changes = NAME.read(bare[-1]), _modifiers(game, args)
    ends = fight.in_rounds(args.rounds) if args.rounds else None
    for bearer in bearers:
        effect = Effect(name, ends, dict(changes), args.damage)
        bearer.effects = [*(e for e in bearer.effects if fold(e.name) != fold(name)), effect]
        if len(bearer.effects) > MOST_EFFECTS:
            raise Refusal(say("limit.effects", most=MOST_EFFECTS))
    call.report.lead(say("fight.affected", who=_names(bearers), effect=name))
    duration = say("fight.lasts", rounds=args.rounds) if args.rounds else say("fight.until_removed")
    return call.report.add(dots((duration, effects.numbers(game, effect))))


def _effect_keys(game: AnyGame) -> dict[str, str]:
    typed = {name: key for names, key in game.effect_keys.items() for name in names.split()}
    return {**typed, "ini": INITIATIVE}


def _modifiers(game: AnyGame, args: Affecting) -> dict[str, int]:
    keys = _effect_keys(game)
    by_fold = {fold(name): key for name, key in keys.items()}
    found = {ALL_ROLLS: sum(args.all_rolls)} if args.all_rolls else {}
    for word in args.names_and_effect:
        if word.key is not None:
            if fold(word.key) not in by_fold:
                valid = [*keys, *Affecting.rounds.names, *Affecting.damage.names]
                raise not_found(word, valid, say("what.option"), word.key)
            found[by_fold[fold(word.key)]] = Number(-999, 999).read(word)
    return found


def _end_effect(call: Call, bearers: Sequence[AnyFighter], word: Word) -> None:
    for bearer in bearers:
        effect = pick(word, ((each.name, each) for each in bearer.effects), say("what.effect"))
        bearer.effects.remove(effect)
    call.report.lead(Joined((_names(bearers), say("fight.effect_over", effect=effect.name)), ": "))


@affect.suggests
def _fighters_and_keys(call: Call) -> Iterator[str]:
    yield from fighter_names(call)
    yield from (f"{name}:" for name in _effect_keys(call.any_fight()[0]))
