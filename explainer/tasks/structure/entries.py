"""Finds where each program starts or, for a library, where its public names are."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.runtime.resources import table
from explainer.tasks.structure import descriptions
from explainer.tasks.structure.cited import (
    cite,
    folder_of,
    in_code,
    in_section,
    named,
    opening,
    pattern,
    plain_name,
)
from explainer.tasks.structure.project import Project, is_side, stack_of, weight
from explainer.tasks.structure.ranking import main_definition
from explainer.tasks.structure.targets import Targets

_MOST = 50
_MOST_PACKAGES = 300
_MOST_MATCHES = 200  # of one rule in one package
_MOST_NAMES = 8  # each is sought in every source file
_MOST_STRAY = 3  # more `main` functions than this, with nothing to choose between them, say nothing
_SIDECAR = 0.3  # a server with less than this share of a site's code only assists it

Rule = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    what: str
    kind: str
    """server, command, program, client, site or library."""
    package: str
    stack: str
    citations: list[Citation]
    """The entry file comes first, and then any manifest that names it."""
    is_namesake: bool
    """It has the project's name."""
    leads: bool
    """Its rule puts it first in its package."""
    run: str | None
    """How to run it from its package's folder, where that follows from the entry alone."""

    @property
    def path(self) -> str:
        return self.citations[0].path


def entry_points(project: Project) -> list[Entry]:
    """Lists the entry points of every package, with the project's main one first."""
    finder, found = _Finder(project), dict[str, Entry]()
    for rule in table("structure/entries")["rules"]:
        if rule.get("last_resort") and found:
            continue
        served = {(e.package, e.stack) for e in found.values() if not is_side(e.path)}
        kinds = {(e.package, e.kind) for e in found.values()}
        entries = [
            entry
            for entry in finder.apply(rule)
            if not (rule.get("fallback") and (entry.package, entry.stack) in served)
            and not (rule.get("fallback") and entry.kind == "library" and _has_own(entry, found))
        ]
        if rule.get("last_resort") and len(entries) > _MOST_STRAY:
            continue
        if "target" not in rule.get("line", ""):  # a manifest's own order stands
            entries.sort(key=lambda entry: 0 if entry.kind == "library" else -finder.reach(entry))
        if rule.get("single"):
            entries.sort(key=lambda entry: -project.code_in[folder_of(entry.path)].total())
            heaviest = {entry.package: entry for entry in reversed(entries)}
            entries = [entry for entry in entries if heaviest[entry.package] is entry]
        for entry in entries:
            if not (rule.get("once") and (entry.package, entry.kind) in kinds):
                found.setdefault(entry.path, entry)
                kinds.add((entry.package, entry.kind))
    is_code = project.main_role == "source"  # beside documents, a library is only their tooling
    every = [entry for entry in found.values() if is_code or entry.kind != "library"]
    entries = [entry for entry in every if not is_side(entry.path)]
    entries = entries or [e for e in every if not project.is_minor(e.stack)]
    ranked = _ranked(entries, project, finder)
    used = _used_packages(project) if len(ranked) > 1 else set()
    return [entry for entry in ranked if _matters_beside(ranked[0], entry, used)][:_MOST]


def _matters_beside(first: Entry, other: Entry, used: set[str]) -> bool:
    """Beside a program, a library matters if it is used, and then its own programs are tools."""
    if other.package == first.package or first.kind == "library":
        return True
    is_test_name = pattern(table("structure/origins")["test_folders"]).search
    if any(map(is_test_name, other.package.split("/"))):
        return False
    if other.kind == "library":
        return other.package in used
    return other.kind != "program" or other.package not in used


def _used_packages(project: Project) -> set[str]:
    own = (edge for edge in project.edges if project.roles[edge.source] == "source")
    folders = {(folder_of(edge.source), folder_of(edge.target)) for edge in own}
    packages = {(project.package_of(a), project.package_of(b)) for a, b in folders}
    return {used for user, used in packages if user != used}


def _has_own(library: Entry, found: dict[str, Entry]) -> bool:
    """A guess from the top folder gives way to what the packages below it declare."""
    return not library.package and any(
        entry.stack == library.stack and not is_side(entry.path) for entry in found.values()
    )


def _ranked(entries: Iterable[Entry], project: Project, finder: "_Finder") -> list[Entry]:
    by_package = defaultdict(list)
    for entry in entries:
        by_package[entry.package].append(entry)
    for package, own in by_package.items():
        is_served = any(entry.kind == "server" for entry in own)
        own.sort(
            key=lambda e: (
                project.is_minor(e.stack, package),
                is_served and e.kind == "site",
                not e.leads,
                not e.is_namesake,
            )
        )
    sizes = {p: project.code_in[p][own[0].stack] for p, own in by_package.items()}
    server = max((sizes[p] for p, own in by_package.items() if own[0].kind == "server"), default=0)
    libraries = [package for package, own in by_package.items() if own[0].kind == "library"]
    largest = max((sizes[package] for package in libraries), default=0)
    sizes |= {p: largest + 1 for p in libraries if _is_main_library(project, p)}

    def importance(package: str) -> tuple[object, ...]:
        first, size = by_package[package][0], sizes[package]
        is_namesake = plain_name(package[:-1].rpartition("/")[2]) in project.names
        is_assisted = first.kind == "site" and server <= _SIDECAR * size
        return (
            project.is_minor(first.stack),
            first.kind in ("client", "site") and server > 0 and not is_assisted,
            not (is_namesake or first.is_namesake or not package),
            -(size if first.kind == "library" else max(size, finder.reach(first))),
        )

    order = [by_package[package] for package in sorted(by_package, key=importance)]
    # Each package's first comes before any package's second, and programs before libraries.
    places = [(place, entry) for own in order for place, entry in enumerate(own)]
    places[1:] = sorted(places[1:], key=lambda pair: (pair[1].kind == "library", pair[0] > 0))
    return [entry for _, entry in places]


