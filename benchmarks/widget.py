"""Print the table of docs/widget.md: processor time from an action to the next question.

python -m benchmarks.widget
"""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import wsdlib
from wsdlib.corpora import knbc, senseval
from wsdlib.formats.tables import as_table
from wsdlib.widgets.view import Json

ANSWERS = 200


def heads_orders(widget: Any) -> Iterator[Json]:
    rng = random.Random(0)
    for done in range(ANSWERS):
        yield {"action": "answer", "head": widget.question.candidates[0][0]}
        if done % 10 == 0:
            yield {"action": "undo"}
            pieces = (
                piece for word in widget.shown["words"] for piece in word["pieces"]
            )
            yield rng.choice([piece["order"] for piece in pieces if piece["order"]])
            yield {"action": "undo"}


def senses_orders(widget: Any, senses: list[str]) -> Iterator[Json]:
    for done in range(ANSWERS):
        yield {"action": "answer", "sense": senses[widget.question.row]}
        if done % 10 == 0:
            yield {"action": "undo"}


def report(name: str, widget: Any, orders: Iterator[Json]) -> None:
    times = defaultdict(list)
    for order in orders:
        start = time.process_time()
        widget.receive(order | {"turn": widget.shown["turn"]})
        times[order["action"]].append(time.process_time() - start)
        assert not widget.shown["refused"], widget.shown["message"]
    for action, its in sorted(times.items()):
        print(f"| {name} | {action} | {median(its):.2f} s | {max(its):.2f} s |")


def main() -> None:
    with TemporaryDirectory() as folder:
        pool, rows = Path(folder, "pool.conllu"), Path(folder, "rows.csv")
        wsdlib.parse("\n".join(s.text for s in knbc.sentences("train"))).save(pool)
        widget = wsdlib.annotate(pool)
        report(
            f"{len(widget.pool.sentences):,} sentences", widget, heads_orders(widget)
        )

        uses = senseval.instances("line")
        as_table([{"text": " ".join(use.words)} for use in uses]).save(rows)
        widget = wsdlib.annotate(rows, target="line")
        senses = [use.sense for use in uses]
        report(f"{len(uses):,} rows", widget, senses_orders(widget, senses))


if __name__ == "__main__":
    main()
