"""How a folder is organised: code surveys it, and the agent says what code cannot."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from explainer.agent.job import Job, Reading
from explainer.agent.templates import built_in
from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.index.graph import edges
from explainer.index.languages import GRAPHED, language_of
from explainer.index.roles import Role, role_of
from explainer.index.symbols import Symbol, symbols
from explainer.model.request import Structure
from explainer.render import diagram
from explainer.render.text import some
from explainer.tasks import prompt_context
from explainer.tasks.base import Task
from explainer.tasks.structure import parts, purpose, stale
from explainer.tasks.structure.cited import opening
from explainer.tasks.structure.commands import commands
from explainer.tasks.structure.entries import entry_points
from explainer.tasks.structure.ranking import central_files

_READING_ORDER = 6
_MOST_STALE = 20
_README_LINES = 50
_ENTRY_LINES = 60
_SYMBOLS_PER_FILE = 6
_DOCUMENTS_FOLDER = 15  # times as many documents as source files


class StructureTask(Task[Structure]):
    unread_reason = "surveyed by code; the agent did not open it"

    def survey(self) -> None:
        corpus, details = self.corpus, self.report.details
        self._roles = roles = {path: role_of(d) for path, d in corpus.documents.items()}
        counts = Counter(roles.values())
        is_code = counts["source"] * _DOCUMENTS_FOLDER > counts["docs"]
        main_role: Role = (
            "source" if is_code else "docs" if counts["docs"] else counts.most_common(1)[0][0]
        )
        graph = edges(corpus, self.context)
        self._parts = parts.divide(roles, main_role, self.request.depth)
        parts.connect(self._parts, graph, roles)
        self._central = central_files(corpus, self._parts, graph, roles)
        languages = Counter(language_of(corpus.documents[path]) or "" for path in self._central)
        details["summary"] = {
            "main_role": main_role,
            "languages": dict(languages.most_common()),
            "roles": dict(counts.most_common()),
            "no_graph": [name for name, _ in languages.most_common() if name not in GRAPHED],
        }
        if says := purpose.of_folder(corpus, ""):
            self.add("project", says.text, "stated", says.citation)
        self._starts = entry_points(corpus, roles)
        for what, citations in self._starts:
            self.add(
                "entry",
                f"It starts in {citations[0].path} ({what}).",
                "computed",
                *citations,
                what=what,
            )
        details["parts"] = self._describe_parts()
        for kind in ("build", "test"):
            for run, at in commands(corpus, kind):
                self.add(kind, f"To {kind} it, run: {run}", "computed", at, command=run)
        self._add_reading_order(main_role)
        for path, at in islice(stale.stale_paths(corpus, roles), _MOST_STALE):
            self.add(
                "stale", f"{at.path} names {path}, which does not exist.", "computed", at, path=path
            )
        details["diagram"] = diagram.mermaid(details["parts"])
        details["graph"] = {
            "edges": [{"from": e.source, "to": e.target, "line": e.line} for e in graph]
        }

    def _describe_parts(self) -> list[dict[str, Any]]:
        documents = self.corpus.documents
        names = parts.short_names([part.path for part in self._parts])
        rank = {path: place for place, path in enumerate(self._central)}
        rows = []
        for part in self._parts:
            if not part.is_folder:
                says = purpose.of_file(documents[part.path])
            else:
                says = purpose.of_folder(self.corpus, part.path) if part.path else None
            path = part.path or "./"
            part.files.sort(key=lambda file: rank.get(file, len(rank)))
            at = (
                says.citation
                if says
                else next(filter(None, (opening(documents[f]) for f in part.files)), None)
            )
            text = f"{path}: {says.text}" if says else f"{path} is undescribed ({part.role})."
            claim = at and self.add("part", text, "stated" if says else "computed", at, path=path)
            rows.append(
                {
                    "path": path,
                    "name": names[part.path],
                    "role": part.role,
                    "files": len(part.files),
                    "says": says.text if says and claim else None,
                    "uses": {
                        used.path or "./": len(imports) for used, imports in part.uses.items()
                    },
                }
            )
        for members, loop in parts.cycles(self._parts):
            text = f"{some([names[m.path] for m in members], 6)} import one another."
            at_imports = (Citation.of(documents[edge.source], edge.line) for edge in loop)
            self.add(
                "cycle", text, "computed", *at_imports, parts=[m.path or "./" for m in members]
            )
        return rows + self._unreadable_parts()

    def _unreadable_parts(self) -> list[dict[str, Any]]:
        """Top-level folders with no text in them, such as one of pictures."""
        tops = Counter(
            f.path[: f.path.find("/") + 1] for f in self.corpus.left_out if f.path[-1] != "/"
        )
        blank: dict[str, Any] = {"role": "data", "says": None, "uses": {}}
        return [
            {"path": top, "name": top[:-1], "files": count} | blank
            for top, count in tops.items()
            if top and top not in self.corpus.folders
        ]

    def _add_reading_order(self, main_role: Role) -> None:
        guides = stale.guides(self.corpus, self._roles)
        top = [d for d in guides if "/" not in d.path.removeprefix("docs/") and d.name[0] in "RrAa"]
        order = {d.path: "the overview" for d in top[:2] if not d.name.lower().startswith("agents")}
        starts = {
            entry.citations[0].path: entry.citations[0]
            for entry in self._starts[: main_role == "source"]
        }
        order |= dict.fromkeys(starts, "where it starts")
        if main_role == "source":
            later = dict.fromkeys(self._central[:_READING_ORDER], "a central file")
            if not any(part.uses for part in self._parts):
                later = dict.fromkeys(later, "a large file")
        else:
            largest = sorted(self._parts, key=lambda part: -len(part.files))
            firsts = (purpose.readmes(self.corpus, p.path)[:1] for p in largest if p.is_folder)
            later = {d.path: "opens a large part" for found in firsts for d in found}
        for path, why in later.items():
            order.setdefault(path, why)
        for path, why in islice(order.items(), _READING_ORDER):
            document = self.corpus.documents[path]
            defined = max(_definitions(document), key=lambda s: s.end - s.line, default=None)
            at = starts.get(path) or (
                Citation.of(document, defined.line) if defined else opening(document)
            )
            if at:
                self.add("read", f"Read {path}: {why}.", "computed", at, why=why)

    def offline(self) -> None:
        self.reading.whole.update(self.corpus.documents)
        self.report.notes.append(
            "No model was used, so nothing says what undescribed parts do or how parts interact."
        )

    def jobs(self) -> list[Job]:
        shown, template, tokens = Reading(), built_in("structure"), self.survey_tokens
        examples = {
            part.path or "./": f" such as {prompt_context.quoted(', '.join(part.files[:2]))}"
            for part in self._parts
            if part.is_folder
        }
        facts = [
            f"{prompt_context.quoted(row['path'])} {row['role']}, {row['files']} files"
            + examples.get(row["path"], "")
            + (f", uses {some(list(row['uses']), 6)}" if row["uses"] else "")
            for row in self.report.details["parts"]
        ]
        found = (c for c in self.report.claims if c.fields["kind"] != "part" or c.basis == "stated")
        claims = [
            f"{prompt_context.quoted(claim.text)} {claim.sources[0].place}" for claim in found
        ]
        survey = prompt_context.section(
            "survey", facts + prompt_context.fitted(claims, tokens // 5)
        )
        text = prompt_context.whole(self.corpus, tokens, shown) or "\n".join(
            prompt_context.fitted_excerpts(self._outlines(), tokens * 2 // 3, shown)
        )
        prompt = self.prompt(f"{survey}\n{text}", template.fill())
        return [Job(prompt=prompt, label="Reading the survey", fields=template.fields, shown=shown)]

    def _outlines(self) -> Iterator[prompt_context.Excerpt]:
        """The README's start, the entry point, then the main definitions of the central files."""
        for readme in purpose.readmes(self.corpus, "")[:1]:
            yield (
                readme,
                [n for n, x in enumerate(readme.lines[:_README_LINES], 1) if "![" not in x],
            )
        for entry in self._starts[:2]:
            document, first = (
                self.corpus.documents[entry.citations[0].path],
                entry.citations[0].line,
            )
            yield document, prompt_context.all_lines(document)[(first or 1) - 1 :][:_ENTRY_LINES]
        for path in self._central:
            document = self.corpus.documents[path]
            longest = sorted(
                _definitions(document), key=lambda s: (not s.top_level, s.line - s.end)
            )
            lines = {symbol.line for symbol in longest[:_SYMBOLS_PER_FILE]}
            if (says := purpose.of_file(document)) and (first := says.citation.line):
                lines.update(range(first, first + says.citation.quote.count("\n") + 1))
            if lines:
                yield document, sorted(lines)


def _definitions(document: Document) -> list[Symbol]:
    """Without a module of tests, such as Rust keeps at the end of a source file."""
    found = symbols(document)
    tests = [range(s.line, s.end + 1) for s in found if s.name in ("test", "tests")]
    return [symbol for symbol in found if not any(symbol.line in lines for lines in tests)]
