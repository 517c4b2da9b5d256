"""The files in data/. A table is xz-compressed, tab-separated UTF-8, with a header."""

import json
import lzma
from typing import Any

from wsdlib.base.storage import DATA

RESULTS = DATA / "results"


def lines(name: str) -> list[str]:
    """The rows of data/`name`.tsv.xz, left for the loader to split when needed."""
    text = lzma.decompress((DATA / f"{name}.tsv.xz").read_bytes()).decode()
    return text.split("\n")[1:-1]


def rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in lines(name)]


def results(name: str) -> Any:
    """What `python -m benchmarks.NAME` measured, for a chapter to read from any folder."""
    return json.loads((RESULTS / f"{name}.json").read_bytes())
