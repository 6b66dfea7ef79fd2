"""Buttons and menus. A token names a stored command, so a button outlives a restart."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from bot.combat.buttons import MOST_CHOICES, Button
from bot.combat.decisions import decider
from bot.combat.fight import AnyFight
from bot.engine import forms
from bot.engine.messages import Press, ShownButton
from bot.engine.wording import say
from bot.framework.channel import ChannelState
from bot.framework.rights import Rights
from bot.framework.shared_command_context import SharedCommandContext
from bot.store.log import Entry, StoredButton, StoredChoice, StoredForm
from bot.wording import Language, Refusal, Viewer
from bot.wording.render import TextRenderer


class Pressed(Struct, frozen=True):
    """The command line behind a request, and for a press what is known of its button."""

    line: str
    entry: Entry | None = None
    question: int | None = None
    #: Set if the button works only once.
    once: str | None = None
    #: Whether the button belonged to a prompt, and its message was the last in the channel.
    in_prompt: bool = False
    is_last: bool = False
    #: The form that has yet to be filled in.
    form: StoredForm | None = None

    @property
    def is_private(self) -> bool:
        return self.entry is not None and not self.entry.body.views.public

    @property
    def is_reading(self) -> bool:
        """Whether it answers a refusal's question, and so counts as typed."""
        return self.entry is not None and not self.entry.ok

    @property
    def is_repeat(self) -> bool:
        """Whether it only sends again what was typed."""
        return self.line.startswith("/")

    @property
    def typed(self) -> str:
        return "/" + self.line.strip().removeprefix("/")


def store(
    button: Button, ctx: SharedCommandContext, language: Language, speaker_id: str
) -> StoredButton:
    """The button as the log keeps it, with labels worded for those who are shown it."""
    shown_to, fight = button.audience.users, ctx.fight.stored
    reader = TextRenderer(language, Viewer(is_gm=shown_to == frozenset()))
    plain = reader.plain
    choices = [
        StoredChoice(
            plain(label),
            ctx.registry.line_of(action),
            [(fighter.id, fighter.name) for fighter in action.fighters],
        )
        for label, action in button.entries[:MOST_CHOICES]
    ]
    return StoredButton(
        choices[0].label if button.action else plain(button.label),
        choices,
        is_menu=button.action is None,
        style=button.style,
        question=button.question,
        turn_number=fight.turn_number if fight and button.this_turn else None,
        repeatable=button.repeatable,
        only_for=speaker_id if button.speaker_only else None,
        shown_to=None if shown_to is None else sorted(shown_to),
        meant_for=speaker_id if button.speaker_only else _meant_for(button, fight),
        is_main=button.is_main,
        in_prompt=button.this_turn or button.question is not None,
        form=forms.store(button.form, reader) if button.form and button.action else None,
    )


def of_readings(
    refusal: Refusal, line: str, reader: TextRenderer, user: str, fight: AnyFight | None
) -> list[StoredButton]:
    """A refusal's buttons. Each sends `line` as it may have been meant, within this turn."""
    labels = {each.put_into(line, refusal.place): each.label for each in refusal.readings}
    return [
        StoredButton(
            label := reader.plain(labels[meant]),
            [StoredChoice(label, meant)],
            turn_number=fight.turn_number if fight and not fight.paused else None,
            only_for=user,
            shown_to=[user],
            position=position,
            meant_for=user,
        )
        for position, meant in enumerate(filter(None, labels))
    ]


def widest_first(buttons: Sequence[StoredButton]) -> list[StoredButton]:
    """The buttons in the order to store them in: public ones first, the GM's last.

    A token holds its button's index, which would otherwise betray buttons that its reader is not
    shown.
    """
    placed = [structs.replace(each, position=index) for index, each in enumerate(buttons)]
    return sorted(placed, key=lambda each: (each.shown_to is not None, not each.shown_to))


def _meant_for(button: Button, fight: AnyFight | None) -> str | None:
    if button.user or fight is None:
        return button.user
    asked = (fight.fighter(each.fighter) for each in fight.questions if each.id == button.question)
    actors = [*asked] or [sent.actor for _, sent in button.entries if sent.actor]
    users = {decider(fight, actor) for actor in actors}
    return users.pop() if len(users) == 1 else None


