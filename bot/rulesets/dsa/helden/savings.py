"""A hero's Abenteuerpunkte and purse."""

import re

from bot.arguments import fold
from bot.combat.journal import Journal
from bot.rulesets.dsa.helden.document import Node
from bot.rulesets.dsa.sheet.money import COINS
from bot.rulesets.dsa.wording import say
from bot.wording import Value, commas

MOST_COINS_READ = 100


def _count(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,6}", text) else 0


def read_journal(hero: Node, notes: list[Value]) -> Journal:
    """Coins of other realms are only named in a note: the file gives no rate of exchange."""
    worth = {name: coin.worth for coin in COINS for name in coin.names.split()}
    money, foreign = 0, []
    for coin in list(hero.all("muenze"))[:MOST_COINS_READ]:
        count = _count(coin["anzahl"])
        if coin["waehrung"] == "Mittelreich" and fold(coin["name"]) in worth:
            money += count * worth[fold(coin["name"])]
        elif count:
            foreign.append(f"{count} {coin['name']}")
    if foreign:
        notes.append(say("import.foreign_coins", coins=commas(foreign)))
    earned, unspent = (
        _count(hero.first(tag)["value"]) for tag in ("abenteuerpunkte", "freieabenteuerpunkte")
    )
    return Journal(earned, unspent, money)
