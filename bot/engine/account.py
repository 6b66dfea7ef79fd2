"""Joins the reports of all commands that one request ran, and adds what the fight waits for.

The prompt is that last part: whose turn it is, or the open question.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.combat import decisions
from bot.combat.buttons import Button
from bot.combat.fight import AnyFight
from bot.combat.game import AnyGame
from bot.combat.report import Line, Report, Section
from bot.combat.secrecy import Parties
from bot.combat.turn_buttons import hidden_answers, waiting_buttons
from bot.combat.turn_message import announce_turn, report_turn_facts
from bot.dice.source import Draw
from bot.engine.remarks import add_remarks
from bot.engine.rendering import ANY_GM, tells_anything
from bot.engine.wording import say
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import FIGHT
from bot.framework.flow import Flow
from bot.framework.rights import Rights
from bot.framework.server_context import Part, ServerContext, new_context
from bot.framework.settings import FLOW
from bot.store.documents import Stored
from bot.store.log import FlowRecord, Replay
from bot.wording import EVERYONE, PUBLIC, Audience, Restricted


@dataclass(frozen=True, slots=True)
class Before:
    """How things stood when the request began; it may end the fight or hand it on."""

    rights: Rights
    fight: Stored | None = None
    fight_id: str | None = None
    gm: str | None = None
    #: 0 unless the fight was under way.
    round: int = 0
    last_id: int = 0
    turn_number: int = 0

    @classmethod
    def of(cls, channel: ChannelState, rights: Rights) -> "Before":
        if (fight := channel.fight) is None:
            return cls(rights)
        stored, under_way = channel.documents.loaded(FIGHT, channel.id), not fight.paused
        counters = fight.round * under_way, fight.last_id, fight.turn_number
        return cls(rights, stored, fight.id, fight.gm, *counters)

    def is_new_round(self, fight: AnyFight | None) -> bool:
        """Resuming counts, since the tracker has then long scrolled away."""
        return fight is not None and not fight.paused and fight.round > self.round


@dataclass
class Account:
    """All that a request did, as one report that is not yet worded."""

    #: The request's own context, with the report of all its parts.
    ctx: ServerContext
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


def account_of(flow: Flow, before: Before, *, moves_on: bool, fight_changed: bool) -> Account:
    """Join the flow's reports. With `moves_on`, as after a press, they end with the prompt."""
    root, parts = flow.root, list(flow.parts)
    fight = root.fight.stored
    game = root.registry.games[fight.game] if fight else None
    is_running = bool(fight and not fight.paused)
    prompt_part = None
    if game and fight and is_running and moves_on and fight.round and not root.report.private:
        # Prompting again after what nobody saw would tell the table that something happened.
        is_unseen = fight.turn_number == before.turn_number and _is_all_secret(parts)
        prompt_part = None if is_unseen else _end_with_prompt(parts, game, fight, before)
    ctx = replace(root, report=_merged(root.report, parts, fight)) if len(parts) > 1 else root
    account = Account(ctx, [draw for part in parts for draw in part.ctx.dice.drawn])
    if prompt_part is not None:
        account.prompt_at = sum(len(part.ctx.report.sections) for part in parts[:prompt_part])
        account.prompt_stays = bool(parts[prompt_part].line)
    add_remarks(ctx, account.draws, account.prompt_at)
    account.replay = _replay_of(flow)
    if len(flow.parts) > 1 or moves_on or root.followup.keeps_dice:
        account.record = _record_of(flow)
    if game and fight and is_running and not root.followup.gathering:
        _add_waiting(account, game, fight, before, fight_changed=fight_changed)
        _ping_once_a_phase(account, fight, before)
    return account


def _is_all_secret(parts: Sequence[Part]) -> bool:
    """Whether something was reported, but none of it to the whole table."""
    sections = [section for part in parts for section in part.ctx.report.sections]
    is_public = any(tells_anything(each, PUBLIC) for each in sections)
    return not is_public and any(tells_anything(each, ANY_GM) for each in sections)


def _end_with_prompt(parts: list[Part], game: AnyGame, fight: AnyFight, before: Before) -> int:
    """Make the last of `parts` say what the fight waits for, and give its position."""
    last = parts[-1]
    question = next(decisions.open_questions(fight), None)
    has_asked = question and last.is_automatic and last.line and question.id > before.last_id
    has_begun_turn = not question and last.passes_turn and not before.is_new_round(fight)
    if has_asked or has_begun_turn:
        parts[-1] = replace(last, is_brief=False)
    else:
        ctx = new_context(last.ctx.channel, last.ctx.registry, last.ctx.invocation)
        parts.append(Part(ctx, turn_number=fight.turn_number))
    ctx = parts[-1].ctx
    ctx.report.parties = Parties()  # Whoever acted last, all are told what comes next.
    if question:
        report_turn_facts(ctx, fight)
        if not has_asked:
            ctx.report.add(game.scene.describe_question(fight, question))
    elif decisions.is_decided(game, ctx.rules, fight):
        report_turn_facts(ctx, fight)
        ctx.report.lead(say("decided"))
    else:
        announce_turn(ctx, game, fight)
    return len(parts) - 1


