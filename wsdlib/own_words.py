"""Training an analyzer on your own files, and scoring one file's words against another."""

import os
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import numpy as np

from wsdlib.base.files import Name
from wsdlib.base.memory import seldom_collected
from wsdlib.base.words import BOUNDARY, INSIDE, Annotation, Word
from wsdlib.default_analyzer import (
    borrow_labels,
    completed,
    fit_with_progress,
    load_analyzer,
)
from wsdlib.errors import InputError, warn
from wsdlib.evaluation.counts import Counts
from wsdlib.evaluation.word_scores import count_words, spans
from wsdlib.formats import conllu, kytea, model_file
from wsdlib.formats.text import (
    JAPANESE,
    agreeing,
    name_of,
    read_text,
)
from wsdlib.japanese.default_lexicon import default_lexicon
from wsdlib.japanese.lessons import read_lessons
from wsdlib.japanese.text_analyzer import TextAnalyzer
from wsdlib.languages.juman_tags import COMMON_NOUN
from wsdlib.pointwise.analyzer import Analyzer

Placed = list[tuple[int, Word]]  # words with their line numbers


@seldom_collected()
def train(
    full: Name | Iterable[Name] = (),
    partial: Name | Iterable[Name] = (),
    *,
    start_from: Analyzer | Name | None = None,
    word_list: bool = True,
    encoding: str | None = None,
    output: Name | None = None,
) -> tuple[TextAnalyzer, list[str]]:
    """An analyzer from CoNLL-U or KyTea's formats, and notes on what it learned from.

    `start_from` is left as it is. The analyzer is also saved, if `output` names a file.
    """
    full, partial = _names(full), _names(partial)
    if not full and not partial:
        raise InputError("Give a fully annotated file, or `partial=`, or both.")
    if start_from and not word_list:
        raise InputError(
            "With `start_from=`, the word list is that of the old analyzer."
        )
    model_file.check_output(output, *full, *partial, start_from)
    files = [read_lessons(path, False, encoding) for path in full]
    files += [read_lessons(path, True, encoding) for path in partial]
    lessons = [lesson for its_lessons, _ in files for lesson in its_lessons]
    sentences = [lesson.annotation for lesson in lessons]
    marks = "".join(sentence.marks for sentence in sentences)
    words = [word for sentence in sentences for word in sentence.words]
    notes = [
        f"Trained on {marks.count(BOUNDARY) + marks.count(INSIDE):,} marked gaps, "
        f"{sum(bool(word.tag) for word in words):,} tags and "
        f"{sum(bool(word.reading) for word in words):,} readings.",
        *(note for _, note in files if note),
    ]
    if not (start_from or partial or words) and word_list:
        start_from = "default"
        notes.append(
            "A pool's decided gaps only correct, so this starts from the default."
        )
    if start_from:
        analyzer = (
            completed(deepcopy(start_from))
            if isinstance(start_from, Analyzer)
            else load_analyzer(start_from)
        )
        known = analyzer.tagger.tag_set
        if new := sorted({w.tag for w in words if w.tag and w.tag not in known}):
            notes.append(
                "Tags that the old analyzer did not have, and a parser trained on its "
                f"tags will not know: {', '.join(new[:5])}{', …' * (len(new) > 5)}"
            )
            warn(notes[-1])
    elif BOUNDARY in marks and INSIDE in marks:
        analyzer = TextAnalyzer(default_lexicon() if word_list else None)
    else:
        raise InputError(
            "a new analyzer needs gaps that are boundaries and gaps that are not. "
            "Annotate more, or start from the default analyzer."
        )
    if any(word.tag == COMMON_NOUN for word in words):
        borrow_labels(analyzer)  # a few lemmas or bunsetsu then add to the default's
    fit_with_progress(analyzer, lessons)
    if output is not None:
        model_file.save(output, "analyzer", analyzer.state())
    return analyzer, notes


def _names(given: Name | Iterable[Name]) -> list[Name]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    names: list[Any] = list(given) if several else [given]  # type: ignore[arg-type]
    if not all(isinstance(name, str | os.PathLike) for name in names):
        raise InputError("Annotations are given as a file's name, or a list of names.")
    return names


def evaluate(
    gold: Name, predicted: Name, encoding: str | None = None
) -> dict[str, Counts]:
    """Counts for words, and with each label that the gold file gives.

    The files are in KyTea's full format or CoNLL-U. They must hold the same characters,
    but may differ in white space and in where sentences end.
    """
    placed = _words(gold, encoding), _words(predicted, encoding)
    texts = ["".join(word.form for _, word in words) for words in placed]
    if texts[0] != texts[1]:
        agreed = agreeing(*texts)
        places = (
            f"{name_of(path)}, line {_line(words, agreed)} has {text[agreed:][:10]!r}"
            for path, words, text in zip((gold, predicted), placed, texts)
        )
        raise InputError("the texts differ: " + ", but ".join(places))
    truth, ours = ([word for _, word in words] for words in placed)
    scores = {"word": count_words([truth], [ours])}
    for label in ("tag", "reading"):
        if any(getattr(word, label) for word in truth):
            scores[f"word and {label}"] = _count_labelled(truth, ours, label)
    return scores


def _count_labelled(truth: list[Word], ours: list[Word], label: str) -> Counts:
    """Where the gold file gives no label, there is nothing to be right or wrong about."""
    judged = [bool(getattr(word, label)) for word in truth for _ in word.form]
    gold, predicted = (
        {span for span in spans(words, label) if judged[span[0] - 1]}
        for words in (truth, ours)
    )
    return Counts(*np.array([[len(gold & predicted)], [len(predicted)], [len(gold)]]))


def _words(path: Name, encoding: str | None) -> Placed:
    text, name = read_text(path, encoding, JAPANESE), name_of(path)
    if conllu.is_conllu(path, text):
        sentences = [
            (
                s.line,
                Annotation.full(s.words, [t.strip("_") for t in s.tags], s.readings),
            )
            for s in conllu.scan(text, name)
        ]
    else:
        # Cut at white space inside a word, as the words of CoNLL-U are.
        sentences = [
            (
                line,
                Annotation.full(*zip(*((w.form, w.tag, w.reading) for w in s.words))),
            )
            for line, s in kytea.scan(text, name)
            if s.words
        ]
    if words := [(line, word) for line, s in sentences for word in s.words]:
        return words
    raise InputError(f"{name}: there are no words")


def _line(words: Placed, offset: int) -> int:
    for line, word in words:
        offset -= len(word.form)
        if offset < 0:
            return line
    return words[-1][0]
