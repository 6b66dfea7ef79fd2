"""The sentences that people type in place of a command. The first that fits counts.

One that follows a whole command's name must mean that same command.
"""

from bot.framework.sentences import Sentence

_AMOUNT = r"(?P<amount>[0-9]+|[0-9]*[dw][0-9]+(?: ?[+-] ?[0-9]+)?)"
_LIFE = r"(?P<life>lep?|lp|hp|leben|lebenspunkte)"
_DAMAGE = r"(?:schaden|schadenspunkte|damage|dmg)"
_GETS = r"(?:nimmt|bekommt|erleidet|kriegt|takes|gets|suffers)"
_IS_HIT = rf"<who> (?:{_GETS} )?{_AMOUNT} {_DAMAGE}"
_CELL = r"(?P<cell>[a-z]{1,2}[0-9]{1,2})"
_WORD = r"(?P<word>[^\W\d_]+)"
_VALUE = r"(?:auf|to|=) (?P<value>[0-9]+)"
_REST = r"(?P<rest>(?: .*)?)"
_MODIFIER = r"(?P<rest>(?: [+-] ?[0-9]+)?(?: (?:dc|sg)[: ][0-9]+)?)"
_BESIDE = r"(?:next to|adjacent to|beside|neben)"
_WAITS = r"(?:wartet(?: ab)?|verzögert|waits|delays|abwarten|wait|delay)"
#: These follow "is" without being a condition.
_NO_EFFECT = r"(?!(?:dran|weg|raus|aus|zurück|up|next|out|off|gone|back|wartet|waits)\b)"
_MECH_LIMBS = {
    "la": "linker arm|left arm",
    "ra": "rechter arm|right arm",
    "ll": "linkes bein|left leg",
    "rl": "rechtes bein|right leg",
}


def _sure(after: str, pattern: str, line: str, knower: str = "") -> Sentence:
    return Sentence(after, pattern, [line], is_sure=True, knower=knower)


def _likely(after: str, pattern: str, *lines: str) -> Sentence:
    return Sentence(after, pattern, lines)


_NAME_FIRST = (
    _sure("fight, mech", _IS_HIT, "fight hit {who} {amount}"),
    _sure("fight", rf"<who> {_GETS} {_AMOUNT} (?P<unit>sp|tp)", "fight hit {who} {amount} {unit}"),
    _sure("fight", rf"{_IS_HIT} (?:am|im|to the) {_WORD}", "fight hit {who} {amount} zone:{word}"),
    *(
        _sure("mech", rf"{_IS_HIT} (?:{words})", f"fight hit {{who}} {{amount}} {location}")
        for location, words in _MECH_LIMBS.items()
    ),
    _sure("fight", rf"<who> \+ ?{_AMOUNT} {_LIFE}", "fight heal {who} {amount}"),
    _sure("fight", rf"<who> (?:heilen|heal) {_AMOUNT}(?: {_LIFE})?", "fight heal {who} {amount}"),
    _likely("fight", rf"<who> (?:heilt|heals) {_AMOUNT}(?: {_LIFE})?", "fight heal {who} {amount}"),
    _likely(
        "fight",
        rf"<who> (?:[-−] ?|verliert |loses )(?P<amount>[0-9]+) {_LIFE}",
        "fight hit {who} {amount}",
        "fight set {who} {life}:-={amount}",
    ),
    _likely("fight", rf"<who> (?:{_GETS} |[-−]){_AMOUNT}", "fight hit {who} {amount}"),
    _sure("fight", r"<who> (?:ist |is )?(?:tot|dead)", "fight set {who} dead"),
    _likely("fight", r"<who> (?:stirbt|dies)", "fight set {who} dead"),
    _sure("fight", r"<who> (?:ist |has )?(?:geflohen|fled)", "fight set {who} fled"),
    _likely("fight", r"<who> (?:flieht|flees|runs away)", "fight set {who} fled"),
    _sure("fight", r"<who> (?:ergibt sich|gibt auf|surrenders)", "fight set {who} surrendered"),
    _sure("fight", r"<who> (?:entfernen|remove)", "fight remove {who}"),
    _sure("fight", rf"<active> {_WAITS}", "fight delay"),
    _likely(
        "fight",
        rf"<who> (?:{_GETS} )?\+?(?P<count>[0-9]) (?:wunden?|wounds?)",
        "fight set {who} wunden:+={count}",
    ),
    _sure("fight", r"<who> (?:ini|initiative) (?P<value>[0-9]+)", "fight set {who} ini:{value}"),
    _sure("fight", rf"<who> {_WORD} {_VALUE}", "fight set {who} {word}:{value}"),
    _sure(
        "fight",
        rf"<who> (?:ist |is )?{_NO_EFFECT}{_WORD} (?:für|for) (?P<count>[0-9]+) "
        r"(?:kr|runden?|rounds?)",
        'fight effect {who} "{word}" rounds:{count}',
    ),
    _likely("fight", rf"<who> (?:ist|is) {_NO_EFFECT}{_WORD}", "fight effect {who} {word}"),
    _sure(
        "map",
        rf"<who> (?:geht |läuft |moves |goes |walks )?(?:nach|zu|to) {_CELL}",
        "map move {who} {cell}",
    ),
    _likely(
        "map", rf"<who> (?:auf |on |at )?{_CELL}", "map move {who} {cell}", "map place {who} {cell}"
    ),
    _sure("map, map move", rf"<who> {_BESIDE} <whom>", "map move {who} {whom}"),
)

