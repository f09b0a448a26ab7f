"""Finds the files worth parsing: those that hold a name, and those that a module stands for."""

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from posixpath import basename, dirname, join, splitext
from typing import NamedTuple

from explainer.corpus.document import Corpus, Document
from explainer.index.graph import Import, Importer
from explainer.index.imports import cargo
from explainer.index.imports.paths import ancestors
from explainer.index.languages import language_of
from explainer.index.references.facts import Atom, FileFacts, ModuleName
from explainer.index.references.rules import Rules, rules_of
from explainer.index.references.stages import facts_of
from explainer.index.references.words import has_line, holders, holds
from explainer.runtime.context import RunContext
from explainer.runtime.resources import table

_DOTS_ALONE = re.compile(r"""(?:from|require\()\s*["']\.[./]*(?:/index[.\w]*)?["']""")
_CRATE_ROOTS = ("lib.rs", "main.rs")


class Module(NamedTuple):
    rules: Rules
    documents: tuple[Document, ...]
    place: str | None = None
    """Its path without a suffix, in a language whose modules nest as folders do."""


class Outcome(NamedTuple):
    """How the parsing of one file went."""

    size: int
    is_whole: bool
    errors: frozenset[tuple[int, int]]
    """The first and last line of each stretch that the grammar could not parse."""

    @classmethod
    def of(cls, file: FileFacts) -> "Outcome":
        errors = frozenset((file.line(start), file.line(end)) for start, end in file.errors)
        return cls(len(file.source), file.is_whole, errors)


