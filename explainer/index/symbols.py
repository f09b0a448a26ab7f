"""Lists the definitions in a source file, from its tree-sitter syntax tree."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from explainer.corpus.document import Document, per_document
from explainer.index import parsing
from explainer.index.parsing import Parsed
from explainer.runtime.resources import table

if TYPE_CHECKING:
    from tree_sitter import Node

CLASS_KINDS = frozenset({"class", "struct", "interface", "trait", "enum"})
"""The kinds of definition whose functions are methods."""

_MARKS = ("name", "owner", "receiver", "static", "private")
_TYPE_ARGUMENTS = re.compile(r"<.*>|\[.*\]", re.DOTALL)


@dataclass(frozen=True)
class Symbol:
    name: str
    kind: str
    """class, struct, interface, trait, enum, type, module, function, method, property, macro,
    constant or variable."""
    line: int
    """Where the name is, counting from 1."""
    end: int
    top_level: bool
    """It is not a method, and is inside no other definition but a module or namespace."""
    owner: str = field(default="", compare=False)
    """The classes and functions that it belongs to, joined by dots."""
    container: tuple[str, ...] = field(default=(), compare=False)
    """The same as a list of names, with its package and namespaces before them."""
    at: int = field(default=0, compare=False)
    """Where the name is, in bytes of the parsed text."""
    span: tuple[int, int] = field(default=(0, 0), compare=False)
    body: int | None = field(default=None, compare=False)
    """Where its body begins, if it has one."""
    parameters: int | None = field(default=None, compare=False)
    is_static: bool = field(default=False, compare=False)
    """It is a Ruby class method, which can share its name with a method of the instances."""
    is_private: bool = field(default=False, compare=False)
    """Other files cannot see it, although they share its namespace."""

    @property
    def qualified(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


class _Found(NamedTuple):
    node: Node
    kind: str
    marks: dict[str, Node]


class _Enclosing(NamedTuple):
    span: tuple[int, int]
    kind: str
    names: list[str]


def has_symbols(document: Document) -> bool:
    return parsing.grammar_of(document) in table("code/grammars")


def may_define(document: Document, before: str) -> bool:
    """Says, with no parse, whether a name can be a symbol's when `before` opens its line."""
    grammar = table("code/grammars").get(parsing.grammar_of(document) or "")
    return grammar is not None and re.search(grammar.get("before_name", ""), before) is not None


@lru_cache(maxsize=1)  # a tree is too large to keep, but a file's references follow its symbols
def parsed(document: Document) -> Parsed:
    grammar = parsing.grammar_of(document) or ""
    text = document.text
    if hidden := table("code/grammars")[grammar].get("hidden"):
        text = re.sub(hidden, lambda found: " " * len(found[0]), text)
    return parsing.parse(text, grammar)


def symbols(document: Document) -> list[Symbol]:
    """Returns the definitions in order, or none for a language that has no grammar."""
    return _read(document)[1]


def package_of(document: Document) -> tuple[str, ...]:
    """Returns the package or namespace that the whole file declares."""
    return _read(document)[0]


def names_in(path: str) -> list[str]:
    """Splits `a.b`, `a::B<T>` or `a\\B` into its names."""
    return re.findall(r"[\w$]+", _TYPE_ARGUMENTS.sub("", path))


@per_document
def _read(document: Document) -> tuple[tuple[str, ...], list[Symbol]]:
    return symbols_in(document, parsed(document)) if has_symbols(document) else ((), [])


def symbols_in(
    document: Document, tree: Parsed, within: Symbol | None = None
) -> tuple[tuple[str, ...], list[Symbol]]:
    """Returns a tree's package and definitions. The tree may be of a part `within` a class."""
    package, definitions = _definitions(tree)
    found = []
    around = [_Enclosing(within.span, within.kind, within.qualified.split("."))] if within else []
    for node, kind, marks in definitions:
        span, name = node.byte_range, marks.get("name")
        # In `var a, b int` the two share a node, and b is not inside a.
        while around and (around[-1].span[1] <= span[0] or around[-1].span == span):
            around.pop()
        names = _written_owner(tree, marks)
        if kind == "function" and (names or (around and around[-1].kind in CLASS_KINDS)):
            kind = "method"
        if name and not name.is_missing:
            text, body = tree.text(name).strip("`"), _body(node)
            owners = [n for outer in around if outer.kind != "module" for n in outer.names] + names
            owners += names_in(tree.text(marks["receiver"])) if "receiver" in marks else []
            if kind == "method" and around and not owners:
                owners = around[-1].names
            symbol = Symbol(
                text,
                "constant" if kind == "variable" and text.isupper() else kind,
                name.start_point[0] + 1,
                _last_line(node),
                top_level=kind != "method" and all(outer.kind == "module" for outer in around),
                owner=".".join(owners),
                container=(*package, *(n for outer in around for n in outer.names), *names),
                at=name.start_byte,
                span=span,
                body=body.start_byte if body else None,
                parameters=_parameter_count(name),
                is_static="static" in marks,
                is_private="private" in marks and not document.suffix.startswith(".h"),
            )
            found.append(symbol)
            names += names_in(text) if kind == "module" else [text]
        around.append(_Enclosing(span, kind, names))
    return package, sorted(found, key=lambda symbol: symbol.line)


def _definitions(tree: Parsed) -> tuple[tuple[str, ...], list[_Found]]:
    """Returns the file's package, and its definitions with the outer before the inner."""
    files = (f"symbols/{name}" for name in table("code/grammars")[tree.grammar]["symbols"])
    package: tuple[str, ...] = ()
    found: dict[int, _Found] = {}
    for _, captures in sorted(tree.matches(files), key=lambda match: match[0]):
        if "package" in captures:
            package = package or tuple(names_in(tree.text(captures["package"][0])))
            continue
        marks = {mark: captures[mark][0] for mark in _MARKS if mark in captures}
        kind = next(label for label in captures if label not in _MARKS and label[0] != "_")
        node = captures[kind][0]
        found.setdefault(marks.get("name", node).start_byte, _Found(_with_body(node), kind, marks))
    return package, sorted(found.values(), key=lambda d: (d.node.start_byte, -d.node.end_byte))


def _written_owner(tree: Parsed, marks: dict[str, Node]) -> list[str]:
    if (owner := marks.get("owner")) is None:
        return []
    end = min(owner.end_byte, marks["name"].start_byte) if "name" in marks else owner.end_byte
    return names_in(tree.source[owner.start_byte : end].decode(errors="replace"))


def _with_body(node: Node) -> Node:
    """In C and C++ a function's name sits in declarators, and its body is beside the outermost."""
    if node.type == "function_declarator":
        while node.type.endswith("_declarator") and node.parent:
            node = node.parent
    return node


def _body(node: Node) -> Node | None:
    """Finds the body of a definition, or of the function that is its value."""
    value = node.child_by_field_name("value") or node.child_by_field_name("right") or node
    if body := value.child_by_field_name("body"):
        return body
    last = node.named_child(node.named_child_count - 1) if node.named_child_count else None
    return last if last and last.type.endswith("_body") else None  # Kotlin's has no field name


def _parameter_count(name: Node) -> int | None:
    after = name.next_named_sibling
    return after.named_child_count if after and "parameter" in after.type else None


def _last_line(node: Node) -> int:
    row, column = node.end_point
    return row + 1 if column else row
