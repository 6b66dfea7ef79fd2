"""A character's sheet, with a menu of the skills that are rolled."""

from collections.abc import Iterator

from bot.combat.pages import Page, overview_page
from bot.combat.rules import ChannelRules
from bot.rulesets.halo.controls import skill_rolls
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.sheet import HaloFighter


def pages_of(rules: ChannelRules, hero: HaloFighter) -> Iterator[Page]:
    yield overview_page(GAME.sheet.describe(rules, hero.stats), list(skill_rolls(hero)))
