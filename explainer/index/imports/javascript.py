"""The imports of JavaScript and TypeScript, resolved to source and not to build output."""

import re
from collections.abc import Iterable, Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.imports import masking
from explainer.index.imports.npm import Packages
from explainer.index.imports.paths import join, parent
from explainer.index.imports.resolver import Imports
from explainer.index.imports.tsconfig import Aliases
from explainer.runtime.context import RunContext

_IMPORT = re.compile(
    r"""(?<![\w$>])(?<![^.]\.)
    (?: (?:import|export)\b \s*+ (?:(?:type|defer)\b\s*+)? (?:[\w$]++\s*+,?\s*+)?
        (?:\{[^{}]*+\} | \*\s*+(?:as\s++[\w$]++)?)? \s*+ from
      | import
      | (?P<call>import|require) \s*+ \(
    ) \s*+ "(?P<specifier>[ ]++)" (?(call)\s*+[,)])""",
    re.VERBOSE,
)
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

    def imports(self, document: Document) -> Imports:
        typed = document.suffix not in _JAVASCRIPT
        for found in _IMPORT.finditer(masking.javascript(document.text)):
            # A bundler's query, as in `./icon.svg?raw`, is no part of the name.
            specifier = document.text[slice(*found.span("specifier"))].partition("?")[0]
            places = self._places(specifier, document.path)
            folder_only = specifier.rpartition("/")[2] in ("", ".", "..")
            if target := self._first(places, typed, folder_only):
                yield found.start(), target

    def _places(self, specifier: str, source: str) -> Iterator[str]:
        if _RELATIVE.match(specifier):
            yield join(parent(source), specifier)
        elif specifier:
            yield from self._aliases.places(specifier, source)
            yield from self._packages.places(specifier, source)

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
