"""A chapter as it is downloaded, or opened in Colab: with no book around it."""

import inspect
import re
from collections.abc import Callable

import nbformat
from nbformat import NotebookNode

from tools import pages
from tools.publishing.first_cell import prepare
from tools.publishing.repository import Repository
from wsdlib.corpora import downloads

TITLE = "# @title Run this first: it installs whatever is missing"  # Colab's heading
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}


def corpora_named_in(code: str) -> list[str]:
    return [name for name in downloads.SIZES if re.search(rf"\b{name}\.", code)]


def add_first_cell(notebook: NotebookNode, repository: Repository | None) -> None:
    cells = pages.cells_of(notebook, "code")
    code = "\n".join(cell.source for cell in cells)
    packages = {"wsdlib": repository.requirement if repository else None}
    if "widget" in code.lower():
        packages["anywidget"] = "anywidget"
    call = f"prepare({packages}, {corpora_named_in(code)})"
    source = f"{TITLE}\n{inspect.getsource(prepare)}\n\n{call}"
    first = nbformat.v4.new_code_cell(source, id="prepare", metadata=FOLDED)
    notebook.cells.insert(notebook.cells.index(cells[0]), first)


def link_to_site(
    notebook: NotebookNode, page: str, site: str, anchor: Callable[[str, str], str]
) -> None:
    """`anchor(page, heading)` is the site's id for a heading, which is not its slug."""

    def absolute(link: re.Match[str]) -> str:
        name = pages.target(page, link).rpartition(".")[0]
        fragment = f"#{anchor(name, link['heading'])}" if link["heading"] else ""
        return f"[{link['text']}]({site}/{name}.html{fragment})"

    for cell in pages.cells_of(notebook, "markdown"):
        cell.source = pages.LINK.sub(absolute, cell.source)
