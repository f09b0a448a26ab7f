"""Tells which imports TypeScript's compiler erases, although they do not say `type`."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from explainer.corpus.document import Document, per_document
from explainer.index import parsing
from explainer.index.languages import import_settings, language_of

if TYPE_CHECKING:
    from tree_sitter import Node


class _Statement(NamedTuple):
    line: int
    specifier: str
    is_used: bool
    """It is run for its effects, or one of the names that it binds is used as a value."""
    exported: list[str]
    """The names that it passes on, which may be types or values."""


def is_erased(source: Document, line: int, target: Document) -> bool:
    """Says whether `source` takes only types from `target`, which it imports at `line`."""
    if "typescript" not in import_settings()[language_of(source) or ""].get("queries", ()):
        return False
    specifiers = {each.specifier for each in _statements(source) if each.line == line}
    return bool(specifiers) and not any(
        each.is_used or not all(_is_type(name, target) for name in each.exported)
        for each in _statements(source)
        if each.specifier in specifiers
    )


def _is_type(name: str, target: Document) -> bool:
    keywords = set(re.findall(rf"\bexport\s[\w ]*?(\w+) {re.escape(name)}\b", target.text))
    return bool(keywords) and keywords <= {"interface", "type"}


@per_document
def _statements(document: Document) -> list[_Statement]:
    tree = parsing.parse(document.text, parsing.grammar_of(document) or "")
    nodes: dict[str, list[Node]] = defaultdict(list)
    for _, captures in tree.matches(["imports/typescript_values"]):
        for kind, captured in captures.items():
            nodes[kind] += captured
    no_value = {node.start_byte for kind in ("bound", "type", "other") for node in nodes[kind]}
    values = {tree.text(node) for node in nodes["name"] if node.start_byte not in no_value}
    if language_of(document) != "TypeScript":  # a component's markup may use any other name
        types = set(map(tree.text, nodes["type"]))
        values |= set(map(tree.text, nodes["bound"])) - types
    found = []
    for statement in nodes["statement"]:
        start, end = statement.byte_range
        bound, exported, other = (
            [tree.text(node) for node in nodes[kind] if start <= node.start_byte < end]
            for kind in ("bound", "exported", "other")
        )
        is_used = not (bound or exported or other) or not values.isdisjoint(bound)
        specifier = tree.text(statement.child_by_field_name("source") or statement)
        if re.match(r"\w+\s+type\s*[{*]", tree.text(statement)):
            is_used, exported = False, []
        found.append(_Statement(statement.start_point[0] + 1, specifier, is_used, exported))
    return found
