"""Run by .binder/postBuild, on Binder's own copy of the chapters, which it rewrites."""

import sys

import nbformat

from tools.publishing.standalone import add_first_cell_for_models

if __name__ == "__main__":
    for path in sys.argv[1:]:
        notebook = nbformat.read(path, as_version=4)
        add_first_cell_for_models(notebook)
        nbformat.write(notebook, path)
