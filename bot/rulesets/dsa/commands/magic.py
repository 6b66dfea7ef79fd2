"""`/dsa zauber`: a spell or liturgy, from its first action to its cost."""

from dataclasses import replace

from msgspec import structs

from bot.arguments import Word
from bot.combat.checks import about
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.arguments import EYES
from bot.rulesets.dsa.body import concentration, health
from bot.rulesets.dsa.commands.check_steps import (
    check_typed_skill,
    headline,
    roll_talent,
    roll_with_headline,
)
from bot.rulesets.dsa.commands.context import in_fight, playing, situation_of, suggesting
from bot.rulesets.dsa.commands.magic_prepare import (
    PreparedCast,
    new_cast,
    prepare,
    prepare_for_odds,
    running_cast,
)
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.magic import book, formulas
from bot.rulesets.dsa.magic.arguments import SpellArgs
from bot.rulesets.dsa.magic.formulas import Term
from bot.rulesets.dsa.magic.outcome import CastEffects
from bot.rulesets.dsa.melee import openings
from bot.rulesets.dsa.rounds import budget, tasks
from bot.rulesets.dsa.state import Disturbance, DsaFighter, SpellReady, Task
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Refusal, commas


def _spell_words(ctx: CommandContext) -> list[str]:
    caster = ctx.fighters.actor(GAME)
    spells = [word for name in book.names(caster.stats) for word in name.split()] if caster else []
    return [*spells, *kinds.ATTRIBUTE.choices, *EYES.choices]


@command("dsa zauber", SpellArgs, prepare=prepare_for_odds, bare_targets_except=_spell_words)
def cast_spell(ctx: CommandContext, args: SpellArgs) -> None:
    if steps := args.finishes + args.concentrates + args.breaks_off:
        has_more = book.has_figures(args) or args.targets or args.strength or args.typed("mr")
        if steps > 1 or has_more or (args.what and not args.concentrates):
            raise Refusal(say("spell.one_step"))
        _go_on(ctx, args)
        return
    situation = situation_of(ctx)
    budget.require_fit(ctx, situation.actor)
    if task := situation.transient.task if concentration.cast_of(situation.actor) else None:
        raise Refusal(say("spell.still_casting", name=task.name))
    prepared = new_cast(ctx, situation, args)
    cast = prepared.cast
    is_for_allies = all(each.side == situation.actor.side for each in prepared.targets)
    if is_for_allies and not book.is_hostile(cast.spell):
        ctx.fighters.keep_last_target()
    with playing(ctx, situation, *prepared.targets):
        check_typed_skill(ctx, situation, args, is_spell=True)
        if Term.POINTS in formulas.terms_in(cast.spell.duration):
            cast = structs.replace(cast, points=roll_with_headline(ctx, prepared.talent).points)
            prepared = replace(prepared, cast=cast)
        actions = CastEffects(ctx, situation.actor, cast, cast.points or 1).casting_time()
        if cast.is_described and budget.is_running(situation) and cast.points != 0:
            _begin(ctx, prepared, actions)
            return
        _finish(ctx, prepared)
        # It is over at once, so only the actions of this round count.
        left = budget.actions_left(ctx.rules, situation.actor)
        budget.spend(ctx, situation, min(actions, max(1, left)))
        openings.provoke_by_length(ctx, situation, actions)
        if cast.name and not (cast.is_described or book.has_figures(args)):
            _point_to_the_book(ctx, situation.actor, cast.name)


def _point_to_the_book(ctx: CommandContext, caster: DsaFighter, name: str) -> None:
    if spell := book.standard(ctx.rules, name):
        key = "spell.give_strength" if book.needs_strength(spell) else "spell.ask_for_table"
        ctx.report.add(say(key), audience=caster.stats_visible_to)
    else:
        ctx.report.detail(say("spell.undescribed"), audience=caster.stats_visible_to)


