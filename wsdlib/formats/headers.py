"""Finding a table's header, which may stand under a title."""

from collections.abc import Sequence

TITLE_ROWS = 20  # the header must come within this many rows
ROLES = ("target", "sense", "start")  # the columns that mean something, beside the text


def heading(title: str) -> str:
    """Capitals and spaces do not matter, nor a line break in a wrapped heading."""
    return " ".join(title.split()).lower()


def find(rows: Sequence[Sequence[str]], needed: Sequence[str]) -> int | None:
    """The first row to name the `needed` columns, unless that is a title which does."""
    wanted = set(map(heading, needed))
    naming = [n for n, row in enumerate(rows) if wanted <= set(map(heading, row))]
    if naming and len(title := filled(rows[naming[0]])) == 1:
        under = (n for n in naming if title[0] in rows[n] and len(filled(rows[n])) > 1)
        return next(under, naming[0])
    return naming[0] if naming else None


def filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def likely(rows: Sequence[Sequence[str]]) -> str:
    """For a message: the row that looks most like a header."""
    several = (cells for row in rows if len(cells := filled(row)) > 1)
    widest = max(map(filled, rows), key=len, default=[])
    return listed(next((c for c in several if 2 * len(c) > len(widest)), widest))


def listed(titles: Sequence[str]) -> str:
    shown = ", ".join(repr(title.strip()[:40]) for title in titles[:30])
    return shown + ", …" * (len(titles) > 30) or "nothing"


def lacking(needed: Sequence[str], found: str) -> str:
    """What to say if there is no such header. A single column is that of the texts."""
    wanted = " and ".join(f"'{column}'" for column in needed)
    advice = " Name the column of texts with `text_column=`." * (len(needed) == 1)
    return f"no header row names {wanted}; {found}.{advice}"
