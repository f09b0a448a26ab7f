"""Checks the documents against a glossary, and sets aside what a baseline has too."""

import os
from pathlib import Path

from explainer.tasks.terms import baseline, breaches
from explainer.tasks.terms.findings import Survey
from explainer.tasks.terms.glossary import Rule, read_glossary
from explainer.tasks.terms.sections import BreachRow, TermsSections, advice


def check_glossary(survey: Survey, file: Path) -> list[Rule]:
    request, corpus, sections = survey.inquiry.request, survey.draft.corpus, survey.sections
    rules = read_glossary(file)
    earlier = baseline.read_baseline(request.baseline) if request.baseline else []
    if own := corpus.find(os.path.relpath(os.path.realpath(file), corpus.root)):
        survey.documents.remove(own)
        survey.draft.reading.skipped[own.path] = "the glossary itself"
    found, sections["waived"], unused = breaches.audit(
        rules, survey.documents, survey.inquiry.context
    )
    rows: list[BreachRow] = [
        {
            "form": use.form,
            "preferred": rule.preferred,
            "path": use.path,
            "line": use.line,
            "column": use.column,
            "severity": rule.severity,
            "note": rule.note,
            "near": baseline.near(corpus.documents[use.path].text, use.start, use.end),
        }
        for use, rule in found
    ]
    known = baseline.known(rows, earlier, corpus.documents) if earlier else set()
    sections["breaches"], sections["unused"] = [], unused
    if request.baseline:
        sections["known_breaches"] = [rows[position] for position in sorted(known)]
    for position, (use, rule) in enumerate(found):
        survey.inquiry.context.check()
        if position not in known:
            sections["breaches"].append(rows[position])
            fields = {"severity": rule.severity} if rule.severity else {}
            survey.draft.add("breach", advice(rows[position]), "computed", survey.at(use), **fields)
            if not (request.terms or request.synonyms):
                survey.uses.setdefault(rule.preferred, []).append(use)
    survey.draft.notes.append(_totals(sections))
    return rules


def _totals(sections: TermsSections) -> str:
    parts = [f"{len(sections['breaches']):,}"]
    if "known_breaches" in sections:
        parts = [f"{parts[0]} new", f"{len(sections['known_breaches']):,} in the baseline"]
    parts += [f"{sections['waived']:,} waived by comments"] if sections["waived"] else []
    return f"Breaches in all: {', '.join(parts)}."
