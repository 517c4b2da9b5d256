"""One word of a table that is being labelled. Of a large table, only a sample is read.

Uses are known by their lots, which put them in a random order that sorting cannot change.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from wsdlib.base.batching import batches
from wsdlib.english import targets
from wsdlib.own_senses.asking import FIRST, Interview
from wsdlib.own_senses.glosses import OwnGlosses
from wsdlib.own_senses.learners import Way
from wsdlib.own_senses.rows import BATCH, Found, Sought, find, one_spelling, spelt_as

MOST_LABELS = 2000  # that are learnt from while a person waits


class PoolWord:
    def __init__(self, name: str, way: Way, glosses: OwnGlosses, seed: int) -> None:
        self.name, self._way, self._glosses, self._seed = name, way, glosses, seed
        self.skipped: set[int] = set()
        self.labels: dict[int, str] = {}
        self._names: list[str] = []  # of every sense that has been seen, as they came
        self._found: dict[int, Found] = {}
        self._described: dict[int, Any] = {}

    def take(self, rows: Mapping[int, tuple[Sought, str]]) -> None:
        """Its uses and their senses, as the file now has them."""
        self._sought = {n: rows[n][0] for n in sorted(rows)}
        labelled = [n for n, (_, sense) in rows.items() if sense]
        self.labels = {}
        for n, sense in zip(labelled, one_spelling([rows[n][1] for n in labelled])):
            self.label(n, sense)

    def label(self, n: int, sense: str) -> None:
        """An empty sense takes the label away."""
        if not sense:
            self.labels.pop(n, None)
            return
        self.labels[n] = spelt_as(sense, [*self._defined, *self._names])
        if self.labels[n] not in self._names:
            self._names.append(self.labels[n])

    @property
    def senses(self) -> list[str]:
        """In an order that new ones do not disturb, since each has a key to press."""
        used = set(self.labels.values())
        return [
            *dict.fromkeys([*self._defined, *filter(used.__contains__, self._names)])
        ]

    def has_uses(self) -> bool:
        return any(True for _ in self._usable(self._sought))

    def span(self, n: int) -> tuple[int, int]:
        return self._found[n].span

    def questions(self, count: int) -> Iterator[tuple[int, str]]:
        labels, passed = self._prepare(count)
        return self._interview.questions(labels, passed)

    def guesses(self, n: int) -> list[tuple[str, float]]:
        return self._interview.guesses(n, self._learnt())

    def tested(self) -> list[bool]:
        if len(self.labels) <= FIRST:
            return []
        labels, passed = self._prepare(0)
        return self._interview.tested(labels, passed).tolist()

    @cached_property
    def _defined(self) -> list[str]:
        return list(self._glosses.texts(self.name))

    @cached_property
    def _interview(self) -> Interview:
        way, word = self._way, targets.headword(self.name)
        definitions = self._glosses.of(self.name, way, self.labels.values())
        return Interview(way, word, self._described, [], definitions, self._seed)

    def _learnt(self) -> dict[int, str]:
        usable = self._usable(sorted(self.labels))
        return {n: self.labels[n] for n in islice(usable, MOST_LABELS)}

    def _prepare(self, count: int) -> tuple[dict[int, str], set[int]]:
        """Read enough for so many questions. Returns labels, and uses to pass by."""
        labels = self._learnt()
        passed = (self.skipped | self.labels.keys()) - labels.keys()
        sample, waiting = [], 0
        for part in batches(
            self._usable(n for n in self._sought if n not in passed), self._way.sample
        ):
            sample += part
            waiting += sum(n not in labels for n in part)
            if waiting >= count:
                break
        new = [n for n in sorted({*sample, *labels}) if n not in self._described]
        instances = [use for n in new if (use := self._found[n].instance)]
        self._described |= zip(new, self._way.describe(instances))
        self._interview.sample = sample
        return labels, passed

    def _usable(self, lots: Iterable[int]) -> Iterator[int]:
        """Those of the uses that hold their target. They are read as they are needed."""
        for part in batches(lots, BATCH):
            if new := [n for n in part if n not in self._found]:
                self._found |= zip(new, find([self._sought[n] for n in new]))
            yield from (n for n in part if self._found[n].instance)
