"""A table of the user's: from a file or from Python's objects, and back to a file."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import IO, Any

from wsdlib.base.files import Name
from wsdlib.base.memory import seldom_collected
from wsdlib.base.printing import printable
from wsdlib.errors import InputError, warn
from wsdlib.formats import (
    delimited,
    handwork,
    headers,
    output,
    receipts,
    spreadsheet,
    workbook,
    workbook_writer,
)
from wsdlib.formats.headers import heading
from wsdlib.formats.shown import Shown
from wsdlib.formats.text import (
    ENGLISH,
    Decoded,
    decode,
    name_of,
    read_bytes,
    version_of,
)

FORMATS = ("csv", "tsv", "jsonl", "json", "table", "xlsx")
Split = tuple[delimited.Grid | workbook.SheetGrid, Decoded | None]


@dataclass(repr=False)
class Table(Shown):
    """Rows of text. Iterating gives each as a dict; a notebook shows them as a table.

    `table[3]` is a row, `table[:2]` a shorter table, and `table["text"]` a column.
    """

    columns: list[str]
    rows: list[list[str]]
    name: str = "the table"
    lines: Sequence[int] = ()  # where each row begins, if it came from a file
    notes: list[str] = field(default_factory=list)  # the warnings that making it gave
    is_answers: bool = field(default=False, compare=False)  # and not a person's work
    # The files that answers were made from and may not replace; the one that held the rows.
    inputs: Sequence[Name] = field(default=(), compare=False)
    source: Name | None = field(default=None, compare=False)
    version: int | None = field(default=None, compare=False)  # its file's checksum
    text_column: str = field(default="text", compare=False)
    sheet: str = field(default="", compare=False)  # if it came from a workbook
    delimiter: str = field(default="", compare=False)  # if it came from CSV or TSV

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self.column(key)
        if isinstance(key, list):
            columns = zip(*map(self.column, key))
            return self._with(key, list(map(list, columns)))
        if isinstance(key, slice):
            return replace(
                self, rows=self.rows[key], lines=self.lines[key], notes=[], version=None
            )
        return dict(zip(_keys(self.columns), self.rows[key]))

    def __iter__(self) -> Iterator[dict[str, str]]:
        keys = _keys(self.columns)
        return (dict(zip(keys, row)) for row in self.rows)

    @property
    def texts(self) -> list[str]:
        """The column of texts, whatever its name."""
        if not self.has(self.text_column):
            found = f"the columns are {headers.listed(self.columns)}"
            raise InputError(
                f"{self.name}: {headers.lacking([self.text_column], found)}"
            )
        return self.column(self.text_column)

    def has(self, column: str) -> bool:
        return heading(column) in map(heading, self.columns)

    def column(self, name: str) -> list[str]:
        """A column's cells, whatever capitals and spaces its heading has."""
        position = self.position(name)
        return [row[position] for row in self.rows]

    def position(self, column: str) -> int:
        titles = list(map(heading, self.columns))
        if titles.count(heading(column)) != 1:
            raise InputError(
                f"{self.name}: there must be one column named '{column}', "
                f"but the header is {self.columns}"
            )
        return titles.index(heading(column))

    def place(self, row: int) -> str:
        """How a message names a row."""
        if not self.lines:
            return f"{self.name}, row {row + 1}"
        unit = f"sheet {self.sheet!r}, row" if self.sheet else "line"
        return f"{self.name}, {unit} {self.lines[row]}"

    def extended(
        self, columns: Sequence[str], cells: Iterable[Sequence[str]]
    ) -> "Table":
        """With more columns on the right. A heading that is taken gets a number."""
        taken = set(map(heading, self.columns))
        endings = ["", *(f"_{n}" for n in range(2, len(taken) + 3))]
        added = [next(c + e for e in endings if c + e not in taken) for c in columns]
        rows = [[*row, *more] for row, more in zip(self.rows, cells, strict=True)]
        return self._with(self.columns + added, rows)

    def _with(self, columns: list[str], rows: list[list[str]]) -> "Table":
        """The same rows, under other columns."""
        return Table(
            columns, rows, self.name, self.lines, text_column=self.text_column,
            sheet=self.sheet, delimiter=self.delimiter,
        )  # fmt: skip

    def save(self, path: Name | None, format: str | None = None) -> None:
        """As csv, tsv, xlsx, jsonl, json or a plain table: by `format`, or by the name.

        It is refused if the file holds senses or definitions that would be lost.
        """
        form = output.choose_format(path, FORMATS, format)
        output.refuse_to_replace(path, *self.inputs)
        keepers = self._keepers(form)
        if form == "xlsx":
            name, rows = name_of(path or "the workbook"), self._typed_rows()
            content = workbook_writer.packed(name, self.columns, rows, self.sheet)
            self.version = output.write_bytes(path, content, keepers)
        else:
            pieces = self._written(form, to_file=not output.is_standard(path))
            self.version = output.write(path, pieces, keepers, form in ("csv", "tsv"))
        if self.sheet and form == "csv" and not output.is_standard(path):
            self._warn_of_misreading()
        if self.is_answers or form == "xlsx":
            receipts.leave(path, self.version, self.source)

    def check_saving(self, path: Name | None, format: str | None = None) -> None:
        """Refuse before the long work what `save` is sure to refuse after it."""
        form = output.choose_format(path, FORMATS, format)
        if path is not None and not output.is_standard(path):
            output.check_writable(path, self._keepers(form))
        if form == "xlsx":
            name = name_of(path or "the workbook")
            list(workbook_writer.within_limits(name, self.columns, self.rows))

    def _warn_of_misreading(self) -> None:
        """CSV cannot mark a cell as text without changing it for every other program."""
        if found := spreadsheet.first_misread(self.columns, self.rows):
            warn(
                f"A spreadsheet that opens this CSV will take {found[1]!r} in the column "
                f"{found[0]!r} for a number or a date. Write .xlsx to keep it as it is."
            )

    def _keepers(self, form: str) -> output.Keepers:
        if form not in ("csv", "tsv", "xlsx"):  # only these can be read back
            return {}
        return {
            handwork.LABELS: partial(self._keep, ("sense",)),
            handwork.GLOSSES: partial(self._keep, ("gloss", "sense")),
            handwork.ANSWERS: self._keep_answers,
        }

    def _typed_rows(self) -> Iterable[Sequence[str]]:
        """CSV does not say what is a number. A text or a label never is one."""
        if not self.delimiter:
            return self.rows
        mark = spreadsheet.decimal_mark(self.rows, self.delimiter)
        words = heading(self.text_column), "target", "sense", "predicted_sense"
        as_is = [heading(title) in words for title in self.columns]
        return (
            [
                c if stays else spreadsheet.as_number(c, mark)
                for c, stays in zip(row, as_is)
            ]
            for row in self.rows
        )

    def _written(self, form: str, to_file: bool) -> Iterable[str]:
        if form in ("csv", "tsv"):
            # Whoever saved semicolons has a spreadsheet that expects them.
            comma = ";" if to_file and form == "csv" and self.delimiter == ";" else ","
            rows: Iterable[Sequence[str]] = self.rows
            if spreadsheet.decimal_mark(self.rows, comma) == ",":
                rows = (list(map(spreadsheet.with_comma, row)) for row in rows)
            safe = spreadsheet.guarded(self.columns, rows, self.text_column)
            return spreadsheet.lines(safe, form, comma)
        if form == "table":
            return (line + "\n" for line in self._lines())
        values = ({c: spreadsheet.value_of(row[c]) for c in row} for row in self)
        return spreadsheet.json_lines(values, form)

    def _keep_answers(self, path: Name, new: IO[bytes]) -> IO[bytes]:
        if version_of(read_bytes(path)) != self.version:
            raise output.refusal(path, f"it holds {handwork.ANSWERS}")
        return new

    def _keep(self, needed: Sequence[str], path: Name, new: IO[bytes]) -> IO[bytes]:
        """Only a table that was read from the file as it now is may change its senses."""
        version = version_of(read_bytes(path))
        if version != self.version and not receipts.is_a_copy(
            path, version, self.source
        ):
            try:
                self._check_holds(*self._read_again(path, needed))
            except InputError as reason:
                raise output.refusal(path, str(reason).rstrip(".")) from None
        return new

    def _read_again(
        self, path: Name, needed: Sequence[str]
    ) -> tuple["Table", Sequence[str]]:
        """The table in a file, and its two columns that say what has which sense."""
        old = read_table(path, needed)
        if len(needed) == 1:
            known = (self.text_column, "text", *old.columns)
            text = next(c for c in known if c and old.has(c))
            needed = (text, *needed)
            old = read_table(path, needed)  # a guarded text has moved its `start`
        return old, needed

    def _check_holds(self, old: "Table", needed: Sequence[str]) -> None:
        names = [*needed, *filter(old.has, ["target", "start"])]
        theirs = Counter(row for row in zip(*map(old.column, names)) if row[1].strip())
        ours = zip(*map(self.column, names)) if all(map(self.has, names)) else ()
        if lost := theirs - Counter(ours):
            raise InputError(
                f"{lost.total():,} of its senses would be lost or changed, such as "
                f"that of {next(iter(lost))[0][:40]!r}"
            )
        for column in old.columns if theirs else ():
            if column and not self.has(column):
                raise InputError(f"its column {column!r} would be lost")

    def _lines(self, width: int = 0) -> list[str]:
        return [" | ".join(map(printable, row)) for row in [self.columns, *self.rows]]

    def _pictures(self) -> list[Any]:
        from wsdlib.show import table

        return [table(self.rows, self.columns)]


