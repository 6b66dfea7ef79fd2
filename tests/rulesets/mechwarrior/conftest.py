import pytest

from tests.rulesets.mechwarrior.hangar import DUEL


@pytest.fixture
def duel(table):
    """Two like 'Mechs of the GM's, on A's turn."""
    table(*DUEL)
    return table
