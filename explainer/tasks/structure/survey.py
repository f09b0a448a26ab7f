"""Works out what code can say of a folder, as a value that knows nothing of reports."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from explainer.corpus.document import Corpus
from explainer.index.graph import Cycle, Edge, cycles
from explainer.index.roles import Role
from explainer.tasks.structure import descriptions, flat_package, parts
from explainer.tasks.structure.cited import Cited, folders_above
from explainer.tasks.structure.commands import Command, commands
from explainer.tasks.structure.entries import Entry, entry_points
from explainer.tasks.structure.project import Project
from explainer.tasks.structure.ranking import Definition, most_used, ranked_files
from explainer.tasks.structure.reading import Step, reading_order
from explainer.tasks.structure.routes import Route, routes
from explainer.tasks.structure.stale import stale_paths

_MOST_STALE = 20
_MOST_CYCLES = 20
_FILES_FOR_ONE_NAME = 10


@dataclass(frozen=True)
class Part:
    path: str
    """A folder ending in `/`, `./` for the files at the top, or one file."""
    name: str
    """The shortest ending of its path that no other part has."""
    role: Role
    files: list[str]
    """The most telling come first. Those of a part further down are not among them."""
    description: Cited | None
    definitions: list[Definition]
    """The most used ones, for a source part with no description. `most_used` gives any part's."""
    uses: dict[str, parts.Use]
    """By the path of each part that it imports from, the most imported first."""
    is_aside: bool
    """It is tooling, or a mixture, so a report names it and says no more."""


@dataclass(frozen=True)
class Survey:
    project: Project
    edges: Sequence[Edge]
    """The import graph as it was given. The project's own may be finer."""
    description: Cited | None
    entries: list[Entry]
    commands: list[Command]
    routes: list[Route]
    parts: list[Part]
    ranked_files: list[str]
    """The source files, the most telling first."""
    reading_order: list[Step]
    cycles: list[Cycle]
    stale: list[Cited]


def survey(corpus: Corpus, edges: Sequence[Edge], depth: int | None = None) -> Survey:
    project = Project(corpus, flat_package.linked(corpus, edges))
    divided = parts.divide(project, depth)
    entries = entry_points(project)
    ranked = ranked_files(project, divided.values(), entries[0].stack if entries else None)
    roles = project.roles
    own = (edge for edge in edges if roles[edge.source] == roles[edge.target] == "source")
    return Survey(
        project=project,
        edges=edges,
        description=descriptions.of_project(project),
        entries=entries,
        commands=commands(project, entries),
        routes=routes(project, entries),
        parts=_parts(project, divided, ranked, entries),
        ranked_files=ranked,
        reading_order=reading_order(project, entries, ranked, divided),
        cycles=cycles(corpus, own)[:_MOST_CYCLES],
        stale=list(islice(stale_paths(corpus, roles), _MOST_STALE)),
    )


def _parts(
    project: Project, divided: dict[str, list[str]], ranked: list[str], entries: list[Entry]
) -> list[Part]:
    names, described = parts.short_names(list(divided)), _descriptions(project, divided)
    rank = {path: place for place, path in enumerate(ranked)}
    roles = {path: parts.role_of_part(project, path, files) for path, files in divided.items()}
    starts = {entry.path for entry in entries}
    opened = {
        folder for path in filter(None, divided) for folder in folders_above(path.rstrip("/"))
    }
    found = []
    for path, uses in parts.uses(project, divided, roles).items():
        files = sorted(divided[path], key=lambda file: (rank.get(file, len(rank)), file))
        description, role = described.get(path), roles[path]
        defined = (
            _definitions(project, files, path in opened)
            if role == "source" and not description
            else []
        )
        if role == "source":
            is_described = bool(description or defined)
            is_aside = starts.isdisjoint(files) and parts.is_tooling(
                project, path, files, is_described
            )
        else:
            is_aside = role != project.main_role and parts.is_mixed(project, path, files, role)
        found.append(
            Part(
                path=path or "./",
                name=names[path],
                role=role,
                files=files,
                description=description,
                definitions=defined,
                uses={used or "./": use for used, use in uses.items()},
                is_aside=is_aside,
            )
        )
    return found


def _definitions(project: Project, files: list[str], is_rest: bool) -> list[Definition]:
    """One name does not describe a large part, nor do little-used ones the rest of a folder."""
    found = most_used(project, files)
    if is_rest:
        found = [definition for definition in found if definition.is_shared]
    is_large = sum(project.roles[file] == "source" for file in files) > _FILES_FOR_ONE_NAME
    return [] if is_large and len(found) == 1 else found


def _descriptions(project: Project, paths: Iterable[str]) -> dict[str, Cited]:
    """Leaves a sentence that several parts share to the one that holds the others, if any does."""
    corpus = project.corpus
    sharing: dict[str, dict[str, Cited]] = defaultdict(dict)
    for path in filter(None, paths):
        if parts.is_folder(path):
            found = descriptions.of_folder(corpus, path)
        else:
            found = descriptions.of_file(corpus.documents[path])
        if found and (
            project.main_role != "source" or descriptions.fits_part(project, path, found.text)
        ):
            sharing[found.text][path] = found
    return {
        path: found
        for same in sharing.values()
        for path, found in same.items()
        if all(other.startswith(path) for other in same)
    }
