"""A model is stored as one .npz file: named arrays, and JSON for the rest. No pickle."""

import json
import os
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

from wsdlib.base.files import Name
from wsdlib.base.model_cache import cached
from wsdlib.base.storage import ModelState
from wsdlib.errors import InputError
from wsdlib.formats import output

# An analyzer of format 1 has no lattice, lemmas, UPOS or bunsetsu, and opens as it is.
# Senses of format 1 name no method, and are linear.
VERSIONS = {"analyzer": 2, "senses": 2}  # any other kind is at 1
T = TypeVar("T")


def check_output(path: Name | None, *inputs: object) -> None:
    """Refuse a name for a model, if one is given, before the work of training it."""
    if path is not None:
        promised = output.promised_format(path)
        if (
            str(path) == "-"
            or promised not in (None, "npz")
            or output.extension(path) == "txt"
        ):
            raise InputError(f"{path} is no name for a model. End it in .npz.")
        output.refuse_to_replace(path, *inputs)
        output.check_writable(path)


def save(path: Name, kind: str, state: Mapping[str, Any]) -> None:
    """Write a model's `state()`. `kind` is "senses", "parser" or "analyzer"."""
    check_output(path)
    with output.writing(path) as file:
        write(file, kind, state)


def write(file: IO[bytes], kind: str, state: Mapping[str, Any]) -> None:
    # Uncompressed: weights hardly shrink, and trying takes as long as training.
    arrays: ModelState = {k: v for k, v in state.items() if isinstance(v, np.ndarray)}
    rest = {name: value for name, value in state.items() if name not in arrays}
    header = json.dumps({"version": VERSIONS.get(kind, 1), "kind": kind, "state": rest})
    arrays = {"wsdlib": np.frombuffer(header.encode(), np.uint8), **arrays}
    if any(array.dtype.hasobject for array in arrays.values()):
        raise ValueError("A model file holds no pickle, so no array of objects.")
    np.savez(file, **arrays)  # before numpy 2.2, it takes allow_pickle for an array


def load(path: Name, kind: str) -> ModelState:
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            f"Expected a model of kind '{kind}' or its file, not {type(path).__name__}."
        )
    with Path(path).expanduser().open("rb") as file:
        return read(file, path, kind)


def read(file: IO[bytes], path: Name, kind: str) -> ModelState:
    try:
        arrays = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        header = json.loads(arrays.pop("wsdlib").tobytes())
        version, its_kind, rest = header["version"], header["kind"], header["state"]
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
        raise InputError(f"{path}: not a wsdlib model, or a damaged one") from None
    if version not in range(1, VERSIONS.get(its_kind, 1) + 1):
        raise InputError(f"{path}: model format {version} needs a newer wsdlib")
    if its_kind != kind:
        raise InputError(f"{path}: this is a model of kind '{its_kind}', not '{kind}'")
    return {**rest, **arrays}


def restore(
    path: Name,
    kind: str,
    build: Callable[[ModelState], T],
    default: Callable[[], ModelState] | None = None,
) -> T:
    """A new model from a file or, if it is named "default", from the cache."""
    state = cached(kind, default) if default and path == "default" else load(path, kind)
    try:
        return build(state)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (KeyError, IndexError, TypeError, ValueError):
        raise InputError(f"{path}: a damaged {kind} file") from None


def pack(records: dict[str, bytes], name: str) -> ModelState:
    """Records of one length as a list and an array, which load quickly."""
    values = np.array(list(records.values()), dtype=np.void)
    return {f"{name}/keys": list(records), f"{name}/values": values}


def unpack(state: ModelState, name: str) -> dict[str, bytes]:
    return dict(zip(state[f"{name}/keys"], state[f"{name}/values"].tolist()))
