"""What the parser refuses, and what it must find out about its training data."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from wsdlib.errors import InputError
from wsdlib.tree import Tree

MAX_WORDS = 1000  # the search for a tree grows with the cube of this


def check_trees(trees: Sequence[Tree]) -> None:
    if isinstance(trees, (Tree, str, Iterator)):
        raise InputError("the parser takes a list of Trees, even for one sentence")
    for number, tree in enumerate(trees, 1):
        n = len(tree.words)
        if n > MAX_WORDS:
            raise InputError(
                f"sentence {number} has {n:,} words, and the limit is {MAX_WORDS:,}"
            )
        if not n == len(tree.tags) == len(tree.heads):
            raise InputError(f"sentence {number} needs a tag and a head for each word")
        if isinstance(tree.heads, np.ndarray):
            raise InputError(f"sentence {number}: heads must be a tuple, not an array")
        for word, head in enumerate(tree.heads, 1):
            if head is not None and not (
                isinstance(head, (int, np.integer)) and head != word and 0 <= head <= n
            ):
                raise InputError(
                    f"sentence {number}: word {word} cannot have head {head}"
                )


def check_tags(trees: Sequence[Tree], known: Collection[str]) -> None:
    """Refuse another tag set. A few words may have new tags by chance, so be lenient."""
    unseen = [tag for tree in trees for tag in tree.tags if tag not in known]
    words = sum(len(tree.tags) for tree in trees)
    if 2 * len(unseen) <= words:
        return
    classes = {tag.partition("-")[0] for tag in known}
    if words < 10 and any(tag.partition("-")[0] in classes for tag in unseen):
        return
    theirs = ", ".join(tag for tag, _ in Counter(unseen).most_common(3))
    raise InputError(
        f"{len(unseen):,} of {words:,} words have tags that this parser has never seen, "
        f"such as {theirs}. It was trained on tags such as {', '.join(list(known)[:3])}. "
        "Use that tag set, or train a parser on yours."
    )


def points_left(tree: Tree) -> bool:
    """Whether an annotated head lies to the left, or the root is not the last word."""
    return any(
        head is not None and head < word and (head, word) != (0, len(tree.heads))
        for word, head in enumerate(tree.heads, 1)
    )
