"""From rolled attacks to their hits on the target, at once or when the GM has settled them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.combat.buttons import Button, fix_action
from bot.combat.checks import about, versus, worked_out
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import TargetNumberFix
from bot.rulesets.mechwarrior.attacks import ammunition, hit_quality
from bot.rulesets.mechwarrior.attacks.damage_rolls import RolledDamage, heat_target, roll_damage
from bot.rulesets.mechwarrior.attacks.hit_quality import LANDED
from bot.rulesets.mechwarrior.attacks.targeting import ToHit
from bot.rulesets.mechwarrior.battle import Battle, MechFighter, unnamed
from bot.rulesets.mechwarrior.damage import aircraft, heat
from bot.rulesets.mechwarrior.damage.volleys import (
    GROUP,
    HitTally,
    Volley,
    deal,
    in_groups,
    lose_troopers,
)
from bot.rulesets.mechwarrior.kinds import TARGET_NUMBER
from bot.rulesets.mechwarrior.movement import displacement, piloting
from bot.rulesets.mechwarrior.questions import (
    AttackType,
    OpenAttack,
    PilotingCause,
    RolledAttack,
    Strike,
)
from bot.rulesets.mechwarrior.rules import GLANCING_BLOW, MELEE_DAMAGE, SHIELDING
from bot.rulesets.mechwarrior.sheets.fields import SMALL_ARMS
from bot.rulesets.mechwarrior.sheets.summary import times
from bot.rulesets.mechwarrior.state import SmallArms, UnitKind
from bot.rulesets.mechwarrior.weapons import weapon_by_id, weapon_name
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Value, commas

_TABLES = {AttackType.PUNCH: "punch", AttackType.KICK: "kick", AttackType.DFA: "punch"}
_MISSED = {AttackType.KICK: PilotingCause.MISSED_KICK, AttackType.DFA: PilotingCause.MISSED_DFA}


def strike_name(rules: ChannelRules, strike: Strike) -> Value:
    if strike.manner is AttackType.INFANTRY:
        return say("manner.infantry", arms=SMALL_ARMS.name_of(SmallArms(strike.weapon)))
    return weapon_name(rules, strike.weapon) if strike.weapon else say(f"manner.{strike.manner}")


@dataclass(frozen=True, slots=True)
class AttackResult:
    attempt: RolledAttack
    outcome: str
    damage: int


@dataclass
class Salvo:
    """All the attacks of one command."""

    battle: Battle
    attacker: MechFighter
    #: With several, each gets a line of its own.
    size: int = 1
    #: For a target that is only a name, whose player books the hits on paper.
    rolls_locations: bool = False
    results: list[AttackResult] = field(default_factory=list)
    _missed: int = 0
    _tallies: dict[int, HitTally] = field(default_factory=dict)

    def roll(self, to_hit: ToHit) -> checks.Roll:
        report, test, roll = self.battle.report, to_hit.test, to_hit.decide(self.battle.dice).rolled
        source = to_hit.tn_source
        if to_hit.tn_sum:
            source = say("computed.sum", sum=worked_out(report, to_hit.tn_sum))
        for note, audience in ((source, test.who_sees_numbers), (to_hit.situation, test.audience)):
            if note:
                report.add_once(note, audience=audience)
        name = strike_name(self.battle.rules, to_hit.strike) if self.size > 1 else ""
        report.working(checks.workings(report, test, roll, name), audience=test.audience)
        if "total" not in report.facts:
            checks.report_facts(report, test, roll)
        return roll

    def apply(self, attempt: RolledAttack, margin: int | None) -> AttackResult:
        """Deal what a rolled attack does. An open one is shown as a hit, and dealt once settled."""
        battle, strike = self.battle, attempt.strike
        hit_rule = hit_quality.HitRule(battle.rules.on(GLANCING_BLOW), attempt.shielding)
        outcome = hit_rule.outcome(margin, attempt.fumbled)
        size = self._missed if attempt.takes_rest else strike.cluster
        margin, rolled = max(0, margin or 0), RolledDamage(0, size)
        if outcome in (*LANDED, "open"):
            rolled = roll_damage(battle, attempt, size, outcome, margin)
        self._missed = rolled.missed
        self.results.append(result := AttackResult(attempt, outcome, rolled.damage))
        if self.size > 1:
            line = say("attack.entry", line=self._in_words(result))
            battle.report.working(line, audience=EVERYONE)
        if outcome in LANDED:
            self._deal_damage(result, margin)
        if strike.manner in hit_quality.PHYSICAL and outcome != "open":
            self._apply_impact(result, margin)
        return result

    def _deal_damage(self, result: AttackResult, margin: int) -> None:
        battle, attempt, strike = self.battle, result.attempt, result.attempt.strike
        is_shielded = result.outcome == "shield"
        victim = battle.fighter(attempt.shield if is_shielded else attempt.target)
        if is_shielded:
            battle.report.add(about(victim, say("attack.shield_takes_it")), SHIELDING)
        self._pay_for_lock(attempt)
        if victim is None and (strike.at_infantry or not self.rolls_locations):
            if len(groups := in_groups(result.damage, strike.group)) > 1 and not strike.at_infantry:
                battle.report.add(say("attack.groups", groups=commas(groups)))
        elif victim and victim.stats.unit.kind is UnitKind.INFANTRY:
            lose_troopers(battle, victim, result.damage)
        elif not strike.at_infantry or is_shielded:
            volley = Volley(
                in_groups(result.damage, strike.group),
                strike.side,
                _TABLES.get(strike.manner, "shot"),
                None if is_shielded else strike.aim,
                strike.aim_part,
                glancing=result.outcome == "glancing",
                air_causes=aircraft.special_causes(battle.rules, margin, capital=False),
            )
            victim = victim or unnamed()
            tally = self._tallies.setdefault(victim.id, HitTally(victim, self.size > 1))
            deal(battle, victim, volley, tally)
        if not strike.at_infantry:
            heat_target(battle, victim or unnamed(), strike)

    def _pay_for_lock(self, attempt: RolledAttack) -> None:
        rules, stats = self.battle.rules, self.attacker.stats
        if attempt.lock_heat is not None and (weapon := weapon_by_id(rules, attempt.strike.weapon)):
            heat.add_heat(stats, attempt.lock_heat)
            ammunition.spend(rules, stats.unit, weapon, 1, cluster=False)

    def _apply_impact(self, result: AttackResult, margin: int) -> None:
        """What a physical attack does to the footing of both, and to the attacker."""
        battle, attacker, strike = self.battle, self.attacker, result.attempt.strike
        manner, target = strike.manner, battle.fighter(result.attempt.target)
        if result.outcome not in LANDED:
            if manner in _MISSED:
                battle.piloting_causes.append((attacker, _MISSED[manner]))
            return
        if manner in (AttackType.PUSH, AttackType.CHARGE, AttackType.DFA):
            self._drive_back(target, manner)
        if target and manner not in (AttackType.PUNCH, *hit_quality.CLUBS):
            battle.piloting_causes.append((target, PilotingCause.STRUCK))
        if manner in (AttackType.CHARGE, AttackType.DFA):
            spared = hit_quality.melee_bonus(battle.rules, margin).amount * strike.spares_self
            own = max(0, strike.recoil - spared)
            line = say("melee.recoil", damage=own) if strike.recoil else say("melee.recoil_unknown")
            with battle.report.acting(attacker):
                battle.report.add(about(attacker, line), MELEE_DAMAGE)
                battle.report.public_fact(own_damage=own)
            if attacker.stats.unit.kind:
                table = "kick" if manner is AttackType.DFA else "shot"
                deal(battle, attacker, Volley(in_groups(own, GROUP), table=table))
            battle.piloting_causes.append((attacker, PilotingCause.STRUCK))

    def _drive_back(self, target: MechFighter | None, manner: AttackType) -> None:
        battle = self.battle
        drop = displacement.shove(battle, self.attacker, target) if target else None
        if drop is None and manner is AttackType.PUSH:
            battle.report.add(about(target, say("melee.pushed")))
        if target and drop and drop > 1 and target.stats.unit.kind is UnitKind.MECH:
            with battle.report.acting(target):
                piloting.fall_unchecked(battle, target, drop)

    def _in_words(self, result: AttackResult) -> Value:
        attempt, strike = result.attempt, result.attempt.strike
        what = strike_name(self.battle.rules, strike)
        if target := self.battle.fighter(attempt.target):
            what = say("attack.at", what=what, target=target)
        verdict: Value = say(f"outcome.{result.outcome}")
        if result.outcome == "open":
            verdict = checks.up_to(attempt.total - attempt.modifier, self.attacker.stats_visible_to)
        if result.outcome in ("miss", "fumble") or strike.manner is AttackType.PUSH:
            return Joined((verdict, what), " · ")
        amount = say("attack.troopers" if strike.at_infantry else "attack.damage", n=result.damage)
        if result.outcome == "open":
            amount = say("attack.if_it_hits", amount=amount)
        return Joined(
            (verdict, commas((what, amount if strike.damage or result.damage else ""))), " · "
        )

    def _landed_in_words(self, landed: Sequence[AttackResult]) -> Value:
        """Each kind of weapon once, with all its damage."""
        damages: dict[Value, list[int]] = {}
        for each in landed:
            name = strike_name(self.battle.rules, each.attempt.strike)
            damages.setdefault(name, []).append(each.damage)
        return commas(
            say("attack.sum_of", weapon=times(name, len(hits)), damage=sum(hits))
            for name, hits in damages.items()
        )

    def report_result(self) -> None:
        """The headline, the facts, and a way for the GM to settle what is open."""
        report, results, first = self.battle.report, self.results, self.results[0]
        damage = sum(each.damage for each in results)
        landed = [each for each in results if each.outcome in LANDED]
        waiting = [each.attempt for each in results if each.outcome == "open"]
        headline, tone = self._in_words(first), checks.TONES[first.outcome]
        if len(results) > 1 and waiting:
            headline, tone = say("attack.salvo_open", count=len(results)), "neutral"
        elif len(results) > 1:
            headline = say("attack.salvo", hits=len(landed), count=len(results), damage=damage)
            tone = "success" if len(landed) == len(results) else "mixed" if landed else "failure"
        targets = map(self.battle.fighter, dict.fromkeys(each.attempt.target for each in results))
        who = versus(self.attacker, targets if len(results) > 1 else ())
        report.lead(Joined((who, headline), ": "), tone)
        if len(results) > 1 and landed:
            report.add(say("attack.landed", weapons=self._landed_in_words(landed)))
        for tally in self._tallies.values():
            tally.report_total(self.battle)
        report.public_fact(
            outcome=first.outcome, outcomes=[each.outcome for each in results], damage=damage
        )
        if len(waiting) == len(results):
            report.mark_provisional()
        self._leave_open(waiting)

    def _leave_open(self, attempts: Sequence[RolledAttack]) -> None:
        """A question for each target, unless the second one's share hangs on the first's."""
        battle, is_linked = self.battle, any(each.takes_rest for each in attempts)
        by_target: defaultdict[int | None, list[RolledAttack]] = defaultdict(list)
        for attempt in attempts:
            by_target[None if is_linked else attempt.target].append(attempt)
        for target_id, waiting in by_target.items():
            target = battle.fighter(target_id)
            label = target or say("settle.attack")
            concerned = target if target and target.hidden and self.attacker.id else self.attacker
            if battle.ask_gm(concerned, OpenAttack(self.attacker.id, waiting)) is None:
                self._offer_replay(label)

    def _offer_replay(self, label: Value) -> None:
        """Outside a fight, offer each verdict as a `/fix` with the nearest target number for it."""
        report, attempt = self.battle.report, self.results[0].attempt
        exact = attempt.total - attempt.modifier
        verdicts = {"hit": exact - 1, "miss": exact + attempt.shielding + 1}
        for verdict, tn in verdicts.items() if len(self.results) == 1 else ():
            if TARGET_NUMBER.low <= tn <= TARGET_NUMBER.high:
                text = say("settle.replay", verdict=say(f"outcome.{verdict}"), tn=tn)
                report.offer(Button(text, fix_action(TargetNumberFix, tn=tn)))
        checks.offer_fix(report, label)
