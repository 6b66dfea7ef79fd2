"""`/halo skill`: the round roll, and what each skill makes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.arguments import SWITCH, Number, flag, modifiers, option, pick, positional, words
from bot.arguments.kinds import localised
from bot.arguments.names import join_words
from bot.arguments.params import Param
from bot.combat.checks import Check
from bot.combat.report import Tone
from bot.combat.rules import Setting
from bot.combat.secrecy import who_sees, who_sees_stats
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.framework import CommandContext, command
from bot.rulesets.halo import clock, life, round_roll, treatment, victims
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.names import ATTRIBUTE_NAMES, SKILL_NAMES, Attribute, Skill
from bot.rulesets.halo.positions import cell_of, sight
from bot.rulesets.halo.round_roll import Result, RollNumbers
from bot.rulesets.halo.rules import DURATION, FIRST_AID, LOCK, PROTECTION, REVIVAL, SKILL_ROLL
from bot.rulesets.halo.sheet import RATING, Character, Encounter, Task
from bot.rulesets.halo.wording import say
from bot.wording import Joined, Refusal, Value, commas, dots

MELEE_MEETS_ARMOR = Setting(
    say, "halo.nahkampf-panzerung halo.melee-armor", SWITCH, True, rule=PROTECTION
)

MELEE_METRES = 1
FALL_DAMAGE = 1
TONES: dict[str, Tone] = {"success": "success", "short": "failure", "fumble": "fumble"}
NAMED_SKILLS = [(name, skill) for skill, names in SKILL_NAMES.items() for name in names.split()] + [
    (name, Skill.NOTICING) for name in ATTRIBUTE_NAMES[Attribute.PERCEPTION].split()
]


class Using(victims.Aiming):
    skill = words("fähigkeit skill")
    rating = positional("wert value", RATING)
    on_round_roll = modifiers()
    small_kit = flag("klein small")
    large_kit = flag("groß large")
    healing = option("heilung healing", Number(0, 99))


@dataclass(frozen=True)
class Use:
    skill: Skill
    check: RollNumbers
    actor: Character | None
    target: Character | None
    #: None unless the actor is in one: only a fight has a clock.
    fight: Encounter | None


def _prepare(ctx: CommandContext, args: Using) -> Use:
    if not args.skill:
        raise Refusal(say("skill.which", names=commas(skill.label for skill in Skill)))
    skill = pick(join_words(args.skill), NAMED_SKILLS, say("what.skill"))
    actor, fight = ctx.fighters.actor(GAME), ctx.fight.running(GAME)
    if not _is_last_stand(ctx, skill, actor):
        life.require_able(ctx, actor)
    if not (fight and actor and fight.fighter(actor.id)):
        fight = None
    elif actor:
        clock.require_ready(ctx, actor, skill)
    check = round_roll.prepare(ctx.rules, skill, actor, args.rating, args.on_round_roll)
    use = Use(skill, check, actor, _target(ctx, args, skill, actor), fight)
    if skill in (Skill.THROWING, Skill.MELEE):
        return _aim(ctx, args, use)
    if args.small_kit and args.large_kit:
        raise Refusal(say("skill.one_kit"))
    if use.target:
        _check_patient(ctx, use, use.target)
    return use


def _is_last_stand(ctx: CommandContext, skill: Skill, actor: Character | None) -> bool:
    """The survival roll of one whose health was set by hand."""
    owes_it = actor is not None and life.owes_survival_roll(ctx.rules, actor.stats)
    return owes_it and skill is Skill.SURVIVAL


def _target(
    ctx: CommandContext, args: Using, skill: Skill, actor: Character | None
) -> Character | None:
    if skill is Skill.MELEE:
        named = victims.named(ctx, args)
        if len(named) > 1:
            raise Refusal(say("shot.one_target", weapon=skill.label))
        return named[0] if named else None
    if skill is Skill.FIRST_AID and not args.targets:
        return actor
    return (
        ctx.fighters.target(GAME)
        if skill in (Skill.THROWING, Skill.FIRST_AID, Skill.MEDICINE)
        else None
    )


def _aim(ctx: CommandContext, args: Using, use: Use) -> Use:
    """A square is wider than a blow's reach, so on the map any neighbour is close enough."""
    fight, distance = use.fight, args.distance
    view = sight(fight, cell_of(fight, use.actor), cell_of(fight, use.target))
    is_too_far = distance is not None and distance > MELEE_METRES
    if view and use.target and distance is None:
        if view.is_blocked:
            ctx.forbid(say("shot.wall", target=use.target))
        distance = view.metres(ctx.rules)
        is_too_far = view.cells > 1 and distance > MELEE_METRES
    if use.skill is Skill.THROWING:
        return replace(use, check=replace(use.check, distance=distance))
    if is_too_far:
        ctx.forbid(say("skill.out_of_reach", metres=MELEE_METRES), SKILL_ROLL)
    return use


