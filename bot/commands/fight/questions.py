"""`/fight drop`: the GM's way out of questions that nobody is going to answer."""

from collections.abc import Sequence
from typing import Any

from bot.arguments import Arguments, Word, fold, words
from bot.calls import Access, Call
from bot.commands.book import book, say
from bot.commands.fight.naming import ALL, fighter_names, take_names
from bot.table.actors import presence_of
from bot.table.fight import AnyFight, Question
from bot.table.game import AnyGame
from bot.table.offers import MOST_CHOICES, Offer, action
from bot.wording import EVERYONE, GM_ONLY, Refusal


class Dropping(Arguments):
    questions = words("was what")


@book.command("fight drop", Dropping, access=Access.GM, fixable=False, in_the_open=True)
def drop(call: Call, args: Dropping) -> None:
    game, fight = call.any_fight(even_paused=True)
    if not args.questions and not args.targets:
        _list_questions(call, game, fight)
        return
    if not fight.questions:
        raise Refusal(say("question.none"))
    if not (dropped := _meant(call, fight, args.questions)):
        raise Refusal(say("question.no_such"))
    audiences = [presence_of(fight.fighter(question.fighter)) for question in dropped]
    for question, audience in zip(dropped, audiences, strict=True):
        line = say("question.struck", question=game.describe_question(fight, question))
        call.report.add(line, audience=audience)
    fight.questions = [question for question in fight.questions if question not in dropped]
    call.report.private = EVERYONE not in audiences
    call.report.fact(GM_ONLY, dropped=len(dropped))
    call.report.lead(say("question.dropped"))


drop.suggests(fighter_names)


def _meant(call: Call, fight: AnyFight, named: Sequence[Word]) -> list[Question[Any]]:
    """All of them, those with the given numbers, or those put to the named fighters."""
    if any(fold(word.text) in ALL for word in named):
        return list(fight.questions)
    if named and all(word.text.isdecimal() for word in named):
        numbers = {word.text for word in named}
        return [question for question in fight.questions if str(question.id) in numbers]
    asked = {fighter.id for fighter in take_names(call, fight, named)}
    return [question for question in fight.questions if question.fighter in asked]


def _list_questions(call: Call, game: AnyGame, fight: AnyFight) -> None:
    report = call.report
    report.private = True
    report.fact(questions=[question.id for question in fight.questions])
    if not fight.questions:
        report.lead(say("question.none"))
        return
    report.lead(say("question.count", count=len(fight.questions)))
    rows = {
        str(each.id): say("question.row", id=each.id, question=game.describe_question(fight, each))
        for each in fight.questions[:MOST_CHOICES]
    }
    for row in rows.values():
        report.add(row)
    choices = tuple((row, action("fight drop", number)) for number, row in rows.items())
    report.offer(
        Offer(say("question.choose"), choices=choices, repeatable=True),
        Offer(say("question.drop_all"), action("fight drop all"), style="danger", this_turn=True),
    )
