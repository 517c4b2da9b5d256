"""Labels and definitions together: the definitions lead at first, and fade as labels come.

The constants were chosen on folds 1 to 4 of the Senseval words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wsdlib.base.answer import Answer
from wsdlib.base.storage import ModelState
from wsdlib.learning.probability import best, softmax
from wsdlib.own_senses.clues import likeliest
from wsdlib.own_senses.learners import Defined, Way, WordClassifier
from wsdlib.own_senses.rows import spelt_as

IMAGINED = 4  # labels of each sense, by which the classifier's verdict is diluted
WEIGHT = 0.5  # of the definitions, when every sense has a label
FOR_UNLABELLED = 2.5  # more, in proportion to the senses that have none
HALVED_AT = 30  # labels
TRUSTS = np.linspace(-1, 4, 26)  # factors on that weight
SPREAD = 0.3  # of their prior, about 1


def trust(fits: np.ndarray, membership: np.ndarray) -> float:
    """The factor on the definitions' scores that the labelled rows bear out."""
    others = np.log(membership.sum(axis=0) - membership + 1)  # a prior, without the row
    p = softmax(TRUSTS[:, None, None] * fits + others)
    likelihood = np.log((p * membership).sum(axis=2) + 1e-300).sum(axis=1)
    return max(0, softmax(likelihood - ((TRUSTS - 1) / SPREAD) ** 2 / 2) @ TRUSTS)


@dataclass
class Combined:
    """One word's senses. Some may have only labels, and some only a definition."""

    way: Way
    definitions: Defined
    classifier: WordClassifier | None = None  # while there is no label
    dilution: float = 0
    weight: float = 0

    @classmethod
    def fit(
        cls,
        way: Way,
        definitions: Defined,
        uses: list[Any],
        labels: list[str],
        seed: int,
    ) -> Self:
        if not labels:
            return cls(way, definitions)
        labels = [spelt_as(label, definitions.senses) for label in labels]
        model = cls(way, definitions, way.fit(uses, labels, seed))
        membership = np.array(labels)[:, None] == model.senses
        imagined = IMAGINED * len(model.senses)
        model.dilution = imagined / (imagined + len(labels))
        unlabelled = 1 - len({*labels}) / len(model.senses)
        model.weight = (WEIGHT + FOR_UNLABELLED * unlabelled) / (
            1 + len(labels) / HALVED_AT
        )
        model.weight *= trust(model._fits(uses), membership.astype(float))
        return model

    @property
    def senses(self) -> np.ndarray:
        labelled = self.classifier.senses.tolist() if self.classifier else []
        return np.array([*dict.fromkeys([*self.definitions.senses, *labelled])])

    def predict_proba(self, uses: Sequence[Any]) -> np.ndarray:
        """P(s|c), with a column for each of `self.senses`."""
        if not self.classifier:
            return softmax(self.definitions.log_prior + self._fits(uses))
        columns = self.classifier.senses[:, None] == self.senses
        p = self.classifier.predict_proba(uses) @ columns
        diluted = (1 - self.dilution) * p + self.dilution / len(self.senses)
        return softmax(np.log(diluted) + self.weight * self._fits(uses))

    def _fits(self, uses: Sequence[Any]) -> np.ndarray:
        """A sense with no definition fits as well as the others do on average."""
        fits = np.array([self.definitions.fits(use) for use in uses])
        undefined = len(self.senses) - fits.shape[1]
        return np.pad(fits - fits.mean(axis=1, keepdims=True), [(0, 0), (0, undefined)])

    def answer(self, use: Any) -> Answer:
        """The evidence is that of the labels if they agree, or else of the definition."""
        if not self.classifier:
            return self.definitions.answer(use)
        senses, p = self.senses.tolist(), self.predict_proba([use])[0]
        alone = self.way.answer(self.classifier, use), self.definitions.answer(use)
        reasons = [
            a.evidence for a in alone if a.sense == senses[best(p)] and not a.fallback
        ]
        evidence = reasons[0] if reasons else "labels and definitions, on balance"
        return likeliest(senses, p, evidence, all(a.fallback for a in alone))

    def state(self, prefix: str = "") -> ModelState:
        state = self.classifier.state(prefix) if self.classifier else {}
        state[f"{prefix}balance"] = np.array([self.dilution, self.weight])
        return state | self.definitions.state(f"{prefix}defined_")


WordModel = WordClassifier | Combined


def learn(
    way: Way, definitions: Defined | None, uses: list[Any], labels: list[str], seed: int
) -> WordModel:
    if definitions is None:
        return way.fit(uses, labels, seed)
    return Combined.fit(way, definitions, uses, labels, seed)


def answer(way: Way, model: WordModel, use: Any) -> Answer:
    return model.answer(use) if isinstance(model, Combined) else way.answer(model, use)


def restored(way: Way, state: ModelState, prefix: str) -> WordModel:
    if f"{prefix}balance" not in state:
        return way.classifier_from(state, prefix)
    definitions = way.definitions_from(state, f"{prefix}defined_")
    if f"{prefix}senses" not in state:
        return Combined(way, definitions)
    classifier = way.classifier_from(state, prefix)
    return Combined(way, definitions, classifier, *state[f"{prefix}balance"])
