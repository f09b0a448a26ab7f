"""The agent's rounds: one job that groups and titles the pages, and then a job for each page."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass

from explainer.agent import plan as costs
from explainer.agent.job import Job, Reading, Result
from explainer.agent.templates import built_in, notice
from explainer.render.text import some
from explainer.tasks import prompt_context
from explainer.tasks.guide import reading
from explainer.tasks.guide.outline import Topic
from explainer.tasks.guide.survey import Survey
from explainer.tasks.prompt_context import fitted, quoted

# Cautious tokens of code in a page's prompt. A page with tools reads on, and pays for it again.
_SHOWN_TOKENS = {"overview": 22_000, "part": 72_000, "walkthrough": 18_000, "vocabulary": 24_000}
_SHOWN_WITH_TOOLS = 30_000
_BESIDE_WHOLE_FILES = 6_000  # for their tests, and the small files that they import
_ANSWER_TOKENS = 3_500
_LISTED_FILES = 60


@dataclass(frozen=True, kw_only=True)
class PageJob(Job):
    topic: Topic


def topics(survey: Survey, results: Sequence[Result]) -> tuple[list[Topic], str | None]:
    """Returns the pages and, if a model has outlined them, what it was asked for."""
    for result in (result for result in results if result.job.rows and result.answered):
        return survey.codebase.regrouped(result.rows), survey.asked
    return survey.earlier_outline or (survey.codebase.proposal(), None)


def plan(survey: Survey, results: Sequence[Result]) -> Sequence[Job]:
    found, outlined_for = topics(survey, results)
    if outlined_for == survey.asked:
        return page_jobs(
            survey, found, {r.job.topic for r in results if isinstance(r.job, PageJob)}
        )
    if results:
        return []
    # A dry run cannot wait for the outline, so it estimates from the likeliest pages.
    likely = survey.codebase.regrouped([]) if survey.inquiry.settings.dry_run else []
    return [_outline_job(survey, found), *page_jobs(survey, likely)]


def page_jobs(survey: Survey, pages: list[Topic], tried: Set[Topic] = frozenset()) -> list[PageJob]:
    """Puts the most useful first: the overview, the chief parts, a walk-through, the rest."""
    wanted = [topic for topic in pages if topic not in tried]
    parts = [topic for topic in wanted if topic.kind == "part"]
    walks = [topic for topic in wanted if topic.kind == "walkthrough"]
    first = [*(t for t in wanted if t.kind == "overview"), *parts[:2], *walks[:1], *parts, *wanted]
    return [_page_job(survey, t, pages) for t in dict.fromkeys(first) if survey.is_owed(t)]


def _outline_job(survey: Survey, proposal: list[Topic]) -> Job:
    template, shown, settings = built_in("guide/outline"), Reading(), survey.inquiry.settings
    tokens = prompt_context.survey_tokens(settings)
    pages = [
        f"{quoted(t.title)}: {', '.join(map(quoted, t.parts))}"
        for t in proposal
        if t.kind == "part"
    ]
    readme = prompt_context.fitted_excerpts(reading.readme_of(survey), tokens // 4, shown)
    files = (survey.inquiry.corpus.documents[path] for path in survey.structure.ranked_files)
    sizes = sorted(
        fitted((f"{quoted(d.path)} {len(d.text) // 1000 + 1} KB" for d in files), tokens // 2)
    )
    text = [
        _survey_text(survey, tokens // 3),
        prompt_context.section("main_files", sizes),
        prompt_context.section("proposal", pages),
        *readme,
    ]
    return Job(
        prompt=prompt_context.prompt("\n".join(text), template.fill(), settings, "guide_language"),
        label="Outlining the guide",
        fields=template.fields,
        rows="pages",
        tools=False,
        shown=shown,
        output_tokens=4_000,
    )


def _page_job(survey: Survey, topic: Topic, pages: list[Topic]) -> PageJob:
    settings, tokens = survey.inquiry.settings, _SHOWN_TOKENS[topic.kind]
    common, own = built_in("guide/page"), built_in(f"guide/{topic.kind}")
    goal = f"{own.fill(title=quoted(topic.title))}\n\n{common.fill()}"
    size = reading.tokens_of(survey.files_of(topic), tokens) if topic.kind == "part" else math.inf
    others = prompt_context.section("other_pages", (quoted(t.title) for t in pages if t != topic))
    while True:
        shown, has_tools = Reading(), size > tokens
        room = min(tokens, _SHOWN_WITH_TOOLS if has_tools else int(size) + _BESIDE_WHOLE_FILES)
        wanted = reading.excerpts(survey, topic, room)
        code = prompt_context.fitted_excerpts(wanted, room, shown, 30)
        text = [
            _survey_text(survey, min(tokens, _SHOWN_WITH_TOOLS) // 12),
            others,
            *_files_text(survey, topic),
            *code,
        ]
        text += [notice("read_first")] if has_tools and topic.kind == "part" else []
        text += [] if has_tools else [notice("all_there_is")]
        job = PageJob(
            prompt=prompt_context.prompt("\n".join(text), goal, settings, "guide_language"),
            label=f"Writing {topic.file}",
            fields=common.fields | own.fields,
            shown=shown,
            tools=has_tools,
            output_tokens=9_000,
            answer_tokens=_ANSWER_TOKENS,
            topic=topic,
        )
        is_affordable = costs.worst_case(job, settings) <= 0.6 * settings.max_budget_usd
        if tokens < 3_000 or (is_affordable and costs.fits_context(job, settings)):
            return job
        tokens = tokens * 2 // 3


def _survey_text(survey: Survey, tokens: int) -> str:
    lines = []
    for path, part in survey.codebase.parts.items():
        line = f"{quoted(path)}: {survey.codebase.sizes[path] // 1000 + 1} KB"
        line += f" in {quoted(some([f.rpartition('/')[2] for f in part.files], 5))}" * (
            path[-1] == "/"
        )
        line += f", uses {quoted(some(list(part.uses), 5))}" if part.uses else ""
        line += f", says {quoted(part.description.text[:150])}" if part.description else ""
        lines.append(line)
    for kind in ("entry", "route"):
        claims = [claim for claim in survey.facts.claims if claim.fields["kind"] == kind]
        lines += (quoted(claim.text) for claim in claims[:6])
    return prompt_context.section("survey", fitted(lines, tokens))


def _files_text(survey: Survey, topic: Topic) -> list[str]:
    files = [f"{quoted(d.path)} {len(d.lines)} lines" for d in survey.files_of(topic)]
    return [prompt_context.section("files_of_this_page", files[:_LISTED_FILES])] if files else []
