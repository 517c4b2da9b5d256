"""The assignments, and the lecturer's round of release, collect, grade and export."""

import csv
import shutil
import tomllib
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from nbgrader.api import Gradebook

from tools import pages
from tools.classroom import assignments
from tools.grading import course, feedback
from tools.grading.__main__ import main
from tools.grading.restoring import grade_id
from wsdlib.show.exercises import WrongAnswer

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "assignments"
if not COURSE.exists():
    pytest.skip("this copy has no assignments/", allow_module_level=True)
SOURCES = course.sources(COURSE)
MISTAKES = tomllib.loads((COURSE / "wrong_answers.toml").read_text("utf-8"))
# Of the 80 automatic points, added up by hand from the assignments' headings.
WRONG_SCORES = dict(zip(SOURCES, [48, 46, 50, 53, 49, 46]))
SMALL = "5-chu-liu-edmonds"  # the quickest to run


def read(path):
    return nbformat.read(path, as_version=4)


def cells_of(notebook):
    return {grade_id(c).partition("-")[2]: c for c in notebook.cells if grade_id(c)}


def with_mistake(source, mistake):
    assert source.count(mistake["right"]) == 1, mistake
    return source.replace(mistake["right"], mistake["wrong"])


def answered(root, name, mistakes=()):
    """The released notebook, with the source's answers typed into it."""
    notebook = read(root / "release" / name / f"{name}.ipynb")
    cells = cells_of(notebook)
    for key, cell in cells_of(read(SOURCES[name])).items():
        if cell.metadata.nbgrader.solution:
            lines = cell.source.splitlines()
            cells[key].source = "\n".join(x for x in lines if "SOLUTION" not in x)
    for function, mistake in mistakes:
        cells[function].source = with_mistake(cells[function].source, mistake)
    return notebook


def new_course(folder, name):
    shutil.copytree(SOURCES[name].parent, folder / "course/source" / name)
    settings = (COURSE / "nbgrader_config.py").read_text("utf-8")
    settings += "c.Execute.timeout = 900\n"  # a busy machine must not fail a test
    (folder / "course/nbgrader_config.py").write_text(settings, "utf-8")
    run(folder / "course", "release")
    return folder / "course"


