"""Finds the files worth parsing: those that hold a name, and those that a module stands for."""

import re
import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from posixpath import basename, dirname, join, splitext
from typing import NamedTuple

from explainer.corpus.document import Corpus, Document
from explainer.index.graph import Import, Importer
from explainer.index.imports import cargo
from explainer.index.imports.paths import ancestors
from explainer.index.languages import language_of
from explainer.index.parsing import grammar_of, source
from explainer.index.references.facts import Atom, FileFacts, ModuleName, Name
from explainer.index.references.reader import facts_of, read_bodies
from explainer.index.references.rules import Rules, rules_of
from explainer.runtime.context import RunContext
from explainer.runtime.resources import table

_DOTS_ALONE = re.compile(r"""(?:from|require\()\s*["']\.[./]*(?:/index[.\w]*)?["']""")
_NEAR = 200  # characters
_CRATE_ROOTS = ("lib.rs", "main.rs")


class Module(NamedTuple):
    rules: Rules
    documents: tuple[Document, ...]
    place: str | None = None
    """Its path without a suffix, in a language whose modules nest as folders do."""


def holds(text: str, name: str) -> bool:
    """Says whether `name` stands in the text as a whole word."""
    return name in text and bool(name and _word(name).search(text))


def markup_lines(document: Document, name: str) -> list[int]:
    """Returns the lines of a Vue, Svelte or Astro template with `name` in a tag or in braces."""
    if "embedded" not in table("code/parsers")[grammar := grammar_of(document) or ""]:
        return []
    code = source(document.text, grammar).split(b"\n")
    used = re.compile(rf"""(?:<|[{{"'=][^<>]{{0,200}}?)(?<![\w$-]){re.escape(name)}(?![\w$-])""")
    return [
        number
        for number, line in enumerate(document.lines, 1)
        if name in line
        and not (number <= len(code) and name.encode() in code[number - 1])
        and used.search(line)
    ]


class Files:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._corpus, self._context = corpus, context
        self._importer = Importer(corpus, context)
        self._holding: dict[str, list[tuple[Document, Rules]]] = {}
        self._imports: dict[str, list[Import]] = {}
        self._shared: dict[str, list[tuple[str, str]]] = {}
        self.parsed: dict[str, FileFacts] = {}

    def facts(self, document: Document) -> FileFacts:
        if document.path not in self.parsed:
            self._context.tick("Parsing files", len(self.parsed))
            self.parsed[document.path] = facts_of(document)
        return self.parsed[document.path]

    def names(self, file: FileFacts, text: str) -> list[Name]:
        """Returns each use of a name in a file, after reading the bodies that hold it."""
        if file.unread:
            word = re.escape(text.removesuffix("=").encode(errors="replace"))
            search = re.compile(rb"%b(?<!\w%b)(?!\w)" % (word, word)).search
            read_bodies(file, lambda start, end: bool(search(file.source, start, end)))
        return file.names.get(text, [])

    def holding(self, name: str, family: str | None = None) -> list[Document]:
        """Returns the source files that hold `name` as a word."""
        if name not in self._holding:
            self._context.check()
            word = name.removesuffix("=") or name  # Ruby writes a call of `size=` as `size = 1`
            near = (pair for pair in self._sources if word in pair[0].text)
            self._holding[name] = [pair for pair in near if holds(pair[0].text, word)]
        return [d for d, rules in self._holding[name] if family in (None, rules.family)]

    def matching(self, pattern: str, name: str, family: str) -> list[Document]:
        """Returns those of them that match `pattern`, in which `{name}` stands for the name."""
        return [d for d in self.holding(name, family) if _matches(d, pattern, name)]

    def defining(self, name: str, family: str | None = None) -> Iterator[Document]:
        """Yields those of them that may hold a symbol of that name."""
        holders = ((document, rules_of(document)) for document in self.holding(name, family))
        return (d for d, rules in holders if rules and _matches(d, rules.defines, name))

    def unparsed(self, name: str) -> list[Document]:
        """Returns the code that holds `name` where it has no grammar, or the grammar failed."""
        templates = table("code/templates")["suffixes"]
        found = [
            document
            for document in self._corpus.documents.values()
            if (language_of(document) or document.suffix in templates)
            and not rules_of(document)
            and holds(document.text, name)
        ]
        for file in self.parsed.values():
            spans = (slice(file.line(start) - 1, file.line(end)) for start, end in file.errors)
            if any(holds(line, name) for span in spans for line in file.document.lines[span]):
                found.append(file.document)
        return sorted(found, key=lambda document: document.path)

    def importing_folder(self, family: str) -> list[Document]:
        """Returns the files that import a folder by dots alone, as in `require("..")`."""
        sources = (document for document, rules in self._sources if rules.family == family)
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
    def _sources(self) -> list[tuple[Document, Rules]]:
        documents = (document for _, document in sorted(self._corpus.documents.items()))
        return [(document, rules) for document in documents if (rules := rules_of(document))]

    @cached_property
    def _stems(self) -> set[str]:
        paths = (splitext(document.path)[0] for document, _ in self._sources)
        return {step for path in paths for step in path.split("/")} | {"", ".", ".."}

    @cached_property
    def _crates(self) -> dict[str, str]:
        """Gives the folder of each local library's root file, by its name in code."""
        packages = cargo.packages(self._corpus).values()
        return {name: dirname(root) for p in packages for name, root in p.libraries.items()}


@lru_cache(maxsize=256)
def _word(name: str) -> re.Pattern[str]:
    # The literal comes first, which lets the search skip ahead to it.
    return re.compile(rf"{re.escape(name)}(?<!\w{re.escape(name)})(?!\w)")


def _matches(document: Document, pattern: str, name: str) -> bool:
    """Tries the pattern on each line that holds the name, or on the part of it near the name."""
    text, search = document.text, re.compile(pattern.replace("{name}", re.escape(name))).search
    for found in _word(name).finditer(text):
        before = text[max(0, found.start() - _NEAR) : found.start()].rpartition("\n")[2]
        if search(before + text[found.start() : found.end() + _NEAR].partition("\n")[0]):
            return True
    return False


def _place(document: Document, rules: Rules) -> str:
    stem = splitext(document.path)[0]
    return dirname(stem) if basename(stem) in rules.entry_files else stem
