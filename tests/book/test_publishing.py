"""A chapter away from the book: its buttons, its download and its first cell."""

import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urldefrag

import nbformat
import pytest

from tools import pages
from tools.publishing import repository, standalone
from tools.publishing.first_cell import download
from tools.publishing.repository import Repository
from wsdlib.neural import pretrained

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build/html"
CHAPTER = "chapters/01-words-have-senses.ipynb"
OURS = Repository("Some-One", "my.book")


@pytest.fixture
def outside_actions(monkeypatch):
    for name in "GITHUB_REPOSITORY", "GITHUB_SERVER_URL", "GITHUB_SHA":
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("remote", "expected"),
    [
        ("https://github.com/Some-One/my.book", OURS),
        ("https://user:secret@github.com/Some-One/my.book.git/", OURS),
        ("git@github.com:Some-One/my.book.git", OURS),
        ("ssh://git@ssh.github.com:443/Some-One/my.book.git", OURS),
        ("https://github.com/Some-One/my.book?token=secret", None),
        ("https://github.com.example.org/Some-One/my.book", None),
        ("https://user:secret@example.org/Some-One/my.book", None),
        ("/home/someone/github.com/Some-One/my.book", None),
    ],
)
def test_only_a_name_on_github_is_taken_from_a_remote(
    outside_actions, tmp_path, remote, expected
):
    for arguments in ["init", "--quiet"], ["remote", "add", "origin", remote]:
        subprocess.run(["git", *arguments], cwd=tmp_path, check=True)
    assert repository.find(tmp_path) == expected
    assert repository.find(tmp_path / "a-book-unpacked-inside") is None


def test_in_actions_everything_is_of_the_commit(outside_actions, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_REPOSITORY", "Ann/book")
    monkeypatch.setenv("GITHUB_SHA", "abc")
    found = repository.find(tmp_path)
    assert found.requirement == "wsdlib @ https://github.com/Ann/book/archive/abc.zip"
    assert found.binder("a").startswith("https://mybinder.org/v2/gh/Ann/book/abc?")
    assert found.pages == "https://ann.github.io/book"
    assert Repository("Ann", "ann.github.io").pages == "https://ann.github.io"


def test_the_workflow_pushes_the_branch_that_colab_opens():
    branch = re.search("/blob/([^/]+)/", OURS.colab(CHAPTER))[1]
    workflow = (ROOT / ".github/workflows/book.yml").read_text(encoding="utf-8")
    assert f"git push --force origin {branch}\n" in workflow


def first_cell(page, found):
    notebook = nbformat.read(ROOT / page, as_version=4)
    standalone.add_first_cell(notebook, found)
    nbformat.validate(notebook)
    return pages.cells_of(notebook, "code")[0].source


@pytest.fixture
def pip_calls(monkeypatch):
    calls = []

    def run(command, **_):
        calls.append(command)
        return SimpleNamespace(returncode=1, stderr="No network.")

    monkeypatch.setattr(subprocess, "run", run)
    return calls


@pytest.mark.needs("senseval", "comtrans")
def test_the_first_cell_does_nothing_when_all_is_there(pip_calls, capfd):
    exec(first_cell(CHAPTER, OURS), {})
    assert pip_calls == [] and capfd.readouterr() == ("", "")


def test_without_wsdlib_it_installs_from_the_repository_or_not_at_all(
    pip_calls, monkeypatch
):
    cells = [first_cell(CHAPTER, found) for found in (None, OURS)]
    monkeypatch.setitem(sys.modules, "wsdlib", None)
    with pytest.raises(ImportError, match="copy of the book's repository"):
        exec(cells[0], {})
    with pytest.raises(ImportError, match="No network"):
        exec(cells[1], {})
    assert [call[3:5] for call in pip_calls] == [("install", OURS.requirement)]


def test_it_fetches_only_the_corpora_that_are_absent(monkeypatch, tmp_path):
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora/brown.zip").touch()
    monkeypatch.setenv("WSDLIB_CACHE", str(tmp_path))
    monkeypatch.setattr("wsdlib.corpora.downloads.fetch", (fetched := []).extend)
    download(["brown", "senseval"], [])
    assert fetched == ["senseval"]


@pytest.mark.parametrize(
    ("code", "extras"),
    [
        ("wsdlib.annotate('pool.conllu')", ["anywidget"]),
        ("from wsdlib import annotate, parse", ["anywidget"]),
        ("axes.annotate('a widget', (0, 0))", []),
        ('pretrained.require(NAME := "flan-t5-base")', ["torch", "transformers"]),
    ],
)
def test_an_extra_is_installed_only_for_code_that_needs_it(code, extras):
    assert list(standalone.extras_for(code)) == extras


@pytest.mark.models()
def test_it_downloads_only_the_models_that_are_absent(monkeypatch):
    monkeypatch.setattr(pretrained, "_find", lambda name: name == "roberta-base")
    monkeypatch.setattr(pretrained, "fetch", (fetched := []).append)
    cell = first_cell("chapters/23-senses-in-context.ipynb", OURS)
    monkeypatch.setattr("wsdlib.corpora.downloads.fetch", list)
    exec(cell, {})
    assert fetched == ["all-MiniLM-L6-v2"]
    assert "1.6 GB" in cell.partition("\n")[0]


def test_links_lead_to_the_site():
    text = "[a](glossary.md#b-c), [d](../docs/data.md), [e](#f), "
    text += "[g](https://h.org/i.md), x[0](y)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    standalone.link_to_site(notebook, "chapters/z.ipynb", "S", lambda _, h: h.upper())
    assert notebook.cells[0].source == (
        "[a](S/chapters/glossary.html#B-C), [d](S/docs/data.html), "
        "[e](S/chapters/z.html#F), [g](https://h.org/i.md), x[0](y)"
    )


def test_the_site_opened_as_a_file_saves_a_notebook(page):
    page.goto((SITE / CHAPTER).with_suffix(".html").as_uri())
    found = repository.find(ROOT)
    buttons = page.locator(".dropdown-launch-buttons a")
    addresses = [button.get_attribute("href") for button in buttons.all()]
    assert addresses == ([found.colab(CHAPTER), found.binder(CHAPTER)] if found else [])

    page.get_by_role("button", name="Download this page").click()
    with page.expect_download() as saving:
        page.get_by_role("link", name=".ipynb").click()
    assert saving.value.suggested_filename == Path(CHAPTER).name
    saved = saving.value.path().read_text(encoding="utf-8")
    notebook = nbformat.reads(saved, as_version=4)
    assert pages.cells_of(notebook, "code")[0].source == first_cell(CHAPTER, found)
    links = re.findall(rf"\({found.pages}/([^)]+)\)", saved) if found else []
    for name, anchor in map(urldefrag, links):
        html = (SITE / name).read_text(encoding="utf-8")
        assert not anchor or f'id="{anchor}"' in html
