"""A GM's saved opponents. They are sheets like any other, which nobody has to make active."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.arguments import NAME, WORD, find, flag, fold, leftovers, positional
from bot.arguments.kinds import LONGEST_NAME
from bot.arguments.names import likeliest
from bot.combat.buttons import MOST_CHOICES, Button, action, fix_action
from bot.combat.game import AnyGame
from bot.combat.health import in_numbers
from bot.combat.importers import Imported
from bot.commands.limits import MOST_SHEETS
from bot.commands.stat_blocks.pasted import Pasting
from bot.commands.wording import say
from bot.framework.document_kinds import SHEET, Sheet
from bot.framework.documents import owned_key
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import GM_ONLY, Refusal, commas, dots
from grammar.command import quote

MOST_SIMILAR = 3


class New(Pasting):
    """What `/char new` takes."""

    game = positional("spiel game", WORD)
    name = positional("name", NAME)
    values = leftovers("werte values")
    for_bestiary = flag("bestiarium bestiary")


def save_button(game: AnyGame, args: Pasting, name: str | None) -> Button:
    """For what was pasted into a fight."""
    sent = action(
        New, game=game.id, name=name, for_bestiary=True, grade=args.grade, block=args.block
    )
    return Button(say("bestiary.save"), sent, audience=GM_ONLY)


def save(ctx: SharedCommandContext, game: AnyGame, opponents: Sequence[Imported[Any]]) -> None:
    """Each replaces a sheet of its name, and gets a line in the reply."""
    user, report = ctx.speaker.id, ctx.report
    keys = {owned_key(user, each.name) for each in opponents}
    owned = set(ctx.documents.stored.keys(SHEET.name, f"{user}/"))
    if len(keys | owned) > MOST_SHEETS:
        raise Refusal(say("limit.owned", most=MOST_SHEETS))
    if len(owned) <= 1:  # An only sheet is active unasked, and no opponent is to change that.
        ctx.sheets.activate(ctx.sheets.active())
    report.lead(say("bestiary.saved", count=len(opponents)), "success")
    for number, opponent in enumerate(opponents):
        key, name = owned_key(user, opponent.name), opponent.name
        earlier = ctx.documents.get(SHEET, key)
        if earlier and earlier.game != game.id:
            raise Refusal(say("char.exists", name=name))
        if earlier:
            earlier.stats = opponent.stats
        else:
            sheet_id = f"{ctx.invocation.id}-{number}"
            ctx.documents.put(SHEET, key, Sheet(game.id, name, opponent.stats, id=sheet_id))
        life = in_numbers(game.health.status(ctx.rules, opponent.stats))
        report.add(dots((say("bestiary.replaced" if earlier else "bestiary.row", name=name), life)))
        for note in opponent.notes:
            report.warn(note)
    report.add(say("bestiary.use", name=quote(opponents[0].name)))
    report.fact(game=game.id, names=[each.name for each in opponents])


def with_own_names(opponents: Sequence[Imported[Any]]) -> list[Imported[Any]]:
    """Of two with one name, the second gets a number."""
    taken: set[str] = set()
    named = []
    for opponent in opponents:
        name, number = opponent.name, 1
        while fold(name) in taken:
            number += 1
            name = f"{opponent.name[: LONGEST_NAME - 4]} {number}"
        taken.add(fold(name))
        named.append(replace(opponent, name=name))
    return named


def show(ctx: SharedCommandContext, game: AnyGame, adding: type[Pasting]) -> None:
    """Lists the speaker's sheets of this game, with a menu that adds one to the fight."""
    names = [sheet.name for sheet in ctx.sheets.all(game)]
    report = ctx.report
    report.lead(say("bestiary.count", count=len(names)) if names else say("bestiary.empty"))
    report.add(commas(names))
    report.add(say("bestiary.how"))
    report.fact(names=names)
    choices = tuple((name, action(adding, sheet=name)) for name in names[:MOST_CHOICES])
    report.offer(Button(say("bestiary.menu"), choices=choices, repeatable=True))


def point_out_similar(
    ctx: SharedCommandContext, game: AnyGame, name: str, adding: type[Pasting]
) -> None:
    """For a fighter that has come without a sheet, and without hit points."""
    sheets = [(sheet.name, sheet) for sheet in ctx.sheets.all(game)]
    names = [each for each, _ in find(name, sheets)] or likeliest(name, dict(sheets))
    if names := names[:MOST_SIMILAR]:
        ctx.report.warn(say("bestiary.similar", names=commas(names)), audience=GM_ONLY)
    for each in names:
        label, sent = say("fight.as_copy", name=each), fix_action(adding, sheet=each)
        ctx.report.offer(Button(label, sent, audience=GM_ONLY, speaker_only=True))
