"""CSV as spreadsheets save it, and as German Excel opens it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.combat.game import AnyGame
from bot.combat.importers import Upload
from bot.commands.wording import say
from bot.wording import Refusal, Value
from bot.wording.markup import one_line

LARGEST_FILE = 512 * 1024
MOST_ROWS = 2000
MOST_COLUMNS = 100
LONGEST_CELL = 500

_DELIMITERS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_INVISIBLE = re.compile("[\u200b\ufeff\u00ad]")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_MONTHS = (
    "jan",
    "feb",
    "mar mär mrz",
    "apr",
    "may mai",
    "jun",
    "jul",
    "aug",
    "sep sept",
    "oct okt",
    "nov",
    "dec dez",
)
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_MONTH = "|".join(_MONTH_NUMBERS)
_SHORT_DATE = re.compile(
    rf"([0-9]{{1,2}})[. /-]+({_MONTH})\.?|({_MONTH})[. /-]+([0-9]{{1,2}})", re.IGNORECASE
)
_FULL_DATE = re.compile(
    rf"([0-9]{{1,2}}[./-][0-9]{{1,2}}[./-](19|20)[0-9]{{2}}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}"
    rf"|[0-9]{{2}}\.[0-9]{{2}}\.([0-9]{{2}})?|[0-9]{{1,2}}[. -]+({_MONTH})[. -]+[0-9]{{2,4}})"
    r"([ T][0-9:]+)?",
    re.IGNORECASE,
)
_FORMULA_ERROR = re.compile(
    r"#(NAME\?|DIV/0!|WERT!|VALUE!|BEZUG!|REF!|ZAHL!|NUM!|NV|N/A|#+)|Err:\d+"
)
#: What Excel would take for a formula, a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(
    r"[=+\-@].*|(?![1-9][0-9]{0,8}$|0$)[.,(]?[0-9][0-9.,:/%e+ )-]*|wahr|falsch|true|false",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Row:
    #: As the spreadsheet numbers it.
    number: int
    cells: Sequence[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    def refusal(self, cause: Value) -> Refusal:
        return Refusal(say("table.in_row", row=self.number, cause=cause))


@dataclass(frozen=True, slots=True)
class Reading:
    """A file's rows that are not empty, if `delimiter` is what separates its cells."""

    delimiter: str
    rows: Sequence[Row]
    #: Why it could not be read to its end.
    fault: Value | None = None

    def whole(self) -> Sequence[Row]:
        if self.fault:
            raise Refusal(self.fault)
        return self.rows


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    """An uploaded file, read once for each delimiter. Only its table can tell which is right."""

    name: str
    readings: Sequence[Reading]


def read_spreadsheet(games: Mapping[str, AnyGame], upload: Upload) -> Spreadsheet:
    if len(upload.data) > LARGEST_FILE:
        raise Refusal(say("table.file_too_large", kilobytes=LARGEST_FILE // 1024))
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", upload.unfenced_text)).rstrip("\x1a")
    if upload.data.startswith(_WORKBOOKS) or "\x00" in text or "\ufffd" in text:
        raise Refusal(say("table.not_csv", name=upload.name))
    declared = _SEPARATOR_LINE.match(text)
    delimiters = declared[1] if declared and declared[1] in _DELIMITERS else _DELIMITERS
    readings = [_read(_SEPARATOR_LINE.sub("", text), delimiter) for delimiter in delimiters]
    if any(not reading.rows and not reading.fault for reading in readings):
        raise Refusal(say("table.empty"))
    return Spreadsheet(upload.name, readings)


def _read(text: str, delimiter: str) -> Reading:
    lines = (line.rstrip(" \r\n") + "\n" for line in io.StringIO(text, newline=None))
    records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    number = 0
    try:
        for number, record in enumerate(records, 1):
            cells = [tidy(cell) for cell in record]
            if any(cells[MOST_COLUMNS:]) or len(rows) > MOST_ROWS + 10:
                fault = say("table.too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
                return Reading(delimiter, rows, fault)
            if any(cells):
                rows.append(Row(number, cells[:MOST_COLUMNS]))
    except csv.Error:
        fault = say("table.in_row", row=number + 1, cause=say("table.open_quote"))
        return Reading(delimiter, rows, fault)
    return Reading(delimiter, rows)


def tidy(cell: str) -> str:
    return " ".join(one_line(cell).split())


def write_spreadsheet(rows: Iterable[Sequence[str]]) -> bytes:
    """The rows as CSV, with the byte order mark without which Excel garbles umlauts."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(_NOT_LEFT_ALONE.fullmatch(bare) or _FORMULA_ERROR.fullmatch(bare) or is_date(bare))


def guarded(text: str) -> str:
    """The text with an apostrophe in front, if a spreadsheet would calculate with it."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def text_of(cell: str) -> str:
    """A cell's text. Refuses what a spreadsheet has turned into a date or a formula error."""
    if is_date(cell):
        raise Refusal(say("table.became_date", cell=cell))
    if _FORMULA_ERROR.fullmatch(cell):
        raise Refusal(say("table.became_formula", cell=cell))
    if len(text := unguarded(cell)) > LONGEST_CELL:
        raise Refusal(say("table.cell_too_long", most=LONGEST_CELL))
    return text


def is_date(cell: str) -> bool:
    return bool(_SHORT_DATE.fullmatch(cell) or _FULL_DATE.fullmatch(cell))


def numbers_of_date(cell: str) -> tuple[int, int] | None:
    """The two numbers, lower first, of which Excel made `01. Mrz`, `3-Jan` or `Nov 15`."""
    if (match := _SHORT_DATE.fullmatch(cell)) is None:
        return None
    number, month = int(match[1] or match[4]), _MONTH_NUMBERS[(match[2] or match[3]).lower()]
    return min(number, month), max(number, month)
