"""What lacks its corpus, model or browser is skipped by name; under CI=true it fails."""

import os
from functools import cache
from tempfile import TemporaryDirectory

import nbformat
import pytest
from nbval.plugin import IPyNbFile

from tools import exercises
from tools.browser import MISSING, find_chromium
from tools.publishing.standalone import code_of, corpora_named_in, models_named_in
from wsdlib.corpora import downloads
from wsdlib.errors import ModelMissing
from wsdlib.neural import pretrained

os.environ["TQDM_DISABLE"] = "1"  # a notebook's progress bars are no part of its output

missing_corpora = cache(downloads.missing)  # it reads them through


@cache
def code_in(notebook):
    return code_of(nbformat.read(notebook, as_version=4))


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "models(*names): the test needs torch, and these pretrained models"
    )
    config.addinivalue_line("markers", "chromium: the test starts its own browser")
    config.addinivalue_line(
        "markers", "needs(*corpora): the test reads downloaded corpora"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    check_needs(item)
    yield
    notebook = item.parent
    if isinstance(notebook, IPyNbFile) and not hasattr(notebook, "folder"):
        notebook.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        notebook.addfinalizer(notebook.folder.cleanup)
        run = exercises.runner(notebook.kernel.kc)
        assert not run(f"__import__('os').chdir({notebook.folder.name!r})")


def check_needs(item):
    needed = {name for mark in item.iter_markers("needs") for name in mark.args}
    models = [mark.args for mark in item.iter_markers("models")]
    if item.path.suffix == ".ipynb":
        needed.update(corpora_named_in(code_in(item.path)))
        if names := models_named_in(code_in(item.path)):
            models.append(names)
    for names in models:
        try:
            pretrained.require(*names)
        except ModelMissing as error:
            cannot_run(f"{item.path.name}: {error}")
    if absent := sorted(needed.intersection(missing_corpora())):
        reason = f"{item.path.name} needs {', '.join(absent)}: run `make data`"
        cannot_run(reason)
    browses = "browser" in getattr(item, "fixturenames", ())
    if (browses or item.get_closest_marker("chromium")) and not find_chromium():
        cannot_run(MISSING)


def cannot_run(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        report.result += [
            Answers.from_parent(collector, name=f"exercise {e.number}", exercise=e)
            for e in exercises.exercises_of(collector.path)
        ]
    return report


class Answers(pytest.Item):
    """After a notebook's last cell, in its kernel: an exercise is answered in every way."""

    def __init__(self, *, exercise, **arguments):
        super().__init__(**arguments)
        self.exercise = exercise

    def runtest(self):
        exercises.try_out(self.exercise, exercises.runner(self.parent.kernel.kc))
