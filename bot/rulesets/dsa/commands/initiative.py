"""The verbs of the round: `ini`, `orientieren`, `taktik` and `umwandeln`."""

from copy import deepcopy
from functools import partial
from typing import Any

from bot.arguments import (
    Arguments,
    Choice,
    Number,
    flag,
    leftovers,
    modifiers,
    option,
    positional,
    required,
)
from bot.combat import fields, turns
from bot.combat.checks import Check
from bot.combat.fight import Effect, Slot
from bot.combat.rules import Setting
from bot.combat.turn_message import announce_turn
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.checks import attributes, talents
from bot.rulesets.dsa.commands.checks import Trying, check_forecast, talent_check
from bot.rulesets.dsa.commands.context import acting, in_fight, labels, played, situation
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import openings
from bot.rulesets.dsa.rolls import Sum, harder, typed_modifiers
from bot.rulesets.dsa.rounds import budget, initiative, phases
from bot.rulesets.dsa.rules import DECLARATIONS, ORIENTING, SHARED_PHASE, TACTICS
from bot.rulesets.dsa.sheet import equipping, values
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combatant, Role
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
_ROLE: Choice[Role] = Choice({"at at attacke attack": "at", "pa pa parade parry": "pa"})


class Starting(Arguments):
    base = positional("basis base", kinds.VALUE)
    sheet_values = leftovers("werte values")
    more_ini = modifiers()
    weapon_ini = option("wm", kinds.SIGNED)
    waits = flag("warten wait")


def _as_typed(ctx: CommandContext, args: Starting) -> tuple[Situation, Combatant]:
    """What is typed holds for this roll, so it goes to a copy of the fighter."""
    at = situation(ctx)
    rolling = deepcopy(at.actor)
    stats = rolling.stats
    fields.assign(GAME.sheet.fields, stats, args.sheet_values, ["wm:"])
    if args.weapon_ini is not None:
        stats.held.second = None
        fields.assign(GAME.sheet.fields, stats, [Word(str(args.weapon_ini), "iniwm")])
    equipping.look_up(ctx.rules, stats)
    stats.ini_base = stats.ini_base if args.base is None else args.base
    if values.ini_base(stats) is None:
        raise Refusal(say("who_acts" if at.lacks_actor else "ini.which_base"))
    if args.more_ini:
        rolling.effects.append(
            Effect(ctx.plain(say("why.bonus")), None, {"ini": sum(args.more_ini)})
        )
    return at, rolling


@command("dsa ini", Starting)
def roll_initiative(ctx: CommandContext, args: Starting) -> None:
    if args.waits:
        _let_others_go(ctx, args)
        return
    at, rolling = _as_typed(ctx, args)
    with ctx.report.only_for(at.stage):
        initiative.roll(ctx, rolling)
        ini = initiative.current(ctx.rules, rolling)
        ctx.report.lead(about(at.actor, say("ini.rolled", ini=ini)))
        ctx.report.public_fact(ini=ini)
    if at.own_fight:
        at.bout.ini_die, at.bout.ini_shift = rolling.stats.bout.ini_die, 0
        at.bout.ini_without_base = values.ini_base(at.stats) is None
        turns.set_initiative(GAME, ctx.rules, at.actor, ini)


def _let_others_go(ctx: CommandContext, args: Starting) -> None:
    if any(map(args.typed, ("base", "sheet_values", "more_ini", "weapon_ini"))):
        raise Refusal(say("phase.only_waiting"))
    fight, at = in_fight(ctx)
    part = fight.turn.part if fight.turn and fight.active is at.actor else ""
    if not phases.shares_phase(ctx.rules, fight, at.actor, part):
        raise Refusal(say("phase.not_shared"))
    at.bout.spent.yields = True
    ctx.report.add(about(at.actor, say("phase.waits")), SHARED_PHASE, audience=at.stage)
    turns.begin_next(ctx, GAME, fight)
    announce_turn(ctx, GAME, fight)


def _ini_outcome(before: int, count: int, dice: Dice) -> str:
    return str(before + dice.throw(count, 6, "initiative").total)


@roll_initiative.odds
def _initiative_odds(ctx: CommandContext, args: Starting) -> Check[Any]:
    if args.waits:
        raise Refusal(say("check.none_needed"))
    at, rolling = _as_typed(ctx, args)
    initiative.start_over(rolling, 0)
    before = initiative.current(ctx.rules, rolling)
    count = 0 if rolling.stats.bout.surprised else initiative.dice_count(rolling.stats)
    names = {
        str(n): say("ini.rolled", ini=n) for n in range(before + count, before + 6 * count + 1)
    }
    outcome = partial(_ini_outcome, before, count)
    return Check(about(at.actor, "INI"), outcome, names, at.actor.stats_visible_to, is_numeric=True)


class Checked(Arguments):
    attribute = positional("wert value ge in", Number(1, 99))
    harder = modifiers()


