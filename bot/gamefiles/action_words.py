"""Which action, weapon or skill the words of `/do` mean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.arguments import SWITCH, Word, everyday, find, fold, not_found
from bot.arguments.chatter import SEPARABLE_PREFIXES, is_chatter, is_form_of, is_striking
from bot.arguments.names import find_translated
from bot.formulas import DiceValue, Result
from bot.gamefiles.definition import (
    ActionDefinition,
    Definition,
    Name,
    TableDefinition,
)
from bot.gamefiles.kinds import OneOf
from bot.gamefiles.state import FileStats
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Language, Reading, Refusal, commas

LONGEST_NAME = 5
SMALLEST_SURE_VALUE = 21
ROMAN = {"I": "1", "II": "2", "III": "3", "IV": "4"}

#: The actions that some words may mean, the likeliest first, and the words that are left for them.
Meant = tuple[Sequence[ActionDefinition], Sequence[Word]]


def runs(words: Sequence[Word]) -> Iterator[tuple[str, int]]:
    """The text and length of each run of words from the first on, the longest first."""
    texts = []
    for word in words[:LONGEST_NAME]:
        if word.key is not None:
            break
        texts.append(word.text)
    while not is_figures(text := " ".join(texts)):
        yield text, len(texts)
        texts.pop()


def is_figures(text: str) -> bool:
    """Such as `13/12/14 7`, which is no name."""
    return not text.strip("0123456789/+- ")


def table_named(game: Definition, words: Sequence[Word]) -> TableDefinition | None:
    return game.table_by_word.get(fold(" ".join([word.text for word in words])))


def actions_meant(game: Definition, values: Values, words: Sequence[Word]) -> Meant:
    """The action that the first words name, and the other words.

    A weapon, a skill or a value alone stands for the actions that are rolled with it, and
    numbers alone for the first check.
    """
    usable = game.usable_actions
    carried = carried_words(values.fighter.stats)
    for text, length in runs(words):
        word = fold(text)
        if word in game.actions_by_word:
            return game.actions_by_word[word], words[length:]
        if word not in values.sheet.subject_words and word not in carried:
            continue
        if meant := [
            e for e in usable if (e.uses or e.rolled_on) and subject_named(e, values, text)
        ]:
            for verb, more in runs(words[length:]):  # As in `dex save`.
                if named := [each for each in usable if each.name.matches(verb)]:
                    return named, [*words[:length], *words[length + more :]]
            return meant, words
    first, actions = words[0], list(game.actions.values())
    if first.key is not None or not first.text[:1].isalpha() or DiceValue.parse(first.text):
        taking = _taking(usable, first.key or "")
        return taking if len(taking) == 1 else usable[:1], words
    if found_anyway := _by_verb(actions, words) or _by_option(game, values, usable, words):
        return found_anyway
    names = [(name, each) for each in actions for name in each.name.spellings]
    if len(found := find(first.text, names)) == 1 and not _is_small_word(first.text):
        return [found[0][1]], words[1:]
    if meant := [each for each in usable if subject_begun(each, values, first.text)]:
        return meant, words
    longer = [name for name, each in names if not each.is_internal and _ends_in(name, first.text)]
    if longer:
        readings = [Reading(name, name) for name in longer]
        raise Refusal(say("which_of", names=commas(longer)), first, readings)
    valid = list(dict.fromkeys(first_words(game, values)))
    raise not_found(first, valid, say("what.action_in", game=game.name))


def _ends_in(name: str, word: str) -> bool:
    """`Long rest` ends in `rest`, and `Lange Rast` in `rasten`."""
    return " " in name and is_form_of(word, frozenset([fold(name.split()[-1])]))


def carried_words(stats: FileStats) -> set[str]:
    """The folded names of all entries on a sheet."""
    return {fold(entry) for entries in stats.lists.values() for entry in entries}


def is_large(text: str) -> bool:
    """Such a number is a value, and neither a modifier that lacks its sign nor a count."""
    return text.isdecimal() and len(text) < 10 and int(text) >= SMALLEST_SURE_VALUE


def _is_small_word(text: str) -> bool:
    """`auf` is no short form of `Aufstehen`."""
    return is_chatter(text) or fold(text) in everyday.FILLERS


def _taking(actions: Sequence[ActionDefinition], text: str) -> list[ActionDefinition]:
    """Those that have an input or a choice of that name."""
    return [
        action
        for action in actions
        if any(each.name.matches(text) for each in action.inputs.values())
        or any(name.matches(text) for name, _, _ in kinds_of(action))
    ]


def _by_option(
    game: Definition, values: Values, usable: Sequence[ActionDefinition], words: Sequence[Word]
) -> Meant | None:
    """`hard Listen` means the name that follows, and `Feint 2` the one action that has a feint."""
    for text, end in runs(words):
        if taking := _taking(usable, text):
            if words[end:] and (words[end].text.isdecimal() or words[end].text in ROMAN):
                end += 1
            while words[end:] and fold(words[end].text) in everyday.FILLERS:
                end += 1
            with suppress(Refusal, IndexError):
                if words[end].is_bare and words[end].text[0].isalpha():
                    actions, rest = actions_meant(game, values, words[end:])
                    return actions, [*words[:end], *rest]
            is_clear = len(taking) == 1 or all(each.role == "attack" for each in taking)
            return (taking, words) if is_clear else None
    return None


def _by_verb(actions: Sequence[ActionDefinition], words: Sequence[Word]) -> Meant | None:
    """`schieße`, and the two halves of `weiche aus`."""
    verb, *rest = words
    forms = [
        (word.text + verb.text, [each for each in rest if each is not word])
        for word in rest
        if word.is_bare and word.text.lower() in SEPARABLE_PREFIXES
    ]
    for form, others in (*forms, (verb.text, rest)):
        for action in (each for each in actions if not each.is_internal):
            if is_form_of(form, action.name.folded):
                return [action], others
    attacks = [each for each in actions if each.role == "attack" and not each.is_internal]
    is_blow = is_striking(verb.text) and fold(verb.text) not in SEPARABLE_PREFIXES
    return (attacks, rest) if attacks and is_blow else None


def first_words(
    game: Definition, values: Values, language: Language | None = None
) -> Iterator[str]:
    """All that `/do` can begin with; with `language`, only the words of that language."""

    def spelt(name: Name) -> Sequence[str]:
        return [name.spelt_in(language)] if language else name.spellings

    usable = [each for each in game.actions.values() if not each.is_internal]
    for name in (*(each.name for each in usable), *(each.name for each in game.tables.values())):
        yield from spelt(name)
    for action in usable:
        yield from (word for key in action.rolled_on for word in spelt(game.sheet.values[key].name))
        if listed := game.sheet.lists.get(action.uses or ""):
            for entry in values.entries(listed):
                yield from spelt(listed.known[entry].name) if entry in listed.known else [entry]


def subject_named(
    action: ActionDefinition, values: Values, text: str
) -> tuple[str | None, str | None] | None:
    """The entry or else the value that `text` names, of those that the action is rolled with."""
    if listed := values.sheet.lists.get(action.uses or ""):
        word = fold(text)
        for entry in values.fighter.stats.lists.get(listed.name.key, ()):
            if entry not in listed.known and fold(entry) == word:
                return entry, None
        if word in listed.key_by_word:
            return listed.key_by_word[word], None
    for key in action.rolled_on:
        if values.sheet.values[key].name.matches(text):
            return None, key
    return None


def subject_begun(
    action: ActionDefinition, values: Values, text: str
) -> tuple[str | None, str | None] | None:
    """As `subject_named`, for the start of a name or its translation."""
    named: list[tuple[str, tuple[str | None, str | None]]] = []
    own = values.fighter.stats.lists.get(action.uses or "", {})
    if listed := values.sheet.lists.get(action.uses or ""):
        named += [(entry, (entry, None)) for entry in own if entry not in listed.known]
        for key, known in listed.known.items():
            entry = (key, None)
            named += [(spelling, entry) for spelling in known.name.spellings]
    for key in action.rolled_on:
        value = (None, key)
        named += [(spelling, value) for spelling in values.sheet.values[key].name.spellings]
    carried = [each for each in named if each[1][0] in own]
    found = find_translated(text, carried) or find(text, named)
    return found[0][1] if len(found) == 1 and not _is_small_word(text) else None


def kinds_of(action: ActionDefinition) -> Iterator[tuple[Name, str, Result]]:
    """Each word that sets an input by itself, with that input and its value."""
    for key, variable in action.inputs.items():
        if variable.kind is SWITCH:
            yield variable.name, key, True
        elif isinstance(variable.kind, OneOf):
            yield from ((name, key, name.key) for name in variable.kind.by_key.values())
