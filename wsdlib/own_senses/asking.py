"""Which use of a word to ask about next, and how good the answers have made the model.

The chosen rows say little about the rest: typical ones are easy, and doubtful ones hard.
So every third question is a random row, and only those are scored.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import Any

import numpy as np

from wsdlib.learning.probability import best
from wsdlib.learning.uncertainty import margin
from wsdlib.own_senses.combined import WordModel, learn
from wsdlib.own_senses.learners import Defined, Way
from wsdlib.own_senses.use_map import principal

TYPICAL, DOUBTFUL, RANDOM = (
    "a typical row",
    "a doubtful row",
    "a random row, for the score",
)
FIRST = 10  # labels that are all of typical rows
REFIT_AT = (
    0.02  # the share of the labels that must change before a model is trained again
)
Labels = Mapping[int, str]  # by the number of the use


def tests_wanted(labels: int) -> int:
    """How many of this many labels are to be of random rows."""
    return max(0, (labels - FIRST + 2) // 3)


def most_telling(
    cosines: np.ndarray, covered: np.ndarray, doubt: np.ndarray, unasked: np.ndarray
) -> int:
    """The use that would bring a label nearest to the most doubt.

    `covered` is each use's cosine with its nearest labelled one. With doubt the same
    everywhere, this is the middle of the largest group that has no label yet.
    """
    gain = np.maximum(cosines - covered, 0) @ doubt
    return int(best(np.where(unasked, gain, -1)))


class Trainer:
    """With hundreds of labels, one more changes too little to keep a person waiting."""

    def __init__(self, way: Way, definitions: Defined | None, seed: int) -> None:
        self.way, self.definitions, self.seed = way, definitions, seed
        self._labels: Labels = {}
        self._model: WordModel | None = None

    def model(self, uses: Mapping[int, Any], labels: Labels) -> WordModel:
        """It has learnt nothing that is not in `labels`."""
        is_fresh = (
            self._labels.items() <= labels.items()
            and len(self._labels) >= (1 - REFIT_AT) * len(labels)
            and {*self._labels.values()} == {*labels.values()}
        )
        if self._model is None or not is_fresh:
            self._labels = dict(sorted(labels.items()))
            rows, senses = [uses[n] for n in self._labels], [*self._labels.values()]
            self._model = learn(self.way, self.definitions, rows, senses, self.seed)
        return self._model


class Interview:
    """One word's uses, as `way` describes them, numbered in a random order.

    Questions are about `sample`, the first uses in that order. `uses` must have those,
    and any others that are labelled.
    """

    def __init__(
        self,
        way: Way,
        word: Sequence[str],
        uses: Mapping[int, Any],
        sample: Sequence[int],
        definitions: Defined | None = None,
        seed: int = 0,
    ) -> None:
        self.uses, self.sample, self.definitions = uses, sample, definitions
        self._teaching = Trainer(way, definitions, seed)
        self._testing = Trainer(way, definitions, seed)
        self._way, self._word = way, word
        self._mapped: list[int] = []

    def questions(
        self, labels: Labels, skipped: Collection[int] = ()
    ) -> Iterator[tuple[int, str]]:
        """Uses and why each is asked, supposing that those before it are answered."""
        unasked = self._map(labels, skipped)
        if not unasked.any():
            return
        doubt, why = np.ones(len(unasked)), TYPICAL
        if len(labels) >= FIRST and len({*labels.values()}) > 1:
            model = self._teaching.model(self.uses, labels)
            p = model.predict_proba([self.uses[n] for n in self._mapped])
            doubt, why = margin(p), DOUBTFUL
        is_labelled = [n in labels for n in self._mapped]
        covered = self._cosines[:, is_labelled].max(axis=1, initial=-1)
        taken = set(labels)
        while unasked.any():
            behind = len(self._tests(taken, skipped)) < tests_wanted(len(taken))
            if behind and len(taken) % 3:
                k, reason = int(unasked.argmax()), RANDOM
            else:
                k, reason = most_telling(self._cosines, covered, doubt, unasked), why
            yield self._mapped[k], reason
            unasked[k], covered = False, np.maximum(covered, self._cosines[k])
            taken.add(self._mapped[k])

    def guesses(self, n: int, labels: Labels) -> list[tuple[str, float]]:
        """The senses and their probabilities, the best first, once there is a choice."""
        if self.definitions is None and len({*labels.values()}) < 2:
            return []
        model = self._teaching.model(self.uses, labels)
        p = model.predict_proba([self.uses[n]])[0].round(9)
        return sorted(zip(model.senses.tolist(), p.tolist()), key=lambda g: -g[1])

    def tested(self, labels: Labels, skipped: Collection[int] = ()) -> np.ndarray:
        """Which random rows a model gets right, when it has learnt all the other labels."""
        tests = self._tests(labels, skipped)
        if not tests:
            return np.zeros(0, dtype=bool)
        others = {n: labels[n] for n in labels.keys() - tests}
        model = self._testing.model(self.uses, others)
        answers = model.senses[best(model.predict_proba([self.uses[n] for n in tests]))]
        return answers == [labels[n] for n in tests]

    def _tests(self, labelled: Collection[int], skipped: Collection[int]) -> list[int]:
        """The first few of a random order are a fair sample, however they got a label."""
        order = (n for n in self.sample if n not in skipped)
        answered = takewhile(labelled.__contains__, order)
        return list(islice(answered, tests_wanted(len(labelled))))

    def _map(self, labels: Labels, skipped: Collection[int]) -> np.ndarray:
        """Compare the uses, unless that is done. Returns which are still to be asked."""
        waiting = [n for n in self.sample if n not in labels and n not in skipped]
        if not {*waiting} <= {*self._mapped}:
            done = [n for n in self.sample if n in labels or n in skipped]
            self._mapped = sorted(waiting + done[: self._way.sample])
            uses = [self.uses[n] for n in self._mapped]
            points = principal(self._way.points(uses, self._word), 30)
            self._cosines = points @ points.T
        return np.isin(self._mapped, waiting)
