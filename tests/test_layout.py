"""The library's shape, as docs/contributing.md draws it."""

import ast
import re
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# From the top down. A part imports only from the lines below its own.
LAYERS = """
    cli widgets
    annotating
    disambiguation parsing own_words conll_scores
    own_senses default_analyzer
    neural
    all_words japanese
    english
    formats
    show
    evaluation
    senses pointwise
    pointwise.features
    corpora
    languages learning
    base
    errors
"""
DEPTH = {p: n for n, line in enumerate(LAYERS.splitlines()) for p in line.split()}
TEXTBOOK = "senses", "pointwise", "learning", "evaluation"
MODULES = {
    ".".join(path.relative_to(ROOT / "wsdlib").with_suffix("").parts): path
    for path in sorted((ROOT / "wsdlib").rglob("*.py"))
    if path != ROOT / "wsdlib/__init__.py"
}


def part_of(module):
    return max((part for part in DEPTH if f"{module}.".startswith(f"{part}.")), key=len)


@cache
def syntax(module):
    return ast.parse(MODULES[module].read_bytes())


def imported_by(module):
    """Full names, wherever the import stands: in a function, or for type checkers."""
    for node in ast.walk(syntax(module)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def modules_imported_by(module):
    for name in imported_by(module):
        if name.startswith("wsdlib."):
            name = name.removeprefix("wsdlib.")
            owner = name.rpartition(".")[0]
            places = name, f"{name}.__init__", owner, f"{owner}.__init__"
            yield next(place for place in places if place in MODULES)


def test_imports_go_only_downwards():
    upward = [
        f"{module} imports {other}"
        for module in MODULES
        for other in modules_imported_by(module)
        if part_of(other) != part_of(module)
        and DEPTH[part_of(other)] <= DEPTH[part_of(module)]
    ]
    assert not upward


def test_only_the_neural_folder_imports_torch():
    for module in MODULES:
        packages = {name.partition(".")[0] for name in imported_by(module)}
        assert part_of(module) == "neural" or not packages & {"torch", "transformers"}


def test_no_modules_import_each_other():
    graph = {module: set(modules_imported_by(module)) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_a_class_or_type_has_a_name_of_its_own():
    homes = defaultdict(list)
    for module in MODULES:
        for node in syntax(module).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(module)
            elif isinstance(node, ast.Assign) and "TypeVar" not in ast.dump(node):
                homes[ast.unparse(node.targets[0])].append(module)
    types = {
        name: found for name, found in homes.items() if re.match("[A-Z][a-z]", name)
    }
    assert not {name: found for name, found in types.items() if len(found) > 1}


@pytest.mark.parametrize("folder", TEXTBOOK)
def test_the_textbook_does_no_input_or_output(folder):
    barred = (
        r"(os|sys|io|pathlib|matplotlib|wsdlib\.base\.(files|model_cache|progress))\b"
    )
    for module in MODULES:
        if part_of(module) == folder:
            assert not [name for name in imported_by(module) if re.match(barred, name)]


@pytest.mark.parametrize("folder", TEXTBOOK)
def test_a_textbook_folder_lists_its_files_by_chapter(folder):
    contents = ast.get_docstring(syntax(f"{folder}.__init__"))
    listed = re.findall(r"^ *\d+(?:, \d+)* +(\w+)", contents, re.MULTILINE)
    files = [path.stem for path in (ROOT / "wsdlib" / folder).glob("[a-z]*.py")]
    assert sorted(listed) == sorted(files)
