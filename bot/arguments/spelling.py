"""From values back to the text that binds to them, for buttons. The reverse of `binding`."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.arguments.binding import signature_of
from bot.arguments.kinds import DASHES, Choice, Kind, Several
from bot.arguments.names import fold
from bot.arguments.params import Arguments, Param, ParamRole
from bot.arguments.phrases import may_be_rephrased
from grammar.command import Word, quote


def spell(declared: type[Arguments], values: Mapping[str, Any]) -> str:
    """`values` are by attribute. Anything with a `name`, such as a fighter, stands for that."""
    words: list[str] = []
    for attribute, value in values.items():
        param = getattr(declared, attribute, None)
        if not isinstance(param, Param):
            raise TypeError(f"{declared.__name__} has no parameter {attribute!r}")
        if value not in (None, (), []):
            words += _words(declared, param, value)
    return " ".join(words)


def _words(declared: type[Arguments], param: Param[Any], value: Any) -> Iterator[str]:
    key, signature = param.names[0], signature_of(declared)
    match param.role:
        case ParamRole.FLAG:
            yield from [key] if value else []
        case ParamRole.MODIFIERS:
            yield from (f"{amount:+}" for amount in _listed(value))
        case ParamRole.REST:
            yield value
        case ParamRole.LEFTOVERS if isinstance(value, Mapping):
            yield from (f"{name}:{quote(_text(each))}" for name, each in value.items())
        case ParamRole.WORDS | ParamRole.LEFTOVERS:
            for text in map(_text, _listed(value)):
                # In quotes, a name is taken neither for a flag nor for a modifier.
                is_ambiguous = fold(text) in signature.by_name or text.translate(DASHES)[:1] == "-"
                yield f'"{text}"' if is_ambiguous or may_be_rephrased(text) else quote(text)
        case _:
            text = _value_text(param.kind, value)
            is_bare = isinstance(param.kind, Choice) and signature.positionals[:1] == [param]
            yield text if is_bare and fold(text) not in signature.by_name else f"{key}:{text}"


def _value_text(kind: Kind[Any], value: Any) -> str:
    if isinstance(kind, Choice):
        return quote(kind.first_name_of(value))
    if isinstance(kind, Several):
        # Names are compared without punctuation, so one that holds the separator can lose it.
        parts = (_bare_text(kind.each, each).replace(kind.separator, "") for each in _listed(value))
        return _quoted(kind.separator.join(parts))
    return _quoted(_text(value))


def _bare_text(kind: Kind[Any], value: Any) -> str:
    return kind.first_name_of(value) if isinstance(kind, Choice) else _text(value)


def _quoted(text: str) -> str:
    """Behind a key, a sign needs no quotes."""
    return text if text.lstrip("+-").isdecimal() else quote(text)


def _text(value: Any) -> str:
    if isinstance(value, Word):
        return value.text
    return str(value if isinstance(value, str | int | float) else value.name)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
