"""Everything to time in Part I.

A family takes a list of inputs and yields named pieces of work. What it does between
the yields is preparation, and is not timed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

import numpy as np

import wsdlib
from benchmarks.inputs import prose
from wsdlib import evaluation, own_senses
from wsdlib.all_words.methods import WITHOUT_DOWNLOAD
from wsdlib.base.instance import Instance
from wsdlib.corpora import comtrans, phrases, roget, roget_maps
from wsdlib.english import reader, tokens
from wsdlib.evaluation import cluster_scores
from wsdlib.formats import corpus_xml, tables
from wsdlib.formats.keys import parse_keys
from wsdlib.learning.vocabulary import Vocabulary
from wsdlib.senses import discourse, em, features, flip_flop, pseudowords, thesaurus
from wsdlib.senses.adaptive_thesaurus import AdaptedThesaurus, passages
from wsdlib.senses.baseline import MostFrequentSense
from wsdlib.senses.bootstrapping import Bootstrapping
from wsdlib.senses.decision_list import DecisionList
from wsdlib.senses.naive_bayes import NaiveBayes
from wsdlib.senses.second_language import SecondLanguage

Work = Iterator[tuple[str, Callable[[], object]]]
GLOSSES = {"phone": "a telephone connection", "cord": "a rope, string or cable"}


def train_and_predict(kind: type, contexts: list, senses: list[str]) -> object:
    return kind().fit(contexts, senses).predict(contexts)


def one_word(uses: list[Instance]) -> Work:
    senses, documents = [u.sense for u in uses], [u.document for u in uses]
    contexts = [features.words_and_collocations(use) for use in uses]
    yield "Context features", lambda: list(map(features.words_and_collocations, uses))
    for kind in MostFrequentSense, NaiveBayes, DecisionList:
        yield kind.__name__, partial(train_and_predict, kind, contexts, senses)
    asked = [flip_flop.indicators(use) for use in uses]
    yield "FlipFlop", lambda: flip_flop.FlipFlop(1).fit(asked, senses).predict(asked)
    lists = thesaurus.word_lists(roget.heads().values())
    walker = thesaurus.Walker(lists, roget_maps.SENSEVAL["line"])
    yield "Walker", lambda: walker.predict(contexts)
    seeds = {"first": contexts[0][-1], "last": contexts[-1][-1]}
    yield "Bootstrapping", lambda: Bootstrapping(seeds).fit(contexts).predict(contexts)
    clusters = em.SenseClusters(6, min_count=2)
    yield (
        "SenseClusters, EM to convergence",
        lambda: clusters.fit(contexts).predict(contexts),
    )
    counts, start = Vocabulary.learn(contexts)[1], em.random_membership(len(uses), 6, 0)
    yield "EM, ten iterations", lambda: list(em.iterate(counts, start, 1, -np.inf, 10))
    yield "One sense per discourse", lambda: discourse.majority_vote(senses, documents)
    yield (
        "Cross-validation",
        lambda: evaluation.cross_validate(NaiveBayes, contexts, senses),
    )
    guesses = np.roll(senses, len(senses) // 10)
    right = guesses == senses
    yield "Bootstrap interval", lambda: evaluation.accuracy(right, documents)
    yield "Paired test", lambda: evaluation.compare(right, right[::-1], documents)
    yield "Kappa", lambda: evaluation.kappa(senses, guesses)
    for score in cluster_scores.one_to_one, cluster_scores.adjusted_rand:
        yield f"Cluster score {score.__name__}", partial(score, senses, guesses)


def as_rows(uses: list[Instance]) -> tables.Table:
    return tables.as_table(
        {"text": " ".join(use.words), "target": "line", "sense": use.sense}
        for use in uses
    )


def own_rows(uses: list[Instance]) -> Work:
    rows = as_rows(uses)
    # A file of its own, since one table may not replace another's labels.
    model, name = own_senses.train(rows), f"{id(rows)}.csv"
    yield "Train on a table", lambda: own_senses.train(rows)
    yield "Label a table, by a model", lambda: own_senses.label(rows, model=model)
    yield "Label a table, by glosses", lambda: own_senses.label(rows, glosses=GLOSSES)
    yield "Write CSV", lambda: rows.save(name)
    yield "Read CSV", lambda: tables.read_table(name)
    yield "Write a workbook", lambda: rows.save(f"{name}.xlsx")
    yield "Read a workbook", lambda: tables.read_table(f"{name}.xlsx")
    yield "Write a sense model", lambda: model.save(f"{name}.npz")
    yield "Read a sense model", lambda: own_senses.SenseModel.load(f"{name}.npz")


def as_xml(text: str) -> str:
    """A corpus in the all-words format, with each content word as an instance."""
    names = {letter: name for name, letter in corpus_xml.POS.items()}
    lines = ["<corpus><text><sentence>"]
    for n, r in enumerate(r for r in wsdlib.disambiguate(text) if r.word.isalpha()):
        lines.append(
            f'<instance id="t{n}" lemma="{r.lemma}" pos="{names[r.pos]}">{r.word}'
            f"</instance>{'' if (n + 1) % 12 else '</sentence><sentence>'}"
        )
    return "\n".join([*lines, "</sentence></text></corpus>"])


def as_keys(xml: str) -> str:
    return "".join(f"{r.id} {r.sense}\n" for r in wsdlib.disambiguate(xml) if r.sense)


def running_text(sentences: list[list[str]]) -> Work:
    text = prose(sentences)
    yield "Split into sentences and words", lambda: list(tokens.sentences(text))
    yield "Tag, lemmatise and find phrases", lambda: list(reader.read(text))
    for name in WITHOUT_DOWNLOAD:
        yield (
            f"disambiguate, {name}",
            partial(wsdlib.disambiguate, text, method=name),
        )
    xml = as_xml(text)
    keys = as_keys(xml)
    yield "Read all-words XML", lambda: corpus_xml.parse_corpus(xml)
    yield "Read a key file", lambda: parse_keys(keys)
    document = {"text": list(chain(*sentences))}
    yield "Pseudowords", lambda: pseudowords.pseudoword("of", "in", document)
    lists, contexts = thesaurus.word_lists(roget.heads().values()), passages(sentences)
    yield (
        "AdaptedThesaurus",
        lambda: AdaptedThesaurus(lists, min_contexts=1).fit(contexts),
    )


def translations(pairs: list[comtrans.Pair]) -> Work:
    yield "Learn a dictionary", lambda: phrases.learn_dictionary(pairs)
    german = [pair.source_text for pair in pairs]
    yield "Count German phrases", lambda: phrases.count_phrases(german)
    dictionary = phrases.learn_dictionary(pairs, min_count=1)
    model = SecondLanguage(dictionary, phrases.count_phrases(german))
    senses = {"share": ["beteiligung"], "attention": ["interesse"]}
    clues = [phrases.clues(use) for use in phrases.translated_nouns(pairs)]
    yield "SecondLanguage", lambda: [model.choose(senses, each) for each in clues]
