"""`/mech fire`"""

from bot.arguments import flag, words
from bot.calls import Call
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks import strikes
from bot.rulesets.mechwarrior.attacks.overload import OVERLOAD, OVERLOAD_EXPLOSION, overload_of
from bot.rulesets.mechwarrior.book import book, say
from bot.rulesets.mechwarrior.questions import Manner, Strike
from bot.rulesets.mechwarrior.weapons import arsenal, read_weapons
from bot.table.report import Modifier, total
from bot.wording import Refusal


class Fire(checks.Checking):
    weapons = words("waffen weapons")
    overload = flag("überladen overload")


@book.command("mech fire", Fire)
def fire(call: Call, args: Fire) -> None:
    rules, report = call.rules, call.report
    weapon, *more = read_weapons(args.weapons, (), arsenal(rules, clan=False))
    if more or weapon.cluster:
        raise Refusal(say("weapon.which"))
    overload = overload_of(rules, weapon) if args.overload else None
    typed = tuple(Modifier(amount, say("modifier.typed")) for amount in args.harder)
    check = checks.Check(args.skill or 0, args.tn, typed, checks.rolls_on(rules, args))
    roll = checks.decide(check, call.dice)
    outcome = strikes.Judge(rules.on(strikes.GLANCING)).outcome(roll.margin, roll.fumbled)
    report.working(checks.workings(report, check, roll))
    extra, exploded = 0, False
    if overload:
        throw = overload.throw(call.dice)
        extra, exploded = throw.total, throw.total < overload.limit
        report.add(say("fire.overloaded", dice=throw, extra=extra), OVERLOAD)
    if exploded:
        report.add(say("fire.explodes", weapon=weapon), OVERLOAD_EXPLOSION)
    strike = Strike(Manner.WEAPON, weapon.damage + extra)
    changes = strikes.damage_modifiers(rules, strike, outcome, roll.margin or 0)
    damage = 0 if outcome in ("miss", "fumble") else strike.damage + total(changes)
    report.steps(changes)
    result = say(f"outcome.{outcome}")
    report.lead(say("attack.damage", outcome=result, what=weapon, damage=damage))
    checks.tell_facts(report, check, roll)
    report.fact(outcome=outcome, damage=damage, heat=weapon.heat + extra, exploded=exploded)
