"""The student folder. The root conftest.py runs the exercises."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt
from myst_parser.mdit_to_docutils.base import default_slugify

from tools import pages
from tools.classroom import student
from tools.classroom.rebuilding import rebuild
from tools.exercises import BLANK, exercises_of, has_tag

ROOT = Path(__file__).parents[2]
NAMES = [path.stem for path in sorted(ROOT.glob("chapters/*.ipynb"))]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return student.write_all(ROOT, tmp_path_factory.mktemp("student"))


@pytest.mark.parametrize("name", NAMES)
def test_a_student_copy_has_the_blanks_and_checks_and_no_solutions(folder, name):
    notebook = nbformat.read(folder / f"chapters/{name}.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert not re.search(r"<summary>[^<]*[Ss]olution", text)
    assert "slides" not in notebook.metadata
    assert ("Run this first" in text) == ("pretrained.require(" in text)
    for exercise in exercises_of(ROOT / f"chapters/{name}.ipynb"):
        assert exercise.blank in text and exercise.check in text
        assert exercise.solution not in text


def test_an_answer_that_the_teacher_saved_is_not_handed_out():
    path = ROOT / "chapters/02-evaluating.ipynb"
    notebook, exercise = nbformat.read(path, as_version=4), exercises_of(path)[0]
    answer = next(cell for cell in notebook.cells if has_tag(cell, "answer"))
    answer.source = f"def giveaway():\n    {BLANK}\n\n\n{exercise.solution}"
    student.without_solutions(notebook)
    assert answer.source == exercise.blank


def test_it_has_the_assignments_without_their_solutions(folder):
    names = {path.name for path in ROOT.glob("assignments/source/*/*.ipynb")}
    assert {path.name for path in folder.glob("assignments/*")} == names
    for path in folder.rglob("*.ipynb"):
        assert b"### BEGIN" not in path.read_bytes(), path


def test_no_page_points_to_the_solutions(folder):
    for path in folder.rglob("*.md"):
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"(teaching|grading|index)\.md|make notebooks", text), path
    assert not [page for page in student.NOT_FOR_STUDENTS if (folder / page).exists()]


def inline_tokens(path):
    """Each inline token, and the token before it. A real parser, unlike `pages.LINK`."""
    tokens = MarkdownIt().enable("table").parse(pages.prose(path))
    return [(a, b) for a, b in zip(tokens, tokens[1:]) if b.type == "inline"]


def links_of(path):
    for _, inline in inline_tokens(path):
        for token in inline.children:
            link = token.attrGet("href") or token.attrGet("src")
            if link and not link.startswith("http"):
                yield MarkdownIt().normalizeLinkText(link)


def headings_of(path):
    return {
        default_slugify(inline.content)
        for before, inline in inline_tokens(path)
        if before.type == "heading_open"
    }


@pytest.mark.parametrize("is_handout", [False, True], ids=["book", "student"])
def test_every_link_has_a_target_that_notebook_will_find(folder, is_handout):
    root = (folder if is_handout else ROOT).resolve()
    paths = [root / page for page in pages.contents(ROOT) if (root / page).exists()]
    paths += [root / "README.md"] * is_handout
    headings = {path: headings_of(path) for path in paths}
    links = [(path, link) for path in paths for link in links_of(path)]
    assert len(links) > 500
    for path, link in links:
        name, _, heading = link.partition("#")
        target = (path.parent / name).resolve() if name else path
        assert target.is_file() and target.is_relative_to(root), (path.name, link)
        assert not heading or heading in headings[target], (path.name, link)


def test_it_carries_the_library_and_the_launcher(folder):
    [wheel] = folder.glob("setup/wsdlib-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "wsdlib/data/results/all_words.json" in archive.namelist()
    for name in "launch.py", "labextensions/book-links/static/links.js":
        assert (folder / "setup" / name).is_file()


def test_start_says_when_it_was_taken_out_of_the_folder(folder, tmp_path):
    command = [sys.executable, shutil.copy(folder / "start.py", tmp_path)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode and "the whole folder" in done.stderr


def test_a_readers_own_files_are_not_handed_out(tmp_path):
    for name in "chapters/glossary.md", "chapters/mine.md", "chapters/a.csv", "LICENSE":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("See [this](mine.md).", "utf-8")
    (tmp_path / "_toc.yml").write_text("root: chapters/glossary", "utf-8")
    files = dict(student.book_files(tmp_path))
    assert set(files) == {"chapters/glossary.md", "README.md", "LICENSE.md"}
    assert files["chapters/glossary.md"] == b"See this."


def test_a_rebuild_changes_only_what_it_wrote_and_nobody_edited(tmp_path):
    names = "same", "edited", "dropped", "edited-and-dropped", "lost"
    rebuild(tmp_path, dict.fromkeys(names, b"old"))
    theirs = "edited", "edited-and-dropped", "own", "own-but-wanted"
    for name in theirs:
        (tmp_path / name).write_bytes(b"theirs")
    (tmp_path / "lost").unlink()
    new = dict.fromkeys(["same", "edited", "lost", "own-but-wanted"], b"new")
    for _ in range(2):
        assert rebuild(tmp_path, new) == [
            "edited",
            "edited-and-dropped",
            "own-but-wanted",
        ]
        found = {path.name: path.read_bytes() for path in tmp_path.glob("[a-z]*")}
        assert found == {"same": b"new", "lost": b"new"} | dict.fromkeys(
            theirs, b"theirs"
        )
