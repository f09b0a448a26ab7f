"""Holds what every step of the survey needs to know: roles, packages, stacks and weights."""

import fnmatch
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from explainer.corpus.document import Corpus, Document
from explainer.index.graph import Edge
from explainer.index.languages import language_of
from explainer.index.roles import Role
from explainer.runtime.resources import table
from explainer.tasks.structure import origins
from explainer.tasks.structure.cited import folder_of, folders_above, in_section, named, plain_name

_HEAVIEST_FILE = 20_000  # characters; past this, length says no more about importance
_DOCUMENTS_FOLDER = 15  # times as many documents as source files
_TESTED_PROJECT = 20  # source files, and as many tests: it is code, however large its manual
_MINOR_SHARE = 0.1


@dataclass(frozen=True)
class Project:
    """A folder is "" for the top, and otherwise ends in `/`."""

    corpus: Corpus
    edges: Sequence[Edge] = ()

    @cached_property
    def roles(self) -> dict[str, Role]:
        return origins.roles(self.corpus, self.imports, self.names)

    @cached_property
    def main_role(self) -> Role:
        counts = Counter(self.roles.values())
        is_tested = min(counts["source"], counts["tests"]) >= _TESTED_PROJECT
        if is_tested or counts["source"] * _DOCUMENTS_FOLDER > counts["docs"]:
            return "source"
        return "docs" if counts["docs"] else max(counts, key=counts.__getitem__, default="data")

    @cached_property
    def sources(self) -> list[Document]:
        """Lists the source files, nearest the top first."""
        paths = (path for path, role in self.roles.items() if role == "source")
        return [self.corpus.documents[p] for p in sorted(paths, key=lambda p: (p.count("/"), p))]

    @cached_property
    def by_stack(self) -> dict[str, list[Document]]:
        found = defaultdict(list)
        for document in self.sources:
            found[stack_of(document)].append(document)
        return dict(found)

    @cached_property
    def imports(self) -> dict[str, list[str]]:
        """Lists what each file imports, and the manifests of the modules that a manifest needs."""
        found = defaultdict(list)
        for edge in self.edges:
            found[edge.source].append(edge.target)
        return dict(found)

    @cached_property
    def importers(self) -> dict[str, list[str]]:
        """Lists, for each file that is imported, the files of any role that import it."""
        found = defaultdict(list)
        for edge in self.edges:
            if not edge.declared:
                found[edge.target].append(edge.source)
        return dict(found)

    def is_linked_by_folder(self, path: str) -> bool:
        """Says whether the edges to a file show only that its whole folder is imported."""
        suffixes = tuple(table("structure/layout")["folder_imports"])
        return path.endswith(suffixes) and folder_of(path) not in self._linked_by_name

    @cached_property
    def _linked_by_name(self) -> set[str]:
        return {folder_of(edge.target) for edge in self.edges if edge.implicit}

    @cached_property
    def code_in(self) -> dict[str, Counter[str]]:
        """Gives the weight of each stack in each folder, with the folders below it."""
        found: dict[str, Counter[str]] = defaultdict(Counter, {"": Counter()})
        for stack, documents in self.by_stack.items():
            for document in documents:
                for folder in folders_above(document.path):
                    found[folder][stack] += weight(document)
        return dict(found)

    @cached_property
    def packages(self) -> dict[str, list[Document]]:
        """Gives the manifests of the top folder and of each that has code, heaviest first."""
        globs = table("structure/layout")["manifests"].split()
        is_manifest = re.compile("|".join(map(fnmatch.translate, globs))).match
        found: dict[str, list[Document]] = {"": []}
        for path, document in self.corpus.documents.items():
            is_module = document.name == "setup.py" and "setuptools" not in document.text
            if (
                is_manifest(document.name)
                and not is_module
                and (folder := folder_of(path)) in self.code_in
            ):
                found.setdefault(folder, []).append(document)
        order = sorted(found, key=lambda folder: (-self.code_in[folder].total(), folder))
        return {folder: found[folder] for folder in order}

    @cached_property
    def names(self) -> set[str]:
        """Collects what the project calls itself, in the form that `plain_name` gives."""
        return self.names_of("")

    def names_of(self, package: str) -> set[str]:
        layout = table("structure/layout")
        given = [package[:-1].rpartition("/")[2] or self.corpus.root.name]
        solutions = [d.name.rpartition(".")[0] for d in named(self.corpus, "*.sln *.slnx", package)]
        given += solutions if len(solutions) == 1 else []
        for rule in (rule for rule in layout["names"] if not (package and rule.get("top"))):
            for document in named(self.corpus, rule["file"], package):
                if match := next(in_section(document, rule), None):
                    given.append(match[1].rpartition("/")[2])
        given += [re.sub(layout["name_affixes"], "", name) for name in given if not package]
        return set(map(plain_name, given)) - {""}

    def has_file(self, path: str) -> bool:
        """Counts a file that was not read, such as a binary or very large lockfile."""
        return path in self.corpus.documents or path in self._left_out

    @cached_property
    def _left_out(self) -> set[str]:
        return {file.path for file in self.corpus.left_out}

    def package_of(self, path: str) -> str:
        return next(folder for folder in folders_above(path) if folder in self.packages)

    def is_minor(self, stack: str, folder: str = "") -> bool:
        code = self.code_in.get(folder, Counter())
        return code[stack] < _MINOR_SHARE * code.total()


def stack_of(document: Document) -> str:
    language = language_of(document) or ""
    stacks: dict[str, list[str]] = table("structure/layout")["stacks"]
    return next((stack for stack, members in stacks.items() if language in members), language)


def weight(document: Document) -> int:
    return min(len(document.text), _HEAVIEST_FILE)


def is_side(path: str) -> bool:
    """Says whether a path lies among the scripts and tools that serve a project."""
    layout = table("structure/layout")
    folders = path.split("/")[:-1]
    return any(name in layout["side_folders"] for name in folders) or any(
        name in layout["side_folders_at_top"] for name in folders[:1]
    )
