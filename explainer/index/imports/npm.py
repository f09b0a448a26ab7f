"""Finds where package.json files send a specifier: workspaces, `exports`, `main` and `#imports`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from explainer.corpus.document import Corpus
from explainer.index.imports.manifests import mapping, read_json, strings
from explainer.index.imports.paths import ancestors, join, nearest, parent
from explainer.index.roles import role_of
from explainer.runtime.resources import table

_SPECIFIER = re.compile(r"((?:@[^/]+/)?[^/]+)(.*)")
_BUILT_SUFFIX = re.compile(r"(?:\.d\.[cm]?ts|\.[cm]?js)$")
_BUILD_FOLDERS = frozenset({"dist", "build", "lib", "out", "es", "esm", "cjs", "types"})
_WORKSPACE_FILES = ("pnpm-workspace.yaml", "lerna.json", "nx.json", "rush.json")
_LOCAL_VERSIONS = ("workspace:", "file:", "link:")
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def lookup(patterns: dict[str, Any], key: str) -> list[str]:
    """Finds `key`'s targets in a table whose keys may hold one `*`. The longest prefix wins."""
    if key in patterns:
        return strings(patterns[key])
    matches = []
    for pattern in patterns:
        before, star, after = pattern.partition("*")
        if star and key.startswith(before) and key[len(before) :].endswith(after):
            matches.append((len(before), len(after), pattern))
    if not matches:
        return []
    start, tail, pattern = max(matches)
    middle = key[start : len(key) - tail]
    return [target.replace("*", middle) for target in strings(patterns[pattern])]


class Packages:
    def __init__(self, corpus: Corpus) -> None:
        self._documents = corpus.documents
        self._manifests: dict[str, dict[str, Any]] = {}
        self._named: dict[str, list[str]] = defaultdict(list)
        for path, document in sorted(corpus.documents.items()):
            if document.name == "package.json":
                manifest = self._manifests[parent(path)] = read_json(document)
                if isinstance(name := manifest.get("name"), str):
                    self._named[name].append(path)

    def places(self, specifier: str, source: str) -> Iterator[str]:
        """Yields paths that `specifier` may mean, likeliest first, perhaps lacking a suffix."""
        if specifier.startswith("#"):
            if (folder := self._around(source)) is not None:
                imports = mapping(self._manifests[folder], "imports")
                yield from _unbuilt(folder, lookup(imports, specifier))
        elif located := self.locate(specifier, source):
            folder, subpath = located
            exports = self._manifests[folder].get("exports")
            if not any(key.startswith(".") for key in mapping(exports)):
                exports = {".": exports}
            yield from _unbuilt(folder, lookup(mapping(exports), subpath))
            if subpath != ".":
                yield from _unbuilt(folder, [subpath])
            else:
                yield from self.entries(folder)
                yield join(folder, "index")
            yield join(folder, "src", subpath, "index" if subpath == "." else "")
        if (folder := self._around(source)) is not None:
            for framework, aliases in table("code/imports")["aliases"].items():
                if self._versions(folder, framework):
                    yield from (join(folder, target) for target in lookup(aliases, specifier))

    def local_dependencies(self, folder: str) -> Iterator[tuple[str, str, str]]:
        """Yields the name, the version and the folder of each local package that one needs."""
        for kind in _DEPENDENCIES:
            for name, version in mapping(self._manifests[folder], kind).items():
                if not isinstance(version, str):
                    continue
                if version.startswith(("file:", "link:")):
                    yield name, version, join(folder, version.partition(":")[2])
                elif located := self.locate(name, join(folder, "package.json")):
                    # A plain version may mean the published package that a fixture imitates.
                    role = role_of(self._documents[join(located[0], "package.json")])
                    if version.startswith("workspace:") or (":" not in version and role != "tests"):
                        yield name, version, located[0]

    def locate(self, specifier: str, source: str) -> tuple[str, str] | None:
        """Finds the folder of the local package that `specifier` names, and the path within it."""
        parts = _SPECIFIER.match(specifier)
        if not parts or parts[1] not in self._named:
            return None
        folder = parent(nearest(self._named[parts[1]], source))
        return (folder, "." + parts[2]) if self._is_linked(parts[1], folder, source) else None

    def entries(self, folder: str) -> Iterator[str]:
        """Yields what importing the folder itself may mean."""
        if manifest := self._manifests.get(folder):
            fields = [manifest.get(field) for field in ("source", "module", "main", "types")]
            yield from _unbuilt(folder, strings(fields))

    def _around(self, path: str) -> str | None:
        return next((folder for folder in ancestors(path) if folder in self._manifests), None)

    def _is_linked(self, name: str, folder: str, source: str) -> bool:
        """An example or fixture may bear a published package's name without standing in for it."""
        outer = [up for up in ancestors(folder) if up in self._manifests]
        if not outer or folder in ancestors(source) or any(map(self._is_workspace, outer)):
            return True
        versions = self._versions(self._around(source) or "", name)
        return any(version.startswith(_LOCAL_VERSIONS) for version in versions)

    def _versions(self, folder: str, name: str) -> list[str]:
        manifest = self._manifests.get(folder)
        return strings([mapping(manifest, kind).get(name) for kind in _DEPENDENCIES])

    def _is_workspace(self, folder: str) -> bool:
        return "workspaces" in self._manifests[folder] or any(
            join(folder, name) in self._documents for name in _WORKSPACE_FILES
        )


def _unbuilt(folder: str, targets: list[str]) -> Iterator[str]:
    """Yields `src/esm/a`, `src/a`, the target itself, `esm/a` and `a` for `dist/esm/a.js`."""
    stems = []
    for target in targets:
        parts = _BUILT_SUFFIX.sub("", join(target)).split("/")
        while len(parts) > 1 and parts.pop(0) in _BUILD_FOLDERS:
            stems.append("/".join(parts))
    yield from (join(folder, "src", stem) for stem in stems)
    yield from (join(folder, target) for target in (*targets, *stems))
