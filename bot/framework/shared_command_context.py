"""What a shared command is handed beyond what a game's is."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct

from bot.arguments import Arguments
from bot.combat.report import Report
from bot.dice import Face, RecordingDice
from bot.dice.source import Randomness
from bot.framework.channel import ChannelState
from bot.framework.context import CommandContext, FlowRequest
from bot.framework.document_kinds import MACRO
from bot.framework.documents import OpenDocuments, owned_key
from bot.framework.fight_memory import FightMemory
from bot.framework.fighters import FighterResolver
from bot.framework.fights import FightFinder
from bot.framework.party import Party
from bot.framework.registry import Registry
from bot.framework.rights import Rights
from bot.framework.sheet_sync import SheetSync
from bot.framework.sheets import Sheets
from bot.framework.speaker import Speaker
from bot.framework.used_words import UsedWords
from bot.store.log import AskedCheck, Entry, Replay
from bot.wording import Language


class Invocation(Struct, frozen=True, kw_only=True):
    """Who runs a command, when and with what. `/fix` runs one again under a changed copy."""

    id: str
    now: float
    randomness: Randomness
    speaker: Speaker
    rights: Rights
    language: Language
    memory: FightMemory
    is_press: bool = False
    #: The entry whose button sent it, and the question that the button answers.
    pressed: Entry | None = None
    question_id: int | None = None
    #: What the command's `parse_file` made of the attachment.
    upload: object = None
    #: The faces of the run that `/fix` corrects. The same draws get them again.
    kept: Sequence[Face] = ()
    #: The faces that an earlier command of the same request was typed with and has left over.
    typed: deque[int] | None = None
    #: The ids of the speaker's sheets that may be chosen, where that is not all of them.
    only_sheets: Collection[str] | None = None
    #: It is a step of a flow in which all the GM's fighters count as automated.
    plays_gm_fighters: bool = False


class FlowPart(Struct, frozen=True):
    """One command that a request has run, or one passing of the turn."""

    ctx: "SharedCommandContext"
    #: The line that it ran; empty for the request's own command and for the passing of a turn.
    line: str = ""
    #: No human has decided it.
    is_automatic: bool = False
    #: The chat tells it in short.
    is_brief: bool = False
    #: The fight's `turn_number` once it was done.
    turn_number: int = 0

    @property
    def passes_turn(self) -> bool:
        return self.ctx.followup.passes_turn


@dataclass(frozen=True, slots=True)
class Gathering:
    """A reply's part in the one message that gathers a requested check: asking, or answering."""

    asked: AskedCheck | None = None
    #: The entry that asked, and the key by which each hero answers it only once.
    request: Entry | None = None
    once: str | None = None


@dataclass
class Followup:
    """What the engine is to do once the command has run."""

    #: How `/fix` can run it again, if it can.
    replay: Replay | None = None
    #: What it has run before the command that it replies from.
    earlier: Sequence[FlowPart] = ()
    gathering: Gathering | None = None
    #: It only looks, but still ends with the buttons of the turn.
    shows_turn: bool = False
    #: It has decided nothing, but only ended a turn.
    passes_turn: bool = False
    #: Taking it back gives nobody new dice, as with a press.
    keeps_dice: bool = False
    #: For a command that only reads: a picklable function that finishes the report in a worker.
    finish: Callable[[Report], Report] | None = None
    #: Not even its own log entry is kept, and so it offers no buttons.
    leaves_no_trace: bool = False
    #: The frontend's notes that it has erased along with the rest of the server's data.
    erased_notes: Mapping[str, str] = field(default_factory=dict)


class SharedCommandContext(CommandContext, frozen=True, kw_only=True):
    """The context of a shared command, which may reach the stored data and the registry."""

    dice: RecordingDice
    invocation: Invocation
    channel: ChannelState
    registry: Registry
    followup: Followup

    @property
    def documents(self) -> OpenDocuments:
        return self.channel.documents


def new_context(
    channel: ChannelState,
    registry: Registry,
    invocation: Invocation,
    texts: Sequence[str] = ("",),
    args: Arguments | None = None,
) -> SharedCommandContext:
    """A context with an empty report. One without `args` is only for binding arguments in."""
    args, rights, report = args or Arguments(), invocation.rights, Report()
    rules = channel.rules()
    rules.on_assumed = report.assume
    fight, used = FightFinder(channel), UsedWords()
    sheets = Sheets(channel, rights, used, invocation.only_sheets)
    party = Party(channel, sheets, rights, used)
    fighters = FighterResolver(
        fight, party, rights, rules, args, report, used, invocation.question_id
    )
    fighters.involve_hidden_labels()
    return SharedCommandContext(
        dice=RecordingDice(
            invocation.typed or args.faces,
            invocation.kept,
            invocation.randomness,
            rights.sender.viewer,
            lambda: report.audience,
            lambda: _roller(fight, report),
            invocation.memory.owed,
        ),
        rules=rules,
        report=report,
        forced=args.force,
        speaker=invocation.speaker,
        rights=rights,
        language=invocation.language,
        texts=texts,
        args=args,
        is_press=invocation.is_press,
        games=channel.games,
        fight=fight,
        fighters=fighters,
        sheets=sheets,
        party=party,
        sheet_sync=SheetSync(channel),
        flow=FlowRequest(plays_gm_fighters=invocation.plays_gm_fighters),
        macro=partial(_macro, channel.documents, rights.user),
        invocation=invocation,
        channel=channel,
        registry=registry,
        followup=Followup(),
    )


def _roller(finder: FightFinder, report: Report) -> str:
    """Who is rolling, and in which round."""
    fight, actor = finder.stored, report.parties.actor
    return f"{fight.round if fight else 0}/{actor.id if actor else 0}"


def _macro(documents: OpenDocuments, user: str, name: str) -> str | None:
    macro = documents.get(MACRO, owned_key(user, name))
    return macro.dice if macro else None
