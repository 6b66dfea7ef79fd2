"""Sentences about a fighter's effects, values and place in the fight."""

from bot.commands.sentences.words import IS, MY, VALUE
from bot.framework.sentences import DICE, GETS, REST, WORD, likely, sure

_WAITS = r"(?:warte[t]?(?: ab)?|verzöger[et]|waits|delays|abwarten|wait|delay)"
#: These follow "is" without being a condition.
_NO_EFFECT = (
    r"(?!(?:dran|weg|raus|aus|zurück|fertig|dabei|up|next|out|off|gone|back|done|in|"
    r"wartet|waits)\b)"
)
#: These are one without an "is" as well.
_CONDITIONS = (
    "vergiftet|betäubt|bewusstlos|geblendet|gelähmt|gefesselt|liegend|brennt|blutet|schläft|"
    "poisoned|stunned|unconscious|blinded|paraly[sz]ed|prone|burning|bleeding|asleep|dazed|shaken"
)
_GONE = (
    r"tot|besiegt|weg|raus|geflohen|flieht|haut (?:\w+ )?ab|rennt (?:\w+ )?weg|stirbt|ergibt sich|"
    "gibt auf|dies|dead|down|gone|out|fled|flees|runs away|surrenders"
)
_ENDS = (
    "endet|(?:ist )?vorbei|läuft ab|abgelaufen|beenden|aufheben|löschen|"
    "ends|(?:is )?over|(?:wears|wore) off|expire[sd]|clear|delete"
)
_LEVELS = r"(?P<count>[1-9]) (?:stufen?|levels?(?: of)?)"

