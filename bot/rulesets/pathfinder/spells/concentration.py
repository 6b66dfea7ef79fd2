"""The checks on which a spell can be lost before it takes effect."""

from collections.abc import Iterator

from bot.combat.checks import die_sum
from bot.combat.modifiers import Modifier, first_given
from bot.combat.secrecy import who_sees_stats
from bot.framework import CommandContext
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import CastArgs
from bot.rulesets.pathfinder.body import conditions
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.manoeuvres.kinds import cmb_of
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.spells.prepare import PreparedSpell
from bot.rulesets.pathfinder.wording import say
from bot.wording import EVERYONE, Audience, Restricted, Value

SKILL = "konzentration concentration"
DEAF_FAILURE = 20


def holds(ctx: CommandContext, args: CastArgs, spell: PreparedSpell, damage_taken: int) -> bool:
    """Roll each check that is due. One that lacks a figure is left to the table."""
    actor, level, report = spell.actor, spell.level, ctx.report
    stored = actor.stats.skill(SKILL) if actor else None
    bonus, audience = first_given(args.concentration, stored), who_sees_stats(actor)
    due = _checks(ctx, args, actor, damage_taken)
    for number, (why, base, per_level, readers) in enumerate(due):
        if bonus is None or level is None or base is None:
            report.result(say("cast.concentration_missing", why=why), audience=audience)
            continue
        test = d20.Test([Modifier(bonus, say("cast.concentration"))], base + per_level * level)
        roll = d20.decide(test, ctx.dice_of(actor), f"concentration {number}")
        difficulty = Restricted(base + per_level * level, readers, "?")
        line = say(
            "d20.against",
            roll=die_sum(report, 20, roll.die, test.modifiers, audience),
            difficulty=difficulty,
        )
        report.working(say("named", name=why, value=line), audience=audience)
        if not roll.succeeded:
            return False
    if conditions.DEAFENED in conditions.counting(ctx.rules, actor):
        die = ctx.dice_of(actor).die(100, "deafened")
        report.working(say("cast.deaf", die=die, chance=DEAF_FAILURE), audience=audience)
        return die > DEAF_FAILURE
    return True


def _checks(
    ctx: CommandContext, args: CastArgs, actor: PathfinderFighter | None, damage_taken: int
) -> Iterator[tuple[Value, int | None, int, Audience]]:
    """Each one's cause, its base DC, what a spell level adds, and who may know the DC."""
    present = conditions.of(ctx.rules, actor) if actor else []
    if args.defensive:
        yield say("cast.defensively"), 15, 2, EVERYONE
    if damage_taken:
        yield say("modifier.damage_taken"), 10 + damage_taken, 1, EVERYONE
    if conditions.ENTANGLED in present:
        yield conditions.ENTANGLED.label, 15, 1, EVERYONE
    if conditions.GRAPPLED in present or conditions.PINNED in present:
        fight = ctx.fight.running(GAME)
        other = grapple.holder_of(fight, actor) or grapple.held_by(fight, actor)
        cmb = cmb_of(other.stats) if other else None
        yield conditions.GRAPPLED.label, None if cmb is None else 10 + cmb, 1, who_sees_stats(other)
