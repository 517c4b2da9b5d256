"""nbgrader's settings. See chapters/grading.md."""

from pathlib import Path

from nbconvert.preprocessors import CSSHTMLHeaderPreprocessor
from nbgrader import preprocessors

from tools.grading.feedback import AddStyle
from tools.grading.restoring import RestoreCells

c = get_config()  # noqa: F821

c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "senses-and-arcs"
# We use no exchange, but the marking pages complain unless its folder exists.
c.Exchange.root = str(Path(c.CourseDirectory.root, "release"))

# Seconds for one cell: twice what students are told, as this machine may be slower.
c.Execute.timeout = 120
c.KernelManager.transport_encryption = "auto"  # or each kernel warns that it has none

c.Autograde.sanitize_preprocessors = [
    RestoreCells,
    preprocessors.ClearOutput,
    preprocessors.OverwriteKernelspec,
    preprocessors.OverwriteCells,
    preprocessors.CheckCellMetadata,
]

# Feedback shows the case on which a hidden test failed, but not the test.
c.GenerateFeedback.preprocessors = [
    preprocessors.GetGrades,
    preprocessors.ClearHiddenTests,
    CSSHTMLHeaderPreprocessor,
    AddStyle,
]