def shown(entry_id: int, buttons: Sequence[StoredButton], viewer: Viewer) -> list[ShownButton]:
    return [
        ShownButton(
            button.label,
            f"{entry_id}:{index}",
            [(choice.label, choice.line) for choice in button.choices],
            button.is_menu,
            button.style,
            button.meant_for,
            button.is_main,
            button.in_prompt,
        )
        for index, button in sorted(enumerate(buttons), key=lambda each: each[1].position)
        if _is_shown(button, viewer)
    ]


def _is_shown(button: StoredButton, viewer: Viewer) -> bool:
    return button.shown_to is None or viewer.is_gm or viewer.user in button.shown_to


def tracker_buttons(fight: AnyFight, reader: TextRenderer) -> Iterator[ShownButton]:
    label = reader.plain(say("button.next" if fight.round else "button.begin"))
    token = f"next:{fight.id}:{fight.turn_number}"
    style, user = "plain" if fight.round else "main", decider(fight, fight.active)
    yield ShownButton(label, token, [(label, "fight next")], style=style, user=user)
    label = reader.plain(say("button.join"))
    yield ShownButton(label, f"join:{fight.id}", [(label, "fight join")])


def resolve(state: ChannelState, rights: Rights, press: Press) -> Pressed:
    fight = state.fight
    match press.token.split(":"):
        case ["next", fight_id, turn] if fight and fight.id == fight_id:
            if turn == str(fight.turn_number):
                return Pressed("fight next")
        case ["join", fight_id] if fight and fight.id == fight_id:
            return Pressed("fight join")
        case [number, index] if number.isdecimal() and index.isdecimal() and len(number) < 18:
            entry = state.log.get(state.id, int(number))
            if entry and int(index) < len(entry.body.buttons):
                return _resolve_stored(state, rights, entry, int(index), press)
    raise Refusal(say("stale"))


def _resolve_stored(
    state: ChannelState, rights: Rights, entry: Entry, index: int, press: Press
) -> Pressed:
    button, chosen = entry.body.buttons[index], press.choice
    if not (0 <= chosen < len(button.choices) and _is_shown(button, rights.viewer_of(entry))):
        raise Refusal(say("stale"))
    choice = button.choices[chosen]
    if button.only_for not in (None, rights.user):
        raise Refusal(say("not_your_button"))
    # Of a refusal's buttons, only one can be what was meant.
    once = None if button.repeatable else f"{entry.id}:{index if entry.ok else 0}"
    if once and state.log.was_pressed(once):
        raise Refusal(say("already_pressed"))
    if (once and entry.undone) or not is_live(button, choice, entry, state.fight):
        raise Refusal(say("stale"))
    line, form = choice.line, button.form
    if form and press.answers is not None:
        line, form = forms.filled_in(line, form, press.answers), None
    return Pressed(line, entry, button.question, once, button.in_prompt, press.is_last, form)


def spent(pressed: Pressed, fight: AnyFight | None) -> list[str]:
    """The tokens of the pressed message that no longer work after this press."""
    if (entry := pressed.entry) is None or pressed.once is None:
        return []
    return [
        token
        for index, button in enumerate(entry.body.buttons)
        if (token := f"{entry.id}:{index}") == pressed.once
        or pressed.is_reading
        or not any(is_live(button, choice, entry, fight) for choice in button.choices)
        or (button.in_prompt and pressed.in_prompt)  # The reply brings the present ones.
    ]


def is_live(
    button: StoredButton, choice: StoredChoice, entry: Entry, fight: AnyFight | None
) -> bool:
    """Whether a choice still works: its turn, its question and its fighters are still there."""
    if button.question is None and button.turn_number is None and not choice.fighters:
        return True
    if fight is None or fight.id != entry.fight or fight.paused:
        return False
    names = {fighter.id: fighter.name for fighter in fight.fighters}
    return (
        button.question in (None, *(question.id for question in fight.questions))
        and button.turn_number in (None, fight.turn_number)
        and all(names.get(fighter_id) == name for fighter_id, name in choice.fighters)
    )
