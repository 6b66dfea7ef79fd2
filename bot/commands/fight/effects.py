"""`/fight effect`: giving fighters an effect, and ending one."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.arguments import (
    DICE,
    NAME,
    WORD,
    Arguments,
    Kind,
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
from bot.arguments.everyday import OPENERS
from bot.arguments.kinds import localised
from bot.arguments.names import exact_form, join_words, nearest
from bot.combat import effects
from bot.combat.fight import ALL_ROLLS, INITIATIVE, MOST_EFFECTS, AnyFight, AnyFighter, Effect
from bot.combat.game import AnyGame
from bot.combat.secrecy import who_sees_stats
from bot.commands.fight.damage import affected, names_of
from bot.commands.fight.effect_phrases import with_plain_options
from bot.commands.fight.names import fighter_names, is_fighter, take_name, take_names
from bot.commands.fight.no_fight import fight_or_party, game_in_play
from bot.commands.fight.typed_dice import MOST_ROUNDS, ROUNDS
from bot.commands.wording import say
from bot.dice import roll
from bot.framework import command
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import EVERYONE, Ambiguity, Joined, Reading, Refusal, Value, commas, dots
from grammar.command import quote

#: A shorter word is one slip away from too many others.
SHORTEST_SLIP = 4
_AND = ("und", "and", "&")
_BEFORE_BEARER = (*OPENERS, "to", "bei", "von", "from")
_AMOUNT = Number(-999, 999)


class Affecting(Arguments):
    names_and_effect = leftovers("wer+effekt who+effect")
    rounds = option("runden rounds dauer duration", ROUNDS)
    damage = option("schaden damage", DICE, help="damage_per_round")
    all_rolls = modifiers()
    bonus_type = option("typ type", WORD)
    remove = flag("weg remove entfernen ende end aus off")


def _keys(ctx: SharedCommandContext, text: str) -> dict[str, Kind[Any]]:
    return {fold(name): _AMOUNT for name in _effect_keys(game_in_play(ctx))}


def _rewrite(ctx: SharedCommandContext, text: str) -> str:
    return with_plain_options(text, _keys(ctx, text))


@command("fight effect", Affecting, always_public=True, keys=_keys, rewrite=_rewrite)
def affect(ctx: SharedCommandContext, args: Affecting) -> None:
    with fight_or_party(ctx) as (game, fight):
        _give_or_end(ctx, game, fight, args)


def _give_or_end(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, args: Affecting
) -> None:
    named, word = _names_and_effect(ctx, fight, args)
    bearers = affected(ctx, fight, named)
    if args.remove:
        _end_effect(ctx, game, bearers, word)
        return
    name, changes = NAME.read(word), _modifiers(game, args)
    rounds = _rounds(ctx, args)
    ends = fight.in_rounds(rounds) if rounds else None
    bonus_type, identity = _bonus_type(game, args, changes), game.effects.identity
    damage = args.damage and game.health.plain_damage(args.damage)
    for bearer in bearers:
        effect = Effect(name, ends, dict(changes), damage, bonus_type)
        others = (e for e in bearer.effects if identity(e.name) != identity(name))
        bearer.effects = [*others, effect]
        if len(bearer.effects) > MOST_EFFECTS:
            raise Refusal(say("limit.effects", most=MOST_EFFECTS))
    audience = who_sees_stats(*bearers)
    ctx.report.hides_input |= bool(changes) and audience != EVERYONE
    ctx.report.lead(say("fight.affected", who=names_of(bearers), effect=name))
    duration = say("fight.lasts", rounds=rounds) if rounds else say("fight.until_removed")
    ctx.report.add(dots((duration, effects.numbers(game, effect, audience))))
    if fight is not ctx.fight.stored and (args.rounds or args.damage):
        ctx.report.add(say("party.rounds_count_later"))


def _rounds(ctx: SharedCommandContext, args: Affecting) -> int | None:
    if not isinstance(args.rounds, str):
        return args.rounds
    rolled = roll(args.rounds, ctx.dice, purpose="rounds")
    ctx.report.add(rolled.workings)
    return min(max(1, rolled.total), MOST_ROUNDS)


def _names_and_effect(
    ctx: SharedCommandContext, fight: AnyFight, args: Affecting
) -> tuple[list[AnyFighter], Word]:
    """The effect's name begins with the first word that is no fighter, nor a slip for one."""
    words: Sequence[Word] = [word for word in args.names_and_effect if word.key is None]
    words = _names_first(ctx, fight, words)
    if (name := _name_by_modifiers(ctx, args)) and _is_one_fighter(ctx, words):
        return take_names(ctx, fight, words), name
    named: list[AnyFighter] = []
    while len(words) > 1 and (not (named or args.targets) or _means_fighter(ctx, fight, words[0])):
        fighters, left = take_name(ctx, fight, words[:-1])
        named, words = named + fighters, [*left, words[-1]]
        if len(words) > 2 and words[0].text in _AND and is_fighter(ctx, fight, words[1]):
            words = words[1:]
    is_only_a_name = ctx.rights.is_gm and not (named or args.targets or args.actor)
    if not words or (is_only_a_name and is_fighter(ctx, fight, words[0])):
        raise Refusal(say("fight.effect_missing"))
    if words[-1].is_bare and words[-1].text.isdecimal():
        raise _rounds_or_name(words)
    return named, join_words(words)


