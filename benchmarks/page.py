"""Turn the figures into tables, and put them between the marks in docs/benchmarks.md."""

import os
import platform
import re
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.contests import CONTESTS
from benchmarks.growth import FAMILIES
from benchmarks.install import MALT, PINS
from benchmarks.processes import ROOT
from wsdlib.base.files import replacing

Row = dict[str, Any]
PAGE = ROOT / "docs" / "benchmarks.md"
MOST_GROWTH = 11
ANY_GROWTH = {"SenseClusters, EM to convergence"}  # more data takes more iterations
MISSED = "**missed**"


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "ms")
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}\u00a0{unit}"


def contest(row: Row) -> list[str]:
    """A target is met by the median ratio, at equal or better accuracy as printed."""
    ours, theirs, target = row["ours"], row["theirs"], row["target"]

    def both(name: str, show: Callable[[Any], str]) -> str:
        values = (side and side[name] for side in (ours, theirs))
        return " / ".join("not run" if v is None else show(v) for v in values)

    cells = [row["work"], row["peer"], both("accuracy", "{:.1f}".format)]
    cells += [
        both("seconds", lambda s: duration(median(s))),
        both("MB", "{:.0f}".format),
    ]
    if not theirs:
        return [*cells, "", f"{target}×: not run" if target else ""]
    ratios = [other / own for own, other in zip(ours["seconds"], theirs["seconds"])]
    spread = f"{median(ratios):.1f}× ({min(ratios):.1f} to {max(ratios):.1f})"
    return [*cells, spread, verdict(row, median(ratios)) if target else ""]


def verdict(row: Row, ratio: float) -> str:
    own, other = row["ours"]["accuracy"], row["theirs"]["accuracy"]
    scored = None not in (own, other)
    faults = ["time"] * (ratio < row["target"])
    if scored and round(own, 1) < round(other, 1):
        faults.append("accuracy")
    met = "met" if scored else "met on time"
    return f"{row['target']}×: " + (
        f"{MISSED} on {' and '.join(faults)}" if faults else met
    )


def growth(row: Row) -> list[str]:
    factor = round(row["seconds"][2] / row["seconds"][1], 1)
    met = "met" if factor <= MOST_GROWTH else MISSED
    judged = f"{factor}" if row["work"] in ANY_GROWTH else f"{factor}: {met}"
    times = map(duration, row["seconds"])
    return [row["work"], row["input"], *times, judged, f"{row['MB']:.0f}"]


def limit(row: Row) -> list[str]:
    show: dict[str, Callable] = {"seconds": duration, "MB": "{:,.0f}\u00a0MB".format}
    verdicts = [
        f"{show[name](most)}: {'met' if row[name] <= most else MISSED}"
        for name, most in row["limits"].items()
    ]
    memory = f"{row['MB']:,.0f}" if row["MB"] else ""
    return [row["work"], duration(row["seconds"]), memory, "; ".join(verdicts)]


def two_sizes(row: Row) -> list[str]:
    small, large, *_ = *map(duration, row["seconds"]), "not run"
    return [row["work"], small, large, f"{row['MB']:,.0f}"]


GROWTH = "Work", "1× input", "Tiny", "1×", "10×", "Growth", "MB at 10×"
# Each table's parts, how a row is shown, and the headings. The last two are only printed.
TABLES: dict[str, tuple[Iterable[str], Callable[[Row], list[str]], Sequence[str]]] = {
    "peers": (
        CONTESTS,
        contest,
        ("Work", "Peer", "Accuracy", "Time", "Peak MB", "Ratio", "Target"),
    ),
    "limits": (
        ["first-use", "limits", "notebooks"],
        limit,
        ("Work", "Time", "Peak MB", "Target"),
    ),
    "unlabelled": (
        ["unlabelled"],
        two_sizes,
        ("Command", "100 rows", "100,000 rows", "Peak MB"),
    ),
    "commands": (["commands"], growth, GROWTH),
    "functions": (FAMILIES, growth, GROWTH),
}


def table(name: str, figures: dict[str, list[Row]]) -> str:
    parts, cells, headings = TABLES[name]
    lines = [headings, ["---"] * len(headings)]
    for part in parts:
        absent = [f"`{part}`", "not run", *[""] * (len(headings) - 2)]
        lines += map(cells, figures[part]) if part in figures else [absent]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(
        "model name.*: (.*)",
        cpuinfo.read_text(encoding="utf-8") if cpuinfo.exists() else "",
    )
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    peers = [pins.split()[0].replace("==", " ") for pins in PINS]
    peers += [jar.stem.replace("-", " ") for jar in MALT.glob("*.jar")]
    return (
        f"Measured on {model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{memory:.0f} GiB, {platform.system()}, with Python {platform.python_version()}, "
        f"numpy {version('numpy')}, scipy {version('scipy')} "
        f"and numba {version('numba')}.\n"
        f"The peers are {', '.join(peers)}."
    )


def write(figures: dict[str, list[Row]]) -> None:
    blocks = {name: table(name, figures) for name in ("peers", "limits", "unlabelled")}
    blocks["machine"] = machine()
    text = re.sub(
        r"(?s)<!-- (\w+) -->.*?<!-- end -->",
        lambda mark: f"<!-- {mark[1]} -->\n\n{blocks[mark[1]]}\n\n<!-- end -->",
        PAGE.read_text(encoding="utf-8"),
    )
    with replacing(PAGE) as draft:
        draft.write(text.encode())
