"""Choosing among the user's definitions with the encoders.

A definition gets two scores. The head places it where a WordNet sense with that gloss
would lie, which catches grammar and the kind of thing; and the gloss encoder compares it
with the whole context, which catches the topic.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wsdlib.base.answer import Answer
from wsdlib.base.storage import ModelState
from wsdlib.learning.probability import best, softmax
from wsdlib.neural.head import default_head, gloss_text, meanings
from wsdlib.own_senses.clues import likeliest
from wsdlib.own_senses.definitions import FIRST_LISTED
from wsdlib.own_senses.encoded_classifier import Encoded, has_context

# Chosen on semeval2007 and held-out documents of SemCor, with WordNet's definitions.
BY_HEAD, BY_TOPIC = 0.5, 5.0
ORDER = 0.5  # the prior of the k-th sense listed goes as k ** −ORDER


@dataclass
class EncodedDefinitions:
    """The senses of one word. A use must have been encoded with its topic."""

    senses: list[str]
    topics: np.ndarray  # (senses, dimensions), as are the points
    points: np.ndarray

    @classmethod
    def of(cls, glosses: Mapping[str, str], word: Sequence[str]) -> Self:
        topics = meanings([gloss_text([" ".join(word)], g) for g in glosses.values()])
        return cls(list(glosses), topics, default_head().defined(topics))

    @property
    def log_prior(self) -> np.ndarray:
        return -ORDER * np.log(np.arange(len(self.senses)) + 1)

    def _parts(self, use: Encoded) -> dict[str, np.ndarray]:
        if len(self.senses) == 1 or not has_context(use.instance):
            return {}
        return {
            "the word's use": BY_HEAD * self.points @ use.point,
            "the topic": BY_TOPIC * self.topics @ use.topic,
        }

    def fits(self, use: Encoded) -> np.ndarray:
        """Each sense's score, without its prior."""
        return sum(self._parts(use).values(), np.zeros(len(self.senses)))

    def answer(self, use: Encoded) -> Answer:
        parts, p = self._parts(use), softmax(self.log_prior + self.fits(use))
        if not parts:
            return likeliest(self.senses, p, FIRST_LISTED, True)
        agreeing = [name for name, part in parts.items() if best(part) == best(p)]
        evidence = f"its definition fits {' and '.join(agreeing) or 'on balance'}"
        return likeliest(self.senses, p, evidence, False)

    def state(self, prefix: str) -> ModelState:
        return {f"{prefix}{name}": value for name, value in vars(self).items()}

    @classmethod
    def from_state(cls, state: ModelState, prefix: str) -> Self:
        senses, shape = (
            list(state[f"{prefix}senses"]),
            (len(state[f"{prefix}senses"]), -1),
        )
        arrays = (state[f"{prefix}{name}"] for name in ("topics", "points"))
        return cls(senses, *(np.reshape(array, shape) for array in arrays))
