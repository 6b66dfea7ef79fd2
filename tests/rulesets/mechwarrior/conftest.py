import pytest

from tests.rulesets.mechwarrior.hangar import DUEL


@pytest.fixture
def duel(play):
    """Two like 'Mechs of the GM's, on A's turn."""
    play(*DUEL)
    return play
