"""Chooses the files that a newcomer should read first, each with a reason that is true of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from explainer.evidence.quotes import Citation
from explainer.index.languages import language_of
from explainer.render.text import count
from explainer.runtime.resources import table
from explainer.tasks.structure import descriptions, parts
from explainer.tasks.structure.cited import folder_of, named, opening, pattern
from explainer.tasks.structure.entries import Entry
from explainer.tasks.structure.project import Project, is_side
from explainer.tasks.structure.ranking import main_definition

_MOST = 6
_LARGE_PROJECT = 60  # source files
_LEAST_IMPORTERS = 3  # in a large project


class Step(NamedTuple):
    why: str
    citation: Citation


def reading_order(
    project: Project,
    entries: Sequence[Entry],
    ranked: Sequence[str],
    divided: Mapping[str, Sequence[str]],
) -> list[Step]:
    steps: dict[str, Step] = {}
    later = (
        _imported(project, ranked) if project.main_role == "source" else _indexes(project, divided)
    )
    for source in (_openers(project, entries), later):
        while len(steps) < _MOST and (step := next(source, None)):
            steps.setdefault(step.citation.path, step)
    return list(steps.values())


def _openers(project: Project, entries: Sequence[Entry]) -> Iterator[Step]:
    corpus = project.corpus
    overviews = descriptions.readmes(corpus, "") or descriptions.readmes(corpus, "docs/")
    designs = named(
        corpus, "ARCHITECTURE.* [Aa]rchitecture.* doc*/ARCHITECTURE.* doc*/architecture.*"
    )
    for why, found in (("the overview", overviews), ("the architecture", designs)):
        document = next((d for d in found if d.is_prose), None)
        if document and (at := opening(document)):
            yield Step(why, at)
    for entry in entries[: project.main_role == "source"]:
        why = "the library's entry point" if entry.kind == "library" else "where it starts"
        yield Step(why, entry.citations[0])


def _imported(project: Project, ranked: Sequence[str]) -> Iterator[Step]:
    layout, folders = table("structure/layout"), set[str]()
    is_for_tests = pattern(table("structure/origins")["test_folders"]).search
    least = 1 if len(ranked) < _LARGE_PROJECT else _LEAST_IMPORTERS
    for path in ranked:
        document, importers = project.corpus.documents[path], project.importers.get(path, [])
        if is_side(path) or is_for_tests(document.name):
            continue
        if sum(project.roles[other] == "source" for other in importers) < least:
            continue
        verb = layout["imported"].get(language_of(document), layout["imported"][""])
        if project.is_linked_by_folder(path):
            verb = layout["folder_imports"][document.suffix]
            if (folder := folder_of(path)) in folders:
                continue
            folders.add(folder)
            importers = [other for other in importers if folder_of(other) != folder]
            names = (folder[:-1].rpartition("/")[2], "main")
            heads = (project.corpus.documents.get(folder + n + document.suffix) for n in names)
            document = next(filter(None, heads), document)
        if importers and (at := main_definition(project, document)):
            yield Step(f"{verb} {count(len(importers), 'file')}", at)


def _indexes(project: Project, divided: Mapping[str, Sequence[str]]) -> Iterator[Step]:
    for path in sorted(filter(parts.is_folder, divided), key=lambda path: -len(divided[path])):
        for readme in descriptions.readmes(project.corpus, path)[:1]:
            if at := opening(readme):
                yield Step(f"introduces {path or 'the folder'}", at)
