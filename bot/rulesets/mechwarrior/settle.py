"""`/mech settle`: the GM supplies the target number that a roll lacked, or simply decides."""

from dataclasses import replace

from bot.arguments import Arguments, Choice, option, positional
from bot.combat.fight import Question as Asked
from bot.combat.modifiers import first_given
from bot.framework import CommandContext, Role, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.aftermath import battle_of
from bot.rulesets.mechwarrior.attacks import aiming, mishaps
from bot.rulesets.mechwarrior.attacks.landing import Salvo
from bot.rulesets.mechwarrior.battle import Battle, Combatant, MechFight, about
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import injuries
from bot.rulesets.mechwarrior.movement import feats, footing
from bot.rulesets.mechwarrior.questions import (
    OpenAttack,
    OpenCheck,
    OpenFeat,
    Question,
    Risk,
    Stake,
)
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal

#: The margin that each verdict stands for.
VERDICT = Choice(
    {
        "treffer hit gelungen success": 1,
        "streifschuss glancing": 0,
        "daneben miss misslungen failure": -999,
    }
)


_LUCK = (Stake.WEAPON, Stake.AMMUNITION, Stake.DISPERSION)


class Settle(Arguments):
    verdict = positional("urteil verdict", VERDICT)
    usual_tn = option("mw tn mindestwurf", checks.TARGET_NUMBER, help="tn")
    luck_tn = option("glück-mw luck-tn", checks.TARGET_NUMBER)
    ko_tn = option("ko-mw ko-tn", checks.TARGET_NUMBER)

    @property
    def tn(self) -> int | None:
        return first_given(self.usual_tn, self.luck_tn, self.ko_tn)

    def margin(self, total: int, modifier: int) -> int:
        return (self.verdict or 0) if self.tn is None else total - modifier - self.tn

    def is_for(self, question: Question) -> bool:
        stake = question.risk.stake if isinstance(question, OpenCheck) else None
        is_luck, is_knockout = self.luck_tn is not None, self.ko_tn is not None
        return (stake in _LUCK, stake is Stake.KNOCKOUT) == (is_luck, is_knockout)


def _roller(question: Question) -> int | None:
    if isinstance(question, OpenAttack):
        return question.attacker
    return question.fighter if isinstance(question, OpenCheck | OpenFeat) else None


def _oldest(
    ctx: CommandContext, fight: MechFight, args: Settle
) -> tuple[Asked[Question], Combatant]:
    """A luck or knockout check comes last, unless its own option was typed."""
    named = ctx.fighters.actor(GAME) if args.actor else None
    takes_any = args.luck_tn is None and args.ko_tn is None
    for question in sorted(fight.questions, key=lambda each: not args.is_for(each.detail)):
        roller = fight.fighter(_roller(question.detail))
        fits = ctx.fighters.question_id in (None, question.id) and (
            takes_any or args.is_for(question.detail)
        )
        if roller and fits and (named or roller) is roller:
            return question, roller
    raise Refusal(say("settle.nothing_open"))


@command("mech settle", Settle, role=Role.FIGHT_GM)
def settle(ctx: CommandContext, args: Settle) -> None:
    fight = ctx.fight.require(GAME)
    if sum(map(args.typed, ("verdict", "usual_tn", "luck_tn", "ko_tn"))) != 1:
        raise Refusal(say("settle.what"))
    question, roller = _oldest(ctx, fight, args)
    ctx.fighters.close_question(fight, question)
    with battle_of(ctx, fight) as battle:
        if isinstance(question.detail, OpenAttack):
            targets = (fight.fighter(each.target) for each in question.detail.attempts)
            with battle.between(roller, targets):
                _settle_attack(battle, roller, question.detail, args)
        elif isinstance(question.detail, OpenCheck):
            with battle.around(roller):
                _settle_check(battle, roller, question.detail, args)
        elif isinstance(question.detail, OpenFeat):
            with battle.around(roller):
                _settle_feat(battle, roller, question.detail, args)


def _report_margin(
    battle: Battle, roller: Combatant, args: Settle, total: int, modifier: int
) -> int:
    margin = args.margin(total, modifier)
    if args.tn is not None:
        line = say("settle.against", total=total, needed=args.tn + modifier, margin=margin)
        battle.report.working(line, audience=roller.stats_visible_to)
        if "margin" not in battle.report.facts:
            battle.report.fact(roller.stats_visible_to, total=total, margin=margin)
    return margin


def _settle_attack(battle: Battle, attacker: Combatant, attack: OpenAttack, args: Settle) -> None:
    salvo = Salvo(battle, attacker, len(attack.attempts))
    for attempt in attack.attempts:
        salvo.land(attempt, _report_margin(battle, attacker, args, attempt.total, attempt.modifier))
        aiming.remember(attacker, battle.fighter(attempt.target), args.tn)
    salvo.conclude()


def _piloting(battle: Battle, fighter: Combatant, risk: Risk, args: Settle) -> checks.SkillTest:
    """The check from which a fall starts, with the skill and target number of the open one."""
    base = footing.base_check(battle.rules, fighter)
    return replace(base, bonus=risk.skill or base.bonus, tn=first_given(args.tn, base.tn))


def _settle_feat(battle: Battle, fighter: Combatant, move: OpenFeat, args: Settle) -> None:
    margins = [_report_margin(battle, fighter, args, r.total, r.modifier) for r in move.rolls]
    feats.finish(battle, fighter, move, margins, _piloting(battle, fighter, move.risk, args))


def _settle_check(battle: Battle, fighter: Combatant, check: OpenCheck, args: Settle) -> None:
    risk, margin = check.risk, _report_margin(battle, fighter, args, check.total, check.modifier)
    outcome = "success" if margin >= 0 else "failure"
    if risk.stake is Stake.INJURY:
        if args.tn is None:
            raise Refusal(say("settle.needs_number"))
        footing.bruise(battle, fighter, margin)
    elif risk.stake in (Stake.FALL, Stake.CONTROL):
        outcome = footing.footing(margin, False, risk)
        footing.stumble(battle, fighter, outcome, _piloting(battle, fighter, risk, args), risk)
    elif margin < 0 and risk.stake is Stake.KNOCKOUT:
        injuries.knock_out(battle, fighter)
    elif margin < 0:
        mishaps.bad_luck(battle, fighter, risk)
    result = Joined((say(f"stake.{risk.stake}"), say(f"outcome.{outcome}")), " · ")
    battle.report.lead(about(fighter, result), "success" if margin >= 0 else "failure")
    battle.report.public_fact(outcome=outcome)
