"""Writing a user's file, or standard output: in which format, and over what."""

import codecs
import io
import os
import shutil
import sys
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from wsdlib.base import files
from wsdlib.base.files import Name
from wsdlib.base.printing import harmless
from wsdlib.errors import InputError
from wsdlib.formats.handwork import kind_of_handwork

# Given the name and the new content, it returns content that loses nothing, or refuses.
Keeper = Callable[[Name, IO[bytes]], IO[bytes]]
Keepers = Mapping[str, Keeper]  # by the kind of annotation that each can keep
_WORKBOOKS = {"xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"}
# A name that ends so promises a format. Others, such as .txt and .out, promise none.
_FORMATS = _WORKBOOKS | {
    "csv", "tsv", "json", "jsonl", "ndjson", "xml", "html", "htm", "yaml", "yml", "key",
    "conllu", "npz", "npy", "pkl", "pickle", "parquet", "feather", "sqlite", "db",
    "doc", "docx", "odt", "pdf", "png", "svg", "zip", "gz", "bz2", "xz", "py", "ipynb",
}  # fmt: skip


def is_standard(name: Name | None) -> bool:
    return name is None or str(name) == "-"


def is_screen(name: Name | None) -> bool:
    return is_standard(name) and sys.stdout.isatty()


def extension(name: Name | None) -> str:
    if name is not None:
        files.check_name(name)
    return Path(str(name or "").lower().replace(".key.txt", ".key")).suffix[1:]


def promised_format(name: Name | None) -> str | None:
    return extension(name) if extension(name) in _FORMATS else None


def choose_format(
    name: Name | None, offered: Collection[str], given: str | None = None
) -> str:
    """The format `given`, or else the one that the name promises, or else the first."""
    promised = promised_format(name)
    chosen = given or promised or next(iter(offered))
    misnamed = promised in _WORKBOOKS and chosen != promised
    if misnamed or chosen not in offered:
        what = f"{chosen} under a workbook's name" if misnamed else chosen
        raise InputError(
            f"{name or 'standard output'}: {what} cannot be written here. "
            f"The choice is {', '.join(offered)}."
        )
    return chosen


def refuse_to_replace(output: Name | None, *inputs: object) -> None:
    """An input that is no file's name, such as a model in memory, is passed over."""
    if output is None or is_standard(output) or not files.real(output).is_file():
        return
    names = [name for name in inputs if isinstance(name, str | os.PathLike)]
    for status in filter(None, map(_status, names)):
        if os.path.samestat(status, files.real(output).stat()):
            raise InputError(f"{output}: the output would replace an input")


def _status(name: Name) -> os.stat_result | None:
    with suppress(OSError):  # no such file, or a standard input that is only pretended
        return os.fstat(sys.stdin.fileno()) if name == "-" else files.real(name).stat()
    return None


def refusal(name: Name, reason: object) -> InputError:
    return InputError(
        f"{name} was left as it is: {reason}. Choose another name, or delete the "
        "file if you mean to start again."
    )


def check_writable(name: Name, keepers: Keepers | None = None) -> None:
    """Refuse now what would otherwise be refused after the long work."""
    if not files.is_stream(name):
        files.scratch(name).close()
        _keeper(name, keepers)


def write(
    name: Name | None,
    pieces: Iterable[str],
    keepers: Keepers | None = None,
    for_excel: bool = False,
) -> int:
    """Write text as UTF-8. With no name, or with "-", it goes to standard output.

    Returns the text's checksum, by which to know later that a file is as we left it.
    """
    checksum = 0
    if name is None or is_standard(name):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        with files.blaming("standard output"):
            sys.stdout.writelines(map(harmless, pieces) if is_screen(name) else pieces)
            sys.stdout.flush()
        return checksum
    with writing(name, keepers, for_excel) as stream:
        for piece in map(harmless, pieces) if stream.isatty() else pieces:
            stream.write(data := piece.encode())
            checksum = zlib.crc32(data, checksum)
    return checksum


def write_bytes(name: Name | None, data: bytes, keepers: Keepers | None = None) -> int:
    """As `write`, for a workbook."""
    if is_screen(name):
        raise InputError("A workbook cannot be shown here: name a file with `output=`.")
    if name is None or is_standard(name):
        with files.blaming("standard output"):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
    else:
        with writing(name, keepers) as stream:
            stream.write(data)
    return zlib.crc32(data)


@contextmanager
def writing(
    name: Name, keepers: Keepers | None = None, for_excel: bool = False
) -> Iterator[IO[bytes]]:
    """A stream whose bytes replace the file, if all goes well and no work is lost.

    Over a kind of annotation that has no keeper, nothing is written.
    """
    if files.is_stream(name):  # appended to, in case the shell opened it with >>
        with files.blaming(name), Path(name).expanduser().open("ab") as stream:
            yield stream
        return
    check_writable(name, keepers)
    with files.blaming(name), ExitStack() as opened:
        content = opened.enter_context(files.scratch(name))
        yield content
        if for_excel and _needs_mark(content):
            content = _with_mark(content, opened.enter_context(files.scratch(name)))
        with files.locked(name):
            if keep := _keeper(name, keepers):
                content.seek(0)
                content = keep(name, content)
            files.publish(name, content)


def _keeper(name: Name, keepers: Keepers | None) -> Keeper | None:
    kind = kind_of_handwork(files.real(name))
    if kind and kind not in (keepers or {}):
        raise refusal(name, f"it holds {kind}")
    return (keepers or {}).get(kind)


def _needs_mark(content: IO[bytes]) -> bool:
    """Excel also takes a file that begins with ID for a damaged one in SYLK format."""
    content.seek(0)
    if content.read(2) == b"ID":
        return True
    content.seek(0)
    return not all(map(bytes.isascii, iter(lambda: content.read(1 << 20), b"")))


def _with_mark(content: IO[bytes], marked: IO[bytes]) -> IO[bytes]:
    """Excel takes a file for UTF-8 only if it begins with a byte order mark."""
    marked.write(codecs.BOM_UTF8)
    content.seek(0)
    shutil.copyfileobj(content, marked)
    return marked
