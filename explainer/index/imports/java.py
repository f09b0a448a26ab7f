"""Java's imports, and the types that a file uses without one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing

from explainer.corpus.document import Corpus, Document
from explainer.index.imports import masking
from explainer.index.imports.paths import nearest, parent
from explainer.index.imports.resolver import Imports
from explainer.runtime import workers
from explainer.runtime.context import RunContext

_PACKAGE = re.compile(r"\bpackage\s++([\w.]++)\s*+;")
_IMPORT = re.compile(r"\bimport\s++(?:static\s++)?([\w$.]++)(\*?)\s*+;")
_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s++([\w$]++)")
_STRUCTURE = re.compile(_DECLARED.pattern + r"|[{}]")
# A type's name, with the package before it if it is written out.
_USED = re.compile(r"(?<![\w$.])((?:[a-z_]\w*+\.)*+)([A-Z][\w$]*+)")


class JavaImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._types: dict[tuple[str, str], list[str]] = defaultdict(list)  # by package and name
        self._package_of: dict[str, str] = {}
        sources = [d for _, d in sorted(corpus.documents.items()) if d.suffix == ".java"]
        with closing(workers.each(_declarations, sources, context, "Listing types")) as results:
            for source, (package, names) in zip(sources, results, strict=True):
                self._package_of[source.path] = package
                for name in names:
                    self._types[package, name].append(source.path)

    def imports(self, document: Document) -> Imports:
        path, code = document.path, masking.java(document.text)
        packages = [self._package_of[path]]
        settled = set(_DECLARED.findall(code))  # names that no package needs searching for
        body = 0
        for found in _IMPORT.finditer(code):
            name, body = found[1].rstrip("."), found.end()
            if found[2]:
                packages.append(name)
            else:
                settled.add(name.rpartition(".")[2])
            if files := self._holding(name):
                yield found.start(), nearest(files, path)
        for used in _USED.finditer(code, body):
            if used[0] not in settled:
                settled.add(used[0])
                for package in [used[1][:-1]] if used[1] else packages:
                    if candidates := self._types.get((package, used[2])):
                        yield used.start(), nearest(candidates, path)
                        break

    def _holding(self, name: str) -> Sequence[str]:
        """The files that declare a type, or the type around a nested type or static member."""
        package = ""
        for part in name.split("."):
            if files := self._types.get((package, part)):
                return files
            package = f"{package}.{part}" if package else part
        return ()


def _declarations(document: Document) -> tuple[str, set[str]]:
    """A file's package and top-level types. With no package, a folder's files see one another."""
    code = masking.java(document.text)
    names = set()
    depth = 0
    for found in _STRUCTURE.finditer(code):
        if not found[1]:
            depth += 1 if found[0] == "{" else -1
        elif not depth:
            names.add(found[1])
    package = _PACKAGE.search(code)
    return package[1] if package else f"/{parent(document.path)}", names
