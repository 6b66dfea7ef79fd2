"""Sentences about starting and ending a fight, and about its turns."""

from bot.commands.sentences.words import FIGHT, MY, NEW
from bot.framework.sentences import ANY_GAME, REST, likely, sure

_LAST = r"(?:(?:letzte[nrs]?|last|previous) )?"
_STEP = r"(?:wurf|aktion|zug|schritt|befehl|eingabe|angriff|roll|action|turn|step|command|attack)"

SENTENCES = (
    sure(  # /fight wer ist dran?
        "fight",
        r"(?:wer ist (?:jetzt |als nächstes )?(?:dran|am zug|an der reihe)|whose turn(?: is it)?"
        r"|who(?:'?s| is) (?:up|next)|wer|who|runde|round|"
        r"(?:ini(?:tiative)?|turn)[ -]?(?:reihenfolge|liste|order|list))\??",
        "fight status",
    ),
    sure("fight turn, fight status", r"order|reihenfolge|ini|initiative|all|alle", "fight status"),
    sure("fight end", rf"{MY}(?:zug|turn)", "fight next"),  # /fight end turn
    sure("fight", rf"(?:skip|pass) {MY}turn|aussetzen", "fight next"),  # /fight skip my turn
    sure("fight turn", r"beenden|ende|vorbei|end|done|over", "fight next"),
    # /fight Bin fertig
    sure("fight", r"(?:bin |i'?m |i am )?(?:fertig|done|passe|pass|skip)", "fight next"),
    sure("fight next", r"zug|spieler|kämpfer|turn|player|fighter|one", "fight next"),
    # /fight nächste Runde
    likely("fight next, fight start, fight end", rf"{MY}(?:runde|round)", "fight next"),
    # /fight go back
    likely("fight", r"(?:go )?back|zurück|prev(?:ious)?(?: turn)?|vorheriger(?: zug)?", "undo"),
    sure("fight", r"undo|rückgängig", "undo"),
    likely(  # /fight roll for initiative
        "fight",
        r"(?:roll |würfle )?(?:for )?(?:ini|init|initiative)(?: würfeln| auswürfeln)?",
        "ini",
        "fight status",
        "fight next",
    ),
    sure("fight", rf"{FIGHT}? ?(?:ist |is )?(?:vorbei|over)", "fight end"),  # /fight ist vorbei
    # /fight start neuer Kampf DSA
    sure("fight start", rf"{NEW}{FIGHT}(?: (?:in|mit|für|with|for))?{REST}", "fight start{rest}"),
    # /fight start ein DSA-Kampf
    sure("fight start", rf"{NEW}<game>[ -]{FIGHT}", "fight start {game}"),
    sure(  # /fight start DSA Überfall am Hohlweg
        "fight start",
        rf"<game> (?!{FIGHT}$|[0-9])(?P<title>[^:#]{{4,}})",
        "{head} {game} # {title}",
    ),
    # /fight start Der Überfall, DSA 4.1
    sure("fight start", r"(?P<title>[^:#]{4,})(?:,| -|:) <game>", "{head} {game} # {title}"),
    # /fight start -name "Goblin Ambush"
    sure("fight start", r"-?(?:name|titel|title):? (?P<title>.+)", "fight start # {title}"),
    # /fight start mit 3 Orks
    likely("fight start", r"(?:mit|gegen|with|against|vs) [0-9]+ .+", "fight start"),
    # /fight start Überfall an der Brücke
    likely("fight start", r"[^\W\d_]+(?:,? [^\W\d_]+){3,}", "fight start # {text}"),
    sure("fight start, game use", r"<game> edition", "{head} {game}"),
    # /fight save als Orküberfall
    sure("fight save", r"(?-i:als|as|unter) (?P<name>.+)", "fight save {name}"),
    sure("fight", r"<game>", "fight start {game}"),
    sure(  # /dsa neuen Kampf starten
        ANY_GAME,
        rf"{NEW}{FIGHT} (?:starten|beginnen)|start(?:en?)?(?: {NEW}{FIGHT})?",
        "fight start {head}",
    ),
    # /undo letzten Wurf
    sure("undo, redo", rf"{MY}{_LAST}{_STEP}|that|it|this|das|last|letzte[ns]?|machen", "{head}"),
)
