from argparse import ArgumentTypeError

import pytest

from bot.frontends.discord.serve import backoff, count_start
from bot.frontends.discord.shards import Shards

DAY = 24 * 3600


def test_a_crash_loop_stays_below_discords_thousand_logins_a_day(play):
    def start(now):
        return backoff(play.run(count_start(play.engine, now)))

    now, waits = 1000, []
    while now < 1000 + DAY:
        waits.append(start(now))
        now += waits[-1] + 1
    assert waits[:4] == [0, 0, 0, 5] and len(waits) < 1000
    assert start(now + 3600) == 0, "one crash after a long run is no loop"


@pytest.mark.parametrize("text", ["", "1", "4/4", "0/0", "a/2", "0,/2", "-1/2", "0/2/3"])
def test_a_share_that_cannot_be_is_refused(text):
    with pytest.raises(ArgumentTypeError):
        Shards.parse(text)
