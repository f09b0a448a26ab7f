"""Works out what code can say of terms: their uses, definitions, mixed spellings and breaches."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from explainer.corpus.document import Corpus, Document
from explainer.evidence.quotes import Citation
from explainer.render.text import count
from explainer.tasks.base import Draft, Inquiry
from explainer.tasks.terms import Terms, baseline, breaches, key_terms, occurrences, wording
from explainer.tasks.terms.code_definitions import code_definitions
from explainer.tasks.terms.contexts import CODE_KINDS
from explainer.tasks.terms.definitions import definitions
from explainer.tasks.terms.discovery import Group, discover
from explainer.tasks.terms.drafting import draft_rules
from explainer.tasks.terms.glossary import Rule, read_glossary
from explainer.tasks.terms.key_terms import KeyTerm
from explainer.tasks.terms.occurrences import WRITTEN, Occurrence
from explainer.tasks.terms.sections import BreachRow, Term, TermsSections, advice
from explainer.tasks.terms.spelling import Spelling, spellings
from explainer.tasks.terms.vocabulary import Vocabulary, vocabulary

_DEFINITIONS = 3
_REPEATED = 3  # files with the same sentence, for it to be collapsed


@dataclass(frozen=True)
class Survey:
    inquiry: Inquiry[Terms]
    draft: Draft
    sections: TermsSections
    documents: list[Document]
    uses: dict[str, list[Occurrence]] = field(default_factory=dict)
    """The uses of each term that was asked for, or else of each that has something wrong."""
    own_terms: list[KeyTerm] = field(default_factory=list)
    """The project's own terms, among which the agent looks for synonyms."""

    def at(self, use: Occurrence) -> Citation:
        return Citation.around(self.draft.corpus.documents[use.path], use.start, use.end, use.line)


def survey(inquiry: Inquiry[Terms]) -> Survey:
    request, corpus, sections = inquiry.request, inquiry.corpus, TermsSections()
    draft = Draft(corpus, sections=sections)
    draft.unread_reason = "counted by code; the agent did not open it"
    found = Survey(inquiry, draft, sections, list(corpus.documents.values()))
    rules = _check_glossary(found, request.glossary) if request.glossary else []
    is_named = bool(request.terms or request.synonyms)
    if is_named:
        _count(found)
    if request.draft_glossary or not (is_named or request.glossary):
        _explore(found, is_named, rules)
    sections["occurrences"] = [
        {"term": term, "form": form, "path": path, "line": line, "column": column, "context": kind}
        for term, uses in found.uses.items()
        for _, form, path, line, column, kind, _, _, _ in uses
    ]
    return found


def by_sentence(uses: Sequence[Occurrence], corpus: Corpus) -> dict[str, list[Occurrence]]:
    groups: dict[str, list[Occurrence]] = {}
    for use in uses:
        line = corpus.documents[use.path].lines[use.line - 1]
        groups.setdefault(line[max(0, use.column - 200) : use.column + 200].strip(), []).append(use)
    return groups


def _count(survey: Survey) -> None:
    request = survey.inquiry.request
    sets = {words[0]: list(words) for words in request.synonyms}
    named = set(chain.from_iterable(sets.values()))
    sets = {term: [term] for term in request.terms if term not in named} | sets
    wanted = {term: [s for word in words for s in spellings(word)] for term, words in sets.items()}
    if request.stem:
        inflected = wording.inflections(list(chain(*sets.values())), survey.documents, request.stem)
        for term, words in sets.items():
            wanted[term] += [
                Spelling.of(form, stemmed=True) for w in words for form in inflected[w]
            ]
    survey.uses.update(occurrences.find(survey.documents, wanted, survey.inquiry.context))
    survey.sections["terms"] = [_describe(survey, term, sets[term][1:]) for term in sets]


