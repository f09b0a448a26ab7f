"""Any question: ranked passages are the offline answer, and the agent's starting point."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.agent.job import Job, Reading, Result
from explainer.agent.templates import built_in, notice
from explainer.evidence.quotes import Citation, Verifier
from explainer.index import search
from explainer.tasks import prompt_context
from explainer.tasks.ask import Ask
from explainer.tasks.base import Draft, Inquiry, Task
from explainer.tasks.prompt_context import fitted, quoted
from explainer.tasks.registry import load_report

_OFFLINE_PASSAGES = 10


class Survey(NamedTuple):
    inquiry: Inquiry[Ask]
    passages: list[search.Passage]
    earlier: list[str]
    """The question and claims of the report that --follow names, as lines of a prompt."""
    notes: list[str]


def survey(inquiry: Inquiry[Ask]) -> Survey:
    lines, notes, subject = [], [], ""
    if inquiry.request.follow:
        earlier, verifier = load_report(inquiry.request.follow), Verifier(inquiry.corpus)
        subject = str(earlier.request.get("question", ""))  # "and why?" has none of its own
        lines.append(f"Asked: {quoted(subject or earlier.task)}")
        for claim in earlier.claims:
            cited = [
                f"{quoted(s.place)} {quoted(s.quote)}" for s in verifier.recheck(claim.sources)
            ]
            lines += [" | ".join([quoted(claim.text), *cited])] if cited else []
        if lost := len(earlier.claims) + 1 - len(lines):
            notes.append(f"{lost} earlier claim(s) have lost their sources and were not used.")
    passages = search.rank(inquiry.corpus, f"{inquiry.request.question} {subject}", inquiry.context)
    return Survey(inquiry, passages, lines, notes)


def offline(survey: Survey) -> Draft:
    draft = Draft(survey.inquiry.corpus, notes=survey.notes)
    for passage in survey.passages[:_OFFLINE_PASSAGES]:
        at = Citation.of(draft.corpus.documents[passage.path], *passage.focus)
        draft.add("passage", f"Passage: {passage.title or passage.path}", "computed", at)
    return draft.all_read(
        "No model was used. These are the passages that best match the question's words, "
        "best first; they are not an answer."
        if survey.passages
        else "Not in these files: no passage matches the question's words. No model was used."
    )


def plan(survey: Survey, results: Sequence[Result]) -> list[Job]:
    if results:
        return []
    inquiry, shown = survey.inquiry, Reading()
    tokens = prompt_context.survey_tokens(inquiry.settings)
    text = prompt_context.starting_point(inquiry.corpus, survey.passages, tokens, shown)
    goal = built_in("ask").fill(question=inquiry.request.question)
    if survey.earlier:
        text += "\n" + prompt_context.section("earlier", fitted(survey.earlier, tokens // 3))
        goal += "\n\n" + notice("follow_up")
    prompt = prompt_context.prompt(text, goal, inquiry.settings, "language_of_question")
    return [Job(prompt=prompt, label="Reading passages", shown=shown)]


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    why = "searched by code; the agent did not open it"
    return Draft(survey.inquiry.corpus, notes=survey.notes, unread_reason=why).with_results(results)


TASK = Task(survey=survey, offline=offline, plan=plan, assemble=assemble)
