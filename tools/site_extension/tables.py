"""Room for the text in a table's cells. A browser squeezes a column to its longest word."""

from bs4 import Tag

SHORT = 12  # characters: a cell so short stays on one line, unless it heads a column
WIDEST = 24  # characters, which leaves room on a phone for a short first column


def widen(body: Tag) -> None:
    """Ask for the width that sets a cell in about three lines. The table then scrolls."""
    for cell in body.find_all(["th", "td"]):
        length = len(cell.get_text().strip())
        if length > SHORT and not cell.find(["div", "br"]):
            width = min(WIDEST, 6 + length // 3)
            cell["style"] = f"min-width:{width}ch;{cell.get('style', '')}"
        elif 2 < length <= SHORT and not cell.find_parent("thead"):
            cell["style"] = f"white-space:nowrap;{cell.get('style', '')}"
