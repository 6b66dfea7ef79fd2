"""Dice in words."""

from bot.arguments.everyday import PLUS_AND_MINUS
from bot.commands.dice_words import EDGE
from bot.commands.sentences.words import PREFIX
from bot.framework.sentences import DICE, MODIFIER, likely, sure

_SIDES = {4: "vier|four", 6: "sechs|six", 8: "acht|eight", 10: "zehn|ten", 20: "zwanzig|twenty"}

_SECRET = "p|-h|privat|private|[/!]?(?:gmroll|gmr|gr|sr|selfroll)"
_ASKING = (
    "mit|with|für|for|von|of|auf|on|dass|that|ich|i|to|rolling|bei|chance|eine?[mn]?|an?|"
    "wie|wahrscheinlich|hoch|groß|ist|es|die|how|likely|is|it|what|are|the|odds|getting"
)
_BOUNDS = "mindestens|höchstens|über|unter|mehr als|at least|at most|over|above|under|more than"
_SUM = rf"(?P<dice>{DICE}[ 0-9+-]*)"
_ROLL = rf"(?:[^\W\d_]{{3,}}:? )?{DICE}(?: ?[+-] ?[0-9]+)?"

SENTENCES = (
    # As in other bots: a count of rolls, and `p` for a private one.
    # /roll 6 4d6
    sure("roll", r"(?P<count>[0-9]+) (?P<dice>[0-9]+[dw][0-9].*)", "roll {count}x {dice}"),
    sure("roll", rf"(?:{_SECRET}) (?P<dice>{DICE}.*)", "roll secret {dice}"),  # /roll p 1d20
    # /roll /br 1d20
    sure("roll", rf"[/!]?(?:br|blindroll) (?P<dice>{DICE}.*)", "roll blind {dice}"),
    sure("roll, odds", rf"{PREFIX} (?P<dice>.+)", "{head} {dice}"),  # /roll !r 1d20
    sure(  # /odds mindestens 9 mit 2W6
        "odds",
        rf"(?P<goal>(?:{_BOUNDS}) (?:an? |ne |eine )?[0-9]+|[0-9]+ (?:oder|or) \w+) "
        rf"(?:mit|with|on|auf|bei) (?:eine?m? |an? )?"
        rf"(?P<dice>{DICE}[ 0-9+-]*(?:{EDGE})?)\??",
        "odds {dice} {goal}",
    ),
    sure(  # /odds 8+ on 2d6?
        "odds",
        rf"(?P<goal>[0-9]+)\+ (?:mit|with|on|auf|bei) {_SUM}\??",
        "odds {dice}>={goal}",
    ),
    # /odds wie wahrscheinlich ist 2w6>=9
    sure("odds", rf"(?:{_ASKING}) (?P<rest>.+)", "odds {rest}"),
    sure(  # /odds d20+7 vs dc 15 with advantage
        "roll, odds",
        rf"{_SUM} (?P<goal>(?:vs|gegen|against|dc|sg|>=).*[0-9]) "
        rf"(?P<edge>{EDGE})",
        "{head} {dice} {edge} {goal}",
    ),
    # /roll 3 mal w20
    sure("roll", rf"(?P<count>[0-9]+) ?(?:mal|times) (?P<dice>{DICE}.*)", "roll {count}x {dice}"),
    sure(  # /roll 4d6 drop lowest 6 times
        "roll", rf"(?P<dice>{DICE}.*?),? (?P<count>[0-9]+) ?(?:mal|times)", "roll {count}x {dice}"
    ),
    # /roll 1w6+3 zwei mal
    sure("roll", rf"(?P<dice>{DICE}.*?),? <number> ?(?:mal|times)", "roll {number}x {dice}"),
    # /roll drei zwanziger
    sure("roll", r"<number> (?P<die>\w+(?:er|seitige[nr]?|-sided).*)", "roll {number} {die}"),
    # /roll drei W20
    sure("roll", r"<number> (?P<dice>(?:mal |times |[dw] ?[0-9%]).*)", "roll {number} {dice}"),
    sure(  # /roll würfle einen W20
        "roll",
        rf"(?:würfel|würfle|wirf|roll|bitte|mit|eine?[mn]?|an?) "
        rf"(?P<dice>(?:eine?[mn]? |an? )?{DICE}.*)",
        "roll {dice}",
    ),
    sure(  # /roll 3 w 20
        "roll",
        r"(?:(?P<count>[0-9]+) ?)?(?P<die>[dw]) (?P<sides>[0-9]+)(?P<rest>(?:[ +-].*)?)",
        "roll {count}{die}{sides}{rest}",
    ),
    sure(  # /roll 3 W20
        "roll",
        r"(?P<count>[0-9]+) (?P<die>[dw][0-9]+)s?(?P<rest>(?: ?[+-].*| [^\W\d_]{3}.*)?)",
        "roll {count}{die}{rest}",
    ),
    *(
        sure(  # /roll 2W6 plus 3
            "roll",
            rf"(?P<dice>{DICE}(?:[^#]*[0-9])?) {word} (?P<rest>[0-9dw].*)",
            f"roll {{dice}}{sign}{{rest}}",
        )
        for word, sign in PLUS_AND_MINUS.items()
    ),
    sure(  # /roll Münze
        "roll",
        r"(?:wirf )?(?:eine )?münze(?: werfen)?|münzwurf|kopf oder zahl\??",
        "roll 1w[Kopf,Zahl]",
    ),
    sure(  # /roll flip a coin
        "roll",
        r"(?:flip |toss )?(?:a )?coin(?: ?flip| ?toss)?|heads or tails\??",
        "roll 1d[Heads,Tails]",
    ),
    *(
        sure(  # /roll 3 Zwanziger
            "roll",
            rf"(?:(?P<count>[0-9]+) |eine?n? |an? )?(?:{words})"
            rf"(?:seitige[nr]?|er|[ -]sided)(?: würfel| dice| die)?",
            f"roll {{count}}d{sides}",
        )
        for sides, words in _SIDES.items()
    ),
    *(
        sure("roll", pattern, f"roll {count}x {{dice}}")  # /roll 2d6 twice
        for count, words in ((2, "zweimal|twice"), (3, "dreimal|thrice"), (4, "viermal"))
        for pattern in (rf"{_SUM} (?:{words})", rf"(?:{words}) (?P<dice>{DICE}.*)")
    ),
    likely(  # /roll d20 x3
        "roll",
        rf"(?P<dice>{DICE}(?: ?[kd][hl]?[0-9]| (?:drop|keep) [\w ]+?)?(?:[+-][0-9]+)?)"
        r" x ?(?P<count>[0-9]+)",
        "roll {count}x {dice}",
        "roll ({dice})*{count}",
    ),
    # Iterative attacks, which are no division.
    sure(  # /roll 1d20+11/+6/+1
        "roll, macro set",
        r"(?P<before>(?:.* )?)(?P<die>1?[dw]20) ?(?P<first>[+-][0-9]+)/(?P<rest>[+-][0-9].*)",
        "{head} {before}{die}{first}; {die}{rest}",
    ),
    # /roll Angriff d20+5, Schaden d8
    sure("roll", rf"(?P<first>{_ROLL}), (?P<more>{_ROLL}(?:, .+)?)", "roll {first}; {more}"),
    likely(  # /roll 1d20+5 und 1d8+3
        "roll",
        rf"(?P<first>{_ROLL}) (?:und|and|&) (?P<more>{_ROLL})",
        "roll {first}; {more}",
        "roll {first} + {more}",
    ),
    likely("roll", r"stats|attribute|ability scores", "roll 6x 4d6kh3", "roll 6x 3d6"),
    likely(  # /roll 3W20 gegen 12/13/14
        "roll",
        r"3[dw]20 (?:gegen |auf |vs )?(?P<values>[0-9]+/[0-9]+/[0-9]+.*)",
        "probe {values}",
        "roll 3d20 # {values}",
    ),
    sure(  # /odds 13/12/14 TaW 7
        "odds",
        r"[0-9]+/[0-9]+/[0-9]+ (?:taw |zfw |fw )?[0-9]+(?: [+-][0-9]+)?",
        "odds probe {text}",
    ),
    likely(  # /odds 18 mit 3w6
        "odds",
        rf"(?P<goal>[0-9]+) (?:mit|with|on|auf|bei) {_SUM}\??",
        "odds {dice}={goal}",
        "odds {dice}>={goal}",
    ),
    sure("roll", r"prozent|percent|percentile", "roll 1d100"),
    sure(  # /roll zwischen 1 und 30
        "roll",
        r"(?:von |zwischen |from |between )?1 (?:bis|und|to|and) (?P<sides>[0-9]+)",
        "roll 1d{sides}",
    ),
    # /roll 1-100
    likely("roll", r"1-(?P<sides>[4-9]|[0-9]{2,})", "roll 1d{sides}", "roll (1-{sides})"),
    # /roll 3 Würfel
    likely("roll", r"(?P<count>[0-9]+) (?:würfel|dice)", "roll {count}d6", "roll {count}d20"),
    # With no dice in it, it may be a roll of the game.
    # /roll Klettern +2
    sure("roll", rf"(?!.*\b[dw]f?\b)[^\W\d_](?:[^\W\d_]|[ -])+{MODIFIER}", "{playing} {text}"),
)
