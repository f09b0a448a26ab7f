"""Works out which file imports which, and which of those imports form a cycle."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.go import GoImports
from explainer.index.imports.java import JavaImports
from explainer.index.imports.javascript import JavaScriptImports
from explainer.index.imports.python import PythonImports
from explainer.index.imports.resolver import Resolver
from explainer.index.imports.rust import RustImports
from explainer.index.languages import language_of
from explainer.index.modules import Module, modules
from explainer.runtime import workers
from explainer.runtime.context import RunContext

__all__ = ["Cycle", "Edge", "Import", "Importer", "Module", "cycles", "edges", "modules"]

_RESOLVERS: dict[str, Callable[[Corpus, RunContext], Resolver]] = {
    "Go": GoImports,
    "Java": JavaImports,
    "JavaScript": JavaScriptImports,
    "Python": PythonImports,
    "Rust": RustImports,
    "TypeScript": JavaScriptImports,
}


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
    the sum over any edges counts statements."""


@dataclass(frozen=True)
class Import:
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


@dataclass(frozen=True)
class Cycle:
    members: tuple[str, ...]
    """The files, or the packages' folders, on one shortest loop. The last imports the first."""
    edges: tuple[Edge, ...]
    """The import that leads from each member to the next."""
    size: int
    """How many files or packages can all reach one another, those on this loop included."""
    of_packages: bool = False


class Importer:
    """Resolves the imports of single documents. Keep one for as long as the corpus is the same."""

    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._corpus, self._context = corpus, context
        self._resolvers: dict[object, Resolver] = {}

    def imports(self, document: Document) -> list[Import]:
        """Returns what `document` imports from the corpus, in the order of its lines.

        No other file is parsed, except those that may declare a name or module that it uses.
        """
        if (make := _RESOLVERS.get(language_of(document) or "")) is None:
            return []
        if make not in self._resolvers:
            self._resolvers[make] = make(self._corpus, self._context)
        return [
            Import(target, document.text.count("\n", 0, offset) + 1)
            for offset, target in sorted(set(self._resolvers[make].imports(document)))
            if target != document.path
        ]


def edges(corpus: Corpus, context: RunContext) -> list[Edge]:
    """Returns one edge for each pair of different files, sorted. May raise `Stopped`."""
    importer = Importer(corpus, context)
    sources = [d for _, d in sorted(corpus.documents.items()) if language_of(d) in _RESOLVERS]
    for document in {language_of(d): d for d in sources}.values():
        importer.imports(document)
    with closing(workers.each(importer.imports, sources, context, "Following imports")) as results:
        return [
            edge
            for document, imports in zip(sources, results, strict=True)
            for edge in _merged(document.path, imports)
        ]


def cycles(corpus: Corpus, edges: Iterable[Edge]) -> list[Cycle]:
    """Returns one loop for each group of files or packages that need one another at run time.

    Type-only, deferred and declared edges do not count, and neither do languages that cannot have
    a cycle. The largest group comes first. Pass only the edges of the files that matter.
    """
    graph: dict[str, dict[str, Edge]] = defaultdict(dict)
    for edge in edges:
        language = language_of(corpus.documents[edge.source])
        loads = not (edge.type_only or edge.deferred or edge.declared)
        if loads and language in ("Python", "JavaScript", "TypeScript"):
            graph[edge.source][edge.target] = edge
    found = []
    seen: set[str] = set()
    reached = {start: _paths(graph, start) for start in list(graph)}
    for start, paths in sorted(reached.items()):
        if start in paths and start not in seen:
            group = {other for other in paths if start in reached.get(other, ())}
            seen |= group
            found.append(Cycle(tuple(e.source for e in paths[start]), paths[start], len(group)))
    return sorted(found, key=lambda cycle: -cycle.size)


def _paths(graph: dict[str, dict[str, Edge]], start: str) -> dict[str, tuple[Edge, ...]]:
    paths: dict[str, tuple[Edge, ...]] = {}
    pending = deque([start])
    while pending:
        at = pending.popleft()
        for target, edge in graph.get(at, {}).items():
            if target not in paths:
                paths[target] = (*paths.get(at, ()), edge)
                pending.append(target)
    return paths


def _merged(source: str, imports: list[Import]) -> list[Edge]:
    shares = Counter(line for line, _ in {(found.line, found.target) for found in imports})
    by_target = defaultdict(list)
    for found in imports:
        by_target[found.target].append(found)
    merged = []
    for target, group in sorted(by_target.items()):
        first = min(group, key=lambda found: (found.type_only, found.deferred, found.line))
        weight = sum(1 / shares[line] for line in {found.line for found in group})
        merged.append(
            Edge(source, target, first.line, first.type_only, first.deferred, weight=weight)
        )
    return merged
