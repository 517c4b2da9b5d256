"""How well a table's senses can be learnt, by cross-validation."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wsdlib import evaluation
from wsdlib.all_words.methods import LINEAR
from wsdlib.base.answer import Answer
from wsdlib.base.memory import seldom_collected
from wsdlib.base.printing import printable
from wsdlib.base.progress import progress
from wsdlib.evaluation import Comparison, Estimate
from wsdlib.formats.tables import Rows, Table
from wsdlib.own_senses import combined
from wsdlib.own_senses.glosses import Glosses, OwnGlosses
from wsdlib.own_senses.learners import Defined, Way, way_named
from wsdlib.own_senses.rows import (
    Labelled,
    as_rows,
    find_labelled,
    labelled,
    lost_senses,
    spelt_as,
    warnings,
)

FOLDS = 5
WORST = 5


class Mistake(NamedTuple):
    place: str
    text: str
    sense: str
    answer: Answer


class TargetScore(NamedTuple):
    """The results for one target word."""

    rows: int
    accuracy: Estimate
    baseline: Estimate  # of always giving the commonest sense
    gain: Comparison
    senses: list[str]
    confusions: np.ndarray  # the labelled sense by row, the answer by column
    mistakes: list[Mistake]  # the most confident first


@dataclass(repr=False)
class Report:
    """It prints in full. `scores["bank"]` has `accuracy`, `baseline` and `mistakes`."""

    scores: dict[str, TargetScore]  # by target word
    notes: list[str]  # what was left out, or could not be estimated

    def __repr__(self) -> str:
        parts = [_describe(word, score) for word, score in self.scores.items()]
        parts += [[f"Note: {printable(note)}" for note in self.notes]]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)


@seldom_collected()
def evaluate(
    rows: Rows,
    target: str | None = None,
    seed: int = 0,
    *,
    method: str = LINEAR,
    glosses: Glosses | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Report:
    """Answer each labelled row with a model that was trained on other rows."""
    way, own = way_named(method, glosses is not None), OwnGlosses(glosses, encoding)
    table = as_rows(rows, encoding, text_column=text_column, sheet=sheet)
    found = find_labelled(table, target, own.only_word)
    report = Report({}, warnings(table, found) + lost_senses(table, found))
    for word, examples in labelled(table, found).items():
        counts, folds = Counter(examples.senses), deal(examples, seed)
        if len(counts) == 1 or not folds.any():
            only = "one sense" if len(counts) == 1 else "one sentence"
            report.notes.append(
                f"{word} has only {only}, so accuracy cannot be estimated"
            )
            continue
        defined = own.of(word, way, examples.senses)
        report.scores[word] = _score(table, examples, folds, way, defined, seed)
        report.notes += [
            f"{word}: {sense!r} has one example, so its accuracy cannot be estimated; "
            "it counts as wrong"
            for sense, count in counts.items()
            if count == 1 and not defined
        ]
    return report


def deal(examples: Labelled, seed: int) -> np.ndarray:
    """Folds that share out each sense evenly, and keep copies of a sentence together."""
    shuffled = np.random.default_rng(seed).permutation(len(examples.rows))
    order = sorted(shuffled, key=examples.senses.__getitem__)
    folds = evaluation.folds_by_group(
        [examples.instances[i].words for i in order], FOLDS
    )
    return folds[np.argsort(order)]


def _score(
    table: Table,
    examples: Labelled,
    folds: np.ndarray,
    way: Way,
    defined: Defined | None,
    seed: int,
) -> TargetScore:
    rows, instances, senses = examples
    senses = [spelt_as(s, defined.senses if defined else []) for s in senses]
    described = way.describe(instances)
    by_row: dict[int, Answer] = {}
    for fold in progress(np.unique(folds), "Cross-validating"):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        uses, labels = [described[i] for i in train], [senses[i] for i in train]
        model = combined.learn(way, defined, uses, labels, seed)
        by_row |= {i: combined.answer(way, model, described[i]) for i in test.tolist()}
    given = [by_row[i] for i in range(len(rows))]
    gold, predicted = np.array(senses), np.array([a.sense for a in given])
    right, by_baseline = gold == predicted, gold == Counter(senses).most_common(1)[0][0]
    copies = evaluation.number_groups([instance.words for instance in instances])
    groups = copies if copies.max() + 1 < len(rows) else None
    texts = table.texts
    mistakes = [
        Mistake(table.place(rows[i]), texts[rows[i]], senses[i], given[i])
        for i in np.flatnonzero(~right)
    ]
    return TargetScore(
        len(rows),
        evaluation.accuracy(right, groups, seed),
        evaluation.accuracy(by_baseline, groups, seed),
        evaluation.compare(right, by_baseline, groups, seed),
        *evaluation.confusions(gold, predicted),
        sorted(
            mistakes, key=lambda mistake: -round(mistake.answer.probability or 0, 6)
        ),
    )


def _describe(word: str, score: TargetScore) -> list[str]:
    names = [printable(sense) for sense in score.senses]
    grid = [
        ["", *names],
        *([n, *map(str, row)] for n, row in zip(names, score.confusions)),
    ]
    widths = [max(map(len, column)) for column in zip(*grid)]
    lines = [
        f"{printable(word)}: {score.rows:,} rows, cross-validated (%, 95% intervals)",
        f"  accuracy           {score.accuracy}",
        f"  majority baseline  {score.baseline}",
        f"  gain               {score.gain}",
        "Confusions (your label on the left, the answer on top):",
        *("  " + "  ".join(map(str.rjust, row, widths)) for row in grid),
    ]
    if score.mistakes:
        lines.append("Worst errors (check their labels first):")
    for place, text, sense, given in score.mistakes[:WORST]:
        verdict = f"labelled {sense}, answered {given.sense} ({given.probability:.2f})"
        lines += [
            "  " + printable(f"{place}: {verdict}"),
            "    " + printable(text[:300]),
        ]
    return lines
