r"""KyTea's two formats, one sentence a line. `\` makes the next character ordinary.

full      本剤/名詞/ほんざい を/助詞/を            words, each with up to two labels
partial   等 は|本-剤/名詞|を 吸                  between each two characters, a mark:
                                                 | boundary, - none, space or ? unknown
"""

import re
from collections.abc import Iterator
from pathlib import Path

from wsdlib.annotation import BOUNDARY, INSIDE, UNKNOWN, Annotation, Word
from wsdlib.errors import InputError
from wsdlib.formats.text import JAPANESE, name_of, read_text
from wsdlib.garbage import seldom_collected

# White space separates words, but a wide space with labels is a word to KyTea.
_FULL_WORD = re.compile(r"(?:\u3000(?=/))?(?:\\.|\S)+")
_LABELS = r"(?:/(?:\\.|[^\s/|\\]|\u3000(?=[/|]|$))*)*"
_PARTIAL_STEP = re.compile(rf"(\\.|[^-|?/& \\])({_LABELS})([-|?\s]|$)")
_SPECIAL = re.compile(r"[\s/&|\\\ufeff]")
_SPECIAL_IN_PARTIAL = re.compile(r"[-?\s/&|\\\ufeff]")


@seldom_collected()
def read(
    path: str | Path, partial: bool = False, encoding: str | None = None
) -> list[Annotation]:
    text = read_text(path, encoding, JAPANESE)
    return [sentence for _, sentence in scan(text, name_of(path), partial)]


def scan(
    text: str, name: str, partial: bool = False
) -> Iterator[tuple[int, Annotation]]:
    """Each sentence with its line number. Blank lines are skipped."""
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        line = line.removeprefix("\ufeff")  # joined files keep their byte order marks
        try:
            if line.strip():
                yield number, parse_partial(line) if partial else parse_full(line)
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None


def parse_full(line: str) -> Annotation:
    if _looks_partial(line):
        raise InputError(
            "this looks like partial annotation, not full. "
            "Give the file as partial, or write \\| for a | in a word."
        )
    if line.count("\t") >= 9 and re.match(r"1\t", line):
        raise InputError("this looks like CoNLL-U, not KyTea's word/tag/reading")
    words = [_fields(word) for word in _FULL_WORD.findall(line)]
    return Annotation.full(*zip(*words)) if words else Annotation("", "")


def parse_partial(line: str) -> Annotation:
    characters, marks, words = [], "", []
    position, start = len(line) - len(line.lstrip(" \t")), 0
    end = len(line.rstrip(" \t"))
    while position < end:
        step = _PARTIAL_STEP.match(line, position)
        if not step:
            raise InputError(
                f"at {line[position : position + 6]!r}, expected one character and then "
                "|, - or a space. Write \\ before any of | - ? / & \\ in the text."
            )
        character, tag, reading = _fields(step[1] + step[2])
        characters.append(character)
        position = step.end()
        mark = BOUNDARY if position >= end else step[3]
        marks += mark if mark in (BOUNDARY, INSIDE) else UNKNOWN
        whole = mark == BOUNDARY and UNKNOWN not in marks[start:]
        if (tag or reading) and not whole:
            raise InputError(
                f"the word before {step[2]} is not marked in full. "
                "Put | on both sides of it, and - between its characters."
            )
        if mark == BOUNDARY:
            form = "".join(characters[start:])
            if whole and form.split() == [form]:
                words.append(Word(form, start, tag, reading))
            start = len(characters)
    return Annotation("".join(characters), marks[:-1], tuple(words))


def format_full(sentence: Annotation) -> str:
    """White space in the text is written as a word without labels."""
    if UNKNOWN in sentence.marks:
        raise InputError("the full format cannot hold a gap that is not marked")
    return _format(sentence, {BOUNDARY: " ", INSIDE: ""}, _SPECIAL)


def format_partial(sentence: Annotation) -> str:
    return _format(sentence, {}, _SPECIAL_IN_PARTIAL)


def _format(
    sentence: Annotation, spelled: dict[str, str], special: re.Pattern[str]
) -> str:
    if re.search("[\r\n]", sentence.text):
        raise InputError("a sentence in KyTea's formats cannot hold a line end")
    pieces = [_escape(character, special) for character in sentence.text]
    for word in sentence.words:
        labels = [word.tag, word.reading][: 2 if word.reading else bool(word.tag)]
        pieces[word.end - 1] += "".join("/" + _escape(x, _SPECIAL) for x in labels)
    marks = [spelled.get(mark, mark) for mark in sentence.marks]
    return "".join(piece + mark for piece, mark in zip(pieces, [*marks, ""]))


def _escape(text: str, special: re.Pattern[str]) -> str:
    return special.sub(r"\\\g<0>", text) if special.search(text) else text


def _looks_partial(line: str) -> bool:
    try:
        return "|" in re.sub(r"\\.", "", line) and len(parse_partial(line).text) > 1
    except InputError:
        return False


def _fields(word: str) -> list[str]:
    """The form, tag and reading. Of alternative labels, `a&b`, the first is taken."""
    if "\\" not in word and "&" not in word:  # the usual case, early for speed
        fields = word.split("/")
        if fields[0] and len(fields) == 3:
            return fields
    fields, skipping = [""], False
    for piece in re.findall(r"\\.?|[/&]|[^\\/&]+", word):
        if piece == "\\":
            raise InputError("the line ends in \\. Write \\\\ for a backslash.")
        if piece == "/":
            fields, skipping = [*fields, ""], False
        elif piece == "&" and len(fields) > 1:
            skipping = True
        elif not skipping:
            fields[-1] += piece.removeprefix("\\")
    if not fields[0] or len(fields) > 3:
        raise InputError(
            f"expected word/tag/reading, not {word[:40]!r}. Write \\/ for a / in a word."
        )
    return [*fields, "", ""][:3]
