"""The two ways to learn a user's senses, behind one face.

Describing instances is apart from fitting, so that cross-validation encodes only once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from wsdlib.all_words.methods import ENCODER, LEARNERS, LINEAR
from wsdlib.base.answer import Answer
from wsdlib.base.instance import Instance
from wsdlib.base.storage import ModelState
from wsdlib.errors import InputError
from wsdlib.neural import pretrained
from wsdlib.neural.head import ContextSide, default_head
from wsdlib.own_senses import clues, use_map
from wsdlib.own_senses.classifier import SenseClassifier
from wsdlib.own_senses.clusters import merged, tightest
from wsdlib.own_senses.definitions import Definitions
from wsdlib.own_senses.encoded_classifier import Encoded, EncoderClassifier, encode
from wsdlib.own_senses.encoded_definitions import EncodedDefinitions
from wsdlib.senses.word_vectors import unit_rows

WordClassifier = SenseClassifier | EncoderClassifier
Defined = Definitions | EncodedDefinitions
ONE_SENSE = 0.72  # the cosine above which two of the encoder's clusters are merged


class LinearWay:
    method, sample = LINEAR, 1000
    define = Definitions
    definitions_from = staticmethod(Definitions.from_state)
    points = staticmethod(use_map.by_words)
    classifier_from = staticmethod(SenseClassifier.from_state)
    answer = staticmethod(clues.answer)

    def describe(self, instances: Sequence[Instance]) -> list[Instance]:
        return list(instances)

    def fit(
        self, uses: list[Instance], senses: list[str], seed: int
    ) -> SenseClassifier:
        return SenseClassifier(seed).fit(uses, senses)

    def cluster(self, points: np.ndarray, k: int | None, seed: int) -> np.ndarray:
        """These points are centred, so clusters that differ have a negative cosine."""
        return tightest(points, k, seed) if k else merged(points, None, 0, seed)

    def state(self) -> ModelState:
        return {}


@dataclass
class EncoderWay:
    """A model keeps its own copy of `context`, so that a new head cannot spoil it."""

    context: ContextSide
    with_topics: bool = False  # which definitions need, and a second model gives
    method, sample = ENCODER, 500
    define = staticmethod(EncodedDefinitions.of)
    definitions_from = staticmethod(EncodedDefinitions.from_state)
    classifier_from = staticmethod(EncoderClassifier.from_state)
    answer = staticmethod(EncoderClassifier.answer)

    def __post_init__(self) -> None:
        if self.with_topics:  # before any long work
            pretrained.require(pretrained.ENCODER, pretrained.GLOSS_ENCODER)
        self.context.check_encoder()

    def describe(self, instances: Sequence[Instance]) -> list[Encoded]:
        return encode(instances, self.context, self.with_topics)

    def fit(
        self, uses: list[Encoded], senses: list[str], seed: int
    ) -> EncoderClassifier:
        return EncoderClassifier().fit(uses, senses)  # nothing in it is random

    def points(self, uses: Sequence[Encoded], word: Sequence[str]) -> np.ndarray:
        return unit_rows(np.array([use.vector for use in uses], float))

    def cluster(self, points: np.ndarray, k: int | None, seed: int) -> np.ndarray:
        return merged(points, k, ONE_SENSE, seed)

    def state(self) -> ModelState:
        return self.context.state() | {"with_topics": self.with_topics}


class Way(Protocol):
    """What `describe` returns is for the same way's other methods alone."""

    method: str
    sample: int  # of a word's uses, how many are clustered, or asked about at a time

    def describe(self, instances: Sequence[Instance]) -> list[Any]: ...
    def fit(self, uses: list[Any], senses: list[str], seed: int) -> WordClassifier: ...
    def answer(self, classifier: Any, use: Any, /) -> Answer: ...
    def state(self) -> ModelState: ...
    def classifier_from(self, state: ModelState, prefix: str) -> WordClassifier: ...
    def define(self, glosses: Mapping[str, str], word: Sequence[str], /) -> Defined: ...
    def definitions_from(self, state: ModelState, prefix: str) -> Defined: ...
    def points(self, uses: Sequence[Any], word: Sequence[str]) -> np.ndarray: ...
    def cluster(self, points: np.ndarray, k: int | None, seed: int) -> np.ndarray: ...


def way_named(method: str, with_glosses: bool = False) -> Way:
    if method not in LEARNERS:
        raise InputError(f"No method {method!r}: choose from {', '.join(LEARNERS)}.")
    if method == LINEAR:
        return LinearWay()
    return EncoderWay(default_head().context, with_glosses)


def restored_way(state: ModelState) -> Way:
    if state.get("method", LINEAR) == LINEAR:
        return LinearWay()
    return EncoderWay(ContextSide.from_state(state), state.get("with_topics", False))
