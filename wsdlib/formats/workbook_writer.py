"""Writing a table as an .xlsx workbook, in which text stays text and numbers numbers."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wsdlib.errors import InputError
from wsdlib.formats.spreadsheet import Cell

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767  # Excel's own
NARROWEST, WIDEST = 11, 60  # characters; longer text is wrapped
LINE, TALLEST = 15, 27  # points to a line of text, and lines to a row
SAMPLE = 200  # rows that decide the widths
_SHEET_NAME = re.compile(r"(?!')[^][:*?/\\]{1,31}(?<!')")  # an .ods file allows more
_RIGHT = {"align": "right", "indent": 2}  # clear of the filter's button
_TRUTH = '"TRUE";"TRUE";"FALSE"'  # or LibreOffice shows some as 0 and 1
_TIMES = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def packed(
    name: str, columns: Sequence[str], rows: Iterable[Sequence[str]], sheet: str = ""
) -> bytes:
    """One sheet, whose header is frozen and has a filter."""
    from xlsxwriter import Workbook

    rows, content = within_limits(name, columns, rows), io.BytesIO()
    with Workbook(content, {"constant_memory": True}) as book:
        style = cache(lambda **more: book.add_format({"valign": "top", **more}))
        page = book.add_worksheet(sheet if _SHEET_NAME.fullmatch(sheet) else None)
        first = list(islice(rows, SAMPLE))
        wrapped = _write_header(page, columns, first, style)
        number = 0
        for number, row in enumerate(chain(first, rows), 1):
            if (lines := max((_lines(row[c]) for c in wrapped), default=1)) > 1:
                page.set_row(number, LINE * min(lines, TALLEST))
            for column, cell in enumerate(row):
                if isinstance(cell, Cell) and cell:
                    _write_value(page, number, column, cell, style)
                elif cell:
                    page.write_string(number, column, cell)
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, number, max(len(columns) - 1, 0))
    return content.getvalue()


def _write_header(
    page: Any, columns: Sequence[str], sample: list[Sequence[str]], style: Any
) -> list[int]:
    """Returns the columns whose text is wrapped."""
    wrapped = []
    for column, title in enumerate(columns):
        width = max(
            [NARROWEST, len(title) + 4, *(_width(row[column]) for row in sample)]
        )
        if wraps := any(_lines(row[column]) > 1 for row in sample):
            wrapped.append(column)
        page.set_column(column, column, min(width, WIDEST), style(text_wrap=wraps))
        has_values = any(isinstance(row[column], Cell) for row in sample)
        side = _RIGHT if has_values else {}
        page.write_string(0, column, title, style(bold=True, bottom=1, **side))
    return wrapped


def _width(cell: str) -> int:
    """A format adds separators or a month's name, and what does not fit shows as ###."""
    code = cell.number_format if isinstance(cell, Cell) else ""
    return len(cell) + (22 if "mmmm" in code else 10 if code else 4)


def _lines(text: str) -> int:
    """Not every spreadsheet fits a row's height to its text on opening."""
    return sum(len(line) // WIDEST + 1 for line in text.split("\n"))


def _write_value(page: Any, row: int, column: int, cell: Cell, style: Any) -> None:
    value, code = cell.value, cell.number_format
    if isinstance(value, bool):
        write, code = page.write_boolean, _TRUTH
    elif isinstance(value, int | float):
        is_long = 1e11 <= abs(value) < 1e15  # which Excel would show as 1.2E+11
        write, code = page.write_number, code or ("0" if is_long else "General")
    else:
        usual = next(form for kind, form in _TIMES.items() if isinstance(value, kind))
        write, code = page.write_datetime, code or usual
    write(row, column, value, style(num_format=code, **_RIGHT))


def within_limits(
    name: str, columns: Sequence[str], rows: Iterable[Sequence[str]]
) -> Iterator[Sequence[str]]:
    """The rows, until one that Excel would cut short or leave out."""
    for number, row in enumerate(chain([columns], rows)):
        if number > MAX_ROWS or len(row) > MAX_COLUMNS:
            raise InputError(
                f"{name}: a sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns at "
                "most. Write CSV instead."
            )
        if len("".join(row)) > MAX_CHARACTERS // 2:
            for title, cell in zip(columns, row):
                check_length(cell, f"{name}, row {number + 1}, column {title[:40]!r}")
        if number:
            yield row


def check_length(cell: str, where: str) -> None:
    if len(cell.encode("utf-16-le")) > 2 * MAX_CHARACTERS:  # as Excel counts
        raise InputError(
            f"{where}: a workbook's cell holds {MAX_CHARACTERS:,} characters at most. "
            "Write CSV instead."
        )


def header_of(path: Path) -> list[str]:
    """Of a workbook that `packed` made, without reading all its rows."""
    with zipfile.ZipFile(path) as archive:
        start = archive.open("xl/worksheets/sheet1.xml").read(1 << 20)
    first_row = start.partition(b"</row>")[0].decode(errors="replace")
    return re.findall("<t[^>]*>([^<]*)</t>", first_row)
