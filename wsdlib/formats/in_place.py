"""What pools and tables share: a file that is annotated where it lies."""

from abc import ABC, abstractmethod

from wsdlib.base import files
from wsdlib.base.files import Name
from wsdlib.errors import InputError
from wsdlib.formats.text import name_of, read_bytes


class InPlaceFile(ABC):
    _data: bytes  # the file, as last read or saved

    def __init__(self, name: Name) -> None:
        if str(name) == "-" or files.is_stream(name):
            raise InputError(
                f"{name}: answers are saved in place, so it must be a file"
            )
        self.name, self.path = name_of(name), files.real(name)
        self._load(read_bytes(name))

    def refresh(self) -> None:
        """Catch up with the disk. If it has changed, what was read is a new object."""
        with files.blaming(self.name, always=True):
            data = read_bytes(self.path)
        if data != self._data:
            self._load(data)

    def check_writable(self) -> None:
        with files.blaming(self.name, always=True), files.scratch(self.path) as trial:
            trial.write(self._data)

    def _write(self, data: bytes) -> None:
        with files.scratch(self.path) as content:
            content.write(data)
            files.publish(self.path, content)
        self._data = data

    @abstractmethod
    def _load(self, data: bytes) -> None: ...
