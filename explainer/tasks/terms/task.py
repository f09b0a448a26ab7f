"""Audits terminology: code finds and counts, and the agent judges meaning."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from explainer.agent.job import Job, Reading, Result
from explainer.agent.templates import built_in
from explainer.corpus.document import Corpus
from explainer.tasks import prompt_context
from explainer.tasks.base import Draft, Task
from explainer.tasks.prompt_context import fitted, quoted
from explainer.tasks.terms import synonyms
from explainer.tasks.terms.findings import Survey
from explainer.tasks.terms.occurrences import Occurrence
from explainer.tasks.terms.survey import by_sentence, survey

_GROUPS_FOR_AGENT = 15
_OWN_TERMS_FOR_AGENT = 60


def offline(survey: Survey) -> Draft:
    return survey.draft.all_read(
        "No model was used. The counts are complete, but nothing has judged whether a word "
        "has two meanings or a use goes against its definition."
    )


def plan(survey: Survey, results: Sequence[Result]) -> list[Job]:
    if results or not _has_work(survey):
        return []
    uses = _audited(survey)
    shown, template, settings = Reading(), built_in("terms"), survey.inquiry.settings
    tokens = prompt_context.survey_tokens(settings)
    undefined = (
        term["term"] for term in survey.sections.get("terms", []) if not term["definition"]
    )
    findings = chain(
        (f"No definition was found for {quoted(term)}." for term in undefined),
        (f"{quoted(claim.text)} {claim.sources[0].place}" for claim in survey.draft.claims),
    )
    head = prompt_context.section("findings", fitted(findings, tokens // 5))
    text = prompt_context.whole(survey.draft.corpus, tokens, shown) or "\n".join(
        prompt_context.fitted_excerpts(_samples(survey, uses), tokens * 3 // 4, shown)
    )
    goal = template.fill(terms=", ".join(map(quoted, uses)) or "the folder's own terms")
    prompt = prompt_context.prompt(f"{head}\n{text}", goal, settings)
    return [Job(prompt=prompt, label="Reading the uses", fields=template.fields, shown=shown)]


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    if not _has_work(survey):
        return survey.draft.all_read("Nothing was found to judge, so no model was called.")
    draft = survey.draft.with_results([synonyms.checked(result) for result in results])
    if "draft_glossary" in survey.sections:
        drafted = survey.sections["draft_glossary"]
        rules = synonyms.with_suggestions(drafted, draft.claims, survey.documents)
        draft.sections = {**survey.sections, "draft_glossary": rules}
    return draft


def _has_work(survey: Survey) -> bool:
    """Says whether there is anything to judge. Any prose may hold synonyms."""
    has_prose = any(document.is_prose for document in survey.documents)
    return any(survey.uses.values()) or ("variants" in survey.sections and has_prose)


def _audited(survey: Survey) -> dict[str, list[Occurrence]]:
    """Returns the terms that were asked for, or else the chief ones that were found."""
    found = [(term, uses) for term, uses in survey.uses.items() if uses]
    if "terms" in survey.sections:
        return dict(found)
    own = sorted(survey.own_terms, key=lambda term: -len(term.uses))[:_OWN_TERMS_FOR_AGENT]
    return {term.name: term.uses for term in own} | dict(found[:_GROUPS_FOR_AGENT])


def _samples(survey: Survey, uses: dict[str, list[Occurrence]]) -> Iterator[prompt_context.Excerpt]:
    """Yields the definitions, then each sentence once, taking turns over terms and folders."""
    corpus = survey.draft.corpus
    if "terms" in survey.sections:
        claims = survey.draft.claims
        for source in (c.sources[0] for c in claims if c.fields["kind"] == "definition"):
            yield corpus.documents[source.path], range(source.start, source.end + 1)
    for name, _, found in survey.own_terms:
        if name in uses and found and (line := found.citation.line):
            last = line + found.citation.quote.count("\n")
            yield corpus.documents[found.citation.path], range(line, last + 1)
    for use in _in_turns([_spread(of_term, corpus) for of_term in uses.values()]):
        lines = (document := corpus.documents[use.path]).lines
        near = range(max(1, use.line - 1), min(len(lines), use.line + 1) + 1)
        if len(lines[use.line - 1]) < 1000:
            yield document, [n for n in near if n == use.line or len(lines[n - 1]) < 120]


def _spread(uses: list[Occurrence], corpus: Corpus) -> list[Occurrence]:
    telling = [use for use in uses if use.context in ("prose", "comment")] or uses
    by_folder: dict[str, list[Occurrence]] = {}
    for _, same in sorted(by_sentence(telling, corpus).items(), key=lambda item: len(item[0]) < 60):
        by_folder.setdefault(same[0].path.partition("/")[0], []).append(same[0])
    return list(_in_turns(list(by_folder.values())))


def _in_turns(lists: list[list[Occurrence]]) -> Iterator[Occurrence]:
    return filter(None, chain.from_iterable(zip_longest(*lists)))


TASK = Task(
    survey=survey,
    offline=offline,
    plan=plan,
    assemble=assemble,
    reads_html_source=lambda request: True,  # an audit must give the line and column to edit
)