def _begin(ctx: CommandContext, prepared: PreparedCast, actions: int) -> None:
    """Spend this round's actions. The check waits for the rest, and for any Passierschlag."""
    situation, cast = prepared.talent.situation, prepared.cast
    fight, caster = situation.fight, situation.actor
    assert fight, "only a fight counts actions"
    asked_before = len(fight.questions)
    task = Task(cast.name, actions, cast=cast)
    tasks.begin_task(ctx, caster, task)
    openings.provoke_by_length(ctx, situation, actions)
    if not task.actions_left and len(fight.questions) == asked_before:
        concentration.end(fight, caster)
        _finish(ctx, prepared)
        return
    strength = caster.restrict(say("spell.strength", n=cast.strength), "") if cast.strength else ""
    aim = Joined((Joined((cast.name, strength)), commas(prepared.targets)), " → ")
    begins = say("spell.begins", who=caster, what=aim)
    if cast.points:  # The check has the headline.
        ctx.report.add(begins)
    else:
        ctx.report.lead(begins)
    ctx.report.public_fact(outcome="casting")
    concentration.ask_if_ready(fight, caster)


def _go_on(ctx: CommandContext, args: SpellArgs) -> None:
    """Finish the running spell, hold on to it, or give it up."""
    fight, situation = in_fight(ctx)
    caster, kind = situation.actor, SpellReady if args.finishes else Disturbance
    own = (each for each in fight.questions if each.fighter == caster.id)
    question = next((each for each in own if isinstance(each.detail, kind)), None)
    is_lost = question and not (concentration.cast_of(caster) and health.is_fit(caster))
    prepared = None if is_lost or args.breaks_off else prepare(ctx, args)
    cast = None if is_lost else running_cast(situation)
    if question:
        ctx.fighters.close_question(fight, question)
    if isinstance(prepared, PreparedCast):
        concentration.end(fight, caster)
        with playing(ctx, situation, *prepared.targets):
            if prepared.cast.points:
                ctx.report.lead(
                    headline(situation, prepared.cast.name, say("spell.takes_effect")),
                    outcome="success",
                )
            _finish(ctx, prepared)
        return
    with playing(ctx, situation):
        if prepared and roll_talent(ctx, prepared).outcome == "success":
            ctx.report.lead(about(caster, say("spell.kept")), "success")
            return
        concentration.end(fight, caster)
        ctx.report.lead(about(caster, say("spell.lost")), "failure")
        if cast:
            CastEffects(ctx, caster, cast).pay_for_failure()


def _finish(ctx: CommandContext, prepared: PreparedCast) -> None:
    """Roll the check unless that is done, land the effect and pay."""
    situation, cast = prepared.talent.situation, prepared.cast
    points = roll_with_headline(ctx, prepared.talent).points if cast.points is None else cast.points
    if not points:
        CastEffects(ctx, situation.actor, cast).pay_for_failure()
        for word in filter(lambda each: ctx.party.knows(each, GAME), ctx.args.targets):
            ctx.fighters.used.add(word)  # A companion is no mere label.
        return
    done, spell, dealt = CastEffects(ctx, situation.actor, cast, points), cast.spell, 0
    if book.damage_of(spell):
        dealt = done.harm(situation.fight, prepared.targets)
    if spell.healing:
        heroes = [] if situation.fight else ctx.party.patients(GAME, ctx.args.targets)
        with ctx.party.as_fight(GAME, heroes) as party:
            dealt = done.heal(prepared.targets or party.fighters)
    if spell.changes or spell.rounds:
        _enchant(ctx, done, prepared)
    done.pay(dealt)


def _enchant(ctx: CommandContext, done: CastEffects, prepared: PreparedCast) -> None:
    """With no fight, it reaches only the sheets that the speaker may change.

    A described spell that helps, and names no target, is meant for its caster.
    """
    situation, cast = prepared.talent.situation, prepared.cast
    is_aimed = cast.targets or ctx.args.targets
    is_for_caster = cast.is_described and not (is_aimed or book.is_hostile(cast.spell))
    if fight := situation.fight:
        is_for_caster &= situation.own_fight is not None
        done.enchant(GAME, fight, [situation.actor] if is_for_caster else prepared.targets)
        return
    names = [Word(situation.actor.name)] if is_for_caster else ctx.args.targets
    named = [ctx.party.named(each, GAME) for each in names if ctx.party.knows(each, GAME)]
    with ctx.party.as_fight(GAME, named) as party:
        done.enchant(GAME, party, party.fighters)


cast_spell.suggests(suggesting(lambda own: book.names(own.stats)))
