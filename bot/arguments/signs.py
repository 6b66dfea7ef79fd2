"""Signs that stand apart from their number or touch a name: `+ 3`, `MU+2`, `finte=2`."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.arguments.everyday import PLUS_AND_MINUS
from bot.arguments.kinds import DASHES
from bot.arguments.names import exact_form, fold
from bot.arguments.params import ParamRole
from bot.arguments.signature import Signature
from bot.arguments.vocabulary import Vocabulary
from grammar.command import Word

SIGNED = re.compile(r"[+\-−–][0-9]+")
DICE_START = re.compile(r"[0-9]*[dw][0-9%]|[0-9]+w\b", re.IGNORECASE)
#: `MU+2`
_TOUCHING = re.compile(r"(.*[^\W_])([+\-−–][0-9]+)")
#: `finte=2`, or `DC15`
_KEYED = re.compile(r"(?P<key>[^\W\d_][\w.-]*)=(?P<value>.+)|(?P<name>[^\W\d_]{2,})[0-9]+")


def tidy_signs(signature: Signature, known: Vocabulary, words: Sequence[Word]) -> list[Word]:
    words = [_without_brackets(signature, word) for word in words]
    parts = [part for word in words for part in _taken_apart(signature, known, word)]
    return parts if signature.gathers("sum") else _with_signs_joined(signature, parts)


def _without_brackets(signature: Signature, word: Word) -> Word:
    """`(+3)`, as a rulebook prints it."""
    is_modifier = (
        word.is_bare and word.text[0] + word.text[-1] == "()" and SIGNED.fullmatch(word.text[1:-1])
    )
    is_free = signature.gathers("text", "sum")
    return replace(word, text=word.text[1:-1]) if is_modifier and not is_free else word


def _taken_apart(signature: Signature, known: Vocabulary, word: Word) -> Iterator[Word]:
    touching, keyed = _TOUCHING.fullmatch(word.text), _KEYED.fullmatch(word.text)
    if not word.is_bare or not (touching or keyed) or _is_name(signature, known, word.text):
        yield word
    elif keyed and keyed["key"] and known.is_key(signature, keyed["key"]):
        yield replace(word, key=keyed["key"], text=keyed["value"])
    elif keyed and keyed["name"] and _may_touch_its_number(signature, known, word, keyed["name"]):
        yield from halves(word, keyed.end("name"))
    elif touching and _may_touch_a_sign(signature, known, *touching.groups()):
        yield from halves(word, touching.end(1))
    else:
        yield word


def halves(word: Word, at: int) -> tuple[Word, Word]:
    """The word, cut before its letter `at`."""
    return (
        replace(word, text=word.text[:at], end=word.start + at),
        replace(word, text=word.text[at:], start=word.start + at),
    )


def _is_name(signature: Signature, known: Vocabulary, text: str) -> bool:
    """As `LRM-20` and `Ork-2` are. A plus is part of a fighter's name only if that has one."""
    if fold(text) in signature.by_name or exact_form(text) in known.exact_reserved:
        return True
    if "+" in text:
        return text.casefold() in map(str.casefold, known.fighters)
    return known.finds_fighter(text)


def _may_touch_its_number(signature: Signature, known: Vocabulary, word: Word, key: str) -> bool:
    """`DC15`, but no new name such as `Pilot2`, and no cell or weapon such as `ac20`."""
    if signature.gathers("text") or (known.keys and (word.start == 0 or len(key) > 3)):
        return False
    return known.is_key(signature, key) and not (signature.gatherer and key.istitle())


def _may_touch_a_sign(signature: Signature, known: Vocabulary, head: str, signed: str) -> bool:
    """`Klettern+2`, but no dice such as `1d6+2`, and no name such as `LRM-20`."""
    if DICE_START.search(head) and not known.finds_fighter(head):
        return False
    if signature.gathers("text", "sum"):
        return False
    if known.is_key(signature, head):
        return not known.may_begin_name(head)
    if not signature.modifiers or known.keys:
        return False
    if signature.gatherer:
        return signed[0] == "+" or not known.exact_reserved or head[-1].islower()
    takes_dice = any(param.kind.is_dice for param in signature.positionals)
    is_sum = takes_dice and head.isdecimal()
    return not is_sum and (signed[0] == "+" or not signature.takes_any_word)


def _with_signs_joined(signature: Signature, words: Sequence[Word]) -> list[Word]:
    """`+ 3` becomes `+3`, and `1d8 + 3` stays one roll."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1] if joined else Word("")
        sign = PLUS_AND_MINUS.get(last.text.lower(), last.text.translate(DASHES))
        is_term = word.text.isdecimal() or DICE_START.match(word.text)
        if sign not in ("+", "-") or last.quoted or not (word.is_bare and is_term):
            joined.append(word)
        elif len(joined) > 1 and last.is_bare and _is_dice(signature, joined[-2]):
            dice = joined[-2]
            joined[-2:] = [replace(dice, text=dice.text + sign + word.text, end=word.end)]
        else:
            joined[-1] = replace(last, text=sign + word.text, end=word.end)
    return joined


def _is_dice(signature: Signature, word: Word) -> bool:
    param = signature.by_name.get(fold(word.key or ""))
    is_name = param and param.role is ParamRole.OPTION and param.kind.is_name
    is_short_name = word.key is None and word.text[:1] in "wW"  # Such as `w1` for Wolf 1.
    return bool(DICE_START.match(word.text)) and not (word.quoted or is_name or is_short_name)
