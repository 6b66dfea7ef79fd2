import gc
from contextlib import closing

import pytest

pytest.register_assert_rewrite("tests.playtest")

from tests.playtest import Playtest  # noqa: E402


def pytest_collection_finish():
    """Keep the garbage collector from walking all loaded modules and tests again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture
def play(tmp_path):
    """A German table with seeded dice."""
    with closing(Playtest(tmp_path / "table.db")) as play:
        yield play
