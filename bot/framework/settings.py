"""The settings that every request reads, whatever the game."""

from bot.arguments import NAME, SWITCH, Choice
from bot.combat.rules import Setting
from bot.framework.wording import say
from bot.wording import Language

LANGUAGE: Setting[Language | None] = Setting(
    say,
    "sprache language",
    Choice({"de de deutsch german": "de", "en en englisch english": "en", "auto": None}),
    None,
)
TYPED_DICE = Setting(say, "eigene-würfel typed-dice", SWITCH, True)
FLOW = Setting(say, "ablauf flow", SWITCH, True)
#: Set by `/gm role` alone, which asks for more than other settings do.
GM_ROLE = Setting(say, "role", NAME, "")
