"""A user's dictionary: a term on each line, then optionally its tag, reading and lemma."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wsdlib.base.checks import as_list
from wsdlib.base.files import Name
from wsdlib.errors import InputError, warn
from wsdlib.formats import output
from wsdlib.formats.headers import heading
from wsdlib.formats.text import JAPANESE, name_of, read_text

FIELDS = "form", "tag", "reading", "lemma"
TermSource = Name | Iterable[str | Sequence[str]]  # a file, or forms, or their rows


class OwnTerm(NamedTuple):
    place: str  # for messages
    form: str
    tag: str = ""
    reading: str = ""
    lemma: str = ""


def read(source: TermSource, encoding: str | None = None) -> list[OwnTerm]:
    if isinstance(source, str | os.PathLike):
        rows = _rows(source, encoding)
    else:
        wanted = "a file's name, or a list of terms or of (form, tag, reading, lemma)"
        given = as_list(source, wanted, (str, tuple, list))
        rows = (
            (f"the dictionary, at index {n}", [row] if isinstance(row, str) else row)
            for n, row in enumerate(given)
        )
    terms = [_term(place, cells) for place, cells in rows]
    if not terms and isinstance(source, str | os.PathLike):
        warn(f"{name_of(source)} has no terms.")
    return terms


def _rows(path: Name, encoding: str | None) -> Iterator[tuple[str, Sequence[str]]]:
    """A header, if there is one, names the columns, and they may come in any order."""
    text = io.StringIO(read_text(path, encoding, JAPANESE), newline="")
    delimiter = "," if output.extension(path) == "csv" else "\t"
    reader = csv.reader(text, delimiter=delimiter, strict=True)
    columns: list[str] | None = None
    try:
        for cells in reader:
            if not "".join(cells).strip() or cells[0].startswith("# "):
                continue
            place, names = (
                f"{name_of(path)}, line {reader.line_num}",
                [*map(heading, cells)],
            )
            if columns is None and "form" in names and {*names} & {*FIELDS[1:]}:
                columns = names
            elif columns:
                yield place, [dict(zip(columns, cells)).get(f, "") for f in FIELDS]
            else:
                yield place, cells
    except csv.Error:
        raise InputError(
            f"{name_of(path)}, line {reader.line_num}: a cell that begins with "
            '" must end with one, and double those inside'
        ) from None


def _term(place: str, row: Sequence[str]) -> OwnTerm:
    cells = [" ".join(cell.split()) for cell in as_list(row, f"text in {place}", str)]
    cells = cells[:1] + ["" if cell in ("_", "*") else cell for cell in cells[1:]]
    if any(cells[len(FIELDS) :]):
        raise InputError(
            f"{place}: {len(cells)} cells, where a term has only {', '.join(FIELDS)}"
        )
    if not cells or not cells[0]:
        raise InputError(f"{place}: the term itself is missing")
    return OwnTerm(place, *cells[: len(FIELDS)])
