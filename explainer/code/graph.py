"""Which file imports which."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from explainer import parallel
from explainer.code.imports.go import GoImports
from explainer.code.imports.java import JavaImports
from explainer.code.imports.javascript import JavaScriptImports
from explainer.code.imports.python import PythonImports
from explainer.code.imports.resolver import Resolver
from explainer.code.imports.rust import RustImports
from explainer.code.languages import language_of
from explainer.corpus.document import Corpus, Document
from explainer.watch import Watch

_RESOLVERS: dict[str, Callable[[Corpus, Watch], Resolver]] = {
    "Go": GoImports,
    "Java": JavaImports,
    "JavaScript": JavaScriptImports,
    "Python": PythonImports,
    "Rust": RustImports,
    "TypeScript": JavaScriptImports,
}


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    line: int
    """The first line of `source` that imports `target`."""


def edges(corpus: Corpus, watch: Watch) -> list[Edge]:
    """One for each pair of different files, sorted. Raises `Stopped` when `watch` says so."""
    sources = [
        (document, make)
        for _, document in sorted(corpus.documents.items())
        if (make := _RESOLVERS.get(language_of(document) or ""))
    ]
    resolvers = {make: make(corpus, watch) for make in {make for _, make in sources}}
    work = [(document, resolvers[make]) for document, make in sources]
    with closing(parallel.each(_targets, work, watch, "Following imports")) as results:
        return [
            Edge(document.path, target, line)
            for (document, _), targets in zip(work, results, strict=True)
            for target, line in targets
        ]


def _targets(work: tuple[Document, Resolver]) -> list[tuple[str, int]]:
    document, resolver = work
    lines: dict[str, int] = {}
    line, counted = 1, 0
    for offset, target in sorted(resolver.imports(document)):
        line += document.text.count("\n", counted, offset)
        counted = offset
        lines.setdefault(target, line)
    lines.pop(document.path, None)
    return sorted(lines.items())
