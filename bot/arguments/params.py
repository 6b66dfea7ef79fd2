"""Declaring what a command takes: a subclass of `Arguments`, with a parameter an attribute.

`names` is always a string of names: the German one, the English one, then any others.
A parameter's help is the catalogue entry `option.<attribute>`, or `option.<help>`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Any, Generic, Literal, Self, TypeVar, cast, overload

from bot.arguments.kinds import SWITCH, WORD, Kind, Number, Several
from grammar.command import Word
from grammar.dice import continued

T = TypeVar("T")

#: What a row of words holds: names that exist, free text, or names and then dice.
Holds = Literal["names", "text", "sum"]


class ParamRole(Enum):
    POSITIONAL = auto()
    OPTION = auto()
    FLAG = auto()
    MODIFIERS = auto()
    WORDS = auto()
    LEFTOVERS = auto()
    REST = auto()


def _replace(_: T, new: T) -> T:
    return new


@dataclass(eq=False)
class Param(Generic[T]):
    role: ParamRole
    names: Sequence[str]
    kind: Kind[Any]
    default: T
    is_required: bool = False
    #: May be typed several times; its kind gives tuples, which add up.
    repeats: bool = False
    help: str | None = None
    #: How `/fix` combines the earlier value with the new one.
    merge: Callable[[T, T], T] = _replace
    holds: Holds = "names"
    attribute: str = field(init=False)
    module: str = field(init=False)

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute, self.module = attribute, owner.__module__

    @overload
    def __get__(self, arguments: None, owner: type) -> Self: ...
    @overload
    def __get__(self, arguments: "Arguments", owner: type) -> T: ...
    def __get__(self, arguments: "Arguments | None", owner: type) -> "T | Self":
        # Only reached when nothing was typed: a bound value is an instance attribute.
        return self if arguments is None else self.default

    def assign(self, arguments: "Arguments", value: T) -> None:
        """Store a value, merged with any that was typed before."""
        earlier = getattr(arguments, self.attribute) if arguments.typed(self.attribute) else None
        setattr(arguments, self.attribute, value if earlier is None else self.merge(earlier, value))

    def forget(self, arguments: "Arguments") -> None:
        """Remove the value, as if it had not been typed."""
        if arguments.typed(self.attribute):
            delattr(arguments, self.attribute)


@overload
def option(names: str, kind: Kind[T], *, help: str | None = None) -> Param[T | None]: ...
@overload
def option(names: str, kind: Kind[T], default: T, *, help: str | None = None) -> Param[T]: ...
def option(names: str, kind: Kind[T], default: Any = None, *, help: str | None = None) -> Any:
    """`finte:2`"""
    return Param(ParamRole.OPTION, names.split(), kind, default, help=help)


def positional(names: str, kind: Kind[T], *, help: str | None = None) -> Param[T | None]:
    """A bare value that may be left out. It can also be typed as `name:value`."""
    return Param(ParamRole.POSITIONAL, names.split(), kind, None, help=help)


def required(names: str, kind: Kind[T], *, help: str | None = None) -> Param[T]:
    """A bare value that must be there."""
    nothing: Any = None
    return Param(ParamRole.POSITIONAL, names.split(), kind, nothing, is_required=True, help=help)


def flag(names: str, *, help: str | None = None) -> Param[bool]:
    """`overload`; `overload:off` takes it back in a `/fix`."""
    return Param(ParamRole.FLAG, names.split(), SWITCH, False, help=help)


def modifiers(*, help: str | None = None) -> Param[tuple[int, ...]]:
    """Every signed number, such as `+3 -1`. A `/fix` adds to them."""
    kind = Several(Number(-999, 999), most=1)
    return Param(
        ParamRole.MODIFIERS, ["±n"], kind, (), repeats=True, help=help, merge=tuple.__add__
    )


def words(
    names: str,
    *,
    help: str | None = None,
    holds: Holds = "names",
    merge: Callable[[tuple[Word, ...], tuple[Word, ...]], tuple[Word, ...]] = _replace,
) -> Param[tuple[Word, ...]]:
    """All bare and quoted words that nothing else takes, for names that span words."""
    return Param(ParamRole.WORDS, names.split(), WORD, (), help=help, merge=merge, holds=holds)


def leftovers(names: str, *, help: str | None = None) -> Param[tuple[Word, ...]]:
    """All words and options that nothing else takes, for keys that depend on the game."""
    return Param(ParamRole.LEFTOVERS, names.split(), WORD, (), help=help, merge=tuple.__add__)


def rest(names: str, *, help: str | None = None) -> Param[str]:
    """The text that remains without the options and flags, for another grammar."""
    return Param(ParamRole.REST, names.split(), WORD, "", help=help, merge=_continue_or_replace)


def _continue_or_replace(earlier: str, new: str) -> str:
    """Merge dice text: `+2` continues the dice, ahead of any words; other text replaces them."""
    return continued(earlier, new) if new[0] in "+-−–*×/" else new


class Arguments:
    """What every command takes."""

    targets: Param[tuple[Word, ...]] = Param(
        ParamRole.OPTION, ["ziel", "target"], Several(WORD), (), repeats=True
    )
    actor = option("als as", WORD)
    faces = option("wurf dice", Several(Number(-1_000_000, 1_000_000), most=1000), ())
    secret = flag("geheim secret verdeckt")
    blind = flag("blind")
    force = flag("erzwingen force")
    comment: str | None = None

    def __init__(self, **values: Any) -> None:
        """As if `values` had been typed, for a rule that wants to try a command."""
        for attribute, value in values.items():
            getattr(type(self), attribute).assign(self, value)

    def typed(self, attribute: str) -> bool:
        return attribute in vars(self)


def once_per_class(work: Callable[[type[Arguments]], T]) -> Callable[[type[Arguments]], T]:
    """`functools.cache`, whose own signature does not admit that classes are hashable."""
    return cast(Callable[[type[Arguments]], T], cache(work))


@once_per_class
def params_of(declared: type[Arguments]) -> tuple[Param[Any], ...]:
    """The command's own parameters in their declared order, then the shared ones."""
    found: dict[str, Param[Any]] = {}
    for owner in [*(c for c in reversed(declared.__mro__) if c is not Arguments), Arguments]:
        for name, param in vars(owner).items():
            if isinstance(param, Param) and getattr(declared, name) is param:
                found[name] = param
    return tuple(found.values())
