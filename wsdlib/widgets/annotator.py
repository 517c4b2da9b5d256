"""The widget itself: it carries a view's state to the page, and the page's orders back."""

from pathlib import Path
from typing import Any, Self

import anywidget
import traitlets

from wsdlib.widgets.view import Json, View

_HERE = Path(__file__).parent
# A widget's script is one module, and nothing here is built: so the parts are joined.
_SCRIPTS = "page.js", "heads.js", "senses.js", "annotator.js"
BROKEN = "That failed: Notebook's log console has the error. Run this cell again."


class Annotator(anywidget.AnyWidget):
    """What `wsdlib.annotate` returns. Its stored output is a picture of its question."""

    _esm = "\n".join((_HERE / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    _css = (_HERE / "annotator.css").read_text(encoding="utf-8")
    shown = traitlets.Dict().tag(sync=True)

    def __init__(self, view: View) -> None:
        self._view, self.pool = view, view.pool
        super().__init__(shown=view.state() | {"turn": 0})
        self.on_msg(lambda _, order, buffers: self.receive(order))

    @property
    def question(self) -> Any:
        """The one that is shown, or None if all are done."""
        return self._view.question

    def ask(self, question: Any = None) -> Self:
        """Show this question of the pool's, or else the one that is now most doubtful."""
        if question is None:
            self._view.next()
        else:
            self._view.question = question
        self._show(self._view.state())
        return self

    def receive(self, order: Json) -> None:
        """The page's order, which counts only for the turn that it was showing."""
        if order["turn"] == self.shown["turn"]:
            state = {"message": BROKEN, "refused": True}
            try:
                state = self._view.obey(order)
            finally:  # the page takes nothing more until it has a reply
                self._show(state if "kind" in state else self.shown | state)

    def _show(self, state: Json) -> None:
        self.shown = state | {"turn": self.shown["turn"] + 1}

    def __repr__(self) -> str:
        return self._view.picture().text

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/html": self._view.picture()._repr_html_()}, metadata
