"""`/halo shoot`."""

from collections.abc import Iterator, Sequence

from bot.combat.buttons import Button, fix_action
from bot.combat.checks import die_sum
from bot.combat.modifiers import Modifier, total
from bot.combat.secrecy import who_sees, who_sees_stats
from bot.combat.typed_numbers import warn_if_idle
from bot.framework import CommandContext, command
from bot.rulesets.halo import health, hit_roll, rounds, targets
from bot.rulesets.halo.arguments import ShootArgs
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.hit_roll import Result
from bot.rulesets.halo.names import KIND
from bot.rulesets.halo.rules import (
    CIVILIANS_MISS,
    GRENADES,
    NO_COVER_AFTER_SHOT,
    ROLL_TO_HIT,
    WEAPON_DAMAGE,
)
from bot.rulesets.halo.sheet import HaloFighter
from bot.rulesets.halo.shoot_prepare import (
    PreparedShot,
    ShotTarget,
    any_seen,
    idle_options,
    prepare,
    scattered,
    weapon_words,
)
from bot.rulesets.halo.table_rows import WEAPONS, Weapon
from bot.rulesets.halo.wording import say
from bot.wording import Joined, Restricted, Value, commas, dots
from grammar.command import quote


def _own_words(ctx: CommandContext) -> list[str]:
    return [*KIND.choices, *weapon_words(ctx)]


@command("halo shoot", ShootArgs, prepare=prepare, bare_targets_except=_own_words)
def shoot(ctx: CommandContext, args: ShootArgs) -> None:
    shot, report = prepare(ctx, args), ctx.report
    targets.apply_typed_shield(ctx, args, shot.named)
    result = shot.check.decide(ctx.dice_of(shot.actor))
    shot = scattered(ctx, args, shot, result)
    _report_hit_roll(ctx, shot, result)
    if result.hits:
        # Those who are hit notice it. A hidden one in the blast must not hide it from the rest.
        seen = [each for each in shot.victims if not each.hidden]
        with report.acting(shot.actor, shot.targets[0].fighter, *seen):
            report.lead(dots((_apply_hit(ctx, args, shot, result), _parties(shot))), "success")
    else:
        report.lead(dots((_apply_miss(ctx, args, shot), _parties(shot))), "failure")
    warn_if_idle(report, idle_options(args, shot))
    _spend_ammo(ctx, shot)
    _spend_action(ctx, shot.actor)


def _report_hit_roll(ctx: CommandContext, shot: PreparedShot, result: Result) -> None:
    report, audience, numbers = ctx.report, who_sees_stats(shot.actor), shot.numbers
    roll = die_sum(report, 6, result.die, numbers.modifiers, audience)
    if result.hit_roll < result.die + total(numbers.modifiers):
        roll = say("counts_as", roll=roll, value=result.hit_roll)
    report.working(say("shot.hit_roll", roll=roll), ROLL_TO_HIT, audience=audience)
    if numbers.is_hopeless:
        report.add(say("shot.hopeless"), CIVILIANS_MISS, audience=audience)
    report.public_fact(outcome=result.outcome)
    report.fact(audience, tw=result.hit_roll)
    if result.hits and numbers.weapon.is_grenade:
        scatter = numbers.weapon.scatter(result.hit_roll)
        report.add(_landing_text(shot, scatter), GRENADES)
        report.public_fact(scatter=scatter)
        if shot.landing and not shot.landing.past_edge:
            report.public_fact(landed=str(shot.landing.cell))


def _landing_text(shot: PreparedShot, scatter: float) -> Value:
    place = shot.landing
    if place and place.past_edge:
        return say("shot.lands_outside", metres=scatter)
    if place and place.is_at_wall:
        return say("shot.lands_at_wall", cell=place.cell)
    if place and place.cell != shot.centre:
        return say("shot.lands_on", metres=scatter, cell=place.cell)
    return say("shot.scatter", metres=scatter) if scatter else say("shot.no_scatter")


def _apply_hit(ctx: CommandContext, args: ShootArgs, shot: PreparedShot, result: Result) -> Value:
    """Roll one damage die for all, apply each one's cover, shield and armor, and sum it up."""
    actor, weapon, report = shot.actor, shot.numbers.weapon, ctx.report
    die = ctx.dice_of(actor).die(weapon.die, "damage roll")
    column, first = hit_roll.column(weapon, result), shot.targets[0]
    first_steps = [column, *shot.damage_modifiers(first)]
    wounds = []
    for target in shot.targets:
        victim, steps = target.fighter, [column, *shot.damage_modifiers(target)]
        with report.acting(actor, victim):
            if victim and target.is_exposed:
                report.add(say("shot.exposed", who=victim), NO_COVER_AFTER_SHOT)
            if target is first or steps != first_steps:
                whom = None if target is first else victim
                _report_damage_roll(ctx, actor, weapon, die, steps, whom)
        if victim:
            amount, armored = hit_roll.damage(die, total(steps)), targets.typed_armor(args)
            with report.acting(victim):
                wounds.append((victim, health.absorb(ctx, victim, amount, armored=armored)))
    targets.wound_all(ctx, wounds)
    amount = hit_roll.damage(die, total(first_steps))
    with report.only_for(who_sees(actor, first.fighter)):  # These tell where the two stand.
        report.public_fact(sw=amount, distance=first.distance, cover=first.has_cover)
        if first.distance is None and not ctx.is_press:
            report.add(say("shot.no_distance"))
    if shot.landing and first.fighter is None:
        return say("shot.nobody_seen")
    return _summary(amount, wounds, first)


