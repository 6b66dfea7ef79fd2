"""Map each spelling of a modifier to its one node, and refuse those that are unclear or endless."""

import re
from collections.abc import Sequence

from lark import Token

from grammar.dice.errors import DiceError, Edit, Span
from grammar.dice.limits import MAX_SIDES, TOO_LARGE
from grammar.dice.tree import (
    Clamp,
    Condition,
    Count,
    Drop,
    Explode,
    Faces,
    Keep,
    Modifier,
    Reroll,
    Sort,
    Unique,
)

_PARTS = re.compile(r"([a-z!]+|>>|<<) *([<>=≤≥]*)(-?[0-9]+)?")
_RELATIONS = {"==": "=", "≥": ">=", "≤": "<=", "gegen": ">=", "vs": ">="}
_EXPLOSIONS = {"!!": "!!", "!p": "!p", "!o": "xo", "xo": "xo", "ra": "ra"}
_SMALLEST_COMMON_DIE = 4


def relation(spelling: str) -> str:
    return _RELATIONS.get(spelling, spelling)


def parts(token: Token) -> tuple[str, str, int | None]:
    """The letters of a modifier, its relation (or "") and its number."""
    letters, sign, digits = _PARTS.findall(token)[0]
    if digits and abs(int(digits)) >= TOO_LARGE:
        raise DiceError.at(token, "too_large")
    return letters, relation(sign), int(digits) if digits else None


def read_pick(token: Token) -> Keep | Drop:
    letters, _, number = parts(token)
    count = 1 if number is None else number
    if token.type == "KEEP":
        return Keep(letters[1:] or "h", count)
    return Drop(letters[1:] or "l", count)


def read_all(
    tokens: Sequence[Token], after: int, count: int | None, faces: Faces | None
) -> tuple[Modifier, ...]:
    """The modifiers of a pool whose dice end at `after`. None stands for what is computed."""
    modifiers: list[Modifier] = []
    for token in tokens:
        if token.start_pos != after:
            _check_spaced(token, count)
        after = token.end_pos or 0
        if token == "ns":  # Rollem's "no sort". Dice are only sorted on request.
            continue
        if token.type == "EXTRA":
            modifiers.insert(0, _read_extra(token, tokens))
            continue
        is_double = token.startswith("ds")
        modifier = _read_double(token, modifiers) if is_double else _read(token, count, faces)
        _check_order(token, modifier, modifiers)
        if faces and (code := fault(modifier, modifiers, faces, count)):
            raise DiceError.at(token, code, *_other_readings(token))
        modifiers.append(modifier)
    return tuple(modifiers)


def _read_extra(token: Token, tokens: Sequence[Token]) -> Drop:
    """Dice Maiden's `adv2` rolls two more dice, and drops two before all else."""
    if sum(each.type == "EXTRA" for each in tokens) > 1:
        raise DiceError.at(token, "advantage")
    letters, _, number = parts(token)
    return Drop("l" if letters == "adv" else "h", number or 0)


def _read_double(token: Token, earlier: Sequence[Modifier]) -> Count:
    """Dice Maiden's `t7ds10` counts a 10 a second time."""
    target = earlier[-1] if earlier else None
    if not (isinstance(target, Count) and target.kind == "t"):
        raise DiceError.at(token, "double")
    number = parts(token)[2]
    if number is None:
        return target
    if not target.on.among((number,)):
        raise DiceError.at(token, "double")
    return Count("t", Condition(target.on.relation, number))


def fault(
    modifier: Modifier, earlier: Sequence[Modifier], faces: Faces, count: int | None
) -> str | None:
    """The code for a condition that no face meets, or that would never let the dice rest."""
    if isinstance(modifier, Unique):
        met = modifier.on.among(faces) if modifier.on else faces
        different = len(faces) if isinstance(faces, range) else len(set(faces))
        is_thinned = any(isinstance(each, Keep | Drop) for each in earlier)
        must_differ = not (modifier.once or is_thinned) and len(met) == len(faces)
        if must_differ and (count or 0) > different:
            return "too_few_faces"
        repeats = False
    elif isinstance(modifier, Explode):
        met, repeats = modifier.among(faces), modifier.kind[0] == "!"
    elif isinstance(modifier, (Reroll, Count)):
        met, repeats = modifier.on.among(faces), isinstance(modifier, Reroll) and not modifier.once
    else:
        return None
    if repeats and len(met) == len(faces):
        return "endless"
    return None if met or any(map(_changes_faces, earlier)) else "no_face"


