"""For commands: who acts, and the check that their options make."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace

from bot.combat.fight import NOT_FIGHTING, Fighter
from bot.combat.modifiers import Modifier, first_given
from bot.framework import CommandContext
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.aftermath import battle_of
from bot.rulesets.mechwarrior.battle import Battle, Combatant, about
from bot.rulesets.mechwarrior.checks import Checking, SkillTest
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.people.skills import skill
from bot.rulesets.mechwarrior.rules import SPECIALTY
from bot.rulesets.mechwarrior.state import Stats
from bot.rulesets.mechwarrior.units.anatomy import is_wrecked
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal


def nobody() -> Combatant:
    """Stands in where there are only raw numbers. What happens to it is told and forgotten."""
    return Fighter(NOT_FIGHTING, "", Stats(), numbers_shown=True)


def with_pilot(ctx: CommandContext, fighter: Combatant) -> Combatant:
    """Outside a fight a unit shares its pilot with that one's sheet, so that wounds reach both."""
    if fighter.id == NOT_FIGHTING and (pilot := ctx.sheet_sync.linked_sheet(GAME, fighter)):
        fighter.stats.person = pilot.stats.person
    return fighter


def actor_of(ctx: CommandContext) -> Combatant:
    return with_pilot(ctx, ctx.fighters.actor(GAME) or nobody())


def known_actor(ctx: CommandContext) -> Combatant:
    """For commands that do nothing but change a record."""
    actor = actor_of(ctx)
    if not actor.name:
        raise Refusal(say("needs_sheet"))
    return actor


def battle_for(ctx: CommandContext, actor: Combatant) -> AbstractContextManager[Battle]:
    return battle_of(ctx, ctx.fight.running(GAME), actor)


def require_able(ctx: CommandContext, actor: Combatant) -> None:
    stats = actor.stats
    hindrances = {
        "wrecked": is_wrecked(stats.unit),
        "dead": stats.person.is_dead,
        "unconscious": stats.person.unconscious,
        "shut_down": stats.now.shut_down,
        "ejected": stats.now.ejected,
    }
    if hindrance := next((name for name, holds in hindrances.items() if holds), None):
        reason = say("cannot_act", why=say(f"condition.{hindrance}"))
        # Outside a fight there may be no GM to force it, and raw numbers must always work.
        objection = ctx.report.warn if actor.id == NOT_FIGHTING else ctx.forbid
        objection(about(actor, reason), audience=actor.visible_to)


def check_of(
    ctx: CommandContext,
    args: Checking,
    actor: Combatant,
    skill_key: str,
    tn: int | None = None,
    modifiers: Iterable[Modifier] = (),
    effect: str = "check",
) -> SkillTest:
    """A typed skill or target number beats the stored one."""
    changes = (*modifiers, *checks.personal(actor, effect))
    return as_typed(
        ctx, args, actor, skill_key, SkillTest(0, tn, changes, audience=actor.stats_visible_to)
    )


def as_typed(
    ctx: CommandContext, args: Checking, actor: Combatant, skill_key: str, stored: SkillTest
) -> SkillTest:
    """With `specialised`, a typed skill is the value before the specialty."""
    person = actor.stats.person
    has_specialty = args.skill is None and skill_key in person.specialties
    if args.specialised and args.skill is None and not has_specialty:
        raise Refusal(say("skill.no_specialty"))
    if has_specialty or args.specialised:
        ctx.report.cite(SPECIALTY, audience=actor.stats_visible_to)
    bonus = skill(person, skill_key, specialised=args.specialised)
    return replace(
        stored,
        bonus=bonus if args.skill is None else args.skill + args.specialised,
        tn=first_given(args.tn, stored.tn),
        modifiers=(*stored.modifiers, *checks.typed_modifiers(args.harder)),
        roll_on=checks.rolls_on(ctx.rules, args),
    )
