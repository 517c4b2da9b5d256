"""The most doubtful words of a pool.

Scoring a whole pool after every answer would keep the annotator waiting. So the worst
words are kept on a shortlist, with their features, and it is drawn up again now and then.
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from wsdlib.base.batching import batches
from wsdlib.base.progress import progress
from wsdlib.base.tree import Tree
from wsdlib.learning import ragged
from wsdlib.learning.uncertainty import entropy, most_uncertain
from wsdlib.pointwise.features.candidates import Choices
from wsdlib.pointwise.parser import Parser

LENGTH = 2000
ANSWERS_BETWEEN_SURVEYS = 100
WORDS_AT_ONCE = 2000

Place = tuple[int, int]  # a sentence's index in the pool, and a word's number in that


class Shortlist:
    """It sees later changes to `trees` and `skipped`, and further training of `parser`.

    A parser trained on rightward arcs never had to learn that the last word is the root,
    so one leftward answer would make it ask about every last word: give `spare_last`.
    """

    def __init__(
        self,
        parser: Parser,
        trees: Sequence[Tree],
        skipped: set[Place],
        spare_last: bool,
    ) -> None:
        self.parser, self.trees = parser, trees
        self.skipped, self.spare_last = skipped, spare_last
        self.places: list[Place] = []  # whose features are `choices`
        self.choices: Choices
        self.answers_since_survey = 0

    def worst(self, count: int) -> Iterator[tuple[Place, np.ndarray, np.ndarray]]:
        """The open words of highest entropy, with their candidates and probabilities."""
        stale = self.answers_since_survey >= ANSWERS_BETWEEN_SURVEYS
        if stale or self._are_open(self.places).sum() < count:
            self._survey(max(count, LENGTH))
        if self.places:
            p, sizes = self.parser.probabilities(self.choices), self.choices.sizes
            doubt, starts = self._doubt(self.places, p, sizes), ragged.starts(sizes)
            for k in most_uncertain(doubt, self._are_open(self.places), count):
                rows = slice(starts[k], starts[k] + sizes[k])
                yield self.places[k], self.choices.heads[rows], p[rows]

    def renew(self, indices: Collection[int]) -> None:
        """List all the words of these sentences, in place of those that they had."""
        if not self.places:
            return
        kept = [k for k, (index, _) in enumerate(self.places) if index not in indices]
        trees = {index: self.trees[index] for index in indices}
        new = [(i, w + 1) for i, tree in trees.items() for w in range(len(tree.words))]
        places = [self.places[k] for k in kept] + new
        choices = (
            self.choices.take(np.array(kept, int)),
            self.parser.choices([*trees.values()]),
        )
        # Ties go to the first, so the list keeps the order of the pool.
        order = sorted(range(len(places)), key=places.__getitem__)
        self.places = [places[k] for k in order]
        self.choices = Choices.join(choices).take(order)

    def _survey(self, length: int) -> None:
        """Score every open word of the pool, and keep the features of the worst."""
        places: list[Place] = []
        kept: list[Choices] = []
        doubt, numbered = np.zeros(0), enumerate(self.trees)
        parts = list(batches(numbered, WORDS_AT_ONCE, lambda item: len(item[1].words)))
        for batch in progress(parts, "Ranking words"):
            new = [(i, w + 1) for i, tree in batch for w in range(len(tree.words))]
            choices = self.parser.choices([tree for _, tree in batch])
            p = self.parser.probabilities(choices)
            places += new
            doubt = np.r_[doubt, self._doubt(new, p, choices.sizes)]
            worst = np.sort(most_uncertain(doubt, self._are_open(places), length))
            kept = [Choices.join([*kept, choices]).take(worst)]
            places, doubt = [places[k] for k in worst], doubt[worst]
        self.places, self.choices = places, kept[0]
        self.answers_since_survey = 0

    def _doubt(
        self, places: list[Place], p: np.ndarray, sizes: np.ndarray
    ) -> np.ndarray:
        doubt = entropy(p, sizes)
        if self.spare_last:
            doubt *= [word < len(self.trees[index].words) for index, word in places]
        return doubt

    def _are_open(self, places: list[Place]) -> np.ndarray:
        is_open = [
            self.trees[i].heads[w - 1] is None and (i, w) not in self.skipped
            for i, w in places
        ]
        return np.array(is_open, dtype=bool)
