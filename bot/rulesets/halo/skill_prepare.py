"""From what was typed, the sheet and the map to a round roll that is ready to be made."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.arguments import pick
from bot.arguments.names import join_words
from bot.arguments.params import Param
from bot.combat.checks import Check
from bot.combat.secrecy import who_sees_stats
from bot.combat.typed_numbers import check_replaced
from bot.dice.odds import distribution
from bot.framework import CommandContext
from bot.rulesets.halo import health, round_roll, rounds, targets, treatment
from bot.rulesets.halo.arguments import SkillArgs
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.names import ATTRIBUTE_NAMES, SKILL_NAMES, Attribute, Skill
from bot.rulesets.halo.positions import MELEE_METRES, arms_reach, is_at_hand, sight
from bot.rulesets.halo.round_roll import Result, RoundRollNumbers
from bot.rulesets.halo.rules import FIRST_AID, REVIVAL, SKILL_ROLL
from bot.rulesets.halo.sheet import HaloFight, HaloFighter
from bot.rulesets.halo.wording import say
from bot.wording import Refusal, Value, commas, dots

NAMED_SKILLS = [
    *((name, skill) for skill, names in SKILL_NAMES.items() for name in names.split()),
    *((name, Skill.NOTICING) for name in ATTRIBUTE_NAMES[Attribute.PERCEPTION].split()),
]


@dataclass(frozen=True)
class PreparedSkill:
    skill: Skill
    numbers: RoundRollNumbers
    actor: HaloFighter | None
    target: HaloFighter | None
    #: None unless the actor is in one: only a fight counts rounds.
    fight: HaloFight | None

    @property
    def check(self) -> Check[Result]:
        short = {} if self.numbers.distance is None else {"short": say("outcome.short")}
        return Check(
            dots((self.skill.label, self.actor or "")),
            partial(round_roll.decide, self.numbers),
            {"success": say("outcome.success"), **short, "fumble": say("outcome.fumble")},
            who_sees_stats(self.actor),
            advice=partial(_each_result, self.numbers),
        )


def prepare(ctx: CommandContext, args: SkillArgs) -> PreparedSkill:
    if not args.skill:
        raise Refusal(say("skill.which", names=commas(skill.label for skill in Skill)))
    skill = pick(join_words(args.skill), NAMED_SKILLS, say("what.skill"))
    actor, fight = ctx.fighters.actor(GAME), ctx.fight.running(GAME)
    if not is_owed_survival_roll(ctx, skill, actor):
        health.require_able(ctx, actor)
    if not (fight and actor and fight.fighter(actor.id)):
        fight = None
    elif actor:
        rounds.require_ready(ctx, actor, skill)
    stored = actor.stats.skills.get(skill) if actor else None
    check_replaced(ctx.report, actor, args, "rating", stored)
    numbers = round_roll.prepare(ctx.rules, skill, actor, args.rating, args.on_round_roll)
    attempt = PreparedSkill(skill, numbers, actor, _target(ctx, args, skill, actor), fight)
    if skill in (Skill.THROWING, Skill.MELEE):
        return _with_distance(ctx, args, attempt)
    if args.small_kit and args.large_kit:
        raise Refusal(say("skill.one_kit"))
    if attempt.target:
        _require_treatable(ctx, attempt, attempt.target)
    if skill is Skill.FIRST_AID and actor and not treatment.has_kit(actor.stats, args.kit):
        reason = say(f"treatment.no_kit.{args.kit}", who=actor)
        ctx.forbid(reason, FIRST_AID, audience=actor.stats_visible_to)
    return attempt


def is_owed_survival_roll(ctx: CommandContext, skill: Skill, actor: HaloFighter | None) -> bool:
    """Whether it is the survival roll of one whose health was set below 1 by hand."""
    owes_it = actor is not None and health.owes_survival_roll(ctx.rules, actor.stats)
    return owes_it and skill is Skill.SURVIVAL


def _target(
    ctx: CommandContext, args: SkillArgs, skill: Skill, actor: HaloFighter | None
) -> HaloFighter | None:
    if skill is Skill.MELEE:
        named = targets.named(ctx, args)
        if len(named) > 1:
            raise Refusal(say("shot.one_target", weapon=skill.label))
        return named[0] if named else None
    if skill is Skill.FIRST_AID and not args.targets:
        return actor
    if skill in (Skill.FIRST_AID, Skill.MEDICINE):
        patient = ctx.fighters.target(GAME)
        ctx.fighters.keep_last_target()
        return patient
    return ctx.fighters.target(GAME) if skill is Skill.THROWING else None


def _with_distance(ctx: CommandContext, args: SkillArgs, attempt: PreparedSkill) -> PreparedSkill:
    """Measure a throw, or forbid a blow out of reach. On the map any neighbour is close enough."""
    fight, distance = attempt.fight, args.distance
    view = sight(fight, attempt.actor, attempt.target)
    is_too_far = distance is not None and distance > MELEE_METRES
    if view and attempt.target and distance is None:
        if view.is_blocked:
            ctx.forbid(say("shot.wall", target=attempt.target))
        distance = view.metres(ctx.rules)
        is_too_far = view.cells > arms_reach(ctx.rules)
    if attempt.skill is Skill.THROWING:
        return replace(attempt, numbers=replace(attempt.numbers, distance=distance))
    if is_too_far:
        ctx.forbid(say("skill.out_of_reach", metres=MELEE_METRES), SKILL_ROLL)
    return attempt


def _require_treatable(ctx: CommandContext, attempt: PreparedSkill, patient: HaloFighter) -> None:
    if attempt.skill is Skill.FIRST_AID:
        if patient.stats.dead:
            raise Refusal(say("skill.needs_medicine", who=patient))
    elif not patient.stats.dead:
        raise Refusal(say("skill.needs_first_aid", who=patient))
    elif obstacle := treatment.obstacle_to_revival(ctx.rules, patient):
        ctx.forbid(obstacle, REVIVAL)
    if not is_at_hand(ctx.rules, attempt.fight, attempt.actor, patient):
        rule = FIRST_AID if attempt.skill is Skill.FIRST_AID else REVIVAL
        ctx.forbid(say("treatment.out_of_reach", who=patient), rule)


def result_text(skill: Skill, value: int | None) -> Value:
    if value is None:
        return say("outcome.fumble")
    if skill.takes_rounds and value == 0:
        return say("skill.free")
    is_plain = skill.takes_rounds and skill is not Skill.SNEAKING
    return say("skill.rounds" if is_plain else f"skill.result.{skill}", value=value)


def idle_options(args: SkillArgs, attempt: PreparedSkill) -> dict[Param[Any], object]:
    """Of each option, whether it was typed but has no bearing on this skill."""
    strikes = attempt.skill is Skill.MELEE and attempt.target
    treats = attempt.skill is Skill.FIRST_AID
    useful: dict[Param[Any], object] = {
        SkillArgs.distance: attempt.skill in (Skill.MELEE, Skill.THROWING),
        **dict.fromkeys((SkillArgs.against, SkillArgs.armored, SkillArgs.shield), strikes),
        **dict.fromkeys((SkillArgs.small_kit, SkillArgs.large_kit, SkillArgs.healing), treats),
    }
    return {param: args.typed(param.attribute) and not counts for param, counts in useful.items()}


def _each_result(numbers: RoundRollNumbers) -> list[Value]:
    values = distribution(lambda dice: round_roll.decide(numbers, dice).value).p
    chances = sorted((n, p) for n, p in values.items() if n is not None)
    return [say("skill.chance", result=result_text(numbers.row.skill, n), p=p) for n, p in chances]
