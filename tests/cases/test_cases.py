"""Plays every `*.txt` in this folder at the terminal, and checks its JSON lines.

`== title` begins a case, which gets an empty database and the speaker `gm`. A line that starts
with `/` or `@` is typed, and one that starts with `#` is a remark. `{samples}` stands for the
folder of sample files. A command must be accepted, and the indented line below it may expect:

| Word | Means |
|---|---|
| `key=value`, `!key` | A fact, or none. Dots go deeper, and commas make a list |
| `+ID`, `-ID` | That rule was applied, or was not |
| `~word`, `!~word` | The reply or one of its text files has it, or none has |
| `^word`, `!^word` | The channel sees it, or does not |
| `private` | Only the speaker sees the reply |
| `png` | A picture came with it |
| `refused` | It is refused instead |
| `or-refused` | It may be refused; if it is not, the other words hold |
"""

import json
import shlex
from pathlib import Path

import pytest

from bot.frontends.terminal.output import as_json
from bot.frontends.terminal.terminal import Terminal
from tests.playtest import SHARED, needs_samples

SAMPLES = "{samples}"


def parse(text):
    """Each case's title, with its lines and what each of them expects."""
    cases = []
    for line in map(str.rstrip, text.splitlines()):
        if line.startswith("=="):
            steps = []
            cases.append((line.lstrip("= "), steps))
        elif line.startswith(("/", "@")):
            steps.append((line, []))
        elif line and not line.lstrip().startswith("#"):
            typed, expectations = steps[-1]
            assert typed.startswith("/"), f"{typed} has no reply that could meet {line}"
            expectations.extend(shlex.split(line))
    return cases


def all_cases():
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for title, steps in parse(path.read_text(encoding="utf-8")):
            marks = [needs_samples] if any(SAMPLES in line for line, _ in steps) else []
            yield pytest.param(steps, id=f"{path.stem}: {title}", marks=marks)


def fact_at(facts, path):
    for key in path.split("."):
        facts = facts.get(key) if isinstance(facts, dict) else None
    return facts


def is_written_as(fact, text):
    match fact:
        case bool():
            return text == json.dumps(fact)
        case int() | float():
            try:
                return float(text) == pytest.approx(fact, rel=0, abs=1e-6)
            except ValueError:
                return False
        case list():
            items = text.split(",") if text else []
            return len(items) == len(fact) and all(map(is_written_as, fact, items))
    return fact == text


def meets(reply, expectation):
    files = [Path(path).read_bytes() for path in reply["files"]]
    pictures = [data for data in files if data.startswith(b"\x89PNG")]
    texts = [data.decode(errors="replace") for data in files if data not in pictures]
    keywords = {
        "refused": not reply["ok"] and reply["text"].strip() != "",
        "or-refused": True,
        "private": reply["private"],
        "png": pictures != [],
    }
    if expectation in keywords:
        return keywords[expectation]
    is_negated, wanted = expectation.startswith("!"), expectation.removeprefix("!")
    sign, word = wanted[0], wanted[1:]
    if sign in "~^":
        read = reply["public"] if sign == "^" else "\n".join([reply["text"], *texts])
        return (word.lower() in read.lower()) != is_negated
    if is_negated:
        return fact_at(reply["facts"], wanted) is None
    if sign in "+-":
        return (word in reply["rules"]) == (sign == "+")
    path, _, value = wanted.partition("=")
    return is_written_as(fact_at(reply["facts"], path), value)


def check(play, steps):
    terminal = Terminal(play.engine, "de")
    for line, expectations in steps:
        response = play.run(terminal.play(line.replace(SAMPLES, str(SHARED / "samples"))))
        if line.startswith("@"):
            assert response is None, f"{line} names no user, channel or server"
            continue
        printed = as_json(response, [terminal.write(file) for file in response.own.files])
        reply = json.loads(printed)
        assert not reply.get("error"), f"{line} crashed; see the captured log"
        if not reply["ok"] and "or-refused" in expectations:
            continue
        assert reply["ok"] or "refused" in expectations, f"{line} was refused: {reply['text']}"
        unmet = [each for each in expectations if not meets(reply, each)]
        assert not unmet, f"{line} does not meet {unmet}: {printed}"


@pytest.mark.parametrize("steps", list(all_cases()))
def test_case(play, steps):
    check(play, steps)


@pytest.mark.parametrize(
    "wrong",
    [
        *("total=5", "total=four", "total=4,4", "missing=4", "total.deeper=4", "!total"),
        *("~Drache", "!~Sprung", "^Drache", "!^Sprung", "+DSA-11", "private", "png", "refused"),
        "or-refused total=5",
    ],
)
def test_a_wrong_expectation_fails_its_case(play, wrong):
    ((_, steps),) = parse(f"== wrong\n/roll 1d6 dice:4 # Sprung\n  total=4 {wrong}")
    with pytest.raises(AssertionError, match=r"does not meet \['[^']+'\]"):
        check(play, steps)


def test_an_unexpected_refusal_fails_its_case(play):
    with pytest.raises(AssertionError, match="was refused"):
        check(play, [("/fight next", [])])
