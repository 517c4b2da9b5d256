"""Reading the table in a workbook: .xlsx, .xlsm, .xlsb, .xls or .ods."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

from wsdlib.errors import InputError, warn
from wsdlib.formats import headers, xlsx_parts
from wsdlib.formats.spreadsheet import Cell, formatted, typed
from wsdlib.formats.xlsx_parts import Parts, Spot, address

EXTENSIONS = ("xlsx", "xlsm", "xlsb", "xls", "ods")
ZIP, OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
MAX_CELLS = 20_000_000  # in the rectangle that holds a sheet's values


@dataclass
class SheetGrid:
    """A table, and where on its sheet it lies."""

    sheet: str
    columns: list[str]
    rows: list[list[str]]
    lines: list[int]  # each row's number, as the spreadsheet shows it
    header: int  # its row, from 0
    places: list[int]  # each column's, from 0
    merged: list[tuple[Spot, Spot]]
    parts: Parts  # of the zip, if it is one


def is_packed(data: bytes) -> bool:
    """Does it begin as a workbook does? The name of a file may mislead."""
    return data.startswith((ZIP, OLD_OFFICE))


def read(data: bytes, name: str, needed: Sequence[str], sheet: str | None) -> SheetGrid:
    """From `sheet`, or else from the one visible sheet that has the `needed` columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    parts = xlsx_parts.unpack(data, name) if data.startswith(ZIP) else {}
    _check_kind(data, parts, name)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        chosen = _choose(book, name, needed, sheet, merges="content.xml" not in parts)
        return _grid(chosen, parts, f"{name}, sheet {chosen.name!r}", needed)
    except (CalamineError, ParseError, KeyError) as error:
        if "limit exceeded" in str(error):
            raise _too_wide(name) from None
        raise InputError(
            f"{name}: this is no workbook, or it is damaged, cut short or protected by "
            f"a password ({error})"
        ) from None


def _check_kind(data: bytes, parts: Parts, name: str) -> None:
    encrypted = not parts and "EncryptedPackage".encode("utf-16-le") in data
    if encrypted or b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise InputError(f"{name} is protected by a password. Save a copy without one.")
    is_ods = b"spreadsheet" in parts.get("mimetype", b"")
    if parts and not is_ods and not any(part.startswith("xl") for part in parts):
        raise InputError(
            f"{name}: this is a document or a zip, not a workbook. Save it as .xlsx, "
            "CSV or plain text."
        )


def _too_wide(where: str) -> InputError:
    return InputError(
        f"{where}: a sheet may spread over {MAX_CELLS:,} cells at most. Look for a stray "
        "value far from the table, with Ctrl+End."
    )


def _choose(
    book: Any, name: str, needed: Sequence[str], wanted: str | None, merges: bool
) -> Any:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    hidden = [s.name for s in sheets if s.visible != SheetVisibleEnum.Visible]
    names = [s.name for s in sheets if s.name not in hidden]
    if wanted is not None:
        every, key = names + hidden, headers.heading(str(wanted))
        names, hidden = [n for n in every if headers.heading(n) == key], []
        if not names:
            raise InputError(
                f"{name} has no sheet {wanted!r}, only {headers.listed(every)}"
            )
    fitting, seen = [], []
    for title in names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=merges)
        if sheet.start and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
            raise _too_wide(f"{name}, sheet {title!r}")
        top = _top(sheet)
        seen.append(f"sheet {title!r} has {headers.likely(top)}")
        if headers.find(top, needed) is not None:
            fitting.append(sheet)
    if not fitting:
        seen += [f"{title!r} is hidden, and needs `sheet=`" for title in hidden]
        raise InputError(f"{name}: {headers.lacking(needed, '; '.join(seen[:20]))}")
    if len(fitting) > 1:
        advice = "Choose one with `sheet=`" if len(needed) == 1 else "Keep only one"
        raise InputError(
            f"{name}: the sheets {headers.listed([s.name for s in fitting])} each have "
            f"{headers.listed(needed)} in their header. {advice}."
        )
    return fitting[0]


