"""`/halo skill`: the round roll, and what each skill makes of it."""

from collections.abc import Iterator

from bot.arguments import SWITCH
from bot.arguments.kinds import localised
from bot.combat.checks import versus
from bot.combat.report import Tone
from bot.combat.rules import Setting
from bot.combat.secrecy import who_sees_stats
from bot.combat.typed_numbers import warn_if_idle
from bot.framework import CommandContext, command
from bot.rulesets.halo import health, round_roll, rounds, sneaking, targets, treatment
from bot.rulesets.halo.arguments import SkillArgs
from bot.rulesets.halo.names import SKILL_NAMES, Skill
from bot.rulesets.halo.round_roll import Result
from bot.rulesets.halo.rules import (
    FIRST_AID,
    LOCK_AFTER_FUMBLE,
    SHIELD_AND_ARMOR,
    SKILL_DURATION,
    SKILL_ROLL,
)
from bot.rulesets.halo.sheet import HaloFighter, Task
from bot.rulesets.halo.skill_prepare import (
    NAMED_SKILLS,
    PreparedSkill,
    idle_options,
    is_owed_survival_roll,
    prepare,
    result_text,
)
from bot.rulesets.halo.wording import say
from bot.wording import dots

MELEE_MEETS_ARMOR = Setting(
    say, "halo.nahkampf-panzerung halo.melee-armor", SWITCH, True, rule=SHIELD_AND_ARMOR
)

FALL_DAMAGE = 1
TONES: dict[str, Tone] = {"success": "success", "short": "failure", "fumble": "fumble"}
WITH_FUMBLE_TEXT = (Skill.SNEAKING, Skill.PERSUASION, Skill.HAGGLING, Skill.THEFT, Skill.CLIMBING)


def _own_words(ctx: CommandContext) -> list[str]:
    return [*dict(NAMED_SKILLS), "hilfe", "aid"]


@command("halo skill", SkillArgs, prepare=prepare, bare_targets_except=_own_words)
def use_skill(ctx: CommandContext, args: SkillArgs) -> None:
    attempt, report = prepare(ctx, args), ctx.report
    actor, audience = attempt.actor, who_sees_stats(attempt.actor)
    opponent = attempt.target if attempt.skill is Skill.MELEE else None
    targets.apply_typed_shield(ctx, args, [opponent] if opponent else [])
    if attempt.fight and actor:
        rounds.start_afresh(actor.stats.activity, attempt.skill)
    result = attempt.check.decide(ctx.dice_of(actor))
    round_roll.report_roll(report, attempt.numbers, result, audience)
    report.fact(audience, rw=result.round_roll)
    report.public_fact(outcome=result.outcome, value=result.value)
    if actor and is_owed_survival_roll(ctx, attempt.skill, actor):
        health.start_dying(ctx, actor, result.value)
    else:
        _apply(ctx, args, attempt, result.value)
    warn_if_idle(report, idle_options(args, attempt))
    if opponent and result.value:
        with report.acting(actor, opponent):
            _report_headline(ctx, attempt, result)
            _deal_melee_damage(ctx, args, opponent, result.value)
    else:
        _report_headline(ctx, attempt, result)


def _apply(ctx: CommandContext, args: SkillArgs, attempt: PreparedSkill, value: int | None) -> None:
    is_free = attempt.skill.takes_rounds and value == 0
    if attempt.fight and attempt.actor and not is_free:
        rounds.spend_action(ctx, attempt.fight, attempt.actor)
    if value is None:
        _apply_fumble(ctx, attempt)
    elif attempt.skill.takes_rounds:
        _start_task(ctx, args, attempt, value)


def _report_headline(ctx: CommandContext, attempt: PreparedSkill, result: Result) -> None:
    summary, metres = result_text(attempt.skill, result.value), attempt.numbers.distance
    if result.value is not None and metres is not None:
        summary = say(f"skill.throw.{result.outcome}", value=result.value, metres=metres)
    parties = versus(attempt.actor, [] if attempt.target is attempt.actor else [attempt.target])
    named = say("named", name=attempt.skill.label, value=summary)
    ctx.report.lead(dots((named, parties)), TONES[result.outcome])


def _apply_fumble(ctx: CommandContext, attempt: PreparedSkill) -> None:
    if attempt.skill in WITH_FUMBLE_TEXT:
        ctx.report.add(say(f"skill.fumble.{attempt.skill}"), SKILL_ROLL)
    if locked := attempt.numbers.row.lock:
        line = say("skill.lock", rounds=locked)
        if attempt.fight and attempt.actor:
            attempt.actor.stats.activity.locks[attempt.skill] = locked
            line = say("skill.locked_until", round=max(attempt.fight.round, 1) + locked)
        ctx.report.add(line, LOCK_AFTER_FUMBLE)
    if attempt.skill is Skill.CLIMBING and attempt.actor:
        health.wound(ctx, attempt.actor, FALL_DAMAGE)
    if attempt.skill is Skill.MEDICINE and attempt.target:
        with ctx.report.acting(attempt.target):
            treatment.lose_for_good(ctx, attempt.target)


def _start_task(
    ctx: CommandContext, args: SkillArgs, attempt: PreparedSkill, duration: int
) -> None:
    """Start a skill that takes `duration` rounds."""
    patient, report = attempt.target, ctx.report
    patient_id = patient.id if patient else None
    task = Task(attempt.skill, duration, patient_id, is_forced=ctx.forced, rounds=duration)
    if attempt.skill is Skill.FIRST_AID:
        task.healing = _healing(ctx, args)
        if attempt.actor:
            treatment.spend_kit(ctx, attempt.actor, args.kit)
    if not (duration and attempt.fight and attempt.actor):
        report.cite(SKILL_DURATION)
        rounds.finish_task(ctx, task, patient)  # Outside a fight the rounds pass at once.
        return
    attempt.actor.stats.activity.tasks.append(task)
    report.add(say("skill.ends", round=max(attempt.fight.round, 1) + duration - 1), SKILL_DURATION)
    if attempt.skill is Skill.SNEAKING:
        pace = round(sneaking.METRES / duration, 2)
        report.add(say("skill.sneaks", metres=sneaking.METRES, pace=pace), SKILL_ROLL)
    if patient and 0 < rounds.round_ends_left(patient.stats) < duration:
        report.warn(say("skill.too_slow", who=patient), audience=patient.stats_visible_to)


def _healing(ctx: CommandContext, args: SkillArgs) -> int:
    kit = treatment.LARGE_KIT if args.large_kit else treatment.SMALL_KIT
    amount = ctx.rules.get(kit) if args.healing is None else args.healing
    ctx.report.add(say(f"skill.{args.kit}_kit", amount=amount), FIRST_AID)
    ctx.report.public_fact(healing=amount)
    return amount


def _deal_melee_damage(
    ctx: CommandContext, args: SkillArgs, victim: HaloFighter, damage: int
) -> None:
    if ctx.rules.get(MELEE_MEETS_ARMOR):
        with ctx.report.acting(victim):
            damage = health.absorb(ctx, victim, damage, armored=targets.typed_armor(args))
    targets.wound_all(ctx, [(victim, damage)])


@use_skill.suggests
def _skills(ctx: CommandContext) -> Iterator[str]:
    return (ctx.plain(localised(names.split())) for names in SKILL_NAMES.values())
