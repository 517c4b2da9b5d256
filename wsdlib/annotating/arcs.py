"""Giving a word its head or label, and taking that back."""

import unicodedata

from wsdlib.base.tree import Tree
from wsdlib.errors import FileChanged, InputError
from wsdlib.formats.merging import copy_arc
from wsdlib.formats.treebank import (
    HEAD,
    Sentence,
    given_label,
    record_answer,
    record_guess,
    record_label,
    tree_fault,
)
from wsdlib.japanese.default_parser import LabellingParser
from wsdlib.pointwise.labels import ROOT


def objection(tree: Tree, word: int, head: int) -> str:
    """Why the word cannot have this head, or nothing."""
    heads = list(tree.heads)
    if head not in range(len(heads) + 1):
        return f"a head is a word's number, from 1 to {len(heads)}, or 0 for the root"
    if head == word:
        return "a word cannot be its own head"
    heads[word - 1] = head
    fault = tree_fault(heads)
    return f"with that answer, {fault[1]}" if fault else ""


def with_head(
    sentence: Sentence, word: int, head: int, model: LabellingParser
) -> Sentence:
    answered = sentence.copy()
    record_answer(answered.word_rows[word - 1], head)
    if tree_fault(list(answered.heads)):
        _guess_again(answered, model)
    return answered


def with_label(sentence: Sentence, word: int, label: str) -> Sentence:
    name = (
        unicodedata.normalize("NFKC", label).strip() if isinstance(label, str) else ""
    )
    if name in ("", "_") or " " in name or not name.isprintable():
        raise InputError(f"a label is one word, such as conj, not {label!r}")
    head = sentence.heads[word - 1]
    if head is not None and (name == ROOT) != (head == 0):
        raise InputError("the root, and no other word, has the label root")
    labelled = sentence.copy()
    record_label(labelled.word_rows[word - 1], name)
    return labelled


def as_number(head: object) -> int:
    """`input()` gives text, and a Japanese keyboard may type ８ for 8."""
    typed = unicodedata.normalize("NFKC", str(head)).strip().removesuffix(".0")
    if not typed.removeprefix("-").isdecimal() or len(typed) > 9:
        raise InputError(f"a head is a word's number, or 0 for the root, not {head!r}")
    return int(typed)


def taken_back(
    now: Sentence, word: int, before: Sentence, after: Sentence, model: LabellingParser
) -> Sentence:
    """The sentence without one answer, but with whatever others have added since."""
    if now == after:
        return before
    restored = now.copy()
    row = restored.word_rows[word - 1]
    label = given_label(row)
    copy_arc(before.word_rows[word - 1], row)
    if label:
        record_label(row, label)
    if tree_fault(list(restored.tree.heads)):
        raise FileChanged(f"{now.place(word)}: the earlier head no longer fits")
    if tree_fault(list(restored.heads)):
        _guess_again(restored, model)
    return restored


def _guess_again(sentence: Sentence, model: LabellingParser) -> None:
    """An answer has left old guesses in a cycle. A head that was `_` stays so."""
    tree = model.predict([sentence.tree])[0]
    for row, head, label in zip(sentence.word_rows, tree.heads, tree.labels):
        if row[HEAD] != "_":
            record_guess(row, head or 0, label)
