"""Damage and healing by hand. They go through the game's rules all the same."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.arguments import Word, fold
from bot.combat.fight import AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.parts import DamageArgs
from bot.commands.fight.names import fighter_names, is_fighter, subjects_of, take_name, take_names
from bot.commands.fight.no_fight import fight_or_party, game_in_play
from bot.commands.wording import say
from bot.dice import parse_value, roll
from bot.framework import command
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, Restricted, Value, commas

LARGEST_AMOUNT = 100_000
IN_FULL = ("voll", "ganz", "komplett", "vollstaendig", "full", "fully", "max", "completely")


def _arguments_of_game(ctx: SharedCommandContext) -> type[DamageArgs]:
    return game_in_play(ctx).health.arguments


@command("fight hit", DamageArgs, arguments_in=_arguments_of_game)
def hit(ctx: SharedCommandContext, args: DamageArgs) -> None:
    with fight_or_party(ctx) as (game, fight):
        victims, amount = _whom_and_how_much(ctx, game, fight, args)
        ctx.report.lead(say("fight.hit", who=names_of(victims), amount=amount), "mixed")
        for victim in victims:
            with ctx.report.acting(victim):
                game.health.hit(ctx, fight, victim, amount, args)


@command("fight heal", DamageArgs, arguments_in=_arguments_of_game)
def heal(ctx: SharedCommandContext, args: DamageArgs) -> None:
    with fight_or_party(ctx, heals=True) as (game, fight):
        if any(_says_in_full(ctx, fight, word) for word in args.names_and_amount):
            _heal_in_full(ctx, game, fight, args)
            return
        patients, amount = _whom_and_how_much(ctx, game, fight, args)
        ctx.report.lead(say("fight.heal", who=names_of(patients), amount=amount), "success")
        for patient in patients:
            with ctx.report.acting(patient):
                game.health.heal(ctx, fight, patient, amount, args)


def _says_in_full(ctx: SharedCommandContext, fight: AnyFight, word: Word) -> bool:
    name = fold(word.text)
    return name in IN_FULL and not (is_fighter(ctx, fight, word) or ctx.macro(name))


def _heal_in_full(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, args: DamageArgs
) -> None:
    """By as much as the emptiest track lacks."""
    names = [word for word in args.names_and_amount if not _says_in_full(ctx, fight, word)]
    patients = affected(ctx, fight, take_names(ctx, fight, names))
    ctx.report.lead(say("fight.heal_in_full", who=names_of(patients)), "success")
    for patient in patients:
        tracks = game.health.status(ctx.rules, patient.stats).tracks
        amount = max([0, *(track.full - track.now for _, track in tracks)])
        with ctx.report.acting(patient):
            game.health.heal(ctx, fight, patient, amount, args)


hit.suggests(fighter_names)
heal.suggests(fighter_names)


def _whom_and_how_much(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, args: DamageArgs
) -> tuple[list[AnyFighter], int]:
    named, words = _names_and_amount(ctx, game, fight, args)
    text = " ".join([*(word.text for word in words), *(f"{n:+}" for n in args.amount_modifiers)])
    if not text:
        raise Refusal(say("fight.how_much"))
    subjects = affected(ctx, fight, named)
    rolled = roll(
        parse_value(text, ctx.macro), ctx.dice, purpose="amount", half_up=game.rounds_half_up
    )
    if ctx.dice.drawn:
        ctx.report.add(rolled.workings)
    elif rolled.total < 0:
        raise Refusal(say("fight.negative"))
    if rolled.total > LARGEST_AMOUNT:
        raise Refusal(say("fight.too_much", most=LARGEST_AMOUNT))
    ctx.report.fact(amount=max(0, rolled.total))
    return subjects, max(0, rolled.total)


def _names_and_amount(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, args: DamageArgs
) -> tuple[list[AnyFighter], Sequence[Word]]:
    plain = game.health.plain_damage
    words: Sequence[Word] = [replace(w, text=plain(w.text)) for w in args.names_and_amount]
    if len(words) > 1 and _is_amount(ctx, fight, words[0]) and is_fighter(ctx, fight, words[1]):
        words = [*words[1:], words[0]]
    # The last word is the amount, unless that was typed as `+5`.
    reserved = 0 if args.amount_modifiers and not _ends_in_number(words) else 1
    named: list[AnyFighter] = []
    while len(words) > reserved and not _starts_amount(ctx, fight, words[0], named):
        fighters, left = take_name(ctx, fight, words[: len(words) - reserved])
        named, words = named + fighters, [*left, *words[len(words) - reserved :]]
    is_name = len(words) == 1 and is_fighter(ctx, fight, words[0])
    return named, () if is_name and not _is_dice(ctx, words[0]) else words


def _ends_in_number(words: Sequence[Word]) -> bool:
    return bool(words) and words[-1].is_bare and words[-1].text[0].isdigit()


def _starts_amount(
    ctx: SharedCommandContext, fight: AnyFight, word: Word, named: list[AnyFighter]
) -> bool:
    if named and word.is_bare and not word.text[0].isalpha():
        return True
    return _is_amount(ctx, fight, word)


def _is_amount(ctx: SharedCommandContext, fight: AnyFight, word: Word) -> bool:
    return not is_fighter(ctx, fight, word) and _is_dice(ctx, word)


def _is_dice(ctx: SharedCommandContext, word: Word) -> bool:
    try:
        parse_value(word.text, ctx.macro)
    except Refusal:
        return False
    return True


def affected(
    ctx: SharedCommandContext, fight: AnyFight, named: Sequence[AnyFighter]
) -> list[AnyFighter]:
    """What befalls only hidden fighters is told privately."""
    if not (subjects := subjects_of(ctx, fight, named)):
        raise Refusal(say("fight.who"))
    ctx.report.private = all(subject.hidden for subject in subjects)
    return subjects


def names_of(fighters: Sequence[AnyFighter]) -> Value:
    return commas(Restricted(fighter, fighter.visible_to) for fighter in fighters)
