"""From a file to the pool for its kind: of heads in a treebank, or of senses in a table."""

from inspect import signature
from typing import Any

from wsdlib.annotating.pool import Pool
from wsdlib.base.files import Name
from wsdlib.errors import InputError
from wsdlib.formats import conllu, output, tables, workbook
from wsdlib.formats.text import name_of, read_bytes
from wsdlib.own_senses.pool import SensePool


def open_pool(path: Name, **options: Any) -> Pool | SensePool:
    """`options` are those of `Pool` or of `SensePool`."""
    kind = SensePool if _is_table(path, options) else Pool
    if strays := options.keys() - signature(kind).parameters.keys():
        what = "CoNLL-U" if kind is Pool else "a table"
        raise InputError(
            f"{name_of(path)} is read as {what}, which takes no `{min(strays)}=`."
        )
    return kind(path, **options)


def _is_table(path: Name, options: dict[str, Any]) -> bool:
    """The signs of either kind are in ASCII, so the encoding need not be known."""
    extension = output.extension(path)
    if extension == "conllu" or output.is_standard(path):
        return False
    start = read_bytes(path)[:10_000].replace(b"\0", b"").decode("ascii", "ignore")
    return not conllu.looks_like_conllu(start) and (
        extension in ("csv", "tsv", *workbook.EXTENSIONS)
        or "target" in options
        or "text_column" in options
        or tables.looks_like_table(start)
    )
