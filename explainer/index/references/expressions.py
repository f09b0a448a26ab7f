"""Turns a query's matches into the names that a file uses, and the expressions around them."""

from __future__ import annotations

import re
import sys
from typing import TYPE_CHECKING

from explainer.index.parsing import Parsed
from explainer.index.references.facts import Atom, Expression, ModuleName, Name, Role, Step

if TYPE_CHECKING:
    from tree_sitter import Node

Span = tuple[int, int]
Captures = dict[str, list["Node"]]

_TOKEN = re.compile(
    rb"""\b[br]?r(?P<hashes>\#*)".*?"(?P=hashes) | "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)'
    | //[^\n]*+ | /\*.*?(?:\*/|\Z) | [$'\d]\w*+ | \.\.
    | (?P<dot>(?:\.|::|->)\s*+)?(?P<name>[A-Za-z_\x80-\xff][\w\x80-\xff]*+)
      (?:::<[^(){};]{0,200}>)?(?:(?P<call>!?\s*+\()|(?P<label>:\s))?""",
    re.VERBOSE | re.DOTALL,
)
_PATH_PIECE = re.compile(rb"[<>]|[\w$\x80-\xff]+")
_STEPS = ("element", "list", "cast", "new", "call")
_ATOMS = {"literal": Atom.FOREIGN, "nothing": Atom.NOTHING}
_WHOLES = ("member", "same", "require", "qualified", "quoted", *_STEPS, *_ATOMS)


class Expressions:
    def __init__(self, tree: Parsed, matches: list[Captures]) -> None:
        """`matches` are in the order of their patterns."""
        self._source = tree.source
        self.names: dict[int, Name] = {}
        self._by_span: dict[Span, Expression] = {}
        wholes: dict[Span, tuple[str, Captures]] = {}
        members: dict[int, Span | None] = {}
        for captures in matches:
            if "name" in captures:  # most are this, and it has no other capture
                self._name(captures["name"][0])
                continue
            for node in captures.get("property", ()):
                self._name(node)
                receiver = captures["object"][0].byte_range if "object" in captures else None
                members.setdefault(node.start_byte, receiver)
            for label, nodes in captures.items():
                if label == "type_name":
                    self._name(nodes[0]).role = "type"
                elif label in _WHOLES:
                    wholes.setdefault(nodes[0].byte_range, (label, captures))
        # Inner nodes come first, so that a long chain of calls needs no recursion.
        for span in sorted(wholes, key=lambda span: (span[1], -span[0])):
            self._by_span[span] = self._whole(span, *wholes[span])
        for at, receiver in members.items():
            if self.names[at].receiver is None:
                self.names[at].receiver = self._by_span.get(receiver or (0, 0), Atom.UNKNOWN)
        for captures in matches:
            if "name" not in captures:
                self._mark(captures)

    def of(self, node: Node, role: Role | None = None) -> Expression:
        found = self._by_span.get(node.byte_range, Atom.UNKNOWN)
        if role and isinstance(found, Name):
            found.role = role
        return found

    def text(self, start: int, end: int) -> str:
        """Leaves out the colon of a Ruby symbol, and the backticks of a Kotlin name."""
        return sys.intern(self._source[start:end].decode(errors="replace").strip(":`"))

    def path(self, span: Span, start: Expression | None = None) -> list[Name]:
        """Reads a qualified name as a chain of members, without its type arguments."""
        names: list[Name] = []
        depth = 0
        if self._source.startswith((b"\\", b"::"), span[0]):
            start = start or Atom.ROOT
        for piece in _PATH_PIECE.finditer(self._source, *span):
            if piece[0] in (b"<", b">"):
                depth += 1 if piece[0] == b"<" else -1
            elif not depth:
                start = Name(self.text(*piece.span()), piece.start(), start)
                names.append(start)
        return names

    def _name(self, node: Node) -> Name:
        start, end = span = node.byte_range
        if not isinstance(name := self._by_span.get(span), Name):
            name = self._by_span[span] = self.names[start] = Name(self.text(start, end), start)
        return name

    def _whole(self, span: Span, label: str, captures: Captures) -> Expression:
        if label in _ATOMS:
            return _ATOMS[label]
        if label == "require":
            return ModuleName(self.text(*captures["from"][0].byte_range))
        if label in ("qualified", "quoted"):
            if label == "quoted" and not re.fullmatch(r"[\w.]+(\[.*| \| None)?", self.text(*span)):
                return Atom.UNKNOWN
            head = re.split(rb"[\[|]", self._source[span[0] : span[1]])[0]
            names = self.path((span[0], span[0] + len(head)))
            if label == "qualified":
                self.names.update((name.at, name) for name in names)
            return names[-1] if names else Atom.UNKNOWN
        parts = captures.get("inner") or captures.get("callee") or captures["property"]
        inner = self.of(parts[0], "type" if label in ("cast", "list") else None)
        return Step(label, inner) if label in _STEPS else inner

    def _mark(self, captures: Captures) -> None:
        if "callee" in captures and isinstance(name := self.of(captures["callee"][0]), Name):
            name.role = "new" if "new" in captures else "call"
            if "arguments" in captures:
                name.arguments = captures["arguments"][0].named_child_count
        elif "setter" in captures and isinstance(name := self.of(captures["setter"][0]), Name):
            name.text += "="
        elif "tokens" in captures:
            self._read_tokens(*captures["tokens"][0].byte_range)

    def _read_tokens(self, start: int, end: int) -> None:
        previous: Name | None = None
        previous_end = start
        for token in _TOKEN.finditer(self._source, start, end):
            at = token.start("name")
            if token["label"]:
                self.names.pop(at, None)
            elif token["name"]:
                follows = previous and not self._source[previous_end : token.start()].strip()
                receiver = (previous if follows else Atom.UNKNOWN) if token["dot"] else None
                role: Role = "call" if token["call"] else "value"
                previous = self.names[at] = Name(self.text(*token.span("name")), at, receiver, role)
                previous_end = token.end("name") if token["call"] else token.end()
