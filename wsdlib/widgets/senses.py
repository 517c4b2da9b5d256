"""The view of a table: a row's target in its context, and a key for each sense."""

from itertools import chain, repeat
from pathlib import Path
from typing import Any

from wsdlib.own_senses.pool import SensePool
from wsdlib.show.markup import Html
from wsdlib.widgets import still
from wsdlib.widgets.view import Json, View

DONE = "There are no more rows to ask about."
KEYS = "1234567890abcdefghijklmopqrtvwxyz"  # n, s and u are for new, skip and undo


class SensesView(View):
    pool: SensePool
    question: Any

    def act(self, order: Json) -> None:
        self.pool.answer(self.question, order["sense"])
        self.message = f"Saved: {order['sense']}."
        self.next()

    def state(self) -> Json:
        state = {"kind": "senses", "progress": self.pool.status()}
        if (question := self.question) is None:
            return state | {"done": DONE}
        return state | {
            "prompt": self._prompt(),
            "place": f"{Path(question.place).name}: {question.reason}",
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
        return f"Which sense of {self.question.target} is this?"

    def _context(self) -> tuple[str, str, str]:
        """Cut here, since JavaScript counts an emoji as two characters."""
        text, (start, end) = self.question.text, self.question.span
        return text[:start], text[start:end], text[end:]

    def _senses(self) -> list[tuple[str, str, str]]:
        """Each one's key, name and probability."""
        p = {sense: f"{p:.0%}" for sense, p in self.question.candidates}
        keyed = zip(chain(KEYS, repeat("")), self.question.senses)
        return [(key, sense, p.get(sense, "")) for key, sense in keyed]
