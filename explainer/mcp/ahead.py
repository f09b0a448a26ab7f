"""Reads the source while the server is idle, and bounds how much of what was read is kept."""

import gc
from collections.abc import Iterator

from explainer.corpus.document import Corpus
from explainer.index import search
from explainer.index.graph import Importer
from explainer.index.references import stages
from explainer.index.references.rules import rules_of
from explainer.index.references.words import vocabulary
from explainer.index.roles import role_of
from explainer.runtime.context import RunContext

# In characters of source. What is read from it takes about twenty bytes for each.
_MOST_AHEAD = 8_000_000
_MOST_KEPT = 16_000_000


def read_ahead(corpus: Corpus, context: RunContext) -> Iterator[bool]:
    """Works out what `search` and `about` keep of each file, and yields True after each step.

    It only saves time: every tool gives the same answer whether or not this has run.
    """
    search.rank(corpus, "warm", context, limit=0)
    sources = [document for document in corpus.documents.values() if rules_of(document)]
    importer, room = Importer(corpus, context), _MOST_AHEAD
    for document in sources:
        yield True
        vocabulary(document)
        role_of(document)
    for document in sorted(sources, key=lambda d: role_of(d) not in ("source", "tests")):
        if (room := room - len(document.text)) < 0:
            return
        yield True
        importer.imports(document)
        file = stages.facts_of(document)
        stages.read_later(file, file.unread)


def forget_excess(corpus: Corpus) -> None:
    """Drops what was read of the source, if questions have made that more than the limit."""
    read = [document for document in corpus.documents.values() if stages.is_kept(document)]
    if sum(len(document.text) for document in read) > _MOST_KEPT:
        for document in read:
            stages.forget(document)
        gc.collect()  # scopes and their files refer to each other
