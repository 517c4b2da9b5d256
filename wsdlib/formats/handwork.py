"""Knowing by its look that a file may hold a person's annotation."""

import codecs
import re
from pathlib import Path

from wsdlib.formats import receipts, workbook, workbook_writer
from wsdlib.formats.text import version_of

TREEBANK = "a treebank or a pool"
LABELS = "a table with senses"
GLOSSES = "a table of definitions"
WORDS = "annotated words"
ANSWERS = "answers that were edited after wsdlib wrote them"
WORKBOOK = "a workbook that wsdlib did not write, or that has been changed since"
GOLD_KEYS = "gold keys"
GLANCE = 100_000  # bytes

# The look is generous: a file that was damaged in an editor is as precious as any.
_WORD_ROW = re.compile(
    r"(?=.*[\s,;]_[\s,;])\d+[\s,;]+(?:[^\s,;]+[\s,;]+){5}[\d_]+[\s,;]"
)
_OFFICE = rb"^\xd0\xcf|\[Content_Types]\.xml|xl/worksheets|opendocument"
_RECORD = {"word", "lemma", "synset", "evidence"}  # its `sense` is ours, and no label
_NO_TABLE = r'\[?\s*\{"|word +sense +p '  # how our JSON and plain records begin
# Seldom needed, and slow to compile.
_TAGGED_WORD = r"(?<!\S)[^\s/]*[\u3001-\u9fff][^\s/]*/\S"
_SPACED_WORDS = r"(?:[\u3001-\u9fff\uff01-\uff9f]{1,8}+(?: |$)){4,}"
_MARKED_GAPS = r"(?=.*[-|])(?:\\?+.(?:/[^|\s]*+)?(?:[-|? ]|$))+"


def kind_of_handwork(path: Path) -> str:
    """One of the kinds above, or "" for a file that anything may replace."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        data = file.read(GLANCE)
    named_so = path.suffix[1:].lower() in workbook.EXTENSIONS
    if workbook.is_packed(data) and (named_so or re.search(_OFFICE, data)):
        return _kind_of_workbook(path)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    readings = ["utf-16"] if wide else ["utf-8-sig", "cp932", "euc-jp"]
    kinds = (_kind(data.decode(codec, "replace"), path) for codec in readings)
    return next(filter(None, kinds), "")


def _kind_of_workbook(path: Path) -> str:
    """Anyone else's may have other sheets, formulas and formats, as well as labels."""
    if not receipts.is_untouched(path, version_of(path.read_bytes())):
        return WORKBOOK
    return _kind_of_table({t.strip().lower() for t in workbook_writer.header_of(path)})


def _kind_of_table(headings: set[str]) -> str:
    if "sense" not in headings or headings >= _RECORD and "text" not in headings:
        return ""
    defines = "gloss" in headings and not headings & {"text", "evidence"}
    return GLOSSES if defines else LABELS


def _kind(text: str, path: Path) -> str:
    lines = [line.strip()[:2000] for line in text.strip().splitlines()]
    perhaps = ""  # `sense` alone between commas may be prose, in a treebank's comment
    for line in [] if re.match(_NO_TABLE, text) else lines[:20]:
        headings = {cell.strip(' "').lower() for cell in re.split("[,;\t|]", line)}
        are_answers = {"evidence", "fallback"} <= headings
        if are_answers and _was_edited(path):
            return ANSWERS
        kind = "" if " | " in line else _kind_of_table(headings)
        if are_answers or kind and headings & {"text", "gloss"}:
            return kind
        perhaps = perhaps or kind
    if any(map(_WORD_ROW.match, lines)):
        return TREEBANK
    if perhaps:
        return perhaps
    if ".gold." in path.name and re.search(r"%[1-5]:\d\d", text):
        return GOLD_KEYS
    return WORDS if lines and _is_kyteas(lines[0]) else ""


def _was_edited(path: Path) -> bool:
    return receipts.was_edited(path, version_of(path.read_bytes()))


def _is_kyteas(line: str) -> bool:
    if line.isascii() or re.search("[\t{]", line):
        return False
    tagged = 2 * len(re.findall(_TAGGED_WORD, line)) >= len(line.split())
    return tagged or bool(
        re.fullmatch(_SPACED_WORDS, line) or re.fullmatch(_MARKED_GAPS, line)
    )
