"""Ringen: the manoeuvres that hold an opponent instead of hurting it."""

from bot.combat.context import RuleContext
from bot.combat.fight import Effect
from bot.rulesets.dsa.body import health, injury
from bot.rulesets.dsa.melee.damage import roll_tp
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.rounds import initiative
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability
from bot.rulesets.dsa.state import (
    Damage,
    DsaFight,
    DsaFighter,
    Edge,
    Item,
    Manoeuvre,
    Posture,
    Strike,
    Zone,
)
from bot.rulesets.dsa.wording import say

MANOEUVRES = (
    Manoeuvre.GRIP,
    Manoeuvre.PIN,
    Manoeuvre.TAKEDOWN,
    Manoeuvre.CHOKE,
    Manoeuvre.THROW,
    Manoeuvre.CLINCH,
    Manoeuvre.HEADLOCK,
)
CHOKE_DICE, CHOKE_PENALTY = "1d6+2", 2
THROW_DICE, THROW_COST, HEADLOCK_PENALTY = "1d6", 4, 4
#: A hold is an effect of its name, so that the tracker shows it and the GM can end it.
#: A hit ends one of the grips, and a parry one of the locks.
_GRIPS = (Ability.GRIP.value, Ability.CHOKE.value)
_LOCKS = (Ability.CLINCH.value, Ability.HEADLOCK.value)
_HOLDS = (*_GRIPS, *_LOCKS)


def is_choked(fighter: DsaFighter) -> bool:
    is_held = fighter.stats.transient.held_by is not None
    return is_held and any(each.name == Ability.CHOKE for each in fighter.effects)


def breaks_free(attacker: DsaFighter | None, target: DsaFighter | None, strike: Strike) -> bool:
    """Whether it is a plain bare-handed attack on one's holder."""
    if not (attacker and target and attacker.stats.transient.held_by == target.id):
        return False
    is_plain = strike.manoeuvre is Manoeuvre.PLAIN and strike.weapon in gear.UNARMED_TALENTS
    return is_plain and any(each.name in _GRIPS for each in attacker.effects)


def headlock_step(wrestler: DsaFighter, victim: DsaFighter | None) -> int:
    """1, 2, 3 … for the next attack in a Schwitzkasten; 0 if there is none."""
    if victim is None or victim.stats.transient.held_by != wrestler.id:
        return 0
    holds = (each for each in victim.effects if each.name == Ability.HEADLOCK)
    return next((-each.modifiers.get("pa", 0) for each in holds), 0)


def after_parry(ctx: RuleContext, defender: DsaFighter, item: Item, strike: Strike) -> None:
    """One against the holder, or with Ringen against nothing, ends a Klammer or Schwitzkasten."""
    is_attempt = strike.attacker is None and item.name == "Ringen"
    holder = defender.stats.transient.held_by
    is_against_holder = holder is not None and strike.attacker == holder
    is_locked = any(each.name in _LOCKS for each in defender.effects)
    if is_locked and (is_attempt or is_against_holder):
        release(ctx, defender)


