"""`/mw damage`, `/mw ko` and `/mw rest`: hurting people, and getting over it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.arguments import Arguments, Number, flag, modifiers, option, positional, required
from bot.combat.checks import Check, Decided, about
from bot.dice import Dice, Throw
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, unnamed
from bot.rulesets.mechwarrior.checks import PreparedTest
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for, battle_in
from bot.rulesets.mechwarrior.damage import injuries
from bot.rulesets.mechwarrior.damage.people import DAMAGE, Damage, PersonalHit, inflict
from bot.rulesets.mechwarrior.figures import band
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.kinds import SKILL, TARGET_NUMBER
from bot.rulesets.mechwarrior.questions import Stake
from bot.rulesets.mechwarrior.rules import KNOCKOUT_ATTACK, LASTING_FATIGUE
from bot.rulesets.mechwarrior.sheets.summary import fatigue_of
from bot.rulesets.mechwarrior.state import Wound
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Refusal


class PersonDamageArgs(Arguments):
    damage = required("schaden damage", DAMAGE, help="damage_dice")
    change = modifiers(help="more_damage")
    knockout = flag("ko")
    melee = flag("nahkampf melee")
    dice_lost = option("rüstung armor armour", Number(0, 99), 0)
    steps = option("stufen steps", Number(0, 6), 0)
    ko_tn = option("ko-mw ko-tn mw tn", TARGET_NUMBER)


def _hit_of(ctx: CommandContext, args: PersonDamageArgs) -> PersonalHit | None:
    """None if the armour takes every die."""
    if (args.melee or args.ko_tn is not None) and not args.knockout:
        raise Refusal(say("person.needs_ko"))
    if args.dice_lost and not args.damage.dice:
        raise Refusal(say("person.no_dice_to_lose"))
    if args.dice_lost >= args.damage.dice > 0:
        return None
    damage = Damage(args.damage.dice - args.dice_lost, args.damage.bonus + sum(args.change))
    changes = injuries.easier_knockout(ctx.rules) if args.melee else []
    return PersonalHit(damage, args.steps, args.knockout, changes, ko_tn=args.ko_tn)


def prepare_damage(ctx: CommandContext, args: PersonDamageArgs) -> Check[Decided[str, Throw]]:
    hit = _hit_of(ctx, args)
    wounds = {wound.value: say(f"wound.{wound}") for wound in Wound}
    labels = wounds if hit else {"none": say("person.armor_holds")}
    decide = partial(_decide_damage, hit, ctx.rules.rows(injuries.WOUNDS))
    return Check(args.damage, decide, labels, EVERYONE)


def _decide_damage(
    hit: PersonalHit | None, rows: Sequence[injuries.WoundRow], dice: Dice
) -> Decided[str, Throw]:
    if hit is None:
        return Decided("none", Throw(0))
    throw = hit.damage.throw(dice)
    return Decided(injuries.lowered(band(rows, throw.total).wound, hit.steps).value, throw)


@command("mw damage", PersonDamageArgs, prepare=prepare_damage)
def damage(ctx: CommandContext, args: PersonDamageArgs) -> None:
    victim, report = ctx.fighters.target(GAME) or unnamed(), ctx.report
    ctx.rights.require_may_harm(victim)
    with battle_for(ctx, victim) as battle, report.acting(victim):
        if (hit := _hit_of(ctx, args)) is None:
            report.lead(about(victim, say("person.armor_holds")))
            report.public_fact(outcome="none", damage=0, wound="none", fatigue=0)
            return
        result = prepare_damage(ctx, args).decide(ctx.dice)
        total = inflict(battle, victim, hit, result.rolled, is_reported=False)
        words = injuries.wound_in_words(ctx.rules, total, hit.steps)
        headline = say("person.stunned", damage=total) if hit.knocks_out else words
        report.lead(about(victim, headline), "failure")
        report.cite(KNOCKOUT_ATTACK)
        row = injuries.wound_row(ctx.rules, total, hit.steps)
        if hit.knocks_out and row.fatigue is not None:
            report.public_fact(modifier=row.knockout + sum(each.amount for each in hit.changes))
        report.public_fact(outcome=result.outcome, damage=total, wound=result.outcome)


class KnockoutArgs(Arguments):
    tn = option("mw tn ko-mw ko-tn", TARGET_NUMBER)
    bonus = option("wert skill bonus", SKILL, help="knockout_bonus")
    harder = modifiers()


def prepare_knockout(ctx: CommandContext, args: KnockoutArgs) -> PreparedTest:
    actor = actor_of(ctx)
    test = injuries.knockout_test(ctx.rules, actor, checks.typed_modifiers(args.harder), args.tn)
    test = test if args.bonus is None else replace(test, bonus=args.bonus)
    return PreparedTest(actor, say("stake.knockout"), test, Stake.KNOCKOUT)


@command("mw ko", KnockoutArgs, prepare=prepare_knockout)
def knockout(ctx: CommandContext, args: KnockoutArgs) -> None:
    prepared = prepare_knockout(ctx, args)
    roll = prepared.check.decide(ctx.dice)
    injuries.apply_knockout_roll(battle_in(ctx), prepared.actor, prepared.test, roll)
    if roll.outcome == "success":
        injuries.wake(battle_in(ctx), prepared.actor)
    checks.report_outcome(ctx.report, prepared, roll)


class RestArgs(Arguments):
    hours = positional("stunden hours", Number(1, 999))
    shaken_off = option("abschütteln shake", Number(1, 999))
    taken = modifiers(help="fatigue_taken")


@command("mw rest", RestArgs)
def rest(ctx: CommandContext, args: RestArgs) -> None:
    actor, taken = actor_of(ctx), sum(args.taken)
    person = actor.stats.person
    if taken < 0 or not (args.hours or args.shaken_off or taken):
        raise Refusal(say("person.rest_how"))
    with battle_for(ctx, actor) as battle:
        injuries.add_fatigue(battle, actor, taken)
        quick = person.fatigue if args.hours else args.shaken_off or 0
        if args.hours or args.shaken_off:
            gone = injuries.recover(person, quick, args.hours or 0)
            battle.report.add(
                about(actor, say("person.recovered", points=gone)),
                LASTING_FATIGUE,
                audience=actor.stats_visible_to,
            )
        person.unconscious &= not args.hours
        battle.spend(actor, COMPLEX_ACTION if args.shaken_off else 0)
        ctx.report.lead(about(actor, actor.restrict(fatigue_of(person), say("person.rests"))))
        ctx.report.fact(fatigue=person.fatigue, lasting=person.lasting_fatigue)
