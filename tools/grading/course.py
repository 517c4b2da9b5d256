"""nbgrader's steps, on a folder with its layout: source/NAME/NAME.ipynb and the rest."""

import json
import logging
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import BaseConverter
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

STAMP = "timestamp.txt"  # nbgrader copies it from a submission to its graded version
LOG = logging.getLogger(__name__)
LOG.setLevel(logging.ERROR)  # nbgrader warns of each hidden test that it puts back


class Mark(NamedTuple):
    student: str
    assignment: str
    points: float | None
    out_of: float | None
    status: str


def sources(course: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(course.glob("source/*/*.ipynb"))}


def release(course: Path, name: str) -> Path:
    """Write the students' version, and put its hidden tests in the gradebook."""
    _convert(GenerateAssignment, course, name)
    return course / "release" / name / f"{name}.ipynb"


def autograde(course: Path, student: str, name: str) -> None:
    _convert(Autograde, course, name, student)


def write_feedback(course: Path, student: str, name: str) -> Path:
    _convert(GenerateFeedback, course, name, student)
    return feedback_page(course, student, name)


def feedback_page(course: Path, student: str, name: str) -> Path:
    return course / "feedback" / student / name / f"{name}.html"


def submissions(course: Path) -> list[tuple[str, str]]:
    """Each is a student and an assignment."""
    paths = sorted(course.glob("submitted/*/*/*.ipynb"))
    return [(p.parts[-3], p.stem) for p in paths if p.stem == p.parent.name]


def is_graded(course: Path, student: str, name: str) -> bool:
    sent, graded = (
        course / step / student / name for step in ("submitted", "autograded")
    )
    stamps = [[path.read_bytes() for path in f.glob(STAMP)] for f in (sent, graded)]
    path = graded / f"{name}.ipynb"
    return stamps[0] == stamps[1] and path.exists() and _was_run(path)


def _was_run(path: Path) -> bool:
    """Grading that was killed halfway leaves the notebook there, with no outputs."""
    cells = json.loads(path.read_bytes())["cells"]
    return any(cell.get("outputs") for cell in cells)


def marks(course: Path) -> Iterator[Mark]:
    """No points are given for what is not graded yet, lest they be taken for a zero."""
    folders = CourseDirectory(config=_config(course))
    with Gradebook(folders.db_url, folders.course_id) as book:
        for student, name in submissions(course):
            if is_graded(course, student, name):
                work = book.find_submission(name, student)
                status = "to mark by hand" if work.needs_manual_grade else "done"
                yield Mark(student, name, work.score, work.max_score, status)
            else:
                yield Mark(student, name, None, None, "not graded")


def _config(course: Path) -> Config:
    return PyFileConfigLoader("nbgrader_config.py", str(course)).load_config()


def _convert(
    step: type[BaseConverter], course: Path, name: str, student: str = "*"
) -> None:
    config = _config(course)
    folders = CourseDirectory(config=config, assignment_id=name, student_id=student)
    with warnings.catch_warnings():  # of how nbgrader uses its database
        warnings.filterwarnings("ignore", "Object of type <Submitted.* not in session")
        step(coursedir=folders, config=config, force=True, log=LOG).start()
