"""Works out which file imports which, and which module needs which."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.cycles import Cycle, cycles
from explainer.index.imports.c import CImports
from explainer.index.imports.go import GoImports
from explainer.index.imports.javascript import JavaScriptImports
from explainer.index.imports.mentions import is_cut_short, read_all
from explainer.index.imports.namespaces import CSharpImports, JvmImports
from explainer.index.imports.paths import parent
from explainer.index.imports.php import PhpImports
from explainer.index.imports.python import PythonImports
from explainer.index.imports.resolver import Edge, Import, Resolver
from explainer.index.imports.ruby import RubyImports
from explainer.index.imports.rust import RustImports
from explainer.index.imports.terraform import TerraformImports
from explainer.index.languages import GRAPHED, import_settings, language_of
from explainer.index.modules import declared
from explainer.runtime.context import RunContext

__all__ = ["Cycle", "Edge", "Import", "Importer", "cut_short", "cycles", "edges"]

_RULES: dict[str, Callable[[Corpus, RunContext], Resolver]] = {
    "c": CImports,
    "csharp": CSharpImports,
    "go": GoImports,
    "javascript": JavaScriptImports,
    "jvm": JvmImports,
    "php": PhpImports,
    "python": PythonImports,
    "ruby": RubyImports,
    "rust": RustImports,
    "terraform": TerraformImports,
}


class Importer:
    """Resolves the imports of single documents. Keep one for as long as the corpus is the same."""

    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._corpus, self._context = corpus, context
        self._resolvers: dict[str, Resolver] = {}

    def imports(self, document: Document) -> list[Import]:
        """Returns what `document` imports from the corpus, in the order of its lines.

        No other file is parsed, except those that may declare a name or module that it uses.
        What a parse finds is kept with its document. Where that leads depends on other files.
        """
        if (language := language_of(document)) is None or language not in GRAPHED:
            return []
        if (rule := import_settings()[language]["rule"]) not in self._resolvers:
            self._resolvers[rule] = _RULES[rule](self._corpus, self._context)
        found = dict.fromkeys(self._resolvers[rule].imports(document))
        others = (each for each in found if each.target != document.path)
        return sorted(others, key=lambda each: (each.line, each.target))


def edges(corpus: Corpus, context: RunContext) -> list[Edge]:
    """Returns one edge for each pair of different files, sorted. May raise `Stopped`."""
    sources = [d for d in corpus.documents.values() if language_of(d) in GRAPHED]
    read_all(sources, context)
    importer = Importer(corpus, context)
    found: dict[tuple[str, str], Edge] = {}
    for source, target, line in declared(corpus)[1]:
        if parent(target.manifest) == target.folder:  # else no file stands for the module
            edge = Edge(source.manifest, target.manifest, line, declared=True)
            found.setdefault((edge.source, edge.target), edge)
    for done, document in enumerate(sources):
        context.tick("Following imports", done, len(sources))
        for edge in _merged(document.path, importer.imports(document)):
            found.setdefault((edge.source, edge.target), edge)
    return [found[pair] for pair in sorted(found)]


def cut_short(corpus: Corpus) -> list[str]:
    """Returns the files that `edges` read only in part, so that some of theirs may be missing."""
    return sorted(path for path, document in corpus.documents.items() if is_cut_short(document))


def _merged(source: str, imports: list[Import]) -> Iterator[Edge]:
    by_target = defaultdict(list)
    for each in imports:
        by_target[each.target].append(each)
    stated = {(each.line, each.target) for each in imports if not each.implicit}
    shares = Counter(line for line, _ in stated)
    for target, group in by_target.items():
        first = min(group, key=lambda each: (each.implicit, each.type_only, each.deferred))
        lines = sorted({each.line for each in group if not each.implicit})
        yield Edge(
            source,
            target,
            first.line,
            first.type_only,
            first.deferred,
            weight=sum(1 / shares[line] for line in lines) or 1.0,
            implicit=first.implicit,
        )
