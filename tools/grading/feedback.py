"""What nbgrader's feedback page lacks."""

from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

STYLE = """
td, th { padding: 2px 10px !important; }
table { margin-bottom: 10px; }
pre { white-space: pre-wrap !important; }
"""


class AddStyle(NbGraderPreprocessor):
    """Without it, a table's columns run together, and a failed case is cut off."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        resources["inlining"]["css"].append(STYLE)
        return nb, resources
