"""What the gaps that a person has decided mean for the other sentences of a pool.

Where the same string stands as whole words, it is cut in the same way. But hiragana is
mostly grammar, which turns on the context (でも is one word or two), and a person may
have cut a string in two ways. There the analyzer judges, once it has learnt those gaps.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from wsdlib.base.tree import Tree
from wsdlib.formats import cuts
from wsdlib.formats.merging import is_unchecked
from wsdlib.formats.treebank import Sentence
from wsdlib.japanese.lessons import decided_annotation
from wsdlib.japanese.recutting import changed_words
from wsdlib.japanese.text_analyzer import TextAnalyzer, TextSegmenter

_GRAMMAR = re.compile("[ぁ-ゖー、。]+")


class Precedent(NamedTuple):
    """The word around a decided gap, or the two words at it. Gaps count from its start."""

    string: str
    gap: int
    is_cut: bool


def precedents(sentence: Sentence) -> Iterator[Precedent]:
    for gap in sorted(cuts.decided_gaps(sentence)):
        edges = cuts.edges(sentence.words)
        start = edges[cuts.word_before(gap, edges) - 1]
        end = edges[cuts.word_before(gap + 1, edges)]
        string = cuts.characters(sentence.words)[start:end]
        yield Precedent(string, gap - start, gap in edges)


def to_follow(
    sentences: Sequence[Sentence], trees: Sequence[Tree], analyzer: TextAnalyzer
) -> dict[int, set[int]]:
    """New edges for the sentences whose words are guesses, and should change."""
    decided = list(filter(cuts.decided_gaps, sentences))
    known = sorted(
        {p for sentence in decided for p in precedents(sentence)}, key=_order
    )
    ways = Counter(
        string for string, _ in {(p.string, p.is_cut * p.gap) for p in known}
    )
    rules = {s for s, n in ways.items() if n == 1 and not _GRAMMAR.fullmatch(s)}
    edges, doubts = {}, {}
    for index, tree in enumerate(trees if known else ()):
        text = cuts.characters(tree.words)
        if held := [p for p in known if p.string in text]:
            edges[index], doubts[index] = _by_rule(text, tree, held, rules)
    if doubtful := [index for index in doubts if doubts[index]]:
        texts = [cuts.spaced_text(sentences[index].word_rows) for index in doubtful]
        for index, words in zip(doubtful, _taught(analyzer, decided).predict(texts)):
            edges[index] ^= doubts[index] & (edges[index] ^ set(cuts.edges(words)))
    allowed = ((i, _allowed(sentences[i], trees[i], new)) for i, new in edges.items())
    return {index: new for index, new in allowed if new}


def _order(precedent: Precedent) -> tuple[int, Precedent]:
    """A longer string comes later, and so has the last word."""
    return len(precedent.string), precedent


def _by_rule(
    text: str, tree: Tree, held: list[Precedent], rules: set[str]
) -> tuple[set[int], set[int]]:
    """The new edges, and the gaps that still differ from a precedent."""
    edges, doubts = set(cuts.edges(tree.words)), set[int]()
    for string, gap, is_cut in held:
        for start, end in (m.span() for m in re.finditer(re.escape(string), text)):
            if string in rules and {start, end} <= edges:
                edges -= set(range(start + 1, end))
                edges |= {start + gap} if is_cut else set()
                doubts -= set(range(start, end))
            elif (start + gap in edges) != is_cut:
                doubts.add(start + gap)
    return edges, doubts


def _taught(analyzer: TextAnalyzer, decided: list[Sentence]) -> TextSegmenter:
    """As `train analyzer` would make it."""
    segmenter = deepcopy(analyzer.segmenter, {id(analyzer.lexicon): analyzer.lexicon})
    return segmenter.fit(list(map(decided_annotation, decided)))


def _allowed(sentence: Sentence, tree: Tree, edges: set[int]) -> set[int] | None:
    """Nothing of a person's is changed unseen: no gap, no tag, no word with an answer."""
    before = cuts.edges(tree.words)
    if edges == set(before) or not is_unchecked(sentence):
        return None
    fixed = cuts.decided_gaps(sentence) | cuts.spaced_gaps(sentence)
    edges = edges - fixed | fixed.intersection(before)
    arcs = enumerate(zip(tree.heads, tree.labels), 1)
    answered = {w for w, (head, label) in arcs if head is not None or label}
    changed = changed_words(before, edges)
    return edges if changed and changed.isdisjoint({*answered, *tree.heads}) else None
