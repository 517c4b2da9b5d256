"""Questions and replies in a terminal: all that does not depend on what is asked."""

import shutil
import sys
import unicodedata
from abc import ABC, abstractmethod
from typing import Any

import click

from wsdlib.base.printing import printable
from wsdlib.cli.groups import for_shell
from wsdlib.errors import FileChanged, InputError
from wsdlib.formats.output import write

ORDERS = "s(kip), u(ndo), q(uit), ? for help"
HELP = """\
  s         Skip: do not ask this again until the file is next opened
  u         Undo the last answer or skip, and ask it again
  q         Quit. Each answer is already saved; run the command again to go on"""


class Dialogue(ABC):
    """It serves any pool that has `questions`, `skip`, `undo` and a `file`."""

    done: str  # said when no question is left

    def __init__(self, pool: Any) -> None:
        self.pool = pool

    @abstractmethod
    def text(self, question: Any, width: int) -> str:
        """The count so far, and the question."""

    @abstractmethod
    def prompt(self, question: Any) -> str:
        """What an answer looks like, in a few words."""

    @abstractmethod
    def help(self) -> str:
        """How to answer, ending in lines like those of `HELP`."""

    @abstractmethod
    def answer(self, question: Any, reply: str) -> str:
        """Save the answer and return it in words. The reply is empty for Enter."""

    @abstractmethod
    def summary(self) -> str: ...

    def run(self) -> None:
        self.pool.file.check_writable()
        try:
            self._converse()
        except KeyboardInterrupt:
            _say(f"\nStopped. Your answers are saved in {self.pool.file.name}.")
            sys.exit(130)
        _say(self.summary())

    def _converse(self) -> None:
        again = None
        while question := again or next(iter(self.pool.questions(1)), None):
            width = shutil.get_terminal_size().columns
            write(None, [f"\n{self.text(question, width)}\n"])
            try:
                again = self._settle(question)
            except EOFError:
                return
        _say(self.done)

    def _settle(self, question: Any) -> Any:
        """Take replies until one counts. Returns the next question, if that decides it."""
        while True:
            reply = _read(f"{self.prompt(question)}, {ORDERS}: ")
            try:
                return self._obey(question, reply)
            except InputError as refusal:
                _say(f"Not taken: {refusal}")
                self.pool.file.refresh()  # if it can no longer be read, that ends it
                if isinstance(refusal, FileChanged):
                    return None

    def _obey(self, question: Any, reply: str) -> Any:
        # A Japanese keyboard may type ｑ for q.
        match unicodedata.normalize("NFKC", reply).lower():
            case "q" | "quit":
                raise EOFError
            case "?" | "help":
                click.echo(f"\n{self.help()}\n{HELP}")
                return question
            case "u" | "undo":
                return self.pool.undo()
            case "s" | "skip":
                self.pool.skip(question)
            case _:
                _say(f"Saved: {self.answer(question, reply)}.")
        return None


def _say(message: str) -> None:
    click.echo(for_shell(message), err=True)


def _read(prompt: str) -> str:
    """As `input` does, but bytes that are no text make a wrong reply, not a crash."""
    click.echo(prompt, nl=False)
    if sys.stdin is None:
        raise EOFError
    line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
    if not (line and sys.stdin.isatty()):
        click.echo(printable(line))
    if not line:
        raise EOFError
    return line.strip()
