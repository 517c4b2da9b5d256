"""Student notebooks. The root conftest.py runs the exercises."""

import re
from pathlib import Path

import nbformat
import pytest

from tools.classroom import student
from tools.exercises import exercises_of

ROOT = Path(__file__).parents[2]
NAMES = [path.stem for path in sorted(ROOT.glob("chapters/*.ipynb"))]


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    return student.write_all(ROOT, tmp_path_factory.mktemp("student")) / "chapters"


@pytest.mark.parametrize("name", NAMES)
def test_a_student_copy_has_the_blanks_and_checks_and_no_solutions(copies, name):
    cells = nbformat.read(copies / f"{name}.ipynb", as_version=4).cells
    text = "\n".join(cell.source for cell in cells)
    assert not re.search(r"<summary>[^<]*[Ss]olution", text)
    for exercise in exercises_of(ROOT / f"chapters/{name}.ipynb"):
        assert exercise.blank in text and exercise.check in text
        assert exercise.solution not in text
