"""A sense for every row: from a model, from the user's definitions, or from WordNet."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from unicodedata import normalize

import numpy as np

from wsdlib.corpora import wordnet
from wsdlib.english import targets
from wsdlib.english.lemmas import frequency, lemmatise, readings, spelling
from wsdlib.english.reader import default_reader
from wsdlib.english.tagger import WORDNET_POS
from wsdlib.english.tokens import plain
from wsdlib.errors import InputError
from wsdlib.formats.tables import Rows, Table, as_table
from wsdlib.instance import Instance
from wsdlib.own_senses.model import CLUES, Answer, SenseModel, answer, as_model
from wsdlib.own_senses.rows import BATCH, Found, find_targets, warnings
from wsdlib.probability import best, softmax
from wsdlib.progress import progress
from wsdlib.remembering import remembered
from wsdlib.senses.all_words import Word, choose_in_each, default_system
from wsdlib.senses.definitions import Definitions

COLUMNS = ("predicted_sense", "probability", "evidence", "fallback", "note")
# From some rows to an answer for each, or to the reason that there is none.
Chooser = Callable[[Sequence[Found]], list[Answer | str]]


def label(
    rows: Rows,
    target: str | None = None,
    *,
    model: SenseModel | str | Path | None = None,
    glosses: Rows | Mapping[str, str] | None = None,
    method: str = "combined",
) -> Table:
    """Every row and column, in order, with `COLUMNS` added; for WordNet, a gloss too.

    `glosses` is {sense: definition}, or a table of `sense`, `gloss` and perhaps `target`.
    """
    if model is not None and glosses is not None:
        raise InputError("Give a model or glosses, not both.")
    table, default, columns = as_table(rows), "", list(COLUMNS)
    if model is not None:
        model = as_model(model)
        choose = by_model(model)
        default = next(iter(model.classifiers)) if len(model.classifiers) == 1 else ""
    elif glosses is not None:
        choose = by_glosses(glosses)
    else:
        choose = partial(by_wordnet, method=method)
        columns.append("gloss")
    found = find_targets(table, target, default)
    firsts = progress(range(0, len(found), BATCH), "Choosing senses")
    given = [a for first in firsts for a in choose(found[first : first + BATCH])]
    cells = (_cells(a, f.note)[: len(columns)] for a, f in zip(given, found))
    result = table.extended(columns, cells)
    result.notes = warnings(table, found)
    if left := [
        n for n, f in enumerate(found) if f.instance and isinstance(given[n], str)
    ]:
        first = f"{table.place(left[0])}: {given[left[0]]}"
        result.notes.append(
            f"{len(left):,} of {len(table):,} rows have no senses to choose from ({first})"
        )
    return result


def _cells(given: Answer | str, note: str) -> list[str]:
    if isinstance(given, str):
        return ["", "", "", "true", given, ""]
    sense, probability, evidence, fallback, gloss = given
    return [sense, f"{probability:.3f}", evidence, str(fallback).lower(), note, gloss]


def row_by_row(choose: Callable[[str, Instance], Answer | str]) -> Chooser:
    return lambda rows: [choose(word, use) if use else note for word, use, note in rows]


def by_model(model: SenseModel) -> Chooser:
    classifier_of = cache(model.classifier)

    def choose(target: str, instance: Instance) -> Answer | str:
        if classifier := classifier_of(target):
            return answer(classifier, instance)
        return f"the model was not trained on {target!r}"

    return row_by_row(choose)


def by_glosses(glosses: Rows | Mapping[str, str]) -> Chooser:
    if isinstance(glosses, Mapping):
        glosses = [{"sense": sense, "gloss": gloss} for sense, gloss in glosses.items()]
    by_word = read_glosses(as_table(glosses, ("sense", "gloss")))

    @cache
    def definitions(word: tuple[str, ...]) -> Definitions | None:
        own = by_word.get(word) or by_word.get(())
        return Definitions(own, default_system().components, word) if own else None

    def choose(target: str, instance: Instance) -> Answer | str:
        if not (senses := definitions(targets.headword(target))):
            return f"there are no glosses for {target!r}"
        stems, support = senses.support(instance)
        p = softmax(senses.log_prior + support.sum(axis=0))
        k = best(p)
        lead = (support[:, k] - support.mean(axis=1)).round(6)
        clues = [
            stems[i]
            for i in np.argsort(-lead, kind="stable")[:CLUES]
            if lead[i] > lead.max() / 5 > 0
        ]
        evidence = ", ".join(clues) or "first sense listed"
        return Answer(senses.senses[k], float(p[k]), evidence, not clues)

    return row_by_row(choose)


def read_glosses(table: Table) -> dict[tuple[str, ...], dict[str, str]]:
    """The definitions of each headword; under (), those that name no target."""
    words = table.column("target") if table.has("target") else [""] * len(table)
    by_word: dict[tuple[str, ...], dict[str, str]] = {}
    for row, (sense, gloss) in enumerate(
        zip(table.column("sense"), table.column("gloss"))
    ):
        sense = " ".join(sense.split())
        if not sense or not gloss.strip():
            raise InputError(
                f"{table.place(row)}: a sense and its gloss are both needed"
            )
        # The words of a row lose their accents, so those of a gloss must too.
        gloss = re.sub(r"\w+", lambda word: plain(word[0]), normalize("NFC", gloss))
        own = by_word.setdefault(targets.headword(words[row]), {})
        own[sense] = f"{own.get(sense, '')} {gloss}"  # a second row adds to the first
    if not by_word:
        raise InputError(f"{table.name}: there are no glosses")
    return by_word


def by_wordnet(rows: Sequence[Found], method: str) -> list[Answer | str]:
    given: list[Answer | str] = [
        f"WordNet has no {target!r}" if instance else note
        for target, instance, note in rows
    ]
    asked, sentences, positions = [], [], []
    for n, (target, instance, _) in enumerate(rows):
        if instance and (entry := _entry(target, instance)):
            words = list(map(_as_word, instance.words, instance.tags))
            words[instance.position] = entry
            asked.append(n)
            sentences.append(words)
            positions.append(instance.position)
    for n, choice in zip(asked, choose_in_each(sentences, positions, method)):
        assert choice is not None  # since WordNet has the entry
        sense, probability, evidence, fallback = choice
        given[n] = Answer(sense.key, probability, evidence, fallback, sense.gloss)
    return given


@remembered
def _as_word(word: str, tag: str) -> Word:
    return Word(word, default_reader().lemma(word, tag), WORDNET_POS.get(tag, ""))


def _entry(target: str, instance: Instance) -> Word | None:
    """The target in WordNet: as tagged if it can be, or else at its commonest."""
    given, tagged = (
        targets.target_words(target),
        WORDNET_POS.get(instance.tags[instance.position]),
    )
    for words in (
        given,
        (lemmatise(given[0], "v"), *given[1:]),
        targets.headword(target),
    ):
        form = spelling("-".join(words)) or ""
        found = [
            (lemmatise(form, pos), pos)
            for pos in wordnet.PARTS_OF_SPEECH
            if readings(form, pos)
        ]
        if found:
            return Word(
                instance.word,
                *max(found, key=lambda r: (r[1] == tagged, frequency(*r))),
            )
    return None
