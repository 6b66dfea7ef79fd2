"""What `/fight set` does to the order of turns: a new initiative, a group, a place in a tie."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.arguments import Word
from bot.combat import turns
from bot.combat.assignments import read_value
from bot.combat.fight import AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.initiative import InitiativeRoller
from bot.commands.fight.names import take_name
from bot.commands.fight.typed_dice import INITIATIVE, give_initiative_dice, is_change, rolled_change
from bot.commands.wording import say
from bot.framework import Role
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal


def change_initiative(
    ctx: SharedCommandContext,
    game: AnyGame,
    fight: AnyFight,
    subjects: Sequence[AnyFighter],
    typed: Word | None,
    *,
    together: bool | None,
) -> None:
    """A new group rolls at once. Who gets an initiative without the rest of a group leaves it."""
    if together is not None:
        _set_group(ctx, fight, subjects, together=together)
    elif typed:
        for fighter in [each for each in subjects if not _all_among(fight, each, subjects)]:
            fighter.group = None
    roller = InitiativeRoller(ctx, game, fight)
    changes: dict[int, Word] = {}
    for fighter in subjects:
        word = typed
        if typed and is_change(typed):
            if (rolls_for := fighter.group or fighter.id) not in changes:
                changes[rolls_for] = rolled_change(ctx, game, fighter, typed)
            word = changes[rolls_for]
        value = word and read_value(INITIATIVE, word, game.turns.initiative(ctx.rules, fighter))
        if isinstance(value, int):
            turns.set_initiative(game, ctx.rules, fighter, value)
        elif isinstance(value, str):
            give_initiative_dice(ctx, game, fighter, value)
            roller.roll(fighter)
        elif together:
            roller.roll(fighter)


def _all_among(fight: AnyFight, member: AnyFighter, subjects: Sequence[AnyFighter]) -> bool:
    return {each.id for each in fight.group_of(member)} <= {each.id for each in subjects}


def _set_group(
    ctx: SharedCommandContext, fight: AnyFight, members: Sequence[AnyFighter], *, together: bool
) -> None:
    ctx.rights.require(Role.FIGHT_GM)
    if together and len(members) == 1:
        raise Refusal(say("fight.together_needs_several"))
    group = fight.new_id() if together else None
    for fighter in members:
        fighter.group = group


def move_among_ties(
    ctx: SharedCommandContext,
    game: AnyGame,
    fight: AnyFight,
    movers: Sequence[AnyFighter],
    name: Word,
    *,
    after: bool,
) -> None:
    """`name` may stand for several, such as `gob*`; then the movers pass them all."""
    ctx.rights.require(Role.FIGHT_GM)
    fighters, _ = take_name(ctx, fight, [replace(name, key=None)])
    named = {each.id for each in fighters} - {each.id for each in movers}
    others = [each for each in turns.lineup(game, ctx.rules, fight) if each.id in named]
    if not others:
        raise Refusal(say("fight.beside_itself"), name)
    other = others[-1 if after else 0]
    wanted = game.turns.initiative(ctx.rules, other)
    for mover in movers:
        if (own := game.turns.initiative(ctx.rules, mover)) != wanted:
            raise Refusal(say("fight.not_tied", who=mover, own=own, other=other, ini=wanted), name)
    turns.move_among_ties(game, ctx.rules, fight, movers, other, after=after)
    for mover in movers:
        ctx.report.add(say(f"fight.acts_{'after' if after else 'before'}", who=mover, other=other))
    if not game.turns.has_turn_order:
        ctx.report.add(say("fight.no_turn_order", game=game.title))
