"""Sentences about the map."""

from bot.framework.sentences import REST, likely, sure

_CELL = r"(?P<cell>[a-z]{1,2}[0-9]{1,2})"
_BESIDE = r"(?:next to|adjacent to|beside|neben)"
_MOVES = r"(?:geh[et]|läuft|laufe|zieh[et]|beweg[et] [ms]ich|moves?|go(?:es)?|walks?|runs?)"

SENTENCES = (
    sure("map", rf"<who> {_MOVES} (?P<way>.+)", "map move {who} {way}"),  # /map Alrik läuft 2 nord
    sure(  # /map Alrik steht auf c4
        "map",
        rf"<who> (?:steht|stehe|stands|is|ist) (?:auf |on |at )?{_CELL}",
        "map place {who} {cell}",
    ),
    likely(  # /map Alrik c4
        "map", rf"<who> (?:auf |on |at )?{_CELL}", "map move {who} {cell}", "map place {who} {cell}"
    ),
    # /map move Alrik next to Ork 1
    sure("map, map move", rf"<who> {_BESIDE} <whom>", "map move {who} {whom}"),
    sure(  # /map Alrik 2 Felder nord
        "map",
        r"<who> (?P<way>[0-9]+ [^\W\d_].*|(?:nach|zum?|zur|to|towards?) .+)",
        "map move {who} {way}",
    ),
    sure("map move", rf"(?:{_BESIDE}|up to) <whom>", "map move {whom}"),  # /map move up to troll 1
    # /map distance me to atlas
    sure("map move, map place, map face, map distance", rf"<me>{REST}", "{head} {me}{rest}"),
    sure(  # /map wie weit ist Ork 1 entfernt?
        "map, fight",
        r"(?:wie weit (?:ist(?: es)?|bis)|how far(?: away)?(?: is(?: it)?)?) (?:der |die |the )?"
        r"(?P<names>.+?)(?: (?:entfernt|weg|away))?(?: (?:von mir|from me))?(?: entfernt| weg)?\??",
        "map distance {names}",
    ),
    sure(  # /map face one hexside left
        "map face",
        r"(?:<who> )?(?:1|one|eine?s?) (?:hex ?(?:side|seite) |seite |side )?(?:nach |to the )?"
        r"(?P<way>links|rechts|left|right)",
        "map face {who} {way}",
    ),
    # /map distance zwischen Alrik und Ork 1
    sure("map distance", r"(?:zwischen|between) (?P<names>.+)", "map distance {names}"),
    sure(  # /map wo steht Ork 1?
        "map",
        r"(?:wo (?:ist|steht|bin|stehe)|where (?:is|am)) (?:der |die |the )?<who>\??",
        "map show {who}",
    ),
    likely(  # /map move Alrik 2 steps north
        "map move",
        r"(?P<before>(?:.* )?[0-9]+) (?:schritte?|m|meter|steps)(?P<way> .+)",
        "map move {before} felder{way}",
    ),
    sure("map", _CELL, "map move {cell}"),  # /map c4
    sure("map", r"[0-9]+ [^\W\d_]+(?: [^\W\d_]+)*", "map move {text}"),  # /map 2 Felder nord
    sure(  # /map move Alrik von c6 nach c4
        "map move",
        rf"(?P<before>(?:.* )?)(?:von|from) [a-z]+[0-9]+ (?:nach|auf|zu|to) {_CELL}",
        "map move {before}{cell}",
    ),
    likely(  # /map Fels auf d5
        "map",
        r"(?:hindernis|fels(?:en)?|stein|säule|obstacle|rock|pillar) (?:auf |on |at )?" + _CELL,
        "map terrain wall {cell}",
        "map terrain cover {cell}",
    ),
    sure("map delete", r"<who>", "map remove {who}"),
    sure(  # /map new 12 mal 8
        "map new",
        r"(?P<before>(?:.* )?)(?P<across>[0-9]+) (?:by|mal|auf) (?P<down>[0-9]+)" + REST,
        "map new {before}{across}x{down}{rest}",
    ),
    sure(  # /map hex 12x8
        "map",
        r"(?:(?:hex|square|quadrat) )?[0-9]+ ?x ?[0-9]+(?: (?:hex|square|quadrat))?",
        "map new {text}",
    ),
    likely(  # /map Baum auf D5
        "map",
        rf"(?:baum|bäume|trees?) (?:auf |on |at )?{_CELL}",
        "map terrain woods {cell}",
        "map terrain cover {cell}",
    ),
    # /fight Alrik geht nach c4
    sure("fight", rf"(?:<who> )?(?:{_MOVES}|bewegen?) .*[0-9].*", "map {text}"),
)
