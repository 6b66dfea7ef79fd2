"""The parameters of a command, sorted by how a word finds them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from bot.arguments.names import fold
from bot.arguments.params import Arguments, Holds, Param, ParamRole, params_of

NAMED = (ParamRole.OPTION, ParamRole.FLAG, ParamRole.POSITIONAL)
_GATHERING = (ParamRole.WORDS, ParamRole.LEFTOVERS, ParamRole.REST)


@dataclass(frozen=True)
class Signature:
    by_name: dict[str, Param[Any]]
    positionals: list[Param[Any]]
    modifiers: Param[Any] | None
    #: Takes the words that nothing else does.
    gatherer: Param[Any] | None

    @classmethod
    def of(cls, declared: type[Arguments]) -> Self:
        params = params_of(declared)
        by_name: dict[str, Param[Any]] = {}
        for param in params:
            for name in param.names if param.role in NAMED else ():
                if by_name.setdefault(fold(name), param) is not param:
                    raise TypeError(f"{declared.__name__} has two options named {name!r}")
        return cls(
            by_name,
            [param for param in params if param.role is ParamRole.POSITIONAL],
            next((param for param in params if param.role is ParamRole.MODIFIERS), None),
            next((param for param in params if param.role in _GATHERING), None),
        )

    @cached_property
    def params(self) -> list[Param[Any]]:
        """Those that have a name, each once."""
        return list(dict.fromkeys(self.by_name.values()))

    @cached_property
    def options(self) -> list[Param[Any]]:
        return [param for param in self.params if param.role is ParamRole.OPTION]

    @cached_property
    def choices(self) -> list[str]:
        """The words that may be typed as a bare value."""
        return [choice for param in self.positionals for choice in param.kind.choices]

    @cached_property
    def takes_any_word(self) -> bool:
        """As a bare value."""
        return any(param.kind.is_name for param in self.positionals)

    def is_flag(self, text: str) -> bool:
        param = self.by_name.get(fold(text))
        return param is not None and param.role is ParamRole.FLAG

    def gathers(self, *holds: Holds) -> bool:
        return self.gatherer is not None and self.gatherer.holds in holds

    def names(self, *roles: ParamRole) -> list[str]:
        return [name for param in self.params if param.role in roles for name in param.names]
