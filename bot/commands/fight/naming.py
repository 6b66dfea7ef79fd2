"""Reading fighters' names out of a row of words, and giving out names that are free."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from bot.arguments import Word, find, fold
from bot.arguments.kinds import LONGEST_NAME
from bot.arguments.names import join_words
from bot.arguments.targets import LONGEST_UNQUOTED_NAME
from bot.calls import Call
from bot.table.fight import AnyFight, AnyFighter
from grammar.command import quote


def fighter_names(call: Call) -> Iterator[str]:
    return map(quote, call.fighter_names())


def is_fighter(call: Call, fight: AnyFight, word: Word) -> bool:
    named = [(each.name, each) for each in call.visible(fight)]
    return word.key is None and bool(find(word.text.split(",")[0], named))


def take_name(
    call: Call, fight: AnyFight, words: Sequence[Word]
) -> tuple[list[AnyFighter], Sequence[Word]]:
    """The fighters that the first words name (`Goblin 2`, `g1,g2`), and the words after them."""
    names = {fold(each.name) for each in call.visible(fight)}
    for length in range(min(len(words), LONGEST_UNQUOTED_NAME), 0, -1):
        joined = join_words(words[:length])
        is_one_name = all(word.key is None for word in words[:length]) and "," not in joined.text
        if fold(joined.text) in names and (is_one_name or words[0].quoted):
            return [call.fighter(fight, joined)], words[length:]
    first = words[0]
    parts = [first.text] if first.quoted else filter(None, first.text.split(","))
    return [call.fighter(fight, replace(first, text=part)) for part in parts], words[1:]


def take_names(call: Call, fight: AnyFight, words: Sequence[Word]) -> list[AnyFighter]:
    """Those that `words` and `ziel:` name, each once."""
    named = [call.fighter(fight, word) for word in call.args.targets]
    call.used_targets = True
    while words:
        fighters, words = take_name(call, fight, words)
        named += fighters
    return list({fighter.id: fighter for fighter in named}.values())


def numbered(fight: AnyFight, name: str) -> Iterator[str]:
    """`Goblin 1`, `Goblin 2` and so on, as far as they are free."""
    stem = re.sub(r" \d+$", "", name)[: LONGEST_NAME - 4]
    taken = {fold(fighter.name) for fighter in fight.fighters}
    first = 2 if fold(stem) in taken else 1
    return (f"{stem} {n}" for n in count(first) if fold(f"{stem} {n}") not in taken)


def bearer_of(fight: AnyFight, name: str) -> AnyFighter | None:
    return next((each for each in fight.fighters if fold(each.name) == fold(name)), None)
