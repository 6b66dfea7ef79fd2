"""`/at`, `/fk`, `/pa`, `/aw`, and the other answers within an exchange of blows."""

from msgspec import Struct, structs

from bot.combat.checks import Check, about
from bot.framework import CommandContext, command
from bot.rulesets.dsa.arguments import (
    MOST_IN_A_SWEEP,
    AttackArgs,
    DodgeArgs,
    ParryArgs,
    PassingArgs,
    ShotArgs,
    StrayVictimArgs,
    TakeHitArgs,
)
from bot.rulesets.dsa.attack.advice import prepare_advice
from bot.rulesets.dsa.attack.apply import apply_attacks, apply_passing
from bot.rulesets.dsa.attack.decide import AttackResult
from bot.rulesets.dsa.attack.prepare import Attack, prepare_attacks, prepare_passing
from bot.rulesets.dsa.commands.context import (
    aimed_situation,
    asking_of,
    choices_of,
    facing,
    playing,
    situation_of,
    suggesting,
    weapon_names,
)
from bot.rulesets.dsa.defence.apply import apply_defence
from bot.rulesets.dsa.defence.ask import demand_defence
from bot.rulesets.dsa.defence.prepare import PreparedDefence, prepare_defence
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import hits
from bot.rulesets.dsa.melee.circumstances import split_parts
from bot.rulesets.dsa.ranged.apply import apply_shot
from bot.rulesets.dsa.ranged.prepare import Shot, prepare_shot
from bot.rulesets.dsa.rules import STRAY_HITS
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFighter, Manoeuvre, Opening, Stray, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

_AGAINST_SEVERAL = (Manoeuvre.SWEEP, Manoeuvre.FLURRY)


def _targets(ctx: CommandContext, args: AttackArgs) -> tuple[Situation, list[DsaFighter]]:
    if args.manoeuvre not in _AGAINST_SEVERAL or not (targets := ctx.fighters.targets(GAME)):
        situation, targets = aimed_situation(ctx), []
    else:
        situation = facing(situation_of(ctx), targets[0])
        if situation.actor in targets:
            raise Refusal(say("self_target"))
    most = split_parts(situation) if args.manoeuvre is Manoeuvre.FLURRY else MOST_IN_A_SWEEP
    if len(targets) > most or (
        args.manoeuvre is Manoeuvre.FLURRY and situation.opponent and len(targets) < 2
    ):
        raise Refusal(say("manoeuvre.targets", most=most))
    return situation, targets[1:]


class AttackAction(Struct, frozen=True):
    ctx: CommandContext
    args: AttackArgs
    attacks: list[Attack]
    others: list[DsaFighter]

    @property
    def check(self) -> Check[AttackResult]:
        """The first roll, with advice. That takes long, so it is built only when asked for."""
        first = self.attacks[0]
        return structs.replace(
            first.check, advice=prepare_advice(self.ctx, first.situation, self.args)
        )


def _prepare_attack(ctx: CommandContext, args: AttackArgs) -> AttackAction:
    situation, others = _targets(ctx, args)
    return AttackAction(ctx, args, prepare_attacks(ctx, situation, args, others), others)


@command(
    "at",
    AttackArgs,
    prepare=_prepare_attack,
    bare_targets_except=choices_of(AttackArgs),
    weapons=weapon_names,
)
def attack(ctx: CommandContext, args: AttackArgs) -> None:
    prepared = _prepare_attack(ctx, args)
    with playing(ctx, prepared.attacks[0].situation):
        apply_attacks(ctx, prepared.attacks, args, prepared.others, asking_of(ctx))


def _prepare_shot(ctx: CommandContext, args: ShotArgs) -> Shot:
    return prepare_shot(ctx, aimed_situation(ctx), args)


@command(
    "fk",
    ShotArgs,
    prepare=_prepare_shot,
    bare_targets_except=choices_of(ShotArgs),
    weapons=weapon_names,
)
def shoot(ctx: CommandContext, args: ShotArgs) -> None:
    shot = _prepare_shot(ctx, args)
    with playing(ctx, shot.attack.situation):
        apply_shot(ctx, shot, args, asking_of(ctx))


