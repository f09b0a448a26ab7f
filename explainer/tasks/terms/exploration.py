"""Looks through all the prose for mixed spellings and key terms, and may draft a glossary."""

from itertools import chain

from explainer.corpus.document import Document
from explainer.render.text import count
from explainer.tasks.terms import key_terms
from explainer.tasks.terms.contexts import CODE_KINDS
from explainer.tasks.terms.discovery import Group, discover
from explainer.tasks.terms.drafting import draft_rules
from explainer.tasks.terms.findings import Survey
from explainer.tasks.terms.glossary import Rule
from explainer.tasks.terms.spelling import Spelling
from explainer.tasks.terms.vocabulary import Vocabulary, vocabulary


def explore(survey: Survey, is_named: bool, rules: list[Rule]) -> None:
    """Adds the findings to `survey`. If terms were named, it only drafts rules for those."""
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
