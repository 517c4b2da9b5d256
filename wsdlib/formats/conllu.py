"""CoNLL-U files, fully or partly annotated. What is read is written back unchanged."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from sys import intern
from typing import Any

from wsdlib.errors import InputError
from wsdlib.formats.text import name_of, read_text, writing
from wsdlib.garbage import seldom_collected
from wsdlib.pointwise.cycles import find_cycle
from wsdlib.pointwise.tree_checks import MAX_WORDS
from wsdlib.treebank import DEPREL, HEAD, ID, XPOS, Row, Sentence, given_head

COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()  # noqa: SIM905
ENCODINGS = ("utf-8",)  # a treebank may be in any language, so no other is a safe guess
SHOWN = 20  # sentences; a notebook or a prompt shows no more
_LINE = re.compile(r"\ufeff?([^\r\n]*)(?:\r*\n|\r|\Z)")  # joined files keep their BOMs
_OTHER_ID = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})")
_HEAD = re.compile("[_0]|[1-9][0-9]{0,8}")
_START = re.compile(r"(#.*\n|\n)*+1(-[0-9]+)?(\t[^\t\n]+){7}")


class Sentences(list[Sentence]):
    """A list that shows as arcs."""

    @property
    def text(self) -> str:
        """The text that was parsed, with all of its white space."""
        return "".join(sentence.original for sentence in self)

    def conllu(self) -> str:
        return "".join(sentence.conllu() for sentence in self)

    def save(self, path: str | Path) -> None:
        write(self, path)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Sentences(found) if isinstance(index, slice) else found

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self[:SHOWN]), *self._note()])

    def _repr_html_(self) -> str:
        from wsdlib.show.markup import stack
        from wsdlib.show.parses import diagram

        return stack(*map(diagram, self[:SHOWN]), *self._note())._repr_html_()

    def _note(self) -> list[str]:
        if not self:
            return ["(no sentences)"]
        return [f"… and {len(self) - SHOWN:,} more"] if len(self) > SHOWN else []


Treebank = str | Path | Iterable[Sentence]  # a file's path, or its sentences


@seldom_collected()
def read(source: Treebank, encoding: str | None = None) -> Sentences:
    """The sentences of a file. Sentences that are already in hand pass through."""
    if isinstance(source, str | Path):
        source = scan(read_text(source, encoding, ENCODINGS), name_of(source))
    return Sentences(source)


def write(sentences: Iterable[Sentence], path: str | Path | None) -> None:
    with writing(path) as stream:
        stream.writelines(sentence.conllu() for sentence in sentences)


def looks_like_conllu(text: str) -> bool:
    return bool(_START.match("\n".join(map(str.strip, text[:20_000].splitlines()))))


def scan(text: str, name: str = "the text") -> Iterator[Sentence]:
    """Each sentence of some CoNLL-U, checked, without holding more than one."""
    sentence, words = Sentence([], [], name), 0
    for number, match in enumerate(_LINE.finditer(text + "\n"), 1):
        line = match[1].strip(" \t")
        if not line or line.isspace():
            if sentence.rows:
                yield _checked(sentence, words)
                sentence, words = Sentence([], [], name), 0
        elif line[0] == "#" and not sentence.rows:
            sentence.comments.append(line)
        else:
            row = line.split("\t")
            if " " in line:  # typed by accident beside a head, say
                row = [cell.strip(" ") or cell for cell in row]
            if fault := _fault(row, words):
                raise InputError(f"{name}, line {number}: {fault}")
            words += row[ID].isdigit()
            sentence.line = sentence.line or number
            # Tags and labels are few, so rows can share them.
            row[XPOS], row[DEPREL] = intern(row[XPOS]), intern(row[DEPREL])
            sentence.rows.append(row)
    if sentence.comments:
        last = len(_LINE.findall(text.rstrip())) - 1
        raise InputError(f"{name}, line {last}: a comment with no sentence after it")


def _fault(row: Row, words: int) -> str:
    """What is wrong with a row, if anything. `words` counts the words above it."""
    if row[ID].startswith("#"):
        return "a comment inside a sentence. Is the blank line before it missing?"
    if len(row) != len(COLUMNS):
        return f"CoNLL-U needs 10 columns with tabs between, and this has {len(row)}"
    if "" in row:
        return f"the {COLUMNS[row.index('')]} column is empty. Write _ for no value."
    if row[ID] == str(words + 1):
        if words == MAX_WORDS:
            return f"this sentence is longer than the limit of {MAX_WORDS:,} words"
        if _HEAD.fullmatch(row[HEAD]):
            return ""
        return f"the head {row[HEAD][:20]!r} is not _, 0 or a word of this sentence"
    if other := _OTHER_ID.fullmatch(row[ID]):
        first, is_range, last = int(other[1]), other[2] == "-", int(other[3])
        if words + 1 == first <= last if is_range else first == words:
            return ""
    hint = ". Is a blank line missing above?" if row[ID] == "1" else ""
    return f"expected word {words + 1}, but the ID is {row[ID][:20]!r}{hint}"


def _checked(sentence: Sentence, words: int) -> Sentence:
    """Guesses may form a cycle with a head that was edited: they will be made again."""
    if words < len(sentence.rows):
        _check_ranges(sentence, words)
    rows = sentence.word_rows
    for word, row in enumerate(rows, 1):
        if row[HEAD] != "_" and int(row[HEAD]) > words:
            raise InputError(
                f"{sentence.place(word)}: the head {row[HEAD]} is out of range, "
                f"as the sentence has {words} words"
            )
    check_heads(sentence, list(map(given_head, rows)))
    return sentence


def _check_ranges(sentence: Sentence, words: int) -> None:
    covered = 0
    for line, row in enumerate(sentence.rows, sentence.line):
        place = f"{sentence.name}, line {line}"
        first, _, last = row[ID].partition("-")
        if not words or last and int(last) > words:
            raise InputError(
                f"{place}: the words that belong with {row[ID]} are missing"
            )
        if last and int(first) <= covered:
            raise InputError(f"{place}: {row[ID]} overlaps the token before it")
        covered = int(last or covered)


def check_heads(sentence: Sentence, heads: Iterable[int | None]) -> None:
    if found := tree_fault(list(heads)):
        raise InputError(f"{sentence.place(found[0])}: {found[1]}")


def tree_fault(heads: list[int | None]) -> tuple[int, str] | None:
    """A word that keeps these heads from being part of a tree, and the reason."""
    if cycle := find_cycle([head or 0 for head in heads]):
        path = " → ".join(map(str, [*cycle, cycle[0]]))
        return cycle[0], f"the heads form a cycle: {path}"
    if heads.count(0) > 1:
        first, second = [word for word, head in enumerate(heads, 1) if head == 0][:2]
        return second, f"words {first} and {second} are both roots, and a tree has one"
    return None
