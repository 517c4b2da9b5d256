"""What the all-words system learns from: SemCor, and the examples in WordNet."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from wsdlib.corpora import semcor, wordnet
from wsdlib.senses.lexicon import Lexicon
from wsdlib.senses.passage import Passage, Tagged, Word
from wsdlib.senses.stems import WORD, stem

_TOKEN = re.compile(rf"{WORD.pattern}|'s|\S")
Labelled = list[tuple[Word, int]]  # a sentence: each word with its synset, or −1


def from_semcor(document: semcor.Document, lexicon: Lexicon) -> Tagged:
    """Names are left untagged. Of two senses given to one word, the first is taken."""
    sentences = []
    for sentence in document.sentences:
        words = list(map(_untagged, sentence.words))
        for position, keys, is_name in sentence.annotations:
            if not is_name:
                words[position] = _tagged(sentence.words[position], keys[0])
        sentences.append(words)
    return _gather(sentences, lexicon)


def from_wordnet(lexicon: Lexicon) -> Tagged:
    """An example sentence shows its synset, in whichever of the synset's words it uses."""
    sentences = []
    for id in np.flatnonzero(lexicon.example_counts).tolist():
        synset = wordnet.synset(id)
        pos = synset.name.split(".")[-2].replace("s", "a")
        lemmas = {stem(lemma): lemma.lower() for lemma in synset.lemmas}
        sentences += [
            [
                (Word(text, lemmas[stem(text)], pos), id)
                if stem(text) in lemmas
                else _untagged(text)
                for text in _TOKEN.findall(example)
            ]
            for example in synset.examples
        ]
    return _gather(sentences, lexicon)


def _gather(sentences: Sequence[Labelled], lexicon: Lexicon) -> Tagged:
    lexicon.meet(word.text for sentence in sentences for word, _ in sentence)
    passage = Passage([[word for word, _ in s] for s in sentences], lexicon)
    synsets = np.array([synset for sentence in sentences for _, synset in sentence])
    places = np.flatnonzero(synsets >= 0)
    return Tagged(passage, places, synsets[places])


@cache
def _untagged(text: str) -> tuple[Word, int]:
    return Word(text, text.lower(), ""), -1


@cache
def _tagged(text: str, key: str) -> tuple[Word, int]:
    sense = wordnet.sense(key)
    return Word(text, sense.lemma, sense.pos), sense.synset_id
