"""Works out what code can say of terms: their uses, definitions, mixed spellings and breaches."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from explainer.corpus.document import Corpus
from explainer.tasks.base import Draft, Inquiry
from explainer.tasks.terms import Terms, occurrences, wording
from explainer.tasks.terms.code_definitions import code_definitions
from explainer.tasks.terms.definitions import definitions
from explainer.tasks.terms.findings import KeyTerm, Survey
from explainer.tasks.terms.occurrences import WRITTEN, Occurrence
from explainer.tasks.terms.sections import Term, TermsSections
from explainer.tasks.terms.spelling import Spelling, spellings

_DEFINITIONS = 3
_REPEATED = 3  # files with the same sentence, for it to be collapsed


def survey(inquiry: Inquiry[Terms]) -> Survey:
    request, corpus, sections = inquiry.request, inquiry.corpus, TermsSections()
    draft = Draft(corpus, sections=sections)
    draft.unread_reason = "counted by code; the agent did not open it"
    found = Survey(inquiry, draft, sections, list(corpus.documents.values()))
    rules = []
    # Each part loads when it is needed, so that looking up one term starts quickly.
    if request.glossary:
        from explainer.tasks.terms.gate import check_glossary

        rules = check_glossary(found, request.glossary)
    is_named = bool(request.terms or request.synonyms)
    if is_named:
        _count(found)
    if request.draft_glossary or not (is_named or request.glossary):
        from explainer.tasks.terms.exploration import explore

        explore(found, is_named, rules)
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


def _tally(values: Iterable[str]) -> dict[str, int]:
    return dict(Counter(values).most_common())
