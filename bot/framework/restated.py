"""A modifier that may only say again what an option is worth: the +2 of `flanking +2`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.arguments import Arguments, Choice, Word, fold
from bot.arguments.binding import signature_of, split
from bot.arguments.kinds import localised
from bot.arguments.params import Param, ParamRole
from bot.combat.buttons import Button, fix_action
from bot.combat.secrecy import who_sees_stats
from bot.framework.context import CommandContext
from bot.framework.usage import own_params
from bot.framework.wording import say
from bot.wording import Ambiguity, Reading, Value


class Restated(NamedTuple):
    amount: int
    option: Value
    #: Of the command's modifiers.
    attribute: str


def restated_in(
    args: Arguments, earlier: Arguments, text: str, worth: Mapping[int, str]
) -> Restated | None:
    """The one modifier that `text` has added to `earlier`, if an option beside it is worth that.

    It goes by the game's `Aliases.worth`, since what has counted in this roll may be a secret.
    Who types the option's colon knows that the bot counts it.
    """
    signature = signature_of(type(args))
    if signature.modifiers is None:
        return None
    before, now = (getattr(each, signature.modifiers.attribute) for each in (earlier, args))
    if len(now) != len(before) + 1:
        return None
    amount = abs(now[-1])
    names = worth.get(amount, "").split()
    for param in own_params(type(args)):
        value = getattr(args, param.attribute)
        is_new = value and value != getattr(earlier, param.attribute)
        option = is_new and _if_worth(amount, names, param, value)
        if option and not _has_colon(param, text):
            return Restated(now[-1], option, signature.modifiers.attribute)
    return None


def _has_colon(param: Param[Any], text: str) -> bool:
    return any(fold(word.key) in map(fold, param.names) for word in split(text).words if word.key)


def _if_worth(amount: int, names: Sequence[str], param: Param[Any], value: Any) -> Value | None:
    """The option's name, if it is one of `names` or has `amount` as its value."""
    if param.role is ParamRole.FLAG:
        return localised(param.names) if any(each in param.names for each in names) else None
    if isinstance(kind := param.kind, Choice):
        is_named = any(each in kind and kind.read(Word(each)) == value for each in names)
        return kind.name_of(value) if is_named else None
    if param.role is ParamRole.LEFTOVERS:  # The options of a game that is a file
        alike = (word for word in value if word.text == str(amount) and ":" not in word.typed)
        return next((word.key for word in alike), None)
    is_alike = param.role is ParamRole.OPTION and value == amount
    return localised(param.names) if is_alike else None


def point_out(ctx: CommandContext, restated: Restated) -> None:
    """Say that both have counted, and offer the roll without the number."""
    amount, readers = restated.amount, who_sees_stats(ctx.report.parties.actor)
    ctx.report.add(say("restated.both", amount=amount, option=restated.option), audience=readers)
    without = fix_action(type(ctx.args), **{restated.attribute: -amount})
    label = say("restated.without", amount=amount)
    ctx.report.offer(Button(label, without, audience=readers, speaker_only=True))


def question_about(restated: Restated, line: str) -> Ambiguity | None:
    """For a line of talk, in which the number more likely only explains the option."""
    number = re.search(rf" \(?{re.escape(f'{restated.amount:+}')}\)?,?(?!\S)", line)
    if number is None:
        return None
    only_option = line[: number.start()].rstrip(",") + line[number.end() :]
    readings = [
        Reading(say("restated.without", amount=restated.amount), only_option, "line"),
        Reading(say("restated.with", amount=restated.amount), line, "line"),
    ]
    reason = say("restated.which", amount=restated.amount, option=restated.option)
    return Ambiguity(reason, None, readings)