Rows = Table | Name | Iterable[Mapping[str, Any]] | Mapping[str, Sequence[Any]]


def text_heading(text_column: str | None) -> tuple[str]:
    """The `needed` columns of a table of texts."""
    title = "text" if text_column is None else str(text_column)
    if heading(title) in ("", *headers.ROLES):
        raise InputError(
            f"`text_column=` cannot be {title!r}: give the texts another heading."
        )
    return (title,)


def as_table(
    rows: Rows,
    needed: Sequence[str] = ("text",),
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """A table from a file, a list of dicts, a dict of lists, or a pandas data frame."""
    given: Any = rows
    if isinstance(rows, Table):
        return rows
    if isinstance(rows, str) and re.search(r"\s", rows) and not os.path.exists(rows):  # noqa: PTH110
        raise InputError(f"There is no file {rows[:60]!r}. For one text, give a list.")
    if isinstance(rows, str | os.PathLike):
        return read_table(rows, needed, encoding, sheet)
    name = (
        str(given.name) if is_open_file(rows) and hasattr(rows, "name") else "the table"
    )
    content = given.read() if is_open_file(rows) else None
    if isinstance(content, bytes):
        return load_table(content, name, needed, encoding, sheet)
    _refuse_sheet(name, sheet)
    if content is not None:
        return parse_table(content.removeprefix("\ufeff"), name, needed)
    columns, cells = _grid(rows, needed)
    typed = [list(map(spreadsheet.typed, row)) for row in cells]
    return Table(list(map(str, columns)), typed, text_column=_text_among(needed))


def is_data_frame(rows: object) -> bool:
    return hasattr(rows, "itertuples")


def is_open_file(rows: object) -> bool:
    return callable(getattr(rows, "read", None))


def _grid(rows: Any, needed: Sequence[str]) -> tuple[Iterable[Any], Iterable[Any]]:
    if is_data_frame(rows):
        return rows.columns, rows.itertuples(index=False, name=None)
    if isinstance(rows, Mapping):
        lists = [
            v for v in rows.values() if hasattr(v, "__len__") and type(v) is not str
        ]
        if len(lists) < len(rows) or len(set(map(len, lists))) != 1:
            raise InputError("Give a list of rows, or a dict of equally long columns.")
        return rows, zip(*lists)
    dicts = list(rows) if isinstance(rows, Iterable) else [rows]
    if not all(isinstance(row, Mapping) for row in dicts):
        raise InputError(f"Each row must be a dict with the keys {', '.join(needed)}.")
    columns = list(dict.fromkeys(key for row in dicts for key in row)) or list(needed)
    return columns, ([row.get(key) for key in columns] for row in dicts)


def read_table(
    path: Name,
    needed: Sequence[str] = ("text",),
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """CSV, TSV or a workbook. The header is the first row with the `needed` columns."""
    return load_table(read_bytes(path), name_of(path), needed, encoding, sheet)


def load_table(
    data: bytes,
    name: str,
    needed: Sequence[str],
    encoding: str | None,
    sheet: str | None,
) -> Table:
    table = from_grid(split(data, name, needed, encoding, sheet)[0], name, needed)
    table.version = version_of(data)
    return table


def parse_table(text: str, name: str, needed: Sequence[str] = ("text",)) -> Table:
    """The header is the first row to name the `needed` columns."""
    return from_grid(delimited.split(text, name, needed), name, needed)


@seldom_collected()
def split(
    data: bytes,
    name: str,
    needed: Sequence[str],
    encoding: str | None,
    sheet: str | None,
) -> Split:
    """A file's cells, and its text unless it is a workbook. The content decides."""
    if workbook.is_packed(data):
        return workbook.read(data, name, needed, sheet), None
    _refuse_sheet(name, sheet)
    decoded = decode(data, name, encoding, ENGLISH)
    if output.extension(name) in workbook.EXTENSIONS and re.match(
        r"\s*<", decoded.text
    ):
        raise InputError(
            f"{name} is HTML or XML under a workbook's name. Open it in a spreadsheet, "
            "and save it as .xlsx."
        )
    return delimited.split(decoded.text, name, needed), decoded


def from_grid(
    grid: delimited.Grid | workbook.SheetGrid, name: str, needed: Sequence[str]
) -> Table:
    table = Table(list(grid.columns), grid.rows, name, grid.lines)
    table.text_column = _text_among(needed)
    if isinstance(grid, workbook.SheetGrid):
        table.sheet = grid.sheet
    else:  # a single column shows no delimiter
        table.delimiter = grid.style["delimiter"] if len(grid.columns) > 1 else ","
    return table


def _text_among(needed: Sequence[str]) -> str:
    return needed[0] if len(needed) == 1 else "text"


def _refuse_sheet(name: str, sheet: str | None) -> None:
    if sheet is not None:
        raise InputError(f"`sheet=` is for a workbook, and {name} is not one.")


def looks_like_table(text: str) -> bool:
    """A pipe has no extension, and a spreadsheet saves tabs as .txt: the header tells."""
    return delimited.has_header(text, ("text", "target"))


def _keys(columns: Sequence[str]) -> list[str]:
    """A dict needs a key for every cell, so a repeated or blank heading gets a number."""
    keys: list[str] = []
    for number, title in enumerate(columns, 1):
        key, stem, n = title, title or "column", 2 if title else number
        while not key or key in keys or key != title and key in columns:
            key, n = f"{stem}_{n}", n + 1
        keys.append(key)
    return keys
