"""A sense for every row: from a model, from the user's definitions, or from WordNet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from wsdlib.all_words.methods import DEFAULT, ENCODER, LINEAR, check_one_source, chooser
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
from wsdlib.formats.spreadsheet import Cell, as_text
from wsdlib.formats.tables import Rows, Table
from wsdlib.own_senses.answered import answered
from wsdlib.own_senses.glosses import Glosses, OwnGlosses
from wsdlib.own_senses.learners import Defined, Way, way_named
from wsdlib.own_senses.model import SenseModel, as_model
from wsdlib.own_senses.rows import (
    BATCH,
    Found,
    as_rows,
    find_targets,
    warnings,
)

T = TypeVar("T")
COLUMNS = ("predicted_sense", "probability", "evidence", "fallback", "note")
Answerer = Callable[[Sequence[Found]], list[Answer]]  # an answer for each of some rows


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
        own = OwnGlosses(glosses, encoding)
        choose = by_glosses(own, way_named(method or LINEAR, with_glosses=True))
        default = own.only_word
    else:
        choose = partial(by_wordnet, method=method or DEFAULT)
        columns.append("gloss")
    found = find_targets(table, target, default)
    given = answer_all(
        found, choose, ENCODER in (method, getattr(model, "method", None))
    )
    cells = (cells_of(a, f.note)[: len(columns)] for a, f in zip(given, found))
    notes = warnings(table, found)
    if left := [
        n for n, f in enumerate(found) if f.instance and given[n].sense is None
    ]:
        first = f"{table.place(left[0])}: {given[left[0]].evidence}"
        notes.append(
            f"{len(left):,} of {len(table):,} rows have no senses to choose from ({first})"
        )
    return answered(rows, table, columns, cells, notes, inputs=(model, glosses))


def answer_all(found: Sequence[Found], choose: Answerer, is_slow: bool) -> list[Answer]:
    parts = progress(list(batches(found, BATCH)), "Choosing senses", slow=is_slow)
    return [answer for part in parts for answer in choose(part)]


def cells_of(given: Answer, note: str) -> list[str]:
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


def by_glosses(glosses: OwnGlosses, way: Way) -> Answerer:
    def choose(asked: list[tuple[Defined, Instance]]) -> list[Answer]:
        described: list[Any] = way.describe([use for _, use in asked])
        return [own.answer(use) for (own, _), use in zip(asked, described)]

    definitions = cache(partial(glosses.of, way=way))
    return word_by_word(definitions, choose, "there are no glosses for")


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
