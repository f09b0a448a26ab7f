"""Works out what code can say of a codebase, and what of an earlier guide still holds."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from explainer.corpus.document import Document
from explainer.errors import ExplainerError
from explainer.index.references import CodeIndex
from explainer.index.symbols import symbols
from explainer.model.report import Claim, Dropped, Report, short_hash
from explainer.tasks.base import Draft, Inquiry
from explainer.tasks.guide import JOURNAL, Guide, site
from explainer.tasks.guide.outline import Codebase, Topic
from explainer.tasks.guide.view import GuideView
from explainer.tasks.moved import SourceFinder
from explainer.tasks.registry import load_report
from explainer.tasks.structure import claims as structure_claims
from explainer.tasks.structure import survey as structure


@dataclass(frozen=True)
class Written:
    """A page's earlier prose, at today's lines."""

    claims: list[Claim]
    lost: list[Dropped]
    written_from: str | None


@dataclass(frozen=True)
class Survey:
    inquiry: Inquiry[Guide]
    structure: structure.Survey
    codebase: Codebase
    index: CodeIndex
    earlier: Report | None = None
    written: dict[str, Written] = field(default_factory=dict)
    """By file."""

    @cached_property
    def facts(self) -> Draft:
        """Holds what `structure` would report."""
        return structure_claims.draft_of(self.structure)

    @cached_property
    def earlier_outline(self) -> tuple[list[Topic], str] | None:
        """Holds the earlier pages, and what they were asked for, if a model outlined them."""
        sections = GuideView(self.earlier).sections if self.earlier else {}
        if "guide" in sections and (asked := sections["guide"]["outlined_for"]):
            return self.codebase.continued(sections.get("pages", [])), asked
        return None

    @property
    def asked(self) -> str:
        settings = self.inquiry.settings
        return short_hash(settings.instruction or "", settings.language or "")

    def files_of(self, topic: Topic) -> list[Document]:
        """Returns a page's source files, the most telling first."""
        project, parts = self.structure.project, self.codebase.parts
        own = set(topic.sources) or {file for path in topic.parts for file in parts[path].files}
        ranked = dict.fromkeys([*self.structure.ranked_files, *sorted(own)])
        paths = (p for p in ranked if p in own and project.roles[p] == project.main_role)
        return [project.corpus.documents[path] for path in paths]

    def is_current(self, topic: Topic) -> bool:
        old = self.written.get(topic.file)
        return bool(old and not old.lost and old.written_from == self.digest(topic, old.claims))

    def digest(self, topic: Topic, claims: Sequence[Claim]) -> str:
        """Covers what a page's prose depends on beside its quotes, and nothing that merely moves.

        A part's page depends on its files, their imports, and the functions that it cites in them.
        """
        files = set[str]()
        if topic.kind == "part":
            files = {document.path for document in self.files_of(topic)}
        edges = (
            f"{e.source} {e.target}" for e in self.structure.project.edges if e.source in files
        )
        parts = sorted(self.codebase.parts) if topic.kind == "overview" else []
        return short_hash(
            self.asked, *parts, *sorted(files), *edges, *self._functions(claims, files)
        )

    def _functions(self, claims: Iterable[Claim], files: set[str]) -> list[str]:
        found = set()
        for source in (s for claim in claims for s in claim.sources if s.path in files):
            document = self.inquiry.corpus.documents[source.path]
            for symbol in symbols(document):
                if (
                    symbol.kind in ("function", "method")
                    and symbol.line <= source.start <= symbol.end
                ):
                    found.add(
                        " ".join("\n".join(document.lines[symbol.line - 1 : symbol.end]).split())
                    )
        return sorted(found)


def survey(inquiry: Inquiry[Guide]) -> Survey:
    corpus, output = inquiry.corpus, inquiry.request.output
    if output:
        site.require_usable(output, corpus.root)
    found = structure.survey(corpus, inquiry.workspace.edges(inquiry.context))
    project = found.project
    parts = {part.path: part for part in found.parts if part.role == project.main_role}
    sizes = {
        path: sum(len(corpus.documents[file].text) for file in part.files)
        for path, part in parts.items()
    }
    codebase = Codebase(corpus.root.name, parts, sizes)
    fresh = Survey(inquiry, found, codebase, CodeIndex(corpus, inquiry.context))
    if not (output and os.path.exists(output / JOURNAL)):
        return fresh
    earlier = _open(output / JOURNAL)
    return replace(fresh, earlier=earlier, written=_written(earlier, inquiry))


def _open(file: Path) -> Report:
    report = load_report(file)
    if report.task != Guide.name:
        raise ExplainerError(f"{file} is not a guide's. Move it away, or name another folder.")
    return report


def _written(earlier: Report, inquiry: Inquiry[Guide]) -> dict[str, Written]:
    finder, view, found = SourceFinder(earlier, inquiry.corpus), GuideView(earlier), {}
    for page in view.sections.get("pages", []):
        inquiry.context.check()
        kept, lost = [], []
        prose = (section for section in page["sections"] if section["style"] == "prose")
        for claim in (claim for section in prose for claim in view.claims_of(section)):
            sources = list(map(finder.find, claim.sources))
            if None in sources:
                place = claim.sources[sources.index(None)].place
                reason = f"{page['file']} cited {place}, which has changed"
                lost.append(Dropped(text=claim.text, reason=reason))
            else:
                kept.append(replace(claim, sources=list(filter(None, sources))))
        found[page["file"]] = Written(kept, lost, page["written_from"])
    return found
