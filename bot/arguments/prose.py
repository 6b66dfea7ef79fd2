"""Words such as `secret` in a roll's comment, where they may be a flag or just a word."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.arguments.everyday import ARTICLES, FOR_THE_GM, SECRETLY
from bot.arguments.names import fold, nearest
from bot.arguments.params import Arguments
from bot.arguments.wording import say
from bot.wording import Ambiguity, Reading, Refusal
from grammar.command import Word

_HIDING = {*Arguments.secret.names, *Arguments.blind.names}


def is_part_of_comment(words: Sequence[Word], at: int) -> bool:
    """For the name of a flag. `secret` in the middle of a comment is asked about."""
    word = words[at]
    before, after = (_prose_at(words, each) for each in (at - 1, at + 1))
    if fold(word.text) not in _HIDING:
        return fold(word.text) in Arguments.force.names and bool(before or after)
    if not (before and after):
        return False
    if before in ARTICLES or _is_settled(words):
        return True
    raise _secret_or_open(word)


def _prose_at(words: Sequence[Word], at: int) -> str:
    """The word, if it is one of a comment. `f`, `kh` and `adv` may belong to the dice."""
    if not (0 <= at < len(words) and words[at].is_bare and words[at].text.isalpha()):
        return ""
    name = fold(words[at].text)
    is_flag = name in (*_HIDING, *Arguments.force.names)
    return "" if is_flag or at == 0 or not (len(name) > 3 or name in ARTICLES) else name


def _is_settled(words: Sequence[Word]) -> bool:
    return any(fold(word.key or "") in _HIDING for word in words)


def check_last_word(text: str, comment: str) -> None:
    """Ask about a comment that ends in `secret`, lest that be rolled in the open."""
    *others, last = comment.split() or [""]
    is_noun = bool(others) and fold(others[-1]) in ARTICLES
    if for_gm := FOR_THE_GM.search(comment):
        last = for_gm[0]
    elif is_noun or fold(last) not in (*SECRETLY, "blind"):
        return
    if (start := text.rfind(last)) >= 0:
        raise _secret_or_open(Word(last, source=text, start=start, end=start + len(last)))


def _secret_or_open(word: Word) -> Refusal:
    """Each reading puts its answer first, with a colon, where it is no part of any comment."""
    flag = "blind" if fold(word.text) == "blind" else "geheim"
    readings = [
        Reading(say(f"reading.{flag}"), f"{flag}:ja {word.source}"),
        Reading(say("reading.open"), f"{flag}:nein {word.source}"),
    ]
    whole = replace(word, start=0, end=len(word.source))
    return Ambiguity(say("secret_or_comment", word=word.text), whole, readings)


def check_near_secret(word: Word) -> None:
    """Refuse a misspelt `geheim` or `blind`, lest it become the comment of a public roll."""
    guess = nearest(word.text, ["geheim", "secret"], most_edits=2)
    if guess := guess or nearest(word.text, ["blind", "verdeckt"], most_edits=1):
        reason = say("near_secret", word=word.text, guess=guess)
        raise Refusal(reason, word, [Reading(guess, guess)])
