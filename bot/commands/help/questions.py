"""The topic of a question such as `/help how do I add monsters`."""

import re

from bot.arguments import fold
from bot.arguments.everyday import FILLERS
from bot.framework.registry import Registry

#: Words that are about a group without being its name.
_ABOUT = {
    "fight": "kämpfe kämpfen kämpfer gegner monster monsters enemy enemies opponent opponents nsc "
    "npc npcs initiative ini init runde runden round rounds fights encounter lebenspunkte hp lep",
    "char": "helden heldenbogen charakterbogen charaktere characters sheets werte",
    "map": "figur figuren token tokens maps feld felder",
    "macro": "makros macros",
}
_FIRST_STEPS = re.compile(
    r"get(?:ting)? started|erste schritte|anfang|anleitung|einstieg|einführung|tutorial|basics|"
    r"was kann|what can|wie (?:geht|funktioniert) (?:das|der bot)|how does (?:it|this|the bot)|"
    r"wie fange? ich an\W*$|ich bin neu"
)
_ASKING = (
    "wie was wo wer wann warum welche kann können man ich wir geht funktioniert mache ist sind "
    "gibt es how what where who when why do does can i we is are it work works use"
)
_PREFIXES = ("an", "hinzu", "bei", "mit", "ab", "auf", "aus", "hoch")
_IMPORTED = re.compile(r"helden-? ?software|\bmtf\b|\bxml\b")
_OWN_DICE = re.compile(r"(?:echte|eigene|richtige)n? würfel|(?:real|own|physical) dice")


def asks_about_own_dice(question: str) -> bool:
    return bool(_OWN_DICE.search(question.lower()))


def asks_for_first_steps(question: str) -> bool:
    return bool(_FIRST_STEPS.search(question.lower()))


def key_words(question: str) -> list[str]:
    return [e for e in _words(question) if e not in _ASKING.split() and fold(e) not in FILLERS]


def _words(question: str) -> list[str]:
    return re.findall(r"[\w-]+", question.lower())


def command_asked_about(registry: Registry, question: str) -> str | None:
    """A verb of the group that it speaks of, or of any shared one; else that group or command."""
    words, names = key_words(question), registry.names
    if _IMPORTED.search(question.lower()):
        return "char import"
    named = [meant for word in words if (meant := _named(registry, word))]
    groups = [each for each in named if each in registry.groups]
    commands = [each for each in named if each in registry.commands]
    prefixes = [each for each in _PREFIXES if each in _words(question)]
    verbs = [prefix + word for prefix in (*prefixes, "") for word in words]
    for group in groups or ([] if commands else _ABOUT):
        for start in filter(None, (names.verb_like(group, verb) for verb in verbs)):
            return names.split(start)[0]
    return next(iter(commands or groups), None)


def _named(registry: Registry, word: str) -> str | None:
    about = (group for group, words in _ABOUT.items() if fold(word) in map(fold, words.split()))
    return next(about, None) or registry.names.meaning(word)
