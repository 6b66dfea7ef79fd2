"""Halo as the shared fight sees it."""

from collections.abc import Mapping, Sequence
from string import digits

from bot.arguments import DICE, Word, flag
from bot.combat.board import Move, Scale
from bot.combat.buttons import Action, Button, action
from bot.combat.context import RuleContext
from bot.combat.fight import Slot
from bot.combat.game import DamageArgs, Game, Nothing, Status
from bot.combat.report import Fact
from bot.combat.rules import ChannelRules
from bot.combat.turn_message import standing_enemies
from bot.dice import roll
from bot.rulesets.halo import buttons, clock, creation, life, sheet
from bot.rulesets.halo.book import book, say
from bot.rulesets.halo.life import Condition, condition
from bot.rulesets.halo.names import KIND, Attribute
from bot.rulesets.halo.positions import SQUARE
from bot.rulesets.halo.sheet import Activity, Character, Encounter, Stats
from bot.wording import Refusal, Value

INITIATIVE_DICE = book.setting("halo.ini-würfel halo.ini-dice", DICE, "1d6", assumed=True)


class Damage(DamageArgs):
    direct = flag("direkt direct")
    to_shield = flag("schild shield")


def _take_kind_from_name(ctx: RuleContext, fighter: Character) -> None:
    """So that `/fight add Grunt count:3` need not say "grunt" twice."""
    stem, stats = fighter.name.rstrip(digits), fighter.stats
    if stem in KIND:
        stats.kind = KIND.read(Word(stem))
        sheet.settle(ctx.rules, stats)
        line = say("sheet.kind_from_name", kind=stats.kind.label)
        ctx.report.working(line, audience=fighter.stats_visible_to)
    elif not sheet.health(ctx.rules, stats).full:
        ctx.report.warn(say("sheet.no_kind"), audience=fighter.stats_visible_to)


