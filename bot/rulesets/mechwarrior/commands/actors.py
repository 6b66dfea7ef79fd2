"""Who acts in a command, and the battle that they act in."""

from contextlib import AbstractContextManager

from bot.combat.fight import NOT_FIGHTING
from bot.framework import CommandContext
from bot.rulesets.mechwarrior.battle import Battle, MechFighter, unnamed
from bot.rulesets.mechwarrior.consequences import with_consequences
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal


def with_pilot(ctx: CommandContext, fighter: MechFighter) -> MechFighter:
    """Outside a fight, let a unit share its pilot's own record, so that wounds reach both."""
    if fighter.id == NOT_FIGHTING and (pilot := ctx.sheet_sync.linked_sheet(GAME, fighter)):
        fighter.stats.person = pilot.stats.person
    return fighter


def actor_of(ctx: CommandContext) -> MechFighter:
    return with_pilot(ctx, ctx.fighters.actor(GAME) or unnamed())


def known_actor(ctx: CommandContext) -> MechFighter:
    """The actor, for a command that only changes a record and so needs one."""
    actor = actor_of(ctx)
    if not actor.name:
        raise Refusal(say("needs_sheet"))
    return actor


def battle_in(ctx: CommandContext) -> Battle:
    """For preparing, and for what can cause no damage."""
    return Battle.of(ctx, ctx.fight.running(GAME))


def battle_for(ctx: CommandContext, actor: MechFighter) -> AbstractContextManager[Battle]:
    """A battle whose consequences are resolved as the block ends."""
    return with_consequences(ctx, ctx.fight.running(GAME), actor)


def named_allies(ctx: CommandContext) -> list[MechFighter]:
    """Those named by `ziel:` for help. They do not become whom the actor attacks next."""
    allies = ctx.fighters.targets(GAME)
    ctx.fighters.keep_last_target()
    return allies
