"""Resolves the imports of JavaScript, TypeScript and components to source, not to build output."""

import re
from collections.abc import Iterable, Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.mentions import mentions
from explainer.index.imports.npm import Packages
from explainer.index.imports.paths import join, parent
from explainer.index.imports.resolver import Import
from explainer.index.imports.tsconfig import Aliases
from explainer.runtime.context import RunContext

_RELATIVE = re.compile(r"\.\.?(?:/|$)")
_TYPESCRIPT = (".ts", ".tsx")
_JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
# A declaration file comes after the code that it describes.
_OTHERS = (".d.ts", ".mts", ".cts", ".json", ".vue", ".svelte")
_BUILT_FROM = {
    "js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    "jsx": (".tsx", ".jsx"),
    "mjs": (".mts", ".mjs", ".d.mts"),
    "cjs": (".cts", ".cjs", ".d.cts"),
}


class JavaScriptImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._documents = corpus.documents
        self._packages = Packages(corpus)
        self._aliases = Aliases(corpus, self._packages)

    def imports(self, document: Document) -> Iterator[Import]:
        typed = document.suffix not in _JAVASCRIPT
        is_declaration = document.name.endswith((".d.ts", ".d.mts", ".d.cts"))
        for found in mentions(document):
            # A bundler's query, as in `./icon.svg?raw`, is no part of the name.
            specifier = found.text.partition("?")[0]
            places = self._places(specifier, document.path)
            folder_only = specifier.rpartition("/")[2] in ("", ".", "..")
            if target := self._first(places, typed, folder_only):
                yield (found._replace(type_only=True) if is_declaration else found).to(target)

    def _places(self, specifier: str, source: str) -> Iterator[str]:
        if _RELATIVE.match(specifier):
            yield join(parent(source), specifier)
        elif specifier:
            yield from self._aliases.places(specifier, source)
            yield from self._packages.places(specifier, source)
            # Rails's import map pins the files of app/javascript by their paths.
            app, found, _ = source.partition("app/javascript/")
            if found and f"{app}config/importmap.rb" in self._documents:
                yield app + found + specifier

    def _first(self, places: Iterable[str], typed: bool, folder_only: bool) -> str | None:
        for place in places:
            if not folder_only and (file := self._file(place, typed)):
                return file
            for entry in (*self._packages.entries(place), join(place, "index")):
                if file := self._file(entry, typed):
                    return file
        return None

    def _file(self, place: str, typed: bool) -> str | None:
        stem, _, suffix = place.rpartition(".")
        sources = [stem + source for source in _BUILT_FROM.get(suffix, ())]
        names = [*sources, place] if typed else [place, *sources]
        order = _TYPESCRIPT + _JAVASCRIPT if typed else _JAVASCRIPT + _TYPESCRIPT
        names += (place + ending for ending in order + _OTHERS)
        return next((name for name in names if name in self._documents), None)
