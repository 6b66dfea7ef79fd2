"""Describing declarations, for `/help` and the manual."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.arguments import Arguments, Choice
from bot.arguments.kinds import localised
from bot.arguments.params import Param, ParamRole, params_of
from bot.combat.fields import Family, Fields, mark_of
from bot.framework.wording import say
from bot.wording import Catalogue, Text, Value, commas


def shared_params() -> tuple[Param[Any], ...]:
    return params_of(Arguments)


def own_params(declared: type[Arguments]) -> list[Param[Any]]:
    return [param for param in params_of(declared) if param not in shared_params()]


def help_of(param: Param[Any]) -> Text:
    """An option's help, from the catalogue of the package that declares it."""
    return Catalogue.of_module(param.module)(f"option.{param.help or param.attribute}")


def usage_of(param: Param[Any]) -> Value:
    name = localised(param.names)
    if param.role is ParamRole.OPTION:
        return say("usage.option", name=name)
    is_literal = param.role in (ParamRole.FLAG, ParamRole.MODIFIERS)
    return say("usage.flag" if is_literal else "usage.value", name=name)


def option_lines(params: Iterable[Param[Any]]) -> Iterator[Value]:
    for param in params:
        is_listed = isinstance(param.kind, Choice) and param.role is not ParamRole.FLAG
        line = say("usage.line", usage=usage_of(param), help=help_of(param))
        if aliases := _other_names(param):
            line = say("usage.also", line=line, names=aliases)
        yield say("usage.choices", line=line, choices=param.kind.expected()) if is_listed else line


def _other_names(param: Param[Any]) -> Value | None:
    """The name in the other language, where it is typed at all."""
    if param.role not in (ParamRole.OPTION, ParamRole.FLAG) or len(set(param.names[:2])) < 2:
        return None
    return say("usage.flag", name=localised(param.names[1::-1]))


def value_names(fields: Fields[Any]) -> Value:
    def usage(names: str, mark: str) -> Value:
        return say("usage.marked", name=localised(names.split()), mark=mark)

    return commas(
        usage(each.names, ".…:" if isinstance(each, Family) else mark_of(each)) for each in fields
    )
