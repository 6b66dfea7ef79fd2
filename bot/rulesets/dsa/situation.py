"""Who acts against whom, and where: all that a check is prepared from."""

from dataclasses import dataclass

from bot.combat.board import Board
from bot.combat.fight import HEROES, NOT_FIGHTING, Fighter
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.state import Bout, Combat, Combatant, Scene, Stats
from bot.rulesets.dsa.wording import say
from bot.wording import Audience, Joined, Value


@dataclass(frozen=True, slots=True)
class Situation:
    rules: ChannelRules
    fight: Combat | None
    actor: Combatant
    opponent: Combatant | None = None

    @property
    def stats(self) -> Stats:
        return self.actor.stats

    @property
    def bout(self) -> Bout:
        return self.actor.stats.bout

    @property
    def scene(self) -> Scene:
        return self.fight.scene if self.fight else Scene()

    @property
    def own_fight(self) -> Combat | None:
        """The fight, if the actor is one of its fighters and not a set of raw numbers."""
        return self.fight if self.actor.id != NOT_FIGHTING else None

    @property
    def lacks_actor(self) -> bool:
        """In a fight, but for nobody: as when the GM speaks on a player's turn."""
        return self.fight is not None and not self.actor.name

    @property
    def stage(self) -> Audience:
        """Who may know of this at all. An attack from hiding is felt by its target."""
        return (self.opponent or self.actor).visible_to

    def headed(self, outcome: Value) -> Value:
        if self.opponent is None:
            return about(self.actor, outcome)
        return say("versus", who=self.actor, opponent=self.opponent, outcome=outcome)


def open_board(fight: Combat | None, *involved: Combatant | None) -> Board | None:
    """The map without hidden bystanders, whose cells and lights would give them away."""
    if fight is None or fight.board is None:
        return None
    hidden = [each.id for each in fight.fighters if each.hidden and each not in involved]
    return fight.board.without(hidden) if hidden else fight.board


def stranger(user: str = "") -> Combatant:
    """Stands for raw numbers: it has no name, no values and no secrets."""
    return Fighter(NOT_FIGHTING, "", Stats(), HEROES, owner=user or None, numbers_shown=True)


def about(fighter: Combatant, line: Value) -> Value:
    return Joined((fighter, line), ": ")
