"""Describes a definition as a reader wants it: its signature and its doc comment."""

from __future__ import annotations

import inspect
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from explainer.corpus.document import Document
from explainer.index.parsing import Parsed
from explainer.index.references.facts import Binding
from explainer.index.symbols import Symbol, parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_SIGNATURE = 600  # characters
_COMMENT_MARKS = re.compile(
    r"\A/\*+!?|\*+/\Z|^[ \t]*(?://[/!]?|#+|\*(?!/))|</?summary>", re.MULTILINE
)
_TEST_MACRO = re.compile(r"\b[A-Z_]{0,30}TEST[A-Z_]{0,30}\([\w, ]{1,200}\)")  # as in GoogleTest
_NO_PROSE = re.compile(
    r"\W*(?:$|!|eslint|@ts-|prettier-|noqa|type: |pylint|rubocop|nolint|go:|frozen_string"
    r"|copyright\b|spdx-|#?(?:end)?region\b)",
    re.IGNORECASE,
)


class Passage(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Definition:
    binding: Binding = field(repr=False)
    symbol: Symbol = field(compare=False)

    @classmethod
    def of(cls, binding: Binding) -> Definition:
        assert binding.symbol
        return cls(binding, binding.symbol)

    @property
    def document(self) -> Document:
        return self.binding.scope.file.document

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def name(self) -> str:
        """The name with those of the classes and functions around it, such as `Oven.fire`."""
        if "TEST" in self.symbol.name:
            macro = _TEST_MACRO.match(self.document.lines[self.symbol.line - 1].lstrip())
            if macro and self.symbol.body:
                return macro[0]
        return self.symbol.qualified

    @property
    def may_span_files(self) -> bool:
        """Its language lets another file hold a part of it, or its prototype."""
        return self.binding.scope.file.rules.open_classes

    @property
    def outermost(self) -> Definition:
        """The outermost function that it is local to, or else itself."""
        owners = [scope.owner for scope in self.binding.scope.outwards() if scope.owner]
        functions = [owner for owner in owners if owner.is_function]
        return Definition.of(functions[-1]) if functions else self

    @cached_property
    def signature(self) -> Passage:
        """What stands before the body, on one line. With no body, it is the first line."""
        symbol, lines = self.symbol, self.document.lines
        file = self.binding.scope.file
        source = file.source
        start = file.line_starts[symbol.line - 1]
        if not re.match(rb"\s*[@#\[]", source[symbol.span[0] : symbol.span[0] + 1]):
            start = min(start, symbol.span[0])  # C puts the return type on the line before
        start = max(start, symbol.at - _MOST_SIGNATURE)
        end = symbol.body or (symbol.span[1] if self.binding.is_function else 0)
        head = source[start:end].decode(errors="replace") if end else lines[symbol.line - 1]
        # A comment can stand before the body, and an empty Ruby method has only its `end`.
        head = re.sub(r"\n[ \t]*#.*|[\s;]end\Z", "", head[: 4 * _MOST_SIGNATURE])
        text = re.sub(r"(?<=[(\[]) |,? (?=[)\]])", "", " ".join(head.split())).rstrip(":;{ ")
        first = file.line(start) if end else symbol.line
        cut = text if len(text) <= _MOST_SIGNATURE else text[:_MOST_SIGNATURE] + "…"
        return Passage(cut, first, first + head.rstrip().count("\n"))

    @cached_property
    def doc(self) -> Passage | None:
        """Its docstring, or the comment that ends on the line above it, without their marks."""
        tree = parsed(self.document)
        node = tree.root.descendant_for_byte_range(*self.symbol.span)
        return node and (_docstring(tree, node) or _comment_above(tree, node))


def _docstring(tree: Parsed, node: Node) -> Passage | None:
    body = node.child_by_field_name("body") if tree.grammar == "Python" else None
    first = body.named_child(0) if body and body.named_child_count else None
    string = first.named_child(0) if first and first.type == "expression_statement" else None
    if not string or string.type != "string":
        return None
    text = "".join(tree.text(piece) for piece in string.named_children[1:-1])
    return _passage(inspect.cleandoc(text), string, string)


def _comment_above(tree: Parsed, node: Node) -> Passage | None:
    # The comment is beside the whole statement: `export const f = …`, or a decorated function.
    while (outer := node.parent) and outer.parent and _wraps(outer, node):
        node = outer
    comments: list[Node] = []
    row, above = node.start_point[0], node.prev_named_sibling
    while above and _last_row(above) >= row - 1:
        if "comment" in above.type:
            if tree.source[above.start_byte - above.start_point[1] : above.start_byte].strip():
                break  # it ends another statement's line
            comments.insert(0, above)
        elif comments or above.type not in ("attribute_item", "decorator"):
            break
        row, above = above.start_point[0], above.prev_named_sibling
    texts = {c: _COMMENT_MARKS.sub("", tree.text(c).strip()) for c in comments}
    prose = [c for c in comments if not _NO_PROSE.match(texts[c].lstrip(" *\n"))]
    if not prose:
        return None
    kept = comments[comments.index(prose[0]) : comments.index(prose[-1]) + 1]
    return _passage(
        inspect.cleandoc("\n" + "\n".join(map(texts.__getitem__, kept))), kept[0], kept[-1]
    )


def _wraps(outer: Node, node: Node) -> bool:
    if outer.type in ("decorated_definition", "template_declaration", "export_statement"):
        return True
    before = node.prev_named_sibling
    is_first = not before or (
        before.end_point[0] == node.start_point[0] and "comment" not in before.type
    )
    return is_first and outer.start_point[0] == node.start_point[0]


def _last_row(node: Node) -> int:
    return node.end_point[0] - (node.end_point[1] == 0)


def _passage(text: str, first: Node, last: Node) -> Passage | None:
    return (
        Passage(text.strip(), first.start_point[0] + 1, _last_row(last) + 1)
        if text.strip()
        else None
    )
