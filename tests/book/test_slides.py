"""The decks, in a real browser."""

import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from tools.browser import visit
from tools.classroom import deck, slides
from wsdlib import show

CHAPTERS = Path(__file__).parents[2] / "chapters"
NAMES = [path.stem for path in sorted(CHAPTERS.glob("*.ipynb"))]
SMALLEST_SCALE = 1.15  # of 16-pixel text, on a slide 1,280 pixels wide
FAULTY_SLIDES = """smallest => Reveal.getSlides().flatMap((slide, i) => {
    Reveal.slide(i);
    const small = [...slide.querySelectorAll(".sheet .stage")]
        .filter(stage => !(stage.dataset.scale >= smallest))
        .map(stage => `slide ${i + 1} is scaled by ${stage.dataset.scale.slice(0, 4)}`);
    const room = slide.querySelector(".columns")?.getBoundingClientRect();
    const spilt = [...slide.querySelectorAll(".sheet .words")].filter(words =>
        words.getBoundingClientRect().bottom > room.bottom + 2
        || words.scrollWidth > words.clientWidth + 2);
    return spilt.length ? [...small, `slide ${i + 1} overflows`] : small;
})"""


def read(name):
    return nbformat.read(CHAPTERS / f"{name}.ipynb", as_version=4)


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    return slides.write_all(CHAPTERS, tmp_path_factory.mktemp("slides")).parent


@pytest.mark.parametrize("name", NAMES)
def test_a_deck_is_written_for_a_class_from_its_chapter(name):
    notebook = read(name)
    written = deck.slides_of(notebook)
    assert 15 <= len(written) + 1 <= 25
    assert not [slide.title for slide in written if not slide.notes]
    assert deck.strayed_numbers(notebook) == []


@pytest.mark.parametrize("name", NAMES)
def test_every_slide_fits_at_a_legible_size(page, decks, name):
    visit(page, (decks / f"{name}.html").as_uri())
    assert page.evaluate(FAULTY_SLIDES, SMALLEST_SCALE) == []
    assert page.locator("[data-mjx-error]").count() == 0
    assert "{{" not in "".join(page.locator(".words").all_text_contents())


def chapter(text):
    def cell(name, shown):
        data = {"text/html": shown._repr_html_(), "text/plain": repr(shown)}
        outputs = [new_output("display_data", data)]
        return new_code_cell("shown", outputs=outputs, metadata={"name": name})

    frames = [(f"round {n}", show.table([[n]])) for n in range(3)]
    cells = [
        new_markdown_cell("# 1. Trial\n\nIt has 1,200 rows."),
        cell("scores", show.table([["a", 61.5], ["b", 72.5]], ["word", "right"])),
        cell("rounds", show.steps(frames, "Rounds")),
        new_markdown_cell(
            "**Exercise 1.1** (paper). Why?\n\n"
            "<details><summary>Solution</summary>\n\nBecause.\n\n</details>"
        ),
    ]
    return new_notebook(cells=cells, metadata={"slides": text.splitlines()})


def test_a_slide_shows_the_chosen_part_of_an_output():
    html = slides.page(chapter("## Scores\n{{scores rows=2 columns=2}}"))
    assert re.findall(r"<t[hd] .*?>(.*?)<", html) == ["right", "72.5"]


def test_the_chosen_frames_are_counted_anew():
    html = slides.page(chapter("## Rounds\n{{rounds frames=1,3}}"))
    assert re.findall(r"<b>(.*?)</b> (round .)", html)[-1] == ("2 of 2.", "round 2")


def test_an_exercise_is_shown_without_its_solution():
    html = slides.page(chapter("## Try\n{{exercise 1.1}}\nNotes:\n{{solution 1.1}}"))
    projected, notes = html.split("<aside")
    assert "Why?" in projected and "Because" not in projected and "Because" in notes


@pytest.mark.parametrize(
    "order",
    ["gone", "scores rows=3", "scores frames=1", "scores row=1", "exercise 1.2"],
)
def test_a_slide_that_asks_for_what_is_not_there_fails_the_build(order):
    with pytest.raises(ValueError, match=f"1. Trial: ..{order}"):
        slides.page(chapter(f"## Scores\n{{{{{order}}}}}"))


def test_a_number_that_the_chapter_lacks_is_noticed():
    words = "## From 61.5 to 72.4 on $1{,}200$ rows\nTake 15 minutes for 3 of 61."
    assert deck.strayed_numbers(chapter(words)) == ["61", "72.4"]


@pytest.fixture
def viewer(page, tmp_path):
    text = "## Rounds\n{{rounds}}\nNotes: $0.8$\n## After\nThe end."
    slides.copy_assets(tmp_path / "assets")
    (tmp_path / "deck.html").write_text(slides.page(chapter(text)), encoding="utf-8")
    visit(page, (tmp_path / "deck.html").as_uri() + "#/2")
    return page.locator(".present .wsdlib-frame:visible")


@pytest.mark.parametrize(
    ("on", "back"), [("PageDown", "PageUp"), ("Space", "ArrowLeft")]
)
def test_a_clicker_steps_through_a_viewer_and_then_on(page, viewer, on, back):
    viewer.click()
    for n in range(3):
        expect(viewer).to_contain_text(f"round {n}")
        page.keyboard.press(on)
    expect(page.locator(".present h2")).to_have_text("After")
    for n in (2, 1):
        page.keyboard.press(back)
        expect(viewer).to_contain_text(f"round {n}")


def test_the_projector_follows_the_speaker_window(page, viewer):
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    notes = speaker.locator(".speaker-controls-notes")
    expect(notes.locator("svg")).to_have_count(1, timeout=60_000)
    assert notes.locator("math").count() == 0
    own = speaker.frame_locator("#current-slide iframe")
    expect(own.locator(".present .wsdlib-frame:visible")).to_contain_text(
        "round 0", timeout=60_000
    )
    speaker.keyboard.press("PageDown")
    expect(viewer).to_contain_text("round 1", timeout=30_000)
    page.keyboard.press("PageDown")
    expect(own.locator(".present .wsdlib-frame:visible")).to_contain_text(
        "round 2", timeout=30_000
    )
