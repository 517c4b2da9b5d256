"""A chapter's slides, as written in its notebook's metadata: see docs/contributing.md."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

EXHIBIT = re.compile(r"^\{\{(.+?)\}\}$", re.MULTILINE)
NUMBER = re.compile(r"(?<![\w.])\d+(?:(?:,|\{,\})\d{3}(?!\d))*(?:\.\d+)?")
NO_RESULT = re.compile(
    r"\d+ minutes|(?:chapter|slide|exercise)s? [\d.]+", re.IGNORECASE
)
ROUND = {*"0123456789", "10", "100"}


@dataclass(frozen=True)
class Slide:
    """All three are Markdown, in which a line `{{name}}` stands for a cell's output."""

    title: str
    columns: list[str]
    notes: str


def text_of(notebook: NotebookNode) -> str:
    return "".join(f"{line}\n" for line in notebook.metadata.get("slides", []))


def slides_of(notebook: NotebookNode) -> list[Slide]:
    before, *parts = re.split(r"^## ", text_of(notebook), flags=re.MULTILINE)
    if before.strip():
        raise ValueError(f"A deck begins with a title, `## …`, not {before[:40]!r}")
    found = []
    for part in parts:
        title, _, rest = part.partition("\n")
        body, _, notes = f"\n{rest}".partition("\nNotes:")
        found.append(Slide(title, body.split("\n|||\n"), notes.strip()))
    return found


def strayed_numbers(notebook: NotebookNode) -> list[str]:
    """Numbers in the deck's own words that are nowhere in the chapter."""
    chapter = [cell.source for cell in notebook.cells]
    for output in (o for cell in notebook.cells for o in cell.get("outputs", [])):
        data = output.get("data", {})
        chapter += [output.get("text", ""), data.get("text/plain", "")]
        chapter.append(re.sub(r"<[^>]*>", " ", data.get("text/html", "")))
    words = NO_RESULT.sub("", EXHIBIT.sub("", text_of(notebook)))
    return sorted(_numbers(words) - _numbers("\n".join(chapter)) - ROUND)


def _numbers(text: str) -> set[str]:
    return {re.sub("[{,}]", "", number) for number in NUMBER.findall(text)}
