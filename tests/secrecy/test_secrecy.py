"""No command tells the players of a hidden fighter, or of the numbers of the GM's fighters.

`pytest tests/secrecy -k dsa` plays one game. A leak is named by its kind and its command:
- `hidden`: the player's view changes when hidden fighters are there.
- `numbers`: it changes when the GM's fighters have other values.
- `unseen`: the channel gets something although only hidden fighters are involved.
- `named`: a hidden fighter's name reaches the player.
"""

import re

import pytest

from bot.engine.loader import load_registry
from bot.wording.render import TextRenderer
from tests.secrecy.scenes import SCENES, SHARED
from tests.secrecy.twins import leaks_of

#: By game, the names of leaks still to be mended. One that is gone fails until it is struck here.
KNOWN_LEAKS = {}
REGISTRY = load_registry()
HOW_TO_TRY = (
    "Add a line that it accepts to tests/secrecy/scenes.py: "
    "to SHARED for a shared command, else to `scripts` of the game's scene."
)
HOW_TO_MEND = (
    "A leak's - and + lines are a player's views of two worlds that differ only in secrets. "
    "Hand a sentence the fighter, not its name, and its numbers through `fighter.restrict`. "
    "See 'The report' in docs/adding-a-game.md."
)


def commands_in(game):
    plugins = (each for each in REGISTRY.plugins if each.game in (None, REGISTRY.games[game]))
    return [command for plugin in plugins for command in plugin.commands]


def examples_of(game):
    """The help's examples of the game's own commands, with this fight's names."""
    plugin = next(each for each in REGISTRY.plugins if each.game is REGISTRY.games[game])
    for command in plugin.commands:
        text = TextRenderer("de").markdown(command.help("example"))
        for line in re.findall(r"`(/[^`]*)`", text):
            line = re.sub(r" als:\S+", "", line)
            if command.name in SCENES[game].for_all:
                yield line
                continue
            line += " als:{me}"
            line = re.sub(r"Ork|Troll|Hammer", "{foe}", line)
            yield line
            if command.prepare and "{foe}" not in line:
                yield line + " ziel:{foe}"


def scripts_of(game):
    written = (SHARED.replace("{check}", SCENES[game].check) + SCENES[game].scripts).splitlines()
    return [*filter(None, map(str.strip, written)), *examples_of(game)]


@pytest.mark.parametrize("game", REGISTRY.games)
def test_players_cannot_tell_the_twin_worlds_apart(game):
    assert game in SCENES, f"{game} needs an entry in SCENES of tests/secrecy/scenes.py"
    leaks, accepted = leaks_of(REGISTRY, game, SCENES[game], scripts_of(game))
    known = KNOWN_LEAKS.get(game, ())
    faults = [f"LEAK {name}\n{leak}" for name, leak in leaks.items() if name not in known]
    faults += [f"MENDED, so strike it from KNOWN_LEAKS: {n}" for n in known if n not in leaks]
    accepted |= set(SCENES[game].refuses)
    untried = [each.name for each in commands_in(game) if each.name not in accepted]
    faults += [f"NEVER ACCEPTED: /{name}\n{HOW_TO_TRY}" for name in untried]
    faults += [HOW_TO_MEND] if leaks.keys() - known else []
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)
    if known:
        pytest.xfail(", ".join(known))
