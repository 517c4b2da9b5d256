"""The built site, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.browser import visit

CONTENTS = (Path(__file__).parents[2] / "_toc.yml").read_text(encoding="utf-8")
PAGES = re.findall(r"(?:root|file): (\S+)", CONTENTS)
BAD_IMAGES = """() => [...document.querySelectorAll("article img")]
    .filter(image => !image.naturalWidth || !/\\S \\S/.test(image.alt))
    .map(image => image.outerHTML.slice(0, 200))"""
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
PHONE, DESKTOP = {"width": 375, "height": 800}, {"width": 1400, "height": 900}


@pytest.mark.parametrize("name", PAGES)
def test_page(page, site, name):
    page.set_viewport_size(PHONE)
    visit(page, f"{site}/{name}.html")
    assert page.locator("mjx-merror, mjx-mtext[style*=red]").count() == 0
    assert page.locator("article .math:not(:has(mjx-container))").count() == 0
    assert page.evaluate(BAD_IMAGES) == []
    for viewer in page.locator(".wsdlib-steps").all():
        shown = viewer.locator(".wsdlib-frame:visible")
        viewer.get_by_role("button", name="Next step").click()
        expect(shown).to_have_text(re.compile(r"^2 of"))
        viewer.get_by_role("slider").press("ArrowLeft")
        expect(shown).to_have_text(re.compile(r"^1 of"))
        viewer.get_by_role("slider").press("End")
        expect(shown).to_have_text(re.compile(r"^(\d+) of \1\."))
    for screen in PHONE, DESKTOP:
        page.set_viewport_size(screen)
        faults = page.evaluate(LAYOUT_FAULTS)
        assert not faults, "\n".join([str(screen), *faults])


def test_the_phone_menu_opens(page, site):
    page.set_viewport_size(PHONE)
    visit(page, f"{site}/{PAGES[0]}.html")
    page.locator("button.primary-toggle:visible").click()
    expect(
        page.locator("a:visible", has_text="3. Naive Bayes").first
    ).to_be_in_viewport()


def test_the_phones_contents_close_on_a_choice(page, site):
    page.set_viewport_size(PHONE)
    visit(page, f"{site}/chapters/09-one-sense.html")
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open] a", has_text="A decision list obeys").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("h2", has_text="A decision list obeys")).to_be_in_viewport()


def test_a_viewer_stays_where_it_was_scrolled_to(page, site):
    page.set_viewport_size(PHONE)
    visit(page, f"{site}/chapters/14-dependency-trees.html")
    viewer = page.locator(".wsdlib-steps").last
    viewer.scroll_into_view_if_needed()
    box = viewer.locator("[data-scrolls]:visible")
    box.evaluate("box => box.scrollLeft = 60")
    left = box.locator("img").bounding_box()["x"]
    viewer.get_by_role("button", name="Next step").click()
    assert box.locator("img").bounding_box()["x"] == left
    viewer.get_by_role("slider").press("ArrowRight")
    assert box.locator("img").bounding_box()["x"] == left


def test_a_run_of_folded_cells_is_one_fold(page, site):
    page.goto(f"{site}/chapters/17-experiments.html")
    folded = ".tag_hide-input:not(.tag_check)"
    assert page.locator(f"{folded}:not(:has(.cell_output)) + {folded}").count() == 0
    assert page.locator("details .cell_input + .cell_input").count() > 0
