"""`/halo shoot`."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from bot.arguments.kinds import localised
from bot.combat.buttons import Button, string_action
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier, total
from bot.combat.secrecy import who_sees, who_sees_stats
from bot.dice.odds import distribution
from bot.framework import CommandContext, command
from bot.rulesets.halo import clock, hit_roll, life, victims
from bot.rulesets.halo.figures import WEAPONS, Weapon
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.hit_roll import Result, RollNumbers
from bot.rulesets.halo.names import KIND
from bot.rulesets.halo.rolls import d6_sum
from bot.rulesets.halo.rules import CIVILIANS_MISS, DAMAGE, EXPOSED, GRENADES, HIT
from bot.rulesets.halo.sheet import Character
from bot.rulesets.halo.shot_plan import Mark, Plan, Shot, any_seen, idle_options, plan, weapon_words
from bot.rulesets.halo.wording import say
from bot.wording import EVERYONE, Joined, Restricted, Value, commas, dots
from grammar.command import quote


def _own_words(ctx: CommandContext) -> list[str]:
    return [*KIND.choices, *weapon_words(ctx)]


@command("halo shoot", Shot, reserved_words=_own_words)
def shoot(ctx: CommandContext, args: Shot) -> None:
    actor, report = ctx.fighters.actor(GAME), ctx.report
    shot = plan(ctx, args, actor)
    weapon = shot.check.weapon
    result = hit_roll.decide(shot.check, ctx.dice.seen_by(who_sees_stats(actor)))
    with report.only_for(who_sees(actor)):
        _report_hit_roll(ctx, actor, shot, result)
    struck = [mark.fighter for mark in shot.marks if result.hits]
    if result.hits:
        with report.acting(actor, *struck):
            summary = _strike(ctx, args, actor, shot, result)
    elif weapon.is_grenade and args.tight:
        summary = _backfire(ctx, actor, weapon)
    else:
        summary = say("outcome.miss")
    # Whoever is hit knows it, even if the shooter stays unseen.
    with report.acting(actor, *struck):
        report.lead(dots((summary, _parties(actor, shot))), "success" if result.hits else "failure")
    with report.only_for(who_sees(actor)):
        if weapon.is_grenade and not (result.hits or args.tight):
            report.add(say("shot.grenade_lost"), GRENADES)
            report.offer(Button(say("shot.tight"), string_action("fix eng"), style="danger"))
        if idle := idle_options(args, shot):
            report.warn(say("idle", options=commas(map(localised, idle))))
        _spend(ctx, actor, shot)


def _report_hit_roll(
    ctx: CommandContext, actor: Character | None, shot: Plan, result: Result
) -> None:
    report, audience, check = ctx.report, who_sees_stats(actor), shot.check
    roll = d6_sum(report, result.die, check.modifiers, audience)
    if result.hit_roll < result.die + total(check.modifiers):
        roll = say("counts_as", roll=roll, value=result.hit_roll)
    report.working(say("shot.hit_roll", roll=roll), HIT, audience=audience)
    if check.is_hopeless:
        report.add(say("shot.hopeless"), CIVILIANS_MISS, audience=audience)
    report.public_fact(outcome=result.outcome)
    report.fact(audience, tw=result.hit_roll)
    if result.hits and check.weapon.is_grenade:
        scatter = check.weapon.scatter(result.hit_roll)
        report.add(say("shot.scatter" if scatter else "shot.no_scatter", metres=scatter), GRENADES)
        report.public_fact(scatter=scatter)


def _strike(
    ctx: CommandContext, args: Shot, actor: Character | None, shot: Plan, result: Result
) -> Value:
    """One damage die for all, then each victim's own cover, shield and armor."""
    weapon, report = shot.check.weapon, ctx.report
    die = ctx.dice.seen_by(who_sees_stats(actor)).die(weapon.die, "damage roll")
    common = [hit_roll.column(weapon, result), *shot.bonuses]
    sums = [
        [*common, *hit_roll.situation(weapon, mark.distance, has_cover=mark.has_cover)]
        for mark in shot.marks
    ]
    amounts, wounds = [hit_roll.damage(die, total(steps)) for steps in sums], []
    for mark, steps, amount in zip(shot.marks, sums, amounts, strict=True):
        with report.only_for(who_sees(mark.fighter)):
            if mark.is_exposed and mark.fighter:
                report.add(say("shot.exposed", who=mark.fighter), EXPOSED)
            if mark is shot.marks[0]:
                _report_damage_roll(ctx, actor, weapon, die, steps)
            elif steps != sums[0]:
                _report_damage_roll(ctx, actor, weapon, die, steps, mark.fighter)
            if victim := mark.fighter:
                damage = life.absorb(ctx, victim, amount, armored=victims.typed_armor(args))
                wounds.append((victim, damage))
    victims.wound_all(ctx, wounds)
    first = shot.marks[0]
    with report.only_for(who_sees(actor) & who_sees(first.fighter)):
        report.public_fact(sw=amounts[0], distance=first.distance, cover=first.has_cover)
        if first.distance is None:
            report.add(say("shot.no_distance"))
    return _summary(amounts[0], wounds, first)


