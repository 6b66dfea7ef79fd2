"""Reading a whole game file, section by section."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from bot.combat.grid import Diagonals, Scale, Shape
from bot.gamefiles.definition import (
    ONE,
    ZERO,
    Definition,
    MapDefinition,
    TableDefinition,
    TurnsDefinition,
)
from bot.gamefiles.entries import Entry
from bot.gamefiles.reading.actions import ActionReader
from bot.gamefiles.reading.formulas import FormulaReader, Known
from bot.gamefiles.reading.likeness import written
from bot.gamefiles.reading.sheet import SheetReader
from bot.gamefiles.reading.steps import StepReader
from bot.gamefiles.reading.tables import flag_in, keyed, listed, one_among, required, word_in
from bot.gamefiles.reading.words import LONGEST_WORD, Words, text_of
from bot.gamefiles.wording import say
from bot.wording import Value

FORMAT = 1
MOST_ACTIONS = 60
MOST_TABLES = 30
MOST_ROWS = 200
MOST_EXAMPLES = 100
MOST_DEMO_OPPONENTS = 5
SECTIONS = (
    *("format", "id", "name", "about", "words", "values", "derived", "tracks", "counters"),
    *("conditions", "lists", "checks", "attacks", "defences", "damage", "healing", "tables"),
    *("turns", "map", "demo", "examples"),
)
_ORDERS = ("highest", "lowest", "passes", "ticks", "cards", "sides", "choice", "none")
_MAP_KEYS = ("shape", "cell", "metres", "diagonals", "difficult", "speed", "move_cost", "counter")
_ROLES = {"checks": "check", "attacks": "attack", "defences": "defence"}
#: In a table, two d6 that are read as tens and ones.
_D66 = re.compile(r" *1?[dw]66 *", re.IGNORECASE)
_SPAN = re.compile(r"(-?[0-9]{1,6})(?: *[-–] *(-?[0-9]{1,6})|\+)?")


def read_definition(root: Entry, source: str) -> Definition:
    _check_format(root)
    sections = root.fields(*SECTIONS)
    game_id = _id(required(root, sections, "id"))
    name = text_of(required(root, sections, "name"), LONGEST_WORD)
    formulas = FormulaReader(Words(sections.get("words")))
    sheet_reader = SheetReader(formulas)
    sheet, known = sheet_reader.read(sections)
    tables = dict(
        _table(each, formulas, known) for each in keyed(sections.get("tables"), MOST_TABLES)
    )
    reader = ActionReader(formulas, sheet, known)
    steps = StepReader(formulas, sheet, reader.actions, tables)
    _read_actions(root, sections, reader, steps)
    turns = _turns(sections["turns"], steps, known) if "turns" in sections else TurnsDefinition()
    board = _map(sections["map"], steps, known) if "map" in sections else MapDefinition()
    actions = {
        key: replace(each, usual_distance=board.cell) for key, each in reader.actions.items()
    }
    formulas.refuse_unknown_texts({o.name.key for each in actions.values() for o in each.outcomes})
    sheet_reader.refuse_unread_changes()
    demo = [
        (formulas.words.name_in(each, each.key), each.text(500)) for each in demo_fighters(sections)
    ]
    formulas.words.refuse_unused()
    return Definition(
        id=game_id,
        name=name,
        about=text_of(sections["about"]) if "about" in sections else "",
        source=source,
        sheet=replace(sheet, read_by_others=frozenset(formulas.read_of_others)),
        damage=actions.pop("damage"),
        healing=actions.pop("healing"),
        actions=actions,
        tables=tables,
        turns=turns,
        map=board,
        demo=demo,
        examples=[
            required(each, example_fields(each), "play").text()
            for each in listed(sections.get("examples"), MOST_EXAMPLES)
        ],
    )


def _check_format(root: Entry) -> None:
    """Before all else, since a newer file may hold anything."""
    entry = next((each for each in root.items() if each.key.lower() == "format"), None)
    if entry is None:
        raise root.mistake(say("file.no_format"))
    if entry.whole(1, 1000) > FORMAT:
        raise entry.mistake(say("file.newer_format", known=FORMAT))


def _id(entry: Entry) -> str:
    if not re.fullmatch("[a-z][a-z0-9_-]{1,19}", game_id := entry.text().strip().lower()):
        raise entry.mistake(say("file.bad_id"))
    return game_id


def _read_actions(
    root: Entry, sections: Mapping[str, Entry], reader: ActionReader, steps: StepReader
) -> None:
    entries: dict[str, tuple[Entry, str]] = {}
    for key in ("damage", "healing"):
        entries[key] = sections.get(key) or Entry({}, (key,)), "health"
    for section, role in _ROLES.items():
        for entry in keyed(sections.get(section), MOST_ACTIONS):
            key = reader.formulas.words.name(entry).key
            if key in ("takes", "outcomes", "then") or not isinstance(entry.value, dict):
                raise entry.mistake(say("file.unnamed_action", section=section))
            if key in entries or key in steps.tables:
                raise entry.mistake(say("file.action_twice", word=entry.key))
            entries[key] = entry, role
    if all(role == "health" for _, role in entries.values()):
        raise root.mistake(say("file.no_actions"))
    actions = {key: written(key, entries) for key in entries}
    defences = [key for key, each in actions.items() if each.role == "defence"]
    for key, each in actions.items():
        reader.read_roll(key, each, defences)
    for key in ("damage", "healing"):
        if key not in sections and (track := next(iter(reader.sheet.tracks.values()), None)):
            amount = "-amount" if (key == "damage") != track.counts_up else "amount"
            actions[key].rows["then"] = [Entry({"change": {track.name.key: amount}}, (key,))]
    for key, each in actions.items():
        reader.read_steps(key, each, steps)


def _table(entry: Entry, formulas: FormulaReader, known: Known) -> tuple[str, TableDefinition]:
    name, fields = formulas.words.name(entry), entry.fields("roll", "rows")
    rows: list[tuple[int, Value]] = []
    last, dice = None, required(entry, fields, "roll")
    if is_d66 := bool(_D66.fullmatch(str(dice.value))):
        dice = replace(dice, value="1d6 * 10 + 1d6")
    for row in keyed(required(entry, fields, "rows"), MOST_ROWS):
        span = _SPAN.fullmatch(row.key.strip())
        if span is None or _total(span[1]) > _total(span[2] or span[1]):
            raise row.mistake(say("file.bad_span"))
        first = _total(span[1])
        if last is not None and first != last + 1:
            expected = last + 5 if is_d66 and last % 10 == 6 else last + 1
            if first != expected:
                raise row.mistake(say("file.gap", expected=expected))
        last = _total(span[2] or span[1])
        rows.append((first, text_of(row)))
    if not rows:
        raise entry.mistake(say("file.missing", key="rows"))
    return name.key, TableDefinition(name, formulas.read(dice, known, has_dice=True), rows)


def _total(written: str) -> int:
    """Printed tables end with `00`."""
    return 100 if written == "00" else int(written)


def _turns(entry: Entry, steps: StepReader, known: Known) -> TurnsDefinition:
    keys = ("order", "initiative", "adjust", "ties", "each_round", "actions", "cards")
    fields, formulas = entry.fields(*keys, "pass", "round", "start", "end"), steps.formulas
    order = word_in(fields, "order", *_ORDERS)
    if is_rolled := order in ("highest", "lowest", "passes", "ticks"):
        required(entry, fields, "initiative")
    elif "initiative" in fields:
        raise fields["initiative"].mistake(say("file.no_initiative", order=order))
    length = {"passes": "pass", "ticks": "round"}.get(order)
    if length and length not in fields:
        raise entry.mistake(say(f"file.missing_{length}"))
    return TurnsDefinition(
        order=order,
        initiative=formulas.read(fields["initiative"], known, has_dice=True) if is_rolled else ZERO,
        adjust=formulas.optional(fields.get("adjust"), known) or ZERO,
        ties=formulas.read(fields["ties"], known, has_dice=True) if "ties" in fields else ZERO,
        each_round=order == "cards" or flag_in(fields, "each_round"),
        actions=formulas.optional(fields.get("actions"), known) or ONE,
        length=fields[length].whole(1, 1000) if length else 0,
        cards=formulas.optional(fields.get("cards"), known) or ONE,
        start=steps.read(listed(fields.get("start")), dict(known)),
        end=steps.read(listed(fields.get("end")), dict(known)),
    )


def _map(entry: Entry, steps: StepReader, known: Known) -> MapDefinition:
    fields, formulas = entry.fields(*_MAP_KEYS), steps.formulas
    counter = fields.get("counter")
    scale = Scale(
        shape=Shape(word_in(fields, "shape", "square", "hex")),
        metres_per_cell=float(_length(fields["metres"])) if "metres" in fields else None,
        diagonals=Diagonals(word_in(fields, "diagonals", *Diagonals)),
        difficult_cost=fields["difficult"].whole(1, 9) if "difficult" in fields else None,
    )
    return MapDefinition(
        scale,
        _length(fields["cell"]) if "cell" in fields else Fraction(1),
        formulas.optional(fields.get("speed"), known),
        formulas.optional(fields.get("move_cost"), known) or ZERO,
        one_among(counter, steps.sheet.counters, say("what.counter")) if counter else None,
    )


def _length(entry: Entry) -> Fraction:
    if type(entry.value) not in (int, float) or not 0.01 <= entry.value <= 1000:
        raise entry.mistake(say("file.no_length"))
    return Fraction(entry.value).limit_denominator(1000)


def demo_fighters(sections: Mapping[str, Entry]) -> Iterator[Entry]:
    if demo := sections.get("demo"):
        fields = demo.fields("hero", "opponents")
        for key, most in (("hero", 1), ("opponents", MOST_DEMO_OPPONENTS)):
            if not (fighters := keyed(required(demo, fields, key), most)):
                raise demo.mistake(say("file.missing", key=key))
            yield from fighters


def example_fields(entry: Entry) -> dict[str, Entry]:
    return entry.fields("play", "expect", "actor", "target")
