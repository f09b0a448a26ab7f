"""Reads documents with the offline rules, and makes checked entries of what they find."""

from contextlib import suppress

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.model.report import Claim, Source
from explainer.render.text import some
from explainer.runtime import workers
from explainer.runtime.cancellation import Stopped
from explainer.tasks.base import Draft
from explainer.tasks.decisions import offline as rules
from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.survey import Survey

_FIELDS = ("kind", "outcome", "vote", "owner", "state", "due", "conditions", "topics")


def read(survey: Survey, draft: Draft) -> tuple[list[list[Claim]], set[Source]]:
    """Returns each document's entries, and the sources that say they change an earlier one."""
    documents, found, changes, foreign = [], list[list[Claim]](), set(), []
    unnamed: list[str] = []
    for document in survey.wanted():
        if draft.reading.coverage(document, "").state == "read":
            continue
        if rules.is_prose(document):
            documents.append(document)
        else:
            draft.reading.skipped[document.path] = "code or data, which only the agent reads"
    context = survey.inquiry.context
    with suppress(Stopped):
        results = workers.each(_examine, documents, context, "Looking for decisions", 8)
        for (findings, is_known), document in zip(results, documents, strict=True):
            if not findings and rules.is_template(document, rules.wording_for(document.text)):
                draft.reading.skipped[document.path] = "a template, by its name or its blank date"
                continue
            found.append([])
            for f in (f for f in findings if not draft.reading.has(document.path, f.spans[0][0])):
                if f.kind == "unnamed":
                    unnamed.append(f"{document.path}:{f.spans[0][0]}")
                    continue
                citations = [Citation.of(document, start, end) for start, end in f.spans]
                fields = {n: getattr(f, n) for n in _FIELDS}
                if claim := draft.checked(f.text, "stated", *citations, **fields):
                    found[-1].append(claim)
                    changes |= {claim.sources[0]} if f.changes_earlier else set()
            draft.reading.whole.add(document.path)
            foreign += [] if is_known else [document.path]
    draft.stop(context.cancellation.stop_reason or "done")
    if unnamed:
        draft.notes.append(
            f"Entries left out because their subject could not be found: {len(unnamed)} "
            f"({some(unnamed)})."
        )
    if foreign:
        draft.notes.append(
            "The offline rules do not know the language of these files, so their decisions "
            f"are missed; the agent can read them: {some(foreign)}."
        )
    return found, changes


def _examine(document: Document) -> tuple[list[Finding], bool]:
    return rules.find(document), rules.knows_language(document)
