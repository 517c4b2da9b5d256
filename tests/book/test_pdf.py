import re
import unicodedata
from pathlib import Path

import pytest
from pypdf import PdfReader

from tools.classroom import pdf

ROOT = Path(__file__).parents[2]


pytestmark = pytest.mark.chromium


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("pdf") / "book.pdf"
    return PdfReader(pdf.write(ROOT, ROOT / "_build/html", path))


def text(*sheets):
    extracted = "\n".join(sheet.extract_text() for sheet in sheets)
    return unicodedata.normalize("NFKC", extracted)


def starts(book):
    chapters = [item for item in book.outline if not isinstance(item, list)]
    return {item.title: book.get_destination_page_number(item) for item in chapters}


def chapter(book, number):
    first, end = list(starts(book).values())[number : number + 2]
    return book.pages[first:end]


def links(*sheets):
    return [link.get_object() for sheet in sheets for link in sheet.annotations or ()]


def targets(book, sheet):
    """The indices of the sheets to which this one's links lead, each once."""
    found = (link["/Dest"][0].get_object() for link in links(sheet))
    return list(dict.fromkeys(map(book.get_page_number, found)))


def test_the_contents_give_each_chapters_printed_page(book):
    contents, labels = text(book.pages[1]) + "\n", book.page_labels
    for title, start in starts(book).items():
        opening = text(book.pages[start])
        assert f"{title} {labels[start]}\n" in contents
        assert re.search(rf"^\s*{labels[start]}\n", opening) and title[:15] in opening
    assert targets(book, book.pages[1]) == list(starts(book).values())
    assert "API reference" not in contents


def test_exercises_are_printed_with_their_solutions_and_without_their_checks(book):
    first = text(*chapter(book, 1))
    assert "Your answer goes here" in first
    assert "@check" not in first and "BEGIN SOLUTION" not in first
    assert "the container stands for the water" in first


def test_a_viewer_prints_every_frame(book):
    trees = text(*chapter(book, 14))
    assert re.findall(r"(\d) of 7\.", trees) == list("1234567")
    assert len(re.findall(r"form\s+a\s+cycle\.", trees)) >= 2
    assert "slider" not in text(*chapter(book, 3))


def test_a_link_leads_to_its_place_in_the_book(book):
    glossary = book.pages[starts(book)["Glossary"]]
    assert "正解率" in text(glossary)
    # The first link is to the references, and the second is from "Ablation".
    ablation = book.pages[targets(book, glossary)[1]]
    assert "What each group of templates adds" in text(ablation)
    for link in links(*book.pages):
        if "/Dest" in link:
            assert link["/Dest"][0].get_object()["/Type"] == "/Page"
        else:
            assert link["/A"]["/URI"].startswith("http")
