"""Leading from `Klettern 7`, on a sheet that lacks the talent, to `talent.Klettern:7`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from bot.arguments import Word, chatter, fold
from bot.arguments.kinds import localised
from bot.arguments.translations import is_listed
from bot.combat.assignments import FIGURES
from bot.combat.fields import Family, Fields, is_value
from bot.commands.wording import say
from bot.framework import CommandContext
from bot.wording import Ambiguity, Joined, Reading, Refusal


@contextmanager
def offering_new_skills(
    ctx: CommandContext, fields: Fields[Any], words: Sequence[Word]
) -> Iterator[None]:
    """An unknown name in `words` is refused with a button for each list that could take it."""
    try:
        yield
    except Refusal as refusal:
        place = refusal.place
        rest = [word for word in words if place and word.start >= place.start]
        if isinstance(refusal, Ambiguity) or not (typed := _unknown_value(fields, rest)):
            raise
        if not (families := list(_taking(fields, typed))):
            raise
        forms = [
            f"{ctx.plain(localised(each.names.split()))}.{typed.key}:{typed.text}"
            for each in families
        ]
        before, after = typed.source[: typed.start], typed.source[typed.end :]
        readings = [Reading(form, before + form + after, "source") for form in forms]
        how = say("char.new_skill", form=forms[0], expected=families[0].kind.expected())
        reason = refusal.reason if refusal.readings else say("char.lacks", name=typed.key or "")
        raise Refusal(Joined((reason, how)), place, [*refusal.readings, *readings]) from None


def _unknown_value(fields: Fields[Any], words: Sequence[Word]) -> Word | None:
    """The name and value that `words` begin with, as one word with a key."""
    end = next((at for at, e in enumerate(words) if e.key or FIGURES.fullmatch(e.text)), None)
    if end is None:
        return None
    value, parts = words[end], [word.text for word in words[:end]]
    if parts and not value.key and fold(parts[-1]) in chatter.TOWARDS:  # `Klettern auf 7`
        parts.pop()
    name = " ".join(filter(None, (*parts, value.key)))
    if not name[:1].isalpha() or "." in name or is_value(fields, Word(name)):
        return None
    # The `Wunden` of `Heilkunde Wunden 7` is part of the name, unlike the `le` of `Alrk le 7`.
    if value.key and is_value(fields, Word(value.key)) and not is_listed(name):
        return None
    return replace(value, key=name, start=words[0].start)


def _taking(fields: Fields[Any], value: Word) -> Iterator[Family[Any, Any]]:
    for family in (each for each in fields if isinstance(each, Family) and each.is_open):
        with suppress(Refusal):
            family.kind.read(value)
            yield family
