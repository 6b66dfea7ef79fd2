"""Words after the dice that give them a rule, and would otherwise become a comment."""

import re

from bot.arguments import Word
from bot.arguments.chatter import correction_in
from bot.commands.wording import say
from bot.wording import Ambiguity, Reading

EDGE = "(?:with |mit )?(?:(?:dis)?adv(?:antage)?|dis|vorteil|nachteil)"
_AND_UP = r"([0-9]+)(?:\+|(?:s|er)? (?:and|or|und|oder) (?:up|above|higher|more|better|mehr|höher))"
_SUCCESS = "(?:success(?:es)?|hits?|erfolge?|treffer)"
#: Words that would become a comment, and the dice notation that they may mean.
_SPELT_OUT = {
    r"(?:with |mit |w/ ?|at )(?:advantage|adv|vorteil)": "adv",
    r"(?:with |mit |w/ ?|at )(?:disadvantage|disadv|dis|nachteil)": "dis",
    r"drop (?:the )?lowest": "dl1",
    r"drop (?:the )?highest": "dh1",
    r"keep (?:the )?(?:highest|best)(?: ([0-9]+))?": "kh",
    r"keep (?:the )?lowest(?: ([0-9]+))?": "kl",
    r"(?:die |the )?(?:höchsten?|besten?|highest|best|top) ([0-9]+)(?: behalten| zählen)?$": "kh",
    r"(?:die |the )?(?:niedrigsten?|schlechtesten?|lowest|worst) ([0-9]+)(?: behalten)?$": "kl",
    r"(?:den )?niedrigsten (?:streichen|weglassen)|ohne (?:den )?niedrigsten": "dl1",
    r"(?:den )?höchsten (?:streichen|weglassen)|ohne (?:den )?höchsten": "dh1",
    r"(?:den )?(?:höchsten|besten) (?:behalten|nehmen)|take (?:the )?highest": "kh1",
    r"(?:den )?niedrigsten (?:behalten|nehmen)|take (?:the )?lowest": "kl1",
    r"(?:den |der )?(?:besseren?|höheren?)(?: nehmen| zählt)?$": "kh1",
    r"(?:take|keep) (?:the )?higher": "kh1",
    r"(?:den |der )?(?:schlechteren?|niedrigeren?)$|(?:take|keep) (?:the )?lower": "kl1",
    r"(?:halved|halbiert)$": "/2",
    r"(?:doubled|doppelt|verdoppelt)$": "*2",
    r"reroll(?:ing)? (?:1s (?:and|or|&) 2s|ones and twos)(?: once)?|1er und 2er neu": "ro<=2",
    r"reroll(?:ing)? (?:the |all )?(?:1s|1's|ones)": "ro1",
    r"(?:1er|einsen) (?:neu(?: würfeln)?|wiederholen)": "ro1",
    r"(?:exploding|explodes?|explodierend|explodieren|explodiert)$": "!",
    rf"(?:count(?:ing)?|zähle) {_AND_UP}": "t",
    rf"{_AND_UP} (?:is an?|are|counts? as|ist ein|sind|zählt als) {_SUCCESS}": "t",
    r"(?:(?:erfolge?|zählen?|treffer|trifft) ab|count) ([0-9]+)\+?": "t",
    r"(?:success(?:es)?|succeed(?:s|ing)?|hits|hitting) (?:on|from) (?:an? )?([0-9]+)[+s]?": "t",
    r"(?:und|and) ([0-9]+) (?:drauf|dazu|obendrauf|on top)$": "+",
    r"(?:mal|times) ([0-9]+)$": "*",
    r"(?:geteilt durch|durch|divided by) ([0-9]+)$": "/",
    r"(?:at least|mindestens) (?:an? |ne |einen? )?([0-9]+)(?:er)?$": ">=",
    r"to (?:beat|hit|make|meet|pass) (?:an? )?(?:dc|ac) ?([0-9]+)$": ">=",
    r"([0-9]+) (?:or (?:more|higher|better)|oder (?:mehr|höher))$": ">=",
    r"(?:über|mehr als|over|above|more than) ([0-9]+)$": ">",
    r"(?:unter|weniger als|under|below|less than) ([0-9]+)$": "<",
    r"(?:at most|höchstens) ([0-9]+)$": "<=",
}
#: "Mal 2" may be twice, and rolling "under 12" often includes the 12. A reroll may go on.
_OR_ELSE = (("<", "<="), ("ro1", "rr1"), ("ro<=2", "rr<=2"))
_DOUBTFUL = ("*", "*2", "/", "/2", "<", "ro1", "ro<=2")
#: The start of a text that has nothing but dice in it yet.
_DICE = r"(?:[^\s:]+: )?(?:[0-9]+x )?[0-9]*[dw][0-9%](?:[ 0-9dw+!-]|[kd][hl]|adv|dis)*,? "
_AGAINST = rf"^({_DICE})(?:(?:vs\.?|gegen|against) )?(?:dc|sg|ac|rk|mw|tn) ?([0-9]+)$"

