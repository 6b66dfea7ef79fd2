"""`/mech fire`: one weapon, several, or a named group."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from bot.combat.buttons import Action, Button, string_action
from bot.combat.checks import Check
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, require_able
from bot.rulesets.mechwarrior.attacks import aiming, ammunition, loadout, mishaps
from bot.rulesets.mechwarrior.attacks.advice import forecast, overload_advice
from bot.rulesets.mechwarrior.attacks.conditions import Fire
from bot.rulesets.mechwarrior.attacks.landing import Salvo
from bot.rulesets.mechwarrior.attacks.overload import EXPLOSION_WITH_EXTRA
from bot.rulesets.mechwarrior.attacks.shots import Gunner, Shot
from bot.rulesets.mechwarrior.attacks.strikes import LANDED
from bot.rulesets.mechwarrior.battle import SIMPLE_ACTION, Battle, Combatant
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import heat
from bot.rulesets.mechwarrior.questions import Risk
from bot.rulesets.mechwarrior.rules import BYPASS, OVERLOAD, SUSTAINED_FIRE
from bot.rulesets.mechwarrior.weapons import Family
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value, dots
from grammar.command import quote


@dataclass(frozen=True, slots=True)
class Fired:
    """What a shot will cost its shooter once the whole salvo has landed."""

    shot: Shot
    heat: int
    #: The damage of an overloaded PPC that blows up.
    explosion: int | None
    jams: bool
    bad_luck: Sequence[Risk]


def _gunner(ctx: CommandContext, args: Fire) -> Gunner:
    actor = actor_of(ctx)
    require_able(ctx, actor)
    targets = ctx.fighters.targets(GAME) or list(
        filter(None, [ctx.fighters.target(GAME, or_last=True)])
    )
    return Gunner(ctx, args, actor, targets)


@command("mech fire", Fire, reserved_words=loadout.own_words)
def fire(ctx: CommandContext, args: Fire) -> None:
    gunner = _gunner(ctx, args)
    actor = gunner.actor
    if not args.weapons and actor.stats.unit.mounts:
        return _offer_weapons(ctx, gunner)
    shots = gunner.prepare()
    with battle_for(ctx, actor) as battle, battle.between(actor, gunner.targets):
        salvo = Salvo(battle, actor, len(shots) * len(gunner.targets), bool(args.targets))
        fired = [_shoot(salvo, shot) for shot in shots]
        salvo.conclude()
        with battle.around(actor):
            for each in fired:
                _book(battle, actor, each, gunner.round)
            _report_costs(battle, actor, fired)
            for each in fired:
                _backfire(battle, actor, each)
        battle.spend(actor, SIMPLE_ACTION * sum(shot.is_bypassed for shot in shots))
    for target, tn in zip(gunner.targets, (args.tn, args.second_tn), strict=False):
        aiming.remember(actor, target, tn)
        aiming.mark_strafed(actor, target)
    if distance := gunner.distances[0]:
        ctx.report.public_fact(distance=distance.hexes)
    return ctx.report.public_fact(side=shots[0].aims[0].strike.side.value)


fire.suggests(loadout.suggestions)


@fire.odds
def fire_odds(ctx: CommandContext, args: Fire) -> Check[Any]:
    shots = _gunner(ctx, args).prepare()
    aims = [aim for shot in shots for aim in shot.aims]
    odds = forecast(ctx.rules, aims)
    return replace(odds, advice=overload_advice(ctx.rules, shots[0])) if len(aims) == 1 else odds


def _shoot(salvo: Salvo, shot: Shot) -> Fired:
    battle, actor, weapon = salvo.battle, salvo.attacker, shot.weapon
    rolls = [salvo.roll(aim) for aim in shot.aims]
    extra, explosion = 0, None
    if shot.overload:
        throw = shot.overload.throw(battle.dice)
        extra = throw.total
        battle.report.add(say("fire.overloaded", dice=throw, extra=extra), OVERLOAD)
        if extra < shot.overload.limit:
            explosion = shot.damage + extra * battle.rules.get(EXPLOSION_WITH_EXTRA)
    failed = [
        risk
        for check, risk in shot.luck_checks
        if checks.risk(battle, actor, check, risk, "glück-mw").failed
    ]
    heat_made = shot.heat + extra
    for aim, roll in zip(shot.aims, rolls, strict=True):
        attempt = aim.attempt(roll)
        attempt.strike = structs.replace(aim.strike, damage=aim.strike.damage + extra)
        attempt.lock_heat = heat_made if weapon.family is Family.STREAK else None
        outcome = salvo.land(attempt, roll.margin).outcome
        if attempt.lock_heat is not None and outcome not in (*LANDED, "open"):
            heat_made = 0
        if roll.fumbled and roll.dice.total > checks.FUMBLE:
            battle.report.add(say("fire.rapid_fumble", most=aim.check.fumble_at), SUSTAINED_FIRE)
    is_double = weapon.family is Family.ULTRA and shot.rounds > 1
    jams = is_double and any(roll.dice.total == checks.FUMBLE for roll in rolls)
    return Fired(shot, heat_made, explosion, jams, failed)


def _book(battle: Battle, actor: Combatant, fired: Fired, this_round: int | None) -> None:
    shot, stats = fired.shot, actor.stats
    if shot.weapon.family is not Family.STREAK:  # That one pays when it hits.
        heat.warm(stats, fired.heat)
        cluster = shot.cluster_rounds
        ammunition.spend(battle.rules, stats.unit, shot.weapon, shot.rounds, cluster=cluster)
    if mount := shot.mount:
        mount.fired_in, mount.sustained = this_round, shot.sustained
        mount.bypasses += shot.is_bypassed
        mount.jammed |= fired.jams


def _report_costs(battle: Battle, actor: Combatant, fired: Sequence[Fired]) -> None:
    rules, stats, made = battle.rules, actor.stats, sum(each.heat for each in fired)
    parts: list[Value] = []
    if made and heat.tracks_heat(stats):
        now = say("fire.heat_now", heat=stats.now.heat) if actor.name else ""
        parts.append(Joined((say("fire.heat", heat=made), now), ", "))
    for weapon, cluster in dict.fromkeys((f.shot.weapon, f.shot.cluster_rounds) for f in fired):
        if ammunition.bins_for(rules, stats.unit, weapon):
            left = ammunition.shots_left(rules, stats.unit, weapon, cluster=cluster)
            parts.append(say("fire.shots_left", weapon=weapon, shots=left))
    if parts:
        doubled = [BYPASS] * any(each.shot.is_bypassed for each in fired)
        battle.confide(actor, dots(parts), *doubled)
    battle.report.fact(actor.stats_visible_to, heat=made)
    battle.report.public_fact(exploded=any(each.explosion is not None for each in fired))


def _backfire(battle: Battle, actor: Combatant, fired: Fired) -> None:
    shot = fired.shot
    if fired.jams:
        battle.tell(actor, say("fire.jammed", weapon=shot.weapon))
    if shot.overload:
        mishaps.burn_out(battle, actor, shot.weapon, shot.mount, fired.explosion)
    for risk in fired.bad_luck:
        mishaps.bad_luck(battle, actor, risk)


def _offer_weapons(ctx: CommandContext, gunner: Gunner) -> None:
    """With no weapon named, a menu of those that are ready; it keeps all else that was typed."""
    actor, ready = gunner.actor, Counter(weapon for weapon, _ in gunner.armoury.ready())
    named = {"als": actor} if actor.id and not ctx.args.actor else {}

    def firing(weapons: str) -> Action:
        start = string_action("mech fire", weapons, **named)
        return replace(start, text=f"{start.text} {ctx.text}")

    choices: list[tuple[Value, Action]] = [(say("fire.everything"), firing("alle"))]
    choices += [(name, firing(quote(name))) for name in actor.stats.unit.groups]
    for weapon, count in ready.items():
        choices.append((weapon, firing(quote(weapon.id))))
        if count > 1:
            all_of_them = say("sheet.times", what=weapon, count=count)
            choices.append((all_of_them, firing(f"{count}x {quote(weapon.id)}")))
    ctx.report.private = not actor.owner
    ctx.report.lead(say("fire.choose" if ready else "fire.nothing_ready"))
    menu = Button(
        say("fire.menu"), choices=tuple(choices), repeatable=True, audience=actor.stats_visible_to
    )
    ctx.report.offer(*([replace(menu, this_turn=bool(actor.id))] if ready else []))
