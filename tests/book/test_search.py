"""The search page, in a real browser, with the site opened as a file."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

SITE = Path(__file__).parents[2] / "_build/html"
SEARCH = (SITE / "search.html").as_uri()
JAPANESE = r"[^\s(]*[ぁ-ヿ一-鿿]"
FIRST_THREE = """(queries) => queries.map((query) => {
    const input = document.querySelector(".bd-search-container input[name=q]");
    input.value = query;
    input.form.requestSubmit();
    const links = [...document.querySelectorAll("ul.search a")].slice(0, 3);
    return links.map((link) => link.pathname.split("/").pop() + link.hash);
})"""


def read(page):
    return BeautifulSoup((SITE / page).read_text(encoding="utf-8"), "html.parser")


def missed(page, wanted):
    """The queries whose first three results lack the address, or start of one, wanted."""
    page.goto(SEARCH)
    found = dict(zip(wanted, page.evaluate(FIRST_THREE, list(wanted))))
    return {
        query: results
        for query, results in found.items()
        if not any(re.match(wanted[query], result) for result in results)
    }


@pytest.fixture(scope="module")
def glossary():
    """Each term's names in English and in Japanese, and the section that teaches it."""
    terms = []
    for heading in read("chapters/glossary.html").select("article h3"):
        entry = heading.find_next("p")
        english = [heading.text.rstrip("#"), *(b.text for b in entry.select("strong"))]
        japanese = re.findall(rf"((?:[A-Z]\S* )?{JAPANESE})(?= \(|, )", entry.text)
        link = entry.find("a", string=re.compile(r"^(Chapter \d+|Primer)$"))
        assert japanese or "in English" in entry.text, english
        terms.append((english, japanese, link["href"]))
    source = (SITE.parents[1] / "chapters/glossary.md").read_text(encoding="utf-8")
    assert len(terms) == source.count("\n### ")
    return terms


def test_every_glossary_term_finds_the_section_that_teaches_it(page, glossary):
    wanted = {
        name: f"{re.escape(section)}$"
        for english, japanese, section in glossary
        for name in english + japanese
    }
    assert missed(page, wanted) == {}


def test_the_section_that_the_glossary_names_speaks_of_the_term(glossary):
    """The ranking trusts these links, so they are checked against the chapters."""
    prose = {}
    for name in {urlsplit(section).path for *_, section in glossary}:
        for section in read(f"chapters/{name}").select("article section"):
            parts = section.find_all(re.compile("^(h.|p|[ou]l)$"), recursive=False)
            prose[f"{name}#{section['id']}"] = " ".join(p.text for p in parts).lower()

    def is_in(name, text):
        words = re.findall(r"\w+", name.lower().removesuffix(" algorithm"))
        return all(word[:5] in text for word in words)

    strays = [
        english[0]
        for english, _, section in glossary
        if not any(is_in(name, prose[section]) for name in english)
    ]
    assert strays == []


def test_queries_that_are_no_glossary_terms(page):
    wanted = {
        "Schutze": "22-",
        "Dagan and Itai": "08-",
        "Roget": "06-",
        "BERT": "23-",
        "word2vec": "22-",
        "prendre": "04-",
        "政府": "12-",
        "決定リストとは": "09-.*#a-decision-list",
        "what is tf-idf?": "05-.*#rare-words",
        "non-projective": "14-.*#arcs-seldom-cross",
        "contracting cycles": "14-.*#chu-liu",
        "annotation cost": "16-.*#not-every-arc-costs",
        "underflow": "21-.*#where-it-breaks",
        "Eisenr": "14-.*#eisner",
        "regularization": "11-.*#regularisation",
        "Lesk exercises": "05-.*#exercises",
        "exercise 14.3": "14-.*#exercises",
        "14.3": "14-.*#exercises",
        "ch. 21": "21-.*#sequence-models",
        "--encoding": "files.*#encodings",
        "Brown et al.": "references.*#brown-et-al",
        "chapter 9": "09-.*#one-sense-per-discourse",
        "how do I install it": "index",
        "CoNLL-U": "parsing",
        "spanning_tree": "api.*spanning_tree",
        "wsdlib.parse": "api.*#wsdlib.parse$",
    }
    assert missed(page, wanted) == {}


def test_a_result_has_an_excerpt_and_opens_at_its_highlight(page):
    page.goto(f"{SEARCH}?q=decision+lists")
    first = page.locator("ul.search li").first
    expect(first.locator(".context .highlighted").first).to_have_text("decision list")
    first.get_by_role("link").click()
    page.wait_for_url("**/09-one-sense.html#a-decision-list-obeys-the-best-clue")
    section = page.locator("#a-decision-list-obeys-the-best-clue")
    expect(section.locator(".highlighted").first).to_be_in_viewport(timeout=30_000)
    page.go_back()
    expect(first).to_contain_text("A decision list obeys")


def test_the_search_box_of_a_chapter_leads_to_the_results(page):
    page.goto((SITE / "chapters/04-flip-flop.html").as_uri())
    page.locator(".search-button-field:visible").click()
    page.keyboard.type("Viterbi\n")
    page.wait_for_url("**/search.html?q=Viterbi")
    expect(page.locator("ul.search li").first).to_contain_text("The Viterbi algorithm")


def test_a_query_that_finds_nothing_is_quoted_as_text(page):
    page.goto(SEARCH)
    for query in "zzyzxq", "GloVe", "<i>zzyzxq", "(*[":
        assert page.evaluate(FIRST_THREE, [query]) == [[]]
        said = page.locator(".search-summary").inner_text()
        assert said == f"Nothing was found for “{query}”."


def test_a_word_that_the_book_lacks_is_named(page):
    page.goto(f"{SEARCH}?q=zzyzxq+search")
    expect(page.locator(".search-summary")).to_contain_text("does not mention “zzyzxq”")
