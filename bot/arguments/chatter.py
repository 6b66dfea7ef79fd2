"""The words of talk that a refused command can do without, and what else talk tells.

No negation, number, direction or pronoun for somebody else belongs in `CHATTER`: without it, the
rest would mean something else.
"""

import re

from bot.arguments.everyday import NOISE
from bot.arguments.folding import fold, folded_set
from bot.arguments.translations import stems

CHATTER = NOISE | folded_set(
    # Who speaks, and what they are about to do
    "ich i wir we i'm i'll i'd let's lets uns us du you man "
    "will wollen möchte würde würd kann kannst können darf soll sollte muss müssen lass lasst "
    "werde want wants wanna gonna going would like can could shall should must need needs let "
    # Particles
    "mal noch nochmal doch also dann nun so ja halt eben einfach gleich sofort erst erstmal schon "
    "auch aber eigentlich natürlich gern gerne danke ok okay na äh ähm oh ach ups hey hallo hier "
    "lieber rather eh scho selber da diesmal wieder erneut direkt ne nen nem nein "
    "just then again too also actually really instead well pls plz thanks oops sorry hi here "
    "there already some this that these dieser diese diesen diesem dieses unser unsere our "
    # What is the case anyway
    "normal normale normalen normaler regular basic standard usual aktuell aktuelle aktuellen "
    "current richtig vergessen forgot leider "
    # What only rounds or counts a number
    "ca circa etwa ungefähr rund about roughly approx je jeweils each punkten kurz drauf "
)
QUESTIONS = folded_set(
    "wie wieviel wieviele was wer wo welche welcher viel viele weit "
    "how what what's who where which much many far"
)
_BEING = folded_set(
    "bin bist ist sind war waren wird hab habe hat haben hatte am is are be have has had"
)
#: Verbs that say no more than the command does, in any of their forms. Beside an amount, these
#: and `_BEING` may tell whether it is gained, lost or left.
_DOING = folded_set(
    "machen tun versuchen probieren nehmen nimm benutzen nutzen verwenden einsetzen würfeln würfle "
    "zeigen geben gib kriegen bekommen meinen meinte wählen wechseln ansagen ausführen führen "
    "brauchen sagen eintragen setzen stellen umstellen schalten "
    "do does make try tries use using take taking roll rolling show give get pick choose switch "
    "meant mean declare perform attempt apply put tell go goes gehen"
)
#: And these no more than an attack does.
_STRIKING = folded_set(
    "hauen schlagen schlägt stechen sticht greifen angreifen attackieren treffen trifft zu an los "
    "denselben selben gleichen same "
    "hit hits strike swing swinging slash stab smash"
)
_ROLLING = folded_set("würfeln würfle wurf roll")
#: What follows one of these only says why.
REASONS = folded_set("wegen weil denn ob damit aufgrund because due since whether cause")
#: Of those, these begin a clause that names no option.
QUESTIONING = folded_set("ob whether damit")
NEGATIONS = folded_set("nicht kein keine keinen ohne not no without don't dont except außer")
#: After an amount, these make it a change, with this sign.
CHANGES = {
    **dict.fromkeys(folded_set("weniger runter abziehen senken zuviel less lower down"), "-"),
    **dict.fromkeys(folded_set("mehr dazu zurück rauf erhöhen more back higher"), "+"),
}
#: These name a tool or a companion.
WITH = folded_set("mit with")
#: After `with`, these are what strikes.
LIMBS = folded_set("fuß foot hand schulter shoulder hüfte hip unterarm waffe weapon")
#: A fighter after one of these is aimed at.
TOWARDS = folded_set("auf gegen an bei zu zum zur at on against vs versus to onto toward towards")
#: These begin to say what a roll is for.
PURPOSES = folded_set("auf gegen um zu zum zur am at on against vs versus to past")
#: These begin to say what has dealt damage, or healed it.
SOURCES = folded_set("durch von vom from by")
#: These begin to say where.
PLACES = folded_set(
    "im in ins am hinter hinterm unter beim neben durch über vor vorwärts "
    "behind under into through across inside near forward forwards ahead"
)
SEPARABLE_PREFIXES = folded_set(
    "an ab auf aus mit nach hinzu bei weiter um hin ein fort teil zu weg"
)
#: What these stand for, where they are not understood as they are.
OTHER_WORDS = {
    **dict.fromkeys(("leichter", "einfacher", "erleichtern"), "erleichtert"),
    **dict.fromkeys(("schwerer", "schwieriger", "erschweren"), "erschwert"),
    "zuschlag": "erschwert",
    "bonus": "erleichtert",
    "breitseite": "all",
    **dict.fromkeys(("erlauben", "erlaubt", "einschalten", "allow", "enable"), "on"),
    **dict.fromkeys(("verbieten", "verboten", "ausschalten", "forbid", "disable"), "off"),
    "w/": "with",
    **dict.fromkeys(("toward", "towards"), "to"),
    "ran": "run",
    "gegangen": "gehen",
    "gerannt": "rennen",
    "gesprungen": "springen",
    **dict.fromkeys(("trete", "treten", "getreten", "boot", "stomp"), "tritt"),
    **dict.fromkeys(("rechte", "rechten", "rechter", "rechtem"), "rechts"),
    **dict.fromkeys(("linke", "linken", "linker", "linkem"), "links"),
    "pa": "powerattack",
    "raus": "off",
    "rein": "on",
}
#: Speech as it sounds, and as it is spelt. Each pattern stands for whole words.
COLLOQUIAL = {
    re.compile(rf"(?<!\S)(?:{said})(?![^\s,.!?])", re.IGNORECASE): spelt
    for said, spelt in {
        "(mit|auf)'?m": r"\1 dem",
        "(mit|auf|für)'?n": r"\1 den",
        "(auf|für)'?s": r"\1 das",
        "(?:an|a|ne|nen|eine?n?) ([0-9]+)er(?= gewürfelt|,|$)": r"eine \1",
        "(hab|hat)((?: i| ich)?) no": r"\1\2 noch",
        "(geh|steh|seh)n": r"\1en",
        "j[ou]p?|jawohl|yep|yeah": "ja",
        "u\\.?": "und",
        "kast[e]?ln?": "Kästchen",
        "(link|recht)e[nr]? hax(?:e?n)?": r"\1es Bein",
    }.items()
}
#: Kinds of damage that change nothing in a game that does not know them.
ELEMENTS = folded_set(
    "feuer eis kälte frost blitz säure gift fall sturz hieb stich wucht "
    "fire cold lightning acid poison falling slashing piercing bludgeoning"
)
#: The `ge` of `gehauen`, and the doubled letter of `stabbing`.
_INFLECTION = re.compile(r"^ge(?=...)|(.)\1(?=ing$|ed$)")


