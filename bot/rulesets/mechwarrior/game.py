"""MechWarrior as the shared fight sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.arguments import Number, flag, option
from bot.combat.context import RuleContext
from bot.combat.fight import Question
from bot.combat.game import Game
from bot.combat.health import report_health
from bot.combat.lasting import Lasting
from bot.combat.parts import DamageArgs, HealthRules, SceneRules, SheetRules, Status
from bot.combat.report import Fact
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior import rounds
from bot.rulesets.mechwarrior.battle import MechFight, MechFighter
from bot.rulesets.mechwarrior.computed import TO_HIT
from bot.rulesets.mechwarrior.consequences import (
    causes_in_words,
    hazard_in_words,
    with_consequences,
)
from bot.rulesets.mechwarrior.controls import MechControls
from bot.rulesets.mechwarrior.damage import aircraft, injuries, volleys
from bot.rulesets.mechwarrior.damage.volleys import in_groups
from bot.rulesets.mechwarrior.demo import DEMO
from bot.rulesets.mechwarrior.map_rules import MechMap
from bot.rulesets.mechwarrior.movement import terrain_moves
from bot.rulesets.mechwarrior.questions import (
    Brawl,
    DueHazard,
    DuePiloting,
    MechQuestion,
    OpenAttack,
    OpenCheck,
    OpenTerrainMove,
    roller_of,
)
from bot.rulesets.mechwarrior.sheets import anatomy, completion, lasting, summary
from bot.rulesets.mechwarrior.sheets.fields import UNIT_VALUES
from bot.rulesets.mechwarrior.sheets.megamek import MegaMek
from bot.rulesets.mechwarrior.sheets.skills import PERSON_VALUES
from bot.rulesets.mechwarrior.state import CombatState, Scene, Side, Stats, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

MOST_GROUPS = 200


class MechDamageArgs(DamageArgs):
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
        completion.respell_weapons(ctx.rules, stats.unit)
        completion.complete(ctx.rules, stats.unit)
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

    def experience(self, stats: Stats) -> int:
        return stats.person.xp

    def lasting_of_linked(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        return lasting.of_person(stats.person)

    def after_merge(self, rules: ChannelRules, stats: Stats) -> None:
        for at, section in stats.unit.sections.items():
            if section.is_destroyed:
                completion.destroy(stats.unit, at)
        stats.person.lasting_fatigue = min(stats.person.lasting_fatigue, stats.person.fatigue)

    def after_fight(self, fighter: Stats, sheet: Stats) -> None:
        """Cool a unit down, and bring its copy of its pilot's wounds up to date."""
        if not sheet.unit.is_person:
            sheet.now = CombatState()
            if sheet.pilot_sheet and sheet.pilot_sheet == fighter.pilot_sheet:
                lasting.copy_condition(fighter.person, sheet.person)

    def linked_sheet(self, stats: Stats) -> str | None:
        return stats.pilot_sheet

    def take_from_linked(self, stats: Stats, linked: Stats) -> None:
        stats.person = linked.person


class MechHealth(HealthRules[Stats]):
    arguments = MechDamageArgs

    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        return summary.status(stats)

    def hit(
        self,
        ctx: RuleContext,
        fight: MechFight,
        victim: MechFighter,
        amount: int,
        args: MechDamageArgs,
    ) -> None:
        unit = victim.stats.unit
        if args.location:
            anatomy.require_location(unit, args.location)
        if args.group and amount > args.group * MOST_GROUPS:
            raise Refusal(say("damage.too_many_groups", most=MOST_GROUPS))
        with with_consequences(ctx, fight) as battle, ctx.report.acting(victim):
            if args.pilot or unit.is_person:
                injuries.wound(battle, victim, amount)
            elif unit.kind is UnitKind.INFANTRY:
                volleys.lose_troopers(battle, victim, amount)
            else:
                volley = volleys.Volley(
                    in_groups(amount, args.group or 0),
                    args.side,
                    aim=args.location,
                    internal=args.internal,
                    air_causes=aircraft.special_causes(ctx.rules, 0, capital=args.capital),
                    is_placed=True,
                )
                volleys.deal(battle, victim, volley)

    def heal(
        self,
        ctx: RuleContext,
        fight: MechFight,
        patient: MechFighter,
        amount: int,
        args: MechDamageArgs,
    ) -> None:
        """Gives back points, structure first; for a person, takes off fatigue."""
        unit = patient.stats.unit
        if args.pilot or unit.is_person:
            amount -= injuries.recover(patient.stats.person, amount)
            injuries.recover(patient.stats.person, 0, amount)
        else:
            if args.location:
                anatomy.require_location(unit, args.location)
            whole = [at for at in unit.sections if not anatomy.is_lost(unit, at)]
            tracks = anatomy.tracks_of(unit, [at for at in whole if args.location in (at, None)])
            for track in (*(() if args.location else (unit.integrity, unit.troopers)), *tracks):
                amount -= track.restore(amount)
        report_health(ctx.report, patient, summary.status(patient.stats))


class MechScene(SceneRules[Scene, MechQuestion]):
    state = Scene
    question = MechQuestion

    def forget(self, fight: MechFight, fighter: MechFighter) -> None:
        for now in (each.stats.now for each in fight.fighters):
            now.round.target_numbers.pop(fighter.id, None)
            now.round.shields = [each for each in now.round.shields if each != fighter.id]
            now.strafed_by = [each for each in now.strafed_by if each != fighter.id]

    def fighters_in(self, detail: MechQuestion) -> Iterable[int | None]:
        if isinstance(detail, OpenAttack):
            return {
                detail.attacker,
                *(a.target for a in detail.attempts),
                *(a.shield for a in detail.attempts),
            }
        return {detail.attacker if isinstance(detail, Brawl) else roller_of(detail)}

    def describe_question(self, fight: MechFight, question: Question[MechQuestion]) -> Value:
        who = fight.fighter(roller_of(question.detail) or question.fighter) or ""
        match question.detail:
            case OpenAttack():
                return say("open.attack", who=who)
            case OpenCheck(risk=risk):
                return say("open.check", who=who, what=say(f"stake.{risk.stake}"))
            case OpenTerrainMove(feat=feat):
                return say("open.check", who=who, what=terrain_moves.title(feat))
            case DuePiloting(causes=causes):
                return say("open.piloting", who=who, causes=causes_in_words(causes))
            case DueHazard() as due:
                return say("open.piloting", who=who, causes=hazard_in_words(due))
            case Brawl():
                return say("open.brawl", who=who)


GAME = Game(
    id="mech",
    title=say("title"),
    sheet=MechSheet(),
    health=MechHealth(),
    turns=rounds.MechTurns(),
    scene=MechScene(),
    controls=MechControls(),
    map=MechMap(),
    demo=DEMO,
    demo_settings={TO_HIT.key: "computed"},
    effect_keys={
        "angriff attack": "attack",
        "pilot piloting": "piloting",
        "probe check": "check",
        "ko knockout": "knockout",
        "glück luck": "luck",
    },
)