def _describe(survey: Survey, term: str, synonyms: list[str]) -> Term:
    survey.inquiry.context.check()
    draft, uses = survey.draft, survey.uses[term]
    written = [use for use in uses if use.context in WRITTEN]
    defined = definitions(draft.corpus, uses)
    if len(defined) < _DEFINITIONS:
        defined += code_definitions(draft.corpus, term, uses, survey.inquiry.context)
    if survey.inquiry.request.draft_glossary and uses:
        survey.own_terms.append(KeyTerm(term, written or uses, defined[0] if defined else None))
    for found in defined[:_DEFINITIONS]:
        fields = {
            "term": term,
            "cue": found.cue,
            "repeated": found.repeats if found.repeats > 1 else None,
        }
        draft.add("definition", found.text, "stated", found.citation, **fields)
    files = Counter(use.path for use in uses)
    if uses:
        text = f'"{term}" occurs {len(uses):,} time(s) in {len(files):,} file(s).'
        draft.add("count", text, "computed", survey.at((written or uses)[0]), term=term)
    folders: Counter[str] = Counter()
    common = posixpath.commonpath(["/" + posixpath.dirname(path) for path in files] or ["/"])
    shared = len(common.rstrip("/"))
    for path, number in files.items():
        folders[path[: path.find("/", shared) + 1 or shared] or "./"] += number
    repeated = sorted(by_sentence(written, draft.corpus).items(), key=lambda item: -len(item[1]))
    return {
        "term": term,
        "synonyms": synonyms,
        "definition": defined[0].text if defined else None,
        "paired_with": next((found.paired for found in defined if found.paired), None),
        "count": len(uses),
        "files": len(files),
        "contexts": _tally(use.context for use in uses),
        "forms": _tally(use.form for use in written),
        "other_forms": _tally(use.form for use in uses if use.context not in WRITTEN),
        "stemmed": sorted({use.form for use in uses if use.stemmed}),
        "folders": dict(folders.most_common()),
        "repeated": [
            {"text": text, "files": files_with, "path": same[0].path, "line": same[0].line}
            for text, same in repeated[:10]
            if (files_with := len({use.path for use in same})) >= _REPEATED and text.count(" ") > 4
        ],
    }


def _explore(survey: Survey, is_named: bool, rules: list[Rule]) -> None:
    """Looks through all the prose for mixed spellings and key terms, and may draft a glossary."""
    inquiry, corpus, context = survey.inquiry, survey.draft.corpus, survey.inquiry.context
    pages = [document for document in survey.documents if document.kind not in CODE_KINDS]
    words = vocabulary(pages, context)
    groups = discover(pages, words, context)
    if not is_named:
        _list_variants(survey, groups)
        if inquiry.request.draft_glossary or inquiry.uses_agent:
            survey.own_terms.extend(key_terms.defined(corpus, pages, context))
    if inquiry.request.draft_glossary:
        ruled = {Spelling.of(word).key for rule in rules for word in (rule.preferred, *rule.avoid)}
        drafted = draft_rules(corpus, survey.own_terms, groups, only_terms=is_named)
        drafted = [rule for rule in drafted if Spelling.of(rule["preferred"]).key not in ruled]
        survey.sections["draft_glossary"] = drafted
        for name, _, found in () if is_named else survey.own_terms:
            if found:
                survey.draft.add(
                    "definition", found.text, "stated", found.citation, term=name, cue=found.cue
                )
    if not is_named:
        _list_undefined(survey, pages, words)


def _list_variants(survey: Survey, groups: list[Group]) -> None:
    survey.sections["variants"] = []
    for kind, forms in groups:
        counts, first = {form: len(uses) for form, uses in forms.items()}, next(iter(forms))
        most_used, *others = (f"{form} ({number:,})" for form, number in counts.items())
        examples = [survey.at(uses[0]) for uses in reversed(forms.values())]
        text = f"Most used: {most_used}. Also: {', '.join(others)}."
        survey.draft.add("variant", text, "computed", *examples)
        survey.sections["variants"].append({"forms": counts, "kind": kind, "most_used": first})
        survey.uses.setdefault(first, []).extend(chain(*forms.values()))


def _list_undefined(survey: Survey, pages: list[Document], words: Vocabulary) -> None:
    survey.sections["undefined"] = []
    for term in key_terms.undefined(survey.draft.corpus, pages, words, survey.inquiry.context):
        name, uses, _ = term
        first = next((use for use in uses if use.context == "prose"), uses[0])
        files = len({use.path for use in uses})
        spread = f"{count(len(uses), 'use')} in {count(files, 'file')}"
        text = f'"{name}" has {spread}, and no definition was found.'
        survey.draft.add("undefined", text, "computed", survey.at(first), term=name)
        survey.sections["undefined"].append(
            {
                "term": name,
                "kind": "acronym" if key_terms.is_acronym(name) else "term",
                "count": len(uses),
                "files": files,
                "path": first.path,
                "line": first.line,
            }
        )
        survey.own_terms.append(term)


def _check_glossary(survey: Survey, file: Path) -> list[Rule]:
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


def _tally(values: Iterable[str]) -> dict[str, int]:
    return dict(Counter(values).most_common())
