"""Sentences about sheets."""

from bot.commands.sentences.words import CAPITAL, HERO, LIFE, MY, NEW, VALUE
from bot.framework.sentences import DAMAGE, REST, WORD, sure

_SPENDS = (
    "(?:(?:be)?zahl[et]|verlier[et]|verbrauch[et]|(?:gebe|gibt)(?=.* aus$)|pays?|spends?|loses?)"
)
_SPENT = "(?:abziehen|ab|weg|weniger|(?:be)?zahl(?:en|t)|ausge(?:ge)?ben|verloren|verbraucht|spent)"

SENTENCES = (
    sure(  # /char meine Helden
        "char, char show",
        r"(?:meine|my|alle|all) (?:helden|charaktere|bögen|characters|heroes|sheets)",
        "char list",
    ),
    sure(  # /char list alle meine Helden
        "char list",
        rf"(?:alle |all )?{MY}(?:alle|all|helden|charaktere|bögen|characters|heroes|sheets)",
        "char list",
    ),
    sure(  # /char wer bin ich?
        "char, char show",
        rf"{MY}(?:{HERO}|werte|stats|status|m?ich|me)|wer bin ich\??|who am i\??",
        "char show",
    ),
    sure(  # /char show Zauber
        "char, char show",
        rf"{MY}(?P<page>talente|zauber|waffen|fertigkeiten|skills|spells|weapons)",
        "char show page:{page}",
    ),
    # /char mein Geld
    sure("char, char show", rf"{MY}(?:geld|money|gold|inventar|inventory|ap|xp)", "char note"),
    sure("char", rf"{LIFE} \+ ?(?P<amount>[0-9]+)", "fight heal ich {amount}"),  # /char LeP +3
    sure("char", rf"\+(?P<amount>[0-9]+) {LIFE}", "fight heal ich {amount}"),  # /char +3 LeP
    # /char heilen um 3
    sure("char", r"(?:heal|heilen?|heilung) (?:um )?(?P<amount>[0-9]+)", "fight heal ich {amount}"),
    sure("char", rf"{DAMAGE} (?P<amount>[0-9]+)", "fight hit ich {amount}"),  # /char Schaden 3
    sure("char", r"\+?[0-9]+ (?:ap|xp|ep)", "party book {text}"),  # /char +50 AP
    sure("char", r"<sheet>", "char show {sheet}"),
    sure("char", rf"{WORD} {VALUE}", "char set {word} {value}"),  # /char Klettern auf 9
    # /char hp 12
    sure("char", r"<value> (?P<amount>[+-]? ?[0-9]+(?:/[0-9]+)?)" + REST, "char set {text}"),
    sure("char", r"(?P<amount>[+-][0-9]+) <value>", "char set {value} {amount}"),  # /char -5 AsP
    sure("char", rf"{MY}<value>\??", "char show"),  # /char meine LeP?
    sure(  # /char umbenennen in Mara Rot
        "char",
        r"(?:umbenennen|rename|name)(?: (?:in|zu|to))? (?P<name>[^\"]+)",
        'char set name:"{name}"',
    ),
    # /char set name auf Mira
    sure("char set", r"name (?:auf|zu|to) (?P<name>[^\":]+)", 'char set name:"{name}"'),
    sure(  # /char use zu Mara
        "char use, char show, char delete, char export",
        rf"(?:zu|auf|von|to|of|{HERO}) <sheet>",
        "{head} {sheet}",
    ),
    sure(  # /char new einen DSA-Helden namens Gero
        "char new",
        rf"{NEW}(?:<game>[ -])?{HERO}(?: (?:namens|named|called))? "
        rf"(?P<name>{CAPITAL}[^\W\d_]+(?! [0-9])(?: .*)?)",
        "char new {game} {name}",
    ),
    # /char new Gero, DSA 4.1, MU 12
    sure("char new", rf"{WORD}(?:,| für| for| in) <game>{REST}", "char new {game} {word}{rest}"),
    sure(  # /char new Ingrim, Zwerg, LeP 38 RS 4
        "char new",
        rf"{WORD}, (?P<who_is>[^\W\d_]{{4,}}), (?P<values>\w+ [0-9]+ .*)",
        "char new {word} {values} # {who_is}",
    ),
    # /char new Thorgrim, Zwergenkrieger, DSA 4.1
    sure("char new", rf"{WORD}, (?P<who_is>\w+), <game>", "char new {game} {word} # {who_is}"),
    # /char neuen Helden erstellen dsa Gero
    sure("char", rf"{NEW}{HERO} (?:erstellen|anlegen){REST}", "char new{rest}"),
    sure("char", rf".*[0-9] {DAMAGE}", "fight {text}"),  # /char nehme 5 Schaden
    sure(  # /char set 5 AsP abziehen
        "char set, party book",
        rf"(?:ich |i |<who> )?(?:habe? |hat )?"
        rf"(?:{_SPENDS} (?P<count>[0-9]+) {WORD}(?: aus)?|(?P<n>[0-9]+) (?P<key>\w+) {_SPENT})",
        "{head} {who} {word}{key} -{count}{n}",
    ),
    sure(  # /char set KL steigern auf 13
        "char set",
        r"(?P<key>\w+) (?:steigern|erhöhen|senken|ändern) (?P<value>auf [0-9]+)",
        "char set {key} {value}",
    ),
    sure(  # /char set ich kriege 5 LeP
        "char set",
        rf"(?:ich |i )?(?:bekomme|kriege|regeneriere|regain) (?P<count>[0-9]+) {WORD}(?: zurück)?",
        "char set {word} +{count}",
    ),
    sure(  # /char note lösche 1
        "char note",
        r"(?:löschen?|streichen?|delete|remove) (?:notiz |note |nr\.? )?(?P<number>[0-9]+)",
        "char note remove:{number}",
    ),
    sure(  # /char new a halo marine named Rook
        "char new",
        r"(?:an? |eine?n? )?<game>(?: \w+)? (?:named|called|namens) (?P<name>.+)",
        "char new {game} {name}",
    ),
    # /char new Alrik der Kühne für DSA
    sure("char new", r"(?P<name>\w+(?: \w+){1,3}) (?:für|for) <game>", 'char new {game} "{name}"'),
)
