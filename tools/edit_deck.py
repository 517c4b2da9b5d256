"""Edit a chapter's slides as text, in $EDITOR: `python -m tools.edit_deck NOTEBOOK`."""

import sys
from pathlib import Path

import click
import nbformat

from tools.classroom.deck import text_of
from wsdlib.base.files import replacing


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    path = Path(sys.argv[1])
    text = click.edit(text_of(nbformat.read(path, as_version=4)), extension=".md")
    if text is not None:
        notebook = nbformat.read(path, as_version=4)  # it may have been saved meanwhile
        notebook.metadata.slides = text.strip().splitlines()
        with replacing(path) as draft:
            draft.write(f"{nbformat.writes(notebook)}\n".encode())


if __name__ == "__main__":
    main()
