"""A table whose senses are being labelled: its questions, answers and history."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from wsdlib.all_words.methods import LINEAR
from wsdlib.base.checks import whole_number
from wsdlib.base.files import Name
from wsdlib.base.memory import seldom_collected
from wsdlib.english import targets
from wsdlib.errors import FileChanged, InputError
from wsdlib.evaluation import Estimate, accuracy
from wsdlib.formats.table_file import TableFile
from wsdlib.formats.tables import Table
from wsdlib.own_senses import asking
from wsdlib.own_senses.glosses import Glosses, OwnGlosses
from wsdlib.own_senses.learners import way_named
from wsdlib.own_senses.pool_word import PoolWord
from wsdlib.own_senses.rows import Sought, check_count, lot, sought, spelt_as

MOST_QUESTIONS = 2000  # at a time
FEWEST_TESTS = 5  # for a score


class RowQuestion(NamedTuple):
    """Which sense has `target`, which stands at the characters `span` of `text`?"""

    row: int  # from 0
    place: str
    text: str
    target: str
    span: tuple[int, int]
    candidates: list[tuple[str, float]]  # the model's guesses; none for a random row
    reason: str  # why this row
    senses: list[str]  # all that the word has so far
    use: Sought  # by which the row is found again, even after sorting


class RowDeed(NamedTuple):
    question: RowQuestion
    before: str | None  # the row's sense; None if it was skipped
    after: str = ""


class SensePool:
    """A table to label. Each answer is saved in its column `sense`, from which it resumes.

    It asks first for typical rows and then for doubtful ones, with random ones between
    them on which to score the model. Others' edits of the file are taken up.
    """

    @seldom_collected()
    def __init__(
        self,
        path: Name,
        target: str | None = None,
        *,
        method: str = LINEAR,
        glosses: Glosses | None = None,
        seed: int = 0,
        text_column: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self.file = TableFile(
            path, text_column=text_column, sheet=sheet, encoding=encoding
        )
        self._target, self._seed = target, whole_number("seed", seed)
        self._glosses = OwnGlosses(glosses, encoding)
        self._way = way_named(method, glosses is not None)
        self._words: dict[tuple[str, ...], PoolWord] = {}
        self._history: list[RowDeed] = []
        self._table: Table | None = None
        self._catch_up()
        if not any(word.has_uses() for word in self._words.values()):
            raise InputError(f"{self.file.name}: no row has its target in its text")

    @property
    def annotated(self) -> int:
        """How many rows have a sense."""
        self._catch_up()
        return len(self._senses) - self._senses.count("")

    @seldom_collected()
    def questions(self, count: int = 1) -> list[RowQuestion]:
        """The rows whose labels are most worth having. None once all are done."""
        if whole_number("the number of questions", count) > MOST_QUESTIONS:
            raise InputError(
                f"At most {MOST_QUESTIONS:,} rows are suggested at a time."
            )
        self._catch_up()
        turns = (self._turns(word, count) for word in self._words.values())
        chosen = merge(*turns, key=lambda turn: turn[0])
        return list(islice((asked for _, asked in chosen if asked), count))

    def _turns(
        self, word: PoolWord, count: int
    ) -> Iterator[tuple[int, RowQuestion | None]]:
        """Words take turns, ten labels at a time. None is read before its turn comes."""
        yield len(word.labels) // asking.FIRST, None
        for done, (n, reason) in enumerate(word.questions(count), len(word.labels)):
            row = self._rows[n][0]
            # A guess on show would sway the very labels that the model is scored by.
            guesses = [] if reason == asking.RANDOM else word.guesses(n)
            use, place = self._uses[row], self.file.table.place(row)
            about = use.text, use.target, word.span(n), guesses, reason, [*word.senses]
            yield done // asking.FIRST, RowQuestion(row, place, *about, use)

    def answer(self, question: RowQuestion, sense: str) -> str:
        """Give the row this sense, which may be new, and save. Returns it as saved."""
        if not isinstance(sense, str | int) or not (
            name := " ".join(str(sense).split())
        ):
            raise InputError(f"a sense is a name, such as 'money', not {sense!r}")
        row, word = self._locate(question), self._word(question.use)
        name, before = spelt_as(name, word.senses), self._senses[row]
        check_count(self.file.table, word.name, len({*word.senses, name}))
        own = [d.after for d in self._history if d.question.use == question.use]
        if before not in ("", name, *own):
            raise FileChanged(
                f"{self.file.table.place(row)}: something else has given this row the "
                f"sense {before!r}, so this answer was not saved"
            )
        self._save(row, name, "this answer was not saved")
        self._history.append(RowDeed(question, before, name))
        return name

    def skip(self, question: RowQuestion) -> None:
        """Do not ask about this row again, until the file is next opened."""
        self._locate(question)
        self._word(question.use).skipped.add(self._lot(question.use))
        self._history.append(RowDeed(question, None))

    def undo(self) -> RowQuestion:
        """Take back the last answer or skip. Returns its question."""
        if not self._history:
            raise InputError("there is nothing to undo")
        question, before, after = self._history[-1]
        try:
            row = self._locate(question)
            if before is None:
                self._word(question.use).skipped.discard(self._lot(question.use))
            elif self._senses[row] == after:
                self._save(row, before, "that answer was not undone")
            else:
                raise FileChanged(
                    f"{self.file.name}: something else has changed that answer since"
                )
        except FileChanged:
            self._history.pop()
            raise
        self._history.pop()
        return question

    def score(self) -> Estimate | None:
        """The accuracy on random rows, of a model that learnt from all the other labels."""
        right = self._tested()
        return accuracy(right) if len(right) >= FEWEST_TESTS else None

    def status(self) -> str:
        """How far the work has come, and how good it has made the model."""
        done, right = (
            f"{self.annotated:,} of {len(self._uses):,} rows labelled.",
            self._tested(),
        )
        if len(right) < FEWEST_TESTS:
            return f"{done} A score needs {FEWEST_TESTS} random rows, and has {len(right)}."
        value, low, high = accuracy(right)
        return (
            f"{done} Right on {sum(right):,} of {len(right):,} random rows that it did not "
            f"learn from: {value:.0%} (95% interval {low:.0%} to {high:.0%})."
        )

    def __repr__(self) -> str:
        return f"SensePool({self.file.name}: {self.status()})"

    @seldom_collected()
    def _tested(self) -> list[bool]:
        self._catch_up()
        return [right for word in self._words.values() for right in word.tested()]

    def _lot(self, use: Sought) -> int:
        return lot((use.text, targets.headword(use.target), use.start), self._seed)

    def _word(self, use: Sought) -> PoolWord:
        return self._words[targets.headword(use.target)]

    def _locate(self, question: RowQuestion) -> int:
        """Its row as the file now stands; of several copies, a labelled one."""
        if not isinstance(question, RowQuestion):
            raise InputError("give one question, such as pool.questions()[0]")
        self._catch_up()
        if not (rows := self._rows.get(self._lot(question.use))):
            raise FileChanged(f"{self.file.name} does not have that question's row")
        return next((row for row in rows if self._senses[row]), rows[0])

    def _save(self, row: int, sense: str, otherwise: str) -> None:
        table, use = self.file.table, self._uses[row]
        cell = table.rows[row][table.position("sense")] if table.has("sense") else ""
        seen = {table.text_column: use.text, "sense": cell}
        if not self.file.replace(row, seen, {"sense": sense}):
            raise FileChanged(
                f"{self.file.name}: something else has changed that row, so {otherwise}"
            )
        if self.file.table is table:
            self._senses[row] = sense
            self._word(use).label(self._lot(use), sense)

    def _catch_up(self) -> None:
        self.file.refresh()
        if (table := self.file.table) is self._table:
            return
        uses = sought(table, self._target, self._glosses.only_word)
        cells = table.column("sense") if table.has("sense") else [""] * len(table)
        senses = [" ".join(cell.split()) for cell in cells]
        rows: dict[int, list[int]] = {}
        by_word: dict[tuple[str, ...], dict[int, tuple[Sought, str]]] = {}
        headwords = {word: targets.headword(word) for word in {u.target for u in uses}}
        for row, (use, sense) in enumerate(zip(uses, senses)):
            n = lot((use.text, headwords[use.target], use.start), self._seed)
            rows.setdefault(n, []).append(row)
            own = by_word.setdefault(headwords[use.target], {})
            if n not in own or sense and not own[n][1]:
                own[n] = use, sense
        words = {}
        for key, own in by_word.items():
            name = next(iter(own.values()))[0].target
            word = self._words.get(key) or PoolWord(
                name, self._way, self._glosses, self._seed
            )
            word.take(own)
            check_count(table, name, len(word.senses))
            words[key] = word
        self._table, self._uses, self._senses = table, uses, senses
        self._rows, self._words = rows, words
