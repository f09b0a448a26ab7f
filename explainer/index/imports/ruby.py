"""Resolves Ruby's `require`, and the constants that a file uses without one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.declarations import Declarations, Name, split
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import join, parent
from explainer.index.imports.resolver import Import, Mention
from explainer.runtime.context import RunContext
from explainer.runtime.resources import table

_EXPANDED = re.compile(r"""File\.expand_path\(["']([^"']*)["'],\s*(__FILE__|__dir__)\)""")


class RubyImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._documents, self._root = corpus.documents, corpus.root.as_posix()
        self._settings = table("code/imports")["ruby"]
        self._declarations = Declarations(corpus, context, "Ruby")
        self._defining = cache(self._find_defining)
        self._features: dict[str, list[str]] = defaultdict(list)  # by what `require` calls them
        for path in corpus.documents:
            parts = (*corpus.root.parts, *path.split("/")) if path.endswith(".rb") else ()
            for at, folder in enumerate(parts, 1):
                if folder in self._settings["load_folders"]:
                    self._features["/".join(parts[at:])].append(path)

    def imports(self, document: Document) -> Iterator[Import]:
        for found in mentions(document):
            if found.kind == "use":
                yield from self._constant(found, document.path)
            elif found.kind != "declare" and (target := self._required(found, document.path)):
                yield found.to(target)

    def _required(self, statement: Mention, source: str) -> str | None:
        feature, base = statement.text, None
        if expanded := _EXPANDED.fullmatch(feature):
            feature, base = expanded[1], source if expanded[2] == "__FILE__" else parent(source)
        elif statement.kind == "import.relative" or feature.startswith("."):
            base = parent(source)
        file = feature.removesuffix(".rb") + ".rb"
        if base is not None:
            return path if (path := join(base, file)) in self._documents else None
        best = self._declarations.visible(self._features.get(file, ()), source)
        return best[0] if len(best) == 1 else None

    def _constant(self, use: Mention, source: str) -> Iterator[Import]:
        """Looks a constant up in each class or module around it, from the inside out."""
        name = tuple(takewhile(lambda part: part[0].isupper(), split(use.text)))
        scope = () if use.text.startswith("::") else use.scope
        for depth in range(len(scope), -1, -1) if name else ():
            whole = split(*scope[:depth]) + name
            if self._declarations.files(whole):
                best = self._declarations.visible(self._defining(whole), source)
                if len(best) == 1:
                    yield use.to(best[0], name[-1])
                return

    def _find_defining(self, name: Name) -> list[str]:
        """Tells the file that defines a constant from those that only reopen it.

        It is the file named after the constant, as an autoloader requires. Failing that, a nested
        constant belongs to its only file, if the path shows that the outer name is the project's.
        """
        if name[0] in self._settings["built_in"]:
            return []
        patches = set(self._settings["patch_folders"])
        files = [
            file for file in self._declarations.files(name) if patches.isdisjoint(file.split("/"))
        ]
        ending = _plain("/".join(name))
        named = [file for file in files if _plain(f"{self._root}/{file}").endswith(ending)]
        if named or len(files) != 1 or len(name) == 1:
            return named
        return files if _plain(name[0]) in _plain(files[0]) else []


def _plain(path: str) -> str:
    """Spells `admin/api_key.rb` and `Admin/APIKey` alike."""
    return f"/{path.removesuffix('.rb').lower().replace('_', '').replace('-', '')}/"
