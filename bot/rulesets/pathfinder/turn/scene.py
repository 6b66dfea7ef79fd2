"""Pathfinder's part of the scene: its questions, and whom to forget."""

from collections.abc import Iterable

from bot.combat.fight import Question
from bot.combat.parts import SceneRules
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter
from bot.rulesets.pathfinder.turn import opportunities
from bot.rulesets.pathfinder.turn.state import Opportunity, Pending, Scene
from bot.rulesets.pathfinder.wording import say
from bot.wording import Value


class PathfinderScene(SceneRules[Scene, Pending]):
    state = Scene
    question = Pending

    def describe_question(self, fight: PathfinderFight, question: Question[Pending]) -> Value:
        asked, detail = fight.fighter(question.fighter) or "", question.detail
        if isinstance(detail, Opportunity):
            return say("opportunity.question", who=asked, target=fight.fighter(detail.target) or "")
        return say("attempt.question", who=asked, deed=say(f"attempt.{detail.kind}"))

    def fighters_in(self, detail: Pending) -> Iterable[int]:
        return [detail.target] if isinstance(detail, Opportunity) else detail.targets

    def forget(self, fight: PathfinderFight, leaver: PathfinderFighter) -> None:
        grapple.end_all(fight, leaver)
        opportunities.disengage(fight, leaver)
        fight.scene.opportunities.pop(leaver.id, None)
