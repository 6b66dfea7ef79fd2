"""A typed number beats a stored one. The reply says so, and offers what else it may have meant."""

from collections.abc import Mapping
from typing import Any

from bot.arguments import Arguments
from bot.arguments.binding import signature_of
from bot.arguments.kinds import localised
from bot.arguments.params import Param
from bot.combat.buttons import Button, Entry, fix_action
from bot.combat.fight import AnyFighter
from bot.combat.report import Report
from bot.combat.wording import say
from bot.wording import Value, commas

#: A smaller typed bonus is nearly always the situation's, so nothing is said of it.
LEAST_WHOLE_BONUS = 4


def report_replaced(
    report: Report, owner: AnyFighter, typed: Value, stored: Value, *others: Entry
) -> None:
    """`others` are the label and the action of each other reading."""
    readers = owner.stats_visible_to
    report.add_once(say("replaced.told", typed=typed, stored=stored), audience=readers)
    for label, sent in others:
        report.offer(Button(label, sent, audience=readers, speaker_only=True))


def as_modifier(args: Arguments, number: int, **restored: Any) -> Entry:
    """The same roll with the values in `restored`, and with `number` as a modifier."""
    modifiers = signature_of(type(args)).modifiers
    assert modifiers, "only a roll that takes modifiers has this reading"
    sent = fix_action(type(args), **restored, **{modifiers.attribute: number})
    return say("replaced.as_modifier", amount=number), sent


def check_replaced(
    report: Report, owner: AnyFighter | None, args: Arguments, attribute: str, stored: int | None
) -> None:
    """For a bare number that has been bound to `attribute`."""
    typed = getattr(args, attribute)
    if owner and typed is not None and stored is not None and stored != typed:
        report_replaced(
            report, owner, typed, stored, as_modifier(args, typed, **{attribute: stored})
        )


def check_doubled(
    report: Report, owner: AnyFighter | None, args: Arguments, stored: int | None
) -> None:
    """Where a sheet has +7, a typed `+7` or `+6` counts on top. It may be meant as the whole."""
    modifiers = signature_of(type(args)).modifiers
    if not (owner and stored and modifiers):
        return
    typed, readers = sum(getattr(args, modifiers.attribute)), owner.stats_visible_to
    if typed == stored or typed >= LEAST_WHOLE_BONUS:
        alone = fix_action(type(args), **{modifiers.attribute: -stored})
        report.add_once(say("replaced.doubled", amount=typed), audience=readers)
        label = say("replaced.as_whole", amount=typed)
        report.offer(Button(label, alone, audience=readers, speaker_only=True))


def check_bonus(
    report: Report, owner: AnyFighter | None, args: Arguments, attribute: str, stored: int | None
) -> None:
    """Both checks, for a bonus that may be typed as a bare number or with its sign."""
    check_replaced(report, owner, args, attribute, stored)
    check_doubled(report, owner, args, stored if getattr(args, attribute) is None else None)


def warn_if_idle(report: Report, options: Mapping[Param[Any], object]) -> None:
    """Name the options whose value here is true: they were typed, but have no bearing."""
    if idle := [localised(param.names) for param, is_idle in options.items() if is_idle]:
        report.warn(say("idle", options=commas(idle)))
