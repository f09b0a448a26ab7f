"""Which file imports which."""

from collections.abc import Callable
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
from explainer.runtime import workers
from explainer.runtime.context import RunContext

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
    source: str
    target: str
    line: int
    """The first line of `source` that imports `target`."""


def edges(corpus: Corpus, context: RunContext) -> list[Edge]:
    """One for each pair of different files, sorted. Raises `Stopped` when `context` says so."""
    sources = [
        (document, make)
        for _, document in sorted(corpus.documents.items())
        if (make := _RESOLVERS.get(language_of(document) or ""))
    ]
    resolvers = {make: make(corpus, context) for make in {make for _, make in sources}}
    work = [(document, resolvers[make]) for document, make in sources]
    with closing(workers.each(_targets, work, context, "Following imports")) as results:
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
