"""A classifier for one word, on the vectors that a frozen encoder gives its uses.

It is ridge regression on a column of ones and zeros for each sense. For that learner, a
formula gives each row's scores as if the row had been left out. Those scores
choose the penalty and make the probabilities honest, even for ten rows.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from wsdlib.all_words.sense_vectors import unit
from wsdlib.base.answer import Answer
from wsdlib.base.batching import batches
from wsdlib.base.instance import Instance
from wsdlib.base.progress import progress
from wsdlib.base.storage import ModelState
from wsdlib.learning.probability import best, softmax
from wsdlib.neural import running_text
from wsdlib.neural.head import ContextSide, codes, meanings, nearest
from wsdlib.own_senses.classifier import minimise
from wsdlib.own_senses.clues import COMMONEST_LABEL, ONLY_SENSE, likeliest

# The usual values were chosen on words of held-out documents of SemCor.
PENALTIES = 0.2, 0.06, 0.6, 0.02, 2.0  # the usual one first
CLEARLY = 2.0  # the gain in log likelihood for which the usual penalty is given up
USUAL_SHARPNESS, SPREAD = 3.5, 0.4  # of the softmax; how far its logarithm may stray
KEPT = 100  # labelled uses of each sense, to be quoted as evidence
AT_ONCE = 2000  # uses encoded at a time, which bounds memory


class Encoded(NamedTuple):
    instance: Instance
    vector: np.ndarray  # the encoder's, then the head's
    code: np.ndarray
    point: np.ndarray = np.zeros(0)  # the head's, at its own length
    topic: np.ndarray = np.zeros(0)  # the gloss encoder's, of the whole context


def encode(
    instances: Sequence[Instance], context: ContextSide, with_topics: bool
) -> list[Encoded]:
    found: list[Encoded] = []
    for part in progress(list(batches(instances, AT_ONCE)), "Rows", slow=True):
        excerpts = list(map(running_text.around, part))
        vectors = context.vectors(excerpts)
        signs, points = codes(vectors), context.project(vectors)
        more = []
        if with_topics:
            more = [points, meanings([running_text.whole(e.text) for e in excerpts])]
        both = np.hstack([unit(vectors), unit(points.copy())])
        found += map(Encoded, part, both, signs, *more)
    return found


def has_context(instance: Instance) -> bool:
    words, at = instance.words, instance.position
    return any(map(running_text.says_something, words[:at] + words[at + 1 :]))


def ridge(
    vectors: np.ndarray, membership: np.ndarray, penalties: Sequence[float]
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each penalty, the weights with a last row of biases, and the left-out scores."""
    centre, prior = vectors.mean(axis=0), membership.mean(axis=0)
    u, s, vt = np.linalg.svd(vectors - centre, full_matrices=False)
    along, fits = u.T @ (membership - prior), []
    for penalty in penalties:
        weights = vt.T @ ((s / (s**2 + penalty))[:, None] * along)
        weights = np.vstack([weights, prior - centre @ weights])
        # A row's leverage is the share of its fitted scores that its own label supplied.
        leverage = (1 / len(u) + u**2 @ (s**2 / (s**2 + penalty)))[:, None]
        fitted = vectors @ weights[:-1] + weights[-1]
        left_out = (fitted - leverage * membership) / np.maximum(1 - leverage, 1e-9)
        fits.append((weights, left_out))
    return fits


def sharpness(scores: np.ndarray, membership: np.ndarray) -> tuple[float, float]:
    """The factor on the scores that makes these senses likeliest, and the loss with it."""

    def loss(stray: np.ndarray) -> tuple[float, np.ndarray]:
        sharpened = USUAL_SHARPNESS * np.exp(SPREAD * stray) * scores
        p = softmax(sharpened)
        # Student's t as the prior: enough rows can take the factor far from the usual.
        surprise, pull = 2 * np.log1p(stray @ stray / 3), 4 * stray / (3 + stray**2)
        gradient = pull + SPREAD * np.sum((p - membership) * sharpened)
        return surprise - np.log(p[membership == 1] + 1e-300).sum(), gradient

    stray = minimise(loss, np.zeros(1))
    return USUAL_SHARPNESS * float(np.exp(SPREAD * stray[0])), loss(stray)[0]


class EncoderClassifier:
    def fit(self, uses: Sequence[Encoded], senses: Sequence[str]) -> Self:
        # A copy of a row would vouch for it when it is left out, so copies count once.
        distinct = {(u.instance[:2], s): (u, s) for u, s in zip(uses, senses)}
        uses, senses = zip(*distinct.values())
        self.senses, sense_ids = np.unique(senses, return_inverse=True)
        membership = np.eye(len(self.senses))[sense_ids]
        self.prior = membership.mean(axis=0)
        fits = ridge(np.array([u.vector for u in uses], float), membership, PENALTIES)
        # Nothing can be learnt from leaving out the only row of a sense.
        judged = membership @ membership.sum(axis=0) > 1
        factors, losses = np.transpose(
            [sharpness(left_out[judged], membership[judged]) for _, left_out in fits]
        )
        k = int(np.argmin(losses + CLEARLY * (np.arange(len(fits)) > 0)))
        self.weights = factors[k] * fits[k][0]

        kept = np.concatenate([np.flatnonzero(own)[:KEPT] for own in membership.T])
        self.quotes = [running_text.snippet(*uses[i].instance[:2]) for i in kept]
        self.codes = np.array([uses[i].code for i in kept])
        self.sense_ids = sense_ids[kept]
        return self

    def predict_proba(self, uses: Sequence[Encoded]) -> np.ndarray:
        """P(s|c), with a column for each of `self.senses`."""
        vectors = np.array([use.vector for use in uses], float)
        return softmax(vectors @ self.weights[:-1] + self.weights[-1])

    def predict(self, uses: Sequence[Encoded]) -> np.ndarray:
        return self.senses[best(self.predict_proba(uses))]

    def answer(self, use: Encoded) -> Answer:
        """Its evidence is the most similar of the labelled uses of its sense."""
        senses = self.senses.tolist()
        if len(senses) == 1:
            return Answer(senses[0], 1.0, ONLY_SENSE, True)
        if not has_context(use.instance):
            return likeliest(senses, self.prior, COMMONEST_LABEL, True)
        p = self.predict_proba([use])[0]
        own = np.flatnonzero(self.sense_ids == best(p))
        quote = self.quotes[own[nearest(use.code, self.codes[own])]]
        return likeliest(senses, p, f"like “{quote}”", False)

    def state(self, prefix: str = "") -> ModelState:
        state = vars(self) | {"senses": self.senses.tolist()}
        return {f"{prefix}{name}": value for name, value in state.items()}

    @classmethod
    def from_state(cls, state: ModelState, prefix: str = "") -> Self:
        model = cls()
        model.senses = np.array(state[f"{prefix}senses"])
        model.prior = np.reshape(state[f"{prefix}prior"], len(model.senses))
        model.weights = np.reshape(state[f"{prefix}weights"], (-1, len(model.senses)))
        model.quotes = list(state[f"{prefix}quotes"])
        model.codes = np.reshape(state[f"{prefix}codes"], (len(model.quotes), -1))
        model.sense_ids = np.reshape(state[f"{prefix}sense_ids"], len(model.quotes))
        return model
