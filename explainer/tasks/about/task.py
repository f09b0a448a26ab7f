"""One symbol or file: code finds its uses, and the agent says what it is for."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.agent.job import Job, Reading, Result
from explainer.agent.templates import built_in
from explainer.errors import ExplainerError
from explainer.index.references import CodeIndex
from explainer.tasks import prompt_context
from explainer.tasks.about import About, evidence
from explainer.tasks.about.facts import Facts, gather
from explainer.tasks.about.target import meanings, why_not_found
from explainer.tasks.base import Draft, Inquiry, Task


class Survey(NamedTuple):
    inquiry: Inquiry[About]
    facts: Facts
    draft: Draft

    @property
    def is_ambiguous(self) -> bool:
        return self.facts.sections["subject"]["kind"] == "ambiguous"


def survey(inquiry: Inquiry[About]) -> Survey:
    corpus, target = inquiry.corpus, inquiry.request.target.strip()
    inquiry.context.check()  # a folder that was read in part may lack the target
    index = CodeIndex(corpus, inquiry.context)
    if not (candidates := meanings(corpus, index, target)):
        raise ExplainerError(why_not_found(corpus, index, target))
    facts = gather(inquiry, index, target, candidates)
    why = "searched by code; the agent did not open it"
    draft = Draft(corpus, sections=facts.sections, notes=facts.notes, unread_reason=why)
    evidence.add_claims(draft, facts.statements)
    return Survey(inquiry, facts, draft)


def offline(survey: Survey) -> Draft:
    if survey.is_ambiguous:
        return survey.draft.all_read()
    return survey.draft.all_read(
        "No model was used, so nothing says what it is for or what a change must respect."
    )


def plan(survey: Survey, results: Sequence[Result]) -> list[Job]:
    if results or survey.is_ambiguous:
        return []
    shown, template, settings = Reading(), built_in("about"), survey.inquiry.settings
    tokens, subject = prompt_context.survey_tokens(settings), survey.facts.sections["subject"]
    excerpts = evidence.excerpts(survey.inquiry.corpus, survey.facts)
    parts = [
        evidence.summary([survey.facts], tokens // 5),
        *prompt_context.fitted_excerpts(excerpts, tokens * 2 // 3, shown),
    ]
    goal = template.fill(kind=subject["kind"], name=prompt_context.quoted(subject["name"]))
    prompt = prompt_context.prompt("\n".join(parts), goal, settings)
    return [Job(prompt=prompt, label="Reading the uses", fields=template.fields, shown=shown)]


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    if survey.is_ambiguous:
        return survey.draft.all_read("No model was called.")
    return survey.draft.with_results(results)


TASK = Task(survey=survey, offline=offline, plan=plan, assemble=assemble)
