"""The book's pages, and the links between them."""

import posixpath
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

# A relative link to a file, or to a heading.
LINK = re.compile(
    r"\[(?P<text>[^\[\]]*)\]"
    r"\((?=[^)])(?P<file>[\w./-]+\.[a-z]+)?(?:#(?P<heading>[^)\s]+))?\)"
)


def contents(root: Path) -> list[str]:
    """The files that _toc.yml lists, as paths from the root."""
    names = re.findall(r"(?:root|file): (\S+)", (root / "_toc.yml").read_text("utf-8"))
    return [
        f"{name}.ipynb" if (root / f"{name}.ipynb").exists() else f"{name}.md"
        for name in names
    ]


def target(page: str, link: re.Match[str]) -> str:
    """The file that a link on this page leads to, as a path from the root."""
    if not link["file"]:
        return page
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link["file"]))


def cells_of(notebook: NotebookNode, kind: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def prose(path: Path) -> str:
    if path.suffix != ".ipynb":
        return path.read_text(encoding="utf-8")
    cells = cells_of(nbformat.read(path, as_version=4), "markdown")
    return "\n\n".join(cell.source for cell in cells)
