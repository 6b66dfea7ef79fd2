"""The choices of a turn in a game file: for the main button, the menu and automated fighters."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from bot.combat.buttons import MOST_CHOICES, Action, Button, action
from bot.combat.checks import about
from bot.combat.fight import AnyFight, Question, Slot, nobody
from bot.combat.parts import FightView, Option, SceneRules, Step, TurnControls
from bot.combat.walking import approach_action
from bot.formulas import as_number
from bot.gamefiles.arguments import BEST, NONE, Doing
from bot.gamefiles.definition import ActionDefinition, Definition
from bot.gamefiles.distances import distance_between, is_in_reach, reach_of
from bot.gamefiles.rolling import Attempt
from bot.gamefiles.state import FileFighter, FileQuestion, FileScene, FileStats, OpenQuestion
from bot.gamefiles.steps import title_of
from bot.gamefiles.turn_costs import actions_left, can_afford, cells_left
from bot.gamefiles.turns import FileTurns
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import EVERYONE, Refusal, Value

#: How many attacks and checks are weighed for one choice.
MOST_WEIGHED = 60
MOST_HELP_BUTTONS = 2
MOST_PATIENTS = 8


@dataclass(frozen=True)
class _Choice:
    """An action that a fighter could take."""

    attempt: Attempt
    cost: int
    preference: int | Fraction

    @property
    def sent(self) -> Action:
        attempt = self.attempt
        target = attempt.other.fighter if attempt.action.target != "nobody" else None
        words = [attempt.action.name.key, *filter(None, [attempt.entry])]
        return action(Doing, actor=attempt.own.fighter, targets=target, words=words)

    @property
    def label(self) -> Value:
        title = title_of(self.attempt)
        has_target = self.attempt.action.target != "nobody"
        return say("against", action=title, who=self.attempt.other.fighter) if has_target else title


class FileControls(TurnControls[FileStats]):
    def __init__(self, game: Definition, turns: FileTurns) -> None:
        self._game, self._turns = game, turns
        self._actions = [each for each in game.actions.values() if not each.is_internal]

    def waiting_for(self, view: FightView, slot: Slot) -> list[FileFighter]:
        acting = self._turns.acting_in(view.fight, slot)
        return [each for each in acting if actions_left(self._game, self._values(each))]

    def _values(self, fighter: FileFighter) -> Values:
        return Values(self._game.sheet, fighter)

    def _choices(
        self,
        fight: AnyFight,
        fighter: FileFighter,
        target: FileFighter | None,
        actions: Iterable[ActionDefinition],
    ) -> list[_Choice]:
        """Those whose needs are met, with each of its weapons. The most preferred comes first."""
        own, other = self._values(fighter), self._values(target or nobody(FileStats()))
        distance = distance_between(self._game, fight, fighter, other.fighter)
        attempts = (
            Attempt(each, own.using(each.uses, entry), other, distance=distance)
            for each in actions
            for entry in self._entries(own, each)
        )
        choices = []
        for attempt in islice(attempts, MOST_WEIGHED):
            with suppress(Refusal):
                scope, chosen = attempt.scope(), attempt.action
                if scope.meets_needs(chosen):
                    preference = as_number(chosen.prefer.result(scope))
                    choices.append(_Choice(attempt, scope.whole(chosen.cost), preference))
        return sorted(choices, key=lambda choice: -choice.preference)

    def _entries(self, values: Values, chosen: ActionDefinition) -> Sequence[str | None]:
        """Of a list that everyone has, such as skills, only the attacks are offered one by one."""
        listed = self._game.sheet.lists.get(chosen.uses or "")
        if listed is None or (listed.is_common and chosen.role != "attack"):
            return [None]
        return [*values.entries(listed)] or [None]

    def next_step(self, view: FightView, fighter: FileFighter, target: FileFighter) -> Step | None:
        values = self._values(fighter)
        usual = (
            each
            for each in self._actions
            if each.role == "attack"
            or (each.role == "check" and each.target != "ally" and not each.prefer.is_zero)
        )
        choices = [
            choice
            for choice in self._choices(view.fight, fighter, target, usual)
            if can_afford(self._game, values, choice.cost)
            and (choice.preference >= 0 if _is_attack(choice) else choice.preference > 0)
        ]
        in_reach = (each for each in choices if is_in_reach(self._game, view.fight, each.attempt))
        if best := next(in_reach, None):
            return Step(best.label, best.sent, leads_on=not _is_attack(best) and best.cost <= 0)
        most = cells_left(self._game, values)
        if not choices or most == 0:
            return None
        reach = reach_of(self._game, choices[0].attempt.action, choices[0].attempt.own)
        way = view.approach(fighter, target, most, reach)
        if way is None or not way.steps:
            return None
        arrives = view.is_in_reach(fighter, target, reach, way)
        label = choices[0].label if arrives else say("approach", who=target)
        return Step(label, approach_action(fighter, target, most, reach), leads_on=True)

    def _for_allies(self, fight: AnyFight, fighter: FileFighter) -> Iterator[_Choice]:
        actions = [each for each in self._actions if each.target == "ally" and each.is_in_menu]
        allies = [each for each in fight.allies_of(fighter) if not (each.hidden or each.fate)]
        for ally in [*allies[:MOST_PATIENTS], fighter] if actions else ():
            yield from self._choices(fight, fighter, ally, actions)

    def buttons(
        self, view: FightView, fighter: FileFighter, enemies: list[FileFighter]
    ) -> Sequence[Button]:
        """Help for an ally, where `prefer` asks for it and tells nothing secret."""
        if fighter.stats_visible_to != EVERYONE:
            return []
        urgent = (
            Button(choice.label, choice.sent)
            for choice in self._for_allies(view.fight, fighter)
            if choice.preference > 0
            and choice.attempt.other.fighter.stats_visible_to == EVERYONE
            and is_in_reach(self._game, view.fight, choice.attempt)
        )
        return list(islice(urgent, MOST_HELP_BUTTONS))

    def options(
        self, view: FightView, fighter: FileFighter, target: FileFighter | None
    ) -> Sequence[Option]:
        offered = [each for each in self._actions if each.is_in_menu]
        aimed = [each for each in offered if each.target in ("enemy", "anyone") and target]
        alone = [each for each in offered if each.role == "check" and each.target == "nobody"]
        choices = [
            *self._choices(view.fight, fighter, target, aimed),
            *self._choices(view.fight, fighter, None, alone),
            *self._for_allies(view.fight, fighter),
        ]
        attacks = [each for each in choices if _is_attack(each)][:MOST_CHOICES]
        others = [each for each in choices if not _is_attack(each)][:MOST_CHOICES]
        return [
            Option(choice.label, choice.sent, menu, _hits(choice.attempt.action))
            for menu, listed in ((say("menu.attacks"), attacks), (say("menu.actions"), others))
            for choice in listed
            if is_in_reach(self._game, view.fight, choice.attempt)
        ]

    def answers(self, view: FightView, question: OpenQuestion) -> Sequence[Button]:
        detail, actions = question.detail, self._game.actions
        asked = view.fight.fighter(question.fighter)
        is_open = asked is not None and asked.stats_visible_to == EVERYONE
        if not detail.attack:
            return _main_first(
                (actions[key].name, action(Doing, actor=asked, words=key)) for key in detail.choices
            )
        # Which defences it has, and which is its best, may be as secret as its numbers.
        keys = detail.choices if is_open else actions[detail.attack].defences
        defences: list[tuple[Value, str]] = [(actions[key].name, key) for key in keys]
        if not is_open:
            defences = [(say("defend"), BEST[0]), *(defences if len(defences) > 1 else ())]
        defences.append((say("do_not_defend"), NONE[0]))
        return _main_first(
            (name, action(Doing, actor=asked, defence=key)) for name, key in defences
        )

    def may_decline(self, detail: FileQuestion) -> bool:
        return not (detail.attack or detail.is_owed)


def _main_first(answers: Iterable[tuple[Value, Action]]) -> list[Button]:
    return [
        Button(label, sent, style="plain" if place else "main")
        for place, (label, sent) in enumerate(answers)
    ]


def _is_attack(choice: _Choice) -> bool:
    return choice.attempt.action.role == "attack"


def _hits(chosen: ActionDefinition) -> list[str]:
    """The outcomes whose chance the menu shows."""
    if chosen.defences:
        return ["hit"]
    return [outcome.name.key for outcome in chosen.outcomes if outcome.is_success]


class FileQuestions(SceneRules[FileScene, FileQuestion]):
    state = FileScene
    question = FileQuestion

    def describe_question(self, fight: AnyFight, question: Question[FileQuestion]) -> Value:
        asked = fight.fighter(question.fighter)
        return about(asked, say("open_defence" if question.detail.attack else "open_offer"))

    def fighters_in(self, detail: FileQuestion) -> Iterable[int | None]:
        return [detail.other]
