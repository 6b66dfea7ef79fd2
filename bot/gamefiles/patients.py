"""With no fight, a check such as first aid can be for a hero of the party."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.arguments import Word, fold
from bot.framework import CommandContext
from bot.framework.party import Hero
from bot.gamefiles.action_words import actions_meant
from bot.gamefiles.arguments import Doing
from bot.gamefiles.game import FileGame
from bot.gamefiles.performing import perform
from bot.gamefiles.preparing import prepare_action
from bot.gamefiles.targeting import actor_values


@dataclass(frozen=True)
class Patient:
    hero: Hero
    #: The word that names them.
    word: Word


def named_in(ctx: CommandContext, game: FileGame, args: Doing) -> Patient | None:
    """By `target:`, or by a bare word that is the whole first word of their name."""
    bare = [word for word in args.words[1:] if word.is_bare and word.text.isalpha()]
    if not (args.targets or bare):
        return None
    own = actor_values(ctx, game)
    actions, _ = actions_meant(game.definition, own, args.words)
    if not any(each.target in ("ally", "anyone") for each in actions):
        return None
    words: Sequence[Word] = args.targets[:1] or _first_names(ctx, game, bare)
    heroes = ctx.party.patients(game, words[:1])
    return Patient(heroes[0], words[0]) if heroes else None


def _first_names(ctx: CommandContext, game: FileGame, words: Sequence[Word]) -> list[Word]:
    heroes = ctx.party.within_reach(game) + ctx.party.companions(game, (e.text for e in words))
    names = {fold(hero.sheet.name.split()[0]) for hero in heroes}
    return [word for word in words if fold(word.text) in names]


def treat(ctx: CommandContext, game: FileGame, args: Doing, patient: Patient) -> None:
    """A player's change to a companion's sheet is stored only if it is nothing but healing."""
    own = actor_values(ctx, game)
    words = [word for word in args.words if word is not patient.word]
    actor, meant = own.fighter, actions_meant(game.definition, own, words)
    others = [] if patient.hero.sheet.stats is actor.stats else [patient.hero]
    with ctx.party.as_fight(game, others) as party:
        target = next(iter(party.fighters), actor)
        perform(ctx, None, prepare_action(game.definition, actor, target, args, None, meant))