shoot.suggests(suggesting(lambda own: (each.name for each in own.stats.missiles), "waffe:"))


def _attacked(ctx: CommandContext) -> tuple[Situation, Strike | None]:
    victim, pending = ctx.fighters.take_question_of(GAME, Strike)
    if pending is None:
        return facing(situation_of(ctx), ctx.fighters.target(GAME)), None
    attacker = ctx.fight.require(GAME).fighter(pending.attacker)
    return structs.replace(situation_of(ctx, victim), opponent=attacker), pending


def _prepare_defence(ctx: CommandContext, args: ParryArgs | DodgeArgs) -> PreparedDefence:
    situation, pending = _attacked(ctx)
    return prepare_defence(ctx, situation, args, pending)


def _defend(ctx: CommandContext, args: ParryArgs | DodgeArgs) -> None:
    prepared = _prepare_defence(ctx, args)
    value = prepared.defence.value
    with playing(ctx, prepared.defence.situation, is_answer=True):
        ctx.report.public_fact(outcome=apply_defence(ctx, prepared).outcome)
        ctx.report.fact(value.audience, effective=value.total)


@command("pa", ParryArgs, prepare=_prepare_defence, weapons=weapon_names)
def parry(ctx: CommandContext, args: ParryArgs) -> None:
    _defend(ctx, args)


@command("aw", DodgeArgs, prepare=_prepare_defence)
def dodge(ctx: CommandContext, args: DodgeArgs) -> None:
    _defend(ctx, args)


@command("dsa hinnehmen", TakeHitArgs)
def take_the_hit(ctx: CommandContext, args: TakeHitArgs) -> None:
    situation, pending = _attacked(ctx)
    if pending is None or situation.fight is None:
        raise Refusal(say("defence.nothing_pending"))
    with playing(ctx, situation, is_answer=True):
        ctx.report.lead(about(situation.actor, say("defence.taken")), "failure")
        hits.apply_hit(ctx, situation.fight, situation.actor, pending)


@command("dsa fehltreffer", StrayVictimArgs)
def name_the_victim(ctx: CommandContext, args: StrayVictimArgs) -> None:
    fight = ctx.fight.require(GAME)
    _, stray = ctx.fighters.take_question_of(GAME, Stray)
    if stray is None:
        raise Refusal(say("attack.no_stray"))
    victim = ctx.fighters.named(fight, args.victim)
    with playing(ctx, situation_of(ctx, victim)):
        ctx.report.lead(say("attack.stray_named", who=victim), "mixed")
        ctx.report.cite(STRAY_HITS)
        demand_defence(ctx, fight, victim, stray.strike, asking_of(ctx))


name_the_victim.suggests(lambda ctx: ctx.fighters.names())


def take_opening(ctx: CommandContext, *, to_follow: bool) -> tuple[Situation, Opening | None]:
    """The chance that is being taken, if one was offered."""
    fight, named = ctx.fight.running(GAME), ctx.args.targets
    wanted = ctx.fighters.named(fight, named[0]).id if fight and named else None
    question = ctx.fighters.take_question(
        GAME,
        lambda detail: (
            isinstance(detail, Opening)
            and wanted in (None, detail.target)
            and (detail.may_follow if to_follow else detail.may_strike)
        ),
    )
    if fight is None or question is None or not isinstance(chance := question.detail, Opening):
        return aimed_situation(ctx), None
    situation = situation_of(ctx, fight.fighter(question.fighter))
    return facing(situation, fight.fighter(chance.target)), chance


def _prepare_passing(ctx: CommandContext, args: PassingArgs) -> Attack:
    situation, chance = take_opening(ctx, to_follow=False)
    return prepare_passing(ctx, situation, args, chance)


@command(
    "dsa passierschlag",
    PassingArgs,
    prepare=_prepare_passing,
    bare_targets_except=choices_of(PassingArgs),
)
def strike_in_passing(ctx: CommandContext, args: PassingArgs) -> None:
    prepared = _prepare_passing(ctx, args)
    with playing(ctx, prepared.situation):
        apply_passing(ctx, prepared, args)


for _command in (attack, parry, strike_in_passing):
    _command.suggests(suggesting(lambda own: (each.name for each in own.stats.weapons), "waffe:"))
