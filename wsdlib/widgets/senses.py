"""The view of a table: a row's target in its context, and a key for each sense."""

from typing import Any

from wsdlib.own_senses.pool import SensePool
from wsdlib.show.markup import Html
from wsdlib.widgets import still
from wsdlib.widgets.view import Json, View

DONE = "There are no more rows to ask about."
DIGITS = "1234567890"
LETTERS = "abcdefghijklmopqrtvwxyz"  # n, s and u are for new, skip and undo


class SensesView(View):
    pool: SensePool
    question: Any

    def act(self, order: Json) -> None:
        saved = self.pool.answer(self.question, order["sense"])
        is_new = saved not in self.question.senses
        self.message = f"Saved: {saved}{', a new sense' * is_new}."
        self.next()

    def state(self) -> Json:
        state = {"kind": "senses", "progress": self.pool.status()}
        if (question := self.question) is None:
            return state | {"done": DONE}
        return state | {
            "prompt": self._prompt(),
            "place": f"{question.place}: {question.reason}",
            "context": self._context(),
            "senses": self._senses(),
            "guess": question.candidates[0][0] if question.candidates else None,
        }

    def picture(self) -> Html:
        if self.question is None:
            return still.card(self.pool.status(), DONE)
        senses = [" ".join(filter(None, sense)) for sense in self._senses()]
        return still.card(
            self.pool.status(),
            still.strong(self._prompt()),
            still.marked(*self._context()),
            still.keys([*senses, "N new sense"]),
            still.small(f"Why this row: {self.question.reason}."),
        )

    def _prompt(self) -> str:
        return f"Which sense of “{self.question.target}” is this?"

    def _context(self) -> tuple[str, str, str]:
        """Cut here, since JavaScript counts an emoji as two characters."""
        text, (start, end) = self.question.text, self.question.span
        return text[:start], text[start:end], text[end:]

    def _senses(self) -> list[tuple[str, str, str]]:
        """Each one's key, name and probability."""
        senses = self.question.senses
        p = {sense: f"{p:.0%}" for sense, p in self.question.candidates}
        return [(key, s, p.get(s, "")) for key, s in zip(_keys(senses), senses)]


def _keys(senses: list[str]) -> list[str]:
    """Where senses are named by numbers, a digit must mean its own sense."""
    numbered = any(sense.isdecimal() for sense in senses)
    free = iter(LETTERS if numbered else DIGITS + LETTERS)
    return [sense if sense in set(DIGITS) else next(free, "") for sense in senses]
