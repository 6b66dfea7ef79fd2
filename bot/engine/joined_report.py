"""Joins the reports of all commands that one request ran, and adds what the fight waits for.

The prompt is that last part: whose turn it is, or the open question.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.combat import decisions
from bot.combat.buttons import Button
from bot.combat.fight import AnyFight
from bot.combat.game import AnyGame
from bot.combat.report import Report
from bot.combat.secrecy import Parties
from bot.combat.turn_buttons import hidden_answers, waiting_buttons
from bot.combat.turn_message import announce_turn, report_turn_facts
from bot.dice.source import Draw
from bot.engine.before import Before
from bot.engine.merging import merged
from bot.engine.remarks import add_remarks
from bot.engine.rendering import ANY_GM, tells_anything
from bot.engine.wording import say
from bot.framework.flow import Flow
from bot.framework.settings import FLOW
from bot.framework.shared_command_context import FlowPart, SharedCommandContext, new_context
from bot.store.log import FlowRecord, Replay
from bot.wording import PUBLIC


@dataclass
class JoinedReport:
    """All that a request did, as one report that is not yet worded."""

    #: The request's own context, with the report of all its parts.
    ctx: SharedCommandContext
    draws: list[Draw]
    replay: Replay | None = None
    record: FlowRecord | None = None
    #: The first section of the prompt, where the report ends with one.
    prompt_at: int | None = None
    #: The buttons of what the fight is waiting for, the main one first.
    waiting: list[Button] = field(default_factory=list)
    #: The prompt asks a question, whose answer belongs in the same message.
    asks: bool = False
    #: The prompt tells an automated fighter's action, so it stays when it is answered.
    prompt_stays: bool = False
    #: It asks only what was already open before.
    asks_again: bool = False


def join_reports(
    flow: Flow, before: Before, *, moves_on: bool, fight_changed: bool
) -> JoinedReport:
    """Join the flow's reports. With `moves_on`, as after a press, they end with the prompt."""
    root, parts = flow.root, list(flow.parts)
    fight = root.fight.stored
    game = root.games.of(fight) if fight else None
    is_running = bool(fight and not fight.paused)
    prompt_part = None
    if game and fight and is_running and moves_on and fight.round and not root.report.private:
        # Prompting again after what nobody saw would tell the table that something happened.
        is_unseen = fight.turn_number == before.turn_number and _is_all_secret(parts)
        prompt_part = None if is_unseen else _end_with_prompt(parts, game, fight, before)
    ctx = replace(root, report=merged(root.report, parts, fight)) if len(parts) > 1 else root
    joined = JoinedReport(ctx, [draw for part in parts for draw in part.ctx.dice.drawn])
    if prompt_part is not None:
        joined.prompt_at = sum(len(part.ctx.report.sections) for part in parts[:prompt_part])
        joined.prompt_stays = bool(parts[prompt_part].line)
    add_remarks(ctx, joined.draws, joined.prompt_at)
    joined.replay = _replay_of(flow)
    if len(flow.parts) > 1 or moves_on or root.followup.keeps_dice:
        joined.record = _record_of(flow)
    if game and fight and is_running and not root.followup.gathering:
        _add_waiting(joined, game, fight, before, fight_changed=fight_changed)
        _ping_once_a_phase(joined, fight, before)
    return joined


def _is_all_secret(parts: Sequence[FlowPart]) -> bool:
    """Whether something was reported, but none of it to the whole table."""
    sections = [section for part in parts for section in part.ctx.report.sections]
    is_public = any(tells_anything(each, PUBLIC) for each in sections)
    return not is_public and any(tells_anything(each, ANY_GM) for each in sections)


