"""`/at` and `/pa` with raw numbers."""

import re

from bot.arguments import WORD, Arguments, Choice, Number, flag, modifiers, option, required
from bot.calls import Call
from bot.rulesets.dsa.book import book, say
from bot.rulesets.dsa.melee import deciding
from bot.rulesets.dsa.rolls import Sum, harder, tell_cast, typed_modifiers
from bot.rulesets.dsa.state import Quality
from bot.table.report import Modifier
from bot.wording import EVERYONE, Refusal, commas

CROWD = book.rule("DSA-06", switch=True)
CLASSES = "HNSP"
DISTANCE = Choice({"h": 0, "n": 1, "s": 2, "p": 3})


class Rolling(Arguments):
    value = required("wert value", Number(0, 99))
    harder = modifiers()
    feint = option("finte feint", Number(0, 30), 0)
    distance = option("dk distance", DISTANCE)
    reach = option("wdk reach", DISTANCE)
    crowd = option("konfusion crowd getümmel", WORD)


class Parrying(Rolling):
    halved = flag("halb halved")


def _crowd(call: Call, args: Rolling) -> tuple[Modifier, int]:
    counts: list[tuple[int, int]] = []
    for part in args.crowd.text.upper().split(",") if args.crowd else ():
        if not (match := re.fullmatch("([0-9]{1,2})([HNS]?)", part)):
            raise Refusal(say("crowd.misfit"), args.crowd)
        if not match[2]:
            counts.append((int(match[1]), 1 if args.distance is None else args.distance))
        elif args.distance is None or CLASSES.index(match[2]) < args.distance:
            counts.append((int(match[1]), CLASSES.index(match[2])))
    size = sum(count for count, _ in counts)
    amount = sum(n * (3 - at) for n, at in counts) if size > 1 and call.rules.on(CROWD) else 0
    groups = commas(say("crowd.group", count=n, dk=CLASSES[at]) for n, at in counts)
    return harder(amount, say("why.crowd", groups=groups), CROWD), size


def _reach(call: Call, args: Rolling, *, is_attack: bool) -> Modifier:
    gap = 0 if args.distance is None or args.reach is None else args.distance - args.reach
    gap = gap if is_attack else min(gap, 0)
    if abs(gap) > 1:
        call.forbid(say("distance.impossible"))
    return harder(6 if gap else 0, say("why.distance"))


@book.command("at", Rolling)
def attack(call: Call, args: Rolling) -> None:
    report, rules, (crowd, size) = call.report, call.rules, _crowd(call, args)
    steps = [crowd, _reach(call, args, is_attack=True), harder(args.feint, say("why.feint"))]
    against = Sum("AT", args.value, (*steps, *typed_modifiers(args.harder)))
    margin = -crowd.amount if rules.on(deciding.STRAY) else 0
    qualities = rules.on(deciding.GOOD), rules.on(deciding.FREE_FEINT)
    check = deciding.AttackCheck(against, margin, size, args.feint, *qualities)
    result = deciding.decide_attack(check, call.dice)
    report.lead(say(f"attack.{result.outcome}", number=result.victim, size=size))
    tell_cast(report, result.cast, against, EVERYONE)
    if result.outcome == "stray":
        report.add(say("attack.only_crowd"), deciding.STRAY)
    if result.outcome == "fumble":
        report.add(say("attack.fumble_roll", total=call.dice.throw(2, 6, "fumble").total))
    if result.quality is Quality.FEINT:
        report.add(say("quality.feint", feint=result.feint), deciding.FREE_FEINT)
    report.fact(outcome=result.outcome, effective=against.effective, feint=result.feint)
    report.fact(quality=result.quality.value, halved=result.halves)


@book.command("pa", Parrying)
def parry(call: Call, args: Parrying) -> None:
    steps = [_crowd(call, args)[0], _reach(call, args, is_attack=False)]
    against = Sum("PA", args.value, (*steps, *typed_modifiers(args.harder)))
    against = deciding.under_pressure(call.rules, against, args.feint, args.halved)
    result = deciding.decide_defence(deciding.DefenceCheck(against), call.dice)
    call.report.lead(say(f"defence.{result.outcome}"))
    tell_cast(call.report, result.cast, against, EVERYONE)
    call.report.fact(outcome=result.outcome, effective=against.effective)
