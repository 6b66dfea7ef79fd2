"""The parameters of a command, sorted by how a word finds them."""

from dataclasses import dataclass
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

    def gathers(self, holds: Holds) -> bool:
        return self.gatherer is not None and self.gatherer.holds == holds

    def names(self, *roles: ParamRole) -> list[str]:
        params = dict.fromkeys(self.by_name.values())
        return [name for param in params if param.role in roles for name in param.names]
