"""What a game's command is handed. It reaches stored data only through these finders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.arguments import Arguments, Word
from bot.combat.context import RuleContext
from bot.combat.game import AnyGame
from bot.framework.fighters import FighterResolver
from bot.framework.fights import FightFinder
from bot.framework.missing_game import require_present
from bot.framework.party import Party
from bot.framework.rights import Rights
from bot.framework.server_games import ServerGames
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


class CommandContext(RuleContext, frozen=True, kw_only=True):
    speaker: Speaker
    rights: Rights
    language: Language
    #: What followed the command's name, then the text of each `/fix`.
    texts: Sequence[str]
    args: Arguments
    #: Whether a button sent it, or the flow of the round.
    is_press: bool
    games: ServerGames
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

    def game_in_play(self, actor: Word | None = None) -> AnyGame | None:
        """The running fight's game, else that of the acting sheet, else the channel's.

        `actor` stands for `als:` while the arguments are not yet bound. A game whose file has been
        removed is refused.
        """
        fight, named = self.fight.stored, actor or self.args.actor
        if fight and not fight.paused:
            return require_present(self.games.of(fight))
        if named and self.party.knows(named):
            return require_present(self.games.of(self.party.named(named).sheet))
        sheet = self.sheets.active()
        game = self.games.of(sheet) if sheet else self.games.chosen()
        return require_present(game) if game else None

    def game_id_for_words(self) -> str | None:
        """The game whose words a line is read in. Unlike for a roll, a paused fight counts."""
        played = self.fight.stored or self.sheets.active()
        return played.game if played else self.games.chosen_id()

    def plain(self, value: Value) -> str:
        """`value` worded at once, as everyone may read it. For the labels of a picture."""
        return TextRenderer(self.language).plain(value)
