"""What the shared map asks of MechWarrior."""

from bot.combat import board, movement
from bot.combat.board import Move, Scale, Shape
from bot.combat.context import RuleContext
from bot.combat.parts import MapRules
from bot.combat.paths import Walker
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.battle import MechFight, MechFighter
from bot.rulesets.mechwarrior.consequences import with_consequences
from bot.rulesets.mechwarrior.figures import HEX_METRES
from bot.rulesets.mechwarrior.movement import modes, points, travel
from bot.rulesets.mechwarrior.movement.ground import ground_of
from bot.rulesets.mechwarrior.state import Posture, Stats, UnitKind

_POSTURES = {Posture.PRONE: board.Posture.PRONE, Posture.KNEELING: board.Posture.KNEELING}


class MechMap(MapRules[Stats]):
    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(Shape.HEX, rules.peek(HEX_METRES), counts_points=True)

    def posture(self, rules: ChannelRules, fight: MechFight, fighter: MechFighter) -> board.Posture:
        return _POSTURES.get(fighter.stats.now.posture, board.Posture.STANDING)

    def walker(self, rules: ChannelRules, fight: MechFight, fighter: MechFighter) -> Walker:
        return ground_of(rules, movement.board_of(fight), fighter.id, fighter.stats)

    def allowance(self, rules: ChannelRules, fight: MechFight, fighter: MechFighter) -> int | None:
        """In MP. An attack ends the move."""
        stats, now = fighter.stats, fighter.stats.now
        if not (stats.unit.walk or now.round.declared_mode):
            return None
        if now.round.has_attacked or now.shut_down or now.posture is Posture.PRONE:
            return 0
        if stats.unit.kind is UnitKind.AIRCRAFT:
            return max(0, stats.unit.walk - now.round.points)
        return points.left(rules, stats, now.round.declared_mode)

    def moved(self, ctx: RuleContext, fight: MechFight, move: Move) -> None:
        if mover := fight.fighter(move.fighter_id):
            with with_consequences(ctx, fight) as battle:
                modes.count_move(battle, mover, move.steps, move.cost)
                if mover.stats.now.round.shields_beside:
                    travel.shield_those_beside(battle, mover)
