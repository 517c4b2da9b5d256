"""Choosing among senses that come with nothing but a definition in the user's words.

Lesk's idea, but one short definition and one sentence seldom share a word. So both become
sums of the all-words system's stem vectors, in which "loan" lies close to "money".
The three constants were chosen on SemCor's words, with WordNet's definitions.
"""

import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Self

import numpy as np

from wsdlib.all_words.choosing import default_system
from wsdlib.all_words.sense_vectors import unit
from wsdlib.base.answer import Answer
from wsdlib.base.instance import Instance
from wsdlib.base.memory import REMEMBERED
from wsdlib.base.storage import ModelState
from wsdlib.learning.probability import best, softmax
from wsdlib.own_senses.clues import CLUES
from wsdlib.senses.stems import content_stems

DECAY = 0.9  # a word d places from the target counts for DECAY ** d
SHARPNESS = 4  # turns cosines into log probabilities
ORDER = 0.5  # the prior of the k-th sense listed goes as k ** −ORDER
FIRST_LISTED = "first sense listed"


@lru_cache(REMEMBERED)
def _distinct_stems(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(content_stems(text)))


class Definitions:
    """The senses of one word. Its own stems, `ignored`, cannot tell them apart."""

    def __init__(self, glosses: Mapping[str, str], ignored: Iterable[str] = ()) -> None:
        self.senses, self.ignored = list(glosses), set(ignored)
        self.texts, self.space = list(glosses.values()), default_system().components
        bags = [self.stems(gloss) for gloss in self.texts]
        self.defining = {stem for bag in bags for stem in bag}
        self.glosses = unit(np.array([self.vectors(bag).sum(axis=0) for bag in bags]))
        self.log_prior = -ORDER * np.log(np.arange(len(bags)) + 1)

    def stems(self, text: str) -> list[str]:
        return [s for s in _distinct_stems(text) if s not in self.ignored]

    def vectors(self, stems: list[str]) -> np.ndarray:
        """Shape (stems, dimensions). A defining word that WordNet lacks gets a random
        direction, which matches itself and little else."""
        inventory, known = self.space.inventory, self.space.vectors.stems
        found = np.zeros((len(stems), known.shape[1]))
        for row, stem in zip(found, stems):
            if stem in inventory.stems:
                row += known[inventory.stems[stem]]
            elif stem in self.defining:
                random = np.random.default_rng(zlib.crc32(stem.encode()))
                row += inventory.idf.max() * unit(random.standard_normal(len(row)))
        return found

    def parts(self, instance: Instance) -> tuple[list[str], np.ndarray]:
        """The context's stems, and their vectors, which add up to length 1."""
        weights: dict[str, float] = {}
        for at, word in enumerate(instance.words):
            if distance := abs(at - instance.position):
                for stem in self.stems(word):
                    weights[stem] = weights.get(stem, 0) + DECAY**distance
        parts = self.vectors(list(weights)) * np.array([*weights.values()])[:, None]
        return list(weights), parts / (np.linalg.norm(parts.sum(axis=0)) or 1)

    def fits(self, instance: Instance) -> np.ndarray:
        """Each sense's score, without its prior."""
        return SHARPNESS * self.glosses @ self.parts(instance)[1].sum(axis=0)

    def answer(self, instance: Instance) -> Answer:
        stems, parts = self.parts(instance)
        support = SHARPNESS * parts @ self.glosses.T  # (stems, senses)
        p = softmax(self.log_prior + support.sum(axis=0))
        k = best(p)
        lead = (support[:, k] - support.mean(axis=1)).round(6)
        clues = [
            stems[i]
            for i in np.argsort(-lead, kind="stable")[:CLUES]
            if lead[i] > lead.max() / 5 > 0
        ]
        evidence = ", ".join(clues) or FIRST_LISTED
        return Answer(self.senses[k], float(p[k]), evidence, not clues)

    def state(self, prefix: str) -> ModelState:
        state = {
            "senses": self.senses,
            "texts": self.texts,
            "ignored": sorted(self.ignored),
        }
        return {f"{prefix}{name}": value for name, value in state.items()}

    @classmethod
    def from_state(cls, state: ModelState, prefix: str) -> Self:
        glosses = zip(state[f"{prefix}senses"], state[f"{prefix}texts"], strict=True)
        return cls(dict(glosses), state[f"{prefix}ignored"])
