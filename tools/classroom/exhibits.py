"""What a line `{{name rows=1-4}}` puts on a slide: part of the chapter, as HTML."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any, TypeVar

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

T = TypeVar("T")
Choices = dict[str, str]  # each is taken out as it is used
FOLDED = re.compile(r"<details>\s*<summary>.*?</summary>(.*?)</details>", re.DOTALL)


def _tex(formula: str, options: dict[str, bool]) -> str:
    opening, closing = (r"\[", r"\]") if options["display_mode"] else (r"\(", r"\)")
    return opening + escape(formula) + closing


def _python(code: str, *_: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True, noclasses=True))


_MARKDOWN = MarkdownIt(options_update={"highlight": _python}).enable("table")
_MARKDOWN.use(amsmath_plugin).use(dollarmath_plugin, renderer=_tex)


def to_html(markdown: str) -> str:
    """Links are dropped: they lead nowhere from a projector."""
    return re.sub(r"</?a\b[^>]*>", "", _MARKDOWN.render(markdown))


def exercise(notebook: NotebookNode, number: str, solved: bool) -> str:
    """An exercise's statement, or else what is folded away under it."""
    prose = "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    for text in re.split(r"(?=\*\*Exercise |\n## )", prose):
        if text.startswith(f"**Exercise {number}**"):
            folded = "\n\n".join(FOLDED.findall(text))
            return to_html(folded if solved else FOLDED.sub("", text))
    raise ValueError(f"there is no exercise {number}")


def exhibit(notebook: NotebookNode, name: str, choices: Choices) -> str:
    cells = [cell for cell in notebook.cells if cell.metadata.get("name") == name]
    if len(cells) != 1:
        raise ValueError(f"{len(cells)} cells have the name {name!r}")
    [cell] = cells
    if cell.cell_type == "markdown":
        blocks = _soup(to_html(cell.source)).find_all(recursive=False)
        html = "".join(map(str, chosen(blocks, choices.pop("part", "all"))))
    elif "code" in choices:
        html = _listing(cell.source, choices.pop("code"))
    else:
        outputs = chosen(cell.outputs, choices.pop("output", "all"))
        html = "".join(_output(output, choices) for output in outputs)
    html = _narrowed(html, choices)
    if choices or not html:
        raise ValueError(f"it has no {', '.join(choices) or 'output'} to show")
    return html


def chosen(items: Sequence[T], numbers: str) -> list[T]:
    """`numbers` count from 1, as in "1,3-5", or are "all"."""
    if numbers == "all":
        return list(items)
    runs = [[int(n) for n in run.split("-")] for run in numbers.split(",")]
    places = [n for run in runs for n in range(run[0], run[-1] + 1)]
    if not places or not all(1 <= n <= len(items) for n in places):
        raise ValueError(f"{numbers} is not among 1 to {len(items)}")
    return [items[n - 1] for n in places]


def _output(output: NotebookNode, choices: Choices) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        source = f"data:image/png;base64,{data['image/png'].strip()}"
        alt, width = escape(data["text/plain"]), output.metadata["image/png"]["width"]
        return f'<img src="{source}" alt="{alt}" width="{width}">'
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:  # library source, between the lines of a fence
        code = "\n".join(data["text/markdown"].splitlines()[1:-1])
        return _listing(code, choices.pop("lines", "all"))
    lines = (output.get("text") or data["text/plain"]).splitlines()
    shown = "\n".join(chosen(lines, choices.pop("lines", "all")))
    return f"<pre>{escape(shown)}</pre>"


def _listing(code: str, numbers: str) -> str:
    shown = "\n".join(chosen(_python(code).splitlines(), numbers))
    return f'<pre class="code">{shown}</pre>'


def _narrowed(html: str, choices: Choices) -> str:
    """Without the parts, frames, rows and columns that were not chosen."""
    soup = _soup(html)
    kinds = {
        "part": (".wsdlib", ":scope > *"),
        "frames": (".wsdlib-steps", ".wsdlib-frame"),
        "rows": ("tbody", ":scope > tr"),
        "columns": ("tr", ":scope > *"),
    }
    for kind, (whole, piece) in kinds.items():
        wholes = soup.select(whole)
        numbers = choices.pop(kind, "all") if wholes else "all"
        for pieces in (each.select(piece) for each in wholes):
            kept = set(map(id, chosen(pieces, numbers)))
            for dropped in (p for p in pieces if id(p) not in kept):
                dropped.decompose()
    counters = soup.select(".wsdlib-frame > p:first-child > b:first-child")
    for n, counter in enumerate(counters, 1):
        counter.string = f"{n} of {len(counters)}." if len(counters) > 1 else ""
    for controls in soup.select(".wsdlib-controls"):  # the clicker takes their place
        controls.decompose()
    return str(soup)


def _soup(html: str) -> Any:
    return BeautifulSoup(html, "html.parser")