class Files:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._corpus, self._context = corpus, context
        self._importer = Importer(corpus, context)
        self._holding: dict[str, list[Document]] = {}
        self._imports: dict[str, list[Import]] = {}
        self._shared: dict[str, list[tuple[str, str]]] = {}
        self._parsed: dict[str, FileFacts] = {}
        self._outcomes: dict[str, Outcome] = {}

    def document(self, path: str) -> Document:
        return self._corpus.documents[path]

    def facts(self, document: Document, *, at_once: bool = False) -> FileFacts:
        self._context.check()
        if document.path not in self._parsed:
            self._parsed[document.path] = facts_of(document, at_once=at_once)
        return self._parsed[document.path]

    def count_parsed(self) -> int:
        return len(self._parsed)

    def outcomes(self, after: int = 0) -> dict[str, Outcome]:
        """Describes the files that this process has parsed, less the first few."""
        return {path: Outcome.of(file) for path, file in islice(self._parsed.items(), after, None)}

    def add_outcomes(self, outcomes: dict[str, Outcome]) -> None:
        """Takes note of files that a worker may have parsed."""
        for path, new in outcomes.items():
            old = self._outcomes.get(path, new)
            is_whole = old.is_whole and new.is_whole
            self._outcomes[path] = Outcome(new.size, is_whole, old.errors | new.errors)

    def all_outcomes(self) -> dict[str, Outcome]:
        self.add_outcomes(self.outcomes())
        return self._outcomes

    def holding(self, name: str, family: str | None = None) -> list[Document]:
        """Returns the source files that hold `name` as a word."""
        if name not in self._holding:
            self._context.check()
            word = name.removesuffix("=") or name  # Ruby writes a call of `size=` as `size = 1`
            self._holding[name] = list(holders(self._sources, word))
        return [d for d in self._holding[name] if family in (None, self._rules[d.path].family)]

    def matching(self, pattern: str, name: str, family: str) -> list[Document]:
        """Returns those of them with a line that matches `pattern`."""
        return [d for d in self.holding(name, family) if has_line(d, pattern, name)]

    def defining(self, name: str, family: str | None = None) -> Iterator[Document]:
        """Yields those of them that may hold a symbol of that name."""
        found = self.holding(name, family)
        return (d for d in found if has_line(d, self._rules[d.path].defines, name))

    def unparsed(self, name: str) -> list[Document]:
        """Returns the code that holds `name` where it has no grammar, or the grammar failed."""
        templates = table("code/templates")["suffixes"]
        found = [
            document
            for path, document in self._corpus.documents.items()
            if path not in self._rules
            and (language_of(document) or document.suffix in templates)
            and holds(document.text, name)
        ]
        for path, outcome in self.all_outcomes().items():
            document = self.document(path)
            lines = (line for a, b in outcome.errors for line in document.lines[a - 1 : b])
            if any(holds(line, name) for line in lines):
                found.append(document)
        return sorted(found, key=lambda document: document.path)

    def importing_folder(self, family: str) -> list[Document]:
        """Returns the files that import a folder by dots alone, as in `require("..")`."""
        sources = (d for d in self._sources if self._rules[d.path].family == family)
        return [document for document in sources if _DOTS_ALONE.search(document.text)]

    def module(self, file: FileFacts, name: ModuleName) -> Module | Atom:
        path, rules = file.document.path, file.rules
        if rules.crates:  # mod kiln;
            own = self.place_of(file)
            found = self.at(join(own, name.text), rules)
            return found or self.at(join(dirname(own), name.text), rules) or Atom.UNRESOLVED
        if rules.module_files and name.text.startswith("."):
            names = name.text.lstrip(".")
            for _ in range(len(name.text) - len(names)):
                path = dirname(path)
            return self.at(join(path, *filter(None, names.split("."))), rules) or Atom.UNRESOLVED
        if path not in self._imports:
            self._imports[path] = self._importer.imports(file.document)
        imports = [found for found in self._imports[path] if found.module == name.text]
        documents = [self._corpus.documents[found.target] for found in imports]
        if documents and rules.module_files:
            return self._aligned(documents[0], name, rules) or Atom.UNRESOLVED
        if documents:
            return Module(rules, tuple(dict.fromkeys(d for d in documents if rules_of(d))))
        return Atom.UNRESOLVED if self._may_be_here(name.text, rules) else Atom.FOREIGN

    def shared_imports(self, file: FileFacts) -> list[str]:
        """Returns the namespaces that a file's project imports for all of its files."""
        if (pattern := file.rules.shared_imports) is None:
            return []
        if pattern not in self._shared:
            documents = self._corpus.documents.values()
            projects = {dirname(d.path) for d in documents if d.suffix.endswith("proj")}
            self._shared[pattern] = [
                (next((up for up in ancestors(d.path) if up in projects), dirname(d.path)), name)
                for d in documents
                if not d.is_prose
                for name in re.findall(pattern, d.text)
            ]
        above = set(ancestors(file.document.path))
        return [name for folder, name in self._shared[pattern] if folder in above]

    def at(self, place: str, rules: Rules) -> Module | None:
        """Returns the module whose file or folder is at `place`."""
        paths = (pattern.format(place).removeprefix("/") for pattern in rules.module_files)
        documents = tuple(filter(None, map(self._corpus.documents.get, paths)))
        is_folder = f"{place}/" in self._corpus.folders or not place
        return Module(rules, documents, place) if documents or is_folder else None

    def place_of(self, file: FileFacts) -> str:
        return _place(file.document, file.rules)

    def crate(self, file: FileFacts, name: str) -> Module | None:
        """Returns the Rust module that `crate`, `super` or a crate's name stands for."""
        place = self.place_of(file)
        if name == "super":
            return self.at(dirname(place), file.rules)
        if name != "crate":
            return self.at(self._crates[name], file.rules) if name in self._crates else None
        while not any(join(place, root) in self._corpus.documents for root in _CRATE_ROOTS):
            if not place:
                return None
            place = dirname(place)
        return self.at(place, file.rules)

    def _aligned(self, target: Document, name: ModuleName, rules: Rules) -> Module | None:
        """Finds `a.b`, given a file that the statement leads to: a, a/b or a/b/c."""
        steps, names = _place(target, rules).split("/"), name.text.split(".")
        for length in (len(names) + 1, *range(len(names), 0, -1)):
            start = len(steps) - length
            if start >= 0 and steps[start:][: len(names)] == names[:length]:
                place = join("", *steps[:start], *(names[:1] if name.first else names))
                return self.at(place, rules)
        # PATH is itself the package, or lies within it, so the first names are not in any path.
        if name.first and len(names) > 1:
            return None
        return self.at("/".join(steps if steps[-1] == names[-1] else steps[:-1]), rules)

    def _may_be_here(self, module: str, rules: Rules) -> bool:
        """An import that leads to no file can be the folder's by an alias or a search path."""
        if rules.folder_is_package:
            return False
        if rules.module_files:
            top = module.partition(".")[0]
            return top in self._stems and top not in sys.stdlib_module_names
        is_plain = re.match(r"(node:)?[\w-]+$", module)
        return not is_plain and splitext(basename(module))[0] in self._stems

    @cached_property
    def _rules(self) -> dict[str, Rules]:
        documents = sorted(self._corpus.documents.items())
        return {path: rules for path, document in documents if (rules := rules_of(document))}

    @cached_property
    def _sources(self) -> list[Document]:
        return [self.document(path) for path in self._rules]

    @cached_property
    def _stems(self) -> set[str]:
        paths = (splitext(path)[0] for path in self._rules)
        return {step for path in paths for step in path.split("/")} | {"", ".", ".."}

    @cached_property
    def _crates(self) -> dict[str, str]:
        """Gives the folder of each local library's root file, by its name in code."""
        packages = cargo.packages(self._corpus).values()
        return {name: dirname(root) for p in packages for name, root in p.libraries.items()}


def _place(document: Document, rules: Rules) -> str:
    stem = splitext(document.path)[0]
    return dirname(stem) if basename(stem) in rules.entry_files else stem
