"""A file of sentences, the parser that learns from it, and the history for undo."""

from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from wsdlib.annotating import arcs, words
from wsdlib.annotating.conventions import convention_of
from wsdlib.annotating.question import Question
from wsdlib.base.files import Name
from wsdlib.base.memory import seldom_collected
from wsdlib.base.tree import Tree
from wsdlib.base.tree_checks import check_tags, points_left
from wsdlib.errors import FileChanged, InputError, warn
from wsdlib.formats.conllu import Sentences
from wsdlib.formats.cuts import decided_gaps
from wsdlib.formats.pool_file import Changes, PoolFile
from wsdlib.formats.treebank import Sentence
from wsdlib.japanese.default_parser import LabellingParser
from wsdlib.japanese.pipeline import naming
from wsdlib.japanese.shortlist import Place, Shortlist
from wsdlib.japanese.text_analyzer import TextAnalyzer
from wsdlib.parsing import AnalyzerName, ModelName, as_analyzer, as_model

CANDIDATES = 5
LEFTWARD = (
    "That arc points left, so the parser now looks both ways. Undo it if not meant."
)


class Deed(NamedTuple):
    """Something to undo: a head, a label, words cut anew, or a skip, with no changes."""

    question: Question
    changes: Changes
    is_head: bool = False


