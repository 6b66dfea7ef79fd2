"""Sentences that bring fighters into the fight."""

from bot.commands.sentences.words import CAPITAL, FIGHT, MY, NEW
from bot.framework.sentences import REST, likely, sure

_FOE = r"(?:gegner|monster|feind|nsc|npc|enemy|opponent)"
_HOW_MANY = r"(?:(?P<count>[0-9]+) |eine?[nr]? |an? |one )?"
_MORE = r"(?:weitere[nrs]?|more)"

SENTENCES = (
    # /fight add mich
    sure("fight, fight add", r"(?:m?ich|me|myself)(?: (?:dazu|hinzu|hinzufügen))?", "fight join"),
    # /fight count me in
    sure("fight", r"(?:ich )?bin dabei|(?:i'?m|i am|count me) in", "fight join"),
    sure("fight join", rf"(?:{MY}{FIGHT}|m?ich|me)", "fight join"),  # /fight join the fight
    sure("fight join", r"(?:mit|with) <sheet>", "fight join {sheet}"),  # /fight join mit Mara
    sure(  # /fight 2 Orks dazu
        "fight",
        rf"(?!m?ich )(?P<new>(?:[0-9]+ )?[^\W\d_]+) (?:dazu|hinzu|hinzufügen){REST}",
        "fight add {new}{rest}",
    ),
    sure(  # /fight neuer Gegner: Troll le:40 ini:3
        "fight",
        rf"{NEW}{_FOE}:? (?P<new>{CAPITAL}[^\W\d_]{{3,}}{REST})",
        "fight add {new}",
    ),
    sure(  # /fight add noch zwei Orks
        "fight add",
        r"(?P<before>(?:noch |another )?)<number> (?P<new>[^\W\d_]{3}.*)",
        "fight add {before}{number} {new}",
    ),
    sure(  # /fight add Ork wie Ork 1
        "fight add",
        rf"(?:noch |another )?(?P<new>[^:]+) (?:wie|like) <who>{REST}",
        "fight add {new} copy:{who}{rest}",
    ),
    *(
        # /fight add noch 2 Orks
        sure("fight add", pattern + REST, "fight add {count} {kind} copy:{kind}{rest}")
        for pattern in (
            rf"(?:noch|no|another|verstärkung:?|reinforcements?:?) {_HOW_MANY}(?:{_MORE} )?<kind>",
            rf"{_HOW_MANY}{_MORE} <kind>",
            rf"{_HOW_MANY}<kind> (?:mehr|more|again|nochmal)",
        )
    ),
    sure(  # /fight add copy of Goblin 1
        "fight add",
        rf"(?:an? |eine )?(?:kopie|copy) (?:von |vom |of )?<who>{REST}",
        "fight add copy:{who}{rest}",
    ),
    sure(  # /fight clone Goblin 1
        "fight",
        rf"(?:copy|clone|duplicate|kopieren|klonen|duplizieren) <who>{REST}",
        "fight add copy:{who}{rest}",
    ),
    # /fight noch ein Gegner
    sure("fight", rf"(?:noch|another|{_HOW_MANY}{_MORE}) (?:\w+ )?<kind>", "fight add {text}"),
    # /fight add noch 2 Trolle
    sure("fight add", r"(?:noch|another|no(?= [0-9]+ [^\W\d_]+$)) (?P<new>.+)", "fight add {new}"),
    # /fight add 2 more grunts hidden
    sure("fight add", r"(?P<n>\w+) (?-i:weitere[nrs]?|more) (?P<new>.+)", "fight add {n} {new}"),
    # /fight add einen Troll
    sure("fight add", r"(?:eine?n?|(?-i:an?)) (?P<new>[^\W\d_]{3,}(?: .*)?)", "fight add {new}"),
    likely("fight", r"[0-9]+ <plural>" + REST, "fight add {text}"),  # /fight 2 Wölfe le:9 ini:1
    # /fight add 2 Orks
    sure("fight add", rf"(?P<count>[0-9]+) <plural>{REST}", "fight add {count} {plural}{rest}"),
)
