"""Firing prepared shots: the rolls, then the heat, ammunition and malfunctions they cost."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from bot.combat.checks import about
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks import ammunition, malfunctions
from bot.rulesets.mechwarrior.attacks.hit_quality import LANDED
from bot.rulesets.mechwarrior.attacks.overload import EXPLOSION_WITH_EXTRA
from bot.rulesets.mechwarrior.attacks.prepared import PreparedAttack
from bot.rulesets.mechwarrior.attacks.salvo import Salvo
from bot.rulesets.mechwarrior.attacks.shots import Shot
from bot.rulesets.mechwarrior.battle import SIMPLE_ACTION, Battle, MechFighter, attack_scope
from bot.rulesets.mechwarrior.damage import heat
from bot.rulesets.mechwarrior.questions import Risk
from bot.rulesets.mechwarrior.rules import DELAY_BYPASS, PPC_OVERLOAD, SUSTAINED_FIRE
from bot.rulesets.mechwarrior.weapons import WeaponFamily
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value, dots

#: After a salvo, only a weapon with no more left is named outside the workings.
FEW_SHOTS = 3


@dataclass(frozen=True, slots=True)
class FiredShot:
    """What a shot will cost its shooter once the whole salvo has landed."""

    shot: Shot
    heat: int
    #: The damage of an overloaded PPC that blows up.
    explosion: int | None
    jams: bool
    bad_luck: Sequence[Risk]


def fire_salvo(battle: Battle, attack: PreparedAttack, *, rolls_locations: bool) -> None:
    actor, shots = attack.actor, attack.shots
    with attack_scope(battle.report, actor, *(to_hit.target for to_hit in shots[0].to_hits)):
        salvo = Salvo(battle, actor, len(attack.to_hits), rolls_locations)
        fired = [_shoot(salvo, shot) for shot in shots]
        salvo.report_result()
        with battle.report.acting(actor):
            for each in fired:
                _pay_costs(battle, actor, each)
            _report_costs(battle, actor, fired)
            for each in fired:
                _backfire(battle, actor, each)
            battle.spend(actor, SIMPLE_ACTION * sum(shot.is_bypassed for shot in shots))


def _shoot(salvo: Salvo, shot: Shot) -> FiredShot:
    battle, actor, weapon = salvo.battle, salvo.attacker, shot.weapon
    rolls = [salvo.roll(to_hit) for to_hit in shot.to_hits]
    extra, explosion = 0, None
    if shot.overload:
        throw = shot.overload.throw(battle.dice)
        extra = throw.total
        battle.report.add(say("fire.overloaded", dice=throw, extra=extra), PPC_OVERLOAD)
        if extra < shot.overload.limit:
            explosion = shot.damage + extra * battle.rules.get(EXPLOSION_WITH_EXTRA)
    with battle.report.acting(actor):
        failed = [
            risk
            for test, risk in shot.luck_checks
            if checks.roll_risk(battle, actor, test, risk, "luck_tn").failed
        ]
    heat_made = shot.heat + extra
    for to_hit, roll in zip(shot.to_hits, rolls, strict=True):
        attempt = to_hit.attempt(roll)
        attempt.strike = structs.replace(to_hit.strike, damage=to_hit.strike.damage + extra)
        attempt.lock_heat = heat_made if weapon.family is WeaponFamily.STREAK else None
        outcome = salvo.apply(attempt, roll.margin).outcome
        if attempt.lock_heat is not None and outcome not in (*LANDED, "open"):
            heat_made = 0
        if roll.fumbled and roll.dice.total > checks.FUMBLE:
            battle.report.add(say("fire.rapid_fumble", most=to_hit.test.fumble_at), SUSTAINED_FIRE)
    is_double = weapon.family is WeaponFamily.ULTRA and shot.rounds > 1
    jams = is_double and any(roll.dice.total == checks.FUMBLE for roll in rolls)
    return FiredShot(shot, heat_made, explosion, jams, failed)


def _pay_costs(battle: Battle, actor: MechFighter, fired: FiredShot) -> None:
    shot, stats = fired.shot, actor.stats
    if shot.weapon.family is not WeaponFamily.STREAK:  # That one pays when it hits.
        heat.add_heat(stats, fired.heat)
        cluster = shot.cluster_rounds
        ammunition.spend(battle.rules, stats.unit, shot.weapon, shot.rounds, cluster=cluster)
    if mount := shot.mount:
        mount.fired_in, mount.sustained = battle.round_of(actor), shot.sustained
        mount.bypasses += shot.is_bypassed
        mount.jammed |= fired.jams
        has_left = fired.heat > 0 or shot.weapon.family is not WeaponFamily.STREAK
        mount.spent |= mount.one_shot and has_left


def _report_costs(battle: Battle, actor: MechFighter, fired: Sequence[FiredShot]) -> None:
    rules, stats, made = battle.rules, actor.stats, sum(each.heat for each in fired)
    parts: list[Value] = []
    if made and heat.tracks_heat(stats):
        now = say("fire.heat_now", heat=stats.now.heat) if actor.name else ""
        parts.append(Joined((say("fire.heat", heat=made), now), ", "))
    for weapon, cluster in dict.fromkeys((f.shot.weapon, f.shot.cluster_rounds) for f in fired):
        if ammunition.bins_for(rules, stats.unit, weapon):
            left = ammunition.shots_left(rules, stats.unit, weapon, cluster=cluster)
            line = say("fire.shots_left", weapon=weapon, shots=left)
            if len(fired) == 1 or left <= FEW_SHOTS:
                parts.append(line)
            else:
                battle.report.working(line)
    if parts:
        doubled = [DELAY_BYPASS] if any(each.shot.is_bypassed for each in fired) else []
        battle.report.add(about(actor, dots(parts)), *doubled, audience=actor.stats_visible_to)
    battle.report.fact(heat=made)
    battle.report.public_fact(exploded=any(each.explosion is not None for each in fired))


def _backfire(battle: Battle, actor: MechFighter, fired: FiredShot) -> None:
    shot = fired.shot
    if fired.jams:
        battle.report.add(about(actor, say("fire.jammed", weapon=shot.weapon)))
    if shot.overload:
        malfunctions.burn_out(battle, actor, shot.weapon, shot.mount, fired.explosion)
    for risk in fired.bad_luck:
        malfunctions.apply_bad_luck(battle, actor, risk)
