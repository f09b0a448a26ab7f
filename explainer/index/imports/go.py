"""Go's imports. Each names a package, and so points at all of that package's own files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.imports import masking
from explainer.index.imports.paths import ancestors, join, nearest, parent
from explainer.index.imports.resolver import Imports
from explainer.runtime.context import RunContext

_DECLARATION = re.compile(r'\bimport\b\s*+(?:\([^)]*+|[\w.]*+\s*+" *+")')
_STRING = re.compile(r'"( *+)"')
_NEVER_BUILT = re.compile(r"\n//(?:go:build| \+build) ignore\b")
_MODULE = re.compile(r'^[ \t]*+module[ \t]++"?([^\s"]+)', re.MULTILINE)
_LOCAL_REPLACE = re.compile(
    r"^[ \t]*+(?:replace[ \t]++)?(\S++)(?:[ \t]++v\S++)?[ \t]*+=>[ \t]*+(\.\S*)", re.MULTILINE
)


class GoImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._packages: dict[str, list[str]] = defaultdict(list)
        self._modules: dict[str, list[str]] = defaultdict(list)  # name: its go.mod files
        self._replaced: dict[str, dict[str, str]] = defaultdict(dict)  # folder: {name: folder}
        sources = []
        for path, document in sorted(corpus.documents.items()):
            folder = parent(path)
            if document.suffix == ".go":
                sources.append(document)
                if _is_built(document):
                    self._packages[folder].append(path)
            elif document.name in ("go.mod", "go.work"):
                if module := _MODULE.search(document.text):
                    self._modules[module[1]].append(path)
                for name, place in _LOCAL_REPLACE.findall(document.text):
                    self._replaced[folder][name] = join(folder, place)
        loose = [
            source
            for source in sources
            if not any(join(up, "go.mod") in corpus.documents for up in ancestors(source.path))
        ]
        if prefix := self._infer_prefix(loose, corpus.root.name, context):
            self._modules[prefix].insert(0, "")

    def imports(self, document: Document) -> Imports:
        for offset, name in _imported(document.text):
            if (folder := self._folder(name, document.path)) is not None:
                yield from ((offset, file) for file in self._packages.get(folder, ()))

    def _folder(self, name: str, source: str) -> str | None:
        if name.startswith("."):
            return join(parent(source), name)
        replacements = [self._replaced[up] for up in ancestors(source) if up in self._replaced]
        for module in (name, *ancestors(name)):
            rest = name[len(module) + 1 :]
            for replaced in replacements:
                if module in replaced:
                    return join(replaced[module], rest)
            if module in self._modules:
                return join(parent(nearest(self._modules[module], source)), rest)
        return None

    def _infer_prefix(self, sources: list[Document], root: str, context: RunContext) -> str | None:
        """The import path of PATH, when its go.mod is above it: what explains the most imports."""
        names: set[str] = set()
        for source in sources:
            context.check()
            names.update(name for _, name in _imported(source.text))
        votes = Counter(
            prefix
            for name in names
            for prefix in (name, *ancestors(name))
            # One element alone may be the standard library: `net/http` seen from a folder `net`.
            if ("/" in prefix or "." in prefix) and name[len(prefix) + 1 :] in self._packages
        )
        # One folder in common with another project, such as `errors`, is a coincidence.
        likely = [p for p in sorted(votes) if p.endswith(f"/{root}") or votes[p] > 1]
        return max(likely, key=lambda p: (p.endswith(f"/{root}"), votes[p]), default=None)


def _is_built(document: Document) -> bool:
    if document.name.endswith("_test.go") or document.name.startswith(("_", ".")):
        return False
    return not _NEVER_BUILT.search("\n" + document.text.partition("\npackage ")[0])


def _imported(text: str) -> Iterator[tuple[int, str]]:
    end = text.find("\nfunc ", max(text.rfind("import"), 0))
    code = masking.go(text[:end] if end > 0 else text)
    for declaration in _DECLARATION.finditer(code):
        for string in _STRING.finditer(code, *declaration.span()):
            yield string.start(), text[string.start(1) : string.end(1)]
