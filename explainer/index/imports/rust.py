"""Resolves Rust's `mod` and `use`. A path points at the file of the last module on it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from explainer.corpus.document import Corpus, Document
from explainer.index.imports import cargo
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import ancestors, join, parent
from explainer.index.imports.resolver import Import, Mention
from explainer.runtime.context import RunContext

_ROOT_NAMES = ("lib.rs", "main.rs")
_MODULE_FILE = re.compile(r"\bmod\s++[\w#]++\s*+;")

Names = tuple[str, ...]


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


class _Declaration(NamedTuple):
    mention: Mention
    files: Names
    """What its `#[path]` attributes name."""


class RustImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._sources = {path: d for path, d in corpus.documents.items() if d.suffix == ".rs"}
        self._packages = cargo.packages(corpus)
        self._modules: dict[tuple[str, Names], _Module] = {}  # by file and inline scope
        self._declared: dict[str, list[Import]] = defaultdict(list)
        self._crates: dict[tuple[str, ...], _Module] = defaultdict(_Module)  # by the root's folder
        roots = [root for package in self._packages.values() for root in package.roots]
        listed = set(roots)
        for file in (*roots, *sorted(self._sources, key=_outermost_first)):
            context.check()
            if file in self._sources and (file, ()) not in self._modules:
                self._add_unreached(file, (*corpus.root.parts, *file.split("/")), file in listed)

    def imports(self, document: Document) -> Iterator[Import]:
        file = document.path
        yield from self._declared.get(file, ())
        package = next((self._packages[up] for up in ancestors(file) if up in self._packages), None)
        libraries = package.libraries if package else {}
        for found in mentions(document):
            if found.kind == "declare":
                self._inline(file, (*found.scope, found.text))
        for found in mentions(document):
            if found.kind in ("import", "use"):
                module = self._inline(file, found.scope)
                path = tuple(name.strip().removeprefix("r#") for name in found.text.split("::"))
                if target := self._follow(module, path, libraries):
                    yield found.to(target)

    @cached_property
    def _top_modules(self) -> set[str]:
        texts = (found.text for source in self._sources.values() for found in mentions(source))
        return {text.split("::")[1] for text in texts if text.startswith("crate::")}

    def _inline(self, file: str, scope: Names) -> _Module:
        """Returns the module at `scope` within a file, and adds it to the tree if it is new."""
        if (file, scope) not in self._modules:
            outer = self._inline(file, scope[:-1])
            self._modules[file, scope] = _Module(file, outer)
            outer.children.setdefault(scope[-1], self._modules[file, scope])
        return self._modules[file, scope]

    def _follow(self, module: _Module, path: Names, libraries: dict[str, str]) -> str | None:
        head, *rest = path if path[0] else (*path[1:], "")
        at: _Module | None
        if head in ("crate", "$crate"):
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

    def _add_unreached(self, file: str, parts: Names, is_root: bool) -> None:
        """Places a file that no `mod` has reached: a crate's root, or a part seen without one."""
        source = self._crate_folder(parts)
        names = [] if source is None else list(parts[source + 1 :])
        if source is None or is_root or parts[-1] in _ROOT_NAMES or names[0] == "bin":
            root = _Module(file)
            if len(names) == 1:
                self._crates.setdefault(parts[:-1], root)
            self._add_declared(root, file, parent(file))
            return
        names[-1:] = [] if names[-1] == "mod.rs" else [names[-1].removesuffix(".rs")]
        module = self._crates[parts[: source + 1]]
        for name in names:
            module = module.children.setdefault(name, _Module(outer=module))
        module.file = file
        self._add_declared(module, file, _folder_of(file))

    def _crate_folder(self, parts: Names) -> int | None:
        """Finds the folder that holds a file's crate root: `src`, or what `crate::` implies."""
        places = range(len(parts) - 2, 0, -1)
        usual = (i for i in places if parts[i] == "src")
        implied = (i - 1 for i in places if parts[i] in self._top_modules)
        return next(usual, None) or (None if self._packages else next(implied, None))

    def _add_declared(self, module: _Module, file: str, folder: str) -> None:
        """Adds all that `file` declares. `folder` is where the files of its modules lie."""
        self._modules[file, ()] = module
        pending = [(file, folder)]
        while pending:
            file, folder = pending.pop()
            folders: dict[Names, str] = {(): folder}
            for declared in _declarations(self._sources[file]):
                mention, name = declared.mention, declared.mention.text.removeprefix("r#")
                outer, here = self._inline(file, mention.scope), folders.get(mention.scope, folder)
                if mention.kind == "declare":
                    folders[*mention.scope, mention.text] = join(here, (*declared.files, name)[0])
                    continue
                for target, its_folder in self._files(declared, name, file, here):
                    self._declared[file].append(mention.to(target))
                    if (target, ()) not in self._modules:
                        self._modules[target, ()] = _Module(target, outer)
                        pending.append((target, its_folder))
                    outer.children.setdefault(name, self._modules[target, ()])
                # With its file left out of the corpus, it must not be taken for an item here.
                outer.children.setdefault(name, _Module(outer=outer))

    def _files(
        self, declared: _Declaration, name: str, file: str, folder: str
    ) -> list[tuple[str, str]]:
        """Returns each file that a `mod` may load (`cfg_attr` allows several), with its folder."""
        base = folder if declared.mention.scope else parent(file)
        named = [join(base, path) for path in declared.files]
        usual = [join(folder, name + ending) for ending in (".rs", "/mod.rs")]
        return [(path, parent(path)) for path in named if path in self._sources] or [
            (path, _folder_of(path)) for path in usual if path in self._sources
        ]


def _declarations(document: Document) -> Iterator[_Declaration]:
    """Yields a file's modules. A file is not parsed unless one of them may be another file."""
    files: Names = ()
    for found in mentions(document) if _MODULE_FILE.search(document.text) else ():
        if found.kind == "import.path":
            files += (found.text,)
        elif found.kind in ("import.module", "declare"):
            yield _Declaration(found, files)
            files = ()


def _folder_of(file: str) -> str:
    return parent(file) if file.rpartition("/")[2] == "mod.rs" else file.removesuffix(".rs")


def _outermost_first(file: str) -> tuple[int, bool, bool, str]:
    name = file.rpartition("/")[2]
    return file.count("/"), name not in _ROOT_NAMES, name != "mod.rs", file