def _is_main_library(project: Project, package: str) -> bool:
    """Says whether a package is published under the project's name, or is called its core."""
    is_core = pattern(table("structure/layout")["core_package"]).search(package)
    is_nested = bool(project.package_of(package[:-1]))
    return not is_nested and bool(is_core or project.names & project.names_of(package))


class _Finder:
    """Applies the rules of data/structure/entries.toml."""

    def __init__(self, project: Project) -> None:
        self._project, self._targets = project, Targets(project)
        self._reaches: dict[str, int] = {}

    def apply(self, rule: Rule) -> Iterator[Entry]:
        if "{project}" in rule.get("line", ""):
            rule = rule | {"line": rule["line"].replace("{project}", "|".join(self._project.names))}
        if "file" not in rule:
            stacks = table("structure/entries")["mains"] if "main" in rule else {rule["stack"]: {}}
            for stack, sought in stacks.items():
                yield from islice(self._in_sources(rule | sought, stack), _MOST_MATCHES)
            return
        packages = self._project.packages
        for package in islice(packages, 1 if rule.get("top") else _MOST_PACKAGES):
            texts = (manifest.text for manifest in packages[package])
            if "needs" not in rule or any(map(pattern(rule["needs"]).search, texts)):
                for document in named(self._project.corpus, rule["file"], package):
                    yield from self._in_file(rule, document, package)

    def reach(self, entry: Entry) -> int:
        """Weighs the code that an entry point imports, directly or not."""
        if entry.path not in self._reaches:
            seen, pending, imports = {entry.path}, [entry.path], self._project.imports
            while pending:
                new = [path for path in imports.get(pending.pop(), ()) if path not in seen]
                seen.update(new)
                pending += new
            documents = self._project.corpus.documents
            self._reaches[entry.path] = sum(weight(documents[path]) for path in seen)
        return self._reaches[entry.path]

    def _in_sources(self, rule: Rule, stack: str) -> Iterator[Entry]:
        for document in self._project.by_stack.get(stack, ()):
            if self._fits_stem(rule, document.path) and any(
                s in document.text for s in rule["has"]
            ):
                package = self._project.package_of(document.path)
                if pattern(rule.get("path", "")).search(document.path[len(package) :]):
                    yield from self._in_file(rule, document, package)

    def _in_file(self, rule: Rule, document: Document, package: str) -> Iterator[Entry]:
        if "unless" in rule and pattern(rule["unless"]).search(document.text):
            return
        is_code = "stack" in rule or self._project.roles[document.path] == "source"
        if "(?P<target>" in rule.get("line", ""):
            find = self._targets.definition if rule.get("defined") else self._targets.find
            most = _MOST_NAMES if rule.get("defined") else _MOST_MATCHES
            for match in islice(in_section(document, rule), most):
                if at := find(match["target"], package):
                    declared = cite(document, match, "target")
                    yield self._entry(rule, package, match, [at, declared])
        elif is_code and self._fits_stem(rule, document.path):
            if "line" not in rule and (at := self._first_code(document)):
                yield self._entry(rule, package, None, [at])
            elif "line" in rule and (found := next(in_code(document, rule["line"]), None)):
                yield self._entry(rule, package, found, [cite(document, found)])

    def _first_code(self, document: Document) -> Citation | None:
        """Cites a definition where the first line only names the file's package."""
        at = opening(document)
        if at and at.quote.startswith(("package ", "namespace ")):
            described = descriptions.of_file(document) if document.name == "doc.go" else None
            return described.citation if described else main_definition(self._project, document)
        return at

    def _fits_stem(self, rule: Rule, path: str) -> bool:
        stems = rule.get("stem", "").replace("{project}", "|".join(self._project.names))
        return "stem" not in rule or _stem(path) in stems.split("|")

    def _entry(
        self, rule: Rule, package: str, match: re.Match[str] | None, citations: list[Citation]
    ) -> Entry:
        path = citations[0].path
        name = (match.groupdict().get("name") if match else None) or ""
        folder = folder_of(path).removeprefix(package).rstrip("/")
        own_names = {plain_name(name), _stem(path), plain_name(folder.rpartition("/")[2])}
        values = {"name": name, "folder": f"./{folder}" if folder else "."}
        is_program = rule["kind"] in ("command", "program") and "fallback" not in rule
        return Entry(
            what=rule["what"].format_map(values),
            kind=rule["kind"],
            package=package,
            stack=rule.get("stack") or stack_of(self._project.corpus.documents[path]),
            citations=citations,
            is_namesake=is_program and not self._project.names.isdisjoint(own_names),
            leads="leads" in rule,
            run=rule["run"].format_map(values) if "run" in rule else None,
        )


def _stem(path: str) -> str:
    return plain_name(path.rpartition("/")[2].partition(".")[0])
