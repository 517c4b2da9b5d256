"""Score the methods that need no download on ALL, and store the figures for chapter 11.

    python benchmarks/all_words.py FOLDER_OF_OUTSIDE_SETS

The folder holds all-words/ALL.data.xml and ALL.gold.key.txt, of Raganato et al. (2017).
Only numbers are stored.
The chapter's slowest row, the blend on the four Senseval words, is scored here too.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wsdlib.all_words.methods import WITHOUT_DOWNLOAD
from wsdlib.corpora import senseval, shipped, wordnet
from wsdlib.disambiguation import corpus_records
from wsdlib.evaluation import Estimate, accuracy, compare, cross_validate
from wsdlib.formats import corpus_xml
from wsdlib.formats.keys import Keys, parse_keys
from wsdlib.own_senses.classifier import SenseClassifier

RESULTS = shipped.RESULTS / "all_words.json"
TUNED_ON = "semeval2007"
BINS = 10


def percent(estimate: Estimate) -> list[float]:
    # Enough digits that rounding again, for display, gives what rounding once would.
    return [round(100 * number, 4) for number in estimate]


def subsets(instances: list[corpus_xml.Entry]) -> dict[str, np.ndarray]:
    """Which instances belong to each row of the report."""
    source = np.array([entry.id.split(".")[0] for entry in instances])
    pos = np.array([entry.pos for entry in instances])
    senses = np.array([len(wordnet.senses(e.lemma, e.pos)) for e in instances])
    return {
        "ALL": np.ones(len(instances), dtype=bool),
        f"without {TUNED_ON}": source != TUNED_ON,
        **{name: source == name for name in dict.fromkeys(source.tolist())},
        **{wordnet.PARTS_OF_SPEECH[letter]: pos == letter for letter in "nvar"},
        "ambiguous": senses > 1,
    }


def reliability(claimed: np.ndarray, right: np.ndarray) -> list[list[float]]:
    """Each bin's size, mean probability and share of right answers, in percent."""
    bins = np.minimum(claimed * BINS, BINS - 1).astype(int)
    return [
        [int(m.sum()), *(round(100 * x[m].mean(), 2) for x in (claimed, right))]
        for m in (bins == b for b in np.unique(bins))
    ]


def score_corpus(
    documents: list[corpus_xml.XmlText],
    gold: Keys,
    names: Sequence[str] = WITHOUT_DOWNLOAD,
) -> dict[str, Any]:
    """Every instance is answered, so F1 is accuracy. Intervals redraw whole documents."""
    instances = [e for document in documents for s in document for e in s if e.id]
    text = np.array([entry.id.rsplit(".", 2)[0] for entry in instances])
    right, claimed = {}, {}
    for method in names:
        records = list(corpus_records(documents, method))
        pairs = zip(records, instances, strict=True)
        right[method] = np.array([r.sense in gold[e.id] for r, e in pairs])
        claimed[method] = np.array([r.probability or 0 for r in records])
    first = right["first-sense"]
    rows = subsets(instances)
    ambiguous = rows["ambiguous"]
    rows |= {"first sense right": ambiguous & first, "first sense wrong": ~first}
    methods = {
        method: {
            "f1": {n: percent(accuracy(r[m], text[m])) for n, m in rows.items()},
            "gain": {
                n: percent(compare(r[m], first[m], text[m]).gain)
                for n, m in rows.items()
            },
            "reliability": reliability(claimed[method][ambiguous], r[ambiguous]),
        }
        for method, r in right.items()
    }
    sizes = {n: int(m.sum()) for n, m in rows.items()}
    return {"sizes": sizes, "methods": methods}


def score_blend(word: str) -> dict[str, Any]:
    uses = senseval.instances(word)
    gold = np.array([use.sense for use in uses])
    blend = cross_validate(SenseClassifier, uses, gold) == gold
    return {"right by fold": [int(blend[fold::5].sum()) for fold in range(5)]}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("folder", type=Path, help="the folder of outside sets")
    folder = arguments.parse_args().folder / "all-words"
    paths = [folder / "ALL.data.xml", folder / "ALL.gold.key.txt"]
    for path in paths:
        if not path.is_file():
            arguments.error(f"there is no file {path}")
    xml, keys = (path.read_text(encoding="utf-8") for path in paths)
    results = score_corpus(corpus_xml.parse_corpus(xml), parse_keys(keys))
    results["blend"] = {word: score_blend(word) for word in senseval.WORDS}
    RESULTS.write_text(
        json.dumps(results, separators=(",", ":")) + "\n", encoding="utf-8"
    )

    print(f"{'F1':18}{'ALL':>6}{f'without {TUNED_ON}':>22}")
    for method, scores in results["methods"].items():
        whole, untuned = (scores["f1"][n][0] for n in ("ALL", f"without {TUNED_ON}"))
        print(f"{method:18}{whole:6.1f}{untuned:22.1f}")


if __name__ == "__main__":
    main()
