"""Blowing up one's own reactor."""

from bot.combat.checks import about
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.checks import PreparedTest, Roll, SkillTest
from bot.rulesets.mechwarrior.damage import blasts
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.rules import SELF_DESTRUCT
from bot.rulesets.mechwarrior.sheets.skills import skill
from bot.rulesets.mechwarrior.wording import say


def prepare(rules: ChannelRules, fighter: MechFighter) -> PreparedTest:
    bonus, changes = (
        skill(fighter.stats.person, "computer"),
        checks.own_modifiers(rules, fighter, "check"),
    )
    tn = figure(rules, "destruct_tn")
    test = SkillTest(bonus, tn, tuple(changes), audience=fighter.stats_visible_to)
    return PreparedTest(fighter, SELF_DESTRUCT.help("title"), test, "computer")


def set_off(battle: Battle, prepared: PreparedTest, rating: int, *, ejects: bool) -> Roll:
    fighter, report, roll = prepared.actor, battle.report, prepared.check.decide(battle.dice)
    report.working(checks.workings(report, prepared.test, roll))
    fighter.stats.now.will_eject = None
    if ejects:
        fighter.stats.now.ejected = True
        report.add(about(fighter, say("destruct.ejects")))
    result = say("destruct.fails") if roll.failed else say("destruct.works")
    report.add(about(fighter, result), SELF_DESTRUCT)
    report.public_fact(exploded=not roll.failed)
    if not roll.failed:
        blasts.reactor_blast(battle, fighter, rating)
    return roll
