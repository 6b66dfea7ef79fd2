"""`/fight drop`: the GM's way out of questions that nobody is going to answer."""

from collections.abc import Sequence
from typing import Any

from bot.arguments import Arguments, Word, fold, words
from bot.arguments.everyday import ALL
from bot.combat.buttons import MOST_CHOICES, Button, action
from bot.combat.fight import AnyFight, Question
from bot.combat.game import AnyGame
from bot.combat.turn_message import who_knows_of
from bot.commands.fight.names import fighter_names, take_names
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import EVERYONE, GM_ONLY, Refusal


class Dropping(Arguments):
    questions = words("was what")


@command("fight drop", Dropping, role=Role.FIGHT_GM, fixable=False, always_public=True)
def drop(ctx: SharedCommandContext, args: Dropping) -> None:
    game, fight = ctx.fight.require_any(even_paused=True)
    if not args.questions and not args.targets:
        _list_questions(ctx, game, fight)
        return
    if not fight.questions:
        raise Refusal(say("question.none"))
    if not (dropped := _meant(ctx, fight, args.questions)):
        raise Refusal(say("question.no_such"))
    audiences = [who_knows_of(game, fight, question) for question in dropped]
    for question, audience in zip(dropped, audiences, strict=True):
        line = say("question.struck", question=game.scene.describe_question(fight, question))
        ctx.report.add(line, audience=audience)
    fight.questions = [question for question in fight.questions if question not in dropped]
    ctx.report.private = EVERYONE not in audiences
    ctx.report.fact(GM_ONLY, dropped=len(dropped))
    ctx.report.lead(say("question.dropped"))


drop.suggests(fighter_names)


def _meant(
    ctx: SharedCommandContext, fight: AnyFight, named: Sequence[Word]
) -> list[Question[Any]]:
    """All of them, those with the given numbers, or those put to the named fighters."""
    if any(fold(word.text) in ALL for word in named):
        return list(fight.questions)
    if named and all(word.text.isdecimal() for word in named):
        numbers = {word.text for word in named}
        return [question for question in fight.questions if str(question.id) in numbers]
    asked = {fighter.id for fighter in take_names(ctx, fight, named)}
    return [question for question in fight.questions if question.fighter in asked]


def _list_questions(ctx: SharedCommandContext, game: AnyGame, fight: AnyFight) -> None:
    report = ctx.report
    report.private = True
    report.fact(questions=[question.id for question in fight.questions])
    if not fight.questions:
        report.lead(say("question.none"))
        return
    report.lead(say("question.count", count=len(fight.questions)))
    rows = {
        str(each.id): say(
            "question.row", id=each.id, question=game.scene.describe_question(fight, each)
        )
        for each in fight.questions[:MOST_CHOICES]
    }
    for row in rows.values():
        report.add(row)
    choices = tuple((row, action(Dropping, questions=number)) for number, row in rows.items())
    report.offer(
        Button(say("question.choose"), choices=choices, repeatable=True),
        Button(
            say("question.drop_all"),
            action(Dropping, questions=ALL[0]),
            style="danger",
            this_turn=True,
        ),
    )
