"""What the shared map asks of MechWarrior."""

from dataclasses import replace

from bot.combat import board, movement
from bot.combat.board import Cell, Direction, Move, Path, Scale, Shape
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.parts import MapRules
from bot.combat.paths import Walker
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.attacks import sight
from bot.rulesets.mechwarrior.battle import Battle, MechFight, MechFighter
from bot.rulesets.mechwarrior.computed import object_to
from bot.rulesets.mechwarrior.consequences import hazard_in_words, with_consequences
from bot.rulesets.mechwarrior.figures import HEX_METRES
from bot.rulesets.mechwarrior.movement import hazards, modes, points, travel
from bot.rulesets.mechwarrior.movement.ground import ground_of
from bot.rulesets.mechwarrior.rules import CRAWLING
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Posture, Stats, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value, commas

_POSTURES = {Posture.PRONE: board.Posture.PRONE, Posture.KNEELING: board.Posture.KNEELING}


class MechMap(MapRules[Stats]):
    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(Shape.HEX, rules.peek(HEX_METRES), counts_points=True, levels_tall=2)

    def reach(self, rules: ChannelRules, stats: Stats) -> int:
        """No frame could show it, since each weapon has its own ranges and arc."""
        return 0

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

    def sight(
        self, rules: ChannelRules, fight: MechFight, start: Cell, end: Cell
    ) -> tuple[bool, Value] | None:
        """Between two standing 'Mechs."""
        on = movement.board_of(fight)
        if not on.landscape:
            return None
        lines = sight.SightLines(rules, on)
        seen = lines.between(lines.outline(Stats(), start), lines.outline(Stats(), end))
        if seen.obstacle:
            return False, say(f"obstacle.{seen.obstacle}")
        return True, Joined((say("obstacle.none"), *seen.modifiers(rules)))

    def moved(self, ctx: RuleContext, fight: MechFight, mover: MechFighter, move: Move) -> None:
        if not fight.round:
            return
        hexes_before = mover.stats.now.round.steps
        with with_consequences(ctx, fight) as battle:
            _object_if_unable(battle, mover, move)
            modes.count_move(battle, mover, move.steps, move.cost)
            _ask_for_checks(battle, fight, mover, move, hexes_before)
            if mover.stats.now.round.shields_beside:
                travel.shield_those_beside(battle, mover)

    def turned(
        self, ctx: RuleContext, fight: MechFight, fighter: MechFighter, before: Direction | None
    ) -> None:
        """On its own turn that costs MP. At other times the GM is only putting things right."""
        ground = ground_of(ctx.rules, movement.board_of(fight), fighter.id, fighter.stats)
        if fighter is fight.active and ground.facing:
            cost = ground.turning(Path((ground.cell,), 0, before), ground.facing).cost
            if cost:
                ctx.report.add(say("move.points", points=cost))
                ctx.report.public_fact(cost=cost)
                self.moved(ctx, fight, fighter, Move((ground.cell,), cost, before))


def _object_if_unable(battle: Battle, mover: MechFighter, move: Move) -> None:
    stats = mover.stats
    if stats.now.shut_down or stats.person.unconscious:
        why = say("condition.shut_down" if stats.now.shut_down else "condition.unconscious")
        object_to(battle, about(mover, say("cannot_act", why=why)))
    if move.steps and stats.now.posture is Posture.PRONE and stats.unit.kind is UnitKind.MECH:
        if not battle.rules.on(CRAWLING):
            object_to(battle, about(mover, say("move.prone")))
        elif anatomy.complete_arms(stats.unit) < len(anatomy.ARMS):
            object_to(battle, about(mover, say("terrain.needs_both_arms")), mover.stats_visible_to)


def _ask_for_checks(
    battle: Battle, fight: MechFight, mover: MechFighter, move: Move, hexes_before: int
) -> None:
    stats = mover.stats
    ground = ground_of(
        battle.rules, movement.board_of(fight), mover.id, stats, stats.now.round.mode
    )
    way = Path(move.path, move.cost, is_backward=move.is_backward)
    due = list(hazards.along(replace(ground, facing=move.facing_before), way, hexes_before))
    for each in due:
        fight.ask(mover, each)
    if due:
        line = say("fall.check_due", causes=commas(dict.fromkeys(map(hazard_in_words, due))))
        battle.report.add(about(mover, line), *dict.fromkeys(hazards.RULES[d.hazard] for d in due))
        battle.report.public_fact(checks=len(due))
