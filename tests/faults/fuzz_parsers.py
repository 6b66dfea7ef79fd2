"""Feeds made-up formulas and game files to their readers, under a cap on memory and time.

Only a refusal that can be worded in both languages may come back instead of a result.
"""

import argparse
import random
import sys
import traceback
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from time import process_time

from bot.dice.odds import distribution
from bot.dice.source import RandomDice
from bot.formulas import DiceValue, Formula, as_number, shown
from bot.gamefiles.entries import read_entries
from bot.gamefiles.toml_text import tidy
from bot.wording import LANGUAGES, Refusal
from bot.wording.render import TextRenderer
from tests.faults.spoiled_games import game_input, try_game

MOST_MEMORY = 512 * 2**20
#: Of processor time, for one input.
MOST_SECONDS = 2.0
RENDERERS = [TextRenderer(language) for language in LANGUAGES]

VALUES = {
    "a": 3,
    "halb": Fraction(1, 2),
    "ja": True,
    "t": "Feuer",
    "x": DiceValue.parse("2d6-d4"),
}
LEAVES = [*VALUES, "w", "w", "0", "1", "2", "5", "200", "0.001", "999999999999", "'1d4'", "''"]
LEAVES += ["3W6", "2d8!", "d%", "4dF", "0d6", "200d1000!", "1d1!", "9d2!", "true"]
SHAPES = [f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "//", "%", "=", "<", "und", "or")]
SHAPES += ["-{}", "(not {})", "({})W6", "2W({})!", "({})[{}]", "if({}, {}, {})", "pick({}, {}, {})"]
SHAPES += ["count({} >= {})", "count(w < {})", "reroll({} < {})", "reroll(w != {}, {})"]
SHAPES += ["max({}, {})", "clamp({}, {}, {})", "highest({}, {})", "lowest(w, {})"]
SHAPES += [f"{name}({{}})" for name in ("round", "size", "sum", "first", "matches", "faces")]
SHAPES += [f"{name}({{}})" for name in ("roll", "explode", "dice", "bonus", "sides", "maximum")]
SPLINTERS = [*"\"'“”„‘’«»[]{}()=,.#\\\n\t !%–−\u00a0\ufeff\u0308ßİ²٣😀`@", '"""', "'''", "“““"]
SPLINTERS += ["[[", "]]", "\r", "True", "W6", "1e999", "nan", "0x", "2020-13-01", "\\u00", "\x7f"]

GAME = """# Ein Spiel
format = 1
name = { de = "Nebel „Pfad“", en = 'Mist' }
stats.stärke = -3
"a b".c = 1979-05-27 07:32:00
text = \"\"\"
zwei "Zeilen" \\
\"\"\"

[checks.prüfung]
roll.w = "max(0, pool - 1)W6"  # "so"
outcomes = [
  { if = "art = 'feuer'", is = "Gut", success = true },
  [1, 2.5], [],
]

[[examples]]
play = "probe"
[[examples.more]]
[[examples]]
"""


def spoiled(text, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 3, 30])
        piece = rng.choice([rng.choice(SPLINTERS), rng.choice(SPLINTERS), "", text[start:end] * 2])
        text = text[:start] + piece * rng.choice([1] * 30 + [40, 900]) + text[end:]
    return text


def made_up_formula(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice(LEAVES)
    shape = rng.choice(SHAPES)
    return shape.format(*(made_up_formula(rng, depth - 1) for _ in range(shape.count("{}"))))


def formula_input(rng):
    text = made_up_formula(rng, rng.randint(1, 4))
    return spoiled(text, rng) if rng.random() < 0.4 else text


def try_formula(text, rng):
    if value := DiceValue.parse(text):
        assert DiceValue.parse(str(value)) == value
    formula, pool = Formula(text), Formula("4W6!")

    def run(dice):
        values = {**VALUES, "w": pool.evaluate(VALUES.get, dice)}
        return formula.evaluate(lambda name: values.get(name, 1), dice)

    assert formula.terms
    result = run(RandomDice(rng.randbytes))
    worded(shown(result))
    if rng.random() < 0.05:
        odds = distribution(lambda dice: as_number(run(dice)), 0.02, rng.randbytes)
        assert abs(sum(odds.p.values()) - 1) < 1e-6


def file_input(rng):
    encoding = rng.choice(["utf-8"] * 5 + ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
    data = spoiled(GAME, rng).encode(encoding, "replace")
    return data[: rng.randrange(len(data) + 1)] if rng.random() < 0.1 else data


def try_file(data, rng):
    text = tidy(data)
    assert tidy(text.encode()) == text, "tidying twice changes it"
    lines = text.split("\n")
    waiting = read_entries(text).items()
    for entry in waiting:
        if isinstance(entry.path[-1], str) and entry.key.isalnum() and "\\" not in text:
            assert entry.key in lines[entry.line - 1], f"{entry.path} is not in its line"
        for read in (entry.text, entry.flag, entry.fields, lambda e=entry: e.whole(0, 9)):
            with suppress(Refusal):
                read()
        if isinstance(entry.value, dict | list):
            waiting += entry.items()


def worded(value):
    return [renderer.markdown(value) for renderer in RENDERERS]


KINDS = {
    "formulas": (formula_input, try_formula),
    "files": (file_input, try_file),
    "games": (game_input, try_game),
}
#: A game is played too, which takes far longer.
SHARE_OF_GAMES = 25


def fuzz(kind, count, rng, tally, faults):
    make, attempt = KINDS[kind]
    for _ in range(count):
        given, start = make(rng), process_time()
        try:
            try:
                attempt(given, rng)
                tally[f"{kind} accepted"] += 1
            except Refusal as refusal:
                assert all(0 < len(each) < 1000 for each in worded(refusal.reason))
                tally[f"{kind} refused"] += 1
            assert process_time() - start < MOST_SECONDS, "too slow"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            report = f"{given!r:.1000}\n{traceback.format_exc(-3)}"
            faults.setdefault((place.filename, place.lineno), report)


def main():
    parser = argparse.ArgumentParser("python -m tests.faults.fuzz_parsers", description=__doc__)
    parser.add_argument("--only", choices=list(KINDS))
    parser.add_argument("--count", type=int, default=10_000, help="inputs of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with suppress(ImportError, ValueError):  # Windows and macOS have no such cap.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    tally, faults = Counter(), {}
    for kind in [options.only] if options.only else KINDS:
        count = options.count // SHARE_OF_GAMES if kind == "games" else options.count
        fuzz(kind, count, random.Random(options.seed), tally, faults)
    print(*faults.values(), dict(tally), sep="\n\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
