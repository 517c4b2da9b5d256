"""What the two views share: one question at a time, and a word on each action."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wsdlib.errors import FileChanged, InputError, InputWarning
from wsdlib.show.markup import Html

Json = dict[str, Any]


class View(ABC):
    """It needs no browser: `state` is what the page draws, and `obey` takes its orders."""

    def __init__(self, pool: Any) -> None:
        self.pool, self.question = pool, None
        self.message, self.refused = "", False
        self.next()

    def next(self) -> None:
        self.question = next(iter(self.pool.questions()), None)

    def obey(self, order: Json) -> Json:
        """The new state. A refusal is part of it, and leaves the question standing."""
        self.message, self.refused, state = "", False, {}
        with self._reporting():
            try:
                self._carry_out(order)
            except FileChanged:
                self.next()
                raise
        with self._reporting():  # the file may no longer be readable
            state = self.state()
        return state | {"message": self.message, "refused": self.refused}

    def _carry_out(self, order: Json) -> None:
        if order["action"] == "undo":
            self.question, self.message = self.pool.undo(), "Undone."
        elif order["action"] == "skip":
            self.pool.skip(self.question)
            self.message = "Skipped."
            self.next()
        else:
            self.act(order)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Notebook would hide a widget's errors and warnings in its log."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                yield
            except InputError as refusal:
                self._refuse(str(refusal))
            except OSError as error:
                self._refuse(f"{error.filename}: {error.strerror}")
        notes = [str(w.message) for w in caught if w.category is InputWarning]
        self.message = " ".join([self.message, *notes]).strip()

    def _refuse(self, cause: str) -> None:
        self.message, self.refused = f"Not taken: {cause.rstrip('.')}.", True

    @abstractmethod
    def act(self, order: Json) -> None:
        """Carry out one of this view's own orders."""

    @abstractmethod
    def state(self) -> Json: ...

    @abstractmethod
    def picture(self) -> Html:
        """The same without a kernel, for the site and for slides."""
