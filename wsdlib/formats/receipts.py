"""Remembering results as they were written, to tell later if a person has edited them.

A receipt is two checksums in the cache: of a file, and of the name of its source.
Without one, a file is judged by its content alone.
"""

import os
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from wsdlib.base import files
from wsdlib.base.files import Name
from wsdlib.base.storage import cache_folder


def leave(name: Name | None, version: int, source: Name | None) -> None:
    if name is not None and str(name) != "-" and not files.is_stream(name):
        with suppress(OSError):
            _place(name).parent.mkdir(parents=True, exist_ok=True)
            _place(name).write_bytes(b"%d %d" % (version, _code(source)))


def was_edited(name: Name, version: int) -> bool:
    """Did we write results there that differ from this version of the file?"""
    return _read(name)[:1] not in ([], [version])


def is_untouched(name: Name, version: int) -> bool:
    """Did we write this very version of the file?"""
    return _read(name)[:1] == [version]


def is_a_copy(name: Name, version: int, source: Name | None) -> bool:
    """Is the file just as we made it from this source? Then it holds nothing of its own."""
    return source is not None and _read(name) == [version, _code(source)]


def _read(name: Name) -> list[int]:
    with suppress(OSError, ValueError):
        return list(map(int, _place(name).read_bytes().split()))
    return []


def _code(source: Name | None) -> int:
    return zlib.crc32(os.fsencode(files.real(source))) if source else 0


def _place(name: Name) -> Path:
    digest = sha256(os.fsencode(files.real(name))).hexdigest()[:32]
    return cache_folder() / "receipts" / digest
