"""Working out what depends on a word alone just once, in bounded memory."""

from collections.abc import Callable
from functools import cache, wraps
from itertools import count
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
REMEMBERED = 2**17  # the most results that each function keeps


def remembered(function: Function) -> Function:
    """Keep the results until there are too many, then forget them all.

    `lru_cache` would forget only the oldest, but keeping track of that slows every use.
    """
    made = count(1)

    @cache
    @wraps(function)
    def recall(*arguments: Any, **options: Any) -> Any:
        if next(made) % REMEMBERED == 0:
            recall.cache_clear()
        return function(*arguments, **options)

    return cast(Function, recall)
