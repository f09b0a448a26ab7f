"""Explains how a folder is organised: code surveys it, and the agent says what code cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explainer.agent.job import Job, Reading, Result
from explainer.agent.templates import built_in
from explainer.model.settings import Settings
from explainer.render.text import some
from explainer.tasks import prompt_context
from explainer.tasks.base import Draft, Inquiry, Task
from explainer.tasks.prompt_context import fitted, quoted
from explainer.tasks.structure import Structure, descriptions
from explainer.tasks.structure.claims import draft_of
from explainer.tasks.structure.ranking import definitions
from explainer.tasks.structure.survey import Part, Survey, survey

_README_LINES = 50
_ENTRY_LINES = 60
_SYMBOLS_PER_FILE = 6
_ROUTES_SHOWN = 8


@dataclass(frozen=True)
class Surveyed:
    survey: Survey
    draft: Draft
    settings: Settings


def start(inquiry: Inquiry[Structure]) -> Surveyed:
    edges = inquiry.workspace.edges(inquiry.context)
    found = survey(inquiry.corpus, edges, inquiry.request.depth)
    return Surveyed(found, draft_of(found), inquiry.settings)


def offline(surveyed: Surveyed) -> Draft:
    return surveyed.draft.all_read(
        "No model was used, so parts are described only by their own words and definitions."
    )


def plan(surveyed: Surveyed, results: Sequence[Result]) -> list[Job]:
    if results:
        return []
    shown, template, settings = Reading(), built_in("structure"), surveyed.settings
    tokens, claims = prompt_context.survey_tokens(settings), surveyed.draft.claims
    routes = [claim for claim in claims if claim.fields["kind"] == "route"]
    others = [claim for claim in claims if claim.fields["kind"] not in ("route", "part")]
    facts = [
        f"{quoted(c.text)} {quoted(c.sources[0].place)}" for c in others + routes[:_ROUTES_SHOWN]
    ]
    lines = [_part_line(part, surveyed.survey.project.main_role) for part in surveyed.survey.parts]
    lines += fitted(facts, tokens // 5)
    text = prompt_context.whole(surveyed.draft.corpus, tokens, shown) or "\n".join(
        prompt_context.fitted_excerpts(_excerpts(surveyed.survey), tokens * 2 // 3, shown)
    )
    head = prompt_context.section("survey", lines)
    prompt = prompt_context.prompt(f"{head}\n{text}", template.fill(), settings)
    return [Job(prompt=prompt, label="Reading the survey", fields=template.fields, shown=shown)]


def _part_line(part: Part, main_role: str) -> str:
    line = f"{quoted(part.path)} {part.role}, {len(part.files)} files"
    if part.path.endswith("/"):
        line += f" such as {quoted(', '.join(part.files[:2]))}"
    if part.uses:
        line += f", uses {quoted(some(list(part.uses), 6))}"
    if part.description:
        return f"{line}, described as {quoted(part.description.text)}"
    return line + ", undescribed" * (part.role in ("source", main_role))


def _excerpts(survey: Survey) -> Iterator[prompt_context.Excerpt]:
    """Yields the README's start, the entry point, then the ranked files' main definitions."""
    corpus = survey.project.corpus
    for readme in descriptions.readmes(corpus, "")[:1]:
        yield readme, [n for n, x in enumerate(readme.lines[:_README_LINES], 1) if "![" not in x]
    for at in (entry.citations[0] for entry in survey.entries[:2]):
        document = corpus.documents[at.path]
        yield document, prompt_context.all_lines(document)[(at.line or 1) - 1 :][:_ENTRY_LINES]
    for document in (corpus.documents[path] for path in survey.ranked_files):
        longest = sorted(definitions(document), key=lambda s: (not s.top_level, s.line - s.end))
        lines = {symbol.line for symbol in longest[:_SYMBOLS_PER_FILE]}
        if (says := descriptions.of_file(document)) and (first := says.citation.line):
            lines.update(range(first, first + says.citation.quote.count("\n") + 1))
        if lines:
            yield document, sorted(lines)


TASK = Task(
    survey=start,
    offline=offline,
    plan=plan,
    assemble=lambda surveyed, results: surveyed.draft.with_results(results),
)
