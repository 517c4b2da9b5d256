"""A sentence from `wsdlib.parse` or from a treebank, drawn as arcs."""

from collections.abc import Sequence
from typing import Protocol
from unicodedata import east_asian_width

from wsdlib.base.printing import printable
from wsdlib.base.tree import PLAIN_LABELS, Tree
from wsdlib.show.arcs import arcs
from wsdlib.show.japanese import romanise_words, tag_name
from wsdlib.show.markup import Html, stack
from wsdlib.show.palette import BLUE, GREEN

Ranking = Sequence[tuple[int, float]]  # heads, with their probabilities


class Drawable(Protocol):
    """What is drawn of a `wsdlib.formats.treebank.Sentence`."""

    @property
    def words(self) -> Sequence[str]: ...
    @property
    def tags(self) -> Sequence[str]: ...
    @property
    def readings(self) -> Sequence[str]: ...
    @property
    def heads(self) -> Sequence[int | None]: ...
    @property
    def labels(self) -> Sequence[str]: ...
    @property
    def tree(self) -> Tree: ...
    @property
    def text(self) -> str: ...
    def place(self, word: int = 1) -> str: ...


def diagram(sentence: Drawable) -> Html:
    """Words, romanised readings and tags. Only labels that say something are written."""
    labels = _telling(sentence.labels)
    return arcs(sentence.words, sentence.heads, *rows_under(sentence), labels=labels)


def question_html(sentence: Drawable, word: int, candidates: Ranking) -> Html:
    """The word in colour, with the arcs that are annotated so far and no guesses."""
    picture = arcs(
        sentence.words, sentence.tree.heads, *rows_under(sentence), marks=[word]
    )
    return stack(picture, *_ranking(sentence, word, candidates))


def asking_diagram(sentence: Drawable, guess: Tree, word: int) -> Html:
    """A whole tree, with answered words in green and the one in question in blue."""
    given = sentence.tree.heads
    marks = {w: GREEN for w, head in enumerate(given, 1) if head is not None}
    labels, rows = _telling(guess.labels), rows_under(sentence)
    return arcs(
        guess.words, guess.heads, *rows, labels=labels, marks=marks | {word: BLUE}
    )


def question_text(
    sentence: Drawable, word: int, candidates: Ranking, width: int = 88
) -> str:
    """The numbered words, folded to fit a terminal, and then the candidates."""
    lines = [""]
    for number, form in enumerate(sentence.words, 1):
        item = f"{number}:{printable(form)}"
        item = f"[[ {item} ]]" if number == word else item
        if lines[-1] and _columns(lines[-1] + item) >= width:
            lines.append("")
        lines[-1] += item + " "
    heading = f"{sentence.place(word)}: {printable(sentence.text)}"
    ranking = _ranking(sentence, word, candidates)
    return "\n".join([heading, *map(str.rstrip, lines), *ranking])


def _ranking(sentence: Drawable, word: int, candidates: Ranking) -> list[str]:
    names = ["(root)", *map(printable, sentence.words)]
    return [
        f"Which is the head of word {word}, {names[word]}?",
        *(f"{p:6.0%}  {head}:{names[head]}" for head, p in candidates),
    ]


def _telling(labels: Sequence[str]) -> list[str]:
    return ["" if label in PLAIN_LABELS else label for label in labels]


def rows_under(sentence: Drawable) -> list[list[str]]:
    """Romanised readings, if it has any, and tags."""
    words, readings, tags = sentence.words, sentence.readings, sentence.tags
    rows = [romanise_words(words, readings, tags)] if any(readings) else []
    return [*rows, [tag_name(tag, detail=0) for tag in tags]]


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)