def _check_patient(ctx: CommandContext, use: Use, patient: Character) -> None:
    if use.skill is Skill.FIRST_AID:
        if patient.stats.dead:
            raise Refusal(say("skill.needs_medicine", who=patient))
    elif not patient.stats.dead:
        raise Refusal(say("skill.needs_first_aid", who=patient))
    elif obstacle := treatment.obstacle_to_revival(ctx.rules, patient.stats):
        ctx.forbid(say(obstacle, who=patient), REVIVAL, audience=patient.visible_to)


def _own_words(ctx: CommandContext) -> list[str]:
    return [*dict(NAMED_SKILLS), "hilfe", "aid"]


@command("halo skill", Using, reserved_words=_own_words)
def use_skill(ctx: CommandContext, args: Using) -> None:
    use, report = _prepare(ctx, args), ctx.report
    audience = who_sees_stats(use.actor)
    result = round_roll.decide(use.check, ctx.dice.seen_by(audience))
    is_felt = use.skill is Skill.MELEE and use.target and not use.target.hidden and result.value
    with report.acting(use.actor, use.target if is_felt else None):
        summary = say("named", name=use.skill.label, value=_summary(use, result))
        target = use.target if use.target is not use.actor else None
        parties = Joined((use.actor or "", target or ""), " → ")
        report.lead(dots((summary, parties)), TONES[result.outcome])
    with report.only_for(who_sees(use.actor)):
        round_roll.tell(report, use.check, result, audience)
        report.fact(audience, rw=result.round_roll)
        report.public_fact(outcome=result.outcome, value=result.value)
        if use.actor and _is_last_stand(ctx, use.skill, use.actor):
            life.fall(ctx, use.actor, result.value)
        else:
            _apply(ctx, args, use, result.value)
        if idle := _idle_options(args, use):
            report.warn(say("idle", options=commas(map(localised, idle))))
    if use.skill is Skill.MELEE and use.target and result.value:
        _punch(ctx, args, use.target, result.value)


def _apply(ctx: CommandContext, args: Using, use: Use, value: int | None) -> None:
    is_free = use.skill.takes_rounds and value == 0
    if use.fight and use.actor and not is_free:
        clock.spend_action(ctx, use.fight, use.actor)
    if value is None:
        _fumble(ctx, use)
    elif use.skill.takes_rounds:
        _begin(ctx, args, use, value)


def _summary(use: Use, result: Result) -> Value:
    if result.value is None or use.check.distance is None:
        return _meaning(use.skill, result.value)
    return say(f"skill.throw.{result.outcome}", value=result.value, metres=use.check.distance)


def _meaning(skill: Skill, value: int | None) -> Value:
    if value is None:
        return say("outcome.fumble")
    if skill.takes_rounds and value == 0:
        return say("skill.free")
    key = f"skill.result.{skill}"
    return say(key if key in say else "skill.rounds", value=value)


