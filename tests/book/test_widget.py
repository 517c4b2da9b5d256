"""The widget in real Jupyter Notebook. One server, tab and kernel serve all the tests."""

import csv
import re
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

import wsdlib
from tools.browser import notebook_server
from tools.refresh_notebooks import METADATA, WIDGET, refresh
from wsdlib.formats import conllu

LONG = 60_000  # milliseconds, for a loaded machine
TEXT = (
    "薄く切った大根と人参を加え、柔らかくなるまで煮る。"
    "舌下錠を使う。この舌下錠は<b>苦い</b>。"
)
ROWS = [
    f"😀 <img src=x onerror=alert(1)> $1 and $2: {words} bank {number}"
    for number in range(6)
    for words in ("she paid money into the", "we fished from the river")
]
CELLS = [
    'import wsdlib\nheads = wsdlib.annotate("pool.conllu")\n'
    "heads.ask(heads.pool.question(0, 2))",
    'wsdlib.annotate("rows.csv", target="bank")',
]


def write_notebook(path, cells):
    cells = list(map(nbformat.v4.new_code_cell, cells))
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("widget")
    wsdlib.parse(TEXT).save(folder / "pool.conllu")
    (folder / "rows.csv").write_text("\n".join(["text", *ROWS, ""]), encoding="utf-8")
    write_notebook(folder / "live.ipynb", CELLS)
    return folder


@pytest.fixture(scope="module")
def address(folder):
    exposed = "--JupyterNotebookApp.expose_app_in_browser=True"
    with notebook_server(
        [sys.executable, "-m", "notebook", exposed], folder
    ) as address:
        yield address


@pytest.fixture(scope="module")
def faults():
    return []


@pytest.fixture(autouse=True)
def no_faults(faults):
    yield
    found, faults[:] = list(faults), []
    assert found == []


@pytest.fixture(scope="module")
def tab(browser, address, faults):
    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def on_dialog(dialog):
        faults.extend([dialog.message] * (dialog.type != "beforeunload"))
        dialog.accept()

    tab = browser.new_page(viewport={"width": 1100, "height": 1500})
    tab.set_default_timeout(LONG)
    tab.route(lambda url: not url.startswith(("http://127.0.0.1:", "blob:")), refuse)
    tab.on("dialog", on_dialog)
    tab.goto(address("live.ipynb"))
    run_all(tab)
    yield tab
    tab.close()


def command(tab, name, arguments=None):
    tab.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext.session?.kernel"
        "?.connectionStatus === 'connected'"
    )
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    tab.evaluate(script, [name, arguments or {}])


def run_all(tab):
    command(tab, "notebook:run-all-cells")
    expect(widget(tab, "senses")).to_have_attribute("data-turn", "0", timeout=LONG)
    expect(widget(tab, "heads")).to_have_attribute("data-turn", "1", timeout=LONG)


def widget(tab, kind):
    return tab.get_by_role("application", name=f"Annotating {kind}")


@contextmanager
def one_turn(view):
    """What is done inside must make the kernel reply, once."""
    turn = int(view.get_attribute("data-turn"))
    yield
    expect(view).to_have_attribute("data-turn", str(turn + 1), timeout=LONG)
    expect(view).to_have_attribute("aria-busy", "false")


def keys(view, *names):
    with one_turn(view):
        for name in names:
            view.page.keyboard.press(name)


def click(view, name, **options):
    with one_turn(view):
        view.get_by_role("button", name=name).first.click(**options)


def saved(folder):
    return conllu.read(folder / "pool.conllu")


def answers(folder):
    return {
        (index, word): head
        for index, sentence in enumerate(saved(folder))
        for word, head in enumerate(sentence.tree.heads, 1)
        if head is not None
    }


