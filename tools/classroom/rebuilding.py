"""Write a folder again, without touching what a person has added to it or edited."""

import json
from hashlib import sha256
from pathlib import Path

from wsdlib.base.files import replacing

RECORD = ".written.json"  # the checksum of each file, as it was written


def rebuild(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Returns the files that were left as they are, though they are not as given."""
    record = folder / RECORD
    written = json.loads(record.read_bytes()) if record.exists() else {}
    kept = []
    try:
        for name in sorted({*files, *written}):
            path, new = folder / name, files.get(name)
            old = path.read_bytes() if path.exists() else None
            if old is not None and old != new and _checksum(old) != written.get(name):
                kept.append(name)
            elif new is None:
                path.unlink(missing_ok=True)
                del written[name]
            else:
                if old != new:
                    _write(path, new)
                written[name] = _checksum(new)
    finally:
        _write(record, json.dumps(written, indent=0).encode())
    return kept


def rebuild_and_report(folder: Path, files: dict[str, bytes]) -> Path:
    for name in rebuild(folder, files):
        print(f"Kept your {folder / name}. To get the book's own, move it away.")
    return folder


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write(content)
