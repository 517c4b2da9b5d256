"""A sense for every row: from a model, from the user's definitions, or from WordNet."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, TypeVar
from unicodedata import normalize

from wsdlib.all_words.methods import DEFAULT, ENCODER, check_one_source, chooser
from wsdlib.base.answer import Answer
from wsdlib.base.batching import batches
from wsdlib.base.files import Name
from wsdlib.base.instance import Instance
from wsdlib.base.memory import REMEMBERED, seldom_collected
from wsdlib.base.progress import progress
from wsdlib.corpora import wordnet
from wsdlib.corpora.lemmas import frequency, lemmatise, readings, spelling
from wsdlib.english import targets
from wsdlib.english.reader import default_reader
from wsdlib.english.tags import WORDNET_POS
from wsdlib.english.terms import TaggedWord
from wsdlib.english.tokens import plain
from wsdlib.errors import InputError
from wsdlib.formats.spreadsheet import Cell, as_text
from wsdlib.formats.tables import Rows, Table, as_table
from wsdlib.own_senses.answered import answered
from wsdlib.own_senses.definitions import Definitions
from wsdlib.own_senses.encoded_definitions import EncodedDefinitions
from wsdlib.own_senses.model import SenseModel, as_model
from wsdlib.own_senses.rows import (
    BATCH,
    Found,
    as_rows,
    check_count,
    find_targets,
    one_spelling,
    warnings,
)

T = TypeVar("T")
COLUMNS = ("predicted_sense", "probability", "evidence", "fallback", "note")
Answerer = Callable[[Sequence[Found]], list[Answer]]  # an answer for each of some rows

Glosses = Rows | Mapping[str, str] | Mapping[str, Mapping[str, str]]


@seldom_collected()
def label(
    rows: Rows | Iterable[str | None],
    target: str | None = None,
    *,
    model: SenseModel | Name | None = None,
    glosses: Glosses | None = None,
    method: str | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table | Any:
    """Every row and column, in order, with `COLUMNS` added; for WordNet, a gloss too.

    `glosses` is {sense: definition}, {target: {sense: definition}}, or a table of
    `sense`, `gloss` and perhaps `target`. A data frame comes back as a new data frame,
    and anything else as a `Table`.
    """
    check_one_source(method, model, glosses)
    table = as_rows(rows, encoding, text_column=text_column, sheet=sheet)
    default, columns = "", list(COLUMNS)
    if model is not None:
        model = as_model(model, method)
        choose = by_model(model)
        default = next(iter(model.classifiers)) if len(model.classifiers) == 1 else ""
    elif glosses is not None:
        definitions = _gloss_table(glosses, encoding)
        choose = by_glosses(definitions, method)
        words = set(definitions.column("target") if definitions.has("target") else ())
        default = words.pop() if len(words) == 1 else ""
    else:
        choose = partial(by_wordnet, method=method or DEFAULT)
        columns.append("gloss")
    is_slow = ENCODER in (method, getattr(model, "method", None))
    found = find_targets(table, target, default)
    parts = progress(list(batches(found, BATCH)), "Choosing senses", slow=is_slow)
    given = [a for part in parts for a in choose(part)]
    cells = (_cells(a, f.note)[: len(columns)] for a, f in zip(given, found))
    notes = warnings(table, found)
    if left := [
        n for n, f in enumerate(found) if f.instance and given[n].sense is None
    ]:
        first = f"{table.place(left[0])}: {given[left[0]].evidence}"
        notes.append(
            f"{len(left):,} of {len(table):,} rows have no senses to choose from ({first})"
        )
    return answered(rows, table, columns, cells, notes, inputs=(model, glosses))


def _cells(given: Answer, note: str) -> list[str]:
    sense, p, evidence, fallback, _, gloss, _ = given
    if sense is None or p is None:
        return ["", Cell(""), "", Cell("true", True), evidence, ""]
    chance, flag = Cell(f"{p:.3f}", round(p, 3)), Cell(as_text(fallback), fallback)
    return [sense, chance, evidence, flag, note, gloss or ""]


def word_by_word(
    chooser_for: Callable[[str], T | None],
    choose: Callable[[list[tuple[T, Instance]]], list[Answer]],
    lacking: str,
) -> Answerer:
    """Rows are answered all at once, each by what `chooser_for` has for its target."""

    def answer(rows: Sequence[Found]) -> list[Answer]:
        asked = {
            n: (own, use)
            for n, (word, use, *_) in enumerate(rows)
            if use and (own := chooser_for(word))
        }
        given = dict(zip(asked, choose(list(asked.values()))))
        return [
            given.get(n) or Answer.none(f"{lacking} {word!r}" if use else note)
            for n, (word, use, note, _) in enumerate(rows)
        ]

    return answer


def by_model(model: SenseModel) -> Answerer:
    lacking = "the model was not trained on"
    return word_by_word(cache(model.classifier), model.answers, lacking)


def _gloss_table(glosses: Any, encoding: str | None) -> Table:
    if isinstance(glosses, Mapping) or getattr(glosses, "ndim", 0) == 1:  # or a Series
        nested = [isinstance(value, Mapping) for _, value in glosses.items()]
        by_target = glosses if nested and all(nested) else {"": glosses}
        glosses = [
            {"target": target, "sense": sense, "gloss": gloss}
            for target, senses in by_target.items()
            for sense, gloss in senses.items()
        ]
        if not all(isinstance(row["gloss"], str) for row in glosses):
            raise InputError(
                "`glosses=` is {sense: definition} or {target: {sense: definition}}, "
                "and each definition is one string."
            )
    return as_table(glosses, ("sense", "gloss"), encoding)


def by_glosses(glosses: Table, method: str | None) -> Answerer:
    by_word = read_glosses(glosses)
    kind: Any = EncodedDefinitions if method == ENCODER else Definitions

    @cache
    def definitions(target: str) -> Any:
        word = targets.headword(target)
        own = by_word.get(word) or by_word.get(())
        return kind(own, word) if own else None

    return word_by_word(definitions, kind.answers, "there are no glosses for")


def read_glosses(table: Table) -> dict[tuple[str, ...], dict[str, str]]:
    """The definitions of each headword; under (), those that name no target."""
    words = table.column("target") if table.has("target") else [""] * len(table)
    senses = [" ".join(cell.split()) for cell in table.column("sense")]
    glosses = table.column("gloss")
    rows_of: dict[tuple[str, ...], list[int]] = {}
    for row, target in enumerate(words):
        if not senses[row] or not glosses[row].strip():
            raise InputError(
                f"{table.place(row)}: a sense and its gloss are both needed"
            )
        rows_of.setdefault(targets.headword(target), []).append(row)
    if not rows_of:
        raise InputError(f"{table.name}: there are no glosses")
    by_word: dict[tuple[str, ...], dict[str, str]] = {word: {} for word in rows_of}
    for word, rows in rows_of.items():
        own = by_word[word]
        for row, sense in zip(rows, one_spelling([senses[row] for row in rows])):
            # The words of a row lose their accents, so those of a gloss must too.
            gloss = re.sub(
                r"\w+", lambda w: plain(w[0]), normalize("NFC", glosses[row])
            )
            # A second row adds to the first.
            own[sense] = f"{own.get(sense, '')} {gloss}"
        check_count(table, " ".join(word) or "the word", len(own))
    return by_word


def by_wordnet(rows: Sequence[Found], method: str) -> list[Answer]:
    given = [
        Answer.none(f"WordNet has no {target!r}" if instance else note)
        for target, instance, note, _ in rows
    ]
    asked, sentences, positions = [], [], []
    for n, (target, instance, *_) in enumerate(rows):
        if instance and (entry := _entry(target, instance)):
            texts = default_reader().tagger.recased(instance.words)
            words = list(map(_as_word, texts, instance.tags))
            words[instance.position] = replace(entry, text=texts[instance.position])
            asked.append(n)
            sentences.append(words)
            positions.append(instance.position)
    answers = chooser(method).choose_in_each(sentences, positions, method)
    for n, chosen in zip(asked, answers):
        given[n] = chosen
    return given


@lru_cache(REMEMBERED)
def _as_word(word: str, tag: str) -> TaggedWord:
    return TaggedWord(
        word, default_reader().lemmatiser.alone(word, tag), WORDNET_POS.get(tag, "")
    )


def _entry(target: str, instance: Instance) -> TaggedWord | None:
    """The target in WordNet: as tagged if it can be, or else at its commonest."""
    given, tag = targets.target_words(target), instance.tags[instance.position]
    tagged = "n" if tag == "NAME" else WORDNET_POS.get(tag)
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
            return TaggedWord(
                instance.word,
                *max(found, key=lambda r: (r[1] == tagged, frequency(*r))),
            )
    return None
