"""Holds what one source file declares and uses, with no syntax tree and nothing of other files."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from explainer.corpus.document import Document
from explainer.index.references.rules import Rules
from explainer.index.symbols import Symbol

Role = Literal["value", "call", "new", "type", "import"]


class Atom(Enum):
    UNKNOWN = auto()
    """A value that could be anything."""
    UNRESOLVED = auto()
    """A name or module that may be the folder's, but was not found."""
    FOREIGN = auto()
    """Something built in, or from a library."""
    NOTHING = auto()
    ROOT = auto()
    """The outermost namespace."""


@dataclass(eq=False, slots=True)
class Name:
    """One place where a name is used. `at` counts bytes, as every offset here does."""

    text: str
    at: int
    receiver: Expression | None = None
    """What stands before the dot."""
    role: Role = "value"
    arguments: int | None = None


class Step(NamedTuple):
    kind: str
    """call, new, cast, list or element, as data/code/references/README.md describes them."""
    inner: Expression


class ModuleName(NamedTuple):
    text: str
    first: bool = False
    """It stands for the first name alone, as `import a.b` binds `a`."""


@dataclass(eq=False, slots=True)
class Binding:
    """One declaration of, or assignment to, a name."""

    name: str
    at: int
    scope: Scope
    visible: int = 0
    """Where its declaration ends."""
    symbol: Symbol | None = None
    """Parameters, local variables and imports have none."""
    inner: Scope | None = None
    type: Expression | None = None
    value: Expression | None = None
    forwards: bool = False
    """It is another name for `value`, as an import is."""
    is_getter: bool = False
    is_extension: bool = False

    @property
    def kind(self) -> str:
        return self.symbol.kind if self.symbol else ""

    @property
    def is_function(self) -> bool:
        return self.kind in ("function", "method", "macro")

    @property
    def is_class(self) -> bool:
        return self.inner is not None and self.inner.is_class

    @property
    def full_name(self) -> tuple[str, ...]:
        return (*self.symbol.container, self.name) if self.symbol else ()


Expression = Name | Step | ModuleName | Binding | Atom


@dataclass(eq=False, slots=True)
class Scope:
    file: FileFacts
    start: int
    end: int
    parent: Scope | None = None
    owner: Binding | None = None
    """The definition or object literal that it is the inside of."""
    is_class: bool = False
    binds_self: bool = False
    extends: Expression | None = None
    """The class that it adds members to."""
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    bases: list[Expression] = field(default_factory=list)
    stars: list[Expression] = field(default_factory=list)
    """The modules and namespaces whose members it imports all at once."""

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent


@dataclass(eq=False)
class FileFacts:
    document: Document
    rules: Rules
    package: tuple[str, ...]
    line_starts: list[int]
    is_whole: bool
    """No limit of size or time cut the reading short."""
    scopes: list[Scope] = field(default_factory=list)
    """By where they start. The first is the file."""
    names: dict[str, list[Name]] = field(default_factory=dict)
    definitions: dict[int, Binding] = field(default_factory=dict)
    """The bindings that have a symbol, by where their name is."""
    forwards: list[Binding] = field(default_factory=list)
    errors: list[tuple[int, int]] = field(default_factory=list)
    """The stretches that the grammar could not parse."""

    def line(self, at: int) -> int:
        return bisect_right(self.line_starts, at)

    def scope_at(self, at: int) -> Scope:
        scope = self.scopes[bisect_right(self.scopes, at, key=lambda scope: scope.start) - 1]
        while scope.end <= at and scope.parent:
            scope = scope.parent
        return scope
