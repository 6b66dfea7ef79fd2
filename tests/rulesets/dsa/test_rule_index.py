"""Each house rule can be found: where it is decided, worded and tested."""

import pkgutil
import re
from pathlib import Path

from bot.framework.commands import Command
from bot.rulesets.dsa import rules

NUMBERS = [f"DSA-{number:02}" for number in range(1, 68)]


def test_each_rule_names_the_function_that_decides_it():
    source = Path(rules.__file__).read_text(encoding="utf-8")
    deciders = dict(re.findall(r'add\("(DSA-\d+)".*\)  # (\S+)', source))
    assert list(deciders) == NUMBERS
    for path in deciders.values():
        decider = pkgutil.resolve_name(f"bot.rulesets.dsa.{path}")
        assert callable(decider) or isinstance(decider, Command)


def test_each_rule_is_named_by_a_test():
    files = Path(__file__).parent.glob("test_*.py")
    tests = "".join(path.read_text(encoding="utf-8") for path in files)
    assert [number for number in NUMBERS if number not in tests] == []
