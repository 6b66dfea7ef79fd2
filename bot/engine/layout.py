"""Which message of the chat gets which part of a reply.

What a press has done is edited into the pressed message. What the fight then waits for is a new
message, because only that notifies its player and is sure to be the last one in the channel.
"""

from msgspec import Struct

from bot.engine.buttons import Pressed
from bot.engine.joined_report import JoinedReport
from bot.engine.rendering import ReportRenderer
from bot.store.log import Entry
from bot.wording import EVERYONE, PUBLIC

#: While nobody is to be notified, decisions in a row share a message until it has so many lines.
MOST_LINES_TO_SHARE = 14


class Layout(Struct, frozen=True):
    #: The public message, with the earlier steps of the same exchange.
    message: str = ""
    #: A further message for what the fight waits for.
    prompt: str | None = None
    #: What stays of the last message if the next press adds to it; None if it may not.
    kept: str | None = None
    #: The first entry of the exchange, if `message` replaces the pressed one.
    root: int | None = None


def lay_out(
    joined: JoinedReport,
    renderer: ReportRenderer,
    pressed: Pressed,
    speaker: str,
    *,
    new_round: bool,
) -> Layout:
    report, at = joined.ctx.report, joined.prompt_at
    if gathering := joined.ctx.followup.gathering:
        return _gathered(joined, renderer, gathering.request)
    is_open = report.secrecy == EVERYONE
    story = renderer.brief(PUBLIC, sections=slice(at))
    amended = _message_to_amend(joined, pressed) if story and is_open else None
    root, earlier = None, amended.body.message if amended else ""
    if amended:
        story = renderer.brief(PUBLIC, earlier, slice(at))
        root = amended.id if amended.body.is_split else amended.root or amended.id
    prompt = renderer.brief(PUBLIC, sections=slice(at, None)) if at is not None and is_open else ""
    whole = "\n\n".join(filter(None, (story, prompt)))

    answered = renderer.once_answered()
    stays = joined.prompt_stays and is_open
    kept_prompt = answered.brief(PUBLIC, sections=slice(at, None)) if stays else ""
    if prompt and new_round:  # The tracker goes in between.
        return Layout(story, prompt, kept_prompt, root)
    if amended and prompt and not joined.asks_again:
        notifies = any(user != speaker for user in report.pings)
        if notifies or not pressed.is_last or whole.count("\n") >= MOST_LINES_TO_SHARE:
            return Layout(story, prompt, kept_prompt, root)
    kept_story = story if answered is renderer else answered.brief(PUBLIC, earlier, slice(at))
    kept = "\n\n".join(filter(None, (kept_story, kept_prompt)))
    return Layout(whole, None, kept if is_open and not report.attachments else None, root)


def _gathered(joined: JoinedReport, renderer: ReportRenderer, request: Entry | None) -> Layout:
    """A requested check, with a line for each answer so far."""
    if request is None:
        message = renderer.brief(PUBLIC)
    else:
        so_far = joined.ctx.channel.log.exchange(request)[-1].body.message
        message = f"{so_far}\n{renderer.outcome(PUBLIC)}"
    return Layout(message, None, message, request.id if request else None)


def _message_to_amend(joined: JoinedReport, pressed: Pressed) -> Entry | None:
    """The latest state of the pressed message, if this reply continues it."""
    entry, log = pressed.entry, joined.ctx.channel.log
    if entry is None or not (entry.body.is_amendable or entry.body.message):
        return None
    continues_turn = pressed.in_prompt and pressed.is_last and joined.prompt_at is not None
    if pressed.question is None and not continues_turn:
        return None
    if entry.body.is_split:
        return None if log.is_amended(entry) else entry
    latest = log.exchange(entry)[-1]
    return None if latest.body.is_split else latest
