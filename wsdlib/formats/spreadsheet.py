"""Cells that know their values, and rows as text: CSV that runs nothing, and JSON."""

import csv
import datetime
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

from wsdlib.formats.headers import heading

_AMOUNT = r"[$€£¥]? ?[\d.,]+(?:[ \xa0\u202f']\d[\d.,]*)*(?:[eE][-+]?\d+)?"
_UNIT = r"°?[^\W\d_]{1,12}(?:[ /][^\W\d_]{1,12})?"
_HARMLESS = (
    rf"[-+] ?{_AMOUNT} ?(?:[%‰$€£¥]|{_UNIT})?"  # -1e-05, -$5, -5%, -3 km/h
    r"|\+(?=(?:\D*+\d){7})[-\d ().]+"  # a telephone number
    r"|[-+]inf|[-+]+|[=@]"
)
# A spreadsheet would run such a cell. A leading apostrophe keeps it as text.
_FORMULA = re.compile(rf"(?!\s*(?:{_HARMLESS})\s*\Z)'*\s*[=+@-]")
# Text that it would take for a number and shorten, or for a date: 007, a long id, 1-2.
_MISREAD = re.compile(r"0[0-9]+|[0-9]{16,}|[0-9]{1,2}[-/][0-9]{1,2}")
DIGITS = 15  # of a number, that a spreadsheet keeps
_PLAIN_NUMBER = re.compile(r"(?!-0$)-?(0|[1-9][0-9]*)(?:([.,])([0-9]+))?")


class Cell(str):
    """The text of a cell, with its number, date or truth value."""

    __slots__ = ("number_format", "value")
    value: object
    number_format: str  # how a workbook shows it, such as 0%

    def __new__(
        cls, text: str, value: object = None, number_format: str = ""
    ) -> "Cell":
        cell = str.__new__(cls, text)
        cell.value, cell.number_format = value, number_format
        return cell


def value_of(cell: str) -> object:
    """For JSON, which has no dates, and no number such as 007."""
    if isinstance(cell, Cell) and isinstance(cell.value, int | float | None):
        return cell if re.match("0[0-9]", cell) else cell.value
    return cell


def typed(value: Any) -> str:
    """As text, which keeps the value if a workbook can hold that without loss."""
    if type(value) is float and abs(value) < 10**DIGITS:
        value = int(value) if value.is_integer() else value
        return Cell(str(value), value)
    if type(value) is bool:
        return Cell(as_text(value), value)
    text = as_text(value)
    if not text or isinstance(value, str):
        return text
    if isinstance(value, datetime.timedelta):
        return Cell(_in_hours(value), value) if value.days >= 0 else text
    if isinstance(value, datetime.date | datetime.time):
        fits = getattr(value, "year", 1900) >= 1900 and not getattr(value, "tzinfo", 0)
        return Cell(text, value) if fits else text
    if type(value).__module__ == "numpy" and not value.shape:
        value = value.item() if value.dtype.kind in "biuf" else None
    if isinstance(value, Decimal) and len(value.as_tuple().digits) <= DIGITS:
        value = float(value)
    if isinstance(value, int):
        return Cell(as_text(value), value) if abs(value) < 10**DIGITS else text
    if isinstance(value, float):
        return Cell(text, value) if math.isfinite(value) else text
    return value.value if type(value).__name__ == "CellError" else text


def _in_hours(duration: datetime.timedelta) -> str:
    """As a spreadsheet writes and reads it: 26:00:00, and not "1 day, 2:00:00"."""
    hours, rest = divmod(duration, datetime.timedelta(hours=1))
    return f"{hours}:" + ":".join(str(rest).rsplit(":", 2)[1:])


def as_number(cell: str, decimal_mark: str) -> str:
    """A cell of a CSV file that is plainly a number, as 007 and a long id are not."""
    found = type(cell) is str and _PLAIN_NUMBER.fullmatch(cell)
    if not found or found[2] not in (None, decimal_mark):
        return cell
    decimals = found[3] or ""
    if len((found[1] + decimals).lstrip("0")) > DIGITS:
        return cell
    code = "0." + "0" * len(decimals) if decimals.endswith("0") else ""
    return Cell(cell, float(cell.replace(",", ".")), code)


