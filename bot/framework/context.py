"""What a game's command is handed. Nothing in here reaches the database."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.arguments import Arguments
from bot.combat.context import RuleContext
from bot.framework.fighters import FighterResolver
from bot.framework.fights import FightFinder
from bot.framework.party import Party
from bot.framework.rights import Rights
from bot.framework.sheet_sync import SheetSync
from bot.framework.sheets import Sheets
from bot.framework.speaker import Speaker
from bot.wording import Language, Value
from bot.wording.render import TextRenderer


@dataclass(frozen=True, slots=True)
class Intent:
    """A fighter's usual attack on a target, with whatever leads up to it. By their ids."""

    fighter: int
    target: int


@dataclass(slots=True)
class FlowRequest:
    """What a command asks the flow of the round to do after it."""

    intent: Intent | None = None
    #: End turns and play automated fighters, as after a press.
    goes_on: bool = False
    #: For this once, all the GM's visible fighters count as automated.
    plays_gm_fighters: bool = False


@dataclass(frozen=True, kw_only=True)
class CommandContext(RuleContext):
    speaker: Speaker
    rights: Rights
    language: Language
    #: What followed the command's name, then the text of each `/fix`.
    texts: Sequence[str]
    args: Arguments
    #: Whether a button sent it, or the flow of the round.
    is_press: bool
    fight: FightFinder
    fighters: FighterResolver
    sheets: Sheets
    party: Party
    sheet_sync: SheetSync
    flow: FlowRequest
    #: Gives the dice of the speaker's macro of that name, for the dice parser.
    macro: Callable[[str], str | None]

    @property
    def text(self) -> str:
        """What was typed last. While suggesting, the words before the one being typed."""
        return self.texts[-1]

    def plain(self, value: Value) -> str:
        """`value` worded at once, as everyone may read it. For the labels of a picture."""
        return TextRenderer(self.language).plain(value)
