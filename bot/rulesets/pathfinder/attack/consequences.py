"""What an attack does beside its damage: the run of a charge, and what it takes or provokes."""

from bot.combat import movement
from bot.combat.buttons import Button, fix_action
from bot.combat.checks import about
from bot.combat.secrecy import who_sees_stats
from bot.framework import CommandContext
from bot.rulesets.pathfinder.arguments import AttackArgs, FullAttackArgs
from bot.rulesets.pathfinder.attack import situation
from bot.rulesets.pathfinder.attack.prepare import PreparedAttack, SingleAttack
from bot.rulesets.pathfinder.body import conditions, health
from bot.rulesets.pathfinder.body.health import Condition, condition
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.positions import SOFT_COVER, is_up
from bot.rulesets.pathfinder.rules import SHOT_INTO_MELEE, STRAIN_COSTS_HP
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter
from bot.rulesets.pathfinder.turn import actions, budget, charging, opportunities
from bot.rulesets.pathfinder.turn.state import AttemptKind
from bot.rulesets.pathfinder.wording import say
from bot.wording import Joined, commas


def run_charge(ctx: CommandContext, attack: SingleAttack) -> bool:
    """All of a charge but its blow. True if that has to wait for attacks of opportunity."""
    actor, target, fight = attack.actor, attack.target.fighter, ctx.fight.running(GAME)
    if actor is None or fight is None or actions.take_attempt(ctx, actor, "charge"):
        return False
    if why := conditions.hindrance(ctx.rules, actor) or charging.obstacle(ctx.rules, actor):
        actions.warn_of(ctx, actor, why)
    if is_on_turn := actions.is_on_turn(ctx, actor):
        budget.spend_whole_turn(ctx, actor, budget.budget_of(ctx.rules, actor).whole_turn_squares)
    asked_before = fight.last_id
    if way := attack.situation.way:
        movement.travel(ctx, GAME, fight, actor, way)
    if is_on_turn and attack.situation.position.distance is not None:
        squares = actor.spent.get(budget.SQUARES, 0)
        # No move is left after it.
        actor.spent[budget.GRANTED] = actor.spent[budget.SQUARES] = max(squares, 1)
        if squares < charging.SHORTEST_CHARGE:
            ctx.report.warn(say("charge.too_short", least=charging.SHORTEST_CHARGE))
    with ctx.report.acting(actor):
        actions.give_for_a_round(ctx, actor, conditions.CHARGING)
    if target and fight.last_id > asked_before:
        actions.postpone(ctx, fight, actor, "charge", [target])
        return True
    if way:
        ctx.report.section()
    return False


def provoke_before_shot(ctx: CommandContext, prepared: PreparedAttack) -> bool:
    """True if it has to wait. Only a button's shot does: a typed one owes its result at once."""
    actor, fight = prepared.actor, ctx.fight.running(GAME)
    if not (actor and fight and ctx.is_press and len(ctx.texts) == 1):
        return False
    targets = [each for attacks in prepared.by_target if (each := attacks[0].target.fighter)]
    if not any(map(opportunities.melee_weapons, opportunities.threats(ctx.rules, fight, actor))):
        return False
    kind: AttemptKind = "shots" if isinstance(ctx.args, FullAttackArgs) else "shot"
    with ctx.report.acting(actor, *targets):
        ctx.report.lead(about(actor, say(f"attempt.{kind}")))
        opportunities.provoke(ctx, fight, actor, "shot")
        actions.postpone(ctx, fight, actor, kind, targets)
    return True


def points_of(fighter: PathfinderFighter) -> int:
    """What any damage lowers."""
    return fighter.stats.hit_points.now + fighter.stats.temporary - fighter.stats.nonlethal


def after_opportunity(
    ctx: CommandContext, fight: PathfinderFight, attack: SingleAttack, points_before: int
) -> None:
    """Count it, and let its damage bear on what it has interrupted."""
    actor, target, chance = attack.actor, attack.target.fighter, attack.situation.chance
    if actor is None or actor not in fight.fighters:
        return
    opportunities.count(ctx, fight, actor)
    if target is None:
        return
    if attempt := opportunities.attempt_of(fight, target):
        attempt.damage_taken += points_before - points_of(target)
    if chance and health.is_down(ctx.rules, target):
        opportunities.stop_on_the_way(ctx, fight, target, chance)
    if chance and chance.detail.cause == "shot" and not attempt:
        _warn_of_early_shot(ctx, target, points_before)


