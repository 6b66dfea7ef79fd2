"""A fighter's health as a bar, which tells a player no more than the word for it does."""

from bot.combat.fight import AnyFighter, Fate
from bot.combat.health import in_words
from bot.combat.parts import Status
from bot.wording import Value, Viewer

#: One for each of the words on health.
BAR_CELLS = 4
_VAGUE_CELLS = {"unhurt": 4, "scratched": 3, "hurt": 2, "battered": 1, "down": 0}
#: The middle of what each word stands for.
_VAGUE_SHARES = {"unhurt": 1, "scratched": 5 / 6, "hurt": 1 / 2, "battered": 1 / 6, "down": 0}


def health_bar(fighter: AnyFighter, status: Status) -> Value:
    if not status.tracks or status.tracks[0][1].full <= 0:
        return ""
    if fighter.fate is Fate.DEAD:
        return _bar(0)
    share = status.tracks[0][1].share
    # Only the unhurt get a full bar, and only those at 0 an empty one.
    exact = round(share * BAR_CELLS) if share in (0, 1) else 1 + int(share * (BAR_CELLS - 1))
    return fighter.restrict(_bar(exact), _bar(_VAGUE_CELLS[in_words(status)]))


def health_share(fighter: AnyFighter, status: Status, viewer: Viewer) -> float:
    """For a drawn bar, which may tell no more than the written one."""
    if status.tracks and fighter.stats_visible_to.includes(viewer):
        return status.tracks[0][1].share
    return _VAGUE_SHARES[in_words(status)]


def _bar(filled: int) -> str:
    return "■" * filled + "□" * (BAR_CELLS - filled)
