"""Tells the project's own source from copies, built files and tests that only look like it.

A path gives each file a first role. The evidence here comes from the whole project: what it
declares, who signs each file, and which way the imports run. A copy never imports its host.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from explainer.corpus.document import Corpus, Document
from explainer.corpus.ignore import Rules
from explainer.index.languages import GRAPHED, language_of
from explainer.index.roles import Role, role_of
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import folder_of, folders_above, named, pattern, plain_name

_HEAD = 1500  # characters in which a file says whose it is
_SHORTEST_NAME = 3  # letters; a shorter one is found inside other words
_SMALLEST_HOST = 30  # source files
_TESTS_TO_HELPERS = 2
_MOSTLY = 0.75
_MOST_RULES = 1000

Imports = Mapping[str, Sequence[str]]


def roles(corpus: Corpus, imports: Imports, names: Collection[str]) -> dict[str, Role]:
    """Returns each file's role. `names` are the project's own, as `plain_name` gives them."""
    found = {path: role_of(document) for path, document in corpus.documents.items()}
    paths = (*found, *(file.path for file in corpus.left_out))
    marks = table("structure/origins")["output_marks"]
    built = tuple({folder_of(p) for p in paths if p.rpartition("/")[2] in marks} - {""})
    found.update((path, "generated") for path in corpus.documents if path.startswith(built))
    found.update((path, "generated") for path in _declared_generated(corpus, found))
    evidence = _Evidence(corpus, found, imports, names)
    found.update((path, "tests") for path in evidence.test_files)
    tests, copies = tuple(evidence.test_folders()), tuple(evidence.copied_folders())
    found.update((path, "tests") for path in corpus.documents if path.startswith(tests))
    found.update((path, "vendored") for path in corpus.documents if path.startswith(copies))
    manuals = tuple(evidence.manual_sites())
    found.update((path, "docs") for path in corpus.documents if path.startswith(manuals))
    found.update((path, "vendored") for path in evidence.copied_files())
    return found


def _declared_generated(corpus: Corpus, roles: Mapping[str, Role]) -> list[str]:
    """Reads .gitattributes. Its `linguist-vendored` is no evidence: some mark their own code so."""
    marked = pattern(table("structure/origins")["declared"])
    globs = [glob for file in named(corpus, ".gitattributes") for glob in marked.findall(file.text)]
    covers = Rules(globs[:_MOST_RULES], ".gitattributes").covers
    return [path for path, role in roles.items() if globs and role == "source" and covers(path)]


class _Evidence:
    """Answers questions about the files whose paths make them source."""

    def __init__(
        self, corpus: Corpus, roles: Mapping[str, Role], imports: Imports, names: Collection[str]
    ) -> None:
        self._corpus, self._names = corpus, names
        self._rules, self._imports = table("structure/origins"), imports
        self._sources = {p: corpus.documents[p] for p, role in roles.items() if role == "source"}
        self._in_folder: dict[str, list[str]] = defaultdict(list)
        for path in self._sources:
            for folder in folders_above(path):
                self._in_folder[folder].append(path)
        self._tests = [path for path in imports if roles[path] == "tests"]
        self._own = self._licensors("")
        self._owners = {path: self._named_in(document) for path, document in self._sources.items()}
        self._notices = Counter(word for words in self._owners.values() for word in words)

    @cached_property
    def test_files(self) -> set[str]:
        """Collects the files that import a test framework, unless other source imports them."""
        if any("test" in name for name in self._names):  # a plugin for one imports it too
            return set()
        imports_one = pattern(self._rules["test_frameworks"]).search
        found = {path for path, d in self._sources.items() if imports_one(d.text, 0, _HEAD)}
        return found.difference(self._needs(self._sources.keys() - found))

    def test_folders(self) -> Iterator[str]:
        """Yields the folders that hold tests of other code, or are named for tests and not used."""
        is_test_name = pattern(self._rules["test_folders"]).search
        crossed = {(folder_of(p), folder_of(t)) for p in self._sources for t in self._needs([p])}
        imported = {f for a, b in crossed for f in folders_above(b) if not a.startswith(f)}
        by_top = defaultdict(list)
        for path in (*self._tests, *self.test_files):
            by_top[path[: path.find("/") + 1]].append(path)
        manifests = table("structure/layout")["manifests"]
        for folder, files in self._in_folder.items():
            name = _name_of(folder)
            is_named = is_test_name(name) and folder not in imported and not self._has_name(name)
            is_tests = is_named or self._tests_others(folder, by_top[folder])
            if (
                is_tests
                and self._is_minority(files)
                and not any(named(self._corpus, manifests, folder))
            ):
                yield folder

    def _tests_others(self, folder: str, tests: list[str]) -> bool:
        """Says whether a folder is mostly `tests`, of code that lies elsewhere."""
        inside = Counter(target.startswith(folder) for target in self._needs(tests))
        helpers = sum(path not in self.test_files for path in self._in_folder[folder])
        is_mostly_tests = len(tests) >= _TESTS_TO_HELPERS * helpers
        return is_mostly_tests and inside[False] > inside[True]

    def manual_sites(self) -> Iterator[str]:
        """Yields the packages that only publish the project's manual."""
        is_manual = pattern(self._rules["manual_site"]).search
        for folder, files in self._in_folder.items():
            manifest = self._corpus.documents.get(f"{folder}package.json")
            if manifest and self._is_minority(files) and is_manual(manifest.text):
                yield folder

    def copied_folders(self) -> Iterator[str]:
        """Yields each copy, and each folder for libraries that holds little else."""
        folders = {f: files for f, files in self._in_folder.items() if f}
        copies = tuple(f for f, files in folders.items() if self._is_copy(f, files))
        yield from copies
        for folder in filter(self._is_for_libraries, folders):
            files = folders[folder]
            is_full = sum(path.startswith(copies) for path in files) >= _MOSTLY * len(files)
            if is_full and not self._are_signed(files):
                yield folder

    def _is_for_libraries(self, folder: str) -> bool:
        return _name_of(folder).lower() in self._rules["library_folders"]

    def _is_copy(self, folder: str, files: list[str]) -> bool:
        """Looks for a sign of another origin. In a folder for libraries a weak sign is enough."""
        parent = folder_of(folder[:-1])
        above = filter(self._is_for_libraries, folders_above(parent))
        libraries = next((f for f in above if self._leaves_a_project(self._in_folder[f])), "")
        if not (libraries or self._is_minority(files)) or self._has_name(folder[len(libraries) :]):
            return False
        has_licence = bool(self._own or libraries) and self._is_foreign(self._licensors(folder))
        has_owner = has_licence or 2 * self._foreign_notices(files) > len(files)
        is_listed = parent == libraries != ""
        if (libraries and has_owner) or (is_listed and self._signs_its_files):
            return self._is_apart(files, libraries)
        is_suspect = (
            has_owner or self._has_other_domain(folder) or (is_listed and self._is_released(folder))
        )
        if not (is_suspect and self._is_apart(files, libraries or folder)):
            return False
        documents = (*named(self._corpus, "*", folder), *(self._sources[path] for path in files))
        return not any(self._has_name(document.text) for document in documents)

    def _is_released(self, folder: str) -> bool:
        """Says whether a folder has a version in its name, or a licence or changelog of its own."""
        paths = (path.removeprefix(folder_of(folder[:-1])) for path in self._corpus.folders[folder])
        return any(map(pattern(self._rules["released"]).search, paths))

    def _has_other_domain(self, folder: str) -> bool:
        """Says whether a Java package such as org/other/ lies beside a far larger com/own/."""
        root = pattern(self._rules["domain"]).fullmatch(folder)
        beside = self._in_folder[root[1]] if root else ()
        return len(self._in_folder[folder]) < (1 - _MOSTLY) * len(beside)

    def copied_files(self) -> Iterator[str]:
        """Yields single files that another wrote, and scripts that were packed for distribution."""
        by_owner = defaultdict(list)
        for path, document in self._sources.items():
            if self._owners[path]:
                by_owner[self._owners[path]].append(path)
            elif self._is_distributed(document):
                by_owner[frozenset([path])].append(path)
        for files in by_owner.values():
            is_foreign = not self._owners[files[0]] or self._foreign_notices(files)
            is_few = len(files) < (1 - _MOSTLY) * len(self._sources)
            if is_foreign and is_few and self._is_apart(files):
                yield from files

    def _is_distributed(self, document: Document) -> bool:
        is_served = pattern(self._rules["served"]).search(document.path)
        ends = document.text[:_HEAD] + document.text[-_HEAD:] if is_served else ""
        return bool(pattern(self._rules["distributed"]).search(ends))

    def _foreign_notices(self, files: Sequence[str]) -> int:
        """Counts the files with an owner who is named nowhere else in the project."""
        notices = [self._owners[path] for path in files if self._owners[path]]
        here = Counter(word for words in notices for word in words)
        return sum(
            self._is_foreign(words)
            and 2 * sum(here[w] == self._notices[w] for w in words) > len(words)
            for words in notices
        )

    def _is_foreign(self, owners: frozenset[str]) -> bool:
        return bool(owners) and owners.isdisjoint(self._own) and owners.isdisjoint(self._names)

    def _is_apart(self, files: Sequence[str], folder: str = "") -> bool:
        """Says whether `files` seldom name the project, and import only one another or `folder`."""
        beyond = set(self._needs(files)).difference(files)
        return (
            any(language_of(self._sources[path]) in GRAPHED for path in files)
            and all(folder and path.startswith(folder) for path in beyond)
            and not self._are_signed(files)
        )

    def _needs(self, files: Iterable[str]) -> Iterator[str]:
        return (t for path in files for t in self._imports.get(path, ()) if t in self._sources)

    def _leaves_a_project(self, files: Sequence[str]) -> bool:
        """Copies may outnumber a project's own files, but lib/ may also be the whole project."""
        return self._is_minority(files) or len(self._sources) - len(files) >= _SMALLEST_HOST

    def _is_minority(self, files: Sequence[str]) -> bool:
        return 2 * len(files) < len(self._sources)

    @cached_property
    def _signs_its_files(self) -> bool:
        return not self._is_minority(list(filter(self._is_signed, self._sources)))

    def _are_signed(self, files: Sequence[str]) -> bool:
        """A few files of a copy may name the project that patched them."""
        return sum(map(self._is_signed, files)) > (1 - _MOSTLY) * len(files)

    def _is_signed(self, path: str) -> bool:
        lines = pattern(self._rules["signature"]).findall(self._sources[path].text, 0, _HEAD)
        return self._has_name(" ".join(lines))

    def _has_name(self, text: str) -> bool:
        plain = plain_name(text)
        return any(name in plain for name in self._names if len(name) >= _SHORTEST_NAME)

    def _licensors(self, folder: str) -> frozenset[str]:
        licences = named(self._corpus, self._rules["licences"], folder)
        return frozenset().union(*(self._named_in(d) for d in licences if not language_of(d)))

    def _named_in(self, document: Document) -> frozenset[str]:
        """Returns the words that name the owners in a file's copyright lines."""
        head = document.text[:_HEAD].partition("{\n")[0]  # a notice in the code covers only a piece
        found = " ".join(pattern(self._rules["owner"]).findall(head))
        plain = unicodedata.normalize("NFKD", found).encode("ascii", "ignore").decode().lower()
        words = frozenset(re.findall("[a-z]{3,}", plain))
        return words.difference(self._rules["common_words"].split()) if words else words


def _name_of(folder: str) -> str:
    return folder[:-1].rpartition("/")[2]
