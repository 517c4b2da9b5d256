"""Sentences as CoNLL-U holds them, with guesses kept apart from annotations.

A head that the parser filled in is marked `Guess=8` in MISC, and a label `AutoLabel=conj`.
A value that equals its mark is not an annotation. Beside `Guess`, the labels `dep` and
`root` are taken for guesses without a mark. A checksum in a comment shows whether the
rest of a sentence is still as the analyzer left it.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from wsdlib.base.cycles import find_cycle
from wsdlib.base.tree import PLAIN_LABELS, Tree
from wsdlib.corpora.kyoto import Phrase, PhrasedSentence
from wsdlib.errors import InputError
from wsdlib.formats import phrasing
from wsdlib.languages.phrase_rules import Bunsetsu

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
GUESS, AUTO_LABEL = "Guess", "AutoLabel"
BUNSETSU, WRITTEN = (
    "BunsetuBILabel",
    "Written",
)  # the second, if a line ends inside a word
AUTO_TAG = "AutoTag"  # on a word that was cut anew, in a sentence that is no guess
CHECKSUM, DECIDED = "# checksum = ", "# decided_gaps = "
Row = list[str]  # the ten columns of a line

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNESCAPES = {code: character for character, code in _ESCAPES.items()}
_UNSAFE = re.compile(r"[\s|\\\u0338]")  # the last would turn the = before it into ≠
_ESCAPED = re.compile(r"\\[strnp\\]|\\u[0-9A-Fa-f]{4}")


@dataclass(repr=False)
class Sentence:
    """`heads` and `labels` are what the file shows; `tree` has the annotated ones only."""

    comments: list[str]
    rows: list[Row]  # words, multiword tokens (1-2) and empty nodes (3.1)
    name: str = field(default="the text", compare=False)
    line: int = field(default=0, compare=False)  # of the first row, if from a file
    version: int | None = field(default=None, compare=False)  # that file's checksum

    @property
    def word_rows(self) -> list[Row]:
        return [row for row in self.rows if row[ID].isdigit()]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple([row[FORM] for row in self.word_rows])

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(map(_tag, self.word_rows))

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(unescape(mark(row, "Read") or "") for row in self.word_rows)

    @property
    def lemmas(self) -> tuple[str, ...]:
        rows = self.word_rows
        return tuple("" if r[LEMMA] == "_" != r[FORM] else r[LEMMA] for r in rows)

    @property
    def bunsetsu(self) -> list[Bunsetsu]:
        """Each is `words[start:end]`, with the index of the one that it depends on."""
        marks = [mark(row, BUNSETSU) for row in self.word_rows]
        if not any(marks) or None in self.heads:
            raise InputError(
                f"{self.place()}: bunsetsu need every head, and {BUNSETSU} in MISC. "
                "The default analyzer gives that, and one whose treebank had it."
            )
        return phrasing.bunsetsu([label == "B" for label in marks], self.heads)

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        """Its basic phrases, found in each bunsetsu by Juman's tags."""
        return phrasing.phrases(self.bunsetsu, self.tags, self.heads, self.labels)

    @property
    def phrased(self) -> PhrasedSentence:
        """As a sentence of the corpora, guesses and all. It counts as an article."""
        columns = self.words, self.readings, self.lemmas, self.tags
        return PhrasedSentence(
            self.place(), self.text, "", "", *columns, self.phrases, ()
        )

    @property
    def heads(self) -> tuple[int | None, ...]:
        return tuple(None if r[HEAD] == "_" else int(r[HEAD]) for r in self.word_rows)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple("" if r[DEPREL] == "_" else r[DEPREL] for r in self.word_rows)

    @property
    def tree(self) -> Tree:
        """What a model may learn from, and must keep."""
        rows = self.word_rows
        heads, labels = tuple(map(given_head, rows)), tuple(map(given_label, rows))
        return Tree(self.words, tuple(map(_tag, rows)), heads, labels=labels)

    @property
    def text(self) -> str:
        """The sentence on one line, without the white space around it."""
        spaced = (row[FORM] + _space_on_one_line(row) for row, _ in self.tokens())
        return "".join(spaced).strip()

    @property
    def original(self) -> str:
        """As it was written: join these to get a parsed text back."""
        return "".join(
            unescape(mark(row, "SpacesBefore") or "") + written(row) + space_after(row)
            for row, _ in self.tokens()
        )

    def tokens(self) -> Iterator[tuple[Row, int]]:
        """The row of each token as written, and how many words it holds."""
        covered = 0
        for row in self.rows:
            first, _, last = row[ID].partition("-")
            if "." not in first and int(first) > covered:
                covered = int(last or first)
                yield row, covered - int(first) + 1

    def place(self, word: int = 1) -> str:
        """How a message names a word, which is numbered from 1."""
        above = [row[ID] for row in self.rows].index(str(word))
        return f"{self.name}, line {self.line + above}" if self.line else self.name

    def copy(self) -> "Sentence":
        rows = [row.copy() for row in self.rows]
        return Sentence(self.comments.copy(), rows, self.name, self.line, self.version)

    def conllu(self) -> str:
        try:
            return "\n".join([*self.comments, *map("\t".join, self.rows), "\n"])
        except TypeError:
            raise InputError(
                f"{self.name}: cells are text, so a head is '3', not 3"
            ) from None

    def __len__(self) -> int:
        return len(self.word_rows)

    def __repr__(self) -> str:
        from wsdlib.base.printing import printable

        arcs = zip(self.words, self.heads)
        return "  ".join(
            f"{i} {printable(word)}→{'_' if head is None else head}"
            for i, (word, head) in enumerate(arcs, 1)
        )

    def _repr_html_(self) -> str:
        from wsdlib.show.parses import diagram

        return diagram(self)._repr_html_()


