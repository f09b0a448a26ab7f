"""Finds the files, or the packages, that need one another at run time."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.declarations import split
from explainer.index.imports.elision import is_erased
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import parent
from explainer.index.imports.resolver import Edge
from explainer.index.languages import import_settings, language_of
from explainer.index.roles import role_of

_Graph = dict[str, dict[str, Edge]]


@dataclass(frozen=True)
class Cycle:
    members: tuple[str, ...]
    """The files, or the packages' folders, on one shortest loop. The last imports the first."""
    edges: tuple[Edge, ...]
    """The import that leads from each member to the next."""
    size: int
    """How many files or packages can all reach one another, those on this loop included."""
    of_packages: bool = False


def cycles(corpus: Corpus, edges: Iterable[Edge]) -> list[Cycle]:
    """Returns one loop for each group of files or packages that need one another at run time.

    Type-only, deferred and declared edges do not count, and neither do languages that cannot have
    a cycle. The largest group comes first. Pass only the edges of the files that matter.
    """
    files: _Graph = defaultdict(dict)
    packages: _Graph = defaultdict(dict)
    for edge in edges:
        source, target = corpus.documents[edge.source], corpus.documents[edge.target]
        among = import_settings().get(language_of(source) or "", {}).get("cycles")
        if edge.type_only or edge.deferred or edge.declared:
            continue
        if among == "files" and not edge.implicit:
            files[edge.source][edge.target] = edge
        elif among == "packages" and _joins_packages(source, target) and _is_used(edge, source):
            packages[parent(edge.source)].setdefault(parent(edge.target), edge)
    # Telling whether TypeScript keeps an import takes a whole parse, so only suspects get one.
    loaded = {
        file: {
            target: edge
            for target, edge in files[file].items()
            if target in group
            and not is_erased(corpus.documents[file], edge.line, corpus.documents[target])
        }
        for group in list(_groups(files))
        for file in group
    }
    found = [
        _shortest_loop(graph, group, graph is packages)
        for graph in (loaded, packages)
        for group in _groups(graph)
    ]
    return sorted(found, key=lambda cycle: (-cycle.size, cycle.members))


def _joins_packages(source: Document, target: Document) -> bool:
    """A folder stands for a package only if it is named after it. Tests are in no package."""
    return parent(source.path) != parent(target.path) and all(
        role_of(document) != "tests" and _is_in_its_folder(document)
        for document in (source, target)
    )


def _is_used(edge: Edge, source: Document) -> bool:
    """An import that serves only a doc comment leaves no trace in the compiled class."""
    found = mentions(source)
    imported = [m for m in found if m.line == edge.line and m.kind == "import"]
    names = {(each.names or split(each.text))[-1] for each in imported}
    uses = (each for each in found if each.kind.startswith("use"))
    return not names or any(use.text.partition(".")[0] in names for use in uses)


def _is_in_its_folder(document: Document) -> bool:
    package = next((found.scope[0] for found in mentions(document) if found.scope), "")
    return bool(package) and package.rpartition(".")[2] == parent(document.path).rpartition("/")[2]


def _groups(graph: _Graph) -> Iterator[set[str]]:
    """Yields each strongly connected component of several members, by Kosaraju's algorithm."""
    finished, seen = [], set()
    importers = defaultdict(list)
    pending = [(member, False) for member in graph]
    while pending:
        member, is_done = pending.pop()
        if is_done:
            finished.append(member)
        elif member not in seen:
            seen.add(member)
            pending.append((member, True))
            for target in graph.get(member, ()):
                importers[target].append(member)
                pending.append((target, False))
    for start in reversed(finished):
        group, reached = set(), [start]
        while reached:
            if (member := reached.pop()) in seen:
                seen.remove(member)
                group.add(member)
                reached += importers[member]
        if len(group) > 1:
            yield group


def _shortest_loop(graph: _Graph, group: set[str], of_packages: bool) -> Cycle:
    """Prefers two members that import each other, and else starts from the first by name."""
    mutual = (a for a in group for b in graph[a] if a in graph.get(b, ()))
    start = min(mutual, default=min(group))
    before: dict[str, str] = {}
    pending = deque([start])
    while start not in before:
        member = pending.popleft()
        for target in sorted(graph[member].keys() & group):
            if target not in before:
                before[target] = member
                pending.append(target)
    members = [before[start]]
    while members[-1] != start:
        members.append(before[members[-1]])
    members.reverse()
    steps = zip(members, [*members[1:], start], strict=True)
    return Cycle(tuple(members), tuple(graph[a][b] for a, b in steps), len(group), of_packages)
