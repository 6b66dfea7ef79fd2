from contextlib import closing

import pytest

pytest.register_assert_rewrite("tests.table_talk")

from tests.table_talk import Table  # noqa: E402


@pytest.fixture
def table(tmp_path):
    """A German table with seeded dice."""
    with closing(Table(tmp_path / "table.db")) as table:
        yield table
