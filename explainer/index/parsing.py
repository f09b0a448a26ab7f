"""Loads tree-sitter grammars, and parses and queries source within limits of size and time."""

from __future__ import annotations

import re
import time
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from explainer.corpus.document import Document
from explainer.index.languages import language_of
from explainer.runtime.resources import DATA, table

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

# A file over any of these limits gives what was found up to that point.
_MOST_BYTES = 1 << 20
_MOST_SECONDS = 2.0  # of processor time to parse, and again to query
_MOST_DEPTH = 60
_READ_BYTES = 1024  # how often the parser comes back for text, and so meets the clock


def grammar_of(document: Document) -> str | None:
    """Returns the document's key in data/code/parsers.toml, if it has a grammar."""
    grammars = table("code/parsers")
    key = document.suffix if document.suffix in grammars else language_of(document)
    return key if key in grammars else None


def source(text: str, grammar: str) -> bytes:
    """Returns the bytes that `parse` reads, to which the offsets of its nodes refer."""
    if embedded := table("code/parsers")[grammar].get("embedded"):
        text = _only(embedded, text)
    return text.encode(errors="replace")[:_MOST_BYTES]


def parse(text: str, grammar: str) -> Node:
    """Returns the root of the syntax tree. Its rows are the lines of `text`, counted from 0."""
    from tree_sitter import Parser

    code = source(text, grammar)
    deadline = time.thread_time() + _MOST_SECONDS
    parsing = True

    def read(offset: int, _: object) -> bytes:
        # An early end of input, unlike cancelling, leaves a tree of what came before.
        late = parsing and time.thread_time() > deadline
        return b"" if late else code[offset : offset + _READ_BYTES]

    tree = Parser(_language(grammar)).parse(read)
    parsing = False  # a query's predicates and `Node.text` read through the same function
    return tree.root_node


@cache
def query(grammar: str, *files: str) -> Query:
    """Compiles the named files of data/code, such as `symbols/go`, into one query."""
    from tree_sitter import Query

    texts = ((DATA / f"code/{file}.scm").read_text(encoding="utf-8") for file in files)
    return Query(_language(grammar), "".join(texts))


def matches(query: Query, root: Node) -> list[tuple[int, dict[str, list[Node]]]]:
    """Returns each match as the number of its pattern and its captures by name."""
    from tree_sitter import QueryCursor

    cursor = QueryCursor(query)
    cursor.set_max_start_depth(_MOST_DEPTH)
    # A query takes quadratic time over a long run of stray brackets.
    deadline = time.thread_time() + _MOST_SECONDS
    return cursor.matches(root, progress_callback=lambda _: time.thread_time() > deadline)


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


@cache
def _language(grammar: str) -> Language:
    from tree_sitter import Language

    entry = table("code/parsers")[grammar]
    return Language(getattr(import_module(entry["module"]), entry.get("function", "language"))())


def _only(embedded: str, text: str) -> str:
    """Keeps the embedded code on its lines, and drops the markup around it."""
    pieces: list[str] = []
    at = 0
    for found in re.finditer(embedded, text):
        if found["code"]:
            pieces += ";", "\n" * text.count("\n", at, found.start("code")), found["code"]
            at = found.end("code")
    return "".join(pieces)
