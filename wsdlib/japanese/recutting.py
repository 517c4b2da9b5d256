"""A parsed sentence with its words cut anew: tagged and parsed again, with its answers."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from wsdlib.base.tree import Tree
from wsdlib.base.words import Word, locate
from wsdlib.formats import cuts
from wsdlib.formats.japanese_text import own_tag, universal_tag
from wsdlib.formats.merging import is_unchecked, without_arcs
from wsdlib.formats.treebank import (
    AUTO_LABEL,
    AUTO_TAG,
    BUNSETSU,
    DEPREL,
    FORM,
    HEAD,
    ID,
    LEMMA,
    UPOS,
    XPOS,
    Row,
    Sentence,
    escape,
    mark,
    record_answer,
    record_guess,
    record_label,
    seal,
    set_mark,
    tree_fault,
)
from wsdlib.japanese.default_parser import LabellingParser
from wsdlib.japanese.text_analyzer import TextAnalyzer


def recut(
    sentences: Sequence[Sentence],
    new_edges: Sequence[Collection[int]],
    analyzer: TextAnalyzer,
    model: LabellingParser,
) -> list[Sentence]:
    """New sentences. One whose words and tags were a guess is still a guess."""
    new = [without_arcs(sentence) for sentence in sentences]
    for sentence, edges in zip(new, new_edges):
        sentence.rows = cuts.recut_rows(sentence, edges)
    _describe_new_words(new, list(map(is_unchecked, sentences)), analyzer)
    head_final = not model.parser.both_sides
    given = [_carried(old.tree, s.tree, head_final) for old, s in zip(sentences, new)]
    for old, sentence, answers, tree in zip(
        sentences, new, given, model.predict(given)
    ):
        _write_arcs(sentence, old, answers, tree)
    return new


def _describe_new_words(
    sentences: list[Sentence], unchecked: list[bool], analyzer: TextAnalyzer
) -> None:
    texts = [cuts.spaced_text(sentence.rows) for sentence in sentences]
    words = [locate(t, [row[FORM] for row in s.rows]) for t, s in zip(texts, sentences)]
    found = analyzer.label(texts, words)
    columns = zip(*analyzer.columns(found))
    for sentence, is_guess, its_words in zip(sentences, unchecked, found):
        has_bunsetsu = any(mark(row, BUNSETSU) for row in sentence.rows)
        for number, (row, word) in enumerate(zip(sentence.rows, its_words), 1):
            lemma, upos, begins = next(columns)
            is_new, row[ID] = row[ID] == "_", str(number)
            if is_new:
                _describe(row, word, lemma, upos)
                set_mark(row, AUTO_TAG, None if is_guess else escape(row[XPOS]))
            if has_bunsetsu and begins and (is_new or is_guess):
                set_mark(row, BUNSETSU, begins)
        if is_guess:
            seal(sentence)


def _describe(row: Row, word: Word, lemma: str, upos: str) -> None:
    row[LEMMA], row[XPOS] = lemma or "_", own_tag(word.tag)
    row[UPOS] = upos or universal_tag(word.tag)
    set_mark(row, "Read", escape(word.reading) or None)


def _carried(old: Tree, new: Tree, head_final: bool) -> Tree:
    """The old answers, renumbered, but for those that the new words leave no room for.

    Arcs reach a split word at its first piece. Its own leaves from there too, or from the
    last piece where heads lie to the right.
    """
    before, after = cuts.edges(old.words), cuts.edges(new.words)
    first = [0, *(cuts.word_before(gap + 1, after) for gap in before[:-1])]
    last = [cuts.word_before(gap, after) for gap in before]
    heads, labels = list(new.heads), list(new.labels)
    changed = changed_words(before, after)
    order = range(len(old.words), 0, -1) if head_final else range(1, len(old.words) + 1)
    for word in sorted(order, key=lambda w: (w in changed, old.heads[w - 1] is None)):
        at, head = (last if head_final else first)[word] - 1, old.heads[word - 1]
        if heads[at] is None and head is not None:
            heads[at] = first[head]
            if first[head] == at + 1 or tree_fault(heads):
                heads[at] = None
            else:
                labels[at] = old.labels[word - 1]
        elif heads[at] is None and before[word - (not head_final)] in after:
            labels[at] = old.labels[word - 1]
    return new._replace(heads=tuple(heads), labels=tuple(labels))


def changed_words(before: Sequence[int], after: Collection[int]) -> set[int]:
    """The numbers of the old words that are split or joined."""
    kept = set(pairwise(sorted(after)))
    return {w for w, span in enumerate(pairwise(before), 1) if span not in kept}


def _write_arcs(sentence: Sentence, old: Sentence, answers: Tree, tree: Tree) -> None:
    """A head or label that was `_` gets no guess."""
    old_rows, before = old.word_rows, cuts.edges(old.words)
    for at, gap in enumerate(cuts.edges(tree.words)[1:]):
        row, was = sentence.rows[at], old_rows[cuts.word_before(gap, before) - 1]
        if was[HEAD] != "_":
            record_guess(row, tree.heads[at] or 0, tree.labels[at])
        if (head := answers.heads[at]) is not None:
            if was[DEPREL] == "_":
                row[DEPREL] = "_"
                set_mark(row, AUTO_LABEL, None)
            record_answer(row, head)
        if answers.labels[at]:
            record_label(row, answers.labels[at])
