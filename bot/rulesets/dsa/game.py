"""DSA as the shared fight sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.arguments import fold
from bot.combat import board
from bot.combat.board import Scale, Shape
from bot.combat.context import RuleContext
from bot.combat.fight import Question, Slot
from bot.combat.game import Game
from bot.combat.lasting import Lasting, count, points, state
from bot.combat.parts import MapRules, SceneRules, SheetRules, TurnRules
from bot.combat.report import Fact
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa import light
from bot.rulesets.dsa.body import by_hand, concentration, health
from bot.rulesets.dsa.controls import DsaControls
from bot.rulesets.dsa.helden.importer import HeldenSoftware
from bot.rulesets.dsa.kinds import EFFECT_KEYS
from bot.rulesets.dsa.magic import book
from bot.rulesets.dsa.melee import distance, movement, openings, wrestling
from bot.rulesets.dsa.printed.reader import DsaBlocks
from bot.rulesets.dsa.rounds import budget, initiative, phases
from bot.rulesets.dsa.sheet import describe, equipping
from bot.rulesets.dsa.sheet.fields import SCENE_FIELDS, SHEET_FIELDS
from bot.rulesets.dsa.sheet.money import COINS
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import (
    Disturbance,
    DsaFight,
    DsaFighter,
    Item,
    Opening,
    Pending,
    Posture,
    Scene,
    SpellReady,
    Stats,
    Stray,
    Strike,
    Unrolled,
    Willpower,
)
from bot.rulesets.dsa.wording import say
from bot.wording import Value, dots


class DsaSheet(SheetRules[Stats]):
    stats = Stats
    fields = SHEET_FIELDS
    coins = COINS
    importers = [HeldenSoftware()]
    blocks = DsaBlocks()

    def review(self, ctx: RuleContext, stats: Stats) -> None:
        equipping.look_up(ctx.rules, stats)
        equipping.warn_if_short_of_hands(ctx, stats)
        initiative.warn_if_haste_is_idle(ctx, stats)
        book.review(stats)
        health.follow_life(ctx, stats)

    def review_sheet(self, ctx: RuleContext, stats: Stats) -> None:
        """Wake whoever has fainted: waking is counted in rounds, and a sheet has none."""
        stats.transient.fainted, stats.transient.waking = False, None
        stats.transient.stunned = 0

    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        return list(describe.lines(rules, stats))

    def facts(self, rules: ChannelRules, stats: Stats) -> Mapping[str, Fact]:
        return {**describe.facts(rules, stats), "vigour": health.vigour(stats).value}

    def lasting(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        for name in ("life", "endurance", "astral", "karma"):
            yield points(name, stats, name, None if name == "life" else 0)
        yield count("wounds", stats, "wounds")
        for name in ("treatments", "life", "ease"):
            yield count(f"care.{name}", stats.care, name)
        carried: dict[str, Sequence[Item]] = {
            "weapon": stats.weapons,
            "missile": stats.missiles,
            "shield": stats.shields,
        }
        for kind, items in carried.items():
            for item in items:
                yield count(f"{kind}.{fold(item.name)}.bf", item, "bf", lowest=None)
                yield state(f"{kind}.{fold(item.name)}.broken", item, "broken")
        for missile in stats.missiles:
            yield count(f"missile.{fold(missile.name)}.ammunition", missile, "ammunition")


class DsaTurns(TurnRules[Stats]):
    def roll_initiative(self, ctx: RuleContext, fight: DsaFight, fighter: DsaFighter) -> None:
        initiative.roll(ctx, fighter, initiative.prepare(ctx.rules, fighter))

    def enter(self, ctx: RuleContext, fight: DsaFight, fighter: DsaFighter) -> None:
        initiative.enter(fighter)

    def initiative(self, rules: ChannelRules, fighter: DsaFighter) -> int:
        return initiative.current(rules, fighter)

    slots = staticmethod(phases.slots)

    def slot_name(self, slot: Slot) -> Value:
        return say(f"phase.{slot.part}")

    begin_round = staticmethod(phases.begin_round)

    def end_round(self, ctx: RuleContext, fight: DsaFight) -> None:
        wrestling.pass_round(ctx, fight)
        phases.end_round(ctx, fight)

    def begin_turn(self, ctx: RuleContext, fight: DsaFight, slot: Slot) -> None:
        if actor := fight.fighter(slot.fighter):
            phases.begin_turn(ctx, fight, actor, slot.part)
            concentration.ask_if_ready(fight, actor)

    def end_turn(self, ctx: RuleContext, fight: DsaFight, slot: Slot) -> None:
        openings.close_all(fight)
        if actor := fight.fighter(slot.fighter):
            actor.stats.transient.fresh_wounds = None


class DsaScene(SceneRules[Scene, Pending]):
    state = Scene
    fields = SCENE_FIELDS
    question = Pending

    def forget(self, fight: DsaFight, fighter: DsaFighter) -> None:
        distance.forget(fight, fighter)
        for transient in (each.stats.transient for each in fight.fighters):
            transient.spent.struck = [each for each in transient.spent.struck if each != fighter.id]
            transient.spent.denied = [each for each in transient.spent.denied if each != fighter.id]
            if transient.engaged == fighter.id:
                transient.engaged = None
            if transient.lunge and transient.lunge.target == fighter.id:
                transient.lunge = None
            if transient.task and (cast := transient.task.cast):
                cast.targets = [each for each in cast.targets if each != fighter.id]
        budget.drop_edges_against(fight, fighter)

    def fighters_in(self, detail: Pending) -> Iterable[int | None]:
        match detail:
            case Strike():
                return (detail.attacker,)
            case Stray():
                return (detail.strike.attacker,)
            case Unrolled():
                return detail.strike.attacker, detail.victim
            case Opening():
                return (detail.target,)
            case Willpower() | SpellReady() | Disturbance():
                return ()

    def describe_question(self, fight: DsaFight, question: Question[Pending]) -> Value:
        who = fight.fighter(question.fighter) or say("question.gm")
        match question.detail:
            case Opening(target=target):
                return say("question.opening", who=who, target=fight.fighter(target) or "")
            case Willpower(against_wound=True):
                return say("question.wound", who=who)
        return say(f"question.{type(question.detail).__name__.lower()}", who=who)

    def describe(self, rules: ChannelRules, scene: Scene) -> Sequence[Value]:
        dark = light.darkness(rules, scene.lighting)
        marks: list[Value] = [
            say("why.darkness", dark=dark) if dark else "",
            say("why.cramped") if scene.cramped else "",
            say(f"why.water.{scene.water}") if scene.water else "",
            say("scene.endurance") if scene.tracks_endurance else "",
            say("scene.self_defence") if scene.self_defence else "",
        ]
        return [dots(marks)] if any(marks) else []


class DsaMap(MapRules[Stats]):
    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(Shape.HEX, rules.get(movement.HEX_SIZE))

    def reach(self, rules: ChannelRules, stats: Stats) -> int:
        return distance.longest(stats)

    def allowance(self, rules: ChannelRules, fight: DsaFight, fighter: DsaFighter) -> int:
        return movement.cells_left(Situation(rules, fight, fighter))

    def posture(self, rules: ChannelRules, fight: DsaFight, fighter: DsaFighter) -> board.Posture:
        posture = fighter.stats.transient.posture
        return board.Posture.STANDING if posture is Posture.FLYING else board.Posture(posture)

    def is_dark(self, rules: ChannelRules, fight: DsaFight) -> bool:
        return light.darkness(rules, fight.scene.lighting) >= light.NIGHT

    def lamps(self, rules: ChannelRules) -> Mapping[str, int]:
        return {name: lamp.brightness(rules) for name, lamp in light.lamps_by_name(rules)}

    sight_in_dark = staticmethod(light.cells_seen_at_night)

    moved = staticmethod(movement.moved)


GAME = Game(
    id="dsa",
    title=say("title"),
    sheet=DsaSheet(),
    health=by_hand.DsaHealth(),
    turns=DsaTurns(),
    scene=DsaScene(),
    controls=DsaControls(),
    map=DsaMap(),
    demo=[
        "/fight add Goblin weapon:Säbel at:10 pa:7 le:14 ko:10 ge:12 rs:1 inibasis:8",
        "/fight add Schütze weapon:Keule at:9 pa:6 missile:Kurzbogen fk:9 ammo:2 le:12 ko:10"
        " inibasis:7",
        "/fight join Alrik weapon:Schwert at:17 pa:14 aw:10 le:36 ko:15 kk:15 ge:14 in:13 rs:3"
        " inibasis:15 sf:Wuchtschlag,Finte",
        "/map new hex 9x6",
        "/map place Alrik b3",
        "/map place Goblin f3",
        "/map place Schütze i5",
    ],
    effect_keys=EFFECT_KEYS,
    rounds_half_up=True,
)
