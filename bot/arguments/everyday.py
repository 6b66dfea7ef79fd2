"""The everyday words that people put between and beside a command's own, for all games.

A word here counts only where the command gives it no meaning itself.
"""

import re
from collections.abc import Mapping

from bot.arguments.folding import exact_form, fold, folded_set


def _by_word(table: Mapping[str, str]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for words, meant in table.items():
        for word in words.split():
            names.setdefault(fold(word), []).extend(map(fold, meant.split()))
    return names


ARTICLES = folded_set("der die das den dem des ein eine einen einem einer the a an my mein meinem")
#: Where a command has no place for one of these, it is passed over.
NOISE = ARTICLES | folded_set(
    "bitte please jetzt now meine meinen meiner sein seine seinen seinem seiner ihr ihre ihrem his "
    "her its mich mir me wurf roll würfeln probe check test "
    "kampf fight combat karte map charakter character"
)
MYSELF = folded_set("ich mich mir me myself i")
ALL = ("alle", "all")
BOTH = ("beide", "beiden", "both")
ORDINALS = {
    stem + ending: str(number)
    for number, stem in enumerate(("erst", "zweit", "dritt", "viert", "fünft"), 1)
    for ending in ("e", "en", "em", "er")
} | {word: str(n) for n, word in enumerate(("first", "second", "third", "fourth", "fifth"), 1)}
#: "Elf" is more often a people.
NUMBERS = {
    word: str(number)
    for words in (
        "eins zwei drei vier fünf sechs sieben acht neun zehn - zwölf",
        "one two three four five six seven eight nine ten eleven twelve",
    )
    for number, word in enumerate(words.split(), 1)
    if word != "-"
} | {"zwanzig": "20", "twenty": "20"}
#: These may also stand before a bare number.
BEFORE_NUMBERS = folded_set("mit with für for")
#: After a modifier, these say what it is for.
CAUSES = folded_set("für for durch from")
#: These may stand before an amount of damage or healing.
BEFORE_AMOUNTS = folded_set("um by takes nimmt bekommt erleidet")
#: These may stand between an option and its number.
BEFORE_VALUES = frozenset(("auf", "to", "von", "of", "="))
#: Between two cells, these would say more than a list of them does.
DIRECTIONS = folded_set("nach zu zum zur to")
#: As the first word of a roll, these are never part of a name.
OPENERS = folded_set("auf on for für mit with")
FILLERS = (
    ARTICLES
    | folded_set("meine meinen meiner seinem seiner ihrem ihrer his her its")
    | BEFORE_NUMBERS
    | BEFORE_AMOUNTS
    | DIRECTIONS
    | folded_set("am ans aufs beim")
    | folded_set(
        "auf gegen und von vom in im ins aus bei at on against vs versus and from into using"
    )
)

#: These only say again what the command does: `/pf save will save`.
ROLL_WORDS = folded_set("attack angriff attacke check probe save roll throw würfeln")
#: What people call a game, beside its id and the start of its title.
GAME_TITLES = {
    exact_form(title): game
    for game, titles in {
        "dsa": "Das Schwarze Auge, The Dark Eye, DSA 4.1, DSA 4",
        "pf": "Pathfinder 1e, Pathfinder 1, Pathfinder 1st, PF1, PF1e",
        "mech": "Classic BattleTech",
        "dsa5": "DSA 5, Das Schwarze Auge 5",
        "dnd5": "D&D 5e, D&D 5, D&D 5th, DnD 5e, DnD 5, DnD 5th, DnD, 5e, Dungeons and Dragons",
        "coc7": "Cthulhu, Call of Cthulhu, CoC, CoC 7",
        "sr5": "Shadowrun 5, SR 5",
        "swade": "Savage Worlds",
    }.items()
    for title in titles.split(", ")
}

#: Whether each makes a roll harder.
DIFFICULTY = {
    **dict.fromkeys(folded_set("erschwert erschwernis erschwerung harder malus penalty"), True),
    **dict.fromkeys(folded_set("erleichtert erleichterung easier"), False),
}
#: These may stand before a signed modifier.
MODIFIER = folded_set("mod modifikator modifier bonus")
PLUS_AND_MINUS = {"plus": "+", "minus": "-"}

#: A word, and the options that it may stand for. The first that the command has is meant.
SYNONYMS = _by_word(
    {
        "hp lp le lep leben lebenspunkte lebensenergie health life hitpoints": "le lp hp",
        "trefferpunkte": "tp hp",
        "astralenergie mana": "asp",
        "ausdauer": "au",
        "init initiative": "ini",
        "ac rk": "abwehr",
        "vs versus gegen against": "ac dc abwehr mw",
        "dc sg schwierigkeit difficulty zielwert": "dc mw",
        "dmg damage schaden": "schaden tp",
        "atk angriff attack attacke": "angriff at",
        "parade parry": "pa",
        "armor armour rüstungsschutz": "rs panzerung",
        "range reichweite distance distanz entfernung abstand": "entfernung distanz",
        "speed geschwindigkeit": "tempo gs",
        "mut courage": "mu",
        "klugheit sagacity": "kl",
        "intuition": "in",
        "charisma": "ch cha",
        "fingerfertigkeit": "ff",
        "gewandtheit": "ge",
        "konstitution constitution": "ko",
        "körperkraft": "kk",
        "stärke strength": "kk str",
        "magieresistenz": "mr",
        "behinderung": "be",
        "talentwert": "taw",
        "ws": "wucht",
        "team partei": "seite",
        "menge": "anzahl",
        "alle all everyone": "gruppe",
        "heimlich privat private privately secretly hidden versteckt verborgen": "geheim",
        "flanked flankiert flankieren": "flanking",
        "gezielt aimed": "zone",
    }
)

METRES = folded_set("m meter metern meters metre metres schritt schritte paces")
#: What may follow a number, and the options that it is then meant for. So may `METRES`.
UNITS = _by_word(
    {
        "kr kampfrunde kampfrunden runde runden round rounds rd rds rnd rnds": "runden",
        "feld felder feldern hex hexe hexes hexfelder kästchen square squares": "felder",
        "h stunde stunden hour hours": "stunden",
        "aktion aktionen action actions": "actions",
        "t tonne tonnen ton tons": "tonnen",
        "level levels": "level",
        "asp": "asp",
        "xp ep abenteuerpunkte erfahrungspunkte": "xp punkte",
        "punkt punkte point points": "punkte",
        "schaden damage dmg": "schaden",
        "tp": "tp",
        "sp": "sp",
    }
)
#: What an amount of damage or healing may be counted in.
POINTS = folded_set(
    "sp tp hp lp le lep schaden schadenspunkte damage dmg punkt punkte point points "
    "kästchen box boxes"
)

#: In a comment, these may be meant to keep the roll from the others.
SECRETLY = folded_set(
    "geheim secret verdeckt heimlich secretly privat private privately hidden versteckt whisper"
)
#: And so may these at its end.
FOR_THE_GM = re.compile(
    r"\b(?:für|an|for|to) (?:den |die |the )?(?:meister|spielleit\w+|sl|gm|dm)$"
    r"|\b(?:(?:gm|dm|me) only|nur für mich|only for me)$"
    r"|\b(?:behind the|hinterm|hinter dem) (?:gm |dm )?(?:screen|\w*schirm)$",
    re.IGNORECASE,
)


def is_everyday(text: str) -> bool:
    tables = (
        FILLERS,
        ROLL_WORDS,
        DIFFICULTY,
        MODIFIER,
        PLUS_AND_MINUS,
        SYNONYMS,
        METRES,
        UNITS,
        POINTS,
    )
    return text in NUMBERS or any(fold(text) in table for table in tables)
