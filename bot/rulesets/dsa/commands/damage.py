"""`/tp`: damage by itself, or for a hit whose TP nobody had given."""

from functools import partial
from typing import Any

from msgspec import structs

from bot.arguments import Arguments, Number, flag, modifiers, option, positional
from bot.combat.checks import Check
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.body import injury
from bot.rulesets.dsa.commands.context import choices_of, facing, played, situation
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import landing
from bot.rulesets.dsa.melee.damage import DamageCheck, damage_total, roll_tp
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.situation import Situation, about, stranger
from bot.rulesets.dsa.state import Combatant, Damage, Quality, Stats, Strike, Unrolled
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

#: Of TP that the odds list one by one.
WIDEST_SPREAD = 120


class Hurting(Arguments):
    dice = positional("würfel tp", kinds.DAMAGE)
    more_tp = modifiers()
    power = option("wucht power", kinds.ANNOUNCEMENT, 0)
    critical = flag("kritisch critical")
    lucky = flag("glücklich lucky")
    double = flag("doppelt double")
    hammer = flag("hammerschlag hammer")
    stuns = flag("tpa stun")
    unarmoured = flag("sp")
    zone = positional("zone", kinds.ZONE, help="hit_zone")
    their_rs = option("rs", kinds.VALUE)
    their_ko = option("ko", Number(1, 99))


def _hit_to_roll(ctx: CommandContext, args: Hurting) -> tuple[Situation, Strike]:
    """A hit that waits for its TP, or else one with the weapon in hand."""
    question = ctx.fighters.take_question(GAME, lambda detail: isinstance(detail, Unrolled))
    if question and isinstance(waiting := question.detail, Unrolled):
        fight, strike = ctx.fight.require(GAME), waiting.strike
        at = facing(situation(ctx, fight.fighter(question.fighter)), fight.fighter(waiting.victim))
        ctx.fighters.targets(GAME)
    else:
        at = facing(situation(ctx), ctx.fighters.target(GAME))
        if at.opponent:
            ctx.rights.require_may_harm(at.opponent)
        weapon, strike = gear.main_weapon(at.stats), Strike(at.actor.id or None, Damage())
        if args.dice is None:
            bonuses = {"strength": values.strength_bonus(at.stats, weapon)}
            bonuses["effects"] = sum(amount for _, amount in at.actor.modifiers("tp"))
            strike.damage = Damage(weapon.tp, bonuses=bonuses, stuns=weapon.stuns)
    strike.damage = _as_typed(strike.damage, args)
    if strike.damage.dice is None:
        raise Refusal(say("who_acts" if at.lacks_actor else "damage.which"))
    return at, strike


def _as_typed(damage: Damage, args: Hurting) -> Damage:
    if args.critical and args.lucky:
        raise Refusal(say("damage.one_quality"))
    power = args.power or damage.bonuses.get("power", 0)
    quality = Quality.CRITICAL if args.critical else Quality.LUCKY if args.lucky else None
    return structs.replace(
        damage,
        dice=args.dice or damage.dice,
        quality=quality or damage.quality,
        bonuses={**damage.bonuses, "power": power, "bonus": sum(args.more_tp)},
        weapon_factor=2 if args.double else damage.weapon_factor,
        factor=3 if args.hammer else damage.factor,
        stuns=args.stuns or damage.stuns,
        ignores_armour=args.unarmoured or damage.ignores_armour,
        zone=args.zone or damage.zone,
    )


def _require_undefended(at: Situation, args: Hurting) -> None:
    if args.their_rs is not None or args.their_ko is not None:
        raise Refusal(say("damage.target_has_values"))
    for question in at.fight.questions if at.fight and at.opponent else ():
        is_ours = isinstance(question.detail, Strike) and question.detail.attacker == at.actor.id
        if is_ours and at.opponent and question.fighter == at.opponent.id:
            raise Refusal(say("damage.defence_first", who=at.opponent))


@command("tp", Hurting, reserved_words=choices_of(Hurting))
def deal_damage(ctx: CommandContext, args: Hurting) -> None:
    at, strike = _hit_to_roll(ctx, args)
    with played(ctx, at):
        if at.fight and at.opponent:
            _require_undefended(at, args)
            tp = landing.land(ctx, at.fight, at.opponent, strike)
        else:
            tp, line = roll_tp(ctx, at.actor, strike.damage)
            ctx.report.add(line)
            _against_numbers(ctx, args, tp, strike.damage)
        ctx.report.lead(at.headed(say("damage.tp", tp=tp)), "success")


def _against_numbers(ctx: CommandContext, args: Hurting, tp: int, damage: Damage) -> None:
    if args.their_rs is None and args.their_ko is None and args.zone is None:
        zone, where = injury.locate(ctx, damage)
        ctx.report.add(where)
        ctx.report.public_fact(zone=zone.value)
        return
    injury.suffer(ctx, None, _dummy(ctx, args), tp, damage)


def _dummy(ctx: CommandContext, args: Hurting) -> Combatant:
    dummy = stranger(ctx.speaker.id)
    dummy.stats.rs = args.their_rs
    dummy.stats.attributes = {"KO": args.their_ko} if args.their_ko else {}
    return dummy


def _tp_outcome(check: DamageCheck, dice: Dice) -> str:
    return str(damage_total(check, dice))


@deal_damage.odds
def _damage_odds(ctx: CommandContext, args: Hurting) -> Check[Any]:
    at, strike = _hit_to_roll(ctx, args)
    check = DamageCheck.of(ctx.rules, strike.damage)
    outcome = partial(_tp_outcome, check)
    totals = sorted(map(int, distribution(outcome, seconds=0.2).p))
    if totals[-1] - totals[0] > WIDEST_SPREAD:
        raise Refusal(say("damage.too_wide", dice=strike.damage.dice or ""))
    names = {str(tp): say("damage.tp", tp=tp) for tp in range(totals[0], totals[-1] + 1)}
    advice = None
    if args.their_rs is not None or args.their_ko is not None:
        advice = partial(_harm_odds, check, _dummy(ctx, args).stats)
    title = about(at.actor, "TP")
    return Check(title, outcome, names, at.actor.stats_visible_to, advice, is_numeric=True)


def _harm_odds(check: DamageCheck, victim: Stats) -> list[Value]:
    rs = 0 if check.damage.ignores_armour else victim.rs or 0
    odds = distribution(partial(damage_total, check)).p
    harm = [(max(0, tp - rs), p) for tp, p in odds.items()]
    lines: list[Value] = [say("advice.sp", rs=rs, sp=sum(sp * p for sp, p in harm))]
    if victim.attributes:
        wounding = (p for sp, p in harm if injury.wounds_from(victim, sp, check.damage))
        lines.append(say("advice.wound", p=float(sum(wounding))))
    return lines
