"""Open the book in Jupyter Notebook, with its viewers alive and its links working.

Run it in the book's folder. Its arguments go to `jupyter notebook`. The student folder
has a copy, so it imports nothing of ours.
"""

import os
import sys
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

HERE = Path(__file__).resolve().parent


def trust_chapters() -> None:
    """Notebook disables the viewers of a notebook that was run on another machine."""
    notary = NotebookNotary()
    for path in Path("chapters").glob("*.ipynb"):
        if path.stem == "primer" or path.stem[:2].isdigit():
            try:
                notary.sign(nbformat.read(path, as_version=4))
            except (ValueError, nbformat.ValidationError):
                print(f"{path} is damaged.", file=sys.stderr)


def put_first(variable: str, folder: Path) -> None:
    folders = filter(None, [str(folder), os.environ.get(variable)])
    os.environ[variable] = os.pathsep.join(folders)


def main() -> None:
    put_first("JUPYTER_PATH", HERE)  # for labextensions/
    put_first("JUPYTER_CONFIG_PATH", HERE)  # for labconfig/
    put_first("PATH", Path(sys.executable).parent)  # for `!wsdlib` in a cell
    trust_chapters()
    from notebook.app import main as notebook

    # The server's root is the book's folder, so that links can reach docs/.
    options = ["--JupyterNotebookApp.default_url=/tree/chapters", *sys.argv[1:]]
    if sys.platform != "win32" and os.geteuid() == 0:
        options.append("--allow-root")
    notebook(options)


if __name__ == "__main__":
    main()
