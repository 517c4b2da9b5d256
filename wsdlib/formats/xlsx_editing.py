"""Changing a few cells of an .xlsx file in its XML, so that all else stays as it is.

A library that loads and saves the whole workbook would lose charts and formulas' values.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from html import escape

from wsdlib.errors import InputError
from wsdlib.formats import workbook_writer, xlsx_parts
from wsdlib.formats.workbook import SheetGrid
from wsdlib.formats.xlsx_parts import BOOK, PREFIX, Parts, address, spot

_CELL = re.compile(rb"(?s)<%bc\b([^>]*?)(?:/>|>.*?</%bc>)" % (PREFIX, PREFIX))
_ADDRESS = re.compile(rb'\br="([A-Z]+)(\d+)"')
_RANGE = rb'(<%b%b\b[^>]*?\bref="[A-Z]+(\d+):)([A-Z]+)(\d+)"'


class SheetEditor:
    """Rows and columns are counted as in the table, not as on the sheet."""

    def __init__(self, grid: SheetGrid, name: str) -> None:
        self._grid, self._where = grid, f"{name}, sheet {grid.sheet!r}"
        self._parts, self._places = dict(grid.parts), list(grid.places)
        self._part = xlsx_parts.sheet_part(grid.parts, grid.sheet)
        self._others = b""  # a zip of all but the sheet, which need not be packed again

    def add_column(self, title: str) -> None:
        """It joins the filter or Excel table beside it, so as to be sorted with that."""
        header, last = self._grid.header, self._places[-1]
        self._places.append(last + 1)
        self._put(header, last + 1, title, styled_as=last)
        sheet = _widened(self._parts[self._part], b"dimension", last)
        self._parts[self._part] = _widened(sheet, b"autoFilter", last, header)
        for part in xlsx_parts.related(self._parts, self._part).values():
            if part.startswith("xl/tables/"):
                self._parts[part] = _with_column(self._parts[part], title, last, header)
        self._others = b""

    def set_cells(self, row: int, cells: Mapping[int, str]) -> None:
        for column, text in cells.items():
            self._put(self._grid.lines[row] - 1, self._places[column], text)

    def content(self) -> bytes:
        if not self._others:
            others = {p: xml for p, xml in self._parts.items() if p != self._part}
            if any(map(xlsx_parts.has_formulas, self._parts.values())):
                others[BOOK] = _recalculating(others[BOOK])
            self._others = _zipped(b"", others)
        return _zipped(self._others, {self._part: self._parts[self._part]})

    def _put(self, row: int, column: int, text: str, styled_as: int = -1) -> None:
        where, xml = f"{self._where}, {address(row, column)}", self._parts[self._part]
        workbook_writer.check_length(text, where)
        for (top, left), (bottom, right) in self._grid.merged:
            if top <= row <= bottom and left <= column <= right:
                raise InputError(f"{where}: this cell is merged. Unmerge it first.")
        prefix = xlsx_parts.prefix_of(xml)
        tag = re.search(rb'<%brow\b[^>]*? r="%d"[^>]*>' % (prefix, row + 1), xml)
        end = xml.find(b"</%brow>" % prefix, tag.end()) if tag else 0
        found = list(_CELL.finditer(xml, tag.end(), end)) if tag else []
        cells = {spot(*a.groups())[1]: c for c in found if (a := _ADDRESS.search(c[1]))}
        if not tag or len(cells) < len(found):
            raise InputError(
                f"{where}: its cells have no addresses. Save it once in a spreadsheet."
            )
        old = cells.get(column)
        if old and re.search(rb"<%bf\b" % prefix, old[0]):
            raise InputError(
                f"{where}: this cell holds a formula, which would be lost."
            )
        model = cells.get(styled_as) or old
        style = re.search(rb' s="\d+"', model[1]) if model else None
        new = _cell(prefix, address(row, column), style[0] if style else b"", text)
        after = max(
            (c.end() for n, c in cells.items() if n < column), default=tag.end()
        )
        start, stop = old.span() if old else (after, after)
        opening = re.sub(rb' spans="[^"]*"', b"", tag[0])  # a hint, now perhaps wrong
        whole = memoryview(xml)
        self._parts[self._part] = b"".join(
            [whole[: tag.start()], opening, whole[tag.end() : start], new, whole[stop:]]
        )


def _cell(prefix: bytes, at: str, style: bytes, text: str) -> bytes:
    """An inline string is text, whatever it looks like."""
    x, opening = prefix.decode(), f'c r="{at}"{style.decode()}'
    inside = f'<{x}is><{x}t xml:space="preserve">{_escaped(text)}</{x}t></{x}is>'
    filled = f'<{x}{opening} t="inlineStr">{inside}</{x}c>'
    return (filled if text else f"<{x}{opening}/>").encode()


def _escaped(text: str) -> str:
    """In a workbook, _x0041_ stands for A."""
    return escape(re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))


def _widened(xml: bytes, tag: bytes, last: int, header: int | None = None) -> bytes:
    """With one more column in the range of `tag`, if that ends where the table did."""

    def wider(found: re.Match[bytes]) -> bytes:
        bottom, right = spot(found[3], found[4])
        fits = right == last and header in (None, int(found[2]) - 1)
        return (
            found[1] + address(bottom, last + 1).encode() + b'"' if fits else found[0]
        )

    return re.sub(_RANGE % (PREFIX, tag), wider, xml)


def _with_column(table: bytes, title: str, last: int, header: int) -> bytes:
    """A query's table is left alone, as its columns are the query's."""
    wider = _widened(table, b"table", last, header)
    end = re.search(rb"</(%b)tableColumns>" % PREFIX, table)
    if wider == table or not end or b"queryTable" in table:
        return table
    ids = list(map(int, re.findall(rb'tableColumn\b[^>]*? id="(\d+)"', table)))
    name = _escaped(title).encode()
    new = b'<%btableColumn id="%d" name="%b"/>' % (end[1], max(ids) + 1, name)
    wider = _widened(wider, b"autoFilter", last, header).replace(end[0], new + end[0])
    return re.sub(rb'(?<=tableColumns count=")\d+', b"%d" % (len(ids) + 1), wider)


def _recalculating(book: bytes) -> bytes:
    """A formula may count the labels, so Excel is asked to work it out on opening.

    It is "true", since "1" is how `uncalculated` knows a file that never was.
    """
    if b"fullCalcOnLoad" in book:
        return book
    return re.sub(rb"<%bcalcPr\b" % PREFIX, rb'\g<0> fullCalcOnLoad="true"', book)


def _zipped(start: bytes, parts: Parts) -> bytes:
    content = io.BytesIO(start)
    with zipfile.ZipFile(
        content, "a", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for part, data in parts.items():
            archive.writestr(part, data)
    return content.getvalue()
