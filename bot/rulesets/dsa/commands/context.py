"""From who speaks and what they name to a `Situation`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

from msgspec import structs

from bot.arguments import Arguments
from bot.arguments.params import ParamRole, params_of
from bot.combat.fight import NOT_FIGHTING
from bot.combat.turn_message import end_turn_button
from bot.framework import CommandContext
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.rounds.menus import npc_button
from bot.rulesets.dsa.situation import Situation, stranger
from bot.rulesets.dsa.state import Combat, Combatant, Opening
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value
from grammar.command import quote


def situation(ctx: CommandContext, actor: Combatant | None = None) -> Situation:
    """Outside a fight, tracks and gear are the sheet's, but a fall or a penalty is not kept."""
    actor = actor or ctx.fighters.actor(GAME) or stranger(ctx.speaker.id)
    if actor.id == NOT_FIGHTING:
        actor.stats = structs.replace(actor.stats, bout=deepcopy(actor.stats.bout))
    return Situation(ctx.rules, ctx.fight.running(GAME), actor)


def acting(ctx: CommandContext, *, has_values: bool = False) -> Situation:
    """In a fight, what is done without typed values needs someone who does it."""
    at = situation(ctx)
    if at.lacks_actor and not has_values:
        raise Refusal(say("who_acts"))
    return at


def aimed(ctx: CommandContext, actor: Combatant | None = None) -> Situation:
    """With the target that is named, or else the last one."""
    at = situation(ctx, actor)
    return facing(at, ctx.fighters.target(GAME, or_last=True))


def facing(at: Situation, opponent: Combatant | None) -> Situation:
    if opponent is at.actor:
        raise Refusal(say("self_target"))
    return replace(at, opponent=opponent)


def in_fight(ctx: CommandContext, *, targeted: bool = False) -> tuple[Combat, Situation]:
    fight, at = ctx.fight.require(GAME), aimed(ctx) if targeted else situation(ctx)
    if at.own_fight is None:
        raise Refusal(say("who_acts"))
    return fight, at


def need_opponent(at: Situation) -> Combatant:
    if at.opponent is None:
        raise Refusal(say("which_opponent"))
    return at.opponent


def awaits_answer(fight: Combat) -> bool:
    return any(not isinstance(question.detail, Opening) for question in fight.questions)


@contextmanager
def played(ctx: CommandContext, at: Situation) -> Iterator[None]:
    """Tell only those who may know of it, and offer the way on once nothing is left open."""
    with ctx.report.acting(at.actor, at.opponent):
        yield
    if (fight := at.own_fight) and fight.turn and not awaits_answer(fight):
        with ctx.report.acting(at.actor, at.opponent):
            if fight.active and not fight.active.player:
                ctx.report.offer(npc_button())
            ctx.report.offer(end_turn_button())


def labels(prefix: str, *outcomes: str) -> dict[str, Value]:
    return {outcome: say(f"{prefix}.{outcome}") for outcome in outcomes}


def choices_of(declared: type[Arguments]) -> Callable[[CommandContext], list[str]]:
    """A command's own bare words. Any other bare word may name its target."""
    bare = (param for param in params_of(declared) if param.role is ParamRole.POSITIONAL)
    words = [choice for param in bare for choice in param.kind.choices]
    return lambda ctx: words


def suggesting(
    names: Callable[[Combatant], Iterable[str]], key: str = ""
) -> Callable[[CommandContext], list[str]]:
    """Suggests what the speaker's own fighter or character has."""

    def words(ctx: CommandContext) -> list[str]:
        actor = ctx.fighters.actor(GAME)
        return [key + quote(name) for name in names(actor) if name] if actor else []

    return words
