"""The definitions in a source file, from its tree-sitter syntax tree."""

from __future__ import annotations

import time
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from explainer.corpus.document import Document, per_document
from explainer.index.languages import language_of
from explainer.runtime.resources import DATA, table

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

# A file over any of these limits gives the symbols found up to that point.
_MOST_BYTES = 1 << 20
_MOST_SECONDS = 2.0  # to parse, and again to query
_MOST_DEPTH = 60
_READ_BYTES = 1024  # how often the parser comes back for text, and so meets the clock

_HAVE_METHODS = frozenset({"class", "struct", "interface", "trait", "enum"})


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
    """Not a method, and inside no other definition but a module or namespace."""


@per_document
def symbols(document: Document) -> list[Symbol]:
    """The definitions in order; none for a language that has no grammar."""
    grammars = table("code/grammars")
    key = document.suffix if document.suffix in grammars else language_of(document)
    if key not in grammars:
        return []
    source = document.text.encode(errors="replace")[:_MOST_BYTES]
    found = []
    around: list[tuple[int, str]] = []  # the last byte and the kind of each open definition
    for node, kind, name in _definitions(source, *_grammar(key)):
        while around and around[-1][0] <= node.start_byte:
            around.pop()
        if kind == "function" and around and around[-1][1] in _HAVE_METHODS:
            kind = "method"
        if name and not name.is_missing:
            text = source[name.start_byte : name.end_byte].decode(errors="replace")
            if kind == "variable" and text.isupper():
                kind = "constant"
            top_level = kind != "method" and all(outer == "module" for _, outer in around)
            found.append(Symbol(text, kind, name.start_point[0] + 1, _last_line(node), top_level))
        if kind not in ("constant", "variable"):  # in `var a, b int`, b is not inside a
            around.append((node.end_byte, kind))
    return sorted(found, key=lambda symbol: symbol.line)


@cache
def _grammar(key: str) -> tuple[Language, Query]:
    from tree_sitter import Language, Query

    entry = table("code/grammars")[key]
    language = Language(
        getattr(import_module(entry["module"]), entry.get("function", "language"))()
    )
    files = (DATA / f"code/symbols/{name}.scm" for name in entry["queries"])
    return language, Query(language, "".join(file.read_text(encoding="utf-8") for file in files))


def _definitions(
    source: bytes, language: Language, query: Query
) -> list[tuple[Node, str, Node | None]]:
    """(definition, kind, name), outer before inner."""
    from tree_sitter import QueryCursor

    cursor = QueryCursor(query)
    cursor.set_max_start_depth(_MOST_DEPTH)
    root = _parse(source, language)
    # A query takes quadratic time over a long run of stray brackets.
    deadline = time.monotonic() + _MOST_SECONDS
    matches = cursor.matches(root, progress_callback=lambda _: time.monotonic() > deadline)
    found: dict[int, tuple[Node, str, Node | None]] = {}
    for _, captures in sorted(matches, key=lambda match: match[0]):
        name = captures["name"][0] if "name" in captures else None
        kind = next(label for label in captures if label != "name" and label[0] != "_")
        node = captures[kind][0]
        found.setdefault((name or node).start_byte, (_with_body(node), kind, name))
    return sorted(found.values(), key=lambda entry: (entry[0].start_byte, -entry[0].end_byte))


def _parse(source: bytes, language: Language) -> Node:
    from tree_sitter import Parser

    deadline = time.monotonic() + _MOST_SECONDS
    parsing = True

    def read(offset: int, _: object) -> bytes:
        # An early end of input, unlike cancelling, leaves a tree of what came before.
        late = parsing and time.monotonic() > deadline
        return b"" if late else source[offset : offset + _READ_BYTES]

    tree = Parser(language).parse(read)
    parsing = False  # a query's predicates read the text through the same function
    return tree.root_node


def _with_body(node: Node) -> Node:
    """In C and C++ a function's name sits in declarators, and its body is beside the outermost."""
    if node.type == "function_declarator":
        while node.type.endswith("_declarator") and node.parent:
            node = node.parent
    return node


def _last_line(node: Node) -> int:
    row, column = node.end_point
    return row + 1 if column else row
