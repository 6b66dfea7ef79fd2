"""Who acts in a `/do`, and on whom."""

from collections.abc import Sequence

from msgspec import structs

from bot.arguments.names import MOST_OFFERED
from bot.combat.decisions import ranked_targets, view_of
from bot.combat.fight import NOT_FIGHTING
from bot.framework import CommandContext
from bot.gamefiles.action_words import actions_meant
from bot.gamefiles.arguments import Doing
from bot.gamefiles.definition import ActionDefinition, Definition
from bot.gamefiles.distances import distance_between
from bot.gamefiles.game import FileGame
from bot.gamefiles.preparing import (
    PreparedAction,
    prepare_action,
    stand_in,
)
from bot.gamefiles.rolling import Attempt
from bot.gamefiles.state import FileFight, FileFighter
from bot.gamefiles.values import Values, entry_label
from bot.gamefiles.wording import say
from bot.wording import Reading, Refusal
from grammar.command import quote


def actor_values(ctx: CommandContext, game: FileGame) -> Values:
    return Values(game.definition.sheet, ctx.fighters.actor(game) or stand_in())


def prepare_aimed(ctx: CommandContext, game: FileGame, args: Doing) -> PreparedAction:
    if not args.words:
        raise Refusal(say("which_action"))
    own, fight = actor_values(ctx, game), ctx.fight.running(game)
    actions, _ = meant = actions_meant(game.definition, own, args.words)

    def against(target: FileFighter) -> PreparedAction:
        distance = distance_between(game.definition, fight, own.fighter, target)
        return prepare_action(game.definition, own.fighter, target, args, distance, meant)

    may_hit_several = any(each.has_several_targets for each in actions)
    if may_hit_several and len(targets := ctx.fighters.targets(game)) > 1:
        each = [against(target) for target in targets]
        if each[0].attempt.action.has_several_targets and not args.defence:
            return structs.replace(each[0], aims=[prepared.attempt for prepared in each])
    prepared = against(target := _target(ctx, game, actions, own.fighter))
    if fight and not target.name and own.fighter.id > NOT_FIGHTING:
        _ask_for_target(ctx, game, fight, prepared.attempt)
    return prepared


def _ask_for_target(
    ctx: CommandContext, game: FileGame, fight: FileFight, attempt: Attempt
) -> None:
    """Among enemies, an attack is not rolled against the numbers of a blank sheet."""
    untyped = (e.default for key, e in attempt.action.inputs.items() if key not in attempt.inputs)
    reads_target = any(n.startswith("target.") for each in untyped if each for n in each.names)
    if attempt.action.role != "attack" or not reads_target or attempt.other.typed:
        return
    if enemies := ranked_targets(game, view_of(game, ctx.rules, fight), attempt.own.fighter):
        text, mark, comment = ctx.text.partition(" #")
        lines = [(e.name, f"/do {text} target:{quote(e.name)}{mark}{comment}") for e in enemies]
        readings = [Reading(name, line, "line") for name, line in lines[:MOST_OFFERED]]
        raise Refusal(say("at_whom"), None, readings)


def _target(
    ctx: CommandContext, game: FileGame, actions: Sequence[ActionDefinition], actor: FileFighter
) -> FileFighter:
    """An attack goes to the last target if none is named, and help to oneself."""
    aim = actions[0].target if actions else "nobody"
    if aim == "nobody" and ctx.args.targets and ctx.fight.running(game):
        reason = say("takes_no_target", action=actions[0].name)
        word, readings = ctx.args.targets[0], _attacks_instead(ctx, game.definition, actor)
        for_them = Reading(say("roll_for", name=word.text), f"as:{quote(word.text)}")
        raise Refusal(reason, word, [*readings, for_them])
    target = ctx.fighters.target(game, or_last=aim == "enemy")
    if aim == "ally" or (aim == "anyone" and target and target.side == actor.side):
        ctx.fighters.keep_last_target()
    return target or (actor if aim == "ally" and actor.name else stand_in(is_target=True))


def _attacks_instead(ctx: CommandContext, game: Definition, actor: FileFighter) -> list[Reading]:
    """`/do Fighting Orc` names a skill, and may mean an attack with any of the actor's weapons."""
    first, _, rest = ctx.text.partition(" ")
    lists = (each for each in game.sheet.lists.values() if each.is_common)
    if not any(skill.name.matches(first) for each in lists for skill in each.known.values()):
        return []
    armed = (each.uses for each in game.actions.values() if each.role == "attack" and each.uses)
    readings = []
    for key in dict.fromkeys(armed):
        for entry in actor.stats.lists.get(key, {}):
            label = entry_label(game.sheet.lists[key], entry)
            readings.append(Reading(label, f"/do {quote(entry)} {rest}", "line"))
    return readings[:MOST_OFFERED]
