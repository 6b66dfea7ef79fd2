"""The limits of character creation."""

from bot.arguments import Choice
from bot.rulesets.halo.book import book, say
from bot.rulesets.halo.sheet import Stats
from bot.table.play import Play
from bot.wording import Joined, Value

FOUR_KINDS = book.rule("HALO-01")
RATINGS = book.rule("HALO-02")

IS_STRICT = book.setting(
    "halo.bogenprüfung halo.sheet-check",
    Choice({"streng strict": True, "warnen warn": False}),
    True,
    rule=RATINGS,
)

LIMIT = 4
SUM = 3


def out_of_range(stats: Stats) -> list[Value]:
    ratings = [(key.label, value) for key, value in stats.attributes.items()]
    ratings += [(key.label, value) for key, value in stats.skills.items()]
    return [
        say("creation.out_of_range", name=name, value=value, limit=LIMIT)
        for name, value in ratings
        if abs(value) > LIMIT
    ]


def check(play: Play, stats: Stats) -> None:
    """A group that is still all zeros may be filled in later."""
    faults = out_of_range(stats)
    groups = {"attributes": list(stats.attributes.values()), "skills": list(stats.skills.values())}
    for group, values in groups.items():
        name, surplus = say(f"creation.{group}"), sum(values) - SUM
        if not any(values):
            play.report.warn(say("creation.blank", group=name, wanted=SUM, limit=LIMIT), RATINGS)
        elif surplus:
            key = "creation.too_many" if surplus > 0 else "creation.too_few"
            faults.append(say(key, group=name, sum=sum(values), wanted=SUM, points=abs(surplus)))
    is_strict = play.rules.get(IS_STRICT)
    if faults and is_strict and not stats.accepted:
        play.forbid(Joined((*faults, say("creation.hint"))), RATINGS)
    elif faults:
        play.report.warn(Joined(tuple(faults)), RATINGS)
    stats.accepted = bool(faults)
