"""Builds small projects in memory, and describes their edges."""

import json
from pathlib import Path

from explainer.corpus.document import Corpus, Document
from explainer.index.graph import Importer, edges
from explainer.runtime.context import RunContext


def corpus(files, empty="", root="/projects/demo"):
    files = dict.fromkeys(empty.split(), "") | files
    texts = {p: t if isinstance(t, str) else json.dumps(t) for p, t in files.items()}
    return Corpus(Path(root), {path: Document(path, text) for path, text in texts.items()})


def graph(*project, declared=False, **options):
    """Returns {source: "target:line ..."}, once each file alone has given the same targets."""
    whole = corpus(*project, **options)
    found = edges(whole, RunContext())
    for path in (path for path, document in whole.documents.items() if document.text):
        fresh = corpus(*project, **options)
        alone = Importer(fresh, RunContext()).imports(fresh.documents[path])
        expected = {edge.target for edge in found if edge.source == path and not edge.declared}
        assert {each.target for each in alone} == expected
    described = {}
    for edge in sorted(found, key=lambda edge: edge.line):
        if edge.declared == declared:
            described.setdefault(edge.source, []).append(f"{edge.target}:{edge.line}")
    return {source: " ".join(targets) for source, targets in described.items()}
