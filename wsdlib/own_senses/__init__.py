"""Senses for a table of your own sentences.

Rows are the path of a CSV or TSV file or a workbook, a list of dicts or a data frame, with
the columns `text` (or `text_column=`), `target` and perhaps `start` and `sense`. A list
or a Series of texts will also do.
"""

from wsdlib.own_senses.discovery import discover
from wsdlib.own_senses.labelling import label
from wsdlib.own_senses.model import SenseModel, train
from wsdlib.own_senses.pool import SensePool
from wsdlib.own_senses.report import Report, evaluate

__all__ = [
    "Report",
    "SenseModel",
    "SensePool",
    "discover",
    "evaluate",
    "label",
    "train",
]
