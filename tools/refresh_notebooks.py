"""Run notebooks and store their outputs: `python -m tools.refresh_notebooks [NOTEBOOK...]`.

Running an unchanged notebook again on the same machine gives the same bytes.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from wsdlib.base.files import replacing

CHAPTERS = Path(__file__).parent.parent / "chapters"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    deck = {key: lines for key, lines in notebook.metadata.items() if key == "slides"}
    client = NotebookClient(notebook, kernel_name="python3", record_timing=False)
    client.coalesce_streams = True
    with TemporaryDirectory() as folder:  # away from the files that a reader has made
        client.execute(cwd=folder)
    notebook.metadata = nbformat.from_dict(METADATA | deck)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            describe_for_site_and_notebook(cell)
    with replacing(path) as draft:
        draft.write(f"{nbformat.writes(notebook)}\n".encode())


def describe_for_site_and_notebook(cell: NotebookNode) -> None:
    """Each of the two looks for folding and alt text in its own metadata."""
    tags = set(cell.metadata.get("tags", []))
    site: dict[str, object] = {}
    if "check" in tags:
        # On the site nobody has answered, so the verdict would say nothing.
        tags |= {"hide-input", "remove-output"}
        site |= {
            "code_prompt_show": "Show the check",
            "code_prompt_hide": "Hide the check",
        }
    for output in cell.outputs:
        # A widget is dead without its kernel, and would hide the picture beside it.
        output.get("data", {}).pop(WIDGET, None)
        if "image/png" in output.get("data", {}):
            site["image"] = {"alt": output.data["text/plain"]}
    folded = {"source_hidden": True} if "hide-input" in tags else {}
    metadata = {"tags": sorted(tags), "jupyter": folded, "mystnb": site}
    metadata["name"] = cell.metadata.get("name")  # by which a slide shows it
    cell.metadata = nbformat.from_dict(
        {key: value for key, value in metadata.items() if value}
    )


def main() -> None:
    os.environ["TQDM_DISABLE"] = "1"  # progress bars are not to be stored
    for path in [Path(name) for name in sys.argv[1:]] or sorted(
        CHAPTERS.glob("*.ipynb")
    ):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
