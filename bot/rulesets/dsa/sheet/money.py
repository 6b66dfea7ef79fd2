"""The coins of the Mittelreich."""

from bot.combat.journal import Coin

COINS = (
    Coin("dukaten ducats dukat d", 1000),
    Coin("silber silver silbertaler s", 100),
    Coin("heller heller h", 10),
    Coin("kreuzer kreuzer k"),
)