class Pool:
    """A file to annotate. It is saved at every answer, and holds all there is to resume.

    Whatever an editor or another annotator saves in it meanwhile is taken up.
    `analyzer` tags the words that are split or joined.
    """

    def __init__(
        self,
        path: Name,
        model: ModelName = None,
        encoding: str | None = None,
        analyzer: AnalyzerName = None,
    ) -> None:
        self.file = PoolFile(path, encoding)
        self.path, self.model = self.file.path, as_model(model)
        self._skipped: set[Place] = set()
        self._history: list[Deed] = []
        self._shortlist: Shortlist
        self._analyzer = analyzer and as_analyzer(analyzer)
        self.followed = 0  # how many other sentences the last split or join changed
        self.sentences = Sentences()
        self._catch_up()

    @property
    def annotated(self) -> int:
        """How many words have a head that is not a guess."""
        self._catch_up()
        return sum(len(tree.heads) - tree.heads.count(None) for tree in self._trees)

    def status(self) -> str:
        """The progress so far, in a line."""
        annotated, size = self.annotated, sum(len(t.words) for t in self._trees)
        return f"{annotated:,} of {size:,} heads annotated"

    @property
    def convention(self) -> str:
        """How heads are to be chosen, which is as its parser was taught to."""
        return convention_of(self.model.parser)

    @property
    def labels(self) -> list[str]:
        """Those that the model knows, and those that are annotated."""
        given = {label for tree in self._trees for label in tree.labels if label}
        return sorted(given.union(self.model.labeller.labels))

    @cached_property
    def analyzer(self) -> TextAnalyzer:
        return as_analyzer(self._analyzer)

    def questions(self, count: int = 1) -> list[Question]:
        """The words of highest entropy, the worst first. None once all are done."""
        if not isinstance(count, int | np.integer) or count < 0:
            raise InputError(f"the number of questions cannot be {count!r}")
        self._catch_up()
        return [self._question(*found) for found in self._shortlist.worst(count)]

    def question(self, index: int, word: int) -> Question:
        """About any word, annotated or not. Sentences count from 0, and words from 1."""
        self._catch_up()
        if not isinstance(index, int | np.integer) or not 0 <= index < len(self._trees):
            last = len(self._trees) - 1
            raise InputError(f"sentences are numbered from 0 to {last}, not {index!r}")
        _check_word(self.sentences[index], word)
        choices = self.parser.choices([self._trees[index]]).take([word - 1])
        p = self.parser.probabilities(choices)
        return self._question((int(index), int(word)), choices.heads, p)

    def guess(self, question: Question) -> Tree:
        """The whole tree as the parser now sees it, given the word's first candidate."""
        tree, at = question.sentence.tree, question.word - 1
        heads = list(tree.heads)
        if heads[at] is None and question.candidates:
            heads[at] = question.candidates[0][0]
        return self._learner.predict([tree._replace(heads=tuple(heads))])[0]

    def answer(self, question: Question, head: int | str) -> None:
        """Give the word this head (0 is the root), save the file, and learn from it."""
        self._check_asked(question)
        index, word, number = question.index, question.word, arcs.as_number(head)
        self._check_unanswered(question, number)
        if objection := arcs.objection(self._trees[index], word, number):
            raise InputError(objection)
        before = self.sentences[index]
        after = arcs.with_head(before, word, number, self.model)
        one_sided = not self.parser.both_sides
        self._do(Deed(question, {index: (before, after)}, is_head=True))
        self._shortlist.answers_since_survey += 1
        if one_sided and points_left(after.tree):
            self._retrain()
            warn(LEFTWARD)
        else:
            self.parser.fit([self._trees[index]])

    def label(self, question: Question, label: str) -> Question:
        """Give the word's arc this label, and save. Returns the question as it now is."""
        self._check_asked(question)
        before = self.sentences[question.index]
        after = arcs.with_label(before, question.word, label)
        self._do(Deed(question, {question.index: (before, after)}))
        return replace(question, sentence=after)

    def split(self, question: Question, word: int, at: int) -> Question:
        """Cut a word of the question's sentence after `at` characters. See `join`."""
        self._check_asked(question)
        _check_word(question.sentence, word)
        return self._decide(question, words.gap_inside(question.sentence, word, at))

    def join(self, question: Question, word: int) -> Question:
        """Join a word of the question's sentence to the next, and save.

        Other sentences with the same string follow. Returns the question, renumbered.
        """
        self._check_asked(question)
        _check_word(question.sentence, word)
        return self._decide(question, words.gap_after(question.sentence, word))

    def why_fixed(self, sentence: Sentence) -> str:
        """Why `split` and `join` would refuse this sentence, or nothing."""
        return words.why_fixed(sentence, self.analyzer, self.model)

    @seldom_collected()
    def follow_decisions(self) -> None:
        """Let sentences that were added after a split or a join follow it too, and save."""
        self._catch_up()
        if any(map(decided_gaps, self.sentences)):
            self._save(self._recut({}), "its words were left as they are")

    def skip(self, question: Question) -> None:
        """Do not ask about this word again, until the file is next opened."""
        self._check_asked(question)
        self._skipped.add((question.index, question.word))
        self._history.append(Deed(question, {}))

    @seldom_collected()
    def undo(self) -> Question:
        """Take back the last answer, label, split, join or skip. Returns its question."""
        if not self._history:
            raise InputError("there is nothing to undo")
        self._catch_up()
        deed = self._history[-1]
        question, changes = deed.question, self._reversed(deed)
        if deed.changes and question.index not in changes:
            self._history.pop()
            raise FileChanged(
                f"{self.file.name}: something else has changed that answer since"
            )
        self._save(changes, "that answer was not undone")
        if deed.is_head:
            self._retrain(question.index)  # so that the mistake leaves no trace
        if deed.is_head or not deed.changes:
            self._skipped.discard((question.index, question.word))
        self._history.pop()
        return question

    def _reversed(self, deed: Deed) -> Changes:
        """What takes it back, in those sentences where it still stands."""
        if not deed.is_head:
            return {
                index: (after, before)
                for index, (before, after) in deed.changes.items()
                if self.sentences[index : index + 1] == [after]
            }
        [(index, (before, after))] = deed.changes.items()
        if not self._stands(deed.question, after):
            return {}
        now, word = self.sentences[index], deed.question.word
        return {index: (now, arcs.taken_back(now, word, before, after, self.model))}

    @seldom_collected()
    def _decide(self, question: Question, gap: int) -> Question:
        index, before = question.index, self.sentences[question.index]
        after = words.decide(before, gap, self.analyzer, self._learner)
        changes = self._recut({index: after})
        self._do(Deed(question, changes))
        if lost := _answers(before.tree) - _answers(after.tree):
            warn(f"Answers dropped, as the new word has no room for them: {lost}.")
        self.followed = len(changes) - 1
        return self.question(
            index, words.renumbered(question.word, before, changes[index][1])
        )

    def _recut(self, new: dict[int, Sentence]) -> Changes:
        """These new sentences, and the others that follow the pool's decided gaps."""
        sentences, trees = list(self.sentences), list(self._trees)
        for index, sentence in new.items():
            sentences[index], trees[index] = sentence, sentence.tree
        new = new | words.followers(sentences, trees, self.analyzer, self._learner)
        return {index: (self.sentences[index], after) for index, after in new.items()}

    @property
    def _learner(self) -> LabellingParser:
        return LabellingParser(self.parser, self.model.labeller)

    def _given(self) -> list[tuple[Question, Sentence]]:
        """Each head in the history, with its sentence as that left it."""
        return [(q, c[q.index][1]) for q, c, is_head in self._history if is_head]

    def _stands(self, question: Question, answered: Sentence) -> bool:
        """Is the answer still in the file?"""
        at = question.word - 1
        return any(
            now.words == answered.words and now.tree.heads[at] == answered.heads[at]
            for now in self.sentences[question.index : question.index + 1]
        )

    def _catch_up(self) -> None:
        self.file.refresh()
        if (found := self.file.sentences) is self.sentences:
            return
        trees = [sentence.tree for sentence in found]
        with naming(found[0].place()):
            check_tags(trees, self.model.parser.tags)
        alike = {i for i, s in enumerate(zip(found, self.sentences)) if s[0] == s[1]}
        self._skipped = {place for place in self._skipped if place[0] in alike}
        stood = [answer for answer in self._given() if self._stands(*answer)]
        self.sentences, self._trees = found, trees
        self._retrain()
        if gone := [q for q, answered in stood if not self._stands(q, answered)]:
            warn(
                f"{self.file.name} was changed, and {len(gone):,} of your answers are no "
                f"longer in their places, such as that for {gone[0].sentence.text[:20]!r}. "
                "Did an editor save an older copy?"
            )

    def _check_asked(self, question: Question) -> None:
        if not isinstance(question, Question):
            raise InputError("give one question, such as pool.questions()[0]")
        if question.path not in (None, self.path):
            raise InputError(
                f"that question is about {question.sentence.name}, not {self.file.name}"
            )
        here = self.sentences[question.index : question.index + 1]
        if [sentence.words for sentence in here] != [question.sentence.words]:
            raise FileChanged(
                f"{self.file.name} does not have that question's sentence in that place"
            )

    def _check_unanswered(self, question: Question, head: int) -> None:
        """One may change one's own answer, but not another's that one has not seen."""
        index, word = question.index, question.word
        seen = [question.sentence]
        seen += [s for q, s in self._given() if (q.index, q.word) == (index, word)]
        given = self._trees[index].heads[word - 1]
        if given not in (None, head, *(s.tree.heads[word - 1] for s in seen)):
            raise FileChanged(
                f"{self.sentences[index].place(word)}: something else has given this "
                f"word the head {given}, so this answer was not saved"
            )

    def _do(self, deed: Deed) -> None:
        self._save(deed.changes, "this answer was not saved")
        self._history.append(deed)

    def _save(self, changes: Changes, otherwise: str) -> None:
        saved = not changes or self.file.replace(changes)
        if saved and self.file.sentences is self.sentences:
            for index, (_, new) in changes.items():
                self._trees[index] = new.tree
            self._renumber(
                {i: c for i, c in changes.items() if c[0].words != c[1].words}
            )
        self._catch_up()
        if not saved:
            raise FileChanged(
                f"{self.file.name}: something else has changed that sentence, so "
                f"{otherwise}"
            )

    def _renumber(self, recut: Changes) -> None:
        if recut:
            moved = {place for place in self._skipped if place[0] in recut}
            self._skipped -= moved
            self._skipped |= {(i, words.renumbered(w, *recut[i])) for i, w in moved}
            self._shortlist.renew(recut)

    def _retrain(self, only_change: int | None = None) -> None:
        """From the start. If just one sentence has changed, the shortlist can stay."""
        self.parser = self.model.parser.copy()
        if any(head is not None for tree in self._trees for head in tree.heads):
            self.parser.fit(self._trees)
        both_sides = self.parser.both_sides
        if only_change is not None and both_sides == self._shortlist.parser.both_sides:
            self._shortlist.parser = self.parser
            self._shortlist.renew([only_change])
        else:
            spare_last = both_sides and not self.model.parser.both_sides
            self._shortlist = Shortlist(
                self.parser, self._trees, self._skipped, spare_last
            )

    def _question(self, place: Place, heads: np.ndarray, p: np.ndarray) -> Question:
        index, word = place
        ranked = (
            (int(heads[k]), float(p[k])) for k in np.argsort(-p.round(9), stable=True)
        )
        tree = self._trees[index]
        allowed = (c for c in ranked if not arcs.objection(tree, word, c[0]))
        candidates = list(islice(allowed, CANDIDATES))
        return Question(index, word, self.sentences[index], candidates, self.path)


def _check_word(sentence: Sentence, word: int) -> None:
    if not isinstance(word, int | np.integer) or not 1 <= word <= len(sentence):
        raise InputError(
            f"its words are numbered from 1 to {len(sentence)}, not {word!r}"
        )


def _answers(tree: Tree) -> int:
    return sum(
        h is not None or bool(label) for h, label in zip(tree.heads, tree.labels)
    )
