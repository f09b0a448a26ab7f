"""Works out what code can say of a codebase, and what of an earlier guide still holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from explainer.corpus.document import Document
from explainer.index.graph import edges
from explainer.index.references import CodeIndex
from explainer.index.symbols import symbols
from explainer.model.report import Claim, Report, short_hash
from explainer.tasks.base import Draft, Inquiry
from explainer.tasks.guide import Guide, earlier, site
from explainer.tasks.guide.earlier import Written
from explainer.tasks.guide.outline import Codebase, Topic
from explainer.tasks.guide.view import GuideView
from explainer.tasks.structure import claims as structure_claims
from explainer.tasks.structure import survey as structure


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
        """Digests the instruction and language. With no model, the earlier guide's stand."""
        settings = self.inquiry.settings
        if self.earlier_outline and not self.inquiry.uses_agent:
            return self.earlier_outline[1]
        return short_hash(settings.instruction or "", settings.language or "")

    def files_of(self, topic: Topic) -> list[Document]:
        """Returns a page's source files, the most telling first."""
        project, parts = self.structure.project, self.codebase.parts
        own = set(topic.sources) or {file for path in topic.parts for file in parts[path].files}
        ranked = dict.fromkeys([*self.structure.ranked_files, *sorted(own)])
        paths = (p for p in ranked if p in own and project.roles[p] == project.main_role)
        return [project.corpus.documents[path] for path in paths]

    def is_current(self, topic: Topic, asked: str) -> bool:
        old = self.written.get(topic.file)
        return bool(
            old and not old.lost and old.written_from == self.digest(topic, old.claims, asked)
        )

    def is_owed(self, topic: Topic) -> bool:
        """Says whether a model is to write the page. One that a person has edited is left alone."""
        old = self.written.get(topic.file)
        return not (self.is_current(topic, self.asked) or (old and old.is_edited))

    def digest(self, topic: Topic, claims: Sequence[Claim], asked: str) -> str:
        """Covers what a page's prose depends on beside its quotes, and nothing that merely moves.

        A part's page depends on its files, their imports, and the functions that it cites in them.
        """
        files = set[str]()
        if topic.kind == "part":
            files = {document.path for document in self.files_of(topic)}
        imports = (
            f"{e.source} {e.target}" for e in self.structure.project.edges if e.source in files
        )
        parts = sorted(self.codebase.parts) if topic.kind == "overview" else []
        return short_hash(asked, *parts, *sorted(files), *imports, *self._functions(claims, files))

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
    found = structure.survey(corpus, edges(corpus, inquiry.context))  # DIR is not in this corpus
    project = found.project
    parts = {part.path: part for part in found.parts if part.role == project.main_role}
    sizes = {
        path: sum(len(corpus.documents[file].text) for file in part.files)
        for path, part in parts.items()
    }
    codebase = Codebase(corpus.root.name, parts, sizes)
    fresh = Survey(inquiry, found, codebase, CodeIndex(corpus, inquiry.context))
    if not (output and (report := earlier.opened(output))):
        return fresh
    return replace(fresh, earlier=report, written=earlier.written(report, inquiry, output))
