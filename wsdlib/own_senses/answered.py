"""Handing rows back with their answers, in the form in which they came."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeGuard

from wsdlib.base import files
from wsdlib.errors import warn
from wsdlib.formats.spreadsheet import value_of
from wsdlib.formats.tables import Table, is_data_frame

_DTYPES = {"probability": float, "fallback": bool}  # even if no row has an answer


def answered(
    rows: Any,
    table: Table,
    columns: Sequence[str],
    cells: Iterable[Sequence[str]],
    notes: Sequence[str],
    inputs: Iterable[object] = (),
    output: files.Name | None = None,
) -> Table | Any:
    """`table`, which was made from `rows`, with `cells` under more `columns`.

    The `notes` are given as warnings. The result will not be saved over `rows` or over
    the other `inputs`, where those are files.
    """
    result = table.extended(columns, cells)
    result.is_answers, result.notes = True, list(notes)
    result.inputs = [files.real(name) for name in (rows, *inputs) if _is_file(name)]
    result.source = files.real(rows) if _is_file(rows) else None
    warn(*notes)
    if output is not None:
        result.save(output)
    return _as_frame(rows, result, columns) if is_data_frame(rows) else result


def _is_file(given: object) -> TypeGuard[files.Name]:
    return isinstance(given, str | os.PathLike) and given != "-"


def _as_frame(given: Any, result: Table, columns: Sequence[str]) -> Any:
    """Columns are added by position, since an index may repeat its labels."""
    import pandas

    frame = given.copy()
    for position, column in enumerate(columns, len(given.columns)):
        values = [value_of(row[position]) for row in result.rows]
        series = pandas.Series(values, dtype=_DTYPES.get(column))
        frame.insert(position, result.columns[position], series.array)
    frame.attrs["notes"] = result.notes
    return frame
