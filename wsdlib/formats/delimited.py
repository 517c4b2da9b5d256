"""Reading CSV or TSV as spreadsheets save it, perhaps under a title."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from wsdlib.errors import InputError
from wsdlib.formats import headers, spreadsheet

DELIMITERS = ",;\t|"


class Grid(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    lines: list[int]  # on which each row begins
    header: int  # its line
    style: dict[str, Any]  # as `csv.reader` takes it


def split(text: str, name: str, needed: Sequence[str]) -> Grid:
    """The header is the first row to name the `needed` columns; it shows the delimiter."""
    faults = []
    for header, style in _headers(text, name, needed):
        try:
            return _parse(text, name, header, style, needed[0])
        except InputError as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    if not text.strip():
        raise InputError(
            f"{name} is empty: no header row names {headers.listed(needed)}"
        )
    tops = [_top(text, style) for style in _styles()]
    likeliest = max(tops, key=_regularity)
    found = f"the columns are {headers.likely(likeliest)}"
    raise InputError(f"{name}: {headers.lacking(needed, found)}")


def has_header(text: str, needed: Sequence[str]) -> bool:
    return bool(_headers(text, "", needed))


def _headers(
    text: str, name: str, needed: Sequence[str]
) -> list[tuple[int, dict[str, Any]]]:
    """The header's line in each style that finds one. A single column fits them all."""
    wide: list[tuple[int, dict[str, Any]]] = []
    single: list[tuple[int, dict[str, Any]]] = []
    by_name = "\t" if name.lower().endswith(".tsv") else ","
    for style in sorted(_styles(), key=lambda style: style["delimiter"] != by_name):
        top = _top(text, style)
        if (row := headers.find(top, needed)) is not None:
            (wide if len(top[row]) > 1 else single).append((row + 1, style))
    return wide or single


def _regularity(rows: list[list[str]]) -> int:
    """How many rows have the same number of cells, if that is several."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _styles() -> Iterator[dict[str, Any]]:
    for delimiter in DELIMITERS:
        yield {"delimiter": delimiter}
        yield {"delimiter": delimiter, "skipinitialspace": True}
    yield {"delimiter": "\t", "quoting": csv.QUOTE_NONE}  # as most programs write TSV


def _top(text: str, style: dict[str, Any]) -> list[list[str]]:
    """The cells of each line that may be the header."""
    lines = islice(io.StringIO(text[:100_000], newline=""), headers.TITLE_ROWS)
    return [next(csv.reader([line], **style), []) for line in lines]


def _parse(
    text: str, name: str, header: int, style: dict[str, Any], text_column: str
) -> Grid:
    body = islice(io.StringIO(text, newline=""), header - 1, None)
    reader = csv.reader(body, strict=True, **style)
    rows, lines, line = [], [], header
    try:
        for row in reader:
            if "".join(row).strip():
                rows.append(row)
                lines.append(line)
            if style["delimiter"] == "\t" and any("\t" in c and "\n" in c for c in row):
                raise csv.Error  # a stray quotation mark has swallowed whole rows
            line = reader.line_num + header
    except csv.Error as error:
        cause = (
            f"a cell is over the limit of {csv.field_size_limit():,} characters, or "
            "a quotation mark is not closed"
            if "limit" in str(error)
            else 'a cell that begins with " must end with one, and double those inside'
        )
        raise InputError(f"{name}, line {line}: {cause}") from None
    columns = [title.strip() for title in rows.pop(0)]
    for row, line in zip(rows, lines[1:]):
        if len(row) == len(columns):
            continue
        if "".join(row[len(columns) :]).strip():
            raise InputError(
                f"{name}, line {line}: {len(row)} cells under {len(columns)} headings. "
                f"Put a cell that holds {style['delimiter']!r} in quotation marks."
            )
        row[:] = (row + [""] * len(columns))[: len(columns)]
    if spreadsheet.may_be_guarded(text):
        columns, *rows = spreadsheet.unguarded(columns, rows, text_column)
    return Grid(columns, rows, lines[1:], header, style)