def _fumble(ctx: CommandContext, use: Use) -> None:
    if (key := f"skill.fumble.{use.skill}") in say:
        ctx.report.add(say(key), SKILL_ROLL)
    if rounds := use.check.row.lock:
        line = say("skill.lock", rounds=rounds)
        if use.fight and use.actor:
            use.actor.stats.activity.locks[use.skill] = rounds
            line = say("skill.locked_until", round=max(use.fight.round, 1) + rounds)
        ctx.report.add(line, LOCK)
    if use.skill is Skill.CLIMBING and use.actor:
        life.wound(ctx, use.actor, FALL_DAMAGE)
    if use.skill is Skill.MEDICINE and use.target:
        with ctx.report.acting(use.target):
            treatment.lose_for_good(ctx, use.target)


def _begin(ctx: CommandContext, args: Using, use: Use, rounds: int) -> None:
    patient, report = use.target, ctx.report
    task = Task(use.skill, rounds, patient.id if patient else None, is_forced=ctx.forced)
    if use.skill is Skill.FIRST_AID:
        task.healing = _healing(ctx, args)
    if not (rounds and use.fight and use.actor):
        report.cite(DURATION)
        clock.conclude(ctx, task, patient)  # Without a clock the rounds pass at once.
        return
    use.actor.stats.activity.tasks.append(task)
    report.add(say("skill.ends", round=max(use.fight.round, 1) + rounds - 1), DURATION)
    if patient and 0 < (patient.stats.rounds_left or 0) < rounds:
        report.warn(say("skill.too_slow", who=patient), audience=patient.stats_visible_to)


def _healing(ctx: CommandContext, args: Using) -> int:
    kit = treatment.LARGE_KIT if args.large_kit else treatment.SMALL_KIT
    amount = ctx.rules.get(kit) if args.healing is None else args.healing
    key = "skill.large_kit" if args.large_kit else "skill.small_kit"
    ctx.report.add(say(key, amount=amount), FIRST_AID)
    ctx.report.public_fact(healing=amount)
    return amount


def _punch(ctx: CommandContext, args: Using, victim: Character, damage: int) -> None:
    if ctx.rules.get(MELEE_MEETS_ARMOR):
        with ctx.report.acting(victim):
            damage = life.absorb(ctx, victim, damage, armored=victims.typed_armor(args))
    victims.wound_all(ctx, [(victim, damage)])


def _idle_options(args: Using, use: Use) -> list[Sequence[str]]:
    useful: list[Param[Any]] = []
    if use.skill is Skill.FIRST_AID:
        useful = [Using.small_kit, Using.large_kit, Using.healing]
    elif use.skill is Skill.MELEE and use.target:
        useful = [Using.distance, Using.against, Using.armored, Using.shield]
    elif use.skill in (Skill.MELEE, Skill.THROWING):
        useful = [Using.distance]
    special: list[Param[Any]] = [Using.distance, Using.against, Using.armored, Using.shield]
    special += [Using.small_kit, Using.large_kit, Using.healing]
    return [each.names for each in special if args.typed(each.attribute) and each not in useful]


@use_skill.odds
def skill_odds(ctx: CommandContext, args: Using) -> Check[Any]:
    use = _prepare(ctx, args)
    outcomes = ["success", *(["short"] if use.check.distance is not None else []), "fumble"]
    return Check(
        dots((use.skill.label, use.actor or "")),
        partial(round_roll.outcome_of, use.check),
        {name: say(f"outcome.{name}") for name in outcomes},
        who_sees_stats(use.actor),
        partial(_each_result, use.check),
    )


def _each_result(check: RollNumbers) -> list[Value]:
    def value(dice: Dice) -> int | None:
        return round_roll.decide(check, dice).value

    chances = sorted((n, p) for n, p in distribution(value).p.items() if n is not None)
    return [say("skill.chance", result=_meaning(check.row.skill, n), p=p) for n, p in chances]


@use_skill.suggests
def _skills(ctx: CommandContext) -> Iterator[str]:
    return (ctx.plain(localised(names.split())) for names in SKILL_NAMES.values())
