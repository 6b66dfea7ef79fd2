"""`/char show`: a sheet, a page at a time."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from bot.arguments import WORD, Number, Word, option, pick
from bot.arguments.names import join_words
from bot.combat import effects
from bot.combat.buttons import MOST_CHOICES, Action, Button, action
from bot.combat.fight import AnyFighter
from bot.combat.pages import Page, overview_page
from bot.commands.char.sheets import Naming, fighters_of, named_or_active, report_sheet
from bot.commands.party.journal import journal_lines
from bot.commands.wording import say
from bot.framework import command
from bot.framework.party import Hero
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import EVERYONE, Value, dots
from grammar.command import quote


class Browsing(Naming):
    page = option("seite page", WORD, help="sheet_page")


@command("char show", Browsing, private=True, reads_only=True)
def show(ctx: SharedCommandContext, args: Browsing) -> None:
    word = join_words(args.character) if args.character else args.actor
    hero = ctx.party.named(word) if word else Hero(ctx.speaker.id, named_or_active(ctx))
    sheet, report = hero.sheet, ctx.report
    fighting = fighters_of(ctx, sheet, hero.owner)
    pages = list(_pages(ctx, hero, fighting))
    at = _position(pages, args.page) if args.page else 0
    page = pages[at]
    report.lead(dots((sheet.name, page.title if at else "")))
    report.replaces_pressed = args.page is not None
    if at:
        for line in page.lines:
            report.add(line)
    else:
        report_sheet(ctx, sheet, page.lines)
        for line in effect_lines(ctx, hero):
            report.add(line)
    report.fact(name=sheet.name, page=at + 1, pages=len(pages))
    if fighting:
        report.add(say("char.is_fighting", name=quote(sheet.name)))
    is_own = hero.owner == ctx.speaker.id
    rolls = tuple((label, sent if is_own else _secret(sent)) for label, sent in page.rolls)
    label = say("page.roll" if is_own else "page.roll_in_secret")
    report.offer(Button(label, choices=rolls, repeatable=True), _page_menu(sheet.name, pages, at))


def effect_lines(ctx: SharedCommandContext, hero: Hero) -> Iterator[Value]:
    game = ctx.games.of(hero.sheet)
    for effect in hero.sheet.effects:
        rounds = effects.rounds_ahead(effect)
        duration = say("fight.lasts", rounds=rounds) if rounds else ""
        yield dots((effect.name, effects.numbers(game, effect, EVERYONE), duration))


def _pages(ctx: SharedCommandContext, hero: Hero, fighting: Sequence[AnyFighter]) -> Iterator[Page]:
    sheet, actor = hero.sheet, hero.as_fighter()
    if fighting:  # `als:` then takes the fighter's name, which may be another.
        actor.name = fighting[0].name
    game = ctx.games.of(sheet)
    if (plugin := ctx.games.plugin_of(game)) and plugin.pages:
        yield from plugin.pages(ctx.rules, actor)
    else:
        yield overview_page(game.sheet.describe(ctx.rules, sheet.stats))
    if journal := journal_lines(ctx, sheet):
        yield Page("notizen notes", say("page.journal"), journal)


def _position(pages: Sequence[Page], word: Word) -> int:
    """By its number, or the first of that name."""
    if word.text.isdecimal():
        return Number(1, len(pages)).read(word) - 1
    firsts = {name: at for at, page in reversed([*enumerate(pages)]) for name in page.names.split()}
    return pick(word, firsts.items(), say("page.what"))


def _secret(sent: Action) -> Action:
    return structs.replace(sent, text=f"{sent.text} {Browsing.secret.names[0]}")


def _page_menu(name: str, pages: Sequence[Page], at: int) -> Button:
    """The other pages; of more than a menu holds, those around this one."""
    others = [
        (page.title, action(Browsing, character=name, page=position + 1))
        for position, page in enumerate(pages)
        if position != at
    ]
    first = max(0, min(at - MOST_CHOICES // 2, len(others) - MOST_CHOICES))
    choices = tuple(others[first : first + MOST_CHOICES])
    return Button(say("page.turn"), choices=choices, repeatable=True)


@show.suggests
def _names(ctx: SharedCommandContext) -> Iterator[str]:
    return (quote(hero.sheet.name) for hero in ctx.party.within_reach())