_FACES = {"sixes": 6, "sechsen": 6, "sechser": 6, "ones": 1, "einsen": 1, "einser": 1}
_FACE = rf"(?P<n>[0-9]+(?=s|er|'s|\b)|{'|'.join(_FACES)})"
_HALF = r"(?:half|halved|halbe[rn]?|halbier\w+|hälfte)(?![\w-])"
_POOL, _ANY = "[0-9]*[dw][0-9]+", "[^;:]+"
#: Dice, words somewhere in their comment, and the roll that these may ask for.
_HINTS = (
    (r"(?:1?[dw]20|2[dw]20k)[^;<>=]*", r"(?:dc|sg|ac|rk) ?(?P<n>[0-9]+)$", "{dice}>={n}"),
    (r"1?[dw](?:100|%)", r"(?P<n>[1-9][0-9])%?$", "{dice}<={n}"),
    (_POOL, rf"(?:count|zähle?n?|how many|wie ?viele?) (?:the |die )?{_FACE}", "{dice}cs={n}"),
    (_POOL, rf"{_FACE}\S* (?:zählen|count)", "{dice}cs={n}"),
    (_POOL, r"(?:erfolg|success|treffer|hit|target|ziel)\D*(?P<n>[0-9]+)\S*$", "{dice}t{n}"),
    (_POOL, r"(?P<n>[0-9]+)\+", "{dice}t{n}"),
    (_POOL, rf"re-?roll\w* (?:the |all )?{_FACE}\S*$", "{dice}ro{n}"),
    (_POOL, r"(?:keep|behalten?) (?P<n>[0-9]+)$", "{dice}kh{n}"),
    (_POOL, r"explod\w*", "{dice}!"),
    (_ANY, r"(?:each of|für|for|je) (?P<n>[2-9]) (?!runden|rounds|kr)[^\W\d_]+$", "{n}x {dice}"),
    (_ANY, rf"{_HALF}.*\b(?:aufrunden|aufgerundet|up)$", "ceil(({dice})/2)"),
    (_ANY, _HALF, "({dice})/2"),
)
_SOUNDS_LIKE_A_RULE = re.compile(
    r"\b(?:re-?roll\w*|explod\w+|(?:keep|drop|count(?:ing)?) (?:the )?[0-9]\w*|successes|"
    r"highest|lowest|minimum|maximum|"
    r"doubles?|wiederholen|neu würfeln|behalten|streichen|zählen|erfolge|höchste\w?|"
    r"niedrigste\w?|pasch|a(?:uf|b)runden|round(?:ed)? (?:up|down))\b",
    re.IGNORECASE,
)


def with_notation(text: str) -> str:
    """Words that follow the dice and give them a rule, as its notation.

    Further on in a comment they are asked about.
    """
    for words, notation in _SPELT_OUT.items() if " " in text else ():
        if found := re.search(rf"(?<= )(?:{words}),?(?!\S)", text, re.IGNORECASE):
            meant, before = notation + "".join(found.groups("1")), text[: found.start()]
            if re.fullmatch(_DICE, before, re.IGNORECASE) and notation not in _DOUBTFUL:
                text = f"{before.rstrip(', ')} {meant}{text[found.end() :]}"
                continue
            place = Word(found[0], source=text, start=found.start(), end=found.end())
            forms = [meant, *(meant.replace(*each) for each in _OR_ELSE if each[0] == notation)]
            readings = [Reading(form, form) for form in forms]
            if notation[0] in "*/" and re.fullmatch(r"[^:x]*[+-][^:x]*", before):  # Of the sum.
                readings = [Reading(meant, f"({before.strip()}){meant}", "source")]
            readings.append(Reading(say("roll.as_comment"), f"# {found[0]}"))
            raise Ambiguity(say("roll.spelt_out", words=found[0], meant=meant), place, readings)
    return re.sub(_AGAINST, r"\1>=\2", text, flags=re.IGNORECASE)


def fixed_dice(dice: str, change: str) -> str:
    """The text of a roll's `/fix`. `with disadvantage instead of advantage` keeps its bonus."""
    found = correction_in(change)
    new = found["new"] if found and re.fullmatch(EDGE, found["old"], re.IGNORECASE) else change
    # A lone `adv` is notation for a d20, and replaces the dice as any other does.
    if " " not in change or not re.fullmatch(EDGE, new, re.IGNORECASE):
        return change
    swapped, count = re.subn(rf"\b{EDGE}\b", new, dice, count=1, flags=re.IGNORECASE)
    return swapped if count else f"{dice} {new}"


def roll_hinted_at(dice: str, comment: str) -> str | None:
    """The roll that a comment may ask for. It is too unsure to be run, or to hold the dice up."""
    for fitting, words, meant in _HINTS:
        found = re.search(rf"(?<!\w){words}", comment, re.IGNORECASE)
        if found and re.fullmatch(fitting, dice, re.IGNORECASE):
            number = found.groupdict().get("n", "")
            return meant.format(dice=dice, n=_FACES.get(number.lower(), number))
    return None


def sounds_like_a_rule(comment: str) -> bool:
    return bool(_SOUNDS_LIKE_A_RULE.search(comment))
