"""Rust's `mod` and `use`. A path points at the file of the last module that it passes through."""

from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field

from explainer.corpus.document import Corpus, Document
from explainer.index.imports import cargo
from explainer.index.imports.paths import ancestors, join, parent
from explainer.index.imports.resolver import Imports
from explainer.index.imports.rust_syntax import Declaration, Names, scan
from explainer.runtime import workers
from explainer.runtime.context import RunContext

_ROOT_NAMES = ("lib.rs", "main.rs")


@dataclass(eq=False)
class _Module:
    file: str | None = None
    outer: "_Module | None" = None
    children: dict[str, "_Module"] = field(default_factory=dict)

    @property
    def crate(self) -> "_Module":
        module = self
        while module.outer:
            module = module.outer
        return module


class RustImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        sources = [d for _, d in sorted(corpus.documents.items()) if d.suffix == ".rs"]
        with closing(workers.each(scan, sources, context, "Listing modules")) as results:
            self._scans = dict(zip((source.path for source in sources), results, strict=True))
        paths = (use.path for _, uses in self._scans.values() for use in uses)
        self._top_modules = {path[1] for path in paths if path[0] == "crate" and path[1:]}
        self._packages = cargo.packages(corpus)
        self._modules: dict[tuple[str, Names], _Module] = {}  # by file and inline scope
        self._declared: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._crates: dict[tuple[str, ...], _Module] = defaultdict(_Module)  # by the root's folder
        roots = [root for package in self._packages.values() for root in package.roots]
        listed = set(roots)
        for file in (*roots, *sorted(self._scans, key=_outermost_first)):
            context.check()
            if file in self._scans and (file, ()) not in self._modules:
                self._plant(file, (*corpus.root.parts, *file.split("/")), file in listed)

    def imports(self, document: Document) -> Imports:
        file = document.path
        yield from self._declared.get(file, ())
        package = next((self._packages[up] for up in ancestors(file) if up in self._packages), None)
        libraries = package.libraries if package else {}
        for offset, scope, path in self._scans[file][1]:
            module = self._modules.get((file, scope))
            if module and (target := self._follow(module, path, libraries)):
                yield offset, target

    def _follow(self, module: _Module, path: Names, libraries: dict[str, str]) -> str | None:
        head, *rest = path if path[0] else (*path[1:], "")
        at: _Module | None
        if head == "crate":
            at = module.crate
        elif path[0] in ("self", "super") or path[0] in module.children:
            at, rest = module, list(path)
        else:
            at = self._modules.get((libraries.get(head, ""), ()))
        for name in rest:
            if at and name in at.children:
                at = at.children[name]
            elif at and name == "super":
                at = at.outer
            elif name != "self":
                break
        return at.file if at else None

    def _plant(self, file: str, parts: Names, is_root: bool) -> None:
        """Place a file that no `mod` has reached: a crate's root, or a part seen without one."""
        source = self._crate_folder(parts)
        names = [] if source is None else list(parts[source + 1 :])
        if source is None or is_root or parts[-1] in _ROOT_NAMES or names[0] == "bin":
            root = _Module(file)
            if len(names) == 1:
                self._crates.setdefault(parts[:-1], root)
            self._grow(root, file, parent(file))
            return
        names[-1:] = [] if names[-1] == "mod.rs" else [names[-1].removesuffix(".rs")]
        module = self._crates[parts[: source + 1]]
        for name in names:
            module = module.children.setdefault(name, _Module(outer=module))
        module.file = file
        self._grow(module, file, _folder_of(file))

    def _crate_folder(self, parts: Names) -> int | None:
        """Which of a file's folders holds its crate's root: `src`, or what `crate::` implies."""
        places = range(len(parts) - 2, 0, -1)
        usual = (i for i in places if parts[i] == "src")
        implied = (i - 1 for i in places if parts[i] in self._top_modules)
        return next(usual, None) or (None if self._packages else next(implied, None))

    def _grow(self, module: _Module, file: str, folder: str) -> None:
        """Add all that `file` declares. `folder` is where the files of its modules lie."""
        self._modules[file, ()] = module
        pending = [(file, folder)]
        while pending:
            file, folder = pending.pop()
            folders: dict[Names, str] = {(): folder}
            for declared in self._scans[file][0]:
                outer, here = self._modules[file, declared.scope], folders[declared.scope]
                if declared.inline:
                    scope = (*declared.scope, declared.name)
                    child = self._modules[file, scope] = _Module(file, outer)
                    outer.children.setdefault(declared.name, child)
                    folders[scope] = join(here, next(iter(declared.files), declared.name))
                    continue
                for target, its_folder in self._files(declared, file, here):
                    self._declared[file].append((declared.offset, target))
                    if (target, ()) not in self._modules:
                        self._modules[target, ()] = _Module(target, outer)
                        pending.append((target, its_folder))
                    outer.children.setdefault(declared.name, self._modules[target, ()])
                # With its file left out of the corpus, it must not be taken for an item here.
                outer.children.setdefault(declared.name, _Module(outer=outer))

    def _files(self, declared: Declaration, file: str, folder: str) -> list[tuple[str, str]]:
        """Each file that a `mod` may load (`cfg_attr` allows several), with its own folder."""
        named = [join(folder if declared.scope else parent(file), name) for name in declared.files]
        usual = [join(folder, declared.name + ending) for ending in (".rs", "/mod.rs")]
        return [(path, parent(path)) for path in named if path in self._scans] or [
            (path, _folder_of(path)) for path in usual if path in self._scans
        ]


def _folder_of(file: str) -> str:
    return parent(file) if file.rpartition("/")[2] == "mod.rs" else file.removesuffix(".rs")


def _outermost_first(file: str) -> tuple[int, bool, bool, str]:
    name = file.rpartition("/")[2]
    return file.count("/"), name not in _ROOT_NAMES, name != "mod.rs", file
