"""Clusters of unequal size, and how many there are.

Given k, k-means would split a common sense before it found a rare one. So it makes many
small clusters here, and the most alike are then merged, two at a time.
"""

from collections.abc import Iterator

import numpy as np

from wsdlib.learning.probability import best
from wsdlib.senses.context_vectors import k_means, random_centres
from wsdlib.senses.word_vectors import unit_rows

PIECES = 24
RESTARTS = 5
SMALLEST_SHARE, SMALLEST = 0.02, 3  # a cluster below either is taken for stray rows


def tightest(points: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Each point's cluster, in the best of several runs of k-means."""
    starts = (random_centres(points, k, RESTARTS * seed + n) for n in range(RESTARTS))
    runs = [[*k_means(points, centres)][-1] for centres in starts]
    return min(runs, key=lambda run: round(run.spread, 6)).clusters


def directions(points: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """The centre of each cluster that has points, at length 1."""
    return unit_rows((np.unique(clusters)[:, None] == clusters) @ points)


def merges(
    points: np.ndarray, clusters: np.ndarray
) -> Iterator[tuple[np.ndarray, float]]:
    """Ever fewer clusters, each time with the cosine of the two that are merged next."""
    while len(names := np.unique(clusters)) > 1:
        centres = directions(points, clusters)
        cosines = centres @ centres.T - 3 * np.eye(len(names))
        kept, gone = divmod(int(best(cosines.ravel())), len(names))
        yield clusters, cosines[kept, gone]
        clusters = np.where(clusters == names[gone], names[kept], clusters)
    yield clusters, -1


def large(clusters: np.ndarray) -> np.ndarray:
    """Which points are in a cluster that is large enough to be a sense."""
    sizes = np.bincount(clusters)[clusters]
    return sizes >= min(max(SMALLEST, SMALLEST_SHARE * len(sizes)), sizes.max())


def merged(points: np.ndarray, k: int | None, alike: float, seed: int) -> np.ndarray:
    """k clusters, or as many as are left when no two have a cosine of `alike`."""
    pieces = max(
        min(PIECES, len(points) // SMALLEST), min(2 * k if k else 1, len(points))
    )
    levels = list(merges(points, tightest(points, pieces, seed)))
    if k is None:
        clusters = next(level for level, cosine in levels if cosine < alike)
        kept = large(clusters)
    else:
        full = [c for c, _ in levels if len(set(c[large(c)])) == k]
        if not full:
            return next(c for c, _ in levels if len(set(c)) <= k)
        clusters, kept = full[-1], large(full[-1])
    return best(points @ directions(points[kept], clusters[kept]).T)
