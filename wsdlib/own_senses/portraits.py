"""What a cluster of uses is like: its telling words and its typical rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple, Self

import numpy as np

from wsdlib.base.answer import Answer
from wsdlib.base.instance import Instance
from wsdlib.base.printing import printable
from wsdlib.corpora.lemmas import lemmatise
from wsdlib.english import targets
from wsdlib.formats.shown import ShownList
from wsdlib.languages.english import STOP_WORDS
from wsdlib.learning.vocabulary import Vocabulary
from wsdlib.neural.running_text import snippet
from wsdlib.own_senses.rows import Found

WORDS, ROWS = 8, 3  # shown of each cluster
NEAR = 10  # words to either side that may be telling


class Cluster(NamedTuple):
    """Uses of `target` that are alike. `name` is what their rows have as their sense."""

    target: str
    name: str
    rows: int
    words: list[str]  # the most telling first
    typical: list[str]  # the target in the contexts of rows from the cluster's middle


class Clusters(ShownList[Cluster]):
    """A list of `Cluster`s, which prints as a summary, and shows as a table."""

    proposed = False  # was their number wsdlib's choice?

    @classmethod
    def counted(
        cls,
        clusters: Sequence[Cluster],
        found: Sequence[Found],
        given: Sequence[Answer],
        proposed: bool,
    ) -> Self:
        """With the number of rows that each was given to, if any."""
        sizes = Counter(
            (targets.headword(f.target), a.sense) for f, a in zip(found, given)
        )
        sized = (
            c._replace(rows=sizes[targets.headword(c.target), c.name]) for c in clusters
        )
        result = cls(cluster for cluster in sized if cluster.rows)
        result.proposed = proposed
        return result

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if isinstance(index, slice):
            found.proposed = self.proposed
        return found

    def _lines(self, width: int) -> list[str]:
        lines = []
        for target, group in groupby(self, lambda cluster: cluster.target):
            own = list(group)
            rows = sum(cluster.rows for cluster in own)
            count = (
                f"{len(own)} sense{'s' * (len(own) > 1)}{' proposed' * self.proposed}"
            )
            lines.append(f"{target}: {count}, in {rows:,} row{'s' * (rows > 1)}")
            for _, name, size, words, examples in own:
                lines += ["", f"{name} ({size:,}, or {size / rows:.0%})"]
                lines += [f"  telling words: {', '.join(words)}"] * bool(words)
                lines += [f"  - {example}" for example in examples]
            lines.append("")
        return list(map(printable, lines[:-1]))

    def _pictures(self) -> list[Any]:
        from wsdlib.show import table

        several = len({cluster.target for cluster in self}) > 1
        rows = [
            [
                f"{c.target}: " * several + c.name,
                c.rows,
                ", ".join(c.words),
                c.typical[0],
            ]
            for c in self
        ]
        return [table(rows, ["cluster", "rows", "telling words", "a typical row"])]


def telling_words(
    uses: Sequence[Instance], members: list[np.ndarray]
) -> list[list[str]]:
    """For each cluster, the words that are common in it, and rarer outside it."""
    near = list(map(_near_words, uses))
    vocabulary, counts = Vocabulary.learn([[*{*map(lemmatise, own)}] for own in near])
    forms = Counter(chain(*near)).most_common()
    usual = {lemmatise(form): form for form, _ in reversed(forms)}  # Fed, and not feed
    words, found = np.array([usual[lemma] for lemma in vocabulary], str), []
    for own in members:
        inside, outside = counts[own].sum(axis=0), counts[~own].sum(axis=0)
        share = inside / own.sum()
        ratio = (
            (inside + 0.5)
            / (own.sum() + 1)
            / ((outside + 0.5) / (len(uses) - own.sum() + 1))
        )
        score = share * (np.log(ratio) if len(members) > 1 else 1)
        ranked = np.lexsort([words, -score.round(9)])[:WORDS]
        found.append(words[ranked[score[ranked] > 0]].tolist())
    return found


def _near_words(use: Instance) -> list[str]:
    near = use.words[max(use.position - NEAR, 0) : use.position + NEAR + 1]
    words = (word.lower() for word in near if word.isalpha() and len(word) > 1)
    itself = targets.headword(use.word)
    return [w for w in words if w not in STOP_WORDS and lemmatise(w) not in itself]


def typical(uses: Sequence[Instance], points: np.ndarray, own: np.ndarray) -> list[str]:
    """The uses nearest to the middle of the cluster."""
    nearness = (points[own] @ points[own].sum(axis=0)).round(6)
    middle = np.flatnonzero(own)[np.argsort(-nearness, kind="stable")[:ROWS]]
    return [snippet(*uses[n][:2]) for n in middle]