def _orienting_check(at: Situation, args: Checked) -> Sum | None:
    if has(at.stats, Ability.ALERT):
        return None
    value = args.attribute or talents.plain_attribute(at.actor, "IN")
    lore = harder(-(max(0, values.talent_value(at.stats, "Kriegskunst") or 0) // 2), "Kriegskunst")
    return attributes.prepare(at.rules, at.actor, "IN", value, lore, *typed_modifiers(args.harder))


def passing_forecast(ctx: CommandContext, at: Situation, check: Sum | None) -> Check[Any]:
    if check is None:
        raise Refusal(say("check.none_needed"))
    outcome = partial(attributes.plain_outcome, check)
    title = about(at.actor, check.shown(ctx.report))
    return Check(title, outcome, labels("odds", "success", "failure"), check.audience)


@command("dsa orientieren", Checked)
def orient(ctx: CommandContext, args: Checked) -> None:
    at, report = acting(ctx, has_values=args.typed("attribute")), ctx.report
    if at.own_fight and not at.own_fight.round:
        ctx.forbid(say("ini.not_yet"))
    budget.require_fit(ctx, at.actor)
    with played(ctx, at):
        check = _orienting_check(at, args)
        passed = check is None or attributes.test(ctx, at.actor, check)
        if passed:
            initiative.orient(ctx.rules, at.actor)
        ini = initiative.current(ctx.rules, at.actor)
        if not passed:
            key = "ini.lost"
        elif at.own_fight:
            key = "ini.oriented_at"
        else:
            key = "ini.oriented"
        report.lead(about(at.actor, say(key, ini=ini)), "success" if passed else "failure")
        actions = 1 if check is None else 2
        report.add(say("ini.orienting", actions=actions), ORIENTING)
        report.public_fact(
            outcome="success" if passed else "failure", ini=ini if at.own_fight else None
        )
        budget.spend(ctx, at, actions)
        openings.provoke_by_length(ctx, at, actions)


@orient.odds
def _orienting_odds(ctx: CommandContext, args: Checked) -> Check[Any]:
    at = acting(ctx, has_values=args.typed("attribute"))
    return passing_forecast(ctx, at, _orienting_check(at, args))


class Leading(Trying):
    points = option("punkte points", Number(0, 99))


def _tactics_check(at: Situation, args: Leading) -> talents.TalentCheck:
    return talent_check(at, args, usual="Kriegskunst")[1]


@command("dsa taktik", Leading)
def give_orders(ctx: CommandContext, args: Leading) -> None:
    fight, at = in_fight(ctx)
    comrades = ctx.fighters.targets(GAME) or [
        each for each in fight.allies_of(at.actor) if _follows(each)
    ]
    if not comrades or any(each is at.actor or each.side != at.actor.side for each in comrades):
        raise Refusal(say("tactics.nobody"))
    if at.actor.side in fight.scene.briefed:
        ctx.forbid(say("tactics.once"))
    fight.scene.briefed.append(at.actor.side)
    with played(ctx, at):
        points = args.points
        if points is None:
            check = _tactics_check(at, args)
            result = talents.decide(check, ctx.dice_of(at.actor))
            talents.tell(ctx.report, at.actor, check, result)
            points = result.points
        line = say("tactics.works", points=points) if points else say("tactics.fails")
        ctx.report.lead(about(at.actor, line), "success" if points else "failure")
        ctx.report.cite(TACTICS)
        shares = _shares(ctx, points, len(comrades), in_order=bool(args.targets))
        for comrade, share in zip(comrades, shares, strict=True):
            with ctx.report.only_for(comrade.visible_to):
                initiative.shift(ctx, comrade, share if points else -1, say("tactics.name"))


def _follows(comrade: Combatant) -> bool:
    """One whose talents are not known is taken to understand an order."""
    lore = values.talent_value(comrade.stats, "Kriegskunst")
    return not comrade.stats.talents or (lore or 0) > 0


def _shares(ctx: CommandContext, points: int, count: int, *, in_order: bool) -> list[int]:
    """Named comrades get all they can take, one after the other; else all get alike."""
    points = points if ctx.rules.get(TACTICS_EACH) else min(points, MOST_FROM_TACTICS)
    if in_order:
        return [
            max(0, min(MOST_FROM_TACTICS, points - MOST_FROM_TACTICS * n)) for n in range(count)
        ]
    return [min(MOST_FROM_TACTICS, (points + count - 1 - n) // count) for n in range(count)]


@give_orders.odds
def _tactics_odds(ctx: CommandContext, args: Leading) -> Check[Any]:
    at = situation(ctx)
    return check_forecast(ctx, at, say("tactics.name"), _tactics_check(at, args))


class Converting(Arguments):
    role = required("in into", _ROLE)


@command("dsa umwandeln", Converting)
def convert(ctx: CommandContext, args: Converting) -> None:
    fight, at = in_fight(ctx)
    budget.require_fit(ctx, at.actor)
    with ctx.report.only_for(at.stage):
        budget.convert(ctx, at, args.role)
        ctx.report.lead(about(at.actor, say(f"declare.two_{args.role}")))
        phase = phases.phase_of(ctx.rules, at.actor, phases.SECOND)
        if args.role == "at":
            ctx.report.add(
                say("declare.second_at" if phase >= 0 else "declare.too_slow", phase=phase)
            )
        is_late = (
            Slot(at.actor.id) in fight.done if has(at.stats, Ability.ALERT) else bool(fight.done)
        )
        if is_late and not has(at.stats, Ability.INSTINCT):
            budget.warn(ctx, at.actor, say("declare.late"), DECLARATIONS)
