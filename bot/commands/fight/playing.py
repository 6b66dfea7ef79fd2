"""Playing a turn in any game: the usual attack, going on, and automated fighters."""

from collections.abc import Sequence

from bot.arguments import SWITCH, Word
from bot.arguments.names import join_words
from bot.combat import decisions
from bot.combat.fight import AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.turn_arguments import Automate, Continue, UsualAttack
from bot.commands.fight.names import fighter_names, take_names
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.context import Intent
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal


def deciding_fighter(ctx: SharedCommandContext, game: AnyGame, fight: AnyFight) -> AnyFighter:
    """`als:`, else the first of the speaker's fighters that the turn waits for, else their own."""
    if ctx.args.actor:
        fighter = ctx.fighters.named(fight, ctx.args.actor)
        ctx.rights.require_control(fighter)
        return fighter
    waiting = decisions.waiting_fighters(game, decisions.view_of(game, ctx.rules, fight))
    own = (each for each in waiting if (each.player or fight.gm) == ctx.speaker.id)
    if found := next(own, None) or ctx.fighters.own(fight):
        return found
    raise Refusal(say("turn.whose"))


def named_enemy(
    ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]
) -> AnyFighter | None:
    named = [join_words(words)] if words else ctx.args.targets
    if len(named) > 1:
        raise Refusal(say("turn.one_enemy"), named[-1])
    return ctx.fighters.named(fight, named[0]) if named else None


@command("fight attack", UsualAttack, fixable=False, always_public=True)
def usual_attack(ctx: SharedCommandContext, args: UsualAttack) -> None:
    game, fight = ctx.fight.require_any()
    fighter, target = deciding_fighter(ctx, game, fight), named_enemy(ctx, fight, args.enemy)
    if question := next(decisions.open_questions(fight), None):
        raise Refusal(game.scene.describe_question(fight, question))
    view = decisions.view_of(game, ctx.rules, fight)
    if not decisions.waits_for(game, view, fighter):
        raise Refusal(say("turn.not_waited_for", who=fighter))
    if target is fighter:
        raise Refusal(say("turn.itself"))
    if target is None:
        target, _ = next(decisions.possible_steps(game, view, fighter), (None, None))
    if target is None or game.controls.next_step(view, fighter, target) is None:
        raise Refusal(say("turn.no_attack", who=fighter))
    fighter.last_target = target.id
    ctx.flow.intent = Intent(fighter.id, target.id)


usual_attack.suggests(fighter_names)


@command("fight continue", Continue, fixable=False, always_public=True)
def go_on(ctx: SharedCommandContext, args: Continue) -> None:
    game, fight = ctx.fight.require_any()
    if not any(map(ctx.rights.controls, fight.fighters)):
        raise Refusal(say("turn.whose"))
    if not fight.round and not fight.questions:
        raise Refusal(say("fight.gm_begins"))
    if args.faces:
        raise Refusal(say("fight.not_your_dice"))
    if args.passes:
        _pass(ctx, game, fight)
    ctx.followup.passes_turn = ctx.fighters.question_id is None
    # A press moves on by itself, unless the GM has switched that off.
    ctx.flow.goes_on = not ctx.is_press


def _pass(ctx: SharedCommandContext, game: AnyGame, fight: AnyFight) -> None:
    """Let a chance go; with none open, be done with this turn or phase."""
    is_pressed = ctx.fighters.question_id is not None
    question = ctx.fighters.take_question(
        game, lambda detail: is_pressed or game.controls.may_decline(detail)
    )
    if question is None:
        fighter = deciding_fighter(ctx, game, fight)
        view = decisions.view_of(game, ctx.rules, fight)
        if fighter not in decisions.waiting_fighters(game, view):
            raise Refusal(say("turn.not_waited_for", who=fighter))
        fight.passed.append(fighter.id)
        ctx.report.add(say("turn.is_done", who=fighter))
    elif game.controls.may_decline(question.detail):
        ctx.report.add(say("turn.declines", who=fight.fighter(question.fighter) or say("the_gm")))
    else:
        ctx.rights.require(Role.FIGHT_GM)
        ctx.report.add(
            say("question.struck", question=game.scene.describe_question(fight, question))
        )


@command("fight auto", Automate, role=Role.FIGHT_GM, fixable=False, always_public=True)
def automate(ctx: SharedCommandContext, args: Automate) -> None:
    _, fight = ctx.fight.require_any(even_paused=True)
    if args.state is None:
        raise Refusal(say("gm.choose", expected=SWITCH.expected()))
    named = take_names(ctx, fight, args.fighters)
    for fighter in named:
        fighter.automated = args.state
        ctx.report.add(say("auto.on" if args.state else "auto.off", who=fighter))
    if not named:
        fight.automated = args.state
        for fighter in (each for each in fight.fighters if not (each.player and args.state)):
            fighter.automated = None
        ctx.report.lead(say("auto.all_on" if args.state else "auto.all_off"))
    ctx.report.fact(auto=args.state)


automate.suggests(fighter_names)