def _top(sheet: Any) -> list[list[str]]:
    """The rows among which the header may be, from the first that holds anything."""
    return [list(map(typed, row)) for row in sheet.to_python(nrows=headers.TITLE_ROWS)]


def _grid(sheet: Any, parts: Parts, where: str, needed: Sequence[str]) -> SheetGrid:
    header = sheet.start[0] + headers.find(_top(sheet), needed)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    cells = [[v if type(v) is str else typed(v) for v in row] for row in values]
    merged = [] if "content.xml" in parts else sheet.merged_cell_ranges
    if re.search(rb'rows-spanned="(?!1")', parts.get("content.xml", b"")):
        warn(f"{where}: in an .ods file, a merged cell counts for its first row only.")
    titles, body = _titles(cells, header, merged, needed)
    meant = {*map(headers.heading, needed), *headers.ROLES}
    used = {n for n, title in enumerate(titles) if headers.heading(title) in meant}
    if xlsx_parts.BOOK in parts:
        part = xlsx_parts.sheet_part(parts, sheet.name)
        _blank_formulas(cells, xlsx_parts.uncalculated(parts, part), body, used, where)
        _apply_formats(cells, parts, part)
    kept = [n for n in range(body, len(cells)) if "".join(cells[n]).strip()]
    _blank_errors(values, cells, kept, used, where)
    for (top, left), (bottom, _) in merged:
        if top >= body and left < len(titles):
            for row in cells[top + 1 : bottom + 1]:
                row[left] = cells[top][left]
    places = [c for c, t in enumerate(titles) if t or any(cells[n][c] for n in kept)]
    rows = [cells[n] for n in kept]
    if len(places) < len(titles):
        rows = [[row[c] for c in places] for row in rows]
    columns, lines = [titles[c] for c in places], [n + 1 for n in kept]
    return SheetGrid(sheet.name, columns, rows, lines, header, places, merged, parts)


def _titles(
    cells: list[list[str]],
    header: int,
    merged: list[tuple[Spot, Spot]],
    needed: Sequence[str],
) -> tuple[list[str], int]:
    """The headings, and the row after them. Of a header in two tiers, the lower counts."""
    first = list(map(headers.heading, cells[header])).index(headers.heading(needed[0]))
    body = 1 + next((end[0] for at, end in merged if at == (header, first)), header)
    tiers = zip(*cells[header:body])
    return [["", *headers.filled(tier)][-1].strip() for tier in tiers], body


def _blank_formulas(
    cells: list[list[str]], spots: list[Spot], body: int, used: set[int], where: str
) -> None:
    """Those at `spots` have no value, or a 0 that stands in for one."""
    spots = [spot for spot in spots if spot[0] >= body]
    needed = [spot for spot in spots if spot[1] in used]
    if spots:
        fault = (
            f"{where}: the formula in {address(*(needed or spots)[0])} was never "
            "calculated, so it has no value. Open the workbook in a spreadsheet, "
            "recalculate it and save it."
        )
        if needed:
            raise InputError(fault)
        warn(fault)
    for row, column in spots:
        if row < len(cells) and column < len(cells[row]):
            cells[row][column] = ""


def _apply_formats(cells: list[list[str]], parts: Parts, part: str) -> None:
    for (row, column), code in xlsx_parts.number_formats(parts, part):
        inside = row < len(cells) and column < len(cells[row])
        if inside and isinstance(cell := cells[row][column], Cell):
            cells[row][column] = formatted(cell, code)


def _blank_errors(
    values: list[list[Any]],
    cells: list[list[str]],
    rows: list[int],
    used: set[int],
    where: str,
) -> None:
    """#N/A is no text, and no sense. In the other columns it stays."""
    from python_calamine import CellError

    spots = [(r, c) for r in rows for c in used if type(values[r][c]) is CellError]
    for row, column in islice(spots, 1):
        warn(
            f"{where}: cells that show an error are read as empty ({len(spots):,} of "
            f"them, such as {cells[row][column]} in {address(row, column)})"
        )
    for row, column in spots:
        cells[row][column] = ""
