"""The Sphinx extension for a chapter's Colab, Binder and download buttons."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from tools.publishing import repository, standalone

HERE = Path(__file__).parent
find_repository = cache(repository.find)


def add_launch_buttons(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Not the theme's own, which would open one branch in both services."""
    found = find_repository(Path(app.srcdir))
    if not found or context.get("page_source_suffix") != ".ipynb":
        return
    services = [
        ("Colab", "logo_colab.png", found.colab(f"{page}.ipynb")),
        ("Binder", "logo_binder.svg", found.binder(f"{page}.ipynb")),
    ]
    buttons = [
        {"type": "link", "text": name, "icon": f"_static/images/{logo}", "url": url}
        for name, logo, url in services
    ]
    group = {"type": "group", "icon": "fas fa-rocket", "label": "launch-buttons"}
    group["tooltip"] = "Run this chapter"
    context["header_buttons"].insert(0, {**group, "buttons": buttons})


def standalone_text(app: Sphinx, page: str) -> str:
    def anchor(name: str, heading: str) -> str:
        slugs = app.env.metadata[name].get("myst_slugs", {})
        return slugs[heading][1] if heading in slugs else heading

    found = find_repository(Path(app.srcdir))
    notebook = nbformat.read(Path(app.srcdir, page), as_version=4)
    notebook.metadata.pop("slides", None)  # their notes hold the keys to the activities
    standalone.add_first_cell(notebook, found)
    if site := os.environ.get("BOOK_URL") or (found and found.pages):
        standalone.link_to_site(notebook, page, site.rstrip("/"), anchor)
    return f"{nbformat.writes(notebook)}\n"


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    """Each download is also written as a script, for download.js."""
    if error or app.builder.name != "html":
        return
    for name in app.env.found_docs:
        page = name + Path(app.env.doc2path(name)).suffix
        path = Path(app.outdir, "_sources", page)
        if path.suffix == ".ipynb":
            path.write_text(standalone_text(app, page), "utf-8", newline="\n")
        arguments = json.dumps([path.name, path.read_text("utf-8")])
        Path(f"{path}.js").write_text(f"saveDownload(...{arguments});\n", "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_js_file(None, body=(HERE / "download.js").read_text("utf-8"))
    app.connect("html-page-context", add_launch_buttons, priority=502)
    app.connect("build-finished", write_downloads)
    return {"parallel_read_safe": True}
