"""Drafts a glossary from the terms that are defined and the words that have mixed spellings."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from explainer.corpus.document import Corpus
from explainer.model.report import Report
from explainer.render import render
from explainer.render.text import one_line
from explainer.render.view import View
from explainer.tasks.terms.discovery import Group
from explainer.tasks.terms.findings import KeyTerm
from explainer.tasks.terms.glossary import is_toml
from explainer.tasks.terms.occurrences import Occurrence
from explainer.tasks.terms.sections import DraftRule, TermsSections
from explainer.tasks.terms.spelling import Spelling, opens_sentence


def draft_rules(
    corpus: Corpus, terms: Sequence[KeyTerm], groups: Sequence[Group], only_terms: bool
) -> list[DraftRule]:
    """Returns a rule for each term and then, unless `only_terms`, for each other group."""
    by_key: dict[str, list[Group]] = defaultdict(list)
    for group in groups:
        by_key[Spelling.of(next(iter(group.forms))).key].append(group)
    rules = [_rule(corpus, term, by_key.pop(Spelling.of(term.name).key, [])) for term in terms]
    for mixed in () if only_terms else by_key.values():
        uses = [use for uses in mixed[0].forms.values() for use in uses]
        rules.append(_rule(corpus, KeyTerm(next(iter(mixed[0].forms)), uses, None), mixed))
    return rules


def _rule(corpus: Corpus, term: KeyTerm, groups: list[Group]) -> DraftRule:
    spelled = next((group for group in groups if group.kind == "spelling"), None)
    uses = next(iter((spelled or groups[0]).forms.values())) if groups else term.uses
    preferred = _most_used(corpus, term.name, uses)
    avoid = [
        form
        for group in groups
        for form in group.forms
        # A spelling that is avoided is avoided in every case.
        if (form.lower() == preferred.lower()) == (group.kind == "case") and form != preferred
    ]
    at = term.definition.citation if term.definition else uses[0]
    return {
        "preferred": preferred,
        "avoid": avoid,
        "severity": None,
        "note": None,
        "definition": term.definition.text if term.definition else None,
        "source": f"{at.path}:{at.line}",
        "uses": len(term.uses),
    }


def _most_used(corpus: Corpus, name: str, uses: Sequence[Occurrence]) -> str:
    """Returns the commonest form of `name`, leaving out titles and the starts of sentences."""
    key = Spelling.of(name).key
    forms: Counter[str] = Counter()
    for use in (use for use in uses if use.context == "prose"):
        text = corpus.documents[use.path].text
        if not (use.form == use.form.capitalize() and opens_sentence(text, use.start)):
            singulars = (use.form, use.form[:-1], use.form[:-2])
            forms.update([form for form in singulars if Spelling.of(form).key == key][:1])
    return max(forms, key=forms.__getitem__, default=name)


class _DraftView(View[TermsSections]):
    def rows(self) -> Iterator[Sequence[object]]:
        yield (names := list(DraftRule.__annotations__))
        yield from ([*map(rule.get, names)] for rule in self.sections["draft_glossary"])


def draft_files(file: Path, report: Report) -> dict[Path, str]:
    """Returns the draft as `--glossary` reads it, or nothing if the report has no terms for it."""
    view = _DraftView(report)
    if not (rules := view.sections.get("draft_glossary")):
        return {}
    if not is_toml(file):
        return {file: render(view, "csv")}
    tables = (
        "".join(f"{key} = {_toml(value)}\n" for key, value in rule.items() if value is not None)
        for rule in rules
    )
    return {file: "\n".join(f"[[terms]]\n{table}" for table in tables)}


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(one_line(value) if isinstance(value, str) else value, ensure_ascii=False)
