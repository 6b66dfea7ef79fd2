"""The verbs of the round: `ini`, `orientieren`, `taktik`, `umwandeln` and `nsc`."""

from copy import deepcopy
from dataclasses import dataclass

from bot.arguments import Choice, Number, option
from bot.combat import turns
from bot.combat.assignments import assign
from bot.combat.checks import Check, Decided, about
from bot.combat.fight import Effect
from bot.combat.rules import Setting
from bot.combat.turn_message import announce_turn
from bot.dice import Throw
from bot.framework import CommandContext, Role, command
from bot.rulesets.dsa.arguments import ConvertArgs, InitiativeArgs, NpcArgs, OrientArgs, TalentArgs
from bot.rulesets.dsa.checks import attributes, talents
from bot.rulesets.dsa.commands.check_steps import (
    Attempt,
    PreparedTalent,
    prepare_talent,
    roll_talent,
    talent_terms,
)
from bot.rulesets.dsa.commands.context import actor_situation, in_fight, playing, situation_of
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import openings
from bot.rulesets.dsa.rolls import harder, typed_modifiers
from bot.rulesets.dsa.rounds import budget, initiative, phases
from bot.rulesets.dsa.rules import DECLARATIONS, ORIENTING, SHARED_PHASE, TACTICS
from bot.rulesets.dsa.sheet import equipping, values
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFighter
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal
from grammar.command import Word

TACTICS_EACH = Setting(
    say,
    "dsa.taktik dsa.tactics",
    Choice({"je-kopf each": True, "gesamt total": False}),
    True,
    rule=TACTICS,
)
MOST_FROM_TACTICS = 6


@dataclass(frozen=True)
class InitiativeRoll:
    situation: Situation
    #: A copy of the actor with what was typed, which holds for this roll only.
    rolling: DsaFighter
    check: Check[Decided[int, Throw]]


def _prepare_initiative(ctx: CommandContext, args: InitiativeArgs) -> InitiativeRoll:
    if args.waits:
        raise Refusal(say("check.none_needed"))
    situation = situation_of(ctx)
    rolling = deepcopy(situation.actor)
    stats = rolling.stats
    assign(GAME.sheet.fields, stats, args.sheet_values, ["wm:"])
    if args.weapon_ini is not None:
        stats.held.second = None
        assign(GAME.sheet.fields, stats, [Word(str(args.weapon_ini), "iniwm")])
    equipping.look_up(ctx.rules, stats)
    stats.ini_base = stats.ini_base if args.base is None else args.base
    if values.ini_base(stats) is None:
        raise Refusal(say("who_acts" if situation.lacks_actor else "ini.which_base"))
    if args.more_ini:
        rolling.effects.append(
            Effect(ctx.plain(say("why.bonus")), None, {"ini": sum(args.more_ini)})
        )
    return InitiativeRoll(situation, rolling, initiative.prepare(ctx.rules, rolling))


@command("dsa ini", InitiativeArgs, prepare=_prepare_initiative)
def roll_initiative(ctx: CommandContext, args: InitiativeArgs) -> None:
    if args.waits:
        _let_others_go(ctx, args)
        return
    prepared = _prepare_initiative(ctx, args)
    situation, rolling = prepared.situation, prepared.rolling
    ini = initiative.roll(ctx, rolling, prepared.check)
    ctx.report.lead(about(situation.actor, say("ini.rolled", ini=ini)))
    ctx.report.public_fact(ini=ini)
    if situation.own_fight:
        situation.transient.ini_die = rolling.stats.transient.ini_die
        situation.transient.ini_shift = 0
        situation.transient.ini_without_base = values.ini_base(situation.stats) is None
        turns.set_initiative(GAME, ctx.rules, situation.actor, ini)


def _let_others_go(ctx: CommandContext, args: InitiativeArgs) -> None:
    if any(map(args.typed, ("base", "sheet_values", "more_ini", "weapon_ini"))):
        raise Refusal(say("phase.only_waiting"))
    fight, situation = in_fight(ctx)
    part = fight.turn.part if fight.turn and fight.active is situation.actor else ""
    if not phases.shares_phase(ctx.rules, fight, situation.actor, part):
        raise Refusal(say("phase.not_shared"))
    situation.transient.spent.yields = True
    ctx.report.add(about(situation.actor, say("phase.waits")), SHARED_PHASE)
    turns.begin_next(ctx, GAME, fight)
    announce_turn(ctx, GAME, fight)


