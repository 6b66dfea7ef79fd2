"""How long ago Discord sent a request, on a machine whose clock may be off."""

from collections import deque

import discord

#: After the clock is set forward, so many requests look older than they are.
_REMEMBERED = 200


class Ages:
    """The quickest of the latest requests counts as new, whatever the clock makes of it."""

    def __init__(self) -> None:
        self._delays: deque[float] = deque(maxlen=_REMEMBERED)

    def of(self, request_id: str) -> float:
        """In seconds."""
        return max(0, _delay(request_id) - min(self._delays, default=0))

    def learn_from(self, request_id: str) -> None:
        """Only from a request that is still alive, or a replayed backlog would come to look new."""
        self._delays.append(_delay(request_id))


def _delay(request_id: str) -> float:
    sent = discord.utils.snowflake_time(int(request_id))
    return (discord.utils.utcnow() - sent).total_seconds()
