"""Resolves Python's imports where an interpreter run in the project would look."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.manifests import mapping, read_toml, strings
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import ancestors, join, nearest, parent
from explainer.index.imports.resolver import Import
from explainer.runtime.context import RunContext

_REQUIREMENT = re.compile(r"^[A-Za-z][\w.-]*", re.MULTILINE)
_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("src", "lib")


class PythonImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        # By path without suffix; a package goes by its folder.
        self._modules: dict[str, str] = {}
        self._packages: set[str] = set()
        self._projects: dict[str, list[str]] = {}  # folder: where its importable code lies
        self._required: dict[str, set[str]] = defaultdict(set)  # folder: third-party names
        self._scopes: dict[str, tuple[list[str], set[str]]] = {}
        sources = [d for d in corpus.documents.values() if d.suffix in (".py", ".pyi")]
        # Later entries win: source over a stub, and a package over a module.
        for source in sorted(sources, key=lambda d: (d.suffix == ".py", _is_init(d))):
            key = parent(source.path) if _is_init(source) else source.path.rpartition(".")[0]
            self._modules[key] = source.path
            if _is_init(source):
                self._packages.add(key)
        for document in corpus.documents.values():
            self._read_manifest(document)
        self._installed = self._installable()
        self._own_name = _own_name(corpus, sources)

    def imports(self, document: Document) -> Iterator[Import]:
        for statement in mentions(document):
            dotted = statement.text.lstrip(".")
            module = dotted.split(".") if dotted else []
            if level := len(statement.text) - len(dotted):
                base = self._relative(document.path, level, module)
            else:
                base = self._absolute(document.path, module, statement.names)
            if document.suffix == ".pyi":
                statement = statement._replace(type_only=True)
            for name in statement.names if base is not None else ():
                if target := self._target(base or "", name):
                    yield statement.to(target, name.strip("*"))

    def _target(self, base: str, name: str) -> str | None:
        """Finds what `from base import name` reads. A package stands for its compiled modules."""
        found = self._modules.get(f"{base}/{name}" if base else name) or self._modules.get(base)
        if not found and parent(base) and parent(base) in self._packages:
            return self._modules[parent(base)]
        return found

    def _relative(self, path: str, level: int, module: list[str]) -> str | None:
        above = level - 1 - path.count("/")
        if above <= 0:
            return join(parent(path), *[".."] * (level - 1), *module)
        # It leaves PATH, but may come back in by name.
        way_back = self._own_name[-above:]
        inside = len(way_back) == above and module[:above] == way_back
        return "/".join(module[above:]) if inside else None

    def _absolute(self, path: str, module: list[str], names: Sequence[str]) -> str | None:
        if not module or module[0] in sys.stdlib_module_names:
            return None
        top, relative = module[0], "/".join(module)
        roots, required = self._scope(path)
        if top in self._installed:
            others = self._installed[top]
            roots = [*roots, nearest(others, path), *others]
        for root in roots:
            # `examples/redis.py` is not what `import redis` means, there or beside it.
            head, base = root + top, root + relative
            lone = head in self._modules and head not in self._packages
            if lone and (top.lower() in required or self._modules[head] == path):
                continue
            if any(self._target(base, name) for name in names):
                return base
        own = self._own_name
        return "/".join(module[len(own) :]) if own and module[: len(own)] == own else None

    def _scope(self, path: str) -> tuple[list[str], set[str]]:
        """Returns a file's `sys.path`, as prefixes, and the third-party names around it."""
        if (folder := parent(path)) not in self._scopes:
            roots: list[str] = []
            required: set[str] = set()
            for above in ancestors(path):
                required.update(self._required.get(above, ()))
                if above in self._projects:
                    roots += self._projects[above]
                elif above not in self._packages:
                    # Within a package, a folder with no __init__.py is a part of it, not a root.
                    if above and parent(above) and parent(above) in self._packages:
                        continue
                    roots += above, join(above, "src")
            self._scopes[folder] = [_prefix(root) for root in roots], required
        return self._scopes[folder]

    def _read_manifest(self, document: Document) -> None:
        folder, name = parent(document.path), document.name
        requirements = []
        if name in _MANIFESTS and not (name == "setup.py" and folder in self._packages):
            roots = self._projects.setdefault(folder, [folder])
            roots += (join(folder, source) for source in _SOURCE_FOLDERS)
            if name == "pyproject.toml":
                manifest = read_toml(document)
                roots += (join(folder, root) for root in _declared_roots(manifest))
                requirements = declared_requirements(manifest)
        elif name.startswith("requirements") and document.suffix in (".txt", ".in"):
            requirements = _REQUIREMENT.findall(document.text)
        for requirement in requirements:
            plain = requirement.lower().replace("-", "_")
            self._required[folder] |= {plain, plain.removeprefix("python_").removeprefix("py")}

    def _installable(self) -> dict[str, list[str]]:
        """Finds the roots that offer each package to the other projects of a monorepo."""
        roots = {root for roots in self._projects.values() for root in roots} - self._packages
        found = defaultdict(set)
        for module in self._modules:
            for folder in ancestors(f"{module}/" if module in self._packages else module):
                root, _, name = folder.rpartition("/")
                if name and root in roots:
                    found[name].add(_prefix(root))
        return {name: sorted(prefixes) for name, prefixes in found.items()}


def _own_name(corpus: Corpus, sources: list[Document]) -> list[str]:
    """Finds the dotted name of PATH: the longest end of its path that its own files import."""
    parts = list(corpus.root.parts)
    for start in range(len(parts) - 1):
        if all(part.isidentifier() for part in parts[start:]):
            name = ".".join(parts[start:])
            statement = re.compile(rf"^[ \t]*+(?:from|import) {name}\b", re.MULTILINE)
            if any(name in source.text and statement.search(source.text) for source in sources):
                return parts[start:]
    return parts[-1:]


def _declared_roots(manifest: dict[str, object]) -> list[str]:
    tool = mapping(manifest, "tool")
    return strings(
        [
            mapping(tool, "setuptools", "packages", "find").get("where"),
            mapping(tool, "setuptools", "package-dir").get(""),
            mapping(tool, "pytest", "ini_options").get("pythonpath"),
            mapping(tool, "maturin").get("python-source"),
        ]
    )


def declared_requirements(manifest: dict[str, object]) -> list[str]:
    """Returns the names of the distributions that a pyproject.toml needs."""
    project = mapping(manifest, "project")
    requirements = strings(
        [
            project.get("dependencies"),
            project.get("optional-dependencies"),
            manifest.get("dependency-groups"),
            list(mapping(manifest, "tool", "poetry", "dependencies")),
        ]
    )
    return _REQUIREMENT.findall("\n".join(requirements))


def _is_init(document: Document) -> bool:
    return document.name.startswith("__init__.")


def _prefix(folder: str) -> str:
    return f"{folder}/" if folder else ""
