"""Turns a survey into a report's claims and sections."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from explainer.evidence.quotes import Citation
from explainer.index.graph import Cycle, cut_short
from explainer.index.languages import GRAPHED, language_of
from explainer.render import diagram
from explainer.render.text import some
from explainer.tasks.base import Draft
from explainer.tasks.structure.cited import folder_of, opening, pattern
from explainer.tasks.structure.routes import Route
from explainer.tasks.structure.sections import Import, StructureSections, Summary, drawn
from explainer.tasks.structure.survey import Part, Survey

_MOST_ROUTES = 300
_MOST_LOOP = 6  # files that a cycle's claim names


def draft_of(survey: Survey) -> Draft:
    sections = StructureSections(summary=_summary(survey))
    draft = Draft(survey.project.corpus, sections=sections)
    draft.unread_reason = "surveyed by code; the agent did not open it"
    if about := survey.description:
        draft.add("project", about.text, "stated", about.citation)
    for entry in survey.entries:
        text = f"It starts in {entry.path} ({entry.what})."
        draft.add("entry", text, "computed", *entry.citations, what=entry.what)
    sections["parts"] = [*(_add_part(draft, part) for part in survey.parts), *_textless(survey)]
    for cycle in survey.cycles:
        _add_cycle(draft, survey, cycle)
    for command in survey.commands:
        shown = f"{command.text} (in {command.folder})" if command.folder else command.text
        text = f"To {'start' if command.kind == 'run' else command.kind} it, run: {shown}"
        draft.add(command.kind, text, "computed", command.citation, command=shown)
    for route in (listed := _listed(survey.routes)):
        text = f"{route.citation.path} declares {route.label}."
        draft.add("route", text, "computed", route.citation, method=route.method, name=route.name)
    for why, at in survey.reading_order:
        draft.add("read", f"Read {at.path}: {why}.", "computed", at, why=why)
    for path, at in survey.stale:
        text = f"{at.path} names {path}, which does not exist."
        draft.add("stale", text, "computed", at, path=path)
    if len(listed) < len(survey.routes):
        draft.notes.append(f"{len(listed)} of {len(survey.routes):,} routes are listed.")
    if cut := cut_short(draft.corpus):
        draft.notes.append(f"Too large to parse whole, so imports may be missing: {some(cut)}.")
    sections["diagram"] = diagram.mermaid(drawn(sections["parts"], sections["summary"]))
    sections["graph"] = {"edges": list(_edges(survey))}
    return draft


def _summary(survey: Survey) -> Summary:
    project = survey.project
    languages = Counter(language_of(document) or "" for document in project.sources)
    if "C++" in languages and not any(document.suffix == ".c" for document in project.sources):
        languages["C++"] += languages.pop("C", 0)  # headers that either language could read
    return {
        "main_role": project.main_role,
        "languages": dict(languages.most_common()),
        "roles": dict(Counter(project.roles.values()).most_common()),
        "no_graph": [name for name, _ in languages.most_common() if name not in GRAPHED],
        "aside": [part.path for part in survey.parts if part.is_aside],
    }


def _add_part(draft: Draft, part: Part) -> diagram.Part:
    path, says, names = part.path, None, [definition.name for definition in part.definitions]
    if part.description:
        text, at = part.description
        says = text if draft.add("part", f"{path}: {text}", "stated", at, path=path) else None
    elif names:
        places = (definition.citation for definition in part.definitions)
        draft.add("part", f"{path} defines {', '.join(names)}.", "computed", *places, path=path)
    elif first := next(
        filter(None, (opening(draft.corpus.documents[f]) for f in part.files)), None
    ):
        draft.add("part", f"{path} is undescribed ({part.role}).", "computed", first, path=path)
    row: diagram.Part = {
        "path": path,
        "name": part.name,
        "role": part.role,
        "files": len(part.files),
        "says": says,
        "uses": {used: use.statements for used, use in part.uses.items()},
    }
    if names:
        row["defines"] = names
    if type_only := [used for used, use in part.uses.items() if use.type_only]:
        row["type_only"] = type_only
    return row


def _textless(survey: Survey) -> Iterator[diagram.Part]:
    """Yields the top-level folders that hold no text, such as one of pictures."""
    corpus = survey.project.corpus
    tops = Counter(f.path[: f.path.find("/") + 1] for f in corpus.left_out if f.path[-1] != "/")
    for top, n in tops.items():
        if top and top not in corpus.folders:
            yield {
                "path": top,
                "name": top[:-1],
                "files": n,
                "role": "data",
                "says": None,
                "uses": {},
            }


def _add_cycle(draft: Draft, survey: Survey, cycle: Cycle) -> None:
    members = list(cycle.members)
    shared = folder_of(posixpath.commonprefix(members))
    names = [member.removeprefix(shared) or "." for member in members]
    loop = names if len(names) <= _MOST_LOOP else [*names[: _MOST_LOOP - 1], "…"]
    text = f"Import cycle: {' → '.join([*loop, names[0]])}" + f" in {shared}" * bool(shared)
    if cycle.size > len(members):
        units = "packages" if cycle.of_packages else "files"
        text += f", among {cycle.size} {units} that all reach one another"
    files = {edge.source for edge in cycle.edges}
    within = [part.path for part in survey.parts if not files.isdisjoint(part.files)]
    imports = (Citation.of(draft.corpus.documents[edge.source], edge.line) for edge in cycle.edges)
    draft.add("cycle", text + ".", "computed", *imports, parts=within, members=members)


def _listed(routes: list[Route]) -> list[Route]:
    """Puts first the files that declare the most, and in each the routes that read plainly."""
    counts = Counter(route.citation.path for route in routes)
    is_unclear = pattern(r"[…(]").search
    order = sorted(
        routes, key=lambda r: (-counts[r.citation.path], r.citation.path, bool(is_unclear(r.name)))
    )
    # A file's later commands are often those of its first, so each file's first comes before them.
    places = defaultdict[str, Iterator[int]](count)
    commands = [route for route in order if route.method == "command"]
    commands.sort(key=lambda route: next(places[route.citation.path]))
    return [r for r in order if r.method != "command"][:_MOST_ROUTES] + commands[:_MOST_ROUTES]


def _edges(survey: Survey) -> Iterator[Import]:
    for edge in survey.edges:
        row: Import = {"from": edge.source, "to": edge.target, "line": edge.line}
        if edge.type_only:
            row["type_only"] = True
        if edge.deferred:
            row["deferred"] = True
        if edge.declared:
            row["declared"] = True
        yield row
