"""Loads tree-sitter grammars, and parses and queries source within limits of size and time."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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


@dataclass
class Parsed:
    grammar: str
    root: Node
    """Its rows are the lines of the text, counted from 0."""
    source: bytes
    """The text that the nodes' offsets count in."""
    is_whole: bool
    """No limit of size or time has cut the parse, or any query of it, short."""

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def matches(
        self, files: Iterable[str], spans: Sequence[tuple[int, int]] | None = None
    ) -> list[tuple[int, dict[str, list[Node]]]]:
        """Runs the query that the named files of data/code make up, such as `symbols/go`.

        Each match is the number of its pattern, and its captures by name. With `spans` of bytes,
        it looks only inside those, and to any depth.
        """
        from tree_sitter import QueryCursor

        cursor, found = QueryCursor(_query(self.grammar, *files)), []
        if spans is None:
            cursor.set_max_start_depth(_MOST_DEPTH)
            spans = [(0, len(self.source) + 1)]
        # A query takes quadratic time over a long run of stray brackets.
        deadline = time.thread_time() + _MOST_SECONDS

        def is_late(_: object = None) -> bool:
            return time.thread_time() > deadline

        for start, end in spans:
            cursor.set_byte_range(start, end)
            for pattern, captures in cursor.matches(self.root, progress_callback=is_late):
                # A match around several spans is found in each, and belongs to one.
                if captures and start <= next(iter(captures.values()))[0].start_byte < end:
                    found.append((pattern, captures))
            if is_late():
                self.is_whole = False
                break
        return found


def source(text: str, grammar: str) -> bytes:
    """Returns the code in `text`, which is all of it unless the language is embedded in markup."""
    if embedded := table("code/parsers")[grammar].get("embedded"):
        text = _only(embedded, text)
    return text.encode(errors="replace")


def parse(text: str, grammar: str) -> Parsed:
    from tree_sitter import Parser

    whole = source(text, grammar)
    code, deadline = whole[:_MOST_BYTES], time.thread_time() + _MOST_SECONDS
    parsing, is_whole = True, len(whole) <= _MOST_BYTES

    def read(offset: int, _: object) -> bytes:
        nonlocal is_whole
        # An early end of input, unlike cancelling, leaves a tree of what came before.
        if parsing and offset < len(code) and time.thread_time() > deadline:
            is_whole = False
            return b""
        return code[offset : offset + _READ_BYTES]

    tree = Parser(_language(grammar)).parse(read)
    parsing = False  # a query's predicates read through the same function
    return Parsed(grammar, tree.root_node, code, is_whole)


@cache
def _query(grammar: str, *files: str) -> Query:
    from tree_sitter import Query

    texts = ((DATA / f"code/{file}.scm").read_text(encoding="utf-8") for file in files)
    return Query(_language(grammar), "".join(texts))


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
