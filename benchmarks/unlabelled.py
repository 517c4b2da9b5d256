"""The commands for a table with few labels or none, on 100 rows and on 100,000."""

import random
import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from benchmarks import inputs
from benchmarks.processes import WSDLIB, command
from benchmarks.sense_work import GLOSSES
from wsdlib.corpora import senseval
from wsdlib.formats.tables import as_table

SIZES = 100, 100_000
LABELLED = 30  # rows of labelled.csv
ANSWERS = "cord\nphone\n" * 15
COMMANDS = """\
discover rows.csv -o found.csv
discover rows.xlsx -o found.xlsx
annotate rows.csv --suggest 10
annotate rows.csv
annotate rows.xlsx
annotate rows.csv --method encoder
train senses labelled.csv --glosses glosses.csv -o both.npz
disambiguate rows.xlsx --model both.npz -o answers.xlsx""".splitlines()
SMALL_ONLY = "discover rows.csv --method encoder -o encoded.csv"  # every row is encoded


def prepare(folder: Path, size: int) -> Path:
    """Uses of *line*, each after some other sentence, so that no two rows are the same."""
    folder.mkdir()
    rng, uses = random.Random(0), senseval.instances("line")
    others = [s for s in inputs.english(100_000) if len(s) < 12]
    chosen = list(islice(cycle(rng.sample(uses, len(uses))), size))
    texts = [" ".join([*rng.choice(others), *use.words]) for use in chosen]
    rows = {"id": range(size), "text": texts, "target": ["line"] * size}
    for name in "fresh.csv", "fresh.xlsx":
        as_table(rows).save(folder / name)
    senses = [use.sense for use in chosen[:LABELLED]] + [""] * (size - LABELLED)
    as_table(rows | {"sense": senses}).save(folder / "labelled.csv")
    as_table({"sense": [*GLOSSES], "gloss": [*GLOSSES.values()]}).save(
        folder / "glosses.csv"
    )
    return folder


def unlabelled(folder: Path, outside: Path | None) -> Iterator[dict[str, Any]]:
    folders = [prepare(folder / str(size), size) for size in SIZES]
    for line in *COMMANDS, SMALL_ONLY:
        runs = []
        for each in folders[:1] if line == SMALL_ONLY else folders:
            for kind in "csv", "xlsx":  # `annotate` labels them
                shutil.copy(each / f"fresh.{kind}", each / f"rows.{kind}")
            runs.append(command(each, WSDLIB, *line.split(), typed=ANSWERS))
        seconds = [run.seconds for run in runs]
        yield {"work": f"`{line}`", "seconds": seconds, "MB": runs[-1].megabytes}
