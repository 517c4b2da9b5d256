"""From no labels to a few, on the four Senseval words. It takes ten minutes.

    python -m benchmarks.few_labels

Each seed draws a table of rows from folds 1 to 4, whose gold senses stand in for the user.
Models are tested on rows of fold 0, which had no part in the choice of any setting.
"""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.own_senses import as_row
from wsdlib.all_words.methods import LEARNERS
from wsdlib.base.progress import progress
from wsdlib.corpora import sense_maps, senseval
from wsdlib.evaluation.cluster_scores import one_to_one
from wsdlib.formats.tables import as_table
from wsdlib.own_senses import combined
from wsdlib.own_senses.asking import Interview
from wsdlib.own_senses.learners import Way, way_named
from wsdlib.own_senses.rows import find_targets

RESULTS = Path(__file__).parents[1] / "data" / "results" / "few_labels.json"
POOL, TEST, SEEDS = 1200, 450, 8
LABELS = 5, 10, 30, 60
Figures = dict[str, float]


class Trial:
    """One word's rows, as one way of learning describes them. The test rows come last."""

    def __init__(self, word: str, way: Way) -> None:
        every = senseval.instances(word)
        order = np.random.default_rng(0).permutation(len(every))
        uses = [
            every[n]
            for n in [*order[order % 5 > 0][:POOL], *order[order % 5 == 0][:TEST]]
        ]
        found = find_targets(as_table([as_row(use, word) for use in uses]), None)
        self.word, self.way, self.gold = word, way, [use.sense for use in uses]
        self.uses = way.describe([f.instance for f in found if f.instance])
        assert len(self.uses) == POOL + TEST
        senses = sorted(sense_maps.wordnet_senses(word).items())
        glosses = {name: "; ".join(s.gloss for s in own) for name, own in senses}
        self.defined = way.define(glosses, [word])

    def table(self, seed: int) -> list[int]:
        rows = np.random.default_rng(seed).permutation(POOL)
        return rows[: self.way.sample].tolist()

    def tested(self, rows: list[int], with_glosses: bool = False) -> float:
        uses, labels = [self.uses[n] for n in rows], [self.gold[n] for n in rows]
        defined = self.defined if with_glosses else None
        model = combined.learn(self.way, defined, uses, labels, 0)
        given = model.senses[model.predict_proba(self.uses[POOL:]).argmax(axis=1)]
        return float(100 * np.mean(given == self.gold[POOL:]))

    def interviewed(self, rows: list[int]) -> tuple[list[int], dict[int, float]]:
        """The rows that `annotate` asks about, and the score that it shows on the way."""
        uses = dict(enumerate(self.uses[n] for n in rows))
        interview, shown = Interview(self.way, [self.word], uses, list(uses)), {}
        labels: dict[int, str] = {}
        while len(labels) < max(LABELS):
            n, _ = next(interview.questions(labels))
            labels[n] = self.gold[rows[n]]
            if len(labels) in LABELS and len(right := interview.tested(labels)):
                shown[len(labels)] = 100 * right.mean()
        return [rows[n] for n in labels], shown

    def by_labels(self, seed: int) -> Figures:
        rows = self.table(seed)
        chosen, shown = self.interviewed(rows)
        found: Figures = {}
        for count in LABELS:
            found |= {
                f"random {count}": self.tested(rows[:count]),
                f"random {count} with glosses": self.tested(rows[:count], True),
                f"chosen {count}": self.tested(chosen[:count]),
                f"chosen {count} with glosses": self.tested(chosen[:count], True),
            }
        return found | {f"shown {count}": score for count, score in shown.items()}

    def by_clusters(self, seed: int, size: int) -> Figures:
        """Scored on the table's own rows, each sense being given to one cluster at most."""
        rows = self.table(seed)[:size]
        gold = [self.gold[n] for n in rows]
        points = self.way.points([self.uses[n] for n in rows], [self.word])
        proposed, told = (
            self.way.cluster(points, k, seed) for k in (None, len({*gold}))
        )
        return {
            f"one cluster {size}": 100 * one_to_one(gold, [0] * len(gold)).mean(),
            f"proposed {size}": 100 * one_to_one(gold, proposed).mean(),
            f"told {size}": 100 * one_to_one(gold, told).mean(),
            f"number {size}": len({*proposed}),
        }


def measure(word: str, method: str) -> Figures:
    trial, runs = Trial(word, way_named(method, with_glosses=True)), defaultdict(list)
    for seed in progress(range(SEEDS), f"{word}, {method}"):
        figures = trial.by_labels(seed) | trial.by_clusters(seed, 100)
        for name, value in (figures | trial.by_clusters(seed, 500)).items():
            runs[name].append(value)
    means = {name: round(float(np.mean(values)), 2) for name, values in runs.items()}
    return means | {"glosses": round(trial.tested([], True), 2)}


def main() -> None:
    results: dict[str, Any] = {"seeds": SEEDS, "test rows": TEST}
    for method in LEARNERS:
        results[method] = {word: measure(word, method) for word in senseval.WORDS}
    RESULTS.write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
