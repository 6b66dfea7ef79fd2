import pytest

from bot.arguments.binding import split
from bot.arguments.targets import BareTargets

TARGETS = BareTargets(
    ["Ork 2", "Marine 7", "Bo", "Axt", "Grunt"], ["m7", "bogen", "axt", "granate"]
)


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("8 ork 2 +1", ["ork 2"]),
        ("ork +2", ["ork"]),
        ('"Ork 2" o2', ["Ork 2", "o2"]),
        ("m7 axt gr", []),
        ("bog Bo", ["Bo"]),
        ("als:Bo 2", []),
    ],
)
def test_a_bare_name_is_a_target_unless_the_command_knows_the_word(text, targets):
    marked = TARGETS.marked(split(text).words)
    assert [word.text for word in marked if word.key == "ziel"] == targets
