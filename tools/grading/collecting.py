"""File the notebooks that students send in, whatever they are called."""

import unicodedata
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

import nbformat
import regex

from tools.grading.course import STAMP, sources
from tools.grading.restoring import grade_id
from wsdlib.base.files import replacing
from wsdlib.errors import InputError


def collect(course: Path, inbox: Path) -> tuple[list[str], list[str]]:
    """Copy what is new. Returns a line for each copy, and one for each file refused."""
    ids = {name: _grade_ids(path) for name, path in sources(course).items()}
    new, refused = defaultdict(list), []
    for path in _files_in(inbox):
        try:
            name = _assignment_of(path, ids)
            folder = course / "submitted" / _student_of(path, inbox, name) / name
        except InputError as error:
            refused.append(f"{path}: {error}")
            continue
        if path.read_bytes() not in map(Path.read_bytes, folder.rglob("*.ipynb")):
            new[folder].append(path)
    copied = []
    for folder, paths in new.items():
        if len(set(map(Path.read_bytes, paths))) > 1:
            names = " and ".join(map(str, paths))
            refused.append(f"{names}: versions of one student's work. Keep one.")
        else:
            copied.append(_file_away(paths[0], folder))
    return copied, refused


def _files_in(inbox: Path) -> list[Path]:
    """Not Notebook's checkpoints, nor what a Mac adds to a zip file."""
    return [
        path
        for path in sorted(inbox.rglob("*"))
        if path.is_file() and "/." not in f"/{path.relative_to(inbox).as_posix()}"
    ]


def _grade_ids(path: Path) -> set[str]:
    try:
        return set(map(grade_id, nbformat.read(path, as_version=4).cells)) - {""}
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise InputError(
            "not a notebook, or a damaged one. Unpack any zip file."
        ) from None


def _assignment_of(path: Path, ids: dict[str, set[str]]) -> str:
    found = _grade_ids(path)
    shared = {name: len(found & ours) for name, ours in ids.items()}
    if not any(shared.values()):
        raise InputError("it has none of the cells of an assignment.")
    return max(shared, key=shared.__getitem__)


def _student_of(path: Path, inbox: Path, assignment: str) -> str:
    """Only letters, digits, - and _, which are safe in a path and in a spreadsheet."""
    folder, *rest = path.relative_to(inbox).parts
    name = folder if rest else Path(folder.removesuffix(".txt")).stem
    name = unicodedata.normalize("NFC", name).lower().replace(assignment, "")
    name = regex.sub(r"\W+", "-", regex.sub(r" ?\(\d+\)$|-copy\d+$", "", name)).strip(
        "-_"
    )
    if not name:
        raise InputError(
            "whose is it? Name the file, or its folder, after the student."
        )
    return name


def _file_away(path: Path, folder: Path) -> str:
    target, now = folder / f"{folder.name}.ipynb", datetime.now(UTC)
    report = f"{folder.parent.name}, {folder.name}: from {path}"
    if target.exists():
        earlier = folder / "earlier" / f"{now:%Y-%m-%d-%H%M%S-%f}.ipynb"
        _write(earlier, target.read_bytes())
        report += f". The version before is kept as {earlier}"
    _write(folder / STAMP, f"{now:%Y-%m-%d %H:%M:%S.%f} UTC".encode())
    _write(target, path.read_bytes())
    return report


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write(content)
