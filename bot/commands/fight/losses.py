"""`le:-5` sets a value to −5, where a loss of 5 may have been meant."""

from collections.abc import Sequence
from typing import Any

from bot.arguments import Word
from bot.arguments.kinds import DASHES
from bot.combat import fields
from bot.combat.buttons import Button, repeat
from bot.combat.game import AnyGame
from bot.combat.report import Report
from bot.commands.wording import say
from bot.wording import Audience

#: A key as it was typed, the value that it had, and the negative one that it is given.
Loss = tuple[str, int, int]


def possible_losses(game: AnyGame, stats: Any, values: Sequence[Word]) -> list[Loss]:
    """To be called before `values` are set."""
    losses = []
    for word in (each for each in values if ":" in each.typed):
        key, text = word.key or "", word.text.translate(DASHES)
        field = fields.track_named(game.sheet.fields, key)
        is_negative = text[:1] == "-" and text[1:].isdecimal()
        before = field.get(stats) if field and is_negative else None
        if isinstance(before, int) and before > 0:
            losses.append((key, before, int(text[:9])))
    return losses


def offer_losses(report: Report, losses: Sequence[Loss], start: str, readers: Audience) -> None:
    """`start` is the command that sets a value of the same fighter or sheet."""
    for key, before, now in losses:
        report.add(say("fight.set_negative", name=key, before=before, now=now), audience=readers)
        label = say("fight.as_loss", amount=-now, left=before + now)
        sent = repeat(f"{start} {key}:+={before}")
        report.offer(Button(label, sent, audience=readers, speaker_only=True))
