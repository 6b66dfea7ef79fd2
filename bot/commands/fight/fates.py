"""Marking a fighter as dead, fled or surrendered, and taking that back."""

from collections.abc import Sequence

from bot.arguments import SWITCH, Word
from bot.combat import fields, turns
from bot.combat.assignments import assign
from bot.combat.fields import Field
from bot.combat.fight import AnyFight, AnyFighter, Fate
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.commands.wording import say
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, commas


def _switch(names: str, fate: Fate | None) -> Field[AnyFighter, bool]:
    """`fled` marks a fighter, and `fled:off` takes that mark back but no other."""

    def store(fighter: AnyFighter, is_on: bool) -> None:
        if is_on or fighter.fate is fate:
            fighter.fate = fate if is_on else None

    return Field(names, SWITCH, lambda fighter: fighter.fate is fate, store)


FIELDS = [
    _switch("tot dead", Fate.DEAD),
    _switch("geflohen fled flieht flees", Fate.FLED),
    _switch("ergeben surrendered aufgegeben surrenders", Fate.SURRENDERED),
    _switch("zurück back", None),
]


def split_marks(game: AnyGame, values: Sequence[Word]) -> tuple[list[Word], list[Word]]:
    """The words that set a fate, and the others. A game's own value of the same name wins."""
    marks: list[Word] = []
    others: list[Word] = []
    for word in values:
        name = Word(word.key or word.text)
        is_games = fields.is_value([*game.sheet.fields, *game.scene.fields], name)
        (marks if fields.is_value(FIELDS, name) and not is_games else others).append(word)
    if len(marks) > 1:
        raise Refusal(say("fate.only_one"), marks[1])
    return marks, others


def mark(
    ctx: SharedCommandContext,
    game: AnyGame,
    fight: AnyFight,
    subjects: Sequence[AnyFighter],
    marks: Sequence[Word],
) -> None:
    """Set the fates and tell of them. The hidden get a line of their own, out of the count."""
    changed = []
    for fighter in subjects:
        earlier = fighter.fate
        assign(FIELDS, fighter, marks)
        if fighter.fate is not earlier:
            turns.apply_fate(game, fight, fighter)
            changed.append(fighter)
    if not changed:
        first = subjects[0]
        if first.fate is None and status_of(game, ctx.rules, first).is_down:
            raise Refusal(say("fate.down_by_values", who=first), marks[0])
        raise Refusal(say("fate.unchanged", who=commas(subjects)), marks[0])
    announce(ctx, changed, changed[0].fate)
    for fighter in (each for each in changed if each.fate is None):
        if status_of(game, ctx.rules, fighter).is_down:
            ctx.report.add(say("fate.still_down", who=fighter))
        if fight.board and fighter.id not in fight.board.tokens:
            ctx.report.add(say("fate.off_the_map", who=fighter))


def announce(ctx: SharedCommandContext, fighters: Sequence[AnyFighter], fate: Fate | None) -> None:
    key = f"fate.{fate or 'back'}"
    seen = [each for each in fighters if not each.hidden]
    headlined = seen or fighters[:1]
    ctx.report.lead(say(key, who=commas(headlined), count=len(headlined)))
    for fighter in fighters:
        if fighter not in headlined:
            ctx.report.add(say(key, who=fighter, count=1))
        ctx.report.fact(fighter.visible_to, name=fighter.name, fate=fate and fate.value)


def says_dead(values: Sequence[Word]) -> bool:
    """Whether a game's own `dead` is being switched on, which is news just the same."""
    return any(
        fields.is_value(FIELDS[:1], Word(word.key or word.text))
        and (word.key is None or SWITCH.read(word))
        for word in values
    )
