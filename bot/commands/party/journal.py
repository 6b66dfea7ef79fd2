"""`/party book` and `/char note`: experience, money and notes."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.arguments import Arguments, Kind, Number, Word, fold, leftovers, not_found, option
from bot.arguments.binding import split
from bot.arguments.everyday import ALL
from bot.arguments.names import join_words
from bot.combat.checks import about
from bot.combat.journal import LONGEST_NOTE, MOST_NOTES, Coin, in_coins
from bot.commands.char.sheets import named_or_active
from bot.commands.fight.no_fight import game_in_play
from bot.commands.wording import say
from bot.framework import command
from bot.framework.document_kinds import Sheet
from bot.framework.party import Hero
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import EVERYONE, Refusal, Value, dots
from grammar.command import quote

_AMOUNT = Number(-1_000_000, 1_000_000)


class Booking(Arguments):
    names_and_coins = leftovers("wer+geld who+money")
    experience = option("ap xp ep", _AMOUNT, 0)


class Noting(Arguments):
    note = leftovers("notiz note")
    struck = option("weg remove", Number(1, MOST_NOTES))


def _coins(ctx: SharedCommandContext, sheet: Sheet[Any]) -> Sequence[Coin]:
    return ctx.games.of(sheet).sheet.coins


def savings(ctx: SharedCommandContext, sheet: Sheet[Any]) -> list[Value]:
    """Its experience and its money, as far as it has any."""
    journal, found = sheet.journal, list[Value]()
    if journal.experience:
        found.append(say("journal.experience", all=journal.experience, left=journal.unspent))
    if journal.money:
        found.append(in_coins(_coins(ctx, sheet), journal.money))
    return found


def journal_lines(ctx: SharedCommandContext, sheet: Sheet[Any]) -> list[Value]:
    notes = enumerate(sheet.journal.notes, 1)
    return [*savings(ctx, sheet), *(say("journal.note", number=n, text=text) for n, text in notes)]


def _coin_keys(ctx: SharedCommandContext, text: str) -> dict[str, Kind[Any]]:
    """Without the abbreviations, which could as well begin a hero's name."""
    coins = (coin for game in ctx.registry.games.values() for coin in game.sheet.coins)
    return {fold(name): _AMOUNT for coin in coins for name in coin.names.split() if len(name) > 2}


@command("party book", Booking, always_public=True, keys=_coin_keys)
def book(ctx: SharedCommandContext, args: Booking) -> None:
    paid = [word for word in args.names_and_coins if word.key is not None]
    if not (paid or args.experience):
        raise Refusal(say("journal.book_what"))
    heroes = _booked(ctx, args)
    for hero in heroes:
        sheet, journal = hero.sheet, hero.sheet.journal
        coins = _coins(ctx, sheet)
        money = sum(_worth(coins, word) for word in paid)
        if journal.money + money < 0:
            has = in_coins(coins, journal.money)
            raise Refusal(say("journal.too_poor", who=sheet.name, has=has))
        if journal.unspent + args.experience < 0:
            has = say("journal.points", amount=journal.unspent)
            raise Refusal(say("journal.too_poor", who=sheet.name, has=has))
        journal.money += money
        journal.unspent += args.experience
        journal.experience += max(0, args.experience)
        now = dots(savings(ctx, sheet) or [in_coins(coins, 0)])
        ctx.report.add(about(hero.as_fighter(), now))
    points = say("journal.points_booked", amount=args.experience) if args.experience else ""
    sum_ = say("journal.paid" if money < 0 else "journal.received", sum=in_coins(coins, abs(money)))
    booked = dots((points, sum_ if paid else ""))
    ctx.report.lead(say("journal.each", booked=booked) if len(heroes) > 1 else booked)
    journals = {hero.sheet.name: hero.sheet.journal for hero in heroes}
    ctx.report.fact(
        experience={name: each.experience for name, each in journals.items()},
        unspent={name: each.unspent for name, each in journals.items()},
        money={name: each.money for name, each in journals.items()},
    )


def _booked(ctx: SharedCommandContext, args: Booking) -> list[Hero]:
    """Those who are named; else for the server's GMs the party, and for others their own hero."""
    bare = [word for word in args.names_and_coins if word.key is None]
    is_one_name = len(bare) > 1 and ctx.party.knows(join_words(bare))
    names = [*([join_words(bare)] if is_one_name else bare), *args.targets, args.actor]
    named = [ctx.party.named(word) for word in names if word and word.text not in ALL]
    if named:
        return list({id(hero.sheet): hero for hero in named}.values())
    party = ctx.party.members() if ctx.rights.may_use_party else ()
    return list(party) or [Hero(ctx.speaker.id, named_or_active(ctx))]


def _worth(coins: Sequence[Coin], word: Word) -> int:
    by_name = {name: coin for coin in coins for name in coin.names.split()}
    if (coin := by_name.get(fold(word.key or ""))) is None:
        raise not_found(word, [*by_name, *Booking.experience.names], say("what.option"), word.key)
    return coin.worth * _AMOUNT.read(word)


@book.suggests
def _heroes_and_coins(ctx: SharedCommandContext) -> Iterator[str]:
    yield from (f"{coin.names.split()[0]}:" for coin in game_in_play(ctx).sheet.coins)
    yield from (quote(hero.sheet.name) for hero in ctx.party.within_reach())


@command("char note", Noting, private=True, fixable=False)
def note(ctx: SharedCommandContext, args: Noting) -> None:
    sheet, report = named_or_active(ctx), ctx.report
    notes = sheet.journal.notes
    report.secrecy = EVERYONE  # In a note, "geheim" and "blind" are just words.
    own_keys = {*Noting.actor.names, *Noting.struck.names}
    words = [word.typed for word in split(ctx.text).words if fold(word.key or "") not in own_keys]
    text = " ".join(words)
    if args.struck:
        if args.struck > len(notes):
            raise Refusal(say("journal.no_such_note", number=args.struck))
        del notes[args.struck - 1]
    if len(text) > LONGEST_NOTE or (text and len(notes) >= MOST_NOTES):
        raise Refusal(say("journal.too_much", most=MOST_NOTES, longest=LONGEST_NOTE))
    notes += [text] if text else []
    report.lead(dots((sheet.name, say("page.journal"))))
    for line in journal_lines(ctx, sheet) or [say("journal.empty")]:
        report.add(line)
    report.fact(notes=list(notes))
