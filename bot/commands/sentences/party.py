"""Sentences about the party."""

from bot.framework.sentences import likely, sure

_ALL = r"(?:alle[nr]?|jede[rmn]?(?: held(?:en)?)?|all|every(?:one|body)|each(?: hero)?|held|kopf)"
_ASKING = "auf|for|on|mal|bitte|please|eine|a|macht|make|würfel[nt]|rolls?|gebt mir|give me"
_FOR = r"(?P<purpose>(?:fürs|für d(?:as|ie|en)|for the) (?!held|gruppe|party).+)"
_RESTING = r"(?:(?:kurze|lange|short|long) )?(?:rast(?:en)?|rest)|schlafen|regeneration"

SENTENCES = (
    likely("party", r"(?:alle |all )?(?:heilen|heal)", "fight heal all full"),  # /party alle heilen
    # /party book -3 Silbertaler fürs Zimmer
    sure("party book", rf"(?P<sum>[+-].+?|.+? (?:ap|xp)) {_FOR}", "party book {sum} # {purpose}"),
    likely(  # /party book 3 Silber fürs Zimmer
        "party book",
        rf"(?P<sum>[0-9]+ \w+) {_FOR}",
        "party book -{sum} # {purpose}",
        "party book {sum} # {purpose}",
    ),
    # /party book ich gebe 5 Silber
    likely("party book", r"ich gebe (?P<sum>[0-9]+ \w+)", "party book -{sum}", "party book {sum}"),
    sure(  # /party alle würfeln Klettern
        "party",
        r"(?:alle|all|everyone|jeder) (?:würfeln |würfelt |rolls? )?(?P<check>.+)",
        "party check {check}",
    ),
    sure(  # /party roll Klettern +2
        "party roll",
        r"(?P<check>[^\W\d_]{4,}(?<!geheim)(?<!secret)(?<!blind)(?<!force)(?: [+-] ?[0-9]+)?)",
        "party check {check}",
    ),
    # /party check alle Klettern
    sure("party check", rf"(?:{_ALL}|{_ASKING}),? (?P<check>.+)", "party check {check}"),
    sure(  # /party book 150 AP und 5 Dukaten für jeden
        "party check, party book",
        rf"(?P<what>.+?),? (?:(?:für|for|an|to|von|from|pro|per) )?(?:{_ALL}|bitte|please)",
        "{head} {what}",
    ),
    sure(  # /party book jeder 150 AP
        "party book",
        rf"(?:{_ALL}|bekomm(?:t|en)|krieg(?:t|en)|gets?|gib|give|je) (?P<gain>.*[0-9].*)",
        "{head} {gain}",
    ),
    sure(  # /party gib allen 50 AP
        "party",
        r"(?:gib |give )?(?:allen |everyone |all )?(?P<gain>\+?[0-9]+ (?:ap|xp|ep))",
        "party book {gain}",
    ),
    # /party xp 50
    sure("party, gm", r"(?:ap|xp|ep)[ :]\+?(?P<gain>[0-9]+)", "party book xp:{gain}"),
    sure("party", _RESTING, "{for_all} {text}"),
    likely("party", _RESTING, "dsa rast"),  # A GM may have no game of their own in play.
    # /party mitmachen
    likely("party", r"beitreten|mitmachen|join(?: me)?", "char list", "fight join"),
)
