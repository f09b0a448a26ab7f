"""Resolves C and C++ includes by the ends of paths, since the build's include path is unknown."""

import re
from collections import defaultdict
from collections.abc import Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import ancestors, closest, join, parent
from explainer.index.imports.resolver import Import
from explainer.index.roles import role_of
from explainer.runtime.context import RunContext
from explainer.runtime.resources import table

_NAME = re.compile(r'[<"]?([^<>"]*)')


class CImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._documents, self._root = corpus.documents, corpus.root.as_posix()
        self._settings = table("code/imports")["c"]
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path, document in corpus.documents.items():
            if document.suffix or "include" in path.split("/"):  # a script `test` is no <test>
                self._by_name[document.name].append(path)

    def imports(self, document: Document) -> Iterator[Import]:
        for include in mentions(document):
            name = _NAME.findall(include.text)[0].replace("\\", "/")
            if target := self._header(name, include.text.startswith("<"), document):
                yield include.to(target)

    def _header(self, name: str, is_angled: bool, source: Document) -> str | None:
        beside = join(parent(source.path), name)
        if not is_angled and beside in self._documents and beside != source.path:
            return beside
        is_elsewhere = name.partition("/")[0] in self._settings["elsewhere"]
        if is_angled and (is_elsewhere or not ("." in name or "/" in name)):
            return None
        # Each file that it may mean, with the folder that would have to be on the include path.
        roots = {
            path: path[: -len(name)].rstrip("/")
            for path in self._by_name.get(name.rpartition("/")[2], ())
            if f"{self._root}/{path}".endswith(f"/{name}") and path != source.path
        }
        if is_angled and len(roots) > 1:
            roots.pop(beside, None)  # quotes would have meant that one
        if is_angled and "/" not in name:  # <zlib.h> is not just any wrapper of that name
            roots = {path: root for path, root in roots.items() if not root or self._is_usual(root)}
        around = set(ancestors(source.path))
        found = [
            path
            for path, root in roots.items()
            if root in around or (self._is_usual(root) and parent(root) in around)
        ]
        if not found and not is_elsewhere:
            roles = ("source", "vendored", role_of(source))
            found = [path for path in roots if role_of(self._documents[path]) in roles]
        best = closest(found, source.path)
        return best[0] if len(best) == 1 else None

    def _is_usual(self, root: str) -> bool:
        return root.rpartition("/")[2].lower() in self._settings["include_folders"]
