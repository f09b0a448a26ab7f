"""Where the documents go against a glossary."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.runtime.context import RunContext
from explainer.tasks.terms import occurrences
from explainer.tasks.terms.glossary import Entry
from explainer.tasks.terms.occurrences import Occurrence
from explainer.tasks.terms.spelling import Spelling, lowered, spellings


class Breach(NamedTuple):
    use: Occurrence
    preferred: str


def audit(
    entries: Sequence[Entry], documents: Sequence[Document], context: RunContext
) -> tuple[list[Breach], list[str]]:
    """The breaches in order, and the preferred terms that are never used."""
    terms = {term: spellings(term) for entry in entries for term in (entry.preferred, *entry.avoid)}
    found = occurrences.find(documents, terms, context)
    approved: dict[tuple[str, int], list[Occurrence]] = defaultdict(list)
    unused = []
    for preferred, avoid in entries:
        by_case = any(form.lower() == preferred.lower() for form in avoid)
        uses = [use for use in found[preferred] if _spells(use, preferred, by_case)]
        unused += [] if uses else [preferred]
        for use in uses:
            for line in (use.line, use.line + 1):  # it may wrap
                approved[use.path, line].append(use)
    breaches: dict[tuple[str, int], Breach] = {}
    for preferred, avoid in entries:
        for form in sorted(avoid, key=len):
            same_word = Spelling.of(form).key == Spelling.of(preferred).key
            for use in found[form]:
                if use.context in ("code", "url"):
                    continue
                # Of the preferred word's own spellings, only those listed are banned.
                if same_word and not _spells(use, form, form.lower() == preferred.lower()):
                    continue
                if not any(_shelters(ok, use) for ok in approved.get((use.path, use.line), ())):
                    breaches[use.path, use.start] = Breach(use, preferred)
    return [breaches[place] for place in sorted(breaches)], unused


def _spells(use: Occurrence, term: str, by_case: bool) -> bool:
    """As it is written in the glossary, but for its ending."""
    stem = term[:-1] if term.endswith("y") else term
    return use.form.startswith(stem) if by_case else lowered(use.form).startswith(lowered(stem))


def _shelters(approved: Occurrence, use: Occurrence) -> bool:
    return approved.start <= use.start and use.end <= approved.end
