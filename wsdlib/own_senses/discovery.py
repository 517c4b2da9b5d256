"""Senses with no labels: the uses of each word, clustered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wsdlib.all_words.methods import ENCODER, LINEAR
from wsdlib.base.answer import Answer
from wsdlib.base.checks import whole_number
from wsdlib.base.files import Name
from wsdlib.base.instance import Instance
from wsdlib.base.memory import seldom_collected
from wsdlib.base.progress import progress
from wsdlib.english import targets
from wsdlib.errors import InputError
from wsdlib.formats.output import refuse_to_replace
from wsdlib.formats.tables import Rows, Table, is_data_frame
from wsdlib.own_senses.answered import answered
from wsdlib.own_senses.labelling import COLUMNS, answer_all, by_model, cells_of
from wsdlib.own_senses.learners import Way, way_named
from wsdlib.own_senses.model import SenseModel
from wsdlib.own_senses.portraits import Cluster, Clusters, telling_words, typical
from wsdlib.own_senses.rows import (
    MOST_SENSES,
    Found,
    as_rows,
    find_targets,
    lot,
    warnings,
)


@dataclass(repr=False)
class Discovery(Table):
    """The rows, each with its cluster as `predicted_sense`; and the `clusters`."""

    clusters: Clusters = field(default_factory=Clusters, compare=False)


@seldom_collected()
def discover(
    rows: Rows | Iterable[str | None],
    target: str | None = None,
    senses: int | None = None,
    *,
    method: str = LINEAR,
    seed: int = 0,
    text_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    output: Name | None = None,
) -> Discovery | Any:
    """Cluster each word's uses into so many `senses`, or into as many as they seem to have.

    The rows come back as from `label`, and are saved if `output` is given. `.clusters`
    shows each one's telling words and typical rows; a data frame has `.attrs["clusters"]`.
    """
    if senses is not None and whole_number("`senses=`", senses, least=1) > MOST_SENSES:
        raise InputError(f"`senses=` is {senses:,}; the limit is {MOST_SENSES}.")
    whole_number("seed", seed)
    refuse_to_replace(output, rows)
    way = way_named(method)
    table = as_rows(rows, encoding, text_column=text_column, sheet=sheet)
    if output is not None:
        table.check_saving(output)
    found = find_targets(table, target)
    model, clusters = SenseModel({}, [], way), []
    known: dict[Instance | None, Answer] = {}  # so that no use is encoded twice
    for word, sample in progress(
        _samples(table, found, way, seed).items(), "Clustering"
    ):
        if len(sample) < (senses or 1):
            raise InputError(
                f"{table.name}: {word!r} has {len(sample)} different uses, which cannot "
                f"make {senses} senses."
            )
        uses = way.describe(sample)
        own, names = _cluster(way, word, sample, uses, senses, seed)
        classifier = model.classifiers[word] = way.fit(uses, names, seed)
        known |= {i: way.answer(classifier, use) for i, use in zip(sample, uses)}
        clusters += own
    rest = [f for f in found if f.instance not in known]
    answers = iter(answer_all(rest, by_model(model), method == ENCODER))
    given = [known.get(f.instance) or next(answers) for f in found]
    cells = [cells_of(a, f.note)[: len(COLUMNS)] for a, f in zip(given, found)]
    notes = warnings(table, found)
    result: Any = answered(rows, table, COLUMNS, cells, notes, output=output)
    counted = Clusters.counted(clusters, found, given, proposed=senses is None)
    if is_data_frame(result):
        result.attrs["clusters"] = counted
        return result
    return Discovery(**vars(result), clusters=counted)


def _samples(
    table: Table, found: Sequence[Found], way: Way, seed: int
) -> dict[str, list[Instance]]:
    """Some of each word's different uses, whatever the order of the rows."""
    uses: dict[tuple[str, ...], dict[Instance, str]] = {}
    for target, instance, *_ in found:
        if instance:
            uses.setdefault(targets.headword(target), {})[instance] = target.lower()
    if not uses:
        why = f" ({table.place(0)}: {found[0].note})" if found else ""
        raise InputError(f"{table.name}: no row has its target in its text{why}")
    return {
        min(own.values(), key=lambda word: (len(word), word)): sorted(
            own, key=lambda use: lot(use[:2], seed)
        )[: way.sample]
        for own in uses.values()
    }


def _cluster(
    way: Way,
    word: str,
    sample: list[Instance],
    uses: list[Any],
    k: int | None,
    seed: int,
) -> tuple[list[Cluster], list[str]]:
    """The clusters, the largest first, and the name of each use's."""
    points = way.points(uses, targets.headword(word))
    numbers = way.cluster(points, k, seed)
    by_size = sorted(np.unique(numbers), key=lambda n: -np.sum(numbers == n))
    members, clusters = [numbers == n for n in by_size], []
    for n, (own, words) in enumerate(zip(members, telling_words(sample, members)), 1):
        name = f"{n} {'/'.join(words[:3]) or 'other'}"
        clusters.append(Cluster(word, name, 0, words, typical(sample, points, own)))
    return clusters, [clusters[n].name for n in np.argmax(members, axis=0)]
