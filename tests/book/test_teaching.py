"""The teaching guide's plans, against the decks."""

import re
from pathlib import Path

import nbformat
import pytest

from tools.classroom import deck

CHAPTERS = Path(__file__).parents[2] / "chapters"
GUIDE = (CHAPTERS / "teaching.md").read_text(encoding="utf-8")
PART = re.compile(r"\((\S+\.ipynb)\) \| ([\d–, ]+) \| (\d+) \|")
LONG, SHORT = re.split(r"## (?:Fourteen weeks|Four weeks)\n", GUIDE)[1:]


def numbers(ranges):
    ends = [[*map(int, run.split("–"))] for run in ranges.split(",")]
    return [n for run in ends for n in range(run[0], run[-1] + 1)]


@pytest.mark.parametrize(("name", "ranges", "minutes"), PART.findall(GUIDE))
def test_the_slides_exist_and_have_time(name, ranges, minutes):
    written = deck.slides_of(nbformat.read(CHAPTERS / name, as_version=4))
    assert max(numbers(ranges)) <= len(written) + 1
    assert 2 * len(numbers(ranges)) <= int(minutes) < 90


def test_the_long_course_has_every_chapter():
    taught = {name for name, *_ in PART.findall(LONG)}
    assert taught == {path.name for path in CHAPTERS.glob("[0-9]*.ipynb")}


def test_each_class_of_the_short_course_fits():
    classes = SHORT.split("### Class ")[1:]
    totals = [sum(int(part[2]) for part in PART.findall(plan)) for plan in classes]
    assert len(totals) == 8 and all(60 <= total <= 85 for total in totals)
