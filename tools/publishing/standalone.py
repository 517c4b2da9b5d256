"""A chapter as it is downloaded, or opened in Colab: with no book around it."""

import inspect
import re
import tomllib
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools import pages
from tools.publishing.first_cell import download, install
from tools.publishing.repository import Repository
from wsdlib.corpora import downloads
from wsdlib.neural import pretrained

PROJECT = Path(__file__).parents[2] / "pyproject.toml"
TITLE = "# @title Run this first: it installs whatever is missing"  # Colab's heading
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}
WIDGET = re.compile(r"wsdlib\.(annotate\(|widgets)|from wsdlib import .*\bannotate\b")


def code_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in pages.cells_of(notebook, "code"))


def corpora_named_in(code: str) -> list[str]:
    return [name for name in downloads.SIZES if re.search(rf"\b{name}\.", code)]


def models_named_in(code: str) -> list[str]:
    calls = "".join(re.findall(r"pretrained\.require\((.*?)\)", code, re.DOTALL))
    return [name for name in pretrained.MODELS if f'"{name}"' in calls]


def extras_for(code: str) -> dict[str, str]:
    """The optional packages that this code needs, with pyproject.toml's ranges."""
    names = ["anywidget"] if WIDGET.search(code) else []
    names += ["torch", "transformers"] if models_named_in(code) else []
    project = tomllib.loads(PROJECT.read_text("utf-8"))["project"]
    lines = chain(*project["optional-dependencies"].values())
    ranges = {re.split("[<=>]", line)[0]: line for line in lines}
    return {name: ranges[name] for name in names}


def add_first_cell(notebook: NotebookNode, repository: Repository | None) -> None:
    code = code_of(notebook)
    corpora, models = corpora_named_in(code), models_named_in(code)
    wsdlib = repository.requirement if repository else None
    packages = {"wsdlib": wsdlib, **extras_for(code)}
    calls = f"install({packages})\ndownload({corpora}, {models})"
    source = f"{inspect.getsource(install)}\n\n{inspect.getsource(download)}\n\n{calls}"
    first = nbformat.v4.new_code_cell(
        f"{TITLE}{sizes(models)}\n{source}", id="prepare", metadata=FOLDED
    )
    notebook.cells.insert(
        notebook.cells.index(pages.cells_of(notebook, "code")[0]), first
    )


def sizes(models: list[str]) -> str:
    """A large download is announced before the cell is run."""
    megabytes = sum(pretrained.MODELS[name].megabytes for name in models)
    total = (megabytes + pretrained.PACKAGES_MB) / 1000
    return f" (up to {total:.1f} GB)" if models else ""


def add_first_cell_for_models(notebook: NotebookNode) -> None:
    """For the student folder and Binder, which install all else beforehand."""
    if models_named_in(code_of(notebook)):
        add_first_cell(notebook, None)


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