SENTENCES = (
    # /fight Ork 2 entfernen
    sure("fight", r"<who> (?:ist |is )?(?:entfernen|remove|löschen|raus)", "fight remove {who}"),
    sure(  # /fight Lurker is visible
        "fight", rf"<who> (?:{IS} )?(?:jetzt |now )?(?:sichtbar|visible)", "fight set {who} visible"
    ),
    likely(  # /fight Ork 1 ist versteckt
        "fight",
        rf"<who> (?:{IS} )?(?P<word>verborgen|versteckt|unsichtbar|hidden|invisible)",
        "fight set {who} hidden",
        'fight effect {who} "{word}"',
    ),
    sure("gm", r"(?:hide|reveal|verstecken|verbergen|aufdecken) .+", "fight {text}"),
    # /fight side Ork 1 Helden
    sure("fight", rf"(?:seite|side) <who> {WORD}", "fight set {who} side:{word}"),
    sure("fight turn", "<who>", "fight turn as:{who}"),
    sure(  # /fight set Alrik eine Wunde
        "fight set",
        rf"<who> (?:{IS}|{GETS}|hat noch|ha[st] [0-9]+|verlier[et]|loses?|stirbt|dies|eine|a) .*",
        "fight {text}",
    ),
    sure(  # /fight effect Mara eine Stufe Furcht
        "fight effect",
        r"<who> (?:eine|one|a) (?P<rest>(?:stufe|level) .+)",
        "{head} {who} 1 {rest}",
    ),
    # /fight auto alle Gegner
    sure("fight auto", r"(?:alle |all )?(?:gegner|nscs?|enemies|npcs|alle|all)", "fight auto on"),
    # /fight auto both orcs
    sure("fight auto", r"(?:both|beide|alle|all|die|the) \w{4,}", "fight auto on {text}"),
    sure("fight auto", "<who>", "fight auto on {who}"),
    # /fight remove wolf, he runs off
    sure("fight remove", r"<who>,? (?P<why>(?:he|she|it|er|sie|es) .+)", "{head} {who} # {why}"),
    # /fight remove Wolf flieht
    sure("fight remove", rf"<who>,? (?:ist |is |has )?(?:{_GONE})", "fight remove {who}"),
    sure(  # /fight effect Valeros ist nicht mehr erschüttert
        "fight effect",
        rf"<who> (?:{IS} )?(?:nicht mehr|no longer) (?P<name>[^\W\d_]+)",
        'fight effect {who} "{name}" remove',
    ),
    *(
        likely(  # /fight effect o1 keine Furcht
            "fight effect",
            rf"<who> (?P<name>{pattern})",
            'fight effect {who} "{word}" remove',
            'fight effect {who} "{name}"',
        )
        for pattern in (rf"(?:{IS} )?(?:not|nicht|kein\w*|no) {WORD}", rf"{WORD} (?:{_ENDS})")
    ),
    sure(  # /fight effect Gegner 2 is prone
        "fight effect",
        rf"<who> (?:{IS}|{GETS}|hat|has) (?:jetzt |now )?(?P<rest>[^\W\d_]{{4}}.*)",
        "fight effect {who} {rest}",
    ),
    *(
        # /fight effect Mara 1 Stufe Furcht
        sure("fight effect", pattern, f"fight set {{who}} {{key}}:{sign}={{count}}")
        for sign, pattern in (
            ("+", rf"<who> \+?{_LEVELS} <key>(?: dazu| mehr| more)?"),
            ("-", rf"<who> {_LEVELS} <key> (?:weniger|weg|runter|less)"),
            ("+", rf"<who> <key> \+{_LEVELS}"),
            ("-", rf"<who> <key> -{_LEVELS}"),
        )
    ),
    # /fight effect Mara Furcht Stufe 3
    sure("fight effect", r"<who> <key> (?:stufe|level) (?P<n>[1-9])", "fight set {who} {key}:{n}"),
    sure("fight", rf"<active> {_WAITS}", "fight delay"),  # /fight Alrik wartet ab
    sure(  # /fight delay bis nach Ork 2
        "fight delay",
        r"(?:until|till|bis) (?:after|nach) (?:the |de[mr] )?<who>",
        "fight delay {who}",
    ),
    sure(  # /fight Ork 2 ini 15
        "fight",
        r"<who> (?:hat |has )?(?:ini|init|initiative) (?P<value>[0-9]+)",
        "fight set {who} ini:{value}",
    ),
    sure(  # /fight ini Ork 1 12
        "fight", r"(?:ini|init|initiative) <who> (?P<value>[0-9]+)", "fight set {who} ini:{value}"
    ),
    # /fight Ork 2 LeP auf 9
    sure("fight", rf"<who> {WORD} {VALUE}", "fight set {who} {word}:{value}"),
    # /fight RS Ork 2 3
    sure("fight", r"<key> <who> (?P<value>[0-9]+)", "fight set {who} {key}:{value}"),
    sure(  # /fight set LeP von Ork 1 auf 9
        "fight, fight set",
        rf"{MY}{WORD} (?:von|vom|des|of) <who> {VALUE}",
        "fight set {who} {word}:{value}",
    ),
    sure(  # /fight set Ork 2 umbenennen in Häuptling
        "fight, fight set",
        r"<who> (?:umbenennen|rename) (?:in |zu |to )?(?P<name>[^\"]+)",
        'fight set {who} name:"{name}"',
    ),
    sure(  # /fight rename Ork 1 to Boss
        "fight",
        r"(?:umbenennen|rename) <who> (?:in |zu |to )?(?P<name>[^\"]+)",
        'fight set {who} name:"{name}"',
    ),
    sure(  # /fight Ork 2 betäubt für 2 Runden
        "fight",
        rf"<who> (?:{IS} )?{_NO_EFFECT}{WORD} (?:für|for) (?P<count>[0-9]+|{DICE}) "
        r"(?:kr|runden?|rounds?)",
        'fight effect {who} "{word}" rounds:{count}',
    ),
    sure(  # /fight Ork 1 ist 2 Runden lang betäubt
        "fight",
        rf"<who> {IS} (?:für )?(?P<count>[0-9]+|{DICE}) (?:kr|runden?)(?: lang)? {WORD}",
        'fight effect {who} "{word}" rounds:{count}',
    ),
    sure(  # /fight Ork 1 nicht mehr Furcht
        "fight",
        rf"<who> (?:{IS} )?(?:nicht mehr|no longer) {_NO_EFFECT}(?!tot|dead){WORD}",
        'fight effect {who} "{word}" remove',
    ),
    sure(  # /fight remove Gift von Ork 1
        "fight, fight remove",
        rf"(?:remove |entferne )?{WORD} (?:from|von|bei) <who>(?: entfernen)?",
        'fight effect {who} "{word}" remove',
    ),
    # /fight Ork 1 ist betäubt
    sure("fight", rf"<who> {IS} {_NO_EFFECT}{WORD}", 'fight effect {who} "{word}"'),
    # /fight Ork 1 vergiftet
    sure("fight", rf"<who> (?P<word>{_CONDITIONS})", 'fight effect {who} "{word}"'),
    # /fight Ork 1 geht zu Boden
    sure("fight", r"<who> (?:liegt|ist|fällt|geht) (?:am|zu) boden", "fight effect {who} liegend"),
    sure("fight", r"<who>\??", "fight status {who}"),
    sure(  # /fight wie geht es dem Wolf
        "fight",
        r"(?:wie ?viele? \w+ hat|wie geht es|how is) (?:de[mr] |the )?<who>(?: noch)?\??",
        "fight status {who}",
    ),
    # /fight ini 12
    sure("fight", r"(?:ini|init|initiative) (?P<value>[0-9]+)", "fight ich ini {value}"),
    sure("fight", r"fliehen?|flee|run away", "fight ich flieht"),
    sure(  # /fight heal me 2d4+2
        "fight hit, fight heal, fight effect, fight set, fight status, fight remove",
        rf"<me>{REST}",
        "{head} {me}{rest}",
    ),
)
