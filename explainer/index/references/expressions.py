"""Turns a query's matches into the names that a file uses, and the expressions around them."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from explainer.index.parsing import Captures, Match, Span
from explainer.index.references.facts import (
    Atom,
    Expression,
    FileFacts,
    ModuleName,
    Name,
    Role,
    Step,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_TOKEN = re.compile(
    rb"""\b[br]?r(?P<hashes>\#*)".*?"(?P=hashes) | "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)'
    | //[^\n]*+ | /\*.*?(?:\*/|\Z) | [$'\d]\w*+ | \.\.
    | (?P<dot>(?:\.|::|->)\s*+)?(?P<name>[A-Za-z_\x80-\xff][\w\x80-\xff]*+)
      (?:::<[^(){};]{0,200}>)?(?:(?P<call>!?\s*+\()|(?P<label>:\s))?""",
    re.VERBOSE | re.DOTALL,
)
_CLOSURE_PARAMETERS = re.compile(rb"\|([\w ,&()]{1,80})\|")
_PATH_PIECE = re.compile(rb"[<>]|[\w$\x80-\xff]+")
_STEPS = ("element", "list", "cast", "new", "call")
_ATOMS = {"literal": Atom.FOREIGN, "nothing": Atom.NOTHING}
_WHOLES = frozenset(("member", "same", "require", "qualified", "quoted", *_STEPS, *_ATOMS))
_ANY_WHOLE = "whole"


def grouped(matches: Iterable[Match]) -> dict[str, list[Captures]]:
    """Gives for each capture the matches that have it, in the order of their patterns."""
    by_pattern, by_label = defaultdict(list), defaultdict[str, list[Captures]](list)
    for pattern, captures in matches:
        by_pattern[pattern].append(captures)
    for _, found in sorted(by_pattern.items()):
        labels = set[str]().union(*found)
        for label in labels:
            by_label[label] += [captures for captures in found if label in captures]
        if labels & _WHOLES:
            by_label[_ANY_WHOLE] += found
    return by_label


@lru_cache(maxsize=1 << 14)
def _word(written: bytes) -> str:
    """Leaves out the colon of a Ruby symbol, and the backticks of a Kotlin name."""
    return sys.intern(written.decode(errors="replace").strip(":`"))


class Expressions:
    def __init__(self, file: FileFacts, by_label: Mapping[str, list[Captures]]) -> None:
        self._source = source = file.source
        self._rules = file.rules
        self.names: dict[int, Name] = {}
        self._by_span: dict[Span, Expression] = {}
        for label in ("name", "property", "type_name"):
            for captures in by_label[label]:
                for node in captures[label]:
                    if (span := node.byte_range) not in self._by_span:
                        name = Name(_word(source[span[0] : span[1]]), span[0])
                        self._by_span[span] = self.names[span[0]] = name
        for captures in by_label["type_name"]:
            self.of(captures["type_name"][0], "type")
        self._read_wholes(by_label[_ANY_WHOLE])
        for captures in by_label["property"]:
            receiver = self.of(captures["object"][0]) if "object" in captures else Atom.UNKNOWN
            for node in captures["property"]:
                if (name := self.names[node.start_byte]).receiver is None:
                    name.receiver = receiver
        self._mark(by_label)

    def of(self, node: Node, role: Role | None = None) -> Expression:
        found = self._by_span.get(node.byte_range, Atom.UNKNOWN)
        if role and isinstance(found, Name):
            found.role = role
        return found

    def text(self, start: int, end: int) -> str:
        return _word(self._source[start:end])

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

    def _read_wholes(self, matches: list[Captures]) -> None:
        wholes: dict[Span, tuple[str, Captures]] = {}
        for captures in matches:
            for label in captures:
                if label in _WHOLES:
                    wholes.setdefault(captures[label][0].byte_range, (label, captures))
        # Inner nodes come first, so that a long chain of calls needs no recursion.
        for span in sorted(wholes, key=lambda span: span[1] - span[0]):
            self._by_span[span] = self._whole(span, *wholes[span])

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

    def _mark(self, by_label: Mapping[str, list[Captures]]) -> None:
        for captures in by_label["keyword"]:
            self.of(captures["keyword"][0], "keyword")
        for captures in by_label["held"]:
            if isinstance(name := self.of(captures["held"][0]), Name):
                name.is_held = True
        for captures in by_label["callee"]:
            callee = captures["callee"][0]
            if self._rules.separate_methods and callee.type == "parenthesized_expression":
                continue  # `(self.fire)()` calls what a field holds
            if isinstance(name := self.of(callee), Name):
                name.role = "new" if "new" in captures else "call"
                if "arguments" in captures:
                    name.arguments = captures["arguments"][0].named_child_count
        for captures in by_label["setter"]:
            if isinstance(name := self.of(captures["setter"][0]), Name):
                name.text += "="
        for captures in by_label["tokens"]:
            self._read_tokens(*captures["tokens"][0].byte_range)

    def _read_tokens(self, start: int, end: int) -> None:
        previous: Name | None = None
        previous_end = start
        parameters = b" ".join(_CLOSURE_PARAMETERS.findall(self._source, start, end))
        hidden = {_word(word) for word in _PATH_PIECE.findall(parameters)}
        for token in _TOKEN.finditer(self._source, start, end):
            at = token.start("name")
            if token["label"]:
                self.names.pop(at, None)
            elif token["name"]:
                follows = previous and not self._source[previous_end : token.start()].strip()
                receiver = (previous if follows else Atom.UNKNOWN) if token["dot"] else None
                if isinstance(receiver, Name) and token["dot"].startswith(b"."):
                    receiver.is_held = True
                    if receiver.text in hidden and not receiver.receiver:
                        receiver = Atom.UNKNOWN
                role: Role = "call" if token["call"] else "value"
                previous = self.names[at] = Name(self.text(*token.span("name")), at, receiver, role)
                previous_end = token.end("name") if token["call"] else token.end()