def _other_readings(token: Token) -> list[str]:
    """What else may have been meant.

    `!>6` may include the 6, as in Roll20; `!>=10` may compare the total.
    """
    letters, sign, number = parts(token)
    readings = [f"{letters}{sign}={number}"] if sign in ("<", ">") else []
    if sign and token.type == "EXPLODE" and letters[0] == "!":
        readings.append(f"{letters} {sign} {number}")
    return readings


def _changes_faces(modifier: Modifier) -> bool:
    if isinstance(modifier, Explode):
        return modifier.kind in ("!!", "!p")
    return isinstance(modifier, Clamp)


def _read(token: Token, count: int | None, faces: Faces | None) -> Modifier:
    if token.type in ("KEEP", "DROP"):
        return read_pick(token)
    if token.type == "EXPLODE":
        return _read_explode(token, faces)
    if token.type == "COUNT":
        return _read_count(token, count, faces)
    letters, sign, number = parts(token)
    if token.type == "UNIQUE":
        return Unique(letters == "uo", None if number is None else Condition(sign or "=", number))
    if letters in ("rg", "irg"):
        return Reroll(letters == "rg", Condition(">=", number or 0))
    if token.type == "REROLL":
        return Reroll(letters == "ro", Condition(sign or "=", 1 if number is None else number))
    if token.type == "CLAMP":
        return Clamp("min" if letters[1] == "i" else "max", number or 0)
    if token.type == "SORT":
        return Sort(letters == "sd")
    raise DiceError.at(token, "margin_last")


def _read_explode(token: Token, faces: Faces | None) -> Explode:
    letters, sign, number = parts(token)
    kind = _EXPLOSIONS.get(letters, "!")
    if number is None:
        return Explode(kind)
    if letters == "x" and not sign:
        raise DiceError.at(token, "times_or_explode", f"*{number}", f"!={number}")
    if sign in ("", "=") and faces and number == faces[-1]:
        return Explode(kind)
    if not sign and (not faces or number in faces):
        raise DiceError.at(token, "which_faces", f"{letters}={number}", f"{letters}>={number}")
    return Explode(kind, Condition(sign or "=", number))


def _read_count(token: Token, count: int | None, faces: Faces | None) -> Count:
    letters, sign, number = parts(token)
    if letters == "df":
        raise DiceError.at(token, "deduct", token[1:])
    if number is None:
        if not faces:
            raise DiceError.at(token, "which_faces")
        number = faces[-1] if letters == "cs" else faces[0]
    if letters in ("t", "tl", ">>", "<<"):
        return Count("t", Condition(">=" if letters in ("t", ">>") else "<=", number))
    if letters == "f" and not sign and number != 1:
        raise DiceError.at(token, "which_faces", f"f={number}", f"f<={number}")
    if letters != "f" and count == 1:
        raise DiceError.at(token, "count_one_die", f" {sign or '='} {number}")
    return Count("f" if letters == "f" else "cs", Condition(sign or "=", number))


def _check_spaced(token: Token, count: int | None) -> None:
    """Refuse a modifier that a space makes ambiguous.

    After a space, `d6` is likelier a die than a drop, and `!=` likelier "not equal".
    """
    letters, sign, number = parts(token)
    if letters == "d" and (number or 0) >= min(count or MAX_SIDES, _SMALLEST_COMMON_DIE):
        raise DiceError.at(token, "missing_operator", f"+ {token}")
    if letters == "!" and sign == "=":
        start = Span.of(token).start
        raise DiceError("not_equal", Span.of(token), [Edit(start - 1, start, "")])


def _check_order(token: Token, modifier: Modifier, earlier: Sequence[Modifier]) -> None:
    if isinstance(modifier, Keep) and earlier and isinstance(earlier[-1], Keep):
        raise DiceError.at(token, "two_keeps", "")
    if isinstance(modifier, Explode) and any(isinstance(other, Explode) for other in earlier):
        raise DiceError.at(token, "two_explosions", "")
    if isinstance(modifier, Count):
        counts_already = any(isinstance(other, Count) for other in earlier)
        if modifier.kind == "f" and not counts_already:
            raise DiceError.at(token, "failures_alone")
        if token.startswith("cf") and counts_already:
            raise DiceError.at(token, "deduct", token[1:])
