"""What a pool asks."""

from dataclasses import dataclass, field
from pathlib import Path

from wsdlib.formats.treebank import Sentence


@dataclass(frozen=True, repr=False)
class Question:
    """Which is the head of `word` in `sentence`? Words are numbered from 1."""

    index: int  # of the sentence in the pool
    word: int
    sentence: Sentence
    candidates: list[tuple[int, float]]  # heads and their probabilities, the best first
    path: Path | None = field(default=None, compare=False)  # of the pool that asked

    def arc(self, head: int) -> str:
        """The word and this head, to tell a person what was saved."""
        names = ["the root", *self.sentence.words]
        return f"{names[self.word]} → {names[head]}"

    def __repr__(self) -> str:
        from wsdlib.show.parses import question_text

        return question_text(self.sentence, self.word, self.candidates)

    def _repr_html_(self) -> str:
        from wsdlib.show.parses import question_html

        return question_html(self.sentence, self.word, self.candidates)._repr_html_()
