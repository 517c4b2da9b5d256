"""Where a sentence is cut into words, and which of those gaps a person has decided.

A gap is numbered by the characters before it, white space not counted, so it keeps its
number however the words change. The comment `# decided_gaps = 2 7` lists a person's.
Whether such a gap is a boundary is read from the words themselves.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise

from wsdlib.formats.treebank import (
    CHECKSUM,
    DECIDED,
    FORM,
    MISC,
    WRITTEN,
    Row,
    Sentence,
    escape,
    mark,
    set_mark,
    space_after,
    written,
)

FOLLOWS = "# note = words cut as they were corrected in another sentence"
_AFTER = "SpaceAfter", "SpacesAfter"


def characters(words: Sequence[str]) -> str:
    return "".join("".join(words).split())


def edges(words: Sequence[str]) -> list[int]:
    """Word w lies between gaps `edges[w - 1]` and `edges[w]`."""
    return list(accumulate((len("".join(word.split())) for word in words), initial=0))


def word_before(gap: int, its_edges: Sequence[int]) -> int:
    """The number of the word that holds the character before this gap."""
    return bisect_left(its_edges, gap)


def spaced_gaps(sentence: Sentence) -> set[int]:
    """The boundaries with white space at them, which no word can cross."""
    pairs = zip(sentence.word_rows, edges(sentence.words)[1:])
    return {gap for row, gap in pairs if mark(row, "SpaceAfter") != "No"}


def decided_gaps(sentence: Sentence) -> set[int]:
    lines = [comment for comment in sentence.comments if comment.startswith(DECIDED)]
    gaps = {int(number) for line in lines for number in re.findall("[0-9]{1,9}", line)}
    return gaps and {gap for gap in gaps if 0 < gap < edges(sentence.words)[-1]}


def record_gap(sentence: Sentence, gap: int) -> None:
    gaps = sorted(decided_gaps(sentence) | {gap})
    sentence.comments = [c for c in sentence.comments if not c.startswith(DECIDED)]
    add_comment(sentence, DECIDED + " ".join(map(str, gaps)))


def add_comment(sentence: Sentence, comment: str) -> None:
    """The checksum stays last."""
    comments = [c for c in sentence.comments if c != comment] + [comment]
    sentence.comments = sorted(comments, key=lambda c: c.startswith(CHECKSUM))


def recut_rows(sentence: Sentence, new_edges: Collection[int]) -> list[Row]:
    """Rows that spell the same text. New ones have no ID, tag or arc, only their spaces."""
    rows, old_edges = sentence.word_rows, edges(sentence.words)
    shared = [k for k, gap in enumerate(old_edges) if gap in new_edges]
    result = []
    for first, last in pairwise(shared):
        start, end = old_edges[first], old_edges[last]
        inner = sorted(gap - start for gap in new_edges if start < gap < end)
        if inner or last - first > 1:
            result += _pieces(rows[first:last], [0, *inner, end - start])
        else:
            result.append(rows[first].copy())
    return result


def _pieces(rows: list[Row], gaps: list[int]) -> list[Row]:
    """The first piece keeps what else MISC held, and the last the space that follows."""
    forms = "".join(row[FORM] for row in rows)
    as_written = "".join(written(row) + space_after(row) for row in rows)
    pieces: list[Row] = []
    for (form, space), (original, wrap) in zip(
        _cut(forms, gaps), _cut(as_written, gaps)
    ):
        piece = ["_", form, *"_" * 7, "_" if pieces else rows[0][MISC]]
        set_mark(piece, WRITTEN, escape(original) if original != form else None)
        set_mark(piece, "SpaceAfter", None if space else "No")
        set_mark(piece, "SpacesAfter", escape(wrap) if wrap != space[:1] else None)
        pieces.append(piece)
    for name in _AFTER:
        set_mark(pieces[-1], name, mark(rows[-1], name))
    return pieces


def _cut(text: str, gaps: list[int]) -> Iterator[tuple[str, str]]:
    """Each piece, and the white space after it."""
    starts = [*places(text), len(text)]
    for first, last in pairwise(gaps):
        piece = text[starts[first] : starts[last]]
        yield piece.rstrip(), piece[len(piece.rstrip()) :]


def places(text: str) -> list[int]:
    """Gap g lies just before `text[places[g]]`."""
    return [at for at, character in enumerate(text) if not character.isspace()]


def spaced_text(rows: Sequence[Row]) -> str:
    """These words as an analyzer reads them."""
    return "".join(row[FORM] + " " * (mark(row, "SpaceAfter") != "No") for row in rows)
