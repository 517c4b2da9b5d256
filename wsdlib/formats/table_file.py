"""A table that is annotated in place, while others may edit it too."""

import re
from collections.abc import Mapping

from wsdlib.base import files
from wsdlib.base.files import Name
from wsdlib.errors import InputError
from wsdlib.formats import tables, xlsx_parts
from wsdlib.formats.delimited_editing import TextEditor
from wsdlib.formats.in_place import InPlaceFile
from wsdlib.formats.text import version_of
from wsdlib.formats.workbook import SheetGrid
from wsdlib.formats.xlsx_editing import SheetEditor


class TableFile(InPlaceFile):
    """A CSV, TSV or .xlsx file, of which a save changes only the cells that it is given.

    Other workbooks can be read, but `check_writable` and `replace` refuse them.
    """

    table: tables.Table
    _editor: TextEditor | SheetEditor | None  # made at the first save

    def __init__(
        self,
        name: Name,
        *,
        text_column: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self._needed = tables.text_heading(text_column)
        self._sheet, self._encoding = sheet, encoding
        super().__init__(name)

    def check_writable(self) -> None:
        self._check_editable()
        super().check_writable()

    def replace(self, row: int, old: Mapping[str, str], new: Mapping[str, str]) -> bool:
        """Save the cells `new`, if the row still has the cells `old`. Others' edits stay.

        A column that is missing counts as empty, and is added on the right.
        """
        for text in (*new, *new.values()):
            if re.search("[\0-\x1f\ud800-\udfff\ufffe\uffff]", text):
                raise InputError(f"{text!r} holds a line break or a control character.")
        with files.blaming(self.name, always=True), files.locked(self.path):
            self.refresh()
            self._check_editable()
            if not 0 <= row < len(self.table) or any(
                self._cell(row, title) != text for title, text in old.items()
            ):
                return False
            self._save(row, new)
        return True

    def _cell(self, row: int, title: str) -> str:
        table = self.table
        return table.rows[row][table.position(title)] if table.has(title) else ""

    def _save(self, row: int, new: Mapping[str, str]) -> None:
        """The table changes only once the disk has."""
        table = self.table
        added = [title for title in new if not table.has(title)]
        wider = tables.Table(table.columns + added, [], self.name)
        cells = {wider.position(title): text for title, text in new.items()}
        editor = self._editor or self._new_editor()
        try:
            for title in added:
                editor.add_column(title)
            editor.set_cells(row, cells)
            self._write(editor.content())
        except BaseException:  # the editor is now ahead of the disk
            self._grid, self._decoded = self._split(self._data)
            self._editor = None
            raise
        table.columns += added
        for each in table.rows if added else ():
            each += [""] * len(added)
        for column, text in cells.items():
            table.rows[row][column] = text
        self._editor, table.version = editor, version_of(self._data)

    def _new_editor(self) -> TextEditor | SheetEditor:
        if isinstance(self._grid, SheetGrid):
            return SheetEditor(self._grid, self.name)
        assert self._decoded
        return TextEditor(self._grid, self._decoded, self.name)

    def _split(self, data: bytes) -> tables.Split:
        return tables.split(data, self.name, self._needed, self._encoding, self._sheet)

    def _load(self, data: bytes) -> None:
        self._grid, self._decoded = self._split(data)
        self.table = tables.from_grid(self._grid, self.name, self._needed)
        self._data, self._editor, self.table.version = data, None, version_of(data)
        self._sheet = self.table.sheet or None  # even if a copy of it is added

    def _check_editable(self) -> None:
        grid = self._grid
        if isinstance(grid, SheetGrid) and xlsx_parts.BOOK not in grid.parts:
            raise InputError(
                f"{self.name}: labels cannot be saved into this kind of workbook. "
                "Save it as .xlsx or CSV first."
            )
        for lock in f"~${self.path.name}", f".~lock.{self.path.name}#":
            if self.path.with_name(lock).exists():
                raise InputError(
                    f"{self.name} is open in a spreadsheet, which would save over the "
                    f"labels. Close it there. If it is not open, delete {lock} beside it."
                )