def is_chatter(word: str) -> bool:
    return fold(word) in CHATTER or fold(word) in QUESTIONS or is_plain_verb(word)


def is_plain_verb(word: str) -> bool:
    return fold(word) in _BEING or is_form_of(word, _DOING)


def is_rolling(word: str) -> bool:
    return is_form_of(word, _ROLLING)


def is_striking(word: str) -> bool:
    return is_form_of(word, _STRIKING)


def is_form_of(word: str, verbs: frozenset[str]) -> bool:
    """`haut` and `gehauen` are forms of `hauen`. `verbs` are folded."""
    endings = ("", "e", "n", "en")
    found = {*stems(word), *stems(_INFLECTION.sub(r"\1", word.lower()))}
    return fold(word) in verbs or any(stem + end in verbs for stem in found for end in endings)


def correction_in(text: str) -> re.Match[str] | None:
    """What is `new` and what `old` in `not A but B` or `B instead of A`."""
    old = r"(?:with |mit )?(?P<old>.+?)"
    forms = (
        rf"(?:nicht|not) {old},? (?:sondern|but) (?P<new>.+)",
        rf"(?P<new>.+?),? (?:statt|anstatt|instead of|nicht|not) {old}",
    )
    return next(filter(None, (re.fullmatch(form, text, re.IGNORECASE) for form in forms)), None)