def _name_by_modifiers(ctx: SharedCommandContext, args: Affecting) -> Word | None:
    """For an effect that is only typed as `at:-2 pa:-2`. It tells no number."""
    keyed = [word for word in args.names_and_effect if word.key]
    if not (keyed or args.all_rolls) or args.remove:
        return None
    is_bad = sum(args.all_rolls) < 0 or any(word.text[:1] in "-−–" for word in keyed)
    kind = ctx.plain(say("fight.penalty" if is_bad else "fight.bonus"))
    return Word(f"{kind} {'/'.join((word.key or '').upper() for word in keyed)}".strip())


def _is_one_fighter(ctx: SharedCommandContext, words: Sequence[Word]) -> bool:
    names = map(exact_form, ctx.fighters.names())
    return bool(words) and exact_form(join_words(words).text) in names


def _names_first(
    ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]
) -> Sequence[Word]:
    """`stunned on Goblin 1` as `Goblin 1 stunned`."""
    if ctx.args.targets or not words or is_fighter(ctx, fight, words[0]):
        return words
    for at in range(1, len(words) - 1):
        if fold(words[at].text) in _BEFORE_BEARER and is_fighter(ctx, fight, words[at + 1]):
            return [*words[at + 1 :], *words[:at]]
    return words


def _rounds_or_name(words: Sequence[Word]) -> Refusal:
    number, name = words[-1], join_words(words)
    reason = say("fight.rounds_or_name", number=number.text)
    if len(words) == 1 or name.typed.split() != name.text.split():  # Options stand in between.
        return Refusal(reason, number)
    lasting = f"{join_words(words[:-1]).typed} runden:{number.text}"
    readings = [
        Reading(say("fight.lasts", rounds=int(number.text[:9])), lasting),
        Reading(name.text, quote(name.text)),
    ]
    return Ambiguity(reason, name, readings)


def _means_fighter(ctx: SharedCommandContext, fight: AnyFight, word: Word) -> bool:
    stems = [name.rstrip("0123456789 ") for name in ctx.fighters.names()]
    is_slip = len(word.text) >= SHORTEST_SLIP and nearest(word.text, stems, most_edits=1)
    is_short_form = word.text[-1:].isdigit() and not word.text.isdecimal()
    return is_fighter(ctx, fight, word) or bool(is_slip) or is_short_form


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
            found[by_fold[fold(word.key)]] = _AMOUNT.read(word)
    return found


def _bonus_type(game: AnyGame, args: Affecting, changes: dict[str, int]) -> str | None:
    if args.bonus_type is None:
        return None
    if game.effects.bonus_types is None:
        raise Refusal(say("fight.no_bonus_types", game=game.title), args.bonus_type)
    if not changes:
        raise Refusal(say("fight.type_of_nothing"), args.bonus_type)
    return game.effects.bonus_types.read(args.bonus_type)


def _end_effect(
    ctx: SharedCommandContext, game: AnyGame, bearers: Sequence[AnyFighter], word: Word
) -> None:
    identity = game.effects.identity
    for bearer in bearers:
        named = [(each.name, each) for each in bearer.effects]
        same = (each for name, each in named if identity(name) == identity(word.text))
        effect = next(same, None) or pick(word, named, say("what.effect"))
        bearer.effects.remove(effect)
    ctx.report.lead(Joined((names_of(bearers), say("fight.effect_over", effect=effect.name)), ": "))


@affect.suggests
def _fighters_and_keys(ctx: SharedCommandContext) -> Iterator[str]:
    yield from fighter_names(ctx)
    yield from (f"{name}:" for name in _effect_keys(game_in_play(ctx)))


@affect.explains
def _keys_of_the_game(ctx: SharedCommandContext) -> Iterator[Value]:
    game, _ = ctx.fight.require_any(even_paused=True)
    keys = (say("help.key", name=localised(names.split())) for names in (*game.effect_keys, "ini"))
    yield say("help.effect_keys", game=game.title, names=commas(keys))
