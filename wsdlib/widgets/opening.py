"""`wsdlib.annotate`: from a file or a pool to its widget."""

import os
from importlib.util import find_spec
from typing import Any

from wsdlib.annotating import Pool
from wsdlib.annotating.opening import open_pool
from wsdlib.base.files import Name
from wsdlib.errors import InputError
from wsdlib.own_senses.pool import SensePool
from wsdlib.widgets.heads import HeadsView
from wsdlib.widgets.senses import SensesView

MISSING = (
    "The widget needs anywidget: run `pip install anywidget`, and restart Jupyter."
)


def annotate(
    source: Name | Pool | SensePool, *, suggest: int | None = None, **options: Any
) -> Any:
    """A notebook widget that asks for heads in a CoNLL-U pool, or for senses in a table.

    Each answer is saved in the file. `options` are those of `Pool` or `SensePool`, which
    is the widget's `.pool`. With `suggest`, it returns that many questions instead.
    """
    if suggest is not None:
        return _pool(source, options).questions(suggest)
    if not find_spec("anywidget"):
        raise InputError(MISSING)
    from wsdlib.widgets.annotator import Annotator

    pool = _pool(source, options)
    pool.file.check_writable()
    return Annotator(HeadsView(pool) if isinstance(pool, Pool) else SensesView(pool))


def _pool(source: object, options: dict[str, Any]) -> Pool | SensePool:
    if isinstance(source, Pool | SensePool):
        if options:
            raise InputError(
                f"That pool is already open, so `{min(options)}=` is too late."
            )
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "Answers are saved in a file, so give its name or its pool, not "
            f"{type(source).__name__}. Save the sentences or the table first."
        )
    return open_pool(source, **options)
