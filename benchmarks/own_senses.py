"""`wsdlib train senses`, untuned, against scikit-learn pipelines, from 30 rows to 30,000.

    python -m benchmarks.own_senses

Both sides get the same rows, tokens and tags. At each size the peer's figure is that of
whichever pipeline did best on the test rows, which favours it. No sense-tagged word has
30,000 examples, so the large sizes use a pseudoword: four prepositions of the Brown Corpus,
written alike. The figures go to data/results/own_senses.json.
"""

import json
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_union
from sklearn.svm import LinearSVC

from wsdlib import own_senses
from wsdlib.base.files import replacing
from wsdlib.base.instance import Instance
from wsdlib.base.progress import progress
from wsdlib.corpora import brown, senseval, shipped
from wsdlib.formats.tables import as_table
from wsdlib.own_senses.rich_features import tag_features
from wsdlib.own_senses.rows import find_targets
from wsdlib.senses.features import bag_of_words, collocations

RESULTS = shipped.RESULTS / "own_senses.json"
PREPOSITIONS = ("in", "for", "with", "on")
WORD_DRAWS = {30: 5, 100: 5, 300: 3, 1000: 2}  # rows: how many random draws of them
PSEUDOWORD_DRAWS = {3000: 1, 30_000: 1}
WORD_TEST, PSEUDOWORD_TEST = 500, 3000  # rows
PEERS = {
    "LinearSVC(C=0.3)": LinearSVC(C=0.3, random_state=0),
    "LinearSVC(C=1)": LinearSVC(C=1, random_state=0),
    "LinearSVC(C=3)": LinearSVC(C=3, random_state=0),
    "LinearSVC(balanced)": LinearSVC(class_weight="balanced", random_state=0),
    "MultinomialNB(alpha=0.03)": MultinomialNB(alpha=0.03),
}
Rows = list[dict[str, Any]]


def as_row(use: Instance, target: str) -> dict[str, Any]:
    start = sum(len(word) + 1 for word in use.words[: use.position])
    text = " ".join(use.words)
    return {"text": text, "target": target, "start": start, "sense": use.sense}


def shuffled(rows: Rows, seed: int) -> Rows:
    return [rows[i] for i in np.random.default_rng(seed).permutation(len(rows))]


def word_task(word: str) -> tuple[Rows, Rows]:
    """The rows to draw from, and the test rows."""
    rows = shuffled([as_row(use, word) for use in senseval.instances(word)], 0)
    return rows[WORD_TEST:], rows[:WORD_TEST]


def pseudoword_task() -> tuple[Rows, Rows]:
    """A sentence may give several rows, so every tenth document is kept for testing."""
    pool: Rows = []
    test: Rows = []
    for number, sentences in enumerate(brown.documents().values()):
        for words in sentences:
            hidden = tuple("zorb" if w.lower() in PREPOSITIONS else w for w in words)
            (pool if number % 10 else test).extend(
                as_row(Instance(hidden, at, word.lower()), "zorb")
                for at, word in enumerate(words)
                if word.lower() in PREPOSITIONS
            )
    return pool, shuffled(test, 0)[:PSEUDOWORD_TEST]


def instances(rows: Rows) -> list[Instance]:
    """A row whose target was not found stays, with no context, and so counts for both."""
    found = find_targets(as_table(rows), None)
    return [f.instance or Instance((f.target,), 0, tags=("",)) for f in found]


def peer_answers(train: Rows, test: list[Instance]) -> Iterator[tuple[str, np.ndarray]]:
    """Each classifier on TF-IDF of the words, of collocations and of the nearby tags."""
    describe = make_union(
        TfidfVectorizer(analyzer=bag_of_words, sublinear_tf=True),
        TfidfVectorizer(analyzer=lambda use: [*collocations(use), *tag_features(use)]),
    )
    known, new = describe.fit_transform(instances(train)), describe.transform(test)
    for name, peer in PEERS.items():
        yield name, peer.fit(known, [row["sense"] for row in train]).predict(new)


def curve(
    tasks: list[tuple[Rows, Rows]], draws: dict[int, int]
) -> list[dict[str, Any]]:
    runs: dict[int, list[dict[str, float]]] = {size: [] for size in draws}
    for pool, test in tasks:
        gold, uses = np.array([row["sense"] for row in test]), instances(test)
        plan = [(size, seed) for size in draws for seed in range(draws[size])]
        for size, seed in progress(plan, test[0]["target"]):
            train = shuffled(pool, seed + 1)[:size]
            assert len(train) == size
            senses = [row["sense"] for row in train]
            ours = own_senses.label(test, model=own_senses.train(train))
            answers = dict(peer_answers(train, uses)) | {
                "wsdlib": ours.column("predicted_sense"),
                "baseline": max(sorted(set(senses)), key=senses.count),
            }
            runs[size].append({k: 100 * np.mean(gold == a) for k, a in answers.items()})
    return [summary(size, found) for size, found in runs.items()]


def summary(size: int, runs: list[dict[str, float]]) -> dict[str, Any]:
    mean = {name: round(np.mean([run[name] for run in runs]), 1) for name in runs[0]}
    best = max(PEERS, key=mean.__getitem__)
    return {
        "rows": size,
        "runs": len(runs),
        "baseline": mean["baseline"],
        "wsdlib": mean["wsdlib"],
        "scikit_learn": mean[best],
        "best_pipeline": best,
        "runs_won": sum(bool(run["wsdlib"] > run[best]) for run in runs),
        "runs_lost": sum(bool(run["wsdlib"] < run[best]) for run in runs),
    }


def main() -> None:
    results = {
        "senseval": curve(list(map(word_task, senseval.WORDS)), WORD_DRAWS),
        "pseudoword": curve([pseudoword_task()], PSEUDOWORD_DRAWS),
        "cpu_seconds": round(time.process_time()),
    }
    text = json.dumps(results, indent=2) + "\n"
    with replacing(RESULTS) as draft:
        draft.write(text.encode())
    print(text, end="")


if __name__ == "__main__":
    main()
