"""Dice where a fighter's number is expected: `ini:1d20+2`, `hp:2d8+4`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.arguments import Kind, Number, Several, Word, fold
from bot.arguments.kinds import DASHES
from bot.combat import fields, initiative
from bot.combat.checks import about
from bot.combat.fight import AnyFighter, InitiativeDice
from bot.combat.game import AnyGame
from bot.combat.rolled_values import roll_value
from bot.commands.wording import say
from bot.dice import parse_value
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, Value

MOST_ROUNDS = 10_000
_DIE = re.compile(r"(?<![a-z])[dw][0-9%f(]", re.IGNORECASE)
_CHANGE = re.compile(r"[+-]=")


class Initiative(Kind[int | str]):
    """The result, or dice that give it. `ini:+3` would silently make a bonus the whole of it."""

    def read(self, word: Word) -> int | str:
        if word.text.startswith("+"):
            raise Refusal(say("fight.ini_is_result"), word)
        if _DIE.search(word.text):
            return str(parse_value(word.text))
        try:
            return Number(-initiative.LARGEST, initiative.LARGEST).read(word)
        except Refusal:
            raise self.misfit(word) from None

    def expected(self) -> Value:
        return say("fight.number_or_dice", low=-initiative.LARGEST, high=initiative.LARGEST)


class Rounds(Kind[int | str]):
    """A duration, or dice that give it."""

    def read(self, word: Word) -> int | str:
        if _DIE.search(word.text):
            return str(parse_value(word.text))
        return Number(1, MOST_ROUNDS).read(word)

    def expected(self) -> Value:
        return say("fight.number_or_dice", low=1, high=MOST_ROUNDS)

    @property
    def is_dice(self) -> bool:
        return False  # Bare dice are never a duration.


INITIATIVE, ROUNDS = Initiative(), Rounds()


def give_initiative_dice(
    ctx: SharedCommandContext, game: AnyGame, fighter: AnyFighter, dice: str
) -> None:
    """Their first roll replaces the whole of the present initiative, as a typed number does."""
    fighter.initiative_dice = InitiativeDice(dice, game.turns.initiative(ctx.rules, fighter))


def is_change(word: Word) -> bool:
    """Whether it counts from the present value, as `+=2` and `-=1d6` do."""
    return bool(_CHANGE.match(word.text.translate(DASHES)))


def rolled_change(
    ctx: SharedCommandContext, game: AnyGame, fighter: AnyFighter, word: Word
) -> Word:
    """`-=1d6` as `-=4`. A roll below 0 changes nothing."""
    sign, amount = word.text[:2], word.text[2:]
    if not _DIE.search(amount):
        return word
    total = roll_value(ctx, game, fighter, word.key or "", amount)
    return replace(word, text=f"{sign}{max(0, total)}")


def has_dice(game: AnyGame, word: Word) -> bool:
    """Whether it gives dice for a track. Other dice, such as a weapon's, are stored unrolled."""
    return bool(_DIE.search(word.text) and fields.track_named(game.sheet.fields, word.key or ""))


def with_tracks_rolled(
    ctx: SharedCommandContext,
    game: AnyGame,
    fighter: AnyFighter,
    values: Sequence[Word],
    *,
    unhurt: bool = False,
) -> list[Word]:
    """`values` with numbers for the dice. With `unhurt`, a rolled value is the maximum too."""
    maxima = {fold(word.key or "") for word in values}
    rolled = []
    for word in values:
        if not has_dice(game, word):
            rolled.append(word)
        elif is_change(word):
            rolled.append(rolled_change(ctx, game, fighter, word))
        else:
            fills = unhurt and fold(f"max{word.key}") not in maxima
            rolled.append(_rolled_level(ctx, game, fighter, word, is_maximum_too=fills))
    return rolled


def _rolled_level(
    ctx: SharedCommandContext,
    game: AnyGame,
    fighter: AnyFighter,
    word: Word,
    *,
    is_maximum_too: bool,
) -> Word:
    """A slash parts the value from the maximum, as between numbers."""
    if word.text.startswith("+"):
        raise Refusal(say("fight.set_or_add_dice", name=word.key or "", dice=word.text[1:]), word)
    parts = [
        str(_at_least_one(ctx, fighter, roll_value(ctx, game, fighter, word.key or "", part)))
        if _DIE.search(part)
        else part
        for part in word.text.split("/")
    ]
    field = fields.track_named(game.sheet.fields, word.key or "")
    if is_maximum_too and len(parts) == 1 and field and isinstance(field.kind, Several):
        parts *= 2
    return replace(word, text="/".join(parts))


def _at_least_one(ctx: SharedCommandContext, fighter: AnyFighter, total: int) -> int:
    """A track of 0 would read as having none at all."""
    if total < 1:
        ctx.report.add(about(fighter, say("fight.at_least_one")), audience=fighter.stats_visible_to)
    return max(1, total)
