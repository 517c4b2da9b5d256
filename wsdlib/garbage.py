"""Keeping Python's garbage collector out of the way of long work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def seldom_collected() -> Iterator[None]:
    """Search only the newest objects for cycles, while they are in the processor's cache.

    Searching the older ones again and again takes a fifth of the time or more.
    """
    newest, older, oldest = gc.get_threshold()
    gc.set_threshold(newest, 100_000, oldest)
    try:
        yield
    finally:
        gc.set_threshold(newest, older, oldest)
