"""A renamed class or field must not rename what is stored. A sample alone would miss most."""

import lzma
from pathlib import Path

from bot.engine.loader import load_registry
from tests.store.stored_names import stored_names

#: `stored_names` as release 0.1.0 gave them, a line each.
RELEASED = Path(__file__).with_name("stored-names-0.1.0.xz")


def test_every_released_key_tag_and_value_is_still_read():
    released = set(lzma.decompress(RELEASED.read_bytes()).decode().splitlines())
    assert "fight:dsa.fighters.initiative" in released
    assert sorted(released - stored_names(load_registry().games.values())) == []
