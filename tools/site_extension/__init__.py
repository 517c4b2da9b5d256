"""The Sphinx extension of this book: the API page and its links, search, tables, folds."""

from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from tools.site_extension import api_page, folds, name_links, search_index, tables


def add_api_entries(app: Sphinx, page: str, source: list[str]) -> None:
    if page == api_page.PAGE:
        source[0] = api_page.expand(source[0])


def finish_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    if page == "search":  # Sphinx writes it after all the others
        search_index.publish(app)
    elif tree is not None:
        body = BeautifulSoup(context["body"], "html.parser")
        search_index.remember(app, page, body)
        name_links.add(body, app.builder.get_relative_uri(page, api_page.PAGE))
        tables.widen(body)
        folds.join(body)
        context["body"] = str(body)


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Jupyter Book adds Thebe's scripts twice, an error. We do not use Thebe."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe"
        not in f"{script.filename} {script.attributes.get('body', '')}".lower()
    ]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", add_api_entries)
    app.connect("doctree-read", search_index.keep_from_sphinx)
    app.connect("html-page-context", finish_page)
    app.connect("html-page-context", drop_thebe, priority=900)
    return {"parallel_read_safe": True}