def seize(
    ctx: RuleContext, fight: DsaFight, wrestler: DsaFighter, victim: DsaFighter, strike: Strike
) -> None:
    """`strike.push` is the Ansage."""
    kind, theirs = strike.manoeuvre, victim.stats.transient
    if kind is Manoeuvre.HEADLOCK and (step := headlock_step(wrestler, victim)):
        _lock_head(wrestler, victim, step + 1)
        _squeeze(ctx, fight, victim, step)
        return
    amount = divide(strike.push, 2) if kind is Manoeuvre.GRIP else strike.push
    ctx.report.result(say(f"wrestling.{kind}", who=victim, amount=amount))
    if kind is Manoeuvre.PIN:
        theirs.penalty = min(999, theirs.penalty + amount)
        theirs.held_by = theirs.held_by or wrestler.id
    elif kind is Manoeuvre.TAKEDOWN:
        _fell(ctx, wrestler, 1, Ability.TAKEDOWN)
        _fell(ctx, victim, 2, Ability.TAKEDOWN)
        if amount:
            wrestler.stats.transient.edge = Edge(victim.id, amount, attack_only=True)
    elif kind is Manoeuvre.THROW:
        _throw(ctx, fight, wrestler, victim, strike.damage)
    elif kind is Manoeuvre.GRIP:
        changes = dict.fromkeys(("at", "pa", "dodge"), -amount) if amount else {}
        _hold(wrestler, victim, Effect(Ability.GRIP.value, modifiers=changes))
    elif kind is Manoeuvre.CLINCH:
        changes = dict.fromkeys(("at", "pa"), -amount) if amount else {}
        _hold(wrestler, victim, Effect(Ability.CLINCH.value, modifiers=changes))
    elif kind is Manoeuvre.HEADLOCK:
        _lock_head(wrestler, victim, 1)
    else:
        _hold(wrestler, victim, Effect(Ability.CHOKE.value, modifiers={"at": -CHOKE_PENALTY}))


def _fell(ctx: RuleContext, fighter: DsaFighter, ini_dice: int, why: Ability) -> None:
    fighter.stats.transient.posture = Posture.PRONE
    initiative.lose_by_dice(ctx, fighter, ini_dice, why.value)


def _throw(
    ctx: RuleContext, fight: DsaFight, wrestler: DsaFighter, victim: DsaFighter, damage: Damage
) -> None:
    release(ctx, victim)
    tp, line = roll_tp(ctx, wrestler, damage)
    ctx.report.result(line)
    injury.suffer(ctx, fight, victim, tp, damage)
    _fell(ctx, victim, 2, Ability.THROW)


def _lock_head(wrestler: DsaFighter, victim: DsaFighter, step: int) -> None:
    changes = {"at": -HEADLOCK_PENALTY, "pa": -step}
    _hold(wrestler, victim, Effect(Ability.HEADLOCK.value, modifiers=changes))


def _squeeze(ctx: RuleContext, fight: DsaFight, victim: DsaFighter, step: int) -> None:
    """It costs AU alone, whatever the armour."""
    stats, before = victim.stats, health.vigour(victim.stats)
    face = ctx.dice.seen_by(victim.visible_to).die(6, "headlock")
    stats.endurance.now = max(0, stats.endurance.now - face - step)
    line = say("wrestling.squeezed", who=victim, lost=face + step, face=face, amount=step)
    ctx.report.result(line)
    health.settle(ctx, fight, victim, before)


def _hold(wrestler: DsaFighter, victim: DsaFighter, effect: Effect) -> None:
    victim.effects = [*(each for each in victim.effects if each.name not in _HOLDS), effect]
    victim.stats.transient.held_by = wrestler.id


def release(ctx: RuleContext, victim: DsaFighter) -> None:
    if any(each.name in _HOLDS for each in victim.effects):
        ctx.report.result(say("wrestling.free", who=victim))
    victim.effects = [each for each in victim.effects if each.name not in _HOLDS]
    victim.stats.transient.held_by = None


def pass_round(ctx: RuleContext, fight: DsaFight) -> None:
    """A Würgegriff does its damage. Any hold ends once one of the two is down."""
    for victim in (each for each in fight.fighters if each.stats.transient.held_by is not None):
        holder = fight.fighter(victim.stats.transient.held_by)
        with ctx.report.acting(victim):
            if not (holder and health.is_fit(holder) and health.is_fit(victim)):
                release(ctx, victim)
            elif is_choked(victim):
                damage = Damage(CHOKE_DICE, stuns=True, zone=Zone.BODY)
                tp, line = roll_tp(ctx, None, damage)
                ctx.report.result(say("wrestling.chokes", who=victim, line=line))
                injury.suffer(ctx, fight, victim, tp, damage)
