"""Reads the aliases that tsconfig.json and jsconfig.json define."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from explainer.corpus.document import Corpus
from explainer.index.imports.manifests import mapping, read_json, strings
from explainer.index.imports.npm import Packages, lookup
from explainer.index.imports.paths import ancestors, join, parent

_MOST_EXTENDS = 20


@dataclass(frozen=True)
class _Options:
    base_url: str | None = None
    paths: dict[str, Any] | None = None
    paths_folder: str = ""
    """Where `paths` was written; its targets are relative to that unless there is a base URL."""

    def over(self, base: "_Options") -> "_Options":
        with_paths = base if self.paths is None else self
        base_url = base.base_url if self.base_url is None else self.base_url
        return _Options(base_url, with_paths.paths, with_paths.paths_folder)


class Aliases:
    def __init__(self, corpus: Corpus, packages: Packages) -> None:
        self._documents = corpus.documents
        self._packages = packages
        self._read: dict[str, _Options] = {}
        self._projects: dict[str, list[_Options]] = {}
        for path, document in sorted(corpus.documents.items()):
            if document.name in ("jsconfig.json", "tsconfig.json"):
                self._projects[parent(path)] = [self._options(file) for file in self._parts(path)]

    def places(self, specifier: str, source: str) -> Iterator[str]:
        """Yields paths that `specifier` may mean, likeliest first, perhaps lacking a suffix."""
        folder = next((up for up in ancestors(source) if up in self._projects), None)
        if folder is None:
            return
        for options in self._projects[folder]:
            base = options.paths_folder if options.base_url is None else options.base_url
            for target in lookup(options.paths or {}, specifier):
                yield _expand(target, base, folder)
            if options.base_url is not None:
                yield join(options.base_url, specifier)

    def _parts(self, path: str) -> Iterator[str]:
        """Yields a configuration, and those beside it that it refers to, as tsconfig.app.json."""
        yield path
        for reference in strings(read_json(self._documents[path]).get("references")):
            if (file := self._find(reference, path)) and parent(file) == parent(path):
                yield file

    def _options(self, path: str, depth: int = 0) -> _Options:
        if path not in self._read:
            self._read[path] = inherited = _Options()  # what a cycle of `extends` sees
            config = read_json(self._documents[path])
            for name in strings(config.get("extends")):
                if depth < _MOST_EXTENDS and (file := self._find(name, path)):
                    inherited = self._options(file, depth + 1).over(inherited)
            own = mapping(config, "compilerOptions")
            base_url = own.get("baseUrl")
            self._read[path] = _Options(
                join(parent(path), base_url) if isinstance(base_url, str) else None,
                mapping(own, "paths") if "paths" in own else None,
                parent(path),
            ).over(inherited)
        return self._read[path]

    def _find(self, name: str, source: str) -> str | None:
        place = join(*(self._packages.locate(name, source) or (parent(source), name)))
        files = (place, f"{place}.json", join(place, "tsconfig.json"))
        return next((file for file in files if file in self._documents), None)


def _expand(target: str, base: str, project: str) -> str:
    rest = target.removeprefix("${configDir}/")
    return join(base if rest == target else project, rest)
