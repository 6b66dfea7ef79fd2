"""A hero's sheet by page: attributes, weapons, talents, spells and traits."""

from collections.abc import Iterator, Mapping

from bot.arguments import fold
from bot.combat.buttons import Action, Entry, action
from bot.combat.pages import Page, listing_pages, overview_page
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.arguments import AttackArgs, ShotArgs
from bot.rulesets.dsa.commands.checks import CheckArgs
from bot.rulesets.dsa.kinds import ATTRIBUTES
from bot.rulesets.dsa.magic import book
from bot.rulesets.dsa.magic.arguments import SpellArgs
from bot.rulesets.dsa.sheet import describe
from bot.rulesets.dsa.state import DsaFighter, Talent
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Value


def pages_of(rules: ChannelRules, hero: DsaFighter) -> Iterator[Page]:
    stats = hero.stats
    attributes = [
        (Joined((name, stats.attributes[name])), action(CheckArgs, what=name, actor=hero))
        for name in ATTRIBUTES
        if name in stats.attributes
    ]
    yield overview_page(list(describe.overview(rules, stats)), attributes)
    if weapons := list(describe.weapons(rules, stats)):
        yield Page("waffen weapons", say("page.weapons"), weapons, list(_attacks(hero)))
    talents = _checks(hero, stats.talents, CheckArgs)
    yield from listing_pages("talente talents", say("page.talents"), talents)
    spells = _checks(hero, stats.spells, SpellArgs)
    learnt = set(map(fold, stats.spells))
    spells += [  # Liturgies have no value of their own.
        (name, "", action(SpellArgs, what=name, actor=hero))
        for name in sorted(book.names(stats), key=fold)
        if fold(name) not in learnt
    ]
    yield from listing_pages("zauber spells liturgien liturgies", say("page.spells"), spells)
    traits = [(name, "", None) for name in sorted(stats.abilities, key=fold)]
    yield from listing_pages("fertigkeiten traits sf", say("page.traits"), traits)


def _attacks(hero: DsaFighter) -> Iterator[Entry]:
    for kind, items, arguments in (
        ("AT", hero.stats.weapons, AttackArgs),
        ("FK", hero.stats.missiles, ShotArgs),
    ):
        for item in (each for each in items if not each.broken):
            yield Joined((kind, item.name)), action(arguments, weapon=item.name or None, actor=hero)


def _checks(
    hero: DsaFighter, entries: Mapping[str, Talent], arguments: type[CheckArgs | SpellArgs]
) -> list[tuple[str, Value, Action | None]]:
    """One without its three attributes, such as a combat talent, is listed but not rolled."""

    def roll(name: str) -> Action | None:
        can_roll = len(entries[name].attributes) == 3
        return action(arguments, what=name, actor=hero) if can_roll else None

    return [(name, entries[name].value, roll(name)) for name in sorted(entries, key=fold)]
