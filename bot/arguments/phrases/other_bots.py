"""Options as other bots have them: `-t Goblin`, `-dc 14`, `--secret`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.arguments.kinds import DASHES
from bot.arguments.signature import Signature
from bot.arguments.vocabulary import Vocabulary
from grammar.command import Word

_DASHED = re.compile(r"(?:--?|—)([^\W\d_]+)")
#: The options that each may stand for. The first that the command has is meant.
_SHORT = {
    "t": ("target",),
    "n": ("count",),
    "h": ("hidden", "secret"),
    "p": ("ini",),
    "d": ("extra", "damagebonus"),
    "dur": ("rounds",),
    "b": ("attack", "at"),
}


def without_dashes(signature: Signature, known: Vocabulary, words: Sequence[Word]) -> list[Word]:
    if signature.gathers("text"):
        return list(words)
    plain: list[Word] = []
    for word in words:
        if plain and plain[-1].typed == "-b" and (bonus := _bonus(signature, known, word)):
            plain[-1] = replace(word, text=bonus, start=plain[-1].start)
        else:
            plain.append(_without_dash(signature, known, word))
    return plain


def _without_dash(signature: Signature, known: Vocabulary, word: Word) -> Word:
    if not (word.is_bare and (dashed := _DASHED.fullmatch(word.text))):
        return word
    names = (*_SHORT.get(dashed[1], ()), dashed[1])
    return replace(word, text=next((e for e in names if known.is_key(signature, e)), word.text))


def _bonus(signature: Signature, known: Vocabulary, word: Word) -> str | None:
    """As the game's modifier. An effect's bonus is one to attacks, as it is in those bots."""
    number = word.text.translate(DASHES)
    is_for_effect = any(key in known.keys for key in _SHORT["b"])
    if is_for_effect or not signature.modifiers or not re.fullmatch(r"[+-]?[0-9]{1,3}", number):
        return None
    return f"{-int(number) if known.plus_is_harder else int(number):+}"
