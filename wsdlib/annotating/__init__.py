"""Active learning on a CoNLL-U file: ask about the doubtful word, save, and retrain."""

from wsdlib.annotating.pool import Pool
from wsdlib.annotating.question import Question
from wsdlib.errors import FileChanged

__all__ = ["FileChanged", "Pool", "Question"]
