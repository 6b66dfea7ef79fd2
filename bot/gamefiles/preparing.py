"""From what was typed to an action that is ready to be rolled, in play or for its odds."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.arguments import Word, fold, not_found
from bot.combat.checks import Check, versus
from bot.combat.fight import NOT_FIGHTING, nobody
from bot.formulas import Result
from bot.gamefiles.action_words import Meant, actions_meant
from bot.gamefiles.arguments import BEST, NONE, Doing
from bot.gamefiles.attacks import HIT_OR_MISS, defences_of
from bot.gamefiles.definition import ActionDefinition, Definition, Need
from bot.gamefiles.rolling import Attempt, Exchange, outcome_of, read_of_attack
from bot.gamefiles.scope import Scope
from bot.gamefiles.state import FileFighter, FileStats, restored
from bot.gamefiles.steps import named, parties_of, title_of
from bot.gamefiles.typed import Typed, read_words
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Refusal, Value, dots


def stand_in(*, is_target: bool = False) -> FileFighter:
    """A blank sheet for whoever rolls raw numbers, or for a target that is not there."""
    fighter = nobody(FileStats())
    fighter.id -= is_target
    return fighter


class PreparedAction(Struct, frozen=True):
    game: Definition
    attempt: Attempt
    scope: Scope
    unmet: Sequence[Need]
    #: The defence that was typed with an attack.
    defence: Attempt | None = None
    #: `abwehr:keine` was typed.
    is_undefended: bool = False
    #: With several targets, the attack as each of them meets it.
    aims: Sequence[Attempt] = ()

    @property
    def check(self) -> Check[Any]:
        attempt, action = self.attempt, self.attempt.action
        title = parties_of(attempt, title_of(attempt))
        if self.aims:
            targets = (aim.other.fighter for aim in self.aims)
            title = dots((versus(named(attempt.own.fighter), targets), title_of(attempt)))
        if action.defences and (self.defence or attempt.other.fighter.id > NOT_FIGHTING):
            by_target = [self._exchange(aim.other.fighter, aim) for aim in self.aims]
            return replace(self._exchange(title, attempt), by_target=by_target)
        return Check(
            title,
            partial(outcome_of, attempt, self.scope),
            {outcome.name.key: outcome.name for outcome in action.outcomes},
            odds_refusal="" if action.outcomes else say("no_outcomes", action=action.name),
        )

    def _exchange(self, title: Value, aim: Attempt) -> Check[str]:
        defences = [] if self.is_undefended else defences_of(self.game, aim.action)
        exchange = Exchange(
            aim, self.scope.against(aim.other), defences, self.defence, read_of_attack(defences)
        )
        return Check(title, exchange.outcome, HIT_OR_MISS)


def prepare_action(
    game: Definition,
    actor: FileFighter,
    target: FileFighter,
    args: Doing,
    distance: Fraction | None = None,
    meant: Meant | None = None,
) -> PreparedAction:
    """Of the actions that the words may mean, the first that takes them and has its needs met.

    `meant` is what `actions_meant` has made of the words, if the caller has asked it.
    """
    actions, words = meant or actions_meant(game, Values(game.sheet, actor), args.words)
    if not actions:
        raise Refusal(say("which_action"))
    prepare = partial(_prepared, game, actor, target, args, distance)
    unmet, refused = [], []
    for action in actions:
        try:
            prepared = prepare(action, words)
        except Refusal as refusal:
            refused.append((action, refusal))
            continue
        if not prepared.unmet:
            return prepared
        unmet.append(prepared)
    for action, reason in refused:
        # An action that could not read a word is the one meant, unless it lacks something too.
        others = [word for word in words if word != reason.place]
        if not unmet or _may_be_met(prepare, action, others):
            raise reason
    action, fitting = unmet[0].attempt.action, []
    for entry in _not_in_hand(game, action, actor, words):
        other = prepare(action, [Word(entry), *words])
        fitting += [] if other.unmet else [other]
    return fitting[0] if len(fitting) == 1 else unmet[0]


def _may_be_met(
    prepare: Callable[..., PreparedAction], action: ActionDefinition, words: Sequence[Word]
) -> bool:
    try:
        return not prepare(action, words).unmet
    except Refusal:
        return True


def _not_in_hand(
    game: Definition, action: ActionDefinition, actor: FileFighter, words: Sequence[Word]
) -> Sequence[str]:
    """What else the actor carries, unless the words name an entry: `shoot` may mean the bow."""
    listed = game.sheet.lists.get(action.uses or "")
    if not (listed and listed.has_ready and action.role == "attack"):
        return []
    is_named = read_words(action, Values(game.sheet, actor), words).entry
    return [] if is_named else list(actor.stats.lists.get(listed.name.key, ()))


def _prepared(
    game: Definition,
    actor: FileFighter,
    target: FileFighter,
    args: Doing,
    distance: Fraction | None,
    action: ActionDefinition,
    words: Sequence[Word],
) -> PreparedAction:
    own = Values(game.sheet, actor)
    typed = read_words(action, own, words)
    given = distance if args.distance is None else restored(args.distance)
    attempt = attempt_of(typed, own, Values(game.sheet, target), args, given)
    chosen = args.defence and defence_named(game, action, args.defence)
    if typed.for_defence and not args.defence and action.defences:
        chosen = game.actions[action.defences[0]]
    defence = None
    if chosen:
        of_defence = read_words(chosen, attempt.other, typed.for_defence)
        defence = attempt_of(of_defence, attempt.other, attempt.own, Doing(), given)
    is_undefended = args.defence is not None and fold(args.defence.text) in NONE
    scope = attempt.scope()
    return PreparedAction(game, attempt, scope, scope.unmet_needs(action), defence, is_undefended)


def attempt_of(
    typed: Typed, own: Values, other: Values, args: Doing, distance: Result | None = None
) -> Attempt:
    own = Values(own.sheet, own.fighter, {**own.typed, **typed.own}, own.chosen)
    other = Values(other.sheet, other.fighter, {**other.typed, **typed.other}, other.chosen)
    return Attempt(
        typed.action,
        own.using(typed.action.uses, typed.entry),
        other,
        typed.inputs,
        sum(args.action_modifiers) + typed.modifier,
        distance=distance,
        rolled_on=typed.rolled_on,
        sources=typed.sources,
    )


def defence_named(
    game: Definition, attack: ActionDefinition, word: Word
) -> ActionDefinition | None:
    """None for the best defence, and for no defence at all."""
    defences = defences_of(game, attack)
    if not defences:
        raise Refusal(say("no_defences", action=attack.name), word)
    if fold(word.text) in (*BEST, *NONE):
        return None
    if found := next((each for each in defences if each.name.matches(word.text)), None):
        return found
    valid = [name for each in defences for name in each.name.typed]
    raise not_found(word, list(dict.fromkeys([*valid, *BEST, *NONE])), say("what.defence"))
