"""What follows from an attack roll: its workings, its damage, and who takes that."""

from bot.combat.context import RuleContext
from bot.combat.modifiers import effects_on, total
from bot.combat.secrecy import who_sees_stats
from bot.dice import roll
from bot.rulesets.pathfinder import d20, health
from bot.rulesets.pathfinder.attack_plan import Attack, Defender, Swing
from bot.rulesets.pathfinder.attack_roll import Outcome, Result
from bot.rulesets.pathfinder.rules import INTO_MELEE, NATURALS, PRECISE
from bot.rulesets.pathfinder.sheet import DAMAGE, Character
from bot.rulesets.pathfinder.wording import say
from bot.wording import EVERYONE, Joined, Restricted, Value

LARGEST_DAMAGE = 9999


def report_roll(ctx: RuleContext, actor: Character | None, swing: Swing, result: Result) -> None:
    report, audience, test = ctx.report, who_sees_stats(actor), swing.check.test
    attack = d20.sum_of(ctx, test, result.roll, audience)
    report.working(_against(ctx, attack, swing.target), audience=audience)
    if result.roll.is_natural:
        cited = [NATURALS] if swing.check.strays else []
        report.add(say("d20.natural", die=result.roll.die), *cited)
    if confirmation := result.confirmation:
        line = say(
            f"attack.confirmation.{confirmation.outcome}",
            die=confirmation.die,
            total=confirmation.total,
        )
        report.working(line, audience=audience)
    if swing.feat:
        line = say("attack.precise" if swing.feat is PRECISE else "attack.improved")
        cited = [swing.feat] if ctx.rules.on(INTO_MELEE) else []
        report.working(line, *cited, audience=audience)
    _report_stray(ctx, actor, swing, result)


def _against(ctx: RuleContext, attack: Value, defender: Defender) -> Value:
    if defender.base is None or defender.armor_class is None:
        return attack
    armor_class: Value = defender.armor_class
    if defender.modifiers:
        steps = ctx.report.steps(defender.modifiers, audience=EVERYONE)
        armor_class = say("sum", first=defender.base, steps=steps, total=armor_class)
    return say("attack.against", roll=attack, ac=Restricted(armor_class, defender.audience, "?"))


def _report_stray(ctx: RuleContext, actor: Character | None, swing: Swing, result: Result) -> None:
    if (stray := result.stray) is None:
        return
    ally, audience = swing.allies[result.ally], who_sees_stats(actor)
    who: Value = ally.fighter or say("attack.the_ally")
    if len(swing.allies) > 1:
        who = ally.fighter or say("attack.ally_number", number=result.ally + 1)
        line = say("attack.drawn", sides=len(swing.allies), die=result.ally + 1, who=who)
        ctx.report.working(line, audience=EVERYONE)
    held = say("attack.new_die", die=stray.die, total=stray.total)
    if stray.is_natural or not swing.check.strays_roll_anew:
        held = say("attack.same_die", total=stray.total)
    numbers = "" if result.roll.is_natural else Restricted(_against(ctx, held, ally), audience)
    verdict = say(f"attack.stray.{stray.outcome}", who=who)
    ctx.report.add(Joined((verdict, numbers), ": "), INTO_MELEE)


def roll_damage(
    ctx: RuleContext, args: Attack, actor: Character | None, swing: Swing, result: Result
) -> int | None:
    """None after a miss, and for a weapon whose damage nobody has named."""
    weapon, audience = swing.weapon, who_sees_stats(actor)
    if result.outcome is Outcome.MISS or weapon.damage is None:
        return None
    dice, purpose = ctx.dice.seen_by(audience), f"damage {swing.check.number}"
    times = weapon.multiplier if result.outcome is Outcome.CRITICAL else 1
    bonuses = effects_on(actor, DAMAGE)
    amount = 0
    parts: list[Value] = []
    for _ in range(times):
        rolled = roll(weapon.damage, dice, purpose=purpose)
        amount += rolled.total + total(bonuses)
        parts.append(Joined((rolled.workings, ctx.report.steps(bonuses, audience=EVERYONE))))
    if args.extra:
        rolled = roll(args.extra, dice, purpose=f"extra {purpose}")
        amount += rolled.total
        parts.append(say("damage.extra", dice=rolled.workings))
    dealt = min(max(amount, 1), LARGEST_DAMAGE)
    if len(parts) > 1 or bonuses or dealt != amount:
        key = "damage.in_all" if dealt == amount else "damage.bounded"
        parts.append(say(key, amount=dealt))
    ctx.report.working(say("damage.roll", dice=Joined(tuple(parts), "; ")), audience=audience)
    return dealt


def deal_damage(ctx: RuleContext, args: Attack, swing: Swing, result: Result, amount: int) -> None:
    if result.outcome is Outcome.OPEN:
        return
    is_stray = result.outcome is Outcome.ALLY
    victim = (swing.allies[result.ally] if is_stray else swing.target).fighter
    reduction = None if is_stray else args.reduction  # A typed one is the target's.
    if victim:
        with ctx.report.only_for(victim.visible_to):
            if reduction is not None:  # It overrules a number of the GM's, so the table is told.
                ctx.report.add(say("attack.reduction_typed", points=reduction))
            health.harm(ctx, victim, amount, is_attack=True, reduction=reduction)
    elif reduction:
        reduced = min(amount, reduction)
        ctx.report.add(say("health.reduced", points=reduced, left=amount - reduced))
        ctx.report.public_fact(lost=amount - reduced)


def summary(actor: Character | None, swing: Swing, result: Result, damage: int | None) -> Value:
    """The outcome of one attack in a few words."""
    outcome: Value = say(f"outcome.{result.outcome}")
    if result.outcome is Outcome.ALLY and (ally := swing.allies[result.ally].fighter):
        outcome = say("attack.hits_ally", who=ally)
    elif result.outcome is Outcome.OPEN and result.roll.succeeded:
        outcome = say("attack.threat")
    elif result.outcome is Outcome.OPEN:
        reached = actor.restrict(result.roll.total) if actor else result.roll.total
        outcome = say("attack.reaches", total=reached)
    return outcome if damage is None else say("attack.with_damage", outcome=outcome, damage=damage)
