"""A goal of the user's own, under the same confinement, limits and checks as any other."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.agent import templates
from explainer.agent.job import Job, Reading, Result
from explainer.corpus.read import read_named_text
from explainer.errors import ExplainerError
from explainer.index import search
from explainer.tasks.base import Draft, Inquiry, Task
from explainer.tasks.prompt_context import prompt, starting_point, survey_tokens
from explainer.tasks.run import Run


class Survey(NamedTuple):
    inquiry: Inquiry[Run]
    template: templates.Template


def survey(inquiry: Inquiry[Run]) -> Survey:
    file = inquiry.request.goal
    return Survey(inquiry, templates.parse(read_named_text(file, "--goal"), str(file)))


def offline(_: Survey) -> Draft:
    raise ExplainerError(
        "A goal of your own needs the agent. Set ANTHROPIC_API_KEY, or see it with --dry-run."
    )


def plan(survey: Survey, results: Sequence[Result]) -> list[Job]:
    if results:
        return []
    inquiry, shown, goal = survey.inquiry, Reading(), survey.template.fill()
    passages = search.rank(inquiry.corpus, goal, inquiry.context)
    text = starting_point(inquiry.corpus, passages, survey_tokens(inquiry.settings), shown)
    text = prompt(text, goal, inquiry.settings)
    return [Job(prompt=text, label="Reading", fields=survey.template.fields, shown=shown)]


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    return Draft(survey.inquiry.corpus).with_results(results)


TASK = Task(survey=survey, offline=offline, plan=plan, assemble=assemble)
