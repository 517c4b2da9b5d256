"""The answers of `disambiguate`, and how they look in a notebook and in a terminal."""

import shutil
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cache
from itertools import chain
from typing import Any

from wsdlib.base.answer import Answer, RunnerUp
from wsdlib.base.files import Name
from wsdlib.base.printing import printable
from wsdlib.errors import InputError
from wsdlib.formats import output, receipts, spreadsheet, workbook_writer
from wsdlib.formats.shown import ShownList

FORMATS = ("table", "jsonl", "json", "csv", "tsv", "xlsx", "key")


@dataclass(slots=True)
class Record:
    """An answer, placed in a text at one word or phrase.

    A field is `record.sense` or, as in JSON, `record["sense"]`.
    """

    word: str  # text[start:end]
    start: int
    end: int
    lemma: str
    pos: str
    sense: str | None  # None if there is none to give; `evidence` then says why
    synset: str | None
    gloss: str | None
    probability: float | None
    evidence: str
    fallback: bool  # nothing in the context decided, so this is the commonest sense
    id: str = ""  # of an instance in all-words XML
    sentence: int = 1  # its number in the text, from 1
    runners_up: tuple[RunnerUp, ...] = ()  # the next likeliest senses, in order

    @classmethod
    def of(
        cls,
        answer: Answer,
        word: str,
        start: int,
        end: int,
        lemma: str,
        pos: str,
        id: str = "",
        sentence: int = 1,
    ) -> "Record":
        sense, p, why, fallback, synset, gloss, others = answer
        return cls(
            word, start, end, lemma, pos, sense, synset, gloss, p, why, fallback, id,
            sentence, others,
        )  # fmt: skip

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _columns(bool(self.id))}
        return values | {"runners_up": [other._asdict() for other in self.runners_up]}

    def __getitem__(self, field: str) -> Any:
        return self.as_dict()[field]


@cache
def _columns(with_id: bool) -> list[str]:
    return [field.name for field in fields(Record) if with_id or field.name != "id"]


class Records(ShownList[Record]):
    """What `disambiguate` returns: a list of records, which shows as a table."""

    if_empty = "(no words to disambiguate)"

    def save(self, path: Name | None, format: str | None = None) -> None:
        """As a plain table, csv, tsv, xlsx, jsonl, json or key: by `format` or by name."""
        write_records(self, path, format, with_ids=all(record.id for record in self))

    def _lines(self, width: int) -> list[str]:
        return [HEADER, *(line(record, width) for record in self)]

    def _pictures(self) -> list[Any]:
        from wsdlib.show.markup import Html, as_html
        from wsdlib.show.tables import table

        def row(r: Record) -> list[object]:
            # One wide cell: as three columns, a long synset name squeezes the other two.
            parts = (
                r.synset or r.sense or "none",
                r.gloss or "",
                r.evidence + _runners_up(r),
            )
            name, gloss, evidence = (as_html(part).markup for part in parts)
            markup = (
                f'<b style="overflow-wrap:anywhere">{name}</b> {gloss}'
                f'<div style="font-size:0.9em;font-style:italic">{evidence}</div>'
            )
            chance = "" if r.probability is None else r.probability
            return [r.word, chance, Html(markup, " ".join(parts)), r.sentence]

        columns = ["word", "p", "sense, and the evidence for it", "sentence"]
        return [table(map(row, self), columns, digits=2)]


def write_records(
    records: Iterable[Record], path: Name | None, format: str | None, with_ids: bool
) -> None:
    form = output.choose_format(path, FORMATS, format)
    names = _columns(with_ids)
    if form == "xlsx":
        if path is not None and not output.is_standard(path):
            output.check_writable(path)  # before the records are worked out
        rows = (_cells(record, names, spreadsheet.typed) for record in records)
        content = workbook_writer.packed(str(path or "the workbook"), names, rows)
        receipts.leave(path, output.write_bytes(path, content), None)
        return
    lines: Iterable[str]
    if form == "key":
        if not with_ids:
            raise InputError("Only all-words XML has the ids that a key file needs.")
        lines = (f"{r.id} {r.sense}\n" for r in records if r.sense)
    elif form == "table":
        width = shutil.get_terminal_size().columns if output.is_screen(path) else None
        lines = chain([HEADER + "\n"], (line(r, width) + "\n" for r in records))
    elif form in ("csv", "tsv"):
        rows = (_cells(record, names, spreadsheet.as_text) for record in records)
        lines = spreadsheet.lines(spreadsheet.guarded(names, rows), form)
    else:
        lines = spreadsheet.json_lines(map(Record.as_dict, records), form)
    version = output.write(path, lines, for_excel=form in ("csv", "tsv"))
    receipts.leave(path, version, None)


def _cells(
    record: Record, names: list[str], as_cell: Callable[[Any], str]
) -> list[str]:
    """The runners-up come last, and share a cell."""
    others = "; ".join(f"{o.sense} {o.probability}" for o in record.runners_up)
    return [*(as_cell(getattr(record, n)) for n in names[:-1]), others]


def _runners_up(record: Record) -> str:
    others = (f"{o.synset or o.sense} {o.probability:.2f}" for o in record.runners_up)
    return f"; or {', '.join(others)}" if record.runners_up else ""


_COLUMNS = "{:<16} {:<22} {:>4}  "
HEADER = (
    _COLUMNS.format("word", "sense", "p") + "gloss [evidence] (sentence; runners-up)"
)


def line(record: Record, width: int | None = None) -> str:
    """A row of the plain table, folded under its last column if a width is given."""
    sense = record.synset or record.sense or "none"
    chance = "" if record.probability is None else f"{record.probability:.2f}"
    left = _COLUMNS.format(printable(record.word), printable(sense), chance)
    more = f"sentence {record.sentence}{_runners_up(record)}"
    right = printable(f"{record.gloss or ''} [{record.evidence}] ({more})")
    if width is None:
        return left + right
    margin = len(_COLUMNS.format("", "", "")) if width >= 76 else 4
    return textwrap.fill(left + right, max(width, 20), subsequent_indent=" " * margin)
