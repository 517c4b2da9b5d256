"""Undo what a student did to the cells that carry points.

nbgrader's own `add_missing_cells` fails on a cell that follows a read-only one, and it
leaves a test's tags, with which the test can be skipped and so passed.
"""

from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

# Any change to a written answer's cell brings it before the person who marks.
DELETED = "This cell was deleted from the submission. The answer may be in another."


def grade_id(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def restored(
    cells: list[NotebookNode], released: list[NotebookNode]
) -> list[NotebookNode]:
    """The released cells with the student's answers, and the student's other cells."""
    ours = {grade_id(cell): cell for cell in released if grade_id(cell)}
    # Of a cell that was copied, the last stands for it.
    theirs = {grade_id(cell): cell for cell in cells if grade_id(cell) in ours}
    missing, result = _missing_before(ours, theirs), []
    for cell in cells:
        name = grade_id(cell)
        if theirs.get(name) is cell:
            result += [*missing[name], _with_answer(ours[name], cell.source)]
        else:
            result.append(NotebookNode(cell, metadata=NotebookNode()))
    for number, cell in enumerate(result := result + missing[""]):
        cell.id = f"cell-{number}"
    return result


def _missing_before(
    ours: dict[str, NotebookNode], theirs: dict[str, NotebookNode]
) -> dict[str, list[NotebookNode]]:
    """Each goes as late as it can, so that a test follows an answer in a new cell."""
    missing = {}
    run: list[NotebookNode] = []
    for name, cell in ours.items():
        if name in theirs:
            missing[name], run = run, []
        else:
            note = f"# {DELETED}" if cell.cell_type == "code" else DELETED
            run.append(_with_answer(cell, note))
    return missing | {"": run}


def _with_answer(cell: NotebookNode, answer: str) -> NotebookNode:
    return (
        NotebookNode(cell, source=answer) if cell.metadata.nbgrader.solution else cell
    )


class RestoreCells(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        name = resources["nbgrader"]["assignment"]
        path = Path(self.config.CourseDirectory.root, "release", name, f"{name}.ipynb")
        released = nbformat.read(path, as_version=4)
        released.cells = restored(nb.cells, released.cells)
        return released, resources
