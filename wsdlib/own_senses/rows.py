"""From the rows of a table to instances: finding each row's target in its text."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, compress, islice
from typing import Any, NamedTuple
from unicodedata import normalize

from wsdlib.base.batching import batches
from wsdlib.base.instance import Instance
from wsdlib.base.memory import REMEMBERED
from wsdlib.base.progress import progress
from wsdlib.english import targets
from wsdlib.english.reader import default_reader
from wsdlib.english.tokens import Token, plain
from wsdlib.errors import InputError
from wsdlib.formats.spreadsheet import as_text
from wsdlib.formats.tables import Rows, Table, as_table, is_open_file, text_heading

BATCH = 200  # rows tagged, or scored, at a time
MOST_SENSES = 100  # of one word


class Sought(NamedTuple):
    text: str
    target: str
    start: int | None


class Found(NamedTuple):
    target: str
    instance: Instance | None  # None if the target is not in the text
    note: str  # for the user: why there is no instance, or which occurrence was taken
    span: tuple[int, int] = (0, 0)  # of that occurrence, in characters


class Labelled(NamedTuple):
    """The labelled examples of one target word."""

    rows: list[int]
    instances: list[Instance]
    senses: list[str]


def as_rows(
    rows: Rows | Iterable[str | None],
    encoding: str | None = None,
    *,
    text_column: str | None = None,
    sheet: str | None = None,
) -> Table:
    """As `as_table`, but a list or a Series of texts is taken for the column of texts."""
    given: Any = rows
    needed = text_heading(text_column)
    if isinstance(rows, Table) and text_column is not None:
        return replace(rows, text_column=needed[0])
    is_whole = isinstance(rows, Table | str | Mapping) or is_open_file(rows)
    if isinstance(rows, Iterable) and not is_whole and not hasattr(rows, "columns"):
        given = list(rows)
        if given and all(isinstance(r, str) or not as_text(r) for r in given):
            given = {needed[0]: given}
    return as_table(given, needed, encoding, sheet)


def sought(table: Table, target: str | None, default: str = "") -> list[Sought]:
    """A row's target is its own cell if that is filled, else `target`, else `default`."""
    if not isinstance(target, str | None):
        raise InputError(
            f"The target is a word, such as 'bank', not a {type(target).__name__}. "
            "Give a model as `model=`, and definitions as `glosses=`."
        )
    if target and target.endswith(".npz"):
        raise InputError(
            f"The target is a word, and {target} is a model's file: give that as "
            "`model=` to use it, or as `output=` to write it."
        )
    texts, fill = table.texts, (target or default).strip()
    if not fill and not table.has("target"):
        raise InputError(
            f"{table.name}: which word? Add a column 'target', or give `target=`."
        )
    cells = table.column("target") if table.has("target") else [""] * len(table)
    words = [cell.strip() or fill for cell in cells]
    return list(map(Sought, texts, words, _starts(table)))


def find_targets(table: Table, target: str | None, default: str = "") -> list[Found]:
    return _find_all(sought(table, target, default))


def find_labelled(table: Table, target: str | None, default: str = "") -> list[Found]:
    """Rows with no sense are not read, and have neither an instance nor a note."""
    has_sense = [bool(cell.strip()) for cell in table.column("sense")]
    rows = sought(table, target, default)
    read = iter(_find_all([*compress(rows, has_sense)]))
    return [
        next(read) if is_read else Found(row.target, None, "")
        for row, is_read in zip(rows, has_sense)
    ]


def _find_all(rows: Sequence[Sought]) -> list[Found]:
    parts = list(batches(rows, BATCH))
    return [f for part in progress(parts, "Reading the rows") for f in find(part)]


def find(rows: Sequence[Sought]) -> list[Found]:
    """Only the rows that hold their target are tagged."""
    cut = [list(targets.pieces(row.text)) for row in rows]
    places = [_place(list(chain(*c)), *row[1:]) for c, row in zip(cut, rows)]
    words = [
        [[plain(token.text) for token in sentence] for sentence in row] if span else []
        for row, (span, _) in zip(cut, places)
    ]
    tags = iter(default_reader().tagger.predict(list(chain(*words))))
    found = []
    for row, sentences, own, (span, note) in zip(rows, cut, words, places):
        if span is None:
            found.append(Found(row.target, None, note))
            continue
        its_tags, tokens = (
            [tag for _ in own for tag in next(tags)],
            [*chain(*sentences)],
        )
        instance = targets.instance([*chain(*own)], its_tags, span)
        characters = tokens[span[0]].start, tokens[span[1] - 1].end
        found.append(Found(row.target, instance, note, characters))
    return found


