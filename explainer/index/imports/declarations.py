"""Finds the files that declare a qualified name, and parses only those that may."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.mentions import is_read, mentions
from explainer.index.imports.paths import closest
from explainer.index.languages import import_settings, language_of
from explainer.index.roles import role_of
from explainer.runtime.context import RunContext

Name = tuple[str, ...]

_SEPARATOR = re.compile(r"::|[.\\]")
_WORD = re.compile(r"[\w$]+")


@lru_cache(maxsize=4096)
def split(*written: str) -> Name:
    """Returns the parts of qualified names, one after another."""
    return tuple(part for name in written for part in _SEPARATOR.split(name) if part)


class Declarations:
    def __init__(self, corpus: Corpus, context: RunContext, *languages: str) -> None:
        self._documents, self._context = corpus.documents, context
        self._may_declare: dict[str, list[Document]] = defaultdict(list)  # by a name's last part
        self._files: dict[tuple[str, Name], list[str]] = defaultdict(list)  # by kind and name
        self._added: set[str] = set()
        self._is_shipped: dict[str, bool] = {}
        for document in corpus.documents.values():
            context.check()
            # Nothing can import from a Kotlin script.
            if (language := language_of(document)) not in languages or document.suffix == ".kts":
                continue
            if is_read(document):
                self._add(document)
            else:
                found = re.findall(import_settings()[language or ""]["declares"], document.text)
                for word in set(_WORD.findall(" ".join(found))):
                    self._may_declare[word].append(document)

    def files(self, name: Name, kind: str = "declare") -> Sequence[str]:
        for document in self._may_declare.pop(name[-1].rstrip("<"), ()):
            self._context.check()
            self._add(document)
        return self._files.get((kind, name), ())

    def visible(self, files: Sequence[str], source: str) -> list[str]:
        """Keeps the files nearest to `source`. Shipped code sees no test's or example's names."""
        if self._ships(source):
            files = [file for file in files if self._ships(file)]
        return closest(files, source)

    def _ships(self, path: str) -> bool:
        if path not in self._is_shipped:
            self._is_shipped[path] = role_of(self._documents[path]) not in ("tests", "examples")
        return self._is_shipped[path]

    def _add(self, document: Document) -> None:
        if document.path in self._added:
            return
        self._added.add(document.path)
        declared = {
            (found.kind, split(*found.scope, found.text))
            for found in mentions(document)
            if found.kind.startswith("declare")
        }
        for key in declared:
            self._files[key].append(document.path)
