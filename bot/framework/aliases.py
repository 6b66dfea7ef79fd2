"""How a plugin declares the other names of its commands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.framework.sentences import Sentence

# What most games have a command for.
ATTACK = "attack angriff angreifen attacke attackieren"
SHOOT = "shoot schießen schuss feuern"
INITIATIVE = "ini init initiative"
CHECK = "check skill fertigkeit"
DEFEND = "defend abwehr verteidigen"
#: These mean an attack only as a game's verb, since `/hit` deals damage.
STRIKE = "hit strike stab slash schlagen hauen stechen zuschlagen"


@dataclass(frozen=True, kw_only=True)
class Aliases:
    """Each value holds names, separated by spaces."""

    #: Of the commands that have verbs.
    groups: Mapping[str, str] = field(default_factory=dict)
    verbs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The start of a line, and the names that stand for it. `map.wall` is typed `/map wall`,
    #: and `…` is where the text goes if that is not at the end.
    short: Mapping[str, str] = field(default_factory=dict)
    #: A command, and the names that mean it while its game is being played.
    by_game: Mapping[str, str] = field(default_factory=dict)
    #: A command, and words that say no more than it does, in any of their forms.
    implied: Mapping[str, str] = field(default_factory=dict)
    #: An amount without its sign, and the flags and choices that the books give it for. Typed
    #: beside one of them, it may only say the same again.
    worth: Mapping[int, str] = field(default_factory=dict)
    #: Those that Discord lists. Each is one more row there.
    registered: Sequence[str] = ()
    sentences: Sequence[Sentence] = ()