def _merged(root: Report, parts: Sequence[Part], fight: AnyFight | None) -> Report:
    """The parts' reports as one. In facts and tones, a person's command beats automatic ones."""
    merged = Report(
        sections=[],
        hides_input=root.hides_input,
        secrecy=root.secrecy,
        secrecy_notice=root.secrecy_notice,
    )
    for part in parts:
        report, readers = part.ctx.report, _readers_of(part)
        merged.sections += (_section(each, readers, part) for each in report.sections)
        merged.rules += [(rule, audience & readers) for rule, audience in report.rules]
        merged.buttons += [
            replace(button, audience=button.audience & readers)
            for button in report.buttons
            if _still_counts(button, part, fight)
        ]
        for key, (setting, audience) in report.assumptions.items():
            earlier = merged.assumptions.get(key, (setting, audience & readers))[1]
            merged.assumptions[key] = setting, earlier | (audience & readers)
    for part in sorted(parts, key=lambda part: not part.is_automatic):
        report, readers = part.ctx.report, _readers_of(part)
        for name, values in report.facts.items():
            merged.facts.setdefault(name, []).extend((v, by & readers) for v, by in values)
    merged.attachments, merged.pings = root.attachments, parts[-1].ctx.report.pings
    return merged


def _readers_of(part: Part) -> Audience:
    """Who may read a part: everyone, or for a private one its speaker and the GM."""
    return Audience.of(part.ctx.speaker.id) if part.ctx.report.private else EVERYONE


def _section(section: Section, readers: Audience, part: Part) -> Section:
    """It as its part is told. Only what a human has decided counts as a success or a failure."""
    tones = [] if part.is_automatic else [(tone, by & readers) for tone, by in section.tones]
    if readers == EVERYONE:
        return replace(section, is_brief=part.is_brief, tones=tones)
    told: list[Line] = [replace(e, value=Restricted(e.value, readers)) for e in section.lines]
    headline = Restricted(section.headline, readers)
    return replace(section, headline=headline, lines=told, is_brief=part.is_brief, tones=tones)


def _still_counts(button: Button, part: Part, fight: AnyFight | None) -> bool:
    """Whether to keep a part's button: not if it is stale by now, or for an automated fighter."""
    if fight is None or (button.this_turn and part.turn_number != fight.turn_number):
        return False
    if button.question and all(each.id != button.question for each in fight.questions):
        return False
    sent = [action for _, action in button.entries]
    if part.is_automatic and any(action.is_fix for action in sent):
        return False
    return not all(decisions.is_automated(fight, action.actor) for action in sent)


def _replay_of(flow: Flow) -> Replay | None:
    own = flow.own
    if replay := own.followup.replay:
        replay.spare, replay.question = own.dice.unused_kept, own.fighters.question_id
        replay.lead_up = [part.line for part in _before_own(flow) if not part.is_automatic]
        replay.lead_up = list(filter(None, replay.lead_up))
    return replay


def _before_own(flow: Flow) -> Iterator[Part]:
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
    account: Account, game: AnyGame, fight: AnyFight, before: Before, *, fight_changed: bool
) -> None:
    """Add the buttons of what the fight waits for, and ping those who are newly asked.

    Every reply in the channel ends with the main button, so that it never scrolls away.
    """
    ctx, report = account.ctx, account.ctx.report
    rules, questions = ctx.channel.rules(), list(decisions.open_questions(fight))
    # A context of its own, so that weighing the choices adds nothing to the reply.
    weighing = replace(ctx, rules=rules, report=Report())
    asked_after = 0 if ctx.followup.shows_turn else before.last_id
    report.buttons += hidden_answers(weighing, game, fight, asked_after)
    has_begun = fight.round or questions
    is_ready = fight_changed and not decisions.is_decided(game, rules, fight)
    is_wanted = ctx.followup.shows_turn or fight_changed or not report.private
    if not (is_wanted if has_begun else is_ready):
        return
    in_full = (
        ctx.followup.shows_turn
        or account.prompt_at is not None
        or (fight_changed and not report.private)
    )
    buttons = waiting_buttons(weighing, game, fight, flows=rules.get(FLOW), in_full=in_full)
    account.waiting = [weighing.report.secured(each) for each in buttons if each.entries]
    for question in (each for each in questions if each.id > before.last_id):
        asked = fight.fighter(question.fighter)
        if asked and asked.player and asked.player not in report.pings:
            report.pings.append(asked.player)
    account.asks = bool(questions)
    account.asks_again = bool(questions) and questions[-1].id <= before.last_id


def _ping_once_a_phase(account: Account, fight: AnyFight, before: Before) -> None:
    """In a phase all act at once, and each press would call again those who are still thinking."""
    if fight.active or not fight.turn or account.asks:
        return
    report, pinged = account.ctx.report, account.ctx.invocation.memory.pinged
    if (phase := fight.turn_number) == before.turn_number:
        called = {each.player for each in fight.fighters if pinged.get(each.id) == phase}
        report.pings = [user for user in report.pings if user not in called]
    with_buttons = {each.user for each in account.waiting} & set(report.pings)
    pinged.update({each.id: phase for each in fight.fighters if each.player in with_buttons})
