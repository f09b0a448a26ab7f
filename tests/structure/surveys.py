"""Surveys invented files in memory, and picks claims out of the result."""

from pathlib import Path

from explainer.corpus.document import Corpus, Document
from explainer.index.graph import edges
from explainer.runtime.context import RunContext
from explainer.tasks.structure.claims import draft_of
from explainer.tasks.structure.survey import survey


def surveyed(files, depth=None, imports=False):
    corpus = Corpus(Path(), {path: Document(path, text) for path, text in sorted(files.items())})
    found = survey(corpus, edges(corpus, RunContext()) if imports else [], depth)
    assert draft_of(found).dropped == []
    return found


def of(report, kind, field=None):
    claims = [claim for claim in report.claims if claim.fields["kind"] == kind]
    return [(c.fields[field] if field else c.text, c.sources[0].place) for c in claims]