def given_head(row: Row) -> int | None:
    unknown = row[HEAD] == "_" or row[HEAD] == mark(row, GUESS)
    return None if unknown else int(row[HEAD])


def given_label(row: Row) -> str:
    label = row[DEPREL]
    if guess := mark(row, AUTO_LABEL):
        return "" if label in ("_", guess) else label
    return "" if label == "_" or label in PLAIN_LABELS and mark(row, GUESS) else label


@cache
def numeral(number: int) -> str:
    """One string for all the rows that hold this number, which saves memory."""
    return str(number)


def record_guess(row: Row, head: int, label: str) -> None:
    """Fill in whichever of the head and label is not annotated, and mark it."""
    needs_label = not given_label(row)
    if given_head(row) is None:
        row[HEAD] = numeral(head)
        set_mark(row, GUESS, row[HEAD])
    if needs_label:
        _guess_label(row, label)


def record_answer(row: Row, head: int) -> None:
    """Annotate a head. That says nothing of the label, which stays a guess if it was."""
    needs_label, agrees = not given_label(row), row[HEAD] == str(head)
    row[HEAD] = str(head)
    set_mark(row, GUESS, None)
    if needs_label and row[DEPREL] != "_":
        _guess_label(row, row[DEPREL] if agrees else PLAIN_LABELS[head == 0])


def record_label(row: Row, label: str) -> None:
    """Annotate a label. Beside `Guess`, a plain one needs a mark that differs from it."""
    row[DEPREL] = label
    implied = label in PLAIN_LABELS and mark(row, GUESS)
    set_mark(row, AUTO_LABEL, "_" if implied else None)


def seal(sentence: Sentence) -> Sentence:
    """Give a sentence that has no arcs yet its checksum, as the last comment.

    It leaves out the list of decided gaps, which vouches for nothing else.
    """
    sentence.comments = [c for c in sentence.comments if not c.startswith(CHECKSUM)]
    covered = [c for c in sentence.comments if not c.startswith(DECIDED)]
    text = Sentence(covered, sentence.rows, sentence.name).conllu()
    checksum = zlib.crc32(text.encode(errors="surrogatepass"))
    sentence.comments.append(f"{CHECKSUM}{checksum:08x}")
    return sentence


def tree_fault(heads: list[int | None]) -> tuple[int, str] | None:
    """A word that keeps these heads from being part of a tree, and the reason."""
    if cycle := find_cycle([head or 0 for head in heads]):
        path = " → ".join(map(str, [*cycle, cycle[0]]))
        return cycle[0], f"the heads form a cycle: {path}"
    if heads.count(0) > 1:
        first, second = [word for word, head in enumerate(heads, 1) if head == 0][:2]
        return second, f"words {first} and {second} are both roots, and a tree has one"
    return None


def _guess_label(row: Row, label: str) -> None:
    row[DEPREL] = label
    implied = label in PLAIN_LABELS and mark(row, GUESS)
    set_mark(row, AUTO_LABEL, None if implied else label)


def mark(row: Row, name: str) -> str | None:
    """The value of an attribute in MISC."""
    if name not in row[MISC]:
        return None
    _, found, rest = f"|{row[MISC]}".partition(f"|{name}=")
    return rest.partition("|")[0] if found else None


def set_mark(row: Row, name: str, value: str | None) -> None:
    """Set an attribute in MISC, or with None remove it. The others stay as they are."""
    if name in row[MISC]:
        if value == mark(row, name):
            return
        kept = (item for item in row[MISC].split("|") if item.partition("=")[0] != name)
        row[MISC] = "|".join(kept) or "_"
    if value is not None:
        item = f"{name}={value}"
        row[MISC] = item if row[MISC] == "_" else f"{row[MISC]}|{item}"


def escape(value: str) -> str:
    """A value for MISC, which may hold no white space and no |."""
    return _UNSAFE.sub(lambda m: _ESCAPES.get(m[0], f"\\u{ord(m[0]):04X}"), value)


def unescape(value: str) -> str:
    return _ESCAPED.sub(lambda m: _UNESCAPES.get(m[0]) or chr(int(m[0][2:], 16)), value)


def _tag(row: Row) -> str:
    return row[UPOS] if row[XPOS] == "_" else row[XPOS]


def written(row: Row) -> str:
    """The mark counts only while it spells the word, which a person may have changed."""
    marked = unescape(mark(row, WRITTEN) or "")
    spells_it = "".join(marked.split()) == "".join(row[FORM].split())
    return marked if marked and spells_it else row[FORM]


def _space_on_one_line(row: Row) -> str:
    space = "" if mark(row, "SpaceAfter") == "No" else space_after(row)
    return space if space.splitlines() in ([], [space]) else " "


def space_after(row: Row) -> str:
    usual = "" if mark(row, "SpaceAfter") == "No" else " "
    return unescape(mark(row, "SpacesAfter") or usual)
