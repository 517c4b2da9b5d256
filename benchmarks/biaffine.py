"""The biaffine parser beside the linear one, stored for chapter 25.

    python -m benchmarks.biaffine [japanese] [english] [--sentences N]

It needs `make neural MODELS="roberta-base xlm-roberta-base"`. A language that is not
named keeps its stored figures.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from wsdlib.base.cycles import is_tree
from wsdlib.base.tree import Tree
from wsdlib.corpora import domains, ewt, knbc, shipped
from wsdlib.errors import InputError
from wsdlib.evaluation import accuracy, compare, tree_scores
from wsdlib.learning import uncertainty
from wsdlib.neural.biaffine import BiaffineParser
from wsdlib.neural.biaffine_vectors import FrozenVectors
from wsdlib.pointwise import sampling, templates
from wsdlib.pointwise.adaptation import Experiment, average, by_uncertainty, in_order
from wsdlib.pointwise.labels import Labeller
from wsdlib.pointwise.parser import Parser

RESULTS = shipped.RESULTS / "biaffine.json"
SEEDS = range(2)
BUDGETS = [500, 1000, 2000]
LABELS = "det", "nsubj", "obj", "obl", "nmod", "conj", "advcl", "punct", "parataxis"

Figures = dict[str, Any]


def trees_of(sentences: Sequence[Any]) -> list[Tree]:
    return [sentence.tree for sentence in sentences]


def bare(trees: Sequence[Tree]) -> list[Tree]:
    return [tree.bare() for tree in trees]


def contest(
    right: dict[str, np.ndarray], documents: np.ndarray, among: Any = slice(None)
) -> Figures:
    """Each parser's score and the gain, with intervals. `right` is (seeds, decisions)."""
    mean = {name: rows[:, among].mean(axis=0) for name, rows in right.items()}
    groups = documents[among]
    return {
        **{name: accuracy(row, groups) for name, row in mean.items()},
        "gain": compare(mean["biaffine"], mean["linear"], groups).gain,
        "seeds": {k: rows[:, among].mean(axis=1).tolist() for k, rows in right.items()},
        "count": len(groups),
    }


def japanese() -> Figures:
    shift, test = domains.blogs_to_wikipedia(), knbc.sentences("test")
    blogs, gold = trees_of(shift.source), trees_of(test)
    vectors = FrozenVectors("japanese")
    parsers: dict[str, list[Any]] = {
        "linear": [Parser(seed=seed).fit(blogs) for seed in SEEDS],
        "biaffine": [BiaffineParser(vectors, seed=seed).fit(blogs) for seed in SEEDS],
    }
    right = {
        name: np.array([tree_scores.correct(gold, p.predict(bare(gold))) for p in each])
        for name, each in parsers.items()
    }
    documents = tree_scores.document_numbers(gold)
    pool, target = half(shift.pool), half(shift.test)
    return {
        "all arcs": contest(right, documents),
        "hard arcs": contest(right, documents, tree_scores.bunsetsu_final(test)),
        "policy": {name: policy(each) for name, each in parsers.items()},
        "sentences": {"pool": len(pool), "test": len(target)},
        "adaptation": {
            name: adaptation(each, pool, target) for name, each in parsers.items()
        },
    }


def half(sentences: Sequence[Any]) -> list[Any]:
    """Every second article."""
    articles = set(sorted({s.article for s in sentences})[::2])
    return [s for s in sentences if s.article in articles]


def policy(parsers: Sequence[Any]) -> Figures:
    """Chapter 15's test of meaning: P(lead) and P(welcome) for は, for each seed."""
    rest = "は", "投資", "に", "つながる", "と", "歓迎", "した", "。"
    action, case = "名詞-サ変名詞-*", "助詞-格助詞-*"
    tags: tuple[str, ...] = (
        "名詞-普通名詞-*",
        "助詞-副助詞-*",
        action,
        case,
        "動詞-*-基本形",
        case,
        action,
    )
    tags += "動詞-*-タ形", "特殊-句点-*"
    found = {}
    for name, noun in {"government": "政府", "policy": "政策"}.items():
        tree = Tree((noun, *rest), tags, (None,) * 9)
        found[name] = [p.predict_proba([tree])[0][2, [5, 7]].tolist() for p in parsers]
    return found


def adaptation(
    bases: Sequence[Any], pool: Sequence[Any], test: Sequence[Any]
) -> Figures:
    """Chapters 16 and 18: each rule's curves, and its lead over whole sentences."""
    hard = tree_scores.bunsetsu_final(pool)
    trial = Experiment(bases, trees_of(pool), trees_of(test), hard)
    lengths, documents = trial.pool.lengths, trial.documents
    rules = {
        "whole sentences": lambda s: in_order(sampling.whole_sentences(lengths, s)),
        "random words": lambda s: in_order(sampling.draw(np.ones(lengths.sum()), s)),
        "margin": lambda _: by_uncertainty(trial.pool, uncertainty.margin),
    }
    runs = {name: trial.curves(rule, BUDGETS) for name, rule in rules.items()}
    means = {name: average(curves) for name, curves in runs.items()}

    def leads(name: str, over: str) -> list[Any]:
        pairs = zip(means[name].right[1:], means[over].right[1:])
        return [compare(a, b, documents).gain for a, b in pairs]

    floor = means["margin"].right[0]
    return {
        "floor": accuracy(floor, documents),
        "ceiling": accuracy(trial.ceiling, documents),
        "gain": compare(trial.ceiling, floor, documents).gain,
        "curves": {
            name: {
                "arcs": mean.arcs.tolist(),
                "hard arcs": mean.hard_arcs.tolist(),
                "sentences": mean.sentences.tolist(),
                "uas": [curve.uas.tolist() for curve in runs[name]],
            }
            for name, mean in means.items()
        },
        "leads": {
            "random words over whole sentences": leads(
                "random words", "whole sentences"
            ),
            "margin over random words": leads("margin", "random words"),
        },
    }


