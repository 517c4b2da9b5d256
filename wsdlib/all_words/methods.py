"""The ways of choosing among WordNet's senses: all that `method=` and --method accept.

The command reads this list for its help, so a method's code is named and not imported.
One entry in `METHODS` makes a method serve text, all-words XML and the rows of a table.
"""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import NamedTuple, Protocol

from wsdlib.base.answer import Answer
from wsdlib.english.terms import TaggedText
from wsdlib.errors import InputError


class Chooser(Protocol):
    """The code behind one or more methods: a module or an object with these functions."""

    def choose_senses(self, sentences: TaggedText, method: str) -> list[list[Answer]]:
        """An answer for each word of one document."""

    def choose_in_each(
        self, sentences: TaggedText, positions: Sequence[int], method: str
    ) -> list[Answer]:
        """An answer for one word of each sentence, as if it were the only sentence."""


class Method(NamedTuple):
    """Where its `Chooser` is, and, if that is the all-words system, what it weighs.

    `home` is "module" or "module:object". Use the second for another part of wsdlib: the
    cache follows a bare module name, and would retrain the system when that part changed.
    """

    home: str = "wsdlib.all_words.choosing"
    recipe: tuple[str, ...] = ()  # the components whose scores it adds up
    needs_overlap: bool = False  # with no word in common, it has no evidence
    by_discourse: bool = False  # a word's other occurrences have a vote


METHODS = {
    "combined": Method(
        recipe=("prior", "entry", "neighbours", "lesk", "vectors"), by_discourse=True
    ),
    "first-sense": Method(),
    "naive-bayes": Method(recipe=("prior", "neighbours")),
    "lesk": Method(recipe=("prior", "lesk"), needs_overlap=True),
    "lesk-simplified": Method(recipe=("simplified",), needs_overlap=True),
    "lesk-original": Method(recipe=("original",), needs_overlap=True),
    "encoder": Method("wsdlib.neural.choosing:CHOOSER"),
}
DEFAULT, ENCODER = "combined", "encoder"
WITHOUT_DOWNLOAD = tuple(name for name in METHODS if name != ENCODER)
# Ways to learn a user's own senses. A model remembers its way.
LINEAR = "linear"
LEARNERS = LINEAR, ENCODER


def method_named(name: str) -> Method:
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(f"No method {name!r}: choose from {', '.join(METHODS)}.")
    return METHODS[name]


def chooser(method: str) -> Chooser:
    """A method's code, which is imported now if it has not been yet."""
    return resolve_name(method_named(method).home)


def check_one_source(method: str | None, *others: object) -> None:
    """Senses come from WordNet by a method, or from a model, or from glosses.

    The encoder can serve all three.
    """
    for_wordnet = None if method == ENCODER else method
    if sum(source is not None for source in (for_wordnet, *others)) > 1:
        raise InputError(
            "Give only one of `method=`, `model=` and `glosses=`; "
            f"only the method {ENCODER!r} goes with either of the others. "
            "To combine labels with definitions, give `glosses=` when you train."
        )
    if method is not None:
        method_named(method)
