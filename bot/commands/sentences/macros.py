"""Sentences about macros."""

from bot.commands.sentences.words import PREFIX
from bot.framework.sentences import DICE, WORD, likely, sure

SENTENCES = (
    # /macro set Axt: 1W+4
    sure("macro set", rf"{WORD}: (?P<dice>(?:{DICE}|[0-9]+[dw]\b).*)", "macro set {word} {dice}"),
    # /macro set 1d8+3 als Schwert
    sure("macro set", rf"(?P<dice>{DICE}\S*) (?:als |as |= )?{WORD}", "macro set {word} {dice}"),
    likely(  # /macro set sneak attack 4d6
        "macro set",
        rf"{WORD} (?!als |as )(?P<more>[^\W\d_]{{4,}}) (?:= )?(?P<dice>{DICE}.*)",
        "macro set {word}_{more} {dice}",
        "macro set {word} {more}: {dice}",
    ),
    # /macro set fireball /r 8d6
    sure("macro set", rf"(?P<name>\S+) {PREFIX} (?P<dice>.+)", "macro set {name} {dice}"),
    # /macro hieb = 1w6!
    sure("macro", r"(?P<name>[^\s=]+) ?= ?(?P<dice>.+)", "macro set {name} {dice}"),
    sure(  # /macro set Axt = 1W6+4
        "macro set",
        r"(?P<name>[^\s=]+) (?:=|als|as|ist|is) (?P<dice>.+)",
        "macro set {name} {dice}",
    ),
    sure("macro", rf"{WORD}:? (?P<dice>{DICE}.*)", "macro set {word} {dice}"),  # /macro hieb 1w6+4
    # /macro würfeln münze
    sure("macro", r"(?:würfeln|würfle|roll|use|run|benutzen) (?P<name>.+)", "roll {name}"),
)
