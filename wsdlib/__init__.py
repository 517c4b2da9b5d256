"""The algorithms of the book *Senses and Arcs*, written to be read."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wsdlib.disambiguation import disambiguate
    from wsdlib.own_senses import discover
    from wsdlib.parsing import parse
    from wsdlib.widgets.opening import annotate

__all__ = ["annotate", "disambiguate", "discover", "parse"]
_HOMES = {
    "annotate": "wsdlib.widgets.opening",
    "disambiguate": "wsdlib.disambiguation",
    "discover": "wsdlib.own_senses",
    "parse": "wsdlib.parsing",
}


def __getattr__(name: str) -> Any:
    """Load each at first use, so that `import wsdlib` costs nothing."""
    if name not in _HOMES:
        raise AttributeError(f"module 'wsdlib' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
