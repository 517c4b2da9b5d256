"""The student folder in real Jupyter Notebook: its links, its viewers, and an exercise."""

import re
import sys
from contextlib import suppress
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tools import pages
from tools.browser import notebook_server
from tools.classroom import student
from tools.classroom.rebuilding import rebuild
from tools.exercises import MARK, exercises_of

ROOT = Path(__file__).parents[2]
CHAPTER = ROOT / "chapters/02-evaluating.ipynb"
IDLE = ".jp-Notebook-ExecutionIndicator[data-status=idle]"
# One link of each kind, and the heading to which it leads.
LINKS = {
    "glossary.md#pseudoword": "Pseudoword",
    "references.md#manning-and-schütze-1999": "Manning and Schütze 1999",
    "../docs/data.md#if-a-download-fails": "If a download fails",
    "03-naive-bayes.ipynb#how-many-examples-does-it-take": "How many examples does it",
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A private server, which has a page of links and a chapter cleared of its outputs."""
    folder = tmp_path_factory.mktemp("student")
    rebuild(folder, dict(student.book_files(ROOT)))
    notebook = nbformat.read(CHAPTER, as_version=4)
    for cell in pages.cells_of(notebook, "code"):
        cell.update(outputs=[], execution_count=None)
    nbformat.write(notebook, folder / "chapters" / CHAPTER.name)
    links = "\n\n".join(f"[{heading}]({link})" for link, heading in LINKS.items())
    notebook.cells = [nbformat.v4.new_markdown_cell(links)]
    nbformat.write(notebook, folder / "chapters/links.ipynb")

    command = [sys.executable, str(ROOT / "tools/launcher/launch.py")]
    with notebook_server(command, folder) as address_of:
        yield lambda name: address_of(f"chapters/{name}")


def heading(page, title):
    return page.locator("h1, h2, h3").filter(
        has_text=re.compile(f"^{re.escape(title)}")
    )


def follow(page, title):
    link = page.locator("a[href*='/files/']", has_text=title).first
    with page.context.expect_page() as opened:
        link.click()
    return opened.value


def test_each_kind_of_link_opens_its_target_rendered_and_in_view(browser, address):
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.goto(address("links.ipynb"))
        for link, title in LINKS.items():
            target = follow(page, title)
            expect(heading(target, title).first).to_be_in_viewport(timeout=120_000)
            if link.startswith("glossary"):
                expect(target.get_by_text("擬似語 (")).to_be_in_viewport()
            if link.startswith("references"):  # the same link, from the top of its page
                target.get_by_role("link", name="Schütze (1999)").first.click()
                expect(heading(target, title)).to_be_in_viewport(timeout=30_000)
            if ".ipynb" in link:  # nobody has run this chapter, or chosen to trust it
                viewer = target.locator(".wsdlib-steps").first
                viewer.get_by_role("button", name="Next step").click()
                expect(viewer.locator(".wsdlib-frame:visible")).to_contain_text("2 of")
            target.close()


def until_it_takes(gesture):
    """Notebook drops an order given before it has a kernel, or while it is scrolling."""
    for _ in range(5):
        with suppress(AssertionError):
            return gesture()
    return gesture()


def run_all_cells(page):
    page.get_by_role("button", name="Python 3 (ipykernel)").wait_for(timeout=120_000)
    page.locator(IDLE).wait_for(timeout=120_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    first = page.locator(".jp-InputPrompt", has_text="[1]")
    expect(first).to_be_attached(timeout=30_000)


def answer(page, blank, code):
    """Replace what is in the blank, then run it and the check below it."""
    page.locator(IDLE).wait_for(timeout=120_000)
    editor, prompt = blank.locator(".cm-content"), blank.locator(".jp-InputPrompt")
    before = prompt.inner_text()
    editor.click()
    expect(page.locator(".jp-Notebook.jp-mod-editMode")).to_be_attached()
    editor.fill(code)  # key by key, the editor would add indents
    expect(editor).to_have_text(code, use_inner_text=True)
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(prompt).not_to_have_text(before, timeout=15_000)


@pytest.mark.needs("senseval", "brown")
def test_a_student_runs_the_chapter_and_answers_an_exercise(browser, address):
    page = browser.new_page(viewport={"width": 1200, "height": 30_000})
    page.goto(address(CHAPTER.name))
    until_it_takes(lambda: run_all_cells(page))
    exercises = exercises_of(CHAPTER)
    for exercise in exercises:
        unanswered = f"Exercise {exercise.number} is not answered yet."
        output = page.locator(".jp-OutputArea", has_text=unanswered)
        expect(output).to_be_attached(timeout=180_000)
    pictures = CHAPTER.read_text(encoding="utf-8").count('"image/png": "')
    expect(page.locator(".jp-RenderedImage img")).to_have_count(pictures)

    # Cells are found by their place, since typing removes the mark.
    cells = page.locator(".jp-CodeCell")
    at = [MARK in text for text in cells.all_text_contents()].index(True)
    blank, verdict = cells.nth(at), cells.nth(at + 1).locator(".jp-OutputArea")
    first = exercises[0]

    until_it_takes(lambda: answer(page, blank, first.mistakes["plain accuracy"]))
    expect(verdict).to_contain_text("Exercise 2.3 is not right yet.", timeout=30_000)
    for line in "Got: 0.75", "Expected: 0.5", "Hint: Each sense counts equally":
        expect(verdict).to_contain_text(line)
    expect(verdict).not_to_contain_text("Traceback")

    until_it_takes(lambda: answer(page, blank, first.solution))
    expect(verdict).to_have_text("Exercise 2.3: your answer passes.", timeout=30_000)
