"""Resolves Go's imports. Each names a package, and so points at all of that package's files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import ancestors, join, nearest, parent
from explainer.index.imports.resolver import Import
from explainer.runtime.context import RunContext

_NEVER_BUILT = re.compile(r"\n//(?:go:build| \+build) ignore\b")
MODULE = re.compile(r'^[ \t]*+module[ \t]++"?([^\s"]+)', re.MULTILINE)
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
                if module := MODULE.search(document.text):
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

    def imports(self, document: Document) -> Iterator[Import]:
        for package in mentions(document):
            if (folder := self._folder(package.text, document.path)) is not None:
                yield from map(package.to, self._packages.get(folder, ()))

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
        """Finds the import path of PATH, if go.mod is above it, as what explains most imports."""
        names: set[str] = set()
        for source in sources:
            context.check()
            names.update(package.text for package in mentions(source))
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
