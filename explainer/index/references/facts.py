"""Holds what one source file declares and uses, with no syntax tree and nothing of other files."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple

from explainer.corpus.document import Document
from explainer.index.parsing import Span
from explainer.index.references.rules import Rules
from explainer.index.symbols import Symbol

_START = attrgetter("start")

Role = Literal["value", "call", "new", "type", "import", "keyword"]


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
    is_held: bool = False
    """The way it is written shows it to be a value, and not a module."""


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
    """Those read so far. `stages.bindings` gives all those of a name."""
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
    source: bytes
    rules: Rules
    package: tuple[str, ...]
    is_whole: bool = True
    """No limit of size or time cut the reading short."""
    is_parsed_in_parts: bool = False
    """What is unread is whole functions, which have not been parsed. Otherwise it is bodies."""
    scopes: list[Scope] = field(default_factory=list)
    """By where they start. The first is the file."""
    names: dict[str, list[Name]] = field(default_factory=dict)
    definitions: dict[int, Binding] = field(default_factory=dict)
    """The bindings that have a symbol, by where their name is."""
    forwards: list[Binding] = field(default_factory=list)
    unread: dict[Span, Sequence[tuple[Scope, str]]] = field(default_factory=dict)
    """The spans that are not read yet, each with what it may declare in the scope around it."""
    declared_later: dict[tuple[Scope, str], list[Span]] = field(default_factory=dict)
    """The same, from the scope and name to the spans."""
    errors: list[Span] = field(default_factory=list)
    """The stretches that the grammar could not parse."""

    def __post_init__(self) -> None:
        self.scopes = [Scope(self, 0, len(self.source) + 1)]
        lengths = (len(line) + 1 for line in self.source.split(b"\n"))
        self.line_starts = array("L", accumulate(lengths, initial=0))

    def line(self, at: int) -> int:
        return bisect_right(self.line_starts, at)

    def scope_at(self, at: int) -> Scope:
        scope = self.scopes[bisect_right(self.scopes, at, key=_START) - 1]
        while scope.end <= at and scope.parent:
            scope = scope.parent
        return scope

    def definition_at(self, at: int) -> Binding | None:
        """Returns the innermost function, class or variable whose text holds an offset."""
        owners = (scope.owner for scope in self.scope_at(at).outwards() if scope.owner)
        inner = next((owner for owner in owners if owner.kind not in ("", "module")), None)
        before = bisect_right(self._values, at, key=lambda value: value[0][0])
        for (start, end), value in self._values[before - 1 : before]:
            if at < end and not (inner and inner.at > start):
                return value
        return inner

    @cached_property
    def _values(self) -> list[tuple[tuple[int, int], Binding]]:
        values = (b for b in self.definitions.values() if b.kind in ("constant", "variable"))
        return sorted(((b.symbol.span, b) for b in values if b.symbol), key=itemgetter(0))
