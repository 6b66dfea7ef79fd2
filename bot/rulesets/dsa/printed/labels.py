"""The labels of a printed block, and what may follow each."""

from bot.combat.block_text import Label, any_spelling
from bot.rulesets.dsa.kinds import ATTRIBUTES

_NUMBER = r"[+-]?[0-9]{1,4}"
_NUMBERS = rf"{_NUMBER}(?: ?/ ?{_NUMBER}){{0,5}}"
DIE = r"(?:[0-9]{1,2} ?)?[WwDd][0-9]{0,3}(?![^\W\d])"
_TERM = rf"(?:{DIE}|[0-9]{{1,3}})"
_SUM = rf"{_TERM}(?: ?[+-] ?{_TERM}){{0,3}}"
_SUMS = rf"{_SUM}(?: ?/ ?[+-]?{_SUM}){{0,5}}"
RANGES = r"(?:[0-9]{1,3}|-)(?: ?/ ?(?:[0-9]{1,3}|-)){4}"
_DAMAGE = rf"{_SUMS}(?: SP(?! ?:? ?{_TERM}))?(?: ?\([^()\n]{{1,40}}\)){{0,2}}"


def _label(name: str, value: str | None, *words: str) -> Label:
    return Label(name, any_spelling(*words, name), value)


#: What belongs to one attack.
OF_AN_ATTACK = ("INI", "AT", "PA", "FK", "TP", "TP(A)", "SP", "DK", "BF", "Reichweiten")
DAMAGES = ("TP", "TP(A)", "SP")
FIFTH_EDITION = "DSA 5"
#: `Waffe: Säbel`
CAPTION = "Waffe"
#: How the names of attacks end, beside those of the standard weapons.
_ENDINGS = """biss hieb schlag tritt stoß stich klaue klauen kralle krallen pranke pranken schwanz
    hörner hauer schnabel stachel zangen faust raufen ringen waffenlos schwert axt bogen armbrust
    hammer messer spieß stab klinge säbel dolch speer keule beil kolben"""
WEAPON_ENDINGS = tuple(_ENDINGS.split())

_VALUES = [
    Label(FIFTH_EDITION, "RW|AW|SK|ZK", rf"{_NUMBERS}|kurz|mittel|lang"),
    Label("AT/PA", "AT ?/ ?PA", rf"{_NUMBER} ?/ ?(?:{_NUMBER}|-)"),
    Label("TP(A)", r"TP ?\(A\)", _DAMAGE),
    _label("TP", rf"{_DAMAGE}|\({_SUM}\)", "Trefferpunkte", "Tp"),
    _label("SP", _DAMAGE),
    _label("INI", _SUMS, "Initiative", "INI-Basis"),
    _label("AT", _NUMBERS, "Attacke"),
    _label("PA", rf"{_NUMBERS}|-", "Parade"),
    _label("FK", _NUMBERS, "Fernkampf"),
    _label("DK", r"[HNSP](?:[/,]?[HNSP]){0,3}"),
    _label("BF", _NUMBER),
    _label("Reichweiten", RANGES, "Reichweite"),
    _label("LeP", _NUMBERS, "Lebenspunkte", "Lebensenergie", "LE", "LP"),
    _label("AuP", _NUMBERS, "Ausdauer", "AU"),
    _label("AsP", _NUMBERS, "Astralenergie", "AE"),
    _label("KaP", _NUMBERS, "Karmaenergie", "KE"),
    _label("RS", _NUMBERS, "Rüstungsschutz"),
    _label("BE", _NUMBERS, "Behinderung"),
    _label("MR", _NUMBERS, "Magieresistenz"),
    _label("GS", _NUMBERS, "Geschwindigkeit"),
    _label("WS", _NUMBERS, "Wundschwelle"),
    _label("Ausweichen", _NUMBERS),
    # It is not used, but its letters must not be taken for a weapon's name.
    _label("GW", _NUMBERS),
    *(_label(short, _NUMBERS, name) for short, name in ATTRIBUTES.items()),
    _label(
        "Sonderfertigkeiten",
        None,
        r"Besondere\sKampfregeln(?: und -?manöver)?",
        r"Besondere\sManöver",
        "Kampfregeln",
        "Kampfsonderfertigkeiten",
        "SF",
    ),
    _label("Vorteile", None, "Vor- und Nachteile", "Vor(?:teile|-) ?/ ?Nachteile", "Nachteile"),
    _label("Talente", None, "Wichtige Talente"),
    Label("Zauber", "Zauberfertigkeiten|Zauber(?= ?:)", None),
]

_CAPTIONS = (
    r"(?:(?:(?:Nahkampf|Fernkampf|Haupt|Zweit)w|W)affen?|(?:Nah|Fern)kampf)(?: [1-9])?(?= ?:)"
)
A_LABEL = rf"(?:{'|'.join(each.spelling for each in _VALUES)})(?![^\W\d])"
_WORD = rf"(?!{A_LABEL}|{_CAPTIONS})[A-ZÄÖÜ][^\W\d]{{1,30}}(?:-[^\W\d]{{1,30}})?\b"
#: A few words in capitals, of which none is a label.
A_NAME = rf"(?! )(?: ?{_WORD}){{1,3}}"
LABELS = [*_VALUES, Label(CAPTION, _CAPTIONS, A_NAME)]