_VERB_LEFT_OUT = (
    _sure(
        "fight", r"(?:wer ist (?:dran|am zug)|whose turn(?: is it)?|who'?s up)\??", "fight status"
    ),
    _sure(
        "fight",
        rf"(?!m?ich )(?P<new>(?:[0-9]+ )?[^\W\d_]+) (?:dazu|hinzu|hinzufügen){_REST}",
        "fight add {new}{rest}",
    ),
    _likely(
        "map",
        rf"(?:baum|bäume|trees?) (?:auf |on |at )?{_CELL}",
        "map terrain woods {cell}",
        "map terrain cover {cell}",
    ),
    _likely("fight next", r"runde|round", "fight next"),
    _sure("macro", r"(?P<name>[^\s=]+) ?= ?(?P<dice>.+)", "macro set {name} {dice}"),
    _sure("char", rf"{_WORD} {_VALUE}", "char set {word} {value}"),
    _sure("pf", rf"<known>(?: check| probe)?{_MODIFIER}", "pf check {known}{rest}", "pf check"),
    _sure("pf", rf"(?P<skill>wahrnehmung|perception){_MODIFIER}", "pf check {skill}{rest}"),
    _sure("dsa", rf"<known>{_MODIFIER}", "probe {known}{rest}", "probe"),
    _sure("odds", rf"<known>{_MODIFIER}", "odds probe {known}{rest}", "probe"),
    _sure("char", r"(?:meine|my) (?:helden|charaktere|bögen|characters|heroes)", "char list"),
    _sure(
        "halo",
        rf"(?:throw |wirf |werfe )?(?P<weapon>granate|grenade){_REST}",
        "halo shoot {weapon}{rest}",
    ),
    _sure("mech", rf"alpha(?:[ -]?(?:strike|schlag))?{_REST}", "mech fire all{rest}"),
    _likely("mech", r"(?P<weapons>.+?) (?:auf|gegen|at|vs) <whom>", "mech fire {weapons} {whom}"),
)

_STRAY_WORD = (
    _sure(
        "roll",
        r"(?P<count>[0-9]+) ?(?:mal|times) (?P<dice>[0-9]*[dw][0-9].*)",
        "roll {count}x {dice}",
    ),
    _sure("macro set", r"(?P<name>[^\s=]+) = (?P<dice>.+)", "macro set {name} {dice}"),
    _sure("map move", rf"{_BESIDE} <whom>", "map move {whom}"),
    _sure("probe", rf"(?P<name>mu|kl|in|ch|ff|ge|ko|kk)-probe{_REST}", "probe {name}{rest}"),
    _sure("pa", "<asked>", "pa as:{asked}"),
    _sure("aw", "<asked>", "aw as:{asked}"),
)

SENTENCES = (*_NAME_FIRST, *_VERB_LEFT_OUT, *_STRAY_WORD)
