"""Announce a turn, with all that its player needs to play it by thumb."""

from collections import Counter
from typing import Any

from bot.arguments import Arguments
from bot.combat.buttons import MOST_CHOICES, Button, action
from bot.combat.context import RuleContext
from bot.combat.fight import AnyFight, AnyFighter, Question
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.rules import ChannelRules
from bot.combat.secrecy import Parties, who_sees
from bot.combat.wording import say
from bot.wording import Audience, Joined, Restricted, Value

MOST_REMINDERS = 4


class NextTurn(Arguments):
    """What `/fight next` takes."""


def whose_turn(game: AnyGame, fight: AnyFight) -> Value:
    if fight.turn is None:
        return say("turn.nobody" if fight.round else "turn.setup")
    part = game.turns.slot_name(fight.turn) if fight.turn.part else ""
    if (fighter := fight.active) is None:
        return part
    named = Joined((say("turn.of", who=fighter), part), " · ")
    return Restricted(named, fighter.visible_to, say("turn.of_gm"))


def announce_turn(ctx: RuleContext, game: AnyGame, fight: AnyFight) -> None:
    turn = whose_turn(game, fight)
    ctx.report.lead(say("turn.headline", round=fight.round, turn=turn), "neutral")
    called = game.controls.fighters_to_ping(ctx.rules, fight, fight.turn) if fight.turn else []
    ctx.report.pings.clear()
    for fighter in (each for each in called if not each.hidden):
        ctx.report.ping(fighter.player)
    report_turn(ctx, game, fight)


def report_turn(ctx: RuleContext, game: AnyGame, fight: AnyFight) -> None:
    report, fighter = ctx.report, fight.active
    report.fact(round=fight.round)
    _remind_of_questions(ctx, game, fight)
    if fight.turn is None:
        return
    if fighter:
        report.fact(fighter.visible_to, turn=fighter.name)
    if fight.turn.part:
        report.fact(phase=fight.turn.part)
    enemies = standing_enemies(game, ctx.rules, fight, fighter) if fighter else []
    with report.acting(fighter):
        report.offer(*(attack_buttons(game, ctx.rules, fight, fighter) if fighter else ()))
        report.offer(*game.controls.buttons(ctx, fight, fight.turn, enemies))
    report.offer(end_turn_button("end" if fighter else "end_phase"))


def who_knows_of(game: AnyGame, fight: AnyFight, question: Question[Any]) -> Audience:
    """Whoever sees the fighter who is asked, and all whom the question names."""
    line = game.scene.describe_question(fight, question)
    return who_sees(fight.fighter(question.fighter)) & Parties().who_may_read(line)


def _remind_of_questions(ctx: RuleContext, game: AnyGame, fight: AnyFight) -> None:
    """The oldest few. They are counted by audience, so that a hidden one crowds out no other."""
    told: Counter[Audience] = Counter()
    for question in fight.questions:
        line = game.scene.describe_question(fight, question)
        audience = who_knows_of(game, fight, question)
        told[audience] += 1
        if told[audience] <= MOST_REMINDERS:
            ctx.report.warn(line, audience=audience)
        elif told[audience] == MOST_REMINDERS + 1:
            ctx.report.add(say("more_questions"), audience=audience)


def end_turn_button(label: str = "end") -> Button:
    return Button(say(f"turn.{label}"), action(NextTurn), this_turn=True)


def standing_enemies(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> list[AnyFighter]:
    """Those that a public menu may offer."""
    visible = [enemy for enemy in fight.enemies_of(fighter) if not enemy.hidden]
    return [enemy for enemy in visible if not status_of(game, rules, enemy).is_down]


def attack_buttons(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> list[Button]:
    """The last target as a button, and all standing enemies as a menu."""
    if status_of(game, rules, fighter).is_down:
        return []
    enemies = standing_enemies(game, rules, fight, fighter)
    attacks = [
        (enemy, attack) for enemy in enemies if (attack := game.controls.attack(fighter, enemy))
    ]
    buttons = [
        Button(say("turn.attack", who=enemy), attack, style="main", this_turn=True)
        for enemy, attack in attacks
        if enemy.id == fighter.last_target or len(attacks) == 1
    ]
    if len(attacks) > 1:
        choices = tuple(attacks[:MOST_CHOICES])
        buttons.append(Button(say("turn.choose"), choices=choices, this_turn=True))
    return buttons
