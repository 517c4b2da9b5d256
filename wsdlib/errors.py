"""Faults that are the user's to fix, and so are shown as a sentence.

A message names an argument as `encoding=`. The command shows that as --encoding.
"""

import warnings


class InputError(ValueError):
    """Input that cannot be used. The message names the file, line and cause."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # Jupyter shows this in place of a traceback


class FileChanged(InputError):
    """A question, or an undo, has been overtaken by a change in the file."""


class CorpusMissing(InputError):
    """A corpus is not on this machine and could not be downloaded."""


class ModelMissing(InputError):
    """A pretrained model, or the optional packages that run it, are not on this machine."""


class OutOfMemory(InputError, MemoryError):
    """The input is too much for this machine."""


class InputWarning(UserWarning):
    """The work was done, but the user should know what was assumed or left out."""


def warn(*messages: str) -> None:
    """Unlike `warnings.warn`, this speaks every time, and quotes no line of code."""
    for message in messages:
        warnings.warn_explicit(message, InputWarning, "wsdlib", 0, module="wsdlib")
