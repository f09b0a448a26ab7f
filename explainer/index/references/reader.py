"""Reads one file's scopes, declarations and imports with its language's query."""

from __future__ import annotations

import re
from bisect import insort
from collections.abc import Iterator
from math import inf
from operator import attrgetter
from typing import TYPE_CHECKING

from explainer.index.parsing import Captures, Match, Span
from explainer.index.references.expressions import Expressions, grouped
from explainer.index.references.facts import (
    Atom,
    Binding,
    Expression,
    FileFacts,
    ModuleName,
    Name,
    Scope,
    Step,
)
from explainer.index.references.scopes import holder_of
from explainer.index.symbols import CLASS_KINDS, Symbol

if TYPE_CHECKING:
    from tree_sitter import Node

DEFAULT = "default"
"""The name of what a JavaScript file exports as a whole."""

_VALUES = ("constant", "variable")
_VERSION = re.compile(r"[/.]v\d+$")  # as in Go's example.org/kiln/v2


class Reader:
    def __init__(self, file: FileFacts, matches: list[Match]) -> None:
        self._file = file
        self._by_label = grouped(matches)
        self._expressions = Expressions(file, self._by_label)
        self._bound: dict[int, Binding] = {}
        self._uses = self._expressions.names

    def read(self, defined: list[Symbol]) -> None:
        file = self._file
        self._read_scopes(defined)
        self._read_imports()
        self._read_declarations()
        self._read_forwards()
        for node, captures in self._each("base"):
            inside = captures["instance"][0] if "instance" in captures else node
            if scope := self._class_around(inside.start_byte):
                is_created = "instance" in captures
                scope.bases.append(self._expressions.of(node, None if is_created else "type"))
        for node, _ in self._each("getter"):
            if binding := self._bound.get(node.start_byte):
                binding.is_getter = True
        for node, _ in self._each("ignore"):
            self._uses.pop(node.start_byte, None)
        file.errors += [node.byte_range for node, _ in self._each("error")]
        for at in sorted(self._uses):
            file.names.setdefault(self._uses[at].text, []).append(self._uses[at])

    def _each(self, label: str) -> Iterator[tuple[Node, Captures]]:
        return ((node, found) for found in self._by_label.get(label, ()) for node in found[label])

    def _text(self, node: Node) -> str:
        return self._expressions.text(*node.byte_range)

    def _read_scopes(self, defined: list[Symbol]) -> None:
        file = self._file
        # Of scopes that share a span, a part is outside the definition that it holds.
        scopes: dict[tuple[Span, bool], Scope] = {}

        def scope(span: Span, is_part: bool = False) -> Scope:
            return scopes.setdefault((span, is_part), Scope(file, *span))

        for node, _ in self._each("scope"):
            scope(node.byte_range)
        for node, _ in self._each("function"):
            scope(node.byte_range).binds_self = True
        for node, _ in self._each("instance"):
            inner = scope(node.byte_range)
            inner.is_class, inner.owner = True, Binding("", inner.start, inner, inner=inner)
        for node, captures in self._each("part"):
            part = scope(node.byte_range, is_part=True)
            part.is_class, part.extends = True, self._extended(captures)
        own = [None if symbol.kind in _VALUES else scope(symbol.span) for symbol in defined]
        for key in sorted(scopes, key=lambda key: (key[0][0], -key[0][1], not key[1])):
            scopes[key].parent = file.scope_at(key[0][0])
            insort(file.scopes, scopes[key], key=attrgetter("start"))
        extensions = {node.start_byte for node, _ in self._each("extension")}
        for symbol, inside in zip(defined, own, strict=True):
            self._define(symbol, inside, symbol.at in extensions)

    def _extended(self, captures: Captures) -> Expression:
        if "extends" in captures:
            return self._expressions.of(captures["extends"][0])
        names = self._expressions.path(captures["extends_before"][0].byte_range)
        for name in names:
            name.role = "type"
        return names[-2] if len(names) > 1 else Atom.UNKNOWN

    def _define(self, symbol: Symbol, inner: Scope | None, is_extension: bool) -> None:
        rules = self._file.rules
        outer = inner.parent if inner and inner.parent else self._file.scope_at(symbol.at)
        if symbol.kind == "method" and not outer.is_class:  # this.fire = function () {}
            outer = self._class_around(outer.start) or outer
        if is_extension and outer.extends and outer.parent:  # it is imported, and not inherited
            outer = outer.parent
        binding = Binding(symbol.name, symbol.at, outer, symbol=symbol, inner=inner)
        binding.is_extension = is_extension
        self._bound[symbol.at] = binding
        self._uses.pop(symbol.at, None)
        is_class = symbol.kind in CLASS_KINDS or (
            symbol.kind == "module" and rules.modules_are_classes
        )
        if inner:
            inner.owner, inner.is_class = binding, is_class
        if symbol.kind == "module" and rules.namespaces and not is_class:
            return  # every file in a namespace declares it, and none defines it
        self._file.definitions[symbol.at] = binding
        is_constructor = symbol.kind == "method" and symbol.container[-1:] == (symbol.name,)
        if not (is_constructor and rules.overloads):  # else it would hide its class
            insort(outer.bindings.setdefault(symbol.name, []), binding, key=_precedence)

    def _read_imports(self) -> None:
        expressions, file = self._expressions, self._file
        groups = [(n.byte_range, c["prefix"][0].byte_range) for n, c in self._each("group")]
        groups.sort()
        spans = {node.byte_range for node, _ in self._each("import")}
        for start, end in spans.union(prefix for _, prefix in groups):
            for at in range(start, end):
                self._uses.pop(at, None)
        for node, captures in self._each("import"):
            value: Expression | None
            if "path" in captures:
                value = Atom.ROOT if file.rules.namespaces else None
                around = (prefix for (a, b), prefix in groups if a < node.start_byte < b)
                for span in (*around, captures["path"][0].byte_range):
                    for piece in expressions.path(span, value):
                        piece.role = "import"
                        if piece.text != "self" or value is None:  # use kiln::{self, Oven}
                            value = piece
                name = value.text if isinstance(value, Name) else ""
            elif "from" in captures:
                name = self._text(captures["from"][0])
                value = ModuleName(name, "first" in captures)
                name = name.partition(".")[0] if value.first else _VERSION.sub("", name)
                name = name.rpartition("/")[2]
                if key := captures.get("key") or captures.get("default"):
                    name = self._text(key[0]) if "key" in captures else DEFAULT
                    value = Name(name, key[0].start_byte, value, "import")
            else:
                continue
            scope = file.scope_at(node.start_byte)
            if "all" in captures:
                scope.stars.append(value or Atom.UNKNOWN)
                continue
            if isinstance(value, Name):
                self._uses[value.at] = value
            name = self._text(captures["alias"][0]) if "alias" in captures else name
            self._forward(name, node.start_byte, scope, value or Atom.UNKNOWN)

    def _forward(self, name: str, at: int, scope: Scope, value: Expression) -> Binding:
        binding = Binding(name, at, scope, value=value, forwards=True)
        scope.bindings.setdefault(name, []).append(binding)
        self._file.forwards.append(binding)
        return binding

    def _read_declarations(self) -> None:
        file, expressions = self._file, self._expressions
        outer = {(file.scope_at(n.start_byte), self._text(n)) for n, _ in self._each("outer")}
        forwards = {node.start_byte for node, _ in self._each("forward")}
        for node, captures in self._each("define"):
            at, name = node.start_byte, self._text(node)
            scope = file.scope_at(at)
            if at in self._bound:
                self._describe(self._bound[at], captures)
            elif at not in forwards and (scope, name) not in outer:
                self._bound[at] = self._declare(name, node, scope, captures)
                if at in self._uses and not self._uses[at].receiver:  # `let Oven { heat } = …`
                    del self._uses[at]
        fields = {node.start_byte: (node, found) for node, found in self._each("field")}
        for at, (node, captures) in sorted(fields.items()):
            is_defined = at in file.definitions and file.definitions[at].scope.is_class
            if not is_defined and (holder := self._class_around(at, named=True)):
                self._bound[at] = self._declare(self._text(node), node, holder, captures)
                if self._bound[at].symbol:
                    self._uses.pop(at, None)
                if "writable" in captures:
                    holder.bindings.setdefault(f"{self._text(node)}=", []).append(self._bound[at])
        for node, captures in self._each("assign"):
            name, scopes = self._text(node), file.scope_at(node.start_byte).outwards()
            if holder := next((s for s in scopes if name in s.bindings and not s.is_class), None):
                value = expressions.of(captures["value"][0])
                holder.bindings[name].append(Binding(name, node.start_byte, holder, value=value))

    def _declare(self, name: str, node: Node, scope: Scope, captures: Captures) -> Binding:
        visible = max(nodes[-1].end_byte for nodes in captures.values())
        binding = Binding(name, node.start_byte, scope, visible)
        self._describe(binding, captures)
        others = scope.bindings.setdefault(name, [])
        holder = scope.owner.symbol if scope.owner else None
        is_new = all(other.is_function or other.forwards for other in others)
        is_shared = holder.kind in (*CLASS_KINDS, "module") if holder else not scope.parent
        if is_new and is_shared:
            line = self._file.line(binding.at)
            binding.symbol = Symbol(
                name,
                "field" if scope.is_class else "variable",
                line,
                line,
                top_level=not scope.is_class,
                owner=holder.qualified if holder and scope.is_class else "",
                container=scope.owner.full_name if scope.owner else self._file.package,
                at=binding.at,
                span=(node.start_byte, visible),
            )
            self._file.definitions[binding.at] = binding
        others.append(binding)
        return binding

    def _describe(self, binding: Binding, captures: Captures) -> None:
        expressions = self._expressions
        if "type" in captures and binding.type in (None, Atom.UNKNOWN):
            binding.type = expressions.of(captures["type"][0])
            if isinstance(binding.type, Name) and binding.type.role == "value":
                binding.type.role = "type"
        if binding.value is None and (nodes := captures.get("value") or captures.get("each")):
            inner = self._file.scope_at(nodes[0].start_byte)
            is_object = inner.is_class and (inner.start, inner.end) == nodes[0].byte_range
            value = inner.owner if is_object and inner.owner else expressions.of(nodes[0])
            binding.value = Step("element", value) if "each" in captures else value

    def _read_forwards(self) -> None:
        file = self._file
        exported = {node.start_byte for node, _ in self._each("default")}
        for node, captures in self._each("forward"):
            at, name = node.start_byte, self._text(node)
            if at in file.definitions:
                continue
            value = self._expressions.of(captures["value"][0])
            if captures["value"][0] != node:
                self._uses.pop(at, None)
            if "key" in captures:
                key = captures["key"][0]
                value = self._uses[key.start_byte] = Name(self._text(key), key.start_byte, value)
            scope = file.scope_at(at)
            if isinstance(value, Name) and (not scope.is_class or scope.start in exported):
                if value.receiver is None or isinstance(value.receiver, ModuleName):
                    value.role = "import"
                if value.receiver is None and value.text == name and not scope.is_class:
                    continue  # exports.fire = fire
            self._forward(name, at, scope, value)
        for node, captures in self._each("default"):
            if "import" not in captures and DEFAULT not in file.scopes[0].bindings:
                whole = Binding(DEFAULT, node.start_byte, file.scopes[0])
                self._describe(whole, {"value": [node]})
                if node.start_byte in file.definitions:
                    whole.value = Name(self._text(node), node.start_byte)
                if isinstance(whole.value, Name):
                    whole.value.role = "import"
                self._forward(DEFAULT, whole.at, whole.scope, whole.value or Atom.UNKNOWN)

    def _class_around(self, at: int, named: bool = False) -> Scope | None:
        """With `named`, a function that has a `this` of its own hides the classes outside it."""
        for scope in self._file.scope_at(at).outwards():
            if scope.is_class:
                return scope
            if named and scope.binds_self and holder_of(scope) is None:
                break
        return None


def _precedence(binding: Binding) -> float:
    """Puts definitions in order and before imports and assignments, whenever each is read."""
    return binding.at if binding.symbol and binding.kind != "field" else inf
