"""How much of the gap between two domains a few answers to `wsdlib annotate` win back.

    python benchmarks/annotation.py FOLDER

FOLDER holds the outside sets, with the treebanks in FOLDER/treebanks. The pool's gold
heads stand in for the annotator. This also trains on four fifths of each of two UD
treebanks and scores the rest. The figures go to data/results/annotation.json.
"""

import argparse
import json
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wsdlib import conll_scores, parsing
from wsdlib.annotating import Pool
from wsdlib.base.files import replacing
from wsdlib.base.progress import progress
from wsdlib.corpora import shipped
from wsdlib.formats import conllu
from wsdlib.formats.conllu import Sentences
from wsdlib.formats.treebank import DEPREL, HEAD, Sentence
from wsdlib.japanese.default_parser import LabellingParser, blog_parser

RESULTS = shipped.RESULTS / "annotation.json"
BUDGETS = (250, 500, 1000, 1500)


def without_arcs(sentences: Iterable[Sentence]) -> Sentences:
    copies = Sentences(sentence.copy() for sentence in sentences)
    for sentence in copies:
        for row in sentence.word_rows:
            row[HEAD] = row[DEPREL] = "_"
    return copies


def score(model: parsing.ModelName, gold: Sentences, metric: str = "UAS") -> float:
    parsed = parsing.parse(without_arcs(gold), model=model)
    return round(conll_scores.evaluate(gold, parsed)[metric].f1, 2)


@cache
def blogs() -> LabellingParser:
    """The default parser has seen Wikipedia, so it would leave no gap to close."""
    return blog_parser()


def adapted(treebank: conllu.Treebank, test: Sentences) -> float:
    """What `wsdlib train parser --start-from` makes of these arcs."""
    return score(parsing.train(treebank, start_from=blogs()), test)


def whole_sentences(gold: Sentences, arcs: int) -> Sentences:
    """Sentences spread evenly through the pool, with about this many arcs in all."""
    step = sum(map(len, gold)) / arcs
    return Sentences(gold[int(k * step)] for k in range(int(len(gold) / step)))


def adaptation(gold: Sentences, test: Sentences, path: Path) -> dict[str, Any]:
    before, ceiling = score(blogs(), test), adapted(gold, test)
    without_arcs(gold).save(path)
    pool, curve, waits = Pool(path, blogs()), [], []
    for count in progress(range(1, BUDGETS[-1] + 1), "Answers"):
        start = time.process_time()
        [question] = pool.questions()
        pool.answer(question, gold[question.index].heads[question.word - 1] or 0)
        waits.append(time.process_time() - start)
        if count in BUDGETS:
            uas = adapted(path, test)
            curve.append(
                {
                    "answers": count,
                    "uas": uas,
                    "share_of_gap": round((uas - before) / (ceiling - before), 2),
                    "whole_sentences_uas": adapted(whole_sentences(gold, count), test),
                }
            )
    return {
        "pool_words": sum(map(len, gold)),
        "test_words": sum(map(len, test)),
        "default_uas": before,
        "whole_pool_uas": ceiling,
        "curve": curve,
        "median_cpu_seconds_an_answer": round(sorted(waits)[len(waits) // 2], 2),
        "longest_cpu_seconds_an_answer": round(max(waits), 2),
    }


def held_out(treebank: Sentences) -> dict[str, Any]:
    cut = len(treebank) * 4 // 5
    model, test = parsing.train(treebank[:cut]), treebank[cut:]
    return {
        "training_sentences": cut,
        "test_words": sum(map(len, test)),
        "uas": score(model, test),
        "las": score(model, test, "LAS"),
    }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    folder = arguments.parse_args().folder / "treebanks"
    pool, test, gsd, ewt = (
        conllu.read(folder / f"{name}.conllu")
        for name in (
            "ja_wikipedia-pool",
            "ja_wikipedia-dev",
            "ja_gsd-dev",
            "en_ewt-dev",
        )
    )
    with TemporaryDirectory() as scratch:
        results = {"wikipedia": adaptation(pool, test, Path(scratch) / "pool.conllu")}
    results |= {"ja_gsd": held_out(gsd), "en_ewt": held_out(ewt)}
    text = json.dumps(results, indent=2) + "\n"
    with replacing(RESULTS) as draft:
        draft.write(text.encode())
    print(text, end="")


if __name__ == "__main__":
    main()
