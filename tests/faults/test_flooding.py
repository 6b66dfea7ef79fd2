"""A flood waits behind itself. These count places in the queue, not seconds."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.engine import Engine, queues
from bot.engine.workers import Workers
from bot.store.database import Store

FLOOD = 60


@pytest.fixture
def engine(tmp_path):
    workers = Workers(lambda: ThreadPoolExecutor(1))
    with closing(Engine(Store(tmp_path / "flood.db"), workers)) as engine:
        yield engine


async def place_of_last(work):
    """How many of those that came before it were answered before it."""
    order = []

    async def finish(position, each):
        assert await each
        order.append(position)

    await asyncio.gather(*(finish(*pair) for pair in enumerate(work)))
    return order.index(len(work) - 1)


@pytest.mark.parametrize("line", ["/roll 1d6", "/help", "/odds 2d6"])
@pytest.mark.parametrize(
    ("flooder", "bystander"),
    [
        (lambda n: {"by": "troll"}, {"by": "pia"}),
        (lambda n: {"by": "troll", "channel": f"thread{n}"}, {"by": "pia"}),
        (lambda n: {"by": f"troll{n}"}, {"by": "pia", "channel": "quiet"}),
    ],
    ids=["one user", "one user in many channels", "one channel"],
)
async def test_a_bystander_passes_a_flood(play, engine, line, flooder, bystander):
    await engine.handle(play.request(line))
    requests = [play.request(line, **flooder(n)) for n in range(FLOOD)]
    requests.append(play.request(line, **bystander))
    assert await place_of_last([engine.handle(each) for each in requests]) < FLOOD // 3


async def test_a_flood_of_suggestions_is_thinned_and_others_get_theirs(play, engine):
    flood = [engine.suggest(play.request("/fi", by="troll")) for _ in range(FLOOD)]
    *flooded, other = await asyncio.gather(*flood, engine.suggest(play.request("/fi", by="pia")))
    assert "/fight" in other
    assert sum(map(bool, flooded)) == queues.MOST_WAITING_SUGGESTIONS


async def test_one_users_commands_keep_their_order_across_reader_writer_and_workers(play, engine):
    sheet = b'kampfrunde = 1\ngame = "generic"\nname = "Alrik"\n[stats.hit_points]\nnow=9\nfull=9'
    requests = [play.request("/char import", file=("alrik.toml", sheet))]
    requests += [
        play.request(line) for _ in range(5) for line in ("/char set hp:-=1", "/char show")
    ]
    answers = await asyncio.gather(*map(engine.handle, requests))
    assert [answer.facts["hp"] for answer in answers[2::2]] == [8, 7, 6, 5, 4]


async def test_only_a_backlog_is_refused_never_a_rate(play, engine, monkeypatch):
    monkeypatch.setattr(queues, "MOST_WAITING_COMMANDS", 3)
    answers = await asyncio.gather(*(engine.handle(play.request("/roll 1d6")) for _ in range(4)))
    assert [answer.ok for answer in answers] == [True, True, True, False]
    assert "Langsamer" in answers[-1].own.text
    assert all([(await engine.handle(play.request("/roll 1d6"))).ok for _ in range(FLOOD)])
    assert not engine._queues._lanes
