"""What passes between a frontend and the engine."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bot.combat.importers import Upload
from bot.combat.report import Fact, Tone
from bot.framework.channel import Channel
from bot.framework.speaker import Speaker
from bot.store.log import StoredField
from bot.wording import Language

LONGEST_LINE = 6000
LARGEST_UPLOAD = 10 * 1024 * 1024


class Press(Struct, frozen=True):
    token: str
    #: The position of the chosen entry, in a menu.
    choice: int = 0
    #: Nothing has been posted below the pressed message.
    is_last: bool = True
    #: What was filled into the button's form, field by field. With None, the press opens it.
    answers: Sequence[str] | None = None


class Request(Struct, frozen=True):
    #: A request that arrives twice runs once.
    id: str
    channel: Channel
    speaker: Speaker
    #: Used unless the server has chosen a language.
    language: Language
    line: str = ""
    press: Press | None = None
    upload: Upload | None = None


class ShownButton(Struct, frozen=True):
    """A button, or a menu. `choices` are label and typed equivalent; a button has one."""

    label: str
    token: str
    choices: Sequence[tuple[str, str]]
    is_menu: bool = False
    style: str = "plain"
    #: Whom it is meant for; None for anyone.
    user: str | None = None
    is_main: bool = False
    #: It goes with `Response.prompt`, if there is one.
    in_prompt: bool = False


class ShownForm(Struct, frozen=True):
    #: Its button's, to be pressed again with the answers.
    token: str
    title: str
    fields: Sequence[StoredField]


class File(Struct, frozen=True):
    name: str
    data: bytes


class Message(Struct, frozen=True):
    """Markdown. `brief` is for chat: it leaves long workings to the details button."""

    text: str
    brief: str
    buttons: Sequence[ShownButton] = ()
    files: Sequence[File] = ()


class Response(Struct, frozen=True):
    ok: bool
    language: Language
    #: The speaker's view, like `dice`, `rules` and `facts`.
    own: Message
    #: What the channel sees, if anything.
    public: Message | None = None
    #: Whether `own` goes to the speaker alone. If not, chat shows `public` in its place.
    private: bool = True
    tone: Tone = "refused"
    is_error: bool = False
    dice: Sequence[tuple[int, int]] = ()
    rules: Sequence[str] = ()
    facts: Mapping[str, Fact] = {}
    pings: Sequence[str] = ()
    #: `public.brief` replaces the message whose button was pressed.
    amends: bool = False
    #: `own` replaces the private message whose button was pressed.
    replaces_pressed: bool = False
    #: For chat: what the fight waits for, as a message of its own below all else. It gets the
    #: pings.
    prompt: str | None = None
    #: The tokens of the pressed message's controls that no longer work.
    spent: Sequence[str] = ()
    #: To be shown in place of `own`, where the frontend can.
    form: ShownForm | None = None
    #: The tracker is out of date; with `new_round` it should also move to the bottom.
    fight_changed: bool = False
    new_round: bool = False
    tracker_buttons: Sequence[ShownButton] = ()
    #: The notes that an import or a purge has erased, so that what they name can go too.
    erased_notes: Mapping[str, str] = {}


class Tracker(Struct, frozen=True):
    """The players' view of a fight."""

    fight: str
    message: Message
    paused: bool
