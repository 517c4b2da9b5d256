"""WordNet as arrays, with a row for each synset and a column for each stem."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import coo_array, csr_array

from wsdlib.corpora import wordnet
from wsdlib.senses import lesk
from wsdlib.senses.spellings import describe
from wsdlib.senses.stems import content_stems, stem
from wsdlib.vocabulary import Vocabulary

HYPERNYM = ("@", "@i")
# Links to something broader, or to the same idea in another part of speech.
DESCRIBING = (*HYPERNYM, "&", "+", ";c", "\\")


@dataclass
class Lexicon:
    """The matrices are (synsets, stems) and hold 0 or 1, unless marked otherwise."""

    stems: Vocabulary
    entries: csr_array  # (stems, synsets): the senses of each word
    definitions: csr_array
    glosses: csr_array  # a synset's words, definition and examples
    signatures: csr_array  # its gloss, with the words and definitions of its relatives
    links: csr_array  # (synsets, synsets)
    describing_links: csr_array  # (synsets, synsets)
    idf: np.ndarray  # (stems,)
    lengths: np.ndarray  # (synsets,), as are the rest
    hypernyms: np.ndarray  # a synset that has none stands for itself
    categories: np.ndarray  # noun.food and the like, numbered
    is_name: np.ndarray  # always written with a capital
    example_counts: np.ndarray
    spellings: dict[str, bytes]  # descriptions of the words that training has met

    @classmethod
    def build(cls) -> Self:
        synsets = [wordnet.synset(id) for id in range(wordnet.synset_count())]
        size = len(synsets)
        stems, counts = Vocabulary.learn(
            [[stem(lemma) for lemma in s.lemmas] for s in synsets]
            + [content_stems(s.definition) for s in synsets]
            + [content_stems(" ".join(s.examples)) for s in synsets]
            + [content_stems(" ".join(s.lemmas).replace("_", " ")) for s in synsets]
        )
        bags = lesk.as_sets(counts)
        # Short indices carry over to every matrix below, and save memory.
        bags.indices, bags.indptr = bags.indices.astype("i4"), bags.indptr.astype("i4")
        words, definitions, examples, parts = (
            bags[first : first + size] for first in range(0, 4 * size, size)
        )
        lent = words + parts + definitions
        glosses = lesk.as_sets(lent + examples)
        links = _links(synsets)
        links = lesk.as_sets(links + links.T)
        signatures = lesk.extend(glosses, links, lent)
        idf = lesk.inverse_document_frequency(glosses)
        return cls(
            stems,
            words.T.tocsr(),
            definitions,
            glosses,
            signatures,
            links,
            _links(synsets, DESCRIBING),
            idf,
            lesk.lengths(signatures, idf),
            np.array([_hypernym(id, synsets) for id in range(size)]),
            np.unique([s.category for s in synsets], return_inverse=True)[1],
            np.array([not any(map(str.islower, s.lemmas)) for s in synsets]),
            np.array([len(s.examples) for s in synsets]),
            {},
        )

    def meet(self, texts: Iterable[str]) -> None:
        """Describe these words now, since most words of a new text will be among them."""
        for text in dict.fromkeys(texts):
            if text not in self.spellings:
                self.spellings[text] = describe(text, self.stems)


def _links(synsets: list[wordnet.Synset], symbols: tuple[str, ...] = ()) -> csr_array:
    ends = [
        end
        for id, synset in enumerate(synsets)
        for symbol, other in synset.links
        if not symbols or symbol in symbols
        for end in (id, other)
    ]
    pairs = np.array(ends, dtype=np.int32).reshape(-1, 2)
    shape = len(synsets), len(synsets)
    return lesk.as_sets(coo_array((np.ones(len(pairs)), pairs.T), shape=shape).tocsr())


def _hypernym(id: int, synsets: list[wordnet.Synset]) -> int:
    """Adjectives have none, so a satellite takes the head of its cluster."""
    above = ("&",) if ".s." in synsets[id].name else HYPERNYM
    return next((other for symbol, other in synsets[id].links if symbol in above), id)
