"""Reads the crates that Cargo.toml files describe."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from explainer.corpus.document import Corpus
from explainer.index.imports.manifests import mapping, read_toml, strings
from explainer.index.imports.paths import ancestors, join, nearest, parent

_DEPENDENCIES = ("dependencies", "dev-dependencies", "build-dependencies")
_TARGETS = ("bin", "test", "example", "bench")


@dataclass(frozen=True)
class Package:
    roots: list[str]
    """Files that may begin a crate, the library first."""
    libraries: dict[str, str]
    """The root file of each local crate that it can name, its own library included."""
    dependencies: dict[str, str]
    """The folder of each local package that it needs, by its key in the manifest."""


def packages(corpus: Corpus) -> dict[str, Package]:
    """Returns the packages by folder."""
    workspace = _Workspace(corpus)
    return {
        folder: workspace.package(folder)
        for folder, manifest in workspace.manifests.items()
        if "package" in manifest
    }


class _Workspace:
    def __init__(self, corpus: Corpus) -> None:
        self.manifests: dict[str, dict[str, Any]] = {}
        self._named: dict[str, list[str]] = defaultdict(list)
        for path, document in sorted(corpus.documents.items()):
            if document.name == "Cargo.toml":
                manifest = self.manifests[parent(path)] = read_toml(document)
                self._named[_text(mapping(manifest, "package"), "name")].append(path)

    def package(self, folder: str) -> Package:
        manifest = self.manifests[folder]
        name, root = self._library(folder)
        libraries, dependencies = {name: root}, {}
        for section in (manifest, *mapping(manifest, "target").values()):
            for kind in _DEPENDENCIES:
                for key, spec in mapping(section, kind).items():
                    if local := self._dependency(folder, key, mapping(spec)):
                        dependencies[key], is_renamed = local
                        its_name, its_root = self._library(dependencies[key])
                        libraries[key.replace("-", "_") if is_renamed else its_name] = its_root
        declared = strings([manifest.get(kind) for kind in _TARGETS])
        others = [join(folder, file) for file in ("src/main.rs", "build.rs", *declared)]
        return Package([root, *others], libraries, dependencies)

    def _library(self, folder: str) -> tuple[str, str]:
        manifest = self.manifests[folder]
        library = mapping(manifest, "lib")
        name = _text(library, "name") or _text(mapping(manifest, "package"), "name")
        return name.replace("-", "_"), join(folder, _text(library, "path") or "src/lib.rs")

    def _dependency(self, folder: str, key: str, spec: dict[str, Any]) -> tuple[str, bool] | None:
        """Returns a local crate's folder, and whether `key` renames it."""
        place = None
        if spec.get("workspace"):
            for above in (folder, *ancestors(folder)):
                if shared := mapping(self.manifests.get(above), "workspace", "dependencies"):
                    folder, spec = above, mapping(shared, key)
                    break
            else:  # the workspace's own manifest is above PATH
                if key in self._named:
                    place = parent(nearest(self._named[key], folder))
        if path := _text(spec, "path"):
            place = join(folder, path)
        return (place, "package" in spec) if place in self.manifests else None


def _text(table: dict[str, Any], key: str) -> str:
    return value if isinstance(value := table.get(key), str) else ""
