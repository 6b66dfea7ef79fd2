"""Sentences about damage, healing and what puts a fighter out."""

from bot.commands.sentences.words import LIFE
from bot.framework.sentences import AMOUNT, DAMAGE, GETS, likely, sure

SENTENCES = (
    sure(  # /fight Ork 1 nimmt 7 Schaden
        "fight",
        rf"<who> (?:{GETS} (?:noch |another )?)?{AMOUNT} (?P<unit>sp|{DAMAGE})",
        "fight hit {who} {amount} {unit}",
    ),
    sure(  # /fight heal Mara 5 temp
        "fight, fight heal",
        rf"<who> (?:{GETS} )?(?P<amount>[0-9]+) temp(?:\.|orary|oräre)?(?: {LIFE}| tp)?",
        "fight set {who} temp:{amount}",
    ),
    # /fight Ork 1 Schaden: 5
    sure("fight", rf"<who> {DAMAGE}:? {AMOUNT}", "fight hit {who} {amount}"),
    # /fight 5 Schaden Ork 1
    sure("fight", rf"{AMOUNT} {DAMAGE} <who>", "fight hit {who} {amount}"),
    sure(  # /fight 5 Heilung für Alrik
        "fight",
        rf"{AMOUNT} (?:heilung|healing) (?:an|für|to|for) <who>",
        "fight heal {who} {amount}",
    ),
    # /fight Alrik bekommt 5 Heilung
    sure("fight", rf"<who> (?:{GETS} )?{AMOUNT} (?:heilung|healing)", "fight heal {who} {amount}"),
    # /fight Alrik +5 LeP
    sure("fight", rf"<who> \+ ?{AMOUNT} {LIFE}", "fight heal {who} {amount}"),
    sure(  # /fight Alrik heilt 4
        "fight",
        rf"<who> (?:heil(?:en|e|t)|heals?|regeneriert|regains) "
        rf"(?:um |for |by )?{AMOUNT}(?: {LIFE})?",
        "fight heal {who} {amount}",
    ),
    # /fight Alrik bekommt 5 LeP zurück
    sure("fight", rf"<who> {GETS} {AMOUNT} {LIFE} (?:zurück|back)", "fight heal {who} {amount}"),
    sure(  # /fight Ork 1 verliert 5 LeP
        "fight",
        rf"<who> (?:verlier[et] |loses? )(?P<amount>[0-9]+) {LIFE}",
        "fight hit {who} {amount}",
    ),
    likely(  # /fight Ork 2 -4 LeP
        "fight",
        rf"<who> [-−] ?(?P<amount>[0-9]+) {LIFE}",
        "fight hit {who} {amount}",
        "fight set {who} {life}:-={amount}",
    ),
    likely(  # /fight Ork 1 bekommt 5 LeP
        "fight",
        rf"<who> {GETS} {AMOUNT} {LIFE}",
        "fight heal {who} {amount}",
        "fight hit {who} {amount}",
    ),
    # /fight Ork 2 nimmt 4
    likely("fight", rf"<who> (?:{GETS} |[-−]){AMOUNT}", "fight hit {who} {amount}"),
    sure(  # /fight 5 Schaden an Ork 1 und Ork 2
        "fight",
        rf"(?:deal |do |mache? )?{AMOUNT} {DAMAGE} (?:an|auf|für|gegen|to|on|for) (?P<names>.+)",
        "fight hit {names} {amount}",
    ),
    sure(  # /fight hit 5 Feuerschaden an Ork 2
        "fight hit, fight heal",
        rf"{AMOUNT}(?P<kind>(?: [^\W\d_]+)+) (?:an|auf|für|to|on|for) (?:den |the )?<who>",
        "{head} {who} {amount}{kind}",
    ),
    sure(  # /fight hit 5 auf alle
        "fight hit, fight heal",
        rf"{AMOUNT}(?P<unit>(?: [^\W\d_]+)?) (?:an|auf|für|to|on|for) "
        r"(?P<names>(?:alle?|both) ?\D*)",
        "{head} {names} {amount}{unit}",
    ),
    sure(  # /fight heal Alrik heilt Ork 1 um 5
        "fight hit, fight heal",
        r"<who> (?:trifft|schlägt|heilt|gibt|hits|heals|gives|deals) <whom> (?P<rest>.+)",
        "{head} {whom} {rest}",
    ),
    sure(  # /fight Ork 1 kriegt 5 SP ab
        "fight",
        rf"<who> {GETS} {AMOUNT} (?P<kind>\w+schaden|\w+ damage|(?:sp|tp|schaden) ab)",
        "fight hit {who} {amount} {kind}",
    ),
    likely(  # /fight Wolf beißt Alrik
        "fight", r"<who> (?:beißt|kratzt|tritt|rammt|bites|claws) <whom>", "attack as:{who} {whom}"
    ),
    # /fight nehme 5 Schaden
    sure("fight", rf"(?:{GETS} )?{AMOUNT} {DAMAGE}(?: nehmen)?", "fight hit {amount}"),
    sure(  # /fight Wölfe nehmen 4 Schaden
        "fight",
        rf"(?P<names>all(?:e)?(?: [^\W\d_]+)?|[^\W\d_]+(?= {GETS} )) (?:{GETS} )?{AMOUNT} {DAMAGE}",
        "fight hit {names} {amount}",
    ),
    sure(  # /fight Ork 2 hat 14 LeP
        "fight",
        rf"<who> (?:hat|has|habe|have) (?:noch )?(?P<value>[0-9]+) {LIFE}(?: left)?",
        "fight set {who} {life} {value}",
    ),
    likely(  # /fight heal Kyra to 30
        "fight heal",
        rf"<who> (?:auf|to|up to) (?P<value>[0-9]+)(?: {LIFE})?",
        "fight set {who} hp {value}",
        "fight heal {who} {value}",
    ),
    # /fight Ork 1 LeP 12
    sure("fight", rf"<who> {LIFE} (?P<value>[0-9]+)", "fight set {who} {life} {value}"),
    # /fight hp Ork 1 -5
    sure("fight", rf"{LIFE} <who> (?P<change>[-−+][0-9]+)", "fight {who} {change} {life}"),
    # /fight hp Ork 1 12
    sure("fight", rf"{LIFE} <who> (?P<value>[0-9]+)", "fight set {who} {life} {value}"),
    # /fight Ork 1 tot
    sure("fight", r"<who> (?:ist |is )?(?:tot|dead|stirbt|dies)", "fight set {who} dead"),
    sure(  # /fight Wolf flieht
        "fight",
        r"<who> (?:ist |has )?(?:geflohen|fled|flieht|flees|runs away)",
        "fight set {who} fled",
    ),
    # /fight Ork 2 ergibt sich
    sure("fight", r"<who> (?:ergibt sich|gibt auf|surrenders)", "fight set {who} surrendered"),
    sure("fight", r"(?:flee|fliehen) <who>", "fight set {who} fled"),
    sure("fight", r"(?:surrender|aufgeben|ergeben) <who>", "fight set {who} surrendered"),
)
