"""What a game keeps in a fight beside its fighters: the scene, and open questions."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from bot.combat.fields import Fields
from bot.combat.fight import AnyFight, AnyFighter, C, Q, Question
from bot.combat.rules import ChannelRules
from bot.combat.state import State
from bot.combat.wording import say
from bot.wording import Value


class Nothing(State):
    """The scene or the questions of a game that has none."""


class SceneRules(Generic[C, Q]):
    #: `state()` gives a blank scene.
    state: type[C]
    #: The values of the scene that can be typed.
    fields: Fields[C] = ()
    #: The type of a question's detail: a struct, or a union of tagged structs.
    question: Any = Nothing

    def describe(self, rules: ChannelRules, scene: C) -> Sequence[Value]:
        """The scene, as lines for the tracker."""
        return ()

    def describe_question(self, fight: AnyFight, question: Question[Q]) -> Value:
        return say("open_question", who=fight.fighter(question.fighter) or say("the_gm"))

    def fighters_in(self, detail: Q) -> Iterable[int | None]:
        """The ids that a question holds. It is dropped when one of these fighters leaves."""
        return ()

    def forget(self, fight: AnyFight, leaver: AnyFighter) -> None:
        """Drop a leaver's id wherever the scene or other fighters hold it."""
        return


class NoScene(SceneRules[Nothing, Nothing]):
    state = Nothing


NO_SCENE = NoScene()
