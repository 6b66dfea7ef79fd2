from contextlib import closing

import pytest

pytest.register_assert_rewrite("tests.playtest")

from tests.playtest import Playtest  # noqa: E402


@pytest.fixture
def play(tmp_path):
    """A German table with seeded dice."""
    with closing(Playtest(tmp_path / "table.db")) as play:
        yield play
