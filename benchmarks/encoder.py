"""The accuracy of `--method encoder`, stored for chapter 23. It takes 15 minutes.

    python -m benchmarks.encoder [FOLDER_OF_OUTSIDE_SETS]

With the folder, ALL is scored as in all_words.py; without, its stored figures stay. The
four Senseval words are given as raw rows, as a user would give them, and tested on fold 0.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.all_words import percent, score_corpus
from benchmarks.own_senses import as_row
from wsdlib import own_senses
from wsdlib.all_words.methods import DEFAULT, ENCODER, LEARNERS
from wsdlib.corpora import sense_maps, senseval, shipped
from wsdlib.evaluation import accuracy
from wsdlib.formats import corpus_xml
from wsdlib.formats.keys import parse_keys
from wsdlib.formats.tables import as_table
from wsdlib.own_senses.learners import Way, way_named
from wsdlib.own_senses.rows import find_targets
from wsdlib.senses.context_vectors import assign, k_means, random_centres

RESULTS = shipped.RESULTS / "encoder.json"
DRAWS = {10: 10, 30: 10, 100: 5, 300: 3, 1000: 1}  # labels: how many samples of them
CHOSEN = 10, 30
DEFINED_ROWS = 150  # of each word's test fold


class Task:
    """One word's rows, as one way of learning describes them."""

    def __init__(self, word: str, way: Way) -> None:
        uses = senseval.instances(word)
        found = find_targets(as_table([as_row(use, word) for use in uses]), None)
        self.way, self.gold = way, np.array([use.sense for use in uses])
        self.described = way.describe([f.instance for f in found if f.instance])
        assert len(self.described) == len(uses)
        self.pool = np.flatnonzero(np.arange(len(uses)) % 5)
        self.documents = [use.document for use in uses[::5]]

    def tried(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each test row is right, and its probability, given these rows' labels."""
        uses = [self.described[i] for i in rows]
        model: Any = self.way.fit(uses, self.gold[rows].tolist(), 0)
        p = model.predict_proba(self.described[::5])
        return model.senses[p.argmax(axis=1)] == self.gold[::5], p.max(axis=1)

    def at_random(self, count: int, seed: int) -> np.ndarray:
        return np.random.default_rng(seed).permutation(self.pool)[:count]

    def typical(self, count: int, seed: int) -> np.ndarray:
        """The row nearest to each centre of k-means."""
        vectors = np.array([self.described[i].vector for i in self.pool])
        *_, last = k_means(vectors, random_centres(vectors, count, seed))
        return self.pool[assign(last.centres, vectors).clusters]


def curve(task: Task, choose: Any, draws: dict[int, int]) -> dict[int, Any]:
    """For each number of labels, each sample's accuracy and mean probability."""
    found = {}
    for count, samples in draws.items():
        runs = [task.tried(choose(count, seed)) for seed in range(samples)]
        right, claimed = (100 * np.mean(runs, axis=2)).round(2).T.tolist()
        found[count] = {"right": right, "claimed": claimed}
    return found


def by_labels(word: str, method: str) -> dict[str, Any]:
    task = Task(word, way_named(method))
    right, claimed = task.tried(task.pool)
    whole = {"labels": len(task.pool), "claimed": round(100 * claimed.mean(), 2)}
    found = {
        "random": curve(task, task.at_random, DRAWS),
        "all": whole | {"right": percent(accuracy(right, task.documents))},
    }
    if method == ENCODER:
        found["typical"] = curve(task, task.typical, dict.fromkeys(CHOSEN, 5))
    return found


def by_definitions(word: str, method: str | None) -> list[float]:
    """With no labels, but WordNet's definition of each sense, in alphabetical order."""
    senses = sorted(sense_maps.wordnet_senses(word).items())
    glosses = {name: "; ".join(s.gloss for s in own) for name, own in senses}
    test = senseval.instances(word)[::5]
    uses = [
        test[i] for i in np.random.default_rng(0).permutation(len(test))[:DEFINED_ROWS]
    ]
    rows = [as_row(use, word) for use in uses]
    found = own_senses.label(rows, glosses=glosses, method=method)["predicted_sense"]
    right = [answer == use.sense for answer, use in zip(found, uses)]
    return percent(accuracy(right, [use.document for use in uses]))


def on_all(folder: Path) -> dict[str, Any]:
    xml, keys = (
        (folder / "all-words" / name).read_text(encoding="utf-8")
        for name in ("ALL.data.xml", "ALL.gold.key.txt")
    )
    methods = "first-sense", DEFAULT, ENCODER
    return score_corpus(corpus_xml.parse_corpus(xml), parse_keys(keys), methods)


def on_four_words() -> dict[str, Any]:
    return {
        word: {
            method: by_labels(word, method)
            | {
                "definitions": by_definitions(
                    word, ENCODER if method == ENCODER else None
                )
            }
            for method in LEARNERS
        }
        for word in senseval.WORDS
    }


def store(name: str, figures: dict[str, Any]) -> None:
    stored = json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}
    text = json.dumps(stored | {name: figures}, separators=(",", ":"), sort_keys=True)
    RESULTS.write_text(f"{text}\n", encoding="utf-8")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("folder", type=Path, nargs="?", help="of the outside sets")
    if folder := arguments.parse_args().folder:
        store("ALL", on_all(folder))
    store("four words", on_four_words())


if __name__ == "__main__":
    main()