class Halo(Game[Stats, Nothing, Nothing]):
    def review(self, ctx: RuleContext, stats: Stats) -> None:
        sheet.settle(ctx.rules, stats)

    def review_sheet(self, ctx: RuleContext, stats: Stats) -> None:
        stats.activity = Activity()
        creation.check(ctx, stats)

    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        waiting = [say("creation.waiting")] if creation.is_waiting(stats) else []
        return [*sheet.describe(rules, stats), *waiting]

    def facts(self, rules: ChannelRules, stats: Stats) -> Mapping[str, Fact]:
        facts: dict[str, Fact] = {"state": condition(rules, stats).value}
        tracks = {sheet.HEALTH_NAMES: sheet.health, sheet.SHIELD_NAMES: sheet.shield}
        for names, track_of in tracks.items():
            points = track_of(rules, stats)
            for name in names.split():
                facts |= {name: points.now, f"max{name}": points.full}
        facts |= dict.fromkeys(sheet.ARMOR_NAMES.split(), sheet.is_armored(rules, stats))
        facts |= dict.fromkeys(sheet.AMMO_NAMES.split(), stats.ammo)
        facts["running"] = {task.skill.value: task.rounds_left for task in stats.activity.tasks}
        facts["locked"] = {skill.value: rounds for skill, rounds in stats.activity.locks.items()}
        return facts

    def write_back(self, fighter: Stats, sheet: Stats) -> None:
        sheet.health, sheet.shield, sheet.ammo = fighter.health, fighter.shield, fighter.ammo
        sheet.dead, sheet.rounds_left = fighter.dead, fighter.rounds_left

    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        return life.status(rules, stats)

    def hit(
        self, ctx: RuleContext, fight: Encounter, victim: Character, amount: int, blow: Damage
    ) -> None:
        if blow.to_shield:
            raise Refusal(say("life.only_for_healing"))
        damage = amount if blow.direct or blow.ongoing else life.absorb(ctx, victim, amount)
        ctx.report.fact(victim.stats_visible_to, damage=damage)
        life.wound(ctx, victim, damage)

    def heal(
        self, ctx: RuleContext, fight: Encounter, patient: Character, amount: int, blow: Damage
    ) -> None:
        if blow.direct:
            raise Refusal(say("life.only_for_damage"))
        if blow.to_shield:
            life.recharge(ctx.rules, patient.stats, amount)
            life.report_health(ctx, patient)
            return
        if patient.stats.dead:
            ctx.forbid(say("skill.needs_medicine", who=patient))
        life.heal(ctx, patient, amount)

    def roll_initiative(self, ctx: RuleContext, fight: Encounter, fighter: Character) -> None:
        agility = fighter.stats.attributes.get(Attribute.AGILITY, 0)
        dice, purpose = ctx.dice.seen_by(fighter.stats_visible_to), f"initiative {fighter.id}"
        rolled = roll(ctx.rules.get(INITIATIVE_DICE), dice, purpose=purpose)
        fighter.base_initiative = rolled.total + agility
        line = say("initiative", dice=rolled.workings, agility=agility)
        ctx.report.working(line, audience=fighter.stats_visible_to)

    def enter(self, ctx: RuleContext, fight: Encounter, fighter: Character) -> None:
        if fighter.sheet and creation.is_waiting(fighter.stats):
            ctx.forbid(say("creation.waiting"), creation.RATINGS)
        if fighter.stats.kind is None:
            _take_kind_from_name(ctx, fighter)
        # A saved encounter brings along what its fighters were doing in another fight.
        fighter.stats.activity = Activity(in_cover=fighter.stats.activity.in_cover)
        for fault in creation.out_of_range(fighter.stats):
            ctx.report.warn(fault, creation.RATINGS, audience=fighter.stats_visible_to)

    def leave(self, fight: Encounter, fighter: Character) -> None:
        for activity in (each.stats.activity for each in fight.fighters):
            activity.tasks = [task for task in activity.tasks if task.patient != fighter.id]

    def end_round(self, ctx: RuleContext, fight: Encounter) -> None:
        clock.end_round(ctx, fight)

    def begin_turn(self, ctx: RuleContext, fight: Encounter, slot: Slot) -> None:
        if (fighter := fight.fighter(slot.fighter)) is None:
            return
        life.face_death(ctx, fighter)  # For one whose health was set by hand.
        if condition(ctx.rules, fighter.stats) is Condition.DYING:
            line = say("life.cannot_act", who=fighter, condition=Condition.DYING.label)
            ctx.report.add(line, life.DYING)
        for task in fighter.stats.activity.tasks:
            ctx.report.add(say("turn.busy", skill=task.skill.label, rounds=task.rounds_left))

    def attack(self, actor: Character, target: Character) -> Action | None:
        can_shoot = actor.stats.kind and actor.stats.weapons and not actor.stats.activity.tasks
        return action("halo shoot", als=actor, ziel=target) if can_shoot else None

    def turn_buttons(self, ctx: RuleContext, fight: Encounter, slot: Slot) -> Sequence[Button]:
        fighter = fight.fighter(slot.fighter)
        if fighter is None or condition(ctx.rules, fighter.stats) is not Condition.READY:
            return ()
        enemies = standing_enemies(self, ctx.rules, fight, fighter)
        return buttons.for_turn(ctx.rules, fight, fighter, enemies)

    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(metres_per_cell=rules.get(SQUARE))

    def moved(self, ctx: RuleContext, fight: Encounter, move: Move) -> None:
        if mover := fight.fighter(move.fighter_id):
            clock.move(ctx, fight, mover, round(move.cost * ctx.rules.get(SQUARE), 2))


GAME = book.game(
    Halo(
        id="halo",
        title=say("title"),
        stats=Stats,
        scene=Nothing,
        question=Nothing,
        fields=sheet.FIELDS,
        effect_keys=sheet.EFFECT_KEYS,
        blow=Damage,
    )
)
