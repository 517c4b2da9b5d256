from functools import cache
from itertools import product

import networkx
import numpy as np
import pytest

from wsdlib.errors import InputError
from wsdlib.pointwise import decoders


def ancestors(heads, word):
    found = []
    while word and len(found) <= len(heads):
        found.append(word := heads[word - 1])
    return found


def dominates_its_spans(heads):
    """Projectivity by its other definition: a head is above every word under its arc."""
    return all(
        head in ancestors(heads, between)
        for word, head in enumerate(heads, 1)
        for between in range(min(word, head) + 1, max(word, head))
    )


@cache
def all_trees(n):
    return [
        heads
        for heads in product(range(n + 1), repeat=n)
        if heads.count(0) == 1 and all(0 in ancestors(heads, i + 1) for i in range(n))
    ]


def total(scores, heads):
    return scores[np.arange(1, len(scores)), heads].sum(axis=-1)


def problems(n, count=150):
    """With ties, with forbidden arcs, and with a root that every word would like."""
    rng = np.random.default_rng(n)
    for k in range(count):
        scores = rng.normal(size=(n + 1, n + 1)).round(k % 2 * 8)
        scores[:, 0] += 2 * (k % 3 == 0)
        scores[rng.random(scores.shape) < k % 5 / 7] = -np.inf
        yield scores


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.parametrize(
    "decode, permitted",
    [
        (decoders.spanning_tree, lambda heads: True),
        (decoders.projective_tree, dominates_its_spans),
        (decoders.rightward, lambda h: all(h[i] > i + 1 for i in range(len(h) - 1))),
    ],
)
def test_against_brute_force(n, decode, permitted):
    trees = list(filter(permitted, all_trees(n)))
    for scores in problems(n):
        top = total(scores, np.array(trees)).max()
        if top == -np.inf:
            with pytest.raises(InputError):
                decode(scores)
        else:
            heads = decode(scores)
            assert tuple(heads) in trees
            assert total(scores, heads) == pytest.approx(top)


def test_recognising_trees():
    assert len(all_trees(4)) == 4**3  # Cayley's formula
    for heads in product(range(5), repeat=4):
        assert decoders.is_tree(heads) == (heads in all_trees(4))
    for heads in all_trees(5):
        assert decoders.is_projective(heads) == dominates_its_spans(heads)
    assert not any(map(decoders.is_tree, ([2, 9, 0], [3, 0], [-1, 0])))
    assert decoders.find_cycle([2, 3, 4, 2, 0]) == [2, 3, 4]


@pytest.mark.parametrize("seed", range(5))
def test_against_networkx(seed):
    scores = np.random.default_rng(seed).normal(size=(21, 21))
    scores[:, 0] += seed
    graph = networkx.DiGraph()
    for word, head in product(range(1, 21), range(21)):
        if word != head:  # so dear an arc to the root that only one is taken
            graph.add_edge(head, word, weight=scores[word, head] - 1000 * (head == 0))
    head_of = {w: h for h, w in networkx.maximum_spanning_arborescence(graph).edges}
    assert decoders.spanning_tree(scores).tolist() == [head_of[w] for w in range(1, 21)]


def test_the_steps_of_a_case_worked_by_hand():
    scores = np.array([[0, 0, 0, 0], [9, 0, 30, 11], [10, 20, 0, 0], [9, 3, 30, 0]])
    choice, contraction, _, expansion = decoders.chu_liu_edmonds(scores)
    assert choice.heads.tolist() == [2, 1, 2] and choice.cycle == [1, 2]
    assert contraction.scores[1:3, 0].tolist() == [9 - 30, 10 - 20]
    assert expansion.heads.tolist() == [2, 0, 2]


def test_long_sentences():
    scores = np.random.default_rng(0).normal(size=(301, 301))
    scores[:, 0] += 10
    free, nested = decoders.spanning_tree(scores), decoders.projective_tree(scores)
    assert decoders.is_tree(free) and decoders.is_tree(nested)
    assert decoders.is_projective(nested) and total(scores, free) > total(
        scores, nested
    )


@pytest.mark.parametrize("scores", [np.zeros((2, 3)), np.full((3, 3), np.nan), []])
def test_bad_scores(scores):
    with pytest.raises(InputError):
        decoders.spanning_tree(scores)