def _prepare_orienting(ctx: CommandContext, args: OrientArgs) -> Attempt:
    situation = actor_situation(ctx, has_values=args.typed("attribute"))
    actor, stats = situation.actor, situation.stats
    if has(stats, Ability.ALERT):
        return Attempt(ctx.report, situation, None)
    value = args.attribute or talents.plain_attribute(actor, "IN")
    lore = harder(-(max(0, values.talent_value(stats, "Kriegskunst") or 0) // 2), "Kriegskunst")
    against = attributes.prepare(ctx.rules, actor, "IN", value, lore, *typed_modifiers(args.harder))
    return Attempt(ctx.report, situation, against)


@command("dsa orientieren", OrientArgs, prepare=_prepare_orienting)
def orient(ctx: CommandContext, args: OrientArgs) -> None:
    situation, report = actor_situation(ctx, has_values=args.typed("attribute")), ctx.report
    if situation.own_fight and not situation.own_fight.round:
        ctx.forbid(say("ini.not_yet"))
    budget.require_fit(ctx, situation.actor)
    with playing(ctx, situation):
        check = _prepare_orienting(ctx, args).value
        passed = check is None or attributes.roll(ctx, situation.actor, check)
        if passed:
            initiative.orient(ctx.rules, situation.actor)
        ini = initiative.current(ctx.rules, situation.actor)
        if not passed:
            key = "ini.lost"
        elif situation.own_fight:
            key = "ini.oriented_at"
        else:
            key = "ini.oriented"
        report.lead(about(situation.actor, say(key, ini=ini)), "success" if passed else "failure")
        actions = 1 if check is None else 2
        report.add(say("ini.orienting", actions=actions), ORIENTING)
        report.public_fact(
            outcome="success" if passed else "failure", ini=ini if situation.own_fight else None
        )
        budget.spend(ctx, situation, actions)
        openings.provoke_by_length(ctx, situation, actions)


class TacticsArgs(TalentArgs):
    points = option("punkte points", Number(0, 99))


def _prepare_tactics(ctx: CommandContext, args: TacticsArgs) -> PreparedTalent:
    situation = situation_of(ctx)
    _, terms = talent_terms(situation, args, usual="Kriegskunst")
    return prepare_talent(ctx, situation, say("tactics.name"), terms)


@command("dsa taktik", TacticsArgs, prepare=_prepare_tactics)
def give_orders(ctx: CommandContext, args: TacticsArgs) -> None:
    fight, situation = in_fight(ctx)
    actor = situation.actor
    comrades = ctx.fighters.targets(GAME) or [
        each for each in fight.allies_of(actor) if _follows(each) and not each.hidden
    ]
    ctx.fighters.keep_last_target()
    if not comrades or any(each is actor or each.side != actor.side for each in comrades):
        raise Refusal(say("tactics.nobody"))
    if actor.side in fight.scene.briefed:
        ctx.forbid(say("tactics.once"))
    fight.scene.briefed.append(actor.side)
    with playing(ctx, situation):
        points = args.points
        if points is None:
            points = roll_talent(ctx, _prepare_tactics(ctx, args)).points
        line = say("tactics.works", points=points) if points else say("tactics.fails")
        ctx.report.lead(about(actor, line), "success" if points else "failure")
        ctx.report.cite(TACTICS)
        shares = _shares(ctx, points, len(comrades), in_order=bool(args.targets))
        for comrade, share in zip(comrades, shares, strict=True):
            initiative.shift(ctx, comrade, share if points else -1, say("tactics.name"))


def _follows(comrade: DsaFighter) -> bool:
    """Whether they understand an order. One whose talents are not known does."""
    lore = values.talent_value(comrade.stats, "Kriegskunst")
    return not comrade.stats.talents or (lore or 0) > 0


def _shares(ctx: CommandContext, points: int, count: int, *, in_order: bool) -> list[int]:
    """Each comrade's INI. Named ones get all they can take, in order; else all get alike."""
    points = points if ctx.rules.get(TACTICS_EACH) else min(points, MOST_FROM_TACTICS)
    if in_order:
        return [
            max(0, min(MOST_FROM_TACTICS, points - MOST_FROM_TACTICS * n)) for n in range(count)
        ]
    return [min(MOST_FROM_TACTICS, (points + count - 1 - n) // count) for n in range(count)]


@command("dsa umwandeln", ConvertArgs)
def convert(ctx: CommandContext, args: ConvertArgs) -> None:
    fight, situation = in_fight(ctx, fit=True)
    actor = situation.actor
    if args.next_round:
        budget.require_convertible(ctx, actor.stats)
        actor.stats.transient.will_convert = args.role
        declared = say("declare.next_round", what=say(f"declare.two_{args.role}"))
        ctx.report.lead(about(actor, declared))
        ctx.report.cite(DECLARATIONS)
        return
    budget.convert(ctx, situation, args.role)
    ctx.report.lead(about(actor, say(f"declare.two_{args.role}")))
    phase = phases.phase_of(ctx.rules, actor, phases.SECOND)
    if args.role == "at":
        ctx.report.add(say("declare.second_at" if phase >= 0 else "declare.too_slow", phase=phase))
    if phases.is_too_late_to_declare(fight, actor):
        budget.warn(ctx, actor, say("declare.late"), DECLARATIONS)


@command("dsa nsc", NpcArgs, role=Role.FIGHT_GM)
def play_opponents(ctx: CommandContext, args: NpcArgs) -> None:
    """The GM's fighters take their turns, until a player has something to decide."""
    fight = ctx.fight.require(GAME)
    if args.self_defence is not None:
        fight.scene.self_defence = args.self_defence
        ctx.report.lead(say("npc.defend" if args.self_defence else "npc.are_asked"))
        return
    for question in fight.questions:
        if not GAME.controls.may_decline(question.detail):
            raise Refusal(GAME.scene.describe_question(fight, question))
    if fight.active is None or fight.active.player:
        raise Refusal(say("npc.not_their_turn"))
    openings.close_all(fight)
    ctx.flow.goes_on = ctx.flow.plays_gm_fighters = True
