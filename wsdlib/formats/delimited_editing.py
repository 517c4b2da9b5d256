"""Changing a few cells of a CSV or TSV file, so that all else stays as it is."""

import csv
import io
import re
from collections.abc import Mapping

from wsdlib.errors import InputError
from wsdlib.formats import spreadsheet
from wsdlib.formats.delimited import Grid
from wsdlib.formats.text import Decoded


class TextEditor:
    """Even the quotation marks of the row's other cells are kept."""

    def __init__(self, grid: Grid, decoded: Decoded, name: str) -> None:
        self._grid, self._name, self._width = grid, name, len(grid.columns)
        self._codec, self._mark = decoded.codec, decoded.mark
        self._lines = list(io.StringIO(decoded.text, newline=""))
        self._delimiter = grid.style["delimiter"]
        self._quotes = "quoting" not in grid.style
        spaces = " *" * ("skipinitialspace" in grid.style)
        quoted = f'{spaces}"(?:[^"]++|"")*+"|' * self._quotes
        cell = f"{quoted}[^{self._delimiter}\r\n]*"
        self._cell = re.compile(f"[{self._delimiter}]({cell})")

    def add_column(self, title: str) -> None:
        self._put(self._grid.header, {self._width: title})
        for line in self._grid.lines:
            self._put(line, {self._width: ""})
        self._width += 1

    def set_cells(self, row: int, cells: Mapping[int, str]) -> None:
        self._put(self._grid.lines[row], cells)

    def content(self) -> bytes:
        try:
            return self._mark + "".join(self._lines).encode(self._codec)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self._name}: {self._codec} cannot hold {error.object[error.start]!r}. "
                "Save the file as UTF-8."
            ) from None

    def _put(self, line: int, cells: Mapping[int, str]) -> None:
        """A row of several lines is joined into its first, so that none is renumbered."""
        rest = (self._lines[n] for n in range(line - 1, len(self._lines)))
        next(reader := csv.reader(rest, **self._grid.style))
        span = slice(line - 1, line - 1 + reader.line_num)
        old = "".join(self._lines[span])
        record = old.rstrip("\r\n")
        written = self._cell.findall(self._delimiter + record)
        for column, text in cells.items():
            written += [""] * (column + 1 - len(written))
            written[column] = self._quoted(spreadsheet.guard(text))
        new = self._delimiter.join(written) + old[len(record) :]
        self._lines[span] = [new, *[""] * (reader.line_num - 1)]

    def _quoted(self, text: str) -> str:
        if self._quotes and re.search(f'^ |["{self._delimiter}]', text):
            return '"' + text.replace('"', '""') + '"'
        return text
