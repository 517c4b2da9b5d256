"""The API page, and the links to it from the library's names."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from tools.site_extension.api_page import entries
from tools.site_extension.name_links import entry_in_prose
from tools.site_extension.names import PageNames

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted((ROOT / "chapters").glob("*.ipynb"))
# A chapter borrows these to check its plain build against the library. They are not public.
INTERNAL = re.compile(
    r"wsdlib\.(pointwise\.(named_)?features|languages|base\.(hashing|progress)"
    r"|japanese\.(default_lexicon|lattice|viterbi))\b"
)


def article(page):
    text = (ROOT / f"_build/html/{page}.html").read_text(encoding="utf-8")
    return BeautifulSoup(text, "html.parser").article


def linked(*cells):
    names = PageNames()
    return [
        (cell[mention.start : mention.end], mention.name.path)
        for cell in cells
        for mention in names.in_code(cell)
    ]


def test_each_entry_is_public_and_has_an_anchor_and_a_description():
    found = article("docs/api").select("dl.py")
    assert len(found) == len(entries())
    for entry in found:
        name = entry.dt["id"]
        assert name.startswith("wsdlib.") and "._" not in name
        assert not INTERNAL.match(name)
        assert entry.dd.find("p", recursive=False).text.strip(), name


def test_the_public_names_that_the_chapters_use_are_listed():
    unlisted = set()
    for chapter in CHAPTERS:
        names = PageNames()
        for cell in nbformat.read(chapter, as_version=4).cells:
            if cell.cell_type == "code":
                used = [mention.name for mention in names.in_code(cell.source)]
                unlisted |= {name.path for name in used if name.key not in entries()}
    lacking = sorted(path for path in unlisted - {"wsdlib"} if not INTERNAL.match(path))
    assert lacking == [], "add these to docs/api.md"


def test_names_in_code_and_prose_link_to_their_entries():
    anchors = {entry["id"] for entry in article("docs/api").select("dt[id]")}
    links = article("chapters/04-flip-flop").select("a.api-link")
    assert {link["href"].removeprefix("../docs/api.html#") for link in links} <= anchors
    entry = "../docs/api.html#wsdlib.senses.flip_flop.FlipFlop"
    to_it = [link for link in links if link["href"] == entry]
    assert {link.text for link in to_it} == {"FlipFlop", "FlipFlop()"}
    assert {link.find_parent(["pre", "p"]).name for link in to_it} == {"pre", "p"}


def test_prose_may_name_what_the_page_does_not_import():
    names = PageNames()
    names.in_code("class Walker: pass")
    entry = entry_in_prose("own_senses.train(rows)", names)
    assert entry.name.path == "wsdlib.own_senses.train"
    for doubtful in "Walker", "gloss", "predict_proba", "nltk.wsd.lesk":
        assert entry_in_prose(doubtful, names) is None


def test_a_method_is_followed_from_its_class_across_cells():
    path = "wsdlib.senses.naive_bayes.NaiveBayes"
    assert linked(
        "from wsdlib.senses.naive_bayes import NaiveBayes as Bayes",
        "猫 = Bayes().fit([], [])",
        "猫.explain([])",
    ) == [
        ("Bayes", path),
        ("Bayes", path),
        ("fit", f"{path}.fit"),
        ("explain", f"{path}.explain"),
    ]


@pytest.mark.parametrize(
    "code",
    [
        "def accuracy(): pass\naccuracy()",
        "accuracy = 3\nprint(accuracy)",
        "def half(accuracy): return accuracy / 2",
        "[accuracy for accuracy in range(3)]",
        "print('accuracy')  # accuracy",
    ],
)
def test_a_chapters_own_word_is_not_taken_for_the_librarys(code):
    assert linked("from wsdlib.evaluation import accuracy", code) == [
        ("accuracy", "wsdlib.evaluation.accuracy")  # in the import
    ]
