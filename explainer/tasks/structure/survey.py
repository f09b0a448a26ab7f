"""What code can say of a folder: its parts, where it starts, its commands and what to read."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.index.languages import GRAPHED, language_of
from explainer.index.roles import Role, role_of
from explainer.index.symbols import Symbol, symbols
from explainer.render import diagram
from explainer.render.text import some
from explainer.tasks.base import Draft, Inquiry
from explainer.tasks.structure import Structure, parts, purpose, stale
from explainer.tasks.structure.cited import opening
from explainer.tasks.structure.commands import commands
from explainer.tasks.structure.entries import Entry, entry_points
from explainer.tasks.structure.ranking import central_files
from explainer.tasks.structure.sections import StructureSections

_READING_ORDER = 6
_MOST_STALE = 20
_DOCUMENTS_FOLDER = 15  # times as many documents as source files


@dataclass(frozen=True)
class Survey:
    inquiry: Inquiry[Structure]
    draft: Draft
    sections: StructureSections
    roles: dict[str, Role]
    parts: list[parts.Part]
    central: list[str]
    """The source files, the most telling first."""
    starts: list[Entry]


def survey(inquiry: Inquiry[Structure]) -> Survey:
    corpus, sections = inquiry.corpus, StructureSections()
    draft = Draft(corpus, sections=sections)
    draft.unread_reason = "surveyed by code; the agent did not open it"
    roles = {path: role_of(document) for path, document in corpus.documents.items()}
    counts = Counter(roles.values())
    is_code = counts["source"] * _DOCUMENTS_FOLDER > counts["docs"]
    main: Role = "source" if is_code else "docs" if counts["docs"] else counts.most_common(1)[0][0]
    graph = inquiry.workspace.edges(inquiry.context)
    divided = parts.divide(roles, main, inquiry.request.depth)
    parts.connect(divided, graph, roles)
    central = central_files(corpus, divided, graph, roles)
    found = Survey(inquiry, draft, sections, roles, divided, central, entry_points(corpus, roles))
    languages = Counter(language_of(corpus.documents[path]) or "" for path in central)
    sections["summary"] = {
        "main_role": main,
        "languages": dict(languages.most_common()),
        "roles": dict(counts.most_common()),
        "no_graph": [name for name, _ in languages.most_common() if name not in GRAPHED],
    }
    if says := purpose.of_folder(corpus, ""):
        draft.add("project", says.text, "stated", says.citation)
    for what, places in found.starts:
        draft.add(
            "entry", f"It starts in {places[0].path} ({what}).", "computed", *places, what=what
        )
    sections["parts"] = _describe_parts(found)
    for kind in ("build", "test"):
        for run, at in commands(corpus, kind):
            draft.add(kind, f"To {kind} it, run: {run}", "computed", at, command=run)
    _add_reading_order(found, main, Counter(e.target for e in graph if roles[e.source] == "source"))
    for path, at in islice(stale.stale_paths(corpus, roles), _MOST_STALE):
        draft.add(
            "stale", f"{at.path} names {path}, which does not exist.", "computed", at, path=path
        )
    sections["diagram"] = diagram.mermaid(sections["parts"])
    sections["graph"] = {
        "edges": [{"from": e.source, "to": e.target, "line": e.line} for e in graph]
    }
    return found


def definitions(document: Document) -> list[Symbol]:
    """Leaves out a module of tests, such as Rust keeps at the end of a source file."""
    found = symbols(document)
    tests = [range(s.line, s.end + 1) for s in found if s.name in ("test", "tests")]
    return [symbol for symbol in found if not any(symbol.line in lines for lines in tests)]


def _describe_parts(survey: Survey) -> list[diagram.Part]:
    draft, corpus = survey.draft, survey.draft.corpus
    names = parts.short_names([part.path for part in survey.parts])
    rank = {path: place for place, path in enumerate(survey.central)}
    rows: list[diagram.Part] = []
    for part in survey.parts:
        if not part.is_folder:
            says = purpose.of_file(corpus.documents[part.path])
        else:
            says = purpose.of_folder(corpus, part.path) if part.path else None
        path = part.path or "./"
        part.files.sort(key=lambda file: rank.get(file, len(rank)))
        openings = filter(None, (opening(corpus.documents[file]) for file in part.files))
        at = says.citation if says else next(openings, None)
        text = f"{path}: {says.text}" if says else f"{path} is undescribed ({part.role})."
        holds = at and draft.add("part", text, "stated" if says else "computed", at, path=path)
        rows.append(
            {
                "path": path,
                "name": names[part.path],
                "role": part.role,
                "files": len(part.files),
                "says": says.text if says and holds else None,
                "uses": {used.path or "./": len(imports) for used, imports in part.uses.items()},
            }
        )
    for members, loop in parts.cycles(survey.parts):
        text = f"{some([names[m.path] for m in members], 6)} import one another."
        imports = (Citation.of(corpus.documents[edge.source], edge.line) for edge in loop)
        draft.add("cycle", text, "computed", *imports, parts=[m.path or "./" for m in members])
    tops = Counter(f.path[: f.path.find("/") + 1] for f in corpus.left_out if f.path[-1] != "/")
    return (
        rows
        + [  # top-level folders with no text in them, such as one of pictures
            {
                "path": top,
                "name": top[:-1],
                "files": files,
                "role": "data",
                "says": None,
                "uses": {},
            }
            for top, files in tops.items()
            if top and top not in corpus.folders
        ]
    )


def _add_reading_order(survey: Survey, main_role: Role, importers: Counter[str]) -> None:
    corpus = survey.draft.corpus
    guides = stale.guides(corpus, survey.roles)
    top = [d for d in guides if "/" not in d.path.removeprefix("docs/") and d.name[0] in "RrAa"]
    order = {d.path: "the overview" for d in top[:2] if not d.name.lower().startswith("agents")}
    starts = {e.citations[0].path: e.citations[0] for e in survey.starts[: main_role == "source"]}
    order |= dict.fromkeys(starts, "where it starts")
    if main_role == "source":
        later = dict.fromkeys(survey.central[:_READING_ORDER], "a central file")
        if not any(part.uses for part in survey.parts):
            later = dict.fromkeys(later, "a large file")
    else:
        largest = sorted(survey.parts, key=lambda part: -len(part.files))
        firsts = (purpose.readmes(corpus, part.path)[:1] for part in largest if part.is_folder)
        later = {d.path: "opens a large part" for found in firsts for d in found}
    for path, why in later.items():
        order.setdefault(path, why)
    for path, why in islice(order.items(), _READING_ORDER):
        document = corpus.documents[path]
        defined = max(definitions(document), key=lambda s: s.end - s.line, default=None)
        at = Citation.of(document, defined.line) if defined else opening(document)
        if at := starts.get(path) or at:
            survey.draft.add("read", f"Read {path}: {why}.", "computed", at, why=why)
