"""Buttons and menus. A token names a stored command, so a button outlives a restart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.calls.room import Room, Speaker
from bot.engine import messages
from bot.engine.messages import Press
from bot.store.log import Command, Control, Entry
from bot.table.fight import AnyFight
from bot.table.offers import MOST_CHOICES, Offer
from bot.wording import Audience, Catalogue, Refusal, Viewer
from bot.wording.render import Reader

say = Catalogue("bot.engine")


@dataclass(frozen=True, slots=True)
class Pressed:
    line: str
    entry: Entry | None = None
    question: int | None = None
    #: Set if the button works only once.
    once: str | None = None

    @property
    def typed(self) -> str:
        return "/" + self.line.strip().removeprefix("/")


def store_offer(
    offer: Offer, secrecy: Audience, reader: Reader, speaker: Speaker, fight: AnyFight | None
) -> Control:
    label = reader.plain(offer.label)
    choices = [(offer.label, offer.action)] if offer.action else offer.choices[:MOST_CHOICES]
    shown_to = (offer.audience & secrecy).users
    return Control(
        label,
        [Command(reader.plain(text), each.line, list(each.fighters)) for text, each in choices],
        is_menu=offer.action is None,
        style=offer.style,
        question=offer.question,
        turn_number=fight.turn_number if fight and offer.this_turn else None,
        repeatable=offer.repeatable,
        only_for=speaker.id if offer.speaker_only else None,
        shown_to=None if shown_to is None else sorted(shown_to),
    )


def shown(entry_id: int, controls: Sequence[Control], viewer: Viewer) -> list[messages.Control]:
    return [
        messages.Control(
            control.label,
            f"{entry_id}:{index}",
            [(command.label, command.line) for command in control.commands],
            control.is_menu,
            control.style,
        )
        for index, control in enumerate(controls)
        if control.shown_to is None or viewer.is_gm or viewer.user in control.shown_to
    ]


def tracker_controls(fight: AnyFight, reader: Reader) -> Iterator[messages.Control]:
    label = reader.plain(say("button.next" if fight.round else "button.begin"))
    token = f"next:{fight.id}:{fight.turn_number}"
    yield messages.Control(label, token, [(label, "fight next")], style="main")
    label = reader.plain(say("button.join"))
    yield messages.Control(label, f"join:{fight.id}", [(label, "fight join")])


def resolve(room: Room, speaker: Speaker, press: Press) -> Pressed:
    fight = room.fight
    match press.token.split(":"):
        case ["next", fight_id, turn] if fight and fight.id == fight_id:
            if turn == str(fight.turn_number):
                return Pressed("fight next")
        case ["join", fight_id] if fight and fight.id == fight_id:
            return Pressed("fight join")
        case [number, index] if number.isdecimal() and index.isdecimal() and len(number) < 18:
            entry = room.log.get(room.channel.id, int(number))
            if entry and int(index) < len(entry.body.controls):
                return _resolve_stored(room, speaker, entry, int(index), press.choice)
    raise Refusal(say("stale"))


def _resolve_stored(room: Room, speaker: Speaker, entry: Entry, index: int, choice: int) -> Pressed:
    control = entry.body.controls[index]
    if not 0 <= choice < len(control.commands):
        raise Refusal(say("stale"))
    command = control.commands[choice]
    if control.only_for not in (None, speaker.id):
        raise Refusal(say("not_your_button"))
    once = None if control.repeatable else f"{entry.id}:{index}"
    if once and room.log.was_pressed(once):
        raise Refusal(say("already_pressed"))
    if (once and entry.undone) or not is_live(control, command, entry, room.fight):
        raise Refusal(say("stale"))
    return Pressed(command.line, entry, control.question, once)


def spent(pressed: Pressed, fight: AnyFight | None) -> list[str]:
    """The tokens that this press has used up, or left behind."""
    if (entry := pressed.entry) is None or pressed.once is None:
        return []
    return [
        token
        for index, control in enumerate(entry.body.controls)
        if (token := f"{entry.id}:{index}") == pressed.once
        or not any(is_live(control, command, entry, fight) for command in control.commands)
    ]


def is_live(control: Control, command: Command, entry: Entry, fight: AnyFight | None) -> bool:
    if control.question is None and control.turn_number is None and not command.fighters:
        return True
    if fight is None or fight.id != entry.fight or fight.paused:
        return False
    names = {fighter.id: fighter.name for fighter in fight.fighters}
    return (
        control.question in (None, *(question.id for question in fight.questions))
        and control.turn_number in (None, fight.turn_number)
        and all(names.get(fighter_id) == name for fighter_id, name in command.fighters)
    )
