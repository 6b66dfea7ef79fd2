"""MechWarrior as the shared fight sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.arguments import Number, flag, option
from bot.combat import fight as table
from bot.combat.board import Move, Scale, Shape
from bot.combat.buttons import Action, Button, string_action
from bot.combat.context import RuleContext
from bot.combat.fight import Fighter
from bot.combat.game import Game
from bot.combat.health import health_of
from bot.combat.lasting import Lasting
from bot.combat.parts import (
    DamageArgs,
    HealthRules,
    MapRules,
    Nothing,
    SceneRules,
    SheetRules,
    Status,
    TurnControls,
    TurnRules,
)
from bot.combat.report import Fact
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior import rounds
from bot.rulesets.mechwarrior.aftermath import battle_of, in_words
from bot.rulesets.mechwarrior.attacks.ranges import HEX_METRES
from bot.rulesets.mechwarrior.attacks.strikes import in_groups
from bot.rulesets.mechwarrior.battle import Battle, Combatant, MechFight, about
from bot.rulesets.mechwarrior.harm import aircraft, blasts, dealing, injuries
from bot.rulesets.mechwarrior.movement import feats, modes
from bot.rulesets.mechwarrior.people.skills import PERSON_VALUES
from bot.rulesets.mechwarrior.questions import (
    Brawl,
    DuePiloting,
    OpenAttack,
    OpenCheck,
    OpenFeat,
    Question,
)
from bot.rulesets.mechwarrior.state import Kind, Side, Situation, Stats
from bot.rulesets.mechwarrior.units import anatomy, building, lasting, summary
from bot.rulesets.mechwarrior.units.megamek import MegaMek
from bot.rulesets.mechwarrior.units.values import UNIT_VALUES
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

MOST_GROUPS = 200


class MechBlow(DamageArgs):
    location = option("zone location", anatomy.LOCATION, help="hit_location")
    side = option("seite side", anatomy.SIDE, Side.FRONT)
    group = option("gruppen groups", Number(1, 99))
    internal = flag("intern internal")
    capital = flag("schlachtschiff capital")
    pilot = flag("pilot", help="on_pilot")


class MechSheet(SheetRules[Stats]):
    stats = Stats
    fields = [*UNIT_VALUES, *PERSON_VALUES]
    importers = [MegaMek()]

    def review(self, ctx: RuleContext, stats: Stats) -> None:
        building.complete(ctx.rules, stats.unit)
        stats.person.lasting_fatigue = min(stats.person.lasting_fatigue, stats.person.fatigue)

    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        return list(summary.describe(rules, stats))

    def facts(self, rules: ChannelRules, stats: Stats) -> Mapping[str, Fact]:
        unit = stats.unit
        loaded = dict.fromkeys(each.weapon for each in unit.bins)
        return {
            "weapon_count": len(unit.mounts),
            "working_weapons": sum(anatomy.works(unit, mount) for mount in unit.mounts),
            "shots": {w: sum(b.shots.now for b in unit.bins if b.weapon == w) for w in loaded},
            "dissipation": anatomy.cooling(unit),
            "destroyed": anatomy.is_wrecked(unit),
            "dead": stats.person.is_dead,
        }

    def lasting(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        yield from lasting.of_unit(stats.unit)
        if stats.pilot_sheet is None:
            yield from lasting.of_person(stats.person)

    def lasting_of_linked(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        return lasting.of_person(stats.person)

    def after_merge(self, rules: ChannelRules, stats: Stats) -> None:
        for at, section in stats.unit.sections.items():
            if section.is_destroyed:
                building.destroy(stats.unit, at)
        stats.person.lasting_fatigue = min(stats.person.lasting_fatigue, stats.person.fatigue)

    def after_fight(self, fighter: Stats, sheet: Stats) -> None:
        """The unit keeps the pilot who last sat in it."""
        if sheet.unit.kind not in (Kind.PERSON, None):
            sheet.now = Situation()
            if sheet.pilot_sheet or fighter.pilot_sheet:
                sheet.person, sheet.pilot = fighter.person, fighter.pilot
                sheet.pilot_sheet = fighter.pilot_sheet

    def linked_sheet(self, stats: Stats) -> str | None:
        return stats.pilot_sheet

    def take_from_linked(self, stats: Stats, linked: Stats) -> None:
        stats.person = linked.person


class MechHealth(HealthRules[Stats]):
    arguments = MechBlow

    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        return summary.status(stats)

    def hit(
        self, ctx: RuleContext, fight: MechFight, victim: Combatant, amount: int, blow: MechBlow
    ) -> None:
        unit = victim.stats.unit
        if blow.location:
            anatomy.require_location(unit, blow.location)
        if blow.group and amount > blow.group * MOST_GROUPS:
            raise Refusal(say("damage.too_many_groups", most=MOST_GROUPS))
        with battle_of(ctx, fight) as battle:
            if blow.pilot or unit.kind in (Kind.PERSON, None):
                injuries.wound(battle, victim, amount)
            elif unit.kind is Kind.INFANTRY:
                dealing.lose_troopers(battle, victim, amount)
            else:
                volley = dealing.Volley(
                    in_groups(amount, blow.group or 0),
                    blow.side,
                    aim=blow.location,
                    internal=blow.internal,
                    air_causes=aircraft.special_causes(ctx.rules, 0, capital=blow.capital),
                    is_placed=True,
                )
                dealing.deal(battle, victim, volley)

    def heal(
        self, ctx: RuleContext, fight: MechFight, patient: Combatant, amount: int, blow: MechBlow
    ) -> None:
        """Gives back points, structure first; for a person, takes off fatigue."""
        unit = patient.stats.unit
        if blow.pilot or unit.kind in (Kind.PERSON, None):
            amount -= injuries.recover(patient.stats.person, amount)
            injuries.recover(patient.stats.person, 0, amount)
        else:
            if blow.location:
                anatomy.require_location(unit, blow.location)
            whole = [at for at in unit.sections if not anatomy.is_lost(unit, at)]
            tracks = anatomy.tracks_of(unit, [at for at in whole if blow.location in (at, None)])
            for track in (*(() if blow.location else (unit.integrity, unit.troopers)), *tracks):
                amount -= track.restore(amount)
        ctx.report.add(about(patient, health_of(patient, summary.status(patient.stats))))


class MechTurns(TurnRules[Stats]):
    def roll_initiative(self, ctx: RuleContext, fight: MechFight, fighter: Combatant) -> None:
        rounds.roll_initiative(Battle.of(ctx, fight), fighter)

    def begin_round(self, ctx: RuleContext, fight: MechFight) -> None:
        for fighter in fight.fighters if fight.round > 1 else ():
            if not summary.status(fighter.stats).is_out:
                self.roll_initiative(ctx, fight, fighter)

    def end_round(self, ctx: RuleContext, fight: MechFight) -> None:
        with battle_of(ctx, fight) as battle:
            for fighter in fight.fighters:
                rounds.end_round(battle, fighter)

    def begin_turn(self, ctx: RuleContext, fight: MechFight, slot: table.Slot) -> None:
        fighter = fight.fighter(slot.fighter)
        if fighter and (ejects := fighter.stats.now.will_eject) is not None:
            with battle_of(ctx, fight) as battle:
                check = rounds.destruct_check(ctx.rules, fighter)
                rating = blasts.rating_of(fighter.stats.unit)
                rounds.self_destruct(battle, fighter, check, rating, ejects=ejects)

    def end_turn(self, ctx: RuleContext, fight: MechFight, slot: table.Slot) -> None:
        if fighter := fight.fighter(slot.fighter):
            fighter.stats.now.strafed_by = []


class MechScene(SceneRules[Nothing, Question]):
    state = Nothing
    question = Question

    def forget(self, fight: MechFight, fighter: Combatant) -> None:
        for now in (each.stats.now for each in fight.fighters):
            now.round.target_numbers.pop(fighter.id, None)
            now.round.shields = [each for each in now.round.shields if each != fighter.id]
            now.strafed_by = [each for each in now.strafed_by if each != fighter.id]

    def fighters_in(self, detail: Question) -> Iterable[int | None]:
        return _involved(detail)

    def describe_question(self, fight: MechFight, question: table.Question[Question]) -> Value:
        asked = fight.fighter(question.fighter) or ""
        match question.detail:
            case OpenAttack(attacker=attacker):
                return say("open.attack", who=fight.fighter(attacker) or "")
            case OpenCheck(fighter=fighter, risk=risk):
                what = say(f"stake.{risk.stake}")
                return say("open.check", who=fight.fighter(fighter) or "", what=what)
            case OpenFeat(fighter=fighter, feat=feat):
                return say("open.check", who=fight.fighter(fighter) or "", what=feats.title(feat))
            case DuePiloting(causes=causes):
                return say("open.piloting", who=asked, causes=in_words(causes))
            case Brawl():
                return say("open.brawl", who=asked)


class MechControls(TurnControls[Stats]):
    def attack(self, actor: Combatant, target: Combatant) -> Action | None:
        unit = actor.stats.unit
        if unit.kind is Kind.INFANTRY:
            return string_action("mech infantry", als=actor, ziel=target)
        if any(anatomy.works(unit, mount) and not mount.rear for mount in unit.mounts):
            return string_action("mech fire", als=actor, ziel=target)
        return (
            string_action("mech melee punch", als=actor, ziel=target)
            if unit.kind is Kind.MECH
            else None
        )

    def buttons(
        self, ctx: RuleContext, fight: MechFight, slot: table.Slot, enemies: list[Fighter[Stats]]
    ) -> Sequence[Button]:
        fighter = fight.fighter(slot.fighter)
        return modes.buttons(fighter) if fighter else ()


class MechMap(MapRules[Stats]):
    def scale(self, rules: ChannelRules) -> Scale:
        return Scale(Shape.HEX, rules.peek(HEX_METRES))

    def moved(self, ctx: RuleContext, fight: MechFight, move: Move) -> None:
        if mover := fight.fighter(move.fighter_id):
            modes.count_steps(Battle.of(ctx, fight), mover, move.steps)


def _involved(question: Question) -> set[int | None]:
    match question:
        case OpenAttack(attacker=attacker, attempts=attempts):
            return {attacker, *(each.target for each in attempts), *(a.shield for a in attempts)}
        case OpenCheck(fighter=fighter) | OpenFeat(fighter=fighter) | Brawl(attacker=fighter):
            return {fighter}
    return set()


GAME = Game(
    id="mech",
    title=say("title"),
    sheet=MechSheet(),
    health=MechHealth(),
    turns=MechTurns(),
    scene=MechScene(),
    controls=MechControls(),
    map=MechMap(),
    effect_keys={
        "angriff attack": "attack",
        "pilot piloting": "piloting",
        "probe check": "check",
        "ko knockout": "knockout",
        "glück luck": "luck",
    },
)
