"""Defines what a language's path rule is given, what it returns, and the edge that results."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from explainer.corpus.document import Document


@dataclass(frozen=True)
class Edge:
    """All that one file imports from another. Both are paths of documents."""

    source: str
    target: str
    line: int
    """Where the first such import statement begins in `source`, or where a name that needs none
    is first used. An import at load time is chosen over a deferred or type-only one."""
    type_only: bool = False
    """Only a type checker follows it: `if TYPE_CHECKING:`, `import type`, a stub."""
    deferred: bool = False
    """It is not followed when `source` loads: it is inside a function, or it is `import()`."""
    declared: bool = False
    """A manifest declares it. `source` and `target` are then the manifests of two modules."""
    weight: float = 1.0
    """Its share of import statements. One that resolves to four files gives each a quarter, so
    the sum over any edges counts statements. An implicit or declared edge weighs one."""
    implicit: bool = False
    """No statement imports `target`: `source` uses a name that its language finds by itself."""


class Import(NamedTuple):
    """One file that one statement resolves to."""

    target: str
    line: int
    """Where the statement begins, or where a name that needs no statement is first used."""
    module: str = ""
    """What the statement names, as it is written: `..oven`, `./oven.js`, `kiln.Oven`."""
    name: str = ""
    """In Python, the `b` of `from a import b as c`. Where files are found by the names that they
    declare (Java, Kotlin, C#, PHP, Ruby), the name that led to `target`. Otherwise it is empty."""
    type_only: bool = False
    deferred: bool = False
    implicit: bool = False
    """The file uses a name from `target`, and no statement of its own imports it."""


class Mention(NamedTuple):
    """A path or name that a file imports, declares or uses."""

    kind: str
    """The capture that found it, such as `import`, `import.all`, `declare` or `use`."""
    text: str
    line: int
    scope: tuple[str, ...] = ()
    """The packages, namespaces and modules around it, outermost first and as they are written."""
    names: tuple[str, ...] = ()
    """What a Python statement takes from its module, or the alias that another language gives."""
    type_only: bool = False
    deferred: bool = False

    def to(self, target: str, name: str = "") -> Import:
        implicit = self.kind.startswith("use")
        return Import(target, self.line, self.text, name, self.type_only, self.deferred, implicit)


class Resolver(Protocol):
    """A path rule is built once from a corpus and a context, and then asked about each file."""

    def imports(self, document: Document) -> Iterator[Import]:
        """Yields the imports in any order, perhaps with repeats or with the document itself."""