def formatted(cell: Cell, code: str) -> Cell:
    """Shown with leading zeros, a number has them as text too."""
    pads = not code.strip("0") and cell.isdecimal()
    return Cell(cell.zfill(len(code)) if pads else cell, cell.value, code)


def first_misread(
    columns: Sequence[str], rows: Iterable[Sequence[str]]
) -> tuple[str, str] | None:
    """A heading and a cell under it that a spreadsheet would change on opening a CSV."""
    cells = (pair for row in rows for pair in zip(columns, row))
    return next((pair for pair in cells if _MISREAD.fullmatch(pair[1])), None)


def decimal_mark(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Semicolons go with decimal commas, unless the numbers show otherwise.

    1.234 shows nothing, as its point may mark thousands.
    """
    if delimiter != ";":
        return "."
    numbers = (
        _PLAIN_NUMBER.fullmatch(c) for row in rows for c in row if type(c) is str
    )
    marks = {n[2] for n in numbers if n and n[2] and (len(n[3]) != 3 or n[1] == "0")}
    return "." if marks == {"."} else ","


def with_comma(cell: str) -> str:
    is_fraction = isinstance(cell, Cell) and isinstance(cell.value, float)
    return cell.replace(".", ",") if is_fraction else cell


def as_text(value: object) -> str:
    """Pandas has NaN for an empty cell, and 2.0 for a 2 in the same column."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return (
        ""
        if value is None or type(value).__name__ in ("NAType", "NaTType")
        else str(value)
    )


def guarded(
    columns: Sequence[str], rows: Iterable[Sequence[str]], text_column: str = "text"
) -> Iterator[list[str]]:
    """The header and the rows. Where a text gains an apostrophe, `start` moves with it."""
    return _recoded(columns, rows, text_column, guard)


def unguarded(
    columns: Sequence[str], rows: Iterable[Sequence[str]], text_column: str = "text"
) -> Iterator[list[str]]:
    return _recoded(columns, rows, text_column, _unguard)


def may_be_guarded(text: str) -> bool:
    """One look at a whole file spares one at each cell."""
    return bool(re.search(r"'\s*[=+@-]", text))


def guard(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell[1:]) else cell


def _recoded(
    columns: Sequence[str],
    rows: Iterable[Sequence[str]],
    text_column: str,
    recode: Callable[[str], str],
) -> Iterator[list[str]]:
    yield list(map(recode, columns))
    places = {heading(title): n for n, title in enumerate(columns)}
    text, start = places.get(heading(text_column)), places.get("start")
    for row in rows:
        cells = list(map(recode, row))
        if text is not None and start is not None and cells[text] != row[text]:
            cells[start] = _moved(cells[start], row[text], cells[text])
        yield cells


def _moved(start: str, old: str, new: str) -> str:
    """An offset that lies just before a word was counted without the apostrophe."""
    if not start.isdecimal() or len(start) > 9:
        return start
    moved = int(start) + len(new) - len(old)
    before_a_word = len(new) < len(old) and re.match(r"\W\w", old[int(start) :])
    return start if before_a_word or moved < 0 else str(moved)


def lines(rows: Iterable[Sequence[str]], form: str, comma: str = ",") -> Iterator[str]:
    """As CSV, or with `form` "tsv" as TSV. `writerow` returns whatever `write` does."""
    delimiter = "\t" if form == "tsv" else comma
    return map(
        csv.writer(SimpleNamespace(write=str), delimiter=delimiter).writerow, rows
    )


def json_lines(rows: Iterable[Mapping[str, object]], form: str) -> Iterator[str]:
    """An object a line. With `form` "json", they make one array."""
    if form == "jsonl":
        yield from (json.dumps(row) + "\n" for row in rows)
    else:
        yield "["
        yield from (",\n"[not n :] + json.dumps(row) for n, row in enumerate(rows))
        yield "\n]\n"
