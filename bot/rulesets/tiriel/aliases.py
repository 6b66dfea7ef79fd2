"""The other names of Tiriel's commands, and the sentences that stand for them."""

from bot.framework.aliases import ATTACK, DEFEND, SHOOT, STRIKE, Aliases
from bot.framework.sentences import likely, sure

_CHECK = (
    r"(?:(?:probe|check) (?:auf )?)?(?P<name>stärke|strength|wahrnehmung|perception|klettern|"
    r"climb(?:ing)?|schleichen|stealth|intelligenz|intelligence|konstitution|constitution|"
    r"charisma|willenskraft|geschicklichkeit)(?:s?-?probe| check)?"
)

_SENTENCES = (
    sure(
        "tiriel defend",
        r"(?:de[rn] )?(?:angriff|attack)(?: war| was| von| of)? (?P<total>[0-9]+)",
        "tiriel defend against:{total}",
    ),
    # The rules know no such checks, so it is a plain roll, and the table says which way.
    likely(
        "tiriel",
        rf"{_CHECK} (?:gegen|vs|against) (?P<value>[0-9]+)",
        "roll 1d20>={value} # {name}",
        "roll 1d20<={value} # {name}",
    ),
    likely("tiriel", rf"{_CHECK}(?P<bonus>(?: [+-] ?[0-9]+)?)", "roll 1d20{bonus} # {name}"),
)

ALIASES = Aliases(
    worth={2: "behind"},
    verbs={
        "tiriel": {
            "attack": f"angriff {STRIKE}",
            "defend": "abwehr abwehren verteidigen verteidigung parade parieren parry dodge",
            "target": "ziel",
            "move": "bewegen bewegung gehen laufen",
            "dexterity": "geschick",
            "critical": "kritisch",
        }
    },
    implied={"tiriel move": "ran heran tempo up closer pace"},
    by_game={"tiriel attack": f"{ATTACK} {SHOOT}", "tiriel defend": DEFEND},
    sentences=_SENTENCES,
)
