"""A folder to hand out: the chapters without solutions, and all that opens them."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from hatchling.builders.wheel import WheelBuilder
from nbformat import NotebookNode

from tools import pages
from tools.classroom.assignments import released
from tools.classroom.rebuilding import rebuild_and_report
from tools.exercises import BLANK, MARK, has_tag
from tools.publishing.standalone import add_first_cell_for_models

HANDOUT = Path(__file__).parent / "handout"
NOT_FOR_STUDENTS = {
    "chapters/index.md",
    "chapters/teaching.md",
    "chapters/grading.md",
    "docs/contributing.md",
}
SOLUTION = re.compile(
    r"\s*<details>\s*<summary>[^<]*solution.*?</details>", re.DOTALL | re.IGNORECASE
)
SIGNATURE = re.compile(r"^def (\w+)\(.*?\):", re.DOTALL | re.MULTILINE)

Files = Iterator[tuple[str, bytes]]


def without_solutions(notebook: NotebookNode) -> NotebookNode:
    notebook.metadata.pop("slides", None)  # their notes hold the keys to the activities
    for cell in pages.cells_of(notebook, "markdown"):
        cell.source = SOLUTION.sub("", cell.source)
    for answer, check in zip(notebook.cells, notebook.cells[1:]):
        if has_tag(answer, "answer"):
            make_blank(answer, check)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    return notebook


def make_blank(answer: NotebookNode, check: NotebookNode) -> None:
    """The teacher may have worked the exercise, and saved the chapter."""
    blank = "\n\n\n".join(
        f"{signature[0]}\n    {MARK}\n    {BLANK}"
        for signature in SIGNATURE.finditer(answer.source)
        if re.search(rf"\b{signature[1]}\b", check.source)
    )
    if answer.source != blank:
        answer.source, answer.outputs, check.outputs = blank or MARK, [], []


def student_page(root: Path, page: str, handed_out: set[str]) -> str:
    """A link to a file that students do not get becomes plain text."""

    def link_or_text(link: re.Match[str]) -> str:
        return link[0] if pages.target(page, link) in handed_out else link["text"]

    if page.endswith(".md"):
        return pages.LINK.sub(link_or_text, pages.prose(root / page))
    notebook = without_solutions(nbformat.read(root / page, as_version=4))
    for cell in pages.cells_of(notebook, "markdown"):
        cell.source = pages.LINK.sub(link_or_text, cell.source)
    add_first_cell_for_models(notebook)
    return f"{nbformat.writes(notebook)}\n"


def front_page(root: Path, book: list[str]) -> str:
    lines = []
    for page in book:
        if page.endswith(".ipynb"):
            title = pages.prose(root / page).partition("\n")[0].removeprefix("# ")
            number = re.match(r"0?(\d*)", Path(page).name)
            label = f"Chapter {number[1]}: " if number and number[1] else ""
            lines.append(f"- {label}[{title}]({page})")
    return pages.prose(HANDOUT / "README.md").format(chapters="\n".join(lines))


def manual_files(root: Path) -> list[str]:
    """Its examples and pictures. Git can tell them from what a reader made beside them."""
    if (root / ".git").exists():
        command = ["git", "ls-files", "-z", "docs"]
        names = subprocess.check_output(command, cwd=root, encoding="utf-8").split("\0")
    else:
        names = [path.relative_to(root).as_posix() for path in root.glob("docs/**/*")]
    return [name for name in names if (root / name).is_file() and name[-3:] != ".md"]


def book_files(root: Path) -> Files:
    """Only what the contents list, so that no reader's own file is handed out."""
    book = [page for page in pages.contents(root) if page not in NOT_FOR_STUDENTS]
    others = manual_files(root)
    for page in book:
        yield page, student_page(root, page, {*book, *others}).encode()
    for name in others:
        yield name, (root / name).read_bytes()
    yield "README.md", front_page(root, book).encode()
    yield "LICENSE.md", (root / "LICENSE").read_bytes()


def setup_files(root: Path) -> Files:
    yield "start.py", (HANDOUT / "start.py").read_bytes()
    for path in root / "constraints.txt", root / "tools/check_python.py":
        yield f"setup/{path.name}", path.read_bytes()
    launcher = root / "tools/launcher"
    for path in launcher.rglob("*"):
        if path.suffix in (".py", ".js", ".json"):
            yield f"setup/{path.relative_to(launcher).as_posix()}", path.read_bytes()
    with TemporaryDirectory() as folder:
        [wheel] = WheelBuilder(str(root)).build(directory=folder, versions=["standard"])
        yield f"setup/{Path(wheel).name}", Path(wheel).read_bytes()


def write_all(root: Path, folder: Path) -> Path:
    files = dict([*book_files(root), *setup_files(root)])
    for name, content in released(root / "assignments").items():
        files[f"assignments/{name}"] = content
    return rebuild_and_report(folder, files)
