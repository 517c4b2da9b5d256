"""An assignment's solutions, read from its source. Only a lecturer's machine has one."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Names = dict[str, Any]


def load() -> Names:
    """nbgrader runs a submission in autograded/STUDENT/NAME, beside source/NAME."""
    here = Path.cwd()
    for course in here.parents[:3]:
        source = course / "source" / here.name / f"{here.name}.ipynb"
        if source.exists():
            return _names_in(source)
    return {}


def _names_in(source: Path) -> Names:
    """The solutions, and what the first code cell defines: a student may reuse a name."""
    cells = json.loads(source.read_bytes())["cells"]
    setup, *code = ("".join(c["source"]) for c in cells if c["cell_type"] == "code")
    answers = "\n".join(cell for cell in code if "### BEGIN SOLUTION" in cell)
    names: Names = {}
    exec(f"{setup}\n{answers}", names)
    return {name: value for name, value in names.items() if name != "__builtins__"}


def all_but(name: str) -> Names:
    return {other: answer for other, answer in load().items() if other != name}


@contextmanager
def standing_in(answers: Names, notebook: Names) -> Iterator[None]:
    """For a while, these take the place of the notebook's own."""
    own = {name: notebook[name] for name in answers if name in notebook}
    notebook.update(answers)
    try:
        yield
    finally:
        for name in answers:
            del notebook[name]
        notebook.update(own)
