"""Finds the class, function or other symbol that a term names."""

import re
from collections.abc import Iterator, Sequence

from explainer.corpus.document import Corpus
from explainer.evidence.quotes import Citation
from explainer.index.roles import role_of
from explainer.index.symbols import may_define, symbols
from explainer.runtime.context import RunContext
from explainer.tasks.terms.findings import Definition
from explainer.tasks.terms.occurrences import Occurrence

_LONGEST_SHOWN = 200
# A name that is part of another, is in a string or is an operand is not worth a parse.
_BEFORE_USE = re.compile(r"""(?:\w|["'\[=+%!|] ?)\Z""")
_AFTER_USE = re.compile(r"""[\w."')\]]""")


def code_definitions(
    corpus: Corpus, term: str, uses: Sequence[Occurrence], context: RunContext
) -> list[Definition]:
    """Returns the project's outermost symbols of that name.

    Parsing is slow, so the likeliest places go first, and the search ends with the first rank
    that has a definition.
    """
    found: list[Definition] = []
    best = None
    for rank, use in sorted(_ranked(corpus, term, uses)):
        if found and rank != best:
            break
        context.check()
        document, best = corpus.documents[use.path], rank
        for symbol in symbols(document):
            if (symbol.line, symbol.name) == (use.line, use.form):
                line = document.lines[use.line - 1].strip()[:_LONGEST_SHOWN]
                citation = Citation.around(document, use.start, use.end, use.line)
                found.append(Definition(line, symbol.kind, citation))
    return found


def _ranked(
    corpus: Corpus, term: str, uses: Sequence[Occurrence]
) -> Iterator[tuple[tuple[int, ...], Occurrence]]:
    """Ranks source before tests, then by indentation, then by the words before the name."""
    for use in uses:
        # queryset may mean QuerySet, but exists does not mean the class Exists.
        is_named = use.form == term or (
            use.form.lower() == term and re.search("[a-z][A-Z]", use.form)
        )
        document = corpus.documents[use.path]
        if use.context == "code" and is_named:
            before = document.text[use.start - min(use.column - 1, _LONGEST_SHOWN) : use.start]
            is_used = _BEFORE_USE.search(before) or _AFTER_USE.match(document.text, use.end)
            if not is_used and may_define(document, before) and role_of(document) != "vendored":
                indent, words = len(before) - len(before.lstrip()), re.findall(r"\w+|\S", before)
                yield (role_of(document) != "source", indent, len(words)), use