def _place(
    tokens: list[Token], target: str, start: int | None
) -> tuple[targets.Span | None, str]:
    """The occurrence that is meant, and a note for the user."""
    spans = targets.occurrences(tokens, target)
    if start is not None:
        spans = [
            (a, b) for a, b in spans if tokens[a].start <= start < tokens[b - 1].end
        ]
    if not spans:
        where = "in the text" if start is None else f"at character {start}"
        return None, f"{target!r} is not {where}" if target else "no target"
    span, note = spans[0], ""
    if len(spans) > 1:
        span = (targets.occurrences(tokens, target, as_given=True) or spans)[0]
        which = "the first" if span == spans[0] else "the first spelt as the target"
        note = f"{len(spans)} occurrences: took {which}, at {tokens[span[0]].start}"
    return span, note


def _starts(table: Table) -> list[int | None]:
    cells = table.column("start") if table.has("start") else [""] * len(table)
    starts = []
    for row, cell in enumerate(cells):
        number = re.fullmatch(r"\s*(\d{1,9})?(?:[.,]00?)?\s*", cell)
        if not number:
            raise InputError(
                f"{table.place(row)}: start counts characters from 0, so {cell!r} "
                "cannot be one. Give a whole number, or rename the column."
            )
        starts.append(int(number[1]) if number[1] else None)
    return starts


def labelled(table: Table, found: Sequence[Found]) -> dict[str, Labelled]:
    """The usable rows of each target word, under the shortest of its spellings."""
    senses = [" ".join(cell.split()) for cell in table.column("sense")]
    rows_of: dict[tuple[str, ...], list[int]] = {}
    for row, (target, instance, *_) in enumerate(found):
        if senses[row] and instance:
            rows_of.setdefault(targets.headword(target), []).append(row)
    if not rows_of:
        raise InputError(
            f"{table.name}: no row has both a sense and its target in its text"
        )
    words = {}
    for rows in rows_of.values():
        word = min((found[row].target.lower() for row in rows), key=len)
        instances = [instance for row in rows if (instance := found[row].instance)]
        words[word] = Labelled(
            rows, instances, one_spelling([senses[row] for row in rows])
        )
        check_count(table, word, len(set(words[word].senses)))
    return words


def lot(use: object, seed: int) -> int:
    """A random number that depends only on the use itself, and not on its row."""
    return (
        int.from_bytes(blake2b(ascii((use, seed)).encode(), digest_size=8).digest())
        >> 1
    )


def check_count(table: Table, word: str, senses: int) -> None:
    if senses > MOST_SENSES:
        raise InputError(
            f"{table.name}: {word!r} has {senses} senses; the limit is {MOST_SENSES}"
        )


def lost_senses(table: Table, found: Sequence[Found]) -> list[str]:
    """A warning for each sense that has rows, but none from which to learn it."""
    rows = [
        ((targets.headword(f.target), _bare(" ".join(sense.split()))), f, sense)
        for f, sense in zip(found, table.column("sense"))
        if sense.strip()
    ]
    usable = {key for key, f, _ in rows if f.instance}
    lost = {key: (f.target, sense) for key, f, sense in rows if key not in usable}
    notes = [
        f"No row of the sense {sense!r} holds its target {word!r}, so it is left out"
        for word, sense in islice(lost.values(), 5)
    ]
    return notes + [f"So are {len(lost) - 5:,} more senses"] * (len(lost) > 5)


def one_spelling(senses: list[str]) -> list[str]:
    """Money, money and "money." are one sense, spelt as it mostly is."""
    usual: dict[str, str] = {}
    for sense, _ in Counter(senses).most_common():
        usual.setdefault(_bare(sense), sense)
    return [usual[_bare(sense)] for sense in senses]


def spelt_as(sense: str, names: Iterable[str]) -> str:
    """The name among these that is the same sense, if there is one."""
    return next((name for name in names if _bare(name) == _bare(sense)), sense)


@lru_cache(REMEMBERED)
def _bare(sense: str) -> str:
    """A spreadsheet or a data frame may also have turned sense 2 into 2.0."""
    bare = normalize("NFKC", sense).casefold().removesuffix(".")
    return re.sub(r"^(\d+)\.0$", r"\1", bare)


def warnings(table: Table, found: Sequence[Found]) -> list[str]:
    """How many rows lack their target or hold it twice, and where the first one is."""
    lacking = [row for row, f in enumerate(found) if f.note and not f.instance]
    repeating = [row for row, f in enumerate(found) if f.instance and f.note]
    kinds = {"lack the target": lacking, "hold the target more than once": repeating}
    return [
        f"{len(rows):,} of {len(table):,} rows {fault} "
        f"({table.place(rows[0])}: {found[rows[0]].note})"
        for fault, rows in kinds.items()
        if rows
    ]
