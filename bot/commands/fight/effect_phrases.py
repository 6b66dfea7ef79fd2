"""What an effect does, said in words. They would otherwise become part of its name."""

import re
from collections.abc import Collection

from bot.arguments import everyday, fold
from bot.framework.sentences import DAMAGE, DICE

_SIGNED = r"[+\-−–] ?[0-9]+"
_ROUND = r"(?:kr|(?:kampf)?runden?|rounds?|zug|turn)"
_AND = r" ?/ ?|, ?| und | and | & "
#: `1W6 SP pro KR`
_EACH_ROUND = re.compile(
    rf"\b(?:(?:mit|with|for) )?(?P<amount>[0-9]+|{DICE}(?:[+-][0-9]+)?)(?: ?(?:sp|tp|lep?|hp|"
    rf"(?:\w+ ?)?{DAMAGE}))?(?: (?:pro|je|jede|per|each|every|a) | ?/ ?){_ROUND}\b",
    re.IGNORECASE,
)
#: `noch 3 Runden lang`
_LASTING = re.compile(
    rf"\b(?:(?:für|for) )?(?:noch |another )?(?P<count>[0-9]+|{DICE}|eine|one|a) "
    rf"(?:weitere |more )?(?:kr|(?:kampf)?runden?|rounds?|turns?)(?: lang)?\b(?![: ]+[0-9]+$)",
    re.IGNORECASE,
)
#: An end that is not counted in rounds: `bis zum Morgen`, `for 10 minutes`
_UNTIL = re.compile(
    r" (?:bis|until|till) [^\W\d_][^\d\":#+]*$"
    rf"| (?:für |for )?(?:[0-9]+|{DICE}|eine|one|an?) "
    r"(?:min(?:ute[ns]?)?|stunden?|hours?|sr)(?: lang)?$",
    re.IGNORECASE,
)
#: Of a bonus, these are the damage that the fighter deals.
_BONUS_TO = {"damage": "damagebonus tp", "dmg": "damagebonus tp", "schaden": "damagebonus tp"}


def with_plain_options(text: str, keys: Collection[str]) -> str:
    """`+2 AC for 3 rounds` as `AC:+2 rounds:3`. `keys` are those of the game, folded."""
    said, mark, comment = text.partition(" #")
    if ":" in said or '"' in re.sub(r'^(?:"[^"]*" ?)+', "", said):
        return text
    plain = _EACH_ROUND.sub(r"damage:\g<amount>", said)
    plain = _with_bonuses(re.sub(rf"({_SIGNED}) to hit\b", r"\1 attack", plain), keys)
    if plain != said or re.search(r"\b(?:noch|lang|eine|one|a|more|turns?)\b", said):
        plain = _LASTING.sub(lambda e: f"rounds:{1 if e['count'].isalpha() else e['count']}", plain)
    if until := _UNTIL.search(plain):
        is_next = re.search(r"nächste|next", until[0], re.IGNORECASE) and "rounds:" not in plain
        plain = plain[: until.start()] + (" rounds:1" if is_next else "")
        mark, comment = " #", until[0] + comment
    return plain + mark + comment


def _with_bonuses(text: str, keys: Collection[str]) -> str:
    """From left to right, so that the +2 of `at +2 pa -1` stays with `at`."""
    meant = {word: key for word in re.findall(r"[^\W\d_]+", text) if (key := _key(word, keys))}
    if not meant:
        return text
    key = rf"\b(?:{'|'.join(meant)})\b"
    several = rf"{key}(?:(?:{_AND}){key})*"
    # `AT/PA -4`, or `+2 to attack rolls`
    pattern = (
        rf"(?P<before>{several}) ?(?P<late>{_SIGNED})(?!\w)"
        rf"|(?<!\w)(?P<early>{_SIGNED}) (?:(?:auf|zu[mr]?|für|to|on) )?(?P<after>{several})"
        rf"(?! ?{_SIGNED}(?![0-9]| (?:auf |to )?{key}))(?: rolls?)?"
    )

    def as_options(found: re.Match[str]) -> str:
        names = re.split(_AND, found["before"] or found["after"])
        amount = (found["late"] or found["early"]).replace(" ", "")
        return " ".join(f"{meant[name]}:{amount}" for name in names)

    return re.sub(pattern, as_options, text)


def _key(word: str, keys: Collection[str]) -> str | None:
    name = fold(word)
    others = _BONUS_TO.get(name, "").split() or everyday.SYNONYMS.get(name, [])
    forms = (name, *others, name.removesuffix("s"), name.removesuffix("e"), f"{name}s")
    return next((each for each in forms if each in keys), None)
