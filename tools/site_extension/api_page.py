"""The API page: each name that docs/api.md lists becomes an entry, from its docstring.

- `wsdlib.annotating.Pool`: `answer`, `undo`      a class or module, and its members
  - `skip`: Puts the question off.                a member that has no docstring
"""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tools.site_extension.names import Name, is_ours, look_up

PAGE = "docs/api"
SOURCE = Path(__file__).parents[2] / f"{PAGE}.md"
TEXTBOOK = ("wsdlib.senses", "wsdlib.pointwise")
LISTED = re.compile(r"^- `(wsdlib[\w.]*)`(?:: (.*))?((?:\n  - .*)*)$", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    name: Name
    description: str


@cache
def entries() -> dict[str, Entry]:
    """By the keys of their names."""
    listings = LISTED.finditer(SOURCE.read_text(encoding="utf-8"))
    return {entry.name.key: entry for listing in listings for entry in _read(listing)}


def _read(listing: re.Match[str]) -> Iterator[Entry]:
    if not (name := look_up(listing[1])):
        raise ValueError(f"{PAGE}.md lists {listing[1]}, which does not exist")
    yield Entry(name, _docstring(name))
    members = dict.fromkeys(re.findall(r"\w+", listing[2] or ""), "")
    members |= re.findall(r"- `(\w+)`: (.*)", listing[3])
    for word, description in members.items():
        if not (member := name.member(word)):
            raise ValueError(f"{PAGE}.md lists {word}, which {name.path} does not have")
        yield Entry(member, description or _docstring(member))


def _docstring(name: Name) -> str:
    item, kind = name.item, _kind(name)
    text = inspect.cleandoc(item.__doc__ or "")
    # A constant has its type's docstring, and a dataclass makes one of its signature.
    if not text or kind == "data" or text.startswith(f"{name.path.split('.')[-1]}("):
        raise ValueError(f"{name.path} is in {PAGE}.md, and needs a description")
    if kind == "class" and hasattr(item, "predict") and name.path.startswith(TEXTBOOK):
        # A taught method is introduced by its file, and its class says what to pass.
        introduction = str(inspect.getmodule(item).__doc__).partition("\n")[0]
        return f"{introduction}\n\n{text}"
    return text


def _kind(name: Name) -> str:
    if name.owner:
        return "method" if callable(name.item) else "property"
    if inspect.ismodule(name.item):
        return "module"
    if inspect.isclass(name.item):
        return "class"
    return "function" if callable(name.item) and is_ours(name.item) else "data"


def expand(page: str) -> str:
    return LISTED.sub(lambda listing: _markdown(*_read(listing)), page)


def _markdown(entry: Entry, *members: Entry) -> str:
    """Sphinx's own directives, which make each name's path its anchor."""
    name, kind = entry.name, _kind(entry.name)
    title = name.path.rpartition(".")[2] if name.owner else name.path
    head = f"{{py:{kind}}} {title}{parameters(name.item)}"
    if kind == "module":  # py:module would show nothing
        head = f"{{py:data}} {title}\n:annotation: module"
    fence = ":" * (3 + bool(members))
    paragraphs = map(_paragraph, entry.description.split("\n\n"))
    body = "\n\n".join([*paragraphs, *map(_markdown, members)])
    return f"\n{fence}{head}\n\n{body}\n{fence}\n"


def parameters(item: Any) -> str:
    """Without types, which would bury the names. The docstring says what to pass."""
    if (
        not callable(item)
        or inspect.isclass(item)
        and issubclass(item, BaseException | list | dict)
    ):
        return ""
    shown = [
        parameter.replace(annotation=parameter.empty, default=_brief(parameter.default))
        for parameter in inspect.signature(item).parameters.values()
        if parameter.name not in ("self", "args", "kwargs")
    ]
    return str(inspect.Signature(shown)).replace("Ellipsis", "...")


def _brief(default: Any) -> Any:
    is_short = default is inspect.Parameter.empty or len(repr(default)) < 20
    return default if is_short else ...


def _paragraph(text: str) -> str:
    """Plain text but for `code`; what is laid out in columns stays so."""
    if "  " in text:
        return f"```text\n{text}\n```"
    return re.sub(
        r"(`[^`]*`)|([^\w\s]|_)", _escape, " ".join(text.split()), flags=re.ASCII
    )


def _escape(match: re.Match[str]) -> str:
    return match[1] or ("\\" + match[2] if match[2].isascii() else match[2])
