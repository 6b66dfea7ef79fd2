"""`/mw damage`, `/mw ko` and `/mw rest`: hurting people, and getting over it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from bot.arguments import (
    Arguments,
    Kind,
    Number,
    Word,
    flag,
    modifiers,
    option,
    positional,
    required,
)
from bot.arguments.kinds import DASHES
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier
from bot.dice import Dice, Throw
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, nobody
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Battle, Combatant, about
from bot.rulesets.mechwarrior.figures import band
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import injuries
from bot.rulesets.mechwarrior.rules import KNOCKOUT_ATTACK, LASTING_FATIGUE, SIXES
from bot.rulesets.mechwarrior.state import Wound
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Refusal, Value

_DAMAGE = re.compile(r"(?:[0-9]{1,2}[•·])?(?:([0-9]{0,2})[wd]6([+-][0-9]{1,3})?|([0-9]{1,3}))")


@dataclass(frozen=True, slots=True)
class Damage:
    """So many d6, whose sixes are rolled on, and a fixed amount."""

    dice: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if not (match := _DAMAGE.fullmatch(text.lower().translate(DASHES))):
            return None
        return cls(0, int(match[3])) if match[3] else cls(int(match[1] or 1), int(match[2] or 0))

    def worded(self) -> Value:
        bonus = say("check.bonus", bonus=self.bonus) if self.bonus else ""
        return Joined((say("person.dice", count=self.dice), bonus)) if self.dice else self.bonus

    def throw(self, dice: Dice) -> Throw:
        throw = dice.throw(self.dice, 6, "damage", explode=True)
        return Throw(max(0, throw.total + self.bonus), throw.faces)


class DamageKind(Kind[Damage]):
    def read(self, word: Word) -> Damage:
        if (damage := Damage.parse(word.text)) is None:
            raise self.misfit(word)
        return damage

    def expected(self) -> Value:
        return say("person.damage_expected")


DAMAGE = DamageKind()


@dataclass(frozen=True, slots=True)
class DamageArgs:
    damage: Damage
    steps: int = 0
    knocks_out: bool = False
    #: On the knockout check. With `forces_check` an ordinary wound calls for one too.
    changes: Sequence[Modifier] = ()
    forces_check: bool = False
    ko_tn: int | None = None


def inflict(battle: Battle, victim: Combatant, blow: DamageArgs, *, is_told: bool = True) -> int:
    """Without `is_told`, naming the wound is left to the headline."""
    throw, damage = blow.damage.throw(battle.dice), blow.damage
    if damage.dice:
        bonus = say("check.bonus", bonus=damage.bonus) if damage.bonus else ""
        dice = Joined((injuries.faces_of(throw), bonus))
        sixes = [SIXES] if len(throw.faces) > damage.dice else []
        battle.report.working(
            say("person.rolled", damage=damage, dice=dice, sum=throw.total),
            *sixes,
            audience=EVERYONE,
        )
    with battle.around(victim):
        if blow.knocks_out:
            injuries.stun(
                battle, victim, throw.total, blow.changes, steps=blow.steps, tn=blow.ko_tn
            )
        else:
            row = injuries.wound(battle, victim, throw.total, blow.steps, is_told=is_told)
            if blow.forces_check:
                changes = [injuries.by_wound(row), *blow.changes]
                injuries.check_knockout(battle, victim, changes, blow.ko_tn)
    return throw.total


class Hurting(Arguments):
    damage = required("schaden damage", DAMAGE, help="damage_dice")
    change = modifiers(help="more_damage")
    knockout = flag("ko")
    melee = flag("nahkampf melee")
    dice_lost = option("rüstung armor armour", Number(0, 99), 0)
    steps = option("stufen steps", Number(0, 6), 0)
    ko_tn = option("ko-mw ko-tn mw tn", checks.TARGET_NUMBER)


def _blow(ctx: CommandContext, args: Hurting) -> DamageArgs | None:
    """None if the armour takes every die."""
    if (args.melee or args.ko_tn is not None) and not args.knockout:
        raise Refusal(say("person.needs_ko"))
    if args.dice_lost and not args.damage.dice:
        raise Refusal(say("person.no_dice_to_lose"))
    if args.dice_lost >= args.damage.dice > 0:
        return None
    damage = Damage(args.damage.dice - args.dice_lost, args.damage.bonus + sum(args.change))
    changes = injuries.easier_knockout(ctx.rules) if args.melee else []
    return DamageArgs(damage, args.steps, args.knockout, changes, ko_tn=args.ko_tn)


@command("mw damage", Hurting)
def damage(ctx: CommandContext, args: Hurting) -> None:
    victim, report = ctx.fighters.target(GAME) or nobody(), ctx.report
    if (blow := _blow(ctx, args)) is None:
        report.lead(about(victim, say("person.armor_holds")))
        return report.public_fact(outcome="none", damage=0, wound="none", fatigue=0)
    with battle_for(ctx, victim) as battle:
        total = inflict(battle, victim, blow, is_told=False)
    row = injuries.wound_row(ctx.rules, total, blow.steps)
    words = injuries.wound_in_words(ctx.rules, total, blow.steps)
    report.lead(
        about(victim, say("person.stunned", damage=total) if blow.knocks_out else words), "failure"
    )
    report.cite(KNOCKOUT_ATTACK)
    if blow.knocks_out and row.fatigue is not None:
        report.public_fact(modifier=row.knockout + sum(each.amount for each in blow.changes))
    return report.public_fact(outcome=row.wound.value, damage=total, wound=row.wound.value)


def _wound(blow: DamageArgs | None, rows: Sequence[injuries.WoundRow], dice: Dice) -> str:
    if blow is None:
        return "none"
    return injuries.lowered(band(rows, blow.damage.throw(dice).total).wound, blow.steps).value


@damage.odds
def damage_odds(ctx: CommandContext, args: Hurting) -> Check[Any]:
    blow = _blow(ctx, args)
    wounds = {wound.value: say(f"wound.{wound}") for wound in Wound}
    labels = wounds if blow else {"none": say("person.armor_holds")}
    return Check(args.damage, partial(_wound, blow, ctx.rules.rows(injuries.WOUNDS)), labels)


class Knockout(Arguments):
    tn = option("mw tn ko-mw ko-tn", checks.TARGET_NUMBER)
    bonus = option("wert skill bonus", checks.SKILL, help="knockout_bonus")
    harder = modifiers()


def _knockout_check(ctx: CommandContext, args: Knockout, actor: Combatant) -> checks.SkillTest:
    check = injuries.knockout_check(ctx.rules, actor, checks.typed_modifiers(args.harder), args.tn)
    return check if args.bonus is None else replace(check, bonus=args.bonus)


@command("mw ko", Knockout)
def knockout(ctx: CommandContext, args: Knockout) -> None:
    actor = actor_of(ctx)
    check = _knockout_check(ctx, args, actor)
    with battle_for(ctx, actor) as battle, battle.around(actor):
        roll = injuries.resist_knockout(battle, actor, check)
        checks.announce(ctx.report, actor, say("stake.knockout"), check, roll)


@knockout.odds
def knockout_odds(ctx: CommandContext, args: Knockout) -> Check[Any]:
    return checks.forecast(say("stake.knockout"), _knockout_check(ctx, args, actor_of(ctx)))


class Resting(Arguments):
    hours = positional("stunden hours", Number(1, 999))
    shaken_off = option("abschütteln shake", Number(1, 999))
    taken = modifiers(help="fatigue_taken")


@command("mw rest", Resting)
def rest(ctx: CommandContext, args: Resting) -> None:
    actor, taken = actor_of(ctx), sum(args.taken)
    person = actor.stats.person
    if taken < 0 or not (args.hours or args.shaken_off or taken):
        raise Refusal(say("person.rest_how"))
    with battle_for(ctx, actor) as battle, battle.around(actor):
        injuries.tire(battle, actor, taken)
        quick = person.fatigue if args.hours else args.shaken_off or 0
        if args.hours or args.shaken_off:
            gone = injuries.recover(person, quick, args.hours or 0)
            battle.confide(actor, say("person.recovered", points=gone), LASTING_FATIGUE)
        person.unconscious &= not args.hours
        battle.spend(actor, COMPLEX_ACTION if args.shaken_off else 0)
        ctx.report.lead(
            about(actor, actor.restrict(injuries.fatigue_of(person), say("person.rests")))
        )
        ctx.report.fact(
            actor.stats_visible_to, fatigue=person.fatigue, lasting=person.lasting_fatigue
        )