def _report_damage_roll(
    ctx: CommandContext,
    actor: HaloFighter | None,
    weapon: Weapon,
    die: int,
    steps: Sequence[Modifier],
    whom: HaloFighter | None = None,
) -> None:
    roll = die_sum(ctx.report, weapon.die, die, steps)
    if die + total(steps) < 0:
        roll = say("counts_as", roll=roll, value=0)
    line = say("shot.damage_roll_for" if whom else "shot.damage_roll", who=whom or "", roll=roll)
    ctx.report.working(line, WEAPON_DAMAGE, audience=who_sees_stats(actor))


def _summary(amount: int, wounds: Sequence[tuple[HaloFighter, int]], first: ShotTarget) -> Value:
    seen = [(victim, damage) for victim, damage in wounds if not victim.hidden]
    rolled = say("shot.hit_with_roll", amount=amount)
    if len(seen) > 1:
        return say("shot.hits_several", count=len(seen))
    if not seen:
        return Restricted(rolled, who_sees(first.fighter), say("outcome.hit"))
    victim, damage = seen[0]
    return victim.restrict(say("shot.hit_with_damage", damage=damage), rolled)


def _apply_miss(ctx: CommandContext, args: ShootArgs, shot: PreparedShot) -> Value:
    """A grenade is lost, or in a tight room hits the thrower. Sum it up."""
    weapon = shot.numbers.weapon
    if weapon.is_grenade and args.tight:
        _apply_backfire(ctx, shot.actor, weapon)
        return say("shot.backfire")
    if weapon.is_grenade:
        ctx.report.add(say("shot.grenade_lost"), GRENADES)
        ctx.report.offer(
            Button(say("shot.tight"), fix_action(ShootArgs, tight=True), style="danger")
        )
    return say("outcome.miss")


def _apply_backfire(ctx: CommandContext, actor: HaloFighter | None, weapon: Weapon) -> None:
    """The thrower takes the bare damage die, since a miss has no column."""
    die = ctx.dice_of(actor).die(weapon.die, "damage roll")
    ctx.report.add(say("shot.backfires"), GRENADES)
    _report_damage_roll(ctx, actor, weapon, die, ())
    ctx.report.public_fact(backfire=True, sw=die)
    if actor:
        with ctx.report.acting(actor):
            targets.wound_all(ctx, [(actor, health.absorb(ctx, actor, die))])


def _parties(shot: PreparedShot) -> Value:
    """Shooter, targets and weapon. If a blast catches nobody in sight, its aim is named."""
    aim = shot.named[0] if shot.named and shot.centre else shot.centre
    aimed_at = commas(Restricted(victim, victim.visible_to) for victim in shot.victims)
    whom = aimed_at if any_seen(shot.targets) else Joined((aim or "", aimed_at), ": ")
    parties = Joined((shot.actor or shot.numbers.weapon, whom), " → ")
    return dots((parties, shot.actor.restrict(shot.numbers.weapon, "") if shot.actor else ""))


def _spend_ammo(ctx: CommandContext, shot: PreparedShot) -> None:
    actor, weapon, ammo = shot.actor, shot.numbers.weapon, shot.numbers.ammo
    audience = who_sees_stats(actor)
    if actor and weapon.name in actor.stats.ammo:
        left = actor.stats.ammo[weapon.name] = max(0, actor.stats.ammo[weapon.name] - ammo)
        line = say("shot.ammo_left", weapon=weapon, ammo=ammo, left=left)
        ctx.report.add(line, audience=audience)
        ctx.report.fact(audience, ammo_left=left)
    else:
        ctx.report.working(say("shot.ammo", weapon=weapon, ammo=ammo), audience=audience)
    ctx.report.fact(audience, ammo=ammo)


def _spend_action(ctx: CommandContext, actor: HaloFighter | None) -> None:
    if (fight := ctx.fight.running(GAME)) and actor and fight.fighter(actor.id):
        activity = actor.stats.activity
        if fight.round and activity.in_cover and not activity.has_shot:
            ctx.report.add(say("shot.leaves_cover", who=actor), NO_COVER_AFTER_SHOT)
        rounds.spend_action(ctx, fight, actor)
        activity.has_shot = fight.round > 0


@shoot.suggests
def _weapons(ctx: CommandContext) -> Iterator[str]:
    actor = ctx.fighters.actor(GAME)
    yield from map(quote, actor.stats.weapons if actor else ())
    yield from (quote(ctx.plain(weapon)) for weapon in ctx.rules.rows(WEAPONS))