@pytest.fixture
def heads(tab, folder):
    """It asks about word 2 of sentence 1, and is left so, with the file as it was."""
    view, before = widget(tab, "heads"), (folder / "pool.conllu").read_bytes()
    expect(view).to_contain_text("Which is the head of word 2, 切った?")
    view.locator(".prompt").click()
    yield view
    view.locator(".prompt").click()
    while "nothing to undo" not in view.get_by_role("status").inner_text():
        keys(view, "u")
    assert (folder / "pool.conllu").read_bytes() == before
    click(view, "Word 2,", modifiers=["Shift"])


def test_heads_by_click_and_by_key(heads, folder, tab):
    expect(heads).to_contain_text("0 of 31 heads annotated")
    expect(heads).to_contain_text("a noun on its particle")
    click(heads, "Word 5, 人参")
    assert answers(folder) == {(0, 2): 5}
    expect(heads).to_contain_text("1 of 31 heads annotated")
    for typed, head in [
        (["1", "2", "Enter"], 12),
        (["Enter"], 3),
        (["ArrowRight", "ArrowRight", "ArrowLeft", "Enter"], 4),
        (["9", "9", "Backspace", "Enter"], 9),
    ]:
        keys(heads, "u")
        keys(heads, *typed)
        assert answers(folder) == {(0, 2): head}
    keys(heads, "u")
    keys(heads, "s")
    expect(heads).not_to_contain_text("word 2, 切った?")
    assert answers(folder) == {}
    for key in "abddmxwabddmx":  # in Notebook, all but w add, delete or change cells
        tab.keyboard.press(key)
    expect(tab.locator(".jp-CodeCell")).to_have_count(len(CELLS))
    expect(tab.locator(".jp-MarkdownCell")).to_have_count(0)


def test_a_cycle_is_refused_in_place_and_a_label_is_saved(heads, folder, tab):
    click(heads, "Word 3,", modifiers=["Shift"])
    tab.keyboard.press("l")
    tab.keyboard.type("nsubj")
    keys(heads, "Enter")
    assert saved(folder)[0].tree.labels[2] == "nsubj" and answers(folder) == {}
    expect(heads.locator("text.given")).to_have_text("nsubj")
    keys(heads, "4", "Enter")
    # The next question is about some other word, so come back to this sentence.
    while "Sentence 1" not in heads.inner_text():
        keys(heads, "s")
    click(heads, "Word 4,", modifiers=["Shift"])
    expect(heads.locator("g.answer")).to_have_count(1)
    click(heads, "Word 3,")
    expect(heads.get_by_role("status")).to_contain_text("the heads form a cycle")
    expect(heads).to_contain_text("Which is the head of word 4")
    assert answers(folder) == {(0, 3): 4}


def test_a_double_click_or_a_held_key_answers_once(heads, folder, tab):
    with one_turn(heads):
        heads.get_by_role("button", name="Accept").hover()
        tab.mouse.down(), tab.mouse.up()
    heads.get_by_role("button", name="Accept").hover()
    tab.mouse.down(click_count=2), tab.mouse.up(click_count=2)
    with one_turn(heads):
        tab.keyboard.down("Enter")
    for _ in range(3):
        tab.keyboard.down("Enter")
    tab.keyboard.up("Enter")
    keys(heads, "s")
    assert len(answers(folder)) == 2


def test_words_are_split_and_joined(heads, folder, tab):
    click(heads, "Split 大根 between 大 and 根")
    assert saved(folder)[0].words[2:4] == ("大", "根")
    keys(heads, "u")
    tab.keyboard.press("w")
    keys(heads, "ArrowRight", "ArrowRight", "Enter")
    assert saved(folder)[0].words[1] == "切った大根"
    keys(heads, "Enter")  # the same gap still has the focus
    assert saved(folder)[0].words[1:3] == ("切った", "大根")
    while "Sentence 3" not in heads.inner_text():
        keys(heads, "s")
    expect(heads.locator(".gaps")).to_contain_text("<b>苦い</b>")
    while joins := heads.get_by_role("button", name=re.compile("Join 舌.? ")).all():
        with one_turn(heads):
            joins[0].click()
    assert ["舌下錠" in sentence.words for sentence in saved(folder)[1:]] == [
        True,
        True,
    ]


