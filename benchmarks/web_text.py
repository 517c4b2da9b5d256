"""Score `wsdlib.disambiguate` on raw web text, against the English Web Treebank.

    python -m benchmarks.web_text

The default reader has learnt from the train and dev splits, so this scores the test split.
Each document is one text, with a blank line after each sentence.

A gold NOUN, VERB or ADJ is right if the record that covers it has its lemma, whatever the
capitals, and its part of speech. The treebank has no phrases, so within a phrase or a
hyphenated word it is right if its lemma is among the words of the record's: both words of
"interest rates" are right under interest_rate, as "laid" is under lay_off. The part of
speech must then be right for the phrase's head. "Strictly" asks that of every word in it.

A gold PROPN is "misread" if it gets a sense that is no person, group or place. That counts
Friday and English too, so "names as words" counts the senses that have no capital.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import wsdlib
from wsdlib.corpora import ewt, shipped, wordnet
from wsdlib.evaluation import accuracy
from wsdlib.formats.records import Record

RESULTS = shipped.RESULTS / "web_text.json"
POS = {"NOUN": "n", "VERB": "v", "ADJ": "a"}
NAMED = {"noun.person", "noun.group", "noun.location"}
Disambiguator = Callable[[str], Sequence[Record]]


class Pair(NamedTuple):
    """A word of the treebank, and the record that covers its first character."""

    sentence: ewt.WebSentence
    at: int
    record: Record | None
    is_head: bool  # its own head lies outside the record


def pairs(
    sentences: Sequence[ewt.WebSentence], disambiguate: Disambiguator
) -> Iterator[Pair]:
    for _, group in groupby(sentences, lambda sentence: sentence.document):
        document, offset = list(group), 0
        records = disambiguate("".join(f"{s.text}\n\n" for s in document))
        covering = {at: r for r in records for at in range(r.start, r.end)}
        for sentence in document:
            found = [covering.get(offset + start) for start, _ in sentence.spans]
            for at, (record, head) in enumerate(zip(found, sentence.heads)):
                yield Pair(
                    sentence, at, record, not head or found[head - 1] is not record
                )
            offset += len(sentence.text) + 2


def is_right(pair: Pair, strictly: bool = False) -> bool:
    sentence, at, record, is_head = pair
    if record is None:
        return False
    lemma, pos = sentence.lemmas[at].lower(), POS[sentence.upos[at]]
    has_lemma = lemma in (record.lemma, *re.split("[-_]", record.lemma))
    return has_lemma and (record.pos == pos or not (is_head or strictly))


def is_misread(pair: Pair) -> bool:
    key = pair.record and pair.record.sense
    return bool(key and wordnet.sense(key).synset.category not in NAMED)


def is_common_word(pair: Pair) -> bool:
    key = pair.record and pair.record.sense
    return bool(key and wordnet.sense(key).written.islower())


def share(chosen: list[Pair], test: Callable[[Pair], bool]) -> dict[str, Any]:
    """In percent, with a 95% interval that redraws whole documents."""
    found = accuracy(list(map(test, chosen)), [p.sentence.document for p in chosen])
    return {"words": len(chosen), "share": [round(100 * x, 1) for x in found]}


def score(
    sentences: Sequence[ewt.WebSentence], disambiguate: Disambiguator
) -> dict[str, Any]:
    every = list(pairs(sentences, disambiguate))
    content = [p for p in every if p.sentence.upos[p.at] in POS]
    names = [p for p in every if p.sentence.upos[p.at] == "PROPN"]
    genres = sorted({sentence.genre for sentence in sentences})
    return {
        "right": share(content, is_right),
        "right, strictly": share(content, lambda pair: is_right(pair, strictly=True)),
        **{
            f"right, {g}": share(
                [p for p in content if p.sentence.genre == g], is_right
            )
            for g in genres
        },
        "names misread": share(names, is_misread),
        "names as words": share(names, is_common_word),
    }


def main() -> None:
    results = score(ewt.sentences("test"), wsdlib.disambiguate)
    RESULTS.write_text(json.dumps(results) + "\n", encoding="utf-8")
    for name, row in results.items():
        print(
            "{:18}{:6,} words {:6} ({} to {})".format(name, row["words"], *row["share"])
        )


if __name__ == "__main__":
    main()
