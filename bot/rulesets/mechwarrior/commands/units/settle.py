"""`/mech settle`: the GM supplies the target number that a roll lacked, or simply decides."""

from dataclasses import replace

from bot.combat.checks import about
from bot.combat.fight import Question
from bot.combat.modifiers import first_given
from bot.framework import CommandContext, Role, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import SettleArgs
from bot.rulesets.mechwarrior.attacks import malfunctions, targeting
from bot.rulesets.mechwarrior.attacks.salvo import Salvo
from bot.rulesets.mechwarrior.battle import Battle, MechFight, MechFighter, attack_scope
from bot.rulesets.mechwarrior.computed import BASE_TN
from bot.rulesets.mechwarrior.consequences import with_consequences
from bot.rulesets.mechwarrior.damage import injuries
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.movement import piloting, terrain_moves
from bot.rulesets.mechwarrior.questions import (
    MechQuestion,
    OpenAttack,
    OpenCheck,
    OpenTerrainMove,
    Risk,
    Stake,
    roller_of,
)
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal


def _oldest_open(
    ctx: CommandContext, fight: MechFight, args: SettleArgs
) -> tuple[Question[MechQuestion], MechFighter]:
    """The oldest open roll. A luck or knockout check comes last, unless its option was typed."""
    named = ctx.fighters.actor(GAME) if args.actor else None
    takes_any = args.luck_tn is None and args.ko_tn is None
    for question in sorted(fight.questions, key=lambda each: not args.is_for(each.detail)):
        roller = fight.fighter(roller_of(question.detail))
        is_meant = ctx.fighters.question_id in (None, question.id)
        fits = takes_any or args.is_for(question.detail)
        if roller and is_meant and fits and (named or roller) is roller:
            return question, roller
    raise Refusal(say("settle.nothing_open"))


@command("mech settle", SettleArgs, role=Role.FIGHT_GM)
def settle(ctx: CommandContext, args: SettleArgs) -> None:
    fight = ctx.fight.require(GAME)
    if sum(map(args.typed, ("verdict", "usual_tn", "luck_tn", "ko_tn", "computed"))) != 1:
        raise Refusal(say("settle.what"))
    question, roller = _oldest_open(ctx, fight, args)
    ctx.fighters.close_question(fight, question)
    if args.computed:
        ctx.rules.get(BASE_TN)  # So that the reply owns up to the assumed formula.
    with with_consequences(ctx, fight) as battle:
        if isinstance(question.detail, OpenAttack):
            targets = (fight.fighter(each.target) for each in question.detail.attempts)
            with attack_scope(battle.report, roller, *targets):
                _settle_attack(battle, roller, question.detail, args)
        elif isinstance(question.detail, OpenCheck):
            with battle.report.acting(roller):
                _settle_check(battle, roller, question.detail, args)
        elif isinstance(question.detail, OpenTerrainMove):
            with battle.report.acting(roller):
                _settle_terrain_move(battle, roller, question.detail, args)


def _report_margin(
    battle: Battle,
    roller: MechFighter,
    args: SettleArgs,
    total: int,
    modifier: int,
    computed_tn: int | None = None,
) -> int:
    tn = computed_tn if args.computed and computed_tn is not None else args.tn
    margin = (args.verdict or 0) if tn is None else total - modifier - tn
    if tn is not None:
        line = say("settle.against", total=total, needed=tn + modifier, margin=margin)
        battle.report.working(line, audience=roller.stats_visible_to)
        if "margin" not in battle.report.facts:
            battle.report.fact(roller.stats_visible_to, total=total, margin=margin)
    return margin


def _settle_attack(
    battle: Battle, attacker: MechFighter, attack: OpenAttack, args: SettleArgs
) -> None:
    salvo = Salvo(battle, attacker, len(attack.attempts))
    for attempt in attack.attempts:
        rolled = attempt.total, attempt.modifier
        salvo.apply(attempt, _report_margin(battle, attacker, args, *rolled, attempt.computed_tn))
        targeting.remember(attacker, battle.fighter(attempt.target), args.usual_tn)
    salvo.report_result()


def _piloting(
    battle: Battle, fighter: MechFighter, risk: Risk, args: SettleArgs
) -> checks.SkillTest:
    """The check from which a fall starts, with the skill and target number of the open one."""
    base = piloting.base_test(battle.rules, fighter)
    return replace(base, bonus=risk.skill or base.bonus, tn=first_given(args.tn, base.tn))


def _settle_terrain_move(
    battle: Battle, fighter: MechFighter, move: OpenTerrainMove, args: SettleArgs
) -> None:
    margins = [_report_margin(battle, fighter, args, r.total, r.modifier) for r in move.rolls]
    terrain_moves.finish(
        battle, fighter, move, margins, _piloting(battle, fighter, move.risk, args)
    )


def _settle_check(
    battle: Battle, fighter: MechFighter, waiting: OpenCheck, args: SettleArgs
) -> None:
    risk = waiting.risk
    margin = _report_margin(battle, fighter, args, waiting.total, waiting.modifier)
    outcome = "success" if margin >= 0 else "failure"
    if risk.stake is Stake.INJURY:
        if args.tn is None:
            raise Refusal(say("settle.needs_number"))
        piloting.injure_in_fall(battle, fighter, margin)
    elif risk.stake in (Stake.FALL, Stake.CONTROL, Stake.BUILDING, Stake.LEGS, Stake.CRAWL):
        outcome = piloting.outcome_at(margin, False, risk)
        piloting.apply_outcome(
            battle, fighter, outcome, _piloting(battle, fighter, risk, args), risk
        )
    elif margin < 0 and risk.stake is Stake.KNOCKOUT:
        injuries.knock_out(battle, fighter)
    elif risk.stake is Stake.KNOCKOUT and risk.rises:
        injuries.wake(battle, fighter)
    elif margin < 0:
        malfunctions.apply_bad_luck(battle, fighter, risk)
    result = Joined((say(f"stake.{risk.stake}"), say(f"outcome.{outcome}")), " · ")
    battle.report.lead(
        about(fighter, result), "success" if margin >= 0 else "failure", outcome=outcome
    )
