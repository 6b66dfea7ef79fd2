"""`/mw poison`: what a poison costs that lasts or strikes again."""

import re
from typing import Literal

from msgspec import Struct

from bot.arguments import WORD, Arguments, Word, option, pick
from bot.arguments.kinds import localised
from bot.combat.rules import Table
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.figures import Natural
from bot.rulesets.mechwarrior.rules import POISONS
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

GRADES = "ABCDEF"


class PoisonRow(Struct, frozen=True):
    kind: Literal["duration", "repeat"]
    german: str
    english: str
    multiplier: Natural
    other_names: str = ""

    @property
    def names(self) -> list[str]:
        return [self.german, self.english, *self.other_names.split()]

    def worded(self) -> Value:
        return localised((self.german, self.english))


POISON_PRICES = Table(say, "mech.poisons", PoisonRow, "poisons.csv")


class PoisonArgs(Arguments):
    duration = option("dauer duration", WORD)
    repeat = option("alle every wiederholung repeat", WORD)
    rating = option("verfügbarkeit availability", WORD)


def _poison_row(ctx: CommandContext, kind: str, word: Word) -> PoisonRow:
    rows = [row for row in ctx.rules.rows(POISON_PRICES) if row.kind == kind]
    return pick(word, ((name, row) for row in rows for name in row.names), say("what.interval"))


@command("mw poison", PoisonArgs)
def poison(ctx: CommandContext, args: PoisonArgs) -> None:
    typed = {"duration": args.duration, "repeat": args.repeat}
    if not (rows := [_poison_row(ctx, kind, word) for kind, word in typed.items() if word]):
        raise Refusal(say("poison.what"))
    multiplier = sum(row.multiplier for row in rows)
    ctx.report.lead(say("poison.price", multiplier=multiplier))
    ctx.report.public_fact(multiplier=multiplier)
    for row in rows:
        ctx.report.add(say(f"poison.{row.kind}", time=row, multiplier=row.multiplier))
    if args.rating is None:
        ctx.report.add(say("poison.rarer"), POISONS)
        return
    if not re.fullmatch(r"[A-F]/[A-F]/[A-F]", rating := args.rating.text.upper()):
        raise Refusal(say("poison.bad_rating"), args.rating)
    rarer = f"{rating[:2]}{GRADES[min(GRADES.index(rating[2]) + 1, len(GRADES) - 1)]}{rating[3:]}"
    ctx.report.public_fact(availability=rarer)
    ctx.report.add(say("poison.rating", before=rating, after=rarer), POISONS)
