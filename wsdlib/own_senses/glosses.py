"""The user's definitions of senses, from a table or a dict."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from unicodedata import normalize

from wsdlib.english import targets
from wsdlib.english.tokens import plain
from wsdlib.errors import InputError
from wsdlib.formats.tables import Rows, Table, as_table
from wsdlib.own_senses.learners import Defined, Way
from wsdlib.own_senses.rows import check_count, one_spelling, spelt_as

Glosses = Rows | Mapping[str, str] | Mapping[str, Mapping[str, str]]


class OwnGlosses:
    """There may be none. `words` are the targets that they name."""

    def __init__(self, glosses: Glosses | None, encoding: str | None = None) -> None:
        self._by_word, self.words = {}, []
        if glosses is not None:
            table = _gloss_table(glosses, encoding)
            self._by_word = read_glosses(table)
            named = table.column("target") if table.has("target") else []
            self.words = list(dict.fromkeys(word.strip() for word in named))

    @property
    def only_word(self) -> str:
        return self.words[0] if len(self.words) == 1 else ""

    def texts(self, target: str) -> dict[str, str]:
        return self._by_word.get(targets.headword(target)) or self._by_word.get((), {})

    def of(self, target: str, way: Way, labels: Iterable[str] = ()) -> Defined | None:
        """Refused if they name none of the senses that the `labels` do."""
        own, labelled = self.texts(target), sorted(set(labels))
        if not own:
            return None
        if labelled and not any(spelt_as(label, own) in own for label in labelled):
            raise InputError(
                f"The labels of {target!r} ({', '.join(labelled[:5])}) and its glosses "
                f"({', '.join([*own][:5])}) share no sense. Give the senses the same names."
            )
        return way.define(own, targets.headword(target))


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
