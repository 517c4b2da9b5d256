"""A CoNLL-U file that is annotated in place, while others may edit it too."""

from collections.abc import Mapping

from wsdlib.base import files
from wsdlib.base.files import Name
from wsdlib.errors import InputError
from wsdlib.formats import conllu
from wsdlib.formats.in_place import InPlaceFile
from wsdlib.formats.text import decode
from wsdlib.formats.treebank import Sentence

Changes = Mapping[int, tuple[Sentence, Sentence]]  # old and new, by index in the pool


class PoolFile(InPlaceFile):
    """It is saved as it was found: in the same encoding, with the same line ends."""

    sentences: conllu.Sentences
    _pieces: list[bytes]  # each sentence as the file holds it

    def __init__(self, name: Name, encoding: str | None = None) -> None:
        self._encoding = encoding
        super().__init__(name)

    def replace(self, changes: Changes) -> bool:
        """Save them all, if the file still has the old ones. Others' edits stay."""
        with files.blaming(self.name, always=True), files.locked(self.path):
            self.refresh()
            pieces = self._pieces.copy()
            for index, (old, new) in changes.items():
                if self.sentences[index : index + 1] != [old]:
                    return False
                pieces[index] = self._encode(new)
            self._write(b"".join([self._mark, *pieces]))
        self._pieces = pieces
        for index, (_, new) in changes.items():
            self.sentences[index] = new
        self._count_lines()
        return True

    def _count_lines(self) -> None:
        """A split word moves every sentence below it, and messages name their lines."""
        line = 1
        for sentence in self.sentences:
            sentence.line = line + len(sentence.comments)
            line = sentence.line + len(sentence.rows) + 1

    def _load(self, data: bytes) -> None:
        text, codec, mark = decode(data, self.name, self._encoding, conllu.ENCODINGS)
        sentences = conllu.Sentences(conllu.scan(text, self.name))
        if not sentences:
            raise InputError(f"{self.name}: there are no sentences to annotate")
        self._codec, self._mark = codec, mark
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._pieces = list(map(self._encode, sentences))
        self._data, self.sentences = data, sentences

    def _encode(self, sentence: Sentence) -> bytes:
        try:
            return sentence.conllu().replace("\n", self._line_end).encode(self._codec)
        except UnicodeEncodeError:
            raise InputError(
                f"{sentence.place()}: {self._codec} cannot hold this sentence's labels. "
                "Save the file as UTF-8."
            ) from None
