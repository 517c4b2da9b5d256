"""A linear classifier's answer, with the words that led to it."""

from functools import lru_cache

import numpy as np

from wsdlib.base.answer import DIGITS, MOST_RUNNERS_UP, Answer, RunnerUp
from wsdlib.base.instance import Instance
from wsdlib.base.memory import REMEMBERED
from wsdlib.corpora.lemmas import lemmatise
from wsdlib.languages.english import STOP_WORDS
from wsdlib.learning.probability import best, softmax
from wsdlib.own_senses.classifier import ALWAYS, SenseClassifier

CLUES = 3  # features given as evidence
ONLY_SENSE, COMMONEST_LABEL = "the only sense in the training rows", "commonest sense"


def answer(classifier: SenseClassifier, instance: Instance) -> Answer:
    senses = classifier.senses.tolist()
    if len(senses) == 1:
        return Answer(senses[0], 1.0, ONLY_SENSE, True)
    known = classifier.known_features(instance)
    if not any(map(_tells_something, known)):
        return likeliest(senses, classifier.prior, COMMONEST_LABEL, True)
    weights = classifier.weights[[classifier.vocabulary[feature] for feature in known]]
    p = softmax(weights.sum(axis=0))
    k = best(p)
    rival = best(np.where(np.arange(len(p)) == k, -1, p))
    support = (weights[:, k] - weights[:, rival]).round(6).tolist()
    clues: dict[str, float] = {}
    for feature, weight in zip(known, support):
        clue = _clue(feature)
        if clue.removeprefix("a kind of ") in clues:  # the word itself is there
            clue = clue.removeprefix("a kind of ")
        if clue:
            clues[clue] = clues.get(clue, 0) + weight
    strongest = sorted((c for c in clues if clues[c] > 0), key=lambda c: -clues[c])
    evidence = ", ".join(strongest[:CLUES]) or "the pattern of the sentence"
    return likeliest(senses, p, evidence, False)


def likeliest(
    senses: list[str], p: np.ndarray, evidence: str, fallback: bool
) -> Answer:
    k = int(best(p))
    ranked = [n for n in np.argsort(-p.round(9), kind="stable").tolist() if n != k]
    others = tuple(
        RunnerUp(senses[n], None, round(float(p[n]), DIGITS))
        for n in ranked[:MOST_RUNNERS_UP]
    )
    return Answer(senses[k], float(p[k]), evidence, fallback, runners_up=others)


def _tells_something(feature: str) -> bool:
    """Is the feature about a word of the context, other than an article?"""
    place, _, value = feature.partition("=")
    about_a_word = place in ("word", "about", "before", "after")
    return about_a_word and value[:1].isalnum() and value not in ("a", "an", "the")


@lru_cache(REMEMBERED)
def _clue(feature: str) -> str:
    """A feature in the user's terms, so that all those about one word add up."""
    place, _, value = feature.partition("=")
    if feature == ALWAYS or place.startswith("tag") or "<edge>" in value:
        return ""
    if place == "0":
        return f'the form "{value}"'
    if value in STOP_WORDS:
        return {"-1": f'after "{value}"', "+1": f'before "{value}"'}.get(place, "")
    if place == "about" or place.endswith("is a"):
        kind = value.split(".")[1 if value.count(".") == 1 else 0]
        return f"a kind of {kind.replace('_', ' ').lower()}"
    if not any(character.isalnum() for character in value):
        return ""
    return f'"{value}"' if " " in value else lemmatise(value)
