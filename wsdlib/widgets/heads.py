"""The view of a CoNLL-U pool: heads, labels and words."""

from itertools import pairwise
from typing import Any

from wsdlib.annotating import Pool
from wsdlib.annotating.words import split_points
from wsdlib.formats import cuts
from wsdlib.formats.japanese_text import is_japanese
from wsdlib.formats.treebank import Sentence
from wsdlib.show.markup import Html
from wsdlib.show.parses import asking_diagram, rows_under
from wsdlib.widgets import still
from wsdlib.widgets.view import Json, View

DONE = "There are no more words to ask about."
LEGEND = "Green arcs are answers, and grey ones are guesses."


class HeadsView(View):
    pool: Pool
    question: Any

    def __init__(self, pool: Pool) -> None:
        pool.follow_decisions()
        super().__init__(pool)

    def act(self, order: Json) -> None:
        pool, question = self.pool, self.question
        names = ["the root", *question.sentence.words]
        match order:
            case {"action": "answer", "head": head}:
                pool.answer(question, head)
                self.message = f"Saved: {question.arc(head)}."
                self.next()
            case {"action": "label", "label": label}:
                self.question = pool.label(question, label)
                self.message = f"Saved the label of {names[question.word]}."
            case {"action": "ask", "word": word}:
                self.question = pool.question(question.index, word)
            case {"action": "split", "word": word, "at": at}:
                self.question = pool.split(question, word, at)
                self._report(f"{names[word][:at]} | {names[word][at:]}")
            case {"action": "join", "word": word}:
                self.question = pool.join(question, word)
                self._report(names[word] + names[word + 1])

    def _report(self, words: str) -> None:
        self.message = f"Saved: {words}."
        if self.pool.followed:
            self.message += f" Other sentences cut alike: {self.pool.followed:,}."

    def state(self) -> Json:
        pool, question = self.pool, self.question
        state = {"kind": "heads", "progress": self._progress()}
        if question is None:
            return state | {"done": DONE}
        sentence, guess = question.sentence, pool.guess(question)
        given, under = sentence.tree, zip(*rows_under(sentence))
        words = [
            {
                "form": form,
                "under": below,
                "head": guess.heads[at],
                "label": guess.labels[at],
                "answered": given.heads[at] is not None,
                "labelled": bool(given.labels[at]),
                "pieces": pieces,
            }
            for at, (form, below, pieces) in enumerate(
                zip(sentence.words, under, self._pieces(sentence))
            )
        ]
        return state | {
            "prompt": self._prompt(),
            "place": f"Sentence {question.index + 1:,}",
            "language": "ja" if is_japanese(sentence.text) else "",
            "word": question.word,
            "words": words,
            "candidates": self._candidates(),
            "labels": pool.labels,
            "legend": LEGEND,
            "convention": pool.convention,
        }

    def picture(self) -> Html:
        if (question := self.question) is None:
            return still.card(self._progress(), DONE)
        return still.card(
            self._progress(),
            still.strong(self._prompt()),
            asking_diagram(question.sentence, self.pool.guess(question), question.word),
            still.keys(f"{head} {name} {p}" for head, name, p in self._candidates()),
            still.small(f"{LEGEND} {self.pool.convention}"),
        )

    def _pieces(self, sentence: Sentence) -> list[list[Json]]:
        """No gap is offered where a click on it could only be refused."""
        if self.pool.why_fixed(sentence):
            return [[] for _ in sentence.words]
        return _characters(sentence)

    def _progress(self) -> str:
        pool = self.pool
        return f"{pool.path.name}: {pool.status()}"

    def _prompt(self) -> str:
        word, words = self.question.word, self.question.sentence.words
        return f"Which is the head of word {word}, {words[word - 1]}?"

    def _candidates(self) -> list[tuple[int, str, str]]:
        names = ["root", *self.question.sentence.words]
        ranked = self.question.candidates
        likely = [(head, p) for head, p in ranked if p > 0.005] or ranked
        return [(head, names[head], f"{p:.0%}") for head, p in likely]


def _characters(sentence: Sentence) -> list[list[Json]]:
    """Each word's characters, with the order that the gap after each would give."""
    decided, spaced = cuts.decided_gaps(sentence), cuts.spaced_gaps(sentence)
    edges, words = cuts.edges(sentence.words), []
    for word, form in enumerate(sentence.words, 1):
        pieces = []
        for start, end in pairwise([0, *split_points(form), len(form)]):
            gap = edges[word - 1] + len(cuts.characters([form[:end]]))
            order: Json | None = {"action": "split", "word": word, "at": end}
            if end == len(form):
                is_fixed = gap in spaced or word == len(sentence)
                order = None if is_fixed else {"action": "join", "word": word}
            pieces.append(
                {"text": form[start:end], "order": order, "decided": gap in decided}
            )
        words.append(pieces)
    return words
