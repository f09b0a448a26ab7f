"""Loads tree-sitter grammars, and parses and queries source within limits of size and time."""

from __future__ import annotations

import re
import time
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from explainer.corpus.document import Document
from explainer.index.languages import language_of
from explainer.runtime.resources import DATA, table

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query, Range

Span = tuple[int, int]
"""A start and an end, in bytes."""
Captures = dict[str, list["Node"]]
Match = tuple[int, Captures]
"""The number of a query's pattern, and its captures by name."""

# A file over any of these limits gives what was found up to that point.
_MOST_BYTES = 1 << 20
_MOST_SECONDS = 2.0  # of processor time to parse, and again to query
_MOST_DEPTH = 60
_SHORT = 6_000  # bytes, which cannot take long whatever they are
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
    is_short: bool = False
    """So little was parsed that its queries need no clock."""

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def matches(self, files: Iterable[str], spans: Sequence[Span] | None = None) -> list[Match]:
        """Runs the query that the named files of data/code make up, such as `symbols/go`.

        With `spans`, it looks only inside those, and to any depth.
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

        clock: dict[str, Any] = {} if self.is_short else {"progress_callback": is_late}
        for start, end in spans:
            cursor.set_byte_range(start, end)
            is_all = not start and end > len(self.source)
            found += [
                match
                for match in cursor.matches(self.root, **clock)
                # A match around several spans is found in each, and belongs to one.
                if match[1]
                and (is_all or start <= next(iter(match[1].values()))[0].start_byte < end)
            ]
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
    return _parse(source(text, grammar), grammar, [])


def parse_parts(
    code: bytes, grammar: str, spans: Iterable[Span], line_starts: Sequence[int]
) -> Parsed:
    """Parses the spans as if nothing lay between them. Nodes keep their places in `code`."""
    from tree_sitter import Range

    def point(at: int) -> tuple[int, int]:
        row = bisect_right(line_starts, at) - 1
        return row, at - line_starts[row]

    return _parse(code, grammar, [Range(point(a), point(b), a, b) for a, b in spans])


def _parse(whole: bytes, grammar: str, ranges: list[Range]) -> Parsed:
    from tree_sitter import Parser

    code, deadline = whole[:_MOST_BYTES], time.thread_time() + _MOST_SECONDS
    parsing, is_whole = True, len(whole) <= _MOST_BYTES
    parser = Parser(_language(grammar), included_ranges=ranges)
    if (sum(part.end_byte - part.start_byte for part in ranges) or len(code)) < _SHORT:
        return Parsed(grammar, parser.parse(code).root_node, code, is_whole, is_short=True)

    def read(offset: int, _: object) -> bytes:
        nonlocal is_whole
        # An early end of input, unlike cancelling, leaves a tree of what came before.
        if parsing and offset < len(code) and time.thread_time() > deadline:
            is_whole = False
            return b""
        return code[offset : offset + _READ_BYTES]

    tree = parser.parse(read)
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