def test_a_change_by_another_program_is_kept_and_reported(heads, folder):
    path = folder / "pool.conllu"
    before = path.read_bytes()
    for theirs, cause in [
        (b"# mine\n" + before, "something else has changed that sentence"),
        (before + b"1\tshort\n", "needs 10 columns"),
    ]:
        path.write_bytes(theirs)
        keys(heads, "Enter")
        expect(heads.get_by_role("status")).to_contain_text(cause)
        assert path.read_bytes() == theirs
    path.write_bytes(before)
    keys(heads, "Enter")
    assert len(answers(folder)) == 1


def senses_in(folder):
    with (folder / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["text"] for row in rows] == ROWS
    return {row["text"]: row["sense"] for row in rows if row.get("sense")}


def test_senses(tab, folder):
    view, given = widget(tab, "senses"), {}
    context = view.locator(".context")
    expect(context.locator("mark")).to_have_text("bank")
    expect(context).to_contain_text("<img src=x onerror=alert(1)> $1 and $2")
    context.click()
    for name in "sums <i>1</i>", "岸":
        given[context.inner_text()] = name
        tab.keyboard.press("n")
        if name == "岸":
            session = tab.context.new_cdp_session(tab)
            ime = {"text": "きし", "selectionStart": 2, "selectionEnd": 2}
            session.send("Input.imeSetComposition", ime)
            enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
            session.send("Input.dispatchKeyEvent", enter)
            session.send("Input.insertText", {"text": name})
        else:
            tab.keyboard.type(name)  # s, u and 1 are keys outside the box
        keys(view, "Enter")
        assert senses_in(folder) == given
    row, second = (
        context.inner_text(),
        view.get_by_role("button", name=re.compile("^2")),
    )
    name = next(name for name in given.values() if name in second.inner_text())
    keys(view, "2")
    assert senses_in(folder) == given | {row: name}
    keys(view, "u")
    assert senses_in(folder) == given and context.inner_text() == row
    keys(view, "s")
    assert senses_in(folder) == given and context.inner_text() != row
    for _ in ROWS[4:]:
        if view.get_by_role("button", name="Accept").count():
            break
        keys(view, "1" if "money" in context.inner_text() else "2")
    row, guess = context.inner_text(), view.locator("button.main").inner_text()
    keys(view, "Enter")
    assert guess.endswith(f"Accept {senses_in(folder)[row]}")


def test_a_reload_and_a_restart_lose_nothing(tab, folder):
    view = widget(tab, "heads")
    click(view, "Accept")
    prompt = view.locator(".prompt").inner_text()
    command(tab, "docmanager:save")
    tab.reload()
    expect(view.locator(".prompt")).to_have_text(prompt, timeout=LONG)
    click(view, "Accept")
    assert len(before := answers(folder)) == 2

    tab.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(view.get_by_role("status")).to_contain_text(
        "The kernel has gone", timeout=LONG
    )
    view.press("Enter")
    expect(view).to_have_attribute("aria-busy", "false")
    run_all(tab)
    expect(view).to_contain_text("2 of 31 heads annotated")
    assert answers(folder) == before


def test_a_stored_notebook_shows_a_picture(tab, address, folder):
    path = folder / "stored.ipynb"
    save = f'import wsdlib\nwsdlib.parse("{TEXT}").save("pool.conllu")'
    write_notebook(path, [save, CELLS[0]])
    refresh(path)
    stored = re.sub(r"base64,[\w+/=]+", "", path.read_text(encoding="utf-8"))
    assert not re.search(f"{re.escape(WIDGET)}|widget-state|<script|0x|/tmp", stored)
    tab.goto(address(path.name))
    picture = tab.get_by_role("img", name="Arcs of 薄く 切った")
    expect(picture).to_be_visible(timeout=LONG)
    expect(tab.locator(".jp-OutputArea").last).to_contain_text(
        "head of word 2, 切った?"
    )
    assert "model not found" not in tab.inner_text("body")
