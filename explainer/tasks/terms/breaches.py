"""Finds where the documents go against a glossary."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.runtime.context import RunContext
from explainer.tasks.terms import occurrences
from explainer.tasks.terms.contexts import CODE_KINDS
from explainer.tasks.terms.glossary import Rule
from explainer.tasks.terms.occurrences import WRITTEN, Occurrence
from explainer.tasks.terms.spelling import Spelling, lowered, opens_sentence, spellings
from explainer.tasks.terms.waivers import is_waived
from explainer.tasks.terms.wording import stop_words


class Breach(NamedTuple):
    use: Occurrence
    rule: Rule


class Audit(NamedTuple):
    breaches: list[Breach]
    waived: int
    unused: list[str]
    """The preferred terms that are never used."""


def audit(rules: Sequence[Rule], documents: Sequence[Document], context: RunContext) -> Audit:
    terms = {term: spellings(term) for rule in rules for term in (rule.preferred, *rule.avoid)}
    found = occurrences.find(documents, terms, context, identifiers=False)
    by_path = {document.path: document for document in documents}
    recased = {form.lower() for rule in rules for form in rule.avoid}
    approved: dict[tuple[str, int], list[Occurrence]] = defaultdict(list)
    unused = []
    for term in dict.fromkeys(rule.preferred for rule in rules):
        uses = [use for use in found[term] if _spells(use, term, term.lower() in recased)]
        unused += [] if uses else [term]
        for use in uses:
            for line in (use.line, use.line + 1):  # it may wrap
                approved[use.path, line].append(use)
    breaches: dict[tuple[str, int], tuple[Breach, str]] = {}
    listed = ((form, rule) for rule in rules for form in rule.avoid)
    for form, rule in sorted(listed, key=lambda pair: len(pair[0])):  # the longest form wins
        context.check()
        for use in found[form]:
            shelters = approved.get((use.path, use.line), ())
            if _is_banned(use, form, rule.preferred, by_path[use.path]) and not any(
                ok.start <= use.start and use.end <= ok.end for ok in shelters
            ):
                breaches[use.path, use.start] = Breach(use, rule), form
    kept = [
        breach
        for (path, _), (breach, form) in sorted(breaches.items())
        if not is_waived(by_path[path], breach.use, form, breach.rule.preferred)
    ]
    return Audit(kept, len(breaches) - len(kept), unused)


def _is_banned(use: Occurrence, form: str, preferred: str, document: Document) -> bool:
    """Says whether a match of `form` is a use of it that the document's reader sees."""
    if use.context not in (("comment",) if document.kind in CODE_KINDS else WRITTEN):
        return False
    if form == preferred.capitalize() and preferred.islower():  # "Internet" may open a sentence
        is_forced = use.context == "heading" or opens_sentence(document.text, use.start)
        return not is_forced and _spells(use, form, by_case=True)
    if form.isupper() and form.lower() in stop_words():  # US, and not us
        return _spells(use, form, by_case=True)
    # Only the listed spelling is banned of the preferred word itself, or in camel case.
    if Spelling.of(form).key == Spelling.of(preferred).key or re.search("[a-z][A-Z]", use.form):
        return _spells(use, form, by_case=form.lower() == preferred.lower())
    return True


def _spells(use: Occurrence, term: str, by_case: bool) -> bool:
    """Says whether the use is written as the glossary writes `term`, but for its ending."""
    stem = term[:-1] if term.endswith("y") else term
    return use.form.startswith(stem) if by_case else lowered(use.form).startswith(lowered(stem))