def english(sentences: int | None) -> Figures:
    """One seed. The linear parser is given the gold tags, and the biaffine one none."""
    train, gold = trees_of(ewt.sentences("train")), trees_of(ewt.sentences("test"))
    if sentences is not None:
        order = np.random.default_rng(0).permutation(len(train))
        train = [train[k] for k in order[:sentences]]
    linear, labeller = Parser(templates.ALL).fit(train), Labeller().fit(train)
    biaffine = BiaffineParser("english").fit(train)
    parsers = {"linear": linear, "biaffine": biaffine}

    def parse(trees: Sequence[Tree]) -> dict[str, list[Tree]]:
        return {
            "linear": labeller.predict(linear.predict(bare(trees))),
            "biaffine": biaffine.predict(bare(trees)),
        }

    parsed, dev = parse(gold), ewt.sentences("dev")
    short = [s for s in dev if s.genre == "reviews" and 7 <= len(s.words) <= 11]
    return {
        "training sentences": len(train),
        **labelled_scores(gold, parsed),
        "two subjects": {
            k: two_subjects(t) for k, t in {"gold": gold, **parsed}.items()
        },
        "alone": {name: left_alone(parser, gold) for name, parser in parsers.items()},
        "short reviews": {
            name: {s.id: written(tree) for s, tree in zip(short, trees)}
            for name, trees in parse(trees_of(short)).items()
        },
    }


def labelled_scores(gold: Sequence[Tree], parsed: dict[str, list[Tree]]) -> Figures:
    """The usual LAS counts roots and ignores subtypes. The book's does neither."""

    def columns(trees: Sequence[Tree]) -> tuple[np.ndarray, ...]:
        labels = [label for tree in trees for label in tree.labels]
        kinds = [label.partition(":")[0] for label in labels]
        return tuple(
            map(np.array, ([h for t in trees for h in t.heads], kinds, labels))
        )

    wanted = heads, kinds, _ = columns(gold)
    same = {
        name: np.array([a == b for a, b in zip(columns(trees), wanted)])
        for name, trees in parsed.items()
    }
    uas, usual, strict = (
        {name: np.atleast_2d(rows[chosen].all(axis=0)) for name, rows in same.items()}
        for chosen in ([0], [0, 1], [0, 2])
    )
    documents = np.array([tree.document for tree in gold for _ in tree.words])
    return {
        "UAS": contest(uas, documents, heads > 0),
        "LAS": contest(strict, documents, heads > 0),
        "usual UAS": contest(uas, documents),
        "usual LAS": contest(usual, documents),
        "by label": {
            label: contest(usual, documents, kinds == label) for label in LABELS
        },
    }


def two_subjects(trees: Sequence[Tree]) -> int:
    """How many words have more than one `nsubj`, of any subtype."""
    subjects = Counter(
        (s, head)
        for s, tree in enumerate(trees)
        for head, label in zip(tree.heads, tree.labels)
        if label.startswith("nsubj")
    )
    return sum(count > 1 for count in subjects.values())


def left_alone(parser: Any, gold: Sequence[Tree]) -> Figures:
    """What the words' favourite heads come to, with no search for a tree."""
    chosen = [P[1:].argmax(axis=1).tolist() for P in parser.predict_proba(bare(gold))]
    guesses = [tree._replace(heads=tuple(heads)) for tree, heads in zip(gold, chosen)]
    return {
        "trees": float(np.mean([is_tree(heads) for heads in chosen])),
        "UAS": tree_scores.uas(gold, guesses) / 100,
    }


def written(tree: Tree) -> str:
    return " ".join(f"{head}/{label}" for head, label in zip(tree.heads, tree.labels))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("languages", nargs="*", help="japanese, english or both")
    arguments.add_argument("--sentences", type=int, help="train English on a sample")
    given = arguments.parse_args()
    if given.sentences is not None and given.sentences < 1:
        arguments.error("--sentences must be at least 1")
    parts = {"japanese": japanese, "english": lambda: english(given.sentences)}
    names = given.languages or list(parts)
    if unknown := sorted(set(names) - set(parts)):
        arguments.error(f"there is no part for {unknown[0]}")
    for name in names:
        try:
            figures = json.dumps(parts[name]())
        except InputError as error:
            arguments.exit(1, f"{error}\n")
        stored = json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}
        stored[name] = json.loads(figures, parse_float=lambda x: round(float(x), 5))
        text = json.dumps(stored, separators=(",", ":"))
        RESULTS.write_text(text + "\n", encoding="utf-8")
        print(f"{name}: stored in {RESULTS}")


if __name__ == "__main__":
    main()
