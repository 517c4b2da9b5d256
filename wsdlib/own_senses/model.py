"""A model of the user's own senses: a classifier for each target word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from wsdlib.all_words.methods import LINEAR
from wsdlib.base.answer import DIGITS, Answer
from wsdlib.base.batching import batches
from wsdlib.base.files import Name
from wsdlib.base.instance import Instance
from wsdlib.base.memory import seldom_collected
from wsdlib.base.progress import progress
from wsdlib.base.storage import ModelState
from wsdlib.english import reader, targets
from wsdlib.english.markup import Prose
from wsdlib.english.tags import WORDNET_POS
from wsdlib.english.tokens import Token, plain
from wsdlib.errors import InputError, warn
from wsdlib.formats import model_file
from wsdlib.formats.records import Record
from wsdlib.formats.tables import Rows
from wsdlib.own_senses import combined
from wsdlib.own_senses.combined import WordModel
from wsdlib.own_senses.glosses import Glosses, OwnGlosses
from wsdlib.own_senses.learners import (
    LinearWay,
    Way,
    restored_way,
    way_named,
)
from wsdlib.own_senses.rows import (
    BATCH,
    as_rows,
    find_labelled,
    labelled,
    lost_senses,
    spelt_as,
    warnings,
)


@dataclass(repr=False)
class SenseModel:
    """What `train` returns: a classifier for each target word, and `notes` on its rows."""

    classifiers: dict[str, WordModel]  # by target word
    notes: list[str] = field(default_factory=list)  # on the rows that it was trained on
    way: Way = field(default_factory=LinearWay)

    @property
    def method(self) -> str:
        """How it was trained: "linear" or "encoder"."""
        return self.way.method

    def classifier(self, target: str) -> WordModel | None:
        """The classifier for a target, however that is inflected."""
        wanted = targets.headword(target)
        found = (
            c for w, c in self.classifiers.items() if targets.headword(w) == wanted
        )
        return next(found, None)

    def answers(self, asked: Sequence[tuple[WordModel, Instance]]) -> list[Answer]:
        """What each of the model's classifiers says of the instance beside it."""
        described = self.way.describe([instance for _, instance in asked])
        return [
            combined.answer(self.way, c, use) for (c, _), use in zip(asked, described)
        ]

    def records(self, text: str) -> Iterator[Record]:
        """A record for each occurrence of the model's words in a text."""
        for part in batches(self._occurrences(text), BATCH):
            asked = [(self.classifiers[target], use) for target, use, *_ in part]
            for (target, use, start, end, number), given in zip(
                part, self.answers(asked)
            ):
                given = given._replace(
                    probability=round(given.probability or 0, DIGITS)
                )
                pos = WORDNET_POS.get(use.tags[use.position], "n")
                word = text[start:end]
                yield Record.of(given, word, start, end, target, pos, "", number)

    def _occurrences(self, text: str) -> Iterator[tuple[str, Instance, int, int, int]]:
        """Each one's target, context, start, end and sentence."""
        prose = Prose(text)
        for number, (tokens, words, tags) in enumerate(_tagged(prose.text), 1):
            found = [
                (span, w)
                for w in self.classifiers
                for span in targets.occurrences(tokens, w)
            ]
            for span, target in sorted(found):
                start, end = prose.span(tokens[span[0]].start, tokens[span[1] - 1].end)
                yield target, targets.instance(words, tags, span), start, end, number

    def save(self, path: Name) -> None:
        """As one .npz file, which `model=` takes in place of the model."""
        state: ModelState = {"targets": list(self.classifiers), "method": self.method}
        state |= self.way.state()
        for n, classifier in enumerate(self.classifiers.values()):
            state |= classifier.state(f"{n}_")
        model_file.save(path, "senses", state)

    @classmethod
    def load(cls, path: Name) -> Self:
        """The model that `save` wrote."""
        return model_file.restore(path, "senses", cls._from_state)

    @classmethod
    def _from_state(cls, state: ModelState) -> Self:
        way, words = restored_way(state), enumerate(state["targets"])
        return cls(
            {w: combined.restored(way, state, f"{n}_") for n, w in words}, [], way
        )

    def __repr__(self) -> str:
        words = (f"{w}: {', '.join(c.senses)}" for w, c in self.classifiers.items())
        return f"SenseModel({'; '.join(words)})"


def _tagged(text: str) -> Iterator[tuple[list[Token], list[str], list[str]]]:
    """The tokens, plain words and tags of each sentence."""
    for passage in reader.passages(targets.pieces(text)):
        sentences = [[plain(token.text) for token in s] for s in passage]
        tags = reader.default_reader().tagger.predict(sentences)
        yield from zip(passage, sentences, tags)


@seldom_collected()
def train(
    rows: Rows,
    target: str | None = None,
    seed: int = 0,
    *,
    method: str = LINEAR,
    glosses: Glosses | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    output: Name | None = None,
) -> SenseModel:
    """Learn from the rows that have a `sense`, and save the model if `output` is given.

    `method` is "linear", or "encoder", which needs far fewer labels, and a download.
    `glosses`, as in `label`, are combined with the labels.
    """
    model_file.check_output(output, rows, glosses)
    way, own = way_named(method, glosses is not None), OwnGlosses(glosses, encoding)
    table = as_rows(rows, encoding, text_column=text_column, sheet=sheet)
    found = find_labelled(table, target, own.only_word)
    words = labelled(table, found)
    defined = {w: own.of(w, way, examples.senses) for w, examples in words.items()}
    cautions = warnings(table, found) + lost_senses(table, found)
    alone = [
        f"{word} has only one sense, {examples.senses[0]!r}, so that is every answer"
        for word, examples in words.items()
        if len(set(examples.senses)) == 1 and not defined[word]
    ]
    warn(*cautions, *alone)
    model = SenseModel({}, cautions, way)
    for word, examples in progress(words.items(), "Training"):
        uses = way.describe(examples.instances)
        classifier = combined.learn(way, defined[word], uses, examples.senses, seed)
        model.classifiers[word] = classifier
        senses = classifier.senses.tolist()
        labels = Counter(spelt_as(label, senses) for label in examples.senses)
        counts = (f"{sense} {labels[sense]:,}" for sense in senses)
        model.notes.append(
            f"{word}: learnt from {len(examples.rows):,} rows ({', '.join(counts)})"
            + " and its glosses" * bool(defined[word])
        )
    for word in filter(None, own.words):
        if not model.classifier(word):
            model.classifiers[word] = combined.learn(
                way, own.of(word, way), [], [], seed
            )
            model.notes.append(f"{word}: has no labelled row, so its glosses decide")
    if output is not None:
        model.save(output)
    return model


def as_model(model: SenseModel | Name, method: str | None = None) -> SenseModel:
    """A `method` need not be given, but must be the model's own."""
    model = model if isinstance(model, SenseModel) else SenseModel.load(model)
    if method not in (None, model.method):
        raise InputError(
            f"This model is {model.method}, and keeps to that. Leave out `method=`, or "
            f"train it again with the method {method!r}."
        )
    return model