def run(root, *arguments, status=0):
    arguments = map(str, ["--course", root, *arguments])
    result = CliRunner().invoke(main, list(arguments), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def send(root, files, status=0):
    inbox = root.parent / "inbox"
    for name, notebook in files.items():
        (inbox / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, inbox / name)
    return run(root, "collect", inbox, status=status).output


def marks(root):
    rows = csv.DictReader(run(root, "marks").stdout.splitlines())
    return {row["student"]: (row["points"], row["status"]) for row in rows}


def gradebook(root):
    return Gradebook(f"sqlite:///{root}/gradebook.db", "senses-and-arcs")


@pytest.mark.needs("senseval")
@pytest.mark.parametrize("name", SOURCES)
def test_a_right_a_blank_and_a_wrong_submission(tmp_path, name):
    root = new_course(tmp_path, name)
    made = [(f, m) for f, ms in MISTAKES[name].items() for m in ms if "loses" in m]
    files = {
        f"right/{name}.ipynb": answered(root, name),
        f"blank_{name}.ipynb": read(root / "release" / name / f"{name}.ipynb"),
        "wrong.ipynb": answered(root, name, made),
    }
    send(root, files)
    run(root, "autograde")
    with gradebook(root) as book:
        work = book.find_submission_notebook(name, name, "wrong")
        lost = {g.name.partition("-")[2] for g in work.grades if g.auto_score == 0}
        assert work.max_score == 100
    assert lost == {"real-data", *(f"{f}-{t}" for f, m in made for t in m["loses"])}
    assert marks(root) == {
        "right": ("80.0", "to mark by hand"),
        "blank": ("0.0", "done"),
        "wrong": (f"{WRONG_SCORES[name]}.0", "to mark by hand"),
    }


@pytest.mark.parametrize("name", SOURCES)
def test_the_hidden_tests_catch_each_likely_mistake(name, monkeypatch):
    monkeypatch.chdir(SOURCES[name].parent)
    code = {key: cell.source for key, cell in cells_of(read(SOURCES[name])).items()}
    assert set(MISTAKES[name]) == {key[:-7] for key in code if key.endswith("-hidden")}
    for function, mistakes in MISTAKES[name].items():
        for mistake in mistakes:
            names = {}
            exec("\n".join(code[key] for key in ["setup", *MISTAKES[name]]), names)
            exec(with_mistake(code[function], mistake), names)
            with pytest.raises(WrongAnswer):
                exec(code[f"{function}-hidden"], names)
                pytest.fail(f"{function} passes with {mistake}")


def test_tampering_resubmitting_marking_by_hand_and_feedback(tmp_path):
    root = new_course(tmp_path, SMALL)
    notebook = answered(root, SMALL)
    cells = cells_of(notebook)
    cells["runner_up"].source = "def runner_up(scores):\n    return scores[99]"
    cells["runner_up-check"].source = "pass"
    cells["runner_up-hidden"].metadata.tags = ["skip-execution"]
    # An answer in a new cell, and a copy of one. A warning, and a name that tests use.
    place = notebook.cells.index(cells["restrict"])
    notebook.cells[place] = nbformat.v4.new_code_cell(cells["restrict"].source)
    notebook.cells.insert(place, nbformat.from_dict(cells["contract"] | {"id": "copy"}))
    noisy = "\n    import sys; print('hm', file=sys.stderr)\n"
    cells["contract"].source = cells["contract"].source.replace("\n", noisy, 1)
    cells["find_cycles"].source += "\nfrom random import random"
    for key in "setup", "restrict-check", "restrict-hidden", "real-data", "question-2":
        notebook.cells.remove(cells[key])
    send(root, {"Ann Lee/final (2).ipynb": notebook})
    assert marks(root) == {"ann-lee": ("", "not graded")}
    run(root, "autograde")
    assert marks(root) == {"ann-lee": ("58.0", "to mark by hand")}
    assert "Skipped ann-lee" in run(root, "feedback").stderr

    with gradebook(root) as book:
        for question in "a5-question-1", "a5-question-2":
            grade = book.find_grade(question, SMALL, SMALL, "ann-lee")
            assert grade.needs_manual_grade
            grade.manual_score, grade.needs_manual_grade = 7, False
        book.db.commit()
    run(root, "release")
    assert "Graded 0 of 0" in run(root, "autograde").stderr
    assert marks(root) == {"ann-lee": ("72.0", "done")}
    page = Path(run(root, "feedback").stdout.strip()).read_text("utf-8")
    assert "In runner_up: return scores[99]" in page and "KeyError" in page
    assert feedback.STYLE in page
    assert "Cycles can nest" not in page and "HIDDEN" not in page

    assert "is kept as" in send(root, {"Ann Lee/later.ipynb": answered(root, SMALL)})
    assert "Nothing new" in send(root, {})
    [earlier] = root.glob("submitted/*/*/earlier/*")
    assert (
        earlier.read_bytes()
        == (tmp_path / "inbox/Ann Lee/final (2).ipynb").read_bytes()
    )
    run(root, "autograde")
    assert marks(root) == {"ann-lee": ("94.0", "to mark by hand")}
    run(root, "feedback")
    assert not list(root.glob("feedback/**/*.html"))


def test_collect_names_what_it_cannot_file_and_takes_the_rest(tmp_path):
    root = new_course(tmp_path, SMALL)
    blank, right = (
        read(root / "release" / SMALL / f"{SMALL}.ipynb"),
        answered(root, SMALL),
    )
    (tmp_path / "inbox").mkdir()
    for name, content in (
        ("a.zip", b"PK\xff"),
        ("cut.ipynb", b'{"cells": ['),
        ("b", b"[]"),
    ):
        (tmp_path / "inbox" / name).write_bytes(content)
    files = {
        f"{SMALL} (1).ipynb": right,
        "chapter.ipynb": nbformat.v4.new_notebook(),
        "two/a.ipynb": blank,
        "two/b.ipynb": right,
        "=山田, 花子.ipynb.txt": right,
        "bo/work.ipynb": right,
        "bo/.ipynb_checkpoints/work.ipynb": blank,
    }
    output = send(root, files, status=1)
    assert output.count("not a notebook") == 3
    assert all(x in output for x in ("whose is it", "none of the cells", "Keep one"))
    assert course.submissions(root) == [("bo", SMALL), ("山田-花子", SMALL)]


def test_a_build_hands_out_no_secret_and_leaves_the_course_alone(tmp_path):
    root = tmp_path / "course"
    shutil.copytree(COURSE / "source", root / "source")
    shutil.copy(COURSE / "nbgrader_config.py", root)
    (root / "gradebook.db").write_bytes(b"marks")
    before = {path: path.stat().st_mtime_ns for path in root.rglob("*")}
    folder = assignments.write_all(root, tmp_path / "out")
    assert before == {path: path.stat().st_mtime_ns for path in root.rglob("*")}
    for name, source in SOURCES.items():
        cells = cells_of(read(folder / f"{name}.ipynb"))
        assert list(cells) == list(cells_of(read(source)))
        for key, cell in cells.items():
            assert not cell.get("outputs") and "###" not in cell.source
            if key in MISTAKES[name]:
                blank = ["    # YOUR CODE HERE", "    raise NotImplementedError()"]
                assert cell.source.splitlines()[1:] == blank
            elif cell.cell_type == "markdown":
                assert cell.source == "YOUR ANSWER HERE"
            elif key.endswith("-hidden"):
                assert len(cell.source.splitlines()) == 1
    assert assignments.released(tmp_path / "left-out") == {}


@pytest.mark.parametrize("builder", [WheelBuilder, SdistBuilder])
def test_the_packages_have_no_solutions(builder):
    paths = [Path(file.path) for file in builder(str(ROOT)).recurse_included_files()]
    assert ROOT / "wsdlib/show/grading.py" in paths
    assert not [path for path in paths if path.is_relative_to(COURSE)]


@pytest.mark.usefixtures("site")
def test_the_site_and_so_the_pdf_have_no_solutions():
    assert not [page for page in pages.contents(ROOT) if "assignments/" in page]
    # Not a word of an assignment: its title would be in a page, a source or the index.
    titles = [
        read(path).cells[0].source.splitlines()[0][2:] for path in SOURCES.values()
    ]
    files = [path for path in ROOT.glob("_build/html/**/*") if path.is_file()]
    assert any("_sources" in path.parts for path in files)
    for path in files:
        content = path.read_bytes()
        assert not any(title.encode() in content for title in titles), path
