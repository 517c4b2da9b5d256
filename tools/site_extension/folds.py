"""One "Show the code" for a run of folded cells, where there would be a pile of them."""

from bs4 import Tag

FOLDED = "div.cell.tag_hide-input:not(.tag_check)"


def join(body: Tag) -> None:
    """A folded cell with no output hands its code to the folded cell after it."""
    for cell in body.select(f"{FOLDED}:not(:has(.cell_output)):has(+ {FOLDED})"):
        following = cell.find_next_sibling("div")
        assert isinstance(following, Tag)
        following.select("summary")[0].insert_after(*cell.select(".cell_input"))
        cell.decompose()