def _end_with_prompt(parts: list[FlowPart], game: AnyGame, fight: AnyFight, before: Before) -> int:
    """Make the last of `parts` say what the fight waits for, and give its position."""
    last = parts[-1]
    question = next(decisions.open_questions(fight), None)
    has_asked = question and last.is_automatic and last.line and question.id > before.last_id
    has_begun_turn = not question and last.passes_turn and not before.is_new_round(fight)
    if has_asked or has_begun_turn:
        parts[-1] = replace(last, is_brief=False)
    else:
        ctx = new_context(last.ctx.channel, last.ctx.registry, last.ctx.invocation)
        parts.append(FlowPart(ctx, turn_number=fight.turn_number))
    ctx = parts[-1].ctx
    ctx.report.parties = Parties()  # Whoever acted last, all are told what comes next.
    if question:
        report_turn_facts(ctx, fight)
        if not has_asked:
            ctx.report.add(game.scene.describe_question(fight, question))
    elif decisions.is_decided(decisions.view_of(game, ctx.rules, fight)):
        report_turn_facts(ctx, fight)
        ctx.report.lead(say("decided"))
    else:
        announce_turn(ctx, game, fight)
    return len(parts) - 1


def _replay_of(flow: Flow) -> Replay | None:
    own = flow.own
    if replay := own.followup.replay:
        replay.spare, replay.question = own.dice.unused_kept, own.fighters.question_id
        replay.lead_up = [part.line for part in _before_own(flow) if not part.is_automatic]
        replay.lead_up = list(filter(None, replay.lead_up))
    return replay


def _before_own(flow: Flow) -> Iterator[FlowPart]:
    for part in flow.parts:
        if part.ctx is flow.own:
            return
        yield part


def _record_of(flow: Flow) -> FlowRecord:
    first = sum(len(part.ctx.dice.drawn) for part in _before_own(flow))
    return FlowRecord(
        rollers=[draw.roller for part in flow.parts for draw in part.ctx.dice.drawn],
        own=list(range(first, first + len(flow.own.dice.drawn))),
        only_moves_on=flow.root.is_press and flow.root.followup.passes_turn,
    )


def _add_waiting(
    joined: JoinedReport, game: AnyGame, fight: AnyFight, before: Before, *, fight_changed: bool
) -> None:
    """Add the buttons of what the fight waits for, and ping those who are newly asked.

    Every reply in the channel ends with the main button, so that it never scrolls away.
    """
    ctx, report = joined.ctx, joined.ctx.report
    rules, questions = ctx.channel.rules(), list(decisions.open_questions(fight))
    view = decisions.view_of(game, rules, fight)
    asked_after = 0 if ctx.followup.shows_turn else before.last_id
    report.buttons += hidden_answers(game, view, asked_after)
    if fight.round or questions:
        is_wanted = ctx.followup.shows_turn or fight_changed or not report.private
    else:
        is_wanted = fight_changed and not decisions.is_decided(view)
    if not is_wanted:
        return
    in_full = (
        ctx.followup.shows_turn
        or joined.prompt_at is not None
        or (fight_changed and not report.private)
    )
    buttons = waiting_buttons(game, view, flows=rules.get(FLOW), in_full=in_full)
    # In an empty report, since they do not depend on who has just acted.
    secured = Report().secured
    joined.waiting = [secured(each) for each in buttons if each.entries]
    for question in (each for each in questions if each.id > before.last_id):
        asked = fight.fighter(question.fighter)
        if asked and asked.player and asked.player not in report.pings:
            report.pings.append(asked.player)
    joined.asks = bool(questions)
    joined.asks_again = bool(questions) and questions[-1].id <= before.last_id


def _ping_once_a_phase(joined: JoinedReport, fight: AnyFight, before: Before) -> None:
    """In a phase all act at once, and each press would call again those who are still thinking."""
    if fight.active or not fight.turn or joined.asks:
        return
    report, pinged = joined.ctx.report, joined.ctx.invocation.memory.pinged
    if (phase := fight.turn_number) == before.turn_number:
        called = {each.player for each in fight.fighters if pinged.get(each.id) == phase}
        report.pings = [user for user in report.pings if user not in called]
    with_buttons = {each.user for each in joined.waiting} & set(report.pings)
    pinged.update({each.id: phase for each in fight.fighters if each.player in with_buttons})
