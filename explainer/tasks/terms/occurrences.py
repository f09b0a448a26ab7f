"""Finds every occurrence of any number of terms, in one pass over each document."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick

from explainer.corpus.document import Document
from explainer.runtime import workers
from explainer.runtime.context import RunContext
from explainer.tasks.terms import contexts
from explainer.tasks.terms.contexts import Context
from explainer.tasks.terms.spelling import (
    CODE_GAP,
    PROSE_GAP,
    Spelling,
    form_of,
    in_name,
    lowered,
    whole_word,
)

WRITTEN: tuple[Context, ...] = ("prose", "heading")
_EDGES = frozenset(' \t\n"()[]{}<>.,:;=/-*`')
_FEW = 20
_HUMP = re.compile("[a-z][A-Z]")


class Occurrence(NamedTuple):
    term: str
    form: str
    path: str
    line: int
    column: int
    context: Context
    start: int
    end: int
    """Offsets in the document's text."""
    stemmed: bool


def find(
    documents: Sequence[Document],
    terms: Mapping[str, Sequence[Spelling]],
    context: RunContext,
    identifiers: bool = True,
) -> dict[str, list[Occurrence]]:
    """Returns each term's occurrences in order. Those of one term never overlap.

    Without `identifiers`, a form in camel case keeps the context that it stands in.
    """
    found: dict[str, list[Occurrence]] = {term: [] for term in terms}
    if terms:
        likely = _likely(documents, [s for group in terms.values() for s in group], context)
        for rows in workers.each(_Finder(terms).scan, likely, context, "Counting"):
            for occurrence in map(Occurrence._make, rows):
                found[occurrence.term].append(occurrence)
    if not identifiers:
        return found
    return {term: _mark_identifiers(term, occurrences) for term, occurrences in found.items()}


def _likely(
    documents: Sequence[Document], spellings: Sequence[Spelling], context: RunContext
) -> Sequence[Document]:
    """Leaves out documents that cannot hold a few ASCII terms. Bytes are far quicker to lower."""
    if len(spellings) > _FEW or not all(s.key.isascii() and "'" not in s.key for s in spellings):
        return documents
    # Only these two letters outside ASCII have a lower case inside it.
    anchors = {"İ", "\u212a"}.union(*(spelling.anchors() for spelling in spellings))
    search = BytesAhoCorasick([anchor.encode() for anchor in anchors]).find_matches_as_indexes
    likely = []
    for document in documents:
        context.check()
        likely += [document] if search(document.text.encode(errors="replace").lower()) else []
    return likely


class _Finder:
    def __init__(self, terms: Mapping[str, Sequence[Spelling]]) -> None:
        owners = defaultdict(list)
        for term, spellings in terms.items():
            for spelling in spellings:
                for anchor in spelling.anchors():
                    owners[anchor].append((term, spelling, anchor == spelling.key))
        self._owners = list(owners.values())
        self._anchors = AhoCorasick(list(owners))

    def scan(self, document: Document) -> list[tuple[object, ...]]:
        """Returns plain tuples, which pass between processes several times as fast."""
        text, lower = document.text, lowered(document.text)
        gaps = CODE_GAP if document.kind in contexts.CODE_KINDS else PROSE_GAP
        hits = []
        for anchor, start, stop in self._anchors.find_matches_as_indexes(lower, overlapping=True):
            for term, spelling, is_whole in self._owners[anchor]:
                if (
                    is_whole
                    and lower[stop : stop + 1] in _EDGES
                    and lower[start - 1 : start] in _EDGES
                ):
                    hits.append((start, -stop, spelling.stemmed, term, False))  # the usual case
                    continue
                end = stop if is_whole else spelling.end(lower, start, gaps)
                if end and (word := whole_word(text, lower, start, end)):
                    hits.append((start, -word[0], spelling.stemmed, term, word[1]))
        if not hits:
            return []
        kinds = contexts.contexts(document)
        rows: list[tuple[object, ...]] = []
        taken: dict[str, int] = {}
        line, line_start, counted = 1, 0, 0
        for start, negated_end, stemmed, term, in_identifier in sorted(hits):
            end, kind = -negated_end, kinds[start]
            written = text[start:end]
            if start < taken.get(term, 0) or (
                "\n" in written
                and kind != kinds[end - 1]
                and contexts.HEADING in (kind, kinds[end - 1])
            ):
                continue
            taken[term] = end
            if breaks := text.count("\n", counted, start):
                line, line_start = line + breaks, text.rfind("\n", counted, start) + 1
            counted, form = start, form_of(written)
            if kind <= contexts.HEADING and (
                in_identifier or "_" in form or in_name(text, start, end)
            ):
                kind = contexts.CODE
            context = contexts.NAMES[kind]
            rows.append(
                (
                    term,
                    form,
                    document.path,
                    line,
                    start - line_start + 1,
                    context,
                    start,
                    end,
                    stemmed,
                )
            )
        return rows


def _mark_identifiers(term: str, occurrences: list[Occurrence]) -> list[Occurrence]:
    """Marks camel case as code, unless it is a name: typed so, used most, or always capitalised."""
    forms = Counter(o.form for o in occurrences if o.context in WRITTEN)
    humped = {form for form in forms if _HUMP.search(form)}
    if not humped:
        return occurrences
    plain = [form for form in forms if form not in humped]
    most_plain = max((forms[form] for form in plain), default=0)
    if plain and all(form[0].isupper() and form.isalnum() for form in plain):
        return occurrences
    names = (term, *(form for form in humped if forms[form] > max(most_plain, 1)))
    code = {form for form in humped if not form.startswith(names)}
    return [
        o._replace(context="code") if o.form in code and o.context in WRITTEN else o
        for o in occurrences
    ]
