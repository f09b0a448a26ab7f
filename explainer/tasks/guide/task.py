"""An onboarding guide: code outlines it and keeps it current, and a model writes its pages."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from explainer.agent.job import Result
from explainer.evidence.rules import Rules
from explainer.model.report import Claim, ClaimIds
from explainer.render.text import some
from explainer.tasks.base import Draft, EarlierClaims, Task
from explainer.tasks.guide import Guide, facts, planning
from explainer.tasks.guide.outline import Topic
from explainer.tasks.guide.sections import About, GuideSections, Page, Section, Style
from explainer.tasks.guide.survey import Survey, survey
from explainer.tasks.guide.view import GuideView
from explainer.tasks.structure.sections import StructureSections

_LAYOUT_FIELDS = ("section", "paragraph", "show", "calls")


def offline(survey: Survey) -> Draft:
    draft = assemble(survey, [])
    if survey.earlier and survey.earlier.engine == "agent":
        draft.earlier_model = survey.earlier.model or "agent"
        return draft.all_read("No model was used. What a model wrote is kept where it still holds.")
    draft.stop_reason, draft.notes = "done", []
    return draft.all_read(
        "No model was used, so the pages hold only what code can say: parts, definitions, "
        "diagrams and commands."
    )


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    draft = Draft(survey.inquiry.corpus, unread_reason="surveyed by code; not shown to the model")
    topics, outlined_for = planning.topics(survey, results)
    fresh = {r.job.topic: r for r in results if isinstance(r.job, planning.PageJob)}
    if survey.earlier_outline and not any(result.answered for result in fresh.values()):
        topics, outlined_for = survey.earlier_outline  # a new outline with no page is no guide
    for result in results:
        draft.reading.update(result.reading)
        draft.notes += result.notes
        draft.dropped += result.dropped
        draft.answered |= bool(result.claims)
        draft.short_of = draft.short_of or result.short_of
        draft.stop(result.stop_reason)
    old = [claim for written in survey.written.values() for claim in written.claims]
    ids, pages = ClaimIds(claim.id for claim in old), []
    for topic in topics:
        claims, written_from = _prose(survey, topic, fresh.get(topic), ids, draft)
        pages.append(_page(survey, topic, claims, written_from, ids, draft))
    if survey.earlier:
        support = GuideView(survey.earlier).common.get("support", [])
        draft.earlier = EarlierClaims({claim.id for claim in old}, support)
        draft.answered |= bool(old)
    done = {topic for topic, result in fresh.items() if result.stop_reason == "done"}
    if owed := [topic.file for topic in topics if topic not in done and survey.is_owed(topic)]:
        if not survey.inquiry.uses_agent:
            draft.stop("api_error")  # as for any other run that needs a key and has none
        draft.notes.append(f"These pages are owed, and the next run writes them: {some(owed, 20)}.")
    parts = cast(StructureSections, survey.facts.sections)["parts"]
    parts = [part for part in parts if part["path"] in survey.codebase.parts]
    about = About(folder=_way_back(survey), outlined_for=outlined_for, parts=parts)
    draft.sections = GuideSections(pages=pages, guide=about)
    return draft


def _prose(
    survey: Survey, topic: Topic, result: Result | None, ids: ClaimIds, draft: Draft
) -> tuple[list[Claim], str | None]:
    """Returns a page's sentences. Until it has been rewritten, those that still hold stay."""
    old = survey.written.get(topic.file)
    if result and (result.stop_reason == "done" or not (old and old.claims)):
        claims = [replace(claim, id=ids.unique(claim.id)) for claim in result.claims]
        return claims, (
            survey.digest(topic, claims, survey.asked) if result.stop_reason == "done" else None
        )
    if not old:
        return [], None
    draft.dropped += old.lost
    # A page in another language than this run's is still whole.
    wanted = {survey.asked, survey.earlier_outline[1] if survey.earlier_outline else survey.asked}
    return old.claims, old.written_from if any(
        survey.is_current(topic, a) for a in wanted
    ) else None


def _page(
    survey: Survey,
    topic: Topic,
    prose: list[Claim],
    written_from: str | None,
    ids: ClaimIds,
    draft: Draft,
) -> Page:
    headed: dict[str, list[Claim]] = {}
    for claim in prose:
        heading = claim.fields.get("section") or next(reversed(headed), "")
        headed.setdefault(heading, []).append(claim)
    found: list[tuple[str, Style, list[Claim]]] = [(h, "prose", c) for h, c in headed.items()]
    for heading, style, claims in facts.sections(survey, topic, draft):
        if prose and style == "definitions":  # beside prose, a bare name tells nothing
            claims = [claim for claim in claims if claim.fields["about"]]
        if claims and not (prose and style == "description"):
            found.append((heading, style, [replace(c, id=ids.unique(c.id)) for c in claims]))
    draft.claims += (claim for *_, claims in found for claim in claims)
    return Page(
        file=topic.file,
        title=topic.title,
        kind=topic.kind,
        parts=list(topic.parts),
        sources=list(topic.sources),
        sections=[Section(heading=h, claims=[c.id for c in cs], style=s) for h, s, cs in found],
        steps=list(facts.steps(survey, prose)) if topic.kind == "walkthrough" else [],
        written_from=written_from,
        stale=survey.written[topic.file].stale if topic.file in survey.written else [],
    )


def _way_back(survey: Survey) -> str:
    if survey.inquiry.workspace.origin:
        return ""
    output = os.path.realpath(survey.inquiry.request.output or ".")
    return Path(os.path.relpath(survey.inquiry.corpus.root, output)).as_posix()


TASK = Task[Guide, Survey](
    survey=survey,
    offline=offline,
    plan=planning.plan,
    assemble=assemble,
    rules=Rules(unjudged_fields=_LAYOUT_FIELDS),
    own_folder=lambda request: request.output,
)
