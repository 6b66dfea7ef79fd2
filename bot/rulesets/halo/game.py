"""Halo as the shared fight sees it."""

from collections.abc import Mapping, Sequence
from string import digits

from bot.arguments import DICE, Word, flag
from bot.dice import roll
from bot.rulesets.halo import clock, creation, life, offers, sheet
from bot.rulesets.halo.book import book, say
from bot.rulesets.halo.life import Condition, condition
from bot.rulesets.halo.names import KIND, Attribute
from bot.rulesets.halo.positions import SQUARE
from bot.rulesets.halo.sheet import Activity, Character, Encounter, Stats
from bot.table.board import Move, Scale
from bot.table.fight import Slot
from bot.table.game import Blow, Game, Nothing, Status
from bot.table.offers import Action, Offer, action
from bot.table.play import Play
from bot.table.report import Fact
from bot.table.rules import ChannelRules
from bot.table.turn_message import standing_enemies
from bot.wording import Refusal, Value

INITIATIVE_DICE = book.setting("halo.ini-würfel halo.ini-dice", DICE, "1d6", assumed=True)


class Damage(Blow):
    direct = flag("direkt direct")
    to_shield = flag("schild shield")


def _take_kind_from_name(play: Play, fighter: Character) -> None:
    """So that `/fight add Grunt count:3` need not say "grunt" twice."""
    stem, stats = fighter.name.rstrip(digits), fighter.stats
    if stem in KIND:
        stats.kind = KIND.read(Word(stem))
        sheet.settle(play.rules, stats)
        line = say("sheet.kind_from_name", kind=stats.kind.label)
        play.report.working(line, audience=fighter.audience)
    elif not sheet.health(play.rules, stats).full:
        play.report.warn(say("sheet.no_kind"), audience=fighter.audience)


class Halo(Game[Stats, Nothing, Nothing]):
    def review(self, play: Play, stats: Stats) -> None:
        sheet.settle(play.rules, stats)

    def review_sheet(self, play: Play, stats: Stats) -> None:
        stats.activity = Activity()
        creation.check(play, stats)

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
        self, play: Play, fight: Encounter, victim: Character, amount: int, blow: Damage
    ) -> None:
        if blow.to_shield:
            raise Refusal(say("life.only_for_healing"))
        damage = amount if blow.direct or blow.ongoing else life.absorb(play, victim, amount)
        play.report.fact(victim.audience, damage=damage)
        life.wound(play, victim, damage)

    def heal(
        self, play: Play, fight: Encounter, patient: Character, amount: int, blow: Damage
    ) -> None:
        if blow.direct:
            raise Refusal(say("life.only_for_damage"))
        if blow.to_shield:
            life.recharge(play.rules, patient.stats, amount)
            life.tell_health(play, patient)
            return
        if patient.stats.dead:
            play.forbid(say("skill.needs_medicine", who=patient))
        life.heal(play, patient, amount)

    def roll_initiative(self, play: Play, fight: Encounter, fighter: Character) -> None:
        agility = fighter.stats.attributes.get(Attribute.AGILITY, 0)
        dice, purpose = play.dice.seen_by(fighter.audience), f"initiative {fighter.id}"
        rolled = roll(play.rules.get(INITIATIVE_DICE), dice, purpose=purpose)
        fighter.initiative = rolled.total + agility
        line = say("initiative", dice=rolled.workings, agility=agility)
        play.report.working(line, audience=fighter.audience)

    def enter(self, play: Play, fight: Encounter, fighter: Character) -> None:
        if fighter.sheet and creation.is_waiting(fighter.stats):
            play.forbid(say("creation.waiting"), creation.RATINGS)
        if fighter.stats.kind is None:
            _take_kind_from_name(play, fighter)
        # A saved encounter brings along what its fighters were doing in another fight.
        fighter.stats.activity = Activity(in_cover=fighter.stats.activity.in_cover)
        for fault in creation.out_of_range(fighter.stats):
            play.report.warn(fault, creation.RATINGS, audience=fighter.audience)

    def leave(self, fight: Encounter, fighter: Character) -> None:
        for activity in (each.stats.activity for each in fight.fighters):
            activity.tasks = [task for task in activity.tasks if task.patient != fighter.id]

    def end_round(self, play: Play, fight: Encounter) -> None:
        clock.end_round(play, fight)

    def begin_turn(self, play: Play, fight: Encounter, slot: Slot) -> None:
        if (fighter := fight.fighter(slot.fighter)) is None:
            return
        life.face_death(play, fighter)  # For one whose health was set by hand.
        if condition(play.rules, fighter.stats) is Condition.DYING:
            line = say("life.cannot_act", who=fighter, condition=Condition.DYING.label)
            play.report.add(line, life.DYING)
        for task in fighter.stats.activity.tasks:
            play.report.add(say("turn.busy", skill=task.skill.label, rounds=task.rounds_left))

    def attack(self, actor: Character, target: Character) -> Action | None:
        can_shoot = actor.stats.kind and actor.stats.weapons and not actor.stats.activity.tasks
        return action("halo shoot", als=actor, ziel=target) if can_shoot else None

    def turn_offers(self, play: Play, fight: Encounter, slot: Slot) -> Sequence[Offer]:
        fighter = fight.fighter(slot.fighter)
        if fighter is None or condition(play.rules, fighter.stats) is not Condition.READY:
            return ()
        enemies = standing_enemies(self, play.rules, fight, fighter)
        return offers.for_turn(play.rules, fight, fighter, enemies)

    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(metres_per_cell=rules.get(SQUARE))

    def moved(self, play: Play, fight: Encounter, move: Move) -> None:
        if mover := fight.fighter(move.fighter_id):
            clock.move(play, fight, mover, round(move.cost * play.rules.get(SQUARE), 2))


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
