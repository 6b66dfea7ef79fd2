"""Who is speaking, and naming other people."""

import re

from msgspec import Struct

from bot.arguments import NAME, Word, fold
from bot.framework.wording import say
from bot.wording import Refusal


class Speaker(Struct, frozen=True):
    id: str
    name: str
    manages_server: bool = False
    roles: frozenset[str] = frozenset()
    #: In the terminal a name is all the id there is; in Discord one mentions people.
    known_by_name: bool = False
    #: In a chat among users nobody manages the server, so each of them may purge it.
    among_equals: bool = False


def user_id(name: str) -> str:
    """The id of someone known by name. Document keys start with it, up to a slash."""
    return fold(name).replace("/", "-")


def mentioned(word: Word, speaker: Speaker, *, role: bool = False) -> str:
    """The id of the user or role that `word` names."""
    if mention := re.fullmatch(r"<@&([0-9]{1,20})>" if role else r"<@!?([0-9]{1,20})>", word.text):
        return mention[1]
    if not speaker.known_by_name:
        raise Refusal(say("mention_role" if role else "mention_user"), word)
    return user_id(NAME.read(word))
