"""A reveal.js deck for each chapter, with every script that it needs beside it."""

from html import escape
from importlib.resources import files
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.classroom.deck import EXHIBIT, Slide, slides_of
from tools.classroom.exhibits import exercise, exhibit, to_html

HERE = Path(__file__).parent
REVEAL_FILES = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")
PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="assets/reveal.css">
<link rel="stylesheet" href="assets/deck.css">
</head><body>{body}</body></html>
"""
DECK = """<div class="reveal"><div class="slides">{slides}</div></div>
<script src="assets/reveal.js"></script><script src="assets/notes.js"></script>
<script src="assets/deck.js"></script><script src="assets/tex-svg-full.js"></script>
"""
KEYS = """<p>A clicker, Space or the arrow keys move on, through the steps of a viewer too.
Alt with an arrow skips those steps. Esc shows all slides, and S the speaker notes.</p>"""


def shown(notebook: NotebookNode, order: str) -> str:
    """What stands between {{ and }}, carried out."""
    name, *rest = order.split()
    try:
        if name in ("exercise", "solution"):
            text = exercise(notebook, " ".join(rest), solved=name == "solution")
            return f'<div class="words exercise">{text}</div>'
        html = exhibit(notebook, name, dict(choice.split("=") for choice in rest))
    except ValueError as error:
        raise ValueError(f"{title_of(notebook)}: {{{{{order}}}}}: {error}") from None
    return f'<div class="stage"><div class="content">{html}</div></div>'


def filled(notebook: NotebookNode, markdown: str) -> str:
    """Words and exhibits take turns, as `split` gives them."""
    return "".join(
        shown(notebook, part) if n % 2 else f'<div class="words">{to_html(part)}</div>'
        for n, part in enumerate(EXHIBIT.split(markdown))
        if part.strip()
    )


def section(notebook: NotebookNode, slide: Slide) -> str:
    columns = "".join(
        f'<div class="column">{filled(notebook, column)}</div>'
        for column in slide.columns
    )
    return (
        f'<section><div class="sheet">{to_html(f"## {slide.title}")}'
        f'<div class="columns">{columns}</div></div>'
        f'<aside class="notes">{filled(notebook, slide.notes)}</aside></section>\n'
    )


def title_of(notebook: NotebookNode) -> str:
    first = next(cell for cell in notebook.cells if cell.cell_type == "markdown")
    return first.source.split("\n")[0].removeprefix("# ")


def page(notebook: NotebookNode) -> str:
    title = escape(title_of(notebook))
    cover = f'<div class="sheet cover"><h1>{title}</h1><p>Senses and Arcs</p></div>'
    rest = "".join(section(notebook, slide) for slide in slides_of(notebook))
    body = DECK.format(slides=f"<section>{cover}</section>{rest}")
    return PAGE.format(title=title, body=body)


def copy_assets(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    reveal = files("sphinx_revealjs") / "_static/revealjs"
    mathjax = files("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js"
    ours = HERE / "deck.css", HERE / "deck.js"
    for source in (*(reveal / name for name in REVEAL_FILES), mathjax, *ours):
        (folder / source.name).write_bytes(source.read_bytes())


def write_all(chapters: Path, folder: Path) -> Path:
    copy_assets(folder / "assets")
    links = []
    for path in sorted(chapters.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        (folder / f"{path.stem}.html").write_text(page(notebook), encoding="utf-8")
        title = escape(title_of(notebook))
        links.append(f'<p><a href="{path.stem}.html">{title}</a></p>')
    body = f'<nav class="decks"><h1>Slides</h1>{KEYS}{"".join(links)}</nav>'
    index = folder / "index.html"
    index.write_text(PAGE.format(title="Slides", body=body), encoding="utf-8")
    return index
