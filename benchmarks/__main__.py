"""Run the benchmarks, or the named parts of them, and rewrite docs/benchmarks.md."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import commands, inputs, page
from benchmarks.contests import CONTESTS, Row
from benchmarks.growth import FAMILIES
from benchmarks.install import install
from benchmarks.notebooks import notebooks
from benchmarks.processes import KEPT, ROOT, WSDLIB, Failed, command, job
from benchmarks.unlabelled import unlabelled
from wsdlib.errors import InputError

FIGURES = KEPT / "figures.json"
ACCURACY_SCRIPTS = (
    "all_words",
    "own_senses",
    "web_text",
    "annotation",
    "encoder",
    "few_labels",
    "biaffine",
)


def family(name: str, folder: Path, outside: Path | None) -> list[Row]:
    return job(folder, "growth", "measure", name).answers


def accuracy(folder: Path, outside: Path | None) -> list[Row]:
    """The scripts that write data/results. They add no row to the page."""
    for script in ACCURACY_SCRIPTS:
        words = [sys.executable, "-m", f"benchmarks.{script}"]
        if script in ("own_senses", "web_text", "few_labels", "biaffine"):
            subprocess.run(words, cwd=ROOT, check=True)
        elif outside:
            subprocess.run([*words, str(outside)], cwd=ROOT, check=True)
        else:
            print(f"{script}: not run, for want of the outside sets")
    return []


PARTS: dict[str, Callable[[Path, Path | None], Iterable[Row]]] = {
    **CONTESTS,
    "first-use": commands.first_use,
    "limits": commands.limits,
    "unlabelled": unlabelled,
    "commands": commands.commands,
    **{name: partial(family, name) for name in FAMILIES},
    "accuracy": accuracy,
    "notebooks": notebooks,
}
GROUPS = {
    "peers": list(CONTESTS),
    "functions": list(FAMILIES),
    "timings": list(PARTS)[:-2],
}


def run(part: str, outside: Path | None) -> list[Row]:
    """Run one part, printing its rows as they come."""
    rows, start = [], time.perf_counter()
    tables = (table for table in page.TABLES.values() if part in table[0])
    _, cells, headings = next(tables, page.TABLES["limits"])
    print(*headings, sep=" | ")
    with TemporaryDirectory() as scratch:
        for row in PARTS[part](Path(scratch), outside):
            print(*cells(row), sep=" | ", flush=True)
            rows.append(row)
    print(f"({part} took {time.perf_counter() - start:.0f} s)\n", flush=True)
    return rows


def main() -> None:
    options = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    options.add_argument("parts", nargs="*", help=", ".join([*GROUPS, *PARTS]))
    options.add_argument("--outside", type=Path, help="the folder of outside sets")
    chosen = options.parse_args()
    parts = [p for name in chosen.parts or PARTS for p in GROUPS.get(name, [name])]
    if unknown := [part for part in parts if part not in PARTS]:
        options.error(
            f"no part {unknown[0]!r}: choose from {', '.join([*GROUPS, *PARTS])}"
        )
    if chosen.outside and not (chosen.outside / "all-words").is_dir():
        options.error(
            f"{chosen.outside} has no all-words folder: see docs/benchmarks.md"
        )
    KEPT.mkdir(parents=True, exist_ok=True)
    if not CONTESTS.keys().isdisjoint(parts):
        install()
    command(KEPT, WSDLIB, "disambiguate", typed=inputs.SENTENCE)  # to fill the cache
    command(KEPT, WSDLIB, "parse", typed=inputs.JAPANESE_SENTENCE)
    figures, failures = (
        json.loads(FIGURES.read_text(encoding="utf-8")) if FIGURES.exists() else {},
        [],
    )
    for part in parts:
        try:
            figures[part] = run(part, chosen.outside and chosen.outside.resolve())
        except (Failed, InputError, subprocess.CalledProcessError) as error:
            figures.pop(part, None)
            failures.append(f"{part} failed: {error}")
            print(failures[-1], flush=True)
        FIGURES.write_text(json.dumps(figures), encoding="utf-8")
        page.write(figures)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
