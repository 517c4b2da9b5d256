"""What the search page searches: every section's text, and the glossary's terms.

Sphinx's own search ranks whole pages, cannot match Japanese, and fetches its excerpts,
which a site opened as a file may not do. chapters/_static/search.js takes its place.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import NavigableString, Tag
from sphinx.application import Sphinx

GLOSSARY = "chapters/glossary"
# As in "Lesk のアルゴリズム (" or "(係り元, ", before the romanisation.
JAPANESE_NAME = re.compile(r"((?:[A-Z]\S* )?[^\s(]*[ぁ-ヿ一-鿿])(?: \(|, )$")
UNREAD = {"headerlink", "wsdlib-controls"}
BLOCKS = {"p", "div", "li", "td", "th", "dt", "dd", "pre", "summary", "br"}


def keep_from_sphinx(app: Sphinx, tree: Any) -> None:
    """The theme loads Sphinx's index on every page, so leave that one empty."""
    app.env.metadata[app.env.docname]["nosearch"] = True


def remember(app: Sphinx, page: str, body: Tag) -> None:
    """Kept on disk, for later builds that do not write this page again."""
    sections = [
        {"page": page, **_section(part)} for part in body.find_all(_is_searched_apart)
    ]
    terms = body.select("section:has(> h3)") if page == GLOSSARY else []
    record = {"sections": sections, "terms": list(map(_term, terms))}
    path = _record_of(app, page)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record), encoding="utf-8")


def publish(app: Sphinx) -> None:
    """As a script, which a browser will load from a file too."""
    records = [
        json.loads(_record_of(app, page).read_text(encoding="utf-8"))
        for page in sorted(app.env.found_docs)
    ]
    book = {
        part: [x for record in records for x in record[part]] for part in records[0]
    }
    script = f"const BOOK = {json.dumps(book, ensure_ascii=False)};\n"
    Path(app.outdir, "_static/search-index.js").write_text(script, encoding="utf-8")
    for name in ("search-index.js", "ranking.js", "search.js"):
        app.add_js_file(name, loading_method="defer")


def _record_of(app: Sphinx, page: str) -> Path:
    return Path(app.doctreedir, "search", f"{page}.json")


def _is_searched_apart(tag: Tag) -> bool:
    """A section, or an entry of the API page."""
    return tag.name == "section" or tag.name == "dl" and "py" in _classes(tag)


def _classes(tag: Tag) -> set[str]:
    return set(tag.get_attribute_list("class"))


def _section(section: Tag) -> dict[str, str]:
    """`rest` is code, output and folded answers, which count for less than prose."""
    heading = section.find(["h1", "h2", "h3", "h4", "dt"])
    assert isinstance(heading, Tag)
    pieces: dict[str, list[str]] = {"title": [], "text": [], "rest": []}
    for child in section.children:
        for field, text in _pieces(child, "title" if child is heading else "text"):
            pieces[field].append(text)
    fields = {
        field: " ".join("".join(texts).split()) for field, texts in pieces.items()
    }
    if heading.name == "dt":
        return fields | dict.fromkeys(("anchor", "title"), str(heading["id"]))
    return fields | {"anchor": str(section["id"])}


def _pieces(node: Any, field: str) -> Iterator[tuple[str, str]]:
    if type(node) is NavigableString:  # not a comment or a script
        yield field, node
    elif (
        not isinstance(node, Tag) or _is_searched_apart(node) or _classes(node) & UNREAD
    ):
        return
    elif "math" in _classes(node):  # an excerpt can show a letter, but not TeX
        plain = re.fullmatch(r"\\\(([^\\_^{}]*)\\\)", node.get_text())
        yield field, plain[1] if plain else "…"
    else:
        if node.name in ("pre", "details") or "cell" in _classes(node):
            field = "rest"
        for child in node.children:
            yield from _pieces(child, field)
        if node.name in BLOCKS:
            yield field, " "


def _term(entry: Tag) -> dict[str, Any]:
    """Its heading, its other names in bold, its Japanese, and the section it links to."""
    section = _section(entry)
    names = [section["title"], *(bold.get_text() for bold in entry.select("strong"))]
    for romanised in entry.select("em"):
        if japanese := JAPANESE_NAME.search(str(romanised.previous_sibling)):
            names += [japanese[1], romanised.get_text()]
    folder = posixpath.dirname(GLOSSARY)
    links = (str(link["href"]) for link in entry.select("a.internal"))
    return {
        "names": names,
        "entry": f"{GLOSSARY}.html#{section['anchor']}",
        "taught": [posixpath.join(folder, link) for link in links if link[0] != "#"],
    }
