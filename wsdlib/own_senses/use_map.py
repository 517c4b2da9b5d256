"""A point for each use of a word, so that uses in one sense lie close together."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from wsdlib.base.instance import Instance
from wsdlib.learning.vocabulary import Vocabulary
from wsdlib.own_senses.definitions import Definitions
from wsdlib.own_senses.rich_features import feature_groups
from wsdlib.senses.word_vectors import unit_rows


def strongest(products: np.ndarray, dimensions: int) -> np.ndarray:
    """Points along the main directions, from the dot products of all pairs."""
    strengths, directions = np.linalg.eigh(products)
    kept = np.flatnonzero(strengths > 1e-9)[-dimensions:]
    return directions[:, kept] * np.sqrt(strengths[kept])


def centred(points: np.ndarray) -> np.ndarray:
    """The direction in which each point lies from the mean of them all."""
    return unit_rows(points - points.mean(axis=0))


def principal(points: np.ndarray, dimensions: int) -> np.ndarray:
    """Only the main ways in which the points differ. The rest is mostly noise."""
    points = points - points.mean(axis=0)
    return unit_rows(strongest(points @ points.T, dimensions))


def shared_features(contexts: Sequence[list[str]]) -> csr_array:
    """Those that two uses have, weighed by IDF, so that a typical row has length 1."""
    _, counts = Vocabulary.learn(contexts)
    seen = counts.sum(axis=0)
    idf = (np.log((1 + len(contexts)) / (1 + seen)) + 1) * (seen > 1)
    return counts @ diags_array(idf / (np.sqrt(seen @ idf**2 / len(contexts)) or 1))


def by_words(uses: Sequence[Instance], word: Sequence[str]) -> np.ndarray:
    """Half from features that the uses share, and half from what their words mean."""
    groups = map(shared_features, zip(*map(feature_groups, uses)))
    features = hstack(list(groups), format="csr")
    shared = strongest((features @ features.T).toarray(), 30)
    reader = Definitions({"": ""}, word)
    topics = np.array([reader.parts(use)[1].sum(axis=0) for use in uses])
    return principal(np.hstack([centred(unit_rows(shared)), centred(topics)]), 20)
