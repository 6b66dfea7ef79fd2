"""What every group understands: a verb in another form or place, and small words before it."""

from bot.arguments.chatter import SEPARABLE_PREFIXES
from bot.commands.sentences.words import FIGHT, HERO, IS, LIFE, MY
from bot.framework.sentences import (
    AMOUNT,
    ANY_GAME,
    ANY_GROUP,
    DAMAGE,
    DICE,
    GETS,
    REST,
    WORD,
    likely,
    sure,
)

#: These may open a sentence without adding to it.
_OPENERS = (
    "ich|i|wir|we|bitte|please|jetzt|now|will|möchte|want|to|let's|mache?|make|do|roll|rolls|"
    "würfle|würfel|würfeln|würfelt|auf|for|on|eine?n?|an?|den|die|das|der|the|mein(?:en?)?|my"
)
_BELONGINGS = (
    "asp|schilde?|shields?|gesundheit|health|munition|ammo|waffen|weapons|panzerung|armou?r"
)
_INITIATIVE = (
    rf"(?:ini|init|initiative) (?P<base>{DICE}|[0-9]+)(?: ?(?P<plus>\+) ?(?P<dice>[0-9dw+]+))?"
)
_PREFIXES = "|".join(sorted(SEPARABLE_PREFIXES))

SENTENCES = (
    sure("fight", "", "fight status"),
    sure("char, map, party", "", "{head} show"),
    sure("party", "", "char show"),  # A player may see only their own.
    sure("macro", "", "macro list"),
    sure(ANY_GAME, "", "help {head}"),
    # /map hilfe
    sure(ANY_GROUP, rf"(?:hilfe|help|befehle|commands|\?){REST}", "help {head}{rest}"),
    sure(ANY_GAME, rf"(?:[0-9]+x )?{DICE}(?: ?[+-] ?[0-9]+)*", "roll {text}"),  # /dsa 2w6+3
    # What happens to a fighter is the fight's business.
    # /dsa ich nehme 5 Schaden
    sure(ANY_GAME, rf"(?:<who> )?(?:{GETS} |deal )?{AMOUNT} {DAMAGE}.*", "fight {text}"),
    sure(  # /dsa Ork 1 ist tot
        ANY_GAME,
        rf"<who> (?:{IS}|{GETS}|verlier[et]|loses?|stirbt|dies|flieht|flees)\b.*",
        "fight {text}",
    ),
    sure(ANY_GAME, rf"{MY}(?:{HERO}|werte|stats|status)", "char show"),  # /dsa meine Werte
    sure(ANY_GAME, rf"{MY}(?:{LIFE}|{_BELONGINGS})\??", "char show"),  # /dsa meine AsP?
    sure(  # /dsa meine Talente
        ANY_GAME,
        rf"{MY}(?:talente|fertigkeiten|skills|geld|money|inventar|inventory)",
        "char {text}",
    ),
    sure(  # /dsa AsP -5
        ANY_GAME,
        rf"(?:{LIFE}|asp|aup?) [+-]? ?[0-9]+|[+-][0-9]+ (?:lep?|lp|hp|asp|aup?)",
        "char {text}",
    ),
    sure(  # /pf damage 1d8+3
        ANY_GAME, rf"(?P<word>{DAMAGE}) (?P<dice>{DICE}(?: ?[+-] ?[0-9]+)*)", "roll {dice} # {word}"
    ),
    sure(  # /pf damage 5 to Goblin 1
        ANY_GAME,
        rf"{DAMAGE} (?P<amount>[0-9]+) (?:an|auf|für|to|on) <whom>",
        "fight hit {whom} {amount}",
    ),
    sure(  # /pf end my turn
        ANY_GAME, rf"(?:end|skip) {MY}turn|{MY}zug beenden|next|weiter|fertig|done", "fight {text}"
    ),
    sure("do", _INITIATIVE, "fight set {own} ini:{base}{plus}{dice}"),  # /do init 9+2d6
    # /do init 9+2d6
    likely("do", _INITIATIVE, "fight join ini:{base}{plus}{dice}", "roll {base}{plus}{dice}"),
    # /do initiative
    likely("do", r"(?:roll )?(?:ini|init|initiative)(?: würfeln)?", "fight join", "fight status"),
    # /do 12 dice limit 5
    sure("do", r"(?P<before>(?:.* )?[0-9]+) (?:würfel[n]?|dice)" + REST, "do {before}{rest}"),
    # /do Angeschlagen loswerden
    sure("do", r"(?P<what>\w+) (?P<verb>loswerden|abschütteln)", "do {verb} {what}"),
    # The two halves of a German verb.
    sure(  # /fight greife Ork 2 an
        ANY_GROUP,
        rf"{WORD}(?P<between>(?: .*)?) (?P<prefix>{_PREFIXES})",
        "{head} {prefix}{word}{between}",
    ),
    sure(  # /fight füge Troll hinzu le:30
        ANY_GROUP,
        rf"{WORD}(?P<between> .*?) (?P<prefix>an|hinzu)(?P<rest> .*)",
        "{head} {prefix}{word}{between}{rest}",
    ),
    sure(ANY_GROUP, rf"<verb>{REST}", "{verb}{rest}"),  # /char setze MU auf 14
    # /dsa ich würfle auf Klettern
    sure(ANY_GROUP, rf"(?:{_OPENERS}) (?P<rest>.+)", "{head} {rest}"),
    sure(  # /map Karte neu 9x9
        "fight, map, char, macro",
        rf"(?:{FIGHT}|{HERO}|karte|map|makro|macro) (?P<rest>.+)",
        "{head} {rest}",
    ),
    # /char Mara löschen
    sure(ANY_GROUP, r"(?P<before>.+) (?=\S+n$)(?!schaden)<verb>", "{verb} {before}"),
    sure(ANY_GAME, rf"<who> {WORD}{REST}", "{head} {word} as:{who}{rest}"),  # /dsa Alrik aufstehen
    # /map zwei Felder nord
    sure(ANY_GROUP, rf"(?P<before>(?:.+ )?)<number>{REST}", "{head} {before}{number}{rest}"),
    sure("map", rf"<who> (?=\S+ )<verb>{REST}", "{verb} {who}{rest}"),  # /map Alrik drehen nord
    # A game that has no such verb of its own leaves it to the fight.
    sure(  # /halo heal Rook 3
        ANY_GAME,
        r"(?:heal|heilen?|heilung) .+|(?:ini|init|initiative)(?: würfeln)?",
        "fight {text}",
    ),
    likely(ANY_GAME, rf"{DAMAGE} (?P<amount>[0-9]+)", "fight hit {amount}"),  # /pf damage 5
    sure("fight", r"[^\W\d_].*", "{playing} {text}"),  # /fight parieren
)
