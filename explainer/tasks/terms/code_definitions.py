"""Finds the class, function or other symbol that a term names."""

import re
from collections.abc import Sequence

from explainer.corpus.document import Corpus
from explainer.evidence.quotes import Citation
from explainer.index.languages import language_of
from explainer.index.roles import role_of
from explainer.runtime.context import RunContext
from explainer.tasks.terms.findings import Definition
from explainer.tasks.terms.occurrences import Occurrence

_LONGEST_SHOWN = 200


def code_definitions(
    corpus: Corpus, term: str, uses: Sequence[Occurrence], context: RunContext
) -> list[Definition]:
    """Returns the outermost symbols of that name, in any case.

    Parsing is slow, so source goes before tests, and a use that is less indented and has fewer
    words before it goes first. The search ends with the first such rank that has a definition.
    """
    places = []
    for use in (use for use in uses if use.context == "code" and use.form.lower() == term.lower()):
        document = corpus.documents[use.path]
        before = document.text[use.start - min(use.column - 1, _LONGEST_SHOWN) : use.start]
        neighbours = before[-1:] + document.text[use.end : use.end + 1]
        if not re.search(r"\w", neighbours) and language_of(document):
            indent = len(before) - len(before.lstrip())
            places.append((indent, len(re.findall(r"\w+|\S", before)), use))
    roles = {path: role_of(corpus.documents[path]) for path in {use.path for *_, use in places}}
    found: list[Definition] = []
    best = None
    for *rank, use in sorted((roles[place[2].path] != "source", *place) for place in places):
        from explainer.index.symbols import symbols

        if found and rank != best:
            break
        context.check()
        document, best = corpus.documents[use.path], rank
        for symbol in symbols(document):
            if (symbol.line, symbol.name) == (use.line, use.form):
                line = document.lines[use.line - 1].strip()[:_LONGEST_SHOWN]
                citation = Citation.around(document, use.start, use.end, use.line)
                found.append(Definition(line, symbol.kind, citation))
    return sorted(found, key=lambda definition: term not in definition.text)
