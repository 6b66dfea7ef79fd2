"""Weapons and targets that are named without `waffe:` and `ziel:`, in any order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.arguments import Arguments, Word, find, fold, not_found
from bot.arguments.binding import signature_of
from bot.arguments.names import join_words
from bot.arguments.params import Role
from bot.calls import Call
from bot.rulesets.pathfinder.book import say
from bot.rulesets.pathfinder.game import GAME

MOST_WORDS = 6


def take_names(call: Call, words: Sequence[Word], weapons: Sequence[str] = ()) -> list[Word]:
    """Add the fighters among `words` to the command's targets, and give those that are weapons."""
    fight = call.fight_of(GAME)
    fighters = [each.name for each in call.visible(fight)] if fight else []
    chosen, targets = [], list(call.args.targets)
    for name in _names(words, [*weapons, *fighters]):
        if _fits(name, weapons) and fold(name.text) not in map(fold, fighters):
            chosen.append(name)
        elif _fits(name, fighters):
            targets.append(name)
        else:
            flags = signature_of(type(call.args)).names(Role.FLAG)
            raise not_found(name, [*weapons, *fighters, *flags], say("what.name"))
    if targets:
        vars(call.args)[Arguments.targets.attribute] = tuple(latest(call, targets))
    return chosen


def latest(call: Call, words: Sequence[Word]) -> list[Word]:
    """What a `/fix` names takes the place of what was named before."""
    for text in reversed(call.replay.texts if call.replay else ()):
        if named := [word for word in words if word.source == text]:
            return named
    return list(words)


def _names(words: Sequence[Word], known: Sequence[str]) -> Iterator[Word]:
    """Commas part names, and a name takes as many words as still fit a known one."""
    parts = [
        replace(word, text=part)
        for word in words
        for part in ([word.text] if word.quoted else word.text.split(","))
        if part
    ]
    while parts:
        lengths = range(min(len(parts), MOST_WORDS), 1, -1)
        length = next((n for n in lengths if _fits(join_words(parts[:n]), known)), 1)
        yield join_words(parts[:length])
        parts = parts[length:]


def _fits(word: Word, names: Sequence[str]) -> bool:
    return bool(find(word.text, ((name, name) for name in names)))