def _warn_of_early_shot(
    ctx: CommandContext, shooter: PathfinderFighter, points_before: int
) -> None:
    """A typed shot was rolled before the blow that the rules put first."""
    if health.is_down(ctx.rules, shooter):
        ctx.report.warn(say("opportunity.forestalled", who=shooter))
    elif points_before > 0 and condition(ctx.rules, shooter.stats) is Condition.DISABLED:
        ctx.report.warn(say("opportunity.disabled_first", who=shooter), STRAIN_COSTS_HP)


def warn_of_handicaps(ctx: CommandContext, prepared: PreparedAttack) -> None:
    if (actor := prepared.actor) is None:
        return
    weapons = [attack.weapon for attack in prepared.attacks]
    present = conditions.of(ctx.rules, actor)
    barring = [conditions.PINNED, conditions.DISARMED]
    barring += [] if all(map(situation.works_lying_down, weapons)) else [conditions.PRONE]
    for why in (each for each in barring if each in present):
        actions.warn_of(ctx, actor, why)


def warn_of_range(ctx: CommandContext, args: AttackArgs, attack: SingleAttack) -> None:
    increments = situation.increments_to(args, attack.weapon, attack.situation.position)
    if attack.weapon.ranged and increments > situation.MOST_INCREMENTS:
        line = say("attack.too_far", most=situation.MOST_INCREMENTS)
        ctx.report.warn(line, audience=who_sees_stats(attack.actor))


def after_attack(
    ctx: CommandContext, args: AttackArgs, attack: SingleAttack, *, provokes: bool
) -> None:
    """Note who is in melee. A shot provokes."""
    actor, target, fight = attack.actor, attack.target.fighter, ctx.fight.running(GAME)
    if fight is None or actor is None or actor not in fight.fighters:
        return
    if args.defensive:
        with ctx.report.acting(actor):
            actions.give_for_a_round(ctx, actor, conditions.DEFENSIVE)
    _hint_at_soft_cover(ctx, args, attack)
    if not attack.weapon.ranged:
        if target:
            opportunities.engage(fight, actor, target)
        return
    if target and args.allies is None and attack.situation.position.distance is None:
        _hint_at_melee(ctx, fight, actor, target)
    if provokes:
        opportunities.provoke(ctx, fight, actor, "shot")
    fight.scene.melee.pop(actor.id, None)


def _hint_at_soft_cover(ctx: CommandContext, args: AttackArgs, attack: SingleAttack) -> None:
    """Until the GM has said whether it counts."""
    position, is_typed = attack.situation.position, args.typed("cover") or args.typed("armor_class")
    if is_typed or position.has_cover or ctx.rules.is_set(SOFT_COVER):
        return
    if who := situation.soft_cover_from(attack.weapon, position):
        ctx.report.add(say("attack.maybe_cover", who=who))
        sent = fix_action(type(args), cover=True)
        ctx.report.offer(Button(say("attack.with_cover"), sent, speaker_only=True))


def _hint_at_melee(
    ctx: CommandContext, fight: PathfinderFight, actor: PathfinderFighter, target: PathfinderFighter
) -> None:
    """Off the map, only the table knows whether they are still at it."""
    allies = [
        ally
        for ally in fight.allies_of(actor)
        if ally is not target
        and is_up(ctx.rules, ally)
        and opportunities.in_melee(fight, ally, target)
    ]
    if allies and not actor.stats.improved_precise_shot:
        rule = say("attack.see", rule=SHOT_INTO_MELEE) if ctx.rules.on(SHOT_INTO_MELEE) else ""
        ctx.report.add(Joined((say("attack.maybe_melee", who=commas(allies), target=target), rule)))
        if all(ally.stats.armor_class is not None for ally in allies):
            sent = fix_action(type(ctx.args), allies=allies)
            ctx.report.offer(Button(say("attack.into_melee"), sent, speaker_only=True))
