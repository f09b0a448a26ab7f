"""Finds decisions with no model: cuts minutes into blocks, classifies each, and reduces them."""

from explainer.corpus.document import Document, per_document
from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.meetings import Meetings
from explainer.tasks.decisions.offline.blocks import is_template, read_blocks
from explainer.tasks.decisions.offline.classify import statements
from explainer.tasks.decisions.offline.details import finish
from explainer.tasks.decisions.offline.languages import is_foreign, wording_for
from explainer.tasks.decisions.offline.motions import reduce
from explainer.tasks.decisions.offline.repeats import merge_repeats

__all__ = ["find", "is_prose", "is_template", "knows_language", "wording_for"]


def is_prose(document: Document) -> bool:
    """Counts logs, pages and tables too, since minutes are kept in all of them."""
    return document.is_prose or document.kind in ("log", "html", "table")


@per_document
def find(document: Document) -> list[Finding]:
    """Lists the decisions, action items and open questions in `document`, in line order."""
    wording = wording_for(document.text)
    if not is_prose(document) or is_template(document, wording):
        return []
    findings = reduce(statements(read_blocks(document, wording), wording), wording)
    meetings = Meetings(document)
    return [finish(finding, meetings) for finding in merge_repeats(findings, meetings)]


def knows_language(document: Document) -> bool:
    """Returns False when the prose is clearly in a language that has no word lists."""
    return document.kind == "table" or not is_foreign("\n".join(document.outline.prose))
