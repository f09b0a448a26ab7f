"""Holds what the parts of a survey add their findings to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.tasks.base import Draft, Inquiry
from explainer.tasks.terms import Terms
from explainer.tasks.terms.occurrences import Occurrence
from explainer.tasks.terms.sections import TermsSections


@dataclass
class Definition:
    text: str
    cue: str
    citation: Citation
    paired: str | None = None
    """The acronym of the term, or what the term stands for."""
    is_subject: bool = False
    """The sentence goes on to say what the term is."""
    repeats: int = 1


class KeyTerm(NamedTuple):
    name: str
    uses: list[Occurrence]
    """Only those in prose and headings."""
    definition: Definition | None


@dataclass(frozen=True)
class Survey:
    inquiry: Inquiry[Terms]
    draft: Draft
    sections: TermsSections
    documents: list[Document]
    uses: dict[str, list[Occurrence]] = field(default_factory=dict)
    """The uses of each term that was asked for, or else of each that has something wrong."""
    own_terms: list[KeyTerm] = field(default_factory=list)
    """The project's own terms, among which the agent looks for synonyms."""

    def at(self, use: Occurrence) -> Citation:
        return Citation.around(self.draft.corpus.documents[use.path], use.start, use.end, use.line)
