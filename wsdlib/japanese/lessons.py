"""What a user's file, in CoNLL-U or KyTea's formats, can teach an analyzer."""

from collections.abc import Iterator

from wsdlib.base.files import Name
from wsdlib.base.words import BOUNDARY, INSIDE, UNKNOWN, Annotation
from wsdlib.errors import InputError
from wsdlib.formats import conllu, cuts, kytea, output
from wsdlib.formats.merging import is_unchecked
from wsdlib.formats.text import JAPANESE, name_of, read_text
from wsdlib.formats.treebank import (
    AUTO_TAG,
    BUNSETSU,
    FORM,
    LEMMA,
    UPOS,
    XPOS,
    Row,
    Sentence,
    mark,
    unescape,
)
from wsdlib.japanese.text_analyzer import AnalyzerLesson

_GUESSED = (
    "as the analyzer left them. To vouch for the words and tags of one, "
    "correct it or delete its checksum comment."
)


def read_lessons(
    path: Name, partial: bool, encoding: str | None
) -> tuple[list[AnalyzerLesson], str]:
    """With a note, if some sentences are only guesses and are left out."""
    usual = conllu.ENCODINGS if output.extension(path) == "conllu" else JAPANESE
    text, name = read_text(path, encoding, usual), name_of(path)
    if not conllu.is_conllu(path, text):
        return list(map(AnalyzerLesson, _annotations(text, name, partial))), ""
    if partial:
        raise InputError(f"{name} is CoNLL-U, so give it as a fully annotated file.")
    if not (sentences := list(conllu.scan(text, name))):
        raise InputError(f"{name}: there are no words")
    if not (lessons := list(filter(None, map(_what_is_known, sentences)))):
        raise InputError(f"{name}: all its sentences are {_GUESSED}")
    left_out = len(sentences) - len(lessons)
    note = f"{name}: {left_out:,} sentences are left out, which are {_GUESSED}"
    return lessons, note if left_out else ""


def _what_is_known(sentence: Sentence) -> AnalyzerLesson | None:
    if not is_unchecked(sentence):
        return lesson(sentence)
    if cuts.decided_gaps(sentence):
        return AnalyzerLesson(decided_annotation(sentence))
    return None


def decided_annotation(sentence: Sentence) -> Annotation:
    """Partial annotation: the gaps that a person split, and all inside a joined word."""
    text, edges = cuts.spaced_text(sentence.word_rows), cuts.edges(sentence.words)
    marks, places = [UNKNOWN] * (len(text) - 1), cuts.places(text)
    for gap in cuts.decided_gaps(sentence):
        if gap in edges:
            marks[places[gap] - 1] = BOUNDARY
            continue
        word = cuts.word_before(gap, edges)
        for inner in range(edges[word - 1] + 1, edges[word]):
            marks[places[inner] - 1] = INSIDE
    return Annotation(text, "".join(marks))


def _annotations(text: str, name: str, partial: bool) -> list[Annotation]:
    sentences = [sentence for _, sentence in kytea.scan(text, name, partial)]
    if any(w.tag or w.reading for sentence in sentences for w in sentence.words):
        return sentences
    if partial and not any(sentence.marks.strip() for sentence in sentences):
        raise InputError(f"{name}: no gap is marked with | or -")
    if not partial and not any(len(sentence.words) > 1 for sentence in sentences):
        raise InputError(f"{name}: no line has words with spaces between")
    return sentences


def lesson(sentence: Sentence) -> AnalyzerLesson:
    """A word's tag is its XPOS, or its UPOS if that is empty, as for a parser."""
    rows = list(map(_without_guesses, _rows(sentence)))
    tags = [_given(row[XPOS]) or _given(row[UPOS]) for row in rows]
    readings = [unescape(mark(row, "Read") or "") for row in rows]
    annotation = Annotation.full([row[FORM] for row in rows], tags, readings)
    # A word with a space inside is taken as several, and has no lemma.
    pieces = [(row, k) for row in rows for k in range(len(row[FORM].split()))]
    lemmas = ["" if " " in row[FORM] else _given(row[LEMMA]) for row, _ in pieces]
    begins = [mark(row, BUNSETSU) or "" for row, _ in pieces]
    begins = ["I" if b and k else b for b, (_, k) in zip(begins, pieces)]
    upos = [_given(row[UPOS]) for row, _ in pieces]
    return AnalyzerLesson(annotation, lemmas, begins, upos)


def _rows(sentence: Sentence) -> Iterator[Row]:
    """The words, and a row for each space. A token that they do not spell stays whole."""
    words = iter(sentence.word_rows)
    for token, size in sentence.tokens():
        inside = [next(words) for _ in range(size)]
        spelled = "".join(row[FORM] for row in inside) == token[FORM]
        yield from inside if spelled else [token]
        if mark(token, "SpaceAfter") != "No":
            yield ["_", " ", *"_" * 8]


def _without_guesses(row: Row) -> Row:
    """A word that was cut anew has the analyzer's labels, until its tag is changed."""
    is_guess = unescape(mark(row, AUTO_TAG) or "") == row[XPOS]
    return ["_", row[FORM], *"_" * 8] if is_guess else row


def _given(cell: str) -> str:
    return "" if cell == "_" else cell
