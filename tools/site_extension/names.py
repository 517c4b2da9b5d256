"""Which names in a page's code are the library's, by following the page's own imports.

A name counts only while it is sure: from its import until the page binds it to something
else, and not where a parameter or a loop's variable hides it. A method counts where its
object came straight from a class, or from a function annotated to return one.
"""

import ast
import inspect
import re
from collections import ChainMap
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any, Self

from sphinx.ext.autodoc.mock import mock

MAGIC = re.compile(r"^(\s*)[%!].*", re.MULTILINE)


@dataclass(frozen=True)
class Name:
    """`path` is how it was reached. An instance has its class as `item`."""

    path: str
    item: Any
    owner: "Name | None" = None  # the class of a method or property
    is_instance: bool = False

    @property
    def key(self) -> str:
        """The same, whichever module passes the name on."""
        if self.owner:
            return f"{self.owner.key}.{self.path.rpartition('.')[2]}"
        if hasattr(self.item, "__qualname__") and is_ours(self.item):
            return f"{self.item.__module__}.{self.item.__qualname__}"
        return self.path

    def member(self, word: str) -> "Name | None":
        path = f"{self.path}.{word}"
        if inspect.ismodule(self.item):
            return None if word.startswith("__") else look_up(path)
        if inspect.isclass(self.item) and hasattr(self.item, word):
            inner = getattr(self.item, word)
            if is_ours(getattr(inner, "fget", inner)) and not word.startswith("__"):
                return Name(path, inner, owner=self)
        return None

    def called(self) -> "Name | None":
        if self.is_instance:
            return None
        if inspect.isclass(self.item):
            return replace(self, is_instance=True)
        returns = getattr(self.item, "__annotations__", {}).get("return")
        if returns is Self and self.owner:
            return replace(self.owner, is_instance=True)
        if inspect.isclass(returns) and is_ours(returns):
            path = f"{returns.__module__}.{returns.__name__}"
            return Name(path, returns, is_instance=True)
        return None


def is_ours(item: Any) -> bool:
    return str(getattr(item, "__module__", "")).startswith("wsdlib")


def look_up(path: str) -> Name | None:
    if path.partition(".")[0] != "wsdlib":
        return None
    with mock(["torch", "transformers"]):  # the site builds without the neural extra
        try:
            return Name(path, resolve_name(path))
        except AttributeError:
            return None


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    name: Name


def bound_in(*nodes: ast.AST) -> dict[str, Name | None]:
    """All that is assigned, defined or taken as a parameter there, as unknown."""
    bound: dict[str, Name | None] = {}
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        match node:
            case (
                ast.Name(id=word, ctx=ast.Store())
                | ast.arg(arg=word)
                | ast.FunctionDef(name=word)
                | ast.ClassDef(name=word)
                | ast.ExceptHandler(name=str(word))
                | ast.MatchAs(name=str(word))
            ):
                bound[word] = None
    return bound


class PageNames(ast.NodeVisitor):
    """Give it a page's code in order. Visiting an expression gives what it stands for."""

    def __init__(self) -> None:
        self.scope: ChainMap[str, Name | None] = ChainMap()
        self.own_words: set[str] = set()

    def in_code(self, code: str) -> list[Mention]:
        self.lines = code.split("\n")
        self.mentions: list[Mention] = []
        try:
            tree = ast.parse(MAGIC.sub(r"\1pass", code))
        except SyntaxError:  # a fragment, as in a hint
            return []
        self.own_words |= bound_in(tree).keys()
        keywords = (node for node in ast.walk(tree) if isinstance(node, ast.keyword))
        self.own_words |= {node.arg for node in keywords if node.arg}
        self.visit(tree)
        return self.mentions

    def in_prose(self, text: str) -> Name | None:
        """Ask after all the code: a word that the page also uses otherwise is in doubt."""
        if not (found := re.fullmatch(r"(\w+)((?:\.\w+)*)(\(.*\))?", text)):
            return None
        first = found[1]
        name = look_up(first) or (
            None if first in self.own_words else self.scope.get(first)
        )
        for word in found[2].split(".")[1:]:
            name = name.member(word) if name else None
        return name

    def note(self, name: Name | None, word: str, line: Any, end_byte: Any) -> None:
        if not name or name.is_instance:
            return
        before = self.lines[line - 1].encode()[:end_byte].decode(errors="ignore")
        if before.endswith(word):  # Python 3.11 misplaces some names in f-strings
            end = sum(len(above) + 1 for above in self.lines[: line - 1]) + len(before)
            self.mentions.append(Mention(end - len(word), end, name))

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            path = alias.name if alias.asname else alias.name.partition(".")[0]
            self.scope[alias.asname or path] = look_up(path)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            word, name = (
                alias.asname or alias.name,
                look_up(f"{node.module}.{alias.name}"),
            )
            if self.scope.get(word, name) != name:
                self.own_words.add(word)
            self.scope[word] = name
            self.note(name, word, alias.end_lineno, alias.end_col_offset)

    def visit_Name(self, node: ast.Name) -> Name | None:
        if not isinstance(node.ctx, ast.Load):
            self.scope[node.id] = None
        name = self.scope.get(node.id)
        self.note(name, node.id, node.end_lineno, node.end_col_offset)
        return name

    def visit_Attribute(self, node: ast.Attribute) -> Name | None:
        count = len(self.mentions)
        owner = self.visit(node.value)
        if not owner or not (name := owner.member(node.attr)):
            return None
        if inspect.ismodule(owner.item):
            del self.mentions[count:]  # `show.table` is one link, on `table`
        self.note(name, node.attr, node.end_lineno, node.end_col_offset)
        return name

    def visit_Call(self, node: ast.Call) -> Name | None:
        function = self.visit(node.func)
        for argument in *node.args, *node.keywords:
            self.visit(argument)
        return function.called() if function else None

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.visit(target)
            if isinstance(target, ast.Name) and value and value.is_instance:
                self.scope[target.id] = value

    def visit_branches(self, node: ast.AST) -> None:
        """What a branch or a loop binds is known only in the rest of its own block."""
        unsure = {
            word: None
            for word in bound_in(node)
            if (name := self.scope.get(word)) is None or name.is_instance
        }
        for _, field in ast.iter_fields(node):
            self.scope.update(unsure)
            for child in field if isinstance(field, list) else [field]:
                if isinstance(child, ast.AST):
                    self.visit(child)
        self.scope.update(unsure)

    def visit_scope(self, node: ast.AST) -> None:
        outer, hidden = self.scope, bound_in(*ast.iter_child_nodes(node))
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            outer[node.name] = None
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            # By the time it is called, a variable outside may hold something else.
            hidden |= {
                w: None for w, name in outer.items() if name and name.is_instance
            }
        self.scope = outer.new_child(hidden)
        self.generic_visit(node)
        self.scope = outer

    visit_If = visit_For = visit_While = visit_Try = visit_Match = visit_branches
    visit_FunctionDef = visit_ClassDef = visit_Lambda = visit_scope
    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_scope