def _report_damage_roll(
    ctx: CommandContext,
    actor: Character | None,
    weapon: Weapon,
    die: int,
    steps: Sequence[Modifier],
    whom: Character | None = None,
) -> None:
    roll: Value = say("shot.bare_die", sides=weapon.die, die=die)
    if any(step.amount for step in steps):
        told, amount = ctx.report.steps(steps, audience=EVERYONE), die + total(steps)
        roll = say("shot.die_sum", sides=weapon.die, die=die, steps=told, total=amount)
        roll = say("counts_as", roll=roll, value=0) if amount < 0 else roll
    line = say("shot.damage_roll", roll=roll)
    if whom:
        line = say("shot.damage_roll_for", who=whom, roll=roll)
    ctx.report.working(line, DAMAGE, audience=who_sees_stats(actor))


def _summary(amount: int, wounds: Sequence[tuple[Character, int]], first: Mark) -> Value:
    seen = [(victim, damage) for victim, damage in wounds if not victim.hidden]
    rolled = say("shot.hit_with_roll", amount=amount)
    if len(seen) > 1:
        return say("shot.hits_several", count=len(seen))
    if not seen:
        return Restricted(rolled, who_sees(first.fighter), say("outcome.hit"))
    victim, damage = seen[0]
    return victim.restrict(say("shot.hit_with_damage", damage=damage), rolled)


def _backfire(ctx: CommandContext, actor: Character | None, weapon: Weapon) -> Value:
    """A miss has no column, so the bare die counts."""
    with ctx.report.only_for(who_sees(actor)):
        die = ctx.dice.seen_by(who_sees_stats(actor)).die(weapon.die, "damage roll")
        ctx.report.add(say("shot.backfires"), GRENADES)
        _report_damage_roll(ctx, actor, weapon, die, ())
        ctx.report.public_fact(backfire=True, sw=die)
        if actor:
            victims.wound_all(ctx, [(actor, life.absorb(ctx, actor, die))])
    return say("shot.backfire")


def _parties(actor: Character | None, shot: Plan) -> Value:
    aimed_at = commas(Restricted(m.fighter, m.fighter.visible_to) for m in shot.marks if m.fighter)
    whom = aimed_at if any_seen(shot.marks) else Joined((shot.centre or "", aimed_at), ": ")
    return Joined((actor or shot.check.weapon, whom), " → ")


def _spend(ctx: CommandContext, actor: Character | None, shot: Plan) -> None:
    weapon, ammo, audience = shot.check.weapon, shot.check.ammo, who_sees_stats(actor)
    line = say("shot.ammo", weapon=weapon, ammo=ammo)
    if actor and weapon.name in actor.stats.ammo:
        left = actor.stats.ammo[weapon.name] = max(0, actor.stats.ammo[weapon.name] - ammo)
        line = say("shot.ammo_left", weapon=weapon, ammo=ammo, left=left)
        ctx.report.fact(audience, ammo_left=left)
    ctx.report.add(line, audience=audience)
    ctx.report.fact(audience, ammo=ammo)
    if (fight := ctx.fight.running(GAME)) and actor and fight.fighter(actor.id):
        activity = actor.stats.activity
        if fight.round and activity.in_cover and not activity.has_shot:
            ctx.report.add(say("shot.leaves_cover", who=actor), EXPOSED)
        clock.spend_action(ctx, fight, actor)
        activity.has_shot = fight.round > 0


@shoot.odds
def shoot_odds(ctx: CommandContext, args: Shot) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    shot = plan(ctx, args, actor)
    check, mark = shot.check, shot.marks[0]
    steps = [
        *shot.bonuses,
        *hit_roll.situation(check.weapon, mark.distance, has_cover=mark.has_cover),
    ]
    labels = {name: say(f"outcome.{name}") for name in ("hit", "miss")}
    title = dots((check.weapon, actor or ""))
    return Check(
        title,
        partial(hit_roll.outcome_of, check),
        labels,
        who_sees_stats(actor),
        partial(_damage_range, check, total(steps)),
    )


def _damage_range(check: RollNumbers, bonus: int) -> list[Value]:
    chances = distribution(partial(hit_roll.damage_of, check, bonus)).p
    if not (hits := {amount: p for amount, p in chances.items() if amount is not None}):
        return []
    mean = round(fmean(hits, list(hits.values())), 1)
    return [say("shot.mean_damage", lowest=min(hits), highest=max(hits), mean=mean)]


@shoot.suggests
def _weapons(ctx: CommandContext) -> Iterator[str]:
    actor = ctx.fighters.actor(GAME)
    yield from map(quote, actor.stats.weapons if actor else ())
    yield from (quote(ctx.plain(weapon)) for weapon in ctx.rules.rows(WEAPONS))
