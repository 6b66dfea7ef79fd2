"""The clock of a fight: initiative each round, cooling, and a self-destruct that is due."""

from bot.combat.modifiers import Modifier, total
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.battle import Battle, Combatant, about
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.harm import blasts, heat
from bot.rulesets.mechwarrior.people.skills import skill
from bot.rulesets.mechwarrior.rules import COMMAND, SELF_DESTRUCT
from bot.rulesets.mechwarrior.state import ThisRound
from bot.rulesets.mechwarrior.units.anatomy import is_wrecked
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined


def roll_initiative(battle: Battle, fighter: Combatant) -> None:
    person, now = fighter.stats.person, fighter.stats.now
    tactics = Modifier(skill(person, "tactics"), say("modifier.tactics"))
    if now.lent_tactics is not None and now.lent_tactics > tactics.amount:
        tactics = Modifier(now.lent_tactics, say("modifier.command"), COMMAND)
    now.lent_tactics = None
    changes = [tactics, Modifier(person.initiative_bonus, say("modifier.bonus"))]
    throw = battle.dice_of(fighter).throw(2, 10, f"initiative {fighter.id}", explode=True)
    fighter.base_initiative, fighter.tiebreak = throw.total + total(changes), [tactics.amount]
    dice = Joined((throw, battle.report.steps(changes, fighter.stats_visible_to)))
    line = say("initiative", dice=dice, total=fighter.base_initiative)
    battle.report.working(about(fighter, line), audience=fighter.stats_visible_to)


def end_round(battle: Battle, fighter: Combatant) -> None:
    stats = fighter.stats
    stats.now.round = ThisRound()
    if not heat.tracks_heat(stats) or is_wrecked(stats.unit):
        return
    if stats.now.heat and not stats.unit.sinks and stats.unit.cooling is None:
        battle.confide(fighter, say("heat.no_sinks"))
    else:
        with battle.around(fighter):
            heat.cool(battle, fighter)
            heat.endure(battle, fighter)


def destruct_check(rules: ChannelRules, fighter: Combatant) -> checks.SkillTest:
    bonus, changes = skill(fighter.stats.person, "computer"), checks.personal(fighter, "check")
    tn = figure(rules, "destruct_tn")
    return checks.SkillTest(bonus, tn, tuple(changes), audience=fighter.stats_visible_to)


def self_destruct(
    battle: Battle, fighter: Combatant, check: checks.SkillTest, rating: int, *, ejects: bool
) -> checks.Roll:
    roll, report = checks.decide(check, battle.dice, "computer"), battle.report
    report.working(checks.workings(report, check, roll), audience=check.audience)
    fighter.stats.now.will_eject = None
    if ejects:
        fighter.stats.now.ejected = True
        battle.tell(fighter, say("destruct.ejects"))
    battle.tell(fighter, say("destruct.fails" if roll.failed else "destruct.works"), SELF_DESTRUCT)
    report.fact(fighter.visible_to, exploded=not roll.failed)
    if not roll.failed:
        blasts.reactor_blast(battle, fighter, rating)
    return roll
