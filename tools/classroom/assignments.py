"""The assignments as students get them: no solutions, and no hidden tests."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.classroom.rebuilding import rebuild_and_report
from tools.grading.course import release, sources


def released(course: Path) -> dict[str, bytes]:
    """Made in a copy, so that no build touches a gradebook or a submission."""
    if not (names := sources(course)):  # a public repository may leave them out
        return {}
    with TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copytree(course / "source", copy / "source")
        shutil.copy(course / "nbgrader_config.py", copy)
        return {f"{name}.ipynb": release(copy, name).read_bytes() for name in names}


def write_all(course: Path, folder: Path) -> Path:
    return rebuild_and_report(folder, released(course))
